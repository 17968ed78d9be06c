"""The words for a deck's cards, and the cards that some typed words could mean.

A table may give a card any name, even "draw" or "red 5". So its own names are no words here. Each
has a character that stands in for it, and a message is read both with and without the stand-in.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

import attrs

from .._ruleset import Rules
from .._text import closest_match
from .._values.cards import COLORS, Card
from .._words.languages import NO_WORDS, Language, languages_read_with
from .._words.phrases import rank_name
from .spellings import Clarity, all_spellings, lexicon_of, typed_forms, with_number
from .tokens import FIRST_STAND_IN, Tokens, fold, is_emoji, occurs_in, rests_after, tokenize

Meaning = frozenset[tuple[Card, str | None]]
"""The cards that a few words could stand for, each with any colour that they name for it."""

_LARGEST_COUNT = 10
_MOST_WORDINGS = 32
_CODE = re.compile("[bcdfghj-np-tv-z]+")  # no vowels: how an abbreviation such as "wd4" begins


class TypedCards(NamedTuple):
    """What some words say about cards."""

    meanings: list[Meaning]
    """One for each card of a play, in order."""
    clarity: Clarity
    names_rank: bool


@attrs.define
class _Word:
    """All that one word can mean. It may be several tokens, such as "wild draw four"."""

    tokens: Tokens = ()
    clarity: Clarity = Clarity.VAGUE
    """How surely the word names a card when it comes alone."""
    cards: set[tuple[Card, str | None]] = attrs.Factory(set)
    """Spelt out whole, as in `RS`, and with any colour that the word names, as in `yw`."""
    colors: set[str] = attrs.Factory(set)
    ranks: set[str] = attrs.Factory(set)
    count: int = 0
    """For "two cards", 2."""
    is_article: bool = False
    is_filler: bool = False

    @property
    def number(self) -> int | None:
        """The number, if it is the rank of a number card."""
        return next((int(rank) for rank in self.ranks if rank.isdigit()), None)

    @property
    def is_letter(self) -> bool:
        return len(text := "".join(self.tokens)) == 1 and "a" <= text <= "z"


class Vocabulary:
    """The words for the cards of one deck, in one language and in English."""

    def __init__(
        self, cards: tuple[Card, ...], needing_color: frozenset[Card], language: Language
    ) -> None:
        self._cards, self._needing_color, self._language = cards, needing_color, language
        self.lexicon = lexicon_of(language)
        self._words: dict[Tokens, _Word] = {}
        self._stand_ins: dict[str, str] = {}
        self._by_name: dict[Tokens, list[str]] = defaultdict(list)
        self._suggestions: list[str] = []
        self._add_other_words()
        self._add_colors()
        for rank in dict.fromkeys(card.rank for card in cards):
            self._add_rank(rank)
        self._add_whole_cards()
        self._longest = max(map(len, self._words))
        self._tokens = {it for word in (*self._words, *self._by_name) for it in word}

    def _add_other_words(self) -> None:
        """Enter articles, fillers and counts."""
        for word in self._entries(self.lexicon.listed("article")):
            word.is_article = True
        # All of these join a wild to its colour: "wild and I choose blue".
        fillers = self.lexicon.listed("filler", "subject", "polite", "change color", "loose color")
        for word in self._entries(fillers | self.lexicon.word("color")):
            word.is_filler = True
        for count in range(1, _LARGEST_COUNT + 1):
            for word in self._entries(self.lexicon.counting(count)):
                word.count = count

    def _add_colors(self) -> None:
        """Enter the deck's colours. One without any knows the usual, to say that it has none."""
        for color in dict.fromkeys(card.color for card in self._cards if card.color) or COLORS:
            spellings = all_spellings("color", color, self._language)
            self._suggestions += spellings
            for word in self._entries(map(tokenize, spellings)):
                word.colors.add(color)

    def _add_rank(self, rank: str) -> None:
        """Enter the words for a rank. A special wild goes with the word for a wild, or without."""
        plain = self._language._at_table(NO_WORDS)
        usual, at_table = _rank_spellings(rank, plain), _rank_spellings(rank, self._language)
        self._suggestions += usual + at_table
        is_known = rank.lstrip("+").isdigit() or plain._term("rank", rank, "")
        spellings = {
            tokenize(it if is_known and it in usual else self._stand_in(it))
            for it in usual + at_table
        }
        if rank.startswith("W") and rank != "W":
            wilds = set(map(tokenize, _rank_spellings("W", plain)))
            short = [it for it in spellings if not rests_after(wilds, it)]
            spellings |= {wild + it for wild, it in product(wilds, short)}
        for word in self._entries(spellings):
            word.ranks.add(rank)

    def _stand_in(self, name: str) -> str:
        """The character for a name. A card called "OK" or "the" needs a colour or a verb."""
        padding = self.lexicon.listed("article", "filler", "subject", "polite", "remark")
        if name not in self._stand_ins:
            stand_in = self._stand_ins[name] = chr(ord(FIRST_STAND_IN) + len(self._stand_ins))
            self._by_name[tokenize(name)].append(stand_in)
            if tokenize(name) in padding:
                self._words[stand_in,] = _Word((stand_in,), Clarity.NONE)
        return self._stand_ins[name]

    def _add_whole_cards(self) -> None:
        """Enter the words that join a colour's letter to a rank: `gd2`, `yw`, `wy` and `RS`."""
        letters = [it for it in self._words.values() if it.colors and it.is_letter]
        codes = [it for it in self._words.values() if it.ranks and _CODE.fullmatch(it.tokens[0])]
        for letter, code in product(letters, codes):
            if cards := self._pair(letter, code):
                first, *rest = code.tokens
                spellings = [(letter.tokens[0] + first, *rest)]
                if not rest and any(card.is_wild for card, _ in cards):
                    spellings.append((first + letter.tokens[0],))
                for word in self._entries(spellings):
                    word.cards |= cards
                    if not (word.ranks or word.colors):  # "gd" and "yw" are chat's own shorthand
                        word.clarity = Clarity.CLEAR if rest else Clarity.NONE
        for card in self._cards:
            color, *rank = tokens = tokenize(str(card))
            if card.color and not (rank and self._words.get((color,), _Word()).colors):
                [word] = self._entries([tokens])
                word.cards.add((card, None))
                word.clarity = Clarity.CLEAR

    def _entries(self, spellings: Iterable[Tokens]) -> Iterator[_Word]:
        """The word for each spelling, which is made if it is new."""
        for tokens in filter(None, spellings):
            if tokens not in self._words:
                usual = Clarity.EVERYDAY if is_emoji(tokens[0]) else Clarity.VAGUE
                word = self._words[tokens] = _Word(tokens, self.lexicon.clarity_of(tokens, usual))
                if word.is_letter and tokens != ("w",):
                    word.clarity = Clarity.NONE
            yield self._words[tokens]

    def has_own_name(self, text: str) -> bool:
        """Whether a text has a name that this table has given to a card."""
        tokens = tokenize(text) if self._by_name else ()
        in_tokens = (occurs_in(tokens, name) for name in self._by_name if name)
        return self.with_stand_ins(text) != text or any(in_tokens)

    def has_rank(self, tokens: Tokens) -> bool:
        """Whether the tokens have a word for a rank, other than one that is mostly talk."""
        words = [word for it in self.wordings(tokens) for word in self._split(it)]
        return any(word.cards or (word.ranks and word.clarity) for word in words)

    def with_stand_ins(self, text: str) -> str:
        """The text with a stand-in for each own name that it spells exactly, such as "Why?"."""
        for name in sorted(self._stand_ins, key=len, reverse=True):
            pattern = rf"(?<![a-z0-9]){re.escape(fold(name))}(?![a-z0-9])"
            changed, count = re.subn(pattern, self._stand_ins[name], fold(text))
            text = changed if count else text
        return text

    def wordings(self, tokens: Tokens) -> list[Tokens]:
        """The tokens with stand-ins for any of the own names in them, and then as they are."""
        return list(dict.fromkeys([*islice(self._wordings(tokens), _MOST_WORDINGS), tokens]))

    def _wordings(self, tokens: Tokens) -> Iterator[Tokens]:
        """Each choice of names to replace, beginning with all of them."""
        for at in range(len(tokens) if self._stand_ins else 0):
            for rest in rests_after(self._by_name, tokens[at:]):
                for stand_in in self._by_name[tokens[at : len(tokens) - len(rest)]]:
                    yield from ((*tokens[:at], stand_in, *it) for it in self._wordings(rest))
        yield tokens

    def without_emoji(self, tokens: Tokens) -> Tokens:
        """Drop the emoji, except a card's name, and a colour's where no word names that colour."""
        plain = tuple(token for token in tokens if not is_emoji(token))
        if plain == tokens:
            return tokens
        words = [it for it in self._split(plain) if not it.is_filler]
        named = {color for word in words for color in word.colors}
        named |= {color or card.color or "" for word in words for card, color in word.cards}
        return tuple(
            token
            for token in tokens
            if not is_emoji(token)
            or (token,) in self._by_name
            or self._words.get((token,), _Word()).colors - named
        )

    def correction(self, tokens: Tokens, verbs: list[str]) -> tuple[str, str] | None:
        """The one token that is no word for a card or these verbs, and a word that is like it."""
        spellings = (it for verb in verbs for it in self.lexicon.word(verb))
        unknown = set(tokens).difference(self._tokens, *spellings)
        if len(unknown) != 1 or len(token := unknown.pop()) < 3:  # "no" is no misspelt "uno"
            return None
        translated = [self._language._term("word", verb) for verb in verbs]
        words = [it.lower() for it in self._suggestions if len(it) > 2 and it.isalpha()]
        near = closest_match(token, [*words, *translated, *verbs], 0.7)
        return (token, near) if near else None

    def read(self, tokens: Tokens) -> TypedCards | None:
        """The cards that the tokens name, or `None` if they are about anything else."""
        words = self._split(tokens)
        if not all(word.tokens for word in words):
            return None
        counts = [word.count for word in words if word.count]
        fillers = [word for index, word in enumerate(words) if _is_filler(words, index)]
        rest = [it for index, it in enumerate(words) if not (it.count or _is_filler(words, index))]
        if not counts and self._starts_with_count(rest):
            counts, rest = [rest[0].number or 0], rest[1:]
        cards = list(self._group(rest))
        alone = [group[0] for _, group in cards if len(group) == 1]
        if any(word.tokens in self.lexicon.word("uno") for word in alone):
            return None  # the Spanish "uno" is a 1 only with a colour
        meanings = [meaning for meaning, _ in cards]
        if len(meanings) == 1 and counts:
            meanings *= counts[0]
        if not meanings or not all(meanings) or (counts and sum(counts) != len(meanings)):
            return None
        names_rank = any(word.ranks or word.cards for word in rest)
        clarities = [Clarity.CLEAR if group[1:] else group[0].clarity for _, group in cards]
        if len(cards) == 1:
            clarity = clarities[0]
        elif not names_rank or any(not it.cards and it.clarity <= Clarity.EVERYDAY for it in alone):
            return None  # as in "red blue" and "stop stop"
        elif Clarity.NONE in clarities:  # "pl rd gd"
            clarity = Clarity.NONE
        else:  # "4 5 6" is a move only alone
            clarity = Clarity.CLEAR if Clarity.CLEAR in clarities else Clarity.EVERYDAY
        if clarity < _needed_by(fillers, counts):
            clarity = Clarity.NONE
        return TypedCards(meanings, clarity, names_rank)

    def _split(self, tokens: Tokens) -> list[_Word]:
        """Take the longest word each time. An unknown token gives a word without tokens."""
        words: list[_Word] = []
        while tokens:
            starts = [tokens[:size] for size in range(min(self._longest, len(tokens)), 0, -1)]
            found = [self._words[start] for start in starts if start in self._words]
            if found[1:] and found[0].count and self._is_rank_after_color(words, found):
                del found[0]
            words.append(found[0] if found else _Word())
            tokens = tokens[len(words[-1].tokens) or 1 :]
        return words

    def _is_rank_after_color(self, before: list[_Word], found: list[_Word]) -> bool:
        """Whether a count, the longest word found, is really a rank, as in "the red 1 card"."""
        if not before or not before[-1].colors or any(word.ranks for word in before):
            return False
        noun = self._words.get(found[0].tokens[len(found[1].tokens) :])
        return bool(found[1].ranks and noun and noun.is_article)

    def _starts_with_count(self, words: list[_Word]) -> bool:
        """Whether a number says how many of one card there are, as in "one red 5"."""
        if len(words) < 2 or words[0].number is None or words[1].number is not None:
            return False
        if words[0].tokens in self.lexicon.word("uno") or (len(words) == 2 and self._pair(*words)):
            return False
        (_, group), *others = self._group(words[1:])
        return not others and any(word.ranks or word.cards for word in group)

    def _group(self, words: list[_Word]) -> Iterator[tuple[Meaning, list[_Word]]]:
        """Group words into cards: a colour with a rank where they fit, and any colour named."""
        while words:
            pair = self._pair(*words[:2]) if words[1:] else None
            meaning, size = (pair, 2) if pair else (self._alone(words[0]), 1)
            if len(words) == size + 1 and (named := self._naming(meaning, words[size])):
                meaning, size = named, size + 1
            yield meaning, words[:size]
            words = words[size:]

    def _alone(self, word: _Word) -> Meaning:
        """The cards that one word could mean. A colour alone never means a wild."""
        fitting = (it for it in self._cards if it.rank in word.ranks or it.color in word.colors)
        return frozenset(word.cards).union((card, None) for card in fitting)

    def _pair(self, first: _Word, second: _Word) -> Meaning:
        """The cards that a colour and a rank could mean, in either order."""
        return frozenset(
            (card, color if card.is_wild else None)
            for one, other in ((first, second), (second, first))
            for color in one.colors
            for card in self._cards
            if card.rank in other.ranks and card.color in (None, color)
        )

    def _naming(self, meaning: Meaning, word: _Word) -> Meaning:
        """Those cards that still have a colour to name, such as a Jack, with the word's colour."""
        waiting = [card for card, named in meaning if card in self._needing_color and not named]
        return frozenset((card, color) for card in waiting for color in word.colors)


def vocabulary_of(rules: Rules, language: Language) -> Vocabulary:
    """The vocabulary for the deck of these rules, which is built once."""
    needing_color = frozenset(card for card, face in rules.faces.items() if face.needs_color)
    return _cached_vocabulary(tuple(rules.faces), needing_color, language)


_cached_vocabulary = lru_cache(maxsize=64)(Vocabulary)


def _is_filler(words: list[_Word], index: int) -> bool:
    """Whether a word only joins or introduces others.

    The Spanish "y" is also the letter of yellow. It is that colour only beside a rank, in a message
    that spells no colour out, and not between cards that have their own: "5r y 5g".
    """
    word = words[index]
    if word.count or not (word.is_filler or word.is_article):
        return False
    colors = [it for it in words if it.colors and it is not word]
    if not (word.cards or word.colors or word.ranks) or not all(it.is_letter for it in colors):
        return True
    after = words[index + 1 : index + 2] or words[:index][-1:]
    ranks = [it for it in words if it.ranks and not it.colors]
    return not (after and after[0].ranks) or len(colors) >= max(len(ranks), 2)


def _needed_by(fillers: list[_Word], counts: list[int]) -> Clarity:
    """The clarity that cards need among these other words: "a 5" is a move, "and 5" is talk."""
    if len(fillers) > 2 or sum(counts) > 1 or not all(word.is_article for word in fillers):
        return Clarity.CLEAR
    if len(fillers) == 2 and any(word.is_filler for word in fillers):  # "a la 1" is a time of day
        return Clarity.CLEAR
    return Clarity.VAGUE if fillers or counts else Clarity.EVERYDAY


def _rank_spellings(rank: str, language: Language) -> list[str]:
    """What players type for a rank. The name of a special wild may lack its word for a wild."""
    names = [rank_name(rank, it) for it in languages_read_with(language)]
    spellings = [rank, *names, *typed_forms(f"rank {rank}", language)]
    if (size := rank.partition("+")[2]).isdigit():
        forms = typed_forms("penalty N", language)
        forms += typed_forms("wild penalty N", language) if rank.startswith("W") else []
        spellings += with_number(forms, int(size), language)
    if rank.startswith("W") and rank != "W":
        wilds = set(map(tokenize, _rank_spellings("W", language._at_table(NO_WORDS))))
        spellings += [" ".join(it) for name in names for it in rests_after(wilds, tokenize(name))]
    return list(dict.fromkeys(filter(None, map(str.strip, spellings))))
