"""What must hold in every state and across every move. A breach is an `AssertionError`."""

from .._engine.consistency import find_fault
from .._engine.legality import in_listed_order
from .._engine.table import ROUND_OVER, Table
from .._state import State
from .._values.actions import Action, CallUno, Catch, Join, Play
from .._values.cards import parse_card
from .._values.errors import IllegalAction
from .._values.notation import parse_action
from ..events import MatchEnded, RoundEnded
from ._ledger import Ledger


def require(holds: object, breach: str) -> None:
    """`assert`, but `python -O` does not remove it."""
    if not holds:
        raise AssertionError(breach)


def check_invariants(state: State) -> None:
    """Raise `AssertionError` unless the state is sound.

    The cards are exactly `rules.deck`; seats, phase and penalty agree; the match is over if and
    only if it should be; the seat on turn can act; every listed action applies; and cards and
    actions survive a trip through text.
    """
    _check_structure(state)
    for card in state.rules.faces:
        require(parse_card(str(card)) is card, f"{card!r} does not survive a trip through text")
    for seat in range(len(state.hands)):
        listed = state.legal_actions(seat)
        require(len(set(listed)) == len(listed), f"seat {seat} has an action listed twice")
        require(listed == state.legal_actions(seat), f"seat {seat} has no stable list of actions")
        for action in listed:
            require(action.seat == seat, f"'{action}' is listed for seat {seat}")
            require(parse_action(str(action)) == action, f"'{action}' does not survive as text")
            check_verdict(state, action, listed)
    if not state.is_over:
        require(state.default_action() in state.legal_actions(), "the default is not legal")


def check_verdict(state: State, action: Action, listed: tuple[Action, ...]) -> State | None:
    """`apply` takes what is listed and refuses the rest. Gives the next state, if any."""
    is_listed = (in_listed_order(action) if isinstance(action, Play) else action) in listed
    try:
        after = state.apply(action)
    except IllegalAction as refusal:
        require(not is_listed, f"'{action}' is listed, but refused: {refusal}")
        return None
    require(is_listed or action.by_host, f"'{action}' is accepted, but not listed")
    return after


def check_transition(before: State, action: Action, after: State) -> None:
    """Raise `AssertionError` unless `after` may follow from the action.

    Its structure is sound; the events account for every change to hands, piles, seats and
    scores; a round scores the points of the hands; and the right seats win the match.
    """
    _check_structure(after)
    counts = not isinstance(action, CallUno | Catch | Join)
    require(after.ply == before.ply + counts, f"'{action}' miscounts the ply")
    ledger = Ledger(before)
    for event in after.events:
        require(event.describe(), f"{event!r} has no description")
        ledger.enter(event)
        if isinstance(event, RoundEnded):
            require(event.points == _points_due(after), f"{event!r} does not score the hands")
            require(after.is_over == _reached_end(after), "the match ends at the wrong time")
    if differences := ledger.differences(after):
        raise AssertionError(f"the events of '{action}' do not explain the change in {differences}")
    if after.is_over:
        require(MatchEnded(after.winners) in after.events, "the match ends without an event")
        require(after.winners == _winners_due(after), f"{after.winners} are the wrong winners")
        scored = any(isinstance(event, RoundEnded) for event in after.events)
        require(scored or _one_side_left(after), "the match ends in the middle of a round")


def _check_structure(state: State) -> None:
    if fault := find_fault(state):
        raise AssertionError(fault)
    if state.is_over:
        require(_reached_end(state) or _one_side_left(state), "the match is over for no reason")
        require(not state.legal_actions(), "there are legal actions after the match")
    else:
        require(state.phase != ROUND_OVER or not _reached_end(state), "the match should be over")
        require(state.legal_actions(), f"seat {state.turn} is on turn and has no legal action")


def _reached_end(state: Table) -> bool:
    options = state.rules.options
    on_target = any(state.scores[seat] >= options.target_score for seat in state.seats)
    return on_target or state.round == options.max_rounds


def _one_side_left(state: Table) -> bool:
    return len({state.side_of(seat) for seat in state.seats}) == 1


def _points_due(state: Table) -> tuple[int, ...]:
    """Worked out apart from the engine's own scoring, so that each checks the other."""
    due, rules = [0] * len(state.hands), state.rules
    if state.round_winner is not None:
        winners = state.side_of(state.round_winner)
        for seat in state.seats:
            worth = sum(map(rules.points, state.hands[seat]))
            worth += sum(extra(state, seat) or 0 for extra in rules._hooks.extra_points.values())
            if rules.options.scoring == "lowest":
                scorers = state.side_of(seat)
            else:
                scorers = () if seat in winners else winners
            for scorer in scorers:
                due[scorer] += worth
    return tuple(due)


def _winners_due(state: Table) -> tuple[int, ...]:
    if _one_side_left(state):
        return state.seats
    sign = -1 if state.rules.options.scoring == "lowest" else 1
    last_winners = () if state.round_winner is None else state.side_of(state.round_winner)
    merit = {seat: (sign * state.scores[seat], seat in last_winners) for seat in state.seats}
    return tuple(seat for seat in state.seats if merit[seat] == max(merit.values()))
