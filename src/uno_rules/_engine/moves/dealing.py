"""Starting a round."""

from ..._values.actions import ChooseColor, Deal
from ..._values.cards import Card, without
from ...events import ColorChosen, Dealt, DrewForStart, Flipped, Penalized, RoundStarted, Skipped
from ..table import CHOOSE_COLOR, TURN, Draft, neighbor
from .turns import reverse


def draw_for_start(draft: Draft) -> int:
    """The first round's starting seat, by the highest card."""
    contenders = draft.seats
    while len(contenders) > 1:
        numbers = {seat: _draw_number(draft, seat) for seat in contenders}
        highest = max(numbers.values())
        contenders = tuple(seat for seat in contenders if numbers[seat] == highest)
    (winner,) = contenders
    deals = draft.rules.options.opening == "high_card_deals"
    return neighbor(draft.seats, winner, 1) if deals else winner


def _draw_number(draft: Draft, seat: int) -> int:
    while True:
        card, draft._chance = draft._chance.pick(draft.rules.deck)
        draft.report(DrewForStart(seat, card.rank))
        if card.number is not None or draft.rules.options.opening == "high_card_deals":
            return card.number or 0


def deal_next_round(draft: Draft, _: Deal) -> None:
    draft.round += 1
    start_round(draft, neighbor(draft.seats, draft._starter, 1))


def start_round(draft: Draft, starter: int, deck_top: tuple[Card, ...] = ()) -> None:
    draft.active, draft.direction, draft.round_winner = draft.seats, 1, None
    draft.turn = draft._starter = starter
    draft.report(RoundStarted(draft.round, starter))
    dealt = len(draft.seats) * draft.rules.options.hand_size
    deck = _shuffled_deck(draft, deck_top)
    while not any(_can_open(draft, card) for card in deck[dealt:]):
        deck = _shuffled_deck(draft, ())
    deal_out(draft, deck[:dealt], starter)
    _flip(draft, deck[dealt:])


def deal_out(draft: Draft, cards: tuple[Card, ...], first: int) -> None:
    """Make these cards the hands, one at a time from `first` on."""
    seat, players = first, len(draft.active)
    for place in range(players):
        hand = cards[place::players]
        draft.set_hand(seat, hand)
        draft.report(Dealt(seat, len(hand), hand))
        seat = draft.next_seat(seat)


def _shuffled_deck(draft: Draft, deck_top: tuple[Card, ...]) -> tuple[Card, ...]:
    rest, draft._chance = draft._chance.shuffle(without(draft.rules.deck, deck_top))
    return deck_top + rest


def _can_open(draft: Draft, card: Card) -> bool:
    rules = draft.rules
    if not card.is_wild:
        return True
    return rules.options.opening_wild == "choose_color" and not rules.faces[card].penalty


def _flip(draft: Draft, pile: tuple[Card, ...]) -> None:
    while not _can_open(draft, pile[0]):
        draft.report(Flipped(pile[0], False))
        pile = pile[1:] + pile[:1]
    card = pile[0]
    draft.report(Flipped(card, True))
    draft.discard_pile, draft.draw_pile, draft.color = (card,), pile[1:], card.color
    draft.phase = CHOOSE_COLOR if card.is_wild else TURN
    if not card.is_wild:
        _act_on_starter(draft, card)


def _act_on_starter(draft: Draft, card: Card) -> None:
    options, face = draft.rules.options, draft.rules.faces[card]
    if face.reverses:
        reverse(draft)
        draft._skips = 0  # even with two seats, an opening Reverse skips nobody
        if options.opening == "high_card_deals":
            draft.turn = draft.next_seat(draft.turn)
    if options.opening_action == "reverse_only":
        return
    if face.penalty:
        draft.penalty, draft.penalty_card = face.penalty, card
        draft.report(Penalized(draft.turn, face.penalty))
    elif face.skips:
        draft.report(Skipped(draft.turn))
        draft.turn = draft.next_seat(draft.turn)


def choose_color(draft: Draft, choice: ChooseColor) -> None:
    draft.color, draft.phase = choice.color, TURN
    draft.report(ColorChosen(choice.seat, choice.color))
