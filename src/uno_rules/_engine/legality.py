"""Why an action is refused. Each check runs in the order of the refusal codes."""

from collections.abc import Callable, Mapping
from typing import Any

from .._config.binding import Effects
from .._config.rules import objection_to
from .._values import actions
from .._values.actions import Action, Choice, Play
from .._values.answers import DrawStep
from .._values.cards import WILD_DRAW_FOUR, Card, spell
from .._values.errors import NotationError, PluginError
from .._values.refusals import Refusal
from .._values.text import count_of, listed, show
from .leads import allowed_leads, first_veto, is_forbidden_bluff, may_call, playable_cards
from .table import ACTING, CHOOSE_COLOR, DRAWN, MATCH_OVER, ROUND_OVER, TURN, Table

MAX_SEAT = 99
# Looking a member up on its enum is slow.
_PLAY_ONLY, _PLAY_OR_DRAW = DrawStep.MUST_PLAY, DrawStep.PLAY_OR_DRAW

MATCH_IS_OVER = Refusal("match_over", "the match is over; start a new one")
_MUST_PLAY = Refusal("must_play", "a card can be played, so one must be")
_PASS_ON_PENALTY = Refusal("penalty_pending", "a penalty cannot be passed; draw to take it")
_NO_SECOND_DRAW = Refusal("cannot_draw", "there is no further draw this turn; play or pass")
_NO_SUPPLY = Refusal("cannot_draw", "no card is left to draw; play or pass")
_NO_PASS = Refusal("cannot_pass", "a card can still be drawn; play or draw")
_NO_CHALLENGE = Refusal("nothing_to_challenge", "no +4 is open to challenge")


def find_refusal(table: Table, action: Action) -> Refusal | None:
    kind = type(action)
    check = _CHECKS.get(kind)
    if check is None:
        raise NotationError(f"{show(action)} is not an action; pass one, or text like '0 draw'")
    if table.phase == MATCH_OVER:
        return MATCH_IS_OVER
    if action.seat not in table.active and kind is not actions.Join:
        may_though_out = action.seat in table.seats and kind in (actions.Leave, actions.Deal)
        if not may_though_out:
            return unknown_seat(table, action.seat)
    return check(table, action)


def unknown_seat(table: Table, seat: object) -> Refusal:
    in_play = listed(table.active)
    return Refusal("unknown_seat", f"seat {show(seat)} is not in play; the seats are {in_play}")


def current_offers(table: Table) -> Mapping[Choice, Effects]:
    """What the variant that is asking a question offers now."""
    question = table._questions[0]
    offers = table.rules._hooks.offer_choices[question.variant](table, question.seat) or {}
    for choice in offers:
        if choice.seat != question.seat or _stranger_in(table, choice) is not None:
            raise PluginError(
                f"variant {question.variant!r} offers '{choice}', but a choice must be "
                f"seat {question.seat}'s and name only seats in play"
            )
    return offers


def _stranger_in(table: Table, choice: Choice) -> int | None:
    for arg in choice.args:
        if isinstance(arg, int) and arg not in table.active:
            return arg
    return None


def in_listed_order(play: Play) -> Play:
    """The same play, with the cards between its first and last in alphabetical order."""
    if len(play.cards) <= 3:
        return play
    first, *between, last = play.cards
    return Play(play.seat, (first, *sorted(between, key=str), last), play.color, play.uno)


def _out_of_place(table: Table, action: Action, *phases: str) -> Refusal | None:
    if action.seat != table.turn:
        return Refusal("not_your_turn", f"seat {table.turn} is on turn, not seat {action.seat}")
    if table.phase not in phases:
        verb = str(action).split()[1]
        return Refusal("wrong_phase", f"phase {table.phase!r} has no action {verb!r}")
    return None


def _check_play(table: Table, play: Play) -> Refusal | None:
    seat, cards = play.seat, play.cards
    may_lead = cards[0] in allowed_leads(table, seat, cards[0])
    if not may_lead and (refusal := _out_of_place(table, play, *ACTING)):
        return refusal
    at_hand = table.drawn if table.phase == DRAWN else table.hands[seat]
    if cards[0] not in at_hand or (len(cards) > 1 and _first_lacking(at_hand, cards)):
        return _not_at_hand(table, play)
    if not may_lead:
        return _cannot_lead(table, cards[0])
    if cards[0] is WILD_DRAW_FOUR and is_forbidden_bluff(table, seat):
        return Refusal("bluff_forbidden", "W+4 is only for a hand that has no matching card")
    if len(cards) > 1 and (refusal := _check_combination(table, cards)):
        return refusal
    if Play in table.rules._hooks.veto and (refusal := first_veto(table, in_listed_order(play))):
        return refusal
    if play.color or play.uno or cards[-1].color is None:
        return _check_color_and_call(table, play)
    return None


def _first_lacking(held: tuple[Card, ...], cards: tuple[Card, ...]) -> Card | None:
    for card in cards:
        if held.count(card) < cards.count(card):
            return card
    return None


def _not_at_hand(table: Table, play: Play) -> Refusal:
    if lacking := _first_lacking(table.hands[play.seat], play.cards):
        copies = play.cards.count(lacking)
        wanted = f"{copies} of {lacking}" if copies > 1 else lacking
        return Refusal("card_not_held", f"seat {play.seat} does not hold {wanted}")
    older = _first_lacking(table.drawn, play.cards)
    return Refusal("not_drawn_card", f"play a card drawn this turn, not {older}")


def _cannot_lead(table: Table, card: Card) -> Refusal:
    if table.penalty:
        penalty = count_of(table.penalty, "card")
        return Refusal("penalty_pending", f"{card} does not answer the penalty of {penalty}")
    return Refusal("no_match", f"{card} does not go on {table.top}; the colour is {table.color}")


def _check_combination(table: Table, cards: tuple[Card, ...]) -> Refusal | None:
    followers = table.rules._followers.get(cards[0])
    if followers is None:
        return Refusal("bad_combination", f"{cards[0]} must be played alone")
    if strangers := [card for card in cards[1:] if card not in followers.cards]:
        return Refusal(
            "bad_combination", f"{spell(strangers)} cannot follow {cards[0]} in one play"
        )
    if len(cards) > followers.max_cards:
        return Refusal("bad_combination", f"a play holds at most {followers.max_cards} cards")
    return None


def _check_color_and_call(table: Table, play: Play) -> Refusal | None:
    last = play.cards[-1]
    if last.color is None:
        if play.color not in table.rules.colors:
            wrong = f", not {play.color}" if play.color else ""
            return Refusal(
                "bad_color", f"{last} must name {listed(table.rules.colors, 'or')}{wrong}"
            )
    elif play.color is not None:
        return Refusal("bad_color", f"{last} cannot name a colour; only a wild does")
    if play.uno and not may_call(table, play.seat, len(play.cards)):
        if not table.rules.options.uno_penalty:
            return Refusal("false_call", "calling UNO is off at this table")
        return Refusal("false_call", "UNO is called on a play that leaves exactly one card")
    return None


def _check_draw_or_pass(table: Table, action: Action) -> Refusal | None:
    is_draw = type(action) is actions.Draw
    if action.seat != table.turn or table.phase not in ACTING:
        return _out_of_place(table, action, *ACTING)
    if table.penalty and not is_draw:
        return _PASS_ON_PENALTY
    if table.rules._hooks.veto and (refusal := first_veto(table, action)):
        return refusal
    way = way_out(table)
    if way is type(action):
        return None
    if way is None:
        return _MUST_PLAY
    if not is_draw:
        return _NO_PASS
    return _NO_SECOND_DRAW if table.supply else _NO_SUPPLY


def way_out(table: Table) -> type[Action] | None:
    """How the seat on turn can avoid playing: by a draw, by a pass, or not at all."""
    if table.penalty:
        return actions.Draw
    step = table._draw_step
    if (table.rules.options.must_play or step is _PLAY_ONLY) and playable_cards(table, table.turn):
        return None
    draws_on = step is None or step is _PLAY_OR_DRAW
    return actions.Draw if draws_on and (table.draw_pile or table.supply) else actions.Pass


def _check_challenge(table: Table, challenge: actions.Challenge) -> Refusal | None:
    return (
        _out_of_place(table, challenge, TURN)
        or first_veto(table, challenge)
        or (None if table.challengeable else _NO_CHALLENGE)
    )


def _check_call(table: Table, call: actions.CallUno) -> Refusal | None:
    if table.exposed != call.seat:
        return Refusal("false_call", f"seat {call.seat} has no call to make")
    return first_veto(table, call)


def _check_catch(table: Table, catch: actions.Catch) -> Refusal | None:
    if catch.target not in table.active:
        return unknown_seat(table, catch.target)
    if catch.target == catch.seat:
        return Refusal("nothing_to_catch", f"seat {catch.seat} cannot catch itself")
    if catch.target != table.exposed:
        return Refusal("nothing_to_catch", f"seat {catch.target} is not open to a catch")
    return first_veto(table, catch)


def _check_color(table: Table, choice: actions.ChooseColor) -> Refusal | None:
    if refusal := _out_of_place(table, choice, CHOOSE_COLOR):
        return refusal
    if choice.color not in table.rules.colors:
        return Refusal("bad_choice", f"name {listed(table.rules.colors, 'or')}, not {choice.color}")
    return first_veto(table, choice)


def _check_choice(table: Table, choice: Choice) -> Refusal | None:
    if (stranger := _stranger_in(table, choice)) is not None:
        return unknown_seat(table, stranger)
    if refusal := _out_of_place(table, choice, *(q.phase for q in table._questions[:1])):
        return refusal
    if choice not in current_offers(table):
        # Other offers may name hidden cards, so the message does not list them.
        return Refusal("bad_choice", f"'{choice}' is not on offer in phase {table.phase!r}")
    return first_veto(table, choice)


def _check_join(table: Table, join: actions.Join) -> Refusal | None:
    seat, unused = join.seat, len(table.hands)
    if seat in table.seats:
        reason = "it is already at the table"
    elif seat > MAX_SEAT:
        reason = f"seat numbers end at {MAX_SEAT}"
    elif seat > unused:
        reason = f"the next unused seat is {unused}"
    elif objection := objection_to(table.rules, len(table.seats) + 1):
        reason = objection
    elif table.phase != ROUND_OVER and table.supply < table.rules.options.hand_size:
        reason = "too few cards are left for a hand; join when the round is over"
    elif veto := first_veto(table, join):
        reason = veto.message
    else:
        return None
    return Refusal("cannot_join", f"seat {seat} cannot join: {reason}")


_CHECKS: dict[type[Action], Callable[[Table, Any], Refusal | None]] = {
    Play: _check_play,
    actions.Draw: _check_draw_or_pass,
    actions.Pass: _check_draw_or_pass,
    actions.Challenge: _check_challenge,
    actions.CallUno: _check_call,
    actions.Catch: _check_catch,
    actions.ChooseColor: _check_color,
    actions.Deal: lambda table, it: _out_of_place(table, it, ROUND_OVER) or first_veto(table, it),
    actions.Leave: lambda table, it: None,
    actions.Join: _check_join,
    Choice: _check_choice,
}
