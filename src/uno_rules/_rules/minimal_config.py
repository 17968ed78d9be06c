"""The shortest config that gives some rules."""

from typing import Any

from .._config.options import PRESETS
from .._values.json_data import to_json_data
from .rules import Rules


def shortest_config(rules: Rules) -> dict[str, Any]:
    """The nearest preset, and only the keys that differ from it."""
    presets = [rules.edition.name] if rules.edition else PRESETS
    return min((config_over(preset, rules) for preset in presets), key=len)


def config_over(preset: str, rules: Rules) -> dict[str, Any]:
    base = Rules.from_dict({"preset": preset}, plugins=map(type, rules._plugins)).to_dict()
    config, switches = rules.to_dict(), {}
    defaults = {variant.name: to_json_data(type(variant)()) for variant in rules.variants}
    for name, options in config.pop("variants").items():
        if options != base["variants"].get(name):
            usual = base["variants"].get(name) or defaults.get(name)
            switches[name] = options is not False and (_changes(options, usual) or True)
    return {"preset": preset, **_changes(config, base)} | (
        {"variants": switches} if switches else {}
    )


def _changes(table: dict[str, Any], usual: Any) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value != usual[key]}
