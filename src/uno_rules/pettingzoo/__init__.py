"""UNO for reinforcement learning, on PettingZoo, Gymnasium and NumPy (extra `pettingzoo`).

Importing this module registers the id `uno_rules/Uno-v0` with Gymnasium.
"""

import gymnasium as _gymnasium

from .._storage.pickles import publish as _publish
from ._aec import UnoEnv, env
from ._batch import Batch, BatchEnv, batch_env
from ._encoding import Encoding, policy_bot
from ._single_agent import SingleAgentEnv, single_agent_env

__all__ = [
    "Batch",
    "BatchEnv",
    "Encoding",
    "SingleAgentEnv",
    "UnoEnv",
    "batch_env",
    "env",
    "policy_bot",
    "single_agent_env",
]

_publish(globals())
_gymnasium.register("uno_rules/Uno-v0", entry_point="uno_rules.pettingzoo:single_agent_env")
