"""The end of a round and of the match."""

import attrs

from ..._values.errors import PluginError
from ..._values.hook_results import RoundResult
from ...events import MatchEnded, RoundEnded, TookPlace
from ..draft import Draft
from ..state_fields import MATCH_OVER, ROUND_OVER, neighbor
from .turns import clear_drawn, clear_penalty


def end_round(draft: Draft, winner: int | None) -> None:
    """Score the round for its winner, or for nobody if it is blocked. It may end the match."""
    _clear_pending(draft, ROUND_OVER)
    _set_round_winner(draft, winner)
    result = _round_result(draft, winner)
    _set_round_winner(draft, result.winner)
    for seat in result.places:
        give_place(draft, seat)
    gains = dict(result.points)
    points = tuple(gains.get(seat, 0) for seat in range(len(draft.hands)))
    draft.scores = tuple(map(sum, zip(draft.scores, points, strict=True)))
    draft.report(RoundEnded(draft.round_winner, points, draft.hands))
    options = draft.rules.options
    highest = max(draft.scores[seat] for seat in draft.seats)
    if highest >= options.target_score or draft.round == options.max_rounds:
        end_match(draft, _winners_between_rounds(draft))


def give_place(draft: Draft, seat: int) -> None:
    """Give the seat the next place in this round."""
    draft.places += (seat,)
    draft.report(TookPlace(seat, len(draft.places)))


def end_match(draft: Draft, winners: tuple[int, ...]) -> None:
    """End the match with these winners."""
    _clear_pending(draft, MATCH_OVER)
    _keep_turn_at_table(draft)
    draft.winners = winners
    draft.report(MatchEnded(winners))


def end_match_early(draft: Draft, winners: tuple[int, ...] = ()) -> None:
    """End the match with nothing more scored. Without `winners`, the best score wins."""
    best = _winners_between_rounds if draft.phase == ROUND_OVER else _winners_within_round
    draft._ended_early = True
    end_match(draft, winners or best(draft))


def _clear_pending(draft: Draft, phase: str) -> None:
    """Enter a final phase, and drop the penalty, the questions and all else that is pending."""
    clear_penalty(draft)
    clear_drawn(draft)
    draft.phase, draft.exposed, draft.called_early = phase, None, False
    draft._questions, draft._skips, draft._passes, draft._next_turn = (), 0, 0, None
    draft._interrupted_seat = None


def _set_round_winner(draft: Draft, winner: int | None) -> None:
    """Name the round's winner, and put it on turn to deal."""
    draft.round_winner = winner
    if winner is not None:
        draft.turn = winner
    _keep_turn_at_table(draft)


def _keep_turn_at_table(draft: Draft) -> None:
    """Pass the turn to the next seat if its own has left."""
    if draft.turn not in draft.seats:
        draft.turn = neighbor(draft.seats, draft.turn, draft.direction)


def _round_result(draft: Draft, winner: int | None) -> RoundResult:
    """The result by `score_round` or else by the hands, as `adjust_score` then changes it."""
    hooks, result = draft.rules._hooks, None
    for plugin, score_round in hooks.score_round.items():
        result = _checked_result(draft, plugin, score_round(draft.snapshot()))
    result = result or RoundResult(
        winner, {} if winner is None else _points_from_hands(draft, winner)
    )
    for plugin, adjust_score in hooks.adjust_score.items():
        result = attrs.evolve(result, points=dict.fromkeys(draft.seats, 0) | dict(result.points))
        result = _checked_result(draft, plugin, adjust_score(draft.snapshot(), result)) or result
    return result


def _checked_result(draft: Draft, plugin: str, result: RoundResult | None) -> RoundResult | None:
    """Return a plugin's result, or raise `PluginError` if its seats or places are wrong."""
    if result is None:
        return None
    places = draft.places + result.places
    named = {*places, *dict(result.points), *(() if result.winner is None else [result.winner])}
    if absent := named.difference(draft.seats):
        fault = f"seat {min(absent)} is not at the table"
    elif len(set(places)) < len(places):
        fault = f"a seat would have two places; table.places is already {draft.places}"
    else:
        return result
    raise PluginError(f"variant {plugin!r} returned {result}, but {fault}")


def _points_from_hands(draft: Draft, winner: int) -> dict[int, int]:
    """What each seat adds by the option `scoring`."""
    worth = {seat: _hand_points(draft, seat) for seat in draft.seats}
    if draft.rules.options.scoring == "lowest":
        return {seat: sum(map(worth.__getitem__, draft.side_of(seat))) for seat in draft.seats}
    side = draft.side_of(winner)
    return dict.fromkeys(side, sum(worth[seat] for seat in draft.seats if seat not in side))


def _hand_points(draft: Draft, seat: int) -> int:
    """What a seat's hand is worth, with the plugins' `extra_points`."""
    rules = draft.rules
    extras = [extra(draft.snapshot(), seat) or 0 for extra in rules._hooks.extra_points.values()]
    return sum(rules.faces[card].points for card in draft.hands[seat]) + sum(extras)


def _best_scorers(draft: Draft) -> tuple[int, ...]:
    """The seats that share the best score."""
    best = min if draft.rules.options.scoring == "lowest" else max
    best_score = best(draft.scores[seat] for seat in draft.seats)
    return tuple(seat for seat in draft.seats if draft.scores[seat] == best_score)


def _winners_between_rounds(draft: Draft) -> tuple[int, ...]:
    """The best scorers. A tie goes to the last round's winner, if it is among them."""
    tied = _best_scorers(draft)
    if draft.round_winner is not None and draft.round_winner in tied:
        return draft.side_of(draft.round_winner)
    return tied


def _winners_within_round(draft: Draft) -> tuple[int, ...]:
    """The best scorers and their partners. A tie goes by place, then by the fewest cards."""
    tied = _best_scorers(draft)
    sizes = {seat: len(draft.hands[seat]) for seat in tied if seat in draft.active}
    placed = [seat for seat in draft.places if seat in tied]
    best = placed[:1] or [seat for seat in sizes if sizes[seat] == min(sizes.values())] or tied
    return tuple(sorted({partner for seat in best for partner in draft.side_of(seat)}))
