"""UNO as a PettingZoo AEC environment (extra `pettingzoo`)."""

from ._environment import UnoEnv, env

__all__ = ["UnoEnv", "env"]
