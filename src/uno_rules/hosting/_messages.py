"""Putting what happens in a room into messages, for the group and for each player.

Whatever is said of a match is taken from the reader's view, so no hidden card can slip out.
"""

from collections import defaultdict
from collections.abc import Iterable
from textwrap import wrap
from typing import Any

import attrs

from .._engine.state_fields import FINISHED
from .._game import presenting
from .._game.view import View
from .._text import N_, printable
from .._values.actions import Action
from .._values.errors import IllegalAction, NotationError
from .._words.languages import Lang, Language, language_of
from .._words.phrases import Narrator, Phrase
from ..events import Event, MatchEnded
from ._data import Match, PlayerId, RoomData, awaited, is_race, json_id

_LONGEST_TEXT = 2000  # what the strictest of the common chat services takes
_MOST_PAGES = 10  # to one reader in one call
_MOST_BUTTONS = 40
_MOST_LINES_IN_A_RECAP = 12

_HELP = Phrase(
    "Say 'join' to sit down, 'bot' to add a computer player, and 'start' to deal. Then type your "
    "moves: 'red 5', 'wild blue', 'draw', 'pass', 'challenge', 'uno', 'catch'. 'table' shows your "
    "hand, 'rules' the rules, and 'leave' takes you out."
)
_STAND_IN_HELP = Phrase("/away lets a bot play for you until you are back.")
_OWNER_HELP = Phrase(
    "Only the room's owner may say 'start' and 'bot', and these: /kick NAME removes somebody, "
    "/close and /open lock and unlock the room, /set KEY VALUE changes a rule, /hurry ends a slow "
    "turn, and /abort calls the match off."
)
_TIE = N_("The match ends in a tie.")
_CALLED_OFF = {
    "aborted": N_("The match is called off."),
    "abandoned": N_("The match is called off for want of players."),
}


@attrs.frozen
class Message:
    """Something for the host to send."""

    to: PlayerId | None
    """The one player who may read it, or `None` for the whole group."""
    text: str
    """At most 2,000 characters of plain text. Escape it before you put it in HTML."""
    actions: tuple[Action, ...] = attrs.field(default=(), kw_only=True)
    """What that player may do now, for buttons; at most 40, in the order of the hand."""
    refusal: str | None = attrs.field(default=None, kw_only=True)
    """The code, if it answers something that was refused."""
    turn_id: int | None = attrs.field(default=None, kw_only=True)
    """The room's `turn_id` when it was sent. Put it in each button, for `Room.act`."""
    events: tuple[Event, ...] = attrs.field(default=(), kw_only=True)
    """The events that it narrates, as its reader may see them."""

    def to_dict(self) -> dict[str, Any]:
        """Convert to plain JSON data."""
        return attrs.asdict(self, recurse=False) | {
            "to": json_id(self.to),
            "actions": [action.to_dict() for action in self.actions],
            "events": [event.to_dict() for event in self.events],
        }


@attrs.define
class _Draft:
    """All that one reader gets from a call. Chat services limit messages, so it is sent as one."""

    lines: list[str] = attrs.field(factory=list)
    actions: tuple[Action, ...] = ()
    events: tuple[Event, ...] = ()


def _pages_of(lines: Iterable[str]) -> list[str]:
    """Lines as texts that each fit in a message. Of too many, the middle is left out."""
    pages = [""]
    for line in lines:
        for part in wrap(line, _LONGEST_TEXT) if len(line) > _LONGEST_TEXT else [line]:
            if len(pages[-1]) + len(part) > _LONGEST_TEXT:
                pages.append("")
            pages[-1] += f"{part}\n"
    if len(pages) > _MOST_PAGES:
        pages[_MOST_PAGES - 3 : -2] = ["…"]
    return [page.strip() for page in pages if page.strip()]


class Announcer:
    """Writes the messages of one call. A `reader` is a player's id, or `None` for the group.

    `sender_lang` is the sender's language, if the host gave one with this call.
    """

    def __init__(self, data: RoomData, sender: PlayerId | None, sender_lang: Lang | None) -> None:
        self._data, self._sender, self._sender_lang = data, sender, sender_lang
        self._refusals: list[Message] = []
        self._drafts = defaultdict[PlayerId | None, _Draft](_Draft, {None: _Draft()})  # group first
        # The last call prompted for this position. A room whose timers start afresh prompts again.
        self._prompted = data.running if data.timers else None
        self._asked_for_table: PlayerId | None = None

    def language_of(self, reader: PlayerId | None) -> Language:
        """The reader's own language, or else the room's, with this table's names for cards."""
        member = self._data.members.by_id(reader)
        given = self._sender_lang if reader == self._sender else None
        lang = given or (member and member.lang) or self._data.settings.lang
        return language_of(lang, self._data.rules)

    def narrator(self, reader: PlayerId | None = None) -> Narrator:
        names, rules = self._data.members.names(), self._data.rules
        return Narrator.for_reader(self.language_of(reader), names, style="emoji", rules=rules)

    def tell(self, reader: PlayerId | None, phrase: Phrase) -> None:
        self._drafts[reader].lines.append(printable(self.narrator(reader).say(phrase)))

    def tell_group(self, template: str, /, **params: object) -> None:
        self.tell(None, Phrase(template, **params))

    def refuse(self, error: IllegalAction | NotationError) -> None:
        """Tell the sender of a request why it was refused."""
        text = self.narrator(self._sender).fill("Refused: {reason}.", reason=error._phrase())
        code = getattr(error, "code", "not_understood")
        self._refusals.append(Message(self._sender, printable(text)[:_LONGEST_TEXT], refusal=code))

    def name_rules(self) -> None:
        """Tell the group which deck and house rules are in use."""
        self._drafts[None].lines.append(presenting.rules_line(self._data.rules, self.narrator()))

    def show_rulebook(self) -> None:
        rulebook = self._data.rules.rulebook(self.language_of(self._sender), plain=True)
        self._drafts[self._sender].lines += rulebook.splitlines()

    def show_help(self) -> None:
        self.tell(self._sender, _HELP)
        if self._data.settings.stand_in:
            self.tell(self._sender, _STAND_IN_HELP)
        if self._data.has_owner:
            self.tell(self._sender, _OWNER_HELP)

    def show_table(self) -> None:
        """Show the sender the table as it stands when the call is over."""
        self._asked_for_table = self._sender

    def narrate(self, match: Match) -> None:
        """Tell the group what the last action did, and each player what only that player saw."""
        public, result, group = match.view(None), self._data.result, self._drafts[None]
        if result and not result.winners:  # the state of a tie names everybody
            events = tuple(it for it in public.events if not isinstance(it, MatchEnded))
            group.lines += presenting.event_lines(
                attrs.evolve(public, events=events), self.narrator()
            )
            group.events += (*events, MatchEnded(()))
            self.tell_group(_CALLED_OFF.get(result.reason, _TIE))
        else:
            group.lines += presenting.event_lines(public, self.narrator())
            group.events += public.events
        for player, seat in self._data.members.playing_in(match.state.seats).items():
            view = match.view(seat)
            if lines := presenting.private_event_lines(view, public, self.narrator(player)):
                draft = self._drafts[player]
                draft.lines += lines
                draft.events += tuple(it for it in view.events if it not in public.events)

    def recap(self, reader: PlayerId) -> None:
        """Tell a player the last few things that happened, and show the table."""
        narrator, lines, events = self.narrator(reader), list[str](), list[Event]()
        for view in reversed(self._data.recent_views(reader)):
            if len(lines) < _MOST_LINES_IN_A_RECAP:
                lines[:0] = presenting.event_lines(view, narrator)
                events[:0] = view.events
        self._drafts[reader].lines += lines
        self._drafts[reader].events += tuple(events)
        self.show_table()

    def finish(self) -> list[Message]:
        """Add what each reader needs to know about the position reached, and give all messages."""
        match, turn_id = self._data.running, self._data.turn_id
        if match and match is not self._prompted and match.state.phase not in FINISHED:
            self._prompt(match)
        if self._asked_for_table is not None:
            self._describe_room(self._asked_for_table)
        messages = [attrs.evolve(refusal, turn_id=turn_id) for refusal in self._refusals]
        for reader, draft in self._drafts.items():
            if pages := [Message(reader, it, turn_id=turn_id) for it in _pages_of(draft.lines)]:
                pages[-1] = attrs.evolve(pages[-1], actions=draft.actions, events=draft.events)
                messages += pages
        return messages

    def _prompt(self, match: Match) -> None:
        """Say who is on turn, and show each player who can act how, as far as that is news."""
        state, before = match.state, self._prompted
        if before and before.turn_id != match.turn_id:
            before = None  # all that was said is of an earlier turn
        is_news = not before or awaited(before.state) != awaited(state)
        if is_news and not is_race(state) and not state.drawn:
            top = presenting.top_card(match.view(None))
            self.tell_group("{seat:name} is on turn. {top}", seat=state.turn, top=top)
        for player, seat in self._data.members.playing_in(state.seats).items():
            view = match.view(seat)
            shown = before.view(seat) if before and seat in before.state.seats else None
            known = shown.legal_actions() if shown else ()
            if view.legal_actions() not in ((), known) and player != self._asked_for_table:
                self._show_view(player, view, with_table=seat == view.turn)

    def _describe_room(self, reader: PlayerId) -> None:
        """Answer `table`: the scores, the cards of a match under way, and who else is there."""
        data = self._data
        if data.match:
            view = data.match.view(data.members.seat_of(reader))
            self._drafts[reader].lines.append(presenting.scores_line(view, self.narrator(reader)))
            if data.running:
                self._show_view(reader, view, with_table=True)
        present = data.members.present()
        if not data.running:
            names = [member.name for member in present]
            listed = Phrase("At the table: {names:each}", names=names)
            self.tell(reader, listed if names else Phrase("Nobody has joined yet."))
        elif names := [member.name for member in present if member.status == "waiting"]:
            self.tell(reader, Phrase("Waiting for a deal: {names:each}", names=names))
        if owner := data.members.by_id(data.owner):
            self.tell(reader, Phrase("{name} owns the room.", name=owner.name))

    def _show_view(self, reader: PlayerId, view: View, *, with_table: bool) -> None:
        """Show what the seat may do, with the actions for its buttons."""
        draft, narrator = self._drafts[reader], self.narrator(reader)
        draft.actions = menu = tuple(presenting.menu_of(view)[:_MOST_BUTTONS])
        if with_table:  # it lists the hand, so a deal just before need not
            dealt = narrator.say(presenting.dealt_hand(view.hand))
            draft.lines = [line for line in draft.lines if line != dealt]
            draft.lines += presenting.table_lines(view, narrator)
        if menu and is_awaited(view):
            self.tell(reader, presenting.turn_line(view))
        if menu and (view.waiting or not is_awaited(view)):
            self.tell(reader, Phrase("You may now: {menu:label}", menu=menu))


def is_awaited(view: View) -> bool:
    """Whether the table is waiting for this seat's move or answer."""
    return view.seat in (view.turn, *view.waiting) and view.phase not in FINISHED
