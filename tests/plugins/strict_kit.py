"""A short run of the strict kit, for the plugins that these tests define."""

from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from uno_rules import testing


def run_beside_bundled_rules(*kinds):
    machine = testing.state_machine(*kinds, mixed=True, strict=True)
    examples = max(1, settings().max_examples // 25)
    run_state_machine_as_test(machine, settings=settings(max_examples=examples))
