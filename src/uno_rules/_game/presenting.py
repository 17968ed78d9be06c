"""Showing a view to people: as lines of text for players, and as a table in a notebook."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from .._engine.state_fields import ACTING, Pile, PublicFields
from .._plugins.variant import title_of
from .._ruleset import Rules
from .._text import N_, printable
from .._values.actions import Action, Play
from .._values.cards import sort_cards
from .._words.phrases import Narrator, Phrase
from ..events import Dealt, Drew, DrewForStart, Event, RoundEnded
from .view_fields import ViewFields

_DEAL = N_("Everybody is dealt {count:cards}.")


def event_lines(view: ViewFields, narrator: Narrator) -> list[str]:
    """What the last action did, as far as this view shows it."""
    lines = []
    for kind, run in groupby(view.events, type):
        if kind is Dealt:
            lines += _deal_lines([it for it in run if isinstance(it, Dealt)], narrator)
        elif kind is not DrewForStart:
            lines += [line for event in run for line in _lines_of(event, view, narrator)]
    return lines + _say(_drawn_card_misfit(view), narrator)


def private_event_lines(view: ViewFields, public: ViewFields, narrator: Narrator) -> list[str]:
    """What this seat saw of the last action, and the spectator whose view is `public` did not."""
    lines = []
    for event in view.events:
        if isinstance(event, Dealt) and event.cards:
            lines += _say([dealt_hand(event.cards)], narrator)
        elif event not in public.events:
            lines += _lines_of(event, view, narrator)
    return lines + _say(_drawn_card_misfit(view), narrator)


def _lines_of(event: Event, view: ViewFields, narrator: Narrator) -> list[str]:
    """An event's line. The end of a round also has the hands that are left, and the scores."""
    if isinstance(event, Drew) and not event.count:  # as after a press that fires nothing
        return []
    line = event._describe_with(narrator)
    if not isinstance(event, RoundEnded):
        return [line]
    hands = [
        Phrase("{seat:name} is left with {cards}.", seat=seat, cards=sort_cards(hand))
        for seat, hand in enumerate(event.hands)
        if hand
    ]
    return [line, *_say(hands, narrator), scores_line(view, narrator)]


def _deal_lines(deals: list[Dealt], narrator: Narrator) -> list[str]:
    """One line for a deal, with the reader's own hand in it."""
    # A user's catalogue that lacks that line keeps its line for each seat, and is not English.
    if len(deals) == 1 or not narrator.language._translates(_DEAL):
        return [deal._describe_with(narrator) for deal in deals]
    counts = sorted({deal.count for deal in deals})
    line = Phrase(_DEAL, count=counts[0])
    if len(counts) > 1:
        amounts = [Phrase("{count:cards}", count=count) for count in counts]
        line = Phrase(_DEAL, count=Phrase("{amounts:either}", amounts=amounts))
    for deal in deals:
        if deal.cards:
            hand = dealt_hand(deal.cards)
            line = Phrase("{sentence} {next_sentence}", sentence=line, next_sentence=hand)
    return _say([line], narrator)


def dealt_hand(cards: Pile) -> Phrase:
    """Tell a seat the hand that it was dealt."""
    return Phrase("You hold {cards}.", cards=sort_cards(cards))


def _drawn_card_misfit(view: ViewFields) -> Iterator[Phrase]:
    """Tell the seat that has just drawn, and is still on turn, that it cannot play the card."""
    has_just_drawn = view.drawn and any(isinstance(it, Drew) and it.count for it in view.events)
    if has_just_drawn and not any(isinstance(it, Play) for it in view._legal_actions):
        if len(view.drawn) == 1:
            yield Phrase("The card that you drew does not fit.")
        else:
            yield Phrase("None of the cards that you drew fits.")


def scores_line(view: ViewFields, narrator: Narrator) -> str:
    """Everybody's score, and what ends a match that is still going on."""
    options = view.rules.options
    params = {"target": options.target_score, "last": options.max_rounds}
    scores = [Phrase("{seat:name}: {score}", seat=it, score=view.scores[it]) for it in view.seats]
    if view.is_over or view.round == options.max_rounds:
        template = N_("Scores: {scores:each}")
    elif options.max_rounds:
        template = N_("Scores: {scores:each} (the match ends at {target}, or after round {last})")
    else:
        template = N_("Scores: {scores:each} (the match ends at {target})")
    return printable(narrator.fill(template, scores=scores, **params))


def rules_line(rules: Rules, narrator: Narrator) -> str:
    """The deck and the house rules of a table, by their titles."""
    deck = Phrase("{count:cards}", count=len(rules.deck))
    if rules.edition:
        title = title_of(type(rules.edition), narrator.language)
        deck = Phrase("{first}, {second}", first=title, second=deck)
    titles = [title_of(type(it), narrator.language) for it in rules.plugins if it != rules.edition]
    return narrator.fill("Deck: {deck}. House rules: {titles:each}.", deck=deck, titles=titles)


def table_lines(view: ViewFields, narrator: Narrator) -> list[str]:
    """The other seats in the order of play, what they show, the piles and the own hand."""
    return _say(_table_phrases(view), narrator)


def _table_phrases(view: ViewFields) -> Iterator[Phrase]:
    start = view.turn if view.seat is None else view.seat
    others = [seat for seat in view.seats_from(start) if seat != view.seat]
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
        yield Phrase("Penalty: {count:cards}", count=view.penalty, penalty_unit=view._penalty_unit)
    if view.hand:
        yield Phrase("Hand: {cards}", cards=sort_cards(view.hand))


def top_card(view: ViewFields) -> Phrase:
    """The top card, with the colour in force if that is not the card's own."""
    if view.color in (None, view.top.color):
        return Phrase("Top card: {card}", card=view.top)
    return Phrase("Top card: {card} ({color:color})", card=view.top, color=view.color)


def turn_line(view: ViewFields) -> Phrase:
    """What to tell the seat that is awaited: that it is on turn, or what it is asked."""
    if view.phase in ACTING:
        return Phrase("It is your turn.")
    return Phrase("You have to {phase:awaited}.", phase=view.phase)


def menu_of(view: ViewFields) -> list[Action]:
    """The legal actions: single cards as the hand is sorted, the other actions, longer plays."""
    positions = {card: index for index, card in enumerate(sort_cards(view.hand))}

    def position(action: Action) -> tuple[int, int]:
        if not isinstance(action, Play):
            return 1, 0
        return len(action.cards) if action.cards[1:] else 0, positions[action.cards[0]]

    return sorted(view._legal_actions, key=position)


def _say(phrases: Iterable[Phrase], narrator: Narrator) -> list[str]:
    """Word each phrase as one printable line."""
    return [printable(narrator.say(phrase)) for phrase in phrases]


# In a notebook

_MOST_PICTURES = 30
_CELL = 'style="text-align:left"'


def table_as_html(table: PublicFields, known: Sequence[Pile], sizes: Sequence[int]) -> str:
    """An HTML table of the top card and each seat's `known` cards, of `sizes` in all."""
    # Phases and colours are plain words, so nothing here needs escaping.
    facts = [f"round {table.round}", f"phase {table.phase}", f"colour {table.color or 'none'}"]
    facts += [f"penalty {table.penalty}"] if table.penalty else []
    facts += [str(Phrase("won by {seats:name}", seats=table.winners))] if table.winners else []
    rows = [("Top card", ", ".join(facts), _pictures(table, (table.top,), 1))]
    for seat in table.seats:
        status = " (on turn)" if seat == table.turn and not table.is_over else ""
        score = str(Phrase("{score:points}", score=table.scores[seat]))
        rows.append((f"Seat {seat}{status}", score, _pictures(table, known[seat], sizes[seat])))
    cells = ("".join(f"<td {_CELL}>{cell}</td>" for cell in row) for row in rows)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


def _pictures(table: PublicFields, cards: Pile, size: int) -> str:
    """Pictures of the first few cards, and the number of the rest of a hand of this size."""
    shown = sort_cards(cards)[:_MOST_PICTURES]
    rest = str(Phrase("{count:cards}", count=size - len(shown))) if size > len(shown) else ""
    full_size = [card.svg(rules=table.rules, colors=table.colors) for card in shown]
    pictures = [svg.replace('width="60" height="90"', 'height="66"', 1) for svg in full_size]
    return " ".join([*pictures, f"+ {rest}" if shown and rest else rest])
