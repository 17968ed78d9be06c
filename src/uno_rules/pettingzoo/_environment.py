"""The AEC environment."""

import random
from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from .._game.state import State
from .._rules.rules import Rules
from .._values.errors import UnoError
from ._encoding import Encoding
from ._episodes import RENDER_MODES, Episodes, read_render_mode, restored


class UnoEnv(AECEnv):  # type: ignore[misc]
    """One match per episode, between the agents `player_0`, `player_1` and so on."""

    metadata = {"name": "uno_rules_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    action_names: tuple[str, ...]
    """What each step's number means."""

    def __init__(
        self, rules: Rules | None, players: int, max_moves: int, render_mode: str | None = None
    ) -> None:
        super().__init__()
        self._episodes = Episodes(rules, players, max_moves)
        self.action_names = self.encoding.step_names
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.render_mode = read_render_mode(render_mode)
        steps = len(self.action_names)
        self.action_spaces = {agent: spaces.Discrete(steps) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self.encoding.observation_space(),
                action_mask=spaces.Box(0, 1, (steps,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game(self) -> State:
        """The whole state, hidden cards included. Agents should not look at it."""
        return self._episodes.state

    @game.setter
    def game(self, state: State) -> None:
        self._episodes.state = state
        if self._episodes.has_begun:
            self._episodes.enter(state)
            self.agent_selection = self.possible_agents[self._episodes.seat]

    @property
    def encoding(self) -> Encoding:
        """Its way from views to observations, and between steps and actions."""
        return self._episodes.encoding

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` may give a start: a `state`, or the `hands`, `top` and more of a position."""
        self._episodes.begin(seed, options)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"scores": self.game.scores} for agent in self.agents}
        self.agent_selection = self.possible_agents[self._episodes.seat]

    def observe(self, agent: str) -> dict[str, Any]:
        episodes = self._episodes
        episodes.require_begun()
        if agent == self.possible_agents[episodes.seat]:
            view, picked, steps = episodes.view, episodes.picked, episodes.steps
        else:
            view, picked, steps = episodes.state.view(self.possible_agents.index(agent)), (), {}
        return {
            "observation": episodes.encoding._observation(view, picked),
            "action_mask": episodes.encoding._mask(steps),
        }

    def last(self, observe: bool = True) -> Any:
        self._episodes.require_begun()
        return super().last(observe)

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        self._episodes.require_begun()
        return super().agent_iter(max_iter)  # type: ignore[no-any-return]

    def step(self, action: int | None) -> None:
        episodes = self._episodes
        episodes.require_begun()
        if episodes.has_ended:
            self._step_after_the_end(action)
            return
        scores = episodes.state.scores
        episodes.step(action)
        self.agent_selection = self.possible_agents[episodes.seat]
        if episodes.state.scores is not scores:
            self.infos = {agent: {"scores": episodes.state.scores} for agent in self.agents}
        if episodes.has_ended:
            self._end()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The last move and the table, as the agent to step sees them."""
        self._episodes.require_begun()
        return self._episodes.render(self.render_mode, self._episodes.seat)

    def close(self) -> None:
        """There is nothing to release."""

    def _end(self) -> None:
        self.terminations = dict.fromkeys(self.agents, self.game.is_over)
        self.truncations = dict.fromkeys(self.agents, not self.game.is_over)
        self.rewards = {it: self._episodes.reward(seat) for seat, it in enumerate(self.agents)}
        self._accumulate_rewards()

    def _step_after_the_end(self, action: int | None) -> None:
        if not self.agents:
            raise UnoError("the episode is over; call reset() for another")
        if action is not None:
            raise UnoError("the episode has ended; step each agent with None, or call reset()")
        self._was_dead_step(action)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_episodes": vars(self._episodes)}  # no private class is named

    def __setstate__(self, stored: dict[str, Any]) -> None:
        episodes = restored(stored["_episodes"]) if "_episodes" in stored else _of_1_0(stored)
        self.__dict__ = stored | {"_episodes": episodes}


def _of_1_0(stored: dict[str, Any]) -> Episodes:
    """From a pickle of release 1.0.0."""
    state = stored.pop("game")
    episodes = Episodes(state.rules, len(state.hands), stored["_max_moves"])
    episodes.state, episodes.races = state, stored["_chance"]
    episodes.deals = random.Random(repr(episodes.races.getstate()))
    if "_queue" in stored:
        episodes.has_begun, episodes.last_ply = True, episodes.max_moves
        episodes.game_seed, episodes.queue = episodes.deals.getrandbits(128), stored["_queue"]
        episodes.ask_next_seat()
        episodes.picked = stored["_picked"]
        episodes.steps = episodes.encoding._open(episodes.view, episodes.picked)
    return episodes


def env(
    rules: Rules | None = None,
    players: int = 2,
    *,
    render_mode: str | None = None,
    max_moves: int = 100_000,
) -> UnoEnv:
    """An AEC environment for these rules. An episode is truncated after `max_moves` moves."""
    return UnoEnv(rules, players, max_moves, render_mode)
