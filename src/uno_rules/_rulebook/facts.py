"""What the rulebook knows about a table, and the conditions that test it."""

import json
from collections import Counter
from collections.abc import Callable
from typing import Any

from .._config.options import write_options
from .._config.reading import ParsedConfig
from .._deck.lookups import CardLookups
from .._plugins.binding import hooks_in_use
from .._values.cards import Card, Face

Facts = dict[str, Any]

# The values of the fact `has`, but for `challenges`, each with the cards that it means.
_CARD_KINDS: dict[str, Callable[[Face], object]] = {
    "wilds": lambda face: face.card.is_wild,
    "actions": lambda face: face.card.color and face.card.number is None,
    "skips": lambda face: face.skips and not face.penalty,
    "reverses": lambda face: face.reverses and not face.penalty,
    "penalties": lambda face: face.penalty,
    "own_penalties": lambda face: face.own_penalty,
    "colored_penalties": lambda face: face.penalty and face.card.color,
    "wild_penalties": lambda face: face.penalty and face.card.is_wild,
}


def faces_in_deck(cards: CardLookups) -> list[Face]:
    """Each kind of card of which the deck holds a copy, by its front if it is on both sides."""
    held: dict[Card, Face] = {}
    for side in cards.deck_sides:
        for face in side.faces:
            if face.copies:
                held.setdefault(face.card, face)
    return list(held.values())


def table_facts(parsed: ParsedConfig, cards: CardLookups) -> Facts:
    """The base game's options, and what the deck and the plugins make possible."""
    faces = faces_in_deck(cards)
    kinds = {kind for kind, is_of_kind in _CARD_KINDS.items() if any(map(is_of_kind, faces))}
    if parsed.options.wild_draw_four == "challenge" and any(it.challengeable for it in faces):
        kinds.add("challenges")
    return write_options(parsed.options) | {
        "has": kinds,
        "ranks": {face.card.rank for face in faces},
        "set_sizes": {str(size) for size in range(2, _most_of_one_number(cards) + 1)},
        "presses": any(face.penalty_unit == "presses" for face in faces),
        "variants": {variant.name for variant in parsed.variants},
        "hooks": {hook for plugin in parsed.plugins for hook in hooks_in_use(plugin)},
    }


def _most_of_one_number(cards: CardLookups) -> int:
    """The most cards of one number that the deck holds and `followers` allows in one play."""
    sizes = [1]
    for side in cards.deck_sides:
        copies = Counter(side.deck)
        for first, followers in cards.followers.items():
            if first.number is not None and first in copies:
                same = {first, *(card for card in followers.cards if card.rank == first.rank)}
                sizes.append(min(followers.max_cards, sum(copies[card] for card in same)))
    return max(sizes)


def holds(condition: str, facts: Facts) -> bool:
    """Whether a condition of a `Paragraph` holds. An unknown name is a `KeyError`."""
    alternatives = [
        all([_passes(test, facts) for test in tests.split()])  # noqa: C419  (check every name)
        for tests in condition.split(" or ")
    ]
    return any(alternatives)


def _passes(test: str, facts: Facts) -> bool:
    """Whether one test holds: `name`, `name=value` or `name!=value`."""
    name, equals, wanted = test.partition("=")
    value = facts[name.removesuffix("!")]
    if not equals:
        return bool(value)
    if wanted.startswith("{") and wanted[1:-1] in facts:
        wanted = _as_written(facts[wanted[1:-1]])
    found = wanted in value if isinstance(value, set) else wanted == _as_written(value)
    return found != name.endswith("!")


def _as_written(value: object) -> str:
    """A value as a condition spells it: `same`, `3`, `false`."""
    return value if isinstance(value, str) else json.dumps(value)
