"""Our own process pool: its workers die with their parent, and its failures name their cause."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

from .._values.errors import UnoError


def usable_cores() -> int:
    allowed = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return min(len(allowed) or os.cpu_count() or 1, 61)  # Windows allows no more


@contextmanager
def process_pool(jobs: int) -> Iterator[ProcessPoolExecutor]:
    if getattr(multiprocessing.current_process(), "_inheriting", False):
        # We are a worker that is importing an unguarded script. Our parent explains that, once.
        os._exit(1)
    is_forked = multiprocessing.get_start_method() == "fork"
    script = getattr(sys.modules["__main__"], "__file__", None)
    if not is_forked and script == "<stdin>":
        raise UnoError("workers cannot import a script that was piped in; save it, or use jobs=1")
    try:
        with ProcessPoolExecutor(jobs, initializer=_prepare_worker) as pool:
            yield pool
    except (BrokenExecutor, EOFError, ConnectionError) as error:
        if is_forked and not isinstance(error, BrokenExecutor):
            raise
        unguarded = (
            ". Workers import your script again here, so put its work under "
            '`if __name__ == "__main__":`'
        )
        cure = "; try again with one job" if is_forked or not script else unguarded
        raise WorkerDied(f"a worker process died{cure}") from None


class WorkerDied(UnoError, BrokenProcessPool):
    """Callers may catch it as either."""


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
