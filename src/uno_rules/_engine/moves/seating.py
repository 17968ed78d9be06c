"""Seats that leave, join or are knocked out."""

from ..._values.actions import Join, Leave
from ...events import Dealt, Joined, KnockedOut, Left, PenaltyLapsed
from ..table import ACTING, FINISHED, ROUND_OVER, Draft, neighbor
from .scoring import end_match, end_round
from .supply import take_cards
from .turns import clear_penalty, end_turn, go_on_from


def leave(draft: Draft, action: Leave) -> None:
    draft.seats = tuple(seat for seat in draft.seats if seat != action.seat)
    draft.report(Left(action.seat))
    _take_out_of_play(draft, action.seat)
    if draft.side_of(draft.seats[0]) == draft.seats:
        end_match(draft, draft.seats)
    if draft.phase not in FINISHED:
        _end_round_for_last_side(draft)
        relieve_absent_seats(draft)
    elif draft.turn == action.seat:
        draft.turn = neighbor(draft.seats, action.seat, draft.direction)


def knock_out(draft: Draft, seat: int) -> None:
    """The caller sees to the turn."""
    draft.report(KnockedOut(seat))
    _take_out_of_play(draft, seat)
    _end_round_for_last_side(draft)


def relieve_absent_seats(draft: Draft) -> None:
    """Move the turn on if its seat is no longer in play. What was pending on it lapses."""
    if draft.phase in FINISHED or draft.turn in draft.active:
        return
    if draft.phase in ACTING:
        _lapse_penalty(draft)
        end_turn(draft)
    elif draft._questions:
        question, *later = draft._questions
        draft._questions = tuple(later)
        go_on_from(draft, question.player)
    else:
        draft.turn = draft.next_seat(draft.turn)


def join(draft: Draft, action: Join) -> None:
    seat, options = action.seat, draft.rules.options
    if seat == len(draft.hands):
        draft.hands += ((),)
        draft.scores += (0,)
    if options.scoring == "lowest":
        score = max(draft.scores[other] for other in (seat, *draft.seats))
        draft.scores = (*draft.scores[:seat], score, *draft.scores[seat + 1 :])
    draft.seats = tuple(sorted((seat, *draft.seats)))
    draft.active = tuple(sorted((seat, *draft.active)))
    draft._passes = 0
    draft.report(Joined(seat, draft.scores[seat]))
    if draft.phase != ROUND_OVER:
        hand = take_cards(draft, seat, options.hand_size)
        draft.report(Dealt(seat, len(hand), hand))


def _take_out_of_play(draft: Draft, seat: int) -> None:
    draft.draw_pile += draft.hands[seat]
    draft.set_hand(seat, ())
    draft.active = tuple(other for other in draft.active if other != seat)
    draft._passes = 0
    if draft.exposed == seat:
        draft.exposed = None
    if draft._challenge and draft._challenge.seat == seat:
        _lapse_penalty(draft)
    # A question that has been put stays, until `relieve_absent_seats` moves on from it.
    put = 0 if draft.phase in ACTING else 1
    waiting = tuple(question for question in draft._questions[put:] if question.seat != seat)
    draft._questions = draft._questions[:put] + waiting


def _lapse_penalty(draft: Draft) -> None:
    if total := clear_penalty(draft):
        draft.report(PenaltyLapsed(total))


def _end_round_for_last_side(draft: Draft) -> None:
    if set(draft.active) <= set(draft.side_of(draft.active[0])):
        end_round(draft, draft.active[0])
