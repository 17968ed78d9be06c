"""Whose turn it is next."""

import attrs

from ...events import Asked, AskedAll, Penalized, PenaltyLapsed, Reversed, Skipped
from ..draft import Draft, cached_event
from ..state_fields import CHOOSE_COLOR, CORE, FINISHED, TURN, Question, neighbor

_asked, _penalized = cached_event(Asked), cached_event(Penalized)
_reversed, _skipped = cached_event(Reversed), cached_event(Skipped)


def close_turn(draft: Draft) -> None:
    draft.phase, draft._draw_step = TURN, None
    draft.drawn = draft._drawn_at = ()


def end_turn(draft: Draft) -> None:
    if draft.phase != TURN:
        close_turn(draft)
    draft.turn = neighbor(draft.active, draft.turn, draft.direction)


def clear_penalty(draft: Draft) -> None:
    draft.penalty = draft.penalty_step = 0
    draft.penalty_card = draft._challenge = None


def lapse_penalty(draft: Draft) -> None:
    if draft.penalty:
        draft.report(PenaltyLapsed(draft.penalty))
    clear_penalty(draft)


def reverse(draft: Draft) -> None:
    draft.direction = -draft.direction
    draft.report(_reversed(draft.direction))
    if len(draft.active) == 2 and draft.rules.options.reverse_skips:
        draft._skips += 1


def finish_play(draft: Draft, player: int) -> None:
    """Finish a play: put the next question, or else move the turn on from whoever played."""
    if draft.phase in FINISHED:  # an effect has ended the round
        return
    if (draft._questions or not draft.color) and _put_question(draft, player):
        return
    if draft._next_turn is None:
        seat = neighbor(draft.active, player, draft.direction)
    else:
        seat, draft._next_turn = draft.seats_from(draft._next_turn)[0], None
        draft._interrupted_seat = None
    if draft.penalty:
        draft.report(_penalized(seat, draft.penalty))
        if draft._challenge and draft._challenge.seat == seat:
            draft._challenge = None  # nobody challenges their own play
    elif draft._skips:
        for _ in range(min(draft._skips, len(draft.active) - 1)):
            draft.report(_skipped(seat))
            seat = draft.next_seat(seat)
    draft.turn, draft._skips = seat, 0
    draft.phase = TURN if draft.color else CHOOSE_COLOR


def _put_question(draft: Draft, player: int) -> bool:
    if not draft._questions:
        # A play has left no colour in force. Its seat names one, or else whoever is next.
        if player not in draft.active or draft._next_turn is not None:
            return False
        draft._questions = (Question(CORE, CHOOSE_COLOR, (player,), player, inherited=True),)
    question = draft._questions[0]
    if question.to_all:
        question = attrs.evolve(question, seats=draft.seats_from(question.player))
        draft._questions = (question, *draft._questions[1:])
        draft.report(AskedAll(question.seats, question.phase))
    else:
        draft.report(_asked(question.seats[0], question.phase))
    draft.turn, draft.phase = question.seats[0], question.phase
    return True


def move_turn(draft: Draft, seat: int) -> None:
    """Put a seat on turn after the turn has already moved on."""
    if draft._questions:
        draft._next_turn = seat
    elif seat != draft.turn:
        if draft.phase != CHOOSE_COLOR:
            close_turn(draft)
        draft.turn, draft._challenge = seat, None
        if draft.penalty:
            draft.report(_penalized(seat, draft.penalty))
