"""Play a match against bots in the terminal."""

import argparse
import random
import sys
import time
from pathlib import Path

from .._game.player_text import event_lines, rules_line
from .._game.view import View
from .._saving.records import Record
from .._util.text import printable
from .._values.actions import Action
from .._values.errors import UnoError
from .._words.phrases import Narrator
from ..bots import BOT_NAMES, Bot
from ..bots._entrants import Entrant
from ..bots._turn_taking import acting_order
from ..simulation._runner import MAX_MOVES
from .arguments import (
    BOT_HELP,
    add_language,
    add_preset_and_variants,
    chosen_bots,
    chosen_language,
    chosen_rules,
    player_count,
)
from .prompt import Prompt
from .savefile import read_record, write_record

HUMAN = 0
_PAUSE_SECONDS = 0.5


class _Opponents:
    def __init__(self, entrant: Entrant) -> None:
        self._entrant = entrant
        self._bots: dict[int | None, Bot] = {}

    def move(self, view: View, seed: int) -> Action | None:
        """Ours are made for each move, so that a resumed game is the same. Not so a user's, which
        may be slow to make.
        """
        if view.seat not in self._bots or self._entrant.spec in BOT_NAMES:
            self._bots[view.seat] = self._entrant.make(seed)
        return self._entrant.move(self._bots[view.seat], view)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--rules", metavar="FILE", help="a TOML or JSON config")
    add_preset_and_variants(parser)
    add(
        "--players",
        metavar="N",
        type=player_count,
        help="seats, yours included (default: 4)",
    )
    add("--seed", metavar="N", type=int, help="repeat a deal")
    add("--bot", metavar="NAME", default="tips", help=f"your opponents: {BOT_HELP} (default: tips)")
    add_language(parser)
    add("--save", metavar="FILE", help="save after each move, and resume if the file exists")


def run(args: argparse.Namespace) -> None:
    language, opponent = chosen_language(args.lang), _Opponents(*chosen_bots([args.bot]))
    is_resumed = args.save and Path(args.save).exists()
    record, fill = _open_match(args), Narrator.for_reader(language).fill
    bots = [fill("Bot {number}", number=seat) for seat in range(1, len(record.state.hands))]
    prompt = Prompt([fill("Player"), *bots], language)
    prompt.print(rules_line(record.state.rules, prompt.narrator))
    if is_resumed:
        prompt.tell("Resuming round {round}.", round=record.state.round)
    prompt.tell("You are {seat:name}. Type 'help' for help.", seat=HUMAN)
    prompt.print("")
    try:
        for _ in range(MAX_MOVES):
            if args.save:
                write_record(record, args.save)
            prompt.print(*event_lines(record.state.view(HUMAN), prompt.narrator))
            if record.state.is_over:
                return
            record = record.apply(_next_action(record, opponent, prompt))
        prompt.tell("The match is stopped after {moves:,} moves.", moves=MAX_MOVES)
    except (EOFError, KeyboardInterrupt):
        prompt.print("")
        if args.save:
            prompt.tell("The game is saved in {file}.", file=printable(args.save))
        else:
            prompt.tell("Goodbye.")


def _open_match(args: argparse.Namespace) -> Record:
    rules = chosen_rules(args.rules, args.preset, args.variant)
    if not args.save or not Path(args.save).exists():
        record = Record.start(
            rules, args.players or min(4, rules.options.max_players), seed=args.seed
        )
        if args.save:
            write_record(record, args.save)
        return record
    record = read_record(args.save)
    conflicts = {
        "--rules, --preset or --variant": (args.rules or args.preset or args.variant)
        and rules != record.state.rules,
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


def _next_action(record: Record, opponent: _Opponents, prompt: Prompt) -> Action:
    state = record.state
    # Seeded by the position, so that a resumed game goes on as it would have.
    chance = random.Random(f"{record.seed}:{state.ply}:{state.exposed}")
    order = acting_order(state, chance)
    if HUMAN in order and (HUMAN in state.waiting or HUMAN not in (state.turn, state.exposed)):
        order.insert(0, order.pop(order.index(HUMAN)))  # a person cannot outrun a bot
    for seat in order:
        if seat == HUMAN:
            action = prompt.ask(state.view(HUMAN))
        elif action := opponent.move(state.view(seat), chance.getrandbits(64)):
            time.sleep(_PAUSE_SECONDS if sys.stdout.isatty() else 0)
        if action:
            return action
    return state.default_action()
