import attrs

from uno_rules.plugin import Card, Example, Paragraph, Table, Variant, hookimpl, option


@attrs.frozen
class OpenHands(Variant):
    """A small hand is on show to all, spectators too.

    `view.hands` has it, from the first deal on.
    """

    cards: int = option(2, "The largest hand that is on show.", between=(0, 1000))
    partners: bool = option(False, "A seat also sees its partners' hands.")

    @hookimpl
    def visible_cards(self, table: Table, seat: int | None) -> dict[int, tuple[Card, ...]]:
        partners = table.side_of(seat) if self.partners and seat is not None else ()
        return {
            owner: hand
            for owner, hand in enumerate(table.hands)
            if len(hand) <= self.cards or owner in partners
        }

    example = Example(hands=["R1 G1 G2", "B1 B2 B4"], top="R3", moves=["0 play R1"])
    rulebook = {
        "en": Paragraph(
            "Open hands",
            "",
            {
                "cards": "With {cards} cards or fewer, your hand lies face up for all to see.",
                "partners hooks=sides": "You always see your partners' hands.",
            },
            needs="cards or partners hooks=sides",
        ),
    }
