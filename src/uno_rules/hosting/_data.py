"""What a room keeps between calls: settings, people, the match, its result and the timers."""

from collections.abc import Callable
from itertools import count
from typing import Any, Literal

import attrs

from .._chat.tokens import name_key
from .._engine.state_fields import FINISHED, ROUND_OVER, all_sides
from .._game.state import State
from .._game.view import View
from .._integers import as_int
from .._ruleset import Rules
from .._storage.records import RECENT_ACTIONS, History
from .._text import printable, short_repr
from .._values.actions import Abort, Action, End, Leave
from .._values.errors import ConfigError
from .._values.json_data import to_json_data
from .._values.value_types import option
from .._words.languages import Lang, Language, language_of
from ..events import RoundEnded

PlayerId = int | str
BotId = tuple[Literal["bot"], int]
Joining = Literal["any_time", "next_round", "closed"]
Status = Literal["waiting", "playing", "left"]
Reason = Literal["played", "ended", "forfeit", "abandoned", "aborted"]

_SECONDS = (0, 10**9)
_LONGEST_NAME = 40
_LONGEST_ID = 200


@attrs.frozen(kw_only=True)
class Settings:
    """The arguments of `Room` that are plain data and no secret."""

    lang: Lang = "en"
    """The group's language. Each player may have another for private messages."""
    turn_seconds: float | None = option(60, "", between=_SECONDS)
    """The time for a turn, after which it is played by default; `None` for no limit. A draw leaves
    at least ten seconds, but adds no more than ten to the turn."""
    idle_turns: int = option(3, "", between=(1, 10**6))
    """A player who misses this many turns in a row is taken off the table."""
    pause_seconds: float = option(2, "", between=_SECONDS)
    """The wait before a bot's move and before the next deal."""
    joining: Joining = "next_round"
    """When a newcomer gets into a match: for the `"next_round"`, or at `"any_time"`, with a hand
    that counts for whoever goes out. `"closed"` refuses newcomers."""
    stand_in: str | None = None
    """A bot, such as `"tips"`. An idle player is then not taken off: this bot plays the seat until
    the player moves or says `join`."""
    lobby_seconds: float | None = option(None, "", between=_SECONDS)
    """A lobby in which nothing has changed for this long is emptied."""
    warn_seconds: float | None = option(None, "", between=_SECONDS)
    """A slow player is told this long before the turn runs out."""
    shuffle_seats: bool = False
    """Whether each match seats everybody by lot, not in the order of joining."""

    def to_dict(self) -> dict[str, Any]:
        """Convert to plain JSON data, with `lang` as a tag."""
        return attrs.asdict(self, recurse=False) | {"lang": language_of(self.lang).tag}


def read_lang(lang: Lang) -> Lang:
    """A catalogue as it is, or the bundled tag that a tag finds, or `ConfigError`."""
    return lang if isinstance(lang, Language) else language_of(lang).tag


# People


def read_player_id(value: object) -> PlayerId:
    """A host's id for a player as a plain `int` or `str`, or `ConfigError`."""
    if isinstance(value, str) and len(value) <= _LONGEST_ID:
        return str.__str__(value)  # the text itself, whatever a subclass prints
    number = as_int(value)
    if number is None or abs(number) >= 10**_LONGEST_ID:
        raise ConfigError(
            f"a player's id is a whole number or text, of at most {_LONGEST_ID} characters, "
            f"not {short_repr(value)}, of type {type(value).__name__}"
        )
    return number


def json_id(id: PlayerId | BotId | None) -> int | str | None:
    """An id as clients get it: one that JavaScript keeps exact, and can compare with `===`."""
    if isinstance(id, tuple):
        return f"bot:{id[1]}"
    if isinstance(id, str):
        return f"text:{id}" if id.startswith(("bot:", "text:")) else id
    return str(id) if id and abs(id) >= 2**53 else id


@attrs.frozen(kw_only=True)
class Person:
    """A player or a bot in a room."""

    id: PlayerId | BotId
    """The player's id. A bot's is a tuple such as `("bot", 1)`, which no player's can equal."""
    name: str
    seat: int | None
    """The seat in the current or last match, which a leaver keeps; `None` without one."""
    lang: Lang
    """The language of this person's messages. Pass it wherever a `lang` is taken."""
    bot: str | None
    """A bot's kind, such as `"tips"`; `None` for a player."""
    status: Status
    """`"waiting"` for a deal, `"playing"` in the current or last match, or `"left"`."""
    team: int | None = None
    """With partners, the index of the seat's side in `view.sides`; else `None`."""
    away: bool = False
    """Whether a stand-in has the seat."""

    def to_dict(self) -> dict[str, Any]:
        """Convert to plain JSON data, with `lang` as a tag."""
        plain = {"id": json_id(self.id), "lang": language_of(self.lang).tag}
        return attrs.asdict(self, recurse=False) | plain


@attrs.define(eq=False)
class Member:
    """What a room keeps about one player or bot."""

    id: PlayerId | BotId
    name: str = attrs.field(converter=printable)
    lang: Lang | None = None  # if it is not the room's
    bot: str | None = None
    arrival: int = 0  # lowest for whoever has been there longest
    seat: int | None = None
    seated_at: int = 0  # the room's `moves`; before that, the seat may have been somebody else's
    has_moved: bool = False  # in this match, and since last missing a turn
    missed_turns: int = 0  # in a row
    stand_in: str | None = None  # the kind of bot that plays the seat in this player's place
    has_left: bool = False
    was_kicked: bool = False  # out of this match, and so has not conceded it
    is_returning: bool = False  # has left the seat, and waits to take it again

    @property
    def status(self) -> Status:
        if self.has_left:
            return "left"
        return "waiting" if self.seat is None or self.is_returning else "playing"

    def take_seat(self, seat: int) -> None:
        self.seat, self.is_returning, self.was_kicked = seat, False, False
        self.mark_active()

    def mark_active(self) -> None:
        """Forget the missed turns, and take the seat back from a stand-in."""
        self.missed_turns, self.stand_in = 0, None


class Members(list[Member]):
    """Everybody in a room, and the leavers of its last match, in the order of seating."""

    def by_id(self, member_id: object) -> Member | None:
        return next((member for member in self if member.id == member_id), None)

    def in_seat(self, seat: int) -> Member:
        return next(member for member in self if member.seat == seat)

    def seat_of(self, player: PlayerId) -> int | None:
        """The seat that this player may act for and see; `None` for a spectator."""
        member = self.by_id(player)
        return member.seat if member and member.status == "playing" else None

    def names(self) -> dict[int, str]:
        return {member.seat: member.name for member in self if member.seat is not None}

    def present(self) -> list[Member]:
        return [member for member in self if not member.has_left]

    def players(self) -> dict[PlayerId, Member]:
        """The players who have not left, by id."""
        return {it.id: it for it in self.present() if not isinstance(it.id, tuple)}

    def playing_in(self, seats: tuple[int, ...]) -> dict[PlayerId, int]:
        """Those of these seats that a player plays in person, by the player's id."""
        players = self.players().items()
        return {id: it.seat for id, it in players if it.seat in seats and not it.stand_in}

    def bots_by_seat(self) -> dict[int, str]:
        """The kind of bot that plays each seat, stand-ins included."""
        kinds = {member.seat: member.bot or member.stand_in for member in self}
        return {seat: kind for seat, kind in kinds.items() if seat is not None and kind}

    def are_bots(self, seats: tuple[int, ...]) -> bool:
        return self.bots_by_seat().keys() >= set(seats)

    def unique_name(self, wanted: object, member_id: PlayerId | BotId) -> str:
        """The name as one short line, with a number if somebody else has it."""
        one_line = " ".join(str(wanted)[: 4 * _LONGEST_NAME].split())
        name = printable(one_line)[:_LONGEST_NAME] or "?"
        taken = {name_key(member.name) for member in self if member.id != member_id}
        candidates = (name if number == 1 else f"{name} ({number})" for number in count(1))
        return next(candidate for candidate in candidates if name_key(candidate) not in taken)


# The match and its result


@attrs.frozen(eq=False)
class Match:
    """A match's history, and how the room's two counters stand in it."""

    history: History
    first_move: int  # the room's `moves` at the first deal
    turn_id: int
    ply_at_turn: int = 0  # a seat that leaves out of turn adds to `ply`, but not to this
    _views: dict[int | None, View] = attrs.field(factory=dict, init=False)

    def apply(self, action: Action) -> "Match":
        history = self.history.apply(action)
        ply = history.state.ply if moves_on(self.state, action, history.state) else self.ply_at_turn
        return Match(history, self.first_move, self.turn_id + ply - self.ply_at_turn, ply)

    @property
    def state(self) -> State:
        return self.history.state

    def view(self, seat: int | None) -> View:
        """The seat's view. It is cached, since listing its actions can be slow."""
        if seat not in self._views:
            self._views[seat] = self.state.view(seat)
        return self._views[seat]


def moves_on(before: State, action: Action, after: State) -> bool:
    """Whether an action takes the game further, as a call or a leave out of turn does not."""
    is_move = after.ply != before.ply and not isinstance(action, Leave)
    return is_move or awaited(before) != awaited(after)


def awaited(state: State) -> tuple[object, ...]:
    """What the table is waiting for, and from whom if that is one seat."""
    anybody = is_race(state) or state.phase == ROUND_OVER
    return state.phase, state.penalty, None if anybody else state.turn


def is_race(state: State) -> bool:
    """Whether several seats are asked at once."""
    return len(state.waiting) > 1


def has_ended_round(state: State) -> bool:
    return any(isinstance(event, RoundEnded) for event in state.events)


def teams_of(state: State) -> tuple[tuple[int, ...], ...]:
    """The seats that play together, leavers included; none if each plays alone."""
    sides = all_sides(state)
    return sides if len(sides) < len(state.hands) else ()


@attrs.frozen(kw_only=True)
class Standing:
    """How one player or bot finished a match."""

    id: PlayerId | BotId
    name: str = attrs.field(converter=printable)
    score: int
    status: Status
    """That of the `Person` when the match ended."""


@attrs.frozen(kw_only=True)
class Result:
    """How a match ended. Count wins by this, not by the state."""

    reason: Reason
    """`"played"` to its end; `"ended"` by the host's `End`; `"forfeit"`, because the other sides
    left or were idle; `"abandoned"` for want of players in any other way; or `"aborted"`, by
    `abort` or by a kick that left one side."""
    winners: tuple[PlayerId | BotId, ...]
    """Their ids. There are none if the match was abandoned or aborted, or if all sides tie."""
    standings: tuple[Standing, ...]
    """Everybody who had a seat, best first and leavers last."""

    def to_dict(self) -> dict[str, Any]:
        """Convert to plain JSON data."""
        return dict(to_json_data(self._with_ids(json_id)))

    def _with_ids(self, convert: Callable[[Any], Any]) -> "Result":
        standings = tuple(attrs.evolve(it, id=convert(it.id)) for it in self.standings)
        return attrs.evolve(self, winners=tuple(map(convert, self.winners)), standings=standings)


NO_WINNER = ("abandoned", "aborted")


def reason_for_end(members: Members, action: Action, state: State) -> Reason:
    """Why a match is over, given the action that ends it and the state that this leads to."""
    if isinstance(action, End | Abort):
        if members.are_bots(state.seats):
            return "abandoned"
        return "ended" if isinstance(action, End) else "aborted"
    if not isinstance(action, Leave) or has_ended_round(state):
        return "played"
    if members.in_seat(action.seat).was_kicked:
        return "aborted"
    last_side = next(side for side in all_sides(state) if state.seats[0] in side)
    have_conceded = not any(it.was_kicked for it in members if it.seat not in last_side)
    is_attended = any(
        it.seat in state.seats and it.has_moved and not it.stand_in for it in members.present()
    )
    return "forfeit" if have_conceded and is_attended else "abandoned"


def result_of(members: Members, reason: Reason, state: State) -> Result:
    is_tie = state.winners == state.seats != state.side_of(state.seats[0])
    winners = () if is_tie or reason in NO_WINNER else state.winners
    sign = 1 if state.rules.options.scoring == "lowest" else -1

    def rank(seat: int) -> tuple[object, ...]:
        has_left = members.in_seat(seat).status != "playing"
        place = (*state.places, seat).index(seat)
        in_round = place, seat not in state.active, len(state.hands[seat])
        in_match = seat not in winners, has_left, seat not in state.seats
        return *in_match, sign * state.scores[seat], *in_round

    seated = {seat: members.in_seat(seat) for seat in sorted(range(len(state.hands)), key=rank)}
    return Result(
        reason=reason,
        winners=tuple(seated[seat].id for seat in winners),
        standings=tuple(
            Standing(id=it.id, name=it.name, score=state.scores[seat], status=it.status)
            for seat, it in seated.items()
        ),
    )


# The whole room


@attrs.define
class Timers:
    """When the waits that are now running began, by the host's clock."""

    wait_began: float  # for the seat on turn, or in the lobby for a start
    pause_began: float  # before a bot's move or the next deal
    last_draw: float | None = None  # in this turn
    has_warned: bool = False
    bots_declined: bool = False  # so they are not asked again until something happens

    def no_later_than(self, now: float) -> "Timers":
        """A copy in which nothing began after `now`, in case the clock has stepped back."""
        return attrs.evolve(
            self,
            wait_began=min(self.wait_began, now),
            pause_began=min(self.pause_began, now),
            last_draw=None if self.last_draw is None else min(self.last_draw, now),
        )


@attrs.define(eq=False)
class RoomData:
    """The whole of a room. A save holds exactly this."""

    rules: Rules
    settings: Settings = Settings()
    seed: int | None = None  # of the next match
    members: Members = attrs.field(factory=Members)
    kicked_by_host: frozenset[PlayerId] = frozenset()
    kicked_by_owner: frozenset[PlayerId] = frozenset()  # by the present one
    has_owner: bool = False
    owner: PlayerId | None = None  # with `has_owner`, `None` until somebody joins the empty room
    is_closed: bool = False  # by the owner; `settings.joining` is what `/open` goes back to
    match: Match | None = None  # the current or last one
    result: Result | None = None
    timers: Timers | None = None  # `None` until the room is told the time

    @property
    def running(self) -> Match | None:
        """The match, if one is under way."""
        return self.match if self.match and not self.match.state.is_over else None

    @property
    def joining(self) -> Joining:
        """The setting, unless the owner has closed the room."""
        return "closed" if self.is_closed else self.settings.joining

    @property
    def moves(self) -> int:
        return self.match.first_move + self.match.history.position if self.match else 0

    @property
    def turn_id(self) -> int:
        return self.match.turn_id if self.match else 0

    def recent_views(self, player: PlayerId, count: int = RECENT_ACTIONS) -> tuple[View, ...]:
        """The player's views after the last few actions of the match."""
        if not self.match or not count:
            return ()
        history = self.match.history
        states = history.states_from(max(0, history.position + 1 - min(count, RECENT_ACTIONS)))
        member, seat = self.members.by_id(player), self.members.seat_of(player)
        seated_at = member.seated_at if member else 0
        return tuple(
            state.view(seat if moves >= seated_at and seat in range(len(state.hands)) else None)
            for moves, state in enumerate(states, self.moves + 1 - len(states))
        )

    def awaits_a_player(self) -> bool:
        """Whether a round is under way, and a player is on turn, not a bot."""
        if not self.match or self.match.state.phase in FINISHED:
            return False
        return self.match.state.turn not in self.members.bots_by_seat()
