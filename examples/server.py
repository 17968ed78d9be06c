"""One table over websockets: `python server.py FOLDER [PORT]`. Needs `pip install websockets`."""

import asyncio
import json
import secrets
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

import uno_rules as uno
from uno_rules.hosting import Message, Room

PLAYERS = 3


@dataclass
class Client:
    """A connected player. `seen` is `room.moves` as of the last views that it was sent."""

    player: int
    seen: int | None


class Server:
    """Connects a room to its clients. No call on the room awaits, so moves never interleave."""

    def __init__(self, folder: Path, turn_seconds: float = 30) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.tokens = read_or_make_tokens(folder / "tokens.json")
        self.save_file = folder / "room.json"
        if self.save_file.exists():
            self.room = Room.loads(self.save_file.read_bytes())
        else:
            rules = read_or_make_rules(folder / "house.toml")
            self.room = Room(rules, turn_seconds=turn_seconds, joining="next_round")
        self.clients: dict[ServerConnection, Client] = {}
        self.loop = asyncio.get_running_loop()
        self.timer: asyncio.TimerHandle | None = None

    async def talk_to(self, connection: ServerConnection) -> None:
        """Serve one connection: a greeting with a token, and then moves."""
        try:
            greeting = parse_frame(await asyncio.wait_for(connection.recv(), timeout=10))
            player = self.player_with(greeting.get("token"))
            if player is None:
                await connection.close(1008, 'begin with {"token": ..., "seen": ...}')
                return
            seen = greeting.get("seen")
            is_back = type(seen) is int and 0 < seen <= self.room.moves
            self.clients[connection] = Client(player, seen if is_back else None)
            self.admit(player)
            async for frame in connection:
                self.publish(self.take_move(player, parse_frame(frame)))
        except (ConnectionClosed, TimeoutError):
            pass
        finally:
            self.clients.pop(connection, None)

    def player_with(self, token: object) -> int | None:
        """The number of the player who has this token, if anybody has."""
        for player, known in enumerate(self.tokens):
            if secrets.compare_digest(ascii(known), ascii(token)):
                return player
        return None

    def admit(self, player: int) -> None:
        """Seat a player or catch one up, and start the match once everybody is there."""
        self.publish(self.room.join(player, f"Player {player + 1}", self.loop.time()))
        if self.room.state is None and len(self.room.players) == len(self.tokens):
            self.publish(self.room.start(self.loop.time()))

    def take_move(self, player: int, request: dict[str, Any]) -> list[Message]:
        if request.get("action") is None or request.get("ply") is None:
            return [Message(player, 'Send {"action": ..., "ply": ...}.', refusal="bad_request")]
        return self.room.act(player, request["action"], self.loop.time(), ply=request["ply"])

    def tick(self) -> None:
        self.publish(self.room.tick(self.loop.time()))

    def publish(self, messages: list[Message]) -> None:
        """After each call on the room: set the timer, save, and tell every client."""
        if self.timer:
            self.timer.cancel()
        if self.room.deadline is not None:
            self.timer = self.loop.call_at(self.room.deadline, self.tick)
        self.save()
        for connection, client in self.clients.items():
            views = [view.to_dict() for view in self.room.views(client.player, client.seen)]
            told = [
                {"text": message.text, "refusal": message.refusal}
                for message in messages
                if message.to in (None, client.player)
            ]
            if views or told:
                frame = {"seen": self.room.moves, "views": views, "messages": told}
                broadcast([connection], json.dumps(frame))  # never waits for a slow client
            if views:
                client.seen = self.room.moves

    def save(self) -> None:
        """Replace the save in one step, so that a crash cannot leave half a file."""
        draft = self.save_file.with_suffix(".new")
        try:
            draft.write_text(self.room.dumps())
            draft.replace(self.save_file)
        except OSError as error:
            print(f"Not saved, but play goes on: {error}", file=sys.stderr)


def read_or_make_tokens(path: Path) -> list[str]:
    """One secret for each player."""
    if not path.exists():
        path.write_text(json.dumps([secrets.token_urlsafe() for _ in range(PLAYERS)]))
    return list(json.loads(path.read_text()))


def read_or_make_rules(path: Path) -> uno.Rules:
    if not path.exists():
        path.write_text('preset = "classic"\n')
    return uno.load_rules(path)


def parse_frame(frame: str | bytes) -> dict[str, Any]:
    """The JSON object in a frame. Anything else counts as an empty one."""
    try:
        data = json.loads(frame)
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


async def main(folder: str, port: str = "8765") -> None:
    server = Server(Path(folder))
    async with serve(server.talk_to, "127.0.0.1", int(port), max_size=2000) as listener:
        print(f"Listening on {listener.sockets[0].getsockname()[1]}", flush=True)
        await listener.serve_forever()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        asyncio.run(main(*sys.argv[1:]))
