"""Markdown and HTML for tables, cards and positions."""

from collections.abc import Iterable
from html import escape

import uno_rules as uno

Row = Iterable[object]


def table(header: list[str], rows: Iterable[Row]) -> str:
    """A Markdown table."""
    lines = [header, ["---"] * len(header), *rows]
    cells = ([" ".join(str(cell).split()) for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def cards(pile: Iterable[uno.Card]) -> str:
    """Cards as coloured labels, which read the same without colour."""
    return " ".join(
        f'<span class="card {it.color or "wild"}">{escape(str(it))}</span>' for it in pile
    )


def position(state: uno.State) -> str:
    """The top card and every hand."""
    named = f" ({state.color})" if state.top.is_wild else ""
    rows = [("Top card", cards([state.top]) + named)]
    for seat in state.seats:
        on_turn = " <em>on turn</em>" if seat == state.turn else ""
        rows.append((f"Seat {seat}", (cards(state.hands[seat]) or "no cards") + on_turn))
    lines = "".join(f"<div><b>{label}</b><span>{shown}</span></div>" for label, shown in rows)
    return f'<div class="position">{lines}</div>'


def played_out(state: uno.State, moves: Iterable[str]) -> str:
    """A position, then each move with what the engine made of it."""
    parts = [position(state)]
    for move in moves:
        try:
            state = state.apply(move)
        except uno.IllegalAction as refusal:
            parts.append(f"`{move}` is refused as `{refusal.code}`: {escape(str(refusal))}.")
        else:
            told = " ".join(event.describe() for event in state.events)
            parts += [f"`{move}`: {escape(told)}", position(state)]
    return "\n\n".join(parts)
