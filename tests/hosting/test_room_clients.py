"""The plain data that a web page gets."""

import json

import jsonschema
import pytest
from room_helpers import lobby, on_turn, play_round, refusals, started

from helpers import rules
from uno_rules._wire_schema import wire_schema
from uno_rules.hosting import Room, Settings

DEFINITIONS = wire_schema()["definitions"]
for name in ("Snapshot", "Message", "Person", "Settings", "Result", "Standing"):
    DEFINITIONS[name]["additionalProperties"] = False


def in_a_browser(data, kind):
    """The data as JavaScript reads it, in which every number is a float. It must fit the schema."""
    jsonschema.Draft7Validator(
        {"$ref": f"#/definitions/{kind}", "definitions": DEFINITIONS}
    ).validate(data)
    assert json.loads(json.dumps(data), parse_int=float) == data
    return data


def test_a_match_is_played_from_snapshots_alone():
    room = lobby(
        rules("teams", hand_size=2, max_rounds=1), "abc", bots=1, owner="a", seed=987654321
    )
    assert in_a_browser(room.snapshot("a"), "Snapshot")["view"] is None
    told = room.start(0, by="a")
    while not (screen := room.snapshot(on_turn(room) if on_turn(room) in room.players else "z"))[
        "result"
    ]:
        assert str(room.record.seed) not in json.dumps(screen)
        assert screen == Room.loads(room.dumps()).snapshot(screen["player"])
        if actions := screen["view"]["actions"]:
            told += room.act(screen["player"], actions[0], 0, turn_id=screen["turn_id"])
        else:
            told += room.tick(screen["deadline"])
    assert not refusals(told) and len(in_a_browser(screen, "Snapshot")["result"]["winners"]) == 2
    for message in told[:6]:
        data = in_a_browser(message.to_dict(), "Message")
        assert data["events"] == [event.to_dict() for event in message.events]
        assert data["actions"] == [action.to_dict() for action in message.actions]


def test_a_snapshot_shows_the_room_and_the_players_own_view():
    room = started(owner="b", warn_seconds=10)
    assert room.snapshot("c") == {
        "player": "c",
        "settings": room.settings.to_dict(),
        "rules": room.rules.to_dict(),
        "owner": "b",
        "people": [person.to_dict() for person in room.people],
        "deadline": 50,
        "turn_ends": 60,
        "turn_id": 1,
        "moves": 1,
        "view": room.state.view(2).to_dict(),
        "result": None,
    }


def test_ids_survive_javascript_and_come_back_to_kick():
    ids = [0, 7, "7", 2**53 - 1, 2**53, -(2**63) - 1, "bot:1", "text:bot:1"]
    room = Room(rules(hand_size=2, max_rounds=1), owner=2**53, seed=1)
    told = [room.receive(player, "table", 0)[0] for player in ids]
    for player in ids:
        room.join(player, None, 0)
    room.add_bot(0)
    room.start(0)
    play_round(room)
    screen = in_a_browser(room.snapshot(2**53), "Snapshot")
    sent = [person["id"] for person in screen["people"]]
    assert sent[:6] == [0, 7, "7", 2**53 - 1, str(2**53), str(-(2**63) - 1)] and len(set(sent)) == 9
    assert [it.to_dict()["to"] for it in told] == sent[:8] and screen["owner"] == screen["player"]
    assert {it["id"] for it in screen["result"]["standings"]} == set(sent)
    for index in (0, 1, 2, 3, 5, 6, 7, 8):
        ways = [Room.loads(room.dumps()) for _ in range(3)]
        ways[0].kick(sent[index], 0, by=2**53)
        ways[1].kick(room.people[index].id, 0)
        ways[2].receive(2**53, f"/kick #{index + 1}", 0)
        for kicked in ways:
            assert [it.status == "left" for it in kicked.people] == [it == index for it in range(9)]


def test_the_settings_are_the_constructors():
    assert Room().settings == Settings()
    given = {"lang": "zh-TW", "turn_seconds": None, "idle_turns": 5, "pause_seconds": 1}
    given |= {"joining": "closed", "stand_in": "eager", "lobby_seconds": 9, "warn_seconds": 3}
    room = Room.loads(Room(**given, shuffle_seats=True).dumps())
    assert room.settings.to_dict() == given | {"shuffle_seats": True}
    with pytest.raises(AttributeError):
        room.settings.idle_turns = 1
