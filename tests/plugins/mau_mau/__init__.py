"""Mau-Mau on 32 French-suited cards, written on public names alone."""

import attrs

from uno_rules.plugin import Card, Edition, Example, Face, Paragraph, hookimpl

SUITS = ("clubs", "spades", "hearts", "diamonds")
POINTS = {"7": 7, "8": 8, "9": 9, "10": 10, "J": 20, "Q": 3, "K": 4, "A": 11}
ABILITIES = {"7": {"penalty": 2}, "8": {"skips": 1}, "J": {"changes_color": True}}


@attrs.frozen
class MauMau(Edition):
    """A 7 makes the next seat draw two, an 8 skips it, and a Jack names a suit."""

    preset = {"preset": "classic", "hand_size": 5, "max_players": 5, "variants": ["stacking"]}
    refuses = ["deck", "points"]

    @hookimpl
    def replace_deck(self):
        return [
            Face(Card(suit, rank), 1, points, **ABILITIES.get(rank, {}))
            for suit in SUITS
            for rank, points in POINTS.items()
        ]

    @hookimpl
    def card_matches(self, card, top_rank):
        return top_rank != "J" if card.rank == "J" else None

    rulebook = {"en": Paragraph("Mau-Mau", "A Jack goes on anything but a Jack, and names a suit.")}
    example = Example(
        hands=["spades:J clubs:9 clubs:K", "hearts:7 hearts:A"],
        top="diamonds:Q",
        moves=["0 play spades:J color=hearts", "1 play hearts:7 uno", "0 draw"],
    )
