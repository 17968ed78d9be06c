"""The errors that are meant for developers. Those for players are in `_values/errors.py`."""

from collections.abc import Iterable
from typing import Any


class UnoError(ValueError):
    """The base of every error of this library."""


class ConfigError(UnoError):
    """The rules, the number of players, the position or the language cannot be used.

    `reason` is English text, or a `Phrase` so that catalogues can translate it.
    """

    keys: tuple[str, ...] = ()
    """The dotted keys of the config that are at fault, as `Rules.with_setting` takes them. A
    converter or validator of a plugin's option may give just the name of its field."""
    _reason: Any = None
    _words: Any = (), ()  # those of the table, for its plugins' messages

    def __init__(self, reason: object = "", *, keys: Iterable[str] = ()) -> None:
        super().__init__(str(reason))
        self.keys, self._reason = tuple(keys), reason

    def describe(self, *, lang: Any = "en") -> str:
        """Tell a player the reason, in one line. Keys and values stay as a config spells them."""
        if hasattr(self._reason, "describe"):
            return str(self._reason.describe(lang=lang, rules=self))
        return str(self)


class PluginError(ConfigError):
    """A plugin that is switched on is faulty. The message names it."""


class SaveError(UnoError):
    """A saved state, record or room cannot be opened."""
