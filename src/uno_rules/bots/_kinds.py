"""Making our bots by name."""

import copyreg
import random
from functools import partial
from typing import Any, Protocol

from .._config.fields import read_value, read_word
from .._game.view import View
from .._values.actions import Action
from .._values.rng import resolve_seed
from ._search import SearchBot
from ._simple import EagerBot, RandomBot
from ._tips import TipsBot

BOT_NAMES = ("random", "eager", "tips", "search")
"""The names that `make_bot` knows."""


class Bot(Protocol):
    """Anything that picks actions from views."""

    def act(self, view: View) -> Action | None:
        """One of the view's legal actions; `None` out of turn, to let the chance go by."""


def make_bot(name: str, seed: int | None = None, *, playouts: int = 200) -> Bot:
    """A new bot. With the same seed and views it makes the same moves, within a release.

    `playouts` is the budget of `search` for each decision, from 1 to 1,000,000.
    """
    chance = random.Random(resolve_seed(seed))
    playouts = read_value(int, playouts, "playouts", (1, 1_000_000))
    match read_word(BOT_NAMES, name, "a bot's name"):
        case "random":
            return RandomBot(chance)
        case "eager":
            return EagerBot(chance)
        case "tips":
            return TipsBot(chance)
    return SearchBot(chance, playouts)


def _reduce_bot(bot: Any) -> tuple[Any, ...]:
    """A pickle names `make_bot`, not the bot's private class."""
    name = type(bot).__name__.removesuffix("Bot").lower()
    make = partial(make_bot, name, 0, playouts=getattr(bot, "playouts", 1))
    hunches = {"hunches_as_data": bot.hunches.to_data()} if name == "search" else {}
    return make, (), {"chance": bot.chance, **hunches}


for _kind in (RandomBot, EagerBot, TipsBot, SearchBot):
    copyreg.pickle(_kind, _reduce_bot)
