"""Plugins as a user of 1.1.0 wrote them, on the hooks and effects that came with that release.

The corpus depends on what they do, so leave them as they are.
"""

import attrs

from uno_rules import plugin
from uno_rules.plugin import Choice, Edition, Face, Public, Variant, hookimpl, option


@attrs.frozen
class Tokens:
    spent: Public[tuple[int, ...]] = ()
    rounds: Public[int] = 0


@attrs.frozen
class Burned(plugin.Event):
    seat: Public[int]

    wording = "{seat:name} burns a card."


@attrs.frozen
class Launcher(Variant):
    """A name that a later release bundles: once a round, a seat may discard its first card."""

    keep: int = option(2, "The fewest cards that the seat must keep.", between=(1, 3))

    memory = Tokens

    @hookimpl
    def on_deal(self, table):
        return [plugin.Remember(attrs.evolve(table.recall(Tokens), spent=()))]

    @hookimpl
    def offer_actions(self, table, seat):
        tokens, hand = table.recall(Tokens), table.hands[seat]
        if table.phase != "turn" or seat in tokens.spent or len(hand) <= self.keep:
            return None
        spend = plugin.Remember(attrs.evolve(tokens, spent=(*tokens.spent, seat)))
        burn = plugin.MoveCards(hand[:1], seat, "discard_pile")
        return {Choice(seat, "burn"): [spend, burn, Burned(seat)]}

    @hookimpl
    def on_round_end(self, table):
        tokens = table.recall(Tokens)
        return [plugin.Remember(attrs.evolve(tokens, rounds=tokens.rounds + 1))]


@attrs.frozen
class Vote(Variant):
    """After a 3 each seat sets the colour, gives a card or takes one. First cards are on show."""

    @hookimpl
    def on_any_play(self, play):
        return [plugin.AskAll("vote")] if play.cards[-1].number == 3 else None

    @hookimpl
    def offer_choices(self, table, seat):
        gift = plugin.MoveCards(table.hands[seat][:1], seat, table.next_seat(seat))
        return {
            Choice(seat, "paint"): [plugin.SetColor(table.colors[0])],
            Choice(seat, "give"): [gift],
            Choice(seat, "take"): [plugin.MakeDraw(seat, 1, shown=True)],
        }

    @hookimpl
    def may_pass(self, table, seat):
        return len(table.hands[seat]) == 4

    @hookimpl
    def may_draw(self, table, seat):
        return len(table.hands[seat]) != 9

    @hookimpl
    def visible_cards(self, table, seat):
        return {other: table.hands[other][:1] for other in table.active}


@attrs.frozen
class Attack(Edition):
    """A name that a later release bundles: two colours, and penalties that end on red."""

    preset = {"hand_size": 3}
    refuses = ["deck", "points"]

    @hookimpl
    def replace_deck(self):
        for color in "RG":
            yield from (Face(f"{color}{number}", 3, number) for number in range(1, 6))
            yield Face(f"{color}+2", 3, 20, penalty=2)
        yield Face("W", 4, 50)

    @hookimpl
    def change_face(self, face):
        return attrs.evolve(face, skips=1) if face.card.number == 4 else None

    @hookimpl
    def continue_penalty(self, cards):
        return cards[-1].color != "red"


PLUGINS = [Launcher, Vote, Attack]
