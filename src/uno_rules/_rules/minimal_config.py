"""Former names, until their users have moved."""

from typing import Any

from .config_writing import write_changes_from
from .rules import Rules, shortest_config

__all__ = ["config_over", "shortest_config"]


def config_over(preset: str, rules: Rules) -> dict[str, Any]:
    return write_changes_from(preset, rules._parsed)
