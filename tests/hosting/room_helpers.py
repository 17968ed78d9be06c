"""Short ways to set up a room, and to read what it says."""

import importlib.util
import re
import sys
from pathlib import Path

import uno_rules as uno
from helpers import rules
from uno_rules.hosting import Room

EXAMPLES = Path(__file__).parents[2] / "examples"
CLASSIC = rules(preset="classic")


def lobby(table=CLASSIC, players="abc", bots=0, seed=1, **settings):
    """A room that the players have joined at time 0. Player "a" is called "A"."""
    room = Room(table, seed=seed, **settings)
    for player in players:
        room.join(player, player.upper(), 0, invited=True)
    for _ in range(bots):
        room.add_bot(0)
    return room


def started(*arguments, **settings):
    room = lobby(*arguments, **settings)
    room.start(0)
    return room


def started_where(condition, *arguments, **settings):
    """A started room with the first seed whose deal meets the condition."""
    rooms = (started(*arguments, seed=seed, **settings) for seed in range(500))
    return next(room for room in rooms if condition(room.state))


def on_turn(room, offset=0):
    """The id of the player on turn, or of a later one."""
    seat = room.state.seats_from(room.state.turn)[offset]
    return next(person.id for person in room.people if person.seat == seat)


def heard(messages, by=None):
    return "\n".join(message.text for message in messages if message.to == by)


def refusals(messages):
    """The codes of the refusals. No message may have a fact missing from its words."""
    assert not any(re.search(r"\bNone\b(?! of)", message.text) for message in messages), messages
    return [message.refusal for message in messages if message.refusal]


def statuses(room):
    return {person.name: person.status for person in room.people}


def take_turn(room, now=0):
    """Have the player on turn make default moves until the turn has passed on."""
    player = on_turn(room)
    while on_turn(room) == player:
        assert not refusals(room.act(player, room.state.default_action(), now))


def play_round(room, now=0, places=None):
    """Have whoever is on turn play any card that fits, until the round is over.

    With `places`, stop when that many have gone out.
    """
    while room.state.phase not in ("round_over", "match_over") and len(room.state.places) != places:
        player = on_turn(room)
        plays = [it for it in room.state.legal_actions() if isinstance(it, uno.Play)]
        if player in room.players:
            room.act(player, plays[0] if plays else room.state.default_action(), now)
        else:
            room.time_out(now)


def run_out(room):
    """Let time pass until nothing is due any more, and give the messages."""
    messages = []
    while room.deadline is not None:
        messages += room.tick(room.deadline)
    return messages


def example(name):
    """Import one of the programs in `examples/`."""
    spec = importlib.util.spec_from_file_location(name, EXAMPLES / f"{name}.py")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def moves_on(before, action, after):
    """Whether an action takes the game further, as a draw, a call or a newcomer does not."""
    if after.phase == before.phase == "round_over":
        return False
    if isinstance(action, uno.Draw) and after.phase != "round_over":
        return after.turn != before.turn
    is_move = after.ply != before.ply and not action.by_host
    return is_move or any(
        getattr(before, key) != getattr(after, key) for key in ("turn", "phase", "penalty")
    )
