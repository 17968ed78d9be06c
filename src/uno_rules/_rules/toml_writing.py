"""Writing a config as TOML."""

import json
import re
from collections.abc import Mapping
from typing import Any

from .._config.fields import UNSET


def toml_document(config: Mapping[str, Any]) -> str:
    """Write a config, such as `Rules.to_dict` gives, as the text of a file."""
    lines = [_toml_pair(key, value) for key, value in config.items() if key != "variants"]
    variants = config.get("variants", ())
    if not isinstance(variants, Mapping):
        variants = dict.fromkeys(variants, True)
    if switches := [name for name in variants if isinstance(variants[name], bool)]:
        lines += ["", "[variants]", *(_toml_pair(name, variants[name]) for name in switches)]
    for name, options in variants.items():
        if name not in switches:
            lines += ["", f"[variants.{name}]", *(_toml_pair(*pair) for pair in options.items())]
    return "\n".join(lines).lstrip()


def toml_value(value: object) -> str:
    """Write plain JSON data as one inline TOML value."""
    if value is None:
        return toml_value(UNSET)
    if isinstance(value, Mapping):
        pairs = [_toml_pair(key, item) for key, item in value.items()]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    text = json.dumps(value, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in text)


def _toml_pair(key: str, value: object) -> str:
    """Write `key = value`, with the key in quotes if it needs them."""
    key = key if re.fullmatch(r"\w+", key, re.ASCII) else toml_value(key)
    return f"{key} = {toml_value(value)}"
