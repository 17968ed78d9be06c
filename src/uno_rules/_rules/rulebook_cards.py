"""The rulebook's list of the cards in a deck: as a Markdown table, or as plain lines."""

from itertools import groupby

from .._decks.faces import Face
from .._decks.lookups import DeckSide
from .._util.text import capitalized
from .._words.card_names import rank_name
from .._words.languages import ENGLISH, Language
from .._words.phrases import Narrator


def deck_table(side: DeckSide, language: Language = ENGLISH) -> str:
    """A row of counts for each colour, one of points, and under them a list of the wilds."""
    narrator = Narrator.for_reader(language)
    faces = [face for face in side.faces if face.copies and face.card.color]
    copies = {(face.card.color, face.card.rank): face.copies for face in faces}
    ranks = {face.card.rank: _name_of(face, language) for face in faces}
    rows = [["", *ranks.values()], ["---"] * (len(ranks) + 1)]
    for color in dict.fromkeys(face.card.color or "" for face in faces):
        counts = [str(copies.get((color, rank), 0)) for rank in ranks]
        rows.append([capitalized(language._term("color", color)), *counts])
    points = [sorted({face.points for face in faces if face.card.rank == rank}) for rank in ranks]
    rows.append([narrator.fill("Points"), *("/".join(map(str, it)) for it in points)])
    table = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([*table, "", *_card_lines(side, None, narrator)]).rstrip()


def deck_list(side: DeckSide, language: Language) -> str:
    """A list of cards for each group of colours that have the same ones, and one of the wilds."""
    narrator = Narrator.for_reader(language)
    colors_by_lines: dict[tuple[str, ...], list[str]] = {}
    for color in side.colors:
        if lines := tuple(_card_lines(side, color, narrator)):
            colors_by_lines.setdefault(lines, []).append(language._term("color", color))
    parts = [
        "\n".join([narrator.fill("In each colour ({colors:each}):", colors=colors), *lines])
        for lines, colors in colors_by_lines.items()
    ]
    if wilds := _card_lines(side, None, narrator):
        parts.append("\n".join([narrator.fill("Wilds:"), *wilds]))
    return "\n\n".join(parts)


def _card_lines(side: DeckSide, color: str | None, narrator: Narrator) -> list[str]:
    """A line for each card of this colour. Consecutive numbers share one, such as `1–9`."""
    faces = [face for face in side.faces if face.copies and face.card.color == color]

    def line_key(index: int) -> object:
        face = faces[index]
        scores_its_number = face.card.number == face.points
        return (face.points - index, face.copies) if scores_its_number else index

    lines = []
    for _, indexes in groupby(range(len(faces)), line_key):
        first, *rest = (faces[index] for index in indexes)
        name, points = _name_of(first, narrator.language), str(first.points)
        if rest:
            name = points = f"{first.points}–{rest[-1].points}"
        params = {"name": name, "copies": first.copies, "points": points}
        lines.append(narrator.fill("- {name} × {copies}, worth {points}", **params))
    return lines


def _name_of(face: Face, language: Language) -> str:
    return capitalized(rank_name(face.card.rank, language))
