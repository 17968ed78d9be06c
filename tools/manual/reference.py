"""The generated sections of the reference pages. Each function returns Markdown."""

import argparse
import inspect
import re
from functools import cache
from typing import Any, get_args

import attrs
import griffe

import uno_rules as uno
from uno_rules import plugin
from uno_rules._cli import COMMANDS, add_arguments
from uno_rules._config.descriptions import option_rows
from uno_rules._config.options import DECK_NAMES, PRESETS
from uno_rules._plugins.class_checks import implemented_hooks
from uno_rules._plugins.hookspecs import HOOKS
from uno_rules._text import snake_case
from uno_rules._values.base_event import EVERYONE, field_audiences
from uno_rules._values.errors import CODES

from .markup import table
from .public_api import public_objects
from .shipped import EDITIONS, HOUSE_RULES, SECTIONS
from .variants import path_of


def options() -> str:
    """The table of the base options, with their values in both presets."""
    pairs = zip(option_rows(PRESETS["default"]), option_rows(PRESETS["classic"]), strict=True)
    rows = [
        (
            f"`{it.key}`",
            f"`{it.default}`",
            f"`{classic.default}`" if classic != it else "same",
            f"{it.doc} Takes {it.values}.",
        )
        for it, classic in pairs
    ]
    return table(["Key", "`default`", "`classic`", "Meaning"], rows)


def decks() -> str:
    """The table of how many of each card the named decks hold."""
    kinds = {
        "0": "R0",
        "1–9": "R1",
        "Skip": "RS",
        "Reverse": "RR",
        "+2": "R+2",
        "Wild": "W",
        "+4": "W+4",
    }
    rows = []
    for name in DECK_NAMES:
        deck = uno.Rules.from_dict({"deck": name}).deck
        rows.append(
            (f"`{name}`", *(deck.count(uno.parse_card(it)) for it in kinds.values()), len(deck))
        )
    return table(["Deck", *kinds, "Total"], rows)


def refusals() -> str:
    """The table of refusal codes, in the order in which they are checked."""
    rows = [(f"`{code}`", meaning) for code, meaning in CODES.items()]
    added = [
        (f"`{code}`", f"{meaning} From [`{kind.name}`](house-rules/{kind.name}.md).")
        for kind in HOUSE_RULES
        for code, meaning in kind.refusals.items()
    ]
    first_veto = list(CODES).index("bad_color")
    return table(["Code", "Meaning"], rows[:first_veto] + added + rows[first_veto:])


def hooks() -> str:
    """A section for each hook, with the bundled plugins that use it."""
    parts = []
    for name, (spec, _, one_provider, _) in HOOKS.items():
        signature = str(inspect.signature(spec)).replace("'", "")
        users = [
            f"[`{kind.name}`](../{path_of(kind)})"
            for kind in (*HOUSE_RULES, *SECTIONS, *EDITIONS)
            if name in implemented_hooks(kind)
        ]
        parts += [f"### `{name}`", f"`{name}{signature}`", inspect.getdoc(spec) or ""]
        parts += ["Two plugins with this hook are a `ConfigError`."] if one_provider else []
        parts += [f"Used by {', '.join(users)}."] if users else []
    return "\n\n".join(parts)


def effects() -> str:
    """The table of effects."""
    kinds = [kind for kind in get_args(plugin.Effect) if kind is not plugin.Event]
    return table(["Effect", "What the core does"], [(_call(it), _summary(it)) for it in kinds])


def _summary(kind: type) -> str:
    """A class's docstring, up to its first section."""
    return re.split(r"\n\n\w+:\n", inspect.getdoc(kind) or "")[0]


def _call(kind: Any) -> str:
    """An effect's constructor, linked to its entry in the reference."""
    fields = [f"{it.name}=" if it.kw_only else it.name for it in attrs.fields(kind)]
    anchor = f"uno_rules.plugin.{kind.__name__}"
    return f"[`{kind.__name__}({', '.join(fields)})`](../api/plugin.md#{anchor})"


def events() -> str:
    """The table of events, with who may see each field."""
    rows = [
        (f"`{name}`, `{snake_case(name)}`", _summary(it), _fields(it))
        for name, it in vars(uno.events).items()
        if name in uno.events.__all__ and it is not plugin.Event
    ]
    return table(["Class and `type`", "Meaning", "Fields"], rows)


def _fields(event: Any) -> str:
    """An event's fields, each with who alone sees it."""
    return ", ".join(
        f"`{name}`"
        if audience is EVERYONE
        else f"`{name}` (only for {' and '.join(audience._fields)})"
        for name, audience in field_audiences(event).items()
        if audience
    )


@cache
def _package() -> Any:
    return griffe.load("uno_rules")


def api(module: str) -> str:
    """The mkdocstrings directive of each name that has its entry on this module's page."""
    paths = [path for path, _ in public_objects(_package())]
    return "\n".join(
        f"::: {path}\n    options: {{heading_level: 2}}"
        for path in paths
        if path.startswith(f"uno_rules.{module}.")
    )


def view_keys() -> str:
    """The table of the keys of `view.to_dict()`."""
    package = _package()
    view, data = package["View"].all_members, package["ViewData"].members
    rows = [(f"`{key}`", (data[key].docstring or view[key].docstring).value) for key in data]
    return table(["Key", "Meaning"], rows)


def commands() -> str:
    """A section for each subcommand, with its `--help`."""
    parts = []
    for name, command in COMMANDS.items():
        parser = argparse.ArgumentParser(
            f"uno-rules {name}", formatter_class=lambda prog: argparse.HelpFormatter(prog, width=80)
        )
        add_arguments(name, parser)
        usage = re.sub(r"\x1b\[[0-9;]*m", "", parser.format_help())
        parts += [f"## `{name}`", command.__doc__ or "", f"```text\n{usage}```"]
    return "\n\n".join(parts)
