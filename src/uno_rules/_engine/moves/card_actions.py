"""What a card does by its face, whether it is played or opens the round."""

from ..draft import Draft
from ..facts import Pile
from .hands import turn_over
from .turns import reverse


def act_out(draft: Draft, cards: Pile) -> None:
    turns_over = False
    for card in cards:
        face = draft.rules.faces[card]
        if face.penalty:
            draft.penalty += face.penalty
            draft.penalty_card, draft.penalty_step = card, face.penalty
        if face.reverses:
            reverse(draft)
        draft._skips += face.skips
        turns_over ^= face.turns_over
    if turns_over:
        turn_over(draft)
