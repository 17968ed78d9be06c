"""Collecting what to tell whom."""

from collections.abc import Iterator
from textwrap import wrap

import attrs

from .._values.actions import Action

PlayerId = int | str
LONGEST_TEXT = 2000  # what the strictest of the common chat services takes


@attrs.frozen
class Message:
    """Something to send. Its text is plain text: escape it before you put it in HTML."""

    to: PlayerId | None
    """The one player who may read it, or `None` for the whole group."""
    text: str
    """At most 2,000 characters."""
    actions: tuple[Action, ...] = attrs.field(default=(), kw_only=True)
    """What that player may do now, for buttons; at most 40, in the order of the hand."""
    refusal: str | None = attrs.field(default=None, kw_only=True)
    """If it answers something that was refused, the code."""


class Outbox:
    """Lines for one reader make one message, since chat services limit how many a bot may send."""

    def __init__(self) -> None:
        self._lines: dict[PlayerId | None, list[str]] = {None: []}
        self._actions: dict[PlayerId | None, tuple[Action, ...]] = {}
        self._refusals: list[Message] = []

    def tell(self, to: PlayerId | None, *lines: str, actions: tuple[Action, ...] = ()) -> None:
        self._lines.setdefault(to, []).extend(lines)
        if actions:
            self._actions[to] = actions

    def refuse(self, to: PlayerId | None, reason: str, code: str) -> None:
        self._refusals.append(Message(to, reason[:LONGEST_TEXT], refusal=code))

    def take(self) -> list[Message]:
        messages = self._refusals
        for to, lines in self._lines.items():
            if texts := list(_pages(lines)):
                messages += [Message(to, text) for text in texts[:-1]]
                messages.append(Message(to, texts[-1], actions=self._actions.get(to, ())))
        self._lines, self._actions, self._refusals = {None: []}, {}, []
        return messages


def _pages(lines: list[str]) -> Iterator[str]:
    page = ""
    for line in lines:
        for part in wrap(line, LONGEST_TEXT) if len(line) > LONGEST_TEXT else [line]:
            if len(page) + len(part) > LONGEST_TEXT:
                yield page.strip()
                page = ""
            page += f"{part}\n"
    if page.strip():
        yield page.strip()
