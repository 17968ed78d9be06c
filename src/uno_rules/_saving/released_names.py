"""The private names that the pickles of 1.0.0 and 1.1.0 hold, and where each thing is now."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType


def _in(module: str, names: str) -> dict[str, str]:
    """Entries for things that have kept their names, and are now in `module`."""
    return {name: f"{module}:{name}" for name in names.split()}


_FIELDS_AS_DICT = "._saving.pickles_1_0:PickledFields"

# Old module, then old name, then the present `module:name`. Modules are relative to `uno_rules`.
# An entry may only be pointed elsewhere, never removed. A module that still exists is imported as
# usual, so it must keep these names or else change its own.
RELEASED_NAMES: dict[str, dict[str, str]] = {
    "._config.fields": _in(".plugin", "option"),
    "._config.files": _in(".", "load_rules"),
    "._config.options": _in(".plugin", "Options") | _in("._config.options", "Points"),
    "._config.rules": _in(".", "Rules") | {"_unpickle": "._saving.pickles_1_0:rebuild_rules"},
    "._config.variant": _in(".plugin", "Example Paragraph Variant"),
    "._engine.leads": _in(".plugin", "playable_cards"),
    "._engine.table": _in(".plugin", "Table")
    | {"OpenChallenge": _FIELDS_AS_DICT, "Question": _FIELDS_AS_DICT},
    "._game.state": _in(".", "State"),
    "._game.view": _in(".", "View"),
    "._games": _in(".", "from_position new_game"),
    "._rules.rules": _in(".", "Rules"),
    "._saving.records": _in("._saving.records", "Record _Start _replayed"),
    "._saving.states": _in(".", "dumps loads"),
    "._state": _in(".", "State"),
    "._values.actions": _in(
        ".", "Action CallUno Catch Challenge Choice ChooseColor Deal Draw Join Leave Pass Play"
    ),
    "._values.answers": _in(".plugin", "DrawStep Face Followers"),
    "._values.cards": _in(".", "Card parse_card"),
    "._values.chance": {"Chance": _FIELDS_AS_DICT},
    "._values.effects": _in(
        ".plugin",
        "AddPenalty Ask KnockOut MakeDraw MoveHands RedealHands Remember ReverseDirection "
        "SkipSeats",
    ),
    "._values.errors": _in(
        ".", "ConfigError IllegalAction NotationError PluginError SaveError UnoError"
    ),
    "._values.event": _in(".plugin", "Event"),
    "._values.notation": _in(".", "parse_action"),
    "._values.refusals": _in(".plugin", "Refusal"),
    "._values.secrecy": _in("._values.visibility", "SeenBy _T"),
    "._view": _in(".", "View") | {"Bookkeeping": _FIELDS_AS_DICT},
    ".bots._entrants": {"Entrant": ".bots._specs:LabelledBot"},
    ".bots._hunches": {"Hunches": _FIELDS_AS_DICT, "_Hunch": _FIELDS_AS_DICT},
    ".bots._sampling": _in(".bots", "sample_state"),
    ".bots._search": _in(".bots._search", "SearchBot"),
    ".bots._simple": _in(".bots._simple", "EagerBot RandomBot"),
    ".bots._tips": _in(".bots._tips", "TipsBot"),
    ".hosting._room": _in(".hosting", "Room"),
    ".pettingzoo._environment": _in(".pettingzoo", "UnoEnv env"),
    ".pettingzoo._episodes": _in(".pettingzoo._episodes", "Episodes"),
    ".simulation._report": _in(".simulation", "Report"),
    ".simulation._runner": _in(".simulation", "simulate"),
    ".simulation._statistics": _in(".simulation", "Estimate"),
    ".testing._invariants": _in(".testing", "check_invariants check_transition"),
    ".testing._machine": _in(".testing", "state_machine"),
    ".testing._rule_sets": _in(".testing", "rule_sets"),
    ".testing._strategies": _in(".testing", "actions legal_actions rule_sets states"),
}


class _OldModuleImporter:
    """Imports a module of `RELEASED_NAMES` that no longer has a file."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name.startswith("uno_rules.") and name.removeprefix("uno_rules") in RELEASED_NAMES:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python to make an empty module."""

    def exec_module(self, module: ModuleType) -> None:
        for old_name, target in RELEASED_NAMES[module.__name__.removeprefix("uno_rules")].items():
            home, _, name = target.partition(":")
            setattr(module, old_name, getattr(import_module(home, "uno_rules"), name))


def install_old_modules() -> None:
    """Make the old modules importable. This importer is asked last, after the files."""
    sys.meta_path.append(_OldModuleImporter())
