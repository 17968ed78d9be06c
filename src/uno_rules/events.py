"""What a transition did: the types in `state.events` and `view.events`.

In a view, a field that is not `Public` is `None` for everybody but the seats it is `SeenBy`.
Later releases and plugins may add events, so skip the types that you do not know.
"""

from typing import Annotated

from attrs import field, frozen

from ._text import N_
from ._values.base_event import Event, Public, SeenBy
from ._values.cards import Card
from ._values.effects import DRAW_PILE, Holder
from ._words.phrases import Phrase

__all__ = [
    "Asked",
    "AskedAll",
    "CardsMoved",
    "Caught",
    "Challenged",
    "Chose",
    "ColorChosen",
    "ColorSet",
    "Dealt",
    "Discarded",
    "Drew",
    "DrewForStart",
    "Event",
    "Flipped",
    "HandPassed",
    "HandTurned",
    "HandsGathered",
    "Joined",
    "KnockedOut",
    "Left",
    "MatchEnded",
    "Passed",
    "Penalized",
    "PenaltyLapsed",
    "Played",
    "Reshuffled",
    "Reversed",
    "RoundEnded",
    "RoundStarted",
    "Shown",
    "Skipped",
    "TookPlace",
    "TurnedOver",
    "UnoCalled",
]

_OwnCards = Annotated[tuple[Card, ...] | None, SeenBy("seat")]


def _count_and_cards(count: int, cards: tuple[Card, ...] | None) -> Phrase:
    """How many cards, and which if the reader may see them."""
    if cards:
        return Phrase("{count:cards} ({cards})", count=count, cards=cards)
    return Phrase("{count:cards}", count=count)


def _holder(holder: Holder) -> Phrase:
    if isinstance(holder, int):
        return Phrase("{seat:name}", seat=holder)
    return Phrase("the draw pile") if holder == DRAW_PILE else Phrase("the discards")


@frozen
class DrewForStart(Event):
    """A seat drew a card, and put it back, to settle who starts the match."""

    seat: Public[int]
    rank: Public[str]
    """Only a number counts."""

    def _phrase(self) -> Phrase:
        if not self.rank.isdigit():
            return Phrase("{seat:name} draws no number for the start.", seat=self.seat)
        template = N_("{seat:name} draws the number {rank} for the start.")
        return Phrase(template, seat=self.seat, rank=self.rank)


@frozen
class RoundStarted(Event):
    """All cards were gathered and shuffled, and the direction is clockwise again."""

    round: Public[int]
    starter: Public[int]

    def _phrase(self) -> Phrase:
        return Phrase("Round {round} begins with {seat:name}.", round=self.round, seat=self.starter)


@frozen
class Dealt(Event):
    """A seat was dealt a whole hand."""

    seat: Public[int]
    count: Public[int]
    cards: _OwnCards

    def _phrase(self) -> Phrase:
        cards = _count_and_cards(self.count, self.cards)
        return Phrase("{seat:name} is dealt {cards}.", seat=self.seat, cards=cards)


@frozen
class Flipped(Event):
    """A card was turned up from the draw pile at the start of a round."""

    card: Public[Card]
    opens: Public[bool]
    """Whether it opens the round. If not, it goes under the draw pile."""

    def _phrase(self) -> Phrase:
        if self.opens:
            return Phrase("{card} opens the round.", card=self.card)
        return Phrase("{card} cannot open, and goes under the draw pile.", card=self.card)


@frozen
class ColorChosen(Event):
    """A seat named the colour, apart from a play."""

    seat: Public[int]
    color: Public[str]

    wording = N_("{seat:name} names {color:color}.")


@frozen
class ColorSet(Event):
    """A plugin put a colour in force."""

    color: Public[str]

    wording = N_("The colour is now {color:color}.")


@frozen
class Played(Event):
    """A seat played one card or several."""

    seat: Public[int]
    cards: Public[tuple[Card, ...]]
    """The top one last."""
    color: Public[str | None]
    """The colour now in force, if any."""
    out_of_turn: Public[bool]

    def _phrase(self) -> Phrase:
        what = Phrase("{cards}", cards=self.cards)
        if self.color not in (None, self.cards[-1].color):
            what = Phrase("{cards} and names {color:color}", cards=self.cards, color=self.color)
        if self.out_of_turn:
            return Phrase("{seat:name} cuts in with {cards}.", seat=self.seat, cards=what)
        return Phrase("{seat:name} plays {cards}.", seat=self.seat, cards=what)


@frozen
class Drew(Event):
    """A seat drew cards."""

    seat: Public[int]
    count: Public[int]
    reason: Public[str]
    """`turn`, `penalty`, `bluff`, `challenge`, `caught`, `host` or `effect`."""
    cards: _OwnCards

    def _phrase(self) -> Phrase:
        params = {"seat": self.seat, "cards": _count_and_cards(self.count, self.cards)}
        match self.reason:
            case "penalty":
                return Phrase("{seat:name} draws {cards} as the penalty.", **params)
            case "bluff":
                return Phrase("{seat:name} draws {cards} for bluffing.", **params)
            case "challenge":
                return Phrase("{seat:name} draws {cards} for the wrong challenge.", **params)
            case "caught":
                return Phrase("{seat:name} draws {cards} for the missed call.", **params)
            case "host":
                return Phrase("{seat:name} draws {cards} by the host's ruling.", **params)
        return Phrase("{seat:name} draws {cards}.", **params)


@frozen
class Shown(Event):
    """Everybody saw these cards go to a seat or a pile, in the event just before."""

    holder: Public[Holder]
    cards: Public[tuple[Card, ...]]

    wording = N_("Everybody sees {cards}.")


@frozen
class Reshuffled(Event):
    """The discards under the top card were shuffled and put under the draw pile."""

    count: Public[int]

    wording = N_("The draw pile is refilled with {count:cards}.")


@frozen
class Passed(Event):
    """A seat ended its turn without playing."""

    seat: Public[int]

    wording = N_("{seat:name} passes.")


@frozen
class Skipped(Event):
    """A seat lost its turn."""

    seat: Public[int]

    wording = N_("{seat:name} is skipped.")


@frozen
class Reversed(Event):
    """The direction of play turned round."""

    direction: Public[int]
    """The new one: `1` for clockwise, or `-1`."""

    def _phrase(self) -> Phrase:
        if self.direction == 1:
            return Phrase("Play now goes clockwise.")
        return Phrase("Play now goes counter-clockwise.")


@frozen
class Penalized(Event):
    """A penalty is now pending on a seat."""

    seat: Public[int]
    total: Public[int]
    """Its size, with all that was stacked."""
    unit: Public[str] = field(default="cards", kw_only=True)
    """What `total` counts: the `penalty_unit` of the last penalty card's face."""

    def _phrase(self) -> Phrase:
        template = N_("{seat:name} faces a penalty of {total:cards}.")
        return Phrase(template, seat=self.seat, total=self.total, penalty_unit=self.unit)


@frozen
class PenaltyLapsed(Event):
    """Nobody has to take the penalty, because a seat dropped out or the round ended."""

    total: Public[int]
    unit: Public[str] = field(default="cards", kw_only=True)
    """What `total` counts, as in `Penalized`."""

    def _phrase(self) -> Phrase:
        template = N_("The penalty of {total:cards} lapses.")
        return Phrase(template, total=self.total, penalty_unit=self.unit)


@frozen
class Challenged(Event):
    """A seat challenged a play as a bluff."""

    seat: Public[int]
    accused: Public[int]
    bluff: Public[bool]
    hand: _OwnCards
    """The accused's hand just after the play."""

    def _phrase(self) -> Phrase:
        verdict = Phrase("it was a bluff") if self.bluff else Phrase("it was no bluff")
        params = {"seat": self.seat, "accused": self.accused, "verdict": verdict}
        if not self.hand:
            return Phrase("{seat:name} challenges {accused:name}: {verdict}.", **params)
        template = N_("{seat:name} challenges {accused:name} and is shown {hand}: {verdict}.")
        return Phrase(template, hand=self.hand, **params)


@frozen
class UnoCalled(Event):
    """A seat made the call: with its play, early or late."""

    seat: Public[int]

    wording = N_("{seat:name} calls UNO!")


@frozen
class Caught(Event):
    """A seat caught another that had not called."""

    seat: Public[int]
    target: Public[int]

    wording = N_("{seat:name} catches {target:name} without a call.")


@frozen
class Asked(Event):
    """A seat was put on turn to answer the question that `phase` names, such as `swap`."""

    seat: Public[int]
    phase: Public[str]

    wording = N_("{seat:name} has to {phase:awaited}.")


@frozen
class AskedAll(Event):
    """A plugin put the question that `phase` names to several seats, who answer in any order."""

    seats: Public[tuple[int, ...]]
    phase: Public[str]
    everybody: Public[bool] = field(default=True, kw_only=True)
    """Whether those are all the seats in play."""

    def _phrase(self) -> Phrase:
        if self.everybody:
            return Phrase("Everybody in play has to {phase:awaited}!", phase=self.phase)
        template = N_("Each of these has to {phase:awaited}: {seats:name}.")
        return Phrase(template, seats=self.seats, phase=self.phase)


@frozen
class Chose(Event):
    """A seat took an action that a plugin offered."""

    seat: Public[int]
    verb: Public[str]
    args: Annotated[tuple[int | str | Card, ...] | None, SeenBy("seat")]

    def _phrase(self) -> Phrase:
        params = {"seat": self.seat, "verb": self.verb}
        if not self.args:
            return Phrase("{seat:name} chooses to {verb:word}.", **params)
        return Phrase("{seat:name} chooses to {verb:word} ({args:name}).", args=self.args, **params)


@frozen
class HandPassed(Event):
    """A seat gave its whole hand to another. Several in a row happened at once."""

    seat: Public[int]
    receiver: Public[int]
    count: Public[int]
    cards: Annotated[tuple[Card, ...] | None, SeenBy("seat", "receiver")]

    def _phrase(self) -> Phrase:
        template = N_("{seat:name} hands {cards} to {receiver:name}.")
        cards = _count_and_cards(self.count, self.cards)
        return Phrase(template, seat=self.seat, cards=cards, receiver=self.receiver)


@frozen
class HandsGathered(Event):
    """All hands were shuffled together, to be dealt out again."""

    count: Public[int]

    wording = N_("All {count} cards in hand are shuffled together.")


@frozen
class CardsMoved(Event):
    """Cards went from a hand or a pile to a hand, or under the draw pile."""

    source: Public[Holder]
    target: Public[Holder]
    count: Public[int]
    cards: Annotated[tuple[Card, ...] | None, SeenBy("source", "target")]

    def _phrase(self) -> Phrase:
        return Phrase(
            "From {source} to {target}: {cards}.",
            source=_holder(self.source),
            target=_holder(self.target),
            cards=_count_and_cards(self.count, self.cards),
        )


@frozen
class Discarded(Event):
    """Cards from a hand or the draw pile went just under the top card, and did nothing."""

    source: Public[Holder]
    cards: Public[tuple[Card, ...]]

    def _phrase(self) -> Phrase:
        if isinstance(self.source, int):
            template = N_("{source} discards {cards}.")
        else:
            template = N_("From {source} under the top card: {cards}.")
        return Phrase(template, source=_holder(self.source), cards=self.cards)


@frozen
class TurnedOver(Event):
    """Every hand and both piles were turned over. The new top card's colour is in force."""

    discard_pile: Public[tuple[Card, ...]]
    """The discards as they now lie, the top card last."""

    def _phrase(self) -> Phrase:
        return Phrase("All cards are turned over, and {top} is on top.", top=self.discard_pile[-1])


@frozen
class HandTurned(Event):
    """What a seat holds after the cards were turned over. Only that seat gets this event."""

    seat: Annotated[int, SeenBy("seat")]
    cards: _OwnCards

    wording = N_("{seat:name} now holds {cards}.")


@frozen
class KnockedOut(Event):
    """A seat is out until the next round. Any cards it still held went under the draw pile."""

    seat: Public[int]

    wording = N_("{seat:name} is out of this round.")


@frozen
class TookPlace(Event):
    """A seat finished, in a place from 1. Unless the round ends with this, it is out of play."""

    seat: Public[int]
    place: Public[int]

    wording = N_("{seat:name} takes place {place}.")


@frozen
class Left(Event):
    """A seat left the table, and its hand went under the draw pile."""

    seat: Public[int]

    wording = N_("{seat:name} leaves the table.")


@frozen
class Joined(Event):
    """A seat came to the table, and starts with this score."""

    seat: Public[int]
    score: Public[int]

    wording = N_("{seat:name} joins with {score:points}.")


@frozen
class RoundEnded(Event):
    """The round is over: the hands were shown and scored."""

    winner: Public[int | None]
    """Who won it, or `None` if it was blocked."""
    points: Public[tuple[int, ...]]
    """What each seat added to its score, by seat number."""
    hands: Public[tuple[tuple[Card, ...], ...]]
    """The cards that were left, by seat number, with those that leavers had."""

    def _phrase(self) -> Phrase:
        if self.winner is None:
            return Phrase("The round is blocked, and nobody scores.")
        gains = [
            Phrase("{seat:name} adds {points}", seat=seat, points=points)
            for seat, points in enumerate(self.points)
            if points
        ]
        scored = gains or Phrase("nobody scores")
        return Phrase("{seat:name} wins the round; {gains}.", seat=self.winner, gains=scored)


@frozen
class MatchEnded(Event):
    """The match is over."""

    winners: Public[tuple[int, ...]]
    """Empty after `host abort`."""

    def _phrase(self) -> Phrase:
        if not self.winners:
            return Phrase("The match ends with no winner.")
        if len(self.winners) == 1:
            return Phrase("{seat:name} wins the match.", seat=self.winners[0])
        return Phrase("{seats:name} win the match.", seats=self.winners)
