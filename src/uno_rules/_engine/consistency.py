"""What holds in every state. `loads` and the testing kit both ask here."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from .._config.rules import MAX_PLAYERS
from .._values.answers import DrawStep
from .._values.cards import spell
from .._values.text import show
from .legality import MAX_SEAT
from .table import CHOOSE_COLOR, CORE_PHASES, DRAWN, FINISHED, MATCH_OVER, TURN, Table

Claims = Iterator[tuple[object, str]]


def find_fault(table: Table) -> str | None:
    """The first claim that fails. Each may rely on those before it."""
    for claims in (_cards, _seats, _phase, _pending):
        for holds, fault in claims(table):
            if not holds:
                return fault
    return None


def _cards(table: Table) -> Claims:
    held = Counter(chain(table.draw_pile, table.discard_pile, *table.hands))
    deck = Counter(table.rules.deck)
    if dict(held) != dict(deck):
        missing, extra = spell((deck - held).elements()), spell((held - deck).elements())
        yield False, f"the cards do not add up: missing {show(missing)}, extra {show(extra)}"
    yield table.discard_pile, "the discard pile is empty"
    if table.color is None:
        yield table.phase in (CHOOSE_COLOR, MATCH_OVER), "no colour is in force"
    else:
        yield table.color in table.rules.colors, "the colour in force is unknown"
    yield table.top.color in (None, table.color), "the colour is not the top card's"


def _seats(table: Table) -> Claims:
    numbers, seats, active = range(len(table.hands)), table.seats, table.active
    yield 2 <= len(numbers) == len(table.scores) <= MAX_SEAT + 1, "hands and scores do not pair up"
    yield seats == tuple(seat for seat in numbers if seat in seats), "the seats are not in order"
    yield active == tuple(seat for seat in seats if seat in active), "a seat in play is not seated"
    yield len(seats) <= MAX_PLAYERS, "too many seats are at the table"
    dealt = len(seats) * table.rules.options.hand_size
    yield dealt < len(table.rules.deck), "the deck is too small for the next deal"
    yield not any(table.hands[s] for s in numbers if s not in active), "an absent seat holds cards"
    yield table.turn in seats, "the seat on turn is not at the table"
    yield table._starter in numbers, "the starting seat does not exist"
    yield table.round_winner in (None, *numbers), "the round's winner does not exist"
    yield set(table.winners) <= set(seats), "a winner is not at the table"
    yield table.direction in (1, -1), "the direction is neither 1 nor -1"


def _phase(table: Table) -> Claims:
    counts = (table.round - 1, table.ply, table.penalty, table._passes, table._skips)
    yield min(counts) >= 0, "a count is out of range"
    yield re.fullmatch("[0-9a-f]{64}", table._chance.key), "the shuffling key is damaged"
    yield bool(table.winners) == table.is_over, "there are winners only when the match is over"
    yield table.is_over or len(table.seats) > 1, "one seat is left, but the match goes on"
    if table.phase not in FINISHED:
        yield table.turn in table.active, "the seat on turn is not in play"
        yield set(table.active) - set(table.side_of(table.turn)), "only one side is in play"
        yield all(table.hands[seat] for seat in table.active), "a seat in play has no cards"
        yield table.round_winner is None, "the round has a winner, but goes on"
    asked = [(question.phase, question.seat) for question in table._questions[:1]]
    wanted = [] if table.phase in CORE_PHASES else [(table.phase, table.turn)]
    yield asked == wanted, "the phase is neither the core's nor that of an open question"
    for question in table._questions:
        yield question.variant in table.rules._hooks.offer_choices, "no variant asked this question"
        yield question.seat in table.active, "a question is put to a seat that is not in play"


def _pending(table: Table) -> Claims:
    faces = table.rules.faces
    yield (table.penalty_card in faces) == (table.penalty > 0), "the penalty lacks its card"
    yield not table.penalty or table.phase == TURN or table._questions, "a penalty is left over"
    if table.exposed is not None:
        yield table.exposed in table.active, "the exposed seat is not in play"
        yield len(table.hands[table.exposed]) == 1, "the exposed seat does not hold one card"
    deciding = table._draw_step not in (None, DrawStep.AGAIN, DrawStep.END_TURN)
    yield deciding == (table.phase == DRAWN), "the phase and the draw disagree"
    if table.drawn:
        yield deciding, "drawn cards are left over"
        yield Counter(table.drawn) <= Counter(table.hands[table.turn]), "a drawn card is not held"
    if challenge := table._challenge:
        yield table.penalty and challenge.seat in table.active, "there is no +4 to challenge"
        yield challenge.color in table.rules.colors, "the +4 was played on no colour"
        yield {challenge.top, *challenge.hand} <= faces.keys(), "the +4's evidence is not cards"
