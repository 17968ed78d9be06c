from typing import Literal

import attrs

from uno_rules.plugin import (
    AskAll,
    Choice,
    Effect,
    Example,
    MakeDraw,
    Paragraph,
    Play,
    Table,
    Variant,
    for_cards,
    hookimpl,
    option,
)


@attrs.frozen
class Slap(Variant):
    """After a 5 everybody slaps the pile, and the slowest draws.

    The phase is `slap`, and each seat in `waiting` may send `slap`, in any order. Only the slap
    that ends the phase counts in `ply`, so racing slaps are never stale. A last card starts none.
    """

    number: Literal[1, 2, 3, 4, 5, 6, 8, 9] = option(5, "The number that starts the race.")
    cards: int = option(2, "What the slowest seat draws.", between=(1, 20))

    @hookimpl
    @for_cards(lambda self, card: card.number == self.number)
    def on_play(self, play: Play) -> list[Effect] | None:
        return [AskAll("slap", all_but_one=True)] if play.cards[-1].number == self.number else None

    @hookimpl
    def offer_choices(self, table: Table, seat: int) -> dict[Choice, list[Effect]]:
        slower = [other for other in table.waiting if other != seat]
        return {Choice(seat, "slap"): [MakeDraw(slower[0], self.cards)] if len(slower) == 1 else []}

    example = Example(
        hands=["R5 G1 G2", "B1 B2", "Y1 Y2"], top="R3", moves=["0 play R5", "2 slap", "0 slap"]
    )
    rulebook = {
        "en": Paragraph(
            "Slap",
            "",
            {
                "presses=false": "When a play ends on a {number}, everybody slaps the pile, and "
                "the slowest draws {cards}. Nobody slaps after a last card.",
                "presses": "When a play ends on a {number}, everybody slaps the pile, and being "
                "slowest costs {cards:presses}. Nobody slaps after a last card.",
            },
            needs="ranks={number}",
        ),
    }
