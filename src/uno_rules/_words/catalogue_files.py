"""Reading gettext catalogues.

The standard library reads only compiled ones. Reading `.po` too makes a language one text file.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .._errors import ConfigError
from .._text import printable, short_repr

MAX_CATALOGUE_BYTES = 2_000_000
PLACEHOLDER = re.compile(r"\{[^{}]*\}|[{}]")  # or a lone brace
_MO_SIGNATURES = (b"\xde\x12\x04\x95", b"\x95\x04\x12\xde")
_PO_TOKEN = (
    r"(?P<comment>#.*)"
    r"|(?P<keyword>msgctxt|msgid_plural|msgid|msgstr)(?:\s*\[\s*(?P<index>\d)\s*\])?(?=\s*\")"
    r'|"(?P<string>(?:[^"\\\n]|\\[0-7abfnrtv"\\/\n]|\\x[0-9a-fA-F]|\\u[0-9a-fA-F]{4})*)"'
    r"|\S"
)
_ESCAPE = r"\\(?:([0-7]{1,3})|x([0-9a-fA-F]+)|(u\w{4}(?:\\u\w{4})*)|([\s\S]))"
_ESCAPED = dict(zip('abfnrtv"\\/', '\a\b\f\n\r\t\v"\\/', strict=True)) | {"\n": ""}

Key = tuple[str, str]
"""A context, or `""`, and the English text or the name of a term."""
_Entries = Iterator[tuple[Key, tuple[str, ...]]]


class Catalogue(NamedTuple):
    """The translations in one file."""

    tag: str
    forms: dict[Key, tuple[str, ...]]
    """One translation, or one for each plural form."""
    plural: Callable[[int], int]
    """Gives the index of the plural form for a count."""


def read_catalogue(path: str) -> Catalogue:
    """Read a `.po` or `.mo` file, or raise `ConfigError`. Unfinished entries are left out."""
    try:
        with open(path, "rb") as file:
            content = file.read(MAX_CATALOGUE_BYTES + 1)
        if len(content) > MAX_CATALOGUE_BYTES:
            raise ValueError(f"it is larger than the limit of {MAX_CATALOGUE_BYTES // 10**6} MB")
        is_compiled = content.startswith(_MO_SIGNATURES)
        entries = _mo_entries(content) if is_compiled else _po_entries(content)
        forms = {key: texts for key, texts in entries if texts and all(texts)}
        fields = re.findall(r"(?m)^([\w-]+): *(.*)", forms.pop(("", ""), ("",))[0])
        header = {name.lower(): value.strip() for name, value in fields}
        if not forms and not header:
            raise ValueError("it is no gettext catalogue")
        for key, translations in forms.items():
            _check_placeholders(key, translations)
        plural = _plural_rule(header.get("plural-forms", ""))
    except (OSError, LookupError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise ConfigError(printable(f"{path}: cannot be read as a language: {cause}")) from None
    return Catalogue(header.get("language", ""), forms, plural)


def _declared_charset(text: str) -> str:
    declared = re.search(r"(?ia)content-type:.*charset *= *(?!CHARSET)([\w-]+)", text)
    return declared[1] if declared else "utf-8"


def _po_entries(content: bytes) -> _Entries:
    """The entries of a `.po` file, without the fuzzy ones, as gettext would compile them."""
    try:  # Unicode comes first, because an editor that saves as UTF-8 does not update the header
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        text = content.decode(_declared_charset(content.decode("latin-1")))
    charset = _declared_charset(text)
    for entry, is_fuzzy in _po_blocks(re.sub("\r\n?", "\n", text)):
        for field, string in entry.items():
            if re.search("[\udc80-\udcff]", string):  # escaped bytes, several to a character
                entry[field] = string.encode(charset, "surrogateescape").decode(charset)
        key = entry["msgctxt", 0], entry["msgid", 0]
        last = max((index for keyword, index in entry if keyword == "msgstr"), default=-1)
        if not is_fuzzy or not key[1]:  # a fuzzy header counts
            yield key, tuple(entry["msgstr", index] for index in range(last + 1))


def _po_blocks(text: str) -> list[tuple[dict[tuple[str, int], str], bool]]:
    """Each entry's strings by keyword and plural index, and whether it is marked fuzzy."""
    blocks: list[tuple[dict[tuple[str, int], str], bool]] = []
    field, next_is_fuzzy = ("", 0), False
    for token in re.finditer(_PO_TOKEN, text):
        comment, keyword, index, string = token.groups()
        if keyword == "msgctxt" or (keyword == "msgid" and field[0] != "msgctxt"):
            blocks.append((defaultdict(str), next_is_fuzzy))
            next_is_fuzzy = False
        if comment:
            is_flagged = next_is_fuzzy or (comment.startswith("#,") and "fuzzy" in comment)
            next_is_fuzzy = is_flagged and not comment.startswith("#~")  # an obsolete entry's flag
        elif keyword and blocks:
            field = keyword, int(index or 0)
        elif string is not None and blocks:
            blocks[-1][0][field] += re.sub(_ESCAPE, _unescape, string)
        else:
            number = text.count("\n", 0, token.start())
            line = short_repr(text.split("\n")[number].strip())
            raise ValueError(f'line {number + 1}, {line}, is not like msgstr "some text"')
    return blocks


def _unescape(escape: re.Match[str]) -> str:
    """What an escape stands for. A byte, which may be part of a character, becomes a surrogate."""
    octal, hexadecimal, code_points, letter = escape.groups()
    if letter:
        return _ESCAPED[letter]
    if code_points:
        return str(json.loads(f'"{escape[0]}"'))
    byte = int(octal, 8) if octal else int(hexadecimal, 16)
    return bytes([byte % 256]).decode("ascii", "surrogateescape")


def _mo_entries(content: bytes) -> _Entries:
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


def _plural_rule(header_field: str) -> Callable[[int], int]:
    """Compile the formula in `Plural-Forms`. Without one, English's is used."""
    from gettext import c2py

    found = re.search("plural *=([^;]+)", header_field)
    formula = found[1].strip() if found else "n != 1"
    if re.search(r"[/%](?! *0*[1-9])", formula):
        raise ValueError(f"its plural formula {short_repr(formula)} could divide by zero")
    return c2py(formula)


def _check_placeholders(key: Key, translations: tuple[str, ...]) -> None:
    """Refuse a translation with a placeholder that its English lacks, or with a lone brace."""
    context, english = key
    for translation in () if context else translations:
        if unknown := set(PLACEHOLDER.findall(translation)) - set(PLACEHOLDER.findall(english)):
            fault = short_repr(min(unknown - set("{}"), default="a lone brace"))
            raise ValueError(f"the translation of {short_repr(english)} may not hold {fault}")
