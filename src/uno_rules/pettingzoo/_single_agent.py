"""The Gymnasium environment: one learner, and bots in the other seats."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np

from .._game.state import State
from .._rules.rules import Rules
from .._util.integers import as_int, number_repr
from .._values.errors import ConfigError, UnoError
from ..bots._entrants import BotSpec, Entrant, entrants_of
from ._encoding import Encoding
from ._episodes import RENDER_MODES, Episodes, read_render_mode

_MOST_DEALS = 1000


class SingleAgentEnv(gymnasium.Env[Any, Any]):
    """One match per episode. The learner's seat is drawn afresh for each.

    Tools that know no masks send masked steps. Such a step makes the move that a turn timer would,
    and sets `info["was_masked"]`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    seat: int
    """The learner's seat in this episode."""

    def __init__(
        self, episodes: Episodes, opponents: list[Entrant], render_mode: str | None
    ) -> None:
        self._episodes, self._opponents = episodes, opponents
        self.render_mode = read_render_mode(render_mode)
        self.observation_space = self.encoding.observation_space()
        self.action_space = gymnasium.spaces.Discrete(len(self.encoding.step_names))

    @property
    def game(self) -> State:
        """The whole state, hidden cards included. Agents should not look at it."""
        return self._episodes.state

    @property
    def encoding(self) -> Encoding:
        """Its way from views to observations, and between steps and actions."""
        return self._episodes.encoding

    def action_masks(self) -> Any:
        """A `bool` for each step, under the name by which MaskablePPO asks."""
        self._episodes.require_begun()
        return self._mask().astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """With a start in `options`, as for `env`, the learner has the seat on turn."""
        super().reset(seed=None if seed is None else int(seed))
        episodes, players = self._episodes, len(self.game.hands)
        for attempt in range(_MOST_DEALS):  # a match may end before the learner's first step
            episodes.begin(None if attempt else seed, options)
            has_start = bool(options and {"state", "hands"} & options.keys())
            self.seat = self.game.turn if has_start else episodes.races.randrange(players)
            seats = [(self.seat + offset) % players for offset in range(1, players)]
            self._bots = {
                seat: (entrant, entrant.make(episodes.races.getrandbits(64)))
                for seat, entrant in zip(seats, self._opponents, strict=True)
            }
            self._let_opponents_move()
            if not episodes.has_ended:
                return self._observation(), self._info(was_masked=False)
        raise ConfigError("under these rules, matches end before the learner has a step to make")

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        episodes = self._episodes
        episodes.require_begun()
        if episodes.has_ended:
            raise UnoError("the episode is over; call reset() for another")
        if (step := as_int(action)) not in range(len(self.encoding.step_names)):
            raise UnoError(f"a step is in {self.action_space}, and cannot be {number_repr(action)}")
        if was_masked := step not in episodes.steps:
            episodes.act(None)
        else:
            episodes.step(step)
        self._let_opponents_move()
        if self.render_mode == "human":
            self.render()
        is_over, reward = self.game.is_over, episodes.reward(self.seat)
        is_cut_short = episodes.has_ended and not is_over
        return self._observation(), reward, is_over, is_cut_short, self._info(was_masked)

    def render(self) -> Any:
        """The last move and the table, as the learner sees them."""
        self._episodes.require_begun()
        return self._episodes.render(self.render_mode, self.seat)

    def _let_opponents_move(self) -> None:
        episodes = self._episodes
        while episodes.seat != self.seat and not episodes.has_ended:
            entrant, bot = self._bots[episodes.seat]
            episodes.act(entrant.move(bot, episodes.view))

    def _observation(self) -> Any:
        episodes = self._episodes
        view = episodes.view if episodes.seat == self.seat else self.game.view(self.seat)
        return self.encoding._observation(view, episodes.picked)

    def _mask(self) -> Any:
        """After the end, the open steps are another seat's, or none."""
        episodes = self._episodes
        return self.encoding._mask(episodes.steps if episodes.seat == self.seat else {})

    def _info(self, was_masked: bool) -> dict[str, Any]:
        return {
            "action_mask": self._mask(),
            "scores": np.array(self.game.scores),
            "seat": self.seat,
            "was_masked": was_masked,
        }


def single_agent_env(
    rules: Rules | None = None,
    players: int = 2,
    *,
    opponents: BotSpec | Sequence[BotSpec] = "tips",
    render_mode: str | None = None,
    max_moves: int = 100_000,
) -> SingleAgentEnv:
    """A Gymnasium environment. `opponents` are as the `bots` of `simulate`, clockwise."""
    episodes = Episodes(rules, players, max_moves)
    return SingleAgentEnv(episodes, list(entrants_of(opponents, players - 1)), render_mode)
