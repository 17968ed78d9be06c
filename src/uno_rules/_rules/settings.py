"""Every preset, option and house rule as plain data, for a settings menu."""

from collections.abc import Iterator
from types import NoneType
from typing import Any

from .._config.fields import Field, literal_values, union_members
from .._config.options import PRESETS, Options
from .._decks.standard import DECK_NAMES
from .._plugins.discovery import working_editions, working_variants
from .._plugins.variant import Plugins, Variant
from .._util.text import sentence_case
from .._values.cards import Card
from .._values.json_data import to_json_data
from .._words.languages import Lang, Language, language_of
from .option_docs import each_option, summary
from .rulebook import title_of
from .rules import Rules

_TYPES = {bool: "boolean", int: "integer", float: "number", str: "text", Card: "text"}


def settings(lang: Lang = "en", *, plugins: Plugins = ()) -> dict[str, Any]:
    """Plain data for a settings menu, under the keys `presets`, `options` and `variants`.

    Each entry has a `key`, a short `label` and a `help`. A preset also has the `config` that it
    stands for, and a house rule its `options`. An option has a `type`, a `default`, `optional` (it
    may be `None`), and either labelled `choices` or a `minimum` and a `maximum`. A dot in a key
    leads into a table, as in `points.wild`.
    """
    language, plugins = language_of(lang), tuple(plugins)
    presets: list[dict[str, Any]] = [
        {"key": name, "label": _label(name, language), "help": language._term("help", name)}
        for name in PRESETS
    ]
    presets += [_about(kind, language) for kind in working_editions(plugins)]
    for preset in presets:
        preset["config"] = Rules.from_dict({"preset": preset["key"]}, plugins=plugins).to_dict()
    variants = [
        _about(kind, language) | {"options": list(_options(kind(), f"{kind.name}.", language))}
        for kind in working_variants(plugins)
    ]
    options = list(_options(Options(), "", language))
    return {"presets": presets, "options": options, "variants": variants}


def _about(kind: type[Variant], language: Language) -> dict[str, Any]:
    about = language._text(summary(kind))
    return {"key": kind.name, "label": title_of(kind, language), "help": about}


def _options(table: Any, owner: str, language: Language) -> Iterator[dict[str, Any]]:
    for key, field, value in each_option(table):
        yield {
            "key": key,
            "label": _label(owner + key, language),
            "help": language._text(field.doc),
            "default": to_json_data(value),
            "optional": NoneType in union_members(field.hint),
            **_values(field, owner + key, language),
        }


def _values(field: Field, key: str, language: Language) -> dict[str, Any]:
    hint, *others = (part for part in union_members(field.hint) if part is not NoneType)
    if words := DECK_NAMES if key == "deck" else () if others else literal_values(hint):
        choices = [
            {"value": it, "label": _label(f"{key}={it}", language)} for it in to_json_data(words)
        ]
        return {"type": "choice", "choices": choices}
    bounds = dict(zip(("minimum", "maximum"), field.between or (), strict=False))
    return {"type": "other" if others else _TYPES.get(hint, "other"), **bounds}


def _label(key: str, language: Language) -> str:
    """Catalogues know an option as `owner.key`, and one of its choices as `owner.key=value`."""
    name = key.partition("=")[2] or key.rpartition(".")[2]
    return language._term("label", key, sentence_case(name))
