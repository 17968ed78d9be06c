"""The AEC environment."""

import random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from .._config.fields import read_value
from .._game.acting_order import acting_order
from .._game.starting import new_game
from .._game.state import State
from .._game.view import View
from .._rules.rules import Rules
from .._values.actions import Action, Deal, Play
from .._values.cards import Card
from .._values.errors import IllegalAction
from .._values.text import show
from ._observations import HIGHEST, encode
from ._steps import Step, in_picked_order, open_steps, step_names


class UnoEnv(AECEnv):  # type: ignore[misc]
    """One match per episode, between the agents `player_0`, `player_1` and so on."""

    metadata = {"name": "uno_rules_v0", "render_modes": [], "is_parallelizable": False}  # noqa: RUF012

    game: State
    """The whole state, hidden cards included. Agents should not look at it."""
    action_names: tuple[str, ...]
    """What each action number means."""

    def __init__(self, rules: Rules | None, players: int, max_moves: int) -> None:
        super().__init__()
        self.game = new_game(rules, players, seed=0)
        self.action_names = step_names(self.game.rules, players)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.render_mode = None
        self._max_moves = read_value(int, max_moves, "max_moves", (1, 10**9))
        self._chance = random.Random()
        size, steps = len(encode(self.game.view(0), 0, ())), len(self.action_names)
        self.action_spaces = {agent: spaces.Discrete(steps) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, HIGHEST, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (steps,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._chance = random.Random(int(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._enter(new_game(self.game.rules, len(self.agents), seed=self._chance.getrandbits(128)))

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        steps, picked = (self._steps, self._picked) if seat == self._queue[0] else ({}, ())
        return {
            "observation": np.array(encode(self.game.view(seat), seat, picked), np.float32),
            "action_mask": np.array([name in steps for name in self.action_names], np.int8),
        }

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        names = {
            number: name for number, name in enumerate(self.action_names) if name in self._steps
        }
        if action is None or int(action) not in names:
            raise IllegalAction(
                "bad_choice", f"{show(action)} is masked; choose from {list(names)}"
            )
        self._cumulative_rewards[agent] = 0.0
        self._take(self._steps[names[int(action)]])
        self._accumulate_rewards()

    def _take(self, step: Step) -> None:
        if step is None:
            self._queue.pop(0)
            self._offer(())
        elif isinstance(step, Card):
            self._offer((*self._picked, step))
            if list(self._steps) == ["finish"]:
                self._take(self._steps["finish"])
        else:
            self._apply(in_picked_order(step, self._picked) if isinstance(step, Play) else step)

    def _apply(self, action: Action) -> None:
        state = self.game.apply(action)
        if Deal(state.turn) in state.legal_actions():
            state = state.apply(Deal(state.turn))
        self._enter(state)
        if state.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
            winners, losers = len(state.winners), len(state.hands) - len(state.winners)
            for seat, agent in enumerate(self.possible_agents if losers else ()):
                self.rewards[agent] = 1.0 if seat in state.winners else -winners / losers
        elif state.ply >= self._max_moves:
            self.truncations = dict.fromkeys(self.agents, True)

    def _enter(self, state: State) -> None:
        """Seats that could cut or catch are asked first, in a seeded order."""
        self.game = state
        self._queue = acting_order(state, self._chance)
        if len(state.waiting) < 2:  # in a race, the seat on turn has the same chance as the others
            self._queue.sort(key=lambda seat: seat == state.turn)
        self._offer(())

    def _offer(self, picked: tuple[Card, ...]) -> None:
        self._picked = picked
        self._steps = open_steps(self.game.view(self._queue[0]), picked)
        self.agent_selection = self.possible_agents[self._queue[0]]


def try_out(view: View) -> None:
    """Do with a view what the environment would, for the test kit."""
    encode(view, view.seat or 0, ())
    open_steps(view, ())


def env(rules: Rules | None = None, players: int = 2, *, max_moves: int = 100_000) -> UnoEnv:
    """An AEC environment for these rules. An episode is truncated after `max_moves` moves."""
    return UnoEnv(rules, players, max_moves)
