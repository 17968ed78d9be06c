"""What holds in every state. `loads` and the testing kit both ask here."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from .._text import short_repr
from .._values.cards import Card, cards_to_text
from .._values.effects import DrawStep
from .legality import MAX_SEAT
from .state_fields import (
    ACTING,
    CHOOSE_COLOR,
    CORE,
    CORE_PHASES,
    DRAWN,
    FINISHED,
    TURN,
    Backs,
    Table,
)

Checks = Iterator[tuple[object, str]]
"""Pairs of a condition that must be true, and what to say if it is not."""


def find_fault(table: Table) -> str | None:
    """Say what is inconsistent about a state, or return `None`.

    The checks stop at the first fault, so each may rely on those before it.
    """
    for checks in (_card_checks, _seat_checks, _phase_checks, _question_checks, _pending_checks):
        for holds, fault in checks(table):
            if not holds:
                return fault
    return None


def _card_checks(table: Table) -> Checks:
    sides, backs = table.rules._cards.deck_sides, table.backs
    yield 0 <= table._side_up < len(sides), "the deck has no such side"
    yield from _count_check(table, table.deck, "cards")
    yield table.discard_pile, "the discard pile is empty"
    yield bool(backs) == (len(sides) == 2), "the cards have backs only in a two-sided deck"
    if backs:
        yield _pile_sizes(backs) == _pile_sizes(table), "the backs do not lie where the cards do"
        yield from _count_check(backs, sides[1 - table._side_up].deck, "backs")
    if table.color is None:
        is_needed = table.phase in ACTING and table.colors
        yield table.top.is_wild and not is_needed, "no colour is in force"
    else:
        yield table.color in table.colors, "the colour in force is unknown"
    is_top_cards = table.top.color in (None, table.color)  # only a plugin can set another
    yield is_top_cards or table.rules.plugins, "the colour is not the top card's"


def _count_check(piles: Table | Backs, deck: tuple[Card, ...], what: str) -> Checks:
    """Check that the hands and piles hold exactly the deck."""
    held, wanted = Counter(chain(piles.draw_pile, piles.discard_pile, *piles.hands)), Counter(deck)
    if dict(held) != dict(wanted):
        missing = short_repr(cards_to_text((wanted - held).elements()))
        extra = short_repr(cards_to_text((held - wanted).elements()))
        yield False, f"the {what} do not add up: missing {missing}, extra {extra}"


def _pile_sizes(piles: Table | Backs) -> list[int]:
    return [len(pile) for pile in (piles.draw_pile, piles.discard_pile, *piles.hands)]


def _seat_checks(table: Table) -> Checks:
    numbers, seats, active = range(len(table.hands)), table.seats, table.active
    yield 2 <= len(numbers) == len(table.scores) <= MAX_SEAT + 1, "hands and scores do not pair up"
    yield seats == tuple(seat for seat in numbers if seat in seats), "the seats are not in order"
    yield active == tuple(seat for seat in seats if seat in active), "a seat in play is not seated"
    yield len(seats) <= table.rules.options.max_players, "too many seats are at the table"
    dealt = len(seats) * table.rules.options.hand_size
    yield dealt < len(table.rules.deck), "the deck is too small for the next deal"
    yield not any(table.hands[s] for s in numbers if s not in active), "an absent seat holds cards"
    yield table.turn in seats, "the seat on turn is not at the table"
    yield table._starter in numbers, "the starting seat does not exist"
    yield table.round_winner in (None, *numbers), "the round's winner does not exist"
    yield len(set(table.places) & set(numbers)) == len(table.places), "the places are not seats"
    yield set(table.winners) <= set(seats), "a winner is not at the table"
    left = [leaver.seat for leaver in table._leavers]
    yield len(left) == len(set(left) & set(numbers) - set(seats)), "a leaver has not left"
    sizes = [leaver.hand_size for leaver in table._leavers]
    yield sizes == list(map(len, table._left_hands)), "the leavers and their hands do not pair up"
    yield table.rules.faces.keys() >= set(chain(*table._left_hands)), "a leaver's card is unknown"
    yield table.direction in (1, -1), "the direction is neither 1 nor -1"


def _phase_checks(table: Table) -> Checks:
    counts = (table.round - 1, table.ply, table.penalty, table._passes, table._skips)
    yield min(counts) >= 0, "a count is out of range"
    yield re.fullmatch("[0-9a-f]{64}", table._rng.key), "the shuffling key is damaged"
    yield table.is_over or not table.winners, "there are winners only when the match is over"
    yield table.winners or table._ended_early or not table.is_over, "the match lacks its winners"
    yield table.is_over or len(table.seats) > 1, "one seat is left, but the match goes on"
    if table.phase not in FINISHED:
        yield table.turn in table.active, "the seat on turn is not in play"
        yield set(table.active) - set(table.side_of(table.turn)), "only one side is in play"
        yield all(table.hands[seat] for seat in table.active), "a seat in play has no cards"
        yield table.round_winner is None, "the round has a winner, but goes on"
        yield set(table.places) <= set(table.seats) - set(table.active), "a place is misplaced"


def _question_checks(table: Table) -> Checks:
    if table._questions:
        first = table._questions[0]
        is_put = first.is_open and (first.phase, first.seats[0]) == (table.phase, table.turn)
        yield is_put, "the phase is not that of the open question"
    else:
        yield table.phase in CORE_PHASES, "the phase is neither the core's nor a question's"
        yield table._next_turn is None, "a turn is set, but nothing is being asked"
    is_paused = table._next_turn is not None
    yield is_paused or table._interrupted_seat is None, "a turn is interrupted by no question"
    for question in table._questions:
        if question.variant == CORE:
            yield question.phase == CHOOSE_COLOR, "the core asks only for a colour"
        else:
            yield question.variant in table.rules._hooks.offer_choices, "no variant asks this"
            yield question.phase not in CORE_PHASES, "a variant asks in one of the core's phases"
        seats = set(question.seats)
        yield seats <= set(table.active), "a question is put to a seat that is not in play"
        yield len(seats) == len(question.seats), "a question is put to a seat twice"
        yield question.to_all or (len(seats), question.all_but_one) == (1, False), "nobody is asked"


def _pending_checks(table: Table) -> Checks:
    """Check the penalty, the call, the drawn cards and the challenge."""
    faces = table.rules.faces
    yield (table.penalty_card in faces) == (table.penalty > 0), "the penalty lacks its card"
    yield (table.penalty_step > 0) == (table.penalty > 0), "the penalty lacks its last step"
    is_due = table.phase in (TURN, CHOOSE_COLOR) or table._questions
    yield is_due or not table.penalty, "a penalty is left over"
    if table.called_early:
        may_call = table.phase in ACTING and len(table.hands[table.turn]) == 2
        yield may_call, "an early call is left over"
    if table.exposed is not None:
        yield table.exposed in table.active, "the exposed seat is not in play"
        yield len(table.hands[table.exposed]) == 1, "the exposed seat does not hold one card"
    deciding = table._draw_step not in (None, DrawStep.AGAIN, DrawStep.END_TURN)
    yield deciding == (table.phase == DRAWN), "the phase and the draw disagree"
    if table.drawn:
        yield deciding, "drawn cards are left over"
        yield Counter(table.drawn) <= Counter(table.hands[table.turn]), "a drawn card is not held"
    hand, positions = table.hands[table.turn], table._drawn_at
    found = tuple(hand[it] for it in sorted(set(positions)) if 0 <= it < len(hand))
    agree = len(positions) == len(found) and found == (table.drawn if table.backs else ())
    yield agree, "the drawn cards are not where they should be"
    if challenge := table._challenge:
        yield table.penalty and challenge.seat in table.active, "there is nothing to challenge"
        has_color = challenge.color in table.rules._cards.matches
        yield has_color, "the challengeable card was played on no colour"
        yield {challenge.top, *challenge.hand} <= faces.keys(), "the evidence is not cards"
