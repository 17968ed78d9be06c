import io
import subprocess
import sys
from pathlib import Path

import pytest

from uno_rules._cli import main


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs the command in an empty folder. Gives its output, or with `fails` its one error line."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed="", fails=False):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        assert (status, len(err.splitlines())) == ((2, 1) if fails else (0, 0)), err
        return err if fails else out

    return run


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    subprocess.run(command, cwd=Path(__file__).parents[1], check=True)
    return folder
