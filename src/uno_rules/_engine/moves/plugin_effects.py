"""Carrying out the effects that variants return.

Throughout, `player` is the seat whose play is being finished, or `None` once the turn has moved on.
"""

from collections.abc import Iterable
from typing import assert_never

from ..._plugins.binding import Providers
from ..._values import effects
from ..._values.base_event import Event
from ..._values.effects import Effect, Effects
from ..._values.errors import PluginError
from ...events import ColorSet, Drew, Shown
from ..draft import Draft
from ..state_fields import CHOOSE_COLOR, FINISHED, TURN, Question
from . import hands, scoring, seating
from .drawing import draw_cards, draw_while
from .effect_checks import takes_effect
from .turns import move_turn, reverse


def ask_for_effects(
    draft: Draft, providers: Providers[Effects], player: int | None, *arguments: object
) -> None:
    """Ask each variant in turn, and carry out its answer before the next is asked."""
    table = None
    for variant, hook in providers.items():
        table = table or draft.snapshot()
        if answer := hook(table, *arguments):
            apply_effects(draft, variant, answer, player)
            table = None


def apply_effects(draft: Draft, variant: str, answer: Iterable[Effect], player: int | None) -> None:
    _perform_all(draft, variant, answer, player)
    settle_empty_hands(draft, player, None)


def settle_empty_hands(draft: Draft, player: int | None, last_card_of: int | None) -> None:
    """Each seat in play with no cards goes out, in the order of play."""
    for _ in range(1000):
        if draft.phase in FINISHED or all(map(draft.hands.__getitem__, draft.active)):
            return
        seat = _first_empty_hand(draft)
        _go_out(draft, seat, player, seat == last_card_of)
    raise PluginError(f"{', '.join(draft.rules._hooks.on_empty_hand)} empty hands without end")


def _first_empty_hand(draft: Draft) -> int:
    return next(seat for seat in draft.seats_from(draft.turn) if not draft.hands[seat])


def _go_out(draft: Draft, seat: int, player: int | None, has_just_played: bool) -> None:
    for variant, on_empty_hand in draft.rules._hooks.on_empty_hand.items():
        answer = on_empty_hand(draft.snapshot(), seat) or ()
        _perform_all(draft, variant, answer, player, seat if has_just_played else None)
        if draft.phase in FINISHED or seat not in draft.active or draft.hands[seat]:
            return
    seating.win_round(draft, seat, seat, has_just_played)


def _perform_all(
    draft: Draft,
    variant: str,
    answer: Iterable[Effect],
    player: int | None,
    last_card_of: int | None = None,
) -> None:
    for effect in answer:
        if takes_effect(draft, variant, effect, player):
            _perform(draft, variant, effect, player, last_card_of)


def _perform(
    draft: Draft, variant: str, effect: Effect, player: int | None, last_card_of: int | None
) -> None:
    origin = draft.turn if player is None else player
    match effect:
        case effects.MoveHands(moves):
            hands.move_hands(draft, moves)
        case effects.RedealHands(first):
            hands.redeal_hands(draft, first)
        case effects.MoveCards(cards, source, target):
            hands.move_cards(draft, cards, source, target)
        case effects.MakeDraw():
            _make_draw(draft, effect)
        case effects.SetColor(color):
            _set_color(draft, color)
        case effects.SetTurn(seat) if player is None:
            move_turn(draft, seat)
        case effects.SetTurn(seat):
            draft._next_turn = seat
        case effects.Ask(seat, phase):
            draft._questions += (Question(variant, phase, (seat,), origin, effect.inherited),)
        case effects.AskAll(phase):
            question = Question(variant, phase, (), origin, False, True, effect.all_but_one)
            draft._questions += (question,)
        case effects.SkipSeats(count):
            draft._skips += count
        case effects.ReverseDirection():
            reverse(draft)
        case effects.AddPenalty(count):
            _add_penalty(draft, count)
        case effects.KnockOut(seat):
            seating.knock_out(draft, seat)
        case effects.TakePlace(seat):
            seating.take_place(draft, seat, seat == last_card_of)
        case effects.RemoveSeat(seat):
            seating.remove_seat(draft, seat)
        case effects.EndRound(winner):
            scoring.end_round(draft, winner)
        case effects.EndMatch(winners):
            scoring.end_match_early(draft, tuple(sorted(set(winners))))
        case effects.Remember(memory):
            kept = zip(draft.rules._plugins_with_memory, draft._memories, strict=True)
            draft._memories = tuple(memory if it.name == variant else old for it, old in kept)
        case Event():
            draft.report(effect)
        case _:
            assert_never(effect)


def _make_draw(draft: Draft, effect: effects.MakeDraw) -> None:
    seat, color = effect.seat, effect.until_color
    cards = draw_cards(draft, seat, effect.count, "effect")
    if color:
        cards = draw_while(draft, seat, cards, lambda had: not had or had[-1].color != color)
    draft.report(Drew(seat, len(cards), "effect", cards))
    if effect.shown and cards:
        draft.report(Shown(seat, cards))
    if (effect.count or color) and draft.exposed == seat:
        draft.exposed = None


def _set_color(draft: Draft, color: str) -> None:
    draft.color = color
    draft.report(ColorSet(color))
    if draft.phase == CHOOSE_COLOR and not draft._questions:
        draft.phase = TURN


def _add_penalty(draft: Draft, count: int) -> None:
    if count:
        draft.penalty += count
        draft.penalty_card = draft.top
        draft.penalty_step = draft.rules.faces[draft.top].penalty or count
