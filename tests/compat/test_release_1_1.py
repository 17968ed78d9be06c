"""Replays what commit 93927df made under random rules. Never regenerate the corpus."""

import base64
import io
import json
import lzma
import pickle
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest

import uno_rules as uno
from uno_rules import hosting, pettingzoo, plugin

RELEASE = Path(__file__).parent / "release_1_1"
sys.path.insert(0, str(RELEASE))  # the pickles name its modules

import observing_1_1 as observing  # noqa: E402
from plugins_1_1 import PLUGINS  # noqa: E402
from values_1_1 import comparable_values  # noqa: E402

with lzma.open(RELEASE / "corpus.json.xz") as file:
    CORPUS = json.load(file)


class CatalogueUnpickler(pickle.Unpickler):
    """Finds a user's catalogue in the release's folder, wherever it lay when it was pickled."""

    def find_class(self, module, name):
        found = super().find_class(module, name)
        if found is uno.load_language:
            return lambda path: found(RELEASE / Path(path).name)
        return found


def unpickled(texts, unpickler=CatalogueUnpickler):
    """The value of each pickle. The corpus has one for each protocol."""
    return [unpickler(io.BytesIO(base64.b64decode(text))).load() for text in texts]


@pytest.fixture(params=[0, 1], ids=["protocol 2", "protocol 4"])
def value(request):
    """Opens one of the corpus's values by its name."""
    return lambda name: unpickled(CORPUS["values"][name])[request.param]


@pytest.fixture
def state():
    """The state that the pickled table, methods and bots were made with."""
    return uno.from_position(None, ["G1 G2 G4", "R1 R2 B1"], "R3", draw="Y9").apply("0 draw")


def includes(ours, released):
    """Whether JSON data is as it was released, but for added keys."""
    if isinstance(released, dict):
        return all(includes(ours[key], released[key]) for key in released)
    if isinstance(released, list):
        return len(ours) == len(released) and all(map(includes, ours, released))
    return ours == released


@pytest.mark.parametrize("number", range(len(CORPUS["games"])))
def test_a_game_plays_saves_and_unpickles_as_it_did(number):
    game = CORPUS["games"][number]
    rules = uno.Rules.from_dict(game["config"], plugins=PLUGINS)
    assert includes(rules.to_dict(), game["resolved"])
    assert uno.Rules.from_dict(game["resolved"], plugins=PLUGINS) == rules
    record = uno.Record.start(rules, game["players"], seed=int(game["seed"]))
    states = [record.state]
    for action in game["actions"]:
        record = record.apply(action)
        states.append(record.state)
    assert [observing.observe(state) for state in states] == game["seen"]
    assert uno.Record.loads(game["record"], plugins=PLUGINS) == record
    assert unpickled(game["pickled_record"]) == [record]
    for moment in game["moments"]:
        [(state, view)] = unpickled(moment["pickled"])
        wanted = states[moment["at"]]
        assert uno.loads(moment["save"], plugins=PLUGINS) == state == wanted
        assert observing.observe(state) == game["seen"][moment["at"]]
        assert observing.observe_encoding(state) == moment["encoded"]
        assert view == wanted.view(wanted.turn)
        ours, stored = wanted.view(wanted.turn).to_dict(), view.to_dict()
        assert includes(ours.pop("events"), stored.pop("events"))  # penalties gained `unit`
        assert ours == stored


@pytest.mark.parametrize("name", CORPUS["rooms"])
def test_a_room_opens_and_goes_on(name):
    stored = CORPUS["rooms"][name]
    languages = [uno.load_language(RELEASE / "es.po")]
    opened = hosting.Room.loads(stored["save"], plugins=PLUGINS, languages=languages)
    saved_again = hosting.Room.loads(opened.dumps(), plugins=PLUGINS, languages=languages)
    for room in (opened, saved_again, *unpickled(stored["pickled"])):
        assert observing.observe_room(room) == stored["seen"]
        if room.state is None or room.state.is_over:
            room.join("newcomer", "Di", 0)
            room.join("another", "Ed", 0)
            room.start(0)
            assert room.moves == 0 and not room.state.is_over
        else:
            room.tick(0)
            room.tick(100)
            assert room.moves > stored["seen"]["moves"]


def test_a_seeded_room_deals_as_it_did():
    stored = CORPUS["rooms"]["just_dealt"]
    room = hosting.Room(hosting.Room.loads(stored["save"]).state.rules, seed=11)
    for player in stored["seen"]["players"]:
        room.join(player, "Ann", 0)
    room.start(0)
    assert observing.observe(room.state) == stored["seen"]["state"]


@pytest.mark.parametrize("name", CORPUS["named"])
def test_a_pickled_class_or_function_is_found(name):
    assert unpickled(CORPUS["named"][name], pickle.Unpickler) == [resolve_name(name)] * 2


def test_pickled_values_equal_new_ones(value):
    for name, wanted in comparable_values().items():
        assert value(name) == wanted, name
        assert repr(value(name)) == repr(wanted), name  # a repr reads every field


def test_pickled_events_are_whole():
    for stored in CORPUS["events"]:
        for event in unpickled(stored["pickled"]):
            assert includes(event.to_dict(), stored["data"])
            assert event.describe()


def test_pickled_results_of_a_simulation_are_whole():
    for report in unpickled(CORPUS["report"]["pickled"]):
        assert includes(report.to_dict(), CORPUS["report"]["data"])
    for rows in unpickled(CORPUS["rows"]["pickled"]):
        assert includes(rows, CORPUS["rows"]["data"])


def test_pickled_errors_are_whole(value):
    errors = value("errors")
    assert [type(error) for error in errors] == [
        *(uno.IllegalAction, uno.IllegalAction, uno.NotationError, uno.NotationError),
        *(uno.ConfigError, uno.SaveError, uno.IllegalAction, uno.PluginError, uno.UnoError),
    ]
    out_of_turn, no_match, ambiguous, *_, own, _, _ = errors
    assert (out_of_turn.code, no_match.code, own.code) == ("not_your_turn", "no_match", "stale")
    assert "Bo" in out_of_turn.describe(["Ann", "Bo"])
    assert len(ambiguous.params["readings"]) == 2
    assert str(own) == "too {late}"
    assert all(str(error) for error in errors)


def test_pickled_tables_and_callables_work(value, state):
    assert plugin.playable_cards(value("table"), 1) == state.view(1).playable
    assert value("partial")(seed=1) == uno.new_game(players=4, seed=1)
    assert isinstance(value("seen_by"), plugin.SeenBy)
    apply, from_dict, start, view = value("methods")
    assert apply("1 draw") == state.apply("1 draw")
    assert start(from_dict({}), seed=1) == uno.Record.start(seed=1)
    assert view(state, 0) == state.view(0)


def test_pickled_bots_play_a_round(value, state):
    for bot in (*value("new_bots"), *value("used_bots"), value("policy_bot")):
        reached = state
        while reached.phase != "round_over" and reached.ply < 12:
            reached = reached.apply(bot.act(reached.view(reached.turn)))
        assert reached.ply > state.ply


@pytest.mark.parametrize("name", CORPUS["environments"])
def test_a_pickled_environment_goes_on_as_it_did(name):
    stored = CORPUS["environments"][name]
    run = observing.run_aec if name.startswith("aec") else observing.run_single_agent
    for environment in unpickled(stored["pickled"]):
        assert run(environment, 30) == stored["goes_on"]
        environment.reset()
        run(environment, 5)


def test_other_pickled_environments_and_encodings_work(value, state):
    aec, single_agent = value("unstarted_environments")
    aec.reset(seed=1)
    single_agent.reset(seed=1)
    for environment, run in [
        (aec, observing.run_aec),
        (single_agent, observing.run_single_agent),
        (value("environment_with_bots"), observing.run_single_agent),
    ]:
        before = environment.game.ply
        run(environment, 10)
        assert environment.game.ply > before
    view, wanted = state.view(1), pettingzoo.Encoding(None, 2)
    assert value("encoding").observation(view).tolist() == wanted.observation(view).tolist()


def test_pickled_languages_speak(value):
    chinese, own = value("languages")
    card = uno.parse_card("R5")
    assert (chinese.tag, card.name(chinese)) == ("zh-TW", card.name("zh-TW"))
    assert (own.tag, card.name(own)) == ("es", "5 rojo")


def test_a_users_catalogue_still_translates(tmp_path, state):
    # Under another tag, no bundled language can fill in an entry that is no longer found.
    text = (RELEASE / "es.po").read_text("utf-8").replace("Language: es", "Language: gl")
    (tmp_path / "gl.po").write_text(text, "utf-8")
    own = uno.load_language(tmp_path / "gl.po")
    assert own.tag == "gl"
    for stored in CORPUS["events"]:
        event = unpickled(stored["pickled"])[0]
        if stored["data"]["type"] in observing.EVENT_KEYS:
            assert event.describe(lang=own) != event.describe()
    assert str(state.view(1).interpret("rojo 2", lang=own)) == "1 play R2"
