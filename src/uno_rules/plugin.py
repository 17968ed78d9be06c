"""Everything that a house rule needs."""

from ._config.fields import option
from ._config.hookspecs import hookimpl
from ._config.rules import Rules
from ._config.variant import Example, Paragraph, Variant
from ._engine.leads import playable_cards
from ._engine.table import Table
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
from ._values.answers import DrawStep, Face, Followers
from ._values.cards import Card, parse_card
from ._values.effects import (
    AddPenalty,
    Ask,
    Effect,
    KnockOut,
    MakeDraw,
    MoveHands,
    RedealHands,
    Remember,
    ReverseDirection,
    SkipSeats,
)
from ._values.event import Event, Name
from ._values.refusals import Refusal
from ._values.secrecy import Public, SeenBy

__all__ = [
    "Action",
    "AddPenalty",
    "Ask",
    "CallUno",
    "Card",
    "Catch",
    "Challenge",
    "Choice",
    "ChooseColor",
    "Deal",
    "Draw",
    "DrawStep",
    "Effect",
    "Event",
    "Example",
    "Face",
    "Followers",
    "Join",
    "KnockOut",
    "Leave",
    "MakeDraw",
    "MoveHands",
    "Name",
    "Paragraph",
    "Pass",
    "Play",
    "Public",
    "RedealHands",
    "Refusal",
    "Remember",
    "ReverseDirection",
    "Rules",
    "SeenBy",
    "SkipSeats",
    "Table",
    "Variant",
    "hookimpl",
    "option",
    "parse_card",
    "playable_cards",
]
