"""A second account of the rules, written apart from the engine so that each checks the other.

It follows a move by its events, as an animation would, and works out the score and the winners.
"""

from collections import Counter

import attrs

from .. import Action, Challenge, Draw, Pass, Play, State, events
from .._engine.state_fields import FINISHED, ROUND_OVER, TURN, Pile, as_table
from .._values.cards import without
from .._values.effects import DISCARD_PILE


class Model:
    """What should come of one action. Give it the move's events in order, then the next state."""

    def __init__(self, before: State, action: Action) -> None:
        self.options = before.rules.options
        self.hands = dict(enumerate(before.hands))
        self.scores = dict(enumerate(before.scores))
        self.seats, self.active = set(before.seats), set(before.active)
        self.discard_pile, self.color = before.discard_pile, before.color
        self.direction, self.round, self.penalty = before.direction, before.round, before.penalty
        self.places, self.is_round_over = before.places, before.phase in FINISHED
        self.left_hands = _left_hands(before)
        self.left_in_play = {leaver.seat for leaver in before._leavers if leaver.was_in_play}
        self.passes = 0 if isinstance(action, Play | Draw) else before._passes
        if isinstance(action, Pass) and before.phase == TURN:
            self.passes += 1
        self.is_blocked = self.passes >= len(self.active)
        # More than one, where the events do not tell which.
        self.possibly_exposed = {_exposed_by(action, before)}

    def follow(self, event: events.Event) -> None:
        """Bring the model up to date with one event."""
        self._follow_exposure(event)
        self._follow_cards(event)
        self._follow_round(event)

    def _follow_exposure(self, event: events.Event) -> None:
        match event:
            case events.Drew(seat, 0, "effect"):  # a draw of no cards, or from an empty pile
                if seat in self.possibly_exposed:
                    self.possibly_exposed.add(None)
            case events.Drew(seat) | events.UnoCalled(seat):
                self._end_exposure(seat)
            case events.KnockedOut(seat) | events.Left(seat) | events.TookPlace(seat):
                self._end_exposure(seat)
            case events.CardsMoved(source, target):
                self._end_exposure(source, target)
            case events.Discarded(int(seat)) if len(self.hands[seat]) == 1:
                self._end_exposure(seat)
            case events.HandPassed() | events.HandsGathered():
                exposes = self.options.call_after_swap and self.options.uno_penalty
                self.possibly_exposed = {None, *self.active} if exposes else {None}
            case events.RoundEnded() | events.MatchEnded():
                self.possibly_exposed = {None}

    def _follow_cards(self, event: events.Event) -> None:
        match event:
            case events.Flipped(card, True):
                self.discard_pile, self.color = (card,), card.color
            case events.ColorChosen(_, color) | events.ColorSet(color):
                self.color = color
            case events.Dealt(seat, count, cards) | events.Drew(seat, count, _, cards):
                self._give(seat, count, cards)
            case events.Played(seat, cards, color):
                self._remove(seat, cards)
                self.discard_pile, self.color = self.discard_pile + cards, color
            case events.Reshuffled(count):
                self.discard_pile = self.discard_pile[count:]
            case events.HandsGathered():
                self.hands = dict.fromkeys(self.hands, ())
            case events.HandPassed(source, target) | events.CardsMoved(source, target):
                self._remove(source, event.cards or ())
                if isinstance(target, int):
                    self._give(target, event.count, event.cards)
            case events.Discarded(source, cards):
                self._remove(source, cards)
                self.discard_pile = (*self.discard_pile[:-1], *cards, self.discard_pile[-1])
            case events.TurnedOver(discard_pile):
                self.discard_pile, self.color = discard_pile, discard_pile[-1].color
            case events.HandTurned(seat, cards):
                count, self.hands[seat] = len(self.hands[seat]), ()
                self._give(seat, count, cards)

    def _follow_round(self, event: events.Event) -> None:
        match event:
            case events.RoundStarted(number):
                self.round, self.direction, self.active = number, 1, set(self.seats)
                self.hands, self.places = dict.fromkeys(self.hands, ()), ()
                self.is_round_over = False
            case events.Reversed(direction):
                self.direction = direction
            case events.Penalized(_, total):
                self.penalty = total
            case events.PenaltyLapsed() | events.Drew(reason="penalty" | "bluff" | "challenge"):
                self.penalty = 0
            case events.TookPlace(seat, place):
                self.places = (*self.places[: place - 1], seat)
                self.active.discard(seat)
                self.passes = 0
            case events.KnockedOut(seat):
                self._put_out(seat)
            case events.Left(seat):
                if not self.is_round_over:
                    self.places = tuple(it for it in self.places if it != seat)
                    if self.options.leaving == "forfeit":
                        self.left_hands[seat] = self.hands[seat] if seat in self.active else ()
                        self.left_in_play |= {seat} & self.active
                self.seats.remove(seat)
                self._put_out(seat)
            case events.Joined(seat, score):
                self.hands[seat], self.scores[seat], self.passes = (), score, 0
                self.seats.add(seat)
                self.active.add(seat)
            case events.RoundEnded() | events.MatchEnded():
                if isinstance(event, events.RoundEnded):
                    self.scores = {it: self.scores[it] + event.points[it] for it in self.scores}
                self.penalty, self.passes, self.is_round_over = 0, 0, True
                self.left_hands, self.left_in_play = {}, set()

    def differences(self, after: State) -> list[str]:
        """Name what the state has otherwise than the model."""
        # An event does not say whether a place was taken in play or given at the end.
        placed, unplaced = dict.fromkeys(after.places, ()), self.hands.keys() - after.places
        agrees = {
            "hands": _same_hands(self.hands | placed, dict(enumerate(after.hands)) | placed),
            "scores": self.scores == dict(enumerate(after.scores)),
            "seats": self.seats == set(after.seats),
            "active": self.active & unplaced == unplaced.intersection(after.active),
            "discard_pile": self.discard_pile == after.discard_pile,
            "color": self.color == after.color,
            "direction": self.direction == after.direction,
            "round": self.round == after.round,
            "places": self.places == after.places,
            # While a question is open, the penalty has yet to be announced.
            "penalty": self.penalty == after.penalty or after.waiting,
            "exposed": after.exposed in self.possibly_exposed,
            "the count of passes": self.passes == after._passes,
            "the leavers' hands": _same_hands(self.left_hands, _left_hands(after)),
        }
        return [name for name, is_same in agrees.items() if not is_same]

    def scores_rightly(self, end: events.RoundEnded, before: State, after: State) -> bool:
        """Whether this event, which the model has yet to follow, scores the hands as it should.

        It is taken on trust if a plugin scores the round, or if `extra_points` may have read a
        memory or a seat that has changed since.
        """
        rules = after.rules
        if rules.has_hook("score_round") or rules.has_hook("adjust_score"):
            return True
        hands = self.hands | dict.fromkeys(self.places, ()) | self.left_hands
        if not _same_hands(hands, dict(enumerate(end.hands))):
            return False
        if end.winner is None:
            return not any(end.points)
        has_moved_on = after._memories != before._memories or set(after.seats) != self.seats
        if rules.has_hook("extra_points") and has_moved_on:
            return True
        table = attrs.evolve(
            as_table(after),
            seats=tuple(sorted([*self.seats, *self.left_hands])),
            active=tuple(sorted(self.active | self.left_in_play)),
            hands=end.hands,
            scores=tuple(self.scores.values()),
            phase=ROUND_OVER,
            winners=(),
            events=after.events[: after.events.index(end)],
        )
        due, winners = [0] * len(hands), self.seats.intersection(table.side_of(end.winner))
        for seat in table.seats:
            worth = sum(map(rules.points, hands[seat]))
            worth += sum(extra(table, seat) or 0 for extra in rules._hooks.extra_points.values())
            if self.options.scoring == "lowest":
                scorers = set(table.side_of(seat))
            else:
                scorers = set() if end.winner in table.side_of(seat) else winners
            for scorer in scorers:
                due[scorer] += worth
        for leaver in self.left_hands:  # it owes, but never gains
            due[leaver] = max(due[leaver], 0)
        return end.points == tuple(due)

    def _end_exposure(self, *holders: int | str) -> None:
        self.possibly_exposed = {None if it in holders else it for it in self.possibly_exposed}

    def _put_out(self, seat: int) -> None:
        self.hands[seat], self.passes = (), 0
        self.active.discard(seat)

    def _remove(self, source: int | str, cards: Pile) -> None:
        if isinstance(source, int):
            self.hands[source] = without(self.hands[source], cards)
        elif source == DISCARD_PILE:
            self.discard_pile = (*without(self.discard_pile[:-1], cards), self.discard_pile[-1])

    def _give(self, seat: int, count: int, cards: Pile | None) -> None:
        if cards is None or len(cards) != count:
            raise AssertionError(f"an event counts {count} cards, and holds {cards}")
        self.hands[seat] += cards


def _exposed_by(action: Action, before: State) -> int | None:
    """The seat that is exposed by the action itself, before any of its effects."""
    if isinstance(action, Play):
        has_call = action.uno or (before.called_early and action.seat == before.turn)
        must_call = before.rules.options.uno_penalty and len(before.hand_after(action)) == 1
        return action.seat if must_call and not has_call else None
    return None if isinstance(action, Draw | Pass | Challenge) else before.exposed


def _left_hands(state: State) -> dict[int, Pile]:
    return {it.seat: hand for it, hand in zip(state._leavers, state._left_hands, strict=True)}


def _same_hands(one: dict[int, Pile], other: dict[int, Pile]) -> bool:
    """Whether each seat has the same cards in both, in any order."""
    return one.keys() == other.keys() and all(
        hand == other[seat] or Counter(hand) == Counter(other[seat]) for seat, hand in one.items()
    )


def is_one_side_left(state: State) -> bool:
    """Whether all seats at the table are partners."""
    return len({state.side_of(seat) for seat in state.seats}) == 1


def has_reached_end(state: State) -> bool:
    """Whether a score has reached the target, or this is the last round."""
    options = state.rules.options
    on_target = any(state.scores[seat] >= options.target_score for seat in state.seats)
    return on_target or state.round == options.max_rounds


def winners_due(state: State, is_between_rounds: bool) -> tuple[int, ...]:
    """The winners of a match that has ended by its scores, or by `host end`."""
    if is_one_side_left(state):
        return state.seats
    sign = -1 if state.rules.options.scoring == "lowest" else 1

    def rank(seat: int) -> tuple[int, ...]:
        """A key by which the best seat is the greatest."""
        if is_between_rounds:
            return sign * state.scores[seat], seat == state.round_winner
        place = -state.places.index(seat) if seat in state.places else -len(state.hands)
        return sign * state.scores[seat], place, seat in state.active, -len(state.hands[seat])

    best = max(map(rank, state.seats))
    return tuple(it for it in state.seats if best in map(rank, state.side_of(it)))
