"""`Record`: a match as its start and its actions."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import attrs

from .._config.discovery import Plugins
from .._config.fields import read_value
from .._config.rules import Rules
from .._games import new_game
from .._state import State
from .._values.actions import Action
from .._values.cards import Card, Cards, to_cards
from .._values.chance import settle_seed
from .._values.errors import IllegalAction, NotationError, SaveError, UnoError
from .._values.notation import parse_action
from .._values.plain import plain
from .._values.text import show
from .._view import View
from .envelope import RECORD, digest, opening, read_rules, seal, unseal, verify_checksum

# What a replay must arrive at. Saved records depend on this list, so it can never change.
_OUTCOME = (
    *("seats", "hands", "draw_pile", "discard_pile", "color", "turn", "direction", "phase"),
    *("penalty", "exposed", "scores", "round", "ply", "winners"),
)

# The actions as a linked list, so that adding one copies nothing.
_Trail = tuple["_Trail", Action] | None


@attrs.frozen
class _Start:
    players: int
    seed: str  # as text, because many JSON readers would round a 128-bit number
    first: int | None
    deck_top: tuple[Card, ...]

    def deal(self, rules: Rules | None) -> State:
        seed = int(self.seed)
        return new_game(rules, self.players, seed=seed, first=self.first, deck_top=self.deck_top)


@attrs.frozen(eq=False)
class Record:
    """A match with its history. It is immutable, and shows every hand: the host's alone."""

    state: State
    """The state after the last action."""
    _start: _Start = attrs.field(repr=False)
    _trail: _Trail = attrs.field(default=None, repr=False)

    @classmethod
    def start(
        cls,
        rules: Rules | None = None,
        players: int = 2,
        *,
        seed: int | None = None,
        first: int | None = None,
        deck_top: Cards = (),
    ) -> "Record":
        """Begin a match, with the arguments of `new_game`."""
        start = _Start(players, str(settle_seed(seed)), first, to_cards(deck_top))
        return cls(start.deal(rules), start)

    @property
    def seed(self) -> int:
        """The seed that was given, or chosen."""
        return int(self._start.seed)

    @property
    def actions(self) -> tuple[Action, ...]:
        """All actions so far, in order."""
        backwards, trail = [], self._trail
        while trail:
            trail, action = trail
            backwards.append(action)
        return tuple(reversed(backwards))

    def apply(self, action: Action | str, *, ply: int | None = None) -> "Record":
        """The record after this action, as `State.apply`."""
        if isinstance(action, str):
            action = parse_action(action)
        return Record(self.state.apply(action, ply=ply), self._start, (self._trail, action))

    def at(self, n: int) -> State:
        """The state after `n` actions, found by replaying them."""
        return next(islice(self._replay(), self._position(n), None))

    def views(self, seat: int | None, since: int | None = None) -> tuple[View, ...]:
        """What a seat has missed: its view after each action but the first `since`.

        Without `since`, the view of the first deal comes first. Until a seat has joined, it
        sees what a spectator sees.
        """
        self.state.view(seat)  # refuses a seat that never sat at this table
        states = islice(self._replay(), 0 if since is None else self._position(since) + 1, None)
        return tuple(s.view(seat if seat in range(len(s.hands)) else None) for s in states)

    def dumps(self) -> str:
        """The record as JSON, with a check of its last state."""
        start, actions = plain(self._start), plain(self.actions)
        outcome = _outcome(self.state)
        return seal(RECORD, self.state.rules, start=start, actions=actions, outcome=outcome)

    @classmethod
    def loads(cls, text: str | bytes, *, plugins: Plugins = ()) -> "Record":
        """Open and replay what `dumps` wrote, of at most 8 MB, or raise `SaveError`."""
        with opening():
            document = unseal(RECORD, text)
            verify_checksum(document)
            rules = read_rules(document, plugins)
            start = read_value(_Start, document["start"], "start")
            if not re.fullmatch("-?[0-9]{1,309}", start.seed):
                raise SaveError(f"its seed {show(start.seed)} is not a whole number")
            actions = read_value(tuple[str, ...], document["actions"], "actions")
            record = _replayed(rules, start, actions)
            if _outcome(record.state) != document["outcome"]:
                raise SaveError("its replay turns out differently; has a variant changed?")
            return record

    def _replay(self) -> Iterator[State]:
        state = self._start.deal(self.state.rules)
        yield state
        for action in self.actions:
            state = state.apply(action)
            yield state

    def _position(self, n: int) -> int:
        if type(n) is not int or not 0 <= n <= len(self.actions):
            raise UnoError(f"the record has positions 0 to {len(self.actions)}, not {show(n)}")
        return n

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash(self._contents())

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, self._contents()  # a long trail is too deep for pickle

    def _contents(self) -> tuple[Rules, _Start, tuple[Action, ...]]:
        return self.state.rules, self._start, self.actions


def _replayed(rules: Rules, start: _Start, actions: Iterable[Action | str]) -> Record:
    record = Record(start.deal(rules), start)
    for number, action in enumerate(actions, 1):
        try:
            record = record.apply(action)
        except (IllegalAction, NotationError) as error:
            raise SaveError(f"action {number}, {show(action)}, is refused: {error}") from error
    return record


def _outcome(state: State) -> str:
    return digest([plain(getattr(state, name)) for name in _OUTCOME])
