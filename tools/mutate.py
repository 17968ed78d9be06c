"""Mutation testing of the transitions and the house rules: `python tools/mutate.py`.

Needs `pip install cosmic-ray`. It works on a copy in `build/mutation`, and lists the survivors.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from cosmic_ray.work_db import use_db
from cosmic_ray.work_item import TestOutcome

ROOT = Path(__file__).parents[1]
COPY = ROOT / "build" / "mutation"
# The example-based tests only: the property tests would take a minute for each survivor.
PYTEST = f"{Path(sys.executable).as_posix()} -m pytest -x -q --noconftest --assert=plain --tb=no"
NAMES = ("cases", "playthroughs", "games", "hooks", "faulty_plugins", "config")
TESTS = " ".join(f"tests/test_{name}.py" for name in NAMES)
CONFIG = f"""
[cosmic-ray]
module-path = ["src/uno_rules/_engine", "plugins/uno_house_rules"]
excluded-modules = ["src/uno_rules/_engine/consistency.py"]
timeout = 20.0
test-command = "{PYTEST} -k 'not kit and not installed and not any_data' {TESTS}"
distributor.name = "local"

# In this code `|` joins types, so these mutants would only fail on import and flatter the score.
[cosmic-ray.filters.operators-filter]
exclude-operators = ["core/ReplaceBinaryOperator_BitOr_.*"]
"""


def run(*command: str) -> None:
    paths = os.pathsep.join(str(COPY / folder) for folder in ("src", "plugins"))
    environment = os.environ | {"PYTHONPATH": paths, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    subprocess.run([sys.executable, "-m", *command], cwd=COPY, env=environment, check=True)


def main() -> None:
    shutil.rmtree(COPY, ignore_errors=True)
    for folder in ("src", "plugins", "tests"):
        shutil.copytree(ROOT / folder, COPY / folder)
    shutil.copy(ROOT / "pyproject.toml", COPY)
    (COPY / "mutation.toml").write_text(CONFIG)
    run("compileall", "-q", "--invalidation-mode", "checked-hash", "-f", ".")
    run("cosmic_ray.cli", "baseline", "mutation.toml")
    run("cosmic_ray.cli", "init", "mutation.toml", "results.sqlite")
    run("cosmic_ray.tools.filters.operators_filter", "results.sqlite", "mutation.toml")
    run("cosmic_ray.cli", "exec", "mutation.toml", "results.sqlite")
    report()


def report() -> None:
    with use_db(COPY / "results.sqlite") as results:
        tried = [
            (item, result) for item, result in results.completed_work_items if result.test_outcome
        ]
    survivors = [pair for pair in tried if pair[1].test_outcome == TestOutcome.SURVIVED]
    for item, result in survivors:
        mutation = item.mutations[0]
        changed = [line[1:].strip() for line in result.diff.splitlines() if line[:2] == "+ "]
        print(f"{mutation.module_path}:{mutation.start_pos[0]}: {' '.join(changed)}")
    killed = len(tried) - len(survivors)
    print(f"killed {killed} of {len(tried)} mutants ({killed / len(tried):.1%})")


if __name__ == "__main__":
    main()
