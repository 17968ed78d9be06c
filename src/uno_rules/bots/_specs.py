"""Making bots: ours by name, and a user's from `module:attribute` or a callable of a seed."""

import copyreg
import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import cycle, islice
from pkgutil import resolve_name
from typing import Any, Literal, overload

from .._text import printable, short_repr
from .._values.errors import ConfigError
from .._values.json_data import read_value, read_word
from .._values.rng import resolve_seed
from ._base import Adviser, Bot, BuiltInBot
from ._search import SearchBot
from ._simple import CasualBot, EagerBot, RandomBot
from ._tips import TipsBot

_CLASSES: dict[str, type[BuiltInBot]] = {
    kind.name: kind for kind in (RandomBot, EagerBot, CasualBot, TipsBot, SearchBot)
}

BOT_NAMES: tuple[str, ...] = tuple(_CLASSES)
"""The names that `make_bot` knows."""
BotSpec = str | Callable[[int], Bot]


@overload
def make_bot(
    name: Literal["search"], seed: int | None = None, *, playouts: int = 200
) -> Adviser: ...
@overload
def make_bot(name: str, seed: int | None = None, *, playouts: int = 200) -> Bot: ...
def make_bot(name: str, seed: int | None = None, *, playouts: int = 200) -> Bot:
    """Make one of the `BOT_NAMES`. Give each seat its own: `search` remembers what it has seen.

    With the same `seed` and views a bot makes the same moves, within a release; `None` takes one
    from the operating system. `playouts`, from 1 to 1,000,000, is the most moves that `search`
    tries out for one decision, so its thinking time grows in step. The other bots ignore it. An
    unknown name or a wrong number raises `ConfigError`.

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


def check_spec(spec: object) -> BotSpec:
    """Return the spec, with a built-in bot's name in its usual form, or raise `ConfigError`."""
    if isinstance(spec, str) and ":" not in spec:
        return read_word(BOT_NAMES, spec, "a bot")
    factory = _factory_of(spec)
    return spec if isinstance(spec, str) else factory


def specs_for_seats(specs: BotSpec | Sequence[BotSpec], seats: int) -> tuple[BotSpec, ...]:
    """Check one spec or several, and repeat them in turn until there is one for each seat."""
    given = list(specs) if isinstance(specs, Iterable) and not isinstance(specs, str) else [specs]
    if not 1 <= len(given) <= seats:
        raise ConfigError(f"name 1 to {seats} bots for {seats} seats, not {len(given)}")
    return tuple(islice(cycle(map(check_spec, given)), seats))


def label_of(spec: object) -> str:
    """What reports and errors call a bot. A `partial` goes by the name of its function."""
    if isinstance(spec, str):
        return spec
    named = getattr(spec, "func", spec)
    return str(getattr(named, "__name__", type(named).__name__))


def bot_from_spec(spec: object, seed: int) -> Bot:
    if isinstance(spec, str) and ":" not in spec:
        return make_bot(spec, seed)
    bot = _factory_of(spec)(seed)
    if not callable(getattr(bot, "act", None)):
        label = short_repr(label_of(spec))
        raise ConfigError(f"the bot {label} gave {short_repr(bot)}, which has no act(view)")
    return bot


def _factory_of(spec: object) -> Callable[[int], Bot]:
    """The callable itself, or the one that `module:attribute` names."""
    try:
        factory: object = resolve_name(spec) if isinstance(spec, str) else spec
    except Exception as error:
        cause = printable(f"{type(error).__name__}: {error}")
        raise ConfigError(f"the bot {short_repr(spec)} cannot be imported: {cause}") from error
    if callable(factory):
        return factory
    message = f"{short_repr(spec)} is no bot's name, and no callable that takes a seed"
    if hasattr(factory, "act"):
        message += "; for a bot that you have made, pass lambda seed: bot"
    raise ConfigError(message)
