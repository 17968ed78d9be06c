"""What is wrong with an effect, and when one has merely come too late."""

import re
from itertools import chain

from ..._config.fields import read_value
from ..._util.text import short_repr
from ..._values import effects
from ..._values.actions import WORD
from ..._values.base_event import Event
from ..._values.effects import DISCARD_PILE, DRAW_PILE, Effect, LateEffect, TurnEffect
from ..._values.errors import ConfigError, PluginError
from ..._values.json_data import to_json_data
from ..draft import Draft
from ..state_fields import CORE_PHASES, FINISHED, MATCH_OVER
from .piles import movable_cards, positions_of

_PHASE = re.compile(WORD)
_NEED_ONLY_A_SEAT = LateEffect | effects.EndRound


def takes_effect(draft: Draft, variant: str, effect: Effect, player: int | None) -> bool:
    """A faulty effect is a `PluginError`. One on a seat that has dropped out merely lapses."""
    if isinstance(effect, Event):
        return True
    if draft.phase in FINISHED and _comes_too_late(draft, effect):
        return False
    seats = _seats_named(effect)
    if fault := _general_fault(draft, effect, seats, player) or _own_fault(draft, variant, effect):
        raise PluginError(f"variant {variant!r} returned {short_repr(effect)}, but {fault}")
    at_table = isinstance(effect, _NEED_ONLY_A_SEAT)
    return set(seats).issubset(draft.seats if at_table else draft.active)


def _comes_too_late(draft: Draft, effect: Effect) -> bool:
    """The end of the round leaves only some effects anything to act on."""
    if isinstance(effect, effects.Remember):
        return False
    return draft.phase == MATCH_OVER or not isinstance(effect, LateEffect)


def _general_fault(
    draft: Draft, effect: Effect, seats: list[object], player: int | None
) -> str | None:
    if player is None and isinstance(effect, TurnEffect):
        return "the turn has moved on; return it from on_play or offer_choices"
    count = getattr(effect, "count", 0)
    if type(count) is not int or not 0 <= count <= 1000:
        return "a count is a whole number from 0 to 1,000"
    for seat in seats:
        if type(seat) is not int or not 0 <= seat < len(draft.hands):
            return "it names a seat that never sat at this table"
    return None


def _own_fault(draft: Draft, variant: str, effect: Effect) -> str | None:
    match effect:
        case effects.MoveHands(moves):
            if dict(moves).keys() != set(dict(moves).values()):
                return "each seat that gives a hand must get exactly one"
        case effects.MoveCards() if set(_seats_named(effect)).issubset(draft.active):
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
    if hasattr(effect, "seat"):
        return [effect.seat]
    match effect:
        case effects.MoveHands(moves):
            return [*chain(*moves)]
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
    if not any(
        it.name == variant and type(memory) is it.memory for it in draft.rules._plugins_with_memory
    ):
        return "that is not an instance of its `memory` class"
    try:
        survives = read_value(type(memory), to_json_data(memory), "memory") == memory
    except ConfigError as error:
        return f"it could not be saved: {error}"
    return None if survives else "it differs from its annotations, so it could not be saved"
