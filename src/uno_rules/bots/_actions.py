"""Which of its legal actions a bot considers, and what they turn out to do when it tries them."""

from collections.abc import Sequence

from .._engine.allowed import question_answers
from .._engine.listing import list_actions
from .._engine.state_fields import as_table
from .._game.state import State
from .._game.view import View
from .._values.actions import Action, CallUno, Catch, Choice
from .._values.errors import UnoError
from ..events import Chose, Drew, HandPassed, HandsGathered, Passed, Played, RoundStarted
from ._sampling import sample_state

_MOST_ACTIONS = 64
_ANSWERS_TRIED = (20, 4, 1, 1, 1)  # of each question in a row that an action leads to
_KNOCKED_OUT = 1_000  # counted as the hand size of a seat that has dropped out of the round


def sensible_actions(view: View) -> Sequence[Action]:
    """The legal actions but for a plugin's unasked offers, early calls and catching a partner.

    Of a very long list, most plays of several cards are left out too.
    """
    legal = view.legal_actions()
    if len(legal) > _MOST_ACTIONS and view.seat is not None:
        # What a seat may do depends on its view alone, so any sample lists the same.
        legal = list_actions(sample_state(view, seed=0), view.seat, largest_only=True) or legal
    if view.exposed is not None or view.rules.options.early_call:
        legal = tuple(action for action in legal if not _is_needless(view, action))
    if offers := set(unasked_offers(view)):
        return [action for action in legal if action not in offers]
    return legal


def _is_needless(view: View, action: Action) -> bool:
    """Whether it catches a partner, or calls early although a bot's plays carry the call."""
    if isinstance(action, Catch):
        return names_a_partner(view, action)
    return isinstance(action, CallUno) and action.seat != view.exposed


def names_a_partner(view: View, action: Action) -> bool:
    """Whether it is a catch or a choice that is aimed at a partner of its seat."""
    named = set(_seats_named(action)) - {action.seat}
    return any(action.seat in side and named.intersection(side) for side in view.sides)


def _seats_named(action: Action) -> list[int]:
    args = (action.target,) if isinstance(action, Catch) else getattr(action, "args", ())
    return [arg for arg in args if isinstance(arg, int)]


def due_call(exposed: int | None, actions: Sequence[Action]) -> CallUno | None:
    """The call of the exposed seat, if it is among these actions."""
    return CallUno(exposed) if exposed is not None and CallUno(exposed) in actions else None


def is_exposed_by_swap(table: State | View) -> bool:
    """Whether a seat has just been handed a single card, and so has had no chance to call yet."""
    moved = (isinstance(event, HandPassed | HandsGathered) for event in table.events)
    return table.exposed is not None and any(moved)


def unasked_offers(view: View) -> list[Action]:
    """The legal actions that a plugin offers at any time, as opposed to answers to a question."""
    if not (view.rules.plugins and view.rules.has_hook("offer_actions")) or view.seat is None:
        return []
    choices = [action for action in view.legal_actions() if isinstance(action, Choice)]
    answers = {}
    if choices and view.seat in view.waiting:
        answers = question_answers(as_table(sample_state(view, seed=0)), view.seat)
    return [choice for choice in choices if choice not in answers]


def may_take_an_offer(view: View) -> bool:
    """Whether the last action was an ordinary move, and no choice of a plugin.

    Bots take an unasked offer only then, so that no run of offers can keep them from playing.
    """
    kinds = set(map(type, view.events))
    return not kinds or (Chose not in kinds and bool(kinds & {Played, Drew, Passed, RoundStarted}))


def try_action(state: State, action: Action) -> State:
    """The state after the action, or the same state if the action fails in it.

    A sampled state lacks what plugins keep hidden, so it may refuse an action that is legal.
    """
    try:
        return state.apply(action)
    except UnoError:
        return state


def outcome(state: State, action: Action, tries: Sequence[int] = _ANSWERS_TRIED) -> State:
    """The state after the action and its questions, each answered as suits the seat that is asked.

    A race and a choice of colour are left open, since luck decides how they turn out.
    """
    after = try_action(state, action)
    if after is state or not (after.waiting and tries) or after._questions[0].all_but_one:
        return after
    seat, side, table = after.turn, after.side_of(after.turn), as_table(after)
    answers = [it for it in question_answers(table, seat) if isinstance(it, Choice)][: tries[0]]
    if answers and state.rules.has_hook("veto"):
        answers = [it for it in list_actions(table, seat) if it in answers]
    ends = [outcome(after, answer, tries[1:]) for answer in answers]
    return min(ends, key=lambda it: (_standing(it, side), _color_changes(it, seat)), default=after)


def best_choice(state: State, choices: Sequence[Action]) -> Action:
    """The choice whose outcome is best for its seat's side."""
    seat = choices[0].seat
    side = state.side_of(seat)

    def cost(choice: Action) -> tuple[object, ...]:
        after = outcome(state, choice)
        # The nearest in the order of play comes first, so that ties favour no seat number.
        distances = [
            (it - seat) * state.direction % len(state.hands) for it in _seats_named(choice)
        ]
        return _standing(after, side), distances, _color_changes(after, seat)

    return min(choices, key=cost)


def useful_offer(state: State, offers: Sequence[Action], can_play: bool) -> Action | None:
    """The best offer, if it brings the side nearer to going out and costs the seat no play."""
    offer = best_choice(state, offers)
    after, seat, side = outcome(state, offer), offer.seat, state.side_of(offer.seat)
    old, new = ((_side_cost(it, side), _color_changes(it, seat)) for it in (state, after))
    costs_a_play = can_play and seat == state.turn != after.turn
    return offer if new < old and not costs_a_play else None


def cards_to_shed(state: State, seat: int) -> int:
    """The seat's hand size, plus any penalty that it faces."""
    if seat in state.active:
        return len(state.hands[seat]) + (state.penalty if seat == state.turn else 0)
    return 0 if seat in state.places else _KNOCKED_OUT


def _standing(state: State, side: tuple[int, ...]) -> tuple[object, ...]:
    """Lower is better: the side's own cards, then the leading opponents', then who is on turn."""
    others = sorted([cards_to_shed(state, seat) for seat in state.seats if seat not in side])
    on_turn = -_KNOCKED_OUT if state.turn in side else -len(state.hands[state.turn])
    return _side_cost(state, side), [-cards for cards in others], on_turn


def _side_cost(state: State, side: tuple[int, ...]) -> tuple[int, int]:
    """The cards to shed of the side's best-placed seat, and of all its seats together."""
    cards = [cards_to_shed(state, partner) for partner in side]
    return min(cards), sum(cards)


def _color_changes(state: State, seat: int) -> int:
    """The colours in the seat's hand, less its wilds. Of two hands of a size, fewer is better."""
    colors = [card.color for card in state.hands[seat]]
    return len(set(colors) - {None}) - colors.count(None)
