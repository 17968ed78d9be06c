"""Better words for the refusal of a card or a verb that does not exist. The code stays."""

from .._util.text import N_, closest_match
from .._values.actions import PLAYERS_VERBS, Action, Choice, Play
from .._values.cards import Card
from .._values.errors import Refusal, refuse
from .listing import list_actions
from .state_fields import Table

_MIN_SIMILARITY = 0.7


def with_hint(table: Table, action: Action, refusal: Refusal) -> Refusal:
    """Reword the refusal of an unknown card or verb, and suggest what may have been meant."""
    if refusal.code == "match_over" or action.seat not in table.active:
        return refusal
    if isinstance(action, Choice):
        return _unknown_verb(table, action, refusal)
    for card in action.cards if isinstance(action, Play) else ():
        if card not in table.rules.faces:
            return _unknown_card(table, card, refusal.code)
    return refusal


def _unknown_card(table: Table, card: Card, code: str) -> Refusal:
    """Refuse a card that this game lacks, and name the closest card or colour."""
    meanings: dict[str, object] = {color: color for color in table.colors}
    for known in dict.fromkeys(table.deck):
        meanings |= {str(known): known, known.name(): known}
    near = closest_match(str(card), meanings, _MIN_SIMILARITY)
    if near is None:
        return refuse(code, "there is no card {card} in this game", card=str(card))
    message = N_("there is no card {card} in this game; did you mean {near:color}?")
    return refuse(code, message, card=str(card), near=meanings[near])


def _unknown_verb(table: Table, choice: Choice, refusal: Refusal) -> Refusal:
    """Refuse a verb that is not on offer, and name the closest one or else all."""
    # Only the sender's own offers, since those to other seats may depend on hidden cards.
    offered = [it.verb for it in list_actions(table, choice.seat) if isinstance(it, Choice)]
    verbs = list(dict.fromkeys(PLAYERS_VERBS + offered))
    if choice.verb in verbs:
        return refusal
    if near := closest_match(choice.verb, verbs, _MIN_SIMILARITY):
        message = N_("there is no action '{verb}' now; did you mean '{near}'?")
        return refuse(refusal.code, message, verb=choice.verb, near=near)
    if table.waiting:  # it may well be an answer to the open question
        return refusal
    message = N_("there is no action '{verb}' now; the verbs are {verbs}")
    return refuse(refusal.code, message, verb=choice.verb, verbs=verbs)
