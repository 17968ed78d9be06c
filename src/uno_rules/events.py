"""What a transition did: the types in `state.events` and `view.events`.

In a view, a field that is not `Public` is `None` for everybody but the seats it is `SeenBy`.
Later releases and variants may add events, so skip the types that you do not know.
"""

from typing import Annotated

from attrs import frozen

from ._values.cards import Card, spell
from ._values.event import Event, Name
from ._values.secrecy import Public, SeenBy
from ._values.text import count_of, listed

__all__ = [
    "Asked",
    "Caught",
    "Challenged",
    "Chose",
    "ColorChosen",
    "Dealt",
    "Drew",
    "DrewForStart",
    "Event",
    "Flipped",
    "HandPassed",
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
    "Skipped",
    "UnoCalled",
]

_OwnCards = Annotated[tuple[Card, ...] | None, SeenBy("seat")]
_DRAW_REASONS = {
    "penalty": " as the penalty",
    "bluff": " for bluffing",
    "challenge": " for the wrong challenge",
    "caught": " for the missed call",
}


def _some_cards(count: int, cards: tuple[Card, ...] | None) -> str:
    return count_of(count, "card") + (f" ({spell(cards)})" if cards else "")


@frozen
class DrewForStart(Event):
    """A seat drew a card, and put it back, to settle who starts the match."""

    seat: Public[int]
    rank: Public[str]

    def narrate(self, name: Name) -> str:
        drawn = f"the number {self.rank}" if self.rank.isdigit() else "no number"
        return f"{name(self.seat)} draws {drawn} for the start."


@frozen
class RoundStarted(Event):
    """All cards were gathered and shuffled, and the direction is clockwise again."""

    round: Public[int]
    starter: Public[int]

    def narrate(self, name: Name) -> str:
        return f"Round {self.round} begins with {name(self.starter)}."


@frozen
class Dealt(Event):
    """A seat was dealt a whole hand."""

    seat: Public[int]
    count: Public[int]
    cards: _OwnCards

    def narrate(self, name: Name) -> str:
        return f"{name(self.seat)} is dealt {_some_cards(self.count, self.cards)}."


@frozen
class Flipped(Event):
    """A card was turned up. It opens the round, or else goes under the draw pile."""

    card: Public[Card]
    opens: Public[bool]

    def narrate(self, name: Name) -> str:
        fate = "opens the round" if self.opens else "cannot open, and goes under the draw pile"
        return f"{self.card} {fate}."


@frozen
class ColorChosen(Event):
    """A seat named the colour of the opening wild."""

    seat: Public[int]
    color: Public[str]

    def narrate(self, name: Name) -> str:
        return f"{name(self.seat)} names {self.color}."


@frozen
class Played(Event):
    """A seat played cards, in turn or not. `color` is the colour now in force."""

    seat: Public[int]
    cards: Public[tuple[Card, ...]]
    color: Public[str]
    out_of_turn: Public[bool]

    def narrate(self, name: Name) -> str:
        verb = "cuts in with" if self.out_of_turn else "plays"
        naming = f" and names {self.color}" if self.cards[-1].is_wild else ""
        return f"{name(self.seat)} {verb} {spell(self.cards)}{naming}."


@frozen
class Drew(Event):
    """A seat drew, for the reason `turn`, `penalty`, `bluff`, `challenge`, `caught` or `effect`."""

    seat: Public[int]
    count: Public[int]
    reason: Public[str]
    cards: _OwnCards

    def narrate(self, name: Name) -> str:
        why = _DRAW_REASONS.get(self.reason, "")
        return f"{name(self.seat)} draws {_some_cards(self.count, self.cards)}{why}."


@frozen
class Reshuffled(Event):
    """The discards under the top card were shuffled and put under the draw pile."""

    count: Public[int]

    def narrate(self, name: Name) -> str:
        return f"The draw pile is refilled with {count_of(self.count, 'discard')}."


@frozen
class Passed(Event):
    """A seat ended its turn without playing."""

    seat: Public[int]

    def narrate(self, name: Name) -> str:
        return f"{name(self.seat)} passes."


@frozen
class Skipped(Event):
    """A seat lost its turn."""

    seat: Public[int]

    def narrate(self, name: Name) -> str:
        return f"{name(self.seat)} is skipped."


@frozen
class Reversed(Event):
    """The direction turned round, to `1` (clockwise) or `-1`."""

    direction: Public[int]

    def narrate(self, name: Name) -> str:
        return f"Play now goes {'clockwise' if self.direction == 1 else 'counter-clockwise'}."


@frozen
class Penalized(Event):
    """A penalty of `total` cards is now pending on a seat."""

    seat: Public[int]
    total: Public[int]

    def narrate(self, name: Name) -> str:
        return f"{name(self.seat)} faces a penalty of {count_of(self.total, 'card')}."


@frozen
class PenaltyLapsed(Event):
    """Nobody has to take the penalty, because a seat left or was knocked out."""

    total: Public[int]

    def narrate(self, name: Name) -> str:
        return f"The penalty of {count_of(self.total, 'card')} lapses."


@frozen
class Challenged(Event):
    """A seat challenged a +4, and was shown the hand as it stood just after that play."""

    seat: Public[int]
    accused: Public[int]
    bluff: Public[bool]
    hand: _OwnCards

    def narrate(self, name: Name) -> str:
        shown = f" and is shown {spell(self.hand)}" if self.hand else ""
        verdict = "a bluff" if self.bluff else "no bluff"
        return f"{name(self.seat)} challenges {name(self.accused)}{shown}: it was {verdict}."


@frozen
class UnoCalled(Event):
    """A seat made the call, with its play or late."""

    seat: Public[int]

    def narrate(self, name: Name) -> str:
        return f"{name(self.seat)} calls UNO!"


@frozen
class Caught(Event):
    """A seat caught another that had not called."""

    seat: Public[int]
    target: Public[int]

    def narrate(self, name: Name) -> str:
        return f"{name(self.seat)} catches {name(self.target)} without a call."


@frozen
class Asked(Event):
    """A variant put a seat on turn to make a choice."""

    seat: Public[int]
    phase: Public[str]

    def narrate(self, name: Name) -> str:
        return f"{name(self.seat)} has a choice to make: {self.phase}."


@frozen
class Chose(Event):
    """A seat answered a variant's question."""

    seat: Public[int]
    verb: Public[str]
    args: Annotated[tuple[int | str, ...] | None, SeenBy("seat")]

    def narrate(self, name: Name) -> str:
        args = ", ".join(name(arg) if isinstance(arg, int) else arg for arg in self.args or ())
        return f"{name(self.seat)} chooses to {self.verb}{f' ({args})' if args else ''}."


@frozen
class HandPassed(Event):
    """A whole hand went to another seat. Several in a row happened at once."""

    seat: Public[int]
    receiver: Public[int]
    count: Public[int]
    cards: Annotated[tuple[Card, ...] | None, SeenBy("seat", "receiver")]

    def narrate(self, name: Name) -> str:
        cards = _some_cards(self.count, self.cards)
        return f"{name(self.seat)} hands {cards} to {name(self.receiver)}."


@frozen
class HandsGathered(Event):
    """All hands were shuffled together, to be dealt out again."""

    count: Public[int]

    def narrate(self, name: Name) -> str:
        return f"All {self.count} cards in hand are shuffled together."


@frozen
class KnockedOut(Event):
    """A seat is out until the next round, and its hand went under the draw pile."""

    seat: Public[int]

    def narrate(self, name: Name) -> str:
        return f"{name(self.seat)} is out of this round."


@frozen
class Left(Event):
    """A seat left the table, and its hand went under the draw pile."""

    seat: Public[int]

    def narrate(self, name: Name) -> str:
        return f"{name(self.seat)} leaves the table."


@frozen
class Joined(Event):
    """A seat came to the table with this score."""

    seat: Public[int]
    score: Public[int]

    def narrate(self, name: Name) -> str:
        return f"{name(self.seat)} joins with {count_of(self.score, 'point')}."


@frozen
class RoundEnded(Event):
    """The hands were shown, and each seat added its `points`. A blocked round has no winner."""

    winner: Public[int | None]
    points: Public[tuple[int, ...]]
    hands: Public[tuple[tuple[Card, ...], ...]]

    def narrate(self, name: Name) -> str:
        if self.winner is None:
            return "The round is blocked, and nobody scores."
        gains = [f"{name(seat)} adds {points}" for seat, points in enumerate(self.points) if points]
        return f"{name(self.winner)} wins the round; {listed(gains or ['nobody scores'])}."


@frozen
class MatchEnded(Event):
    """The match is over."""

    winners: Public[tuple[int, ...]]

    def narrate(self, name: Name) -> str:
        verb = "wins" if len(self.winners) == 1 else "win"
        return f"{listed(map(name, self.winners))} {verb} the match."
