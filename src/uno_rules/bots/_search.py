"""Information-set Monte Carlo search: try each move in many deals that fit the view."""

import random

import attrs

from .._engine.table import FINISHED
from .._state import State
from .._values.actions import Action, CallUno, Catch, Challenge, Play
from .._view import View
from ._hunches import Hunches
from ._sampling import sample_state
from ._tips import Situation, TipsBot, advise, sensible_actions

S = dict(horizon=200, z=1.0, top=4)


@attrs.frozen
class SearchBot:
    """Starts from the advice of `tips`, and departs from it where the playouts clearly disagree."""

    chance: random.Random
    playouts: int
    hunches: Hunches = attrs.field(factory=Hunches)

    def act(self, view: View) -> Action | None:
        self.hunches.update(view)
        advice = TipsBot(self.chance).act(view)
        if advice is None or isinstance(advice, CallUno | Catch):
            return advice
        candidates = _candidates(view, advice)[: self.playouts]
        if len(candidates) == 1:
            return advice
        # Each deal serves all candidates, so that its luck cancels out of their differences.
        gains: dict[Action, list[float]] = {action: [] for action in candidates}
        for _ in range(self.playouts // len(candidates)):
            world = self.hunches.imposed_on(sample_state(view, seed=self.chance.getrandbits(64)))
            results = [_play_out(world.apply(action), action.seat) for action in candidates]
            for action, result in zip(candidates, results, strict=True):
                gains[action].append(result - results[0])
        return max(candidates, key=lambda action: _proven_gain(gains[action]))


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
    return [advice, *others][: S["top"]]


def _play_out(state: State, seat: int) -> float:
    """The seat's prospects, from 0 to 1, after everybody has followed the advice for a while."""
    for _ in range(S["horizon"]):
        if state.phase in FINISHED:
            return float(state.round_winner in state.side_of(seat))
        legal = state.legal_actions()
        if len(legal) > 1:
            state = state.apply(advise(Situation.on_turn(state), legal, lambda: state))
        else:
            state = state.apply(legal[0])
    nearness = {
        s: (len(state.hands[s]) - 0.7 * sum(c.is_wild for c in state.hands[s]) + 1) ** -1.5
        for s in state.active
    }
    return sum(nearness.get(partner, 0) for partner in state.side_of(seat)) / sum(nearness.values())


def _proven_gain(gains: list[float]) -> float:
    """The mean less its standard error."""
    mean = sum(gains) / len(gains)
    return mean - S["z"] * sum((gain - mean) ** 2 for gain in gains) ** 0.5 / len(gains)
