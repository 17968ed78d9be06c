"""A stand-in for Telegram's Bot API, on 127.0.0.1, that enforces Telegram's limits."""

import json
import threading
import time
from collections import Counter, defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import NamedTuple
from urllib.parse import parse_qsl

TOKEN = "123:stand-in"
PATIENCE = 120  # seconds after which a test that waits for a message has hung


class Sent(NamedTuple):
    text: str
    buttons: dict  # the data by label


class Rejected(Exception):
    """An error code, its description and its parameters."""


class StandInBotApi(ThreadingHTTPServer):
    """`minute` is the length in seconds of the minute in which a group takes 20 messages."""

    def __init__(self, minute):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.minute, self.changed = minute, threading.Condition()
        self.updates, self.update_ids = [], count(1)
        self.chats, self.times, self.rejections = defaultdict(list), defaultdict(list), Counter()
        self.may_be_written_to, self.answered_taps = set(), 0
        self.ignores_offsets = False  # as if the bot had died before it confirmed its updates
        self.next_failures = []

    # What people do

    def say(self, user, chat_id, text):
        chat = {"id": chat_id, "type": "group", "title": f"Group {-chat_id}"}
        if chat_id == user["id"]:
            chat = {"id": chat_id, "type": "private"}
            self.may_be_written_to.add(chat_id)
        self.add_update(
            message={"message_id": 1, "date": 1, "chat": chat, "from": user, "text": text}
        )

    def tap(self, user, data):
        self.add_update(
            callback_query={"id": "1", "from": user, "chat_instance": "1", "data": data}
        )

    def add_update(self, **content):
        with self.changed:
            self.updates.append({"update_id": next(self.update_ids), **content})
            self.changed.notify_all()

    def text_of(self, chat_id):
        return "\n".join(message.text for message in self.chats[chat_id])

    def wait_until(self, condition):
        with self.changed:
            result = self.changed.wait_for(condition, PATIENCE)
        assert result, dict(self.chats)
        return result

    def wait_for_text(self, chat_id, text, times=1):
        self.wait_until(lambda: self.text_of(chat_id).count(text) >= times)

    # The API's methods

    def getMe(self):
        return {"id": 123, "is_bot": True, "first_name": "Cards", "username": "cards_bot"}

    def getUpdates(self, offset=0, timeout=0):
        def pending():
            return [update for update in self.updates if update["update_id"] >= int(offset)]

        if not self.ignores_offsets:
            self.updates = pending()
        return self.changed.wait_for(pending, float(timeout))

    def answerCallbackQuery(self, callback_query_id):
        self.answered_taps += 1
        return True

    def sendMessage(self, chat_id, text, reply_markup='{"inline_keyboard": []}'):
        chat_id, now = int(chat_id), time.monotonic()
        keys = [key for row in json.loads(reply_markup)["inline_keyboard"] for key in row]
        if self.next_failures:
            raise self.next_failures.pop(0)
        if not 0 < len(text.encode("utf-16-le")) // 2 <= 4096:
            raise Rejected(400, "Bad Request: message is too long", {})
        if any(len(key["callback_data"].encode()) > 64 for key in keys):
            raise Rejected(400, "Bad Request: BUTTON_DATA_INVALID", {})
        if chat_id > 0 and chat_id not in self.may_be_written_to:
            raise Rejected(403, "Forbidden: bot can't initiate conversation with a user", {})
        if chat_id < 0 and sum(sent > now - self.minute for sent in self.times[chat_id]) >= 20:
            raise too_many_requests()
        self.times[chat_id].append(now)
        self.chats[chat_id].append(Sent(text, {key["text"]: key["callback_data"] for key in keys}))
        return {"message_id": 1, "date": 1, "chat": {"id": chat_id, "type": "group"}}


def too_many_requests():
    return Rejected(429, "Too Many Requests: retry after 1", {"retry_after": 1})


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        api, method = self.server, self.path.removeprefix(f"/bot{TOKEN}/")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        with api.changed:
            try:
                status, answer = (
                    200,
                    {"ok": True, "result": getattr(api, method)(**dict(parse_qsl(body)))},
                )
            except Rejected as rejection:
                status, description, parameters = rejection.args
                answer = {"ok": False, "description": description, "parameters": parameters}
                api.rejections[status] += 1
            api.changed.notify_all()
        with suppress(ConnectionError):  # the bot was killed
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *arguments):
        """Keep the test's output clean."""
