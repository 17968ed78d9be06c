"""The rules of UNO as immutable state transitions, with house rules as plugins."""

from . import events
from . import plugin as _plugin
from ._engine.facts import Backs
from ._game.starting import from_position, new_game
from ._game.state import State
from ._game.view import View
from ._rules.files import load_rules
from ._rules.rules import Rules
from ._saving.pickles import install as _install_pickling
from ._saving.records import Record
from ._saving.states import dumps, loads
from ._values.actions import (
    Action,
    CallUno,
    Catch,
    Challenge,
    Choice,
    ChooseColor,
    Deal,
    Draw,
    End,
    Join,
    Leave,
    Pass,
    Penalize,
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
from ._values.publishing import publish as _publish

__all__ = [
    "Action",
    "Backs",
    "CallUno",
    "Card",
    "Catch",
    "Challenge",
    "Choice",
    "ChooseColor",
    "ConfigError",
    "Deal",
    "Draw",
    "End",
    "IllegalAction",
    "Join",
    "Leave",
    "NotationError",
    "Pass",
    "Penalize",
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

_publish(globals())
_publish(vars(_plugin))
_install_pickling()
