"""Values that the corpus holds as pickles. A pickle must open equal to the value made here."""

import uno_rules as uno
from uno_rules import hosting, plugin, simulation

HOUSE_RULES = """bomb deflect draw_until_playable elimination extra_wilds full_hand hand_limit
jump_in multi_play number_finish open_hands play_on revenge runs seven_zero slap stacking teams"""

ACTIONS = [
    *("0 play W+4 color=red uno", "0 play R5 G5", "0 draw", "0 pass", "1 challenge", "0 uno"),
    *("2 catch 0", "0 color teal", "1 swap 2", "1 deal", "2 leave", "4 join"),
    *("host penalize 2 cards=3", "host end"),
]


def comparable_values():
    """An instance of each public class that compares by value, but for events and reports."""
    rules = uno.Rules.from_dict({"variants": ["multi_play"], "points": {"wild": 40}})
    state = uno.from_position(rules, ["R1 G1 W", "B1 B2"], "R3")
    flip = uno.new_game(uno.Rules.from_dict({"preset": "flip"}), seed=1)
    each_rule = [uno.Rules.from_dict({"variants": [name]}) for name in HOUSE_RULES.split()]
    return {
        "rules": [rules, flip.rules, uno.Rules.from_dict({"preset": "no_mercy"})],
        "options": [rules.options, rules.options.points],
        "variants": [it.variants for it in each_rule],
        "cards": [uno.parse_card(text) for text in ("R5", "W+4", "pink:+5")],
        "faces": list(flip.rules.faces.values()),
        "backs": flip.backs,
        "phase_and_color": [state.phase, state.color],
        "next_steps": state.view(0).next_steps("R1"),
        "spectator": flip.view(None),
        "actions": [uno.parse_action(text) for text in ACTIONS],
        "effects": [
            plugin.AddPenalty(2),
            plugin.Ask(0, "pick", inherited=True),
            plugin.AskAll("race", all_but_one=True),
            plugin.EndMatch([1]),
            plugin.EndRound(None),
            plugin.KnockOut(1),
            plugin.MakeDraw(1, 2, until_color="red", shown=True),
            plugin.MoveCards("R5", 0, "draw_pile"),
            plugin.MoveHands({0: 1, 1: 0}),
            plugin.RedealHands(1),
            plugin.Remember(3),
            plugin.RemoveSeat(2),
            plugin.ReverseDirection(),
            plugin.SetColor("blue"),
            plugin.SetTurn(1),
            plugin.SkipSeats(2),
            plugin.TakePlace(0),
        ],
        "answers": [
            *plugin.DrawStep,
            plugin.Followers(["W"], 2),
            plugin.Refusal("no", "not {count}", params={"count": 3}),
            plugin.RoundResult(0, {0: 50}, places=[0, 1]),
        ],
        "declarations": [
            plugin.Paragraph("Title", "Text.", {"limit": "More."}),
            plugin.Example(hands=["R1", "G1"], top="R3", moves=["0 draw"], config={"hand_size": 1}),
            plugin.Variant(),
            plugin.Edition(),
            plugin.Event(),
        ],
        "message": hosting.Message(7, "Text.", actions=(uno.Draw(0),), refusal="stale"),
        "estimate": simulation.Estimate(0.5, 0.25, 0.75),
    }
