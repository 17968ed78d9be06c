"""The words that the catalogues list for typing, and how clearly each of them names a move.

"Flip" is a move, "flip please" is talk, and "red flip please" is a move again: the more a message
sounds like conversation, the more clearly the rest of it must name a move.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from .._words.languages import Language, languages_read_with
from .tokens import Tokens, name_key, occurs_in, tokenize


def typed_forms(key: str, language: Language) -> list[str]:
    """What players type for something, in this language, its other scripts and English."""
    lists = [it._term("typed", key, "") for it in languages_read_with(language)]
    forms = [form.strip() for forms in lists for form in re.split("[,，、]", forms)]
    return list(dict.fromkeys(filter(None, forms)))


def all_spellings(context: str, name: str, language: Language) -> list[str]:
    """A colour, verb or command as the code spells it, as it is translated, and as it is typed."""
    translated = [it._term(context, name) for it in languages_read_with(language)]
    spellings = dict.fromkeys([name, *translated, *typed_forms(f"{context} {name}", language)])
    # A command always comes alone, and the English "jo" for join is a Spanish sigh.
    talk = typed_forms("never alone", language) if context == "command" else []
    return [it for it in spellings if it not in talk]


def with_number(forms: list[str], number: int, language: Language) -> list[str]:
    """The forms with each spelling of a number in place of their `N`."""
    spellings = [str(number), *typed_forms(f"rank {number}", language)]
    return [form.replace("N", f" {spelling} ") for spelling in spellings for form in forms]


@lru_cache(maxsize=1024)
def spelling_tokens(context: str, name: str, language: Language) -> frozenset[Tokens]:
    """The tokens of each of `all_spellings`."""
    return frozenset(filter(None, map(tokenize, all_spellings(context, name, language))))


class Clarity(IntEnum):
    """How surely some words name a move."""

    NONE = 0
    """A word that is mostly talk, such as "stop" or "yw". It needs a verb or a colour."""
    EVERYDAY = 1
    """A word that people also use in talk, such as "flip". It counts only alone."""
    VAGUE = 2
    """A colour, a rank or a name, with no verb."""
    CLEAR = 3
    """A card's colour together with its rank."""
    VERB = 4
    """A verb, and whatever it needs."""


# Each kind of padding, and the clarity that it needs. The catalogues list the words of most.
_NEEDS = {
    "call": Clarity.EVERYDAY,
    "address": Clarity.EVERYDAY,
    "emoji": Clarity.VAGUE,
    "polite": Clarity.VAGUE,
    "subject": Clarity.CLEAR,  # "I skip" and "I'm blue" play nothing
    "remark": Clarity.CLEAR,  # nor do "wild lol" and "thanks Bo"
    "handover": Clarity.CLEAR,
    "aside": Clarity.CLEAR,
    "excuse": Clarity.VERB,
    "complaint": Clarity.VERB,  # "ugh, red 5" is about another player's card
}
_CLOSING = ("complaint", "remark", "handover", "address", "polite")
_OPENING = ("excuse", "complaint", "remark", "subject", "address", "polite")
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

    def shorter(self, opening: dict[Tokens, str], closing: dict[Tokens, str]) -> Iterator["Core"]:
        """The core with one more piece of padding taken off either end, in each possible way."""
        for size in range(1, len(self.tokens)):
            if kind := opening.get(self.tokens[:size]):
                yield Core(self.tokens[size:], self.padding | {kind})
            if kind := closing.get(self.tokens[-size:]):
                yield Core(self.tokens[:-size], self.padding | {kind})


class Lexicon:
    """The lists of one language, its other scripts and English, as tokens."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.listed, self.counting = cache(self._listed), lru_cache(maxsize=64)(self._counting)
        verbs = [it._term("word", "play") for it in languages_read_with(language)]
        self.bare_plays = set(map(tokenize, ["p", *verbs]))
        """The verbs that make a play without a card. Their synonyms, such as "put", do not."""
        # These keep their accents, which may be all that tells them from a move.
        self._talk = [name_key(form) for form in typed_forms("talk", language)]
        parts = [form.partition("NAME") for form in typed_forms("address", language)]
        self._around = [(tokenize(start), tokenize(end)) for start, name, end in parts if name]
        self._opening, self._closing = self._padding(_OPENING), self._padding(_CLOSING)

    def _listed(self, *keys: str) -> frozenset[Tokens]:
        """The words in these lists. An `N` at the end of one stands for each number up to 10."""
        forms = [form for key in keys for form in typed_forms(key, self.language)]
        patterns = [form for form in forms if form.endswith("N")]
        forms += [it for number in range(11) for it in with_number(patterns, number, self.language)]
        return frozenset(filter(None, map(tokenize, forms)))

    def _counting(self, count: int) -> set[Tokens]:
        """The words for so many cards, such as "two cards"."""
        forms = with_number(typed_forms("count N", self.language), count, self.language)
        return set(map(tokenize, typed_forms(f"count {count}", self.language) + forms))

    def _padding(self, kinds: tuple[str, ...]) -> dict[Tokens, str]:
        """The call, and the words of these kinds. A word in two lists is of the later kind."""
        listed = {words: kind for kind in kinds for words in self.listed(kind)}
        return listed | dict.fromkeys(self.word("uno"), "call")

    def word(self, name: str) -> frozenset[Tokens]:
        return spelling_tokens("word", name, self.language)

    def has_talk_word(self, text: str) -> bool:
        """Whether a text has a word that rules a move out, such as "robó" (somebody drew) or ❌."""
        tokens = name_key(text)
        return any(occurs_in(tokens, word) for word in self._talk)

    def clarity_of(self, tokens: Tokens, usual: Clarity) -> Clarity:
        """The clarity of a word: `usual`, unless it is listed as common in talk."""
        if tokens in self.listed("never alone"):
            return Clarity.NONE
        return Clarity.EVERYDAY if tokens in self.listed("everyday") else usual

    def cores_of(self, message: Core, names: list[Tokens]) -> list[Core]:
        """Every way to take padding off a message among these players, the longest rest first."""
        named = [name for name in names if name and occurs_in(message.tokens, name)]
        addresses = {start + name + end: "address" for name in named for start, end in self._around}
        opening, closing = addresses | self._opening, addresses | self._closing
        cores = newest = {message: None}
        # Only a play of many cards is long, and to try every core of such a text would be slow.
        for _ in range(_MOST_PADDING if len(message.tokens) <= _MOST_TOKENS_IN_A_SENTENCE else 1):
            newest = {it: None for core in newest for it in core.shorter(opening, closing)}
            cores = cores | newest
        return sorted(cores, key=lambda core: -len(core.tokens))


lexicon_of = lru_cache(maxsize=64)(Lexicon)
