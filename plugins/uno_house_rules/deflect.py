import attrs

from uno_rules.plugin import Card, Example, Paragraph, Table, Variant, hookimpl, option


@attrs.frozen
class Deflect(Variant):
    """Send a penalty on with a Skip of the current colour, or back with a Reverse.

    The penalty keeps its size and can no longer be challenged. These cards then skip nobody,
    even with two seats.
    """

    skip: bool = option(True, "A Skip deflects.")
    reverse: bool = option(True, "A Reverse deflects.")

    @hookimpl
    def extra_leads(self, table: Table, seat: int) -> list[Card] | None:
        if seat != table.turn or not table.penalty:
            return None
        deflects = {"S": self.skip, "R": self.reverse}
        return [Card(table.color, rank) for rank in deflects if deflects[rank]]

    example = Example(
        hands=["R+2 RS G1 G2", "RR B1 B2", "Y1 Y2"],
        top="R3",
        moves=["0 play R+2", "1 play RR", "0 play RS", "2 draw"],
    )
    rulebook = {
        "en": Paragraph(
            "Deflect",
            "A deflected penalty keeps its size, skips nobody, and can no longer be challenged.",
            {
                "skip": "Facing one, you may pass it on with a Skip of the current colour.",
                "reverse": "Facing one, you may send it back with a Reverse of the current colour.",
            },
        ),
        "zh-TW": Paragraph(
            "轉嫁罰抽",
            "被轉嫁的罰抽張數不變，不會跳過任何人，也不能再質疑。",
            {
                "skip": "面臨罰抽時，可以出目前顏色的禁止牌，把它傳給下一家。",
                "reverse": "面臨罰抽時，可以出目前顏色的迴轉牌，把它送回上一家。",
            },
        ),
    }
