"""One table over websockets: `python server.py FOLDER [PORT]`. Needs `pip install websockets`."""

import asyncio
import json
import secrets
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

from websockets.asyncio.server import ServerConnection, broadcast, serve

import uno_rules as uno


class Table:
    def __init__(self, folder: Path, players: int = 3, turn_seconds: float = 30) -> None:
        self.save, tokens = folder / "match.json", folder / "tokens.json"
        if not self.save.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            tokens.write_text(json.dumps([secrets.token_urlsafe() for _ in range(players)]))
            self.store(uno.Record.start(uno.Rules.from_dict({"preset": "classic"}), players))
        self.record = uno.Record.loads(self.save.read_text())
        self.tokens: list[str] = json.loads(tokens.read_text())
        self.clients: dict[ServerConnection, int] = {}
        self.turn_seconds, self.missed_turns = turn_seconds, Counter[int]()
        self.start_timer()

    def store(self, record: uno.Record) -> None:
        draft = self.save.with_suffix(".new")
        draft.write_text(record.dumps())
        draft.replace(self.save)
        self.record = record

    def move(self, action: uno.Action, ply: int) -> None:
        """Nothing is awaited here, so two moves never interleave."""
        self.store(self.record.apply(action, ply=ply))
        for client, seat in self.clients.items():
            self.send(client, self.record.state.view(seat))
        if self.record.state.ply != ply:
            self.timer.cancel()
            self.start_timer()

    def send(self, client: ServerConnection, *views: uno.View) -> None:
        data = {"seen": len(self.record.actions), "views": [view.to_dict() for view in views]}
        broadcast([client], json.dumps(data))  # never waits for a slow client

    def start_timer(self) -> None:
        self.timer = asyncio.get_running_loop().call_later(self.turn_seconds, self.time_out)

    def time_out(self) -> None:
        state = self.record.state
        if not state.is_over:
            self.missed_turns[state.turn] += 1
            has_gone = self.missed_turns[state.turn] > 3
            self.move(uno.Leave(state.turn) if has_gone else state.default_action(), state.ply)

    async def talk_to(self, client: ServerConnection) -> None:
        try:
            hello = json.loads(await asyncio.wait_for(client.recv(), 10))
            (seat,) = (
                n for n, it in enumerate(self.tokens) if secrets.compare_digest(it, hello["token"])
            )
            missed = self.record.views(seat, since=hello["seen"]) if "seen" in hello else ()
        except (ValueError, LookupError, TypeError, TimeoutError):
            return await client.close(1008, 'begin with {"token": ..., "seen": ...}')
        self.clients[client] = seat
        try:
            self.send(client, *missed or [self.record.state.view(seat)])
            async for message in client:
                try:
                    self.obey(seat, json.loads(message))
                except (ValueError, LookupError, TypeError) as error:
                    code = getattr(error, "code", "bad_request")
                    await client.send(json.dumps({"refused": code, "message": str(error)}))
        finally:
            del self.clients[client]

    def obey(self, seat: int, request: dict[str, str | int]) -> None:
        action, ply = uno.parse_action(str(request["action"]), seat=seat), request["ply"]
        if action.by_host or not isinstance(ply, int):
            raise ValueError("send one of your legal actions, and the ply of your view")
        self.move(action, ply)
        self.missed_turns[seat] = 0


async def main(folder: str, port: str = "8765") -> None:
    table = Table(Path(folder))
    async with serve(table.talk_to, "127.0.0.1", int(port), max_size=2000) as server:
        print(f"Listening on {server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        asyncio.run(main(*sys.argv[1:]))
