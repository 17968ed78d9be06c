"""`Room`: the public face of a hosted table."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from .._config.fields import read_value, read_word
from .._game.starting import new_game
from .._game.state import State
from .._game.view import View
from .._plugins.variant import Plugins
from .._rules.rules import Rules
from .._saving.envelope import as_save_error
from .._saving.records import Record
from .._util.text import short_repr
from .._values.action_parsing import action_from_dict, parse_action
from .._values.actions import Action, End, Penalize
from .._values.errors import ConfigError, IllegalAction, NotationError, UnoError
from .._values.rng import resolve_seed
from .._words.languages import Lang, Language, language_of
from .._words.phrases import Phrase
from ..bots import BOT_NAMES
from ._announcer import views_of
from ._codec import read_room, read_timing, write_room
from ._commands import HELP, command_in, without_address
from ._outbox import Message, PlayerId
from ._people import Person
from ._referee import Referee

_NO_MATCH, _NOT_SEATED = Phrase("no match is under way"), Phrase("you are not at the table")


class Room:
    """One table: a lobby, then a match, then the lobby again.

    Give it a player's message or the time, and it returns the messages to send. `now` is in
    seconds, by any clock. What a player gets wrong comes back as a message, never as an error.
    A room changes in place, so give it one call at a time.

    Args:
        rules: `None` means the default preset.
        lang: The group's language. Each player may have another for private messages.
        turn_seconds: The time for a turn, after which it is played by default; `None` for no limit.
        idle_turns: A player who misses this many turns in a row is taken off the table.
        pause_seconds: The wait before a bot's move and before the next deal.
        seed: For tests. It fixes every shuffle.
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
    ) -> None:
        counts = rules.player_counts if isinstance(rules, Rules) else ()
        rules = new_game(rules, min(counts, default=2), seed=0).rules  # refuses unplayable ones
        seconds = {"turn_seconds": turn_seconds, "pause_seconds": pause_seconds}
        timing = read_timing({**seconds, "idle_turns": idle_turns})
        seed = None if seed is None else resolve_seed(seed)
        self._referee = Referee(rules, language_of(lang), timing, seed)

    def receive(
        self, player: PlayerId, text: str, now: float, *, name: str | None = None
    ) -> list[Message]:
        """Take a chat message: a command such as `join`, or a move in the player's own words.

        `name` is used if the player joins. Chatter gets no answer, unless its sender is on turn.
        """
        referee, person, now = self._referee, self._referee.people.by_id(player), _time(now)
        narrator, text = referee.announcer.narrator(person), without_address(str(text or ""))
        match command_in(text, narrator.language):
            case "join":
                return self.join(player, str(player) if name is None else name, now)
            case "leave":
                return self.leave(player, now)
            case "table":
                return self._after(now, player, self._show_table(player))
            case "rules":
                rulebook = referee.rules.rulebook(narrator.language)
                referee.announcer.outbox.tell(player, *rulebook.splitlines())
            case "help":
                referee.announcer.outbox.tell(player, narrator.say(HELP))
            case "start" | "bot" if not person or person.has_left:
                return self._after(now, player, _NOT_SEATED)
            case "start":
                return self._after(now, player, referee.start())
            case "bot":
                return self._after(now, player, self._admit(self._new_bot("tips", None)))
            case _ if referee.running and self.seat_of(player) is not None:
                return self._move_in_words(player, text, now)
        return self._after(now)

    def act(
        self,
        player: PlayerId,
        action: Action | str | Mapping[str, Any],
        now: float,
        *,
        ply: int | None = None,
    ) -> list[Message]:
        """Take a move from a button or a client: an action, its text, or its `to_dict`.

        With the `ply` of the sender's view, a move that lost a race is refused as `stale`.
        """
        match, seat, now = self._referee.running, self.seat_of(player), _time(now)
        if not match or seat is None:
            return self._after(now, player, _NOT_SEATED if match else _NO_MATCH)
        try:
            if isinstance(action, Action | str):
                action = parse_action(str(action), seat=seat)
            else:
                action = action_from_dict(action, seat=seat)
            if action.by_host:
                return self._after(now, player, Phrase("only a host seats and removes players"))
            self._referee.move(match, action, ply)
        except (IllegalAction, NotationError) as refusal:
            return self._after(now, player, refusal)
        self._referee.people.in_seat(seat).missed_turns = 0
        return self._after(now)

    def tick(self, now: float) -> list[Message]:
        """Let time pass. Call it at the `deadline`, or simply every second."""
        return self._after(_time(now))

    def join(
        self, player: PlayerId, name: str, now: float, *, lang: Lang | None = None
    ) -> list[Message]:
        """Seat a player, in the lobby or in the match. One who comes back is caught up."""
        referee, now = self._referee, _time(now)
        known, language = referee.people.by_id(player), None if lang is None else language_of(lang)
        person = known or Person(player, referee.people.free_name(name))
        person.language = language or person.language
        refusal = None if known and not known.has_left else self._admit(person)
        if referee.running and not refusal:
            referee.announcer.catch_up(player, referee.running)
        return self._after(now, player, refusal)

    def add_bot(self, now: float, *, kind: str = "tips", name: str | None = None) -> list[Message]:
        """Seat one of the [bots][uno_rules.bots.BOT_NAMES]."""
        return self._after(_time(now), None, self._admit(self._new_bot(kind, name)))

    def start(self, now: float) -> list[Message]:
        """Deal a match to those who have joined. No timer runs before this."""
        return self._after(_time(now), None, self._referee.start())

    def leave(self, player: PlayerId, now: float) -> list[Message]:
        """Let a player go. One who has taken a place keeps it, and leaves when the round ends."""
        person, now = self._referee.people.by_id(player), _time(now)
        if not person or person.has_left:
            return self._after(now, player, _NOT_SEATED)
        self._referee.release(person)
        return self._after(now)

    def apply(self, action: Penalize | End, now: float) -> list[Message]:
        """Make a ruling as the host: give a seat cards, or end the match."""
        match, now = self._referee.running, _time(now)
        if not isinstance(action, Penalize | End):
            raise ConfigError(
                f"a room's apply takes a Penalize or an End, not {short_repr(action)}"
            )
        if not match:
            raise UnoError(str(_NO_MATCH))
        self._referee.move(match, action)
        return self._after(now)

    @property
    def deadline(self) -> float | None:
        """When `tick` next has something to do. A reopened room has none until its first call."""
        return self._referee.deadline

    @property
    def record(self) -> Record | None:
        """The current or last match, with every hand: the host's alone."""
        return self._referee.match.record if self._referee.match else None

    @property
    def state(self) -> State | None:
        """The last state of `record`."""
        return self.record.state if self.record else None

    @property
    def moves(self) -> int:
        """The number of actions in `record`."""
        return self._referee.match.moves if self._referee.match else 0

    @property
    def names(self) -> dict[int, str]:
        """The players' names by seat number. Equal names are numbered."""
        return self._referee.people.names()

    @property
    def players(self) -> tuple[PlayerId, ...]:
        """The ids of the people who have joined and not left."""
        return tuple(it.id for it in self._referee.people.humans() if it.id is not None)

    def seat_of(self, player: PlayerId) -> int | None:
        """The player's seat number; `None` before the deal, and for anybody who has left."""
        person = self._referee.people.by_id(player)
        return person.seat if person and not person.has_left else None

    def views(self, player: PlayerId, since: int | None = None) -> tuple[View, ...]:
        """The player's view after each action but the first `since`, and at most the last 20.

        Each view is the whole table, so a client that has missed more needs no more.
        """
        person, match = self._referee.people.by_id(player), self._referee.match
        since = read_value(int | None, since, "since", (0, 10**9))
        return views_of(person, match, since) if match else ()

    def dumps(self) -> str:
        """The room as JSON. It shows every hand, so it is the host's alone."""
        return write_room(self._referee)

    @classmethod
    def loads(
        cls, text: str | bytes, *, plugins: Plugins = (), languages: Iterable[Language] = ()
    ) -> "Room":
        """Open what `dumps` wrote, or raise `SaveError`. The timers start afresh.

        `languages` gives the catalogues of your own that the room was using.
        """
        room = cls.__new__(cls)
        with as_save_error():
            room._referee = read_room(text, plugins, languages)
        return room

    def __reduce__(self) -> tuple[Any, ...]:
        referee = self._referee
        languages = [
            referee.announcer.language,
            *filter(None, (it.language for it in referee.people)),
        ]
        plugins = list(map(type, referee.rules._plugins))
        return partial(Room.loads, plugins=plugins, languages=languages), (self.dumps(),)

    def _move_in_words(self, player: PlayerId, text: str, now: float) -> list[Message]:
        assert self.state
        view, person = self.state.view(self.seat_of(player)), self._referee.people.by_id(player)
        language = self._referee.announcer.narrator(person).language
        try:
            action = view.interpret(text, names=self.names, lang=language)
        except (IllegalAction, NotationError) as refusal:
            is_chatter = isinstance(refusal, NotationError) and "readings" not in refusal.params
            is_awaited = view.seat in (view.turn, *view.waiting)
            return self._after(now, player, refusal if is_awaited or not is_chatter else None)
        return self.act(player, action, now)

    def _show_table(self, player: PlayerId) -> Phrase | None:
        if not self._referee.match:
            return _NO_MATCH
        self._referee.announcer.show_table(player, self._referee.match)
        return None

    def _new_bot(self, kind: str, name: str | None) -> Person:
        people, narrator = self._referee.people, self._referee.announcer.narrator()
        usual = narrator.fill("Bot {number}", number=sum(bool(it.bot) for it in people) + 1)
        return Person(
            None, people.free_name(name or usual), bot=read_word(BOT_NAMES, kind, "a bot")
        )

    def _admit(self, person: Person) -> Phrase | None:
        try:
            return self._referee.admit(person)
        except IllegalAction as refusal:
            reason = refusal._phrase().params.get("reason", refusal._phrase())
            return Phrase("{name} cannot join: {reason}", name=person.name, reason=reason)

    def _after(
        self,
        now: float,
        player: PlayerId | None = None,
        refusal: Phrase | IllegalAction | NotationError | None = None,
    ) -> list[Message]:
        if refusal:
            self._referee.announcer.refuse(player, refusal)
        self._referee.do_what_is_due(now)
        return self._referee.announcer.outbox.take()


def _time(now: float) -> float:
    return float(read_value(float, float(now) if isinstance(now, float) else now, "now"))
