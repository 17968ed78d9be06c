"""The end of a round and of the match."""

from ...events import MatchEnded, RoundEnded
from ..table import MATCH_OVER, ROUND_OVER, Draft
from .turns import clear_penalty, close_turn


def end_round(draft: Draft, winner: int | None) -> None:
    """Score the round for its winner, or for nobody if it is blocked."""
    _come_to_rest(draft, ROUND_OVER)
    draft.round_winner = winner
    points = [0] * len(draft.hands)
    if winner is not None:
        draft.turn = winner
        for seat, gain in _gains(draft, winner).items():
            points[seat] = gain
    draft.scores = tuple(map(sum, zip(draft.scores, points, strict=True)))
    draft.report(RoundEnded(winner, tuple(points), draft.hands))
    options = draft.rules.options
    highest = max(draft.scores[seat] for seat in draft.seats)
    if highest >= options.target_score or draft.round == options.max_rounds:
        end_match(draft, _best_seats(draft))


def end_match(draft: Draft, winners: tuple[int, ...]) -> None:
    _come_to_rest(draft, MATCH_OVER)
    draft.winners = winners
    draft.report(MatchEnded(winners))


def _come_to_rest(draft: Draft, phase: str) -> None:
    clear_penalty(draft)
    close_turn(draft)
    draft.phase, draft.exposed = phase, None
    draft._questions, draft._skips, draft._passes = (), 0, 0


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


def _best_seats(draft: Draft) -> tuple[int, ...]:
    best = min if draft.rules.options.scoring == "lowest" else max
    best_score = best(draft.scores[seat] for seat in draft.seats)
    tied = tuple(seat for seat in draft.seats if draft.scores[seat] == best_score)
    if draft.round_winner is not None and draft.round_winner in tied:
        return draft.side_of(draft.round_winner)
    return tied
