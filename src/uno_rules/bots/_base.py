"""What a bot must offer, and what all of our own bots share."""

import random
from typing import Any, ClassVar, Protocol

from .._game.view import View
from .._values.actions import Action


class Bot(Protocol):
    """Anything that picks actions from views.

    A bot may also have `observe_view(view)`. It is then given its seat's view of the first deal
    and of every action, its own included, before it is asked to act.
    """

    def act(self, view: View) -> Action | None:
        """Choose what the view's seat does.

        Args:
            view: What the seat may know.

        Returns:
            One of the view's legal actions, or `None` to do nothing. On the seat's turn, `None`
                stands for the default move.
        """


class BuiltInBot:
    """The base of the bots that `make_bot` makes. All their randomness comes from `rng`."""

    name: ClassVar[str]

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def __repr__(self) -> str:
        return f"<the {self.name} bot>"

    def __getstate__(self) -> dict[str, Any]:
        return {"chance": self.rng}  # the key that released pickles use

    def __setstate__(self, stored: dict[str, Any]) -> None:
        self.rng = stored["chance"]
