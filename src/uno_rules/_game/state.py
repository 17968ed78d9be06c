"""`State`: a moment in a match."""

from .._engine.legality import unknown_seat
from .._engine.listing import list_actions, pick_default
from .._engine.state_fields import Table
from .._engine.transition import advance
from .._integers import as_int
from .._text import N_
from .._values.action_parsing import parse_action
from .._values.actions import Action
from .._values.errors import IllegalAction, as_error, quoted_number, refuse
from .presenting import table_as_html
from .view import View, view_of


class State(Table):
    """A moment in a match: frozen, hashable, picklable and equal by value.

    Get one from `new_game`, `from_position` or `loads`. It shows every hand, so send players
    a `view`.
    """

    __slots__ = ()

    def legal_actions(self, seat: int | None = None) -> tuple[Action, ...]:
        """List what a seat may do now, without repeats and in a stable order.

        `None` means the seat on turn. Other seats get their cuts, calls and catches. The host's
        actions are never listed, and after the match nothing is.

        Examples:
            >>> state = uno.from_position(None, ["R5 G7", "B1 B4"], top="R3")
            >>> [str(action) for action in state.legal_actions()]
            ['0 play R5', '0 play R5 uno', '0 draw']
        """
        return list_actions(self, self.turn if seat is None else _require_int(seat, "a seat"))

    def apply(self, action: Action | str, *, ply: int | None = None) -> "State":
        """Take an action, and return the next state. This state does not change.

        It accepts what `legal_actions` lists, the host's actions, and a play of several cards
        with those between the first and the last in any order.

        Args:
            action: An action or its notation, such as `"0 play R5"`. Read a player's text with
                `parse_action(text, seat=...)` first, so that nobody acts for another seat.
            ply: The `ply` that the sender last saw. With it, a move that lost a race is refused
                as `stale`.

        Raises:
            IllegalAction: The rules refuse the action. Its `code` says why.
            NotationError: The text is not an action.

        Examples:
            >>> state = uno.from_position(None, ["R5 G7 B2", "B1 B4"], top="R3")
            >>> state.apply("0 play R5").top
            <Card R5>
            >>> try:
            ...     state.apply("0 play G7")
            ... except uno.IllegalAction as refusal:
            ...     print(refusal.code)
            no_match
        """
        if isinstance(action, str):
            action = parse_action(action)
        if ply is not None and (sent := _require_int(ply, "ply")) != self.ply:
            message = N_("the game is at ply {ply}, not {sent}")
            raise as_error(refuse("stale", message, ply=self.ply, sent=quoted_number(sent)))
        return advance(self, action)

    def default_action(self) -> Action:
        """Choose a move for the seat on turn, for when its time has run out.

        It passes if it may, else plays a card that it has just drawn, else draws, else takes
        the phase's default or plays one card. It calls UNO and never challenges. After the
        match it raises `IllegalAction`.
        """
        return pick_default(self)

    def view(self, seat: int | None) -> View:
        """Take what one seat may know, or with `None` a spectator. A host sends this to a player.

        Raises:
            IllegalAction: Nobody has had this seat number, or it is not a whole number.

        Examples:
            >>> view = uno.from_position(None, ["R5 G7", "B1"], top="R3").view(1)
            >>> view.hands, view.hand_sizes
            ((None, (<Card B1>,)), (2, 1))
        """
        if seat is not None:
            seat = _require_int(seat, "a seat", "unknown_seat")
            if not 0 <= seat < len(self.hands):
                raise as_error(unknown_seat(self, seat))
        return view_of(self, seat)

    def _repr_html_(self) -> str:
        return table_as_html(self, self.hands, [*map(len, self.hands)])


def _require_int(value: object, what: str, code: str = "wrong_type") -> int:
    """Convert an argument to an `int`, or raise `IllegalAction` with this code."""
    if (number := as_int(value)) is None:
        raise IllegalAction(code, f"{what} must be a whole number, not {quoted_number(value)}")
    return number
