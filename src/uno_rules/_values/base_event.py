"""The base of all events."""

from typing import Any, ClassVar

import attrs

from .._util.text import capitalized, printable, sentence_case, snake_case
from .._words.languages import Lang
from .._words.phrases import Name, Names, Narrator, Phrase, Style
from .json_data import to_json_data

OMIT_DEFAULT = "uno_rules.omit_default"
"""In a field's metadata: `to_dict` leaves its default out, so released games give the same data."""


@attrs.frozen(weakref_slot=False)
class Event:
    """Something that happened. A plugin's own events are frozen attrs subclasses."""

    wording: ClassVar[str] = ""
    """Its line, with fields as placeholders: `"{seat:name} is hot!"`. Catalogues translate it."""

    def describe(self, names: Names = None, *, lang: Lang = "en", style: Style = "short") -> str:
        """Tell what happened, in one line.

        Args:
            names: The players' names by seat number.
            lang: A language's tag, or what `load_language` returned.
            style: How cards are written: `"short"` is `BS` in English and by name in other
                languages, `"names"` is "blue skip", and `"emoji"` is "🔵 blue skip".

        Returns:
            Plain text, with control characters escaped. Escape it yourself for HTML or Markdown.

        Raises:
            ConfigError: There is no such language or style.

        Examples:
            >>> state = uno.from_position(None, ["BS R1", "G1"], top="B3").apply("0 play BS")
            >>> state.events[0].describe(["Ann", "Bo"], style="names")
            'Ann plays blue skip.'
        """
        return self._line(Narrator.for_reader(lang, names, style=style))

    def narrate(self, name: Name) -> str:
        """Word the event in English. Override this where a `wording` is not enough.

        Args:
            name: Gives the name of the player in a seat.

        Returns:
            The line for every language. Fields that the reader may not see are `None`.
        """
        return Narrator(name).say(self._phrase())

    def _describe_with(self, narrator: Narrator) -> str:
        """The event's line, from a plugin's own `describe` if it has one."""
        if type(self).describe is not Event.describe:  # a plugin's own may take no language
            return printable(self.describe([narrator.name(seat) for seat in range(100)]))
        return self._line(narrator)

    def _line(self, narrator: Narrator) -> str:
        """The event's line, from a plugin's own `narrate` if it has one."""
        if type(self).narrate is not Event.narrate:
            return printable(self.narrate(narrator.name))
        phrase = self._phrase()
        line = printable(narrator.say(phrase))
        starts_with_card = narrator.language._text(phrase.template).startswith("{card")
        return capitalized(line) if starts_with_card and not narrator.uses_notation else line

    def to_dict(self) -> dict[str, Any]:
        """Turn the event into plain JSON data.

        Returns:
            The fields, and the class's name in snake case as `type`.
        """
        data = {**to_json_data(self), "type": snake_case(type(self).__name__)}
        for field in attrs.fields(type(self)):
            if field.metadata.get(OMIT_DEFAULT) and data[field.name] == field.default:
                del data[field.name]
        return data

    def _phrase(self) -> Phrase:
        """The `wording` with the fields as parameters, or else a list of the fields."""
        if isinstance(wording := type(self).wording, str) and wording:
            return Phrase(wording, **attrs.asdict(self, recurse=False))
        fields = self.to_dict()
        title = sentence_case(fields.pop("type"))
        details = ", ".join(f"{key} {value}" for key, value in fields.items() if value is not None)
        line = f"{title}: {details}." if details else f"{title}."
        return Phrase(line)
