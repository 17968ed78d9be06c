"""Reading and writing the file of a record."""

import os
import tempfile
from pathlib import Path

from .._config.json_files import read_file
from .._plugins.variant import Plugins
from .._saving.envelope import RECORD
from .._saving.records import Record
from .._values.errors import SaveError, UnoError


def read_record(path: str, plugins: Plugins) -> Record:
    """Open a record, or raise a `SaveError` that names the file."""
    try:
        return Record.loads(read_file(path, RECORD.max_bytes), plugins=plugins)
    except UnoError as error:
        raise SaveError(f"{path}: {error}") from error


def write_record(record: Record, path: str) -> None:
    """Replace the file in one step, so that a crash leaves either the old save or the new."""
    target = Path(path).resolve()
    try:
        handle, name = tempfile.mkstemp(prefix=f".{target.name}.", dir=target.parent)
        try:
            with os.fdopen(handle, "w", encoding="utf-8") as file:
                file.write(record.dumps())
                file.flush()
                os.fsync(handle)
            Path(name).replace(target)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise SaveError(f"{path}: cannot be written: {error.strerror}") from error
