"""What a bot must offer, and what all of our own bots share."""

import random
from typing import Any, ClassVar, Protocol

import attrs

from .._game.view import View
from .._values.actions import Action
from .._values.errors import ConfigError

Z_95 = 1.959964  # 95% of a normal distribution lies within this many standard deviations


@attrs.frozen
class Estimate:
    """A figure that was estimated from samples, and its 95% interval.

    The interval's ends, `low` and `high`, are `None` if there were too few samples for one.
    """

    value: float
    low: float | None
    high: float | None


class Bot(Protocol):
    """Anything that picks actions from views.

    A bot may also have `observe_view(view)`. It is then given its seat's view of the first deal
    and of every action, its own included, before it is asked to act.
    """

    def act(self, view: View) -> Action | None:
        """Choose one of the view's legal actions, or `None` to do nothing.

        On the seat's turn, `None` stands for the default move.
        """


class Adviser(Bot, Protocol):
    """A bot that can also say what it thinks of each move. `make_bot("search")` gives one."""

    def observe_view(self, view: View) -> None:
        """Take note of the seat's view of the deal, and then of every action, in order.

        The same view twice in a row counts once. It also works without them, but then knows less.
        """

    def advise(self, view: View) -> tuple[tuple[Action, Estimate], ...]:
        """Estimate the chance to win the round after each action that is worth a thought.

        That is the chance that the seat's side goes out next, and the best action comes first. A
        play comes only with its UNO call, a long list is cut short, and it is empty if the seat
        has nothing sensible to do. The interval covers the luck of the sampled deals, not any
        error in how it judges a position.

        Examples:
            >>> state = uno.from_position(None, ["R1", "B1 B2"], "R3")
            >>> action, chance = make_bot("search", seed=1).advise(state.view(0))[0]
            >>> print(action, chance.value)
            0 play R1 1.0
        """


class BuiltInBot:
    """The base of the bots that `make_bot` makes. All their randomness comes from `rng`."""

    name: ClassVar[str]

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def act(self, view: View) -> Action | None:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<the {self.name} bot>"

    def __getstate__(self) -> dict[str, Any]:
        return {"chance": self.rng}  # the key that released pickles use

    def __setstate__(self, stored: dict[str, Any]) -> None:
        self.rng = stored["chance"]


def require_type(value: object, kind: type) -> None:
    """Raise `ConfigError` if a state, a view and a record were mixed up."""
    if not isinstance(value, kind):
        raise ConfigError(f"this takes a {kind.__name__}, not a {type(value).__name__}")
