"""What the pickles of release 1.0.0 need: its private names, and its layout of states and views."""

import sys
from types import ModuleType
from typing import Any

import attrs

from .._decks.faces import Face, Followers
from .._engine.facts import Table
from .._engine.phases import CORE_PHASES
from .._game.starting import from_position, new_game
from .._game.state import State
from .._game.view import View
from .._plugins.variant import Example, Paragraph, Variant
from .._rules.files import load_rules
from .._rules.reading import Setup
from .._rules.rules import Rules, shared_rules
from .._values.base_event import Event
from .._values.plain import plain
from .._values.rulings import DrawStep
from .codec import question_of_version_1, step_of_version_1


class _Fields(dict[str, Any]):
    """In place of a private attrs class: its pickled fields."""

    def __setstate__(self, fields: dict[str, Any]) -> None:
        self.update(fields)


def _rules(options: Any, variants: tuple[Variant, ...]) -> Rules:
    return shared_rules(Setup(options, variants, None))


# Only what has moved. The other modules that those pickles name are still where they were.
_MOVED: dict[str, dict[str, object]] = {
    "_config.files": {"load_rules": load_rules},
    "_config.rules": {"Rules": Rules, "_unpickle": _rules},
    "_config.variant": {"Example": Example, "Paragraph": Paragraph, "Variant": Variant},
    "_engine.table": {"OpenChallenge": _Fields, "Question": _Fields, "Table": Table},
    "_games": {"from_position": from_position, "new_game": new_game},
    "_state": {"State": State},
    "_values.answers": {"DrawStep": DrawStep, "Face": Face, "Followers": Followers},
    "_values.event": {"Event": Event},
    "_view": {"Bookkeeping": _Fields, "View": View},
}


def install_module_names() -> None:
    for name, members in _MOVED.items():
        module = ModuleType(f"uno_rules.{name}")
        vars(module).update(members)
        sys.modules[module.__name__] = module


def table_facts(stored: dict[str, Any]) -> dict[str, Any]:
    facts = _shared_facts({name.lstrip("_"): value for name, value in stored.items()})
    by_class = {type(memory): memory for memory in facts["memories"]}
    keepers = facts["rules"]._with_memory
    memories = {it.name: by_class[it.memory] for it in keepers if it.memory in by_class}
    return facts | {"memories": memories, "chance": attrs.asdict(facts["chance"])}


def view_facts(stored: dict[str, Any]) -> dict[str, Any]:
    facts = _shared_facts(stored | stored["_bookkeeping"])
    return facts | {
        "legal_actions": stored["_legal_actions"],
        "shown": ((),) * len(facts["hands"]),
        "backs": None,
        "draw_back": None,
        "colors": facts["rules"].colors,
        "waiting": () if facts["phase"] in CORE_PHASES else (facts["turn"],),
        "called_early": False,
        "places": (),
    }


def _shared_facts(facts: dict[str, Any]) -> dict[str, Any]:
    return facts | {
        "penalty_step": step_of_version_1(facts["rules"], facts["penalty_card"], facts["penalty"]),
        "questions": [question_of_version_1(question) for question in facts["questions"]],
        "challenge": plain(facts["challenge"]),
    }
