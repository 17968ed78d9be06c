"""`policy_bot`: a trained policy as a bot."""

from collections.abc import Callable
from typing import Any

import attrs

from .._game.view import View
from .._util.text import short_repr
from .._values.actions import Action, Deal
from .._values.cards import Card
from .._values.errors import ConfigError
from ..bots import Bot
from ._encoding import cached_encoding

Policy = Callable[[Any, Any], Any]


def policy_bot(policy: Policy) -> "_PolicyBot":
    """Make a bot of a policy that was trained in one of the environments.

    Args:
        policy: A function of an observation and a mask that returns a step's number. It is asked
            for every step, also where only one is open.

    Returns:
        A bot with `act(view)`, which raises `IllegalAction` if the policy takes a masked step. It
            can go straight into the `bots` of `simulate`, or the `opponents` of an environment.

    Raises:
        ConfigError: If `policy` cannot be called.

    Examples:
        >>> bot = policy_bot(lambda observation, mask: mask.argmax())
        >>> print(bot.act(uno.from_position(None, ["R1 G2 G4", "B1"], top="R3").view(0)))
        0 play R1
    """
    if not callable(policy):
        raise ConfigError(
            f"a policy is a function of an observation and a mask, not {short_repr(policy)}"
        )
    return _PolicyBot(policy)


@attrs.frozen
class _PolicyBot:
    """A bot, and also a factory that gives this same bot for any seed."""

    policy: Policy

    def act(self, view: View) -> Action | None:
        """Ask the policy for steps until they make an action, or decline."""
        legal = view.legal_actions()
        if not legal:
            return None
        if isinstance(legal[0], Deal):  # the environments deal, so no policy has learnt to
            return legal[0]
        encoding = cached_encoding(view.rules, len(view.hands))
        taken: Action | tuple[Card, ...] | None = ()
        while isinstance(taken, tuple):
            step = self.policy(encoding.observation(view, taken), encoding.mask(view, taken))
            taken = encoding.take(view, step, taken)
        return taken

    def __call__(self, seed: int) -> Bot:
        return self

    @property
    def __name__(self) -> str:
        """What a simulation's report calls the bot."""
        return str(getattr(self.policy, "__name__", "policy"))

    def __reduce__(self) -> tuple[Any, ...]:
        return policy_bot, (self.policy,)
