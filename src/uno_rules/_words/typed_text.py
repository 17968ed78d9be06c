"""Splitting what players type into comparable tokens, and telling faces and questions apart."""

import re
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

from .languages import Language, languages_read_with

_Key = TypeVar("_Key")
Tokens = tuple[str, ...]
"""Words, numbers and single symbols. Each Chinese character is one, since no spaces part them."""

# Patterns are compiled on first use, since compiling them would slow the import.
_NUMBER = r"[0-9]+(?:[.:/][0-9]+)*"  # a time or a fraction is one token, and names no card
_MARK = r"[\u0300-\u036f\u3099\u309a]"
_TOKEN = rf"{_NUMBER}|(?:[^\W\d_\u2e80-\U0010ffff]{_MARK}*)+|[^\s=~]{_MARK}*"
_CONTRACTION = r"(?<=[a-z])['\u2019`](?=(?:s|t|d|m|ll|re|ve)\b)"  # the s of "it's" is no Skip
_PREFIXES = tuple("/!.;?")
_QUESTION_MARKS = frozenset("?¿؟‽❓❔")
_FACE = (
    r">?[:;=]['\u2019]?[-^]?(?:[()\[\]/\\|*<>$@]+|([bcdopsvx03])\1*)"  # :-) ;p =D
    r"|xd+|xp|</?3+|d[:;=]|:\w+:"  # xD <3 D: :smile:
    r"|(?P<eye>[^\w\s]|[otuy0])[_.w](?P=eye)|\^\^|qq|qaq|orz"  # ^_^ o.o >w<
)
# The Traditional characters in the bundled words for cards and moves, and their Simplified forms.
_SIMPLIFIED = str.maketrans("紅黃綠藍萬過", "红黄绿蓝万过")


def tokenize(text: str) -> Tokens:
    """Split text into tokens in which case, width, accents and Chinese script do not count."""
    if text.isascii() and text.isalpha():  # most of a vocabulary
        return (simplify(text.lower()),)
    return tuple(map(simplify, name_key(text)))


def name_key(text: str) -> Tokens:
    """Split text into tokens that keep their accents. Names with equal keys are one name."""
    kept = []
    for char in re.sub(_CONTRACTION, "", _fold(text)):
        category = unicodedata.category(char)
        if char.isspace() or (category[0] == "P" and char not in ".:/"):
            kept.append(" ")
        elif category[0] != "C" and not _is_emoji_modifier(char):
            kept.append(char)
    return tuple(_join_marks(re.findall(_TOKEN, "".join(kept))))


def _join_marks(tokens: list[str]) -> list[str]:
    """Drop the punctuation that is left, and put each other mark on the token before it."""
    joined: list[str] = []
    for token in tokens:
        if not unicodedata.category(token[0]).startswith("M"):
            joined += [] if token[0] in ".:/" else [token]
        elif joined:
            joined[-1] += token
    return joined


def simplify(token: str) -> str:
    """A token without its accents, its drawn-out letters ("unoooo") or Traditional characters."""
    if not token.isascii():
        letters = [char for char in token if not unicodedata.category(char).startswith("M")]
        token = "".join(letters).translate(_SIMPLIFIED)
    return re.sub(r"(?<=.)([a-z])\1\1+", r"\1", token) if len(token) > 3 else token


def _fold(text: str) -> str:
    """Lower-case text, with full-width characters made plain and accents as separate marks."""
    return unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())


def _is_emoji_modifier(char: str) -> bool:
    """Whether it is a variation selector, the frame of a keycap, or a skin tone."""
    return "\ufe00" <= char <= "\ufe0f" or char == "\u20e3" or "\U0001f3fb" <= char <= "\U0001f3ff"


def is_question(text: str) -> bool:
    """Whether a message has a question mark, other than as the prefix of a bot's commands."""
    return not _QUESTION_MARKS.isdisjoint(_fold(text).strip().removeprefix("?"))


def without_faces(text: str) -> str:
    """A message without its prefix and its faces, such as `:D`. It is empty if it is one face."""
    text = _fold(text).strip()
    if re.fullmatch(_FACE, "".join(text.split()).rstrip(".!")):
        return ""
    text = text[1:] if text.startswith(_PREFIXES) else text
    text = " ".join(word for word in text.split() if not re.fullmatch(_FACE, word))
    # One letter or digit amid punctuation is a face too: 8) or (y) or 0_0.
    is_one_character = len(set(filter(str.isalnum, text))) == 1 and text.isascii()
    return "" if is_one_character and re.search(r"[^a-z0-9 ,+@]", text.rstrip(".!~ ")) else text


def statement_tokens(text: str) -> Tokens:
    """The tokens of a message, without faces. A question has none."""
    return () if is_question(text) else tokenize(without_faces(text))


def find_names(text: str, names: Mapping[_Key, str]) -> list[_Key]:
    """The keys of the names that a text spells: with their accents, or failing that without."""
    for split in (str.strip, name_key, tokenize):
        if found := [key for key, name in names.items() if split(name) == split(text)]:
            return found if split(text) else []
    return []


def typed_forms(key: str, language: Language) -> list[str]:
    """What players type for something, in this language, its other scripts and English."""
    lists = [it._term("typed", key, "") for it in languages_read_with(language)]
    forms = [form.strip() for forms in lists for form in re.split("[,，、]", forms)]
    return list(dict.fromkeys(filter(None, forms)))


def all_spellings(context: str, name: str, language: Language) -> list[str]:
    """A colour, verb or command as the code spells it, as it is translated, and as it is typed."""
    translated = [it._term(context, name) for it in languages_read_with(language)]
    return list(dict.fromkeys([name, *translated, *typed_forms(f"{context} {name}", language)]))
