"""The effects that plugins return."""

import re
from collections import Counter
from itertools import chain
from typing import NamedTuple, assert_never

from ..._text import short_repr
from ..._values import effects
from ..._values.actions import WORD
from ..._values.base_event import Event
from ..._values.cards import MAX_CARDS, cards_to_text
from ..._values.effects import DISCARD_PILE, DRAW_PILE, Effect, Effects, LateEffect, TurnEffect
from ..._values.errors import ConfigError, PluginError
from ..._values.json_data import read_value, to_json_data
from ...events import ColorSet, Drew, Shown
from ..state_fields import (
    CHOOSE_COLOR,
    CORE_PHASES,
    FINISHED,
    MATCH_OVER,
    TURN,
    Draft,
    OpenChallenge,
    Question,
)
from . import piles, scoring, seating
from .drawing import draw_cards, draw_while
from .piles import movable_cards
from .turns import lapse_penalty, move_turn, reverse

# Whether an effect is faulty, lapses, or can be carried out

_PHASE = re.compile(WORD)
_MAY_NAME_SEATS_OUT_OF_PLAY = LateEffect | effects.EndRound


class Origin(NamedTuple):
    """Where some effects come from."""

    plugin: str
    hook: str
    player: int | None
    """The seat whose play is being finished, or `None` once the turn has moved on."""


def takes_effect(draft: Draft, effect: Effect, origin: Origin) -> bool:
    """Whether to carry the effect out. It lapses if it is too late, or its seat is out of play.

    A faulty effect raises `PluginError`.
    """
    if isinstance(effect, Event):
        return True
    if draft.phase in FINISHED and _lapses_after_round(draft, effect):
        return False
    seats = _seats_named(effect)
    if fault := _common_fault(draft, effect, seats, origin) or _own_fault(draft, effect, origin):
        raise PluginError(
            f"variant {origin.plugin!r} returned {short_repr(effect)} from {origin.hook}, "
            f"but {fault}"
        )
    present = draft.seats if isinstance(effect, _MAY_NAME_SEATS_OUT_OF_PLAY) else draft.active
    return set(seats).issubset(present)


def _lapses_after_round(draft: Draft, effect: Effect) -> bool:
    """Whether the end of the round, or of the match, has left this effect nothing to act on."""
    if isinstance(effect, effects.Remember):
        return False
    return draft.phase == MATCH_OVER or not isinstance(effect, LateEffect)


def _seats_named(effect: Effect) -> list[object]:
    """The values that the effect gives as seats, which may be of any type."""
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


def _common_fault(draft: Draft, effect: Effect, seats: list[object], origin: Origin) -> str | None:
    """What is wrong with the effect's timing, its count or its seats."""
    if origin.player is None and isinstance(effect, TurnEffect):
        return (
            "it shapes the next turn, which has already begun; return it from on_play, "
            "on_any_play, on_deal or after_answers, or with a choice that you offer"
        )
    count = getattr(effect, "count", 0)
    if type(count) is not int or not 0 <= count <= MAX_CARDS:
        return f"a count is a whole number from 0 to {MAX_CARDS:,}, not {short_repr(count)}"
    for seat in seats:
        if type(seat) is not int:
            piles = f", {DRAW_PILE!r} or {DISCARD_PILE!r}" if hasattr(effect, "source") else ""
            return f"{short_repr(seat)} is not a seat's number{piles}"
        if not 0 <= seat < len(draft.hands):
            return f"seat {seat} never sat at this table"
    return None


def _own_fault(draft: Draft, effect: Effect, origin: Origin) -> str | None:
    """What is wrong with the effect by the rules of its own kind."""
    match effect:
        case effects.MoveHands(moves):
            if dict(moves).keys() != set(dict(moves).values()):
                return "each seat that gives a hand must get exactly one"
        case effects.MoveCards() if set(_seats_named(effect)).issubset(draft.active):
            return _missing_cards(draft, effect)
        case effects.Ask(phase=phase) | effects.AskAll(phase=phase):
            if not isinstance(phase, str) or phase in CORE_PHASES or not _PHASE.fullmatch(phase):
                return f"its phase must be a lower-case word other than {', '.join(CORE_PHASES)}"
            if origin.plugin not in draft.rules._hooks.offer_choices:
                return "it has no @hookimpl offer_choices to give the answers"
        case effects.SetColor(color) | effects.MakeDraw(until_color=str(color)):
            if color not in draft.colors:
                return f"the colours in play are {', '.join(draft.colors)}"
        case effects.AllowChallenge(_, color, top):
            if color not in draft.rules._cards.matches or top not in draft.rules.faces:
                return "this game has no such colour or card"
        case effects.Remember(memory):
            return _memory_fault(draft, origin.plugin, memory)
    return None


def _missing_cards(draft: Draft, effect: effects.MoveCards) -> str | None:
    source = effect.source
    missing = Counter(effect.cards) - Counter(movable_cards(draft, source))
    if not missing:
        return None
    if source == DISCARD_PILE and draft.top in missing:
        return "the top discard never moves"
    holder = f"seat {source}" if isinstance(source, int) else f"the {source}"
    return f"{holder} lacks {cards_to_text(missing.elements())}"


def _memory_fault(draft: Draft, plugin: str, memory: object) -> str | None:
    kind = next(it.memory for it in draft.rules.plugins if it.name == plugin)
    if kind is None:
        return "it declares no `memory` class"
    if type(memory) is not kind:
        return f"that is not an instance of its `memory` class, {kind.__name__}"
    try:
        survives = read_value(kind, to_json_data(memory), "memory") == memory
    except ConfigError as error:
        return f"it could not be saved: {error}"
    return None if survives else "it differs from its annotations, so it could not be saved"


# Asking for effects, and carrying them out

_MOST_EMPTY_HANDS = 1000  # in one move; beyond that, plugins are passing the last card round


def ask_for_effects(draft: Draft, hook: str, player: int | None, *arguments: object) -> None:
    """Ask each plugin in turn, and carry out its answer before the next is asked.

    `player` is the seat whose play is being finished, or `None` once the turn has moved on.
    """
    table = None
    for plugin, provider in getattr(draft.rules._hooks, hook).items():
        table = table or draft.snapshot()
        if answer := provider(table, *arguments):
            apply_effects(draft, answer, Origin(plugin, hook, player))
            table = None


def apply_effects(draft: Draft, answer: Effects, origin: Origin) -> None:
    """Carry out one answer's effects. Then each seat that they left with no cards goes out."""
    for effect in answer:
        _apply_effect(draft, effect, origin)
    if answer:
        settle_empty_hands(draft, origin.player)


def settle_empty_hands(draft: Draft, player: int | None, last_card_of: int | None = None) -> None:
    """Let each seat in play with no cards go out, in the order of play.

    `last_card_of` is the seat that has just played its last card, if one has.
    """
    for _ in range(_MOST_EMPTY_HANDS):
        if draft.phase in FINISHED or all(map(draft.hands.__getitem__, draft.active)):
            return
        seat = next(seat for seat in draft.seats_from(draft.turn) if not draft.hands[seat])
        _go_out(draft, seat, player, seat == last_card_of)
    plugins = ", ".join(map(repr, draft.rules._hooks.on_empty_hand))
    raise PluginError(f"the on_empty_hand of {plugins} empties hands without end")


def _go_out(draft: Draft, seat: int, player: int | None, has_just_played: bool) -> None:
    """Ask `on_empty_hand` until a plugin settles the matter. If none does, the seat wins."""
    for plugin, on_empty_hand in draft.rules._hooks.on_empty_hand.items():
        origin = Origin(plugin, "on_empty_hand", player)
        for effect in on_empty_hand(draft.snapshot(), seat) or ():
            _apply_effect(draft, effect, origin, seat if has_just_played else None)
        if draft.phase in FINISHED or seat not in draft.active or draft.hands[seat]:
            return
    seating.win_round(draft, seat, seat, has_just_played)


def _apply_effect(
    draft: Draft, effect: Effect, origin: Origin, last_card_of: int | None = None
) -> None:
    if not takes_effect(draft, effect, origin):
        return
    player = draft.turn if origin.player is None else origin.player
    match effect:
        case effects.MoveHands(moves):
            piles.move_hands(draft, moves, player)
        case effects.RedealHands(first):
            piles.redeal_hands(draft, first, player)
        case effects.MoveCards(cards, source, target):
            piles.move_cards(draft, cards, source, target)
        case effects.MakeDraw():
            _make_draw(draft, effect)
        case effects.SetColor(color):
            _set_color(draft, color)
        case effects.SetTurn(seat) if origin.player is None:
            move_turn(draft, seat)
        case effects.SetTurn(seat):
            draft._next_turn = seat
            draft._skips = 0 if effect.clears_skips else draft._skips
        case effects.Ask() | effects.AskAll():
            _queue_question(draft, effect, origin.plugin, player)
        case effects.SkipSeats(count):
            draft._skips += count
        case effects.ReverseDirection():
            reverse(draft)
        case effects.AddPenalty(count):
            _add_penalty(draft, count)
        case effects.SetPenalty(count):
            _set_penalty(draft, count)
        case effects.AllowChallenge(seat, color, top):
            if draft.penalty:
                draft._challenge = OpenChallenge(seat, draft.hands[seat], color, top)
        case effects.KnockOut(seat):
            seating.knock_out(draft, seat)
        case effects.TakePlace(seat):
            seating.take_place(draft, seat, seat == last_card_of)
        case effects.RemoveSeat(seat):
            seating.remove_seat(draft, seat)
        case effects.EndRound(winner):
            scoring.end_round(draft, winner)
        case effects.EndMatch(winners):
            scoring.end_match_early(draft, tuple(sorted(set(winners))))
        case effects.Remember(memory):
            kept = zip(draft.rules._plugins_with_memory, draft._memories, strict=True)
            draft._memories = tuple(memory if it.name == origin.plugin else old for it, old in kept)
        case Event():
            draft.report(effect)
        case _:
            assert_never(effect)


def _queue_question(
    draft: Draft, effect: effects.Ask | effects.AskAll, plugin: str, player: int
) -> None:
    """Queue the question. One to every seat gets its seats when it is put."""
    if isinstance(effect, effects.Ask):
        question = Question(plugin, effect.phase, (effect.seat,), player, effect.inherited)
    else:
        seats = tuple(seat for seat in draft.active if seat in (effect.seats or ()))
        question = Question(
            plugin, effect.phase, seats, player, to_all=True, all_but_one=effect.all_but_one
        )
        if effect.seats is not None and not question.is_open:
            return
    draft._questions += (question,)


def _make_draw(draft: Draft, effect: effects.MakeDraw) -> None:
    seat, color = effect.seat, effect.until_color
    cards = draw_cards(draft, seat, effect.count, "effect")
    if color:
        cards = draw_while(draft, seat, cards, lambda drawn: not drawn or drawn[-1].color != color)
    draft.report(Drew(seat, len(cards), "effect", cards))
    if effect.shown and cards:
        draft.report(Shown(seat, cards))
    if (effect.count or color) and draft.exposed == seat:
        draft.exposed = None


def _set_color(draft: Draft, color: str) -> None:
    draft.color = color
    draft.report(ColorSet(color))
    if draft.phase == CHOOSE_COLOR and not draft._questions:
        draft.phase = TURN


def _add_penalty(draft: Draft, count: int) -> None:
    if count:
        draft.penalty += count
        draft.penalty_card = draft.top
        draft.penalty_step = draft.rules.faces[draft.top].penalty or count


def _set_penalty(draft: Draft, count: int) -> None:
    if not draft.penalty:
        _add_penalty(draft, count)
    elif count:
        draft.penalty = count
    else:
        lapse_penalty(draft)
        draft._skips = 0
