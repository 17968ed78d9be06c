from typing import Literal

import attrs

from uno_rules.plugin import (
    DrawStep,
    Example,
    Paragraph,
    Table,
    Variant,
    hookimpl,
    option,
    playable_cards,
)

_DECLINING = {
    "draw": DrawStep.PLAY_OR_DRAW,
    "pass": DrawStep.PLAY_OR_PASS,
    "never": DrawStep.MUST_PLAY,
}


@attrs.frozen
class DrawUntilPlayable(Variant):
    """A seat that cannot play draws until it can, and may then play a card drawn this turn.

    Penalties keep their size. Once nothing more can be drawn, the seat may pass.
    """

    decline: Literal["draw", "pass", "never"] = option(
        "draw", "How a playable drawn card is declined: by drawing on, by passing, or not at all."
    )
    limit: int | None = option(None, "The most cards drawn in one turn.", between=(1, 1000))
    voluntary: bool = option(
        False, "A seat that could have played draws on too, which hides that it could."
    )

    @hookimpl
    def continue_draw(self, table: Table, before: Table) -> DrawStep | None:
        seat, is_first_card = table.turn, len(table.drawn) == 1
        if is_first_card and not self.voluntary and playable_cards(before, seat):
            return None
        at_limit = len(table.drawn) == self.limit
        searching = before.phase == "turn" and not playable_cards(table, seat)
        if searching and table.supply and not at_limit:
            return DrawStep.AGAIN
        if at_limit and self.decline == "draw":
            return DrawStep.PLAY_OR_PASS
        return _DECLINING[self.decline]

    example = Example(
        hands=["G1 G2", "B1 B2"], top="R3", draw="Y8 B9 R6", moves=["0 draw", "0 play R6"]
    )
    rulebook = {
        "en": Paragraph(
            "Draw until playable",
            "If you cannot play, draw until you can. Then you may play a card drawn this turn.",
            {
                "decline=draw": "You may draw on instead, one card at a time.",
                "decline=pass": "You may pass instead.",
                "decline=never": "If one fits, you must play it.",
                "limit": "You draw at most {limit} in one turn, and may pass if none fits.",
                "voluntary": "You draw this way even if you could have played.",
            },
        ),
    }
