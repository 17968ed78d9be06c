"""What the engine looks up about a deck on every move.

These are plain classes, so that `attrs.asdict` does not walk into them.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from types import MappingProxyType

from .._config.options import Options
from .._plugins.binding import Hooks
from .._text import join_words
from .._values.actions import Action, Challenge, Draw, Pass, Play
from .._values.cards import SYMBOL_RANKS, Card, Face, Followers
from .._values.errors import ConfigError

# Actions, built once, since listing them is the engine's hottest loop

ColorChoices = tuple[str | None, ...]
"""What a play may give as its colour: any of the deck's, or only `None`."""


def ways_to_play(
    seat: int, cards: tuple[Card, ...], color_choices: ColorChoices, may_call: bool
) -> tuple[Play, ...]:
    """The play of these cards with each colour that it may name, without and with the call."""
    calls = (False, True) if may_call else (False,)
    return tuple([Play(seat, cards, color, uno) for color in color_choices for uno in calls])


class PrebuiltActions:
    """One seat's challenge, draw, pass, and plays of a single card."""

    def __init__(self, seat: int, cards: tuple[tuple[Card, ColorChoices], ...]) -> None:
        self.challenge = Challenge(seat)
        allowed: list[tuple[type[Action], ...]] = [(), (Draw,), (Pass,), (Draw, Pass)]
        self.draw_and_pass = {kinds: tuple(kind(seat) for kind in kinds) for kinds in allowed}
        self.plays = {card: ways_to_play(seat, (card,), colors, False) for card, colors in cards}
        self.plays_that_may_call = {
            card: ways_to_play(seat, (card,), colors, True) for card, colors in cards
        }


_shared_between_rules = lru_cache(maxsize=256)(PrebuiltActions)


class PrebuiltActionsBySeat(dict[int, PrebuiltActions]):
    """Builds a seat's actions when they are first looked up."""

    def __init__(self, color_choices: dict[Card, ColorChoices]) -> None:
        self._cards = tuple(color_choices.items())

    def __missing__(self, seat: int) -> PrebuiltActions:
        return self.setdefault(seat, _shared_between_rules(seat, self._cards))


# Cards

MatchTable = dict[str | None, dict[str, frozenset[Card]]]
"""The cards that may be played, by the colour in force and the top card's rank."""


class DeckSide:
    """The deck with one side up: its cards, its colours, and the plays that they make."""

    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = tuple(faces)
        self.deck = tuple(face.card for face in faces for _ in range(face.copies))
        self.colors = tuple(dict.fromkeys(face.card.color for face in faces if face.card.color))
        self.color_choices: dict[Card, ColorChoices] = {
            face.card: self.colors if face.needs_color else (None,) for face in faces
        }
        self.actions = PrebuiltActionsBySeat(self.color_choices)


class CardLookups:
    """The faces of one table's cards, which card goes on which, and sets of cards by ability."""

    def __init__(self, faces: Sequence[Face], options: Options, hooks: Hooks) -> None:
        fronts, backs = ([it for it in faces if it.on_back == back] for back in (False, True))
        self.deck_sides = tuple(DeckSide(side) for side in (fronts, backs) if side)
        self.faces = {face.card: face for face in fronts}
        self.faces |= {face.card: face for face in backs if face.card not in self.faces}
        self.matches = _match_table(self.faces, options.match_symbols)
        if hooks.card_matches:
            self._ask_about_matches(hooks)
        has_colors = bool(self.deck_sides[0].colors)
        self.opening = self._cards_that(lambda face: _can_open(face, options, has_colors))
        self.has_two_numbers = len({it.card.number for it in fronts if it.copies} - {None}) > 1
        self.needing_color = self._cards_that(lambda face: face.needs_color)
        self.bluffable = self._cards_that(lambda face: face.challengeable)
        self.with_own_penalty = self._cards_that(lambda face: face.own_penalty)
        self.taking_along = self._cards_that(lambda face: face.takes_along)
        self.alone = self._cards_that(lambda face: face.alone)
        self.acting = self._cards_that(
            lambda face: face.penalty or face.skips or face.reverses or face.turns_over
        )
        self.followers = {
            card: followers for card in self.faces if (followers := self._followers_of(card, hooks))
        }
        self.watched = {card for wants in hooks.card_filters for card in filter(wants, self.faces)}
        """The cards about whose plays some `on_play` or `on_any_play` is asked."""

    def _ask_about_matches(self, hooks: Hooks) -> None:
        for color in filter(None, self.matches):
            for rank, usual in self.matches[color].items():
                fitting = []
                for card in self.faces:
                    answers = [hook(card, rank, color) for hook in hooks.card_matches.values()]
                    if False not in answers and (True in answers or card in usual):
                        fitting.append(card)
                self.matches[color][rank] = frozenset(fitting)

    def _followers_of(self, card: Card, hooks: Hooks) -> Followers | None:
        """Ask the plugins what may follow this card in one play."""
        answers = {
            variant: answer
            for variant, followers in hooks.followers.items()
            if card not in self.alone and (answer := followers(card, MappingProxyType(self.faces)))
        }
        if len(answers) > 1:
            raise ConfigError(
                f"the variants {join_words(map(repr, answers))} each say what may follow {card}; "
                "switch on only one of them"
            )
        answer = next(iter(answers.values()), None)
        return answer and Followers(answer.cards - self.alone, answer.max_cards)

    def _cards_that(self, holds: Callable[[Face], object]) -> frozenset[Card]:
        return frozenset(card for card, face in self.faces.items() if holds(face))


def _can_open(face: Face, options: Options, has_colors: bool) -> bool:
    if not face.opens or (options.opening_card == "number" and face.card.number is None):
        return False
    wilds_open = options.opening_wild == "choose_color" or not has_colors
    return not face.card.is_wild or (wilds_open and not face.penalty)


def _match_table(cards: Iterable[Card], match_symbols: bool) -> MatchTable:
    """Build the base game's table: a card goes on its colour or its rank, and a wild on all."""
    by_rank: dict[str, set[Card]] = {card.rank: set() for card in cards}
    for card in cards:
        if match_symbols or card.rank not in SYMBOL_RANKS:
            by_rank[card.rank].add(card)
    table = {}
    for color in dict.fromkeys([None, *(card.color for card in cards)]):
        by_color = frozenset(card for card in cards if card.color in (color, None))
        table[color] = {rank: by_color | same_rank for rank, same_rank in by_rank.items()}
    return table
