"""Drawing and passing."""

from ..._values.actions import Draw, Pass
from ..._values.answers import DrawStep
from ...events import Drew, Passed
from ..table import DRAWN, TURN, Draft, Table, shared
from .scoring import end_round
from .supply import make_draw, take_cards
from .turns import clear_penalty, end_turn

_drew, _passed = shared(Drew), shared(Passed)
_AGAIN, _END_TURN = DrawStep.AGAIN, DrawStep.END_TURN  # slow to look up on the enum
_STEP_AFTER_DRAW = {"end_turn": DrawStep.END_TURN, "may_play": DrawStep.PLAY_OR_PASS}


def draw(draft: Draft, action: Draw) -> None:
    before = draft.snapshot() if draft.rules._hooks.continue_draw and not draft.penalty else None
    draft.exposed, draft._passes = None, 0
    if draft.penalty:
        make_draw(draft, action.seat, clear_penalty(draft), "penalty")
        end_turn(draft)
        return
    draft.phase, earlier = DRAWN, len(draft.drawn)
    step = _draw_one(draft, before)
    while step is _AGAIN:
        step = _draw_one(draft, before) if draft.supply else DrawStep.PLAY_OR_PASS
    cards = draft.drawn[earlier:]
    draft.report(_drew(action.seat, len(cards), "turn", cards))
    draft._draw_step = step
    if step is _END_TURN:
        end_turn(draft)


def _draw_one(draft: Draft, before: Table | None) -> DrawStep:
    draft.drawn += take_cards(draft, draft.turn, 1)
    if before:
        for continue_draw in draft.rules._hooks.continue_draw.values():
            if step := continue_draw(draft.snapshot(), before):
                return step
    return _STEP_AFTER_DRAW[draft.rules.options.after_draw]


def pass_turn(draft: Draft, action: Pass) -> None:
    draft.report(_passed(action.seat))
    draft.exposed = None
    if draft.phase == TURN:
        draft._passes += 1
    if draft._passes >= len(draft.active):
        end_round(draft, None)
    else:
        end_turn(draft)
