"""The pages of the house rules and editions."""

import json
from urllib.parse import urlencode

import uno_rules as uno
from uno_rules._rules.option_docs import introduction, option_rows, summary
from uno_rules._rules.rulebook import title_of
from uno_rules._rules.rulebook_cards import deck_table
from uno_rules._rules.toml_writing import toml_document
from uno_rules._util.text import join_words
from uno_rules._values.json_data import to_json_data
from uno_rules.plugin import Edition, Variant
from uno_rules.testing._examples import example_start

from .markup import played_out, table
from .shipped import EDITIONS, HOUSE_RULES


def path_of(kind: type[Variant]) -> str:
    return f"{'editions' if issubclass(kind, Edition) else 'house-rules'}/{kind.name}.md"


def editions() -> str:
    rows = [(f"[{title_of(it)}]({it.name}.md)", f"`{it.name}`", summary(it)) for it in EDITIONS]
    return table(["Edition", "Preset", "What it is"], rows)


def edition_page(kind: type[Edition]) -> str:
    rules = uno.Rules.from_dict({"preset": kind.name})
    refused = join_words((f"`{key}`" for key in kind.refuses), "or")
    return "\n\n".join(
        [
            *(f"# {title_of(kind)}", introduction(kind), _playground_link(kind), "## Switch it on"),
            f'```toml title="house.toml"\npreset = "{kind.name}"\n```',
            "Beside its deck, it brings the config below, and your other keys lie over it."
            + (f" You cannot set {refused}." if kind.refuses else ""),
            f"```toml\n{toml_document({'variants': {}, **kind.preset})}\n```",
            *("## The cards", kind.rulebook["en"].text),
            *(deck_table(side) for side in rules._cards.deck_sides),
            *("## Example", _example(kind)),
        ]
    )


def overview() -> str:
    rows = [(f"[{title_of(it)}]({it.name}.md)", f"`{it.name}`", summary(it)) for it in HOUSE_RULES]
    return table(["House rule", "Name", "What it does"], rows)


def page(kind: type[Variant]) -> str:
    snippet = toml_document({"variants": {kind.name: to_json_data(kind())}})
    parts = [f"# {title_of(kind)}", introduction(kind), _playground_link(kind), "## Switch it on"]
    parts.append(f'```toml title="house.toml"\n{snippet}\n```')
    if rows := [
        (f"`{it.key}`", f"`{it.default}`", f"{it.doc} Takes {it.values}.")
        for it in option_rows(kind())
    ]:
        parts.append(
            f"Those are the defaults, so `{kind.name} = true` under `[variants]` does too."
        )
        parts.append(table(["Option", "Default", "Meaning"], rows))
    return "\n\n".join([*parts, "## Example", _example(kind)])


def _example(kind: type[Variant]) -> str:
    example = kind.example
    assert example, f"{kind.name} needs an example"
    state = example_start(kind, example)
    if not example.config:
        return played_out(state, example.moves)
    config = toml_document({"variants": [kind.name], **example.config})
    return f"Under these rules:\n\n```toml\n{config}\n```\n\n{played_out(state, example.moves)}"


def _playground_link(kind: type[Variant]) -> str:
    """As HTML, since MkDocs would look for a heading with this name."""
    config: dict[str, object] = {"preset": kind.name}
    if not issubclass(kind, Edition):
        needed = kind.example.config.get("variants", ()) if kind.example else ()
        config = {"preset": "classic", "variants": [*needed] or [kind.name]}
    address = f"../../playground/#{urlencode({'config': json.dumps(config)})}"
    return f'<a class="md-button" href="{address}">Try it in the playground</a>'
