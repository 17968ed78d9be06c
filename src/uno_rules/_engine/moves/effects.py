"""Carrying out the effects that variants return."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import assert_never

from ..._config.binding import Effects
from ..._config.fields import read_value
from ..._values import effects
from ..._values.actions import WORD, Action
from ..._values.effects import Effect, TurnEffect
from ..._values.errors import ConfigError, PluginError
from ..._values.event import Event
from ..._values.plain import plain
from ..._values.text import show
from ...events import HandPassed, HandsGathered
from ..table import CORE_PHASES, FINISHED, Draft, Question
from .dealing import deal_out
from .seating import knock_out
from .supply import make_draw
from .turns import reverse


def consult(
    draft: Draft,
    hooks: Mapping[str, Callable[..., Effects | None]],
    action: Action,
    player: int | None,
) -> None:
    """Ask each variant in turn, and carry out its answer before the next is asked."""
    table = None
    for variant, hook in hooks.items():
        table = table or draft.snapshot()
        if answer := hook(table, action):
            carry_out(draft, variant, answer, player)
            table = None


def carry_out(draft: Draft, variant: str, answer: Iterable[Effect], player: int | None) -> None:
    """`player` is the seat whose play is being finished, or `None` once the turn has moved on."""
    for effect in answer:
        if draft.phase in FINISHED and not isinstance(effect, effects.Remember | Event):
            continue
        if fault := _find_fault(draft, variant, effect, player):
            raise PluginError(f"variant {variant!r} returned {show(effect)}, but {fault}")
        _perform(draft, variant, effect, draft.turn if player is None else player)


def _perform(draft: Draft, variant: str, effect: Effect, player: int) -> None:
    match effect:
        case effects.MoveHands(moves):
            _move_hands(draft, moves)
        case effects.RedealHands(first):
            _redeal_hands(draft, first)
        case effects.MakeDraw(seat, count):
            make_draw(draft, seat, count, "effect")
            if count and draft.exposed == seat:
                draft.exposed = None
        case effects.KnockOut(seat):
            knock_out(draft, seat)
        case effects.Remember(memory):
            draft._memories = tuple(
                memory if type(old) is type(memory) else old for old in draft._memories
            )
        case effects.Ask(seat, phase):
            draft._questions += (Question(variant, phase, seat, player),)
        case effects.SkipSeats(count):
            draft._skips += count
        case effects.ReverseDirection():
            reverse(draft)
        case effects.AddPenalty(count):
            if count:
                draft.penalty, draft.penalty_card = draft.penalty + count, draft.top
        case Event():
            draft.report(effect)
        case _:
            assert_never(effect)


def _find_fault(draft: Draft, variant: str, effect: Effect, player: int | None) -> str | None:
    if player is None and isinstance(effect, TurnEffect):
        return "the turn has moved on; return it from on_play or offer_choices"
    if isinstance(effect, Event):
        return None
    seats = [getattr(effect, name) for name in ("seat", "first") if hasattr(effect, name)]
    count = getattr(effect, "count", 0)
    match effect:
        case effects.MoveHands(moves):
            seats = [seat for move in moves for seat in move]
            if set(seats[::2]) != set(seats[1::2]):
                return "each seat that gives a hand must get exactly one"
        case effects.Ask(_, phase):
            if not isinstance(phase, str) or phase in CORE_PHASES or not re.fullmatch(WORD, phase):
                return "its phase must be a lower-case word that the core does not use"
            if variant not in draft.rules._hooks.offer_choices:
                return "it does not answer offer_choices"
        case effects.Remember(memory):
            return _memory_fault(draft, variant, memory)
    if type(count) is not int or not 0 <= count <= 1000:
        return "a count is a whole number from 0 to 1,000"
    if any(type(seat) is not int or seat not in draft.active for seat in seats):
        return "it names a seat that is not in play"
    return None


def _memory_fault(draft: Draft, variant: str, memory: object) -> str | None:
    if not any(v.name == variant and type(memory) is v.memory for v in draft.rules.variants):
        return "that is not an instance of its `memory` class"
    try:
        survives = read_value(type(memory), plain(memory), "memory") == memory
    except ConfigError as error:
        return f"it could not be saved: {error}"
    return None if survives else "it differs from its annotations, so it could not be saved"


def _move_hands(draft: Draft, moves: tuple[tuple[int, int], ...]) -> None:
    hands = draft.hands
    for giver, receiver in moves:
        if giver != receiver:
            draft.set_hand(receiver, hands[giver])
            draft.report(HandPassed(giver, receiver, len(hands[giver]), hands[giver]))
            _hand_is_gone(draft, giver)


def _redeal_hands(draft: Draft, first: int) -> None:
    gathered = [card for seat in draft.active for card in draft.hands[seat]]
    cards, draft._chance = draft._chance.shuffle(gathered)
    draft.report(HandsGathered(len(cards)))
    deal_out(draft, cards, first)
    _hand_is_gone(draft, draft.turn)


def _hand_is_gone(draft: Draft, seat: int) -> None:
    draft.exposed = None
    if seat == draft.turn:
        draft.drawn = ()
