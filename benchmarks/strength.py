"""Measure how often one bot wins a round against others: `python benchmarks/strength.py BOT RIVAL`.

It prints a row for each preset, with the share of single rounds won at two seats and at four.
"""

import argparse

import uno_rules as uno
from uno_rules.simulation import simulate

PRESETS = ["classic", "default", "classic_112", "attack", "flip", "no_mercy"]
SEED = 2027  # no bot was tuned on it


def share_won(preset: str, seats: int, args: argparse.Namespace) -> str:
    """The bot's share of the rounds against rivals in all other seats, with its 95% interval."""
    one_round = uno.Rules.from_dict({"preset": preset, "max_rounds": 1})
    bots = [args.bot] + [args.rival] * (seats - 1)
    report = simulate(one_round, seats, bots=bots, matches=args.rounds, seed=SEED, jobs=args.jobs)
    won = report.bot_round_win_rates[args.bot]
    return f"{won.value:.1%} ({won.low:.1%} to {won.high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot")
    parser.add_argument("rival")
    parser.add_argument("--presets", nargs="+", default=PRESETS)
    parser.add_argument("--rounds", type=int, default=1000, help="for each figure")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    print("| Preset | Rounds | Two seats | Four seats |\n| --- | --- | --- | --- |")
    for preset in args.presets:
        two, four = (share_won(preset, seats, args) for seats in (2, 4))
        print(f"| `{preset}` | {args.rounds:,} | {two} | {four} |", flush=True)


if __name__ == "__main__":
    main()
