import attrs

from uno_rules.plugin import (
    Effect,
    Example,
    KnockOut,
    Paragraph,
    Rules,
    Table,
    Variant,
    hookimpl,
    option,
)


@attrs.frozen
class HandLimit(Variant):
    """A seat with too many cards is out until the next round, and the last seat left wins it.

    Its hand goes under the draw pile, and counts as `bonus` points when the round is scored.
    """

    cards: int = option(
        25, "The number of cards that puts a seat out; more than are dealt.", between=(2, 1000)
    )
    bonus: int = option(250, "What each seat that is out scores.", between=(0, 1_000_000))

    @hookimpl
    def refuse_players(self, rules: Rules) -> str | None:
        if self.cards <= rules.options.hand_size:
            return f"cards ({self.cards}) must exceed hand_size ({rules.options.hand_size})"
        return None

    @hookimpl
    def after_action(self, table: Table) -> list[Effect]:
        return [KnockOut(seat) for seat in table.active if len(table.hands[seat]) >= self.cards]

    @hookimpl
    def extra_points(self, table: Table, seat: int) -> int:
        return 0 if seat in table.active else self.bonus

    example = Example(
        config={"hand_size": 2, "variants": {"hand_limit": {"cards": 4}}},
        hands=["R+2 G1 G2", "B1 B2"],
        top="R3",
        moves=["0 play R+2", "1 draw"],
    )
    rulebook = {
        "en": Paragraph(
            "Hand limit",
            "With {cards} cards or more you are out until the next round, and your hand counts "
            "as {bonus} points. The last player left wins the round. A penalty from the round's "
            "last card puts nobody out: those cards are simply scored.",
        ),
    }
