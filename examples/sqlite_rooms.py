"""Rooms that live in SQLite. Any number of processes can serve them from one file."""

import sqlite3
import time
from collections.abc import Callable

from uno_rules.hosting import Message, Room

Request = Callable[[Room, float], list[Message]]


def connect(path: str) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=60, isolation_level=None)
    database.execute("CREATE TABLE IF NOT EXISTS rooms (id TEXT PRIMARY KEY, save, deadline)")
    return database


def call(database: sqlite3.Connection, room_id: str, request: Request) -> list[Message]:
    """Load a room, make one call on it, and save it. Send the messages after this returns."""
    with database:  # commits, or rolls back if anything is raised
        database.execute("BEGIN IMMEDIATE")  # other writers wait from here on
        row = database.execute("SELECT save FROM rooms WHERE id = ?", [room_id]).fetchone()
        room = Room.loads(row[0], keep_timers=True) if row else Room(joining="next_round")
        messages = request(room, time.time())
        saved = [room_id, room.dumps(), room.deadline]
        database.execute("REPLACE INTO rooms VALUES (?, ?, ?)", saved)
    return messages


def tick_due_rooms(database: sqlite3.Connection) -> dict[str, list[Message]]:
    """Call this every second. If another process got to a room first, its tick does nothing."""
    due = database.execute("SELECT id FROM rooms WHERE deadline <= ?", [time.time()]).fetchall()
    return {room_id: call(database, room_id, Room.tick) for (room_id,) in due}
