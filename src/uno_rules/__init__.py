"""The rules of UNO as immutable state transitions, with house rules as plugins."""

from . import events
from ._config.files import load_rules
from ._config.rules import Rules
from ._games import from_position, new_game
from ._saving.records import Record
from ._saving.states import dumps, loads
from ._state import State
from ._values.actions import (
    Action,
    CallUno,
    Catch,
    Challenge,
    Choice,
    ChooseColor,
    Deal,
    Draw,
    Join,
    Leave,
    Pass,
    Play,
)
from ._values.cards import Card, parse_card
from ._values.errors import (
    ConfigError,
    IllegalAction,
    NotationError,
    PluginError,
    SaveError,
    UnoError,
)
from ._values.notation import parse_action
from ._view import View

__all__ = [
    "Action",
    "CallUno",
    "Card",
    "Catch",
    "Challenge",
    "Choice",
    "ChooseColor",
    "ConfigError",
    "Deal",
    "Draw",
    "IllegalAction",
    "Join",
    "Leave",
    "NotationError",
    "Pass",
    "Play",
    "PluginError",
    "Record",
    "Rules",
    "SaveError",
    "State",
    "UnoError",
    "View",
    "dumps",
    "events",
    "from_position",
    "load_rules",
    "loads",
    "new_game",
    "parse_action",
    "parse_card",
]
