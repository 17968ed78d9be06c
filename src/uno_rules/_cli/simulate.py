"""Play whole matches with random legal moves."""

import argparse
import json
import random

from .._games import new_game
from .arguments import add_variant_option, chosen_rules, whole_number


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", metavar="FILE", help="a TOML or JSON config")
    add_variant_option(parser)
    parser.add_argument("--players", metavar="N", type=whole_number(2, 10), default=4)
    parser.add_argument("--matches", metavar="N", type=whole_number(1, 10**9), default=100)
    parser.add_argument("--seed", metavar="N", type=int)
    parser.add_argument("--json", action="store_true")


def run(args: argparse.Namespace) -> None:
    rules, chance = chosen_rules(args.rules, args.variant), random.Random(args.seed)
    wins, rounds, moves = [0] * args.players, 0, 0
    for _ in range(args.matches):
        state = new_game(rules, args.players, seed=chance.getrandbits(64))
        while not state.is_over and state.ply < 100_000:
            state = state.apply(chance.choice(state.legal_actions()))
        for seat in state.winners:
            wins[seat] += 1
        rounds, moves = rounds + state.round, moves + state.ply
    totals = {"matches": args.matches, "wins": wins, "rounds": rounds, "moves": moves}
    print(json.dumps(totals) if args.json else "\n".join(f"{k}: {v}" for k, v in totals.items()))
