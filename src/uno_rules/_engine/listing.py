"""Listing the legal actions, by the same rules that `apply` checks."""

from collections import Counter
from itertools import filterfalse

from .._decks.prebuilt_actions import PrebuiltActions
from .._util.text import join_words
from .._values.actions import Action, CallUno, Catch, ChooseColor, Deal, Draw, Pass, Play
from .._values.errors import PluginError, as_error
from .allowed import (
    allowed_draw_and_pass,
    first_veto,
    held_leads,
    may_call_now,
    question_answers,
    single_plays,
    unasked_offers,
)
from .combinations import plays_of_followers, plays_of_variants
from .draft import as_table
from .legality import MATCH_IS_OVER
from .state_fields import ACTING, DRAWN, ROUND_OVER, Table


def list_actions(
    table: Table, seat: int, largest_only: bool = False, before_vetoes: bool = False
) -> tuple[Action, ...]:
    """With `modest`, most plays of several cards are left out, so that the list stays short."""
    rules = table.rules
    if rules._plugins:
        table = as_table(table)
    legal: list[Action] = []
    if table.phase in ACTING and seat in table.active:
        ready = rules._cards.deck_sides[table._side_up].actions[seat]
        if rules._cards.go_singly and len(table.hands[seat]) != 2:  # so no play can call
            for card in held_leads(table, seat):
                legal += ready.plays[card]
        else:
            _add_plays(table, seat, ready, largest_only, legal)
        if seat == table.turn:
            legal += ready.instead_of_a_play[allowed_draw_and_pass(table)]
            if table._challenge:
                legal.append(ready.challenge)
    elif table.phase == ROUND_OVER and seat == table.turn:
        legal.append(Deal(seat))
    else:
        legal += question_answers(table, seat)
    if table.exposed is not None or rules.options.early_call or rules._hooks.offer_actions:
        _add_actions_beside_the_turn(table, seat, legal)
    return _past_vetoes(table, legal) if rules._hooks.vetoes and not before_vetoes else tuple(legal)


def _add_plays(
    table: Table, seat: int, ready: PrebuiltActions, largest_only: bool, legal: list[Action]
) -> None:
    cards, extra_plays = table.rules._cards, table.rules._hooks.extra_plays
    may_call = len(table.hands[seat]) == 2 or cards.taking_along
    for card in held_leads(table, seat):
        legal += single_plays(table, seat, card) if may_call else ready.plays[card]
        if card in cards.followers:
            legal += plays_of_followers(table, seat, card, largest_only)
        if extra_plays:
            legal += plays_of_variants(table, seat, card)


def _add_actions_beside_the_turn(table: Table, seat: int, legal: list[Action]) -> None:
    if seat in table.active:
        if may_call_now(table, seat):
            legal.append(CallUno(seat))
        if table.exposed is not None and table.exposed != seat:
            legal.append(Catch(seat, table.exposed))
        legal += [offer for offer in unasked_offers(table, seat) if offer not in legal]


def _past_vetoes(table: Table, legal: list[Action]) -> tuple[Action, ...]:
    vetoes, refused = table.rules._hooks.vetoes, []
    for action in legal:
        if type(action) in vetoes and first_veto(table, action):
            refused.append(action)
    return tuple(filterfalse(set(refused).__contains__, legal) if refused else legal)


def pick_default(table: Table) -> Action:
    if table.is_over:
        raise as_error(MATCH_IS_OVER)
    legal = list_actions(table, table.turn)
    if not legal:
        variants = join_words(plugin.name for plugin in table.rules._plugins)
        raise PluginError(f"seat {table.turn} has no legal action under {variants}")
    held = Counter(card.color for card in table.hands[table.turn])
    plays = [action for action in legal if isinstance(action, Play) and len(action.cards) == 1]
    # Stable sorts: the last one counts most.
    plays.sort(key=lambda play: held[play.color or play.cards[0].color], reverse=True)
    plays.sort(key=lambda play: (not play.uno, play.cards[0].is_wild))
    colors = [action for action in legal if isinstance(action, ChooseColor)]
    colors.sort(key=lambda choice: held[choice.color], reverse=True)
    preferred = [
        Pass(table.turn),
        *(plays if table.phase == DRAWN else ()),
        Draw(table.turn),
        *colors,
        *plays,
        *legal,
    ]
    return next(action for action in preferred if action in legal)
