"""Which cards a seat may lead, and the one meaning of "playable"."""

from .._values.actions import Action, Play
from .._values.cards import WILD_DRAW_FOUR, Card
from .._values.refusals import Refusal
from .table import ACTING, DRAWN, TURN, Facts, Table

_NOTHING: frozenset[Card] = frozenset()


def allowed_leads(table: Table, seat: int) -> frozenset[Card]:
    """The cards with which the seat could start a play now, if it held them."""
    rules = table.rules
    if seat == table.turn and table.phase in ACTING:
        leads = _NOTHING if table.penalty else rules._matches[table.color][table.top.rank]
    elif table.phase == TURN:
        leads = _NOTHING
    else:
        return _NOTHING
    if rules._hooks.extra_leads:
        for extra_leads in rules._hooks.extra_leads.values():
            if extra := extra_leads(table, seat):
                leads = leads.union(extra)
    return leads


def cards_at_hand(table: Table, seat: int) -> tuple[Card, ...]:
    """The cards from which a play must be made."""
    return table.drawn if table.phase == DRAWN else table.hands[seat]


def held_leads(table: Table, seat: int) -> dict[Card, None]:
    """The cards with which the seat can start a play, once each and in the hand's order."""
    allowed = allowed_leads(table, seat)
    leads = {card: None for card in cards_at_hand(table, seat) if card in allowed}
    if WILD_DRAW_FOUR in leads and is_forbidden_bluff(table, seat):
        del leads[WILD_DRAW_FOUR]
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
    return len(table.hands[seat]) == played + 1 and table.rules.options.uno_penalty > 0


def first_veto(table: Table, action: Action) -> Refusal | None:
    for veto in table.rules._hooks.veto.values():
        if refusal := veto(table, action):
            return refusal
    return None


def single_plays(table: Table, seat: int) -> dict[Card, tuple[Play, ...]]:
    """Every way for the seat to play each card alone, legal or not."""
    repertoire = table.rules._repertoires[seat]
    return repertoire.plays_with_call if may_call(table, seat, 1) else repertoire.plays


def playable_cards(table: Table, seat: int) -> tuple[Card, ...]:
    """The seat's cards, once each, of which a play of that card alone would be accepted."""
    if seat not in table.active:
        return ()
    plays = single_plays(table, seat)
    return tuple(
        card
        for card in held_leads(table, seat)
        if not all(first_veto(table, play) for play in plays[card])
    )
