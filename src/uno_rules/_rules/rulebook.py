"""The rules of one table as Markdown, with its real numbers and only its house rules."""

import json
import re
from collections.abc import Mapping
from functools import reduce
from typing import Any

from .._config.options import Options, write_options
from .._decks.lookups import CardLookups, DeckSide
from .._plugins.variant import Paragraph, Variant
from .._util.text import N_, capitalized, printable, sentence_case
from .._values.cards import Card
from .._values.errors import PluginError
from .._values.json_data import to_json_data
from .._words.card_names import rank_name
from .._words.languages import ENGLISH, Language, nearest_tag
from .._words.phrases import Narrator
from .config_reading import ParsedConfig
from .option_docs import introduction
from .rulebook_text import BASE_GAME, DECK, HOUSE_RULES
from .toml_writing import toml_value


def write_rulebook(setup: ParsedConfig, cards: CardLookups, language: Language) -> str:
    fill, facts = Narrator.for_reader(language).fill, _facts(setup.options, cards, language)
    parts = [f"# {fill('The rules at this table')}", fill("Be the first to play all your cards.")]
    parts.append(_section(DECK, facts, language))
    parts += [deck_table(side, language) for side in cards.deck_sides]
    for condition, paragraph in BASE_GAME:
        if not condition or _holds(condition, facts):
            parts.append(_section(paragraph, facts, language))
    if setup.edition:
        parts.append(_variant_section(setup.edition, language))
    if setup.variants:
        parts.append(_section(HOUSE_RULES, facts, language))
        parts += [f"#{_variant_section(variant, language)}" for variant in setup.variants]
    return "\n\n".join(parts)


def title_of(kind: type[Variant], language: Language = ENGLISH) -> str:
    paragraph = _paragraph(kind, language)
    return language._text(paragraph.title if paragraph else sentence_case(kind.name))


def _paragraph(kind: type[Variant], language: Language) -> Paragraph | None:
    return kind.rulebook.get(nearest_tag(language.tag, tuple(kind.rulebook)) or "en")


def _facts(options: Options, cards: CardLookups, language: Language) -> dict[str, Any]:
    bluffs = [face for face in cards.faces.values() if face.challengeable]
    return write_options(options) | {
        "deck_size": len(cards.deck_sides[0].deck),
        "two_sided": len(cards.deck_sides) > 1,
        "bluff_cards": list(dict.fromkeys(_rank_name(face.card, language) for face in bluffs)),
        # With one kind of card, the rulebook can say what a challenge comes to.
        "bluff_penalty": bluffs[0].penalty if len(bluffs) == 1 else 0,
        "bluffer_draws": sum(face.penalty for face in bluffs) + options.bluff_extra,
        "challenger_draws": sum(face.penalty for face in bluffs) + options.challenge_extra,
        "wilds_open": any(
            it.card.is_wild and it.opens and not it.penalty for it in cards.faces.values()
        ),
    }


def deck_table(side: DeckSide, language: Language = ENGLISH) -> str:
    """A row of counts for each colour, one of points, and under them a list of the wilds."""
    fill, faces = Narrator.for_reader(language).fill, [face for face in side.faces if face.copies]
    colored = {(face.card.color, face.card.rank): face for face in faces if face.card.color}
    ranks = {face.card.rank: _rank_name(face.card, language) for face in colored.values()}
    rows = [["", *ranks.values()], ["---"] * (len(ranks) + 1)]
    for color in side.colors:
        copies = [colored[color, rank].copies if (color, rank) in colored else 0 for rank in ranks]
        rows.append([capitalized(language._term("color", color)), *map(str, copies)])
    worth = [{it.points for it in colored.values() if it.card.rank == rank} for rank in ranks]
    rows.append([fill("Points"), *("/".join(map(str, sorted(it))) for it in worth)])
    template = N_("- {name} × {copies}, worth {points}")
    wilds = [
        fill(template, name=_rank_name(it.card, language), copies=it.copies, points=it.points)
        for it in faces
        if it.card.is_wild
    ]
    return "\n".join([*(f"| {' | '.join(row)} |" for row in rows), "", *wilds]).rstrip()


def _rank_name(card: Card, language: Language) -> str:
    return capitalized(rank_name(card.rank, language))


def _variant_section(variant: Variant, language: Language) -> str:
    kind, options = type(variant), to_json_data(variant)
    paragraph = _paragraph(kind, language)
    if paragraph is None:
        settings = [
            f"- {_as_text(key)}: {'unset' if value is None else _as_text(toml_value(value))}"
            for key, value in options.items()
        ]
        about = language._text(introduction(kind))
        parts = [f"## {title_of(kind, language)}", about, "\n".join(settings)]
        return "\n\n".join(filter(None, parts))
    try:
        return _section(paragraph, options, language)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise PluginError(f"variant {variant.name!r} has a faulty rulebook: {error!r}") from error


def _section(paragraph: Paragraph, facts: Mapping[str, Any], language: Language) -> str:
    templates = [paragraph.text]
    for conditions, sentence in paragraph.when.items():
        if all(_holds(condition, facts) for condition in conditions.split()):
            templates.append(sentence)
    safe = {key: _escaped(value) for key, value in facts.items()}
    sentences = [language._text(it).format_map(safe) for it in templates if it] or [""]
    return f"## {language._text(paragraph.title)}\n\n{reduce(_run_on, sentences)}"


def _run_on(first: str, second: str) -> str:
    """Full-width punctuation brings its own space."""
    return first + second if first[-1:] >= "\u3000" else f"{first} {second}"


def _holds(condition: str, facts: Mapping[str, Any]) -> bool:
    key, equals, wanted = condition.partition("=")
    value = facts[key]
    if not equals:
        return bool(value)
    return wanted == (value if isinstance(value, str) else json.dumps(value))


def _escaped(value: object) -> object:
    if isinstance(value, list):
        return ", ".join(str(_escaped(item)) for item in value)
    if isinstance(value, dict):
        return {key: _escaped(item) for key, item in value.items()}
    return _as_text(value) if isinstance(value, str) else value


def _as_text(text: str) -> str:
    """Text from a config must not turn into Markdown or HTML."""
    return re.sub(r"[\\`*_\[\]<>&#|~]", lambda mark: f"&#{ord(mark[0])};", printable(text))
