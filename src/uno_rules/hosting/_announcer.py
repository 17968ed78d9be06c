"""Putting what happens at the table into words, for the group and for each player."""

from .._engine.state_fields import FINISHED
from .._game.player_text import event_lines, menu_of, scores_line, table_lines, top_card
from .._game.state import State
from .._game.view import View
from .._util.text import printable
from .._values.errors import IllegalAction, NotationError
from .._words.languages import Language
from .._words.phrases import Narrator, Phrase
from ._match import Match, is_race
from ._outbox import Outbox, PlayerId
from ._people import People, Person

_MOST_BUTTONS = 40
_MOST_LINES_TO_CATCH_UP = 12


class Announcer:
    """Whatever it says of a match comes from a view, so it cannot tell a secret."""

    def __init__(self, people: People, language: Language) -> None:
        self.outbox, self.language = Outbox(), language
        self._people = people
        self._last_prompts: dict[PlayerId | None, object] = {}

    def narrator(self, person: Person | None = None) -> Narrator:
        return Narrator.for_reader(
            (person and person.language) or self.language, self._people.names()
        )

    def tell_group(self, template: str, /, **params: object) -> None:
        self.outbox.tell(None, printable(self.narrator().fill(template, **params)))

    def refuse(self, player: PlayerId | None, why: Phrase | IllegalAction | NotationError) -> None:
        narrator = self.narrator(None if player is None else self._people.by_id(player))
        reason = why if isinstance(why, Phrase) else why._phrase()
        code = getattr(why, "code", "not_now" if isinstance(why, Phrase) else "not_understood")
        text = printable(narrator.fill("Refused: {reason}.", reason=reason))
        self.outbox.refuse(player, text, code)

    def narrate(self, state: State) -> None:
        """The group hears what is public, and each player what only that player saw."""
        public, narrator = state.view(None), self.narrator()
        self.outbox.tell(None, *event_lines(public, narrator))
        for person in self._seated(state):
            own = [it for it in state.view(person.seat).events if it not in public.events]
            self.outbox.tell(person.id, *(it._describe_with(self.narrator(person)) for it in own))

    def prompt(self, match: Match) -> None:
        """Say who is on turn, and show each player who can act how. Nothing is said twice."""
        state = match.state
        if state.phase in FINISHED:
            self._last_prompts.clear()
            return
        if self._is_news(None, match.turn_began_at_ply) and not (is_race(state) or state.drawn):
            top = top_card(state.view(None))
            self.tell_group("{seat:name} is on turn. {top}", seat=state.turn, top=top)
        for person in self._seated(state):
            view = state.view(person.seat)
            is_news = self._is_news(person.id, (match.turn_began_at_ply, view.legal_actions()))
            if is_news and view.legal_actions():
                self._show(person, view, with_table=view.seat == view.turn)

    def catch_up(self, player: PlayerId, match: Match) -> None:
        person = self._people.by_id(player)
        views, narrator = views_of(person, match, None), self.narrator(person)
        story = [line for view in views for line in event_lines(view, narrator)]
        self.outbox.tell(player, *story[-_MOST_LINES_TO_CATCH_UP:])
        self.show_table(player, match)

    def show_table(self, player: PlayerId, match: Match) -> None:
        person = self._people.by_id(player) or Person(player, "")
        view = match.state.view(person.seat)
        self.outbox.tell(player, scores_line(view, self.narrator(person)))
        self._show(person, view, with_table=True)
        if person.seat is not None:
            self._last_prompts[player] = match.turn_began_at_ply, view.legal_actions()

    def _show(self, person: Person, view: View, with_table: bool) -> None:
        narrator, menu = self.narrator(person), tuple(menu_of(view)[:_MOST_BUTTONS])
        lines = table_lines(view, narrator) if with_table else []
        if menu and view.seat == view.turn and not view.waiting and view.phase not in FINISHED:
            lines.append(narrator.fill("It is your turn."))
        elif menu:
            lines.append(printable(narrator.fill("You may now: {menu:label}.", menu=menu)))
        self.outbox.tell(person.id, *lines, actions=menu)

    def _is_news(self, reader: PlayerId | None, prompt: object) -> bool:
        last, self._last_prompts[reader] = self._last_prompts.get(reader), prompt
        return last != prompt

    def _seated(self, state: State) -> list[Person]:
        return [person for person in self._people.humans() if person.seat in state.seats]


def views_of(person: Person | None, match: Match, since: int | None) -> tuple[View, ...]:
    """Until a seat has joined, it sees what a spectator sees."""
    missed = len(match.recent) if since is None else match.moves - since
    seat = person.seat if person else None
    states = list(match.recent)[-missed:] if missed > 0 else []
    return tuple(it.view(seat if seat in range(len(it.hands)) else None) for it in states)
