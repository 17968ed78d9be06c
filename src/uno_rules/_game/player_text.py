"""A view in a few lines of text, for terminals and chats."""

from collections.abc import Iterator

from .._rules.rulebook import title_of
from .._rules.rules import Rules
from .._util.text import N_, printable
from .._values.actions import Action, Play
from .._values.cards import sort_cards
from .._words.phrases import Narrator, Phrase
from ..events import DrewForStart, RoundEnded
from .view import View
from .view_fields import ViewFields


def rules_line(rules: Rules, narrator: Narrator) -> str:
    deck = Phrase("{count:cards}", count=len(rules.deck))
    if rules.edition:
        title = title_of(type(rules.edition), narrator.language)
        deck = Phrase("{first}, {second}", first=title, second=deck)
    titles = [title_of(type(variant), narrator.language) for variant in rules.variants]
    return narrator.fill("Deck: {deck}. House rules: {titles:each}.", deck=deck, titles=titles)


def table_lines(view: ViewFields, narrator: Narrator) -> list[str]:
    """The other seats in the order of play, what they show, the top card and the own hand."""
    return [printable(narrator.say(line)) for line in _table(view)]


def _table(view: ViewFields) -> Iterator[Phrase]:
    start = view.turn if view.seat is None else view.seat
    order = sorted(view.active, key=lambda seat: (seat - start) * view.direction % len(view.hands))
    others = [seat for seat in order if seat != view.seat]
    template = N_("{seat:name}: {count:cards}")
    sizes = [Phrase(template, seat=seat, count=view.hand_sizes[seat]) for seat in others]
    yield Phrase("Next: {sizes:each}", sizes=sizes)
    for seat in others:
        if shown := view.shown[seat]:
            yield Phrase("On show, {seat:name}: {cards}", seat=seat, cards=sort_cards(shown))
        if backs := view.backs and view.backs[seat]:
            yield Phrase("Backs, {seat:name}: {cards}", seat=seat, cards=sort_cards(backs))
    yield Phrase("Draw pile: {count:cards}", count=view.draw_size)
    if view.draw_back:
        yield Phrase("Back of its top card: {card}", card=view.draw_back)
    yield top_card(view)
    if view.penalty:
        yield Phrase("Penalty: {count:cards}", count=view.penalty)
    if view.hand:
        yield Phrase("Hand: {cards}", cards=sort_cards(view.hand))


def top_card(view: ViewFields) -> Phrase:
    if view.color in (None, view.top.color):
        return Phrase("Top card: {card}", card=view.top)
    return Phrase("Top card: {card} ({color:color})", card=view.top, color=view.color)


def event_lines(view: ViewFields, narrator: Narrator) -> list[str]:
    """What the last move did."""
    lines = []
    for event in view.events:
        if not isinstance(event, DrewForStart):
            lines.append(event._describe_with(narrator))
        if isinstance(event, RoundEnded):
            lines += _result_lines(event, view, narrator)
    return lines


def _result_lines(event: RoundEnded, view: ViewFields, narrator: Narrator) -> list[str]:
    """The hands as a round left them, and the scores."""
    template = N_("{seat:name} is left with {cards}.")
    lines = [
        narrator.fill(template, seat=seat, cards=sort_cards(hand))
        for seat, hand in enumerate(event.hands)
        if hand
    ]
    return [*map(printable, lines), scores_line(view, narrator)]


def scores_line(view: ViewFields, narrator: Narrator) -> str:
    template = N_("{seat:name}: {score}")
    scores = [Phrase(template, seat=seat, score=view.scores[seat]) for seat in view.seats]
    template = N_("Scores: {scores:each} (the match ends at {target})")
    return printable(narrator.fill(template, scores=scores, target=view.rules.options.target_score))


def menu_of(view: View) -> list[Action]:
    """Single cards in the order of the sorted hand, then the other actions, then longer plays."""
    places = {card: place for place, card in enumerate(sort_cards(view.hand))}

    def place(action: Action) -> tuple[int, int]:
        if not isinstance(action, Play):
            return 1, 0
        return len(action.cards) if action.cards[1:] else 0, places[action.cards[0]]

    return sorted(view.legal_actions(), key=place)
