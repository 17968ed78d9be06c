"""The bundled cards can be told apart without their captions, as on a small screen."""

import re

from helpers import EDITIONS, rules


def test_each_bundled_card_has_its_own_symbol_or_number():
    cards = {card for preset in ("classic", *EDITIONS) for card in rules(preset=preset).faces}
    drawings = {}
    for card in cards:
        body = card.svg().partition("</title>")[2]
        drawings[card] = re.sub(r'<text[^>]* class="caption">[^<]*</text>', "", body)
    assert len(set(drawings.values())) == len(cards)
    assert [card for card, it in drawings.items() if re.search(r">[^<]*[a-z]", it)] == []
