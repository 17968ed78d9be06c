"""Building a table's deck: the standard cards, and what its plugins make of them."""

from collections.abc import Iterator

import attrs

from .._config.options import Options
from .._plugins.binding import Hooks
from .._text import N_, join_words
from .._values.cards import COLORS, MAX_CARDS, STANDARD_CARDS, Face
from .._values.errors import ConfigError, PluginError, config_error
from .lookups import CardLookups

# Copies of each 1 to 9 in a colour, of W, and of W+4.
_COPIES = {"compact": (1, 8, 4), "classic": (2, 4, 4), "extended": (2, 8, 8)}


def _standard_faces(options: Options) -> Iterator[Face]:
    """All 54 standard faces, in the order in which the deck is laid out before a shuffle."""
    if isinstance(options.deck, str):
        numbers, wilds, draw_fours = _COPIES[options.deck]
        by_rank = {"0": 1, "S": 2, "R": 2, "+2": 2, "W": wilds, "W+4": draw_fours}
        counts = {card: by_rank.get(card.rank, numbers) for card in STANDARD_CARDS}
    else:
        counts = dict(options.deck)
    for card in STANDARD_CARDS:
        symbol_points = options.points.wild if card.is_wild else options.points.action
        yield Face(
            card,
            counts.get(card, 0),
            symbol_points if card.number is None else card.number,
            penalty={"+2": 2, "W+4": 4}.get(card.rank, 0),
            skips=int(card.rank == "S"),
            reverses=card.rank == "R",
            challengeable=card.rank == "W+4",
        )


def build_card_lookups(options: Options, hooks: Hooks) -> CardLookups:
    """Ask the plugins for the cards, check the deck, and build its look-up tables."""
    faces = _with_plugins_cards(_base_faces(options, hooks), options, hooks)
    if not any(face.card.color for face in faces):
        faces = [attrs.evolve(face, names_color=False) for face in faces]
    makers = [*dict.fromkeys([*hooks.replace_deck, *hooks.add_cards, *hooks.change_face])]
    if fault := _fault_of_faces(faces):
        raise ConfigError(f"with the cards of {join_words(makers)} {fault}", keys=makers)
    if misread := [face.card for face in faces if str(face.card).lower() in COLORS]:
        message = N_("the card {text} would be read as a colour; give it another rank")
        raise config_error(message, *makers, text=str(misread[0]))
    size, keys = sum(face.copies for face in faces if not face.on_back), makers or ["deck"]
    if size > MAX_CARDS:
        message = N_("the deck holds {size:,} cards; the most is {most:,}")
        raise config_error(message, *keys, size=size, most=MAX_CARDS)
    if size * options.decks > MAX_CARDS:
        raise config_error(
            "{decks} decks of {size} hold {total:,} cards, and the most is {most:,}; "
            "set decks to {fewer} or less",
            "decks",
            decks=options.decks,
            size=size,
            total=size * options.decks,
            most=MAX_CARDS,
            fewer=MAX_CARDS // size,
        )
    if options.decks > 1:
        faces = [attrs.evolve(face, copies=face.copies * options.decks) for face in faces]
    cards = CardLookups(faces, options, hooks)
    if cards.opening.isdisjoint(cards.deck_sides[0].deck):
        at_fault = "opening_card" if options.opening_card == "number" else "opening_wild"
        message = N_("no card of this deck can open a round; add one, or change {key}")
        raise config_error(message, at_fault, *keys, key=at_fault)
    return cards


def _base_faces(options: Options, hooks: Hooks) -> list[Face]:
    """The faces of the plugin that replaces the deck, or else those of the `deck` option."""
    for variant, replace_deck in hooks.replace_deck.items():
        if (faces := replace_deck(options)) is not None:
            others = [name for name in hooks.add_cards if name != variant]
            if others and any(face.on_back for face in faces):
                message = N_("'{adder}' adds cards, but those of '{deck}' have two sides")
                raise config_error(message, others[0], "preset", adder=others[0], deck=variant)
            return list(faces)
    return list(_standard_faces(options))


def _with_plugins_cards(faces: list[Face], options: Options, hooks: Hooks) -> list[Face]:
    """The faces after the hooks `add_cards` and `change_face`."""
    for variant, add_cards in hooks.add_cards.items():
        known = {face.card: face for face in faces}
        for face in add_cards(options, known) or ():
            if face.card in known:
                raise PluginError(f"variant {variant!r} adds {face.card}, which is already defined")
            faces.append(face)
    for variant, change_face in hooks.change_face.items():
        changed = [change_face(face) or face for face in faces]
        if [(it.card, it.on_back) for it in changed] != [(it.card, it.on_back) for it in faces]:
            raise PluginError(f"variant {variant!r} may change what a card does, but not the card")
        faces = changed
    return faces


def _fault_of_faces(faces: list[Face]) -> str | None:
    fronts = [face for face in faces if not face.on_back]
    backs = [face for face in faces if face.on_back]
    size, back_size = (sum(face.copies for face in side) for side in (fronts, backs))
    if backs and back_size != size:
        return f"the deck has {size} fronts but {back_size} backs"
    if backs and not all(any(face.card.color for face in side) for side in (fronts, backs)):
        return "a side has no colour"
    if not backs and (turning := [face.card for face in faces if face.turns_over]):
        return f"{turning[0]} turns cards over that have no backs"
    if len({(face.card, face.on_back) for face in faces}) < len(faces):
        return "a card is defined twice"
    meanings = {attrs.evolve(face, copies=0, on_back=False) for face in faces} if backs else ()
    if len(meanings) > len({face.card for face in faces}):
        return "a card on both sides does not do the same on each"
    return None
