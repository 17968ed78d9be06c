"""One table over websockets: `python server.py FOLDER [PORT]`. Needs `pip install websockets`."""

import asyncio
import json
import secrets
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

import uno_rules as uno
from uno_rules.hosting import Message, Room


class Server:
    def __init__(self, folder: Path, players: int = 3, turn_seconds: float = 30) -> None:
        self.save, tokens = folder / "room.json", folder / "tokens.json"
        if not tokens.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            tokens.write_text(json.dumps([secrets.token_urlsafe() for _ in range(players)]))
        if not (config := folder / "house.toml").exists():
            config.write_text('preset = "classic"\n')
        self.room = Room(uno.load_rules(config), turn_seconds=turn_seconds)
        if self.save.exists():
            self.room = Room.loads(self.save.read_bytes())
        self.tokens: list[str] = json.loads(tokens.read_text())
        self.clients: dict[ServerConnection, tuple[int, int | None]] = {}  # player, moves seen
        self.loop = asyncio.get_running_loop()
        self.timer = self.loop.call_soon(lambda: None)

    def tick(self) -> None:
        self.deliver(self.room.tick(self.loop.time()))

    def deliver(self, messages: list[Message]) -> None:
        """Nothing is awaited here, so two moves never interleave."""
        self.timer.cancel()
        if (deadline := self.room.deadline) is not None:
            self.timer = self.loop.call_at(deadline, self.tick)
        try:
            self.save.with_suffix(".new").write_text(self.room.dumps())
            self.save.with_suffix(".new").replace(self.save)
        except OSError as error:
            print(f"Not saved, but play goes on: {error}", file=sys.stderr)
        for client, (player, seen) in self.clients.items():
            views = [view.to_dict() for view in self.room.views(player, seen)]
            own = [it for it in messages if it.to in (None, player)]
            told = [{"text": it.text, "refusal": it.refusal} for it in own]
            if views or told:
                frame = {"seen": self.room.moves, "views": views, "messages": told}
                broadcast([client], json.dumps(frame))  # never waits for a slow client
            self.clients[client] = player, self.room.moves if self.room.state else None

    async def talk_to(self, client: ServerConnection) -> None:
        with suppress(ConnectionClosed, TimeoutError):
            hello = table_in(await asyncio.wait_for(client.recv(), 10))
            token, seen = ascii(hello.get("token")), hello.get("seen")
            fits = [secrets.compare_digest(ascii(it), token) for it in self.tokens]
            if not any(fits):
                await client.close(1008, 'begin with {"token": ..., "seen": ...}')
                return
            player = fits.index(True)
            is_back = type(seen) is int and 0 < seen <= self.room.moves
            self.clients[client] = player, seen if is_back else None
            self.deliver(self.room.join(player, f"Player {player + 1}", self.loop.time()))
            if not self.room.state and len(self.room.players) == len(self.tokens):
                self.deliver(self.room.start(self.loop.time()))
            async for frame in client:
                self.deliver(self.obey(player, table_in(frame)))
        self.clients.pop(client, None)

    def obey(self, player: int, request: dict[str, Any]) -> list[Message]:
        if request.get("action") is None or request.get("ply") is None:
            return [Message(player, 'Send {"action": ..., "ply": ...}.', refusal="bad_request")]
        return self.room.act(player, request["action"], self.loop.time(), ply=request["ply"])


def table_in(frame: str | bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(frame), dict):
            return data
    return {}


async def main(folder: str, port: str = "8765") -> None:
    async with serve(Server(Path(folder)).talk_to, "127.0.0.1", int(port), max_size=2000) as server:
        print(f"Listening on {server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        asyncio.run(main(*sys.argv[1:]))
