"""Mutation testing of the engine and the bundled plugins: `python tools/mutate.py [JOBS]`.

Needs `pip install cosmic-ray`, which makes the mutants, and a system with `fork`. Each mutant is
compiled in a forked process, so no file is changed. It lists the survivors.
"""

import difflib
import os
import resource
import sys
import time
from collections.abc import Iterator
from importlib import import_module
from importlib.machinery import SourceFileLoader
from multiprocessing import get_context
from pathlib import Path
from typing import Any, ClassVar

import pytest
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = ("src/uno_rules/_engine", "plugins/uno_house_rules", "plugins/uno_editions")
# The example-based tests only: the property tests would take minutes for each survivor.
NAMES = "cases hooks games abilities config engine_details faulty_plugins playthroughs plugin_data"
OPTIONS = "-x -q --noconftest --assert=plain --tb=no -p no:cacheprovider"
SELECTION = ["-k", "not kit and not installed and not any_data"]
MOST_CPU_SECONDS = 12  # about three times what the tests need

Mutant = tuple[Path, str, int]
"""A file, an operator, and which of that operator's places in it."""


def mutants() -> Iterator[Mutant]:
    # In this code `|` joins types, so its mutants would only fail on import and flatter the score.
    names = [
        it for it in operator_names() if "_BitOr_" not in it and not get_operator(it).arguments()
    ]
    for path in sorted(it for folder in FOLDERS for it in (ROOT / folder).rglob("*.py")):
        # Only saves and the kit ask `consistency`, and those tests are not among the quick ones.
        nodes = [] if path.stem == "consistency" else list(ast_nodes(get_ast(path.read_text())))
        for name in names:
            operator = get_operator(name)()
            places = sum(len(list(operator.mutation_positions(node))) for node in nodes)
            yield from ((path, name, place) for place in range(places))


class KillersFirst:
    """A pytest plugin. Neighbouring mutants mostly fail the same tests, so those run first."""

    killers: ClassVar[dict[str, int]] = {}

    def __init__(self, pipe: int) -> None:
        self.pipe = pipe

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items.sort(key=lambda item: self.killers.get(item.nodeid, 0), reverse=True)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            os.write(self.pipe, report.nodeid.encode())


def tests_pass(path: Path, source: str) -> bool:
    reading, writing = os.pipe()
    if child := os.fork():
        os.close(writing)
        with os.fdopen(reading) as killer:
            KillersFirst.killers[killer.read()] = time.monotonic_ns()
        return os.waitpid(child, 0)[1] == 0
    try:
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (2**32, 2**32))
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        loader: Any = SourceFileLoader
        usual = loader.get_code
        loader.get_code = lambda self, name: (
            compile(source, path, "exec") if self.path == str(path) else usual(self, name)
        )
        files = [str(ROOT / "tests" / f"test_{name}.py") for name in NAMES.split()]
        os._exit(pytest.main([*OPTIONS.split(), *SELECTION, *files], [KillersFirst(writing)]))
    finally:
        os._exit(1)


def survival(mutant: Mutant) -> str | None:
    """The changed line, if no test notices it."""
    path, operator, place = mutant
    original = path.read_text()
    mutated = mutate_code(original, get_operator(operator)(), place)
    if not tests_pass(path, mutated):
        return None
    old, new = original.splitlines(), mutated.splitlines()
    _, _, _, line, _ = next(
        it for it in difflib.SequenceMatcher(None, old, new).get_opcodes() if it[0] != "equal"
    )
    return f"{path.relative_to(ROOT)}:{line + 1}: {new[line].strip()}"


def main(jobs: int) -> None:
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.path[:0] = [str(ROOT / "src"), str(ROOT / "plugins")]
    for slow_to_import in (
        "attrs",
        "hypothesis.stateful",
        "hypothesis.strategies",
        "pluggy",
        "tomllib",
    ):
        import_module(slow_to_import)
    if not tests_pass(ROOT, ""):
        raise SystemExit("The tests fail without any mutant.")
    tried, survivors = list(mutants()), 0
    with get_context("fork").Pool(jobs) as pool:
        for survivor in filter(None, pool.imap(survival, tried, chunksize=20)):
            print(survivor, flush=True)
            survivors += 1
    killed = len(tried) - survivors
    print(f"killed {killed} of {len(tried)} mutants ({killed / len(tried):.1%})")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else os.cpu_count() or 1)
