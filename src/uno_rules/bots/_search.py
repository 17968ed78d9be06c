"""The `search` bot: it tries each move in many deals that fit what its seat has seen."""

import random
from math import sqrt
from statistics import fmean
from typing import Any

from .._engine.state_fields import FINISHED, TURN
from .._game.state import State
from .._game.view import View
from .._upgrades import release_1_1
from .._values.actions import Action, CallUno, Catch, Deal, Play
from ._actions import names_a_partner, sensible_actions, try_action
from ._base import Z_95, Estimate
from ._card_tracking import CardTracker, HandNotes
from ._evaluation import win_chance
from ._sampling import StateSampler
from ._tips import Situation, TipsBot, tips_action

_MOST_CANDIDATES = 10
_DEALS_BETWEEN_CUTS = 6
_NEGLIGIBLE_GAIN = 0.003  # in the chance to win; not worth further playouts
_MOST_MOVES = 50  # of a playout


class SearchBot(TipsBot):
    """An `Adviser` by information-set Monte Carlo search. `tips` plays every seat in a playout."""

    name = "search"

    def __init__(self, rng: random.Random, playouts: int) -> None:
        super().__init__(rng)
        self._playouts = playouts
        self._tracker = CardTracker()

    def observe_view(self, view: View) -> None:
        self._tracker.update(view)

    def act(self, view: View) -> Action | None:
        self._tracker.update(view)
        usual = super().act(view)
        if usual is None or isinstance(usual, CallUno | Catch):
            return usual
        candidates = _candidates(view, usual)[: self._playouts]
        if len(candidates) == 1:
            return usual
        results: dict[Action, list[float]] = {action: [] for action in candidates}
        sampler, playouts_left = StateSampler(view, self._tracker), self._playouts
        while 1 < len(results) <= playouts_left:
            deals = min(_DEALS_BETWEEN_CUTS, playouts_left // len(results))
            playouts_left -= deals * len(results)
            self._play_out_all(results, sampler, deals)
            results = _contenders(results)
        return max(results, key=lambda action: sum(results[action]))

    def advise(self, view: View) -> tuple[tuple[Action, Estimate], ...]:
        self._tracker.update(view)
        if not view.legal_actions():
            return ()
        candidates = _candidates(view, super().act(view))
        results: dict[Action, list[float]] = {action: [] for action in candidates}
        deals = max(1, self._playouts // max(1, len(results)))
        self._play_out_all(results, StateSampler(view, self._tracker), deals)
        advice = [(action, _estimate(found)) for action, found in results.items()]
        return tuple(sorted(advice, key=lambda pair: -pair[1].value))

    def _play_out_all(
        self, results: dict[Action, list[float]], sampler: StateSampler, deals: int
    ) -> None:
        """Add a result to each action for each of this many deals.

        All actions meet the same deals, so that the luck of a deal cancels out between them.
        """
        for _ in range(deals):
            state = sampler.sample(self.rng)
            for action, found in results.items():
                found.append(_play_out(state, action))

    def __getstate__(self) -> dict[str, Any]:
        tracker = self._tracker  # as public types, so that the pickle names no private class
        hands = {seat: (notes.known, notes.ruled_out) for seat, notes in tracker.hands.items()}
        data = {"hands": hands, "verdicts": tracker.verdicts, "last": tracker.last}
        return super().__getstate__() | {"playouts": self._playouts, "tracker": data}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        super().__setstate__(stored)
        if "playouts" in stored:  # 1.1.0 passed it to `make_bot`
            self._playouts = stored["playouts"]
        data = stored.get("tracker") or release_1_1.upgrade_search_notes(stored)
        self._tracker = CardTracker(verdicts=data.get("verdicts", {}), last=data.get("last"))
        self._tracker.hands |= {seat: HandNotes(*notes) for seat, notes in data["hands"].items()}


def _candidates(view: View, usual: Action | None) -> list[Action]:
    """The actions to try: the one that `tips` takes, then the others that it rates best.

    A play is tried only with the call, if it may carry one. Drawing and challenging always are. A
    choice of a partner is tried only if `tips` takes it, lest a few lucky deals excuse a harm.
    """
    actions = sensible_actions(view)
    called = {it.cards for it in actions if isinstance(it, Play) and it.uno}
    plays: list[Action] = [
        it for it in actions if isinstance(it, Play) and (it.uno or it.cards not in called)
    ]
    if plays:
        plays.sort(key=Situation(view, plays[0].seat).merit, reverse=True)
    others = [it for it in actions if not (isinstance(it, Play) or names_a_partner(view, it))]
    first = [usual] if usual else []
    return list(dict.fromkeys([*first, *plays[:_MOST_CANDIDATES], *others[:_MOST_CANDIDATES]]))


def _play_out(start: State, action: Action) -> float:
    """The chance that the acting side goes out next, if it takes this action.

    `tips` plays on only until another seat starts a turn with nothing pending. Longer playouts
    measured no better: they add more noise than foresight.
    """
    state, seat = try_action(start, action), action.seat
    places_before = 0 if isinstance(action, Deal) else len(start.places)
    for _ in range(_MOST_MOVES):
        if new_places := state.places[places_before:]:
            return float(new_places[0] in state.side_of(seat))
        if state.phase in FINISHED:
            return float(state.round_winner in state.side_of(seat))
        if state.phase == TURN and not state.penalty and state.turn != seat:
            break
        state = state.apply(tips_action(state))
    return win_chance(state, seat)


def _contenders(results: dict[Action, list[float]]) -> dict[Action, list[float]]:
    """Keep the best action so far, and those that further deals might show to be better."""
    best = max(results.values(), key=sum)

    def is_contender(found: list[float]) -> bool:
        gaps = [ahead - behind for ahead, behind in zip(best, found, strict=True)]
        return found is best or len(gaps) < 2 or _margin(gaps) - fmean(gaps) > _NEGLIGIBLE_GAIN

    return {action: found for action, found in results.items() if is_contender(found)}


def _estimate(chances: list[float]) -> Estimate:
    mean = fmean(chances)
    if len(chances) < 2:
        return Estimate(mean, None, None)
    margin = _margin(chances)
    return Estimate(mean, max(0.0, mean - margin), min(1.0, mean + margin))


def _margin(samples: list[float]) -> float:
    """Half the width of the 95% interval for the mean of two or more samples."""
    mean, count = fmean(samples), len(samples)
    return Z_95 * sqrt(sum((sample - mean) ** 2 for sample in samples) / (count - 1) / count)
