"""The bot that follows the usual advice."""

import random
from collections.abc import Callable, Sequence

import attrs

from .._decks.faces import Face
from .._engine.listing import list_actions
from .._engine.shown_cards import cards_on_show
from .._engine.state_fields import Pile, neighbor
from .._game.state import State
from .._game.view import View
from .._rules.rules import Rules
from .._values.actions import Action, CallUno, Catch, Challenge, Choice, ChooseColor, Play
from .._values.cards import without
from .._values.errors import UnoError
from ._options import is_unasked, sensible_actions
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
_OPPONENT_CAN_FOLLOW = -15  # with a card on show; as much in favour if it is a partner
_STRONG_BACK_TURNED_UP = -6
_CARD_OF_LEAD_GAINED = 20  # by what a house rule makes of the play
_URGENT = 10_000.0
_IDLE = -1_000.0


@attrs.define
class Situation:
    """The little that the advice looks at. All of it is in a seat's view."""

    rules: Rules
    hand: Pile
    seats_in_play: int
    next_hand_size: int
    next_shown: Pile
    next_backs: Pile
    next_is_partner: bool

    @classmethod
    def in_view(cls, view: View, seat: int) -> "Situation":
        after = neighbor(view.active or view.seats, seat, view.direction)
        return cls(
            view.rules,
            view.hand,
            len(view.active),
            view.hand_sizes[after],
            view.shown[after],
            (view.backs and view.backs[after]) or (),
            bool(view.shown[after]) and any({seat, after} <= set(side) for side in view.sides),
        )

    @classmethod
    def in_state(cls, state: State) -> "Situation":
        """For the seat on turn, without the cost of a view."""
        seat, after = state.turn, state.next_seat(state.turn)
        shown = cards_on_show(state, seat)[after] if state.rules._hooks.visible_cards else ()
        return cls(
            state.rules,
            state.hands[seat],
            len(state.active),
            len(state.hands[after]),
            shown,
            state.backs.hands[after] if state.backs else (),
            bool(shown) and after in state.side_of(seat),
        )

    def merit(self, action: Action) -> float:
        if isinstance(action, Play):
            return self._merit_of_play(action)
        if isinstance(action, CallUno | Catch):
            return _URGENT
        if isinstance(action, ChooseColor):
            return sum(card.color == action.color for card in self.hand)
        return 2 * _IDLE if isinstance(action, Challenge) else _IDLE

    def _merit_of_play(self, play: Play) -> float:
        last, rest = play.cards[-1], without(self.hand, play.cards)
        face, color = self.rules.faces[last], play.color or last.color
        if face.takes_along:
            rest = tuple(card for card in rest if card not in face.takes_along)
        if not rest:
            return _URGENT
        in_color = in_rank = 0
        for card in rest:
            in_color += card.color == color
            in_rank += card.rank == last.rank
        shed = len(self.hand) - len(rest)
        merit: float = shed * (_SPEND_WILD if last.is_wild else _SHED_CARD) + play.uno
        merit += _CARD_LEFT_IN_COLOR * in_color + _CARD_LEFT_IN_RANK * in_rank
        if face.penalty or not face.names_color:
            merit += _PENALTY_ON_LEADER if self.next_hand_size <= 2 else _PENALTY_ON_OTHERS
        if self._plays_again(face):
            can_go_on = in_color or in_rank or all(card.is_wild for card in rest)
            merit += _EXTRA_TURN_USED if can_go_on else _EXTRA_TURN_WASTED
        elif not self.rules._cards.matches[color][last.rank].isdisjoint(self.next_shown):
            merit += -_OPPONENT_CAN_FOLLOW if self.next_is_partner else _OPPONENT_CAN_FOLLOW
        if face.turns_over:
            strong = [it for it in self.next_backs if it.is_wild or self.rules.faces[it].penalty]
            merit += _STRONG_BACK_TURNED_UP * len(strong)
        if self.seats_in_play == 2 and face.penalty and face.reverses:
            merit += _IDLE / 2  # it may well come back
        return merit + _POINT_SHED * face.points

    def _plays_again(self, face: Face) -> bool:
        if self.seats_in_play != 2:
            return face.skips >= self.seats_in_play - 1
        options = self.rules.options
        costs_turn = face.penalty and options.penalty_skips
        return bool(face.skips or costs_turn or (face.reverses and options.reverse_skips))


def _advise(situation: Situation, legal: Sequence[Action], imagine: Callable[[], State]) -> Action:
    """The action with the most merit. `imagine` gives a state in which to try actions out."""
    if len(legal) == 1:
        return legal[0]
    best, hooks = max(legal, key=situation.merit), situation.rules._hooks
    if isinstance(best, Choice):
        return _best_choice(imagine(), [action for action in legal if isinstance(action, Choice)])
    if isinstance(best, Play) and hooks.on_play and situation.merit(best) < _URGENT:
        state, plays = imagine(), {it.cards: it for it in legal if isinstance(it, Play)}
        gains = {cards: _lead_gained(state, play) for cards, play in plays.items()}
        return max(
            (action for action in legal if isinstance(action, Play)),
            key=lambda play: situation.merit(play) + _CARD_OF_LEAD_GAINED * gains[play.cards],
        )
    return best


def _lead_gained(state: State, play: Play) -> float:
    """How many cards fewer the seat holds than the play itself would leave, as after a swap."""
    try:
        after = state.apply(play)
    except UnoError:  # an imagined state lacks a variant's hidden memory
        return 0
    if after.waiting == (play.seat,):
        choices = [it for it in after.legal_actions() if isinstance(it, Choice)]
        left = min((_cards_left(after, choice) for choice in choices), default=None)
    else:
        left = len(after.hands[play.seat]) if play.seat in after.active else None
    return 0 if left is None else len(state.hand_after(play)) - left


def _best_choice(state: State, choices: list[Choice]) -> Choice:
    choices.sort(key=lambda choice: _distances(state, choice))  # so that ties favour no seat number
    return min(choices, key=lambda choice: _cards_left(state, choice))


def _cards_left(state: State, choice: Choice) -> int:
    return len(state.apply(choice).hands[choice.seat])


def _distances(state: State, choice: Choice) -> list[int]:
    """How far on in the order of play the seats that a choice names are."""
    named = [arg for arg in choice.args if isinstance(arg, int)]
    return [(seat - choice.seat) * state.direction % len(state.hands) for seat in named]


def advice_in(state: State) -> Action:
    """The advice for the seat on turn, for playouts. It uses nothing hidden."""
    legal = list_actions(state, state.turn, largest_only=True) or (state.default_action(),)
    return legal[0] if len(legal) == 1 else _advise(Situation.in_state(state), legal, lambda: state)


@attrs.frozen
class TipsBot:
    """Keeps wilds for last, attacks whoever is about to go out, and stays in its longest colour."""

    chance: random.Random

    def act(self, view: View) -> Action | None:
        legal = sensible_actions(view)
        if view.seat is None or not legal:
            return None

        def imagine() -> State:
            return sample_state(view, seed=self.chance.getrandbits(64))

        if unasked := [it for it in legal if isinstance(it, Choice) and is_unasked(view, it)]:
            offer = _best_choice(state := imagine(), unasked)
            legal = [action for action in legal if action not in unasked]
            if _cards_left(state, offer) < len(view.hand) or (view.seat == view.turn and not legal):
                return offer
        return _advise(Situation.in_view(view, view.seat), legal, imagine) if legal else None
