"""A bot as a caller names it: one of ours, `module:attribute`, or a callable that takes a seed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from importlib import import_module
from itertools import cycle, islice
from typing import Any

import attrs

from .._config.fields import read_word
from .._game.view import View
from .._util.text import printable, short_repr
from .._values.action_parsing import parse_action
from .._values.actions import Action
from .._values.errors import ConfigError
from ._base import Bot
from ._built_in import BOT_NAMES, make_bot

BotSpec = str | Callable[[int], Bot]


@attrs.frozen
class Entrant:
    label: str
    spec: BotSpec

    @classmethod
    def of(cls, spec: object) -> "Entrant":
        if isinstance(spec, str):
            if ":" not in spec:
                return cls(name := read_word(BOT_NAMES, spec, "a bot"), name)
            _imported(spec)
            return cls(spec, spec)
        if not callable(spec):
            raise _not_a_maker(short_repr(spec), spec)
        named = getattr(spec, "func", spec)  # a partial goes by its function
        return cls(getattr(named, "__name__", type(named).__name__), spec)

    def make(self, seed: int) -> Bot:
        if self.spec in BOT_NAMES:
            return make_bot(str(self.spec), seed)
        maker = _imported(self.spec) if isinstance(self.spec, str) else self.spec
        bot = maker(seed)
        if not callable(getattr(bot, "act", None)):
            raise ConfigError(
                f"the bot {short_repr(self.label)} gave {short_repr(bot)}, which has no act(view)"
            )
        return bot

    def move(self, bot: Bot, view: View) -> Action | None:
        """A user's bot may move only for its own seat, and only legally."""
        action: Any = bot.act(view)
        if action is None or self.spec in BOT_NAMES:
            return action  # type: ignore[no-any-return]
        if not isinstance(action, Action | str):
            raise ConfigError(
                f"the bot {short_repr(self.label)} chose {short_repr(action)}, "
                "which is not an action"
            )
        try:
            if action in view.legal_actions():
                return action
            parse_action(str(action), seat=view.seat)
            return view.interpret(str(action))
        except ValueError as error:
            raise ConfigError(
                f"the bot {short_repr(self.label)} chose {short_repr(str(action))}: {error}"
            ) from None


def entrants_of(bots: BotSpec | Sequence[BotSpec], seats: int) -> tuple[Entrant, ...]:
    """One for each seat, taken in turn."""
    specs = list(bots) if isinstance(bots, Iterable) and not isinstance(bots, str) else [bots]
    if not 1 <= len(specs) <= seats:
        raise ConfigError(f"name 1 to {seats} bots for {seats} seats, not {len(specs)}")
    return tuple(islice(cycle(_told_apart(list(map(Entrant.of, specs)))), seats))


def _told_apart(entrants: list[Entrant]) -> Iterator[Entrant]:
    """Two callables with one name, such as two lambdas, must not share their figures."""
    for entrant in entrants:
        namesakes = [it for it in entrants if it.label == entrant.label]
        rivals = [it for place, it in enumerate(namesakes) if it not in namesakes[:place]]
        number = rivals.index(entrant) + 1
        yield attrs.evolve(entrant, label=f"{entrant.label} {number}") if number > 1 else entrant


def _imported(spec: str) -> Callable[[int], Bot]:
    module, _, attribute = spec.partition(":")
    try:
        maker = reduce(getattr, attribute.split("."), import_module(module))
    except Exception as error:
        cause = printable(f"{type(error).__name__}: {error}")
        raise ConfigError(f"the bot {short_repr(spec)} cannot be imported: {cause}") from error
    if not callable(maker):
        raise _not_a_maker(short_repr(spec), maker)
    return maker


def _not_a_maker(what: str, value: object) -> ConfigError:
    cure = "; for a bot that you have made, pass lambda seed: bot" if hasattr(value, "act") else ""
    return ConfigError(f"{what} is no bot's name, and no callable that takes a seed{cure}")
