"""The bot that follows the usual advice."""

import random
from collections.abc import Callable, Sequence

import attrs

from .._config.rules import Rules
from .._engine.table import neighbor
from .._state import State
from .._values.actions import Action, CallUno, Catch, Challenge, Choice, ChooseColor, Play
from .._values.cards import Card, without
from .._view import View
from ._sampling import sample_state

# What each piece of advice is worth, tuned by play against `eager`.
_SHED_CARD = 10
_SPEND_WILD = -25
_CARD_LEFT_IN_COLOR = 3
_CARD_LEFT_IN_RANK = -2  # a pair is worth keeping: it leads from one colour into another
_POINT_SHED = 0.05
_PENALTY_ON_LEADER = 25
_PENALTY_ON_OTHERS = -3
_EXTRA_TURN_USED = 12
_EXTRA_TURN_WASTED = -5
_URGENT = 10_000.0
_IDLE = -1_000.0


@attrs.define
class Situation:
    """The little that the advice looks at. All of it is in a seat's view."""

    rules: Rules
    hand: tuple[Card, ...]
    next_hand_size: int
    is_duel: bool

    @classmethod
    def in_view(cls, view: View, seat: int) -> "Situation":
        after = neighbor(view.active or view.seats, seat, view.direction)
        return cls(view.rules, view.hand, view.hand_sizes[after], len(view.active) == 2)

    def merit(self, action: Action) -> float:
        if isinstance(action, Play):
            return self._merit_of_play(action)
        if isinstance(action, CallUno | Catch):
            return _URGENT
        if isinstance(action, ChooseColor):
            return sum(card.color == action.color for card in self.hand)
        return 2 * _IDLE if isinstance(action, Challenge) else _IDLE

    def _merit_of_play(self, play: Play) -> float:
        rest = without(self.hand, play.cards)
        if not rest:
            return _URGENT
        last = play.cards[-1]
        face, color = self.rules.faces[last], play.color or last.color
        in_color = in_rank = 0
        for card in rest:
            in_color += card.color == color
            in_rank += card.rank == last.rank
        merit = len(play.cards) * (_SPEND_WILD if last.is_wild else _SHED_CARD) + play.uno
        merit += _CARD_LEFT_IN_COLOR * in_color + _CARD_LEFT_IN_RANK * in_rank
        if face.penalty:
            merit += _PENALTY_ON_LEADER if self.next_hand_size <= 2 else _PENALTY_ON_OTHERS
        if self.is_duel and (face.penalty or face.skips or face.reverses):
            can_go_on = in_color or in_rank or all(card.is_wild for card in rest)
            merit += _EXTRA_TURN_USED if can_go_on else _EXTRA_TURN_WASTED
        return merit + _POINT_SHED * face.points


def _advise(situation: Situation, legal: Sequence[Action], imagine: Callable[[], State]) -> Action:
    """The action with the most merit. `imagine` gives a state in which to try choices out."""
    if len(legal) == 1:
        return legal[0]
    best = max(legal, key=situation.merit)
    if not isinstance(best, Choice):
        return best
    state, choices = imagine(), [action for action in legal if isinstance(action, Choice)]
    choices.sort(key=lambda choice: _distances(state, choice))  # so that ties favour no seat number
    return min(choices, key=lambda choice: len(state.apply(choice).hands[choice.seat]))


def _distances(state: State, choice: Choice) -> list[int]:
    """How far on in the order of play the seats that a choice names are."""
    named = [arg for arg in choice.args if isinstance(arg, int)]
    return [(seat - choice.seat) * state.direction % len(state.hands) for seat in named]


def advice_in(state: State) -> Action:
    """The advice for the seat on turn, without the cost of a view. It uses nothing hidden."""
    legal = state.legal_actions() or (state.default_action(),)
    if len(legal) == 1:
        return legal[0]
    hand, next_hand = state.hands[state.turn], state.hands[state.next_seat(state.turn)]
    situation = Situation(state.rules, hand, len(next_hand), len(state.active) == 2)
    return _advise(situation, legal, lambda: state)


def sensible_actions(view: View) -> list[Action]:
    """The legal actions, without telling on a partner."""
    side = next((side for side in view.sides if view.seat in side), ())
    return [it for it in view.legal_actions() if not (isinstance(it, Catch) and it.target in side)]


@attrs.frozen
class TipsBot:
    """Keeps wilds for last, attacks whoever is about to go out, and stays in its longest colour."""

    chance: random.Random

    def act(self, view: View) -> Action | None:
        legal = sensible_actions(view)
        if view.seat is None or not legal:
            return None
        situation = Situation.in_view(view, view.seat)
        return _advise(
            situation, legal, lambda: sample_state(view, seed=self.chance.getrandbits(64))
        )
