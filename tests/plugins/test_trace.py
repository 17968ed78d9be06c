"""The trace of one action."""

import pytest

import uno_rules as uno
from helpers import position, rules, variant
from uno_rules import plugin
from uno_rules.plugin import trace


def test_a_trace_reads_as_the_calls_and_the_outcome():
    table = rules("seven_zero", "hand_limit", "number_finish")
    assert str(trace(position("R7 G1 G2", "B1", rules=table), "0 play R7")).splitlines() == [
        "0 play R7",
        "  number_finish.veto(action='0 play R7') -> None",
        "  seven_zero.on_play(play='0 play R7') -> [Ask(seat=0, phase='swap', inherited=False)]",
        "  hand_limit.after_action(action='0 play R7') -> []",
        "  not asked: hand_limit.extra_points, seven_zero.offer_choices",
        "  accepted: Seat 0 plays R7. Seat 0 has to choose whom to swap hands with.",
    ]


def test_the_traced_state_is_the_one_that_apply_gives_and_is_traced_no_further():
    start = position("R7 G1 G2", "B1", rules=rules("seven_zero"))
    traced, applied = trace(start, uno.Play(0, "R7")), start.apply("0 play R7")
    assert (traced.state, traced.state.events, traced.error) == (applied, applied.events, None)
    assert traced.state.rules is start.rules
    (call,) = traced.calls
    assert (call.plugin, call.hook, call.arguments["before"].top) == (
        "seven_zero",
        "on_play",
        start.top,
    )


def refusing(name, verb):
    refusal = plugin.Refusal("no", "not that")
    return variant(name, veto=lambda self, action: refusal if verb in str(action) else None)


@pytest.mark.parametrize(
    ("plugins", "move", "code", "refused_by"),
    [
        (["number_finish", refusing("A", "draw")], "0 play RS", "bad_finish", "number_finish"),
        ([refusing("A", "play"), refusing("B", "play")], "0 play RS", "no", "a"),
        ([refusing("A", "join")], "2 join", "cannot_join", "a"),
        ([variant(may_draw=lambda self: False)], "0 draw", "cannot_draw", "sample"),
        ([refusing("A", "play")], "1 play B1", "not_your_turn", None),
        ([refusing("A", "play")], "0 dance", "wrong_phase", None),
    ],
)
def test_it_names_who_refused(plugins, move, code, refused_by):
    traced = trace(position("RS", "B1", rules=rules(*plugins)), move)
    assert (traced.state, traced.error.code, traced.refused_by) == (None, code, refused_by)
    assert f"refused by {refused_by or 'the base rules'} ({code})" in str(traced)


def test_a_faulty_answer_is_in_the_trace_with_its_error():
    faulty = variant(after_action=lambda self: [plugin.SkipSeats()])
    traced = trace(position("R1 R2", "B1", rules=rules(faulty)), "0 play R1")
    assert traced.calls[0].answer == (plugin.SkipSeats(),)
    assert isinstance(traced.error, uno.PluginError) and "failed: variant 'sample'" in str(traced)


def test_wrong_arguments():
    with pytest.raises(uno.ConfigError, match="takes a State"):
        trace(uno.Rules(), "0 draw")
    with pytest.raises(uno.NotationError):
        trace(position("R1", "B1"), 5)
