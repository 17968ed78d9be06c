"""Plant faults in the engine, the plugins and the room, and count those that the tests find.

The faults are a seeded sample of mutmut's mutants. `mutmut run` takes no samples, and skips
decorated functions, as all hooks are. So the tests are collected here once, and each mutant takes
the place of its function in a forked process. No file is changed. It needs `os.fork`.
"""

import argparse
import ast
import difflib
import gc
import multiprocessing
import os
import random
import signal
import sys
import time
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, NamedTuple

import libcst
import pytest
from mutmut.mutation.file_mutation import create_mutations

PARTS = {
    "engine": ["uno_rules._engine"],
    "plugins": ["uno_house_rules", "uno_editions"],
    "room": ["uno_rules.hosting"],
}
TESTS = [
    *("tests/engine", "tests/variants", "tests/plugins", "tests/config"),
    "--ignore=tests/plugins/test_kit.py",  # slow, and about the kit
    *("tests/compat/test_playthroughs.py", "tests/compat/test_stored_rooms.py"),
    "tests/text/test_narration.py",
    *map(str, sorted(Path("tests/hosting").glob("test_room_*.py"))),
    "tests/hosting/test_hostile_players.py",
]


class Mutant(NamedTuple):
    part: str
    path: str
    line: int
    original: str
    mutated: Callable[[], str]
    """Makes the module's source with the fault in it."""

    def __str__(self) -> str:
        diff = difflib.ndiff(self.original.splitlines(), self.mutated().splitlines())
        changes = [f"    {it[0]} {it[1:].strip()}" for it in diff if it[0] in "+-"]
        return "\n".join([f"{os.path.relpath(self.path)}:{self.line}", *changes])


class Trial(NamedTuple):
    """A test as it ran with no fault planted."""

    position: int
    file: str
    seconds: float
    reached: set[int]
    """The numbers of the mutants whose statements it ran."""


def all_mutants(parts: Iterable[str]) -> Iterator[Mutant]:
    for part in parts:
        for package in PARTS[part]:
            folder = Path(import_module(package).__path__[0])
            for path in sorted(folder.rglob("*.py")):
                names = path.relative_to(folder).with_suffix("").parts
                import_module(".".join([package, *names]).removesuffix(".__init__"))
                yield from mutants_of(part, path)


def mutants_of(part: str, path: Path) -> Iterator[Mutant]:
    source = without_decorators(path.read_text(encoding="utf-8"))
    module, mutations, *_ = create_mutations(str(path), source)

    def mutated(mutation: Any) -> str:
        changed: Any = module.deep_replace(mutation.original_node, mutation.mutated_node)
        return str(changed.code)

    for it in mutations:
        if it.source_span and isinstance(it.contained_by_top_level_function, libcst.FunctionDef):
            yield Mutant(part, str(path), it.source_span.start_line, source, partial(mutated, it))


def functions_in(tree: ast.Module) -> Iterator[tuple[str, ast.FunctionDef]]:
    """A module's functions and methods, by their qualified names."""
    for top in tree.body:
        prefix, nodes = (f"{top.name}.", top.body) if isinstance(top, ast.ClassDef) else ("", [top])
        yield from ((prefix + it.name, it) for it in nodes if isinstance(it, ast.FunctionDef))


def without_decorators(source: str) -> str:
    """Blank out the functions' decorators. The live functions keep theirs."""
    lines = source.splitlines(keepends=True)
    for _, function in functions_in(ast.parse(source)):
        for decorator in function.decorator_list:
            for number in range(decorator.lineno - 1, decorator.end_lineno or 0):
                lines[number] = "\n"
    return "".join(lines)


def code_objects(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from code_objects(inner)


def replace_functions(live: list[FunctionType], tree: ast.Module) -> None:
    """Give the live functions of one module the bodies and defaults that they have in this tree."""
    module = compile(ast.fix_missing_locations(tree), live[0].__code__.co_filename, "exec")
    codes, nodes = {it.co_qualname: it for it in code_objects(module)}, dict(functions_in(tree))
    for function in live:
        if node := nodes.get(function.__code__.co_qualname):
            function.__code__ = codes[function.__code__.co_qualname]
            scope, arguments = function.__globals__, node.args
            function.__defaults__ = tuple(eval(ast.unparse(it), scope) for it in arguments.defaults)
            keywords = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
            function.__kwdefaults__ = {
                name.arg: eval(ast.unparse(value), scope) for name, value in keywords if value
            }


def with_probes(source: str, lines: dict[int, int]) -> ast.Module:
    """Put `_reached(number)` before the statement of each mutant, given its line by its number.

    This tells which tests cover a mutant at a fraction of the cost of tracing them.
    """
    tree, numbers = ast.parse(source), defaultdict(list)
    statements = [it for it in ast.walk(tree) if isinstance(it, ast.stmt)]
    for number, line in lines.items():
        *_, innermost = (it for it in statements if it.lineno <= line <= (it.end_lineno or 0))
        is_default = isinstance(innermost, ast.FunctionDef)
        numbers[innermost.body[0] if is_default else innermost].append(number)  # type: ignore[attr-defined]

    class Prober(ast.NodeTransformer):
        def visit(self, node: Any) -> Any:
            probes = [ast.parse(f"_reached({it})").body[0] for it in numbers.get(node, ())]
            self.generic_visit(node)
            return [*probes, node] if probes else node

    return Prober().visit(tree)  # type: ignore[no-any-return]


def in_fork(job: Callable[[], Any]) -> Any:
    """Do a job in a silent copy of this process. Return its result, or `None` if the copy dies."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    if not (child := os.fork()):
        try:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sender.send(job())
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(0)
    sender.close()
    try:
        return receiver.recv()
    except EOFError:
        return None
    finally:
        os.waitpid(child, 0)


def in_turns(trials: list[Trial], seconds: float) -> list[Trial]:
    """Let the files take turns, each with its fastest test first, for about this many seconds."""
    spent: dict[str, float] = defaultdict(float)
    ends = {}
    for trial in sorted(trials, key=lambda it: it.seconds):
        ends[trial.position] = spent[trial.file] = spent[trial.file] + trial.seconds
    chosen = []
    for trial in sorted(trials, key=lambda it: ends[it.position]):
        if seconds > 0:
            chosen.append(trial)
            seconds -= trial.seconds
    return chosen


class MutationRun:
    """A pytest plugin that runs the collected tests against each mutant."""

    def __init__(self, mutants: list[Mutant], seconds: float) -> None:
        self.mutants, self.seconds = mutants, seconds
        self.killed: Counter[str] = Counter()
        self.live: dict[str, list[FunctionType]] = defaultdict(list)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed:
            raise session.Failed("the tests cannot be collected")
        self.session = session
        for it in gc.get_objects():
            if type(it) is FunctionType:
                self.live[it.__code__.co_filename].append(it)
        gc.freeze()  # or each fork's first collection would copy all memory
        trials = in_fork(self.run_unmutated)
        if trials is None:
            raise session.Failed("the run with no fault planted has crashed")
        for index in sorted({*range(len(session.items))} - {it.position for it in trials}):
            print("left out, since it fails with no fault planted:", session.items[index].nodeid)
        for number, mutant in enumerate(self.mutants):
            covering = in_turns([it for it in trials if number in it.reached], self.seconds)
            if self.dies(mutant, covering):
                self.killed[mutant.part] += 1
            else:
                print("survived" if covering else "not reached", mutant, flush=True)
        return True

    def dies(self, mutant: Mutant, trials: list[Trial]) -> bool:
        """Whether a test fails or hangs with the fault, and passes in the same order without."""
        passed = in_fork(partial(self.count_passes, mutant.path, mutant.mutated(), trials))
        if passed == len(trials):
            return False
        control = trials if passed is None else trials[: passed + 1]
        passed = in_fork(partial(self.count_passes, mutant.path, mutant.original, control))
        return bool(passed == len(control))

    def run_unmutated(self) -> list[Trial]:
        reached: set[int] = set()
        for path, source in {it.path: it.original for it in self.mutants}.items():
            lines = {number: it.line for number, it in enumerate(self.mutants) if it.path == path}
            self.live[path][0].__globals__["_reached"] = reached.add
            replace_functions(self.live[path], with_probes(source, lines))
        trials = []
        for index, test in enumerate(self.session.items):
            reached.clear()
            start = time.process_time()
            if self.passes(test):
                trials.append(Trial(index, test.path.name, time.process_time() - start, {*reached}))
        return trials

    def count_passes(self, path: str, source: str, trials: list[Trial]) -> int:
        """Run the tests on this source of one module, up to the first that fails."""
        replace_functions(self.live[path], ast.parse(source))
        for count, trial in enumerate(trials):
            signal.setitimer(signal.ITIMER_PROF, 5 + 5 * trial.seconds)  # ends an endless loop
            if not self.passes(self.session.items[trial.position]):
                return count
        return len(trials)

    def passes(self, test: pytest.Item) -> bool:
        failures = self.session.testsfailed
        test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
        return self.session.testsfailed == failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--mutants", type=int, default=300, help="the size of the sample")
    parser.add_argument("--seconds", type=float, default=10, help="of tests, for each mutant")
    parser.add_argument("--part", choices=PARTS, help="take the sample from this part alone")
    parser.add_argument("tests", nargs="*", default=TESTS)
    arguments = parser.parse_args()

    population = list(all_mutants([arguments.part] if arguments.part else PARTS))
    sample = random.Random(arguments.seed).sample(population, arguments.mutants)
    run = MutationRun(sorted(sample, key=lambda it: (it.path, it.line)), arguments.seconds)
    os.environ["HYPOTHESIS_PROFILE"] = "unshrunk"
    if status := pytest.main(["-qq", "-s", "--tb=no", "-m", "not slow", *arguments.tests], [run]):
        sys.exit(status)
    for part, count in sorted(Counter(it.part for it in sample).items()):
        print(f"{part}: {run.killed[part]} of {count} died")
    rate = run.killed.total() / len(sample)
    print(f"{rate:.1%} died, of a sample of {len(sample)} from {len(population)} mutants")
    sys.exit(rate < 0.9)


if __name__ == "__main__":
    main()
