"""Making typed text comparable: case, accents, width and punctuation do not count."""

import re
import unicodedata

from .languages import ENGLISH, Language

Tokens = tuple[str, ...]
"""Words, numbers and single signs. Each Chinese character is one, since no spaces part them."""

_ATOM = r"[0-9]+|[^\W\d_\u2e80-\U0010ffff]+|[^\s=~]"  # slow to compile, so not at import


def tokenize(text: str) -> Tokens:
    if text.isascii() and text.isalpha():  # most of a vocabulary
        return (text.lower(),)
    kept = [
        " " if kind == "P" or char.isspace() else char
        for char in unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
        if (kind := unicodedata.category(char)[0]) not in "MC" or char.isspace()
    ]
    return tuple(re.findall(_ATOM, "".join(kept)))


def typed_forms(key: str, language: Language) -> list[str]:
    """What players type for something, in this language and in English."""
    lists = (it._term("typed", key, "") for it in (language, ENGLISH))
    return [form.strip() for forms in lists for form in forms.split(",") if form.strip()]


def all_spellings(context: str, name: str, language: Language) -> list[str]:
    """A colour or a verb: as it is spelt, as it is translated, and as it is typed."""
    return [name, language._term(context, name), *typed_forms(f"{context} {name}", language)]
