"""Computer players. They see only a view, and play under any rules."""

from .._util.pickling import publish as _publish
from ._kinds import BOT_NAMES, Bot, make_bot
from ._sampling import sample_state

__all__ = ["BOT_NAMES", "Bot", "make_bot", "sample_state"]

_publish(globals())
