"""Play a match against bots in the terminal."""

import argparse
import random
import sys
import time
from pathlib import Path

from .._game.acting_order import acting_order
from .._game.state import State
from .._saving.records import Record
from .._values.actions import Action
from .._values.errors import UnoError
from .._values.text import printable
from ..bots import BOT_NAMES, make_bot
from ..events import DrewForStart, RoundEnded
from ..simulation._runner import MAX_MOVES
from .arguments import add_preset_and_variants, chosen_rules, player_count
from .prompt import ask
from .savefile import read_record, write_record
from .terminal import say, show_scores

HUMAN = 0
_PAUSE_SECONDS = 0.5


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
    add("--bot", choices=BOT_NAMES, default="tips", help="your opponents (default: tips)")
    add("--save", metavar="FILE", help="save after each move, and resume if the file exists")


def run(args: argparse.Namespace) -> None:
    record = _open_match(args)
    names = ["Player", *(f"Bot {seat}" for seat in range(1, len(record.state.hands)))]
    say("You are Player, in seat 0. Type 'help' for help.\n")
    try:
        for _ in range(MAX_MOVES):
            if args.save:
                write_record(record, args.save)
            _narrate(record.state, names)
            if record.state.is_over:
                return
            record = record.apply(_next_action(record, args.bot, names))
        say(f"The match is stopped after {MAX_MOVES:,} moves.")
    except (EOFError, KeyboardInterrupt):
        say(f"\nThe game is saved in {printable(args.save)}." if args.save else "\nGoodbye.")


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
    say(f"Resuming round {record.state.round}.")
    return record


def _narrate(state: State, names: list[str]) -> None:
    view = state.view(HUMAN)
    for event in view.events:
        if not isinstance(event, DrewForStart):
            say(event.describe(names))
        if isinstance(event, RoundEnded):
            show_scores(view, names)


def _next_action(record: Record, bot: str, names: list[str]) -> Action:
    state = record.state
    # Seeded by the position, so that a resumed game goes on as it would have.
    chance = random.Random(f"{record.seed}:{state.ply}:{state.exposed}")
    order = acting_order(state, chance)
    if HUMAN in order and (HUMAN in state.waiting or HUMAN not in (state.turn, state.exposed)):
        order.insert(0, order.pop(order.index(HUMAN)))  # a person cannot outrun a bot
    for seat in order:
        if seat == HUMAN:
            action = ask(state, HUMAN, names)
        elif action := make_bot(bot, chance.getrandbits(64)).act(state.view(seat)):
            time.sleep(_PAUSE_SECONDS if sys.stdout.isatty() else 0)
        if action:
            return action
    return state.default_action()
