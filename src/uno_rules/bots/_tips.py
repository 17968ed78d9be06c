"""The `tips` bot, which follows the usual advice for winning at UNO.

A play is scored by rules of thumb. What a plugin makes of a play, and what its choices do, is
found by trying them in a sampled state.
"""

from collections.abc import Callable, Sequence

from .._engine.allowed import cards_on_show, playable_cards, question_answers
from .._engine.listing import list_actions
from .._engine.state_fields import TURN, Pile, as_table
from .._game.state import State
from .._game.view import View
from .._ruleset import Rules
from .._values.actions import Action, CallUno, Catch, Challenge, Choice, ChooseColor, Play
from .._values.cards import Face, without
from ._actions import (
    best_choice,
    cards_to_shed,
    due_call,
    may_take_an_offer,
    outcome,
    sensible_actions,
    unasked_offers,
    useful_offer,
)
from ._base import BuiltInBot
from ._sampling import sample_state

# What each rule of thumb adds to a play's merit, tuned by play against `eager`.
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
_CARD_SAVED_BY_PLUGIN = 20

_BEFORE_ALL_ELSE = 10_000.0  # the merit of going out, calling and catching
_AFTER_ALL_PLAYS = -1_000.0  # the merit of drawing, passing and a plugin's choices
_MOST_OFFERS_TRIED = 8  # at one time; each try has the plugin list all of them again


class TipsBot(BuiltInBot):
    """Keeps wilds for last, attacks whoever is about to go out, and stays in its longest colour."""

    name = "tips"

    def act(self, view: View) -> Action | None:
        return self.choose_among(view, sensible_actions(view))

    def choose_among(self, view: View, actions: Sequence[Action]) -> Action | None:
        """The best of these actions, unless an unasked offer of a plugin is worth taking first."""
        if view.seat is None:
            return None
        if call := due_call(view.exposed, actions):
            return call

        def sample() -> State:
            return sample_state(view, seed=self.rng.getrandbits(64))

        if offers := unasked_offers(view):
            if len(offers) > _MOST_OFFERS_TRIED:
                offers = self.rng.sample(offers, _MOST_OFFERS_TRIED)
            if view.seat == view.turn and not actions:
                return best_choice(sample(), offers)
            can_play = any(isinstance(action, Play) for action in actions)
            if may_take_an_offer(view) and (offer := useful_offer(sample(), offers, can_play)):
                return offer
        if len(actions) < 2:
            return actions[0] if actions else None
        return _best_action(Situation(view, view.seat), actions, sample)


def tips_action(state: State) -> Action:
    """What a table of `tips` would do next, without the cost of views. It takes no offers."""
    seat, exposed = state.turn, state.exposed
    if exposed is not None and CallUno(exposed) in list_actions(state, exposed):
        return CallUno(exposed)
    legal: Sequence[Action] = list_actions(state, seat, largest_only=True)
    if state.rules.has_hook("offer_actions"):
        answers = question_answers(as_table(state), seat)
        legal = [action for action in legal if not isinstance(action, Choice) or action in answers]
    if len(legal) < 2:
        return legal[0] if legal else state.default_action()
    return _best_action(Situation(state, seat), legal, lambda: state)


class Situation:
    """What the rules of thumb look at. Even of a state, it takes only what the seat may see."""

    def __init__(self, table: State | View, seat: int) -> None:
        after = table.next_seat(seat)
        self.rules, self.hand = table.rules, table.hands[seat] or ()
        self.seats_in_play = len(table.active)
        if isinstance(table, View):
            self.next_hand_size, self.next_shown = table.hand_sizes[after], table.shown[after]
            self.next_backs = (table.backs and table.backs[after]) or ()
        else:
            self.next_hand_size, self.next_shown = len(table.hands[after]), ()
            if table.rules.has_hook("visible_cards"):
                self.next_shown = cards_on_show(table, seat)[after]
            self.next_backs = table.backs.hands[after] if table.backs else ()
        self.next_is_partner = bool(self.next_shown) and after in table.side_of(seat)

    def merit(self, action: Action) -> float:
        """The action's score by the rules of thumb. Higher is better."""
        if isinstance(action, Play):
            return self._merit_of_play(action)
        if isinstance(action, CallUno | Catch):
            return _BEFORE_ALL_ELSE
        if isinstance(action, ChooseColor):
            return sum(card.color == action.color for card in self.hand)
        return 2 * _AFTER_ALL_PLAYS if isinstance(action, Challenge) else _AFTER_ALL_PLAYS

    def _merit_of_play(self, play: Play) -> float:
        last, rest = play.cards[-1], without(self.hand, play.cards)
        face, color = self.rules.faces[last], play.color or last.color
        if face.takes_along:
            rest = tuple(card for card in rest if card not in face.takes_along)
        if not rest:
            return _BEFORE_ALL_ELSE
        in_color = in_rank = 0
        shed = len(self.hand) - len(rest)
        if self.rules.colors:
            for card in rest:
                in_color += card.color == color
                in_rank += card.rank == last.rank
            merit: float = shed * (_SPEND_WILD if last.is_wild else _SHED_CARD)
            attacks = face.penalty or not face.names_color  # a victim must find the colour
        else:  # every card fits, so to lose a turn is as bad as to draw
            merit, attacks = shed * _SHED_CARD, face.penalty or face.skips or face.reverses
        merit += play.uno + _CARD_LEFT_IN_COLOR * in_color + _CARD_LEFT_IN_RANK * in_rank
        if attacks:
            merit += _merit_of_attack(self.rules, self.hand, self.next_hand_size)
        if plays_again(face, self.rules, self.seats_in_play):
            can_go_on = in_color or in_rank or all(card.is_wild for card in rest)
            merit += _EXTRA_TURN_USED if can_go_on else _EXTRA_TURN_WASTED
        elif self.next_shown and not self.rules.matching(color, last).isdisjoint(self.next_shown):
            merit += -_OPPONENT_CAN_FOLLOW if self.next_is_partner else _OPPONENT_CAN_FOLLOW
        if face.turns_over:
            strong = [it for it in self.next_backs if it.is_wild or self.rules.faces[it].penalty]
            merit += _STRONG_BACK_TURNED_UP * len(strong)
        return merit + _POINT_SHED * face.points


def plays_again(face: Face, rules: Rules, seats_in_play: int) -> bool:
    """Whether playing this card brings the turn straight back to its player."""
    if face.penalty:  # then it skips nobody
        return seats_in_play == 2 and rules.options.penalty_skips
    skips = face.skips + (face.reverses and seats_in_play == 2 and rules.options.reverse_skips)
    return skips >= seats_in_play - 1


def _best_action(
    situation: Situation, actions: Sequence[Action], sample: Callable[[], State]
) -> Action:
    """The action with the most merit. `sample` gives a state in which to try actions out."""
    merits, rules = list(map(situation.merit, actions)), situation.rules
    best = actions[merits.index(most := max(merits))]
    if isinstance(best, Choice):
        return best_choice(sample(), [action for action in actions if isinstance(action, Choice)])
    if not (rules.plugins and isinstance(best, Play)) or most == _BEFORE_ALL_ELSE:
        return best
    plays = [(it, merit) for it, merit in zip(actions, merits, strict=True) if isinstance(it, Play)]
    by_cards = {play.cards: play for play, _ in plays}
    to_try = [play for cards, play in by_cards.items() if rules.plugin_acts_on(cards)]
    if len(by_cards) == 1 or not to_try:
        return best
    state = sample()
    extra = {play.cards: _merit_of_effects(state, play) for play in to_try}
    return max(plays, key=lambda pair: pair[1] + extra.get(pair[0].cards, 0))[0]


def _merit_of_effects(state: State, play: Play) -> float:
    """What plugins add to a play: cards saved for the side, an attack, or another turn."""
    after, seat, face = outcome(state, play), play.seat, state.rules.faces[play.cards[-1]]
    if after is state:
        return 0
    side, saved, attacked = state.side_of(seat), 0, []
    for other in state.active:
        if other in side:
            hand = state.hand_after(play) if other == seat else state.hands[other]
            saved += len(hand) - cards_to_shed(after, other)
        elif cards_to_shed(after, other) > len(state.hands[other]):
            attacked.append(len(state.hands[other]))
    merit = _CARD_SAVED_BY_PLUGIN * saved
    if attacked and not face.penalty:
        merit += _merit_of_attack(state.rules, state.hands[seat], min(attacked))
    is_on_turn = after.turn == seat and after.phase == TURN
    if is_on_turn and not plays_again(face, state.rules, len(state.active)):
        merit += _EXTRA_TURN_USED if playable_cards(after, seat) else _EXTRA_TURN_WASTED
    return merit


def _merit_of_attack(rules: Rules, hand: Pile, victim_cards: int) -> int:
    """An attack is kept for a seat about to go out, or without colours for any not behind."""
    is_threat = victim_cards <= (2 if rules.colors else len(hand))
    return _PENALTY_ON_LEADER if is_threat else _PENALTY_ON_OTHERS
