"""What 1.0.0 stored: states and records of version 1, and pickles that name private things."""

import random
from typing import Any

MOVED_NAMES = {
    "._config.fields": {".plugin": "option"},
    "._config.files": {".": "load_rules"},
    "._config.options": {".plugin": "Options", "._config.options": "Points"},
    "._config.rules": {".": "Rules", "._storage.pickles:rules_of_1_0": "_unpickle"},
    "._config.variant": {".plugin": "Example Paragraph Variant"},
    "._engine.leads": {".plugin": "playable_cards"},
    "._engine.table": {
        ".plugin": "Table",
        "._upgrades.release_1_0:PickledFields": "OpenChallenge Question",
    },
    "._games": {".": "from_position new_game"},
    "._saving.records": {"._storage.records": "Record _Start _replayed"},
    "._saving.states": {".": "dumps loads"},
    "._state": {".": "State"},
    "._values.actions": {
        ".": "Action CallUno Catch Challenge Choice ChooseColor Deal Draw Join Leave Pass Play"
    },
    "._values.answers": {".plugin": "DrawStep Face Followers"},
    "._values.cards": {".": "Card parse_card"},
    "._values.chance": {"._upgrades.release_1_0:PickledFields": "Chance"},
    "._values.effects": {
        ".plugin": "AddPenalty Ask KnockOut MakeDraw MoveHands RedealHands Remember "
        "ReverseDirection SkipSeats"
    },
    "._values.errors": {
        ".": "ConfigError IllegalAction NotationError PluginError SaveError UnoError"
    },
    "._values.event": {".plugin": "Event"},
    "._values.notation": {".": "parse_action"},
    "._values.refusals": {".plugin": "Refusal"},
    "._values.secrecy": {"._values.base_event": "SeenBy _T"},
    "._view": {".": "View", "._upgrades.release_1_0:PickledFields": "Bookkeeping"},
    ".bots._hunches": {"._upgrades.release_1_0:PickledFields": "Hunches _Hunch"},
    ".bots._sampling": {".bots": "sample_state"},
    ".bots._search": {".bots._search": "SearchBot"},
    ".bots._simple": {".bots._simple": "EagerBot RandomBot"},
    ".bots._tips": {".bots._tips": "TipsBot"},
    ".pettingzoo._environment": {".pettingzoo": "UnoEnv env"},
    ".simulation._report": {".simulation": "Report"},
    ".simulation._runner": {".simulation": "simulate"},
    ".simulation._statistics": {".simulation": "Estimate"},
    ".testing._invariants": {".testing": "check_invariants check_transition"},
    ".testing._machine": {".testing": "state_machine"},
    ".testing._strategies": {".testing": "actions legal_actions rule_sets states"},
}


class PickledFields(dict[str, Any]):
    """Stands in for a private attrs class, and unpickles as a dict of its fields."""

    def __setstate__(self, fields: dict[str, Any]) -> None:
        self.update(fields)


def upgrade_state(fields: dict[str, Any], rules: Any) -> dict[str, Any]:
    """Convert a state's questions, each put to one `seat`, and work out its `penalty_step`.

    What a plugin added to the penalty is unknown, and is taken as the whole of it.
    """
    steps = {str(card): face.penalty for card, face in rules.faces.items()}
    questions = [
        {key: it[key] for key in ("variant", "phase", "player")} | {"seats": [it["seat"]]}
        for it in fields["questions"]
    ]
    step = steps.get(str(fields["penalty_card"])) or fields["penalty"]
    return fields | {"questions": questions, "penalty_step": step}


def upgrade_pickled_table(stored: dict[str, Any]) -> dict[str, Any]:
    """Convert the pickled fields of a state. It kept its memories by class, not by plugin."""
    fields = {name.lstrip("_"): value for name, value in stored.items()}
    by_class = {type(memory): memory for memory in fields["memories"]}
    plugins = [plugin for plugin in fields["rules"].plugins if plugin.memory in by_class]
    memories = {plugin.name: by_class[plugin.memory] for plugin in plugins}
    return upgrade_state(fields, fields["rules"]) | {"memories": memories}


def upgrade_pickled_view(stored: dict[str, Any]) -> dict[str, Any]:
    """Convert the pickled fields of a view. No cards were on show."""
    fields = upgrade_state(stored | stored["_bookkeeping"], stored["rules"])
    shown = ((),) * len(fields["hands"])
    return fields | {"legal_actions": stored["_legal_actions"], "shown": shown}


def upgrade_environment(stored: dict[str, Any], make_encoding: Any) -> dict[str, Any]:
    """Gather what a pickled `UnoEnv` kept on itself under the key `_episodes`."""
    state, races = stored.pop("game"), stored["_chance"]
    deals = random.Random(repr(races.getstate()))
    episodes = {
        "encoding": make_encoding(state.rules, len(state.hands)),
        "max_moves": stored["_max_moves"],
        "state": state,
        "races": races,
        "deals": deals,
    }
    if "_queue" in stored:  # it had been reset
        episodes |= {
            "has_begun": True,
            "game_seed": deals.getrandbits(128),
            "last_ply": stored["_max_moves"],
            "seat": stored["_queue"][0],
            "queue": stored["_queue"][1:],
            "picked": stored["_picked"],
        }
    return stored | {"_episodes": episodes}
