"""Drawing cards, taking penalties and passing."""

from collections.abc import Callable
from functools import partial

from ..._values.actions import Draw, Pass
from ..._values.hook_results import DrawStep
from ...events import Drew, Passed, Reshuffled
from ..allowed import can_draw
from ..draft import Draft, cached_event
from ..state_fields import DRAWN, TURN, Pile, Table
from .piles import draw_from_top, on_backs, on_both_sides, refill
from .scoring import end_round
from .turns import clear_penalty, end_turn

_drew, _passed = cached_event(Drew), cached_event(Passed)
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


_reshuffled = cached_event(Reshuffled)


def take_cards(draft: Draft, seat: int, count: int) -> Pile:
    """Give the seat this many cards, or as many as there are."""
    if len(draft.draw_pile) < count and len(draft.discard_pile) > 1:
        draft.report(_reshuffled(len(draft.discard_pile) - 1))
        on_both_sides(draft, refill, draft._rng)
        draft._rng = draft._rng.used()
    cards = draft.draw_pile[:count]
    draw_from_top(draft, seat, count)
    if draft.backs:
        on_backs(draft, draw_from_top, seat, count)
    return cards


def take_more(draft: Draft, seat: int, cards: Pile, goes_on: Callable[[Pile], bool]) -> Pile:
    """Draw on from these cards, one at a time, while `goes_on` holds and there are any."""
    while draft.supply and goes_on(cards):
        cards += take_cards(draft, seat, 1)
    return cards


def make_draw(draft: Draft, seat: int, count: int, reason: str) -> None:
    cards = take_cards(draft, seat, count)
    draft.report(Drew(seat, len(cards), reason, cards))


def take_penalty(draft: Draft, seat: int, reason: str, extra: int = 0) -> None:
    """The seat draws the pending penalty, and `extra` cards after it."""
    if draft.rules._hooks.continue_penalty:
        cards = take_cards(draft, seat, draft.penalty)
        cards = take_more(draft, seat, cards, partial(_penalty_goes_on, draft))
        cards += take_cards(draft, seat, extra)
    else:
        cards = take_cards(draft, seat, draft.penalty + extra)
    clear_penalty(draft)
    draft.report(Drew(seat, len(cards), reason, cards))


def _penalty_goes_on(draft: Draft, so_far: Pile) -> bool:
    table = draft.snapshot()
    return any(hook(table, so_far) for hook in draft.rules._hooks.continue_penalty.values())
