"""The test kit passes sound plugins, and fails each kind of unsound one."""

import itertools
import re
import warnings

import attrs
import pytest
from hypothesis import Phase, given, settings
from hypothesis.database import InMemoryExampleDatabase
from hypothesis.stateful import run_state_machine_as_test

import uno_rules as uno
from helpers import position, rules, variant
from uno_rules import plugin, testing
from uno_rules.plugin import Choice, Public


def run_kit(*variants, examples=200, **arguments):
    quick = settings(
        max_examples=examples,
        stateful_step_count=20,
        phases=[Phase.generate],
        report_multiple_bugs=False,
    )
    run_state_machine_as_test(testing.state_machine(*variants, **arguments), settings=quick)


def test_it_names_the_cause_when_one_partner_wins_without_the_other():
    selfish = variant(score_round=lambda self: plugin.RoundResult(1, {0: 7}))
    before = position("R1", "B1", "G1", "Y1", rules=rules("teams", selfish, max_rounds=1))
    play = uno.Play(0, "R1")
    with pytest.raises(AssertionError, match="must keep partners' points equal"):
        testing.check_transition(before, play, before.apply(play))


def forbid_drawing(self, action):
    return plugin.Refusal("no", "no drawing") if isinstance(action, plugin.Draw) else None


def peek(self, table, action):
    if isinstance(action, plugin.Play) and table.draw_pile and table.draw_pile[0].is_wild:
        return plugin.Refusal("no", "wait")
    return None


@pytest.mark.parametrize(
    ("veto", "breach"), [(forbid_drawing, "no legal action"), (peek, "depends on hidden cards")]
)
def test_it_catches_what_the_hooks_cannot_prevent(veto, breach):
    with pytest.raises(AssertionError, match=breach):
        run_kit(variant(veto=veto))


@pytest.mark.parametrize(
    ("changes", "breach"),
    [
        ({"scores": (10, 0)}, "do not explain the change in scores"),
        ({"direction": -1}, "do not explain the change in direction"),
        ({"draw_pile": ()}, "cards do not add up"),
        ({"ply": 5}, "miscounts"),
        ({"passes": 1}, "do not explain the change in the count of passes"),
        ({"scores": (500, 0)}, "should be over"),
        ({"phase": "match_over", "winners": (0,)}, "over for no reason"),
    ],
)
def test_it_catches_a_forged_transition(changes, breach):
    before, action = position("R1", "B9"), uno.Play(0, "R1")
    with pytest.raises(AssertionError, match=breach):
        testing.check_transition(before, action, attrs.evolve(before.apply(action), **changes))


@attrs.frozen
class Note:
    card: Public[uno.Card | None] = None


@attrs.frozen
class Told(plugin.Event):
    what: Public[object]


@attrs.define
class Loose:
    count: int = 0

    def __hash__(self):
        return 0


def asking(offers):
    return {"on_play": lambda self, play: [plugin.Ask(play.seat, "ask")], "offer_choices": offers}


def next_hand(table, play):
    return table.hands[table.next_seat(play.seat)]


FAULTS = {
    "leak in memory": (
        "copies hidden cards",
        {
            "memory": Note,
            "on_play": lambda self, table, play: [plugin.Remember(Note(next_hand(table, play)[0]))],
        },
    ),
    "leak in an event": (
        "copies hidden cards",
        {"on_play": lambda self, table: [Told(table.draw_pile[:1])]},
    ),
    "leak at the deal": (
        "copies hidden cards",
        {
            "memory": Note,
            "on_deal": lambda self, table: [plugin.Remember(Note(table.hands[table.active[0]][0]))],
        },
    ),
    "endless question": (
        "never ends",
        asking(lambda self, seat: {Choice(seat, "again"): [plugin.Ask(seat, "ask")]}),
    ),
    "changeable memory": ("can be changed", {"memory": Loose}),
    "changeable event": ("can be changed", {"on_play": lambda self: [Told([1])]}),
    "example": (
        "example of 'sample' is broken",
        {"example": plugin.Example(hands=["R1", "B1"], top="R3", moves=["1 draw"])},
    ),
    "rulebook": ("rulebook is broken", {"rulebook": {"en": plugin.Paragraph("A", "{nothing}")}}),
    "undeclared code": (
        "'shy' is not in `refusals`",
        {"veto": lambda self, action: plugin.Refusal("shy", "") if "uno" in str(action) else None},
    ),
    "too many choices for the environment": (
        "environment crashes",
        asking(lambda self, seat: {Choice(seat, "pick", [f"n={n}"]): [] for n in range(20)}),
    ),
}


@pytest.mark.parametrize(("breach", "members"), FAULTS.values(), ids=FAULTS)
def test_only_the_strict_kit_catches(breach, members):
    kind = variant(may_pass=lambda self: True, **members)  # so that it acts in any case
    run_kit(kind, examples=2)
    with pytest.raises(AssertionError, match=breach):
        run_kit(kind, strict=True)


def test_the_strict_kit_catches_a_plugin_that_crashes_a_bot():
    """A sampled state has the default in a hidden field, which this plugin cannot cope with."""

    @attrs.frozen
    class Secret:
        divisor: int = 0

    fragile = variant(
        memory=Secret,
        after_action=lambda self: [plugin.Remember(Secret(1))],
        on_play=lambda self, table: [][: table.ply > 2 and 1 // table.recall(Secret).divisor],
    )
    with pytest.raises(AssertionError, match="the bot 'search' crashes"):
        run_kit(fragile, strict=True)


def test_the_strict_kit_catches_offers_that_keep_bots_from_playing():
    def veto(self, action: plugin.Play | plugin.Draw | plugin.Pass):
        return plugin.Refusal("must_play", "wave first")

    waving = variant(offer_actions=lambda self, seat: {Choice(seat, "wave"): []}, veto=veto)
    with pytest.raises(AssertionError, match=r"offers keep the bot '\w+' from playing"):
        run_kit(waving, strict=True)


def after_a_draw(self, action: plugin.Draw):
    return [Told(1)]


def veto_of_leaving(self, action: plugin.Leave | plugin.CallUno):
    return plugin.Refusal("false_call", "no")


def warnings_about(kind, **arguments):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        testing.state_machine(kind, **{"strict": True} | arguments)
    return [str(it.message) for it in caught]


@pytest.mark.parametrize(
    ("kind", "warning"),
    [
        (variant(on_play=lambda self, play: [] if play else None), "it always returned None"),
        (variant(offer_choices=lambda self: {}), "offer_choices never answered .*never asked"),
        (variant(after_action=after_a_draw), "annotates action as Draw, but is asked about every"),
        (variant(veto=veto_of_leaving), "veto is never asked about Leave"),
        (variant(on_deal=staticmethod(list)), "on_deal has a hook's name but no @hookimpl"),
    ],
)
def test_the_strict_kit_warns(kind, warning):
    assert warnings_about(kind, strict=False) == []
    (message,) = warnings_about(kind)
    assert re.search(warning, message)


IDLE = {
    "no hooks": variant(),
    "a card that the deck lacks": variant(
        on_play=lambda self, play: [plugin.SkipSeats()] if play.cards[0].rank == "11" else None
    ),
    "allowing what is allowed anyway": variant(
        extra_leads=lambda self, table, seat: (
            [table.top] if seat == table.turn and not table.penalty and table.top.color else None
        )
    ),
    "a rule that needs another": "bomb",
}


@pytest.mark.parametrize("kind", IDLE.values(), ids=IDLE)
def test_a_plugin_that_never_acts_fails_by_name(kind):
    with pytest.raises(AssertionError, match=f"^{getattr(kind, 'name', kind)} never acted"):
        run_kit(kind, "stacking", examples=1)


def test_a_section_is_tested_with_the_table_that_it_is_given():
    run_kit("cards", config={"cards": {"6": {"skips": 1}}}, examples=1)
    with pytest.raises(uno.ConfigError, match="cards is a section; give its table"):
        run_kit("cards", examples=1)


def test_a_rare_rule_is_reached_and_checked_by_its_example():
    hand = uno.Play(0, "R1 G2 B4 Y8 W").cards
    rare = variant(
        on_play=lambda self, before: [Told([])] if before.hands[0] == hand else None,
        example=plugin.Example(hands=[hand, "B1"], top="R3", moves=["0 play R1"]),
    )
    with pytest.raises(AssertionError, match="can be changed") as breach:
        run_kit(rare, strict=True, examples=1)
    assert "The move is '0 play R1'" in breach.value.__notes__[0]


SOUND = {
    "points from the scores": {"extra_points": lambda self, table, seat: table.scores[seat] % 7},
    "telling what is on show": {
        "visible_cards": lambda self, table: dict(enumerate(table.hands)),
        "on_play": lambda self, table, play: [Told(next_hand(table, play))],
    },
    "telling the played card": {"on_play": lambda self, play: [Told(play.cards)]},
}


@pytest.mark.parametrize("members", SOUND.values(), ids=SOUND)
def test_the_strict_kit_passes(members):
    run_kit(variant(**members), strict=True, examples=6)


@settings(max_examples=20)
@given(testing.rule_sets("bomb", config={"deck": "classic", "variants": {"multi_play": True}}))
def test_a_config_stays_fixed(table):
    assert len(table.deck) == 108 and [it.name for it in table.variants] == ["bomb", "multi_play"]


def test_a_clashing_variant_is_named():
    ends_the_turn = variant(continue_draw=lambda self: plugin.DrawStep.END_TURN)
    with pytest.warns(UserWarning, match="draw_until_playable is left out of the mix"):
        run_kit(ends_the_turn, mixed=True, examples=1)
    with pytest.raises(uno.ConfigError, match="only one of them"):
        run_kit(ends_the_turn, "draw_until_playable")


def test_each_machine_has_its_own_place_in_the_database():
    database, numbers = InMemoryExampleDatabase(), itertools.count()
    saving = settings(database=database, derandomize=False, phases=[Phase.generate])
    for _ in range(2):
        with pytest.raises(AssertionError):
            kind = variant(f"Sample{next(numbers)}", veto=forbid_drawing)
            run_state_machine_as_test(testing.state_machine(kind), settings=saving)
    assert len({key.partition(b".")[0] for key, saved in database.data.items() if saved}) == 2
