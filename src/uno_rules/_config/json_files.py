"""Reading a file and parsing JSON, within limits and with clear errors, for configs and saves."""

import json
import re
from typing import Any

from .._util.text import short_repr
from .._values.errors import ConfigError


def read_file(path: str, max_bytes: int) -> bytes:
    """A file's content, or a `ConfigError` if it cannot be read or is too large."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123  (pathlib is slow to import)
            content = file.read(max_bytes + 1)
    except (OSError, ValueError) as error:
        raise ConfigError(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(content) > max_bytes:
        raise ConfigError(f"it is larger than the limit of {max_bytes // 10**6} MB")
    return content


def decode(content: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32, with a byte-order mark or without."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ConfigError(f"line {line} is not Unicode text; save the file as UTF-8") from None


def parse_json(text: str) -> Any:
    """Parse JSON, with a `ConfigError` for any fault, a repeated key included."""
    try:
        return json.loads(text, object_pairs_hook=_table_without_repeats)
    except ConfigError:
        raise
    except RecursionError:
        raise ConfigError("it is nested too deep") from None
    except json.JSONDecodeError as error:
        raise ConfigError(f"not valid JSON, or cut short: {error}{_json_hint(error)}") from None
    except ValueError:
        raise ConfigError("it holds a number that is far too large") from None


def _json_hint(error: json.JSONDecodeError) -> str:
    """The fix for a slip that people often make in JSON, or nothing."""
    if error.doc.startswith(("//", "/*", "#", "`"), error.pos):
        return "; remove the comment or the code fence, which JSON does not allow"
    near = error.doc[max(0, error.pos - 200) : error.pos + 200]
    return "; remove the comma before the closing bracket" if re.search(r",\s*[}\]]", near) else ""


def _table_without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a JSON object, and refuse a key that `json` would silently overwrite."""
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ConfigError(f"{short_repr(key)} is given twice; remove one")
        table[key] = value
    return table
