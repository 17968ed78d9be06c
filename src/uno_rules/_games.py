"""Starting a match, from a fresh deal or from a given position."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from ._config.fields import read_word
from ._config.rules import Rules, objection_to
from ._engine.moves.dealing import draw_for_start, start_round
from ._engine.table import Draft, all_sides
from ._state import State
from ._values.cards import Card, Cards, to_card, to_cards, without
from ._values.chance import Chance
from ._values.errors import ConfigError
from ._values.text import show

_default_rules = cache(Rules)


def new_game(
    rules: Rules | None = None,
    players: int = 2,
    *,
    seed: int | None = None,
    first: int | None = None,
    deck_top: Cards = (),
) -> State:
    """A match with its first round dealt.

    Args:
        rules: `None` means the default preset.
        players: From 2 to 10.
        seed: Fixes every shuffle, so keep it secret. `None` takes 128 bits from the OS.
        first: The starting seat, in place of a draw for the highest card.
        deck_top: Cards to put on top of the first deal.
    """
    draft = _empty_table(rules, players, seed)
    deck_top = to_cards(deck_top)
    _check_deck_holds(draft.rules, deck_top)
    starter = draw_for_start(draft) if first is None else _seat(draft, first, "first")
    start_round(draft, starter, deck_top)
    return draft.freeze(State)


def from_position(
    rules: Rules | None,
    hands: Sequence[Cards],
    top: Card | str,
    *,
    color: str | None = None,
    turn: int = 0,
    direction: int = 1,
    draw: Cards = (),
    discard: Cards = (),
    scores: Sequence[int] | None = None,
    seed: int | None = 0,
) -> State:
    """A match in phase `turn` with nothing pending, for tests and puzzles.

    `draw` lies on top of the draw pile, with the rest of the deck shuffled under it, and
    `discard` lies under `top`. A wild on top needs a `color`. Seat 0 counts as this round's
    starting seat.
    """
    if isinstance(hands, str) or not isinstance(hands, Sequence):
        raise ConfigError(
            f"hands must hold one hand per seat, like ['R1', 'G2'], not {show(hands)}"
        )
    draft = _empty_table(rules, len(hands), seed)
    draft.hands = tuple(map(to_cards, hands))
    if () in draft.hands:
        raise ConfigError(f"seat {draft.hands.index(())} has no cards; each hand needs one")
    draft.discard_pile, draw = (*to_cards(discard), to_card(top)), to_cards(draw)
    placed = [card for pile in (*draft.hands, draft.discard_pile, draw) for card in pile]
    _check_deck_holds(draft.rules, placed)
    rest, draft._chance = draft._chance.shuffle(without(draft.rules.deck, placed))
    draft.draw_pile = draw + rest
    draft.color = _color_in_force(draft, color)
    draft.turn = _seat(draft, turn, "turn")
    draft.direction = read_word((1, -1), direction, "direction")
    if scores is not None:
        draft.scores = _scores(draft, scores)
    return draft.freeze(State)


def _empty_table(rules: Rules | None, players: int, seed: int | None) -> Draft:
    rules = _default_rules() if rules is None else rules
    if not isinstance(rules, Rules):
        raise ConfigError(f"rules must be Rules, such as Rules.from_dict(...), not {show(rules)}")
    if objection := objection_to(rules, players):
        raise ConfigError(objection)
    memories = tuple(variant.memory() for variant in rules.variants if variant.memory)
    seats, chance = tuple(range(players)), Chance.from_seed(seed)
    return Draft(rules, seats, seats, ((),) * players, (0,) * players, chance, memories)


def _seat(draft: Draft, seat: int, what: str) -> int:
    if type(seat) is not int or seat not in draft.seats:
        raise ConfigError(f"{what} must be a seat from 0 to {draft.seats[-1]}, not {show(seat)}")
    return seat


def _check_deck_holds(rules: Rules, cards: Iterable[Card]) -> None:
    for card, used in Counter(cards).items():
        if used > (copies := rules.deck.count(card)):
            raise ConfigError(f"{card} is placed {used} times, but the deck holds {copies}")


def _color_in_force(draft: Draft, color: str | None) -> str:
    top = draft.top
    if color is None:
        if top.color is None:
            raise ConfigError(f"the top card {top} is a wild, so give a color, such as 'red'")
        return top.color
    color = read_word(draft.rules.colors, color, "color")
    if top.color not in (None, color):
        raise ConfigError(f"color is {color}, but the top card {top} makes it {top.color}")
    return color


def _scores(draft: Draft, scores: Sequence[int]) -> tuple[int, ...]:
    if not (
        isinstance(scores, Sequence)
        and len(scores) == len(draft.seats)
        and all(type(score) is int and 0 <= score < 10**12 for score in scores)
    ):
        raise ConfigError(
            f"scores must be {len(draft.seats)} whole numbers from 0, not {show(scores)}"
        )
    for side in all_sides(draft):
        if len({scores[seat] for seat in side}) > 1:
            raise ConfigError(f"the seats {side} play together, so their scores must be equal")
    return tuple(scores)
