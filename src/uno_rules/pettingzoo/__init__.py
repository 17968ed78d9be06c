"""UNO for reinforcement learning, on PettingZoo and Gymnasium (extra `pettingzoo`)."""

from .._util.pickling import publish as _publish
from ._encoding import Encoding
from ._environment import UnoEnv, env
from ._policy import policy_bot
from ._single_agent import SingleAgentEnv, single_agent_env

__all__ = ["Encoding", "SingleAgentEnv", "UnoEnv", "env", "policy_bot", "single_agent_env"]

_publish(globals())
