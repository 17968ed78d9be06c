"""Connecting to a Dask cluster."""

import logging
import warnings
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager

from .._values.errors import UnoError
from .arguments import import_extra
from .terminal import note

WAIT_FOR_WORKERS_SECONDS = 30


@contextmanager
def dask_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """Connect to a Dask scheduler, and yield its executor and its number of threads."""
    distributed = import_extra("distributed", "dask", "--scheduler")
    with warnings.catch_warnings(), ExitStack() as stack:
        logging.disable()  # Dask logs pages about what we say in one line
        stack.callback(logging.disable, logging.NOTSET)
        warnings.showwarning = lambda message, *where, **more: note(str(message))
        try:
            client = distributed.Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UnoError(f"no Dask scheduler answers at {address}: {error}") from None
        with client:
            if not client.nthreads():
                note(f"the cluster has no workers; waiting {WAIT_FOR_WORKERS_SECONDS} seconds")
                try:
                    client.wait_for_workers(1, timeout=WAIT_FOR_WORKERS_SECONDS)
                except TimeoutError:
                    raise UnoError(f"no worker has joined; run: dask worker {address}") from None
            threads = sum(client.nthreads().values())
            yield client.get_executor(pure=False), max(1, min(threads, 1024))
