"""Information-set Monte Carlo search: try each move in many deals that fit the view."""

import random
from itertools import count
from math import sqrt
from statistics import fmean, pstdev
from typing import Any

from .._engine.state_fields import FINISHED, TURN
from .._game.state import State
from .._game.view import View
from .._values.actions import Action, CallUno, Catch, Challenge, Play
from ._action_filters import sensible_actions
from ._base import BuiltInBot
from ._estimates import Z_95, Estimate
from ._hunches import Hunches
from ._prospects import prospects
from ._sampling import sample_state
from ._tips import Situation, TipsBot, tips_action

_MOST_CANDIDATES = 5
_SHORTEST_PLAYOUT, _LONGEST_PLAYOUT = 4, 50
_CAUTION = 0.5  # standard errors by which a move must beat the advice


class SearchBot(BuiltInBot):
    """Starts from the advice of `tips`, and departs from it where the playouts clearly disagree."""

    name = "search"

    def __init__(self, rng: random.Random, playouts: int) -> None:
        super().__init__(rng)
        self.playouts, self.hunches = playouts, Hunches()

    def __getstate__(self) -> dict[str, Any]:
        seen = self.hunches.to_data()
        return super().__getstate__() | {"playouts": self.playouts, "hunches_as_data": seen}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        super().__setstate__(stored)
        if "playouts" in stored:
            self.playouts = stored["playouts"]
        self.hunches = stored.get("hunches") or Hunches.from_data(stored["hunches_as_data"])

    def observe_view(self, view: View) -> None:
        self.hunches.update(view)

    def act(self, view: View) -> Action | None:
        self.hunches.update(view)
        advice = TipsBot(self.rng).act(view)
        if advice is None or isinstance(advice, CallUno | Catch):
            return advice
        candidates = _candidates(view, advice)[: self.playouts]
        return advice if len(candidates) == 1 else self._ranked(view, candidates)[0][0]

    def advise(self, view: View) -> tuple[tuple[Action, Estimate], ...]:
        """The seat's actions with their chances to win the round, best first."""
        self.hunches.update(view)
        advice = TipsBot(self.rng).act(view)
        return self._ranked(view, _candidates(view, advice)) if advice else ()

    def _ranked(self, view: View, candidates: list[Action]) -> tuple[tuple[Action, Estimate], ...]:
        # Each deal serves all candidates, so that its luck cancels out of their differences.
        results: dict[Action, list[float]] = {action: [] for action in candidates}
        for _ in range(max(1, self.playouts // len(candidates))):
            world = self.hunches.imposed_on(sample_state(view, seed=self.rng.getrandbits(64)))
            for action in candidates:
                results[action].append(_play_out(world.apply(action), action.seat))
        base, ranked = results[candidates[0]], []
        for action, found in results.items():
            value = fmean(base) + _proven_gain([a - b for a, b in zip(found, base, strict=True)])
            margin = Z_95 * pstdev(found) / sqrt(len(found))
            ranked.append((action, Estimate(value, max(0, value - margin), min(1, value + margin))))
        return tuple(sorted(ranked, key=lambda pair: -pair[1].value))


def _candidates(view: View, advice: Action) -> list[Action]:
    """The advice first, then the next best moves that really differ from it."""
    legal = sensible_actions(view)
    called = {it.cards for it in legal if isinstance(it, Play) and it.uno}
    others = [
        action
        for action in legal
        # Random deals nearly always hold a bluff, and real players mostly do not.
        if action != advice and not isinstance(action, Challenge)
        if not (isinstance(action, Play) and action.cards in called and not action.uno)
    ]
    others.sort(key=Situation.in_view(view, advice.seat).merit, reverse=True)
    return [advice, *others][:_MOST_CANDIDATES]


def _play_out(state: State, seat: int) -> float:
    """The seat's prospects after everybody has followed the advice for a few moves."""
    for move in count():
        if seat in state.places:
            return 1 - state.places.index(seat) / (len(state.hands) - 1)
        if state.phase in FINISHED:
            return float(seat in state.winners or state.round_winner in state.side_of(seat))
        is_calm = state.phase == TURN and not state.penalty
        if move >= (_SHORTEST_PLAYOUT if is_calm else _LONGEST_PLAYOUT):
            break
        state = state.apply(tips_action(state))
    return prospects(state, seat) * (1 - len(state.places) / (len(state.hands) - 1))


def _proven_gain(gains: list[float]) -> float:
    """The mean, less an allowance for luck."""
    mean = sum(gains) / len(gains)
    return mean - _CAUTION * sqrt(sum((gain - mean) ** 2 for gain in gains)) / len(gains)
