"""Whose turn it is next."""

from ...events import Asked, Penalized, Reversed, Skipped
from ..table import FINISHED, TURN, Draft, neighbor, shared

_penalized, _reversed, _skipped = shared(Penalized), shared(Reversed), shared(Skipped)


def close_turn(draft: Draft) -> None:
    draft.phase, draft.drawn, draft._draw_step = TURN, (), None


def clear_penalty(draft: Draft) -> int:
    """Leave nothing pending, and tell how large the penalty was."""
    total = draft.penalty
    draft.penalty, draft.penalty_card, draft._challenge = 0, None, None
    return total


def end_turn(draft: Draft) -> None:
    close_turn(draft)
    draft.turn = neighbor(draft.active, draft.turn, draft.direction)


def reverse(draft: Draft) -> None:
    draft.direction = -draft.direction
    draft.report(_reversed(draft.direction))
    if len(draft.active) == 2:
        draft._skips += 1


def go_on_from(draft: Draft, player: int) -> None:
    """Finish a play: put the next question, or else move the turn on from whoever played."""
    if draft.phase in FINISHED:  # an effect has ended the round
        return
    if draft._questions:
        question = draft._questions[0]
        draft.turn, draft.phase = question.seat, question.phase
        draft.report(Asked(question.seat, question.phase))
        return
    seat = neighbor(draft.active, player, draft.direction)
    if draft.penalty:
        draft.report(_penalized(seat, draft.penalty))
    elif draft._skips:
        for _ in range(min(draft._skips, len(draft.active) - 1)):
            draft.report(_skipped(seat))
            seat = draft.next_seat(seat)
    draft.turn, draft.phase, draft._skips = seat, TURN, 0
