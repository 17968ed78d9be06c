"""Playing cards, and answering the questions that a play raises."""

from ..._values.actions import Choice, Play
from ..._values.cards import WILD_DRAW_FOUR, without
from ...events import Chose, Played, UnoCalled
from ..leads import faces_bluff_test
from ..legality import current_offers
from ..table import TURN, Draft, OpenChallenge, shared
from .effects import carry_out, consult
from .scoring import end_round
from .supply import make_draw
from .turns import clear_penalty, close_turn, go_on_from, reverse

_played = shared(Played)


def play(draft: Draft, action: Play) -> None:
    seat, rules = action.seat, draft.rules
    _lay_down(draft, action)
    for card in action.cards:
        face = rules.faces[card]
        if face.penalty:
            draft.penalty, draft.penalty_card = draft.penalty + face.penalty, card
        if face.reverses:
            reverse(draft)
        draft._skips += face.skips
    if not draft.hands[seat]:
        _go_out(draft, seat)
        return
    if rules._hooks.on_play:
        consult(draft, rules._hooks.on_play, action, seat)
    go_on_from(draft, seat)


def choose(draft: Draft, choice: Choice) -> None:
    effects = current_offers(draft.snapshot())[choice]
    question, draft._questions = draft._questions[0], draft._questions[1:]
    draft.turn, draft.phase = question.player, TURN
    draft.report(Chose(choice.seat, choice.verb, choice.args))
    carry_out(draft, question.variant, effects, question.player)
    go_on_from(draft, question.player)


def _lay_down(draft: Draft, action: Play) -> None:
    seat, cards, options = action.seat, action.cards, draft.rules.options
    hand = without(draft.hands[seat], cards)
    draft._challenge = None
    if (
        cards[0] is WILD_DRAW_FOUR
        and options.wild_draw_four == "challenge"
        and faces_bluff_test(draft, seat)
    ):
        draft._challenge = OpenChallenge(seat, hand, draft.color, draft.top)
    draft.set_hand(seat, hand)
    draft.discard_pile += cards
    draft.color = color = action.color or str(cards[-1].color)
    draft.events = (_played(seat, cards, color, seat != draft.turn),)
    if action.uno:
        draft.report(UnoCalled(seat))
    draft.exposed = seat if len(hand) == 1 and options.uno_penalty and not action.uno else None
    draft.turn, draft._passes = seat, 0
    if draft._draw_step:
        close_turn(draft)


def _go_out(draft: Draft, seat: int) -> None:
    if penalty := clear_penalty(draft):
        make_draw(draft, draft.next_seat(seat), penalty, "penalty")
    end_round(draft, seat)
