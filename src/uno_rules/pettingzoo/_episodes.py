"""What the environments share: dealing, whose step it is, rewards, rendering and pickling."""

import random
from collections.abc import Callable, Mapping
from typing import Any, Self

import numpy as np
from gymnasium import logger, spaces

from .._engine.listing import list_actions
from .._engine.state_fields import ROUND_OVER, Pile, draft_of
from .._engine.transition import advance
from .._game.presenting import event_lines, table_lines
from .._game.starting import from_position, new_game
from .._game.state import State
from .._text import short_repr
from .._upgrades import release_1_0, release_1_1
from .._values.actions import Action, CallUno, Deal
from .._values.cards import MAX_CARDS
from .._values.errors import ConfigError, UnoError
from .._values.json_data import read_value, read_word
from .._values.rng import Rng, resolve_seed
from .._words.phrases import Narrator
from ..bots._actions import due_call
from ..bots._lineup import Lineup, acting_order
from ._encoding import Encoding, OpenSteps
from ._observations import Observation, seats_from

RENDER_MODES = ["ansi", "human"]

_POSITION_KEYS = ("hands", "top", "color", "turn", "direction", "draw", "discard", "scores")
_MAX_DEALS = 1000  # tries at a match in which an agent has a step to take
_MAX_STALLED = 1000  # actions in a row that do not count in `ply`, such as a plugin's gifts


class Episodes:
    """One match after another, played step by step on the engine."""

    def __init__(self, encoding: Encoding, max_moves: int, skip_forced: bool = False) -> None:
        # Pickles hold these attributes by name: add to them, never rename, and use public types.
        self.encoding, self.max_moves = encoding, read_max_moves(max_moves)
        self.skip_forced: bool = read_value(bool, skip_forced, "skip_forced")
        self.state = new_game(encoding._rules, encoding._players, seed=0)
        self.has_begun = self.has_ended = False
        self.deals = random.Random()  # seeds later episodes, so that no policy can change a deal
        self.races = self.deals  # orders the seats that could act at the same time
        self.game_seed = 0  # of this episode's deals
        self.last_ply = 0  # at which this episode is truncated
        self.stalled = 0  # how many actions in a row have left `ply` as it was
        self.bots: Lineup | None = None
        self.seat = 0  # whose step it is
        self.queue: list[int] = []  # the seats that are asked next if it declines
        self.picked: Pile = ()
        self.legal: tuple[Action, ...] = ()  # none if a bot plays the seat
        self.open_steps: OpenSteps = {}

    @classmethod
    def from_pickle(cls, stored: Mapping[str, Any]) -> Self:
        """Restore the `vars` of an instance. What an older pickle lacks is a default or derived."""
        episodes = cls(stored["encoding"], stored["max_moves"])
        vars(episodes).update({key: stored[key] for key in vars(episodes) if key in stored})
        if episodes.has_begun:
            episodes._ask(episodes.seat)
            if picked := stored["picked"]:
                episodes.picked = picked
                episodes.open_steps = episodes.encoding._later_steps(episodes.legal, picked)
        return episodes

    def begin(
        self,
        seed: int | None,
        options: Mapping[str, Any] | None,
        make_bots: Callable[[], Lineup] | None = None,
    ) -> None:
        """Start an episode, and play up to an agent's first step.

        A match that ends before that step is replaced by the next one. `make_bots` is called for
        each match, once it has been dealt.
        """
        if options and not isinstance(options, Mapping):
            raise ConfigError(f"options must be a dict, not {short_repr(options)}")
        if seed is not None:
            seed = resolve_seed(seed)
            self.deals = random.Random(f"deals:{seed}")
        for _ in range(_MAX_DEALS):
            episode_seed = self.deals.getrandbits(128) if seed is None else seed
            self.races, self.game_seed = races_and_game_seed(episode_seed)
            start = self._starting_state(options or {})
            self.has_begun, self.last_ply, self.stalled = True, start.ply + self.max_moves, 0
            self.bots = None
            self._set_state(start)
            if make_bots:
                self.bots = make_bots()
                self.bots.observe(self.state)
            self._play_until_an_agent_steps()
            if not self.has_ended:
                return
            seed = None
        raise ConfigError("with these rules and options, matches end before any agent has a step")

    def require_begun(self) -> None:
        if not self.has_begun:
            raise UnoError("call reset() first: no episode has begun")

    def step(self, step: object) -> None:
        """Take an agent's step, and play up to the next. A masked step raises `IllegalAction`."""
        self._take(step)
        if self.bots or self.skip_forced:
            self._play_until_an_agent_steps()

    def step_by_default(self) -> None:
        """Decline, or on turn make the default move, and play up to an agent's next step."""
        self._act(None)
        self._play_until_an_agent_steps()

    def _set_state(self, state: State) -> None:
        """Go on from this state: show it to the bots, deal if that is due, and ask a seat."""
        if self.bots:
            self.bots.observe(state)
        if state.phase == ROUND_OVER:
            self._set_state(self._deal_next_round(state))
            return
        self.state, self.queue = state, acting_order(state, self.races)
        # Seats that could cut or catch come first, but in a race the seat on turn has its chance.
        if len(self.queue) > 1 and len(state.waiting) < 2:
            self.queue.sort(key=lambda seat: seat == state.turn)
        self._ask(self.queue.pop(0))

    def observation(self, seat: int) -> Observation:
        picked = self.picked if seat == self.seat else ()
        return self.encoding._layout.observation(self.state, seat, picked)

    def reward(self, seat: int) -> float:
        """1 for a winner of the match, an equal share of the loss for the others, or else 0."""
        winners = len(self.state.winners)
        losers = len(self.state.hands) - winners
        if not winners or not losers:
            return 0.0
        return 1.0 if seat in self.state.winners else -winners / losers

    def _starting_state(self, options: Mapping[str, Any]) -> State:
        """The state or position in the options, or else a new game.

        Other keys are ignored, as PettingZoo asks.
        """
        rules, players = self.encoding._rules, self.encoding._players
        start = options.get("state")
        if position := {key: options[key] for key in _POSITION_KEYS if key in options}:
            if not {"hands", "top"} <= position.keys():
                raise ConfigError("a position in options needs both 'hands' and 'top'")
            start = from_position(rules, **position, seed=self.game_seed)
        elif start is None:
            return new_game(rules, players, seed=self.game_seed)
        if not (isinstance(start, State) and self.encoding._fits(start)):
            raise ConfigError(f"the start must be a State with these cards and {players} players")
        if start.is_over:
            raise ConfigError("the start must be a match that is not over")
        return start

    def _deal_next_round(self, state: State) -> State:
        """Deal from a seed of the round's own, so that earlier reshuffles cannot change it."""
        draft = draft_of(state)
        draft._rng = Rng.from_seed(self.game_seed + (state.round << 128))
        return advance(draft.freeze(State), Deal(state.turn))

    def _play_until_an_agent_steps(self) -> None:
        """Let the bots act and, under `skip_forced`, take each step that is the only one open."""
        while not self.has_ended:
            if self.bots and self.seat in self.bots.seats:
                self._act(self.bots.act(self.state.view(self.seat)))
            elif self.skip_forced and len(self.open_steps) == 1:
                self._take(*self.open_steps)
            else:
                return

    def _take(self, step: object) -> None:
        """Take one step of the seat: pick a card, or complete an action and apply it."""
        taken, open_steps = self.encoding._take(step, self.open_steps, self.legal, self.picked)
        if isinstance(taken, tuple):
            self.picked, self.open_steps = taken, open_steps
        else:
            self._act(taken)

    def _act(self, action: Action | None) -> None:
        """Apply the seat's action. `None` declines out of turn, and is the default move on turn."""
        if action is None and self.seat != self.state.turn:
            self._ask(self.queue.pop(0))
            return
        state = advance(self.state, action or self.state.default_action())
        self.stalled = self.stalled + 1 if state.ply == self.state.ply else 0
        if call := self._call_after_swap(state):
            if self.bots:
                self.bots.observe(state)
            state = advance(state, call)
        self._set_state(state)

    def _call_after_swap(self, state: State) -> CallUno | None:
        """The call of an agent that has been handed a single card, if one is due."""
        seat = state.exposed
        if seat is None or not state.rules.options.call_after_swap:
            return None
        is_agent = not (self.bots and seat in self.bots.seats)
        return due_call(seat, list_actions(state, seat)) if is_agent else None

    def _ask(self, seat: int) -> None:
        """Make it this seat's step, with nothing picked, and note whether the episode has ended."""
        state = self.state
        self.has_ended = state.is_over or state.ply >= self.last_ply or self.stalled >= _MAX_STALLED
        is_bot = self.bots and seat in self.bots.seats
        self.seat, self.picked = seat, ()
        self.legal = () if is_bot else list_actions(state, seat)
        self.open_steps = self.encoding._first_steps(self.legal, seat == state.turn)


def races_and_game_seed(seed: int) -> tuple[random.Random, int]:
    """What an episode's seed gives: the generator that orders races, and the seed of the deals."""
    races = random.Random(seed)
    return races, races.getrandbits(128)


def read_max_moves(max_moves: object) -> int:
    return int(read_value(int, max_moves, "max_moves", (1, 10**9)))


class _RenderModeError(ConfigError, TypeError):
    """Stable-Baselines3 asks for `rgb_array`, and does without it only after a `TypeError`."""


class EpisodeEnv:
    """What `UnoEnv` and `SingleAgentEnv` have in common."""

    state_space: spaces.Box
    """The space of `state()`."""
    render_mode: str | None
    """`"ansi"`, `"human"` or `None`, as it was given."""

    def __init__(self, episodes: Episodes, mode: str | None) -> None:
        try:
            mode = None if mode is None else read_word(RENDER_MODES, mode, "render_mode")
        except ConfigError as error:
            raise _RenderModeError(str(error)) from None
        self._episodes, self.render_mode = episodes, mode
        self.state_space = self._make_state_space()

    @property
    def game(self) -> State:
        """The whole state, hidden cards included. Agents should not look at it."""
        return self._episodes.state

    @property
    def encoding(self) -> Encoding:
        """The observations and steps that this environment uses."""
        return self._episodes.encoding

    def state(self) -> Any:
        """Show the whole table, hidden hands included, for a critic that may see them.

        It is the observations of all seats in one `float32` vector, clockwise from the first
        agent's: seat 0 in the AEC environment, and otherwise the learner's.
        """
        self._episodes.require_begun()
        seats = seats_from(self._first_agent_from(0), self.encoding._players)
        return np.concatenate([self._episodes.observation(seat) for seat in seats])

    def render(self) -> str | None:
        """Show the last move and the table, as the learner or the agent to step sees them.

        The text is returned under `render_mode="ansi"`, and printed under `"human"`. With no mode,
        this only warns.
        """
        if self.render_mode is None:
            logger.warn("nothing to render: make the environment with render_mode='ansi'")
            return None
        self._episodes.require_begun()
        view = self.game.view(self._first_agent_from(self._episodes.seat))
        narrator = Narrator("player_{}".format)
        heading = f"Round {view.round}, as player_{view.seat} sees it:"
        text = "\n".join([*event_lines(view, narrator), heading, *table_lines(view, narrator)])
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def _make_state_space(self) -> spaces.Box:
        size = self.encoding._layout.size * self.encoding._players
        return spaces.Box(0, MAX_CARDS, (size,), np.float32)

    def _first_agent_from(self, seat: int) -> int:
        """The first seat that no bot plays, clockwise from this one."""
        bots = self._episodes.bots.seats if self._episodes.bots else ()
        return next(it for it in seats_from(seat, self.encoding._players) if it not in bots)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_episodes": vars(self._episodes)}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        if "_episodes" not in stored:
            stored = release_1_0.upgrade_environment(stored, Encoding)
        elif isinstance(stored["_episodes"], Episodes):
            stored = release_1_1.upgrade_single_agent(stored, Lineup({}, seed=0))
        self.__dict__ = stored | {"_episodes": Episodes.from_pickle(stored["_episodes"])}
        self.state_space = self._make_state_space()  # older pickles lack it
