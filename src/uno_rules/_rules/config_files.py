"""Reading a config file the way people really save one."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from .._config.json_files import decode, parse_json, read_file
from .._plugins.variant import Plugins
from .._util.text import normalize_name, printable, short_repr
from .._values.errors import ConfigError
from .rules import Rules

MAX_CONFIG_BYTES = 1_000_000
# TOML wants `jump in = true` in quotes, but it can mean only one thing.
_KEY_WITH_SPACES = r"(?m)^[ \t]*+(\w++(?: \w++){1,4})(?=[ \t]*=)"
# tomllib takes quadratic time over a key with very many dots.
_LONG_DOTTED_KEY = r"""\.(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){32}"""


def load_rules(path: str | os.PathLike[str], *, plugins: Plugins = ()) -> Rules:
    """Read rules from a TOML or JSON file, or from `[tool.uno_rules]` in a `pyproject.toml`."""
    return load_with(path, {}, plugins)


def load_with(path: str | os.PathLike[str], keys: dict[str, Any], plugins: Plugins = ()) -> Rules:
    """The same, with these keys in place of the file's."""
    name = os.fsdecode(path)
    try:
        text = decode(read_file(name, MAX_CONFIG_BYTES))
        is_json = name.lower().endswith(".json") or text.lstrip().startswith("{")
        data = parse_json(text) if is_json else _parse_toml(text)
        config = _our_section(data, name)
        if isinstance(config, Mapping):
            config = {key: config[key] for key in config if normalize_name(key) not in keys} | keys
        return Rules.from_dict(config, plugins=plugins)
    except ConfigError as error:
        raise type(error)(f"{printable(name)}: {error}") from error.__cause__


def _parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if re.search(_LONG_DOTTED_KEY, text):
        raise ConfigError("it is nested too deep")
    try:
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(text)
        return tomllib.loads(re.sub(_KEY_WITH_SPACES, r'"\1"', text.replace("\xa0", " ")))
    except RecursionError:
        raise ConfigError("it is nested too deep") from None
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(_explain_toml(str(error), text)) from None
    except ValueError:
        raise ConfigError("it holds a number that is far too large") from None


def _explain_toml(complaint: str, text: str) -> str:
    lines = text.rstrip().split("\n")
    place = re.search(r"at line (\d+)", complaint)
    line = lines[min(int(place[1]), len(lines)) - 1 if place else -1].strip()
    if re.match("Cannot (overwrite|declare|redefine|mutate)|Duplicate", complaint):
        fix = "a key is given twice; remove one"
    elif complaint.startswith("Invalid value"):
        fix = 'write words in "straight quotes", and true and false in lower case'
    else:
        fix = 'write key = value, with a key that holds a space or a + in "straight quotes"'
    return f"not valid TOML in {short_repr(line)}: {printable(complaint[:200])}; {fix}"


def _our_section(data: Any, name: str) -> Any:
    is_pyproject = re.split(r"[/\\]", name)[-1].lower() == "pyproject.toml"
    tools = data.get("tool") if isinstance(data, Mapping) else None
    if not is_pyproject and tools is None:
        return data
    keys = (
        [key for key in tools if normalize_name(key) == "unorules"]
        if isinstance(tools, Mapping)
        else []
    )
    if len(keys) != 1 or tools is None:
        raise ConfigError(f"it must have one [tool.uno_rules] table, and has {len(keys)}")
    return tools[keys[0]]
