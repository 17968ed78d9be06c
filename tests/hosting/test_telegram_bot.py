"""`examples/telegram_bot.py` as a process, with the real client, against a stand-in Bot API."""

import os
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from itertools import pairwise

import pytest
from room_helpers import EXAMPLES
from stand_in_bot_api import TOKEN, Rejected, StandInBotApi, too_many_requests

import uno_rules as uno
from uno_rules.hosting import Room

pytest.importorskip("telegram")

# Time runs this much faster for Telegram's limits. The bots are sped up more, to outpace them.
SPEED = 20
LAUNCHER = f"""
import telegram_bot as bot

def seeded_room(founder, new_room=bot.new_room):
    room = new_room(founder)
    room.configure(0, seed=3, turn_seconds=None)
    return room

bot.new_room = seeded_room
bot.PAUSE_SECONDS = bot.POLL_SECONDS = 0.01
bot.SECONDS_BETWEEN_GROUP_MESSAGES /= {SPEED}
bot.SECONDS_BETWEEN_PRIVATE_MESSAGES /= {SPEED}
bot.main()
"""
GROUP, OTHER_GROUP = -1001234567890, -1009876543210
ANN = {"id": 5_000_000_001, "is_bot": False, "first_name": "Ann", "language_code": "en-GB"}
BEA = {"id": 5_000_000_002, "is_bot": False, "first_name": "Bea", "language_code": "es-MX"}
MING = {"id": 5_000_000_003, "is_bot": False, "first_name": "小明", "language_code": "zh-hans"}


@pytest.fixture
def api():
    with StandInBotApi(minute=60 / SPEED) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()
    assert not server.rejections[400]


@contextmanager
def running_bot(api, folder):
    """Run the bot, and end it as `kill -9` does. Without proxies it reaches only the stand-in."""
    environment = {key: it for key, it in os.environ.items() if "proxy" not in key.lower()}
    environment |= {"PYTHONPATH": str(EXAMPLES), "NO_PROXY": "*"}
    command = [sys.executable, "-c", LAUNCHER, TOKEN, "--api-url", api.url]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env=environment, stderr=log) as bot,
    ):
        try:
            yield
        finally:
            bot.kill()
            log_text = (folder / "log").read_text()
            assert "Traceback" not in log_text, log_text


def stored_room(folder, group=GROUP):
    with closing(sqlite3.connect(folder / "uno.sqlite3", timeout=60)) as database:
        [save] = database.execute("SELECT save FROM rooms WHERE group_id = ?", [group]).fetchone()
    return Room.loads(save)


def start_private_chats(api, *users):
    for user in users:
        api.say(user, user["id"], "/start")


def next_tap(api, users, tapped, group=GROUP):
    """Wait for buttons that have not been used, and pick one; `None` once the match is over."""

    def find():
        if "wins the match." in api.text_of(group):
            return [None]
        for user in users:
            for message in api.chats[user["id"]]:
                data = [it for it in message.buttons.values() if it.startswith(f"{group} ")]
                if data and tuple(data) not in tapped:
                    tapped.add(tuple(data))
                    return [(user, max(data, key=lambda it: it.endswith(" uno")))]
        return None

    return api.wait_until(find)[0]


def test_one_person_and_three_bots_play_within_the_groups_limit(api, tmp_path):
    with running_bot(api, tmp_path):
        for text in ("/join@cards_bot", "/bot", "/bot", "/bot", "/bot@other_bot", "/start"):
            api.say(ANN, GROUP, text)
        api.wait_for_text(GROUP, f"https://t.me/cards_bot?start={GROUP}")
        assert api.rejections[403] and not api.chats[ANN["id"]]
        api.say(ANN, ANN["id"], f"/start {GROUP}")
        api.wait_for_text(ANN["id"], "Hand:")
        tapped = set()
        while tap := next_tap(api, [ANN], tapped):
            api.tap(*tap)
    room, told = stored_room(tmp_path), api.text_of(GROUP)
    assert room.state.is_over and len(room.people) == 4 and not api.rejections[429]
    # A slow machine stays under the limit by itself, so check the spacing too.
    assert min(later - earlier for earlier, later in pairwise(api.times[GROUP])) >= api.minute / 20
    plays = [action for action in room.record.actions if isinstance(action, uno.Play)]
    assert told.count(" plays ") == len(plays) and "Hand:" not in told


def test_groups_languages_the_owner_and_the_leaderboard(api, tmp_path):
    with running_bot(api, tmp_path):
        start_private_chats(api, ANN, BEA, MING)
        api.say(MING, GROUP, "hello, all")
        for user, group in [(ANN, GROUP), (BEA, GROUP), (MING, GROUP), (BEA, OTHER_GROUP)]:
            api.say(user, group, "/join")
        api.say(ANN, OTHER_GROUP, "/join")
        api.say(BEA, GROUP, "/abort")
        api.wait_for_text(BEA["id"], "No vale")
        api.say(MING, GROUP, "/rules")
        api.wait_for_text(MING["id"], "规则")
        for text in ("/kick 小明", "/set hand_size 2", "/close", "/start"):
            api.say(ANN, GROUP, text)
        api.say(BEA, OTHER_GROUP, "/start")
        api.wait_for_text(OTHER_GROUP, "Le toca a")
        for forged in ("x", "1 2 3", f"{GROUP} x draw", f"{'9' * 40} 1 draw", f"{GROUP} 1 0 leave"):
            api.tap(MING, forged)
        tapped = set()
        while tap := next_tap(api, [ANN, BEA], tapped):
            api.tap(*tap)
        [winner] = stored_room(tmp_path).state.winners
        api.say(ANN, GROUP, "/start")
        api.wait_for_text(GROUP, "Round 1 begins", times=2)
        api.tap(ANN, min(tapped)[0])
        api.wait_for_text(ANN["id"], "too late")
        for text in ("/hurry", "/abort", "/top"):
            api.say(ANN, GROUP, text)
        api.wait_for_text(GROUP, "🏆")
    assert api.text_of(GROUP).endswith(f"🏆\n{['Ann', 'Bea'][winner]}: 1")
    assert stored_room(tmp_path).players == (ANN["id"], BEA["id"])
    assert stored_room(tmp_path, OTHER_GROUP).moves == 0 and api.answered_taps > len(tapped)
    for user, own, other in [(ANN, "Hand:", "Mano:"), (BEA, "Mano:", "Hand:")]:
        told = api.text_of(user["id"])
        assert own in told and other not in told
        assert f"[Group {-GROUP}]" in told and f"[Group {-OTHER_GROUP}]" in told


def test_nothing_is_lost_or_done_twice_through_a_kill_and_a_failing_api(api, tmp_path):
    api.ignores_offsets, tapped = True, set()
    with running_bot(api, tmp_path):
        start_private_chats(api, ANN, BEA)
        for user, text in [(ANN, "/join"), (BEA, "/join"), (ANN, "/bot")]:
            api.say(user, GROUP, text)
        api.say(ANN, GROUP, "/start")
        for _ in range(2):
            api.tap(*next_tap(api, [ANN, BEA], tapped))
        api.wait_until(lambda: api.answered_taps == 2)
    before = stored_room(tmp_path).record.actions
    api.next_failures = [too_many_requests(), Rejected(502, "Bad Gateway", {})]
    with running_bot(api, tmp_path):
        for _ in range(4):
            api.tap(*next_tap(api, [ANN, BEA], tapped))
        api.say(ANN, GROUP, "/abort")
        api.wait_for_text(GROUP, "called off")
    room, told = stored_room(tmp_path), api.text_of(GROUP)
    assert before and room.record.actions[: len(before)] == before and len(room.people) == 3
    plays = [action for action in room.record.actions if isinstance(action, uno.Play)]
    assert told.count(" plays ") >= len(plays)  # what was being sent at the kill is sent again
    assert api.rejections[429] and api.rejections[502]
