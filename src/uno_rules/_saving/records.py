"""`Record`: a match as its start and its actions."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

import attrs

from .._config.fields import read_value
from .._game.starting import new_game
from .._game.state import State
from .._game.view import View
from .._plugins.variant import Plugins
from .._rules.rules import Rules
from .._util.integers import as_int, as_int_if_possible, number_repr
from .._util.pickling import unpickle_with_defaults
from .._util.text import short_repr
from .._values.action_parsing import parse_action
from .._values.actions import Action
from .._values.cards import Card, Cards, to_cards
from .._values.errors import IllegalAction, NotationError, SaveError, UnoError
from .._values.json_data import to_json_data
from .._values.rng import resolve_seed
from .envelope import (
    RECORD,
    as_save_error,
    digest,
    read_rules,
    require_keys,
    seal,
    unseal,
    verify_checksum,
)

# What a replay must arrive at. Saved records depend on this list, so it can never change.
_OUTCOME = (
    *("seats", "hands", "draw_pile", "discard_pile", "color", "turn", "direction", "phase"),
    *("penalty", "exposed", "scores", "round", "ply", "winners"),
)

# The keys of `start`; version 1 lacks the last. A change needs a new format version.
_START_KEYS = {
    "players": int,
    "seed": str,  # as text, because many JSON readers would round a 128-bit number
    "first": int | None,
    "deck_top": tuple[Card, ...],
    "scores": tuple[int, ...] | None,
}

# The actions as a linked list, so that adding one copies nothing.
_Trail = tuple["_Trail", Action] | None


@unpickle_with_defaults
@attrs.frozen
class _Start:
    players: int
    seed: str
    first: int | None
    deck_top: tuple[Card, ...]
    scores: tuple[int, ...] | None = None

    def arguments(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in _START_KEYS} | {"seed": int(self.seed)}

    def deal(self, rules: Rules) -> State:
        return new_game(rules, **self.arguments())


@attrs.frozen(eq=False, getstate_setstate=False)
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
        scores: Sequence[int] | None = None,
    ) -> "Record":
        """Begin a match, with the arguments of `new_game`."""
        seed, deck_top = resolve_seed(seed), to_cards(deck_top)
        state = new_game(rules, players, seed=seed, first=first, deck_top=deck_top, scores=scores)
        head_starts = None if scores is None else tuple(map(as_int_if_possible, scores))
        start = _Start(
            as_int_if_possible(players), str(seed), as_int_if_possible(first), deck_top, head_starts
        )
        return cls(state, start)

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
        seat = self.state.view(seat).seat  # refuses one that never sat at this table
        states = islice(self._replay(), 0 if since is None else self._position(since) + 1, None)
        return tuple(s.view(seat if seat in range(len(s.hands)) else None) for s in states)

    def dumps(self) -> str:
        """The record as JSON, with a check of its last state."""
        start = {key: to_json_data(getattr(self._start, key)) for key in _START_KEYS}
        actions, outcome = to_json_data(self.actions), _outcome(self.state)
        return seal(RECORD, self.state.rules, start=start, actions=actions, outcome=outcome)

    @classmethod
    def loads(cls, text: str | bytes, *, plugins: Plugins = ()) -> "Record":
        """Open and replay what `dumps` wrote, of at most 8 MB, or raise `SaveError`."""
        with as_save_error():
            return _last(replay_saved(text, plugins))

    def _replay(self) -> Iterator[State]:
        state = self._start.deal(self.state.rules)
        yield state
        for action in self.actions:
            state = state.apply(action)
            yield state

    def _position(self, n: int) -> int:
        position, last = as_int(n), len(self.actions)
        if position is None or not 0 <= position <= last:
            raise UnoError(f"the record has positions 0 to {last}, not {number_repr(n)}")
        return position

    def _steps(self, actions: Iterable[Action | str]) -> Iterator["Record"]:
        """Yield this record, then the record after each of these saved actions."""
        record = self
        yield record
        for number, action in enumerate(actions, 1):
            try:
                record = record.apply(action)
            except (IllegalAction, NotationError) as error:
                raise SaveError(
                    f"action {number}, {short_repr(action)}, is refused: {error}"
                ) from error
            yield record

    @property
    def _last_action(self) -> Action | None:
        return self._trail[1] if self._trail else None

    def __reduce__(self) -> tuple[Any, ...]:
        """By its actions, since a long trail is too deep for pickle."""
        start = partial(Record.start, **self._start.arguments())
        return start, (self.state.rules,), to_json_data(self.actions)

    def __setstate__(self, actions: list[str]) -> None:
        replayed = _last(self._steps(actions))
        object.__setattr__(self, "state", replayed.state)
        object.__setattr__(self, "_trail", replayed._trail)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash(self._contents())

    def _contents(self) -> tuple[Rules, _Start, tuple[Action, ...]]:
        return self.state.rules, self._start, self.actions


def replay_saved(text: str | bytes, plugins: Plugins) -> Iterator[Record]:
    """Yield a saved record as it began and after each action. Then check its outcome."""
    document = unseal(RECORD, text)
    verify_checksum(document)
    rules = read_rules(document, plugins)
    start = _read_start(document["start"], document["version"])
    actions = read_value(tuple[str, ...], document["actions"], "actions")
    for record in Record(start.deal(rules), start)._steps(actions):
        yield record
    if _outcome(record.state) != document["outcome"]:
        raise SaveError("its replay turns out differently; has a variant changed?")


def _last(records: Iterable[Record]) -> Record:
    return deque(records, maxlen=1).pop()


def _read_start(data: Any, version: int) -> _Start:
    keys = tuple(_START_KEYS)[: -1 if version == 1 else None]
    require_keys(data, keys, "start")
    start = _Start(**{key: read_value(_START_KEYS[key], data[key], f"start.{key}") for key in keys})
    if not re.fullmatch("-?[0-9]{1,309}", start.seed):
        raise SaveError(f"its seed {short_repr(start.seed)} is not a whole number")
    return start


def _replayed(rules: Rules, start: _Start, actions: Iterable[Action | str]) -> Record:
    """Replay a record. Only the pickles of 1.0.0 call this."""
    return _last(Record(start.deal(rules), start)._steps(actions))


def _outcome(state: State) -> str:
    return digest([to_json_data(getattr(state, name)) for name in _OUTCOME])
