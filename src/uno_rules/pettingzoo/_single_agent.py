"""The Gymnasium environment: one learner, and bots in the other seats."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._integers import as_int
from .._ruleset import Rules
from .._values.errors import UnoError, quoted_number
from .._values.rng import resolve_seed
from ..bots._lineup import Lineup
from ..bots._specs import BotSpec, specs_for_seats
from ._encoding import Encoding
from ._episodes import RENDER_MODES, EpisodeEnv, Episodes
from ._observations import seats_from


def single_agent_env(
    rules: Rules | Mapping[str, Any] | None = None,
    players: int = 2,
    *,
    opponents: BotSpec | Sequence[BotSpec] = "tips",
    render_mode: str | None = None,
    max_moves: int = 100_000,
    skip_forced: bool = False,
) -> "SingleAgentEnv":
    """Make a Gymnasium environment, with one learner and bots in the other seats.

    `opponents` is one bot or several, given as the `bots` of `simulate` are. They fill the other
    seats in turn, clockwise from the learner, and are made anew for each episode. The other
    arguments and the errors are those of [`env`][uno_rules.pettingzoo.env]; `players` and
    `max_moves` count the learner and the bots alike.

    `gymnasium.make("uno_rules/Uno-v0", ...)` takes the same arguments, by keyword. Call `reset`
    first.

    Examples:
        >>> game = single_agent_env({"max_rounds": 1}, opponents="eager", skip_forced=True)
        >>> observation, info = game.reset(seed=1)
        >>> terminated = False
        >>> while not terminated:
        ...     step = info["action_mask"].argmax()
        ...     observation, reward, terminated, truncated, info = game.step(step)
        >>> abs(reward)
        1.0
    """
    episodes = Episodes(Encoding(rules, players), max_moves, skip_forced)
    return SingleAgentEnv(episodes, specs_for_seats(opponents, players - 1), render_mode)


class SingleAgentEnv(EpisodeEnv, gymnasium.Env[Any, Any]):
    """One match per episode, between a learner and bots. The learner's seat is drawn for each.

    Make one with [`single_agent_env`][uno_rules.pettingzoo.single_agent_env]. Before the first
    `reset`, whatever needs an episode raises `UnoError`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012
    """The render modes, where Gymnasium looks for them."""
    observation_space: gymnasium.spaces.Box
    """The space of the observations."""
    action_space: "gymnasium.spaces.Discrete[np.int64]"
    """The space of the steps: one number for each of `encoding.step_names`."""
    seat: int = 0
    """The learner's seat in this episode."""

    def __init__(
        self, episodes: Episodes, opponents: Sequence[BotSpec], render_mode: str | None
    ) -> None:
        super().__init__(episodes, render_mode)
        self._opponents = opponents
        self.observation_space = self.encoding.observation_space()
        self.action_space = gymnasium.spaces.Discrete(len(self.encoding.step_names))

    def action_masks(self) -> Any:
        """Tell which steps are open, under the name by which MaskablePPO asks.

        It is a `bool` for each step. At least one is true, after the end of an episode too.
        """
        self._episodes.require_begun()
        return self._mask().astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Start a new episode, and let the bots play up to the learner's first step.

        The arguments and errors are those of [`UnoEnv.reset`][uno_rules.pettingzoo.UnoEnv.reset].
        The seed also fixes the learner's seat and the bots' seeds, and a start in `options` gives
        the learner the seat on turn. It returns the observation and the info, as `step` does.
        """
        super().reset(seed=None if seed is None else resolve_seed(seed))
        has_start = bool(options and {"state", "hands"} & options.keys())
        self._episodes.begin(seed, options, partial(self._seat_the_players, has_start))
        return self._show(was_masked=False)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Take the learner's step, and let the bots play up to its next one.

        Tools that know no masks send masked steps. Such a step makes the move that a turn timer
        would, or out of turn declines.

        Returns:
            The observation, the reward, whether the episode is terminated, whether it is
                truncated, and an info with `action_mask`, `scores`, `seat` and `was_masked`.

        Raises:
            UnoError: If the step is not in `action_space`, or no episode is under way.
            ConfigError: If an opponent chooses something that is not legal.
        """
        episodes = self._episodes
        episodes.require_begun()
        if episodes.has_ended:
            raise UnoError("the episode is over; call reset() for another")
        step = as_int(action)
        if step not in range(len(self.encoding.step_names)):
            raise UnoError(f"a step is in {self.action_space}, not {quoted_number(action)}")
        was_masked = step not in episodes.open_steps
        if was_masked:
            episodes.step_by_default()
        else:
            episodes.step(step)
        observation, info = self._show(was_masked)
        terminated = self.game.is_over
        truncated = episodes.has_ended and not terminated
        return observation, episodes.reward(self.seat), terminated, truncated, info

    def _seat_the_players(self, has_start: bool) -> Lineup:
        """Choose the learner's seat, and make the bots for the others."""
        rng, players = self._episodes.races, len(self.game.hands)
        self.seat = self.game.turn if has_start else rng.randrange(players)
        bots = Lineup({}, seed=0)
        for seat, spec in zip(seats_from(self.seat, players)[1:], self._opponents, strict=True):
            bots.add(seat, spec, seed=rng.getrandbits(64))
        return bots

    def _mask(self) -> NDArray[np.int8]:
        """The learner's open steps, or just `decline` if the episode's end has left it none.

        A vector environment asks the policy once more after the end, and ignores the answer. A
        mask of all zeros would make that policy's probabilities NaN.
        """
        episodes, encoding = self._episodes, self.encoding
        open_steps = episodes.open_steps if episodes.seat == self.seat else {}
        return encoding._mask_of(open_steps or {encoding._steps["decline"]: None})

    def _show(self, was_masked: bool) -> tuple[Any, dict[str, Any]]:
        """Return the learner's observation and info, and show the table if a human is watching."""
        if self.render_mode == "human":
            self.render()
        return self._episodes.observation(self.seat), {
            "action_mask": self._mask(),
            "scores": np.array(self.game.scores),
            "seat": self.seat,
            "was_masked": was_masked,
        }


# `gymnasium.make` looks for the render modes on the entry point.
single_agent_env.metadata = SingleAgentEnv.metadata  # type: ignore[attr-defined]
