"""Packing work for another process, which must run the same code as this one."""

import pickle
import sys
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache, partial
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from .._util.pickling import CallOnUnpickle
from .._util.text import printable
from .._values.errors import ConfigError, UnoError
from ._matches import Outcome, Setup, play_batch

_CURE = "define it at the top level of a module that workers can import, or use one job"

Task = tuple[Callable[..., list[Outcome]], object]


def task_maker(setup: Setup, executor: Executor) -> Callable[[range], Task]:
    """Gives the function and the argument to submit for a batch."""
    is_local = isinstance(executor, ProcessPoolExecutor)
    parcel = None if isinstance(executor, ThreadPoolExecutor) else _packed(setup, is_local)
    if parcel is None:
        return lambda batch: (partial(play_batch, setup), batch)
    versions = {} if is_local else {name: _fingerprint(name) for name in _modules_of(setup)}
    # Any Python can receive `pickle.loads`, so a worker that lacks us fails in the task itself.
    return lambda batch: (
        pickle.loads,
        pickle.dumps(CallOnUnpickle(_unpack_and_play, versions, parcel, batch)),
    )


def _packed(setup: Setup, is_local: bool) -> bytes | None:
    """cloudpickle comes with Dask, and can send what a notebook defines."""
    try:
        if is_local or not find_spec("cloudpickle"):
            return pickle.dumps(setup)
        import cloudpickle

        return bytes(cloudpickle.dumps(setup))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        if not is_local:
            return None  # that executor may have a way of its own
        cause = printable(str(error))
        raise ConfigError(f"a bot or plugin cannot be sent to workers: {cause}; {_CURE}") from None


def _unpack_and_play(versions: dict[str, str | None], parcel: bytes, batch: range) -> list[Outcome]:
    for name, wanted in versions.items():
        if wanted and (found := _fingerprint(name)) != wanted:
            fault = "has another version of" if found else "lacks"
            raise UnoError(f"a worker {fault} {name}; install the same on every worker")
    try:
        setup = pickle.loads(parcel)
    except (AttributeError, ImportError) as error:
        raise ConfigError(f"a worker cannot find a bot or plugin: {error}; {_CURE}") from None
    return play_batch(setup, batch)


def _modules_of(setup: Setup) -> list[str]:
    """Ours and the plugins' whole packages, and the modules of the user's bots."""
    names = ["uno_rules", *(type(it).__module__.partition(".")[0] for it in setup.rules._plugins)]
    for spec in (entrant.spec for entrant in setup.lineup):
        if not isinstance(spec, str):
            names.append(getattr(getattr(spec, "func", spec), "__module__", "__main__"))
        elif ":" in spec:
            names.append(spec.partition(":")[0])
    return [name for name in names if name != "__main__" and name in sys.modules]


@cache
def _fingerprint(module: str) -> str | None:
    """Of the source, since a version number need not change with it."""
    try:
        spec = find_spec(module)
    except (ImportError, ValueError):
        return None
    if not spec or not spec.origin or not (origin := Path(spec.origin)).is_file():
        return None
    files = origin.parent.rglob("*.py") if spec.submodule_search_locations else [origin]
    digests = [sha256(it.read_bytes().replace(b"\r\n", b"\n")).digest() for it in files]
    return sha256(b"".join(sorted(digests))).hexdigest()
