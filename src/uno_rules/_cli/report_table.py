"""Simulation reports as a text table, one column per rule set."""

from collections.abc import Mapping

from .._util.text import printable
from ..simulation import Report


def comparison_table(reports: Mapping[str, Report]) -> str:
    """The reports side by side, each under its label."""
    columns = {printable(label): report._cells() for label, report in reports.items()}
    titles = list(next(iter(columns.values())))
    rows = [["", *columns]]
    for title in titles:
        rows.append([printable(title), *(cells[title] for cells in columns.values())])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    seed = next(iter(reports.values())).seed
    return "\n".join([*lines, "", f"Seed {seed}. The ranges are 95% intervals."])
