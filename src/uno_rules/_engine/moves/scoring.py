"""The end of a round and of the match."""

from ..._values.errors import PluginError
from ..._values.hook_results import RoundResult
from ...events import MatchEnded, RoundEnded, TookPlace
from ..draft import Draft
from ..state_fields import MATCH_OVER, ROUND_OVER, neighbor
from .turns import clear_penalty, close_turn


def end_round(draft: Draft, winner: int | None) -> None:
    """Score the round for its winner, or for nobody if it is blocked."""
    _clear_pending(draft, ROUND_OVER)
    _name_winner(draft, winner)
    if result := _variants_result(draft):
        _name_winner(draft, result.winner)
        gains = dict(result.points)
        for seat in result.places:
            give_place(draft, seat)
    else:
        gains = {} if winner is None else _gains(draft, winner)
    points = tuple(gains.get(seat, 0) for seat in range(len(draft.hands)))
    draft.scores = tuple(map(sum, zip(draft.scores, points, strict=True)))
    draft.report(RoundEnded(draft.round_winner, points, draft.hands))
    options = draft.rules.options
    highest = max(draft.scores[seat] for seat in draft.seats)
    if highest >= options.target_score or draft.round == options.max_rounds:
        end_match(draft, _best_between_rounds(draft))


def give_place(draft: Draft, seat: int) -> None:
    draft.places += (seat,)
    draft.report(TookPlace(seat, len(draft.places)))


def end_match(draft: Draft, winners: tuple[int, ...]) -> None:
    _clear_pending(draft, MATCH_OVER)
    _keep_turn_at_table(draft)
    draft.winners = winners
    draft.report(MatchEnded(winners))


def end_match_early(draft: Draft, winners: tuple[int, ...] = ()) -> None:
    best = _best_between_rounds if draft.phase == ROUND_OVER else _best_within_round
    draft._ended_early = True
    end_match(draft, winners or best(draft))


def _clear_pending(draft: Draft, phase: str) -> None:
    clear_penalty(draft)
    close_turn(draft)
    draft.phase, draft.exposed, draft.called_early = phase, None, False
    draft._questions, draft._skips, draft._passes, draft._next_turn = (), 0, 0, None


def _name_winner(draft: Draft, winner: int | None) -> None:
    draft.round_winner = winner
    if winner is not None:
        draft.turn = winner
    _keep_turn_at_table(draft)


def _keep_turn_at_table(draft: Draft) -> None:
    if draft.turn not in draft.seats:
        draft.turn = neighbor(draft.seats, draft.turn, draft.direction)


def _variants_result(draft: Draft) -> RoundResult | None:
    for variant, score_round in draft.rules._hooks.score_round.items():
        if result := score_round(draft.snapshot()):
            places = draft.places + result.places
            named = {result.winner, *places, *dict(result.points)}
            if not named <= set(draft.seats) or len(set(places)) < len(places):
                raise PluginError(
                    f"variant {variant!r} returned {result}, but it may name only seats at the "
                    "table, and give each one place"
                )
            return result
    return None


def _gains(draft: Draft, winner: int) -> dict[int, int]:
    worth = {seat: _hand_points(draft, seat) for seat in draft.seats}
    if draft.rules.options.scoring == "lowest":
        return {seat: sum(map(worth.__getitem__, draft.side_of(seat))) for seat in draft.seats}
    side = draft.side_of(winner)
    return dict.fromkeys(side, sum(worth[seat] for seat in draft.seats if seat not in side))


def _hand_points(draft: Draft, seat: int) -> int:
    rules = draft.rules
    extras = [extra(draft.snapshot(), seat) or 0 for extra in rules._hooks.extra_points.values()]
    return sum(rules.faces[card].points for card in draft.hands[seat]) + sum(extras)


def _best_scorers(draft: Draft) -> tuple[int, ...]:
    best = min if draft.rules.options.scoring == "lowest" else max
    best_score = best(draft.scores[seat] for seat in draft.seats)
    return tuple(seat for seat in draft.seats if draft.scores[seat] == best_score)


def _best_between_rounds(draft: Draft) -> tuple[int, ...]:
    tied = _best_scorers(draft)
    if draft.round_winner is not None and draft.round_winner in tied:
        return draft.side_of(draft.round_winner)
    return tied


def _best_within_round(draft: Draft) -> tuple[int, ...]:
    tied = _best_scorers(draft)
    sizes = {seat: len(draft.hands[seat]) for seat in tied if seat in draft.active}
    placed = [seat for seat in draft.places if seat in tied]
    best = placed[:1] or [seat for seat in sizes if sizes[seat] == min(sizes.values())] or tied
    return tuple(sorted({partner for seat in best for partner in draft.side_of(seat)}))
