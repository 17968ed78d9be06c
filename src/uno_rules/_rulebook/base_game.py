"""The rulebook's sentences on the base game, chosen by the table's cards, options and plugins.

A sentence is written only where it is true: no word on a card that the deck lacks, and none that
a plugin's hook may overrule. As with a plugin, conditions pick the sentences of a `Paragraph`, and
code writes those about single cards. The conditions may also test `BaseGame.own_facts`.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import attrs

from .._config.options import MOST_PLAYERS, Options
from .._deck.lookups import CardLookups
from .._plugins.variant import Paragraph
from .._text import capitalized
from .._values.cards import SYMBOL_RANKS, Face
from .._words.languages import Language
from .._words.phrases import Phrase, rank_name
from .facts import Facts, holds

GOAL = Paragraph("The rules at this table", "Be the first to play all your cards.")
CARDS = Paragraph(
    "The cards",
    "The deck has {deck_size} cards.",
    {"two_sides": "Each has two sides, and a round starts on the first of these."},
)
_STARTING = Paragraph(
    "Starting a round",
    "",
    {
        "max_rounds=1": (
            "Up to {max_players} can play. Everybody is dealt a hand of {hand_size}, and one card "
            "is turned up. Play goes clockwise."
        ),
        "max_rounds!=1": (
            "Up to {max_players} can play. Everybody is dealt a hand of {hand_size}, and one card "
            "is turned up. Play goes clockwise, and each later round starts one player further on."
        ),
        "two_numbers=false": "Who starts the first round is drawn by lot.",
        "two_numbers opening=high_card_starts": (
            "Whoever draws the highest number starts the first round."
        ),
        "two_numbers opening=high_card_deals": (
            "Whoever draws the highest number deals the first round, and the next player starts."
        ),
    },
)
_TURN = Paragraph(
    "Your turn",
    "",
    {
        "usual_turn": (
            "Play one card that matches the current colour or the top card's number or symbol, or "
            "play a wild and name the colour. Otherwise draw one card; if none is left even after "
            "reshuffling the discards, pass."
        ),
        "usual_turn=false colors": (
            "Play a card that matches the current colour or the top card's number or symbol."
        ),
        "colors=false": "Play any card.",
        "usual_turn=false usual_wilds": "Or play a wild, and name the colour.",
        "colors has=wilds usual_wilds=false": "Or play a wild.",
        "usual_drawing=false": "Otherwise draw; if nothing is left even after a reshuffle, pass.",
        "usual_drawing usual_turn=false": (
            "Otherwise draw one card; if none is left even after a reshuffle, pass."
        ),
        "match_symbols=false cards": "Each {cards:either} must match by colour.",
        "must_play": "If you can play, you must.",
        "must_play=false": "You may draw even if you could play.",
        "usual_drawing after_draw=end_turn": "Drawing ends your turn.",
        "usual_drawing after_draw=must_play or usual_drawing after_draw=may_play must_play": (
            "If the card that you drew fits, you must play it at once."
        ),
        "usual_drawing after_draw=may_play must_play=false": (
            "If the card that you drew fits, you may play it at once."
        ),
    },
)
_ACTION_CARDS = Paragraph("Action cards", "")
_BLUFFING = Paragraph(
    "Bluffing",
    "These cards can be a bluff: {bluff_cards}.",
    {
        "bluff_test=color": "It is a bluff if you hold a card of the current colour.",
        "bluff_test=color_or_rank": (
            "It is a bluff if you hold any coloured card that matches the top card."
        ),
        "hooks=extra_leads": "That goes only for a card played in turn, with no penalty pending.",
        "wild_draw_four=strict": "You may not bluff.",
        "wild_draw_four=free": "You may bluff freely: nobody can challenge it.",
        "has=challenges": "The next player may challenge it and see your hand.",
        "has=challenges one_penalty presses": (
            "If you bluffed, it costs you {bluffer_draws:presses} and the challenger plays on. If "
            "not, it costs the challenger {challenger_draws:presses} and the turn."
        ),
        "has=challenges one_penalty presses=false": (
            "If you bluffed, you draw {bluffer_draws} and the challenger plays on. If not, the "
            "challenger draws {challenger_draws} and misses the turn."
        ),
        "has=challenges one_penalty=false presses": (
            "If you bluffed, you take the penalty and {bluff_extra:presses} more, and the "
            "challenger plays on. If not, the challenger takes the penalty and "
            "{challenge_extra:presses} more, and misses the turn."
        ),
        "has=challenges one_penalty=false presses=false bluff_extra=0": (
            "If you bluffed, you draw the penalty, and the challenger plays on. If not, the "
            "challenger draws the penalty and {challenge_extra} more, and misses the turn."
        ),
        "has=challenges one_penalty=false presses=false bluff_extra": (
            "If you bluffed, you draw the penalty and {bluff_extra} more, and the challenger plays "
            "on. If not, the challenger draws the penalty and {challenge_extra} more, and misses "
            "the turn."
        ),
    },
    needs="bluff_cards",
)
_CALLING = Paragraph(
    "Calling UNO",
    "Keep an eye on players with one card left.",
    {
        "uno_penalty=0": "Nobody has to call UNO at this table.",
        "uno_penalty presses": (
            "Call UNO as you play down to one card. If somebody catches you before you call and "
            "before the next move, it costs you {uno_penalty:presses}."
        ),
        "uno_penalty presses=false": (
            "Call UNO as you play down to one card. If somebody catches you before you call and "
            "before the next move, you draw {uno_penalty}."
        ),
        "uno_penalty early_call": "With two cards in hand you may call just before you play.",
        "uno_penalty call_after_swap": "Call it too if hands move and you get a single card.",
    },
)
_SCORING = Paragraph(
    "Scoring",
    "",
    {
        "usual_rounds": "A round ends when somebody plays a last card.",
        "usual_rounds has=penalties last_penalty": "A penalty from that card is still drawn.",
        "usual_rounds has=penalties last_penalty=false": "Nobody draws a penalty from that card.",
        "leaving=forfeit": "Whoever leaves during a round is still scored for it.",
        "max_rounds=1 usual_rounds": "If everybody passes in a row, the round ends without points.",
        "max_rounds=1": "The match is a single round.",
        "max_rounds!=1 usual_rounds": (
            "If everybody passes in a row, the round ends without points. The match ends after the "
            "round in which somebody reaches {target_score}."
        ),
        "max_rounds!=1 usual_rounds=false": (
            "The match ends after the round in which somebody reaches {target_score}."
        ),
        "max_rounds!=1 max_rounds": "At the latest, it ends after round {max_rounds}.",
        "scoring=lowest usual_rounds": (
            "Everybody scores the cards left in their own hand, and the lowest score wins the "
            "match."
        ),
        "scoring=lowest usual_rounds=false": "The lowest score wins the match.",
        "scoring=winner usual_rounds hooks=sides": (
            "A round's winners score the cards in their opponents' hands, and the highest score "
            "wins the match."
        ),
        "scoring=winner usual_rounds hooks!=sides": (
            "A round's winner scores the cards in all other hands, and the highest score wins the "
            "match."
        ),
        "scoring=winner usual_rounds=false": "The highest score wins the match.",
        "": "A tie goes to the last round's winner if they are in it, or else is shared.",
    },
)
HOUSE_RULES = Paragraph("House rules", "Where these differ from the rules above, they win.")

PARTS = {
    "starting": _STARTING,
    "turn": _TURN,
    "drawing": None,  # a part of `turn`
    "action_cards": _ACTION_CARDS,
    "bluffing": _BLUFFING,
    "calling": _CALLING,
    "round_end": None,  # a part of `scoring`
    "scoring": _SCORING,
}
"""What a plugin's paragraph can replace, in the order of the book."""
_SEVERAL_CARD_PLAYS = "hooks=followers or hooks=extra_plays"


@attrs.frozen
class BaseGame:
    """What the base game's paragraphs need to know, and to say, of one table's cards."""

    options: Options
    cards: CardLookups
    faces: list[Face]
    facts: Facts
    language: Language

    def own_facts(self, replaced: set[str]) -> Facts:
        """The facts that only these paragraphs use, where plugins have `replaced` those parts."""
        usual_wilds = any(face.card.is_wild and face.needs_color for face in self.faces)
        usual_drawing = "drawing" not in replaced
        bluffs = [face for face in self.faces if face.challengeable]
        penalty = bluffs[0].penalty if bluffs else 0
        return {
            "deck_size": len(self.cards.deck_sides[0].deck),
            "two_sides": len(self.cards.deck_sides) > 1,
            "two_numbers": self.cards.has_two_numbers,
            "colors": self._has_colors,
            "usual_wilds": usual_wilds,
            "usual_drawing": usual_drawing,
            "usual_turn": usual_wilds and usual_drawing and not self._holds(_SEVERAL_CARD_PLAYS),
            "usual_rounds": "round_end" not in replaced,
            "cards": self._names(face for face in self.faces if face.card.rank in SYMBOL_RANKS),
            "bluff_cards": ", ".join(self._names(bluffs)),
            "one_penalty": all(
                it.penalty == penalty and not self._is_open_ended(it) for it in bluffs
            ),
            "bluffer_draws": penalty + self.options.bluff_extra,
            "challenger_draws": penalty + self.options.challenge_extra,
        }

    def sentences(self, part: str) -> Iterator[Phrase]:
        """The sentences about single cards, which follow the paragraph of this part."""
        if part == "starting":  # a round starts on the front, so no back ever opens it
            fronts = [face for face in self.faces if not face.on_back]
            yield from attrs.evolve(self, faces=fronts)._opening_card()
        elif part == "action_cards":
            yield from self._skips_and_reverses()
            yield from self._penalties()
            yield from self._other_actions()

    def _opening_card(self) -> Iterator[Phrase]:
        opening = [face for face in self.faces if face.card in self.cards.opening]
        if self.options.opening_card == "number":
            yield Phrase("Cards are turned up until one is a number.")
            candidates = [face for face in self.faces if face.card.number is not None]
        elif self._has_colors:
            candidates = self.faces
        else:
            yield Phrase(
                "Cards are turned up until {cards:either} comes.", cards=self._names(opening)
            )
            return
        yield from self._opening_actions([face for face in opening if face.card.color])
        barred = [face for face in candidates if face.card not in self.cards.opening]
        if cards := self._names(face for face in barred if face.card.color):
            yield Phrase("These never open a round: {cards:each}.", cards=cards)
        barred_wilds = self._names(face for face in barred if face.card.is_wild)
        wilds_open = any(face.card.is_wild for face in opening)
        if wilds_open and barred_wilds:
            yield Phrase(
                "An opening {cards:either} is replaced; on any other wild, the starting player "
                "names the colour.",
                cards=barred_wilds,
            )
        elif wilds_open:
            yield Phrase("On an opening wild, the starting player names the colour.")
        elif barred_wilds:
            yield Phrase("An opening wild is replaced.")

    def _opening_actions(self, faces: list[Face]) -> Iterator[Phrase]:
        if cards := self._names(face for face in faces if face.reverses):
            if self.options.opening == "high_card_starts":
                yield Phrase("An opening {cards:either} makes play go the other way.", cards=cards)
            else:
                yield Phrase(
                    "On an opening {cards:either} the dealer starts, and play goes the other way.",
                    cards=cards,
                )
        if cards := self._names(face for face in faces if face.skips or face.penalty):
            if self.options.opening_action == "reverse_only":
                yield Phrase("An opening {cards:either} does nothing.", cards=cards)
            else:
                yield Phrase("An opening {cards:either} hits the starting player.", cards=cards)

    def _skips_and_reverses(self) -> Iterator[Phrase]:
        skipping = [face for face in self.faces if face.skips and not face.penalty]
        for count, card in self._names_by(lambda face: face.skips, skipping):
            if count == 1:
                yield Phrase("Each {card} makes the next player miss a turn.", card=card)
            elif count >= MOST_PLAYERS - 1:
                yield Phrase("Each {card} makes all the others miss a turn.", card=card)
            else:
                yield Phrase(
                    "Each {card} makes the next {count} players miss a turn.",
                    card=card,
                    count=count,
                )
        reversing = [face for face in self.faces if face.reverses]
        for has_penalty, card in self._names_by(lambda face: bool(face.penalty), reversing):
            if has_penalty:
                yield Phrase("Each {card} turns the direction round.", card=card)
            elif self.options.reverse_skips:
                yield Phrase(
                    "Each {card} turns the direction round, and with two players also skips.",
                    card=card,
                )
            else:
                yield Phrase("Each {card} turns the direction round, and never skips.", card=card)

    def _penalties(self) -> Iterator[Phrase]:
        counted = [face for face in self.faces if face.penalty and not self._is_open_ended(face)]
        if counted:
            yield from self._counted_penalties(counted)
        for card in self._names(filter(self._is_open_ended, self.faces)):
            yield Phrase("Each {card} is a penalty of its own kind.", card=card)
        if self._holds("has=penalties penalty_skips"):
            yield Phrase("Taking a penalty costs the turn.")
        elif self._holds("has=penalties"):
            yield Phrase("Whoever takes a penalty then has their turn as usual.")
        if self._holds("hooks=extra_leads"):
            for card in self._names(face for face in self.faces if face.own_penalty):
                yield Phrase(
                    "Whatever a house rule allows, {card} answers no penalty, and no card answers "
                    "it.",
                    card=card,
                )

    def _counted_penalties(self, faces: list[Face]) -> Iterator[Phrase]:
        """What each penalty card is worth, and what a penalty means."""
        with_plus = [face for face in self.faces if "+" in face.card.rank]
        if not all(face.card.rank.endswith(f"+{face.penalty}") for face in with_plus):
            with_plus = []  # the sign misleads at this table, so each card is named
        others = [face for face in faces if face not in with_plus]
        if with_plus and not others and self._holds("hooks!=extra_leads presses=false"):
            yield Phrase(
                "A card with a + is a penalty: the next player cannot answer it with a card, and "
                "draws that many cards."
            )
            return
        if with_plus:
            yield Phrase("A card with a + is a penalty of that size.")
        for count, card in self._names_by(lambda face: face.penalty, others):
            yield Phrase("Each {card} is a penalty of {count}.", card=card, count=count)
        if self._holds("presses"):
            yield Phrase("A penalty falls on the next player, who takes it by that many presses.")
        else:
            yield Phrase(
                "A penalty falls on the next player, who takes it by drawing that many cards."
            )
        if self._holds("hooks!=extra_leads"):
            yield Phrase("They cannot answer it with a card.")

    def _other_actions(self) -> Iterator[Phrase]:
        for card in self._names(face for face in self.faces if face.turns_over):
            yield Phrase(
                "Each {card} turns over every hand and both piles. The card that comes up sets the "
                "colour and does nothing; if it is a wild, you name the colour.",
                card=card,
            )
        takers = [face for face in self.faces if face.takes_along]
        for taken, card in self._names_by(self._names_taken_along, takers):
            if taken is None:
                yield Phrase(
                    "Each {card} takes your other cards of its colour with it, and they do "
                    "nothing.",
                    card=card,
                )
            else:
                yield Phrase(
                    "Each {card} takes these from your hand with it, and they do nothing: "
                    "{cards:each}.",
                    card=card,
                    cards=taken,
                )
        for card in self._names(it for it in self.faces if it.card.color and it.needs_color):
            yield Phrase("With each {card} you name the colour.", card=card)
        silent = [it for it in self.faces if it.card.is_wild and not it.needs_color]
        for card in self._names(silent if self._has_colors else ()):
            yield Phrase("With each {card} you name no colour.", card=card)
        alone = self._names(face for face in self.faces if face.alone)
        if alone and self._holds(_SEVERAL_CARD_PLAYS):
            yield Phrase("These are never played together with others: {cards:each}.", cards=alone)

    def _names_taken_along(self, face: Face) -> tuple[str, ...] | None:
        """The cards that this one takes along, or `None` for exactly those of its colour."""
        taken = [it for it in self.faces if it.card in face.takes_along]
        own_color = [it for it in self.faces if it.card.color == face.card.color]
        return None if taken == own_color else self._names(taken)

    def _holds(self, condition: str) -> bool:
        return holds(condition, self.facts)

    @property
    def _has_colors(self) -> bool:
        return any(face.card.color or face.needs_color for face in self.faces)

    def _is_open_ended(self, face: Face) -> bool:
        """Whether a plugin decides, card by card, where this card's penalty ends."""
        return face.own_penalty and self._holds("hooks=continue_penalty")

    def _names(self, faces: Iterable[Face]) -> tuple[str, ...]:
        """Name these cards: by rank where the deck has no others of it, or else one by one."""
        cards = [face.card for face in faces]
        partly_named = {face.card.rank for face in self.faces if face.card not in cards}
        names = [
            card.name(self.language)
            if card.rank in partly_named
            else rank_name(card.rank, self.language)
            for card in cards
        ]
        return tuple(dict.fromkeys(map(capitalized, names)))

    def _names_by(
        self, key: Callable[[Face], Any], faces: Iterable[Face]
    ) -> Iterator[tuple[Any, str]]:
        """Group these cards by a key, and give each name from `_names` with its group's key."""
        groups: dict[Any, list[Face]] = {}
        for face in faces:
            groups.setdefault(key(face), []).append(face)
        for value, group in groups.items():
            yield from ((value, name) for name in self._names(group))
