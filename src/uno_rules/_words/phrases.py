"""A message is a template with facts. It becomes a sentence only when somebody reads it."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from string import Formatter
from typing import Any

import attrs

from .._util.text import N_
from .languages import ENGLISH, Lang, Language, language_of

Name = Callable[[int], str]
"""Gives the name of the player in a seat."""
Names = Sequence[str] | Mapping[int, str] | None


@attrs.frozen(init=False)
class Phrase:
    """A template and the facts that fill it: `Phrase("{seat:name} passes.", seat=2)`."""

    template: str
    params: Mapping[str, Any] = attrs.field(hash=False)

    def __init__(self, template: str, /, **params: object) -> None:
        self.__attrs_init__(template, params)

    def __str__(self) -> str:
        return Narrator("seat {}".format).say(self)

    def plain_params(self) -> dict[str, Any]:
        return {key: _as_json(value) for key, value in self.params.items()}

    def to_data(self) -> dict[str, Any]:
        inner = {k: it.to_data() if isinstance(it, Phrase) else it for k, it in self.params.items()}
        return {"": self.template, **inner}

    @classmethod
    def from_data(cls, data: Any) -> Any:
        if not (isinstance(data, dict) and "" in data):
            return data
        return cls(data[""], **{key: cls.from_data(it) for key, it in data.items() if key})


def _as_json(value: object) -> object:
    if isinstance(value, tuple | list):
        return [_as_json(item) for item in value]
    return value if value is None or isinstance(value, int | float) else str(value)


class Narrator(Formatter):
    """Fills templates. After a colon, a placeholder says what its value is."""

    def __init__(self, name: Name, language: Language = ENGLISH) -> None:
        self.name, self.language = name, language

    @classmethod
    def for_reader(
        cls, lang: Lang, names: Names = None, nameless: str = "Seat {seat}"
    ) -> "Narrator":
        language = language_of(lang)
        known = names if isinstance(names, Mapping) else dict(enumerate(names or ()))

        def name(seat: int) -> str:
            return str(known[seat]) if seat in known else language._text(nameless).format(seat=seat)

        return cls(name, language)

    def say(self, phrase: Phrase) -> str:
        template = self.language._text(phrase.template)
        # Without facts it is plain text, whatever braces it holds.
        return self.vformat(template, (), phrase.params) if phrase.params else template

    def fill(self, template: str, /, **params: object) -> str:
        return self.say(Phrase(template, **params))

    def format_field(self, value: Any, format_spec: str) -> str:
        if value is None:  # a field that this reader may not see
            return "?"
        if isinstance(value, Phrase):
            return self.say(value)
        if isinstance(value, tuple | list):
            return self._several(value, format_spec)
        if hasattr(value, "_format_with"):  # a card or an action
            return str(value._format_with(self, format_spec))
        match format_spec:
            case "name":
                return self.name(value) if isinstance(value, int) else self._word("word", value)
            case "cards":
                return self.language._counted("{count} card", "{count} cards", value)
            case "points":
                return self.language._counted("{count} point", "{count} points", value)
            case "color" | "word":
                return self._word(format_spec, value)
            case "each" | "either":
                return str(value)
        return format(value, format_spec)

    def _word(self, context: str, word: object) -> str:
        language = self.language
        return str(word) if language is ENGLISH else language._term(context, str(word))

    def _several(self, values: Sequence[Any], format_spec: str) -> str:
        words = [self.format_field(value, format_spec) for value in values]
        if not words:
            return self.fill("none")
        if hasattr(values[0], "rank"):
            return " ".join(words) if self.language._is_english else self._in_a_row(words)
        if format_spec == "each" or len(words) == 1:
            return self._in_a_row(words)
        ends = {"first": self._in_a_row(words[:-1]), "second": words[-1]}
        if format_spec in ("color", "either", "label"):
            return self.fill("{first} or {second}", **ends)
        return self.fill("{first} and {second}", **ends)

    def _in_a_row(self, words: list[str]) -> str:
        template = N_("{first}, {second}")
        template = self.language._text(template)
        return reduce(lambda first, second: template.format(first=first, second=second), words)
