"""A card as SVG. The art is our own: a plain face, a shape for each colour, and a symbol."""

from zlib import crc32

from .._words.card_names import card_name, rank_name
from .._words.languages import Language

_DARK, _LIGHT = "#1d2330", "#fff"
# Each colour's fill, the ink that stands out on it, and its shape in a box from -5 to 5.
_SUITS = {
    "red": ("#cf2f3a", _LIGHT, "M0-5A5 5 0 1 1 0 5A5 5 0 1 1 0-5"),
    "yellow": ("#f5c431", _DARK, "M0-5L5.5 4.5H-5.5Z"),
    "green": ("#1d8248", _LIGHT, "M-4.4-4.4H4.4V4.4H-4.4Z"),
    "blue": ("#2263c9", _LIGHT, "M0-5.8L5 0L0 5.8L-5 0Z"),
    "pink": ("#c42a7f", _LIGHT, "M0 5L-4.5 0A2.8 2.8 0 0 1 0-3.2A2.8 2.8 0 0 1 4.5 0Z"),
    "teal": ("#0a7880", _LIGHT, "M-2-5H2V-2H5V2H2V5H-2V2H-5V-2H-2Z"),
    "orange": ("#f5922e", _DARK, "M-5.5-4.5H5.5L0 5Z"),
    "purple": ("#6a3dbb", _LIGHT, "M0-6L1.7-1.7L6 0L1.7 1.7L0 6L-1.7 1.7L-6 0L-1.7-1.7Z"),
}
_SYMBOLS = {
    "S": "M18 30L28 40L18 50M32 30L42 40L32 50",  # fast forward
    "R": "M20 34H35A8 8 0 0 1 35 50H23M26 27L19 34L26 41",  # a U-turn
}
_WILD_RING = {"red": (0, -1), "yellow": (1, 0), "green": (0, 1), "blue": (-1, 0)}


def draw_card(color: str | None, rank: str, language: Language) -> str:
    fill, ink, shape = _SUITS.get(color or "") or (_fill_of(color), _LIGHT, "")
    name = _escaped(card_name(color, rank, language))
    parts = [
        f'<rect x="1" y="1" width="58" height="88" rx="7" fill="{fill}" stroke="#fff"'
        ' stroke-width="2"/>',
        f'<rect x=".3" y=".3" width="59.4" height="89.4" rx="7.7" fill="none" stroke="{_DARK}"'
        ' stroke-opacity=".35" stroke-width=".6"/>',
        *(_colored_face(rank, ink, language) if color else _wild_face(rank, language)),
    ]
    if shape:
        parts += [_shape(shape, ink, x, y, 1) for x, y in ((12, 12.5), (48, 77.5))]
    elif color:  # a plugin's colour has no shape, so it is spelt out
        parts.append(_text(language._term("color", color), 16, 9, ink))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 90" width="60" height="90"'
        f' role="img" aria-label="{name}" font-family="system-ui, sans-serif" font-weight="700"'
        f' text-anchor="middle"><title>{name}</title>{"".join(parts)}</svg>'
    )


def _colored_face(rank: str, ink: str, language: Language) -> list[str]:
    if rank in _SYMBOLS:
        stroke = f'stroke="{ink}" stroke-width="4.5" stroke-linecap="round" stroke-linejoin="round"'
        return [
            f'<path d="{_SYMBOLS[rank]}" fill="none" {stroke}/>',
            _text(rank_name(rank, language), 65, 10, ink),
        ]
    if rank.lstrip("+").isdigit():
        return [_text(rank, 57, 34 if len(rank) == 1 else 28, ink)]
    return _lines(rank_name(rank, language), 45, ink)


def _wild_face(rank: str, language: Language) -> list[str]:
    middle, reach, scale = (45, 14, 1.5) if rank == "W" else (25, 10, 1.05)
    parts = [
        _shape(_SUITS[color][2], _LIGHT, 30 + dx * reach, middle + dy * reach, scale, color)
        for color, (dx, dy) in _WILD_RING.items()
    ]
    if rank[1:].lstrip("+").isdigit():
        return [*parts, _text(rank[1:], 73, 26, _LIGHT)]
    # The shapes say "wild", so the words need not. In Chinese that is a card's name less its 牌.
    wild = rank_name("W", language).removesuffix("牌")
    words = rank_name(rank, language).removeprefix(wild).removeprefix("牌")
    return parts if rank == "W" else parts + _lines(words, 64, _LIGHT)


def _shape(path: str, ink: str, x: float, y: float, scale: float, color: str = "") -> str:
    paint = (
        f'fill="{_SUITS[color][0]}" stroke="{ink}" stroke-width=".8"' if color else f'fill="{ink}"'
    )
    return f'<path d="{path}" transform="translate({x} {y}) scale({scale})" {paint}/>'


def _lines(name: str, middle: int, ink: str) -> list[str]:
    words = name.split()
    if len(words) == 1 and not name.isascii() and _width(name) > 5:
        words = [name[: len(name) // 2], name[len(name) // 2 :]]
    top = middle + 4.5 - 6.5 * (len(words) - 1)
    return [_text(word, top + 13 * row, 13, ink) for row, word in enumerate(words)]


def _text(text: str, baseline: float, size: float, ink: str) -> str:
    size = round(min(size, 48 / _width(text)), 1)
    return f'<text x="30" y="{baseline}" font-size="{size}" fill="{ink}">{_escaped(text)}</text>'


def _width(text: str) -> float:
    """In ems, roughly."""
    return sum(1 if char >= "\u2e80" else 0.68 for char in text) or 1


def _fill_of(color: str | None) -> str:
    return f"hsl({crc32(color.encode()) % 360},55%,32%)" if color else _DARK


def _escaped(text: str) -> str:
    return "".join(f"&#{ord(char)};" if char in "<>&\"'" else char for char in text)
