"""Asking the person at the terminal for a move."""

from collections.abc import Sequence

from .._game.state import State
from .._values.actions import Action, Play
from .._values.errors import IllegalAction, NotationError
from .._values.notation import parse_action
from .._values.text import show
from .terminal import say, show_table

_LONGEST_MENU = 24
_HELP = """\
Type a number from the list, or an action: 'R5', 'play W blue', 'R5 G5', 'draw', 'catch 2'.
Add 'uno' to a play that leaves you one card. 'quit' or Ctrl-C leaves the game."""


def ask(state: State, seat: int, names: Sequence[str]) -> Action | None:
    """A legal action, or `None` to let a chance out of turn go by. Quitting is an `EOFError`."""
    on_turn = seat == state.turn
    legal = sorted(state.legal_actions(seat), key=_extra_cards)
    menu = {str(number): action for number, action in enumerate(legal[:_LONGEST_MENU], 1)}
    show_table(state.view(seat), names)
    for number, action in menu.items():
        say(f"  {number:>4}) {str(action).partition(' ')[2]}")
    if len(legal) > len(menu):
        say(f"        and {len(legal) - len(menu)} more, which you can type")
    while True:
        typed = input("Your move: " if on_turn else "Out of turn (Enter lets it go): ").strip()
        if typed.lower() in ("quit", "exit", "q"):
            raise EOFError
        if not typed and not on_turn:
            return None
        if typed.lower() in ("", "help", "?"):
            say(_HELP)
            continue
        try:
            return menu.get(typed) or _typed_action(state, seat, typed, len(menu))
        except (IllegalAction, NotationError) as refusal:
            say(f"Refused: {refusal}.")


def _extra_cards(action: Action) -> int:
    return len(action.cards) - 1 if isinstance(action, Play) else 0


def _typed_action(state: State, seat: int, typed: str, choices: int) -> Action:
    if typed.isdigit():
        raise NotationError(f"the list goes from 1 to {choices}, and has no {show(typed)}")
    starts_with_card = typed.split()[0].upper() in (str(card).upper() for card in state.rules.faces)
    action = parse_action(f"play {typed}" if starts_with_card else typed, seat=seat)
    if action.by_host:
        raise NotationError("only a host seats and removes players; type 'quit' to leave")
    state.apply(action)  # for its refusal
    return action
