"""Challenging a +4, and calling or catching UNO."""

from ..._values.actions import CallUno, Catch, Challenge
from ...events import Caught, Challenged, UnoCalled
from ..leads import is_bluff
from ..table import Draft
from .supply import make_draw
from .turns import clear_penalty, end_turn


def challenge(draft: Draft, action: Challenge) -> None:
    evidence, options = draft._challenge, draft.rules.options
    assert evidence is not None
    bluff = is_bluff(draft, evidence.hand, evidence.color, evidence.top)
    draft.report(Challenged(action.seat, evidence.seat, bluff, evidence.hand))
    draft.exposed = None
    penalty = clear_penalty(draft)
    if bluff:
        make_draw(draft, evidence.seat, penalty + options.bluff_extra, "bluff")
    else:
        make_draw(draft, action.seat, penalty + options.challenge_extra, "challenge")
        end_turn(draft)


def call_uno(draft: Draft, action: CallUno) -> None:
    draft.exposed = None
    draft.report(UnoCalled(action.seat))


def catch(draft: Draft, action: Catch) -> None:
    draft.exposed = None
    draft.report(Caught(action.seat, action.target))
    make_draw(draft, action.target, draft.rules.options.uno_penalty, "caught")
