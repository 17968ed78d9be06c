"""Why an action is refused."""

from collections.abc import Mapping
from typing import Any

import attrs

from .._words.phrases import Phrase
from .errors import IllegalAction
from .growing import may_grow


@may_grow
@attrs.frozen
class Refusal:
    """A reason to refuse an action. `apply` raises it as an `IllegalAction`."""

    code: str
    """A stable word for programs to test."""
    message: str
    """A sentence for players. It may be posted to the room, so it must name no hidden card."""
    params: Mapping[str, Any] = attrs.field(factory=dict, kw_only=True, hash=False)
    """Facts for placeholders in the message, such as `{card}` or `{seat:name}`."""


def refuse(code: str, message: str, /, **params: object) -> Refusal:
    return Refusal(code, message, params=params)


def as_error(refusal: Refusal) -> IllegalAction:
    reason = Phrase(refusal.message, **refusal.params)
    return IllegalAction(refusal.code, str(reason))._because(reason)


# Where several fit, the earliest is given.
CODES = {
    "wrong_type": "A `ply` or a seat that you passed is not a whole number.",
    "stale": "The sender's `ply` is not the state's: somebody else moved first.",
    "match_over": "The match has ended.",
    "cannot_join": "This seat cannot join now; the message says why.",
    "unknown_seat": "The acting seat, or a seat that the action names, is not in play.",
    "nothing_to_catch": "The seat named is not exposed, or is the catcher.",
    "not_your_turn": "Another seat is on turn, and no house rule lets this card cut in.",
    "wrong_phase": "The phase has no such action.",
    "bad_choice": "That choice or colour is not on offer.",
    "card_not_held": "The hand lacks one of the cards, or the game has no such card.",
    "not_drawn_card": "After drawing, only cards drawn this turn may be played.",
    "penalty_pending": "The play or pass does not answer the pending penalty.",
    "no_match": "The card has neither the current colour nor the top card's rank.",
    "bluff_forbidden": 'The card is a bluff, and `wild_draw_four` is `"strict"`.',
    "bad_combination": "These cards may not go in one play.",
    "bad_color": "A wild lacks one of the game's colours, or a coloured card names one.",
    "false_call": "The play does not leave one card, calling is off, or the seat is not exposed.",
    "nothing_to_challenge": "No card is open to challenge.",
    "must_play": "A card must be played, so the seat may not draw or pass.",
    "cannot_draw": "Nothing is left to draw, or the seat has had its draw.",
    "cannot_pass": "The seat must play or draw.",
}
