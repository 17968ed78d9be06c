"""House rules as a user of 1.0.0 wrote them. Between them they use each of its hooks and effects.

The corpus depends on what they do, so leave them as they are.
"""

from typing import Annotated

import attrs

from uno_rules import plugin
from uno_rules.plugin import Choice, Public, SeenBy, Variant, hookimpl, option


@attrs.frozen
class Toll(Variant):
    """After a 2, each of the next two seats pays, skips somebody or turns the direction."""

    @hookimpl
    def on_play(self, table, play):
        if play.cards[-1].number == 2:
            first = table.next_seat(play.seat)
            return [plugin.Ask(first, "toll"), plugin.Ask(table.next_seat(first), "toll")]
        return None

    @hookimpl
    def offer_choices(self, seat):
        return {
            Choice(seat, "penalize", ["n=1"]): [plugin.MakeDraw(seat, 1)],
            Choice(seat, "end"): [plugin.SkipSeats()],
            Choice(seat, "host"): [plugin.ReverseDirection()],
        }


@attrs.frozen
class Slap(Variant):
    """Not the bundled rule of this name: a 5 adds to the penalty, and a +2 adds one more."""

    cards: int = option(3, "What a 5 adds.", between=(3, 3))

    @hookimpl
    def on_play(self, play):
        return [plugin.AddPenalty(self.on_deal(play.cards[-1]))]

    def on_deal(self, card):
        """A helper with a name that a later release gave to a hook."""
        return {"5": self.cards, "+2": 1}.get(card.rank, 0)


@attrs.frozen
class Flip(Variant):
    """Not the edition of this name: it adds a colour and two penalty cards."""

    preset: str = "mine"

    @hookimpl
    def add_cards(self):
        yield plugin.Face("pink:3", 2, 3)
        yield plugin.Face("R+6", 1, 20, penalty=6)
        yield plugin.Face("WR+2", 2, 50, penalty=2, reverses=True)


@attrs.frozen
class Tally:
    keeper: Public[int] = 0
    draws: Annotated[int, SeenBy("keeper")] = 0
    last: plugin.Card | None = None


@attrs.frozen
class Expelled(plugin.Event):
    seat: Public[int]
    held: Annotated[tuple[plugin.Card, ...] | None, SeenBy("seat")]


@attrs.frozen
class PlayOn(Variant):
    """Not the bundled rule of this name: each ninth draw puts a seat out, and a 9 is no lead."""

    memory = Tally

    @hookimpl
    def after_action(self, table, action):
        if not isinstance(action, plugin.Draw) or action.seat not in table.active:
            return None
        tally = Tally(action.seat, table.recall(Tally).draws + 1, table.top)
        if tally.draws % 9:
            return [plugin.Remember(tally)]
        expelled = Expelled(action.seat, table.hands[action.seat])
        return [plugin.Remember(tally), expelled, plugin.KnockOut(action.seat)]

    @hookimpl
    def veto(self, table, action: plugin.Play):
        if action.cards[0].number == 9 and action.seat != table.turn:
            return plugin.Refusal("no_nines", "a 9 {cannot} cut in")
        return None

    @hookimpl
    def extra_points(self, table, seat):
        return table.scores[seat] % 7


PLUGINS = [Toll, Slap, Flip, PlayOn]
