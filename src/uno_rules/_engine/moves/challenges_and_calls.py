"""Challenging a possible bluff, and calling or catching UNO."""

from ..._values.actions import CallUno, Catch, Challenge
from ...events import Caught, Challenged, UnoCalled
from ..allowed import is_bluff
from ..draft import Draft
from ..state_fields import Table
from .drawing import force_draw, take_penalty
from .turns import end_turn


def challenge(draft: Draft, action: Challenge, before: Table) -> None:
    """Show the challenger the hand, and make whoever was wrong draw."""
    evidence, options = draft._challenge, draft.rules.options
    assert evidence is not None
    bluff = is_bluff(draft, evidence.hand, evidence.color, evidence.top)
    draft.report(Challenged(action.seat, evidence.seat, bluff, evidence.hand))
    draft.exposed = None
    if bluff:
        take_penalty(draft, evidence.seat, "bluff", options.bluff_extra)
    else:
        take_penalty(draft, action.seat, "challenge", options.challenge_extra)
        end_turn(draft)


def call_uno(draft: Draft, action: CallUno, before: Table) -> None:
    """Call UNO late, which ends the exposure, or else early."""
    if action.seat == draft.exposed:
        draft.exposed = None
    else:
        draft.called_early = True
    draft.report(UnoCalled(action.seat))


def catch(draft: Draft, action: Catch, before: Table) -> None:
    """Make the exposed seat draw for its missed call."""
    draft.exposed = None
    draft.report(Caught(action.seat, action.target))
    force_draw(draft, action.target, draft.rules.options.uno_penalty, "caught")
