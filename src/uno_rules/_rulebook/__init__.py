"""The rules of one table as Markdown, with its real numbers and only its house rules."""

import json
import re
from collections.abc import Mapping
from typing import Any

from .._config.options import write_options
from .._decks.lookups import DeckSide
from .._plugins.variant import Paragraph, Variant
from .._rules.describe import introduction, toml_value
from .._rules.rules import Rules
from .._values.cards import Card
from .._values.errors import PluginError
from .._values.plain import plain
from .._values.text import printable, sentence_case
from .chinese import CHINESE
from .english import ENGLISH
from .language import Language

LANGUAGES = {"en": ENGLISH, "zh-TW": CHINESE}


def write_rulebook(rules: Rules, language_code: str) -> str:
    language, facts = LANGUAGES[language_code], _facts(rules, LANGUAGES[language_code])
    parts = [f"# {language.title}", language.preface, _section(language.deck, facts, language)]
    parts += [deck_table(side, language) for side in rules._cards.sides]
    for condition, paragraph in language.base_game:
        if not condition or _holds(condition, facts):
            parts.append(_section(paragraph, facts, language))
    if rules.edition:
        parts.append(_variant_section(rules.edition, language_code))
    if rules.variants:
        parts.append(_section(language.house_rules, facts, language))
        parts += [f"#{_variant_section(variant, language_code)}" for variant in rules.variants]
    return "\n\n".join(parts)


def _facts(rules: Rules, language: Language) -> dict[str, Any]:
    options = rules.options
    bluffs = [face for face in rules.faces.values() if face.challengeable]
    return write_options(options) | {
        "deck_size": len(rules.deck),
        "two_sided": len(rules._cards.sides) > 1,
        "bluff_cards": list(dict.fromkeys(_rank_name(face.card, language) for face in bluffs)),
        # With one kind of card, the rulebook can say what a challenge comes to.
        "bluff_penalty": bluffs[0].penalty if len(bluffs) == 1 else 0,
        "bluffer_draws": sum(face.penalty for face in bluffs) + options.bluff_extra,
        "challenger_draws": sum(face.penalty for face in bluffs) + options.challenge_extra,
        "wilds_open": any(
            it.card.is_wild and it.opens and not it.penalty for it in rules.faces.values()
        ),
    }


def deck_table(side: DeckSide, language: Language) -> str:
    """A row of counts for each colour, one of points, and under them a list of the wilds."""
    faces = [face for face in side.faces if face.copies]
    colored = {(face.card.color, face.card.rank): face for face in faces if face.card.color}
    ranks = {face.card.rank: _rank_name(face.card, language) for face in colored.values()}
    rows = [["", *ranks.values()], ["---"] * (len(ranks) + 1)]
    for color in side.colors:
        copies = [colored[color, rank].copies if (color, rank) in colored else 0 for rank in ranks]
        rows.append([language.words.get(color, color), *map(str, copies)])
    worth = [{it.points for it in colored.values() if it.card.rank == rank} for rank in ranks]
    rows.append([language.words["points"], *("/".join(map(str, sorted(it))) for it in worth)])
    wilds = [
        language.wild_line.format(
            name=_rank_name(it.card, language), copies=it.copies, points=it.points
        )
        for it in faces
        if it.card.is_wild
    ]
    return "\n".join([*(f"| {' | '.join(row)} |" for row in rows), "", *wilds]).rstrip()


def _rank_name(card: Card, language: Language) -> str:
    return language.words.get(card.rank, card.rank)


def _variant_section(variant: Variant, language_code: str) -> str:
    options = plain(variant)
    code = language_code if language_code in variant.rulebook else "en"
    if code not in variant.rulebook:
        settings = [
            f"- {_as_text(key)}: {'unset' if value is None else _as_text(toml_value(value))}"
            for key, value in options.items()
        ]
        title = sentence_case(variant.name)
        parts = [f"## {title}", introduction(type(variant)), "\n".join(settings)]
        return "\n\n".join(filter(None, parts))
    try:
        return _section(variant.rulebook[code], options, LANGUAGES[code])
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise PluginError(f"variant {variant.name!r} has a faulty rulebook: {error!r}") from error


def _section(paragraph: Paragraph, facts: Mapping[str, Any], language: Language) -> str:
    sentences = [paragraph.text]
    for conditions, sentence in paragraph.when.items():
        if all(_holds(condition, facts) for condition in conditions.split()):
            sentences.append(sentence)
    safe = {key: _escaped(value) for key, value in facts.items()}
    return (
        f"## {paragraph.title}\n\n{language.space.join(filter(None, sentences)).format_map(safe)}"
    )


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
