"""Reading gettext catalogues.

The standard library reads only compiled ones. Reading `.po` too makes a language one text file.
"""

import json
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .._errors import ConfigError
from .._util.text import printable, short_repr

MAX_CATALOGUE_BYTES = 2_000_000
PLACEHOLDER = re.compile(r"\{[^{}]*\}")
_LINE = r'(?:(msgctxt|msgid|msgid_plural|msgstr)(?:\[\d\])?\s*)?(".*")'

Key = tuple[str, str]
"""A context, or `""`, and the English text or the name of a term."""


class Catalogue(NamedTuple):
    tag: str
    forms: dict[Key, tuple[str, ...]]
    """One translation, or one for each plural form."""
    plural: Callable[[int], int]


def read_catalogue(path: str) -> Catalogue:
    from gettext import c2py

    try:
        with open(path, "rb") as file:
            content = file.read(MAX_CATALOGUE_BYTES + 1)
        if len(content) > MAX_CATALOGUE_BYTES:
            raise ValueError(f"it is larger than the limit of {MAX_CATALOGUE_BYTES // 10**6} MB")
        is_compiled = content[:4] in (b"\xde\x12\x04\x95", b"\x95\x04\x12\xde")
        forms = dict(_compiled_entries(content) if is_compiled else _source_entries(content))
        header = dict(re.findall(r"(?m)^([\w-]+): *(.*)", forms.pop(("", ""), ("",))[0]))
        rule = re.search("plural *=([^;]+)", header.get("Plural-Forms", ""))
        plural = c2py(rule[1] if rule else "n != 1")
        for key, translations in forms.items():
            _check_placeholders(key, translations)
        if not forms and not header:
            raise ValueError("it is no gettext catalogue")
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise ConfigError(printable(f"{path}: cannot be read as a language: {cause}")) from None
    return Catalogue(header.get("Language", "").strip(), forms, plural)


def _source_entries(content: bytes) -> Iterator[tuple[Key, tuple[str, ...]]]:
    """Fuzzy and empty translations are left out, as gettext does."""
    for entry in _blocks(content.decode(json.detect_encoding(content))):
        key = entry.get("msgctxt", [""])[0], entry.get("msgid", [""])[0]
        translations = tuple(entry.get("msgstr", ()))
        if translations and all(translations) and not ("fuzzy" in entry and key[1]):
            yield key, translations


def _blocks(text: str) -> Iterator[dict[str, list[str]]]:
    entry: dict[str, list[str]] = {}
    strings: list[str] = []
    for number, line in enumerate(map(str.strip, re.split("\r\n?|\n", text)), 1):
        if "msgstr" in entry and line.startswith(("#", "msgctxt", "msgid")):
            yield entry
            entry = {}
        if line.startswith("#,") and "fuzzy" in line:
            entry["fuzzy"] = []
        elif line.startswith("#~"):  # an obsolete entry, to which any flag belonged
            entry = {}
        elif line and not line.startswith("#"):
            keyword, string = _keyword_and_string(line, number, may_continue=bool(strings))
            if keyword:
                strings = entry.setdefault(keyword, [])
                strings.append("")
            strings[-1] += string
    yield entry


def _keyword_and_string(line: str, number: int, may_continue: bool) -> tuple[str | None, str]:
    found = re.fullmatch(_LINE, line)
    try:
        if found and (found[1] or may_continue):
            return found[1], json.loads(found[2], strict=False)
    except ValueError:
        pass
    raise ValueError(f'line {number}, {short_repr(line)}, is not like msgstr "some text"')


def _compiled_entries(content: bytes) -> Iterator[tuple[Key, tuple[str, ...]]]:
    import struct
    from gettext import GNUTranslations
    from io import BytesIO

    try:
        stored = vars(GNUTranslations(BytesIO(content)))["_catalog"]
    except (struct.error, LookupError) as error:
        raise ValueError(f"it is damaged: {error}") from None
    forms: dict[Key, tuple[str, ...]] = {}
    for name, translation in stored.items():
        context, _, english = (name if isinstance(name, str) else name[0]).rpartition("\x04")
        forms[context, english] = (*forms.get((context, english), ()), translation)
    yield from forms.items()


def _check_placeholders(key: Key, translations: tuple[str, ...]) -> None:
    """A translation is a format string, so it may ask for nothing that the English does not."""
    context, english = key
    for translation in () if context else translations:
        strangers = set(PLACEHOLDER.findall(translation)) - set(PLACEHOLDER.findall(english))
        if strangers or _stray_braces(translation) - _stray_braces(english):
            stranger = short_repr(min(strangers, default="a lone brace"))
            raise ValueError(f"the translation of {short_repr(english)} may not hold {stranger}")


def _stray_braces(template: str) -> set[str]:
    return set(PLACEHOLDER.sub("", template)) & set("{}")
