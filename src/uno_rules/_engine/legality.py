"""Why an action is refused. Each check runs in the order of the refusal codes."""

from collections.abc import Callable
from typing import Any

from .._ruleset import player_count_problem
from .._text import N_, short_repr
from .._values import actions
from .._values.actions import Action, Choice, Play, verb_of
from .._values.errors import NotationError, Refusal, refuse
from .._words.phrases import Phrase
from .allowed import (
    absent_seat_named_by,
    allowed_draw_and_pass,
    allowed_leads,
    can_draw,
    cards_at_hand,
    first_veto,
    is_forbidden_bluff,
    may_call_now,
    play_may_call,
    question_answers,
    unasked_offers,
)
from .combinations import as_listed
from .state_fields import ACTING, CORE_PHASES, MATCH_OVER, ROUND_OVER, TURN, Pile, Table

MAX_SEAT = 99
MATCH_IS_OVER = refuse("match_over", "the match is over; start a new one")
# These codes come after a plugin's veto; all others come before it.
_AFTER_VETOES = {
    Play: ("bad_color", "false_call"),
    actions.Draw: ("must_play", "cannot_draw"),
    actions.Pass: ("must_play", "cannot_pass"),
    actions.Challenge: ("nothing_to_challenge",),
    actions.Join: ("cannot_join",),
}


def find_refusal(table: Table, action: Action) -> Refusal | None:
    """Return the reason to refuse the action, or `None` if it is legal."""
    try:
        check = _CHECKS[type(action)]
    except KeyError:
        message = f"{short_repr(action)} is not an action; pass one, or text like '0 draw'"
        raise NotationError(message) from None
    if table.phase == MATCH_OVER:
        return MATCH_IS_OVER
    if action.seat not in table.active and not _allowed_out_of_play(table, action):
        return unknown_seat(table, action.seat)
    if type(action) in table.rules._hooks.vetoes:
        return _refusal_or_veto(table, action, check(table, action))
    return check(table, action)


def _refusal_or_veto(table: Table, action: Action, refusal: Refusal | None) -> Refusal | None:
    """Ask the vetoes, unless the core's own refusal comes first, and return the earlier."""
    if refusal and refusal.code not in _AFTER_VETOES.get(type(action), ()):
        return refusal
    listed = as_listed(table, action) if isinstance(action, Play) else action
    veto = first_veto(table, listed or action)
    if veto and isinstance(action, actions.Join):
        return _cannot_join(action.seat, Phrase(veto.message, **veto.params))
    return veto or refusal


def _allowed_out_of_play(table: Table, action: Action) -> bool:
    if isinstance(action, actions.Leave | actions.Deal):
        return action.seat in table.seats
    return isinstance(action, actions.Join | actions.End | actions.Abort)


def unknown_seat(table: Table, seat: int) -> Refusal:
    message = N_("{seat:name} is not in play; those in play are {active:name}")
    return refuse("unknown_seat", message, seat=seat, active=table.active)


def _check_turn_and_phase(table: Table, action: Action, *phases: str) -> Refusal | None:
    """Refuse the action unless its seat is on turn or asked, in one of these phases."""
    if action.seat != table.turn and action.seat not in table.waiting:
        message = N_("{turn:name} is on turn, not {seat:name}")
        return refuse("not_your_turn", message, turn=table.turn, seat=action.seat)
    return None if table.phase in phases else _wrong_phase(table, action)


def _wrong_phase(table: Table, action: Action) -> Refusal:
    message = N_("'{verb:word}' is not possible now; {seat:name} has to {phase:awaited}")
    awaited = action.seat if action.seat in table.waiting else table.turn
    return refuse("wrong_phase", message, phase=table.phase, verb=verb_of(action), seat=awaited)


def _check_play(table: Table, play: Play) -> Refusal | None:
    seat, cards, lead = play.seat, play.cards, play.cards[0]
    may_lead = lead in allowed_leads(table, seat, lead)
    if not may_lead and (refusal := _check_turn_and_phase(table, play, *ACTING)):
        return refusal
    at_hand = cards_at_hand(table, seat)
    if lead not in at_hand or (len(cards) > 1 and _missing_from(at_hand, cards)):
        return _not_at_hand(table, play)
    if not may_lead:
        return _cannot_lead(table, play)
    if lead in table.rules._cards.bluffable and is_forbidden_bluff(table, seat, lead):
        message = N_("{card} is only for a hand that has no matching card")
        return refuse("bluff_forbidden", message, card=lead)
    if len(cards) > 1 and not as_listed(table, play):
        return _bad_combination(table, cards)
    if play.color or play.uno or cards[-1] in table.rules._cards.needing_color:
        return _check_color_and_call(table, play)
    return None


def _missing_from(held: Pile, cards: Pile) -> Pile:
    """Those of the cards of which `held` has too few copies."""
    return tuple([card for card in cards if held.count(card) < cards.count(card)])


def _not_at_hand(table: Table, play: Play) -> Refusal:
    if lacking := _missing_from(table.hands[play.seat], play.cards):
        params = {"seat": play.seat, "card": lacking[0], "copies": play.cards.count(lacking[0])}
        if params["copies"] == 1:
            return refuse("card_not_held", "{seat:name} does not hold {card}", **params)
        return refuse("card_not_held", "{seat:name} does not hold {copies} of {card}", **params)
    older = _missing_from(table.drawn, play.cards)[0]
    return refuse("not_drawn_card", "play a card drawn this turn, not {card}", card=older)


def _cannot_lead(table: Table, play: Play) -> Refusal:
    card = play.cards[0]
    if table.penalty:
        message = N_("{card} does not answer the penalty of {penalty:cards}")
        params = {"card": card, "penalty": table.penalty, "penalty_unit": table._penalty_unit}
        return refuse("penalty_pending", message, **params)
    message = N_("{card} does not go on {top}; the colour is {color:color}")
    return refuse("no_match", message, card=card, top=table.top, color=table.color)


def _bad_combination(table: Table, cards: Pile) -> Refusal:
    first, followers = cards[0], table.rules._cards.followers.get(cards[0])
    misfits = tuple(it for it in cards[1:] if not followers or it not in followers.cards)
    if followers and not misfits:
        message = N_("a play holds at most {most:cards}")
        return refuse("bad_combination", message, most=followers.max_cards)
    if followers or (table.rules._hooks.extra_plays and first not in table.rules._cards.alone):
        message = N_("{cards} cannot follow {first} in one play")
        return refuse("bad_combination", message, cards=misfits, first=first)
    return refuse("bad_combination", "{card} must be played alone", card=first)


def _check_color_and_call(table: Table, play: Play) -> Refusal | None:
    last = play.cards[-1]
    color_choices = table.rules._cards.deck_sides[table._side_up].color_choices[last]
    if play.color not in color_choices:
        if None in color_choices:
            return refuse("bad_color", "{card} cannot name a colour", card=last)
        if play.color:
            message = N_("{card} must name {colors:color}, not {color:color}")
            return refuse("bad_color", message, card=last, colors=color_choices, color=play.color)
        return refuse(
            "bad_color", "{card} must name {colors:color}", card=last, colors=color_choices
        )
    if play.uno and not play_may_call(table, play):
        if not table.rules.options.uno_penalty:
            return refuse("false_call", "calling UNO is off at this table")
        return refuse("false_call", "UNO is called on a play that leaves exactly one card")
    return None


def _check_draw_or_pass(table: Table, action: Action) -> Refusal | None:
    if action.seat != table.turn or table.phase not in ACTING:
        return _check_turn_and_phase(table, action, *ACTING)
    ways = allowed_draw_and_pass(table)
    if type(action) in ways:
        return None
    if table.penalty:
        return refuse("penalty_pending", "a penalty cannot be passed; draw to take it")
    if not ways:
        return refuse("must_play", "a card can be played, so one must be")
    if isinstance(action, actions.Pass):
        return refuse("cannot_pass", "a card can still be drawn; play or draw")
    if not table.supply:
        return refuse("cannot_draw", "no card is left to draw; play or pass")
    if not can_draw(table):
        return refuse("cannot_draw", "a house rule forbids this draw; play or pass")
    return refuse("cannot_draw", "there is no further draw this turn; play or pass")


def _check_challenge(table: Table, challenge: actions.Challenge) -> Refusal | None:
    if refusal := _check_turn_and_phase(table, challenge, TURN):
        return refusal
    if not table.challengeable:
        return refuse("nothing_to_challenge", "no card is open to challenge")
    return None


def _check_call(table: Table, call: actions.CallUno) -> Refusal | None:
    if may_call_now(table, call.seat):
        return None
    return refuse("false_call", "{seat:name} has no call to make", seat=call.seat)


def _check_catch(table: Table, catch: actions.Catch) -> Refusal | None:
    if catch.target not in table.active:
        return unknown_seat(table, catch.target)
    if catch.target == catch.seat:
        return refuse("nothing_to_catch", "{seat:name} can only catch others", seat=catch.seat)
    if catch.target != table.exposed:
        return refuse("nothing_to_catch", "{seat:name} is not open to a catch", seat=catch.target)
    return None


def _check_answer(table: Table, action: Choice | actions.ChooseColor) -> Refusal | None:
    """Refuse a choice or a colour that is not on offer."""
    if (absent := absent_seat_named_by(table, action)) is not None:
        return unknown_seat(table, absent)
    offers = question_answers(table, action.seat)
    if action in offers or action in unasked_offers(table, action.seat):
        return None
    if refusal := _check_turn_and_phase(table, action, table.phase):
        return refusal
    if isinstance(action, actions.ChooseColor):
        if not any(isinstance(offer, actions.ChooseColor) for offer in offers):
            return _wrong_phase(table, action)
        if action.color not in table.colors:
            message = N_("name {colors:color}, not {color:color}")
            return refuse("bad_choice", message, colors=table.colors, color=action.color)
    elif table.phase in CORE_PHASES:
        return _wrong_phase(table, action)
    # Other offers may name hidden cards, so the message does not list them.
    message = N_("'{action:label}' is not one of the choices; {seat:name} has to {phase:awaited}")
    return refuse("bad_choice", message, action=action, phase=table.phase, seat=action.seat)


def _check_join(table: Table, join: actions.Join) -> Refusal | None:
    seat, unused = join.seat, len(table.hands)
    if seat in table.seats:
        reason = Phrase("that player is already at the table")
    elif seat > MAX_SEAT:
        reason = Phrase("seat numbers end at {last}", last=MAX_SEAT)
    elif seat > unused:
        reason = Phrase("the next unused seat is {unused}", unused=unused)
    elif any(leaver.seat == seat for leaver in table._leavers):
        reason = Phrase("whoever leaves a round comes back only when it is over")
    elif seat < unused and table.scores[seat] >= table.rules.options.target_score:
        reason = Phrase("that player's score has reached the target")
    elif problem := player_count_problem(table.rules, len(table.seats) + 1):
        reason = problem
    elif table.phase != ROUND_OVER and table.supply < table.rules.options.hand_size:
        reason = Phrase("too few cards are left for a hand; join when the round is over")
    else:
        return None
    return _cannot_join(seat, reason)


def _cannot_join(seat: int, reason: Phrase) -> Refusal:
    return refuse("cannot_join", "{seat:name} cannot join: {reason}", seat=seat, reason=reason)


def _check_penalize(table: Table, action: actions.Penalize) -> Refusal | None:
    return _wrong_phase(table, action) if table.phase == ROUND_OVER else None


_CHECKS: dict[type[Action], Callable[[Table, Any], Refusal | None]] = {
    Play: _check_play,
    actions.Draw: _check_draw_or_pass,
    actions.Pass: _check_draw_or_pass,
    actions.Challenge: _check_challenge,
    actions.CallUno: _check_call,
    actions.Catch: _check_catch,
    actions.ChooseColor: _check_answer,
    Choice: _check_answer,
    actions.Deal: lambda table, deal: _check_turn_and_phase(table, deal, ROUND_OVER),
    actions.Leave: lambda table, leave: None,
    actions.Join: _check_join,
    actions.Penalize: _check_penalize,
    actions.End: lambda table, end: None,
    actions.Abort: lambda table, abort: None,
}
