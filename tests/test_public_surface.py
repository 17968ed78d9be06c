"""What griffe cannot see of the public surface. These tables may grow, and never change."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

from helpers import TEN
from uno_rules import events, plugin
from uno_rules._plugins.hookspecs import HOOKS

ROOT = Path(__file__).parents[1]
HOOK_ARGUMENTS = {
    "add_cards": "",
    "followers": "card faces",
    "refuse_players": "rules players",
    "sides": "players",
    "extra_leads": "table seat",
    "veto": "table action",
    "continue_draw": "table before",
    "on_play": "table play",
    "offer_choices": "table seat",
    "after_action": "table action",
    "extra_points": "table seat",
}
POSITIONAL_FIELDS = {
    "Action": "seat",
    "AddPenalty": "count",
    "Ask": "seat phase",
    "CallUno": "seat",
    "Card": "color rank",
    "Catch": "seat target",
    "Challenge": "seat",
    "Choice": "seat verb args",
    "ChooseColor": "seat color",
    "Deal": "seat",
    "Draw": "seat",
    "Face": "card copies points",
    "Followers": "cards max_cards",
    "Join": "seat",
    "KnockOut": "seat",
    "Leave": "seat",
    "MakeDraw": "seat count",
    "MoveHands": "moves",
    "Paragraph": "title text when",
    "Pass": "seat",
    "Play": "seat cards color uno",
    "RedealHands": "first",
    "Refusal": "code message",
    "Remember": "memory",
    "ReverseDirection": "",
    "SkipSeats": "count",
    "Asked": "seat phase",
    "Caught": "seat target",
    "Challenged": "seat accused bluff hand",
    "Chose": "seat verb args",
    "ColorChosen": "seat color",
    "Dealt": "seat count cards",
    "Drew": "seat count reason cards",
    "DrewForStart": "seat rank",
    "Flipped": "card opens",
    "HandPassed": "seat receiver count cards",
    "HandsGathered": "count",
    "Joined": "seat score",
    "KnockedOut": "seat",
    "Left": "seat",
    "MatchEnded": "winners",
    "Passed": "seat",
    "Penalized": "seat total",
    "PenaltyLapsed": "total",
    "Played": "seat cards color out_of_turn",
    "Reshuffled": "count",
    "Reversed": "direction",
    "RoundEnded": "winner points hands",
    "RoundStarted": "round starter",
    "Skipped": "seat",
    "UnoCalled": "seat",
}


def test_hooks_keep_their_arguments():
    for hook, arguments in HOOK_ARGUMENTS.items():
        assert set(arguments.split()) <= set(inspect.signature(HOOKS[hook].spec).parameters)


def test_values_keep_their_positional_fields():
    public = vars(events) | vars(plugin)
    assert {
        name: " ".join(public[name].__match_args__) for name in POSITIONAL_FIELDS
    } == POSITIONAL_FIELDS


def test_each_public_module_lists_what_it_offers():
    paths = (ROOT / "src" / "uno_rules").iterdir()
    names = {path.stem for path in paths if not path.name.startswith("_")} - {"py"}
    assert names == {"bots", "events", "pettingzoo", "plugin", "simulation", "testing"}
    for name in ("", *names):
        module = import_module(f"uno_rules.{name}".rstrip("."))
        assert all(hasattr(module, offered) for offered in module.__all__)


@pytest.mark.parametrize("variant", TEN)
def test_no_other_file_knows_a_house_rule_by_name(variant):
    files = [*(ROOT / "src").rglob("*.py"), *(ROOT / "plugins" / "uno_house_rules").glob("*.py")]
    knowing = [it.stem for it in files if re.search(rf"[\"']{variant}[\"']", it.read_text())]
    assert set(knowing) <= {variant}
