"""Drawing and passing."""

from ..._values.actions import Draw, Pass
from ..._values.rulings import DrawStep
from ...events import Drew, Passed
from ..draft import Draft, shared
from ..facts import Table
from ..permissions import can_draw
from ..phases import DRAWN, TURN
from .scoring import end_round
from .supply import take_cards, take_penalty
from .turns import end_turn

_drew, _passed = shared(Drew), shared(Passed)
_AGAIN, _END_TURN = DrawStep.AGAIN, DrawStep.END_TURN  # slow to look up on the enum
_STEP_AFTER_DRAW = {"end_turn": DrawStep.END_TURN, "may_play": DrawStep.PLAY_OR_PASS}


def draw(draft: Draft, action: Draw, before: Table) -> None:
    draft.exposed, draft._passes = None, 0
    if draft.penalty:
        take_penalty(draft, action.seat, "penalty")
        if draft.rules.options.penalty_skips:
            end_turn(draft)
        return
    draft.phase = DRAWN
    step = _draw_one(draft, before)
    while step is _AGAIN:
        step = _draw_one(draft, before) if _can_draw_again(draft) else DrawStep.PLAY_OR_PASS
    cards = draft.drawn[len(before.drawn) :] if before.drawn else draft.drawn
    draft.report(_drew(action.seat, len(cards), "turn", cards))
    draft._draw_step = step
    if step is _END_TURN:
        end_turn(draft)


def _draw_one(draft: Draft, before: Table) -> DrawStep:
    if draft.backs:
        draft._drawn_at += (len(draft.hands[draft.turn]),)
    draft.drawn += take_cards(draft, draft.turn, 1)
    if draft.rules._hooks.continue_draw:
        for continue_draw in draft.rules._hooks.continue_draw.values():
            if step := continue_draw(draft.snapshot(), before):
                return step
    return _STEP_AFTER_DRAW[draft.rules.options.after_draw]


def _can_draw_again(draft: Draft) -> bool:
    return can_draw(draft.snapshot()) if draft.rules._hooks.may_draw else draft.supply > 0


def pass_turn(draft: Draft, action: Pass, before: Table) -> None:
    draft.events = (_passed(action.seat),)
    draft.exposed = None
    if draft.phase == TURN:
        draft._passes += 1
    if draft._passes >= len(draft.active):
        end_round(draft, None)
    else:
        end_turn(draft)
