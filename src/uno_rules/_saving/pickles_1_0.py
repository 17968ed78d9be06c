"""Converting the pickled rules, states and views of release 1.0.0 to today's layout."""

from typing import Any

from .._config.options import Options
from .._engine.state_fields import CORE_PHASES
from .._plugins.variant import Variant
from .._rules.config_reading import ParsedConfig
from .._rules.rules import Rules, shared_rules
from .._values.json_data import to_json_data
from .states import penalty_step_of_version_1, question_of_version_1


class PickledFields(dict[str, Any]):
    """Stands in for a private attrs class of 1.0.0, and unpickles as a dict of its fields."""

    def __setstate__(self, fields: dict[str, Any]) -> None:
        self.update(fields)


def rebuild_rules(options: Options, variants: tuple[Variant, ...]) -> Rules:
    """The function that a pickled `Rules` of 1.0.0 calls."""
    return shared_rules(ParsedConfig(options, variants, None))


def upgrade_table(stored: dict[str, Any]) -> dict[str, Any]:
    """Convert the pickled fields of a state. It kept its memories by class, not by plugin."""
    fields = _upgrade_common({name.lstrip("_"): value for name, value in stored.items()})
    by_class = {type(memory): memory for memory in fields["memories"]}
    memories = {
        plugin.name: by_class[plugin.memory]
        for plugin in fields["rules"]._plugins_with_memory
        if plugin.memory in by_class
    }
    return fields | {"memories": memories}


def upgrade_view(stored: dict[str, Any]) -> dict[str, Any]:
    """Convert the pickled fields of a view, and work out those that 1.0.0 lacked."""
    fields = _upgrade_common(stored | stored["_bookkeeping"])
    return fields | {
        "legal_actions": stored["_legal_actions"],
        "shown": ((),) * len(fields["hands"]),
        "draw_back": None,
        "colors": fields["rules"].colors,
        "waiting": () if fields["phase"] in CORE_PHASES else (fields["turn"],),
    }


def _upgrade_common(fields: dict[str, Any]) -> dict[str, Any]:
    """Convert the fields that states and views share."""
    step = penalty_step_of_version_1(fields["rules"], fields["penalty_card"], fields["penalty"])
    return fields | {
        "penalty_step": step,
        "questions": [question_of_version_1(question) for question in fields["questions"]],
        "challenge": to_json_data(fields["challenge"]),
    }
