"""The base of all events, and the marks that say who sees a field. Nobody sees an unmarked one."""

from typing import Annotated, Any, ClassVar, TypeVar

import attrs

from .._text import capitalized, printable, sentence_case, snake_case
from .._words.languages import AnyRules, Lang, folders_beside, language_of
from .._words.phrases import Name, Names, Narrator, Phrase, Style, suggest
from .json_data import to_json_data
from .value_types import cached_by_class, field_types

# Who sees what

_T = TypeVar("_T")
_COLLECTIONS = (tuple, list, frozenset, set)


class SeenBy:
    """Marks a field of an event or of a memory as visible to certain seats only.

    `cards: Annotated[tuple[Card, ...] | None, SeenBy("seat")]` shows `cards` to `seat` alone. In
    the others' events the field is `None`, and their view of a memory leaves it out. Each of
    `fields` names another field of the same class, which holds a seat or several.
    """

    def __init__(self, *fields: str) -> None:
        self._fields = fields

    def _includes(self, seat: int | None, value: object) -> bool:
        """Whether one of these fields of the value holds the seat."""
        for name in self._fields if seat is not None else ():
            holders = getattr(value, name)
            if seat == holders or (isinstance(holders, _COLLECTIONS) and seat in holders):
                return True
        return False


EVERYONE = SeenBy()
Public = Annotated[_T, EVERYONE]
"""Shows a field to every seat and spectator: `count: Public[int]`."""


@cached_by_class
def field_audiences(kind: Any) -> dict[str, SeenBy | None]:
    """The `SeenBy` mark of each field of a class, or `None`. A wrong mark raises `TypeError`."""
    types, names = field_types(kind), [field.name for field in attrs.fields(kind)]
    found = {}
    for name in names:
        marks = types[name].marks if name in types else ()
        found[name] = audience = next((it for it in marks if isinstance(it, SeenBy)), None)
        for holder in audience._fields if audience else ():
            if not isinstance(holder, str) or not (holder in names or hasattr(kind, holder)):
                raise TypeError(
                    f"{kind.__name__}.{name} is SeenBy({holder!r}), which is no field; "
                    f"{suggest(holder, names)}"
                )
    return found


@cached_by_class
def is_all_public(kind: Any) -> bool:
    return set(field_audiences(kind).values()) == {EVERYONE}


def visible_fields(value: object, seat: int | None) -> dict[str, Any]:
    """The fields of an event or a memory that this seat may see, by name."""
    visible = {}
    for name, audience in field_audiences(type(value)).items():
        if audience is EVERYONE or (audience and audience._includes(seat, value)):
            visible[name] = getattr(value, name)
    return visible


def redacted_events(events: tuple[_T, ...], seat: int | None) -> tuple[_T, ...]:
    """The events as this seat may see them. One with no visible field is left out."""
    seen = []
    for event in events:
        if shown := event if is_all_public(type(event)) else _redacted(event, seat):
            seen.append(shown)
    return tuple(seen)


def _redacted(value: _T, seat: int | None) -> _T | None:
    """The value with `None` in the fields that the seat may not see; `None` if it sees none."""
    visible, fields = visible_fields(value, seat), field_audiences(type(value))
    if not visible:
        return None
    if len(visible) == len(fields):
        return value
    # Not `attrs.evolve`: the class's own validators need not allow `None`.
    copy = object.__new__(type(value))
    for name in fields:
        object.__setattr__(copy, name, visible.get(name))
    return copy


# The event itself


@attrs.frozen(weakref_slot=False)
class Event:
    """Something that happened. A plugin's own events are frozen attrs subclasses."""

    wording: ClassVar[str] = ""
    """Its line, with fields as placeholders: `"{seat:name} is hot!"`. Catalogues translate it."""

    def describe(
        self,
        names: Names = None,
        *,
        lang: Lang = "en",
        style: Style = "short",
        rules: AnyRules | None = None,
    ) -> str:
        """Tell what happened, in one line of plain text. Escape it yourself for HTML or Markdown.

        Args:
            names: The players' names by seat number.
            lang: A language's tag, or what `load_language` returned.
            style: How cards are written: `"short"` is `BS` in English and by name in other
                languages, `"names"` is "blue skip", and `"emoji"` is "🔵 blue skip".
            rules: The table's rules, for the words that its config and its plugins bring.

        Raises:
            ConfigError: There is no such language or style.

        Examples:
            >>> state = uno.from_position(None, ["BS R1", "G1"], top="B3").apply("0 play BS")
            >>> state.events[0].describe(["Ann", "Bo"], style="names")
            'Ann plays blue skip.'
        """
        language = language_of(lang, rules)
        if rules is None:  # a plugin's event brings the catalogues that translate it
            language = language._at_table((folders_beside(type(self)), ()))
        return self._describe_with(Narrator.for_reader(language, names, style=style))

    def narrate(self, name: Name) -> str:
        """Word the event for every language. Override this where a `wording` is not enough.

        `name(seat)` gives a player's name. Fields that the reader may not see are `None`.
        """
        return Narrator(name).say(self._phrase())

    def _describe_with(self, narrator: Narrator) -> str:
        if type(self).narrate is not Event.narrate:
            return printable(self.narrate(narrator.name))
        phrase = self._phrase()
        line = printable(narrator.say(phrase))
        starts_with_card = narrator.language._text(phrase.template).startswith("{card")
        return capitalized(line) if starts_with_card and not narrator.uses_notation else line

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain JSON data, and the class's name in snake case as `type`."""
        return {**to_json_data(self), "type": snake_case(type(self).__name__)}

    def _phrase(self) -> Phrase:
        """The `wording` with the fields as parameters, or else a list of the fields."""
        if isinstance(wording := type(self).wording, str) and wording:
            return Phrase(wording, **attrs.asdict(self, recurse=False))
        fields = self.to_dict()
        title = sentence_case(fields.pop("type"))
        details = ", ".join(f"{key} {value}" for key, value in fields.items() if value is not None)
        line = f"{title}: {details}." if details else f"{title}."
        return Phrase(line)
