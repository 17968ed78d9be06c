"""Listing the legal actions, by the same checks that `apply` makes."""

from collections import Counter
from functools import lru_cache
from itertools import groupby

from .._values.actions import Action, CallUno, Catch, ChooseColor, Deal, Draw, Pass, Play
from .._values.cards import Card, without
from .._values.errors import IllegalAction, PluginError
from .._values.repertoire import ways_to_play
from .._values.text import listed
from .leads import first_veto, held_leads
from .legality import MATCH_IS_OVER, current_offers, way_out
from .table import ACTING, CHOOSE_COLOR, DRAWN, ROUND_OVER, Table

_LARGEST_KEPT_SHAPE = 7


def list_actions(table: Table, seat: int) -> tuple[Action, ...]:
    rules = table.rules
    legal: list[Action] = []
    if table.phase not in ACTING:
        if seat == table.turn:
            legal += _phase_actions(table, seat)
    elif seat in table.active:
        repertoire = rules._repertoires[seat]
        calling = len(table.hands[seat]) == 2 and rules.options.uno_penalty
        plays = repertoire.plays_with_call if calling else repertoire.plays
        for card in held_leads(table, seat):
            legal += plays[card]
            if card in rules._followers:
                legal += _several_card_plays(table, seat, card)
        if seat == table.turn:
            if way := way_out(table):
                legal.append(repertoire.draw if way is Draw else repertoire.pass_)
            if table._challenge:
                legal.append(repertoire.challenge)
    if table.exposed is not None and seat in table.active:
        legal.append(CallUno(seat) if seat == table.exposed else Catch(seat, table.exposed))
    return _not_vetoed(table, legal) if rules._hooks.veto else tuple(legal)


def _not_vetoed(table: Table, candidates: list[Action]) -> tuple[Action, ...]:
    vetoes, kept = table.rules._hooks.veto, []
    for action in candidates:
        if type(action) not in vetoes or not first_veto(table, action):
            kept.append(action)
    return tuple(kept)


def pick_default(table: Table) -> Action:
    if table.is_over:
        raise IllegalAction(MATCH_IS_OVER.code, MATCH_IS_OVER.message)
    legal = list_actions(table, table.turn)
    if not legal:
        variants = listed(variant.name for variant in table.rules.variants)
        raise PluginError(f"seat {table.turn} has no legal action under {variants}")
    held = Counter(card.color for card in table.hands[table.turn])
    plays = [action for action in legal if isinstance(action, Play) and len(action.cards) == 1]
    # Stable sorts: the last one counts most.
    plays.sort(key=lambda play: held[play.color or play.cards[0].color], reverse=True)
    plays.sort(key=lambda play: (not play.uno, play.cards[0].is_wild))
    colors = [action for action in legal if isinstance(action, ChooseColor)]
    colors.sort(key=lambda choice: held[choice.color], reverse=True)
    preferred = [
        Pass(table.turn),
        *(plays if table.phase == DRAWN else ()),
        Draw(table.turn),
        *colors,
        *plays,
        *legal,
    ]
    return next(action for action in preferred if action in legal)


def _phase_actions(table: Table, seat: int) -> list[Action]:
    if table.phase == CHOOSE_COLOR:
        return [ChooseColor(seat, color) for color in table.rules.colors]
    if table.phase == ROUND_OVER:
        return [Deal(seat)]
    return list(current_offers(table)) if table._questions else []


def _several_card_plays(table: Table, seat: int, first: Card) -> tuple[Play, ...]:
    rules, hand = table.rules, table.hands[seat]
    followers = rules._followers[first]
    fitting, held = followers.cards, []
    for card in table.drawn if table.phase == DRAWN else hand:
        if card in fitting:
            held.append(card)
    if first in held:
        held.remove(first)
    if not held:
        return ()
    # Where no play can call, hands of all sizes share one answer.
    can_call = rules.options.uno_penalty and len(hand) <= len(held) + 2
    calling_size = len(hand) - 1 if can_call else None
    held.sort(key=id)  # any fixed order will do for the cache's key
    # A huge deck can have tens of thousands of plays for one hand, too many to keep.
    list_plays = _plays_of_shape if len(held) > _LARGEST_KEPT_SHAPE else _kept_plays_of_shape
    return list_plays(seat, first, tuple(held), followers.max_cards, calling_size, rules.colors)


def _plays_of_shape(
    seat: int,
    first: Card,
    held: tuple[Card, ...],
    max_cards: int,
    calling_size: int | None,
    colors: tuple[str, ...],
) -> tuple[Play, ...]:
    """One play for each last card and each choice of the cards between."""
    held = tuple(sorted(held, key=str))
    return tuple(
        play
        for last in dict.fromkeys(held)
        for between in _selections(without(held, [last]), max_cards - 2)
        for play in ways_to_play(
            seat, (first, *between, last), colors, len(between) + 2 == calling_size
        )
    )


_kept_plays_of_shape = lru_cache(maxsize=8192)(_plays_of_shape)


def _selections(cards: tuple[Card, ...], most: int) -> list[tuple[Card, ...]]:
    """Each different selection of at most `most` of these sorted cards."""
    chosen: list[tuple[Card, ...]] = [()]
    for card, copies in groupby(cards):
        held = len(list(copies))
        chosen = [
            so_far + (card,) * count
            for so_far in chosen
            for count in range(min(held, most - len(so_far)) + 1)
        ]
    return sorted(chosen, key=len)
