"""`Room`: the public class. A call that changes it works on a `Referee`'s copy of its data."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import attrs

from .._game.state import State
from .._game.view import View
from .._plugins.variant import Plugins
from .._ruleset import Rules
from .._storage.envelope import as_save_error
from .._storage.records import Record
from .._text import short_repr
from .._values.actions import Action, End, Penalize
from .._values.errors import ConfigError, IllegalAction, NotationError
from .._values.json_data import read_value
from .._words.languages import Lang, Language
from . import _timing
from ._commands import take_message
from ._configuring import as_plain_number, configure, playable_rules
from ._data import (
    BotId,
    Joining,
    Person,
    PlayerId,
    Result,
    RoomData,
    Settings,
    json_id,
    read_lang,
    read_player_id,
    teams_of,
)
from ._messages import Message
from ._referee import Referee
from ._saves import own_languages, read_room, write_room


class Room:
    """One table for a chat bot or a server: a lobby, then a match, then the lobby again.

    Give it a player's message or the time, and it returns the messages to send. Every call that
    takes `now`, in seconds by any clock, also does whatever is due by then. A player's id is a
    whole number, or text of at most 200 characters.

    What a player gets wrong comes back as a message with a `refusal`. What the host gets wrong
    raises `ConfigError`, and a call that raises changes nothing. Make one call at a time.

    Pass `by=` when a player asked for a call, as by a button. It is then checked as that player's
    command would be, and whatever is wrong with it is a refusal to that player.

    The arguments that are not listed here are the [`Settings`][uno_rules.hosting.Settings].

    Args:
        rules: The rules of its matches. `None` means the default preset.
        seed: For tests. It fixes every shuffle.
        owner: The id of the one player who may say `start` and `bot`, and `/kick`, `/close`,
            `/open`, `/set`, `/hurry` and `/abort`. With `None` anybody who has joined may say the
            first two, and the others are not commands.

    Raises:
        ConfigError: A setting is of the wrong type or out of range, or the rules cannot be dealt.

    Examples:
        >>> room = Room(turn_seconds=60, owner=1001, seed=1)
        >>> room.receive(1001, "join", now=0, name="Ann")[0].text
        'Ann sits down.'
        >>> _ = room.receive(1002, "join", now=5, name="Bo")
        >>> room.start(now=7, by=1002)[0].text
        "Refused: only the room's owner may do that."
        >>> [message.to for message in room.receive(1001, "start", now=9)]
        [None, 1001, 1002]
        >>> room.deadline
        69.0
        >>> print(room.tick(now=69)[0].text)
        Bo has run out of time.
        ...
    """

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        lang: Lang = "en",
        turn_seconds: float | None = 60,
        idle_turns: int = 3,
        pause_seconds: float = 2,
        seed: int | None = None,
        owner: PlayerId | None = None,
        joining: Joining = "next_round",
        stand_in: str | None = None,
        lobby_seconds: float | None = None,
        warn_seconds: float | None = None,
        shuffle_seats: bool = False,
    ) -> None:
        self._data = RoomData(playable_rules(rules))
        self.configure(
            now=0,
            lang=lang,
            turn_seconds=turn_seconds,
            idle_turns=idle_turns,
            pause_seconds=pause_seconds,
            seed=seed,
            owner=owner,
            joining=joining,
            stand_in=stand_in,
            lobby_seconds=lobby_seconds,
            warn_seconds=warn_seconds,
            shuffle_seats=shuffle_seats,
        )
        self._data.timers = None  # it has not been told the time yet

    # What players send, and the time

    def receive(
        self,
        player: PlayerId,
        text: str,
        now: float,
        *,
        name: str | None = None,
        lang: Lang | None = None,
        commands: bool = True,
    ) -> list[Message]:
        """Take a chat message: a command such as `join`, or a move in the player's own words.

        Talk gets no answer, unless its sender is on turn. The message is read and answered in
        `lang`. If it is `join`, then `name` and `lang` are passed to that method. With
        `commands=False` only moves are read, for a host with commands of its own.
        """
        player, text = read_player_id(player), str(text or "")
        request = partial(take_message, player=player, text=text, name=name, with_commands=commands)
        return self._call(now, player, request, lang)

    def act(
        self,
        player: PlayerId,
        action: Action | str | Mapping[str, Any],
        now: float,
        *,
        turn_id: int | None = None,
    ) -> list[Message]:
        """Take a move from a button or a client: an action, its text, or its `to_dict()`.

        It may leave the seat out. Pass the `turn_id` of the message or snapshot that offered it,
        and a move that lost a race, or is from an earlier turn or match, is refused as `stale`.
        """
        return self._call(now, read_player_id(player), lambda it: it.act(action, turn_id))

    def join(
        self,
        player: PlayerId,
        name: str | None,
        now: float,
        *,
        lang: Lang | None = None,
        invited: bool = False,
    ) -> list[Message]:
        """Admit a player, as the command `join` does. One who is there already is caught up.

        Whoever has left a match gets the same seat and score back at the next deal.

        Args:
            name: `None` keeps the present name, or else uses the id.
            lang: The language of the player's private messages, if it is not the room's.
            invited: Whether to admit the player after a kick, or to the lobby of a closed room.
        """
        player = read_player_id(player)
        return self._call(now, player, lambda it: it.join(player, name, invited), lang)

    def leave(self, player: PlayerId, now: float) -> list[Message]:
        """Let a player go. One who has taken a place keeps it, and leaves when the round ends."""
        return self._call(now, read_player_id(player), Referee.leave)

    def away(self, player: PlayerId, now: float) -> list[Message]:
        """Give a player's seat to the room's `stand_in`, until the player moves or joins."""
        return self._call(now, read_player_id(player), Referee.away)

    def tick(self, now: float) -> list[Message]:
        """Let time pass. Call it at the `deadline`, or simply every second.

        If the clock has stepped back, the running timers start again.
        """
        is_idle = _timing.is_idle_at(self._data, _read_time(now))
        return [] if is_idle else self._call(now, None, lambda _: None)

    # What the host does, or a player in charge

    def start(self, now: float, *, by: PlayerId | None = None) -> list[Message]:
        """Deal a match to everybody who is there, if the rules take that many."""
        return self._call(now, by, Referee.start)

    def add_bot(
        self, now: float, *, kind: str = "tips", name: str | None = None, by: PlayerId | None = None
    ) -> list[Message]:
        """Add one of the [bots][uno_rules.bots.BOT_NAMES], called "Bot 1" if it has no `name`.

        `joining` treats it as an invited newcomer. One that a player asks for gets no hand in the
        middle of a round, under any setting.
        """
        return self._call(now, by, lambda it: it.add_bot(kind, name))

    def kick(
        self, id: PlayerId | BotId, now: float, *, by: PlayerId | None = None
    ) -> list[Message]:
        """Remove one of the `people`, by its `id` or by that in its `to_dict()`.

        A kick wins nobody a round or a match. An owner's bars the player for as long as that owner
        has the room, and the host's own until a `join` with `invited=True`.
        """
        return self._call(now, by, lambda it: it.kick(id))

    def time_out(self, now: float, *, by: PlayerId | None = None) -> list[Message]:
        """Make the turn or the pause run out now. It is not counted as a missed turn.

        An owner is refused until half of `turn_seconds` has gone by, or 30 seconds with no limit.
        """
        return self._call(now, by, _timing.hurry)

    def abort(self, now: float, *, by: PlayerId | None = None) -> list[Message]:
        """End the match with no winner."""
        return self._call(now, by, Referee.abort)

    def configure(
        self, now: float, *, by: PlayerId | None = None, **settings: Any
    ) -> list[Message]:
        """Change any of the constructor's arguments, all or none. Everybody keeps their place.

        A timer that the change would make overdue starts again. An owner may change only `lang`;
        `joining`, to close and open the room; and between matches `rules` and `turn_seconds`.

        Raises:
            ConfigError: A setting is unknown or not valid, or `rules` would change during a match.
        """
        return self._call(now, by, lambda it: configure(it, settings))

    def apply(self, action: Penalize | End, now: float) -> list[Message]:
        """Make a ruling as the host: give a seat cards, or end the match by its scores.

        Raises:
            IllegalAction: No match is under way, or the rules refuse the ruling.
            ConfigError: It is another kind of action.
        """
        if not isinstance(action, Penalize | End):
            raise ConfigError(
                f"a room's apply takes a Penalize or an End, not {short_repr(action)}"
            )
        referee = Referee(self._data, _read_time(now))
        referee.move(action)
        return self._commit(referee)

    def _call(
        self,
        now: float,
        sender: PlayerId | None,
        request: Callable[[Referee], None],
        lang: Lang | None = None,
    ) -> list[Message]:
        """Carry out a request. If it is refused, drop what it did and tell the sender why."""
        now, sender = _read_time(now), None if sender is None else read_player_id(sender)
        lang = None if lang is None else read_lang(lang)
        referee = Referee(self._data, now, sender, lang)
        try:
            request(referee)
        except (IllegalAction, NotationError) as error:
            referee = Referee(self._data, now, sender, lang)
            referee.announcer.refuse(error)
        return self._commit(referee)

    def _commit(self, referee: Referee) -> list[Message]:
        """Finish a call, and only then keep the referee's copy of the data."""
        _timing.do_what_is_due(referee)
        messages = referee.announcer.finish()
        self._data = referee.data
        return messages

    # Looking at the room

    @property
    def deadline(self) -> float | None:
        """When `tick` next has something to do; `None` if only a player can move things on.

        A room that was opened with `keep_timers=False` has none until its first call.
        """
        return _timing.deadline(self._data)

    @property
    def rules(self) -> Rules:
        """The rules of the match under way, or of the next one."""
        return self._data.rules

    @property
    def settings(self) -> Settings:
        """The settings as they now stand. `joining` is `"closed"` after the owner's `/close`."""
        return attrs.evolve(self._data.settings, joining=self._data.joining)

    @property
    def owner(self) -> PlayerId | None:
        """The owner's id; `None` in a room without one, and in an empty room that awaits one.

        When the owner leaves or is away, the player who has been there longest takes over.
        """
        return self._data.owner

    @property
    def people(self) -> tuple[Person, ...]:
        """All players and bots. Those who left a match are listed until the next one starts."""
        data = self._data
        teams = teams_of(data.match.state) if data.match else ()
        return tuple(
            Person(
                id=member.id,
                name=member.name,
                seat=member.seat,
                lang=member.lang or data.settings.lang,
                bot=member.bot,
                status=member.status,
                team=next((at for at, team in enumerate(teams) if member.seat in team), None),
                away=member.stand_in is not None,
            )
            for member in data.members
        )

    @property
    def players(self) -> tuple[PlayerId, ...]:
        """The ids of the players who have joined and not left, those who wait for a deal too."""
        return tuple(self._data.members.players())

    @property
    def names(self) -> dict[int, str]:
        """The names by seat number, as `describe` takes them. Equal names are numbered."""
        return self._data.members.names()

    @property
    def state(self) -> State | None:
        """The current or last match as it stands. It holds every hand, so never send it."""
        history = self._data.match and self._data.match.history
        return history.states_from(history.position)[0] if history else None

    @property
    def record(self) -> Record | None:
        """The whole of that match.

        A room that was loaded replays it first, and raises `SaveError` if it turns out differently.
        """
        return self._data.match.history.record() if self._data.match else None

    @property
    def result(self) -> Result | None:
        """How the last match ended; `None` before the first, and while one is under way."""
        return self._data.result

    @property
    def moves(self) -> int:
        """A cursor for `views`, which counts each action and first deal from match to match."""
        return self._data.moves

    @property
    def turn_id(self) -> int:
        """A number that rises with each move as `ply` does, but goes on from match to match."""
        return self._data.turn_id

    def seat_of(self, player: PlayerId) -> int | None:
        """Find a player's seat; `None` for one who waits for a deal, has left or never joined."""
        return self._data.members.seat_of(read_player_id(player))

    def views(self, player: PlayerId, since: int | None = None) -> tuple[View, ...]:
        """Give a client the views of this match that it has missed, at most the last 20.

        `since` is the value of `moves` when the client was last up to date. `None` gives as many as
        there are, as does a value not yet reached. Without a seat, they are a spectator's views.
        """
        since = read_value(int | None, since, "since", (0, 2**53))
        missed = self.moves + 1 if since is None or since > self.moves else self.moves - since
        return self._data.recent_views(read_player_id(player), missed)

    def snapshot(self, player: PlayerId) -> dict[str, Any]:
        """Give all that this player's screen needs, as plain JSON data that is safe to send.

        It has the room's `settings`, `rules`, `owner`, `people`, `deadline`, `turn_id`, `moves` and
        `result`; the id of the `player`, and that player's `view`, which is `None` before the
        first match; and `turn_ends`, when the time of the player on turn runs out.
        """
        player = read_player_id(player)
        views = self._data.recent_views(player, 1)
        return {
            "player": json_id(player),
            "settings": self.settings.to_dict(),
            "rules": self.rules.to_dict(),
            "owner": json_id(self.owner),
            "people": [person.to_dict() for person in self.people],
            **_timing.public_times(self._data),
            "turn_id": self.turn_id,
            "moves": self.moves,
            "view": views[0].to_dict() if views else None,
            "result": self.result and self.result.to_dict(),
        }

    def __repr__(self) -> str:
        match = self._data.running
        stage = f"round {match.state.round}, ply {match.state.ply}" if match else "lobby"
        return f"<Room: {stage}, {[member.name for member in self._data.members.present()]}>"

    # Saving

    def dumps(self) -> str:
        """Write the room as JSON, for `loads`. It holds every hand, so never send it to players."""
        return write_room(self._data)

    @classmethod
    def loads(
        cls,
        text: str | bytes,
        *,
        plugins: Plugins = (),
        languages: Iterable[Language] = (),
        keep_timers: bool = True,
    ) -> "Room":
        """Open a save of at most 8 MB that `dumps` wrote, in this release or an earlier one.

        It goes on exactly as if it had stayed in memory, so use a clock that outlives the process,
        such as `time.time`.

        Args:
            plugins: The plugin classes that the room needs and that are not installed.
            languages: The catalogues of your own that the room was using.
            keep_timers: With `False`, for a host that has been down, the first call starts the
                timers afresh and says again who is on turn.

        Raises:
            SaveError: The text is damaged, is of a newer version, or needs a plugin or a
                catalogue that was not passed.
        """
        room = cls.__new__(cls)
        with as_save_error():
            room._data = read_room(text, plugins, languages)
        if not keep_timers:
            room._data.timers = None
        return room

    def __reduce__(self) -> tuple[Any, ...]:
        last_plugins = self._data.match.state.rules.plugins if self._data.match else ()
        plugins = list(dict.fromkeys(map(type, (*self.rules.plugins, *last_plugins))))
        languages = own_languages(self._data)
        return partial(Room.loads, plugins=plugins, languages=languages), (self.dumps(),)


def _read_time(now: float) -> float:
    return float(read_value(float, as_plain_number(now), "now"))
