"""Play a match against bots in the terminal."""

import argparse
import sys
import time
from pathlib import Path

from .._game.player_text import event_lines, rules_line
from .._game.view import View
from .._saving.records import Record
from .._util.text import printable
from .._values.actions import Action
from .._values.errors import UnoError
from .._words.languages import Language
from .._words.phrases import Narrator, Phrase
from ..bots import Estimate, Lineup, make_bot
from ..bots._specs import BotSpec
from ..simulation._runner import MAX_MOVES
from .arguments import (
    BOT_HELP,
    add_language,
    add_rule_arguments,
    chosen_bots,
    chosen_language,
    chosen_rules,
    player_count,
)
from .plugin_files import load_plugins, note_unused_plugins
from .prompt import Prompt
from .record_files import read_record, write_record

PERSON = 0
"""The seat of the person at the terminal."""
_PAUSE_SECONDS = 0.5


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--rules", metavar="FILE", help="a TOML or JSON config")
    add_rule_arguments(parser)
    add("--players", metavar="N", type=player_count, help="seats, yours included (default: 4)")
    add("--seed", metavar="N", type=int, help="repeat a deal")
    add("--bot", metavar="NAME", default="tips", help=f"your opponents: {BOT_HELP} (default: tips)")
    add_language(parser)
    add("--save", metavar="FILE", help="save after each move, and resume if the file exists")


def run(args: argparse.Namespace) -> None:
    language, (bot,) = chosen_language(args.lang), chosen_bots([args.bot])
    is_resumed = bool(args.save) and Path(args.save).exists()
    record = _resume_match(args) if is_resumed else _start_match(args)
    game = _Game(record, bot, language)
    prompt = game.prompt
    prompt.print(rules_line(record.state.rules, prompt.narrator))
    if is_resumed:
        prompt.tell(Phrase("Resuming round {round}.", round=record.state.round))
    prompt.tell(Phrase("You are {seat:name}. Type 'help' for help.", seat=PERSON))
    prompt.print("")
    try:
        game.play(args.save)
    except (EOFError, KeyboardInterrupt):
        prompt.print("")
        if args.save:
            prompt.tell(Phrase("The game is saved in {file}.", file=printable(args.save)))
        else:
            prompt.tell(Phrase("Goodbye."))


def _start_match(args: argparse.Namespace) -> Record:
    """Deal a new match, and save it at once, so that a bad `--save` fails before any output."""
    plugins = load_plugins(args.plugin)
    rules = chosen_rules(args.rules, args.preset, args.variant, plugins)
    record = Record.start(rules, args.players or min(4, rules.options.max_players), seed=args.seed)
    if args.save:
        write_record(record, args.save)
    note_unused_plugins(plugins, [rules])
    return record


def _resume_match(args: argparse.Namespace) -> Record:
    """Open the saved match, unless the other arguments ask for a different one."""
    plugins = load_plugins(args.plugin)
    rules = chosen_rules(args.rules, args.preset, args.variant, plugins)
    record = read_record(args.save, plugins)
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
    return record


class _Game:
    """A match between the person and bots, which sit in all other seats."""

    def __init__(self, record: Record, bot: BotSpec, language: Language) -> None:
        self._record = record
        self._bots = Lineup({}, seed=record.seed)
        narrator = Narrator.for_reader(language)
        names = [narrator.fill("Player")]
        for seat in range(1, len(record.state.hands)):
            self._bots.add(seat, bot, record)
            names.append(narrator.fill("Bot {number}", number=seat))
        self.prompt = Prompt(record.state.rules, names, language)

    def play(self, save_path: str | None) -> None:
        """Play until the match is over, and save after each action."""
        for _ in range(MAX_MOVES):
            self.prompt.print(*event_lines(self._record.state.view(PERSON), self.prompt.narrator))
            action = self._next_action()
            if action is None:
                return
            if action.seat != PERSON and sys.stdout.isatty():
                time.sleep(_PAUSE_SECONDS)
            self._record = self._record.apply(action)
            if save_path:
                write_record(self._record, save_path)
            self._bots.observe(self._record.state)
        self.prompt.tell(Phrase("The match is stopped after {moves:,} moves.", moves=MAX_MOVES))

    def _next_action(self) -> Action | None:
        """Ask the person and the bots who acts next. `None` means that the match is over."""
        state = self._record.state
        # Seeded by the position, so that a resumed game goes on as it would have.
        seed = f"{self._record.seed}:{state.ply}:{state.exposed}"
        # A person cannot outrun a bot, so a race, a cut or a catch is offered to the person first.
        is_first = PERSON in state.waiting or PERSON not in (state.turn, state.exposed)
        if is_first and state.legal_actions(PERSON):
            action = self._ask_person(state.view(PERSON))
            return action or self._bots.next_action(state, seed=seed)
        return self._bots.next_action(state, seed=seed, ask=self._ask_person)

    def _ask_person(self, view: View) -> Action | None:
        return self.prompt.ask(view, self._advise)

    def _advise(self, view: View) -> tuple[tuple[Action, Estimate], ...]:
        """Ask a `search` bot that has seen all that the person has, and no more."""
        adviser = make_bot("search", seed=view.ply)
        for seen in self._record.views(PERSON):
            adviser.observe_view(seen)
        return adviser.advise(view)
