"""What 1.1.0 let a program see. The corpus holds digests of it, so it never changes.

Later releases may add keys to views and events, so only those of 1.1.0 are read.
"""

import json
from hashlib import sha256

import uno_rules as uno
from uno_rules.pettingzoo import Encoding

VIEW_KEYS = """seat seats active sides hand hands shown backs hand_sizes draw_size draw_back
discard_pile top color colors turn direction phase waiting penalty penalty_card penalty_step
challengeable exposed called_early drawn drawn_count scores round ply is_over places round_winner
winners memory legal_actions"""

EVENT_KEYS = {
    "asked": "seat phase",
    "asked_all": "seats phase",
    "cards_moved": "source target count cards",
    "caught": "seat target",
    "challenged": "seat accused bluff hand",
    "chose": "seat verb args",
    "color_chosen": "seat color",
    "color_set": "color",
    "dealt": "seat count cards",
    "discarded": "source cards",
    "drew": "seat count reason cards",
    "drew_for_start": "seat rank",
    "flipped": "card opens",
    "hand_passed": "seat receiver count cards",
    "hand_turned": "seat cards",
    "hands_gathered": "count",
    "joined": "seat score",
    "knocked_out": "seat",
    "left": "seat",
    "match_ended": "winners",
    "passed": "seat",
    "penalized": "seat total",
    "penalty_lapsed": "total",
    "played": "seat cards color out_of_turn",
    "reshuffled": "count",
    "reversed": "direction",
    "round_ended": "winner points hands",
    "round_started": "round starter",
    "shown": "holder cards",
    "skipped": "seat",
    "took_place": "seat place",
    "turned_over": "discard_pile",
    "uno_called": "seat",
}


def event_data(data):
    """An event's `to_dict`, without the keys that were added to a bundled event later."""
    if data["type"] not in EVENT_KEYS:
        return data
    return {key: data[key] for key in ["type", *EVENT_KEYS[data["type"]].split()]}


def view_data(view):
    """A view's `to_dict`, without the keys that were added later."""
    data = view.to_dict()
    events = [event_data(event) for event in data["events"]]
    return {key: data[key] for key in VIEW_KEYS.split()} | {"events": events}


def attempts(state):
    """Actions of each kind, most of them illegal, by the seat on turn and by one other seat."""
    seats = len(state.hands)
    target = state.ply % seats
    for seat in (state.turn, (state.turn + 1 + state.ply) % (seats + 1)):
        hand = [*(state.hands[seat] if seat < seats else ()), state.top]
        card, other = hand[state.ply % len(hand)], hand[0]
        color = state.colors[state.ply % len(state.colors)]
        verbs = ["draw", "pass", "challenge", "uno", "deal", "leave", "join", "keep", "slap"]
        verbs += [f"catch {target}", f"swap {target}", "color red", "color teal"]
        verbs += [f"play {card}", f"play {card} color={color}", f"play {card} uno"]
        verbs += [f"play {state.top}", f"play {card} {other}", f"play {other} {card} {card}"]
        yield from (f"{seat} {verb}" for verb in verbs)
    yield from (f"host penalize {target} cards=2", "host end")


def refusal_code(state, action):
    """The code with which the action is refused, or "accepted"."""
    try:
        state.apply(action)
    except uno.IllegalAction as refusal:
        return refusal.code
    return "accepted"


def observe(state):
    """Three digests: of cards and events, of views with their legal actions, and of refusals."""
    piles = [*state.hands, state.draw_pile, state.drawn]
    if state.backs:
        piles += [*state.backs.hands, state.backs.draw_pile, state.backs.discard_pile]
    cards = [[str(card) for card in pile] for pile in piles]
    events = [event_data(event.to_dict()) for event in state.events]
    views = [view_data(state.view(seat)) for seat in (None, *range(len(state.hands)))]
    default = None if state.is_over else str(state.default_action())
    codes = [refusal_code(state, action) for action in attempts(state)]
    return " ".join(map(digest, ([cards, events], [views, default], codes)))


def observe_encoding(state):
    """A digest of what a trained agent relies on: the steps' names, an observation and a mask."""
    if len(state.hands) not in state.rules.player_counts:
        return None
    encoding, view = Encoding(state.rules, len(state.hands)), state.view(state.turn)
    arrays = [encoding.observation(view).tolist(), encoding.mask(view).tolist()]
    return digest([encoding.step_names, arrays])


def observe_room(room):
    """Who is in a room, and where its match stands."""
    return {
        "players": list(room.players),
        "seats": [room.seat_of(player) for player in room.players],
        "names": {str(seat): name for seat, name in room.names.items()},
        "moves": room.moves,
        "state": room.state and observe(room.state),
    }


def first_open_step(observation, mask):
    """A policy that a pickle can name."""
    return int(mask.argmax())


def run_aec(environment, steps):
    """Step an AEC environment, and return a digest of what its agents were shown."""
    shown = []
    for _ in range(steps):
        seen, reward, is_over, is_truncated, _ = environment.last()
        arrays = [seen["observation"].tolist(), seen["action_mask"].tolist()]
        shown.append([environment.agent_selection, arrays, reward])
        if is_over or is_truncated:
            break
        environment.step(int(seen["action_mask"].argmax()))
    return digest(shown)


def run_single_agent(environment, steps):
    """Step a Gymnasium environment, and return a digest of what its agent was shown."""
    shown = []
    for _ in range(steps):
        step = int(environment.action_masks().argmax())
        observation, reward, is_over, is_truncated, _ = environment.step(step)
        shown.append([step, observation.tolist(), reward])
        if is_over or is_truncated:
            break
    return digest(shown)


def digest(data):
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:6]
