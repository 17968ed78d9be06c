"""Writing a config as TOML."""

import json
import re
from collections.abc import Mapping
from typing import Any


def toml_value(value: object) -> str:
    if isinstance(value, Mapping):
        pairs = [_toml_pair(key, item) for key, item in value.items() if item is not None]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    text = json.dumps(value, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in text)


def toml_document(config: Mapping[str, Any]) -> str:
    """A config, such as `Rules.to_dict` gives, as a file."""
    lines = [_toml_pair(key, value) for key, value in config.items() if key != "variants"]
    given = config["variants"]
    variants = given if isinstance(given, Mapping) else dict.fromkeys(given, True)
    if switches := [_toml_pair(*it) for it in variants.items() if isinstance(it[1], bool)]:
        lines += ["", "[variants]", *switches]
    for name, options in variants.items():
        if not isinstance(options, bool):
            lines += ["", f"[variants.{name}]", *(_toml_pair(*pair) for pair in options.items())]
    return "\n".join(lines).lstrip()


def _toml_pair(key: str, value: object) -> str:
    key = key if re.fullmatch(r"\w+", key, re.ASCII) else json.dumps(key)
    return f"# {key} is unset" if value is None else f"{key} = {toml_value(value)}"
