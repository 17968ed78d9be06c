from collections.abc import Iterator
from typing import Literal

import attrs

from uno_rules.plugin import (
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
    def extra_leads(self, table: Table, seat: int) -> Iterator[Card] | None:
        return self._answers(table) if table.penalty and seat == table.turn else None

    @hookimpl
    def veto(self, table: Table, action: Draw) -> Refusal | None:
        obliged = self.must_stack and table.penalty
        if obliged and set(self._answers(table)).intersection(playable_cards(table, action.seat)):
            return Refusal("must_play", "a card can be stacked, so one must be")
        return None

    def _answers(self, table: Table) -> Iterator[Card]:
        last = table.rules.faces[table.penalty_card or table.top]
        needs_color = self.match_color and last.card.is_wild
        for card, face in table.rules.faces.items():
            if not face.penalty or (needs_color and card.color not in (None, table.color)):
                continue
            rises = self.mode == "upward" and face.penalty > last.penalty
            if self.mode == "any" or face.penalty == last.penalty or rises:
                yield card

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
