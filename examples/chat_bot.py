"""A group-chat bot: `python chat_bot.py [LANG]`. The terminal is the chat: type `Ann: join`."""

import queue
import sys
import threading
import time
from itertools import chain
from pathlib import Path

import uno_rules as uno
from uno_rules.hosting import Room

SAVE = Path("room.json")
RULES = uno.Rules.from_dict({"preset": "classic", "max_rounds": 1, "variants": ["play_on"]})
room = Room.loads(SAVE.read_bytes()) if SAVE.exists() else Room(RULES, lang=[*sys.argv, "en"][1])

# With a real chat service, these two lines and the `print` are all that changes.
inbox: queue.Queue[str | None] = queue.Queue()
threading.Thread(target=lambda: [*map(inbox.put, chain(sys.stdin, [None]))], daemon=True).start()

while True:
    try:
        if (line := inbox.get(timeout=1)) is None:
            break
        sender, _, text = line.partition(":")
        messages = room.receive(sender[:40], text, time.time(), name=sender)
    except queue.Empty:
        messages = room.tick(time.time())
    for message in messages:
        print(f"[to {'the group' if message.to is None else repr(message.to)}]\n{message.text}\n")
    if messages:
        SAVE.with_suffix(".new").write_text(room.dumps())
        SAVE.with_suffix(".new").replace(SAVE)
