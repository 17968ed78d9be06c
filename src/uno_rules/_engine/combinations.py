"""Plays of several cards: listing them, and finding a sent one among them."""

from collections import Counter
from functools import lru_cache
from itertools import groupby

from .._decks.lookups import DeckSide
from .._decks.prebuilt_actions import ways_to_play
from .._values.actions import Play
from .._values.cards import Card, cards_to_text, without
from .._values.errors import PluginError
from .allowed import cards_at_hand
from .state_fields import Pile, Table

_LARGEST_KEPT_SHAPE = 7


def plays_of_variants(table: Table, seat: int, first: Card) -> list[Play]:
    color_choices = table.rules._cards.deck_sides[table._side_up].color_choices
    calling_size = len(table.hands[seat]) - 1 if table.rules.options.uno_penalty else None
    return [
        play
        for cards in _extra_plays(table, seat, first)
        for play in ways_to_play(seat, cards, color_choices[cards[-1]], len(cards) == calling_size)
    ]


def are_followers(table: Table, cards: Pile) -> bool:
    followers = table.rules._cards.followers.get(cards[0])
    return bool(
        followers and len(cards) <= followers.max_cards and followers.cards.issuperset(cards[1:])
    )


def as_listed(table: Table, play: Play) -> Play | None:
    """The play with its cards in the listed order, or `None` if they may not go together."""
    cards: Pile | None = _in_alphabetical_order(play.cards)
    if len(play.cards) > 1 and not are_followers(table, play.cards):
        allowed = _extra_plays(table, play.seat, play.cards[0])
        cards = next((it for it in allowed if _in_alphabetical_order(it) == cards), None)
    if cards is None:
        return None
    return play if cards == play.cards else Play(play.seat, cards, play.color, play.uno)


def _in_alphabetical_order(cards: Pile) -> Pile:
    """Only the cards between the first and the last may change places."""
    return cards if len(cards) <= 3 else (cards[0], *sorted(cards[1:-1], key=str), cards[-1])


def _extra_plays(table: Table, seat: int, first: Card) -> list[Pile]:
    """What variants list, each once, without what is a play of followers anyway."""
    at_hand, alone = cards_at_hand(table, seat), table.rules._cards.alone
    if first not in at_hand:
        return []
    rest = without(at_hand, [first])
    found: dict[Pile, Pile] = {}
    for variant, extra_plays in table.rules._hooks.extra_plays.items():
        for cards in extra_plays(table, first, rest) or ():
            if len(cards) < 2 or cards[0] is not first or Counter(cards[1:]) - Counter(rest):
                raise PluginError(
                    f"variant {variant!r} lists the play '{cards_to_text(cards)}', but a play is "
                    f"{first} and then some of the other cards at hand"
                )
            if alone.isdisjoint(cards) and not are_followers(table, cards):
                found.setdefault(_in_alphabetical_order(cards), cards)
    return list(found.values())


def plays_of_followers(
    table: Table, seat: int, first: Card, largest_only: bool
) -> tuple[Play, ...]:
    """With `modest`, only the largest play for each last card."""
    followers, held = table.rules._cards.followers[first], [*cards_at_hand(table, seat)]
    held.remove(first)
    if followers.cards.isdisjoint(held):
        return ()
    rules, hand = table.rules, table.hands[seat]
    held = [*filter(followers.cards.__contains__, held)]
    # Where no play can call, hands of all sizes share one answer.
    can_call = rules.options.uno_penalty and len(hand) <= len(held) + 2
    calling_size = len(hand) - 1 if can_call else None
    held.sort(key=id)  # any fixed order will do for the cache's key
    # A huge deck can have tens of thousands of plays for one hand, too many to keep.
    list_plays = _plays_of_shape if len(held) > _LARGEST_KEPT_SHAPE else _kept_plays_of_shape
    side = rules._cards.deck_sides[table._side_up]
    return list_plays(
        seat, first, tuple(held), followers.max_cards, calling_size, side, largest_only
    )


def _plays_of_shape(
    seat: int,
    first: Card,
    held: Pile,
    max_cards: int,
    calling_size: int | None,
    side: DeckSide,
    largest_only: bool,
) -> tuple[Play, ...]:
    """One play for each last card and each choice of the cards between."""
    held, most = tuple(sorted(held, key=str)), max_cards - 2
    plays: list[Play] = []
    for last in dict.fromkeys(held):
        others = without(held, [last])
        for between in [others[:most]] if largest_only else _selections(others, most):
            cards = (first, *between, last)
            plays += ways_to_play(seat, cards, side.color_choices[last], len(cards) == calling_size)
    return tuple(plays)


_kept_plays_of_shape = lru_cache(maxsize=8192)(_plays_of_shape)


def _selections(cards: Pile, most: int) -> list[Pile]:
    """Each different selection of at most `most` of these sorted cards."""
    chosen: list[Pile] = [()]
    for card, copies in groupby(cards):
        held = len(list(copies))
        chosen = [
            so_far + (card,) * count
            for so_far in chosen
            for count in range(min(held, most - len(so_far)) + 1)
        ]
    return sorted(chosen, key=len)
