"""Starts and moves that favour what random play at a normal table seldom reaches."""

import random
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from hypothesis import strategies as st

from .. import Action, Card, IllegalAction, Rules, State, from_position, new_game
from .._engine.listing import why_no_action
from .._engine.state_fields import all_sides
from .._plugins.variant import Edition, Example, Plugins, Variant
from .._values import actions as kinds
from ._rule_sets import rule_sets

seeds = st.integers(0, 2**32)
_LARGEST_HAND = 40


def example_start(kind: type[Variant], example: Example, plugins: Plugins = ()) -> State:
    switch = {"preset": kind.name} if issubclass(kind, Edition) else {"variants": [kind.name]}
    rules = Rules.from_dict({**switch, **example.config}, plugins=[kind, *plugins])
    return from_position(rules, example.hands, example.top, draw=example.draw)


def random_start(rules: Rules, rng: random.Random) -> State:
    """Make a fresh deal, or more often a position in which rules are soon put to use.

    Its hands are short and hold cards that go together, such as one rank or all penalties. The
    supply may be used up, and the scores may be just under the target.
    """
    counts = rules.player_counts
    players, seed = rng.choice(rng.choice([counts, counts[:3]])), rng.getrandbits(32)
    deal = new_game(rules, players, seed=seed)
    if rng.random() < 0.2:
        return deal
    cards = _alike_cards_first(rules, rng)
    top = cards.pop(rng.choice([0, -1]))
    largest, rest = len(cards) // players, iter(cards)
    sizes = [min(largest, rng.choice([1, 2, 3, 4, rules.options.hand_size])) for _ in deal.seats]
    hands = [list(islice(rest, size)) for size in sizes]
    discard: list[Card] = []
    if len(cards) <= _LARGEST_HAND and rng.random() < 0.5:  # nothing is left to draw
        hands[-1] += rest
    elif rng.random() < 0.25:  # the next draw needs a reshuffle
        discard += rest
    return from_position(
        rules,
        hands,
        top,
        color=top.color or rng.choice(rules.colors or [None]),
        direction=rng.choice([1, -1]),
        discard=discard,
        scores=_high_scores(deal, hands, rng) if rng.random() < 0.5 else None,
        seed=seed,
    )


def _alike_cards_first(rules: Rules, rng: random.Random) -> list[Card]:
    """Shuffle the deck, and bring to the front the cards that have something in common."""
    cards, faces = rng.sample(rules.deck, len(rules.deck)), rules.faces
    each_once = list(dict.fromkeys(cards))
    plugins_own = [card for card in each_once if rules.plugin_acts_on((card,))]
    model = rng.choice(rng.choice([each_once, plugins_own or each_once]))
    distances: list[Callable[[Card], object]] = [
        lambda card: card.rank != model.rank,
        lambda card: (card.rank != model.rank, card.color != model.color),
        lambda card: (card.color != model.color, card.number is None),
        lambda card: (card.color != model.color, each_once.index(card)),
        lambda card: not faces[card].penalty,
        lambda card: (card.number is not None, card.color not in (None, model.color)),
    ]
    return sorted(cards, key=rng.choice(distances))  # type: ignore[arg-type]


def _high_scores(deal: State, hands: list[list[Card]], rng: random.Random) -> list[int]:
    """Scores under the target: by a little, or by what the others hold. Partners share one."""
    scores, worths = [0] * len(hands), [sum(map(deal.rules.points, hand)) for hand in hands]
    for side in all_sides(deal):
        exact = max(1, sum(worths) - sum(worths[seat] for seat in side))
        score = max(0, deal.rules.options.target_score - rng.choice([1, 1, 10, 30, exact, exact]))
        for seat in side:
            scores[seat] = score
    return scores


def states(rules: Rules | st.SearchStrategy[Rules] | None = None) -> st.SearchStrategy[State]:
    """Make a strategy for states that play can reach, the host's actions included.

    It leans towards short hands, pending penalties, empty piles and high scores. `rules` may be a
    strategy, and `None` means any mix of the installed ones.
    """
    return _states(rule_sets(mixed=True) if rules is None else rules)


@st.composite
def _states(draw: st.DrawFn, rules: Rules | st.SearchStrategy[Rules]) -> State:
    if not isinstance(rules, Rules):
        rules = draw(rules)
    rng = random.Random(draw(seeds))
    state = random_start(rules, rng)
    for _ in range(draw(st.integers(0, 80))):
        if not state.is_over:
            state = state.apply(random_action(state, rng))
    return state


def legal_actions(state: State) -> st.SearchStrategy[Action]:
    """Make a strategy for what any seat may do now. It is empty once the match is over."""
    listed = [action for seat in state.seats for action in state.legal_actions(seat)]
    return st.sampled_from(listed) if listed else st.nothing()


def actions(state: State) -> st.SearchStrategy[Action]:
    """Make a strategy for actions of every kind: the legal ones, and near misses."""
    return legal_actions(state) | seeds.map(lambda seed: stray_action(state, random.Random(seed)))


def random_action(state: State, rng: random.Random) -> Action:
    """Pick a legal action: mostly a play in turn, now and then another seat's or the host's."""
    is_midway = state.waiting or state._passes  # where a seat that comes or goes upsets the most
    if rng.random() < (0.25 if is_midway else 0.05):
        action = _random_host_action(state, rng)
        with suppress(IllegalAction):
            if not state.apply(action).is_over or rng.random() < 0.2:
                return action
    legal = state.legal_actions(rng.choice(state.seats)) or state.legal_actions()
    if not legal:
        raise AssertionError(why_no_action(state))
    eager = [action for action in legal if not isinstance(action, kinds.Draw | kinds.Pass)]
    return rng.choice(eager if eager and rng.random() < 0.8 else legal)


def _random_host_action(state: State, rng: random.Random) -> Action:
    unused, roll = len(state.hands), rng.random()
    seat = rng.choice([state.turn, unused, rng.randrange(unused)])
    if roll < 0.1:
        return kinds.End() if roll < 0.08 else kinds.Abort()
    if roll < 0.4:
        return kinds.Penalize(seat, rng.choice([1, 2, 5, 25]))
    return kinds.Leave(seat) if seat in state.seats else kinds.Join(seat)


def stray_action(state: State, rng: random.Random) -> Action:
    """Make a well-formed action at random, which may well be illegal."""
    other = rng.randrange(len(state.hands) + 2)
    seat = rng.choice([state.turn, state.turn, rng.randrange(len(state.hands) + 2)])
    hand = state.hands[seat] if seat < len(state.hands) else ()
    color = rng.choice([*state.colors, "purple", "red"])
    if rng.random() < 0.6:
        first = rng.choice([*hand, state.top, rng.choice(state.rules.deck)])
        followers = [it for it in hand if it.rank == first.rank or it.color == first.color]
        followers.append(state.top)
        cards = [first, *rng.choices(followers, k=rng.choice([0, 0, 1, 2, 3]))]
        named = color if state.rules.faces[cards[-1]].needs_color == (rng.random() < 0.9) else None
        return kinds.Play(seat, cards, named, rng.random() < 0.2)
    bare = (kinds.Draw, kinds.Pass, kinds.Challenge, kinds.CallUno, kinds.Deal)
    offers = state.legal_actions(seat) + state.legal_actions()
    verbs = [offer.verb for offer in offers if isinstance(offer, kinds.Choice)]
    return rng.choice(
        [
            *(kind(seat) for kind in bare),
            kinds.Catch(seat, other),
            kinds.ChooseColor(seat, color),
            kinds.Choice(seat, rng.choice([*verbs, "dance"]), [other][: rng.randrange(2)]),
            kinds.Leave(other),
            kinds.Join(other),
        ]
    )
