"""One step of the game: check the action, copy the table, make the move, ask what follows."""

from collections.abc import Callable
from typing import Any

from .._values import actions
from .._values.actions import Action
from .._values.errors import IllegalAction
from .legality import find_refusal
from .moves import dealing, disputes, drawing, playing, seating
from .moves.effects import consult
from .table import Draft, Table

# Each action's move, and what it adds to `ply`.
_MOVES: dict[type[Action], tuple[Callable[[Draft, Any], None], int]] = {
    actions.Play: (playing.play, 1),
    actions.Choice: (playing.choose, 1),
    actions.Draw: (drawing.draw, 1),
    actions.Pass: (drawing.pass_turn, 1),
    actions.Challenge: (disputes.challenge, 1),
    actions.CallUno: (disputes.call_uno, 0),
    actions.Catch: (disputes.catch, 0),
    actions.ChooseColor: (dealing.choose_color, 1),
    actions.Deal: (dealing.deal_next_round, 1),
    actions.Leave: (seating.leave, 1),
    actions.Join: (seating.join, 0),
}


def advance(table: Table, action: Action) -> Draft:
    if refusal := find_refusal(table, action):
        raise IllegalAction(refusal.code, refusal.message)
    draft = Draft.after(table)
    move, plies = _MOVES[type(action)]
    draft.ply += plies
    move(draft, action)
    if after_action := table.rules._hooks.after_action:
        consult(draft, after_action, action, None)
        seating.relieve_absent_seats(draft)
    return draft
