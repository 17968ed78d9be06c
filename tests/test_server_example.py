import asyncio
import importlib.util
import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import uno_rules as uno

SERVER = Path(__file__).parents[1] / "examples" / "server.py"


@contextmanager
def running(folder):
    with subprocess.Popen([sys.executable, SERVER, folder, "0"], stdout=subprocess.PIPE) as server:
        try:
            yield f"ws://127.0.0.1:{int(server.stdout.readline().split()[-1])}"
        finally:
            server.kill()


def exchange(client, **message):
    client.send(json.dumps(message))
    return json.loads(client.recv(timeout=10))


def saved(folder):
    return uno.Record.loads((folder / "match.json").read_text())


def test_a_table_is_guarded_and_survives_a_crash(tmp_path):
    with running(tmp_path) as address, connect(address, proxy=None) as client:
        tokens = json.loads((tmp_path / "tokens.json").read_text())
        state = saved(tmp_path).state
        seat, other = state.turn, state.next_seat(state.turn)
        assert exchange(client, token=tokens[seat]) == {
            "seen": 0,
            "views": [state.view(seat).to_dict()],
        }

        move = str(state.default_action())
        for request in (
            {"action": "leave", "ply": 0},
            {"action": f"{other} draw", "ply": 0},
            {"action": move},
            {"action": move, "ply": None},
        ):
            assert exchange(client, **request)["refused"] == "bad_request"
        assert exchange(client, action=move, ply=0)["views"][0]["ply"] == 1
        assert exchange(client, action=move, ply=0)["refused"] == "stale"

        with (
            connect(address, proxy=None) as stranger,
            pytest.raises(ConnectionClosed, match="1008"),
        ):
            exchange(stranger, token="guess")

    with running(tmp_path) as address, connect(address, proxy=None) as client:
        missed = [state.apply(move).view(other).to_dict()]
        assert exchange(client, token=tokens[other], seen=0) == {"seen": 1, "views": missed}


def test_an_abandoned_table_ends(tmp_path):
    spec = importlib.util.spec_from_file_location("server", SERVER)
    server = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(server)

    async def abandon():
        table = server.Table(tmp_path, turn_seconds=0.001)
        while not table.record.state.is_over:
            await asyncio.sleep(0.01)

    asyncio.run(asyncio.wait_for(abandon(), 30))
    assert sum(action.by_host for action in saved(tmp_path).actions) == 2


def test_the_example_is_under_100_lines():
    assert len(SERVER.read_text().splitlines()) < 100
