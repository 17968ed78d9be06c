"""Whatever players send, and however long they are silent, nobody cheats or stalls the table."""

import json
import random
import re
from collections import Counter
from functools import lru_cache
from itertools import accumulate, cycle

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from room_helpers import moves_on, refusals

import uno_rules as uno
from helpers import BUNDLED, EDITIONS, LANGUAGES, rules
from uno_rules.events import RoundStarted
from uno_rules.hosting import Room
from uno_rules.plugin import Variant, hookimpl

TURN_SECONDS, PAUSE_SECONDS = 30, 2
PRESETS = ["default", "classic", "classic_112", *EDITIONS]
NAMES = [None, "Ann", "ANN", "<b>Bo</b>", "{seat}", "Çé\n\x1b", "小明", "Bot 1", "2"]
COMMANDS = ["join", "leave", "bot", "start", "table", "/close", "/open", "/hurry", "/kick Ann"]
TALK = ["", "??", ":D", "uno", "catch", "red", "5", "wild", "p", "slap", "swap", "challenge"]
TALK += ["抽牌", "\x1b[2J", "{0}", "host end", "0 leave", "leave?", "deal", "draw " * 300]

players = st.integers(0, 5)


class Fault(Exception):
    pass


@attrs.frozen
class Fuse(Variant):
    """Fails in the middle of a call, once `actions_left` has been set and has run out."""

    actions_left = None

    @hookimpl
    def after_action(self):
        if Fuse.actions_left is not None:
            Fuse.actions_left -= 1
            if Fuse.actions_left < 0:
                raise Fault


@lru_cache
def table_for(preset, names, max_rounds):
    """Rules with small hands. A house rule that the preset refuses is left out."""
    config = {"preset": preset, "hand_size": 3, "max_rounds": max_rounds, "max_players": 6}
    try:
        return rules(Fuse, *names, **config)
    except uno.ConfigError:
        assert names
        return table_for(preset, names[1:], max_rounds)


@lru_cache
def longest_names_first(table, lang):
    return sorted(((it.name(lang).lower(), it) for it in table.faces), key=lambda it: -len(it[0]))


def cards_named(text, table, lang):
    text, named = text.lower(), set()
    for name, card in longest_names_first(table, lang):
        if name in text:
            named.add(card)
            text = text.replace(name, "")
    return named


def words_in(views):
    """Everything that these views name, found without the code that words the messages."""
    return set(re.findall(r"[\w:+]+", json.dumps([view.to_dict() for view in views])))


class CheckedRoom:
    """A room whose every call is checked, and is repeated on a twin that is kept as a save."""

    def __init__(self, table, **settings):
        timing = {"turn_seconds": TURN_SECONDS, "pause_seconds": PAUSE_SECONDS, "idle_turns": 2}
        self.room, self.now = Room(table, **timing, **settings), 0
        self.saved, self.moved_on_at, self.hands_dealt = self.room.dumps(), 0, Counter()
        self.buttons = {}  # the last message with buttons that each player got

    def call(self, method, *arguments, twin=True, **options):
        room, record, turn_id = self.room, self.room.record, self.room.turn_id
        messages = getattr(room, method)(*arguments, self.now, **options)
        assert all(message.turn_id == room.turn_id for message in messages)
        assert len(refusals(messages)) <= 1
        if twin:
            opened = Room.loads(self.saved, plugins=[Fuse])
            told = getattr(opened, method)(*arguments, self.now, **options)
            assert told == messages and opened.deadline == room.deadline
            self.saved = opened.dumps()
        if room.record:
            states = self.follow(record, is_hosts_call=method == "add_bot")
            self.check_audience(
                messages, states, is_new_match=room.record.seed != (record and record.seed)
            )
            for message in messages:
                self.check_secrecy(message, states, is_recap="join" in (method, *arguments))
            self.check_buttons(messages)
            if record and record.seed == room.record.seed:
                self.check_turn_id(turn_id, room.record.actions[len(record.actions) :], states)
            if room.result and not states[0].is_over:
                self.check_standings()
        self.check_deadline()
        return messages

    def follow(self, record, is_hosts_call):
        """Check each new action, and give the states that the call went through."""
        room = self.room
        if record is None or record.seed != room.record.seed:
            record = uno.Record.start(
                room.rules, len(room.record.at(0).seats), seed=room.record.seed
            )
            self.moved_on_at, self.hands_dealt = self.now, Counter(record.state.seats)
        actions = room.record.actions[len(record.actions) :]
        states = list(accumulate(actions, uno.State.apply, initial=record.state))
        bots = {person.seat for person in room.people if person.bot}
        for before, action, after in zip(states, actions, states[1:], strict=False):
            if moves_on(before, action, after):
                self.moved_on_at = self.now
            if any(isinstance(event, RoundStarted) for event in after.events):
                self.hands_dealt = Counter(after.seats)
            elif isinstance(action, uno.Join) and after.phase != "round_over":
                assert is_hosts_call or action.seat not in bots, "a bot got a hand mid-round"
                self.hands_dealt[action.seat] += 1
                assert self.hands_dealt[action.seat] == 1, "a second hand in one round"
        assert sorted(room.names) == list(range(len(room.state.hands))), "a seat lost its person"
        return states

    def check_audience(self, messages, states, is_new_match):
        """The group hears of all that happened, and only whoever is playing gets buttons."""
        happened = [
            it for state in states[0 if is_new_match else 1 :] for it in state.view(None).events
        ]
        told = [it for message in messages if message.to is None for it in message.events]
        assert list(map(type, told)) == list(map(type, happened))
        playing = {it.id for it in self.room.people if it.status == "playing"}
        assert {message.to for message in messages if message.actions} <= playing

    def check_buttons(self, messages):
        """Whoever can act has a button for each action, and no button that would be refused."""
        room = self.room
        self.buttons |= {message.to: message for message in messages if message.actions}
        for person in room.people:
            if person.status == "playing" and not person.bot and not person.away:
                legal = set(room.state.legal_actions(person.seat))
                if legal and room.state.phase != "round_over":
                    last = self.buttons[person.id]
                    assert last.turn_id == room.turn_id and set(last.actions) <= legal
                    assert len(last.actions) == min(len(legal), 40)
        for message in messages:
            if "It is your turn." in message.text:
                assert room.seat_of(message.to) == room.state.turn

    def check_turn_id(self, turn_id, actions, states):
        """A move makes the buttons stale. A call, a catch or somebody else's seat does not."""
        if any(isinstance(it, uno.Play | uno.Draw | uno.Pass) for it in actions):
            assert self.room.turn_id > turn_id
        elif len({(it.turn, it.phase, it.penalty, it.waiting) for it in states}) == 1:
            assert self.room.turn_id == turn_id or uno.Choice in map(type, actions)

    def check_standings(self):
        """Winners come first and leavers last, and within each group the better score."""
        result, state = self.room.result, self.room.state
        seats = {person.id: person.seat for person in self.room.people}
        assert sorted(seats[it.id] for it in result.standings) == sorted(self.room.names)
        assert all(it.score == state.scores[seats[it.id]] for it in result.standings)
        ranks = [
            (it.id not in result.winners, it.status != "playing", seats[it.id] not in state.seats)
            for it in result.standings
        ]
        by_points = [(rank, -it.score) for rank, it in zip(ranks, result.standings, strict=True)]
        assert by_points == sorted(by_points)

    def check_secrecy(self, message, states, is_recap):
        room = self.room
        assert "\x1b" not in message.text and len(message.text) <= 2000
        reader = next((it for it in room.people if it.id == message.to), None)
        seat = reader and reader.seat
        views = [it.view(seat if seat in range(len(it.hands)) else None) for it in states]
        if is_recap and message.to is not None:  # it goes further back
            views += room.views(message.to if room.seat_of(message.to) is not None else "nobody")
        assert all(any(it in view.events for view in views) for it in message.events), message
        lang = reader.lang if reader else room.settings.lang
        named = cards_named(message.text, room.state.rules, lang)
        if message.refusal or not room.record.actions:  # "wild" may be an echo, or in a title
            named = {card for card in named if card.color or card.rank != "W"}
        if message.refusal == "card_not_held":  # "swap" is an echo of another wild
            named = {card for card in named if card.color}
        assert not named or set(map(str, named)) <= words_in(views), message

    def check_deadline(self):
        """A turn lasts its time and ten seconds. A bot's may take a pause for each of its draws."""
        room = self.room
        self.moved_on_at = min(self.moved_on_at, self.now)
        if room.state and not room.state.is_over:
            data = room._data
            if data.awaits_a_player():
                assert room.deadline <= self.moved_on_at + TURN_SECONDS + 10
            else:
                assert room.deadline <= self.now + PAUSE_SECONDS

    def abandon(self):
        """With everybody silent the match ends: each player misses two turns at most."""
        room, silent_turns = self.room, 0
        while room.state and not room.state.is_over:
            self.now = max(self.now, room.deadline)
            before = room.state
            room.tick(self.now)
            silent_turns += room.state is not before
            assert silent_turns < 500


class HostilePlayers(RuleBasedStateMachine):
    table = None

    @initialize(
        rules=st.builds(
            table_for,
            st.sampled_from(PRESETS),
            st.lists(st.sampled_from(BUNDLED), max_size=4, unique=True).map(tuple),
            st.sampled_from([None, 1]),
        ),
        settings=st.fixed_dictionaries(
            {
                "lang": st.sampled_from(LANGUAGES),
                "seed": st.integers(0, 99),
                "owner": st.sampled_from([None, 0]),
                "joining": st.sampled_from(["any_time", "next_round"]),
                "stand_in": st.sampled_from([None, "casual"]),
                "warn_seconds": st.sampled_from([None, 5]),
                "lobby_seconds": st.sampled_from([None, 100]),
            }
        ),
        bots=st.integers(0, 3),
    )
    def open_room(self, rules, settings, bots):
        self.table = CheckedRoom(rules, **settings)
        for player in range(4 - bots):
            self.table.call("join", player, NAMES[player])
        for kind in ["tips", "random", "casual"][:bots]:
            self.table.call("add_bot", kind=kind)
        self.table.call("start")

    def is_running(self):
        return self.table and not self.table.room.state.is_over

    @rule(player=players, text=st.sampled_from(COMMANDS), name=st.sampled_from(NAMES))
    def command(self, player, text, name):
        self.table.call("receive", player, text, name=name)

    @rule(player=players, text=st.sampled_from(TALK))
    def talk(self, player, text):
        self.table.call("receive", player, text)

    @rule(player=players, texts=st.permutations(["leave", "join", "bot"]))
    def come_and_go(self, player, texts):
        """None of it may put off a bot's move or the end of a turn."""
        for text in texts:
            self.table.now += 0.5
            before, deadline = self.table.room.state, self.table.room.deadline
            self.table.call("receive", player, text)
            after = self.table.room.state
            same = [(it.turn, it.phase, it.penalty) for it in (before, after)]
            if not after.is_over and same[0] == same[1] and self.table.now < deadline:
                assert self.table.room.deadline <= deadline or player == self.last_player_on_turn()

    def last_player_on_turn(self):
        room = self.table.room
        return next(it.id for it in room.people if it.seat == room.state.turn)

    @precondition(is_running)
    @rule(luck=st.randoms(use_true_random=True), moves=st.integers(1, 8))
    def play(self, luck, moves):
        for _ in range(moves):
            make_a_move(self.table, luck)

    @precondition(is_running)
    @rule()
    def draw_at_the_last_moment(self):
        for _ in range(3):
            if self.is_running() and (player := self.last_player_on_turn()) in range(6):
                self.table.now = max(self.table.now, self.table.room.deadline - 0.5)
                self.table.call("receive", player, "draw")

    @rule(seconds=st.sampled_from([0.5, 1.5, 2, 29, 31, 200, -1, -3600]))
    def wait(self, seconds):
        self.table.now += seconds
        self.table.call("tick")

    @rule(method=st.sampled_from(["add_bot", "start", "time_out", "abort"]))
    def host_calls(self, method):
        self.table.call(method)

    @rule(index=st.integers(0, 9))
    def host_kicks(self, index):
        people = self.table.room.people
        self.table.call("kick", people[index % len(people)].id)

    @rule(player=players, text=st.sampled_from([*COMMANDS, "draw"]), actions=st.integers(0, 2))
    def plugin_fails(self, player, text, actions):
        room, now = self.table.room, self.table.now + TURN_SECONDS
        trial = Room.loads(room.dumps(), plugins=[Fuse])
        Fuse.actions_left = actions
        try:
            trial.receive(player, text, now)
        except (Fault, uno.PluginError):
            Fuse.actions_left = None
            assert trial.dumps() == room.dumps() and trial.tick(self.table.now) == []
        finally:
            Fuse.actions_left = None

    @invariant()
    def people_and_seats_agree(self):
        if not self.table:
            return
        room = self.table.room
        assert room.dumps() == self.table.saved
        assert room.owner is None or room.owner in room.players
        assert len([it for it in room.people if it.status != "left"]) <= 6
        if not room.state.is_over:
            for person in room.people:
                if person.seat in room.state.active and room.state.phase != "round_over":
                    assert person.status == "playing"

    def teardown(self):
        if self.table:
            self.table.abandon()


def make_a_move(table, luck, twin=True):
    """Have a player type a legal action, mostly a play. If none can act, let time pass."""
    room = table.room
    legal = [
        (person, action)
        for person in room.people
        if person.status == "playing" and not person.bot
        for action in room.state.legal_actions(person.seat)
    ]
    if not legal:
        table.now = max(table.now, room.deadline or 0)
        table.call("tick", twin=twin)
        return
    plays = [it for it in legal if isinstance(it[1], uno.Play) and luck.random() < 0.9]
    person, action = luck.choice(plays or legal)
    label = action.describe(room.names, lang=person.lang, style="emoji")
    if refusals(table.call("receive", person.id, label, twin=twin)):  # a name may read two ways
        assert not refusals(table.call("act", person.id, action, twin=twin))


TestHostilePlayers = pytest.mark.property(HostilePlayers.TestCase)
TestHostilePlayers.settings = settings(
    max_examples=settings().max_examples // 2, stateful_step_count=25
)


@pytest.mark.parametrize(("preset", "lang"), list(zip(PRESETS, cycle(LANGUAGES))))
def test_a_room_plays_each_preset_to_the_end(preset, lang):
    luck = random.Random(preset + lang)
    table = CheckedRoom(table_for(preset, tuple(luck.sample(BUNDLED, 2)), 2), lang=lang, seed=1)
    for player in range(3):
        table.call("join", player, "ABC"[player], lang=luck.choice(LANGUAGES))
    table.call("add_bot")
    table.call("start")
    while not table.room.state.is_over:
        make_a_move(table, luck, twin=False)
    assert table.room.state.winners and len(table.room.players) == 3
