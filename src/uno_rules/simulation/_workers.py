"""Sharing batches of matches out among workers, and saying what went wrong there."""

import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError, Executor, Future
from itertools import islice

from .._util.text import printable
from .._values.errors import PluginError, UnoError
from ._matches import Outcome, Setup, play_batch
from ._parcels import Task, task_maker
from ._pool import process_pool

_PATIENCE_SECONDS = 5


def play_batches(
    setup: Setup, batches: Iterator[range], jobs: int, executor: Executor | None
) -> Generator[list[Outcome], None, None]:
    if executor is not None:
        yield from _in_order(executor, task_maker(setup, executor), batches, jobs)
    elif jobs > 1:
        with process_pool(jobs) as pool:
            yield from _in_order(pool, task_maker(setup, pool), batches, jobs)
    else:
        yield from (play_batch(setup, batch) for batch in batches)


def _in_order(
    executor: Executor,
    task_of: Callable[[range], Task],
    batches: Iterator[range],
    jobs: int,
) -> Iterator[list[Outcome]]:
    """Only a few batches are ever in flight, so memory does not grow with the matches."""
    in_flight, pending = max(16, 4 * jobs), deque[Future[list[Outcome]]]()
    try:
        while True:
            for batch in islice(batches, in_flight - len(pending)):
                pending.append(executor.submit(*task_of(batch)))
            if not pending:
                return
            yield _result(pending[0], executor)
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
        if isinstance(error, CancelledError) or _is_from_dask(error):
            cause = printable(f"{type(error).__name__}: {error}"[:200])
            raise UnoError(f"the scheduler or its workers were lost: {cause}") from None
        raise
    finally:
        for future in pending:
            future.cancel()


def _result(future: "Future[list[Outcome]]", executor: Executor) -> list[Outcome]:
    """Dask would wait in silence for workers, or for a scheduler that has gone."""
    client, has_warned = getattr(executor, "_client", None), False
    while hasattr(client, "nthreads") and not _is_done_soon(future):
        assert client is not None
        if client.status != "running":
            raise CancelledError("the scheduler no longer answers")
        if not has_warned and (has_warned := not client.nthreads()):
            warnings.warn("the cluster has no workers; waiting for one", stacklevel=1)
    return future.result()


def _is_done_soon(future: "Future[list[Outcome]]") -> bool:
    try:
        future.exception(_PATIENCE_SECONDS)
    except TimeoutError:
        return False
    return True


def _is_from_dask(error: Exception) -> bool:
    return type(error).__module__.startswith("distributed")
