"""Checking that no view, refusal, memory or event gives away a hidden card."""

import json
import random
import re
from collections.abc import Iterable, Sequence

import attrs

from .. import Action, Backs, IllegalAction, Play, Rules, State, View, events, new_game
from .._engine.moves.piles import positions_of
from .._engine.state_fields import Pile
from .._game.view_fields import known_cards
from .._values.json_data import to_json_data
from .._values.rng import Rng
from ._invariants import require

_LEAK = "a variant copies hidden cards into public memory or events; show them with visible_cards"


def redealt(
    state: State, seat: int | None, rng: random.Random, kept: dict[int, Pile] | None = None
) -> State:
    """The state with all cards that the seat cannot see reshuffled, except those in `kept`."""
    view = state.view(seat)
    known = known_cards(view)
    fixed = [positions_of(hand, cards) for hand, cards in zip(state.hands, known, strict=True)]
    for owner, cards in (kept or {}).items():
        fixed[owner] += positions_of(state.hands[owner], cards)
    *hands, draw_pile = _shuffled_together([*state.hands, state.draw_pile], [*fixed, ()], rng)
    hand, challenge = hands[state.turn], state._challenge
    drawn_at = state._drawn_at or positions_of(state.hands[state.turn], state.drawn)
    return attrs.evolve(
        state,
        hands=tuple(hands),
        draw_pile=draw_pile,
        backs=state.backs and _reshuffled_backs(state.backs, view.backs or (), rng),
        drawn=tuple(hand[index] for index in drawn_at),
        challenge=challenge and attrs.evolve(challenge, hand=hands[challenge.seat]),
        left_hands=tuple(tuple(rng.sample(state.deck, len(it))) for it in state._left_hands),
        rng=Rng.from_seed(rng.getrandbits(64)),
    )


def _reshuffled_backs(backs: Backs, seen: Sequence[Pile | None], rng: random.Random) -> Backs:
    """Reshuffle the backs, except those in `seen` and that of the draw pile's top card."""
    piles = [*backs.hands, backs.draw_pile, backs.discard_pile]
    fixed: list[Sequence[int]] = [*(range(len(it or ())) for it in seen), [0], ()]
    *hands, draw_pile, discard_pile = _shuffled_together(piles, fixed, rng)
    return Backs(tuple(hands), draw_pile, discard_pile)


def _shuffled_together(
    piles: list[Pile], fixed: Sequence[Sequence[int]], rng: random.Random
) -> list[Pile]:
    """Shuffle cards among the piles. Each keeps its size, and its cards at the `fixed` indexes."""
    pairs = list(zip(piles, fixed, strict=True))
    free = [card for pile, stay in pairs for index, card in enumerate(pile) if index not in stay]
    rng.shuffle(free)
    return [
        tuple(card if index in stay else free.pop() for index, card in enumerate(pile))
        for pile, stay in pairs
    ]


def check_secrecy(
    state: State, seat: int | None, sent: Iterable[Action], rng: random.Random
) -> None:
    """Check that neither the seat's view nor the answers to `sent` change with hidden cards."""
    twin, view = redealt(state, seat, rng), state.view(seat)
    data = view.to_dict()
    require(json.loads(json.dumps(data)) == data, "the view is not plain JSON data")
    for event in view.events:
        require(event.describe(), f"{event!r} has no description for seat {seat}")
    if (twins_view := twin.view(seat)).shown != view.shown:
        return  # a variant shows cards for what they are, so the seat could tell the two apart
    require(twins_view == view, f"the view of seat {seat} depends on hidden cards")
    for action in sent:
        if action.seat == seat:
            same = _refusal_of(state, action) == _refusal_of(twin, action)
            require(same, f"the answer to '{action}' depends on hidden cards")


def _refusal_of(state: State, action: Action) -> tuple[str, str] | None:
    """The code and the message with which the action is refused; `None` if it is legal."""
    try:
        state.apply(action)
    except IllegalAction as refusal:
        return refusal.code, str(refusal)
    return None


def check_no_leak(before: State, action: Action, after: State, rng: random.Random) -> None:
    """Make the move again with the hidden cards redealt. What plugins tell must not vary."""
    if not (told := _cards_told_by_plugins(before, after)):
        return
    kept = {action.seat: action.cards} if isinstance(action, Play) else {}
    for _ in range(5):
        twin = attrs.evolve(redealt(before, None, rng, kept), rng=before._rng)
        try:
            other = twin.apply(action)
        except IllegalAction:
            continue
        view, twins = after.view(None), other.view(None)
        if _cards_on_view(view) == _cards_on_view(twins) and view.hand_sizes == twins.hand_sizes:
            is_same = told == _cards_told_by_plugins(twin, other)
            require(is_same, f"{_LEAK}: {' '.join(sorted(told))}")


def check_no_leak_at_deal(rules: Rules, players: int) -> None:
    """Fail if a plugin names a card at each deal that always lies in the same hidden position."""
    common_positions: set[tuple[int, int]] | None = None
    told_at_deals = set()
    for seed in range(12):
        state = new_game(rules, players, seed=seed)
        told = _cards_told_by_plugins(None, state)
        positions = {
            (pile_index, card_index)
            for pile_index, pile in enumerate((state.draw_pile, *state.hands))
            for card_index, card in enumerate(pile)
            if str(card) in told
        }
        common_positions = positions if common_positions is None else common_positions & positions
        if not common_positions:
            return
        told_at_deals.add(frozenset(told))
    # The same cards every time, or a tiny deck, can share a position without any leak.
    require(len(told_at_deals) == 1 or len(set(state.deck)) < 20, _LEAK)


def _cards_told_by_plugins(before: State | None, after: State) -> set[str]:
    """The cards that plugins' public memories and events name, and nothing else has shown."""
    view = after.view(None)
    added = [event for event in view.events if type(event).__module__ != events.__name__]
    told = _words_in(view.memory, added) & set(map(str, after.rules.faces))
    if told and before:
        earlier = before.view(None)
        told -= _cards_on_view(earlier) | _words_in(earlier.memory)
    return told - _cards_on_view(view) if told else told


def _cards_on_view(view: View) -> set[str]:
    """The words, among them the cards, that a view shows without the plugins' own data."""
    core = [event for event in view.events if type(event).__module__ == events.__name__]
    return _words_in(view.discard_pile, view.hands, view.shown, view.draw_back, core)


def _words_in(*values: object) -> set[str]:
    """The words in some values as JSON data. A card's notation is one word."""
    return set(re.findall(r"[\w:+]+", repr(to_json_data(values))))
