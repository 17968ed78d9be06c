"""Whose turn is next, and what is pending on it."""

import attrs

from ...events import Asked, AskedAll, Penalized, PenaltyLapsed, Reversed, Skipped
from ..state_fields import (
    CHOOSE_COLOR,
    CORE,
    FINISHED,
    TURN,
    Draft,
    Question,
    cached_event,
    neighbor,
)

_asked, _penalized = cached_event(Asked), cached_event(Penalized)
_reversed, _skipped = cached_event(Reversed), cached_event(Skipped)


def finish_play(draft: Draft, player: int) -> None:
    """Put the next question, or else move the turn on from the seat that played."""
    if draft.phase in FINISHED:  # an effect has ended the round
        return
    if (draft._questions or not draft.color) and _put_question(draft, player):
        return
    if draft._next_turn is None:
        seat = neighbor(draft.active, player, draft.direction)
    else:
        seat = draft.seats_from(draft._next_turn)[0]
        draft._next_turn = draft._interrupted_seat = None
    if draft.penalty:
        draft.report(_penalized(seat, draft.penalty, unit=draft._penalty_unit))
        if draft._challenge and draft._challenge.seat == seat:
            draft._challenge = None  # nobody challenges their own play
    elif draft._skips:
        for _ in range(min(draft._skips, len(draft.active) - 1)):
            draft.report(_skipped(seat))
            seat = neighbor(draft.active, seat, draft.direction)
    draft.turn, draft._skips = seat, 0
    draft.phase = TURN if draft.color or not draft.colors else CHOOSE_COLOR


def _put_question(draft: Draft, player: int) -> bool:
    """Open the first queued question, or else ask for a colour. Return whether one is open."""
    if not draft._questions:
        # A play has left no colour in force. Its seat names one, or else whoever is next.
        if player not in draft.active or draft._next_turn is not None or not draft.colors:
            return False
        draft._questions = (Question(CORE, CHOOSE_COLOR, (player,), player, inherited=True),)
    question = draft._questions[0]
    if question.to_all:
        asked = question.seats or draft.active
        in_order = tuple(seat for seat in draft.seats_from(question.player) if seat in asked)
        question = attrs.evolve(question, seats=in_order)
        draft._questions = (question, *draft._questions[1:])
        draft.report(AskedAll(in_order, question.phase, everybody=len(asked) == len(draft.active)))
    else:
        draft.report(_asked(question.seats[0], question.phase))
    draft.turn, draft.phase = question.seats[0], question.phase
    return True


def end_turn(draft: Draft) -> None:
    """Put the next seat on turn, after a turn with no play."""
    if draft.phase != TURN:
        clear_drawn(draft)
    draft.turn = neighbor(draft.active, draft.turn, draft.direction)


def move_turn(draft: Draft, seat: int) -> None:
    """Put this seat on turn in place of the one that is, or after the open question."""
    if draft._questions:
        draft._next_turn = seat
    elif seat != draft.turn:
        if draft.phase != CHOOSE_COLOR:
            clear_drawn(draft)
        draft.turn, draft._challenge = seat, None
        if draft.penalty:
            draft.report(_penalized(seat, draft.penalty, unit=draft._penalty_unit))


def reverse(draft: Draft, has_turned: bool = False) -> None:
    """Turn the direction round, unless it `has_turned`. With two seats this may also skip."""
    if not has_turned:
        draft.direction = -draft.direction
        draft.report(_reversed(draft.direction))
    if len(draft.active) == 2 and draft.rules.options.reverse_skips:
        draft._skips += 1


def clear_drawn(draft: Draft) -> None:
    draft.phase, draft._draw_step = TURN, None
    draft.drawn = draft._drawn_at = ()


def clear_penalty(draft: Draft) -> None:
    """Remove the pending penalty, and the chance to challenge it."""
    draft.penalty = draft.penalty_step = 0
    draft.penalty_card = draft._challenge = None


def lapse_penalty(draft: Draft) -> None:
    """Remove the pending penalty, and report that nobody has to take it."""
    if draft.penalty:
        draft.report(PenaltyLapsed(draft.penalty, unit=draft._penalty_unit))
    clear_penalty(draft)
