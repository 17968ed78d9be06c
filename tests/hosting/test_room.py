import json
import pickle
import random
import re
from functools import lru_cache
from pathlib import Path

import pytest

import uno_rules as uno
from helpers import BUNDLED, EDITIONS, LANGUAGES, rules
from uno_rules._saving.envelope import digest
from uno_rules.hosting import Message, Room

CLASSIC = rules(preset="classic")


def started(table=CLASSIC, players="abc", bots=0, seed=1, **settings):
    room = Room(table, seed=seed, **settings)
    for player in players:
        room.join(player, player.upper(), 0)
    for _ in range(bots):
        room.add_bot(0)
    room.start(0)
    return room


def on_turn(room, offset=0):
    return room.names[room.state.seats_from(room.state.turn)[offset]].lower()


def heard(messages, by=None):
    return "\n".join(it.text for it in messages if it.to == by)


def run_out(room):
    while room.deadline is not None:
        room.tick(room.deadline)


def test_a_lobby_in_chat_commands():
    room = Room(CLASSIC, lang="es", seed=1)
    assert room.receive(7, "¡Unirse!", 0, name="Ana") == [Message(None, "Ana se sienta.")]
    assert "necesitan 2, 3" in heard(room.receive(7, "/start@uno_bot", 0), 7)
    assert room.receive(8, "empezar", 0)[0].refusal == "not_now"
    assert room.receive(8, "hola", 0) == [] and "Di 'unirse'" in heard(
        room.receive(8, "help", 0), 8
    )
    room.join(8, "ANA", 0, lang="zh-TW")
    room.receive(7, "bot", 0)
    dealt = room.receive(8, "開始", 0)
    assert room.names == {0: "Ana", 1: "ANA (2)", 2: "Bot 1"} and room.players == (7, 8)
    assert "Ana recibe 7 cartas." in heard(dealt) and "拿到 7 張牌（" in heard(dealt, 8)
    book = room.receive(7, "reglas", 0)
    assert len(book) > 1 and max(len(it.text) for it in book) <= 2000


def test_a_full_lobby_and_leaving_it():
    room = started(rules(max_players=2), "ab")
    assert "C cannot join: a table has 2 to 2" in heard(room.join("c", "C", 0), "c")
    room = Room(rules(max_players=2))
    assert [bool(room.join(it, it, 0)[0].refusal) for it in "abc"] == [False, False, True]
    room.leave("a", 0)
    assert not room.join("c", "c", 0)[0].refusal and room.players == ("b", "c")


def test_moves_refusals_and_chatter():
    room = started()
    mover, other = on_turn(room), on_turn(room, 1)
    assert room.receive(other, "nice weather", 1) == []
    assert room.receive(mover, "nice weather", 1)[0].refusal == "not_understood"
    assert room.receive(other, "draw", 1) == [
        Message(
            other,
            f"Refused: {mover.upper()} is on turn, not {other.upper()}.",
            refusal="not_your_turn",
        )
    ]
    for forged in ("leave", uno.Leave(room.seat_of(mover)), uno.End(), {"type": "end"}, 5):
        assert room.act(mover, forged, 1)[0].refusal and room.moves == 0
    public, private = room.receive(mover, "d", 1)
    assert (public.text, private.to) == (f"{mover.upper()} draws 1 card.", mover)
    assert set(private.actions) == set(room.state.legal_actions())


def test_no_timer_runs_before_the_start():
    room = Room(turn_seconds=1)
    room.join("a", "A", 0)
    room.join("b", "B", 0)
    assert room.deadline is None and room.tick(1000) == []
    room.start(1000)
    assert room.deadline == 1001


def test_an_idle_turn_is_timed_and_counted_once():
    room = started(idle_turns=2)
    idler = on_turn(room)
    assert room.tick(59.9) == [] and "has run out of time" in heard(room.tick(60))
    assert [type(it) for it in room.record.actions] == [uno.Draw, uno.Pass]
    assert room.deadline == 120 and idler in room.players
    for now in (120, 180, 240):
        room.tick(now)
    assert idler not in room.players and len(room.state.seats) == 2


def test_a_move_wipes_the_slate():
    room = started(rules(), "ab", idle_turns=2)
    for turn in range(12):
        if turn % 4 < 2:
            room.tick(room.deadline)
        else:
            room.receive(on_turn(room), "draw", room.deadline - 1)
    assert room.players == ("a", "b")


def test_leaving_out_of_turn_makes_no_move_stale_and_restarts_no_timer():
    room = started()
    mover, ply = on_turn(room), room.state.ply
    room.leave(on_turn(room, 2), 30)
    assert room.deadline == 60 and room.state.ply == ply + 1
    room = Room.loads(room.dumps())
    assert not room.act(mover, "draw", 40, ply=ply)[0].refusal
    assert room.act(mover, "pass", 41, ply=ply)[0].refusal == "stale"


def test_leaving_on_turn_gives_the_next_seat_its_whole_time():
    room = started()
    room.leave(on_turn(room), 30)
    assert room.deadline == 90


@pytest.mark.parametrize("bots", [0, 2])
def test_an_abandoned_table_ends(bots):
    variants = {"draw_until_playable": {"voluntary": True}}
    room = started(rules(wild_draw_four="strict", variants=variants, max_rounds=1), bots=bots)
    run_out(room)
    assert room.state.is_over and room.moves < 200


def finisher(**config):
    table = rules("play_on", hand_size=1, deck={"R1": 9, "R2": 9}, **config)
    room = started(table, "abcd")
    first = on_turn(room)
    room.receive(first, "play", 1)
    seat = room.seat_of(first)
    assert "keeps the place" in heard(room.leave(first, 2))
    for _ in range(2):
        room.receive(on_turn(room), "play", 3)
    return room, seat


def test_a_finisher_walks_away_and_keeps_its_place():
    room, seat = finisher(max_rounds=1)
    assert room.state.places[0] == seat and room.state.winners == (seat,)
    room, seat = finisher()
    assert room.state.scores[seat] == 150 and seat not in room.state.seats
    room.tick(5)
    assert room.state.round == 2


def test_bots_wait_for_the_pause_and_a_new_match_follows():
    room = started(rules(max_rounds=1), "a", bots=2, turn_seconds=None)
    while not room.state.is_over:
        if room.deadline is None:
            room.act("a", room.state.default_action(), 0)
        else:
            moves = room.moves
            assert room.tick(room.deadline - 0.1) == [] and room.moves == moves
            room.tick(room.deadline)
    first_seed = room.record.seed
    room.receive("a", "start", 0)
    assert room.moves == 0 and room.record.seed != first_seed


def test_catching_up_on_1500_moves_is_small():
    room = started(rules(target_score=10**6), "ab", idle_turns=10**6)
    while room.moves < 1500:
        room.tick(room.deadline)
    views = room.views("a", since=0)
    assert (
        views[-1] == room.state.view(0) and len(json.dumps([it.to_dict() for it in views])) < 64_000
    )
    assert room.views("a", since=room.moves - 2) == room.record.views(0, since=room.moves - 2)
    assert room.views("a", since=room.moves) == () and room.views("nobody")[-1].seat is None
    (recap,) = room.join("a", "A", 0)
    assert recap.to == "a" and "Scores: A: 0" in recap.text


def test_one_who_left_returns_to_the_same_seat():
    room = started()
    room.leave("b", 1)
    assert room.seat_of("b") is None and "Hand:" in heard(room.join("b", "B", 2), "b")
    room.join("d", "D", 3)
    assert (room.seat_of("b"), room.seat_of("d")) == (1, 3)


def test_the_hosts_rulings():
    room = started()
    assert "A draws 2 cards by the host's ruling." in heard(room.apply(uno.Penalize(0, 2), 1))
    assert "B and C win the match." in heard(room.apply(uno.End(), 1)) and room.deadline is None


@pytest.mark.parametrize(
    "call",
    [
        lambda: Room({"preset": "classic"}),
        lambda: Room(turn_seconds=-1),
        lambda: Room(idle_turns=0),
        lambda: Room(lang="xx"),
        lambda: Room().tick("now"),
        lambda: Room().tick(float("nan")),
        lambda: Room().join(None, "A", 0),
        lambda: Room().add_bot(0, kind="tipz"),
    ],
)
def test_a_hosts_mistake_is_an_error(call):
    with pytest.raises(uno.ConfigError):
        call()


def test_names_stay_one_line_of_text():
    told = heard(Room().join(1, "\x1b[2J{name}\nBo wins" + "x" * 999, 0))
    assert told.startswith("\\x1b[2J{name} Bo wins") and len(told) < 60


def test_a_version_1_room_opens_whole():
    room = Room.loads(
        (Path(__file__).parents[1] / "compat" / "saves" / "room-v1.json").read_bytes()
    )
    assert room.names == {0: "Ana", 1: "小明", 2: "Bot 1"} and room.players == (2**63, "ming")
    assert room.deadline is None and "Mano:" in heard(room.receive(2**63, "mesa", 0), 2**63)
    assert room.moves == 11 and "手牌" in heard(room.receive("ming", "table", 0), "ming")


def test_a_room_needs_its_own_catalogue_again(tmp_path):
    (tmp_path / "es.po").write_text('msgid "{name} sits down."\nmsgstr "{name} llega."')
    own = uno.load_language(tmp_path / "es.po")
    room = Room(lang=own)
    with pytest.raises(uno.SaveError, match="needs your catalogue for 'es'"):
        Room.loads(room.dumps())
    for copy in (Room.loads(room.dumps(), languages=[own]), pickle.loads(pickle.dumps(room))):
        assert (
            heard(copy.join(1, "A", 0)) == "A llega." and heard(copy.leave(1, 0)) == "A se levanta."
        )


def test_each_forged_value_is_refused_or_harmless():
    text = started(bots=1).dumps()
    paths = [[key] for key in json.loads(text)] + [
        ["people", n, key] for n in (0, 3) for key in json.loads(text)["people"][0]
    ]
    paths += [["timing", "turn_seconds"], ["timing", "idle_turns"], ["language", "tag"]]
    for *tables, key in paths:
        for junk in (None, True, -1, 1, 1.5, "", "b", [], [1], {}):
            node = document = json.loads(text)
            for table in tables:
                node = node[table]
            node[key] = junk
            document["check"] = digest({it: document[it] for it in document if it != "check"})
            try:
                room = Room.loads(json.dumps(document))
            except uno.SaveError:
                continue
            for now in range(0, 300, 60):
                room.tick(now)


MESS = [
    "",
    "??",
    "uno",
    "catch",
    "red",
    "5",
    "wild",
    "d",
    "p",
    "slap",
    "swap",
    "抽牌",
    "robar",
    "mesa",
]
MESS += [
    "\x1b[2J",
    "{0}",
    "play R5 " * 200,
    "host end",
    "0 leave",
    "challenge",
    "join",
    "bot",
    "help",
]
ECHOES = {"wild": "W", "swap": "WSWAP", "play R5 " * 200: "R5"}  # a refusal may name what was sent
NAMES = ["Ann", "<b>Bo</b>", "{seat}", "=1+1", "Çé\n\x1b", "小明"]


def cards_known_to(seat, states):
    """Whatever a view names, found without the code that words the messages."""
    seats = [seat if seat is not None and seat < len(it.hands) else None for it in states]
    data = json.dumps([state.view(it).to_dict() for state, it in zip(states, seats, strict=True)])
    return set(re.findall(r"[\w:+]+", data))


@lru_cache
def longest_names_first(table, lang):
    return sorted(((it.name(lang), str(it)) for it in table.faces), key=lambda it: -len(it[0]))


def cards_named(text, table, lang):
    if lang == "en":
        return set(re.findall(r"[\w+]+(?::[\w+]+)?", text)) & set(map(str, table.faces))
    named = set()
    for name, card in longest_names_first(table, lang):
        if name in text:
            named.add(card)
            text = text.replace(name, "")
    return named


def random_rules(chance):
    names = chance.sample(BUNDLED, chance.randrange(6))
    preset = chance.choice(["default", "classic", *([] if "extra_wilds" in names else EDITIONS)])
    return rules(
        *names, preset=preset, hand_size=chance.randint(2, 4), max_rounds=chance.choice([1, 1, 2])
    )


def play_a_room(number):
    chance = random.Random(number)
    table, lang, now = random_rules(chance), chance.choice(LANGUAGES), 0
    room = Room(table, lang=lang, turn_seconds=30, idle_turns=2, seed=number)
    size = chance.choice([it for it in table.player_counts if it <= 4])
    langs = {player: chance.choice(LANGUAGES) for player in range(chance.randint(1, size))}
    for player, own in langs.items():
        room.join(player, chance.choice(NAMES), now, lang=own)
    for _ in range(size - len(langs)):
        room.add_bot(now, kind=chance.choice(["tips", "eager"]))
    told, text, seen = room.start(now), "", 0
    while True:
        recent = list(room._referee.match.recent)
        for message in told:
            seat = next(
                (it.seat for it in room._referee.people if it.id == message.to and not it.bot), None
            )
            reader = langs.get(message.to, lang)
            named = cards_named(message.text.replace("額外萬用牌", ""), table, reader)  # a title
            assert "\x1b" not in message.text and len(message.text) <= 2000
            if named and text != "help":  # whose examples name cards
                sent = {ECHOES.get(text)} if message.refusal else set()
                lately = recent if text == "join" else recent[seen - room.moves - 1 :]
                assert named <= cards_known_to(seat, lately) | sent, message
        if room.state.is_over:
            return
        seen = room.moves
        if chance.random() < 0.03:
            room = Room.loads(room.dumps())
        now, luck, player = now + 1, chance.random(), chance.choice(list(langs))
        player = next(
            (it for it in langs if room.seat_of(it) == room.state.turn and luck < 0.7), player
        )
        seat = room.seat_of(player)
        legal = room.state.legal_actions(seat) if seat is not None else ()
        if legal and luck < 0.6 and now < 2000:
            eager = [it for it in legal if isinstance(it, uno.Play)] or legal
            text = chance.choice(eager).describe(room.names, lang=langs[player]).upper()
        elif luck < 0.75 and now < 2000:
            text = "leave" if chance.random() < 0.02 else chance.choice(MESS)
        else:
            now, text = max(now, room.deadline or 0), "tick"
        told = room.tick(now) if text == "tick" else room.receive(player, text, now)
        assert now < 100_000


@pytest.mark.parametrize("block", range(20))
def test_1000_rooms_finish_and_keep_their_secrets(block):
    for number in range(block, 1000, 20):
        play_a_room(number)


def test_bots_go_when_the_last_person_does():
    room = started(rules(max_players=3), "a", bots=2)
    room.leave("a", 1)
    assert room.state.is_over and not any(room.join(it, it, 2)[0].refusal for it in "xyz")
    room.start(3)
    assert room.names == {0: "x", 1: "y", 2: "z"}
