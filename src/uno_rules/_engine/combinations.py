"""Plays of several cards: listing them, and finding a sent one among them.

They come from two hooks. `followers` allows any selection of some cards after the first, and
`extra_plays` lists whole plays.
"""

from collections import Counter
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from .._deck.lookups import DeckSide, ways_to_play
from .._values.actions import Play
from .._values.cards import Card, cards_to_text, without
from .._values.errors import PluginError
from .allowed import calling_size, cards_at_hand
from .state_fields import Pile, Table

# A huge deck can have tens of thousands of plays for one hand, too many to keep.
_MOST_FOLLOWERS_CACHED = 7
_NOTATION = attrgetter("_text")  # sorts cards as `str` does, but faster


def as_listed(table: Table, play: Play) -> Play | None:
    """The play with its cards in the listed order, or `None` if they may not go together."""
    cards: Pile | None = _with_middle_sorted(play.cards)
    if len(play.cards) > 1 and not are_followers(table, play.cards):
        allowed = _ask_extra_plays(table, play.seat, play.cards[0])
        cards = next((it for it in allowed if _with_middle_sorted(it) == cards), None)
    if cards is None:
        return None
    return play if cards == play.cards else Play(play.seat, cards, play.color, play.uno)


def _with_middle_sorted(cards: Pile) -> Pile:
    """Sort the cards between the first and the last, whose order does not matter."""
    return cards if len(cards) <= 3 else (cards[0], *sorted(cards[1:-1], key=_NOTATION), cards[-1])


def are_followers(table: Table, cards: Pile) -> bool:
    """Whether the hook `followers` lets the other cards follow the first."""
    followers = table.rules._cards.followers.get(cards[0])
    return bool(
        followers and len(cards) <= followers.max_cards and followers.cards.issuperset(cards[1:])
    )


def follower_plays_from(
    table: Table, seat: int, first: Card, at_hand: list[Card], largest_only: bool
) -> tuple[Play, ...]:
    """The plays of this card with its followers; with `largest_only`, one for each last card.

    `at_hand` has the seat's cards that can follow it, which may include the card itself.
    """
    cards = table.rules._cards
    if first in at_hand:
        at_hand.remove(first)
    at_hand.sort(key=_NOTATION)
    size_with_call = calling_size(table, seat)
    if size_with_call and size_with_call > 1 + len(at_hand):
        size_with_call = None  # no play is that large, so all such hands share a cache entry
    build = _build_plays if len(at_hand) > _MOST_FOLLOWERS_CACHED else _build_plays_cached
    most, side = cards.followers[first].max_cards, cards.deck_sides[table._side_up]
    return build(seat, first, tuple(at_hand), most, size_with_call, side, largest_only)


def _build_plays(
    seat: int,
    first: Card,
    held: Pile,
    max_cards: int,
    size_with_call: int | None,
    side: DeckSide,
    largest_only: bool,
) -> tuple[Play, ...]:
    """One play for each last card and each selection of the sorted `held` cards between."""
    most_between = max_cards - 2
    plays: list[Play] = []
    for last in dict.fromkeys(held):
        others = without(held, [last])
        for between in (
            [others[:most_between]] if largest_only else _selections(others, most_between)
        ):
            cards = (first, *between, last)
            may_call = len(cards) == size_with_call
            plays += ways_to_play(seat, cards, side.color_choices[last], may_call)
    return tuple(plays)


_build_plays_cached = lru_cache(maxsize=8192)(_build_plays)


def _selections(cards: Pile, most: int) -> list[Pile]:
    """Each different selection of at most `most` of these sorted cards, the smallest first."""
    chosen: list[Pile] = [()]
    for card, copies in groupby(cards):
        held = len(list(copies))
        chosen = [
            so_far + (card,) * count
            for so_far in chosen
            for count in range(min(held, most - len(so_far)) + 1)
        ]
    return sorted(chosen, key=len)


def extra_plays_from(table: Table, seat: int, first: Card) -> list[Play]:
    color_choices = table.rules._cards.deck_sides[table._side_up].color_choices
    plays: list[Play] = []
    for cards in _ask_extra_plays(table, seat, first):
        may_call = len(cards) == calling_size(table, seat)
        plays += ways_to_play(seat, cards, color_choices[cards[-1]], may_call)
    return plays


def _ask_extra_plays(table: Table, seat: int, first: Card) -> list[Pile]:
    """What the plugins list, each once, without the plays that `followers` allows anyway."""
    at_hand, alone = cards_at_hand(table, seat), table.rules._cards.alone
    if first not in at_hand:
        return []
    rest = without(at_hand, [first])
    found: dict[Pile, Pile] = {}
    for plugin, extra_plays in table.rules._hooks.extra_plays.items():
        for cards in extra_plays(table, first, rest) or ():
            if fault := _fault_of_extra_play(cards, first, rest):
                raise PluginError(
                    f"variant {plugin!r} lists the play '{cards_to_text(cards)}', but {fault}"
                )
            if alone.isdisjoint(cards) and not are_followers(table, cards):
                found.setdefault(_with_middle_sorted(cards), cards)
    return list(found.values())


def _fault_of_extra_play(cards: Pile, first: Card, rest: Pile) -> str | None:
    if len(cards) < 2:
        return "extra_plays is for plays of two cards or more; extra_leads allows single cards"
    if cards[0] is not first:
        return f"it was asked for plays that start with {first}"
    if lacking := Counter(cards[1:]) - Counter(rest):
        return f"`rest` lacks {cards_to_text(lacking.elements())}"
    return None
