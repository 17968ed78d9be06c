import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import attrs

from uno_rules.plugin import (
    Ask,
    Card,
    Choice,
    ConfigError,
    Effect,
    Example,
    Face,
    FrozenDict,
    Options,
    Paragraph,
    Phrase,
    Play,
    Rules,
    Table,
    Variant,
    for_cards,
    hookimpl,
    only_if,
    option,
    parse_card,
)

from .steps import Step, effects_of

_LONGEST_NAME = 40
# Control characters, marks that turn the direction of text, and what XML or UTF-8 cannot hold.
_NOT_TEXT = "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
_LANGUAGE_TAG = "[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8}){0,3}"
_RANKS_IN_WORDS = {"SKIP": "S", "REVERSE": "R", "WILD": "W"}


def _to_name(name: str | Mapping[str, str] | None) -> str | Mapping[str, str] | None:
    """Check a name, or a table of names by language, and tidy its spaces."""
    if not isinstance(name, Mapping):
        return None if name is None else _one_line(name)
    if not name or not all(re.fullmatch(_LANGUAGE_TAG, tag) for tag in name):
        reason = Phrase("name must be text, or a table by languages such as es or zh-TW")
        raise ConfigError(reason, keys=["name"])
    return FrozenDict({tag: _one_line(name[tag]) for tag in sorted(name)})


def _one_line(name: str) -> str:
    line = " ".join(name.split())
    if not 0 < len(line) <= _LONGEST_NAME or re.search(_NOT_TEXT, line):
        reason = Phrase("name must be 1 to {most} printable characters", most=_LONGEST_NAME)
        raise ConfigError(reason, keys=["name"])
    return line


@attrs.frozen(kw_only=True)
class CardRule:
    """What a config says of one rank. A card that the table has keeps whatever is `None`."""

    name: str | Mapping[str, str] | None = attrs.field(
        default=None,
        converter=_to_name,
        metadata={"doc": "What players read, and may type.", "most": 50},
    )
    copies: int | None = option(None, "How many there are, in each colour.", between=(0, 100))
    points: int | None = option(None, "What it scores in a hand.", between=(0, 1000))
    penalty: int | None = option(None, "The penalty that it adds, like a +2.", between=(0, 100))
    skips: int | None = option(None, "How many seats it skips.", between=(0, 19))
    reverses: bool | None = option(None, "Whether it turns the direction round.")
    answers: bool | None = option(None, "Whether the seat that faces a penalty may play it.")
    does: tuple[Step, ...] | None = option(None, "What happens after it, step by step.", most=8)

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.does or ()

    @property
    def has_target(self) -> bool:
        return any(step.who == "chosen" for step in self.steps)

    def laid_over(self, face: Face) -> Face:
        keys = ("name", "copies", "points", "penalty", "skips", "reverses")
        given: dict[str, Any] = {key: it for key in keys if (it := getattr(self, key)) is not None}
        if self.penalty == 0:
            given["challengeable"] = False
        return attrs.evolve(face, **given)


def _by_rank(table: Mapping[str, CardRule]) -> Mapping[str, CardRule]:
    """Spell each key as a rank. They are sorted, so that equal rules shuffle an equal deck."""
    rules: dict[str, CardRule] = {}
    for key, rule in table.items():
        if (rank := _to_rank(key)) in rules:
            raise _error(rank, Phrase("{rank} is given twice; remove one", rank=rank))
        rules[rank] = rule
    return FrozenDict({rank: rules[rank] for rank in sorted(rules)})


def _to_rank(key: str) -> str:
    rank = unicodedata.normalize("NFKC", key[:80]).strip().upper()
    rank = re.sub(r"(?<=[A-Z])[\s_-]+(?=[A-Z0-9+])", "", rank)
    with suppress(ValueError):
        return Card(None if rank.startswith("W") else "red", rank).rank
    raise _error(
        key[:80],
        Phrase(
            "{key} is no rank; write one like 6, +3, BLOCK, W+6 or WHEX, in up to 16 characters, "
            "and put other text in its name",
            key=repr(key[:80]),
        ),
    )


def _error(rank: str, reason: Phrase) -> ConfigError:
    return ConfigError(reason, keys=[f"cards.{rank}"])


@attrs.frozen
class Cards(Variant):
    """Cards of your own, and new rules for the cards that the table has.

    Each key is a rank: a wild if it begins with `W`, or else one card in each colour.
    """

    is_section = True

    ranks: Mapping[str, CardRule] = attrs.field(
        default=FrozenDict(), converter=_by_rank, metadata={"most": 50}
    )

    @hookimpl
    def add_cards(self, options: Options, faces: Mapping[Card, Face]) -> Iterator[Face]:
        colors = dict.fromkeys(card.color for card in faces if card.color)
        known = {card.rank for card in faces}
        for rank in (rank for rank in self.ranks if rank not in known):
            _check_is_new(rank, {*known, *self.ranks}, has_colors=bool(colors))
            if rank.startswith("W"):
                yield Face(rank, 1, options.points.wild, opens=False)
            else:
                points = int(rank) if rank.isdigit() else options.points.action
                yield from (Face(Card(color, rank), 1, points, opens=False) for color in colors)

    @hookimpl
    def change_face(self, face: Face) -> Face | None:
        rule = self.ranks.get(face.card.rank)
        return rule.laid_over(face) if rule else None

    @hookimpl
    def refuse_players(self, rules: Rules) -> None:
        can_end_otherwise = any(map(rules.has_hook, ("followers", "extra_plays", "after_action")))
        if can_end_otherwise or rules.options.hand_size == 1:
            return
        if all(self._refills_hand(face) for face in rules.faces.values() if face.copies):
            reason = Phrase("no round could end, because every card makes its own player draw")
            raise ConfigError(reason, keys=["cards"])

    def _refills_hand(self, face: Face) -> bool:
        """Whether this card's player is sure to hold two cards or more afterwards."""
        return not face.takes_along and any(
            step.who in ("player", "everybody")
            and (step.do == "draw" or (step.do == "draw_to" and step.cards != 1))
            for step in self._steps_of(face.card)
        )

    @hookimpl
    @only_if(lambda self: any(rule.answers for rule in self.ranks.values()))
    def extra_leads(self, table: Table, seat: int) -> list[Card] | None:
        if not table.penalty or seat != table.turn:
            return None
        answering = {rank for rank, rule in self.ranks.items() if rule.answers}
        colors = (None, table.color)
        return [
            card for card in table.rules.faces if card.rank in answering and card.color in colors
        ]

    @hookimpl
    @for_cards(lambda self, card: self._steps_of(card))
    def on_play(self, table: Table, play: Play) -> list[Effect] | None:
        rule = self.ranks.get(play.cards[-1].rank)
        if not rule or play.seat not in table.active or len(table.active) < 2:
            return None
        if rule.has_target:
            return [Ask(play.seat, "target")]
        return effects_of(rule.steps, table, play.seat)

    @hookimpl
    def offer_choices(self, table: Table, seat: int) -> dict[Choice, list[Effect]]:
        steps, others = self._steps_of(table.top), table.seats_from(seat)[1:]
        return {Choice(seat, "target", [it]): effects_of(steps, table, seat, it) for it in others}

    def _steps_of(self, card: Card) -> tuple[Step, ...]:
        return self.ranks[card.rank].steps if card.rank in self.ranks else ()

    def sentences(self, faces: Mapping[Card, Face]) -> Iterator[Phrase]:
        in_deck = {face.card.rank: face for face in faces.values() if face.copies}
        rules = {in_deck[rank]: rule for rank, rule in self.ranks.items() if rank in in_deck}
        for face, rule in rules.items():
            yield from _rule_in_words(rule, face)
        if any(rule.steps for rule in rules.values()):
            yield Phrase(
                "What comes after a card happens once, if it ends its play; never after a "
                "player's last card, or an opening card."
            )

    example = Example(
        hands=["WHEX R+2 G1 G2", "RBLOCK R1 B2", "R2 Y2"],
        top="R3",
        moves=["0 play R+2", "1 play RBLOCK", "2 draw", "0 play WHEX color=blue", "0 target 2"],
        config={
            "variants": [],
            "cards": {
                "BLOCK": {"answers": True, "does": [{"do": "block"}]},
                "WHEX": {"name": "Hex", "does": [{"do": "draw", "who": "chosen", "cards": 3}]},
            },
        },
    )
    rulebook = {"en": Paragraph("Special cards", "")}


def _check_is_new(rank: str, ranks: set[str], has_colors: bool) -> None:
    """Refuse a new rank that makes no card, or that was likely meant for one of the table's."""
    meant = _RANKS_IN_WORDS.get(rank)
    with suppress(ValueError):
        meant = meant or parse_card(rank).rank
    if meant in ranks - {rank}:
        reason = Phrase(
            "cards.{rank} reads like a card of the rank {meant}; write cards.{meant} for all of "
            "those, or take another rank for a new card",
            rank=rank,
            meant=meant,
        )
        raise _error(rank, reason)
    if not has_colors and not rank.startswith("W"):
        reason = Phrase("this deck has no colours; write cards.W{rank} for a wild", rank=rank)
        raise _error(rank, reason)


def _rule_in_words(rule: CardRule, face: Face) -> Iterator[Phrase]:
    """What the rulebook cannot tell from the card's face."""
    card = face.card
    if rule.answers and card.is_wild:
        yield Phrase("Facing a penalty, you may play {card} and pass the penalty on.", card=card)
    elif rule.answers:
        yield Phrase(
            "Facing a penalty, you may play {card} in the current colour and pass the penalty on.",
            card=card,
        )
    if rule.has_target:
        yield Phrase("Whoever plays {card} chooses another player.", card=card)
    if rule.steps:
        steps = [step.in_words(face.penalty_unit == "presses") for step in rule.steps]
        text = steps[0]
        for step in steps[1:]:
            text = Phrase("{first}; then {second}", first=text, second=step)
        yield Phrase("After {card}, {steps}.", card=card, steps=text)
