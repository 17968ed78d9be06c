from collections.abc import Iterator

import attrs

from uno_rules.plugin import (
    Ask,
    Card,
    Choice,
    Edition,
    Effect,
    Example,
    Face,
    Paragraph,
    Play,
    SetTurn,
    Table,
    for_cards,
    hookimpl,
)

_WILD_ATTACK = Card(None, "WATTACK")


def _colored_faces(color: str) -> list[Face]:
    """All cards of one colour."""
    faces = [
        *(Face(Card(color, str(number)), 2, number) for number in range(1, 10)),
        Face(Card(color, "S"), 2, 20, skips=1),
        Face(Card(color, "R"), 1, 20, reverses=True),
        Face(Card(color, "+1"), 1, 20, penalty=1),
        Face(Card(color, "+2"), 2, 40, penalty=2),
    ]
    discard_all = Card(color, "DISCARD")
    whole_color = [*(face.card for face in faces), discard_all]
    return [*faces, Face(discard_all, 2, 30, alone=True, takes_along=whole_color)]


@attrs.frozen
class Attack(Edition):
    """112 cards and a launcher in place of the draw pile, with a wild that picks its victim.

    The house rule `launcher` is on, so penalties count presses. `RDISCARD` takes the rest of its
    colour along. `WATTACK` is a penalty of 2: in phase `attack` its player answers `attack 2`, and
    that seat is on turn, facing the penalty. As a last card it hits the next seat. There is no 0,
    and nothing can be challenged.
    """

    preset = {"preset": "classic", "after_draw": "end_turn", "variants": {"launcher": True}}
    refuses = ["deck", "points"]

    @hookimpl
    def replace_deck(self) -> Iterator[Face]:
        for color in ("red", "yellow", "green", "blue"):
            yield from _colored_faces(color)
        yield Face("W", 4, 50)
        yield Face(_WILD_ATTACK, 4, 50, penalty=2)

    @hookimpl
    @for_cards(lambda self, card: card is _WILD_ATTACK)
    def on_play(self, play: Play) -> list[Effect] | None:
        return [Ask(play.seat, "attack")] if play.cards[-1] is _WILD_ATTACK else None

    @hookimpl
    def offer_choices(self, table: Table, seat: int) -> dict[Choice, list[Effect]]:
        others = table.seats_from(seat)[1:]  # the first is the default: the next seat
        return {Choice(seat, "attack", [other]): [SetTurn(other)] for other in others}

    example = Example(
        hands=["WATTACK G1 G2", "B1 B2", "Y1 Y2", "GDISCARD G4 G5 B7 B8"],
        top="R3",
        moves=["0 play WATTACK color=green", "0 attack 2", "2 draw", "3 play GDISCARD"],
    )
    rulebook = {
        "en": Paragraph(
            "Attack",
            "After a Wild Attack, choose any other player. The whole penalty falls on them, in "
            "place of the next player, and play goes on from there. After your last card you "
            "choose nobody.",
        ),
    }
