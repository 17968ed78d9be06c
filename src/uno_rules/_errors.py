"""The errors that are meant for developers. Those for players are in `_values/errors.py`."""


class UnoError(ValueError):
    """The base of every error of this library."""


class ConfigError(UnoError):
    """The rules, the number of players, the position or the language cannot be used."""


class PluginError(ConfigError):
    """A plugin that is switched on is faulty. The message names it."""


class SaveError(UnoError):
    """A saved state, record or room cannot be opened."""
