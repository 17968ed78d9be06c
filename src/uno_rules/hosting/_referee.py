"""Who is at a room's table, and their moves. A leave is a move, and a move can seat people."""

import random
from collections.abc import Container, Mapping
from copy import copy
from typing import Any

import attrs

from .._engine.legality import MAX_SEAT
from .._engine.state_fields import FINISHED, ROUND_OVER
from .._integers import as_int
from .._storage.records import History, Record
from .._text import N_, short_repr
from .._values.action_parsing import action_from_dict, parse_action
from .._values.actions import Abort, Action, CallUno, Draw, Join, Leave
from .._values.errors import IllegalAction, as_error, refuse
from .._values.json_data import read_word
from .._words.languages import Lang
from ..bots import BOT_NAMES, Lineup
from ..bots._actions import is_exposed_by_swap
from ._data import (
    NO_WINNER,
    BotId,
    Match,
    Member,
    Members,
    PlayerId,
    RoomData,
    Timers,
    has_ended_round,
    json_id,
    moves_on,
    read_player_id,
    reason_for_end,
    result_of,
    teams_of,
)
from ._messages import Announcer

USUAL_BOT = "tips"

_MOST_ACTIONS = 100_000  # in a match; far below what a save can hold


def not_now(message: str, /, **params: object) -> IllegalAction:
    """The error to raise when a room refuses a request. `Room` turns it into a message."""
    return as_error(refuse("not_now", message, **params))


class Referee:
    """Carries out one call, at one time, on a copy of the room's data.

    `Room` keeps the copy only if nothing is raised, so a method may refuse at any point. The
    `sender` is the player who asked, or `None` for the host, and `lang` the language given for it.
    """

    def __init__(
        self, data: RoomData, now: float, sender: PlayerId | None = None, lang: Lang | None = None
    ) -> None:
        self.now, self.sender, self.lang = now, sender, lang
        self.members = Members(map(copy, data.members))
        self.data = attrs.evolve(data, members=self.members)
        self.announcer = Announcer(self.data, sender, lang)
        self.timers = self.data.timers = (data.timers or Timers(now, now)).no_later_than(now)

    def restart_timers(self) -> None:
        self.timers = self.data.timers = Timers(self.now, self.now)

    @property
    def match(self) -> Match:
        """The match under way. Without one, the request is refused."""
        if not self.data.running:
            raise not_now("no match is under way")
        return self.data.running

    # Who may ask for what

    def require_owner(self) -> None:
        if self.sender not in (None, self.data.owner):
            raise not_now("only the room's owner may do that")

    def _require_in_charge(self) -> None:
        """Refuse any player but the owner, or in a room without one any who has not joined."""
        if self.data.owner is not None:
            self.require_owner()
        elif self.sender is not None:
            self._sending_member()

    def _sending_member(self) -> Member:
        """The sender, who is refused unless in the room."""
        member = self.members.by_id(self.sender)
        if not member or member.has_left:
            raise not_now("you are not at the table")
        return member

    def _sending_player(self) -> Member:
        """The sender, who is refused unless seated in a match under way."""
        _, member = self.match, self._sending_member()
        if member.status == "waiting":
            raise not_now("you are waiting for the next deal")
        return member

    # Coming and going

    def join(self, player: PlayerId, name: str | None, invited: bool = False) -> None:
        """Admit a player. One who is there already is renamed and caught up."""
        data, known = self.data, self.members.by_id(player)
        if invited:
            data.kicked_by_host -= {player}
            data.kicked_by_owner -= {player}
        if player in data.kicked_by_host or player in data.kicked_by_owner:
            raise not_now("you were removed from this room")
        if not known and player != data.owner:
            self._require_open(invited)
        new_name = self.members.unique_name(player if name is None else name, player)
        member = known or Member(player, new_name)
        member.lang = self.lang or member.lang
        if name and new_name != member.name:
            self.announcer.tell_group("{old} is now called {new}.", old=member.name, new=new_name)
            member.name = new_name
        if not known or known.has_left:
            # A seat that came back at once would get a second hand in the round.
            self._admit(member, at_once=not known and data.joining == "any_time")
        elif known.stand_in and data.running:
            self._resume(known)
        elif not data.running:
            self.announcer.show_table()
        if data.has_owner and data.owner is None:
            self._pass_ownership()
        if data.running:
            self.announcer.recap(player)

    def add_bot(self, kind: str = USUAL_BOT, name: str | None = None) -> None:
        self._require_in_charge()
        self._require_open(invited=self.sender in (None, self.data.owner))
        if kind not in BOT_NAMES and self.sender is not None:
            raise not_now("a bot is one of these: {kinds:each}", kinds=BOT_NAMES)
        numbers = [member.id[1] for member in self.members if isinstance(member.id, tuple)]
        bot_id: BotId = "bot", max(numbers, default=0) + 1
        name = name or self.announcer.narrator().fill("Bot {number}", number=bot_id[1])
        bot = Member(bot_id, self.members.unique_name(name, bot_id))
        bot.bot = read_word(BOT_NAMES, kind, "a bot")
        # A player could time it, so that its hand adds to the points of whoever goes out.
        self._admit(bot, at_once=self.sender is None and self.data.joining == "any_time")

    def leave(self) -> None:
        self.release(self._sending_member())

    def kick(self, id: object) -> None:
        """Remove a player or a bot, by its id or by the form that clients have of that."""
        self.require_owner()
        if self.sender is None and not isinstance(id, tuple):
            id = read_player_id(id)
        own = self.members.by_id(id)
        sent = next((member for member in self.members if json_id(member.id) == id), None)
        # One person's id may be another's in JSON. What a player asks for came through a client.
        member = (own or sent) if self.sender is None else (sent or own)
        if not member or member.id == self.sender:
            raise not_now("there is no such player here")
        self.expel(member)

    def expel(self, member: Member) -> None:
        if not isinstance(member.id, tuple):
            if self.sender is None:
                self.data.kicked_by_host |= {member.id}
            else:
                self.data.kicked_by_owner |= {member.id}
        self.announcer.tell_group("{name} is removed from the room.", name=member.name)
        if not member.has_left:
            member.was_kicked |= self._is_at_table(member)
            self.release(member)

    def away(self) -> None:
        if not self.data.settings.stand_in:
            raise not_now("this room has no bot that stands in")
        if not (member := self._sending_player()).stand_in:
            self.hand_to_stand_in(member)

    def _require_open(self, invited: bool) -> None:
        """Refuse a newcomer to a closed room, but for one who is invited into its lobby."""
        if self.data.joining == "closed" and (self.data.running or not invited):
            raise not_now("the room is closed to newcomers")

    def _is_at_table(self, member: Member) -> bool:
        return self.data.running is not None and member.seat in self.data.running.state.seats

    def _admit(self, member: Member, at_once: bool) -> None:
        """Add somebody to the lobby or the match. Unless `at_once`, no hand is dealt mid-round."""
        if len(self.members.present()) >= max(self.data.rules.player_counts):
            raise not_now("the table is full")
        if member not in self.members:
            self.members.append(member)
        member.arrival = max(other.arrival for other in self.members) + 1
        member.has_left, member.is_returning = False, member.seat is not None
        if member.seat is not None and self._is_at_table(member):  # it was kept until the deal
            member.take_seat(member.seat)
        if not self.data.running or member.status == "playing":
            self._announce_change(N_("{name} sits down."), member)
        elif at_once or self.match.state.phase == ROUND_OVER:
            self._seat(member, or_refuse=at_once and len(self.match.state.hands) <= MAX_SEAT)
        else:
            self.announcer.tell_group("{name} waits for the next deal.", name=member.name)

    def _announce_change(self, message: str, member: Member) -> None:
        """Say that somebody has come or gone, which gives a lobby its whole time again."""
        self.announcer.tell_group(message, name=member.name)
        if not self.data.running:
            self.restart_timers()

    def _seat(self, member: Member, or_refuse: bool = False) -> None:
        """Seat somebody in the match under way. If the rules do not allow it, they may wait."""
        seat = self._free_seat() if member.seat is None else member.seat
        try:
            match = self.match.apply(Join(seat))
        except IllegalAction as error:
            reason = error._phrase().params.get("reason", error._phrase())
            why = {"name": member.name, "reason": reason}
            if or_refuse:
                raise not_now("{name} cannot join: {reason}", **why) from None
            self.announcer.tell_group("{name} has to wait: {reason}.", **why)
            return
        if seat != member.seat:
            self._vacate(seat)
            member.seated_at = self.data.moves + 1
        member.take_seat(seat)
        self._advance(Join(seat), match)

    def _free_seat(self) -> int:
        """The next unused number, or when those run out a leaver's seat that gives no edge."""
        state = self.match.state
        if len(state.hands) <= MAX_SEAT:
            return len(state.hands)
        # Under `lowest`, whoever joins starts from the highest score at the table anyway.
        highest = max(state.scores[it] for it in state.seats)
        fair = highest if state.rules.options.scoring == "lowest" else 0
        gone = {it.seat for it in self.members if it.has_left} - set(state.seats)
        free = [seat for seat, score in enumerate(state.scores) if seat in gone and score <= fair]
        return min(free, key=state.scores.__getitem__, default=MAX_SEAT + 1)

    def _vacate(self, seat: int) -> None:
        """Forget who had a seat. One who was kicked is kept, since that rules out a forfeit."""
        for former in [member for member in self.members if member.seat == seat]:
            former.seat = None
            if not former.was_kicked:
                self.members.remove(former)

    def release(self, member: Member) -> None:
        """Let a player or a bot go."""
        self._remove(member)
        if member.seat is not None and self._is_at_table(member):
            self._unseat(member, member.seat)
        else:
            self._announce_change(N_("{name} gets up."), member)
        if member.id == self.data.owner:
            self._pass_ownership()
        if not member.bot and not self.data.running and not self.members.players():
            self.clear_lobby()

    def _unseat(self, member: Member, seat: int) -> None:
        """Take a leaver's seat out of the match, now or else when the round is over."""
        state, has_kicked = self.match.state, any(it.was_kicked for it in self.members)
        if seat in state.places and state.phase != ROUND_OVER:
            self.announcer.tell_group("{name} leaves, and keeps the place.", name=member.name)
        elif has_kicked and has_ended_round(state.apply(Leave(seat))):
            # Or an owner would win the round by a kick, at most with the help of a friend.
            member.stand_in = self.data.settings.stand_in or USUAL_BOT
            self.announcer.tell_group("A bot finishes the round for {name}.", name=member.name)
            self.timers.bots_declined = False
            self._abort_if_abandoned()
        else:
            member.stand_in = None
            self.move(Leave(seat))

    def _remove(self, member: Member) -> None:
        """Mark somebody as gone. Only a leaver with a seat stays on the list."""
        member.has_left, member.is_returning, member.stand_in = True, False, None
        if member.seat is None and not member.was_kicked:
            self.members.remove(member)

    def clear_lobby(self) -> None:
        """Dismiss everybody and unlock the room, for whoever comes next."""
        self.data.is_closed = False
        for member in self.members.present():
            self._remove(member)

    def hand_to_stand_in(self, member: Member) -> None:
        member.stand_in = self.data.settings.stand_in
        template = N_("A bot plays for {name}, who can take the seat back by saying 'join'.")
        self.announcer.tell_group(template, name=member.name)
        if member.id == self.data.owner:  # or nobody could start the next match
            self._pass_ownership()
        self.timers.bots_declined = False
        self._abort_if_abandoned()

    def _resume(self, member: Member) -> None:
        """Give a player the seat back from a stand-in."""
        member.mark_active()
        self.announcer.tell_group("{name} is back.", name=member.name)

    def _pass_ownership(self) -> None:
        """Make the player who has been there longest the owner, an idle one only if all are."""
        players = self.members.players()
        ranks = {player: (bool(it.stand_in), it.arrival) for player, it in players.items()}
        self.set_owner(min(ranks, key=ranks.__getitem__, default=None))

    def set_owner(self, owner: PlayerId | None) -> None:
        if owner != self.data.owner:
            self.data.owner, self.data.kicked_by_owner = owner, frozenset()
            if member := self.members.by_id(owner):
                self.announcer.tell_group("{name} owns the room.", name=member.name)

    # The match

    def start(self) -> None:
        """Deal a new match to everybody who is there."""
        self._require_in_charge()
        data, seated = self.data, self.members.present()
        if data.running:
            raise not_now("a match is under way")
        if not self.members.players():
            raise not_now("nobody has joined yet")
        if len(seated) not in data.rules.player_counts:
            template = N_("these rules need {counts:either} players, not {players}")
            raise not_now(template, counts=data.rules.player_counts, players=len(seated))
        record = Record.start(data.rules, len(seated), seed=data.seed)
        data.match = Match(History.at_start_of(record), data.moves + 1, data.turn_id + 1)
        data.result = None
        if data.seed is not None:
            data.seed = random.Random(data.seed).getrandbits(128)
        if data.settings.shuffle_seats:
            random.Random(f"{record.seed}:seats").shuffle(seated)
        self.members[:] = seated
        for seat, member in enumerate(seated):
            member.take_seat(seat)
            member.has_moved = False
        self.restart_timers()
        self.announcer.name_rules()
        for team in teams_of(record.state):
            self.announcer.tell_group("Team: {seats:name}", seats=team)
        self.announcer.narrate(data.match)

    def act(self, sent: Action | str | Mapping[str, Any], turn_id: object = None) -> None:
        """Make the sender's own move, unless it was meant for an earlier turn."""
        if turn_id is not None and as_int(turn_id) is None:
            text = short_repr(turn_id)
            raise as_error(refuse("wrong_type", "{text} is not a whole number", text=text))
        if turn_id not in (None, self.data.turn_id):
            raise as_error(refuse("stale", "that came too late; the game has moved on"))
        member = self._sending_player()
        if isinstance(sent, Action | str):
            action = parse_action(str(sent), seat=member.seat)
        else:
            action = action_from_dict(sent, seat=member.seat)
        if action.by_host:
            raise not_now("only a host seats and removes players")
        if member.stand_in:
            self._resume(member)
        member.has_moved, member.missed_turns = True, 0
        self.move(action)

    def abort(self) -> None:
        self.require_owner()
        self.move(Abort())

    def move(self, action: Action) -> None:
        """Apply and narrate any action, and do what follows from the end of a round or a match."""
        match = self.match.apply(action)
        if match.state.is_over:
            self._end_match(action, match)
            return
        self._advance(action, match)
        if has_ended_round(match.state):
            self._reseat_between_rounds()
        elif is_exposed_by_swap(match.state):
            # A bot that was handed one card calls at once, or it would be caught during its pause.
            call = self.ask_bots([match.state.exposed])
            if isinstance(call, CallUno):
                self.move(call)
        self._abort_if_abandoned()

    def _advance(self, action: Action, match: Match) -> None:
        """Go on to the match after this action. Only a move that moves the game on gains time."""
        before, after, timers = self.match.state, match.state, self.timers
        self.data.match, timers.bots_declined = match, False
        if isinstance(action, Draw) and after.turn == before.turn and after.phase not in FINISHED:
            timers.last_draw = timers.pause_began = self.now
        elif moves_on(before, action, after):
            self.restart_timers()
        self.announcer.narrate(match)

    def _end_match(self, action: Action, match: Match) -> None:
        """Go on to a match that this action ends, unless that would crown an undeserved winner."""
        reason = reason_for_end(self.members, action, match.state)
        if reason in NO_WINNER and isinstance(action, Leave):
            self.announcer.tell_group("{seat:name} leaves the table.", seat=action.seat)
            action = Abort()
            match = self.match.apply(action)
        self.data.result = result_of(self.members, reason, match.state)
        self._advance(action, match)
        if not self.members.players():
            self.clear_lobby()

    def ask_bots(self, seats: Container[int | None]) -> Action | None:
        """The next action of the bots in these seats, if any of them wants to act.

        The bots are made anew and seeded by the position, so a room that was saved and opened again
        plays exactly as one that stayed in memory.
        """
        kinds = {seat: kind for seat, kind in self.members.bots_by_seat().items() if seat in seats}
        history, bots = self.match.history, Lineup(kinds, seed=0)
        if any(hasattr(bots[seat], "observe_view") for seat in kinds):
            for state in history.states_from(history.round_began):
                bots.observe(state)
        return bots.next_action(history.state, seed=f"{history.seed}:{history.position}")

    def _reseat_between_rounds(self) -> None:
        """Unseat the leavers whose seats were kept, and seat those who were waiting for a deal."""
        for member in list(self.members):
            if member.has_left and member.seat is not None and self._is_at_table(member):
                self._unseat(member, member.seat)
        for member in list(self.members):
            if self.data.running and member.status == "waiting":
                self._seat(member)

    def _abort_if_abandoned(self) -> None:
        """Call off a match that only bots are playing, or that has grown too long to save."""
        if (match := self.data.running) and (
            self.members.are_bots(match.state.seats) or match.history.position >= _MOST_ACTIONS
        ):
            self.move(Abort())
