"""Seats that drop out of play: by leaving, by a knock-out, or by going out."""

import attrs

from ..._values.effects import DRAW_PILE
from ...events import KnockedOut, Left
from ..draft import Draft
from ..state_fields import ACTING, FINISHED, Question, neighbor
from .drawing import take_penalty
from .piles import on_both_sides, transfer
from .scoring import end_match, end_round, give_place
from .turns import lapse_penalty


def remove_seat(draft: Draft, seat: int) -> None:
    """In this and the next two, the caller sees to the turn if the round goes on."""
    draft.seats = tuple(other for other in draft.seats if other != seat)
    draft.report(Left(seat))
    _take_out_of_play(draft, seat)
    if draft.phase not in FINISHED:
        draft.places = tuple(other for other in draft.places if other != seat)
    if draft.side_of(draft.seats[0]) == draft.seats:
        end_match(draft, draft.seats)
    if draft.phase in FINISHED:
        if draft.turn == seat:
            draft.turn = neighbor(draft.seats, seat, draft.direction)
    elif _is_one_side_left(draft):
        end_round(draft, (draft.places or draft.active)[0])


def knock_out(draft: Draft, seat: int) -> None:
    draft.report(KnockedOut(seat))
    _take_out_of_play(draft, seat)
    if _is_one_side_left(draft):
        end_round(draft, (draft.places or draft.active)[0])


def take_place(draft: Draft, seat: int, has_just_played: bool) -> None:
    give_place(draft, seat)
    if has_just_played:
        draft._challenge = None  # its penalty stands, but an empty hand is no bluff
    _take_out_of_play(draft, seat)
    if _is_one_side_left(draft):
        win_round(draft, seat, draft.places[0], has_just_played)


def win_round(draft: Draft, last_out: int, winner: int, has_just_played: bool) -> None:
    """End the round on an empty hand. The next seat draws what a last play leaves pending."""
    if draft.penalty and has_just_played and draft.rules.options.last_penalty:
        take_penalty(draft, draft.next_seat(last_out), "penalty")
    lapse_penalty(draft)
    end_round(draft, winner)


def _take_out_of_play(draft: Draft, seat: int) -> None:
    on_both_sides(draft, transfer, seat, range(len(draft.hands[seat])), DRAW_PILE)
    draft.active = tuple(other for other in draft.active if other != seat)
    draft._passes = 0
    if draft.exposed == seat:
        draft.exposed = None
    if draft.turn == seat:
        draft.drawn = draft._drawn_at = ()
    if seat == draft._interrupted_seat or (draft._challenge and draft._challenge.seat == seat):
        lapse_penalty(draft)
    # A question that has been put stays, until `move_on_from_absent_seat` moves on from it.
    put = 0 if draft.phase in ACTING else 1
    questions = [_without(draft, question, seat) for question in draft._questions]
    draft._questions = (*questions[:put], *(it for it in questions[put:] if it.seats or it.to_all))


def _without(draft: Draft, question: Question, seat: int) -> Question:
    if question.inherited and question.seats == (seat,):
        return attrs.evolve(question, seats=(draft.next_seat(seat),))
    return question.without(seat)


def _is_one_side_left(draft: Draft) -> bool:
    return set(draft.active) <= set(draft.side_of(draft.active[0]))
