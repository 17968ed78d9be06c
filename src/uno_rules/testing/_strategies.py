"""Strategies that lean towards the corners, which random play at a normal table rarely reaches."""

import random
from types import NoneType
from typing import Any, get_args, get_origin

import attrs
from hypothesis import reject
from hypothesis import strategies as st

from .._config.decks import DECK_NAMES
from .._config.describe import sound_variants
from .._config.discovery import find_variant
from .._config.fields import fields_of, members, words_of
from .._config.options import PRESETS, Options
from .._config.rules import Rules
from .._config.variant import Variant
from .._engine.table import all_sides
from .._games import from_position, new_game
from .._state import State
from .._values import actions as kinds
from .._values.actions import Action
from .._values.cards import STANDARD_CARDS, Card
from .._values.errors import ConfigError, IllegalAction, PluginError

seeds = st.integers(0, 2**32)
_SMALL_DECKS = st.dictionaries(
    st.sampled_from(STANDARD_CARDS).map(str), st.integers(1, 3), max_size=10
).map(lambda counts: {"R7": 2, "G0": 2, **counts})
_LONG_STACKS = {"R0": 2, "G7": 2, "RS": 3, "RR": 3, "R+2": 8, "G+2": 8, "W+4": 8}
_CORNERS = {
    "deck": st.sampled_from([*DECK_NAMES, _LONG_STACKS]) | _SMALL_DECKS,
    "hand_size": st.sampled_from([1, 2, 3, 7]),
}


@st.composite
def rule_sets(draw: st.DrawFn, *variants: str | type[Variant], mixed: bool = False) -> Rules:
    """Rules with these variants on, by name or class, and any options.

    With `mixed`, any of the other installed variants are on as well.
    """
    plugins = [variant for variant in variants if not isinstance(variant, str)]
    chosen = [find_variant(v if isinstance(v, str) else v.name, plugins) for v in variants]
    if mixed:
        others = [kind for kind in sound_variants() if kind not in chosen]
        chosen += [kind for kind in others if draw(st.booleans())]
    config = draw(_tables(Options, _CORNERS))
    config["preset"] = draw(st.sampled_from(list(PRESETS)))
    config["variants"] = {kind.name: draw(_tables(kind, {})) for kind in chosen}
    # Drawn options may clash with the deck or the hand size, so fall back on those that fit.
    for concession in ({}, {"hand_size": 1}, {"hand_size": 1, "deck": "compact"}):
        try:
            rules = Rules.from_dict(config | concession, plugins=plugins)
        except PluginError:
            raise
        except ConfigError:
            continue
        if rules.player_counts:
            return rules
    return reject()


@st.composite
def openings(draw: st.DrawFn, rules: Rules) -> State:
    """A fresh deal, or a position with an empty draw pile, one-card hands or high scores."""
    players, seed = draw(st.sampled_from(rules.player_counts)), draw(seeds)
    state = new_game(rules, players, seed=seed)
    if draw(st.booleans()):
        return state
    kept = draw(st.sampled_from([1, 2, rules.options.hand_size]))
    hands = [hand[:kept] for hand in state.hands]
    spare = state.draw_pile + tuple(card for hand in state.hands for card in hand[kept:])
    discard: tuple[Card, ...] = ()
    match draw(st.sampled_from(["draw pile", "discard pile", "one hand"])):
        case "discard pile":
            discard = spare
        case "one hand":
            hands[-1] += spare
    scores = [0] * players
    for side in all_sides(state):
        score = max(0, rules.options.target_score - draw(st.integers(1, 30)))
        for seat in side:
            scores[seat] = score
    color = state.color or rules.colors[0]
    return from_position(
        rules, hands, state.top, color=color, discard=discard, scores=scores, seed=seed
    )


@st.composite
def states(draw: st.DrawFn, rules: Rules | st.SearchStrategy[Rules] | None = None) -> State:
    """A state that play can reach, joins and leaves included. By default, under any rules."""
    if not isinstance(rules, Rules):
        rules = draw(rule_sets(mixed=True) if rules is None else rules)
    state, chance = draw(openings(rules)), random.Random(draw(seeds))
    for _ in range(draw(st.integers(0, 80))):
        if state.is_over:
            break
        state = state.apply(random_action(state, chance))
    return state


def legal_actions(state: State) -> st.SearchStrategy[Action]:
    """What any seat may do now, cuts and catches included; nothing once the match is over."""
    listed = [action for seat in state.seats for action in state.legal_actions(seat)]
    return st.sampled_from(listed) if listed else st.nothing()


def actions(state: State) -> st.SearchStrategy[Action]:
    """Actions of every kind, legal or not, most of them near misses."""
    return legal_actions(state) | seeds.map(lambda seed: stray_action(state, random.Random(seed)))


def random_action(state: State, chance: random.Random) -> Action:
    """Mostly the seat on turn, now and then another seat or the host, and seldom a draw."""
    if chance.random() < 0.03:
        seat = chance.randrange(len(state.hands) + 1)
        action: Action = kinds.Leave(seat) if seat in state.seats else kinds.Join(seat)
        try:
            if not state.apply(action).is_over or chance.random() < 0.2:
                return action
        except IllegalAction:
            pass
    legal = state.legal_actions(chance.choice(state.seats)) or state.legal_actions()
    if not legal:
        raise AssertionError(f"seat {state.turn} is on turn and has no legal action")
    eager = [action for action in legal if not isinstance(action, kinds.Draw | kinds.Pass)]
    return chance.choice(eager if eager and chance.random() < 0.8 else legal)


def stray_action(state: State, chance: random.Random) -> Action:
    """A well-formed action that takes no notice of the rules."""
    other = chance.randrange(len(state.hands) + 2)
    seat = chance.choice([state.turn, state.turn, chance.randrange(len(state.hands) + 2)])
    hand = state.hands[seat] if seat < len(state.hands) else ()
    color = chance.choice([*state.rules.colors, "purple"])
    if chance.random() < 0.6:
        first = chance.choice([*hand, state.top, chance.choice(state.rules.deck)])
        followers = [card for card in hand if card.rank == first.rank] + [state.top]
        cards = [first, *chance.choices(followers, k=chance.choice([0, 0, 1, 2, 3]))]
        named = color if cards[-1].is_wild == (chance.random() < 0.9) else None
        return kinds.Play(seat, cards, named, chance.random() < 0.2)
    plain = (kinds.Draw, kinds.Pass, kinds.Challenge, kinds.CallUno, kinds.Deal)
    verbs = [offer.verb for offer in state.legal_actions() if isinstance(offer, kinds.Choice)]
    return chance.choice(
        [
            *(kind(seat) for kind in plain),
            kinds.Catch(seat, other),
            kinds.ChooseColor(seat, color),
            kinds.Choice(seat, chance.choice([*verbs, "dance"]), [other][: chance.randrange(2)]),
            kinds.Leave(other),
            kinds.Join(other),
        ]
    )


def _tables(kind: Any, special: dict[str, Any]) -> st.SearchStrategy[dict[str, Any]]:
    """Any of an attrs class's fields, by their annotations."""
    fields = fields_of(kind)
    values = {
        name: special[name] if name in special else _values(field.hint, field.between)
        for name, field in fields.items()
    }
    always = {name for name in fields if name in special or fields[name].default is attrs.NOTHING}
    return st.fixed_dictionaries(
        {name: values[name] for name in values if name in always},
        optional={name: values[name] for name in values if name not in always},
    )


def _values(hint: Any, between: tuple[int, int] | None) -> st.SearchStrategy[Any]:
    low, high = between or (0, 100)
    if len(members(hint)) > 1:
        return st.one_of([_values(part, between) for part in members(hint)])
    if words := words_of(hint):
        return st.sampled_from(words)
    if get_origin(hint) is tuple:
        parts = [_values(part, between) for part in get_args(hint) if part is not ...]
        return st.lists(parts[0], max_size=4) if ... in get_args(hint) else st.tuples(*parts)
    scalars: dict[object, st.SearchStrategy[Any]] = {
        NoneType: st.none(),
        bool: st.booleans(),
        int: st.integers(low, min(high, low + 8)) | st.integers(low, high),
        float: st.floats(low, high),
        str: st.text(max_size=8),
        Card: st.sampled_from(STANDARD_CARDS),
    }
    return scalars[hint] if hint in scalars else _tables(hint, {})
