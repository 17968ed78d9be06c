"""The host's actions."""

from ..._values.actions import Abort, End, Join, Leave, Penalize
from ...events import Joined
from ..state_fields import ROUND_OVER, Draft, Table
from .drawing import draw_cards, force_draw
from .piles import add_hand, on_both_sides, report_deal
from .questions import move_on_from_absent_seat
from .scoring import end_match, end_match_early
from .seating import remove_seat


def leave(draft: Draft, action: Leave, before: Table) -> None:
    remove_seat(draft, action.seat)
    move_on_from_absent_seat(draft)


def join(draft: Draft, action: Join, before: Table) -> None:
    """Seat a newcomer or a player who comes back, and within a round deal a hand."""
    seat, options = action.seat, draft.rules.options
    if seat == len(draft.hands):
        on_both_sides(draft, add_hand)
        draft.scores += (0,)
    if options.scoring == "lowest":
        score = max(draft.scores[other] for other in (seat, *draft.seats))
        draft.scores = (*draft.scores[:seat], score, *draft.scores[seat + 1 :])
    draft.seats = tuple(sorted((seat, *draft.seats)))
    draft.active = tuple(sorted((seat, *draft.active)))
    draft._passes = 0
    draft.report(Joined(seat, draft.scores[seat]))
    if draft.phase != ROUND_OVER:
        draw_cards(draft, seat, options.hand_size, reason=None)
        report_deal(draft, [seat])


def penalize(draft: Draft, action: Penalize, before: Table) -> None:
    force_draw(draft, action.seat, action.cards, "host")
    if draft.exposed == action.seat:
        draft.exposed = None


def end(draft: Draft, action: End, before: Table) -> None:
    end_match_early(draft)


def abort(draft: Draft, action: Abort, before: Table) -> None:
    draft._ended_early = True
    end_match(draft, ())
