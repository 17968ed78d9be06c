"""Each thing that the hooks must be able to say, as a short plugin on public names alone."""

import attrs
import pytest
from plugin_helpers import run_beside_bundled_rules

import uno_rules as uno
from helpers import checked, position, rules
from uno_rules import plugin
from uno_rules.bots import sample_state
from uno_rules.plugin import Choice, Public, Variant, hookimpl


@attrs.frozen
class Steal(Variant):
    """After a 1, steal a random card from a seat of your choice."""

    @hookimpl
    def on_play(self, play):
        return [plugin.Ask(play.seat, "steal")] if play.cards[-1].number == 1 else None

    @hookimpl
    def offer_choices(self, table, seat):
        return {
            Choice(seat, "steal", [victim]): [
                plugin.MoveCards(table.shuffled(table.hands[victim], "steal")[:1], victim, seat)
            ]
            for victim in table.seats_from(seat)[1:]
        }


def test_a_stolen_card_is_random_repeatable_and_seen_by_two():
    def steal(seed):
        start = position("R1 G1", "B1 B2 B4", "Y1", rules=rules(Steal), seed=seed)
        return checked(start, "0 play R1", "0 steal 1")

    assert {str(steal(seed).hands[0][-1]) for seed in range(30)} == {"B1", "B2", "B4"}
    assert steal(1) == steal(1)
    assert [bool(steal(1).view(seat).events[-1].cards) for seat in range(3)] == [1, 1, 0]


def test_a_seat_whose_last_card_is_stolen_goes_out():
    state = checked(position("R1 G1", "B1", "Y2", rules=rules(Steal)), "0 play R1", "0 steal 1")
    assert (state.round_winner, state.scores) == (1, (0, 4, 0))


@attrs.frozen
class GentleTwo(Variant):
    """A +2 draws one."""

    @hookimpl
    def change_face(self, face):
        return attrs.evolve(face, penalty=1) if face.card.rank == "+2" else None


def test_a_redefined_card_works_with_other_rules():
    start = position("R+2 G1", "B+2 B1", "Y1", rules=rules(GentleTwo, "stacking"))
    assert checked(start, "0 play R+2", "1 play B+2").penalty == 2


@attrs.frozen
class SuddenDeath(Variant):
    """Going out takes two tries, and a 0 wins the match at once."""

    @hookimpl
    def on_empty_hand(self, table, seat):
        if table.top.number == 0:
            return [plugin.EndMatch([seat])]
        return None if table.scores[seat] else [plugin.MakeDraw(seat, 1)]

    @hookimpl
    def on_play(self, table, play):
        return [plugin.EndRound(play.seat)] if play.cards[-1].number == 9 else None

    @hookimpl
    def score_round(self, table):
        winner = table.round_winner
        if winner is not None:
            return plugin.RoundResult(winner, dict.fromkeys(table.side_of(winner), 7))
        return None


@pytest.mark.parametrize(
    ("hand", "scores", "wanted"),
    [
        ("R0", [0, 9], {"winners": (0,), "scores": (0, 9)}),
        ("R1", [0, 0], {"phase": "turn", "turn": 1}),
        ("R1", [1, 0], {"phase": "round_over", "scores": (8, 0)}),
        ("R9 G1", [0, 0], {"round_winner": 0, "scores": (7, 0)}),
    ],
)
def test_going_out_and_endings_of_its_own(hand, scores, wanted):
    start = position(hand, "B1", rules=rules(SuddenDeath), scores=scores)
    state = checked(start, f"0 play {hand.split()[0]}")
    assert {name: getattr(state, name) for name in wanted} == wanted


@attrs.frozen
class Dumping(Variant):
    """Any seat may dump a card of the colour. Pass at will; three cards forbid a draw."""

    @hookimpl
    def offer_actions(self, table, seat):
        fitting = [card for card in table.hands[seat] if card.color == table.color][:1]
        dump = plugin.MoveCards(fitting, seat, "discard_pile")
        return {Choice(seat, "dump"): [dump]} if fitting and table.color else None

    @hookimpl
    def may_pass(self):
        return True

    @hookimpl
    def may_draw(self, table, seat):
        return len(table.hands[seat]) < 3


def test_an_action_out_of_turn_a_free_pass_and_a_forbidden_draw():
    start = position("G1 G2", "R9 B1 B2 B4", rules=rules(Dumping))
    assert start.legal_actions(0) == (uno.Draw(0), uno.Pass(0))
    state = checked(start, "1 dump")
    assert (state.ply, state.turn, str(state.top), len(state.hands[1])) == (0, 0, "R3", 3)
    assert checked(state, "0 pass").legal_actions() == (uno.Pass(1),)


@attrs.frozen
class Underdog(Variant):
    """After a draw, the seat with the most cards is next; a 2 gives its player another turn."""

    @hookimpl
    def on_play(self, play):
        return [plugin.SetTurn(play.seat)] if play.cards[-1].number == 2 else None

    @hookimpl
    def after_action(self, table, action):
        if isinstance(action, plugin.Draw) and table.phase == "turn":
            return [plugin.SetTurn(max(table.active, key=lambda it: len(table.hands[it])))]
        return None


def test_saying_who_is_next():
    start = position("R2 G1", "B1", "Y1 Y2 Y4", rules=rules(Underdog))
    assert [checked(start, move).turn for move in ("0 play R2", "0 draw")] == [0, 0]
    assert checked(start, "0 play R2", "0 draw").turn == 2


@attrs.frozen
class Tiny(plugin.Edition):
    """Two colours, and a wild that always turns the colour to black."""

    preset = {"hand_size": 2, "variants": {"stacking": {"mode": "same"}}}
    refuses = ["deck"]

    @hookimpl
    def replace_deck(self):
        yield from (plugin.Face(f"{it}:{n}", 3, n) for it in ("black", "white") for n in range(4))
        yield plugin.Face("WNIGHT", 2, 30, names_color=False, opens=False)
        yield plugin.Face("W+3", 2, 30, penalty=3, challengeable=True)

    @hookimpl
    def on_any_play(self, play):
        return [plugin.SetColor("black")] if play.cards[-1].rank == "WNIGHT" else None


def test_an_edition_brings_a_preset_and_a_deck():
    table = uno.Rules.from_dict({"preset": "tiny"}, plugins=[Tiny])
    assert (len(table.deck), table.colors, table.options.hand_size) == (28, ("black", "white"), 2)
    start = position("WNIGHT W+3 white:1", "black:2", rules=table, top="white:0")
    assert checked(start, "0 play WNIGHT").color == "black"
    assert checked(start, "0 play W+3 color=black", "1 challenge").events[0].bluff
    assert uno.loads(uno.dumps(start), plugins=[Tiny]) == start


@attrs.frozen
class FirstCardUp(Variant):
    """Each hand's oldest card lies face up."""

    @hookimpl
    def visible_cards(self, table):
        return {seat: hand[:1] for seat, hand in enumerate(table.hands)}


def test_cards_on_show_reach_views_and_samples():
    view = position("R1 R2", "B1 B2", rules=rules(FirstCardUp)).view(0)
    assert view.to_dict()["shown"] == [["R1"], ["B1"]] and view.hands[1] is None
    assert {str(sample_state(view, seed=seed).hands[1][0]) for seed in range(9)} == {"B1"}


@attrs.frozen
class Bounty:
    seat: Public[int | None] = None


@attrs.frozen
class Wanted(Variant):
    """At each deal one seat, picked at random, draws an extra card."""

    memory = Bounty

    @hookimpl
    def on_deal(self, table):
        seat = table.shuffled(table.active, "wanted")[0]
        return [plugin.Remember(Bounty(seat)), plugin.MakeDraw(seat, 1)]


def test_acting_at_the_first_deal_with_seeded_luck():
    games = [uno.new_game(rules(Wanted), 3, seed=seed) for seed in range(20)]
    assert {game.recall(Bounty).seat for game in games} == {0, 1, 2}
    assert all(len(game.hands[game.recall(Bounty).seat]) == 8 for game in games)
    assert games[0].top is uno.new_game(None, 3, seed=0).top


@attrs.frozen
class Tens(Variant):
    """Two numbers that add up to ten go together."""

    @hookimpl
    def extra_plays(self, first, rest):
        return [[first, it] for it in rest if (it.number or 0) + (first.number or 0) == 10]


def test_several_card_plays_beside_other_variants():
    state = position("R4 G6 B4 R5 R6 Y1", "B1", rules=rules(Tens, "multi_play", "runs"))
    listed = {str(it) for it in state.legal_actions()}
    assert {"0 play R4 G6", "0 play R4 B4", "0 play R4 R5 R6"} <= listed
    assert "0 play R4 G6 B4" not in listed


@pytest.mark.parametrize(
    "kind", [Steal, GentleTwo, SuddenDeath, Dumping, Underdog, Tiny, FirstCardUp, Wanted, Tens]
)
@pytest.mark.property
def test_each_passes_the_strict_kit_beside_the_bundled_rules(kind):
    run_beside_bundled_rules(kind)


@attrs.frozen
class AKnockOut(Variant):
    @hookimpl
    def on_play(self, play):
        return [plugin.KnockOut(play.seat)]


@pytest.mark.parametrize("name", ["a_knock_out", "z_knock_out"])
@pytest.mark.parametrize("card", ["R7", "R0", "R5", "WSWAP red", "WSHUFFLE red", "R4 B4 G4"])
def test_no_order_of_names_crashes(name, card):
    kind = attrs.frozen(type("Out", (AKnockOut,), {"name": name}))
    table = rules(kind, "seven_zero", "slap", "extra_wilds", "bomb", "multi_play")
    hand = f"{card.removesuffix(' red')} Y1 Y2"
    state = checked(position(hand, "B1 B2", "G1 G2", rules=table), f"0 play {card}")
    assert (state.active, state.turn) == ((1, 2), 1)
