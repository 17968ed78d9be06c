import attrs

from uno_rules.plugin import Example, Paragraph, Table, Variant, hookimpl, option


@attrs.frozen
class FullHand(Variant):
    """A seat with a full hand cannot draw in its turn, and may pass instead.

    Penalties and other forced draws are still taken whole. With `cards` at or below `hand_size`,
    most rounds are blocked.
    """

    cards: int = option(20, "The number of cards that makes a hand full.", between=(2, 1000))

    @hookimpl
    def may_draw(self, table: Table, seat: int) -> bool:
        return len(table.hands[seat]) < self.cards

    example = Example(
        config={"variants": {"full_hand": {"cards": 3}}},
        hands=["B1 B2 B4", "Y1 Y2"],
        top="R3",
        moves=["0 pass", "1 draw"],
    )
    rulebook = {
        "en": Paragraph(
            "Full hand",
            "With {cards} cards or more you cannot draw on your turn, and may pass instead. You "
            "still take penalties whole.",
        ),
    }
