"""Connecting to a Dask cluster."""

import logging
import sys
import warnings
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager

from .._util.text import printable
from .._values.errors import UnoError
from .arguments import import_extra

WAIT_FOR_WORKERS_SECONDS = 30


@contextmanager
def dask_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor and its number of threads."""
    distributed = import_extra("distributed", "dask", "--scheduler")
    with warnings.catch_warnings(), ExitStack() as stack:
        logging.disable()  # Dask logs pages about what we say in one line
        stack.callback(logging.disable, logging.NOTSET)
        warnings.showwarning = lambda message, *where, **more: _note(str(message))
        try:
            client = distributed.Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UnoError(f"no Dask scheduler answers at {address}: {error}") from None
        with client:
            if not client.nthreads():
                _note(f"the cluster has no workers; waiting {WAIT_FOR_WORKERS_SECONDS} seconds")
                try:
                    client.wait_for_workers(1, timeout=WAIT_FOR_WORKERS_SECONDS)
                except TimeoutError:
                    raise UnoError(f"no worker has joined; run: dask worker {address}") from None
            yield (
                client.get_executor(pure=False),
                max(1, min(sum(client.nthreads().values()), 1024)),
            )


def _note(text: str) -> None:
    print(f"uno-rules: {printable(text)}", file=sys.stderr)
