"""The two bots that do not think."""

import random

import attrs

from .._game.view import View
from .._values.actions import Action, CallUno, Catch, Challenge, Play
from ._options import is_pointless_call, is_unasked


@attrs.frozen
class RandomBot:
    """Any legal action. Out of turn, doing nothing is one more option."""

    chance: random.Random

    def act(self, view: View) -> Action | None:
        options: tuple[Action | None, ...] = view.legal_actions()
        return self.chance.choice(
            options if options and view.seat == view.turn else (*options, None)
        )


@attrs.frozen
class EagerBot:
    """A random playable card whenever it has one. It always calls, and accuses nobody."""

    chance: random.Random

    def act(self, view: View) -> Action | None:
        legal = [it for it in view.legal_actions() if not is_pointless_call(view, it)]
        if calls := [action for action in legal if isinstance(action, CallUno)]:
            return calls[0]
        if plays := [it for it in legal if isinstance(it, Play) and len(it.cards) == 1]:
            cards = self.chance.choice(list(dict.fromkeys(play.cards for play in plays)))
            ways = [play for play in plays if play.cards == cards]
            return self.chance.choice([play for play in ways if play.uno] or ways)
        if not legal or view.seat not in (view.turn, *view.waiting):
            return None
        peaceful = [action for action in legal if not isinstance(action, Catch | Challenge)]
        expected = [action for action in peaceful if not is_unasked(view, action)]
        return self.chance.choice(expected or peaceful or legal)
