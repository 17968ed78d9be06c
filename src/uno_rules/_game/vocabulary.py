"""The words for a deck's cards, and the cards that some typed words could mean."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .._engine.state_fields import Pile
from .._values.cards import Card
from .._words.card_names import rank_name
from .._words.languages import ENGLISH, Language
from .._words.typed_text import Tokens, all_spellings, tokenize, typed_forms

Meaning = frozenset[tuple[Card, str | None]]
"""The cards that a few words could stand for, each with any colour that they name for it."""


class _Word(NamedTuple):
    cards: set[Card]
    """Spelt out whole, as in `R5`."""
    colors: set[str]
    ranks: set[str]


class Vocabulary:
    def __init__(self, cards: Pile, language: Language) -> None:
        self._cards = cards
        self._words: dict[Tokens, _Word] = defaultdict(lambda: _Word(set(), set(), set()))
        self.suggestions: dict[str, None] = {}
        """Single words, for "did you mean"."""
        for color in dict.fromkeys(card.color for card in cards if card.color):
            for word in self._enter(all_spellings("color", color, language)):
                word.colors.add(color)
        for rank in dict.fromkeys(card.rank for card in cards):
            for word in self._enter(_words_for_rank(rank, language)):
                word.ranks.add(rank)
        for card in cards:
            if card.color:
                self._words[tokenize(str(card))].cards.add(card)
        self._enter(typed_forms("filler", language))
        self.atoms = {atom for atoms in self._words for atom in atoms}
        self._longest = max(map(len, self._words))

    def read(self, atoms: Tokens) -> list[Meaning] | None:
        """A meaning for each card, or `None` if some word is not about cards."""
        words: list[_Word] = []
        while atoms:
            sizes = range(min(self._longest, len(atoms)), 0, -1)
            if not (size := next((it for it in sizes if atoms[:it] in self._words), 0)):
                return None
            words += filter(any, [self._words[atoms[:size]]])
            atoms = atoms[size:]
        meanings = []
        while words:
            pair = self._together(*words[:2]) if words[1:] else None
            meanings.append(pair or self._alone(words[0]))
            del words[: 2 if pair else 1]
        return meanings

    def _enter(self, spellings: list[str]) -> list[_Word]:
        self.suggestions |= dict.fromkeys(it for it in spellings if it.isalpha())
        return [self._words[atoms] for atoms in map(tokenize, spellings) if atoms]

    def _alone(self, word: _Word) -> Meaning:
        return frozenset(
            (card, None)
            for card in self._cards
            if card in word.cards or card.rank in word.ranks or card.color in word.colors
        )

    def _together(self, first: _Word, second: _Word) -> Meaning:
        """A colour and a rank, in either order."""
        return frozenset(
            (card, color if card.is_wild else None)
            for one, other in ((first, second), (second, first))
            for color in one.colors
            for card in self._cards
            if card.rank in other.ranks and card.color in (None, color)
        )


vocabulary_of = lru_cache(maxsize=64)(Vocabulary)


def _words_for_rank(rank: str, language: Language) -> list[str]:
    """A wild other than the plain one may go with the word for a wild, or without."""
    wild = ["W", *(rank_name("W", it) for it in (language, ENGLISH))]
    wild += typed_forms("rank W", language)
    names = [rank_name(rank, it) for it in (language, ENGLISH)]
    words = [rank, *names, *typed_forms(f"rank {rank}", language), *_as_penalty(rank, language)]
    if rank == "W" or not rank.startswith("W"):
        return words
    words += [name.removeprefix(prefix) for name in names for prefix in wild[1:3]]
    short = [word for word in words if not word.startswith(tuple(wild[:3]))]
    return words + [f"{prefix} {word}" for prefix in wild for word in short]


def _as_penalty(rank: str, language: Language) -> Iterator[str]:
    if (size := rank.partition("+")[2]).isdigit():
        forms = typed_forms("penalty N", language)
        forms += typed_forms("wild penalty N", language) if rank.startswith("W") else []
        for number in (size, *typed_forms(f"rank {size}", language)):
            yield from (form.replace("N", number) for form in forms)
