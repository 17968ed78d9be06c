"""The end of a round and of the match."""

import attrs

from ..._values.effects import RoundResult
from ..._values.errors import PluginError
from ...events import MatchEnded, RoundEnded, TookPlace
from ..state_fields import MATCH_OVER, ROUND_OVER, Draft, Leaver, Pile, Table, draft_of, neighbor
from .turns import clear_drawn, clear_penalty


def end_round(draft: Draft, winner: int | None) -> None:
    """Score the round for its winner, or for nobody if it is blocked. It may end the match."""
    leavers, hands = draft._leavers, list(draft.hands)
    for leaver, hand in zip(leavers, draft._left_hands, strict=True):
        hands[leaver.seat] = hand
    _clear_pending(draft, ROUND_OVER)
    _set_round_winner(draft, winner)
    table = _with_leavers_seated(draft, leavers, tuple(hands))
    result = _without_leavers_winnings(draft, _round_result(table, leavers))
    _set_round_winner(draft, result.winner)
    for seat in result.places:
        give_place(draft, seat)
    gains = dict(result.points)
    points = tuple(gains.get(seat, 0) for seat in range(len(hands)))
    draft.scores = tuple(map(sum, zip(draft.scores, points, strict=True)))
    draft.report(RoundEnded(draft.round_winner, points, table.hands))
    options = draft.rules.options
    highest = max(draft.scores[seat] for seat in draft.seats)
    has_reached_target = highest >= options.target_score and not result.ignores_target
    if has_reached_target or draft.round == options.max_rounds:
        end_match(draft, _winners_between_rounds(draft))


def give_place(draft: Draft, seat: int) -> None:
    """Give the seat the next place in this round."""
    draft.places += (seat,)
    draft.report(TookPlace(seat, len(draft.places)))


def end_match(draft: Draft, winners: tuple[int, ...]) -> None:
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
    draft._interrupted_seat, draft._leavers, draft._left_hands = None, (), ()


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


def _with_leavers_seated(
    draft: Draft, leavers: tuple[Leaver, ...], hands: tuple[Pile, ...]
) -> Table:
    """The table that is scored: this round's leavers are at it, out of play, with these hands."""
    table = draft_of(draft)
    table.seats, table.hands = tuple(sorted([*draft.seats, *(it.seat for it in leavers)])), hands
    return table.freeze(Table)


def _without_leavers_winnings(draft: Draft, result: RoundResult) -> RoundResult:
    """The result with no win, place or gain for a seat that has left. What it owes stands."""
    owed = max if draft.rules.options.scoring == "lowest" else min
    return attrs.evolve(
        result,
        winner=result.winner if result.winner in (None, *draft.seats) else draft.round_winner,
        points={seat: it if seat in draft.seats else owed(it, 0) for seat, it in result.points},
        places=[seat for seat in result.places if seat in draft.seats],
    )


def _round_result(table: Table, leavers: tuple[Leaver, ...]) -> RoundResult:
    """The result by `score_round` or else by the hands, as `adjust_score` then changes it."""
    hooks, result = table.rules._hooks, None
    for plugin, score_round in hooks.score_round.items():
        result = _checked_result(table, plugin, score_round(table))
    result = result or RoundResult(table.round_winner, _points_from_hands(table, leavers))
    for plugin, adjust_score in hooks.adjust_score.items():
        result = attrs.evolve(result, points=dict.fromkeys(table.seats, 0) | dict(result.points))
        result = _checked_result(table, plugin, adjust_score(table, result)) or result
    return result


def _checked_result(table: Table, plugin: str, result: RoundResult | None) -> RoundResult | None:
    """Return a plugin's result, or raise `PluginError` if its seats or places are wrong."""
    if result is None:
        return None
    places = table.places + result.places
    named = {*places, *dict(result.points), *(() if result.winner is None else [result.winner])}
    if absent := named.difference(table.seats):
        fault = f"seat {min(absent)} is not at the table"
    elif len(set(places)) < len(places):
        fault = f"a seat would have two places; table.places is already {table.places}"
    else:
        return result
    raise PluginError(f"variant {plugin!r} returned {result}, but {fault}")


def _points_from_hands(table: Table, leavers: tuple[Leaver, ...]) -> dict[int, int]:
    """What each seat adds by the option `scoring`. A blocked round scores nothing."""
    if (winner := table.round_winner) is None:
        return {}
    if in_play := [leaver.seat for leaver in leavers if leaver.was_in_play]:
        # To `extra_points`, a seat that is out of play has been knocked out.
        table = attrs.evolve(table, active=tuple(sorted([*table.active, *in_play])))
    worth = {seat: _hand_points(table, seat) for seat in table.seats}
    if table.rules.options.scoring == "lowest":
        return {seat: sum(map(worth.__getitem__, table.side_of(seat))) for seat in table.seats}
    team = table.side_of(winner)
    return dict.fromkeys(team, sum(worth[seat] for seat in table.seats if seat not in team))


def _hand_points(table: Table, seat: int) -> int:
    """What a seat's hand is worth, with the plugins' `extra_points`."""
    rules = table.rules
    extras = [extra(table, seat) or 0 for extra in rules._hooks.extra_points.values()]
    return sum(rules.faces[card].points for card in table.hands[seat]) + sum(extras)


def _best_scorers(draft: Draft) -> tuple[int, ...]:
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
