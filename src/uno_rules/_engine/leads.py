"""Which cards a seat may lead, that is, start a play with; and the one meaning of "playable"."""

from .._values.actions import Action, Play
from .._values.cards import Card
from .._values.refusals import Refusal
from .draft import as_table
from .facts import Facts, Pile, Table
from .phases import ACTING, DRAWN, TURN

_NOTHING: frozenset[Card] = frozenset()


def allowed_leads(table: Table, seat: int, sought: Card | None = None) -> frozenset[Card]:
    """The cards with which the seat could start a play now, if it held them.

    If the base rules allow the `sought` card, the variants need not be asked for more.
    """
    rules = table.rules
    if seat == table.turn and not table.penalty and table.phase in ACTING:
        leads = rules._cards.matches[table.color][table.discard_pile[-1].rank]
    elif table.phase == TURN:
        leads = _NOTHING
    else:
        return _NOTHING
    if rules._hooks.extra_leads and sought not in leads:
        for extra_leads in rules._hooks.extra_leads.values():
            if (extra := extra_leads(table, seat)) and not leads.issuperset(extra):
                leads = leads.union(extra)
        if table.penalty and (unanswerable := rules._cards.unanswerable):
            return _NOTHING if table.penalty_card in unanswerable else leads - unanswerable
    return leads


def cards_at_hand(table: Table, seat: int) -> Pile:
    """What a play may be made of."""
    return table.drawn if table.phase == DRAWN else table.hands[seat]


def held_leads(table: Table, seat: int) -> list[Card]:
    """The cards with which the seat can start a play, once each and in the hand's order."""
    allowed, leads = allowed_leads(table, seat), []
    for card in table.drawn if table.phase == DRAWN else table.hands[seat]:
        if card in allowed and card not in leads:
            leads.append(card)
    if table.rules.options.wild_draw_four == "strict":
        return _without_bluffs(table, seat, leads)
    return leads


def _without_bluffs(table: Table, seat: int, leads: list[Card]) -> list[Card]:
    return [card for card in leads if not is_forbidden_bluff(table, seat, card)]


def faces_bluff_test(facts: Facts, seat: int, lead: Card) -> bool:
    return lead in facts.rules._cards.bluffable and seat == facts.turn and not facts.penalty


def is_bluff(facts: Facts, hand: Pile, color: str | None, top: Card) -> bool:
    """Whether the hand held a coloured card that fitted, beside those that can be bluffs."""
    cards = facts.rules._cards
    others = [card for card in hand if card.color and card not in cards.bluffable]
    if facts.rules.options.bluff_test == "color":
        return any(card.color == color for card in others)
    return not cards.matches[color][top.rank].isdisjoint(others)


def is_forbidden_bluff(table: Table, seat: int, lead: Card) -> bool:
    return (
        table.rules.options.wild_draw_four == "strict"
        and faces_bluff_test(table, seat, lead)
        and is_bluff(table, table.hands[seat], table.color, table.top)
    )


def may_call(table: Table, play: Play) -> bool:
    """Whether the play may carry the call."""
    return bool(table.rules.options.uno_penalty) and len(table.hand_after(play)) == 1


def single_plays(table: Table, seat: int, card: Card) -> tuple[Play, ...]:
    """The ways to play a held card alone."""
    ready = table.rules._cards.sides[table._side_up].actions[seat]
    return ready.calling[card] if may_call(table, ready.plays[card][0]) else ready.plays[card]


def first_veto(table: Table, action: Action) -> Refusal | None:
    """The only place in which vetoes are asked."""
    for veto in table.rules._hooks.vetoes.get(type(action), ()):
        if refusal := veto(table, action):
            return refusal
    return None


def playable_cards(table: Table, seat: int) -> tuple[Card, ...]:
    """The seat's cards, once each, of which a play of that card alone would be accepted."""
    if seat not in table.active:
        return ()
    table = table if type(table) is Table else as_table(table)
    leads = held_leads(table, seat)
    return _past_vetoes(table, seat, leads) if Play in table.rules._hooks.vetoes else tuple(leads)


def _past_vetoes(table: Table, seat: int, leads: list[Card]) -> Pile:
    return tuple(
        card
        for card in leads
        if not all(first_veto(table, play) for play in single_plays(table, seat, card))
    )
