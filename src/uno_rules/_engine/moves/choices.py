"""Answering a question, and taking up what a variant offers unasked."""

from ..._values.actions import Choice, ChooseColor
from ..._values.effects import Effects
from ...events import Chose, ColorChosen
from ..allowed import question_answers, unasked_offers
from ..draft import Draft
from ..state_fields import FINISHED, TURN, Table
from .plugin_effects import apply_effects
from .seating import move_on_from_absent_seat, settle_question
from .turns import finish_play


def choose(draft: Draft, action: Choice | ChooseColor, before: Table) -> None:
    if isinstance(action, Choice):
        draft.report(Chose(action.seat, action.verb, action.args))
    else:
        draft.color = action.color
        draft.report(ColorChosen(action.seat, action.color))
    effects = question_answers(before, action.seat).get(action)
    if effects is None:
        _act_unasked(draft, action, before)
    elif draft._questions:
        _answer(draft, action.seat, effects)
    else:  # the seat on turn has named a colour, and now plays
        draft.ply, draft.phase = draft.ply + 1, TURN


def _answer(draft: Draft, seat: int, effects: Effects) -> None:
    question, *later = draft._questions
    if question.to_all and (question := question.without(seat)).is_open:
        draft._questions = (question, *later)
        apply_effects(draft, question.variant, effects, question.player)
        if draft.phase in FINISHED or not draft._questions[0].is_open:
            draft.ply += 1
        if draft.phase not in FINISHED:
            settle_question(draft)
        return
    draft.ply += 1
    draft._questions, draft.turn, draft.phase = tuple(later), question.player, TURN
    apply_effects(draft, question.variant, effects, question.player)
    finish_play(draft, question.player)


def _act_unasked(draft: Draft, action: Choice | ChooseColor, before: Table) -> None:
    variant, effects = unasked_offers(before, action.seat)[action]
    apply_effects(draft, variant, effects, None)
    move_on_from_absent_seat(draft)
    draft.ply += (draft.turn, draft.phase) != (before.turn, before.phase)
