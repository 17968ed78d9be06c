"""Writing one table's rulebook: the base game's paragraphs, and those of its plugins."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import reduce
from itertools import groupby
from typing import Any

import attrs

from .._config.reading import ParsedConfig
from .._config.writing import option_text
from .._deck.lookups import CardLookups, DeckSide
from .._plugins.variant import Paragraph, Variant, introduction, paragraph_of, title_of
from .._text import capitalized, printable
from .._values.cards import Card
from .._values.errors import PluginError
from .._values.json_data import read_word, to_json_data
from .._words.languages import ENGLISH, Language
from .._words.phrases import Narrator, Phrase, rank_name
from .base_game import CARDS, GOAL, HOUSE_RULES, PARTS, BaseGame
from .facts import Facts, faces_in_deck, holds, table_facts


def write_rulebook(
    parsed: ParsedConfig, cards: CardLookups, most_players: int, language: Language, plain: bool
) -> str:
    facts = table_facts(parsed, cards) | {"max_players": most_players}
    writer = _Writer(facts, cards, language, plain)
    part_of = {plugin.name: writer.part_replaced_by(plugin) for plugin in parsed.plugins}
    replaced = set(filter(None, part_of.values()))
    base_game = BaseGame(parsed.options, cards, faces_in_deck(cards), facts, language)
    base_facts = facts | base_game.own_facts(replaced)

    write_side = deck_list if plain else deck_table
    sections = [writer.section(2, CARDS, base_facts)]
    sections += [write_side(side, language) for side in cards.deck_sides]
    for part, base in PARTS.items():
        sections += [writer.plugin(2, it) for it in parsed.plugins if part_of[it.name] == part]
        if base and part not in replaced and holds(base.needs, base_facts):
            sections.append(writer.section(2, base, base_facts, base_game.sentences(part)))
    others = [plugin for plugin in parsed.plugins if not part_of[plugin.name]]
    house_rules = [variant for variant in parsed.variants if not part_of[variant.name]]
    sections += [writer.plugin(2, plugin) for plugin in others if plugin not in house_rules]
    if house_rules:
        sections.append(writer.section(2, HOUSE_RULES, {}))
        sections += [writer.plugin(3, variant) for variant in house_rules]
    return "\n\n".join(filter(None, [writer.section(1, GOAL, {}), *sections]))


@attrs.frozen
class _Writer:
    """Writes sections in one language, as Markdown or as plain text."""

    facts: Facts
    cards: CardLookups
    language: Language
    plain: bool

    def section(
        self, level: int, paragraph: Paragraph, facts: Facts, more: Iterable[Phrase] = ()
    ) -> str:
        """A paragraph's sentences that hold and `more`, under its title; or nothing if none do."""
        chosen = [text for when, text in paragraph.when.items() if holds(when, facts)]
        sentences = [*map(Phrase, filter(None, [paragraph.text, *chosen])), *more]
        if not holds(paragraph.needs, facts):
            sentences = [Phrase("This rule has no effect at this table.")]
        narrator, safe_facts = Narrator.for_reader(self.language), self._safe(facts)
        texts = [
            narrator.vformat(self._translated(it.template), (), safe_facts | self._safe(it.params))
            for it in sentences
        ]
        if not texts:
            return ""
        # A catalogue of an earlier release translates each part of a split sentence as the whole.
        text = reduce(_join_sentences, dict.fromkeys(texts))
        return self._under_heading(level, self.language._text(paragraph.title), text)

    def part_replaced_by(self, plugin: Variant) -> str | None:
        """The part of the base rulebook that this plugin's paragraph takes the place of here."""
        paragraph = paragraph_of(type(plugin), self.language)
        if paragraph is None or paragraph.replaces is None:
            return None
        with _as_plugin_error(plugin):
            part = read_word(PARTS, paragraph.replaces, "replaces")
            return part if holds(paragraph.needs, self.facts | to_json_data(plugin)) else None

    def plugin(self, level: int, plugin: Variant) -> str:
        """A plugin's paragraph, or its docstring and options if it has none."""
        paragraph, options = paragraph_of(type(plugin), self.language), to_json_data(plugin)
        title, facts = title_of(type(plugin), self.language), self.facts | options
        if paragraph is None:
            about = self._translated(introduction(type(plugin)))
            lines = [
                f"- {self._safe(key)}: {self._safe(option_text(options[key]))}" for key in options
            ]
            text = "\n\n".join(filter(None, [about, "\n".join(lines)]))
            return self._under_heading(level, title, text)
        with _as_plugin_error(plugin):
            text = self.section(level, paragraph, facts, plugin.sentences(self.cards.faces))
        return text if text or plugin.is_section else self._under_heading(level, title, "")

    def _under_heading(self, level: int, title: str, text: str) -> str:
        return f"{title}\n{text}" if self.plain else f"{'#' * level} {title}\n\n{text}"

    def _translated(self, markdown: str) -> str:
        """Translate a text. Plain text loses the marks around code and emphasis."""
        text = self.language._text(markdown)
        return re.sub(r"([`*]+)(\S.*?)\1", r"\2", text) if self.plain else text

    def _safe(self, value: object) -> Any:
        """Make a value safe to print: it may hold any text from a config."""
        match value:
            case str():
                return printable(value) if self.plain else _as_markdown(value)
            case list():
                return ", ".join(str(self._safe(item)) for item in value)
            case tuple():
                return tuple(map(self._safe, value))
            case dict():
                return {key: self._safe(item) for key, item in value.items()}
            case Card():
                return self._safe(_name_of(value, self.language))
        return value


def _as_markdown(text: str) -> str:
    """Keep text on one line, and from turning into markup, a link, an item of a list or HTML."""
    marks = r"[\\`*_\[\]{}<>&#|~]|:(?=/)|(?<=www)\.|^[-+](?= )|(?<=\d)[.)](?= )"
    return re.sub(marks, lambda mark: f"&#{ord(mark[0])};", printable(text))


def _join_sentences(first: str, second: str) -> str:
    """Put a space between two sentences, unless full-width punctuation brings its own."""
    return first + second if first[-1:] >= "\u3000" else f"{first} {second}"


@contextmanager
def _as_plugin_error(plugin: Variant) -> Iterator[None]:
    """Turn a wrong condition or placeholder in a plugin's paragraph into a `PluginError`."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise PluginError(f"variant {plugin.name!r} has a faulty rulebook: {error!r}") from error


# The list of cards


def deck_table(side: DeckSide, language: Language = ENGLISH) -> str:
    """A row of counts for each colour, one of points, and under them a list of the wilds."""
    narrator = Narrator.for_reader(language)
    faces = [face for face in side.faces if face.copies and face.card.color]
    copies = {(face.card.color, face.card.rank): face.copies for face in faces}
    ranks = {face.card.rank: _as_markdown(_name_of(face.card, language)) for face in faces}
    rows = [["", *ranks.values()], ["---"] * (len(ranks) + 1)]
    for color in dict.fromkeys(face.card.color or "" for face in faces):
        counts = [str(copies.get((color, rank), 0)) for rank in ranks]
        rows.append([capitalized(language._term("color", color)), *counts])
    points = [sorted({face.points for face in faces if face.card.rank == rank}) for rank in ranks]
    rows.append([narrator.fill("Points"), *("/".join(map(str, it)) for it in points)])
    table = [f"| {' | '.join(row)} |" for row in rows] if faces else []
    return "\n".join([*table, "", *_card_lines(side, None, narrator, _as_markdown)]).strip()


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


def _card_lines(
    side: DeckSide, color: str | None, narrator: Narrator, escape: Callable[[str], str] = printable
) -> list[str]:
    """A line for each card of this colour. Consecutive numbers share one, such as `1–9`."""
    faces = [face for face in side.faces if face.copies and face.card.color == color]

    def line_key(index: int) -> object:
        face = faces[index]
        scores_its_number = face.card.number == face.points and not face.name
        return (face.points - index, face.copies) if scores_its_number else index

    lines = []
    for _, indexes in groupby(range(len(faces)), line_key):
        first, *rest = (faces[index] for index in indexes)
        name, points = escape(_name_of(first.card, narrator.language)), str(first.points)
        if rest:
            name = points = f"{first.points}–{rest[-1].points}"
        params = {"name": name, "copies": first.copies, "points": points}
        lines.append(narrator.fill("- {name} × {copies}, worth {points}", **params))
    return lines


def _name_of(card: Card, language: Language) -> str:
    return capitalized(rank_name(card.rank, language))
