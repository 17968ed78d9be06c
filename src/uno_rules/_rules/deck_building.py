"""Building a table's deck from its options and plugins, and finding what may be played together."""

from collections.abc import Mapping

import attrs

from .._config.options import Options
from .._decks.faces import Face, Followers
from .._decks.lookups import CardLookups
from .._decks.standard import standard_faces
from .._plugins.binding import Hooks
from .._util.text import join_words
from .._values.cards import MAX_CARDS, Card
from .._values.errors import ConfigError, PluginError


def build_card_lookups(options: Options, hooks: Hooks) -> CardLookups:
    """Ask the plugins for the cards, check the deck, and build its look-up tables."""
    faces = _base_faces(options, hooks)
    for variant, add_cards in hooks.add_cards.items():
        for face in add_cards() or ():
            if any(face.card is known.card for known in faces):
                raise PluginError(f"variant {variant!r} adds {face.card}, which is already defined")
            faces.append(face)
    for variant, change_face in hooks.change_face.items():
        changed = [change_face(face) or face for face in faces]
        if [(it.card, it.on_back) for it in changed] != [(it.card, it.on_back) for it in faces]:
            raise PluginError(f"variant {variant!r} may change what a card does, but not the card")
        faces = changed
    if problem := _deck_problem(faces):
        plugins = join_words({**hooks.replace_deck, **hooks.add_cards, **hooks.change_face})
        raise ConfigError(f"with the cards of {plugins} {problem}")
    faces = _multiplied(faces, options.decks)
    return CardLookups(faces, options.match_symbols, hooks.card_matches.values())


def _base_faces(options: Options, hooks: Hooks) -> list[Face]:
    """The faces of the plugin that replaces the deck, or else those of the `deck` option."""
    for variant, replace_deck in hooks.replace_deck.items():
        if (faces := replace_deck(options)) is not None:
            if others := [name for name in hooks.add_cards if name != variant]:
                raise ConfigError(
                    f"{others[0]!r} adds cards, but {variant!r} has a deck of its own; "
                    "switch on only one of them"
                )
            return list(faces)
    return standard_faces(options.deck, options.points.action, options.points.wild)


def _multiplied(faces: list[Face], decks: int) -> list[Face]:
    """The faces of this many decks shuffled together."""
    if decks == 1:
        return faces
    size = sum(face.copies for face in faces if not face.on_back)
    if size * decks > MAX_CARDS:
        raise ConfigError(
            f"{decks} decks of {size} hold {size * decks:,} cards, and the most is {MAX_CARDS:,}; "
            f"set decks to {MAX_CARDS // size} or less"
        )
    return [attrs.evolve(face, copies=face.copies * decks) for face in faces]


def _deck_problem(faces: list[Face]) -> str | None:
    """The reason why no game can be played with these faces, or `None`."""
    fronts = [face for face in faces if not face.on_back]
    backs = [face for face in faces if face.on_back]
    size, back_size = (sum(face.copies for face in side) for side in (fronts, backs))
    if size > MAX_CARDS:
        return f"the deck holds {size:,}; the most is {MAX_CARDS:,}"
    if backs and back_size != size:
        return f"the deck has {size} fronts but {back_size} backs"
    if len({face.card.number for face in fronts if face.copies and face.opens} - {None}) < 2:
        return "the deck lacks number cards of two values that can open, to start a round"
    if backs and not any(face.card.color for face in backs):
        return "the backs have no colour"
    if not backs and (turning := [face.card for face in faces if face.turns_over]):
        return f"{turning[0]} turns cards over that have no backs"
    if len({(face.card, face.on_back) for face in faces}) < len(faces):
        return "a card is defined twice"
    meanings = {attrs.evolve(face, copies=0, on_back=False) for face in faces} if backs else ()
    if len(meanings) > len({face.card for face in faces}):
        return "a card on both sides does not do the same on each"
    return None


def build_followers(faces: Mapping[Card, Face], hooks: Hooks) -> dict[Card, Followers]:
    """Ask the plugins what may follow each card in one play."""
    alone = {card for card, face in faces.items() if face.alone}
    by_card = {}
    for card in faces:
        answers = {
            variant: answer
            for variant, followers in hooks.followers.items()
            if card not in alone and (answer := followers(card, faces))
        }
        if len(answers) > 1:
            raise ConfigError(
                f"the variants {join_words(map(repr, answers))} each say what may follow {card}; "
                "switch on only one of them"
            )
        for answer in answers.values():
            by_card[card] = Followers(answer.cards - alone, answer.max_cards)
    return by_card
