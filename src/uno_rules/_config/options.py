"""The options of the base game, and the presets."""

from collections.abc import Mapping
from typing import Any, Literal

import attrs

from .._text import short_repr
from .._values.cards import MAX_CARDS, STANDARD_CARDS, Card
from .._values.errors import config_error
from .._values.json_data import read_fields, to_json_data
from .._values.value_types import ValueType, option, type_of

MIN_PLAYERS, MOST_PLAYERS = 2, 20
DECK_NAMES = ("compact", "classic", "extended")
Counts = tuple[tuple[Card, int], ...]
_COUNTS = ValueType(
    "map", (ValueType("card", choices=STANDARD_CARDS), type_of(int, (0, MAX_CARDS)))
)
_DECK = ValueType("union", (ValueType("choice", choices=DECK_NAMES), _COUNTS))


def _to_deck(deck: str | Counts | Mapping[Card, int]) -> str | Counts:
    """Check a table of counts, and put it in the order of the standard cards."""
    if not isinstance(deck, Mapping):
        return deck
    for card in deck:
        if card not in STANDARD_CARDS:
            raise config_error(
                "deck cannot hold {card}; use R, Y, G or B with 0 to 9, S, R or +2, or W or W+4. "
                "Write other cards under [cards]",
                "deck",
                card=short_repr(str(card)),
            )
    return tuple((card, deck[card]) for card in STANDARD_CARDS if deck.get(card))


@attrs.frozen(kw_only=True)
class Points:
    """The option `points`: what the cards without a number score."""

    action: int = option(20, "What a Skip, Reverse or +2 scores.", between=(0, 1000))
    wild: int = option(50, "What a Wild or +4 scores.", between=(0, 1000))


@attrs.frozen(kw_only=True)
class Options:
    """The resolved options of the base game, under the names of their config keys.

    A hook finds them in `table.rules.options`. To set them, pass a config to `Rules.from_dict`; the
    manual's page on configuration says what each means. `deck` is the name of a standard deck, or
    pairs of a card and its copies.
    """

    deck: str | Counts = attrs.field(
        default="compact",
        converter=_to_deck,
        metadata={"doc": "Which cards are in play.", "written_as": _DECK},
    )
    decks: int = option(1, "How many decks are shuffled together.", between=(1, 8))
    hand_size: int = option(7, "Cards dealt to each seat.", between=(1, 50))
    max_players: int = option(
        10, "The most seats at the table.", between=(MIN_PLAYERS, MOST_PLAYERS)
    )
    opening: Literal["high_card_starts", "high_card_deals"] = option(
        "high_card_starts",
        "Whether the seat that draws the highest number starts, or deals to the seat after it.",
    )
    opening_wild: Literal["flip_again", "choose_color"] = option(
        "flip_again", "Whether an opening Wild is replaced, or the starting seat names its colour."
    )
    opening_action: Literal["reverse_only", "all"] = option(
        "reverse_only", "Whether an opening Skip or +2 acts too, or only a Reverse."
    )
    opening_card: Literal["any", "number"] = option(
        "any", "Whether other cards than numbers may open a round."
    )
    match_symbols: bool = option(
        True, "Whether a Skip goes on any Skip and a Reverse on any Reverse, whatever the colour."
    )
    must_play: bool = option(False, "Forbid drawing and passing while a card can be played.")
    after_draw: Literal["end_turn", "may_play", "must_play"] = option(
        "end_turn",
        "Whether drawing ends the turn, or a drawn card that fits may or must be played.",
    )
    reverse_skips: bool = option(True, "Whether a Reverse also skips when two seats are in play.")
    penalty_skips: bool = option(True, "Whether taking a penalty costs the turn.")
    last_penalty: bool = option(True, "Whether the penalty of a round's last card is still drawn.")
    wild_draw_four: Literal["challenge", "strict", "free"] = option(
        "challenge", "Whether a bluffed +4 can be challenged, is refused, or is simply allowed."
    )
    bluff_test: Literal["color_or_rank", "color"] = option(
        "color_or_rank", "Which match in the hand makes a +4 a bluff."
    )
    bluff_extra: int = option(2, "Cards that a bluffer draws beyond the penalty.", between=(0, 20))
    challenge_extra: int = option(
        2, "Cards that a wrong challenger draws beyond the penalty.", between=(0, 20)
    )
    uno_penalty: int = option(
        2, "Cards drawn when caught without the call; 0 turns calling off.", between=(0, 20)
    )
    early_call: bool = option(False, "Allow the call with two cards in hand, just before the play.")
    call_after_swap: bool = option(
        False, "A seat must call too when hands move and it gets a single card."
    )
    leaving: Literal["forfeit", "free"] = option(
        "forfeit",
        "Whether a leaver's hand still counts in that round, or counts for nobody and the seat "
        "may come back at once.",
    )
    points: Points = option(Points(), "What the cards without a number score.")
    scoring: Literal["winner", "lowest"] = option(
        "winner",
        "Whether the round's winner adds the other hands and the highest score wins, "
        "or each seat adds its own and the lowest wins.",
    )
    target_score: int = option(500, "The score that ends the match.", between=(1, 1_000_000))
    max_rounds: int | None = option(
        None, "End the match after this many rounds at the latest.", between=(1, 10_000)
    )


PRESETS = {
    "default": Options(),
    "classic": Options(
        deck="classic",
        opening="high_card_deals",
        opening_wild="choose_color",
        opening_action="all",
        after_draw="may_play",
        bluff_test="color",
        bluff_extra=0,
    ),
}


def read_options(preset: Options, config: Mapping[str, Any]) -> Options:
    """Check a config's options, and return the preset with them laid over it."""
    return attrs.evolve(preset, **read_fields(Options, config, ""))


def write_options(options: Options) -> dict[str, Any]:
    """The options as plain JSON data, with a deck of counts as a table."""
    deck = options.deck if isinstance(options.deck, str) else dict(options.deck)
    return {**to_json_data(options), "deck": to_json_data(deck)}
