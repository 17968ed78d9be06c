"""UNO as a PettingZoo AEC environment (extra `pettingzoo`)."""

from .._values.publishing import publish as _publish
from ._environment import UnoEnv, env

__all__ = ["UnoEnv", "env"]

_publish(globals())
