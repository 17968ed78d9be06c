"""Computer players. They see only a view, and play under any rules."""

from .._util.pickling import publish as _publish
from ._base import Adviser, Bot
from ._built_in import BOT_NAMES, make_bot
from ._estimates import Estimate
from ._lineup import Lineup
from ._sampling import sample_state

__all__ = ["BOT_NAMES", "Adviser", "Bot", "Estimate", "Lineup", "make_bot", "sample_state"]

_publish(globals())
