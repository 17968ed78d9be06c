import io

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
