"""Everything that the library raises on purpose."""


class UnoError(ValueError):
    """The base of every error of this library."""


class IllegalAction(UnoError):
    """The rules refuse this action. The state is unchanged, and the message is safe to post."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        """A stable word for the cause, such as `not_your_turn`."""

    def __str__(self) -> str:
        return str(self.args[1])


class ConfigError(UnoError):
    """The rules, the number of players or the position cannot be used."""


class PluginError(ConfigError):
    """A variant that is switched on is faulty. The message names it."""


class NotationError(UnoError):
    """This is not the way to write a card or an action."""


class SaveError(UnoError):
    """A saved state or record cannot be opened."""
