"""What is wrong with an effect, and when one has merely come too late."""

import re

from ..._config.fields import read_value
from ..._values import effects
from ..._values.actions import WORD
from ..._values.base_event import Event
from ..._values.effects import DISCARD_PILE, DRAW_PILE, Effect, LateEffect, TurnEffect
from ..._values.errors import ConfigError
from ..._values.plain import plain
from ..draft import Draft
from ..phases import CORE_PHASES, FINISHED, MATCH_OVER
from .piles import movable_cards, positions_of

_PHASE = re.compile(WORD)
_NEED_ONLY_A_SEAT = LateEffect | effects.EndRound


def comes_too_late(draft: Draft, effect: Effect) -> bool:
    """Whether the round has ended, which leaves only some effects anything to act on."""
    if draft.phase not in FINISHED or isinstance(effect, effects.Remember | Event):
        return False
    return draft.phase == MATCH_OVER or not isinstance(effect, LateEffect)


def names_absent_seat(draft: Draft, effect: Effect) -> bool:
    """Such an effect lapses: an earlier variant may have put the seat out in this very move."""
    at_table = isinstance(effect, _NEED_ONLY_A_SEAT)
    return not set(draft.seats if at_table else draft.active).issuperset(_seats_named(effect))


def find_fault(draft: Draft, variant: str, effect: Effect, player: int | None) -> str | None:
    if player is None and isinstance(effect, TurnEffect):
        return "the turn has moved on; return it from on_play or offer_choices"
    if isinstance(effect, Event):
        return None
    count = getattr(effect, "count", 0)
    if type(count) is not int or not 0 <= count <= 1000:
        return "a count is a whole number from 0 to 1,000"
    if any(type(it) is not int or not 0 <= it < len(draft.hands) for it in _seats_named(effect)):
        return "it names a seat that never sat at this table"
    match effect:
        case effects.MoveHands(moves):
            if {giver for giver, _ in moves} != {receiver for _, receiver in moves}:
                return "each seat that gives a hand must get exactly one"
        case effects.MoveCards() if not names_absent_seat(draft, effect):
            return _missing_cards(draft, effect)
        case effects.Ask(phase=phase) | effects.AskAll(phase=phase):
            if not isinstance(phase, str) or phase in CORE_PHASES or not _PHASE.fullmatch(phase):
                return "its phase must be a lower-case word that the core does not use"
            if variant not in draft.rules._hooks.offer_choices:
                return "it does not answer offer_choices"
        case effects.SetColor(color) | effects.MakeDraw(until_color=str(color)):
            if color not in draft.colors:
                return "that is none of the colours in play"
        case effects.Remember(memory):
            return _memory_fault(draft, variant, memory)
    return None


def _seats_named(effect: Effect) -> list[object]:
    if isinstance(effect, Event):
        return []
    if hasattr(effect, "seat"):
        return [effect.seat]
    match effect:
        case effects.MoveHands(moves):
            return [seat for move in moves for seat in move]
        case effects.MoveCards(_, source, target):
            return [end for end in (source, target) if end not in (DRAW_PILE, DISCARD_PILE)]
        case effects.RedealHands(first):
            return [first]
        case effects.EndRound(winner):
            return [] if winner is None else [winner]
        case effects.EndMatch(winners):
            return list(winners)
    return []


def _missing_cards(draft: Draft, effect: effects.MoveCards) -> str | None:
    try:
        positions_of(movable_cards(draft, effect.source), effect.cards)
    except ValueError:
        return "those cards are not all there"
    return None


def _memory_fault(draft: Draft, variant: str, memory: object) -> str | None:
    if not any(it.name == variant and type(memory) is it.memory for it in draft.rules._with_memory):
        return "that is not an instance of its `memory` class"
    try:
        survives = read_value(type(memory), plain(memory), "memory") == memory
    except ConfigError as error:
        return f"it could not be saved: {error}"
    return None if survives else "it differs from its annotations, so it could not be saved"
