"""The bots that leave much to chance: `random`, `eager` and `casual`."""

from .._game.view import View
from .._values.actions import Action, CallUno, Catch, Challenge, Play
from ._actions import (
    due_call,
    is_exposed_by_swap,
    may_take_an_offer,
    names_a_partner,
    sensible_actions,
    unasked_offers,
)
from ._base import BuiltInBot
from ._tips import TipsBot

# How often `casual` does each thing when it has the opportunity.
_FORGETS_CALL = 0.25
_CALLS_LATE = 0.15
_NOTICES_MISSED_CALL = 0.5
_NOTICES_CUT = 0.7
_CHALLENGES = 0.25
_PLAYS_CHALLENGEABLE_CARD_EARLY = 0.15  # which is a bluff whenever another card fits
_PLAYS_ANY_CARD = 0.2


class RandomBot(BuiltInBot):
    """Any legal action. Out of turn, doing nothing is one more option."""

    name = "random"

    def act(self, view: View) -> Action | None:
        options: list[Action | None] = [*view.legal_actions()]
        is_on_turn = view.seat == view.turn
        if offers := unasked_offers(view):
            options = [action for action in options if action not in offers]
            if may_take_an_offer(view) or (is_on_turn and not options):
                options.append(self.rng.choice(offers))  # as one option, however many there are
        return self.rng.choice(options if options and is_on_turn else [*options, None])


class EagerBot(BuiltInBot):
    """A random playable card whenever it has one. It always calls, and accuses nobody."""

    name = "eager"

    def act(self, view: View) -> Action | None:
        legal = view.legal_actions()
        if call := due_call(view.exposed, legal):
            return call
        if plays := [it for it in legal if isinstance(it, Play) and len(it.cards) == 1]:
            cards = self.rng.choice(list(dict.fromkeys(play.cards for play in plays)))
            ways = [play for play in plays if play.cards == cards]
            return self.rng.choice([play for play in ways if play.uno] or ways)
        if not legal or view.seat not in (view.turn, *view.waiting):
            return None
        offers = unasked_offers(view)
        ordinary = [it for it in legal if not isinstance(it, CallUno | Catch | Challenge)]
        asked = [it for it in ordinary if it not in offers]
        harmless = [it for it in asked if not names_a_partner(view, it)]
        return self.rng.choice(harmless or asked or ordinary or legal)


class CasualBot(TipsBot):
    """Mostly follows `tips`, but may forget the call, miss a catch, bluff or challenge."""

    name = "casual"

    def act(self, view: View) -> Action | None:
        legal = [action for action in sensible_actions(view) if self._thinks_of(view, action)]
        for action in legal:
            if isinstance(action, CallUno | Catch | Challenge):
                return action
        chosen = self.choose_among(view, legal)
        if not isinstance(chosen, Play):
            return chosen
        if view.seat != view.turn and not self._happens(_NOTICES_CUT):
            return None
        plays = [action for action in legal if isinstance(action, Play)]
        careless = self._careless_play(view, plays)
        play = careless if isinstance(careless, Play) else chosen
        without_call = Play(play.seat, play.cards, play.color)
        forgets = play.uno and without_call in legal and self._happens(_FORGETS_CALL)
        return without_call if forgets else play

    def _thinks_of(self, view: View, action: Action) -> bool:
        """Whether a call, a catch or a challenge occurs to it. Other actions always do."""
        calls = 1 - _FORGETS_CALL if is_exposed_by_swap(view) else _CALLS_LATE
        how_often = {CallUno: calls, Catch: _NOTICES_MISSED_CALL, Challenge: _CHALLENGES}
        return type(action) not in how_often or self._happens(how_often[type(action)])

    def _careless_play(self, view: View, plays: list[Play]) -> Action | None:
        """Now and then, a card that `tips` might not choose, played in the way that it would."""
        firsts = list(dict.fromkeys(play.cards[0] for play in plays))
        challengeable = [card for card in firsts if view.rules.faces[card].challengeable]
        if challengeable and self._happens(_PLAYS_CHALLENGEABLE_CARD_EARLY):
            card = self.rng.choice(challengeable)
        elif self._happens(_PLAYS_ANY_CARD):
            card = self.rng.choice(firsts)
        else:
            return None
        return self.choose_among(view, [it for it in plays if it.cards[0] is card])

    def _happens(self, probability: float) -> bool:
        return self.rng.random() < probability
