from collections.abc import Iterator

import attrs

from uno_rules.plugin import Card, Example, Paragraph, Variant, hookimpl, option


@attrs.frozen
class Runs(Variant):
    """Play consecutive numbers of one colour at once, rising or falling.

    In `0 play R3 R4 R5`, only the first must be allowed, and only the last acts. 9 and 0 are not
    neighbours. With `multi_play`, a play is one kind or the other.
    """

    min_cards: int = option(3, "The fewest cards in a run.", between=(2, 10))

    @hookimpl
    def extra_plays(self, first: Card, rest: tuple[Card, ...]) -> Iterator[list[Card]]:
        if first.number is None:
            return
        by_number = {card.number: card for card in rest if card.color == first.color}
        for step in (1, -1):
            run = [first]
            while card := by_number.get(first.number + step * len(run)):
                run = [*run, card]
                if len(run) >= self.min_cards:
                    yield run

    example = Example(hands=["R4 R5 R6 Y8 Y9", "B1 B2"], top="R3", moves=["0 play R6 R5 R4"])
    rulebook = {
        "en": Paragraph(
            "Runs",
            "You may play {min_cards} or more consecutive numbers of one colour at once, rising or "
            "falling. Only the first has to match, and only the last acts. 9 and 0 are not "
            "neighbours.",
        ),
    }
