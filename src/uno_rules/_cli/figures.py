"""Simulation reports as a text table, one column per rule set."""

from collections.abc import Mapping

from .._values.text import printable
from ..simulation import Estimate, Report


def comparison_table(reports: Mapping[str, Report]) -> str:
    columns = {printable(label): _cells(report) for label, report in reports.items()}
    titles = list(next(iter(columns.values())))
    rows = [["", *columns]] + [[t, *(cells[t] for cells in columns.values())] for t in titles]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    seed = next(iter(reports.values())).seed
    return "\n".join([*lines, "", f"Seed {seed}. The ranges are 95% intervals."])


def _cells(report: Report) -> dict[str, str]:
    cells = {
        "matches": f"{report.matches:,}",
        "stopped at the move cap": f"{report.unfinished:,}",
        "rounds": f"{report.rounds:,}",
        "moves": f"{report.moves:,}",
        "rounds per match": _estimate(report.rounds_per_match, ",.1f"),
        "moves per round": _estimate(report.round_length, ",.1f"),
        "cards drawn per round": _estimate(report.cards_drawn, ",.1f"),
        "rounds won by the starter": _estimate(report.starter_win_rate, ".1%"),
    }
    for seat, rate in enumerate(report.seat_win_rates):
        cells[f"wins of seat {seat}"] = f"{report.wins[seat]:,} = {_estimate(rate, '.1%')}"
    for bot, rate in report.bot_win_rates.items():
        cells[f"matches won per {bot} seat"] = _estimate(rate, ".1%")
        cells[f"rounds won per {bot} seat"] = _estimate(report.bot_round_win_rates[bot], ".1%")
    return cells


def _estimate(estimate: Estimate, style: str) -> str:
    if estimate.low is None:
        return f"{estimate.value:{style}}"
    return f"{estimate.value:{style}} ({estimate.low:{style}} to {estimate.high:{style}})"
