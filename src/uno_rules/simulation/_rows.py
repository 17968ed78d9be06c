"""A match as one flat row."""

import json
from collections.abc import Callable

from .._rules.minimal_config import shortest_config
from ._matches import Outcome, Setup

Row = dict[str, int | str]


def row_maker(setup: Setup) -> Callable[[Outcome], Row]:
    rules = json.dumps(shortest_config(setup.rules), ensure_ascii=False)

    def row_of(match: Outcome) -> Row:
        seats = range(len(setup.lineup))
        return {
            "rules": rules,
            "seed": setup.seed,
            "match": match.number,
            # In hexadecimal, so that no spreadsheet takes it for a number and rounds it.
            "game_seed": f"{match.game_seed:#034x}",
            **{f"bot_{seat}": it.label for seat, it in enumerate(setup.seating(match.number))},
            "finished": match.is_finished,
            "winners": " ".join(map(str, match.winners)),
            **{f"won_{seat}": seat in match.winners for seat in seats},
            **{f"score_{seat}": match.scores[seat] for seat in seats},
            "rounds": match.rounds,
            "moves": match.moves,
            "cards_drawn": match.cards_drawn,
        }

    return row_of
