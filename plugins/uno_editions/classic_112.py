import attrs

from uno_rules.plugin import Edition, Example, Paragraph


@attrs.frozen
class Classic112(Edition):
    """The box sold since 2018: the classic game with one Shuffle Hands wild and three blanks.

    `WSHUFFLE` deals all hands out anew. `WBLANK` is a plain wild, on which a table writes a rule of
    its own: a plugin's `on_play`. Both score 40, and come from the house rule `extra_wilds`.
    """

    name = "classic_112"
    preset = {
        "preset": "classic",
        "variants": {"extra_wilds": {"swap_hands": 0, "shuffle_hands": 1, "blanks": 3}},
    }

    example = Example(
        hands=["WBLANK G1 G2", "WSHUFFLE B1 B2 B4", "Y1 Y2"],
        top="R3",
        moves=["0 play WBLANK color=green", "1 play WSHUFFLE color=blue"],
    )
    rulebook = {
        "en": Paragraph("Classic 112", "These rules are based on the box of 112 cards."),
    }
