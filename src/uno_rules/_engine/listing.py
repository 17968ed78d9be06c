"""Listing the legal actions, by the same checks that `apply` makes."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from .._values.actions import Action, CallUno, Catch, ChooseColor, Deal, Draw, Pass, Play
from .._values.cards import Card, without
from .._values.errors import IllegalAction, PluginError
from .._values.repertoire import ways_to_play
from .._values.text import listed
from .leads import cards_at_hand, first_veto, held_leads, single_plays
from .legality import MATCH_IS_OVER, check_draw, check_pass, current_offers, find_refusal
from .table import ACTING, CHOOSE_COLOR, DRAWN, ROUND_OVER, Table


def list_actions(table: Table, seat: int) -> tuple[Action, ...]:
    legal: list[Action] = []
    unchecked: list[Action] = []
    if table.phase not in ACTING:
        if seat == table.turn:
            unchecked += _phase_actions(table, seat)
    elif seat in table.active:
        legal = _plays(table, seat)
        if seat == table.turn:
            repertoire = table.rules._repertoires[seat]
            if check_draw(table, repertoire.draw) is None:
                legal.append(repertoire.draw)
            if check_pass(table, repertoire.pass_) is None:
                legal.append(repertoire.pass_)
            if table._challenge:
                unchecked.append(repertoire.challenge)
    if table.exposed is not None and seat in table.active:
        unchecked.append(CallUno(seat) if seat == table.exposed else Catch(seat, table.exposed))
    for action in unchecked:
        if find_refusal(table, action) is None:
            legal.append(action)
    return tuple(legal)


def pick_default(table: Table) -> Action:
    if table.is_over:
        raise IllegalAction(MATCH_IS_OVER.code, MATCH_IS_OVER.message)
    legal = list_actions(table, table.turn)
    if not legal:
        variants = listed(variant.name for variant in table.rules.variants)
        raise PluginError(f"seat {table.turn} has no legal action under {variants}")
    colors = [card.color for card in table.hands[table.turn]]

    def reluctance(action: Action) -> tuple[int, ...]:
        match action:
            case Pass():
                return (0,)
            case Draw():
                return (2,)
            case Play(_, cards, color, uno):
                place = 1 if table.phase == DRAWN else 3
                return place, len(cards), not uno, -colors.count(color) if color else -len(colors)
            case ChooseColor(_, color):
                return 3, -colors.count(color)
        return (4,) if table.phase in ACTING or isinstance(action, CallUno | Catch) else (3,)

    return min(legal, key=reluctance)


def _phase_actions(table: Table, seat: int) -> list[Action]:
    if table.phase == CHOOSE_COLOR:
        return [ChooseColor(seat, color) for color in table.rules.colors]
    if table.phase == ROUND_OVER:
        return [Deal(seat)]
    return list(current_offers(table)) if table._questions else []


def _plays(table: Table, seat: int) -> list[Action]:
    rules = table.rules
    plays: list[Action] = []
    if leads := held_leads(table, seat):
        singles = single_plays(table, seat)
        for card in leads:
            plays += singles[card]
            if card in rules._followers:
                plays += _several_card_plays(table, seat, card)
    if rules._hooks.veto:
        return [play for play in plays if not first_veto(table, play)]
    return plays


def _several_card_plays(table: Table, seat: int, first: Card) -> tuple[Play, ...]:
    rules = table.rules
    followers = rules._followers[first]
    fitting = followers.cards
    held = [card for card in cards_at_hand(table, seat) if card in fitting]
    if first in fitting:
        held.remove(first)
    if not held:
        return ()
    calling_size = len(table.hands[seat]) - 1
    if not rules.options.uno_penalty or calling_size > len(held) + 1:
        calling_size = 0
    shape = tuple(sorted(held, key=str))
    return _plays_of_shape(seat, first, shape, followers.max_cards, calling_size, rules.colors)


@lru_cache(maxsize=4096)
def _plays_of_shape(
    seat: int,
    first: Card,
    held: tuple[Card, ...],
    max_cards: int,
    calling_size: int,
    colors: tuple[str, ...],
) -> tuple[Play, ...]:
    """One play for each last card and each choice of the cards between."""
    return tuple(
        play
        for last in dict.fromkeys(held)
        for between in _selections(without(held, [last]), max_cards - 2)
        for play in ways_to_play(
            seat, (first, *between, last), colors, len(between) + 2 == calling_size
        )
    )


def _selections(cards: tuple[Card, ...], most: int) -> Iterator[tuple[Card, ...]]:
    """Each different selection of at most `most` of these sorted cards."""
    chosen: list[tuple[Card, ...]] = [()] if most >= 0 else []
    for card, copies in groupby(cards):
        held = len(list(copies))
        chosen = [
            so_far + (card,) * count
            for so_far in chosen
            for count in range(min(held, most - len(so_far)) + 1)
        ]
    return iter(sorted(chosen, key=len))
