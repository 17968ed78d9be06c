"""Measure how often the bots beat each other: `python benchmarks/strength.py`."""

import uno_rules as uno
from uno_rules.simulation import simulate


def main() -> None:
    for preset, bot, rival, rounds in (
        *((preset, "tips", "eager", 10_000) for preset in ("classic", "flip", "no_mercy")),
        ("classic", "search", "tips", 1_000),
    ):
        one_round = uno.Rules.from_dict({"preset": preset, "max_rounds": 1})
        report = simulate(one_round, 2, bots=[bot, rival], matches=rounds, seed=2026, jobs=2)
        won = report.bot_round_win_rates[bot]
        interval = f"{won.low:.1%} to {won.high:.1%}"
        print(f"{preset}: {bot} against {rival}: {won.value:.1%} ({interval}) of {rounds:,} rounds")


if __name__ == "__main__":
    main()
