"""Saving a room, and opening it again."""

import json
import pickle
import re
from pathlib import Path

import pytest
from room_helpers import heard, lobby, on_turn, refusals, started, statuses

import uno_rules as uno
from helpers import rules, variant
from uno_rules._storage.envelope import digest
from uno_rules.hosting import Room
from uno_rules.plugin import MakeDraw, option

FIXTURES = Path(__file__).parents[1] / "compat" / "saves"


def through_javascript(text):
    """What `JSON.stringify(JSON.parse(text))` does to numbers."""

    def number(digits):
        return int(float(digits)) if float(digits).is_integer() else float(digits)

    return json.dumps(json.loads(text, parse_float=number, parse_int=number), ensure_ascii=False)


@pytest.mark.parametrize("rewrite", [str, through_javascript])
def test_a_version_1_room_opens_whole(rewrite):
    room = Room.loads(rewrite((FIXTURES / "room-v1.json").read_text()))
    assert room.names == {0: "Ana", 1: "小明", 2: "Bot 1"} and room.players == (2**63, "ming")
    assert room.deadline is None and "Mano:" in heard(room.receive(2**63, "mesa", 0), 2**63)
    assert room.moves == 11 and "手牌" in heard(room.receive("ming", "table", 0), "ming")


@pytest.mark.parametrize("rewrite", [str, through_javascript])
def test_a_version_2_room_opens_whole(rewrite):
    room = Room.loads(rewrite((FIXTURES / "room-v2.json").read_text()))
    assert [(it.id, it.name, it.seat, it.lang, it.bot, it.status) for it in room.people] == [
        (2**63 + 1, "Ana", 0, "es", None, "playing"),
        ("ming", "小明", 1, "zh-TW", None, "playing"),
        ("7", "Cy", 2, "es", None, "left"),
        (7, "Di", 3, "es", None, "waiting"),
        (("bot", 1), "Bot 1", 4, "es", "eager", "playing"),
        ("ed", "Ed", None, "es", None, "waiting"),
    ]
    assert (room.owner, room.moves, room.turn_id, room.deadline) == (2**63 + 1, 5, 8, 1113.5)
    assert refusals(room.receive("7", "join", 1100)) and refusals(room.receive(8, "join", 1100))
    assert [it.id for it in room.people if it.away] == ["ming"] and room.result is None


def test_a_new_save_opens_after_javascript_has_rewritten_it():
    odds = variant(odds=option(1.0, "A float."), __annotations__={"odds": float})
    room = lobby(rules(odds), players="a", bots=1, turn_seconds=60.0, pause_seconds=0.5)
    room.join(2**63 + 1, "Big", 1_700_000_000.0)
    room.start(1_700_000_000.25)
    opened = Room.loads(through_javascript(room.dumps()), plugins=[odds])
    assert opened.dumps() == room.dumps()


def test_load_tick_and_save_gives_what_a_room_in_memory_gives():
    settings = {"warn_seconds": 5, "turn_seconds": 9, "lobby_seconds": 20, "idle_turns": 4}
    room = started(rules("jump_in"), "ab", stand_in="casual", **settings)
    room.add_bot(0, kind="random")
    saved, now = room.dumps(), 0
    while room.deadline is not None:
        now += 1.5
        opened = Room.loads(saved)
        assert opened.deadline == room.deadline
        assert opened.tick(now) == room.tick(now)
        saved = opened.dumps()
    assert room.moves > 10 and set(statuses(room).values()) == {"left"}


def test_after_downtime_the_timers_start_afresh_and_the_turn_is_announced_once():
    room = Room.loads(started().dumps(), keep_timers=False)
    assert room.deadline is None and "is on turn" in heard(room.tick(5000))
    assert room.deadline == 5060 and room.tick(5001) == []


def test_a_pickle_has_the_plugins_of_the_last_match_too():
    room = started(rules("open_hands", variant(on_deal=lambda self: None)))
    room.abort(0)
    room.configure(0, rules=None)
    make, arguments = room.__reduce__()
    assert make(*arguments).record == room.record


def catalogue(folder, word):
    """A user's catalogue with no `Language` header, so that its tag is its file's name."""
    folder.mkdir(exist_ok=True)
    (folder / "messages.po").write_text(f'msgid "Refused: {{reason}}."\nmsgstr "{word}"')
    return uno.load_language(folder / "messages.po")


def test_a_room_needs_its_own_catalogue_again(tmp_path):
    own = catalogue(tmp_path, "Non")
    room = Room(lang=own)
    with pytest.raises(uno.SaveError, match="needs your catalogue for 'messages'"):
        Room.loads(room.dumps())
    edited = catalogue(tmp_path / "moved", "Nenni")
    assert heard(Room.loads(room.dumps(), languages=[edited]).leave(1, 0), 1) == "Nenni"
    assert heard(pickle.loads(pickle.dumps(room)).leave(1, 0), 1) == "Non"


def test_two_catalogues_with_one_tag_are_told_apart(tmp_path):
    french, german = catalogue(tmp_path / "fr", "Non"), catalogue(tmp_path / "de", "Nein")
    room = Room()
    room.join(1, "A", 0, lang=french)
    room.join(2, "B", 0, lang=german)

    def answers(*languages):
        opened = Room.loads(room.dumps(), languages=languages)
        return [heard(opened.act(player, "draw", 0), player) for player in (1, 2)]

    moved = catalogue(tmp_path / "x", "Nein"), catalogue(tmp_path / "y", "Non")
    assert answers(german, french) == answers(*moved) == ["Non", "Nein"]
    edited = catalogue(tmp_path / "de", "Nee"), catalogue(tmp_path / "fr", "Nenni")
    assert answers(*edited) == ["Nenni", "Nee"]
    with pytest.raises(uno.SaveError, match="needs your catalogue"):
        answers(french)


def paths_in(node):
    """The keys that lead to each value in a room's save, outside its rules and states."""
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield [key]
        if key not in ("rules", "state"):
            yield from ([key, *path] for path in paths_in(node[key]))


def forged(version, path, value):
    """A fixture with one value changed, and a checksum that hides it."""
    node = document = json.loads((FIXTURES / f"room-v{version}.json").read_text())
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value
    document["check"] = digest({it: document[it] for it in document if it != "check"})
    return json.dumps(document)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_each_forged_value_is_refused_or_harmless(version):
    for path in paths_in(json.loads((FIXTURES / f"room-v{version}.json").read_text())):
        if path[0] == "people" and path[1:-1] not in ([], [2]):
            continue
        for junk in (None, True, -1, 1, "b", [1], {}):
            try:
                room = Room.loads(forged(version, path, junk))
            except uno.SaveError:
                continue
            room.tick(2000)
            room.tick(2100)
            room.views("ming")
            assert Room.loads(room.dumps()).people == room.people


@pytest.mark.parametrize(
    ("version", "path", "value", "cause"),
    [
        (1, ["timing"], [], "it is no room of version 1: TypeError"),
        (2, ["people", 0], {}, "it is no room of version 2: KeyError('language')"),
        (3, ["has_owner"], 1, "has_owner must be true or false, not 1"),
        (3, ["is_closed"], 1, "is_closed must be true or false, not 1"),
        (3, ["owner"], "ann", "'ann' is not an id"),
        (3, ["owner"], 7, "an id must be text, not 7"),
        (3, ["seed"], "x", "'x' is not a whole number as text"),
        (3, ["lang"], 0, "a language must be text, not 0"),
        (3, ["timers"], 0, "timers must be a table"),
        (3, ["settings"], 0, "settings must be a table"),
        (3, ["catalogues"], [{}], "a catalogue lacks 'tag'"),
        (3, ["people"], 0, "people must be a list, not 0"),
        (3, ["people"], [], "its people are not those of its match"),
        (3, ["people", 0], {}, "a person lacks 'id'"),
        (3, ["people", 0, "id"], "text:ming", "two of its people have one id"),
        (3, ["people", 0, "bot"], "tips", "a person must be a player or a bot"),
        (3, ["people", 4, "bot"], "deep", "a bot cannot be 'deep'"),
        (3, ["match"], {}, "the match lacks 'history'"),
        (3, ["match", "turn_id"], -1, "turn_id must be a whole number from 0 to 4,503,599,627,"),
        (3, ["result"], {}, "result lacks 'reason'"),
        (3, ["result"], {"reason": "ended", "winners": [], "standings": []}, "its match has a res"),
    ],
)
def test_a_forged_save_is_refused_with_its_cause(version, path, value, cause):
    with pytest.raises(uno.SaveError, match=re.escape(f"cannot open the save: {cause}")):
        Room.loads(forged(version, path, value))


@pytest.mark.parametrize("rewrite", [str, through_javascript])
def test_a_version_3_room_opens_whole(rewrite):
    room = Room.loads(rewrite((FIXTURES / "room-v3.json").read_text()))
    assert [(it.id, it.seat, it.lang, it.status, it.away) for it in room.people] == [
        (2**63 + 1, 0, "es", "playing", False),
        ("ming", 1, "zh-TW", "playing", True),
        ("7", 2, "es", "left", False),
        (7, 3, "es", "waiting", False),
        (("bot", 1), 4, "es", "playing", False),
        ("fay", None, "es", "waiting", False),
    ]
    assert (room.owner, room.moves, room.turn_id, room.deadline) == (2**63 + 1, 31, 30, 1109.5)
    assert room.views("ming") == room.record.views(room.seat_of("ming"))[-20:]
    assert all(refusals(room.join(player, None, 1100)) for player in ("7", "ed"))


def long_match(table, actions):
    room = started(table, "ab", idle_turns=10**6)
    while room.moves <= actions:
        room.tick(room.deadline)
    return room


def test_only_asking_for_the_past_replays_it():
    actions = []
    counting = variant(after_action=lambda self, action: actions.append(action))
    room = long_match(rules(counting), 50)
    actions.clear()
    opened = Room.loads(room.dumps(), plugins=[counting])
    opened.act(on_turn(room), room.state.default_action(), 0)
    opened.dumps()
    assert len(actions) == 1
    opened.views("a")
    assert 20 < len(actions) <= 41
    actions.clear()
    assert opened.record.actions == opened.record.actions == tuple(actions)


def test_a_loaded_room_has_the_same_past_after_every_action():
    room = started(rules(hand_size=2), "a", bots=2, idle_turns=10**6)
    while room.moves < 65:
        room.time_out(0)
        opened = Room.loads(room.dumps())
        assert opened.views("a") == room.record.views(0)[-20:]
        assert opened.state.events == room.state.events
    assert opened.record == room.record and room.state.round > 1


def test_a_match_goes_on_when_a_plugin_has_changed_and_only_its_past_is_lost():
    before = variant(on_deal=lambda self: None)
    after = variant(on_deal=lambda self: [MakeDraw(0, 1)])
    room = long_match(rules(before), 5)
    opened = Room.loads(room.dumps(), plugins=[after])
    assert [view.hand for view in opened.views("a")] == [room.state.hands[0]]
    assert opened.tick(room.deadline) == room.tick(room.deadline)
    with pytest.raises(uno.SaveError, match="cannot open the save"):
        _ = opened.record


def test_a_save_that_is_damaged_anywhere_is_refused():
    text = long_match(rules(), 45).dumps()
    for place in range(0, len(text), 97):
        for damaged in (text[:place], text[:place] + "7x"[text[place] == "7"] + text[place + 1 :]):
            with pytest.raises(uno.SaveError):
                Room.loads(damaged)


def test_a_pickle_keeps_the_timers():
    assert pickle.loads(pickle.dumps(started())).deadline == 60
