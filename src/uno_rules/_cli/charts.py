"""Simulation reports as a chart."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .._util.text import join_words, printable, short_repr
from .._values.errors import UnoError
from ..simulation import Estimate, Report
from .arguments import check_writable, import_extra

_FORMATS = (".png", ".svg", ".pdf")


def check_chart_path(path: str) -> None:
    """Raise `UnoError` if no chart can be written there, before the run starts."""
    if Path(path).suffix.lower() not in _FORMATS:
        raise UnoError(
            f"--plot takes a file ending in {join_words(_FORMATS, 'or')}, not {short_repr(path)}"
        )
    check_writable(path, "--plot")
    import_extra("matplotlib", "plot", "--plot")


def save_chart(reports: Mapping[str, Report], path: str) -> None:
    """Chart the length of a round and the starting seat's wins, with a row for each rule set."""
    first = next(iter(reports.values()))
    figure = import_extra("matplotlib.figure", "plot", "--plot").Figure(
        figsize=(8, 1.6 + 0.32 * len(reports)), dpi=130, layout="constrained"
    )
    length, starter = figure.subplots(1, 2, sharey=True)
    lengths = [report.round_length for report in reports.values()]
    _plot_estimates(length, "Moves per round", lengths, scale=1)
    rates = [report.starter_win_rate for report in reports.values()]
    _plot_estimates(starter, "Rounds won by the starting seat (%)", rates, scale=100)
    stems = [re.sub(r"^[^=]*[/\\]|\.(toml|json)\b", "", label) for label in reports]
    labels = stems if len(set(stems)) == len(stems) else list(reports)
    length.set_yticks(range(len(labels)), map(printable, labels), parse_math=False)
    length.set_ylim(len(labels) - 0.5, -0.5)
    length.set_xlim(left=0)
    caption = f"{first.players} seats, {first.matches:,} matches each; bars are 95% intervals"
    figure.supxlabel(f"{caption}; the line is the first row", fontsize=9)
    figure.savefig(path)


def _plot_estimates(axes: Any, title: str, estimates: list[Estimate], scale: int) -> None:
    """Plot each estimate as a dot with its interval, and the first one's value as a line."""
    axes.axvline(estimates[0].value * scale, color="0.6", linewidth=1, linestyle="--")
    for row, estimate in enumerate(estimates):
        if estimate.low is not None and estimate.high is not None:
            axes.hlines(row, estimate.low * scale, estimate.high * scale, color="C0")
        axes.plot(estimate.value * scale, row, "o", color="C0", markersize=4)
    axes.set_title(title, fontsize=10)
    axes.grid(axis="y", color="0.92")
    axes.spines[["top", "right"]].set_visible(False)
