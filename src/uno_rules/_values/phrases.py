"""A message is a template with facts. It becomes a sentence only when somebody reads it."""

from collections.abc import Callable, Mapping
from string import Formatter
from typing import Any

import attrs

from .cards import Card, spell
from .text import count_of, listed

Name = Callable[[int], str]
"""Gives the name of the player in a seat."""


@attrs.frozen(init=False)
class Phrase:
    """A template and the facts that fill it: `Phrase("{seat:name} passes.", seat=2)`."""

    template: str
    params: Mapping[str, Any] = attrs.field(hash=False)

    def __init__(self, template: str, /, **params: object) -> None:
        self.__attrs_init__(template, params)


class Narrator(Formatter):
    """Fills templates. After a colon, a placeholder says what its value is."""

    def __init__(self, name: Name) -> None:
        self._name = name

    def say(self, phrase: Phrase) -> str:
        # Without facts it is plain text, whatever braces it holds.
        return (
            self.vformat(phrase.template, (), phrase.params) if phrase.params else phrase.template
        )

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Phrase):
            return self.say(value)
        if isinstance(value, tuple | list):
            return self._several(value, format_spec)
        match format_spec:
            case "name":
                return self._name(value) if isinstance(value, int) else str(value)
            case "cards":
                return count_of(value, "card")
            case "points":
                return count_of(value, "point")
            case "color" | "word":
                return str(value)
        return format(value, format_spec)

    def _several(self, values: Any, format_spec: str) -> str:
        if values and isinstance(values[0], Card):
            return spell(values)
        words = [self.format_field(value, format_spec) for value in values]
        return listed(words, "or" if format_spec == "color" else "and")


PLAIN_NARRATOR = Narrator("seat {}".format)
