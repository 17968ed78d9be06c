"""A match as its start and its actions: `Record`, and `History`, which opens without a replay."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate, islice
from typing import Any

import attrs

from .._game.starting import new_game
from .._game.state import State
from .._game.view import View
from .._integers import as_int, as_int_if_possible
from .._plugins.variant import Plugins
from .._ruleset import Rules
from .._text import short_repr
from .._upgrades import unpickle_with_defaults
from .._values.action_parsing import parse_action
from .._values.actions import Action
from .._values.cards import Card, Cards, to_cards
from .._values.errors import IllegalAction, NotationError, SaveError, UnoError, quoted_number
from .._values.json_data import read_value, to_json_data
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
    write_rules,
)
from .states import read_state, write_state

# The fields that a replay must reproduce. Saved records depend on it, so never change this list.
_OUTCOME = (
    *("seats", "hands", "draw_pile", "discard_pile", "color", "turn", "direction", "phase"),
    *("penalty", "exposed", "scores", "round", "ply", "winners"),
)
_REPLAY_DIFFERS = "its replay turns out differently; has a variant changed?"

# The actions as a linked list, the earlier ones and the last, so that adding one copies nothing.
_Trail = tuple[Any, Action] | None

RECENT_ACTIONS = 20
"""How far back a `History` can look cheaply, and the actions between two of its checkpoints."""


def _actions_of(trail: _Trail) -> tuple[Action, ...]:
    backwards = []
    while trail:
        trail, action = trail
        backwards.append(action)
    return tuple(reversed(backwards))


@unpickle_with_defaults
@attrs.frozen
class _Start:
    """The arguments of `new_game` but for the rules. A change needs a new format version."""

    players: int
    seed: str  # as text, because many JSON readers would round a 128-bit number
    first: int | None
    deck_top: tuple[Card, ...]
    scores: tuple[int, ...] | None = None  # version 1 lacks it

    def arguments(self) -> dict[str, Any]:
        return attrs.asdict(self, recurse=False) | {"seed": int(self.seed)}

    def deal(self, rules: Rules) -> State:
        return new_game(rules, **self.arguments())


@attrs.frozen(getstate_setstate=False)
class Record:
    """A match with its history: how it began, and every action since. Get one from `start`.

    It is immutable. It holds every hand and the seed, so never send it to players.

    Examples:
        >>> record = uno.Record.start(players=2, seed=1, first=0).apply("0 draw")
        >>> record.actions
        (Draw(seat=0),)
        >>> uno.Record.loads(record.dumps()) == record
        True
    """

    state: State = attrs.field(eq=lambda state: state.rules)  # the rest of it follows
    """The state after the last action."""
    _start: _Start = attrs.field(repr=False)
    _trail: _Trail = attrs.field(default=None, repr=False, eq=_actions_of)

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
        """Begin a match with the arguments and errors of `new_game`, and keep the seed."""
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
        return _actions_of(self._trail)

    def apply(self, action: Action | str, *, ply: int | None = None) -> "Record":
        """Apply an action as `State.apply` does, and give a new record with it."""
        if isinstance(action, str):
            action = parse_action(action)
        return Record(self.state.apply(action, ply=ply), self._start, (self._trail, action))

    def at(self, n: int) -> State:
        """Replay the first `n` actions, from 0 to all, and give that state with its events."""
        return next(self._replay(self._position(n)))

    def views(self, seat: int | None, since: int | None = None) -> tuple[View, ...]:
        """Replay the seat's view after each action, for a client that reconnects.

        Args:
            seat: The seat, or `None` for a spectator. Before it joined, it sees as a spectator.
            since: How many actions the client has seen. `None` includes the first deal's view.

        Raises:
            IllegalAction: The seat never sat at this table.
            UnoError: `since` is negative, or more than the number of actions.
        """
        seat = self.state.view(seat).seat  # refuses one that never sat at this table
        states = self._replay(0 if since is None else self._position(since) + 1)
        return tuple(
            state.view(seat if seat in range(len(state.hands)) else None) for state in states
        )

    def dumps(self) -> str:
        """Write the record as JSON, with a format version and a checksum of the last state.

        Raises:
            SaveError: The text would pass the limit of 8 MB.
        """
        start, actions = to_json_data(self._start), to_json_data(self.actions)
        outcome = _outcome(self.state)
        return seal(RECORD, self.state.rules, start=start, actions=actions, outcome=outcome)

    @classmethod
    def loads(cls, text: str | bytes, *, plugins: Plugins = ()) -> "Record":
        """Open and replay a record that `dumps` wrote, in this release or an earlier one.

        Raises:
            SaveError: The text is damaged, over 8 MB or of a newer version, needs a plugin that is
                neither installed nor among `plugins`, or its replay ends differently.
        """
        with as_save_error():
            return read_record(text, plugins)

    def _replay(self, position: int = 0) -> Iterator[State]:
        """The state after this many actions, and each later one."""
        first = self._start.deal(self.state.rules)
        return islice(accumulate(self.actions, State.apply, initial=first), position, None)

    def _position(self, n: int) -> int:
        """Check that `n` is a number of actions that the record has."""
        position, last = as_int(n), len(self.actions)
        if position is None or not 0 <= position <= last:
            raise UnoError(f"the record has positions 0 to {last}, not {quoted_number(n)}")
        return position

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the start and the actions. The linked list is nested too deep for pickle."""
        start = partial(Record.start, **self._start.arguments())
        return start, (self.state.rules,), to_json_data(self.actions)

    def __setstate__(self, actions: list[str]) -> None:
        replayed = _replayed(self.state.rules, self._start, actions)
        object.__setattr__(self, "state", replayed.state)
        object.__setattr__(self, "_trail", replayed._trail)


@attrs.define(eq=False)
class History:
    """A match as its present state, beside a log of its actions as text.

    Opening, moving and saving read none of the log, so they hardly slow down in a long match. The
    last few states, and those of this round, are replayed from a checkpoint when they are wanted.
    A position is a number of actions, so 0 is the first deal.
    """

    state: State
    """It has no events if the history has just been opened."""
    _start: _Start
    _log: str = ""  # a line for each action
    position: int = 0
    round_began: int = 0
    _checkpoints: dict[int, Any] = attrs.field(factory=dict)  # states as data, by position
    _record: Record | None = None  # once it is known, it is kept up

    @classmethod
    def at_start_of(cls, record: Record) -> "History":
        """The history of this record's match before its first action."""
        first = Record(record.at(0), record._start) if record._trail else record
        return cls(first.state, first._start, record=first)

    @property
    def seed(self) -> int:
        return int(self._start.seed)

    def apply(self, action: Action) -> "History":
        """The history after one more action. This one is unchanged."""
        record = self._record and self._record.apply(action)
        state, position = record.state if record else self.state.apply(action), self.position + 1
        round_began = self.round_began if state.round == self.state.round else position
        checkpoints = {
            it: write_state(state) if it == position else self._checkpoints[it]
            for it in _needed_checkpoints(position, round_began)
        }
        log = f"{self._log}{action}\n"
        return History(state, self._start, log, position, round_began, checkpoints, record)

    def record(self) -> Record:
        """The whole match. Raises `SaveError` if the log does not lead to the state."""
        if not self._record:
            with as_save_error():
                record = _replayed(self.state.rules, self._start, self._log.splitlines())
                if record.state != self.state:
                    raise SaveError(_REPLAY_DIFFERS)
            self._record = record
        return self._record

    def states_from(self, position: int) -> list[State]:
        """The state at this position and at each later one, with their events.

        If a plugin has changed so that the log no longer leads to the present state, the match
        must still go on. Then there is only that state.
        """
        if position == self.position and self.state.events:
            return [self.state]
        base = max((it for it in self._checkpoints if it < position), default=0)
        actions = self._log.rsplit("\n", self.position - base + 1)[base - self.position - 1 : -1]
        with suppress(UnoError):
            rules = self.state.rules
            first = read_state(rules, self._checkpoints[base]) if base else self._start.deal(rules)
            states = list(accumulate(actions, State.apply, initial=first))
            if states[-1] == self.state:
                return states[position - base :]
        return [self.state]

    def to_data(self) -> dict[str, Any]:
        return write_rules(self.state.rules) | {
            "start": to_json_data(self._start),
            "log": self._log,
            "round_began": self.round_began,
            "checkpoints": {str(it): state for it, state in self._checkpoints.items()},
            "present": write_state(self.state),
        }

    @classmethod
    def from_data(cls, data: Any, plugins: Plugins) -> "History":
        """Open what `to_data` gave, or raise an `UnoError`."""
        keys = ("rules", "bundled", "start", "log", "round_began", "checkpoints", "present")
        require_keys(data, keys, "the match")
        log = read_value(str, data["log"], "log")
        position = log.count("\n")
        round_began = read_value(int, data["round_began"], "round_began", (0, position))
        needed = {str(it): it for it in _needed_checkpoints(position, round_began)}
        require_keys(data["checkpoints"], needed, "checkpoints")
        checkpoints = {needed[key]: data["checkpoints"][key] for key in needed}
        state = read_state(read_rules(data, plugins), data["present"])
        return cls(state, _read_start(data["start"]), log, position, round_began, checkpoints)


def _needed_checkpoints(position: int, round_began: int) -> list[int]:
    """Where a history keeps states: before this round, before the recent actions, and since."""
    wanted = (round_began - 1, position - RECENT_ACTIONS, position)
    return sorted({it - it % RECENT_ACTIONS for it in wanted if it >= RECENT_ACTIONS})


def read_record(text: str | bytes, plugins: Plugins) -> Record:
    document = unseal(RECORD, text)
    verify_checksum(document)
    rules, start = read_rules(document, plugins), _read_start(document["start"])
    record = _replayed(rules, start, read_value(tuple[str, ...], document["actions"], "actions"))
    if _outcome(record.state) != document["outcome"]:
        raise SaveError(_REPLAY_DIFFERS)
    return record


def _read_start(data: object) -> _Start:
    start: _Start = read_value(_Start, data, "start")
    if not re.fullmatch("-?[0-9]{1,309}", start.seed):
        raise SaveError(f"its seed {short_repr(start.seed)} is not a whole number")
    return start


def _replayed(rules: Rules, start: _Start, actions: Iterable[Action | str]) -> Record:
    """The record of a match with this start and these saved actions, or a `SaveError`."""
    record = Record(start.deal(rules), start)
    for number, action in enumerate(actions, 1):
        try:
            record = record.apply(action)
        except (IllegalAction, NotationError) as error:
            reason = f"action {number}, {short_repr(action)}, is refused: {error}"
            raise SaveError(reason) from error
    return record


def _outcome(state: State) -> str:
    """A checksum of the state, which shows whether a replay ends as the match did."""
    return digest([to_json_data(getattr(state, name)) for name in _OUTCOME])
