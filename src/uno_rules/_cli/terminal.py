"""Printing to a terminal, in colour."""

import os
import re
import sys
from functools import lru_cache

from .._values.cards import COLORS
from .._words.languages import ENGLISH, Language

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
_NOTATION = r"[RYGB](?:\+?\d+|[A-Z]+)|W[A-Z]*(?:\+\d+)?"


def say(text: str = "", language: Language = ENGLISH) -> None:
    """Print, with cards and colours in colour unless the terminal or the user objects."""
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        pattern, colors = _words_to_color(language)
        text = pattern.sub(lambda found: _colored(found[0], colors), text)
    print(text, flush=True)


@lru_cache
def _words_to_color(language: Language) -> tuple[re.Pattern[str], dict[str, str]]:
    colors = {language._term("color", color): color for color in _CODES if color != "wild"}
    named = rf"(?:{'|'.join(map(re.escape, colors))})(?::[A-Z0-9+]+)?"
    return re.compile(rf"(?<![\w+])(?:{_NOTATION}|{named})(?![\w+])", re.ASCII), colors


def _colored(word: str, colors: dict[str, str]) -> str:
    color = colors.get(word.partition(":")[0]) or _BY_LETTER[word[0]]
    return f"\x1b[{_CODES[color]}m{word}\x1b[0m"
