"""Asking the plugins, once, for the deck and for what may be played together."""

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


def gather_cards(options: Options, hooks: Hooks) -> CardLookups:
    faces = _base_deck(options, hooks)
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
    if fault := _fault_of_deck(faces):
        authors = join_words({**hooks.replace_deck, **hooks.add_cards, **hooks.change_face})
        raise ConfigError(f"with the cards of {authors} {fault}")
    return CardLookups(faces, options.match_symbols)


def _base_deck(options: Options, hooks: Hooks) -> list[Face]:
    for variant, replace_deck in hooks.replace_deck.items():
        if (faces := replace_deck(options)) is not None:
            if others := [name for name in hooks.add_cards if name != variant]:
                raise ConfigError(
                    f"{others[0]!r} adds cards, but {variant!r} has a deck of its own; "
                    "switch on only one of them"
                )
            return list(faces)
    return standard_faces(options.deck, options.points.action, options.points.wild)


def _fault_of_deck(faces: list[Face]) -> str | None:
    fronts, backs = ([it for it in faces if it.on_back == back] for back in (False, True))
    total, back_total = (sum(face.copies for face in side) for side in (fronts, backs))
    if total > MAX_CARDS:
        return f"the deck holds {total:,}; the most is {MAX_CARDS:,}"
    if backs and back_total != total:
        return f"the deck has {total} fronts but {back_total} backs"
    if len({it.card.number for it in fronts if it.copies and it.opens} - {None}) < 2:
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


def gather_followers(faces: Mapping[Card, Face], hooks: Hooks) -> dict[Card, Followers]:
    gathered, alone = {}, {card for card, face in faces.items() if face.alone}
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
            gathered[card] = Followers(answer.cards - alone, answer.max_cards)
    return gathered
