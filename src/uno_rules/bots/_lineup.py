"""`Lineup`: the bots at a table, and the one loop that informs them and asks them to act."""

import random
from collections.abc import Callable, Iterable, Mapping

from .._engine.allowed import held_leads
from .._engine.listing import list_actions
from .._engine.state_fields import TURN, as_table
from .._game.state import State
from .._game.view import View, view_of
from .._storage.records import Record
from .._text import short_repr
from .._values.action_parsing import parse_action
from .._values.actions import Action
from .._values.errors import ConfigError
from .._values.json_data import read_value
from .._values.rng import resolve_seed
from ._actions import is_exposed_by_swap
from ._base import Bot, BuiltInBot, require_type
from ._specs import BotSpec, bot_from_spec, label_of


class Lineup:
    """The bots at one table, by seat. It shows them the game and asks them to act.

    The simulator, rooms, the environments and the terminal game all run their bots through it.
    It holds no state of the match and applies nothing: the caller does that.

    Args:
        bots: For each seat that a bot plays: a name from `BOT_NAMES`, a `"module:attribute"`, a
            callable that takes a seed and gives a bot, or a bot that is not itself callable.
        seed: Seeds the bots that it makes, and the order in which seats are asked. `None` takes
            one from the operating system.

    Raises:
        ConfigError: A seat is no whole number, or a bot cannot be found or made.

    Examples:
        >>> bots = Lineup({0: "tips", 1: "casual"}, seed=1)
        >>> state = uno.new_game(uno.Rules.from_dict({"max_rounds": 1}), players=2, seed=1)
        >>> bots.observe(state)
        >>> while action := bots.next_action(state):
        ...     state = state.apply(action)
        ...     bots.observe(state)
        >>> state.is_over
        True
    """

    def __init__(self, bots: Mapping[int, BotSpec | Bot], *, seed: int | None = None) -> None:
        if not isinstance(bots, Mapping):
            raise ConfigError(f"give the bots by seat, as in {{1: 'tips'}}, not {short_repr(bots)}")
        self._rng = random.Random(resolve_seed(seed))
        self._bots: dict[int, Bot] = {}
        self._labels: dict[int, str] = {}
        for seat, bot in bots.items():
            self.add(seat, bot)

    def __repr__(self) -> str:
        return f"Lineup({self._labels})"

    def __getitem__(self, seat: int) -> Bot:
        return self._bots[seat]

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that bots play, in rising order."""
        return tuple(sorted(self._bots))

    def add(
        self,
        seat: int,
        bot: BotSpec | Bot,
        record: Record | None = None,
        *,
        seed: int | None = None,
    ) -> None:
        """Give a seat to a bot, in place of any bot that has it.

        The bot is in any form that the constructor takes, and with no `seed` it gets one from the
        lineup's. Given the `record` of the match so far, a bot that has `observe_view` is shown
        the seat's views of it, as if it had been there from the first deal.
        """
        seat = read_value(int, seat, "a bot's seat", (0, 10**9))
        if record is not None:
            require_type(record, Record)
        if hasattr(bot, "act") and not callable(bot):
            made = bot
        else:
            seed = self._rng.getrandbits(64) if seed is None else resolve_seed(seed)
            made = bot_from_spec(bot, seed)
        if record and hasattr(made, "observe_view"):
            for view in record.views(seat if seat < len(record.state.hands) else None):
                made.observe_view(view)
        self._bots[seat], self._labels[seat] = made, label_of(bot)

    def remove(self, seat: int) -> None:
        """Take the bot out of a seat, if it has one."""
        if seat in self._bots:
            del self._bots[seat], self._labels[seat]

    def observe(self, state: State) -> None:
        """Show each bot that has `observe_view` its seat's view. Other bots cost nothing here.

        Call it once for the first deal, and once after every action, the host's included. A
        bot whose seat has yet to join sees what a spectator sees.
        """
        require_type(state, State)
        for seat, bot in self._bots.items():
            if hasattr(bot, "observe_view"):
                bot.observe_view(view_of(state, seat if seat < len(state.hands) else None))

    def next_action(
        self,
        state: State,
        *,
        seed: int | str | None = None,
        ask: Callable[[View], Action | None] | None = None,
    ) -> Action | None:
        """Ask the seats that can act, in a random order, until one of them does.

        A seat that a swap has just left with one card is asked first, so that it can call.

        Args:
            seed: Makes the order and the built-in bots' choices depend only on this and on the
                views that were observed. Derive it from the position, and a game that is saved
                and resumed goes on as it would have.
            ask: Answers for the seats that have no bot, as `Bot.act` does. Without it those
                seats are left out.

        Returns:
            The first action that anybody chose. If nobody acts, that is the default move of the
                seat on turn, or `None` if that seat was left out or the match is over.

        Raises:
            ConfigError: A bot chose something that is not a legal action of its seat.
        """
        require_type(state, State)
        if state.is_over:
            return None
        if seed is not None:
            self._rng.seed(str(seed))
            for seat, bot in self._bots.items():
                if isinstance(bot, BuiltInBot):
                    bot.rng.seed(f"{seed}:{seat}")
        for seat in acting_order(state, self._rng):
            choose = self.act if seat in self._bots else ask
            if choose and (action := choose(view_of(state, seat))):
                return action
        return state.default_action() if ask or state.turn in self._bots else None

    def act(self, view: View) -> Action | None:
        """Ask the bot of the view's seat alone, for callers that keep their own order of asking.

        It raises `ConfigError` as `next_action` does, and if no bot plays the seat.
        """
        require_type(view, View)
        seat = view.seat
        if seat is None or seat not in self._bots:
            raise ConfigError(f"no bot plays seat {seat}; the bots have the seats {self.seats}")
        bot = self._bots[seat]
        action = bot.act(view)
        if action is None or isinstance(bot, BuiltInBot):
            return action
        return _legal_action(action, view, self._labels[seat])


def acting_order(state: State, rng: random.Random) -> list[int]:
    """The seats that can act, the seat on turn among them, in a uniformly random order.

    But a seat that a swap has just left with one card comes first, to make its call.
    """
    if state.exposed is None and not state.rules.plugins:
        return [state.turn]
    has_hook = state.rules.has_hook
    seats: Iterable[int] = state.seats
    if state.exposed is None and not (has_hook("offer_actions") or state.waiting):
        # Then a seat out of turn can only cut in, and most hold no card for that.
        if not has_hook("extra_leads") or state.phase != TURN:
            return [state.turn]
        table = as_table(state)
        seats = [seat for seat in state.active if seat == state.turn or held_leads(table, seat)]
    order = [seat for seat in seats if seat == state.turn or list_actions(state, seat)]
    if len(order) > 1:
        rng.shuffle(order)
        if is_exposed_by_swap(state):
            order.sort(key=lambda seat: seat != state.exposed)
    return order


def _legal_action(answer: object, view: View, label: str) -> Action:
    """Read a user's bot's answer, an action or its text, as a legal action of the view's seat."""
    blame = f"the bot {short_repr(label)} chose"
    if not isinstance(answer, Action | str):
        raise ConfigError(f"{blame} {short_repr(answer)}, which is not an action")
    if isinstance(answer, Action) and answer in view.legal_actions():
        return answer
    try:
        parse_action(str(answer), seat=view.seat)  # refuses another seat's action, and the host's
        return view.interpret(str(answer))
    except ValueError as error:
        raise ConfigError(f"{blame} {short_repr(str(answer))}: {error}") from None
