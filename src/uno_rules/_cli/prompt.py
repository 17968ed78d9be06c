"""Asking the person at the terminal for a move."""

from collections.abc import Sequence

import attrs

from .._game.player_text import menu_of, table_lines
from .._game.view import View
from .._util.text import N_, short_repr
from .._values.action_parsing import parse_action
from .._values.actions import Action, Play
from .._values.errors import IllegalAction, NotationError, notation_error
from .._words.languages import Language
from .._words.phrases import Narrator, Phrase
from .._words.typed_text import all_spellings, tokenize
from ..hosting._commands import command_in
from .terminal import say

_LONGEST_MENU = 24
_HELP = Phrase(
    "Type a number from the list, or your move: 'red 5', 'wild blue', 'R5 G5', 'draw', 'catch'. "
    "Add 'uno' to a play that leaves you one card. 'rules' shows the rules, and 'quit' or Ctrl-C "
    "leaves the game."
)


class Prompt:
    """Quitting is an `EOFError`."""

    def __init__(self, names: Sequence[str], language: Language) -> None:
        self._names, self._language = names, language
        self.narrator = Narrator.for_reader(language, names)

    def tell(self, template: str, /, **params: object) -> None:
        self.print(self.narrator.fill(template, **params))

    def print(self, *lines: str) -> None:
        for line in lines:
            say(line, self._language)

    def ask(self, view: View) -> Action | None:
        """A legal action, or `None` to let a chance out of turn go by."""
        is_on_turn, menu = view.seat == view.turn, _by_choice_of_color(menu_of(view))
        self._show(view, menu)
        question = Phrase("Your move") if is_on_turn else Phrase("Out of turn (Enter lets it go)")
        while True:
            typed = self._read(question)
            match command_in(typed, self._language):
                case None if not typed and not is_on_turn:
                    return None
                case "rules":
                    self.print(view.rules.rulebook(self._language))
                case "table":
                    self._show(view, menu)
                case None if tokenize(typed):
                    if action := self._try(view, typed, list(menu.values())[:_LONGEST_MENU]):
                        return action
                case _:
                    self.print(self.narrator.say(_HELP))

    def _show(self, view: View, menu: dict[Action, list[Action]]) -> None:
        self.print("", *(f"  {line}" for line in table_lines(view, self.narrator)))
        self._list(list(menu)[:_LONGEST_MENU])
        if len(menu) > _LONGEST_MENU:
            self.tell("and {count} more, which you can type", count=len(menu) - _LONGEST_MENU)

    def _list(self, actions: Sequence[Action]) -> None:
        for number, action in enumerate(actions, 1):
            self.print(f"  {number:>4}) {action.describe(self._names, lang=self._language)}")

    def _read(self, question: Phrase) -> str:
        typed = input(self.narrator.fill("{question}: ", question=question)).strip()
        if command_in(typed, self._language) == "leave" or typed.lower() == "q":
            raise EOFError
        return typed

    def _try(self, view: View, typed: str, menu: list[list[Action]]) -> Action | None:
        try:
            ways = menu[_place(typed, len(menu))] if typed.isdigit() else self._meant(view, typed)
            return ways[0] if len(ways) == 1 else self._ask_color(ways)
        except (IllegalAction, NotationError) as refusal:
            self.tell("Refused: {reason}.", reason=refusal._phrase())
            return None

    def _meant(self, view: View, typed: str) -> list[Action]:
        try:
            return [view.interpret(typed, names=self._names, lang=self._language)]
        except NotationError as unclear:
            readings = list(map(parse_action, unclear.params.get("readings", ())))
            if len(_by_choice_of_color(readings)) != 1:
                raise
            return readings

    def _ask_color(self, plays: list[Action]) -> Action:
        self._list(plays)
        typed = self._read(Phrase("Which colour"))
        for play in plays:
            assert isinstance(play, Play) and play.color
            if tokenize(typed) in map(tokenize, all_spellings("color", play.color, self._language)):
                return play
        return plays[_place(typed, len(plays))]


def _by_choice_of_color(actions: list[Action]) -> dict[Action, list[Action]]:
    """Plays that differ only in the colour that they name are one choice."""
    choices: dict[Action, list[Action]] = {}
    for action in actions:
        key = attrs.evolve(action, color=None) if isinstance(action, Play) else action
        choices.setdefault(key, []).append(action)
    return choices


def _place(typed: str, choices: int) -> int:
    if not (typed.isdecimal() and len(typed) < 9 and 1 <= int(typed) <= choices):
        message = N_("the list goes from 1 to {last}, and has no {text}")
        raise notation_error(message, last=choices, text=short_repr(typed))
    return int(typed) - 1
