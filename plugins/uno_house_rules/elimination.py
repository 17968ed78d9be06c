import attrs

from uno_rules.plugin import (
    Effect,
    Example,
    Join,
    Paragraph,
    Refusal,
    RemoveSeat,
    Table,
    Variant,
    hookimpl,
)


@attrs.frozen
class Elimination(Variant):
    """After each round that has a winner, the worst seat outside the winner's side leaves.

    Worst is a knocked-out seat, then the most points in hand, then the most cards, then the
    highest seat number. Nobody can join.
    """

    @hookimpl
    def on_round_end(self, table: Table) -> list[Effect] | None:
        if table.round_winner is None:
            return None

        def worst_last(seat: int) -> tuple[bool, int, int, int]:
            """A sort key that puts the worst seat last."""
            hand = table.hands[seat]
            is_knocked_out = seat not in (*table.active, *table.places)
            return is_knocked_out, sum(map(table.rules.points, hand)), len(hand), seat

        losers = set(table.seats) - set(table.side_of(table.round_winner))
        return [RemoveSeat(max(losers, key=worst_last))] if losers else None

    @hookimpl
    def veto(self, action: Join) -> Refusal:
        return Refusal("cannot_join", "nobody joins an elimination match")

    example = Example(hands=["R1", "B1 B2 B3", "G9"], top="R3", moves=["0 play R1"])
    rulebook = {
        "en": Paragraph(
            "Elimination",
            "After each round that somebody wins, the worst of their opponents leaves the match: "
            "one who was put out, or else the one with the most points in hand, then the most "
            "cards. The last one left wins. Nobody can join.",
            needs="max_rounds!=1",
        ),
    }
