"""Running batches of matches on workers: our own process pool, or any executor such as Dask's.

Most of this turns the ways in which a worker can fail into errors that name the cause.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent import futures
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache, partial
from hashlib import sha256
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

from .._storage.pickles import CallOnUnpickle
from .._text import printable
from .._values.errors import ConfigError, PluginError, UnoError
from ._matches import Outcome, RunSettings, play_batch

_MOST_JOBS_ON_WINDOWS = 61  # `ProcessPoolExecutor` refuses more there
_DASK_POLL_SECONDS = 5
_IMPORT_ADVICE = "define it at the top level of a module that workers can import, or use one job"


def play_batches(
    run: RunSettings, batches: Iterator[range], jobs: int, executor: Executor | None
) -> Generator[list[Outcome], None, None]:
    """The outcomes of each batch in order, from the executor, a new pool or this process."""
    if executor is not None:
        yield from _play_on(executor, run, batches, jobs)
    elif jobs > 1:
        with _process_pool(jobs) as pool:
            yield from _play_on(pool, run, batches, jobs)
    else:
        yield from (play_batch(run, batch) for batch in batches)


def _play_on(
    executor: Executor, run: RunSettings, batches: Iterator[range], jobs: int
) -> Iterator[list[Outcome]]:
    """Keep only a few batches submitted at a time, so that memory does not grow with the run."""
    submit = _submitter(executor, run)
    most_pending, pending = max(16, 4 * jobs), deque[Future[list[Outcome]]]()
    try:
        while True:
            pending.extend(map(submit, islice(batches, most_pending - len(pending))))
            if not pending:
                return
            _watch_dask_cluster(executor, pending[0])
            yield pending[0].result()
            pending.popleft()
    except PluginError:
        raise
    except UnoError as error:  # it names the cause, so the worker's traceback is only noise
        raise error.with_traceback(None) from None
    except ImportError as error:
        raise UnoError(
            f"a worker lacks a module, or has another version of uno-rules: {error}; "
            "install the same packages on every worker"
        ) from None
    except Exception as error:
        is_from_dask = type(error).__module__.startswith("distributed")
        if is_from_dask or isinstance(error, futures.CancelledError):
            cause = printable(f"{type(error).__name__}: {error}"[:200])
            raise UnoError(f"the scheduler or its workers were lost: {cause}") from None
        raise
    finally:
        for future in pending:
            future.cancel()


def _watch_dask_cluster(executor: Executor, future: Future[list[Outcome]]) -> None:
    """Wait for a future of Dask, warning if there are no workers and raising if no scheduler.

    Dask itself would wait in silence. Other executors are not watched.
    """
    client, has_warned = getattr(executor, "_client", None), False
    while client is not None and hasattr(client, "nthreads"):
        with suppress(TimeoutError):
            future.exception(_DASK_POLL_SECONDS)
            return
        if client.status != "running":
            raise futures.CancelledError("the scheduler no longer answers")
        if not has_warned and not client.nthreads():
            warnings.warn("the cluster has no workers; waiting for one", stacklevel=1)
            has_warned = True


# Our own process pool


def usable_cores() -> int:
    allowed = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return len(allowed) or os.cpu_count() or 1


@contextmanager
def _process_pool(jobs: int) -> Iterator[ProcessPoolExecutor]:
    """A pool whose workers end with their parent, and whose failures name their cause."""
    if getattr(multiprocessing.current_process(), "_inheriting", False):
        # We are a worker that is importing an unguarded script. Our parent explains that, once.
        os._exit(1)
    is_forked = multiprocessing.get_start_method() == "fork"
    script = getattr(sys.modules["__main__"], "__file__", None)
    if not is_forked and script == "<stdin>":
        raise UnoError("workers cannot import a script that was piped in; save it, or use jobs=1")
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_JOBS_ON_WINDOWS)
    try:
        with ProcessPoolExecutor(jobs, initializer=_prepare_worker) as pool:
            yield pool
    except (futures.BrokenExecutor, EOFError, ConnectionError) as error:
        if is_forked and not isinstance(error, futures.BrokenExecutor):
            raise
        if is_forked or not script:
            raise UnoError("a worker process died; try again with one job") from None
        raise UnoError(
            "a worker process died. Workers import your script again here, so put its work under "
            '`if __name__ == "__main__":`'
        ) from None


def _prepare_worker() -> None:
    """Make a worker end quietly on Ctrl-C, and when its parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


# Sending work to another process, which must run the same code as this one


def _submitter(executor: Executor, run: RunSettings) -> Callable[[range], Future[list[Outcome]]]:
    """A function that submits one batch of the run to the executor."""
    is_local = isinstance(executor, ProcessPoolExecutor)
    pickled = None if isinstance(executor, ThreadPoolExecutor) else _pickle_run(run, is_local)
    if pickled is None:
        return partial(executor.submit, partial(play_batch, run))
    hashes = {} if is_local else {name: _source_hash(name) for name in _modules_used_by(run)}

    def submit(batch: range) -> Future[list[Outcome]]:
        # Any Python can receive `pickle.loads`, so a worker that lacks us fails in the task itself.
        task = CallOnUnpickle(_play_pickled_run, hashes, pickled, batch)
        return executor.submit(pickle.loads, pickle.dumps(task))

    return submit


def _pickle_run(run: RunSettings, is_local: bool) -> bytes | None:
    """Pickle the run, or give `None` to let an executor that is not ours try its own way."""
    try:
        if is_local or not find_spec("cloudpickle"):
            return pickle.dumps(run)
        import cloudpickle  # it comes with Dask, and can send what a notebook defines

        return bytes(cloudpickle.dumps(run))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        if not is_local:
            return None
        raise ConfigError(
            f"a bot or plugin cannot be sent to workers: {printable(str(error))}; {_IMPORT_ADVICE}"
        ) from None


def _play_pickled_run(hashes: dict[str, str | None], pickled: bytes, batch: range) -> list[Outcome]:
    """On a worker: check that its modules have these source hashes, and play the batch."""
    for name, wanted in hashes.items():
        if wanted and (found := _source_hash(name)) != wanted:
            fault = "has another version of" if found else "lacks"
            raise UnoError(f"a worker {fault} {name}; install the same on every worker")
    try:
        run = pickle.loads(pickled)
    except (AttributeError, ImportError) as error:
        message = f"a worker cannot find a bot or plugin: {error}; {_IMPORT_ADVICE}"
        raise ConfigError(message) from None
    return play_batch(run, batch)


def _modules_used_by(run: RunSettings) -> list[str]:
    """Our package, the plugins' packages, and the modules of the user's bots."""
    names = ["uno_rules"]
    names += [type(plugin).__module__.partition(".")[0] for plugin in run.rules.plugins]
    for spec in run.bots.values():
        if not isinstance(spec, str):
            names.append(getattr(getattr(spec, "func", spec), "__module__", "__main__"))
        elif ":" in spec:
            names.append(spec.partition(":")[0])
    return [name for name in names if name != "__main__" and name in sys.modules]


@cache
def _source_hash(module: str) -> str | None:
    """A hash of a module's or package's source, which may change while its version does not."""
    try:
        spec = find_spec(module)
    except (ImportError, ValueError):
        return None
    if not spec or not spec.origin or not (origin := Path(spec.origin)).is_file():
        return None
    files = origin.parent.rglob("*.py") if spec.submodule_search_locations else [origin]
    digests = [sha256(file.read_bytes().replace(b"\r\n", b"\n")).digest() for file in files]
    return sha256(b"".join(sorted(digests))).hexdigest()
