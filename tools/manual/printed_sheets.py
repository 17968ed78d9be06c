"""Where each edition differs from the rules sheet in its box, for the edition's page."""

from typing import NamedTuple

from .markup import table


class Difference(NamedTuple):
    sheet_says: str
    we_do: str
    config: str = ""
    """The line of TOML that follows the sheet, if there is one."""


class Sheet(NamedTuple):
    source: str
    differences: list[Difference]


SHEETS = {
    "attack": Sheet(
        "This is the printing of 2020, which we know only second-hand.",
        [
            Difference(
                "A machine fires the cards, and we know of no source for its odds.",
                "A press fires 35 times in 100, and then gives 1 to 6 cards. The options of "
                "[`launcher`](../house-rules/launcher.md) change that.",
            ),
            Difference(
                'It has a rule called "Mega Hit".',
                "That is not played. [Stacking](../house-rules/stacking.md) comes close to it.",
                "variants.stacking = true",
            ),
        ],
    ),
    "classic_112": Sheet(
        "This is the box sold since 2018.",
        [
            Difference(
                "A table writes its own rules on the blank cards.",
                "A blank is a plain wild, until [a plugin](../plugins/writing.md) gives `WBLANK` a "
                "rule.",
            ),
        ],
    ),
    "flip": Sheet(
        "The sheet is Mattel's GDR44.",
        [
            Difference(
                "The two sides of a card are printed together.",
                "They are paired afresh at each deal, so that a back tells nothing of its front.",
            ),
            Difference("Only a `W+2` cannot open a round.", "Nor can a Flip."),
            Difference(
                "There is no rule for two players.",
                "Between two seats a Reverse also skips.",
                "reverse_skips = false",
            ),
        ],
    ),
    "no_mercy": Sheet(
        "The sheet is Mattel's HWV18. The first difference below shows in play: with six seats "
        "that pick evenly among their playable cards, 50% of rounds end by going out, and under "
        "the sheet's rule 33% (2,000 rounds each, `python tools/going_out.py`).",
        [
            Difference(
                "The hand of a player who is knocked out is set aside until the next reshuffle.",
                "It goes under the draw pile.",
                'variants.hand_limit.cards_go = "discards"',
            ),
            Difference(
                "UNO must be called whenever a hand has one card, after a swap too.",
                "It must be called only after a play.",
            ),
            Difference(
                "A game is one round, and scoring is optional.",
                "The match goes to 1,000 points.",
                "max_rounds = 1",
            ),
        ],
    ),
}


def differences(preset: str) -> str:
    """The section of an edition's page on its printed sheet."""
    sheet = SHEETS[preset]
    rows = [
        (it.sheet_says, it.we_do, f"`{it.config}`" if it.config else "No setting")
        for it in sheet.differences
    ]
    return "\n\n".join(
        [
            "## Where it differs from the printed sheet",
            f"{sheet.source} A released preset never changes, so follow the sheet in your config.",
            table(["The sheet", "This preset", "To follow the sheet"], rows),
            "It is built on `classic`, which has "
            "[differences of its own](../rules.md#where-classic-differs-from-the-printed-sheet).",
        ]
    )
