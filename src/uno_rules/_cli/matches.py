"""The subcommands `play` and `replay`: a match in the terminal, and its file."""

import argparse
import os
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import attrs

from .._chat.spellings import spelling_tokens
from .._chat.tokens import is_question, tokenize
from .._config.config_files import read_file
from .._engine.state_fields import ACTING
from .._game.presenting import event_lines, menu_of, rules_line, table_lines, turn_line
from .._game.state import State
from .._game.view import View
from .._plugins.variant import Plugins
from .._ruleset import Rules
from .._storage.envelope import RECORD
from .._storage.records import Record
from .._text import short_repr
from .._values.action_parsing import parse_action
from .._values.actions import Action, CallUno, Play
from .._values.errors import IllegalAction, NotationError, SaveError, UnoError, notation_error
from .._words.languages import Language, language_of
from .._words.phrases import Narrator, Phrase
from ..bots import Lineup, make_bot
from ..bots._actions import is_exposed_by_swap
from ..bots._specs import BotSpec
from ..simulation._runner import MAX_MOVES
from .arguments import chosen_bots, chosen_language, chosen_rules, load_plugins, note_unused_plugins
from .terminal import ColorPrinter

# An entry of the menu: one action, or the plays of a wild, which differ only in their colour.
_Entry = list[Action]

_PERSON = 0  # the seat of the person at the terminal
_PAUSE_SECONDS = 0.5
_LONGEST_MENU = 24
_MOST_HINTS = 3
_HELP = (
    Phrase(
        "Type a number from the list, or your move: 'red 5', 'wild blue', 'R5 G5', 'draw', "
        "'catch'. Add 'uno' to a play that leaves you one card. 'rules' shows the rules, and "
        "'quit' or Ctrl-C leaves the game."
    ),
    Phrase("'hint' suggests a move."),
)


def play(args: argparse.Namespace) -> None:
    """Play a match against bots in the terminal."""
    language, (bot,) = chosen_language(args.lang), chosen_bots([args.bot])
    is_resumed = bool(args.save) and Path(args.save).exists()
    plugins = load_plugins(args.plugin)
    rules = chosen_rules(args.rules, args.preset, args.variant, plugins)
    if is_resumed:
        record = _read_record(args.save, plugins)
        _check_same_match(args, rules, record)
    else:
        players = args.players or min(4, rules.options.max_players)
        record = Record.start(rules, players, seed=args.seed)
        if args.save:  # at once, so that a bad path fails before any output
            _write_record(record, args.save)
        note_unused_plugins(plugins, [rules])
    _Game(record, bot, language, args.save).run(is_resumed)


def _check_same_match(args: argparse.Namespace, rules: Rules, record: Record) -> None:
    """Raise `UnoError` if the arguments ask for another match than the saved one."""
    # Nobody leaves this table, and the saves of 1.x differ in that option from every preset.
    rules = rules.with_setting("leaving", record.state.rules.options.leaving)
    names_rules = args.rules or args.preset or args.variant
    conflicts = {
        "--rules, --preset or --variant": names_rules and rules != record.state.rules,
        "--players": args.players not in (None, len(record.state.hands)),
        "--seed": args.seed not in (None, record.seed),
    }
    for flag, differs in conflicts.items():
        if differs:
            raise UnoError(
                f"{args.save} holds a game that differs from {flag}; "
                "leave that out to resume, or save to another file"
            )


def replay(args: argparse.Namespace) -> None:
    """Narrate a record, hidden cards included."""
    language = chosen_language(args.lang)
    record = _read_record(args.file, load_plugins(args.plugin))
    narrator = Narrator.for_reader(language, rules=record.state.rules)
    printer = ColorPrinter(record.state.rules, language)
    for state in record._replay():
        printer.print(*(event._describe_with(narrator) for event in state.events))
    if not record.state.is_over:
        seat = record.state.turn
        printer.print(narrator.fill("The record stops here, with seat {seat} on turn.", seat=seat))


def _read_record(path: str, plugins: Plugins) -> Record:
    """Open a record, or raise a `SaveError` that names the file."""
    try:
        return Record.loads(read_file(path, RECORD.max_bytes), plugins=plugins)
    except UnoError as error:
        raise SaveError(f"{path}: {error}") from error


def _write_record(record: Record, path: str) -> None:
    """Replace the file in one step, so that a crash leaves either the old save or the new."""
    target = Path(path).resolve()
    try:
        handle, name = tempfile.mkstemp(prefix=f".{target.name}.", dir=target.parent)
        try:
            with os.fdopen(handle, "w", encoding="utf-8") as file:
                file.write(record.dumps())
                file.flush()
                os.fsync(handle)
            Path(name).replace(target)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise SaveError(f"{path}: cannot be written: {error.strerror}") from error


class _Game:
    """Shows a person a match against bots, and reads their moves and commands."""

    def __init__(self, record: Record, bot: BotSpec, language: Language, save: str | None) -> None:
        rules, opponents = record.state.rules, range(1, len(record.state.hands))
        self._record, self._save, self._bots = record, save, Lineup({}, seed=record.seed)
        for seat in opponents:
            self._bots.add(seat, bot, record)
        self._rules, self._language = rules, language_of(language, rules)
        fill = Narrator.for_reader(language).fill
        self._names = [fill("Player"), *(fill("Bot {number}", number=seat) for seat in opponents)]
        self._narrator = Narrator.for_reader(language, self._names, style="names", rules=rules)
        self._print = ColorPrinter(rules, language).print

    def run(self, is_resumed: bool) -> None:
        self._print(rules_line(self._rules, self._narrator))
        if is_resumed:
            self._tell(Phrase("Resuming round {round}.", round=self._record.state.round))
        self._tell(Phrase("You are {seat:name}. Type 'help' for help.", seat=_PERSON))
        self._print("")
        try:
            self._play_on()
        except (EOFError, KeyboardInterrupt):
            self._print("")
            saved = Phrase("The game is saved in {file}.", file=self._save)
            self._tell(saved if self._save else Phrase("Goodbye."))

    def _play_on(self) -> None:
        """Play until the match is over, and save after each action."""
        for _ in range(MAX_MOVES):
            self._print(*event_lines(self._record.state.view(_PERSON), self._narrator))
            action = self._next_action(self._record.state)
            if action is None:
                return
            if action.seat != _PERSON and sys.stdout.isatty():
                time.sleep(_PAUSE_SECONDS)
            self._record = self._record.apply(action)
            if self._save:
                _write_record(self._record, self._save)
            self._bots.observe(self._record.state)
        self._tell(Phrase("The match is stopped after {moves:,} moves.", moves=MAX_MOVES))

    def _next_action(self, state: State) -> Action | None:
        """Ask the person and the bots who acts next. `None` means that the match is over."""
        # Seeded by the position, so that a resumed game goes on as it would have.
        seed = f"{self._record.seed}:{state.ply}:{state.exposed}"
        ask_bots = partial(self._bots.next_action, state, seed=seed)
        if is_exposed_by_swap(state) and isinstance(call := ask_bots(), CallUno):
            return call  # it belongs to the swap, so no catch comes between
        # A person cannot outrun a bot, so a race, a cut or a catch is offered to the person first.
        is_first = _PERSON in state.waiting or _PERSON not in (state.turn, state.exposed)
        if is_first and state.legal_actions(_PERSON):
            return self._ask(state.view(_PERSON)) or ask_bots()
        return ask_bots(ask=self._ask)

    def _tell(self, *phrases: Phrase) -> None:
        self._print(*map(self._narrator.say, phrases))

    def _ask(self, view: View) -> Action | None:
        """Ask until the person gives a legal action, or lets a chance out of turn go by."""
        is_on_turn, menu = view.seat == view.turn, _group_by_cards(menu_of(view))
        self._show(view, menu)
        question = Phrase("Your move") if is_on_turn else Phrase("Out of turn (Enter lets it go)")
        while True:
            typed = self._read(question)
            if not typed and not is_on_turn:
                return None
            if self._is_term(typed, "command", "hint"):
                self._show_hint(view)
            elif self._is_term(typed, "command", "rules"):
                self._print(*view.rules.rulebook(self._language, plain=True).splitlines())
            elif self._is_term(typed, "command", "table"):
                self._show(view, menu)
            elif self._is_term(typed, "command", "help") or not tokenize(typed):
                self._tell(*_HELP)
            elif action := self._read_move(view, typed, list(menu.values())[:_LONGEST_MENU]):
                return action

    def _show(self, view: View, menu: dict[Action, _Entry]) -> None:
        """Print the table, the open question if the person is asked one, and the menu."""
        self._print("", *(f"  {line}" for line in table_lines(view, self._narrator)))
        if view.phase not in ACTING and view.seat in (view.turn, *view.waiting):
            self._tell(turn_line(view))
        self._print_numbered(list(menu)[:_LONGEST_MENU])
        if (unlisted := len(menu) - _LONGEST_MENU) > 0:
            self._tell(Phrase("and {count} more, which you can type", count=unlisted))

    def _show_hint(self, view: View) -> None:
        """Print the best moves of a `search` bot that has seen all that the person has."""
        adviser = make_bot("search", seed=view.ply)
        for seen in self._record.views(view.seat):
            adviser.observe_view(seen)
        advice = adviser.advise(view)
        for action, chance in advice[:_MOST_HINTS]:
            hint = {"move": self._label(action), "percent": round(100 * chance.value)}
            self._tell(Phrase("{move}: about {percent}% to win the round", **hint))
        if not advice:
            self._tell(Phrase("There is no hint for this move."))

    def _print_numbered(self, actions: list[Action]) -> None:
        for number, action in enumerate(actions, 1):
            self._print(f"  {number:>4}) {self._label(action)}")

    def _label(self, action: Action) -> str:
        return action.describe(self._names, lang=self._language, style="names", rules=self._rules)

    def _read(self, question: Phrase) -> str:
        """Read one line. Raises `EOFError` if the person quits."""
        while True:
            typed = input(self._narrator.fill("{question}: ", question=question)).strip()
            is_leaving = self._is_term(typed, "command", "leave") and not is_question(typed)
            if not (is_leaving or typed.lower() == "q"):
                return typed
            names = (card.name(self._language, rules=self._rules) for card in self._rules.faces)
            if tokenize(typed) not in map(tokenize, names):
                raise EOFError
            self._tell(Phrase("That is also a card. Pick it from the list, or leave with Ctrl-C."))

    def _read_move(self, view: View, typed: str, menu: list[_Entry]) -> Action | None:
        """The action that a number or some words stand for. If there is none, say why."""
        try:
            if typed.isdigit():
                actions = menu[_menu_index(typed, len(menu))]
            else:
                actions = self._interpret(view, typed)
            return actions[0] if len(actions) == 1 else self._ask_color(actions)
        except (IllegalAction, NotationError) as refusal:
            self._tell(Phrase("Refused: {reason}.", reason=refusal._phrase()))
            return None

    def _interpret(self, view: View, typed: str) -> _Entry:
        """The action that the words mean, or all plays of a wild that lacks only its colour."""
        try:
            return [view.interpret(typed, names=self._names, lang=self._language)]
        except NotationError as unclear:
            readings = [parse_action(text) for text in unclear.params.get("readings", ())]
            if len(_group_by_cards(readings)) != 1:
                raise
            return readings

    def _ask_color(self, plays: _Entry) -> Action:
        self._print_numbered(plays)
        typed = self._read(Phrase("Which colour"))
        for play in plays:
            if isinstance(play, Play) and play.color and self._is_term(typed, "color", play.color):
                return play
        return plays[_menu_index(typed, len(plays))]

    def _is_term(self, typed: str, context: str, name: str) -> bool:
        """Whether the text is a way to write this command or colour."""
        return tokenize(typed) in spelling_tokens(context, name, self._language)


def _group_by_cards(actions: list[Action]) -> dict[Action, _Entry]:
    """Group the plays that differ only in their colour, under the play without one."""
    entries: dict[Action, _Entry] = {}
    for action in actions:
        key = attrs.evolve(action, color=None) if isinstance(action, Play) else action
        entries.setdefault(key, []).append(action)
    return entries


def _menu_index(typed: str, size: int) -> int:
    """The index of a typed menu number, or `NotationError` if the menu has no such number."""
    if not (typed.isdecimal() and len(typed) < 9 and 1 <= int(typed) <= size):
        raise notation_error(
            "the list goes from 1 to {last}, and has no {text}", last=size, text=short_repr(typed)
        )
    return int(typed) - 1
