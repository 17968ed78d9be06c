"""The decks and presets of Flip and No Mercy, card by card."""

from collections import Counter

import pytest

import uno_rules as uno
from helpers import position, rules

FLIP = rules(preset="flip")


NO_MERCY = rules(preset="no_mercy")


NUMBERS = {str(number): (2, number, 0) for number in range(1, 10)}


# Copies in each colour, points and penalty.
DECKS = {
    "light": NUMBERS
    | {"S": (2, 20, 0), "R": (2, 20, 0), "+1": (2, 10, 1), "FLIP": (2, 20, 0)}
    | {"W": (4, 40, 0), "W+2": (4, 50, 2)},
    "dark": NUMBERS
    | {"SALL": (2, 30, 0), "R": (2, 20, 0), "+5": (2, 20, 5), "FLIP": (2, 20, 0)}
    | {"W": (4, 40, 0), "WCOLOR": (4, 60, 1)},
    "no_mercy": NUMBERS
    | {"0": (2, 0, 0), "S": (3, 20, 0), "R": (3, 20, 0), "+2": (3, 20, 2), "+4": (2, 20, 4)}
    | {"SALL": (2, 20, 0), "DISCARD": (3, 20, 0), "WROULETTE": (8, 50, 0)}
    | {"WR+4": (8, 50, 4), "W+6": (4, 50, 6), "W+10": (4, 50, 10)},
}


TRAITS = {
    "skips": {"light": "S", "dark": "SALL", "no_mercy": "S SALL"},
    "reverses": {"light": "R", "dark": "R", "no_mercy": "R WR+4"},
    "challengeable": {"light": "W+2", "dark": "WCOLOR", "no_mercy": ""},
    "alone": {"light": "", "dark": "WCOLOR", "no_mercy": "DISCARD WROULETTE"},
}


STATES = {
    "light": lambda: position("R1", "B1", rules=FLIP),
    "dark": lambda: position("RFLIP R1", "B1", rules=FLIP, moves=["0 play RFLIP"]),
    "no_mercy": lambda: position("R1", "B1", rules=NO_MERCY),
}


@pytest.mark.parametrize("name", DECKS)
def test_an_editions_deck(name):
    state = STATES[name]()
    faces = {state.rules.faces[card]: copies for card, copies in Counter(state.deck).items()}
    found = {(it.card.rank, (copies, it.points, it.penalty)) for it, copies in faces.items()}
    assert found == set(DECKS[name].items()) and len(state.colors) == 4
    for trait, ranks in TRAITS.items():
        assert {it.card.rank for it in faces if getattr(it, trait)} == set(ranks[name].split())


def test_the_editions_presets():
    wanted = rules(preset="classic").to_dict() | {"preset": "no_mercy", "max_players": 6}
    wanted |= {"opening_card": "number", "last_penalty": False, "target_score": 1000}
    found = NO_MERCY.to_dict()
    assert found | {"deck": "classic", "variants": {}} == wanted
    assert found["variants"]["draw_until_playable"] == {
        "decline": "never",
        "limit": None,
        "voluntary": True,
    }
    assert (
        found["variants"]["seven_zero"]["must_swap"],
        found["variants"]["hand_limit"]["cards"],
    ) == (True, 25)


@pytest.mark.parametrize(
    ("config", "barred"),
    [
        ({"preset": "flip"}, "RFLIP W+2"),
        ({"preset": "no_mercy", "opening_card": "any"}, "WROULETTE W+6"),
    ],
)
def test_cards_that_never_open(config, barred):
    state = uno.new_game(
        rules(hand_size=1, **config), first=0, deck_top=f"R1 R2 {barred} G4", seed=1
    )
    assert str(state.top) == "G4" and " ".join(map(str, state.draw_pile[-2:])) == barred
