from collections.abc import Iterable
from typing import Literal

import attrs

from uno_rules.plugin import (
    Action,
    Card,
    Draw,
    Example,
    Paragraph,
    Refusal,
    Table,
    Variant,
    hookimpl,
    option,
    playable_cards,
)


@attrs.frozen
class Stacking(Variant):
    """Answer a +2 or +4 with one of your own, and the total moves to the next seat.

    You may take the penalty instead. Stacking on a +4 gives up the challenge.
    """

    mode: Literal["any", "same", "upward"] = option(
        "any", "Which card answers which: either kind, only the kind last added, or no smaller one."
    )
    match_color: bool = option(False, "A +2 on a +4 must have the current colour.")
    must_stack: bool = option(False, "A seat that can stack may not take the penalty.")

    @hookimpl
    def extra_leads(self, table: Table, seat: int) -> Iterable[Card] | None:
        if seat != table.turn or not table.penalty:
            return None
        faces = table.rules.faces.values()
        return [face.card for face in faces if face.penalty and self._stacks(table, face.card)]

    @hookimpl
    def veto(self, table: Table, action: Action) -> Refusal | None:
        if self.must_stack and table.penalty and isinstance(action, Draw):
            playable = playable_cards(table, action.seat)
            if any(self._stacks(table, card) for card in playable):
                return Refusal("must_play", "a card can be stacked, so one must be")
        return None

    def _stacks(self, table: Table, card: Card) -> bool:
        last = table.rules.faces[table.penalty_card or table.top]
        value = table.rules.faces[card].penalty
        if self.match_color and last.card.is_wild and card.color not in (None, table.color):
            return False
        fits = {"any": True, "same": value == last.penalty, "upward": value >= last.penalty}
        return value > 0 and fits[self.mode]

    example = Example(
        hands=["R+2 G1 G2", "W+4 B1 B2", "Y1 Y2"],
        top="R3",
        moves=["0 play R+2", "1 play W+4 color=blue", "2 draw"],
    )
    rulebook = {
        "en": Paragraph(
            "Stacking",
            "Facing a penalty, you may add a +2 or +4 and pass the total on, "
            "which gives up any challenge.",
            {
                "mode=any": "Either card goes on either.",
                "mode=same": "Only the kind that was last added will do.",
                "mode=upward": "A +4 goes on either card, but a +2 only on a +2.",
                "match_color": "A +2 on a +4 must have the current colour.",
                "must_stack": "If you can stack, you may not take the penalty.",
            },
        ),
        "zh-TW": Paragraph(
            "累積",
            "面臨罰抽時，可以再出+2牌或+4牌，把累積的張數傳給下一家，同時放棄質疑。",
            {
                "mode=any": "兩種牌可以互相累積。",
                "mode=same": "只能接上與最後一張同種的牌。",
                "mode=upward": "+4牌可以接在兩種牌之後，+2牌只能接在+2牌之後。",
                "match_color": "接在+4牌之後的+2牌必須符合目前的顏色。",
                "must_stack": "能累積時，不可以選擇受罰。",
            },
        ),
    }
