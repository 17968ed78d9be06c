"""`CompiledGames`: giving the kernel its rules, its arrays and the engine's random numbers."""

import random
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from .._engine.state_fields import CHOOSE_COLOR, DRAWN, TURN
from .._ruleset import Rules
from .._values.cards import Face
from .._values.rng import Rng, key_of_seed, random_bytes
from . import _kernel as kernel
from ._encoding import Encoding
from ._episodes import races_and_game_seed
from ._kernel import NONE, Array
from ._observations import SEAT_WIDTH

_NO_LIMIT = 10**9
_DRAW_STEP_BY_WORD = {
    "end_turn": kernel.END_TURN,
    "may_play": kernel.PLAY_OR_PASS,
    "must_play": kernel.MUST_PLAY,
    "draw": kernel.PLAY_OR_DRAW,
    "pass": kernel.PLAY_OR_PASS,
    "never": kernel.MUST_PLAY,
}


class CompiledGames:
    """Rounds side by side on the kernel. An `index` is a game's number."""

    def __init__(self, encoding: Encoding, size: int, max_moves: int) -> None:
        self._encoding = encoding
        numbers = [card.number for card in encoding._rules.deck]
        self._starts_by_lot = len({*numbers} - {None}) < 2
        self._has_dealer = encoding._rules.options.opening == "high_card_deals"
        # What each card counts in the draw for the start. `None` is drawn again.
        self._numbers = [number or 0 for number in numbers] if self._has_dealer else numbers
        self._table = np.zeros(1, kernel.TABLE)
        _fill(self._table[0], _table_fields(encoding) | {"max_moves": max_moves})
        self._games: Array = np.zeros(size, kernel.GAME)
        self._seeds = [0] * size  # of the rounds under way
        self._races: dict[int, random.Random] = {}  # only where the order of cutters has mattered

    def deal(self, index: int, seed: int) -> None:
        """Start the round that `new_game` deals for this seed."""
        key = key_of_seed(seed)
        starter, uses = self._draw_for_start(key)
        while not kernel.deal(
            self._table, self._games, index, starter, uses, self._order(key, uses)
        ):
            uses += 1
        self._seeds[index] = seed
        self._races.pop(index, None)

    def step(self, steps: Array, rewards: Array, terminated: Array, truncated: Array) -> None:
        """Take an open step in each game, and write the results into arrays of zeros."""
        kernel.take_steps(self._table, self._games, steps, rewards, terminated, truncated)

    def observe(self, observations: Array, masks: Array, seats: Array) -> None:
        self._supply_luck()
        kernel.observe(self._table, self._games, observations, masks, seats)

    def to_pickle(self) -> dict[str, Any]:
        """The state of the games, without the room that only larger tables use."""
        fields = {name: self._games[name] for name in self._games.dtype.names or ()}
        fields["hands"] = fields["hands"][:, : self._encoding._players]
        for pile in ("draw_pile", "discard_pile", "next_order"):
            fields[pile] = fields[pile][:, : len(self._numbers)]
        return {"fields": fields, "seeds": self._seeds, "races": self._races}

    def load_pickle(self, stored: dict[str, Any]) -> None:
        _fill(self._games, stored["fields"])
        self._seeds, self._races = stored["seeds"], stored["races"]
        self._supply_luck()  # which a pickle of 1.2.0 lacks

    def _draw_for_start(self, key: str) -> tuple[int, int]:
        """Find the starting seat by the highest card. Also return how often the key was used."""
        players, numbers, uses = self._encoding._players, self._numbers, 0
        if self._starts_by_lot:
            return Rng(key).pick(range(players))[0], 1
        contenders = list(range(players))
        while len(contenders) > 1:
            drawing, highest = contenders, -1
            for seat in drawing:
                number = None
                while number is None:
                    word = int.from_bytes(random_bytes(key, uses, 1), "little")
                    number, uses = numbers[word % len(numbers)], uses + 1
                if number > highest:
                    highest, contenders = number, []
                if number == highest:
                    contenders.append(seat)
        return (contenders[0] + self._has_dealer) % players, uses

    def _order(self, key: str, use: int) -> Array:
        """The positions of a whole deck in the order of `Rng.shuffled`.

        A shuffle of fewer cards has the same order, without the positions that it lacks.
        """
        words = np.frombuffer(random_bytes(key, use, len(self._numbers)), "<u8")
        return words.argsort()  # random 64-bit words do not tie, so any sort serves

    def _supply_luck(self) -> None:
        """Give the games that ask the order of their next reshuffle, and of their cutters."""
        for index in self._games["needs_luck"].nonzero()[0].tolist():
            game = self._games[index]
            if game["needs_order"]:
                order = self._order(key_of_seed(self._seeds[index]), int(game["uses"]))
                game["next_order"][: len(order)], game["has_next_order"] = order, True
            if game["needs_race"]:
                self._shuffle_cutters(index)
            game["needs_luck"] = False

    def _shuffle_cutters(self, index: int) -> None:
        """Order the seats that could cut, as `Episodes` does."""
        game = self._games[index]
        if index not in self._races:
            self._races[index], _ = races_and_game_seed(self._seeds[index])
        shuffle = self._races[index].shuffle
        # `Episodes` also shuffles a single cutter with the seat on turn, and then ignores it.
        for _ in range(game["plain_races"]):
            shuffle([0, 1])
        cutters, turn = game["cutters"][: game["cutters_left"]], game["turn"]
        seats = sorted([*cutters.tolist(), turn])
        shuffle(seats)
        seats.remove(turn)
        cutters[:], game["plain_races"] = seats[::-1], 0


def _fill(record: Any, fields: Mapping[str, Any]) -> None:
    """Write fields of a record, or of an array of them. An array may be smaller than its field."""
    for name, value in fields.items():
        if isinstance(value, Mapping):
            _fill(record[name], value)
        elif shape := np.shape(value):
            record[name][tuple(map(slice, shape))] = value
        else:
            record[name] = value


def _table_fields(encoding: Encoding) -> dict[str, Any]:
    rules, layout, steps = encoding._rules, encoding._layout, encoding._steps
    options, faces = rules.options, [rules.faces[card] for card in layout.kinds]
    fields = _same_named(kernel.TABLE, options) | _card_fields(rules, faces)
    for rule in rules.variants:
        derived = _DERIVED_FIELDS[rule.name](rule, faces)
        fields[rule.name] = _same_named(kernel.TABLE[rule.name], rule) | derived
    return fields | {
        "players": encoding._players,
        "after_draw": _DRAW_STEP_BY_WORD[options.after_draw],
        "reverse_skips": options.reverse_skips and encoding._players == 2,
        "early_call": options.early_call and options.uno_penalty > 0,
        "may_challenge": options.wild_draw_four == "challenge",
        "forbids_bluffs": options.wild_draw_four == "strict",
        "opening_acts": options.opening_action == "all",
        "has_dealer": options.opening == "high_card_deals",
        "steps": {
            **{verb: steps[verb] for verb in ("finish", "decline", "draw", "challenge", "uno")},
            "pass_turn": steps["pass"],
            "first_seat": steps["choose seat +0"],
            "keep": steps["choose option 0"],
        },
        "seat_width": SEAT_WIDTH,
        "phase_flags": [*map(layout.phases.get, (TURN, DRAWN, CHOOSE_COLOR)), layout.other_phase],
        "layout": _same_named(kernel.TABLE["layout"], layout),
    }


def _same_named(record_type: Any, source: object) -> dict[str, Any]:
    """The attributes of `source` whose names are those of the record's fields."""
    return {name: getattr(source, name) for name in record_type.names if hasattr(source, name)}


def _card_fields(rules: Rules, faces: list[Face]) -> dict[str, Any]:
    """The deck, what each kind of card does, and which goes on which."""
    cards = [face.card for face in faces]
    ranks = [card.rank for card in cards]
    colors = np.array([rules.colors.index(card.color) if card.color else NONE for card in cards])
    matching = [[rules.matching(color, top) for top in cards] for color in rules.colors]
    matches = np.array([[[card in fit for card in cards] for fit in row] for row in matching])
    makes_bluff = matches & (colors != NONE)
    if rules.options.bluff_test == "color":
        makes_bluff &= colors == np.arange(len(rules.colors))[:, None, None]
    return {
        "kinds": len(cards),
        "deck": [cards.index(card) for card in rules.deck],
        "deck_size": len(rules.deck),
        "color": colors,
        "rank": [ranks.index(rank) for rank in ranks],
        "penalty": [face.penalty for face in faces],
        "skips": [face.skips for face in faces],
        "reverses": [face.reverses for face in faces],
        "draw_four": next((kind for kind, it in enumerate(faces) if it.challengeable), NONE),
        "opens": [card in rules.opening_cards for card in cards],
        "matches": matches,
        "makes_bluff": makes_bluff,
    }


# By house rule, the fields that are not just its options of the same names.
_DERIVED_FIELDS: dict[str, Callable[[Any, list[Face]], dict[str, Any]]] = {
    "stacking": lambda rule, faces: {
        "colored": rule.cards != "wild",
        "wild": rule.cards != "colored",
        "allows_larger": rule.mode != "same",
        "allows_smaller": rule.mode == "any",
        "limit": rule.limit or _NO_LIMIT,
    },
    "jump_in": lambda rule, faces: {"on": True},
    "multi_play": lambda rule, faces: {
        "leads": [bool(rule.followers(face.card, {})) for face in faces],
        "identical": rule.cards == "identical",
    },
    "seven_zero": lambda rule, faces: {
        "swaps": [rule.seven and face.card.rank == "7" for face in faces],
        "passes_hands": [rule.zero and face.card.rank == "0" for face in faces],
    },
    "draw_until_playable": lambda rule, faces: {
        "on": True,
        "decline": _DRAW_STEP_BY_WORD[rule.decline],
        "limit": rule.limit or _NO_LIMIT,
    },
}
