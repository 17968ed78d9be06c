"""The words around a move, such as "I", "please" and "lol", and how clear a move they need.

"Stop" is a move, "stop please" is talk, and "red stop please" is a move again: the more a message
sounds like conversation, the more clearly the rest of it must name a move.
"""

import unicodedata
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from .languages import Language
from .typed_text import Tokens, spelling_tokens, typed_tokens


class Clarity(IntEnum):
    """How surely some words name a move."""

    EVERYDAY = 0
    """A word that people also use in talk, such as "stop" or "one". It counts only alone."""
    VAGUE = 1
    """A colour, a rank or a name, with no verb."""
    CLEAR = 2
    """A verb, or a card's colour together with its rank."""


# Each kind of padding, and the clarity that it needs. The catalogues list the words of most.
_NEEDS = {
    "call": Clarity.EVERYDAY,
    "emoji": Clarity.VAGUE,
    "polite": Clarity.VAGUE,
    "subject": Clarity.CLEAR,  # "I skip" and "I'm blue" play nothing
    "remark": Clarity.CLEAR,  # nor do "wild lol" and "thanks Bo"
}
_MOST_PADDING = 6
_MOST_TOKENS_IN_A_SENTENCE = 30


class Core(NamedTuple):
    """What is left of a message without some of its padding."""

    tokens: Tokens
    padding: frozenset[str] = frozenset()
    """The kinds of padding that were taken off."""

    @property
    def needs(self) -> Clarity:
        """The clarity that the tokens must have to be a move."""
        return max((_NEEDS[kind] for kind in self.padding), default=Clarity.EVERYDAY)


def cores_of(message: Core, language: Language) -> list[Core]:
    """Every way to take padding off the two ends of a message, the longest rest first."""
    cores = newest = {message: None}
    # Only a play of many cards is long, and to try every core of such a text would be slow.
    for _ in range(_MOST_PADDING if len(message.tokens) <= _MOST_TOKENS_IN_A_SENTENCE else 1):
        newest = {shorter: None for core in newest for shorter in _shorter(core, language)}
        cores = cores | newest
    return sorted(cores, key=lambda core: -len(core.tokens))


def _shorter(core: Core, language: Language) -> Iterator[Core]:
    """The core with one more piece of padding taken off, in each possible way."""
    kinds, longest = _padding_words(language)
    tokens = core.tokens
    for size in range(1, min(longest, len(tokens) - 1) + 1):
        if kind := kinds.get(tokens[:size]):
            yield Core(tokens[size:], core.padding | {kind})
        if (kind := kinds.get(tokens[-size:])) and kind != "subject":
            yield Core(tokens[:-size], core.padding | {kind})


@lru_cache(maxsize=64)
def _padding_words(language: Language) -> tuple[dict[Tokens, str], int]:
    """The kind of each piece of padding, and the most tokens in one."""
    listed = ("remark", "subject", "polite")
    kinds = {words: kind for kind in listed for words in typed_tokens(kind, language)}
    kinds |= dict.fromkeys(spelling_tokens("word", "uno", language), "call")
    return kinds, max(map(len, kinds))


def is_emoji(token: str) -> bool:
    """Whether a token is an emoji or a like symbol."""
    return unicodedata.category(token[0]) == "So"


def clarity_of(tokens: Tokens, usual: Clarity, language: Language) -> Clarity:
    """`EVERYDAY` for a word that the catalogues list as such, and `usual` for any other."""
    return Clarity.EVERYDAY if tokens in typed_tokens("everyday", language) else usual
