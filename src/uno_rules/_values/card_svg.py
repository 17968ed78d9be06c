"""A card as SVG. The art is our own: a plain face, a shape for each colour, and a symbol."""

from typing import NamedTuple
from zlib import crc32

from .._words.card_names import card_name, color_name, rank_name
from .._words.languages import Language

_DARK, _LIGHT = "#1d2330", "#fff"


class _Style(NamedTuple):
    """How the cards of one colour look."""

    fill: str
    ink: str
    shape: str
    """A path in a box from -5 to 5, which tells the colour to those who cannot see it."""


_STYLES = {
    "red": _Style("#cf2f3a", _LIGHT, "M0-5A5 5 0 1 1 0 5A5 5 0 1 1 0-5"),
    "yellow": _Style("#f5c431", _DARK, "M0-5L5.5 4.5H-5.5Z"),
    "green": _Style("#1d8248", _LIGHT, "M-4.4-4.4H4.4V4.4H-4.4Z"),
    "blue": _Style("#2263c9", _LIGHT, "M0-5.8L5 0L0 5.8L-5 0Z"),
    "pink": _Style("#c42a7f", _LIGHT, "M0 5L-4.5 0A2.8 2.8 0 0 1 0-3.2A2.8 2.8 0 0 1 4.5 0Z"),
    "teal": _Style("#0a7880", _LIGHT, "M-2-5H2V-2H5V2H2V5H-2V2H-5V-2H-2Z"),
    "orange": _Style("#f5922e", _DARK, "M-5.5-4.5H5.5L0 5Z"),
    "purple": _Style("#6a3dbb", _LIGHT, "M0-6L1.7-1.7L6 0L1.7 1.7L0 6L-1.7 1.7L-6 0L-1.7-1.7Z"),
}
# Line drawings by rank, each within about 14 pixels of the point (30, 38).
_SYMBOLS = {
    "S": "M18 28L28 38L18 48M32 28L42 38L32 48",  # fast forward
    "SALL": "M11 28L20 38L11 48M21 28L30 38L21 48M31 28L40 38L31 48M48 27V49",  # to the end
    "R": "M20 32H35A8 8 0 0 1 35 48H23M26 25L19 32L26 39",  # a U-turn
    "FLIP": "M20 25H40V50H20ZM40 25L20 50M40 34L27 50M40 42L34 50",  # a card with two sides
    "DISCARD": "M30 23V36M23 30L30 37L37 30M17 44H43M17 51H43",  # down onto a pile
    "WR+4": "M9 33H18A6.5 6.5 0 0 1 18 46H11M13 28L8 33L13 38M29 39H37M33 35V43M48 29L41 43H53"
    "M49 30V49",  # a U-turn and +4
    "WCOLOR": "M11 39H25M18 32V46M40 26L48 39A9 9 0 1 1 32 39Z",  # a plus and a drop of paint
    "WROULETTE": "M30 25A13 13 0 1 0 30.01 25M30 25V51M19 31.5L41 44.5M41 31.5L19 44.5",  # a wheel
    "WSWAP": "M17 31H43M37 25L43 31L37 37M43 45H17M23 39L17 45L23 51",  # there and back
    "WSHUFFLE": "M15 30H21L36 46H44M40 41L45 46L40 51M15 46H21L36 30H44M40 25L45 30L40 35",
    "WBLANK": "M15 27H45V49H15Z",  # an empty box
    "WATTACK": "M30 28A10 10 0 1 0 30.01 28M30 23V31M30 45V53M14 38H23M37 38H46",  # crosshairs
}
# Where each colour's shape lies on a wild, from the middle of the four.
_WILD_RING = {"red": (0, -1), "yellow": (1, 0), "green": (0, 1), "blue": (-1, 0)}


def draw_card(color: str | None, rank: str, language: Language) -> str:
    """The picture of a card, 60 by 90 pixels, with its words in this language."""
    fill, ink, shape = _style_of(color)
    name = _escaped(card_name(color, rank, language))
    parts = [
        f'<rect x="1" y="1" width="58" height="88" rx="7" fill="{fill}" stroke="#fff"'
        ' stroke-width="2"/>',
        f'<rect x=".3" y=".3" width="59.4" height="89.4" rx="7.7" fill="none" stroke="{_DARK}"'
        ' stroke-opacity=".35" stroke-width=".6"/>',
        *(_colored_face(rank, ink, language) if color else _wild_face(rank, language)),
    ]
    if shape:
        parts += [_shape(shape, f'fill="{ink}"', x, y, 1) for x, y in ((12, 12.5), (48, 78.5))]
    elif color:  # a plugin's colour has no shape, so it is spelt out
        parts.append(_text(color_name(color, language), 16, 9, ink))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 90" width="60" height="90"'
        f' role="img" aria-label="{name}" font-family="system-ui, sans-serif" font-weight="700"'
        f' text-anchor="middle"><title>{name}</title>{"".join(parts)}</svg>'
    )


def _style_of(color: str | None) -> _Style:
    """A colour's style. A plugin's own colour gets a hue from its name, and no shape."""
    if color is None:
        return _Style(_DARK, _LIGHT, "")
    return _STYLES.get(color) or _Style(f"hsl({crc32(color.encode()) % 360},55%,32%)", _LIGHT, "")


def _colored_face(rank: str, ink: str, language: Language) -> list[str]:
    """The middle of a coloured card: a symbol and caption, a number or letter, or its name."""
    name = rank_name(rank, language)
    if rank in _SYMBOLS:
        return [_symbol(rank, 38, ink), *_lines(name, 64, 9, ink, is_caption=True)]
    if len(rank) == 1 or rank.lstrip("+").isdigit():
        return [_text(rank, 57, 34 if len(rank) == 1 else 28, ink)]
    return _lines(name, 45, 13, ink)


def _wild_face(rank: str, language: Language) -> list[str]:
    """The four colours' shapes, and under them what sets this wild apart from a plain one."""
    if rank == "W":
        return _wild_ring(45, 14, 1.5)
    if rank[1:].lstrip("+").isdigit():
        return [*_wild_ring(25, 10, 1.05), _text(rank[1:], 73, 26, _LIGHT)]
    # The shapes say "wild", so the words need not. In Chinese that is a card's name less its 牌.
    wild = rank_name("W", language).removesuffix("牌")
    words = rank_name(rank, language).removeprefix(wild).removeprefix("牌")
    if rank in _SYMBOLS:
        caption = _lines(words, 76, 9, _LIGHT, is_caption=True)
        return [*_wild_ring(17, 7.5, 0.8), _symbol(rank, 49, _LIGHT), *caption]
    return [*_wild_ring(25, 10, 1.05), *_lines(words, 64, 13, _LIGHT)]


def _wild_ring(middle_y: float, radius: float, scale: float) -> list[str]:
    """The shapes of the four standard colours, in a circle."""
    shapes = []
    for color, (across, down) in _WILD_RING.items():
        paint = f'fill="{_STYLES[color].fill}" stroke="{_LIGHT}" stroke-width=".8"'
        x, y = 30 + across * radius, middle_y + down * radius
        shapes.append(_shape(_STYLES[color].shape, paint, x, y, scale))
    return shapes


def _symbol(rank: str, middle_y: int, ink: str) -> str:
    """A rank's line drawing, centred on this height."""
    paint = (
        f'fill="none" stroke="{ink}" stroke-width="4" stroke-linecap="round"'
        ' stroke-linejoin="round"'
    )
    return _shape(_SYMBOLS[rank], paint, 0, middle_y - 38, 1)


def _shape(path: str, paint: str, x: float, y: float, scale: float) -> str:
    return f'<path d="{path}" transform="translate({x} {y}) scale({scale})" {paint}/>'


def _lines(name: str, middle_y: int, size: int, ink: str, is_caption: bool = False) -> list[str]:
    """A name with each word on its own line. A long Chinese name is broken in half."""
    words = name.split()
    if len(words) == 1 and not name.isascii() and _width_in_ems(name) > 5:
        words = [name[: len(name) // 2], name[len(name) // 2 :]]
    if is_caption and len(words) > 2:  # there is room for two lines
        words = [" ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])]
    first_baseline = round(middle_y + size * (0.35 - (len(words) - 1) / 2), 1)
    return [
        _text(word, round(first_baseline + size * row, 1), size, ink, is_caption)
        for row, word in enumerate(words)
    ]


def _text(text: str, baseline: float, size: float, ink: str, is_caption: bool = False) -> str:
    """A centred line, shrunk to fit the card. A page can hide captions on small cards by CSS."""
    size = round(min(size, 48 / _width_in_ems(text)), 1)
    css_class = ' class="caption"' if is_caption else ""
    attributes = f'x="30" y="{baseline}" font-size="{size}" fill="{ink}"{css_class}'
    return f"<text {attributes}>{_escaped(text)}</text>"


def _width_in_ems(text: str) -> float:
    """Roughly how wide a text is. Chinese characters are square."""
    return sum(1 if char >= "\u2e80" else 0.68 for char in text) or 1


def _escaped(text: str) -> str:
    """Make text safe in XML."""
    return "".join(f"&#{ord(char)};" if char in "<>&\"'" else char for char in text)
