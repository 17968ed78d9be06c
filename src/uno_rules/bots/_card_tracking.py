"""What a seat can tell about the other hands from the views that it has seen.

Some of it is certain, such as a hand that a challenge showed. The rest assumes that a seat draws
or spends a wild only when no other card fits, and names a colour that it holds. A card that proves
this wrong of a hand cancels what was assumed about that hand.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

import attrs

from .. import events
from .._engine.allowed import is_bluff
from .._engine.state_fields import TURN
from .._game.sampling import unseen_cards
from .._game.view import View
from .._values.cards import Card
from ._base import require_type

CardSet = frozenset[Card]


@attrs.define
class HandNotes:
    """What is known of one hand."""

    known: list[Card] = attrs.field(factory=list)
    ruled_out: list[CardSet] = attrs.field(factory=list)
    """For each of its other cards, the cards that it is taken not to be."""

    def resize(self, size: int) -> None:
        """Add entries that say nothing, or drop the last ones, until there is one for each card."""
        del self.known[size:]
        unknown = size - len(self.known)
        self.ruled_out += [CardSet()] * (unknown - len(self.ruled_out))
        del self.ruled_out[unknown:]

    def holds_none_of(self, cards: CardSet, size: int) -> None:
        """Note that none of the first `size` cards is one of these."""
        self.resize(size)
        self.ruled_out = [so_far | cards for so_far in self.ruled_out]

    def holds_one_of(self, cards: CardSet, deck: CardSet) -> None:
        """Note that it holds one of these cards of the deck, unless that is known or ruled out."""
        if cards.isdisjoint(self.known):
            for index, so_far in enumerate(self.ruled_out):
                if cards - so_far:
                    self.ruled_out[index] = so_far | (deck - cards)
                    return

    def remove(self, cards: Iterable[Card]) -> None:
        """Take out cards that were seen to leave the hand."""
        for card in cards:
            if card in self.known:
                self.known.remove(card)
            elif possible := [so_far for so_far in self.ruled_out if card not in so_far]:
                self.ruled_out.remove(max(possible, key=len))  # the likeliest to have been it
            else:
                self.ruled_out.clear()


@attrs.define
class CardTracker:
    """Follows one seat's views. It forgets the cards at each deal, and copes with missed views."""

    hands: defaultdict[int, HandNotes] = attrs.field(factory=lambda: defaultdict(HandNotes))
    verdicts: dict[int, list[bool]] = attrs.field(factory=dict)
    """For each seat, whether each of its plays that was challenged in this match was a bluff."""
    last: View | None = None

    def update(self, view: View) -> None:
        """Learn from the seat's next view. The same view twice counts once."""
        require_type(view, View)
        last, self.last = self.last, view
        if last is view or last == view:
            return
        if last and not _is_later_in_same_round(view, last):
            self.hands.clear()
            if view.round <= last.round:
                self.verdicts.clear()
            last = None
        elif last and view.ply > last.ply + 1:
            for notes in self.hands.values():
                notes.known.clear()  # the moves that were missed may have been these cards
            last = None
        passed: dict[int, HandNotes] = {}
        for event in view.events:
            if isinstance(event, events.HandPassed):  # several in a row happen at once
                notes = self.hands.pop(event.seat, HandNotes())
                passed[event.receiver] = HandNotes([*event.cards]) if event.cards else notes
                continue
            self.hands.update(passed)
            passed.clear()
            self._learn_from(event, view, last)
        self.hands.update(passed)
        self._fit_to(view)

    def _learn_from(self, event: events.Event, view: View, last: View | None) -> None:
        """Update the notes for one event. `last` is the view just before, if it was seen."""
        hands = self.hands
        match event:
            case events.Played(seat, cards, color):
                hands[seat].remove(cards)
                if color and color != cards[-1].color:
                    self._learn_from_named_color(event, view, last)
            case events.Drew(seat, count, "turn"):
                hands[seat].holds_none_of(_fitting(view), max(0, view.hand_sizes[seat] - count))
            case events.Passed(seat):
                hands[seat].holds_none_of(_fitting(view), view.hand_sizes[seat])
            case events.Challenged(_, accused, bluff, hand):
                self.verdicts.setdefault(accused, []).append(bluff)
                if hand:
                    hands[accused] = HandNotes([*hand])
                elif last and not bluff:
                    hands[accused].holds_none_of(bluff_proofs(last), last.hand_sizes[accused])
            case events.CardsMoved(source, target, _, cards):
                if isinstance(source, int) and cards:
                    hands[source].remove(cards)
                elif isinstance(source, int):
                    hands.pop(source, None)
                if isinstance(target, int) and cards:
                    hands[target].known += cards
            case events.Shown(int(seat), cards):
                hands[seat].known += cards
            case events.Discarded(int(seat), cards):
                hands[seat].remove(cards)
            case events.Reshuffled() if last:
                spent = CardSet(view.rules.faces).difference(unseen_cards(last))
                for notes in hands.values():
                    notes.holds_none_of(spent, len(notes.known) + len(notes.ruled_out))
            case events.TurnedOver(discard_pile):
                hands.clear()
                if last and last.backs:  # the backs that were on show are now the other hands
                    for seat, backs in enumerate(last.backs):
                        hands[seat] = HandNotes(list(backs or ()))
                    for play in view.events:
                        if isinstance(play, events.Played):  # now at the bottom of the pile
                            hands[play.seat].remove(discard_pile[: len(play.cards)])
            case events.HandsGathered():
                hands.clear()

    def _learn_from_named_color(self, play: events.Played, view: View, last: View | None) -> None:
        """Assume that a seat holds the colour that it names, and spends a plain wild last."""
        notes, card, deck = self.hands[play.seat], play.cards[-1], CardSet(view.rules.faces)
        had_free_choice = last and last.phase == TURN and not (last.penalty or play.out_of_turn)
        if last and had_free_choice and card.is_wild and not view.rules.faces[card].penalty:
            colored = CardSet(it for it in _fitting(last) if it.color)
            notes.holds_none_of(colored, last.hand_sizes[play.seat] - len(play.cards))
        notes.holds_one_of(CardSet(it for it in deck if it.color == play.color), deck)

    def _fit_to(self, view: View) -> None:
        """Keep notes on the other seats in play alone, with the cards now on show among them."""
        for seat in self.hands.keys() - (set(view.active) - {view.seat}):
            del self.hands[seat]
        for seat in view.active:
            if seat != view.seat:
                notes = self.hands[seat]
                if shown := view.shown[seat]:
                    notes.known = [*shown, *(Counter(notes.known) - Counter(shown)).elements()]
                notes.resize(view.hand_sizes[seat])


def _is_later_in_same_round(view: View, last: View) -> bool:
    """Whether it is also the same seat's, or that of a spectator who has since sat down."""
    is_same_table = last.seat in (view.seat, None) and last.rules == view.rules
    is_deal = any(isinstance(event, events.RoundStarted) for event in view.events)
    return is_same_table and not is_deal and view.round == last.round and view.ply >= last.ply


def _fitting(view: View) -> CardSet:
    """The cards that match the top card or the colour in force."""
    return view.rules.matching(view.color, view.top)


def bluff_proofs(view: View) -> CardSet:
    """The cards of which any, in its player's hand, makes the challengeable play a bluff."""
    if not (play := view._challenge):
        return CardSet()
    return CardSet(it for it in view.rules.faces if is_bluff(view, (it,), play.color, play.top))
