"""A fixed set of numbered steps, from which every legal action can be composed."""

from collections import Counter
from collections.abc import Iterator

from .._game.view import View
from .._rules.rules import Rules
from .._values.actions import (
    Action,
    CallUno,
    Catch,
    Challenge,
    Choice,
    ChooseColor,
    Deal,
    Draw,
    Pass,
    Play,
)
from .._values.cards import Card
from .._values.errors import PluginError

OTHER_CHOICES = 16
_NAMED_BY_VERB = (Draw, Pass, Challenge, CallUno, Catch, Deal)

# A step picks a card, completes an action, or lets a chance out of turn go by.
Step = Card | Action | None


def all_cards(rules: Rules) -> dict[Card, None]:
    return dict.fromkeys(card for side in rules._cards.sides for card in side.deck)


def all_colors(rules: Rules) -> dict[str, None]:
    return dict.fromkeys(color for side in rules._cards.sides for color in side.colors)


def step_names(rules: Rules, players: int) -> tuple[str, ...]:
    return (
        *(f"card {card}" for card in all_cards(rules)),
        *(f"color {color}" for color in all_colors(rules)),
        *("finish", "decline", *(kind._verb for kind in _NAMED_BY_VERB)),
        *(f"choose seat +{offset}" for offset in range(players)),
        *(f"choose option {place}" for place in range(OTHER_CHOICES)),
    )


def open_steps(view: View, picked: tuple[Card, ...]) -> dict[str, Step]:
    """The steps that lead on to a legal action, given the cards picked so far."""
    legal = view.legal_actions()
    steps: dict[str, Step] = {}
    # Sorted so that a play with the call replaces its twin without.
    for play in sorted((it for it in legal if isinstance(it, Play)), key=lambda it: it.uno):
        if _is_complete(play, picked):
            steps[f"color {play.color}" if play.color else "finish"] = play
        steps |= {f"card {card}": card for card in _next_cards(play, picked)}
    if picked:
        return steps
    if view.seat != view.turn:
        steps["decline"] = None
    places = iter(range(OTHER_CHOICES))
    for action in legal:
        if isinstance(action, ChooseColor):
            steps[f"color {action.color}"] = action
        elif isinstance(action, Choice):
            steps[_choice_step(view, action, steps, places)] = action
        elif not isinstance(action, Play):
            steps[action._verb] = action
    return steps


def in_picked_order(play: Play, picked: tuple[Card, ...]) -> Play:
    return Play(play.seat, picked, play.color, play.uno)


def _is_complete(play: Play, picked: tuple[Card, ...]) -> bool:
    ends_agree = (play.cards[:1], play.cards[-1:]) == (picked[:1], picked[-1:])
    return ends_agree and Counter(play.cards) == Counter(picked)


def _next_cards(play: Play, picked: tuple[Card, ...]) -> tuple[Card, ...]:
    if not picked:
        return play.cards[:1]
    if play.cards[0] is not picked[0] or len(picked) >= len(play.cards):
        return ()
    between, picked_between = Counter(play.cards[1:-1]), Counter(picked[1:])
    if not picked_between <= between:
        return ()
    return tuple(between - picked_between) or play.cards[-1:]


def _choice_step(view: View, choice: Choice, taken: dict[str, Step], places: Iterator[int]) -> str:
    match choice.args:
        case [int(seat)]:
            step = f"choose seat +{(seat - choice.seat) % len(view.hands)}"
            if step not in taken:
                return step
    if (place := next(places, None)) is None:
        raise PluginError(f"phase {view.phase!r} offers more than {OTHER_CHOICES} other choices")
    return f"choose option {place}"
