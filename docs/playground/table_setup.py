"""The form's Python side: what there is to choose, and the table that the choices make.

The page keeps a preset and *choices*: the values that the person has set, in the order of
setting, by dotted keys such as `hand_size`, `variants.stacking` and `variants.stacking.mode`.
A choice that does not apply, such as a deck under Flip, is kept until it does again.
"""

import json
import pprint
from collections.abc import Iterator
from functools import cache
from typing import Any

import markdown
import tomli_w

import uno_rules as uno

Json = dict[str, Any]

PROGRAM = """\
import uno_rules as uno

rules = uno.Rules.from_dict(
{config}
)
state = uno.new_game(rules, players={players}, seed={seed})
print(state.view(0).legal_actions())
"""


@cache
def menu(lang: str) -> Json:
    """Return `uno.settings()` with whole dotted keys, and with each preset's `values`."""
    settings = uno.settings(lang)
    for rule in settings["variants"]:
        rule["key"] = f"variants.{rule['key']}"
        for option in rule["options"]:
            option["key"] = f"{rule['key']}.{option['key']}"
    for preset in settings["presets"]:
        preset["values"] = _flatten(preset.pop("config"), settings)
    return settings


def read_config(config: Json) -> Json:
    """Turn a link's config into `preset` and `choices`, or give the library's `error`."""
    try:
        rules = uno.Rules.from_dict(config)
        uno.new_game(rules, min(rules.player_counts, default=2))  # raises if nobody can be dealt
    except uno.ConfigError as error:
        return {"error": str(error)}
    # A config may spell a name in many ways, such as "No Mercy".
    named = uno.Rules.from_dict({key: config[key] for key in config if key.lower() == "preset"})
    presets = [it["key"] for it in menu("en")["presets"]]
    preset = next(it for it in presets if uno.Rules.from_dict({"preset": it}) == named)
    values = _flatten(rules.to_dict(), menu("en"))
    return {"preset": preset, "choices": _differences(preset, values)}


def check(preset: str, choices: Json, players: int, seed: int, lang: str) -> Json:
    """Return the `table` that the choices make, or else their `problems`.

    The table seats the number of players nearest to `players` that its rules allow.
    """
    if problems := _find_problems(preset, choices):
        return {"problems": problems}
    config = _config(preset, choices)
    rules = uno.Rules.from_dict(config)
    players = min(rules.player_counts, key=lambda count: (abs(count - players), -count))
    rulebook = rules.rulebook(lang)
    table = {
        "config": config,
        "players": players,
        "seed": seed,
        "playerCounts": rules.player_counts,
        "rulebook": rulebook,
        "rulebookHtml": markdown.markdown(rulebook, extensions=["tables"]),
        "toml": tomli_w.dumps(_without_none(config)),
        "python": PROGRAM.format(config=_as_python(config), players=players, seed=seed),
    }
    return {"problems": [], "table": table}


def _as_python(config: Json) -> str:
    """Write a config as an indented Python literal."""
    literal = pprint.pformat(config, width=76, sort_dicts=False).replace("'", '"')
    return "\n".join(f"    {line}" for line in literal.splitlines())


def _without_none(value: Any) -> Any:
    """Replace each `None`, which TOML lacks, by the table that the library reads as `None`."""
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items()}
    return {"unset": True} if value is None else value


# Between configs and dotted keys


def _flatten(config: Json, settings: Json) -> Json:
    """Give each control's value under a `rules.to_dict()`, but for keys that an edition refuses."""
    values = {}
    for option in settings["options"]:
        outer, _, inner = option["key"].partition(".")
        if outer in config:
            values[option["key"]] = config[outer][inner] if inner else config[outer]
    for rule in settings["variants"]:
        options = config["variants"].get(rule["key"].removeprefix("variants."), False)
        values[rule["key"]] = options is not False
        for option in rule["options"]:
            name = option["key"].rpartition(".")[2]
            values[option["key"]] = options[name] if options else option["default"]
    return values


def _config(preset: str, choices: Json) -> Json:
    """Build the shortest config for the choices."""
    config: Json = {"preset": preset}
    for key, value in _differences(preset, choices).items():
        *path, name = key.split(".")
        table = config
        for step in path:
            if not isinstance(table.get(step), dict):
                table[step] = {}  # a house rule's options take the place of its `true`
            table = table[step]
        table[name] = value
    return config


def _differences(preset: str, choices: Json) -> Json:
    """The choices that are in force and differ from the preset, in the order of the form."""
    usual = _preset_values(preset)
    return {key: it for key, it in _values_in_force(preset, choices).items() if it != usual[key]}


def _preset_values(preset: str) -> Json:
    values: Json = next(it["values"] for it in menu("en")["presets"] if it["key"] == preset)
    return values


def _values_in_force(preset: str, choices: Json) -> Json:
    """Lay the choices over the preset, and leave out the options of house rules that are off."""
    values = {key: choices.get(key, usual) for key, usual in _preset_values(preset).items()}
    return {key: it for key, it in values.items() if values.get(_owner(key), True)}


def _owner(key: str) -> str:
    """The key less its last part: for a house rule's option, the key of the rule's switch."""
    return key.rpartition(".")[0]


# Finding the choices at fault. The page words each problem, with its own labels and language.


def _find_problems(preset: str, choices: Json) -> list[Json]:
    """List the choices that keep a table from being set, each with its `key` and a `kind`.

    The kinds are `range`, `too_few_cards` and `clash`. The last two name the `other` setting.
    """
    values = _values_in_force(preset, choices)
    out_of_range = [
        key
        for key, option in _number_options().items()
        if key in values and not _is_in_range(values[key], option)
    ]
    problems = [{"key": key, "kind": "range"} for key in out_of_range]
    usable = {key: it for key, it in choices.items() if key not in out_of_range}
    if _fault(preset, usable):
        problems += _blame(preset, usable)
    return problems


def _number_options() -> dict[str, Json]:
    options = menu("en")["options"] + [
        it for rule in menu("en")["variants"] for it in rule["options"]
    ]
    return {it["key"]: it for it in options if it["type"] == "integer"}


def _is_in_range(value: object, option: Json) -> bool:
    if value is None:
        return bool(option["optional"])
    return isinstance(value, int) and option["minimum"] <= value <= option["maximum"]


def _blame(preset: str, choices: Json) -> Iterator[Json]:
    """Take the choices in their order, and report each that does not go with those taken."""
    taken: Json = {}
    for _ in range(2):  # a later choice, such as a larger deck, can make room for an earlier one
        for key, value in choices.items():
            if not _fault(preset, taken | {key: value}):
                taken[key] = value
    for key, value in choices.items():
        trial = taken | {key: value}
        if kind := _fault(preset, trial):
            yield {"key": key, "kind": kind, "other": _other_setting(preset, trial, key)}


def _other_setting(preset: str, choices: Json, key: str) -> str:
    """Find another setting that could be changed to make room for `key`, or else the preset."""
    values = _values_in_force(preset, choices)
    changes = [(it, _preset_values(preset)[it]) for it in reversed(choices) if it in values]
    for name, option in _number_options().items():
        if name in values and name.startswith("variants."):
            changes += [(name, option["minimum"]), (name, option["maximum"])]
    for other, value in changes:
        if other not in (key, _owner(key)) and not _fault(preset, choices | {other: value}):
            return other
    return "preset"


def _fault(preset: str, choices: Json) -> str | None:
    """The kind of problem that these choices have together, if any."""
    return _fault_of_config(json.dumps(_config(preset, choices)))


@cache  # each keystroke tries much the same configs again
def _fault_of_config(config: str) -> str | None:
    try:
        rules = uno.Rules.from_dict(json.loads(config))
    except uno.ConfigError:
        return "clash"
    return None if rules.player_counts else "too_few_cards"
