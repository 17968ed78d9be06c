"""The two bots that choose at random: `random` and `eager`."""

from .._game.view import View
from .._values.actions import Action, CallUno, Catch, Challenge, Play
from ._action_filters import may_take_an_offer, unasked_offers
from ._base import BuiltInBot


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
        if view.seat is not None and view.seat == view.exposed and CallUno(view.seat) in legal:
            return CallUno(view.seat)
        if plays := [it for it in legal if isinstance(it, Play) and len(it.cards) == 1]:
            cards = self.rng.choice(list(dict.fromkeys(play.cards for play in plays)))
            ways = [play for play in plays if play.cards == cards]
            return self.rng.choice([play for play in ways if play.uno] or ways)
        if not legal or view.seat not in (view.turn, *view.waiting):
            return None
        offers = unasked_offers(view)
        ordinary = [it for it in legal if not isinstance(it, CallUno | Catch | Challenge)]
        return self.rng.choice([it for it in ordinary if it not in offers] or ordinary or legal)
