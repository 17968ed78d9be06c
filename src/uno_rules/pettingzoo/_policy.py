"""A trained policy as a bot."""

from collections.abc import Callable
from typing import Any

import attrs

from .._game.view import View
from .._values.actions import Action, Deal
from .._values.cards import Card
from ..bots import Bot
from ._encoding import encoding_of

Policy = Callable[[Any, Any], Any]


@attrs.frozen
class _PolicyBot:
    policy: Policy

    def act(self, view: View) -> Action | None:
        legal = view.legal_actions()
        if not legal or isinstance(legal[0], Deal):  # the environments deal for their agents
            return next(iter(legal), None)
        encoding = encoding_of(view.rules, len(view.hands))
        taken: Action | tuple[Card, ...] | None = ()
        while isinstance(taken, tuple):
            step = self.policy(encoding.observation(view, taken), encoding.mask(view, taken))
            taken = encoding.take(view, step, taken)
        return taken

    def __call__(self, seed: int) -> Bot:
        return self

    @property
    def __name__(self) -> str:
        return str(getattr(self.policy, "__name__", "policy"))

    def __reduce__(self) -> tuple[Any, ...]:
        return policy_bot, (self.policy,)


def policy_bot(policy: Policy) -> _PolicyBot:
    """A bot made of `policy(observation, mask)`, which gives a step as in the environments.

    It can go straight into the `bots` of `simulate`, and among the `opponents` of an environment.
    """
    return _PolicyBot(policy)
