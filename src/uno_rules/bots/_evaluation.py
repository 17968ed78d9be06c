"""A quick estimate of who will win a round, so that a playout need not run to its end.

Each seat's strength is a weighted sum of its `_features`, and the chances are the softmax of the
strengths. `tools/fit_evaluation.py` fits the weights to rounds between `tips` bots.
"""

from functools import lru_cache
from math import exp, log
from operator import mul

from .._game.state import State
from .._ruleset import Rules
from .._values.cards import Card
from ._tips import plays_again

Features = dict[str, float]

_LARGEST_FITTED_PENALTY = 4


# In the order of `_features`.
# fmt: off
_WEIGHTS_FOR_TWO = (
    -0.063, 1.127, 0.782, -0.878, -0.32, 0.344, 0.421, -0.94, -0.574,
    -0.443, 0.076, 0.127, 0.063, -0.532, 0.108, 1.763, 3.194, -0.221,
)
_WEIGHTS_FOR_MORE = (
    -0.068, 2.015, 3.535, -1.387, -1.387, 0.343, 1.636, -1.142, -0.214,
    0.176, -0.036, 0.042, 0.062, -0.859, 0.131, 2.612, 3.341, -0.978,
)
# fmt: on


def win_chance(state: State, seat: int) -> float:
    """The chance that the seat's side is the next to go out."""
    weights = _WEIGHTS_FOR_TWO if len(state.active) == 2 else _WEIGHTS_FOR_MORE
    features = all_features(state)
    strengths = {other: sum(map(mul, weights, its.values())) for other, its in features.items()}
    best = max(strengths.values())
    odds = {other: exp(strength - best) for other, strength in strengths.items()}
    return sum(odds.get(partner, 0) for partner in state.side_of(seat)) / sum(odds.values())


def all_features(state: State) -> dict[int, Features]:
    found, is_threatened = {}, False
    for place, seat in enumerate(state.seats_from(state.turn), 1):
        found[seat] = _features(state, seat, place, is_threatened)
        is_threatened = found[seat]["penalties"] > 0
    return found


@lru_cache(maxsize=16)
def _acting_cards(rules: Rules) -> frozenset[Card]:
    faces = rules.faces.values()
    return frozenset(face.card for face in faces if face.penalty or face.skips or face.reverses)


def _features(state: State, seat: int, place: int, is_threatened: bool) -> Features:
    """What counts for or against a seat. Its `place` in the order of play is 1 if it is on turn.

    `per_card` means divided by the hand's size, `near_the_end` by its square, and `soon` by the
    place. A seat is threatened if the one before it holds a penalty card.
    """
    hand, rules, seats = state.hands[seat], state.rules, len(state.active)
    # Without colours every card fits, as in a hand of one colour.
    colored = [card for card in hand if card.color] if rules.colors else hand
    colors = [card.color for card in colored]
    size, wilds = len(hand), len(hand) - len(colored)
    color_count, in_color = len(set(colors)), colors.count(state.color)
    fitting = rules.matching(state.color, state.top)
    fits = not fitting.isdisjoint(colored)
    penalties = skips_and_reverses = extra_turns = 0
    for card in filter(_acting_cards(rules).__contains__, hand):
        face = rules.faces[card]
        penalties += min(face.penalty, _LARGEST_FITTED_PENALTY)
        skips_and_reverses += bool(face.skips or face.reverses)
        extra_turns += card in colored and plays_again(face, rules, seats)
    return {
        "cards": size,
        "one_per_card": 1 / size,
        "log_cards_per_seat": log(size) / seats,
        "log_colored_cards": log(1 + len(colored)),
        "log_turn_ending_cards": log(1 + len(colored) - extra_turns),
        "has_wild_per_card": (wilds > 0) / size,
        "log_colors": log(1 + color_count),
        "colors_per_card": color_count / size,
        # The changes of colour that it needs, and that its own wilds cannot make:
        "log_color_changes": log(1 + max(0, color_count - (in_color > 0) - wilds)),
        "ranks_per_card": len({card.rank for card in colored}) / size,
        "in_color_per_card": in_color / size,
        "penalties": penalties,
        "skips_and_reverses": skips_and_reverses,
        "is_near_the_end_soon": 1 / size**2 / place,
        "fits_soon": fits / place,
        "fits_near_the_end_soon": fits / size**2 / place,
        "goes_out_now": place == size == 1 and hand[0] in fitting,
        "is_threatened_per_card": is_threatened / size,
    }
