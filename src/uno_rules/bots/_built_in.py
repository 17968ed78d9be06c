"""Making our own bots by name."""

import copyreg
import random
from functools import partial
from typing import Any, Literal, overload

from .._config.fields import read_value, read_word
from .._values.rng import resolve_seed
from ._base import Adviser, Bot, BuiltInBot
from ._casual import CasualBot
from ._search import SearchBot
from ._simple import EagerBot, RandomBot
from ._tips import TipsBot

_CLASSES: dict[str, type[BuiltInBot]] = {
    kind.name: kind for kind in (RandomBot, EagerBot, CasualBot, TipsBot, SearchBot)
}

BOT_NAMES: tuple[str, ...] = tuple(_CLASSES)
"""The names that `make_bot` knows."""


@overload
def make_bot(
    name: Literal["search"], seed: int | None = None, *, playouts: int = 200
) -> Adviser: ...
@overload
def make_bot(name: str, seed: int | None = None, *, playouts: int = 200) -> Bot: ...
def make_bot(name: str, seed: int | None = None, *, playouts: int = 200) -> Bot:
    """Make one of the built-in bots.

    Args:
        name: One of `BOT_NAMES`.
        seed: With the same seed and views a bot makes the same moves, within a release. `None`
            takes one from the operating system.
        playouts: The most moves that `search` tries out for one decision, from 1 to 1,000,000.
            Its thinking time grows in step. The other bots ignore it.

    Returns:
        A new bot; `search` is an `Adviser`. Give each seat its own, since `search` remembers
            what it has seen.

    Raises:
        ConfigError: The name is unknown, or `seed` or `playouts` is no whole number in range.

    Examples:
        >>> state = uno.from_position(None, ["R1 G2", "B1 B2"], "R3")
        >>> print(make_bot("tips", seed=1).act(state.view(0)))
        0 play R1 uno
    """
    rng = random.Random(resolve_seed(seed))
    playouts = read_value(int, playouts, "playouts", (1, 1_000_000))
    kind = _CLASSES[read_word(BOT_NAMES, name, "a bot's name")]
    return SearchBot(rng, playouts) if issubclass(kind, SearchBot) else kind(rng)


def _reduce_bot(bot: BuiltInBot) -> tuple[Any, ...]:
    """Pickle a bot as a call of `make_bot`, so that the pickle names no private class."""
    return partial(make_bot, bot.name, 0), (), bot.__getstate__()


for _kind in _CLASSES.values():
    copyreg.pickle(_kind, _reduce_bot)
