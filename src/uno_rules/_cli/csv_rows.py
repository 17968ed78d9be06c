"""Rows as CSV, written as they come."""

import csv
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path

from .._util.text import printable


@contextmanager
def row_writer(path: str) -> Iterator[Callable[[Mapping[str, object]], None]]:
    """Yield a function that writes a row to the file, or with `-` to standard output."""
    with nullcontext(sys.stdout) if path == "-" else Path(path).open("w", encoding="utf-8") as file:
        writer, has_header = csv.writer(file, lineterminator="\n"), False

        def write(row: Mapping[str, object]) -> None:
            nonlocal has_header
            if not has_header:
                writer.writerow(map(_cell, row))
                has_header = True
            writer.writerow(map(_cell, row.values()))
            file.flush()

        yield write


def _cell(value: object) -> object:
    """A value as a cell. Text that a spreadsheet would run as a formula gets a leading quote."""
    if isinstance(value, dict | list):
        value = json.dumps(value)
    if not isinstance(value, str):
        return value
    return f"'{printable(value)}" if value.lstrip().startswith(tuple("=+-@")) else printable(value)
