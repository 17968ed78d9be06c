"""Marks the tables that hold sentences, so that the style sheet can stack their cells on a phone.

Side by side, such a table's last column lies off the screen. Tables of figures stay as they are.
"""

import re
from itertools import cycle

LONGEST_SHORT_CELL = 40


def label_table_cells(html: str) -> str:
    """Give each table with a long cell `data-stacks`, and its cells their column's `data-label`."""
    return re.sub(r"(?s)<table>.*?</table>", lambda it: _labelled(it[0]), html)


def _labelled(table: str) -> str:
    headings, cells = _texts("th", table), _texts("td", table)
    if not headings or all(len(cell) <= LONGEST_SHORT_CELL for cell in cells):
        return table
    labels = cycle(heading.replace('"', "&quot;") for heading in headings)
    table = re.sub(r"<td\b", lambda _: f'<td data-label="{next(labels)}"', table)
    return table.replace("<table>", "<table data-stacks>", 1)


def _texts(tag: str, table: str) -> list[str]:
    """The content of each element with this tag, less its markup."""
    contents = re.findall(rf"(?s)<{tag}\b[^>]*>(.*?)</{tag}>", table)
    return [re.sub(r"<[^>]*>", "", content).strip() for content in contents]
