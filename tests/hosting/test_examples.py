"""The websocket server and the chat bot in `examples/`, run as a user would."""

import asyncio
import json
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from room_helpers import EXAMPLES, example
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from helpers import EDITIONS
from uno_rules.hosting import Room


@contextmanager
def running(folder):
    """Run the server, which must log nothing, and give a function that connects a player."""
    command, pipe = [sys.executable, EXAMPLES / "server.py", folder, "0"], subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe) as server, ExitStack() as clients:
        try:
            address = f"ws://127.0.0.1:{int(server.stdout.readline().split()[-1])}"
            tokens = json.loads((folder / "tokens.json").read_text())

            def player(number, **hello):
                client = clients.enter_context(connect(address, proxy=None, max_queue=None))
                client.send(json.dumps({"token": [*tokens, "guess"][number], **hello}))
                return client

            yield player
        finally:
            server.kill()
        assert server.stderr.read() == b""


def next_view(client):
    while not (views := json.loads(client.recv(timeout=10))["views"]):
        pass
    return views[-1]


def refusal(client, frame):
    client.send(frame if isinstance(frame, str) else json.dumps(frame))
    while not (
        refused := [it for it in json.loads(client.recv(timeout=10))["messages"] if it["refusal"]]
    ):
        pass
    return refused[0]["refusal"], refused[0]["text"]


def test_a_table_is_guarded_and_survives_a_crash(tmp_path):
    with running(tmp_path) as player:
        clients = [player(0), player(1), player(2)]
        views = list(map(next_view, clients))
        number = next(n for n, it in enumerate(views) if it["seat"] == it["turn"])
        client, move = clients[number], views[number]["legal_actions"][0]
        for frame in ({"action": move}, {"action": move, "ply": None}, "[" * 1500, "[]", "{"):
            assert refusal(client, frame) == ("bad_request", 'Send {"action": ..., "ply": ...}.')
        assert "only a host" in refusal(client, {"action": "leave", "ply": 0})[1]
        assert refusal(client, {"action": move, "ply": "0"})[0] == "wrong_type"
        clients[number - 1].close_socket()
        with pytest.raises(ConnectionClosed, match="1008"):
            player(3).recv(timeout=10)
        client.send(json.dumps({"action": move, "ply": 0}))
        view = next_view(client)
        assert view["ply"] == 1 and refusal(client, {"action": move, "ply": 0})[0] == "stale"
    with running(tmp_path) as player:
        assert next_view(player(number, seen=0)) == view


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_client_for_the_base_game_plays_an_edition(tmp_path, edition):
    (tmp_path / "house.toml").write_text(f'preset = "{edition}"\nmax_rounds = 1')
    with running(tmp_path) as player:
        clients = [player(0), player(1), player(2)]
        while not (views := list(map(next_view, clients)))[0]["is_over"]:
            number = next(n for n, it in enumerate(views) if it["seat"] == it["turn"])
            move = {"action": views[number]["legal_actions"][0], "ply": views[number]["ply"]}
            clients[number].send(json.dumps(move))
    assert Room.loads((tmp_path / "room.json").read_text()).state.rules.edition.name == edition


def test_an_abandoned_table_ends_although_every_save_fails(tmp_path, capsys):
    async def abandon():
        server = example("server").Server(tmp_path, turn_seconds=0.001)
        (tmp_path / "room.new").mkdir()
        await asyncio.sleep(0.02)
        assert server.room.state is None
        for player in range(3):
            server.room.join(player, "", server.loop.time())
        server.publish(server.room.start(server.loop.time()))
        while not server.room.state.is_over:
            await asyncio.sleep(0.01)

    asyncio.run(asyncio.wait_for(abandon(), 30))
    assert capsys.readouterr().err.count("Not saved") > 3


def test_the_chat_bot_plays_and_resumes(tmp_path):
    def chat(*lines):
        command = [sys.executable, "-X", "utf8", EXAMPLES / "chat_bot.py", "es"]
        return subprocess.check_output(
            command, input="\n".join(lines), cwd=tmp_path, encoding="utf-8"
        )

    dealt = chat("Ana: unirse", "Bo: join", "Ana: empezar")
    assert "[to 'Ana']" in dealt and "Mano: " in dealt
    assert " roba " in chat("Ana: robar", "Bo: robar") or " elige " in chat("Ana: rojo", "Bo: rojo")
