"""Showing a game in a terminal."""

import os
import re
import sys
from collections.abc import Sequence

from .._decks.standard import RANKS
from .._game.view import View
from .._values.cards import COLORS, Card, spell
from .._values.text import count_of

_CODES = {
    "red": "1;31",
    "yellow": "1;33",
    "green": "1;32",
    "blue": "1;94",
    "wild": "1;7",
    "pink": "1;38;5;205",
    "teal": "1;38;5;37",
    "orange": "1;38;5;208",
    "purple": "1;38;5;135",
}
_BY_LETTER = {color[0].upper(): color for color in (*COLORS, "wild")}
_CARD_OR_COLOR = re.compile(
    r"(?<![\w+])(?:[RYGB](?:\+?\d+|[A-Z]+)|W[A-Z]*(?:\+\d+)?"
    rf"|(?:{'|'.join(_CODES.keys() - {'wild'})})(?::[A-Z0-9+]+)?)(?![\w+])"
)


def say(text: str = "") -> None:
    """Print, with cards and colours in colour unless the terminal or the user objects."""
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        text = _CARD_OR_COLOR.sub(lambda found: _colored(found[0]), text)
    print(text, flush=True)


def _colored(word: str) -> str:
    color = _BY_LETTER.get(word[0]) or word.partition(":")[0]
    return f"\x1b[{_CODES[color]}m{word}\x1b[0m"


def show_table(view: View, names: Sequence[str]) -> None:
    """The other seats in the order of play, the top card and the hand."""
    order = sorted(view.active, key=lambda s: (s - (view.seat or 0)) * view.direction % len(names))
    others = [f"{names[seat]}: {count_of(view.hand_sizes[seat], 'card')}" for seat in order[1:]]
    top = f"{view.top} ({view.color})" if view.top.is_wild and view.color else str(view.top)
    penalty = f"   Penalty: {view.penalty}" if view.penalty else ""
    say(f"\n  Next  {', '.join(others)}")
    for seat in order[1:]:
        if view.shown[seat]:
            say(f"  Shown {names[seat]}: {spell(view.shown[seat])}")
        if backs := view.backs and view.backs[seat]:
            say(f"  Backs {names[seat]}: {spell(backs)}")
    back = f" (back: {view.draw_back})" if view.draw_back else ""
    say(f"  Top   {top}   Draw pile: {view.draw_size}{back}{penalty}")
    say(f"  Hand  {spell(sorted(view.hand, key=_place_in_hand))}")


def show_scores(view: View, names: Sequence[str]) -> None:
    scores = ", ".join(f"{names[seat]}: {view.scores[seat]}" for seat in view.seats)
    say(f"Scores: {scores} (the match ends at {view.rules.options.target_score})\n")


def _place_in_hand(card: Card) -> tuple[int, str, int, str]:
    color = COLORS.index(card.color) if card.color in COLORS else len(COLORS) + card.is_wild
    return (
        color,
        card.color or "",
        RANKS.index(card.rank) if card.rank in RANKS else len(RANKS),
        str(card),
    )
