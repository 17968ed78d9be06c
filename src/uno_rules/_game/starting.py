"""Starting a match, from a fresh deal or from a given position."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cache
from itertools import chain, islice

from .._engine.moves.dealing import draw_for_start, paired_backs, shuffled_deck, start_round
from .._engine.state_fields import Backs, Draft, Pile, StateFields, all_sides, draft_of
from .._integers import as_int, as_int_if_possible
from .._ruleset import Rules, player_count_error, player_count_problem
from .._text import short_repr
from .._values.cards import Card, Cards, to_card, to_cards
from .._values.errors import ConfigError, quoted_number
from .._values.json_data import read_word
from .._values.rng import Rng
from .state import State

_default_rules = cache(Rules)
_Placed = list[tuple[Card, Card | None]]
"""Cards, each with its back if that is fixed."""


def new_game(
    rules: Rules | None = None,
    players: int = 2,
    *,
    seed: int | None = None,
    first: int | None = None,
    deck_top: Cards = (),
    scores: Sequence[int] | None = None,
) -> State:
    """Start a match, and deal its first round.

    The same rules, seed and actions give the same game on every platform and in every release.
    The state's `events` tell of the deal.

    Args:
        rules: The rules of the table. `None` means the default preset.
        players: From 2 to the option `max_players`.
        seed: Fixes every shuffle, so keep it secret. `None` takes 128 bits from the operating
            system.
        first: The starting seat, in place of a draw for the highest card.
        deck_top: Cards to put on top of the deck for the first deal.
        scores: Head starts by seat, each below the target score.

    Raises:
        ConfigError: The rules do not allow this many players, or another argument is wrong.
        NotationError: `deck_top` holds something that is not a card.

    Examples:
        >>> state = uno.new_game(players=3, seed=7)
        >>> [len(hand) for hand in state.hands]
        [7, 7, 7]
        >>> while state.phase != "round_over":
        ...     state = state.apply(state.legal_actions()[0])
        >>> state.hands[state.round_winner]
        ()
    """
    draft = _empty_table(rules, players, seed, scores)
    if max(draft.scores) >= (target := draft.rules.options.target_score):
        raise ConfigError(
            f"scores must each be below the target of {target}, not {short_repr(scores)}"
        )
    deck_top = to_cards(deck_top)
    _check_deck_holds(draft.rules.deck, deck_top, "the deck holds")
    starter = draw_for_start(draft) if first is None else _read_seat(draft, first, "first")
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
    """Set up a match from given cards, for tests and puzzles.

    The phase is `turn`, nothing is pending, and seat 0 counts as this round's starting seat.
    Two-sided cards have their first side up, and `R5/pink:3` fixes a card's back. `rules` and
    `seed` are as for `new_game`.

    Args:
        hands: One hand for each seat, such as `["R5 G7", "W B1"]`.
        top: The top card of the discards. It does not act.
        color: The colour in force. It is needed if `top` is a wild.
        direction: `1` for clockwise, or `-1`.
        draw: The top of the draw pile, the next card first. The rest of the deck is shuffled
            under it.
        discard: The discards under `top`, the lowest first.

    Raises:
        ConfigError: The deck lacks one of the cards, a hand is empty, or another argument is
            wrong.
        NotationError: Something is not a card.

    Examples:
        >>> state = uno.from_position(None, ["R5 G7 B2", "B1 B4"], top="R3")
        >>> [str(action) for action in state.legal_actions()]
        ['0 play R5', '0 draw']
    """
    if isinstance(hands, str) or not isinstance(hands, Sequence):
        raise ConfigError(
            f"hands must hold one hand per seat, like ['R1', 'G2'], not {short_repr(hands)}"
        )
    draft = _empty_table(rules, len(hands), seed, scores)
    held = [_read_placed(hand) for hand in hands]
    if [] in held:
        raise ConfigError(f"seat {held.index([])} has no cards; each hand needs one")
    _lay_out(draft, held, _read_placed(discard) + _read_placed([top]), _read_placed(draw))
    draft.color = _color_in_force(draft, color)
    draft.turn = _read_seat(draft, turn, "turn")
    draft.direction = read_word((1, -1), direction, "direction")
    return draft.freeze(State)


def _empty_table(
    rules: Rules | None, players: int, seed: int | None, scores: Sequence[int] | None
) -> Draft:
    """Check the common arguments, and make a draft with seats and no cards."""
    rules = _default_rules() if rules is None else rules
    if not isinstance(rules, Rules):
        raise ConfigError(
            f"rules must be Rules, such as Rules.from_dict(...), not {short_repr(rules)}"
        )
    if problem := player_count_problem(rules, players):
        raise player_count_error(rules, problem)
    seats, rng = tuple(range(players)), Rng.from_seed(seed)
    zeros = (0,) * len(seats)
    draft = draft_of(StateFields(rules=rules, seats=seats, active=seats, scores=zeros, rng=rng))
    draft.hands = ((),) * len(seats)
    draft._memories = tuple(it.memory() for it in rules._plugins_with_memory if it.memory)
    if scores is not None:
        draft.scores = _read_scores(draft, scores)
    return draft


def _read_placed(cards: Cards) -> _Placed:
    """Read cards that may each fix their back, as in `R5/pink:3`."""
    if not isinstance(cards, Iterable):
        to_cards(cards)  # for its error
    placed: _Placed = []
    for card in cards.split() if isinstance(cards, str) else cards:
        front, has_back, back = card.partition("/") if isinstance(card, str) else (card, "", "")
        placed.append((to_card(front), to_card(back) if has_back else None))
    return placed


def _lay_out(draft: Draft, hands: list[_Placed], discard: _Placed, draw: _Placed) -> None:
    """Put the given cards in their places, and the rest of the deck under `draw`."""
    placed, sides = [*chain(*hands), *discard, *draw], draft.rules._cards.deck_sides
    fronts, backs = tuple(front for front, _ in placed), [back for _, back in placed]
    _check_deck_holds(draft.rules.deck, fronts, "the deck holds")
    _check_deck_holds(sides[1].deck if sides[1:] else (), filter(None, backs), "the backs hold")

    def split_up(cards: Pile) -> tuple[tuple[Pile, ...], Pile, Pile]:
        """Cut a whole deck into the hands, the draw pile and the discards."""
        rest = iter(cards)
        *held, discards = (tuple(islice(rest, len(pile))) for pile in (*hands, discard))
        return tuple(held), tuple(rest), discards

    deck = shuffled_deck(draft, fronts)
    draft.hands, draft.draw_pile, draft.discard_pile = split_up(deck)
    if paired := paired_backs(draft, backs + [None] * (len(deck) - len(backs))):
        draft.backs = Backs(*split_up(paired))


def _read_seat(draft: Draft, seat: int, what: str) -> int:
    """Check the argument `what`, which must be a seat at the table."""
    if (number := as_int(seat)) is None or number not in draft.seats:
        last = draft.seats[-1]
        raise ConfigError(f"{what} must be a seat from 0 to {last}, not {quoted_number(seat)}")
    return number


def _check_deck_holds(deck: Pile, cards: Iterable[Card], it_holds: str) -> None:
    for card, used in Counter(cards).items():
        if used > (copies := deck.count(card)):
            raise ConfigError(f"{card} is placed {used} times, but {it_holds} {copies}")


def _color_in_force(draft: Draft, color: str | None) -> str | None:
    """Check the argument `color` against the top card, and default to that card's."""
    top = draft.top
    if color is None:
        if top.color is None and draft.colors:
            raise ConfigError(f"the top card {top} is a wild, so give a color, such as 'red'")
        return top.color
    color = read_word(draft.colors, color, "color")
    if top.color not in (None, color) and not draft.rules.faces[top].changes_color:
        raise ConfigError(f"color is {color}, but the top card {top} makes it {top.color}")
    return color


def _read_scores(draft: Draft, given: Sequence[int]) -> tuple[int, ...]:
    """Check the argument `scores`: a number for each seat, and equal ones for partners."""
    wanted = f"scores must be {len(draft.seats)} whole numbers from 0"
    is_list = hasattr(given, "__len__") and not isinstance(given, str | Mapping | Set)
    if not is_list or len(given) != len(draft.seats):
        raise ConfigError(f"{wanted}, not {short_repr(given)}")
    scores = tuple(map(as_int_if_possible, given))
    for score in scores:
        if type(score) is not int or not 0 <= score < 10**12:
            raise ConfigError(f"{wanted}, not {quoted_number(score)}")
    for side in all_sides(draft):
        if len({scores[seat] for seat in side}) > 1:
            raise ConfigError(f"the seats {side} play together, so their scores must be equal")
    return scores
