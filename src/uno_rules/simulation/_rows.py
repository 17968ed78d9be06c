"""A match as one flat row."""

import json
from collections.abc import Callable

from .._rules.rules import shortest_config
from ._matches import Outcome, RunSettings

Row = dict[str, int | str]


def row_maker(run: RunSettings) -> Callable[[Outcome], Row]:
    """A function that turns an outcome of this run into its row."""
    rules = json.dumps(shortest_config(run.rules), ensure_ascii=False)
    seats = range(len(run.bots))

    def row_of(match: Outcome) -> Row:
        return {
            "rules": rules,
            "seed": run.seed,
            "match": match.number,
            # In hexadecimal, so that no spreadsheet takes it for a number and rounds it.
            "game_seed": f"{match.game_seed:#034x}",
            **{f"bot_{seat}": bot.label for seat, bot in enumerate(run.seating(match.number))},
            "finished": match.is_finished,
            "winners": " ".join(map(str, match.winners)),
            **{f"won_{seat}": seat in match.winners for seat in seats},
            **{f"score_{seat}": match.scores[seat] for seat in seats},
            "rounds": match.rounds,
            "moves": match.moves,
            "cards_drawn": match.cards_drawn,
            **({"record": match.record} if match.record else {}),
        }

    return row_of
