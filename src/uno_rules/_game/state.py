"""`State`: a moment in a match."""

from .._engine.legality import unknown_seat
from .._engine.listing import list_actions, pick_default
from .._engine.state_fields import Table
from .._engine.transition import advance
from .._util.integers import as_int, number_repr
from .._util.text import N_
from .._values.action_parsing import parse_action
from .._values.actions import Action
from .._values.errors import IllegalAction, as_error, refuse
from .notebook import table_as_html
from .view import View, view_of


class State(Table):
    """A moment in a match: frozen, hashable, picklable and equal by value.

    Get one from `new_game`, `from_position` or `loads`. It shows every hand, so send players
    a `view`.
    """

    __slots__ = ()

    def legal_actions(self, seat: int | None = None) -> tuple[Action, ...]:
        """What the seat may do, without repeats and in a stable order.

        `None` means the seat on turn. Other seats get their cuts, calls and catches.
        """
        return list_actions(self, self.turn if seat is None else _number(seat, "a seat"))

    def apply(self, action: Action | str, *, ply: int | None = None) -> "State":
        """The state after this action, or `IllegalAction`.

        Give the `ply` that the sender last saw, and a move that lost a race is refused as `stale`.
        """
        if isinstance(action, str):
            action = parse_action(action)
        if ply is not None and (sent := _number(ply, "ply")) != self.ply:
            message = N_("the game is at ply {ply}, not {sent}")
            raise as_error(refuse("stale", message, ply=self.ply, sent=number_repr(sent)))
        return advance(self, action)

    def default_action(self) -> Action:
        """The move for a seat whose time has run out. It calls UNO and never challenges.

        It passes if it may, else plays a card that it has just drawn, else draws, else takes
        the phase's default or plays one card. After the match it raises `IllegalAction`.
        """
        return pick_default(self)

    def view(self, seat: int | None) -> View:
        """What this seat may know; `None` for a spectator."""
        if seat is not None:
            seat = _number(seat, "a seat", "unknown_seat")
            if not 0 <= seat < len(self.hands):
                raise as_error(unknown_seat(self, seat))
        return view_of(self, seat)

    def _repr_html_(self) -> str:
        return table_as_html(self, self.hands, [*map(len, self.hands)])


def _number(value: object, what: str, code: str = "wrong_type") -> int:
    if (number := as_int(value)) is None:
        raise IllegalAction(code, f"{what} must be a whole number, not {number_repr(value)}")
    return number
