"""Which cards a seat may lead, and the one meaning of "playable"."""

from .._values.actions import Action, Play
from .._values.cards import WILD_DRAW_FOUR, Card
from .._values.refusals import Refusal
from .table import ACTING, DRAWN, TURN, Facts, Table

_NOTHING: frozenset[Card] = frozenset()


def allowed_leads(table: Table, seat: int, sought: Card | None = None) -> frozenset[Card]:
    """The cards with which the seat could start a play now, if it held them.

    If the base rules allow the `sought` card, the variants need not be asked for more.
    """
    rules = table.rules
    if seat == table.turn and table.phase in ACTING and not table.penalty:
        leads = rules._matches[table.color][table.discard_pile[-1].rank]
    elif table.phase == TURN:
        leads = _NOTHING
    else:
        return _NOTHING
    if rules._hooks.extra_leads and sought not in leads:
        for extra_leads in rules._hooks.extra_leads.values():
            if (extra := extra_leads(table, seat)) and not leads.issuperset(extra):
                leads = leads.union(extra)
    return leads


def held_leads(table: Table, seat: int) -> list[Card]:
    """The cards with which the seat can start a play, once each and in the hand's order."""
    allowed = allowed_leads(table, seat)
    leads = []
    for card in table.drawn if table.phase == DRAWN else table.hands[seat]:
        if card in allowed and card not in leads:
            leads.append(card)
    if WILD_DRAW_FOUR in leads and is_forbidden_bluff(table, seat):
        leads.remove(WILD_DRAW_FOUR)
    return leads


def faces_bluff_test(table: Facts, seat: int) -> bool:
    return seat == table.turn and not table.penalty


def is_bluff(table: Facts, hand: tuple[Card, ...], color: str | None, top: Card) -> bool:
    if table.rules.options.bluff_test == "color":
        return any(card.color == color for card in hand)
    matches = table.rules._matches[color][top.rank]
    return any(card in matches and not card.is_wild for card in hand)


def is_forbidden_bluff(table: Table, seat: int) -> bool:
    return (
        table.rules.options.wild_draw_four == "strict"
        and faces_bluff_test(table, seat)
        and is_bluff(table, table.hands[seat], table.color, table.top)
    )


def may_call(table: Table, seat: int, played: int) -> bool:
    return bool(table.rules.options.uno_penalty) and len(table.hands[seat]) == played + 1


def first_veto(table: Table, action: Action) -> Refusal | None:
    for veto in table.rules._hooks.veto.get(type(action), ()):
        if refusal := veto(table, action):
            return refusal
    return None


def playable_cards(table: Table, seat: int) -> tuple[Card, ...]:
    """The seat's cards, once each, of which a play of that card alone would be accepted."""
    if seat not in table.active:
        return ()
    leads = held_leads(table, seat)
    if Play in table.rules._hooks.veto:
        repertoire = table.rules._repertoires[seat]
        plays = repertoire.plays_with_call if may_call(table, seat, 1) else repertoire.plays
        leads = [card for card in leads if not all(first_veto(table, it) for it in plays[card])]
    return tuple(leads)
