"""The base of all events."""

from typing import Any, ClassVar

import attrs

from .._util.text import printable, sentence_case, snake_case
from .._words.languages import Lang
from .._words.phrases import Name, Names, Narrator, Phrase
from .json_data import to_json_data


@attrs.frozen(weakref_slot=False)
class Event:
    """Something that happened. A plugin's own events are frozen attrs subclasses."""

    wording: ClassVar[str] = ""
    """Its line, with fields as placeholders: `"{seat:name} is hot!"`. Catalogues translate it."""

    def describe(self, names: Names = None, *, lang: Lang = "en") -> str:
        """One line of narration, with the players' names by seat number.

        Control characters in names are escaped. Escape the line yourself for HTML or Markdown.
        """
        return self._line(Narrator.for_reader(lang, names))

    def narrate(self, name: Name) -> str:
        """Override this to word an event in code, in one language. Hidden fields are `None`."""
        return Narrator(name).say(self._phrase())

    def _describe_with(self, narrator: Narrator) -> str:
        if type(self).describe is not Event.describe:  # a plugin's own may take no language
            return printable(self.describe([narrator.name(seat) for seat in range(100)]))
        return self._line(narrator)

    def _line(self, narrator: Narrator) -> str:
        if type(self).narrate is not Event.narrate:
            return printable(self.narrate(narrator.name))
        return printable(narrator.say(self._phrase()))

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain JSON data, with the class's name in snake case as `type`."""
        return {**to_json_data(self), "type": snake_case(type(self).__name__)}

    def _phrase(self) -> Phrase:
        if isinstance(wording := type(self).wording, str) and wording:
            return Phrase(wording, **attrs.asdict(self, recurse=False))
        facts = self.to_dict()
        title = sentence_case(facts.pop("type"))
        details = ", ".join(f"{key} {value}" for key, value in facts.items() if value is not None)
        return Phrase(f"{title}: {details}." if details else f"{title}.")
