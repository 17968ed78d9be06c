"""Matching typed words against what an action names after its verb: seats, words and cards."""

from functools import cached_property, lru_cache

from .._values.actions import Action, Argument, Catch, Choice, ChooseColor
from .._values.cards import Card
from .._words.languages import Language
from .._words.padding import is_emoji
from .._words.phrases import Narrator
from .._words.typed_text import (
    Tokens,
    name_key,
    occurs_in,
    rests_after,
    spelling_tokens,
    tokenize,
    typed_tokens,
)
from .vocabulary import Vocabulary

_MOST_TOKENS_IN_A_CARD = 10


def arguments_of(action: Action) -> tuple[Argument, ...]:
    """What an action names after its verb. A play's cards do not count."""
    match action:
        case Choice(args=args):
            return args
        case Catch(target=target):
            return (target,)
        case ChooseColor(color=color):
            return (color,)
    return ()


class ArgumentMatcher:
    """Matches parts of the message `text` against arguments, at a table of so many `seats`."""

    def __init__(self, text: str, seats: int, narrator: Narrator, vocabulary: Vocabulary) -> None:
        self._text, self._vocabulary, self._language = text, vocabulary, narrator.language
        self._names = [narrator.name(seat) for seat in range(seats)]
        self._cards_by_tokens: dict[Tokens, set[Card]] = {}

    def matches(
        self, tokens: Tokens, args: tuple[Argument, ...], verb: str, most_fillers: int = 4
    ) -> bool:
        """Whether the tokens give the first few arguments, and nothing else but fillers.

        Cards may come before or after the rest: "give Cy red 5" or "give red 5 to Cy".
        """
        fillers = _fillers_of(verb, self._language)
        cards = tuple(arg for arg in args if isinstance(arg, Card))
        others = tuple(arg for arg in args if not isinstance(arg, Card))
        starts = _skip(fillers, most_fillers, {tokens})
        for order in dict.fromkeys([args, cards + others, others + cards]):
            rests = starts
            for arg in order:
                after_arg = {rest for start in rests for rest in self._rests_after(arg, start)}
                rests = _skip(fillers, most_fillers, after_arg)
                if () in rests:
                    return True
        return False

    def _rests_after(self, arg: Argument, tokens: Tokens) -> list[Tokens]:
        """What is left of the tokens after each way in which they begin with this argument."""
        if isinstance(arg, int):
            names = [name for name, seats in self._seats_by_name.items() if arg in seats]
            return rests_after(names, tokens)
        if isinstance(arg, str):
            colors = spelling_tokens("color", arg, self._language)
            return rests_after(colors | spelling_tokens("word", arg, self._language), tokens)
        sizes = range(1, min(len(tokens), _MOST_TOKENS_IN_A_CARD) + 1)
        return [tokens[size:] for size in sizes if arg in self._one_card(tokens[:size])]

    def _one_card(self, tokens: Tokens) -> set[Card]:
        """The cards that the tokens could mean, if they name just one."""
        if tokens not in self._cards_by_tokens:
            cards = self._vocabulary.read(tokens)
            meaning = cards.meanings[0] if cards and len(cards.meanings) == 1 else ()
            self._cards_by_tokens[tokens] = {card for card, color in meaning if not color}
        return self._cards_by_tokens[tokens]

    @cached_property
    def _seats_by_name(self) -> dict[Tokens, list[int]]:
        """The seats that each spelling stands for.

        A whole name comes first. Failing that, a name may lack its emoji, and a number is both the
        seat of that number and any name that has it, such as "Bot 2".
        """
        whole: dict[Tokens, list[int]] = {}
        other: dict[Tokens, list[int]] = {}
        for seat, name in enumerate(map(tokenize, self._names)):
            whole.setdefault(name, []).append(seat)
            plain = tuple(token for token in name if not is_emoji(token))
            numbers = [(token,) for token in (str(seat), *name) if token.isdigit()]
            for spelling in (plain, ("seat", str(seat)), *numbers):
                other.setdefault(spelling, []).append(seat)
        return other | {name: self._as_accented(seats) for name, seats in whole.items()}

    def _as_accented(self, seats: list[int]) -> list[int]:
        """Of seats whose names differ only by accents, the one as it was typed, or else all."""
        if len(seats) == 1:
            return seats
        typed = name_key(self._text)
        return [seat for seat in seats if occurs_in(typed, name_key(self._names[seat]))] or seats


@lru_cache(maxsize=256)
def _fillers_of(verb: str, language: Language) -> frozenset[Tokens]:
    """The words that may stand around a verb's arguments: "my hand with" in a swap."""
    kinds = ("filler", "article", "polite", f"object {verb}")
    return frozenset().union(*(typed_tokens(kind, language) for kind in kinds))


def _skip(fillers: frozenset[Tokens], most: int, starts: set[Tokens]) -> set[Tokens]:
    """The token sequences, and each of them without up to `most` fillers at its start."""
    newest = starts
    for _ in range(most):
        newest = {rest for start in newest for rest in rests_after(fillers, start)}
        starts = starts | newest
    return starts
