"""Wording things for a reader: the names of cards, and messages as templates with parameters."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from string import Formatter
from typing import Any, Literal, Self, get_args

import attrs

from .._errors import ConfigError
from .._text import N_, closest_match, printable, short_repr
from .languages import ENGLISH, AnyRules, Lang, Language, language_of


def color_name(color: str, lang: Lang = "en", *, rules: AnyRules | None = None) -> str:
    """Name a colour, in lower case. One that no catalogue knows keeps its own name.

    `rules` brings the names that the table's plugins give their colours.

    Examples:
        >>> uno.color_name("red", "es")
        'rojo'
    """
    return language_of(lang, rules)._term("color", color)


def card_name(color: str | None, rank: str, language: Language) -> str:
    """The name of a card, such as "blue skip". `color` is `None` for a wild."""
    if color is None:
        return rank_name(rank, language)
    template = language._text(N_("{color} {rank}"))
    return template.format(color=color_name(color, language), rank=rank_name(rank, language))


def rank_name(rank: str, language: Language) -> str:
    """The name of a rank. One that no catalogue knows is read as spelt: `WGIFT` is "wild gift"."""
    if name := language._term("rank", rank, ""):
        return name
    if rank.startswith("W"):
        return f"{language._term('rank', 'W')} {rank[1:].lower()}"
    return rank.lower()


# Phrases

Name = Callable[[int], str]
"""Gives the name of the player in a seat."""
Names = Sequence[str] | Mapping[int, str] | None
"""The players' names by seat number."""
Style = Literal["short", "names", "emoji"]
"""How cards are written: `BS` (in English only), "blue skip", or "🔵 blue skip"."""

_DOUBLE_STOPS = ("?.", "\N{FULLWIDTH QUESTION MARK}。")
_NAMELESS = N_("Seat {seat}")


@attrs.frozen(init=False)
class Phrase:
    """An English template and the values that fill it. Catalogues translate it for each reader.

    Examples:
        >>> Phrase("{seat:name} passes.", seat=1).describe(["Ann", "Bo"], lang="es")
        'Bo pasa.'
    """

    template: str
    params: Mapping[str, Any] = attrs.field(hash=False)

    def __init__(self, template: str, /, **params: object) -> None:
        self.__attrs_init__(template, params)

    def __str__(self) -> str:
        return Narrator("seat {}".format).say(self)

    def describe(
        self,
        names: Names = None,
        *,
        lang: Lang = "en",
        style: Style = "short",
        rules: AnyRules | None = None,
    ) -> str:
        """Word it as one line. The arguments are those of an event's `describe`."""
        narrator = Narrator.for_reader(lang, names, N_("seat {seat}"), style=style, rules=rules)
        return printable(narrator.say(self))

    def _plain_params(self) -> dict[str, Any]:
        """The parameters as JSON data, with cards, actions and inner phrases as text."""
        return {key: _as_json(value) for key, value in self.params.items()}


def _is_card(value: object) -> bool:
    """Whether it is a `Card`, which this layer cannot import."""
    return hasattr(value, "is_wild")


def _as_json(value: object) -> object:
    if isinstance(value, tuple | list):
        return [_as_json(item) for item in value]
    return value if value is None or isinstance(value, int | float) else str(value)


@attrs.frozen
class Narrator(Formatter):
    """Fills templates for one reader. After a colon, a placeholder says what its value is.

    | Placeholder | Value | Example |
    | --- | --- | --- |
    | `{x:name}` | a seat | Ann |
    | `{x:cards}`, `{x:points}`, `{x:presses}`, `{x:seconds}` | a count | 2 cards |
    | `{x:color}`, `{x:word}` | a colour; a verb or phase | red |
    | `{x:awaited}` | a phase | name a colour |
    | `{x:label}` | an action | play red 5 |
    | `{x:each}`, `{x:either}` | a list | a, b, c; a, b or c |
    """

    name: Name
    language: Language = ENGLISH
    style: Style = "short"
    penalty_unit: str = "cards"
    """What `{x:cards}` counts. A phrase sets it with a parameter of this name."""

    @classmethod
    def for_reader(
        cls,
        lang: Lang,
        names: Names = None,
        nameless: str = _NAMELESS,
        *,
        style: Style = "short",
        rules: AnyRules | None = None,
    ) -> Self:
        """A narrator for the arguments of a `describe`. `nameless` words a seat with no name."""
        if style not in (styles := get_args(Style)):
            raise ConfigError(f"there is no style {short_repr(style)}; {suggest(style, styles)}")
        language = language_of(lang, rules)
        known = names if isinstance(names, Mapping) else dict(enumerate(names or ()))

        def name(seat: int) -> str:
            return str(known[seat]) if seat in known else language._text(nameless).format(seat=seat)

        return cls(name, language, style)

    @property
    def uses_notation(self) -> bool:
        """Whether cards and actions are written in the short notation, and not by name."""
        return self.style == "short" and self.language._is_english

    def say(self, phrase: Phrase) -> str:
        """Translate a phrase and fill it in. Without parameters it is plain text, braces too."""
        template = self.language._text(phrase.template)
        unit = phrase.params.get("penalty_unit", self.penalty_unit)
        narrator = self if unit == self.penalty_unit else attrs.evolve(self, penalty_unit=unit)
        text = narrator.vformat(template, (), phrase.params) if phrase.params else template
        # A reason that ends in "did you mean …?" takes no full stop after it.
        return text[:-1] if "reason" in phrase.params and text.endswith(_DOUBLE_STOPS) else text

    def fill(self, template: str, /, **params: object) -> str:
        """Translate a template and fill it in."""
        return self.say(Phrase(template, **params))

    def format_field(self, value: Any, format_spec: str) -> str:
        """Word the value of one placeholder."""
        if value is None:  # a field that this reader may not see
            return "?"
        if isinstance(value, Phrase):
            return self.say(value)
        if isinstance(value, tuple | list):
            return self._list(value, format_spec)
        if _is_card(value):
            return self._card(value)
        if hasattr(value, "_format_with"):  # an action
            return str(value._format_with(self, format_spec))
        match format_spec:
            case "name" if isinstance(value, int):
                return self.name(value)
            case "name" | "word":
                return self._word("word", value)
            case "color":
                return self._with_emoji(str(value), self._word("color", value))
            case "awaited":
                awaited = self.language._term("awaited", value, "")
                return awaited or self.fill("make a choice: {phase:word}", phase=value)
            case "cards":
                return self._count_of_cards(value)
            case "points":
                return self.language._counted("{count} point", "{count} points", value)
            case "presses":
                return self.language._counted("{count} press", "{count} presses", value)
            case "seconds":
                return self.language._counted("{count} second", "{count} seconds", value)
            case "each" | "either":
                return str(value)
        return format(value, format_spec)

    def _is_in_notation(self, card: Any) -> bool:
        """Whether the card is written short. One that its table has named never is."""
        return self.uses_notation and not self.language._names_rank(card.rank)

    def _card(self, card: Any) -> str:
        if self._is_in_notation(card):
            return str(card)
        name = card_name(card.color, card.rank, self.language)
        return self._with_emoji(card.color or "wild", name)

    def _word(self, context: str, word: object) -> str:
        """A colour, verb or phase. Short English spells it as the code does, and reads no file."""
        if self.language._is_source and self.uses_notation:
            return str(word)
        return self.language._term(context, str(word), str(word).replace("_", " "))

    def _with_emoji(self, color: str, text: str) -> str:
        emoji = self.language._term("emoji", color, "") if self.style == "emoji" else ""
        return f"{emoji} {text}" if emoji else text

    def _count_of_cards(self, count: int) -> str:
        """So many cards, or so many of whatever else the penalty counts."""
        unit, language = self.penalty_unit, self.language
        if unit != "cards" and (amount := language._term("penalty", unit, "", count)):
            return amount
        return language._counted("{count} card", "{count} cards", count)

    def _list(self, values: Sequence[Any], format_spec: str) -> str:
        """Word each value, and join them with commas, "and" or "or"."""
        words = [self.format_field(value, format_spec) for value in values]
        if not words:
            return self.fill("none")
        if all(map(_is_card, values)):
            is_short = all(map(self._is_in_notation, values))
            return " ".join(words) if is_short else self._with_commas(words)
        if format_spec == "each" or len(words) == 1 or any(map(_is_card, values)):
            return self._with_commas(words)
        ends = {"first": self._with_commas(words[:-1]), "second": words[-1]}
        if format_spec in ("color", "either", "label"):
            return self.fill("{first} or {second}", **ends)
        return self.fill("{first} and {second}", **ends)

    def _with_commas(self, words: list[str]) -> str:
        template = self.language._text(N_("{first}, {second}"))
        return reduce(lambda first, second: template.format(first=first, second=second), words)


def suggest(word: object, known: Iterable[str]) -> Phrase:
    """The end of an error message: "did you mean" the nearest known word, or a list of them all."""
    known = list(dict.fromkeys(known))
    if isinstance(word, str) and (near := closest_match(word, known)):
        return Phrase("did you mean {near}?", near=repr(near))
    if known:
        return Phrase("choose from {known:each}", known=known)
    return Phrase("there is none to choose")
