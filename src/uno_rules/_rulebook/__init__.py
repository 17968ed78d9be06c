"""The rules of one table as Markdown, with its real numbers and only its house rules."""

import json
import re
from collections.abc import Mapping
from typing import Any

from .._config.describe import introduction, toml_value
from .._config.rules import Rules
from .._config.variant import Paragraph, Variant
from .._values.errors import PluginError
from .._values.plain import plain
from .._values.text import printable, sentence_case
from .chinese import CHINESE
from .english import ENGLISH
from .language import Language

LANGUAGES = {"en": ENGLISH, "zh-TW": CHINESE}


def write_rulebook(rules: Rules, language_code: str) -> str:
    language, options = LANGUAGES[language_code], rules.options
    facts = rules.to_dict() | {
        "deck_size": len(rules.deck),
        "bluffer_draws": 4 + options.bluff_extra,
        "challenger_draws": 4 + options.challenge_extra,
    }
    parts = [f"# {language.title}", language.preface, _section(language.deck, facts, language)]
    parts.append(deck_table(rules, language))
    parts += [_section(paragraph, facts, language) for paragraph in language.base_game]
    if rules.variants:
        parts.append(_section(language.house_rules, facts, language))
        parts += [f"#{_variant_section(variant, language_code)}" for variant in rules.variants]
    return "\n\n".join(parts)


def deck_table(rules: Rules, language: Language) -> str:
    """A row of counts for each colour, and under it a list of the wilds."""
    counts = {face.card: face.copies for face in rules.faces.values() if face.copies}
    ranks = list(dict.fromkeys(card.rank for card in rules.faces if card.color and card in counts))
    rows = [["", *(language.words.get(rank, rank) for rank in ranks)], ["---"] * (len(ranks) + 1)]
    for color in rules.colors:
        copies = {card.rank: count for card, count in counts.items() if card.color == color}
        rows.append([language.words.get(color, color), *(str(copies.get(r, 0)) for r in ranks)])
    wilds = [
        f"- {language.words.get(card.rank, card.rank)} × {count}"
        for card, count in counts.items()
        if card.is_wild
    ]
    return "\n".join([*(f"| {' | '.join(row)} |" for row in rows), "", *wilds]).rstrip()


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
    return f"## {paragraph.title}\n\n{language.space.join(sentences).format_map(safe)}"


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
