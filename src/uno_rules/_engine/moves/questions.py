"""Answering and closing questions, and taking the actions that plugins offer unasked."""

from ..._values.actions import Choice, ChooseColor
from ..._values.effects import Effects
from ...events import Chose, ColorChosen
from ..allowed import interrupts_turn, question_answers, unasked_offers
from ..state_fields import ACTING, FINISHED, TURN, Draft, Table
from .plugin_effects import Origin, apply_effects
from .turns import end_turn, finish_play, lapse_penalty


def choose(draft: Draft, action: Choice | ChooseColor, before: Table) -> None:
    """Carry out a choice, and add to `ply` if it moves the game on."""
    if isinstance(action, Choice):
        draft.report(Chose(action.seat, action.verb, action.args))
    else:
        draft.color = action.color
        draft.report(ColorChosen(action.seat, action.color))
    effects = question_answers(before, action.seat).get(action)
    if effects is None:
        _take_unasked_action(draft, action, before)
    elif draft._questions:
        _answer_question(draft, action.seat, effects)
    else:  # the seat on turn has named a colour, and now plays
        draft.ply += 1
        draft.phase = TURN


def _take_unasked_action(draft: Draft, action: Choice | ChooseColor, before: Table) -> None:
    plugin, effects = unasked_offers(before, action.seat)[action]
    if interrupts_turn(effects):
        # This goes like a play after which the seat on turn is next.
        seat = draft._next_turn = draft._interrupted_seat = draft.turn
        apply_effects(draft, effects, Origin(plugin, "offer_actions", seat))
        finish_play(draft, seat)
    else:
        apply_effects(draft, effects, Origin(plugin, "offer_actions", None))
        move_on_from_absent_seat(draft)
    if (draft.turn, draft.phase) != (before.turn, before.phase):
        draft.ply += 1


def _answer_question(draft: Draft, seat: int, effects: Effects) -> None:
    """Take a seat's answer. Only an answer that closes the question counts in `ply`."""
    question = draft._questions[0]
    if not question.to_all or not (question := question.without(seat)).is_open:
        draft.ply += 1
        _close_question(draft, effects)
        return
    draft._questions = (question, *draft._questions[1:])
    apply_effects(draft, effects, Origin(question.variant, "offer_choices", question.player))
    # The effects may have ended the round, or put out the seats that had yet to answer.
    if draft.phase in FINISHED or not draft._questions[0].is_open:
        draft.ply += 1
    move_on_from_absent_seat(draft)


def _close_question(draft: Draft, last_effects: Effects = ()) -> None:
    """Carry out the last answer and `after_answers`, then finish the play that asked."""
    question, *later = draft._questions
    plugin, player = question.variant, question.player
    draft._questions, draft.turn, draft.phase = tuple(later), player, TURN
    apply_effects(draft, last_effects, Origin(plugin, "offer_choices", player))
    after_answers = draft.rules._hooks.after_answers.get(plugin)
    if after_answers and draft.phase not in FINISHED:
        effects = after_answers(draft.snapshot(), question.phase) or ()
        apply_effects(draft, effects, Origin(plugin, "after_answers", player))
    finish_play(draft, player)


def move_on_from_absent_seat(draft: Draft) -> None:
    """Move the turn on if its seat is out of play, or has no more to answer.

    A penalty that was pending on an absent seat lapses.
    """
    if draft.phase in FINISHED:
        return
    if draft._questions:
        if draft._questions[0].is_open:
            draft.turn = draft._questions[0].seats[0]
        else:
            _close_question(draft)
    elif draft.turn not in draft.active:
        if draft.phase in ACTING:
            lapse_penalty(draft)
            end_turn(draft)
        else:
            draft.turn = draft.next_seat(draft.turn)
