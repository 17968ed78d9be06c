"""`State`: a moment in a match."""

from ._engine.listing import list_actions, pick_default
from ._engine.table import Table
from ._engine.transition import advance
from ._values.actions import Action
from ._values.errors import IllegalAction
from ._values.notation import parse_action
from ._values.text import show
from ._view import View, view_of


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
        return list_actions(self, self.turn if seat is None else seat)

    def apply(self, action: Action | str, *, ply: int | None = None) -> "State":
        """The state after this action, or `IllegalAction`.

        Give the `ply` that the sender last saw, and a move that lost a race is refused as `stale`.
        """
        if isinstance(action, str):
            action = parse_action(action)
        if ply is not None and (ply != self.ply or type(ply) is not int):
            raise IllegalAction("stale", f"the game is at ply {self.ply}, not {show(ply)}")
        return advance(self, action).freeze(State)

    def default_action(self) -> Action:
        """The move for a seat whose time has run out. It calls UNO and never challenges.

        It passes if it may, else plays a card that it has just drawn, else draws, else takes
        the phase's default or plays one card. After the match it raises `IllegalAction`.
        """
        return pick_default(self)

    def view(self, seat: int | None) -> View:
        """What this seat may know; `None` for a spectator."""
        return view_of(self, seat)
