"""The type of what `View.to_dict` returns."""

from typing import Any, TypedDict


class ViewData(TypedDict):
    """The keys of `view.to_dict()` and their types, for editors and type checkers.

    Most keys hold the attribute of `View` that has their name. `to_dict` itself is annotated
    `dict[str, Any]`, because type checkers do not take a `TypedDict` where a `dict` is expected.

    Examples:
        >>> from typing import cast
        >>> data = cast(uno.ViewData, uno.new_game(seed=1).view(None).to_dict())
        >>> data["hand_sizes"]
        [7, 7]
    """

    seat: int | None
    seats: list[int]
    active: list[int]
    sides: list[list[int]]
    hand: list[str]
    hands: list[list[str] | None]
    shown: list[list[str]]
    backs: list[list[str] | None] | None
    hand_sizes: list[int]
    draw_size: int
    draw_back: str | None
    discard_pile: list[str]
    top: str
    color: str | None
    colors: list[str]
    turn: int
    direction: int
    phase: str
    waiting: list[int]
    penalty: int
    penalty_card: str | None
    penalty_step: int
    challengeable: bool
    exposed: int | None
    called_early: bool
    drawn: list[str]
    drawn_count: int
    scores: list[int]
    round: int
    ply: int
    is_over: bool
    places: list[int]
    round_winner: int | None
    winners: list[int]
    memory: dict[str, dict[str, Any]]
    events: list[dict[str, Any]]
    playable: list[str]
    """The held cards that can start a play, once each."""
    legal_actions: list[str]
    """What this seat may do, as text for `parse_action`."""
    actions: list[dict[str, Any]]
    """The same actions in the same order, as data for `action_from_dict`."""
