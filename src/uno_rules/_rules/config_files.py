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
    """Read rules from a TOML or JSON file, or from `[tool.uno_rules]` in a `pyproject.toml`.

    Args:
        path: The file, of at most 1 MB, in UTF-8 or UTF-16. It holds the keys that
            [`Rules.from_dict`][uno_rules.Rules.from_dict] takes.
        plugins: Classes of house rules and editions that are not installed.

    Returns:
        The rules.

    Raises:
        ConfigError: The file cannot be read or parsed, or its config is wrong. The message names
            the file, the fault and what would be right.
        PluginError: A plugin that the config names is faulty.

    Examples:
        >>> with open("house.toml", "w") as file:
        ...     print('preset = "classic"', "[variants]", "jump_in = true", sep="\\n", file=file)
        >>> rules = uno.load_rules("house.toml")
        >>> len(rules.deck), [variant.name for variant in rules.variants]
        (108, ['jump_in'])
    """
    return load_with(path, {}, plugins)


def load_with(path: str | os.PathLike[str], keys: dict[str, Any], plugins: Plugins = ()) -> Rules:
    """`load_rules`, with these keys in place of the file's."""
    name = os.fsdecode(path)
    try:
        text = decode(read_file(name, MAX_CONFIG_BYTES))
        is_json = name.lower().endswith(".json") or text.lstrip().startswith("{")
        data = parse_json(text) if is_json else _parse_toml(text)
        config = _config_section(data, name)
        if isinstance(config, Mapping):
            config = {key: config[key] for key in config if normalize_name(key) not in keys} | keys
        return Rules.from_dict(config, plugins=plugins)
    except ConfigError as error:
        raise type(error)(f"{printable(name)}: {error}") from error.__cause__


def _parse_toml(text: str) -> dict[str, Any]:
    """Parse TOML, with any line endings and with unquoted keys that hold spaces."""
    import tomllib  # slow to import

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
        raise ConfigError(_toml_error_message(str(error), text)) from None
    except ValueError:
        raise ConfigError("it holds a number that is far too large") from None


def _toml_error_message(complaint: str, text: str) -> str:
    """Add the faulty line and its likeliest fix to tomllib's message."""
    lines = text.rstrip().split("\n")
    found = re.search(r"at line (\d+)", complaint)
    line_number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[line_number - 1].strip()
    if re.match("Cannot (overwrite|declare|redefine|mutate)|Duplicate", complaint):
        fix = "a key is given twice; remove one"
    elif complaint.startswith("Invalid value"):
        fix = 'write words in "straight quotes", and true and false in lower case'
    else:
        fix = 'write key = value, with a key that holds a space or a + in "straight quotes"'
    return f"not valid TOML in {short_repr(line)}: {printable(complaint[:200])}; {fix}"


def _config_section(data: Any, name: str) -> Any:
    """The table `[tool.uno_rules]` of a `pyproject.toml` or the like, or else the whole file."""
    is_pyproject = re.split(r"[/\\]", name)[-1].lower() == "pyproject.toml"
    tools = data.get("tool") if isinstance(data, Mapping) else None
    if not is_pyproject and tools is None:
        return data
    tools = tools if isinstance(tools, Mapping) else {}
    sections = [table for key, table in tools.items() if normalize_name(key) == "unorules"]
    if len(sections) != 1:
        raise ConfigError(f"it must have one [tool.uno_rules] table, and has {len(sections)}")
    return sections[0]
