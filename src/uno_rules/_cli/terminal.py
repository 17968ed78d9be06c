"""Showing a game in a terminal."""

import os
import re
import sys
from collections.abc import Sequence

from .._values.cards import COLORS, RANKS, Card, spell
from .._values.text import count_of
from .._view import View

_CODES = {"R": "1;31", "Y": "1;33", "G": "1;32", "B": "1;94", "W": "1;7"}
_CARD_OR_COLOR = re.compile(
    r"(?<![\w+])(?:[RYGB](?:\+?\d+|[A-Z]+)|W(?:\+\d+|[A-Z]*)|red|yellow|green|blue)(?![\w+])"
)


def say(text: str = "") -> None:
    """Print, with cards and colours in colour unless the terminal or the user objects."""
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        text = _CARD_OR_COLOR.sub(
            lambda it: f"\x1b[{_CODES[it[0][0].upper()]}m{it[0]}\x1b[0m", text
        )
    print(text, flush=True)


def show_table(view: View, names: Sequence[str]) -> None:
    """The other seats in the order of play, the top card and the hand."""
    order = sorted(view.active, key=lambda s: (s - (view.seat or 0)) * view.direction % len(names))
    others = [f"{names[seat]}: {count_of(view.hand_sizes[seat], 'card')}" for seat in order[1:]]
    top = f"{view.top} ({view.color})" if view.top.is_wild and view.color else str(view.top)
    penalty = f"   Penalty: {view.penalty}" if view.penalty else ""
    say(f"\n  Next  {', '.join(others)}")
    say(f"  Top   {top}   Draw pile: {view.draw_size}{penalty}")
    say(f"  Hand  {spell(sorted(view.hand, key=_place_in_hand))}")


def show_scores(view: View, names: Sequence[str]) -> None:
    scores = ", ".join(f"{names[seat]}: {view.scores[seat]}" for seat in view.seats)
    say(f"Scores: {scores} (the match ends at {view.rules.options.target_score})\n")


def _place_in_hand(card: Card) -> tuple[int, int, str]:
    color = COLORS.index(card.color) if card.color in COLORS else len(COLORS)
    return color, RANKS.index(card.rank) if card.rank in RANKS else len(RANKS), str(card)
