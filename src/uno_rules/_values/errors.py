"""Everything that the library raises on purpose, and the two errors that players get to read."""

from typing import Any, Self

from .._errors import ConfigError, PluginError, SaveError, UnoError
from .._words.languages import Lang
from .._words.phrases import Names, Narrator, Phrase
from .._words.text import printable

__all__ = [
    "ConfigError",
    "IllegalAction",
    "NotationError",
    "PluginError",
    "SaveError",
    "UnoError",
    "unreadable",
]


class _ForPlayers(UnoError):
    _reason: dict[str, Any] | None = None  # a phrase as data, so that a pickle names no class

    def describe(self, names: Names = None, *, lang: Lang = "en") -> str:
        """The reason as one line, with the players' names by seat number."""
        return printable(Narrator.reading(lang, names, "seat {seat}").say(self._phrase()))

    @property
    def params(self) -> dict[str, Any]:
        """The facts in the message as plain JSON data, such as `card` and `seat`."""
        return self._phrase().plain_params()

    def _phrase(self) -> Phrase:
        return Phrase.from_data(self._reason) if self._reason else Phrase(str(self))

    def _because(self, reason: Phrase) -> Self:
        self._reason = reason.to_data()
        return self


class IllegalAction(_ForPlayers):
    """The rules refuse this action. The state is unchanged, and the message is safe to post."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        """A stable word for the cause, such as `not_your_turn`."""

    def __str__(self) -> str:
        return str(self.args[1])


class NotationError(_ForPlayers):
    """This text does not name a card, or does not name exactly one action."""


def unreadable(message: str, /, **params: object) -> NotationError:
    reason = Phrase(message, **params)
    return NotationError(str(reason))._because(reason)
