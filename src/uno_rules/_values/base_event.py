"""The base of all events."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from .phrases import Name, Narrator, Phrase
from .plain import plain
from .text import printable, sentence_case, snake_case


@attrs.frozen(weakref_slot=False)
class Event:
    """Something that happened. A variant's own events are frozen attrs subclasses."""

    def describe(self, names: Sequence[str] | Mapping[int, str] | None = None) -> str:
        """One line of English, with the players' names by seat number.

        Control characters in names are escaped. Escape the line yourself for HTML or Markdown.
        """
        known = names if isinstance(names, Mapping) else dict(enumerate(names or ()))
        return printable(self.narrate(lambda seat: str(known.get(seat, f"Seat {seat}"))))

    def narrate(self, name: Name) -> str:
        """Override this to word an event. A field that the reader may not see is `None`."""
        return Narrator(name).say(self._phrase())

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain JSON data, with the class's name in snake case as `type`."""
        return {**plain(self), "type": snake_case(type(self).__name__)}

    def _phrase(self) -> Phrase:
        facts = self.to_dict()
        title = sentence_case(facts.pop("type"))
        details = ", ".join(f"{key} {value}" for key, value in facts.items() if value is not None)
        return Phrase(f"{title}: {details}." if details else f"{title}.")
