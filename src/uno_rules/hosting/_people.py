"""Who is in a room: ids, names and seats."""

from itertools import count

import attrs

from .._util.text import printable, short_repr
from .._values.errors import ConfigError
from .._words.languages import Language
from .._words.typed_text import tokenize
from ._outbox import PlayerId

_LONGEST_NAME, _LONGEST_ID = 40, 200


@attrs.define(eq=False)
class Person:
    id: PlayerId | None
    """`None` for a bot."""
    name: str
    language: Language | None = None
    bot: str | None = None
    seat: int | None = None
    missed_turns: int = 0
    has_left: bool = False
    """A finisher who has left is still seated, until the round ends."""


class People(list[Person]):
    def by_id(self, player: PlayerId) -> Person | None:
        is_id = type(player) is int or (isinstance(player, str) and len(player) <= _LONGEST_ID)
        if not is_id:
            raise ConfigError(
                f"a player's id is a whole number or at most {_LONGEST_ID} characters of text, "
                f"not {short_repr(player)}"
            )
        return next((person for person in self if person.id == player), None)

    def in_seat(self, seat: int) -> Person:
        return next(person for person in self if person.seat == seat)

    def names(self) -> dict[int, str]:
        return {person.seat: person.name for person in self if person.seat is not None}

    def present(self) -> list[Person]:
        return [person for person in self if not person.has_left]

    def humans(self) -> list[Person]:
        return [person for person in self.present() if person.id is not None]

    def free_name(self, wanted: object) -> str:
        """One line of text, which nobody could take for another player's name."""
        name = printable(" ".join(str(wanted)[: 4 * _LONGEST_NAME].split()))[:_LONGEST_NAME] or "?"
        taken = {tokenize(person.name) for person in self}
        names = (name if number == 1 else f"{name} ({number})" for number in count(1))
        return next(it for it in names if tokenize(it) not in taken)
