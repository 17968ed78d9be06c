"""A Telegram bot for any number of groups: `python telegram_bot.py TOKEN`.

It needs the extra `telegram`, and keeps everything in `uno.sqlite3`. Each update changes
its room, the leaderboard and the queue of unsent messages in one transaction, so the bot can be
killed at any moment and started again.
"""

import argparse
import asyncio
import json
import logging
import sqlite3
import time
from contextlib import suppress
from datetime import timedelta

import telegram
from telegram.error import BadRequest, Forbidden, NetworkError, RetryAfter, TelegramError

import uno_rules as uno
from uno_rules.events import MatchEnded
from uno_rules.hosting import Message, Room

RULES = uno.Rules.from_dict({"preset": "classic", "max_rounds": 1})
PAUSE_SECONDS = 2.0  # before a bot's move
POLL_SECONDS = 0.2  # between two looks at the timers and the outbox

# Telegram's limits: 20 messages a minute to a group, and about one a second to a person.
SECONDS_BETWEEN_GROUP_MESSAGES = 3.1
SECONDS_BETWEEN_PRIVATE_MESSAGES = 1.0
LONGEST_TEXT = 4096
LONGEST_BUTTON_DATA = 64

SCHEMA = """
CREATE TABLE IF NOT EXISTS rooms (group_id INTEGER PRIMARY KEY, title, save, deadline);
CREATE TABLE IF NOT EXISTS outbox (id INTEGER PRIMARY KEY, chat_id, group_id, text, buttons);
CREATE TABLE IF NOT EXISTS wins (group_id, player, name, count, PRIMARY KEY (group_id, player));
CREATE TABLE IF NOT EXISTS last_update (id);
"""

log = logging.getLogger("uno")
Button = tuple[str, str]  # the label, and the data that a tap sends back


def new_room(founder: telegram.User) -> Room:
    return Room(
        RULES,
        lang=uno.best_language(founder.language_code),
        owner=founder.id,
        joining="next_round",
        stand_in="tips",
        pause_seconds=PAUSE_SECONDS,
        warn_seconds=15,
        lobby_seconds=600,
    )


class Tables:
    """The groups' rooms. It reads updates and queues messages, and never waits for the network."""

    def __init__(self, database: sqlite3.Connection, bot_name: str) -> None:
        self.database, self.bot_name = database, bot_name

    def take_update(self, update: telegram.Update) -> None:
        message, tap = update.message, update.callback_query
        if tap and tap.data:
            self.take_tap(tap.from_user, tap.data)
        elif message and message.text and message.from_user:
            if message.chat.type == message.chat.PRIVATE:
                self.take_private_message(message.from_user, message.text)
            else:
                self.take_group_message(message.chat, message.from_user, message.text)

    def take_group_message(self, group: telegram.Chat, user: telegram.User, text: str) -> None:
        command, _, addressee = text.partition(" ")[0].lower().partition("@")
        if command.startswith("/") and addressee not in ("", self.bot_name.lower()):
            return  # it is for another bot
        if command == "/top":
            self.queue(group.id, group.id, self.leaderboard(group.id))
            return
        stored = self.load(group.id)
        room = stored or new_room(user)
        lang = uno.best_language(user.language_code) if user.language_code else None
        messages = room.receive(user.id, text, time.time(), name=user.first_name, lang=lang)
        if stored or room.players:  # whoever joins first founds the group's room, and owns it
            self.save(group.id, room, group.title)
        self.queue_messages(group.id, room, messages)

    def take_private_message(self, user: telegram.User, text: str) -> None:
        """Show a hand to somebody who has followed a group's link, which sends `/start GROUP`."""
        group_id = whole_number(text.removeprefix("/start "))
        room = self.load(group_id)
        if room and user.id in room.players:
            self.finish_call(group_id, room, room.receive(user.id, "table", time.time()))
        else:
            advice = "Say /join in a group that I am in, or /table there to get your cards here."
            self.queue(user.id, None, advice)

    def take_tap(self, user: telegram.User, data: str) -> None:
        """Make the move of a button. It names its group, since a player may be in several."""
        match data.split(" ", 2):
            case [group, turn, action] if room := self.load(whole_number(group)):
                messages = room.act(user.id, action, time.time(), turn_id=whole_number(turn))
                self.finish_call(whole_number(group), room, messages)

    def due_groups(self) -> list[int]:
        query = "SELECT group_id FROM rooms WHERE deadline <= ?"
        return [group_id for (group_id,) in self.database.execute(query, [time.time()])]

    def tick(self, group_id: int) -> None:
        if room := self.load(group_id):
            self.finish_call(group_id, room, room.tick(time.time()))

    def load(self, group_id: int) -> Room | None:
        query = "SELECT save FROM rooms WHERE group_id = ?"
        row = self.database.execute(query, [group_id]).fetchone()
        return Room.loads(row[0], keep_timers=True) if row else None

    def save(self, group_id: int, room: Room, title: str | None) -> None:
        row = [group_id, title, room.dumps(), room.deadline]
        self.database.execute("REPLACE INTO rooms VALUES (?, ?, ?, ?)", row)

    def title_of(self, group_id: int) -> str | None:
        query = "SELECT title FROM rooms WHERE group_id = ?"
        row = self.database.execute(query, [group_id]).fetchone()
        return row[0] if row else None

    def finish_call(self, group_id: int, room: Room, messages: list[Message]) -> None:
        self.save(group_id, room, self.title_of(group_id))
        self.queue_messages(group_id, room, messages)

    def queue_messages(self, group_id: int, room: Room, messages: list[Message]) -> None:
        """Queue a room's messages, and count the wins that they announce."""
        title = self.title_of(group_id)
        for message in messages:
            if message.to is None:
                self.queue(group_id, group_id, message.text)
                self.count_wins(group_id, room, message)
            else:
                text = f"[{title}]\n{message.text}" if title else message.text
                self.queue(int(message.to), group_id, text, buttons_for(group_id, room, message))

    def queue(
        self, chat_id: int, group_id: int | None, text: str, buttons: list[Button] | None = None
    ) -> None:
        row = [chat_id, group_id, text, json.dumps(buttons or [])]
        self.database.execute("INSERT INTO outbox VALUES (NULL, ?, ?, ?, ?)", row)

    def count_wins(self, group_id: int, room: Room, message: Message) -> None:
        endings = [event for event in message.events if isinstance(event, MatchEnded)]
        for person in room.people:
            if endings and person.seat in endings[0].winners and not person.bot:
                self.database.execute(
                    "INSERT INTO wins VALUES (?, ?, ?, 1) ON CONFLICT (group_id, player) "
                    "DO UPDATE SET count = count + 1, name = excluded.name",
                    [group_id, person.id, person.name],
                )

    def leaderboard(self, group_id: int) -> str:
        query = "SELECT name, count FROM wins WHERE group_id = ? ORDER BY count DESC LIMIT 10"
        lines = [f"{name}: {count}" for name, count in self.database.execute(query, [group_id])]
        return "\n".join(["🏆", *lines])


def buttons_for(group_id: int, room: Room, message: Message) -> list[Button]:
    """A button for each action. A play of too many cards for a button has to be typed."""
    lang = next((person.lang for person in room.people if person.id == message.to), "en")
    buttons = []
    for action in message.actions:
        data = f"{group_id} {message.turn_id} {action}"
        if len(data.encode()) <= LONGEST_BUTTON_DATA:
            buttons.append((action.describe(room.names, lang=lang, style="emoji"), data))
    return buttons


def whole_number(text: str) -> int:
    """The number in a text that anybody could have forged, or 0, which is no group and no turn."""
    try:
        return int(text[:18])
    except ValueError:
        return 0


class Sender:
    """Sends the queued messages within Telegram's limits."""

    def __init__(self, bot: telegram.Bot, tables: Tables) -> None:
        self.bot, self.tables, self.database = bot, tables, tables.database
        self.next_send: dict[int, float] = {}  # by chat
        self.last_invitation: dict[int, float] = {}  # by group

    async def run(self) -> None:
        while True:
            for (chat_id,) in self.database.execute(
                "SELECT DISTINCT chat_id FROM outbox"
            ).fetchall():
                if time.monotonic() >= self.next_send.get(chat_id, 0):
                    wait = await self.send_next(chat_id)
                    self.next_send[chat_id] = time.monotonic() + wait
            await asyncio.sleep(POLL_SECONDS)

    async def send_next(self, chat_id: int) -> float:
        """Send one message to a chat, and return the seconds to wait before its next."""
        last_id, group_id, text, buttons = self.merge_queued(chat_id)
        keys = [telegram.InlineKeyboardButton(label, callback_data=data) for label, data in buttons]
        rows = [keys[start : start + 2] for start in range(0, len(keys), 2)]
        try:
            keyboard = telegram.InlineKeyboardMarkup(rows) if rows else None
            await self.bot.send_message(chat_id, text, reply_markup=keyboard)
        except RetryAfter as error:
            wait = error.retry_after
            return wait.total_seconds() if isinstance(wait, timedelta) else wait
        except Forbidden:
            if group_id not in (None, chat_id):
                self.invite_to_private_chat(group_id)
        except TelegramError as error:
            log.warning("Could not send to %s: %s", chat_id, error)
            if isinstance(error, NetworkError) and not isinstance(error, BadRequest):
                return 1  # the message stays in the queue
        with self.database:
            query = "DELETE FROM outbox WHERE chat_id = ? AND id <= ?"
            self.database.execute(query, [chat_id, last_id])
        is_group = chat_id == group_id
        return SECONDS_BETWEEN_GROUP_MESSAGES if is_group else SECONDS_BETWEEN_PRIVATE_MESSAGES

    def merge_queued(self, chat_id: int) -> tuple[int, int, str, list[Button]]:
        """Join as many of a chat's queued messages as fit in one, since bots outpace the limit."""
        query = "SELECT id, group_id, text, buttons FROM outbox WHERE chat_id = ? ORDER BY id"
        (last_id, group_id, text, buttons), *later = self.database.execute(query, [chat_id])
        for next_id, next_group_id, next_text, next_buttons in later:
            merged = f"{text}\n\n{next_text}"
            # Telegram counts UTF-16 code units, so an emoji is two.
            if next_group_id != group_id or len(merged.encode("utf-16-le")) > 2 * LONGEST_TEXT:
                break
            last_id, text = next_id, merged
            buttons = buttons if next_buttons == "[]" else next_buttons
        return last_id, group_id, text, json.loads(buttons)

    def invite_to_private_chat(self, group_id: int) -> None:
        """Post the link that starts the bot, which until then may not write to a person."""
        if time.monotonic() >= self.last_invitation.get(group_id, -60) + 60:
            self.last_invitation[group_id] = time.monotonic()
            link = f"https://t.me/{self.bot.username}?start={group_id}"
            self.tables.queue(group_id, group_id, f"To get your cards, open {link}")


async def read_updates(bot: telegram.Bot, tables: Tables) -> None:
    """Take each update exactly once: its id is stored in the transaction that acts on it."""
    database = tables.database
    while True:
        [offset] = database.execute("SELECT max(id) + 1 FROM last_update").fetchone()
        try:
            updates = await bot.get_updates(offset, timeout=30)
        except (NetworkError, RetryAfter) as error:
            log.warning("Could not get updates: %s", error)
            await asyncio.sleep(1)
            continue
        with database:
            if not updates:  # the id is confirmed, and after a quiet week the next may be lower
                database.execute("DELETE FROM last_update")
        for update in updates:
            try:
                with database:
                    remember(database, update)
                    tables.take_update(update)
            except uno.UnoError:  # one broken room must not stop the other groups
                log.exception("Skipped update %s", update.update_id)
                with database:
                    remember(database, update)
            if update.callback_query:
                with suppress(TelegramError):  # it only stops the button's spinner
                    await update.callback_query.answer()


def remember(database: sqlite3.Connection, update: telegram.Update) -> None:
    database.execute("REPLACE INTO last_update (rowid, id) VALUES (1, ?)", [update.update_id])


async def run_timers(tables: Tables) -> None:
    while True:
        for group_id in tables.due_groups():
            with tables.database:
                try:
                    tables.tick(group_id)
                except uno.UnoError:
                    log.exception("Stopped the timers of group %s", group_id)
                    query = "UPDATE rooms SET deadline = NULL WHERE group_id = ?"
                    tables.database.execute(query, [group_id])
        await asyncio.sleep(POLL_SECONDS)


async def serve(api_url: str, token: str) -> None:
    database = sqlite3.connect("uno.sqlite3")
    database.executescript(SCHEMA)
    api_url = api_url.rstrip("/")
    bot = telegram.Bot(token, base_url=f"{api_url}/bot", base_file_url=f"{api_url}/file/bot")
    async with bot:
        tables = Tables(database, bot.username)
        await asyncio.gather(
            read_updates(bot, tables), run_timers(tables), Sender(bot, tables).run()
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Host UNO in Telegram groups.")
    parser.add_argument("token", help="the bot's token, from @BotFather")
    parser.add_argument(
        "--api-url", default="https://api.telegram.org", help="for a Bot API server of your own"
    )
    arguments = parser.parse_args()
    with suppress(KeyboardInterrupt):
        asyncio.run(serve(arguments.api_url, arguments.token))


if __name__ == "__main__":
    main()
