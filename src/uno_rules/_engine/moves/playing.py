"""Playing cards."""

from ..._values.actions import Play
from ..._values.effects import DISCARD_PILE
from ...events import Played, UnoCalled
from ..combinations import are_followers
from ..draft import Draft, shared
from ..facts import OpenChallenge, Pile, Table
from ..leads import faces_bluff_test
from ..phases import FINISHED
from . import piles
from .card_actions import act_out
from .carrying_out import ask_for_effects, settle_empty_hands
from .hands import move_cards
from .turns import close_turn, go_on_from

_played = shared(Played)


def play(draft: Draft, action: Play, before: Table) -> None:
    seat, cards, rules = action.seat, action.cards, draft.rules
    _lay_down(draft, action, before)
    acting = cards if len(cards) == 1 or are_followers(before, cards) else cards[-1:]
    if not rules._cards.acting.isdisjoint(acting):
        act_out(draft, acting)
    is_last = not draft.hands[seat]
    if is_last:
        settle_empty_hands(draft, seat, seat)
    if rules._plugins and draft.phase not in FINISHED:
        if rules._hooks.on_any_play:
            ask_for_effects(draft, rules._hooks.on_any_play, seat, action, before)
        if rules._hooks.on_play and not is_last:
            ask_for_effects(draft, rules._hooks.on_play, seat, action, before)
    go_on_from(draft, seat)


def _lay_down(draft: Draft, action: Play, before: Table) -> None:
    seat, cards, rules = action.seat, action.cards, draft.rules
    if draft.backs:
        positions = piles.positions_of(draft.hands[seat], cards, draft._drawn_at)
        piles.on_both_sides(draft, piles.lay_on_top, seat, positions)
    else:  # the same, but quicker
        piles.lay_cards(draft, seat, cards)
    draft.color = action.color or cards[-1].color
    draft.events = (_played(seat, cards, draft.color, seat != draft.turn),)
    if draft._draw_step:
        close_turn(draft)
    if cards[0] in rules._cards.taking_along:
        _take_along(draft, seat, rules.faces[cards[0]].takes_along)
    hand, draft._challenge = draft.hands[seat], None
    if cards[0] in rules._cards.bluffable and _can_be_challenged(action, before):
        draft._challenge = OpenChallenge(seat, hand, before.color, before.top)
    if action.uno:
        draft.report(UnoCalled(seat))
    draft.exposed = seat if len(hand) == 1 and _lacks_call(action, before) else None
    draft.turn, draft._passes = seat, 0


def _take_along(draft: Draft, seat: int, along: Pile) -> None:
    move_cards(draft, tuple(it for it in draft.hands[seat] if it in along), seat, DISCARD_PILE)


def _can_be_challenged(action: Play, before: Table) -> bool:
    is_tested = faces_bluff_test(before, action.seat, action.cards[0])
    return is_tested and before.rules.options.wild_draw_four == "challenge"


def _lacks_call(action: Play, before: Table) -> bool:
    has_call = action.uno or (before.called_early and action.seat == before.turn)
    return bool(before.rules.options.uno_penalty) and not has_call
