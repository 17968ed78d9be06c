"""What the engine looks up about a deck on every move.

These are plain classes, so that `attrs.asdict` does not walk into them.
"""

from collections.abc import Callable, Iterable, Sequence

from .._values.cards import Card
from .faces import Face, Followers
from .prebuilt_actions import ColorChoices, PrebuiltActionsBySeat
from .standard import SYMBOL_RANKS

MatchTable = dict[str | None, dict[str, frozenset[Card]]]
"""The cards that may be played, by the colour in force and the top card's rank."""
_MatchHook = Callable[[Card, str, str], bool | None]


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

    def __init__(
        self, faces: Sequence[Face], match_symbols: bool, match_hooks: Iterable[_MatchHook]
    ) -> None:
        fronts, backs = ([it for it in faces if it.on_back == back] for back in (False, True))
        self.deck_sides = tuple(DeckSide(side) for side in (fronts, backs) if side)
        self.faces = {face.card: face for face in fronts}
        self.faces |= {face.card: face for face in backs if face.card not in self.faces}
        self.matches = _match_table(self.faces, match_symbols)
        if hooks := tuple(match_hooks):
            self.matches = _with_plugins_matches(self.matches, self.faces, hooks)
        self.needing_color = self._cards_that(lambda face: face.needs_color)
        self.followers: dict[Card, Followers] = {}  # `Rules` fills it, from the hook
        self.bluffable = self._cards_that(lambda face: face.challengeable)
        self.with_own_penalty = self._cards_that(lambda face: face.own_penalty)
        self.taking_along = self._cards_that(lambda face: face.takes_along)
        self.alone = self._cards_that(lambda face: face.alone)
        self.acting = self._cards_that(
            lambda face: face.penalty or face.skips or face.reverses or face.turns_over
        )

    def _cards_that(self, holds: Callable[[Face], object]) -> frozenset[Card]:
        return frozenset(card for card, face in self.faces.items() if holds(face))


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


def _with_plugins_matches(
    base: MatchTable, cards: Iterable[Card], hooks: Sequence[_MatchHook]
) -> MatchTable:
    """Change the table by the answers of `card_matches`."""

    def matches(card: Card, top_rank: str, color: str) -> bool:
        answers = [hook(card, top_rank, color) for hook in hooks]
        return False not in answers and (True in answers or card in base[color][top_rank])

    table = dict(base)
    for color in filter(None, base):
        table[color] = {
            rank: frozenset(card for card in cards if matches(card, rank, color))
            for rank in base[color]
        }
    return table
