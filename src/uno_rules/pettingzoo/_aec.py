"""The PettingZoo AEC environment, in which every seat is an agent."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from .._ruleset import Rules
from .._text import short_repr
from .._values.errors import UnoError
from ._encoding import Encoding
from ._episodes import RENDER_MODES, EpisodeEnv, Episodes


def env(
    rules: Rules | Mapping[str, Any] | None = None,
    players: int = 2,
    *,
    render_mode: str | None = None,
    max_moves: int = 100_000,
    skip_forced: bool = False,
) -> "UnoEnv":
    """Make a PettingZoo AEC environment, in which every seat is an agent. Call `reset` first.

    Args:
        rules: The rules, or a config for `Rules.from_dict`. `None` means the default preset.
        render_mode: `"ansi"` makes `render` return text, and `"human"` prints it at each change.
        max_moves: An episode is truncated after this many moves.
        skip_forced: Take each step that is the only one open, without asking the agent.

    Raises:
        ConfigError: If an argument is wrong, or these rules do not allow this many players.

    Examples:
        >>> game = env({"preset": "classic", "max_rounds": 1}, players=3)
        >>> game.reset(seed=1)
        >>> for agent in game.agent_iter():
        ...     observation, reward, terminated, truncated, info = game.last()
        ...     game.step(None if terminated or truncated else observation["action_mask"].argmax())
        >>> game.game.is_over
        True
    """
    return UnoEnv(rules, players, max_moves, render_mode, skip_forced=skip_forced)


class UnoEnv(EpisodeEnv, AECEnv):  # type: ignore[misc]
    """One match per episode, between the agents `player_0`, `player_1` and so on.

    Make one with [`env`][uno_rules.pettingzoo.env]. Before the first `reset`, whatever needs an
    episode raises `UnoError`.
    """

    metadata = {"name": "uno_rules_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012
    """The name and the render modes, where PettingZoo looks for them."""
    possible_agents: list[str]
    """The agents' names, by seat."""
    observation_spaces: dict[str, spaces.Dict]
    """The space of the observations, by agent."""
    action_spaces: dict[str, spaces.Discrete]
    """The space of the steps, by agent."""
    action_names: tuple[str, ...]
    """The name of each step, by its number."""

    def __init__(
        self,
        rules: Rules | Mapping[str, Any] | None,
        players: int,
        max_moves: int,
        render_mode: str | None = None,
        *,
        skip_forced: bool = False,
    ) -> None:
        super().__init__(Episodes(Encoding(rules, players), max_moves, skip_forced), render_mode)
        self.action_names = self.encoding.step_names
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        steps = len(self.action_names)
        self.action_spaces = {agent: spaces.Discrete(steps) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self.encoding.observation_space(),
                action_mask=spaces.Box(0, 1, (steps,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        """A space with the keys `observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        """A space with one number for each of `action_names`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new episode.

        `seed` fixes the deals of this episode, and of later ones that are given no seed. `options`
        may hold a start in place of a new deal: either `state`, or `hands`, `top` and any other
        arguments of `from_position`. A start that does not fit this environment, or leaves no
        step to take, raises `ConfigError`.
        """
        self._episodes.begin(seed, options)
        self.agents = list(self.possible_agents)
        self._update_agents(has_new_results=True)

    def observe(self, agent: str) -> dict[str, Any]:
        """Show an agent its seat's `observation`, and its `action_mask`.

        The mask is all zeros unless it is the agent's step. An unknown agent raises `UnoError`.
        """
        episodes = self._episodes
        episodes.require_begun()
        if agent not in self.possible_agents:
            raise UnoError(f"the agents are {self.possible_agents}, not {short_repr(agent)}")
        seat = self.possible_agents.index(agent)
        open_steps = episodes.open_steps if seat == episodes.seat else {}
        return {
            "observation": episodes.observation(seat),
            "action_mask": episodes.encoding._mask_of(open_steps),
        }

    def last(self, observe: bool = True) -> Any:
        """The acting agent's observation, reward, two flags, and an info with the `scores`."""
        self._episodes.require_begun()
        return super().last(observe)

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        """Name the agent whose step it is, before each step, until the episode is over."""
        self._episodes.require_begun()
        return super().agent_iter(max_iter)  # type: ignore[no-any-return]

    def step(self, action: int | None) -> None:
        """Take a step, by its number, for the agent in `agent_selection`.

        A masked step raises `IllegalAction`, and changes nothing. Once the episode has ended, each
        agent steps with `None`, and a number raises `UnoError`.
        """
        episodes = self._episodes
        episodes.require_begun()
        if not episodes.has_ended:
            scores = episodes.state.scores
            episodes.step(action)
            self._update_agents(episodes.has_ended or episodes.state.scores is not scores)
        elif not self.agents:
            raise UnoError("the episode is over; call reset() for another")
        elif action is not None:
            raise UnoError("the episode has ended; step each agent with None, or call reset()")
        else:
            self._was_dead_step(action)

    def close(self) -> None:
        """Do nothing, since the environment holds no resources."""

    def _update_agents(self, has_new_results: bool) -> None:
        """Set the attributes that PettingZoo reads, and show the table if a human is watching."""
        episodes, agents = self._episodes, self.agents
        self.agent_selection = self.possible_agents[episodes.seat]
        if has_new_results:
            self.rewards = {agent: episodes.reward(seat) for seat, agent in enumerate(agents)}
            self._cumulative_rewards = dict(self.rewards)  # only the last step has any
            self.terminations = dict.fromkeys(agents, self.game.is_over)
            self.truncations = dict.fromkeys(agents, episodes.has_ended and not self.game.is_over)
            self.infos = {agent: {"scores": self.game.scores} for agent in agents}
        if self.render_mode == "human":
            self.render()
