"""Bots as callers specify them: by name, as `module:attribute`, or as a callable of a seed."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from importlib import import_module
from itertools import cycle, islice

import attrs

from .._config.fields import read_word
from .._util.text import printable, short_repr
from .._values.errors import ConfigError
from ._base import Bot
from ._built_in import BOT_NAMES, make_bot

BotSpec = str | Callable[[int], Bot]


@attrs.frozen
class LabelledBot:
    """A bot's spec, and the name under which a simulation counts its figures."""

    label: str
    spec: BotSpec


def check_spec(spec: object) -> BotSpec:
    """Return the spec, with a built-in bot's name in its usual form, or raise `ConfigError`."""
    if not isinstance(spec, str):
        return _require_callable(spec, short_repr(spec))
    if ":" not in spec:
        return read_word(BOT_NAMES, spec, "a bot")
    _import_factory(spec)
    return spec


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


def bot_from_spec(spec: BotSpec, seed: int) -> Bot:
    """Make the bot that a checked spec stands for."""
    if isinstance(spec, str) and ":" not in spec:
        return make_bot(spec, seed)
    bot = (_import_factory(spec) if isinstance(spec, str) else spec)(seed)
    if not callable(getattr(bot, "act", None)):
        label = short_repr(label_of(spec))
        raise ConfigError(f"the bot {label} gave {short_repr(bot)}, which has no act(view)")
    return bot


def _import_factory(spec: str) -> Callable[[int], Bot]:
    """Import the callable that `module:attribute` names."""
    module, _, attribute = spec.partition(":")
    try:
        factory = reduce(getattr, attribute.split("."), import_module(module))
    except Exception as error:
        cause = printable(f"{type(error).__name__}: {error}")
        raise ConfigError(f"the bot {short_repr(spec)} cannot be imported: {cause}") from error
    return _require_callable(factory, short_repr(spec))


def _require_callable(factory: object, shown_as: str) -> Callable[[int], Bot]:
    if callable(factory):
        return factory
    message = f"{shown_as} is no bot's name, and no callable that takes a seed"
    if hasattr(factory, "act"):
        message += "; for a bot that you have made, pass lambda seed: bot"
    raise ConfigError(message)
