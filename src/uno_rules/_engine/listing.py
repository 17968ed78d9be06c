"""Listing the legal actions, by the same rules that `apply` checks."""

from collections import Counter

from .._values.actions import Action, CallUno, Catch, ChooseColor, Deal, Draw, Pass, Play
from .._values.errors import PluginError
from .._values.refusals import as_error
from .._values.text import listed
from .combinations import several_card_plays
from .draft import as_table
from .facts import Table
from .leads import first_veto, held_leads, single_plays
from .legality import MATCH_IS_OVER
from .permissions import answers, has_call_to_make, unasked_offers, ways_not_to_play
from .phases import ACTING, DRAWN, ROUND_OVER


def list_actions(table: Table, seat: int, modest: bool = False) -> tuple[Action, ...]:
    """With `modest`, most plays of several cards are left out, so that the list stays short."""
    if not table.rules._plugins:
        return tuple(actions_before_vetoes(table, seat, modest))
    table = as_table(table)
    vetoes, kept = table.rules._hooks.vetoes, []
    for action in actions_before_vetoes(table, seat, modest):
        if type(action) not in vetoes or not first_veto(table, action):
            kept.append(action)
    return tuple(kept)


def actions_before_vetoes(table: Table, seat: int, modest: bool = False) -> list[Action]:
    if seat not in table.active:
        return [Deal(seat)] if _is_dealer(table, seat) else []
    if table.phase in ACTING:
        legal = _turn_actions(table, seat, modest)
    else:
        legal = [Deal(seat)] if _is_dealer(table, seat) else list(answers(table, seat))
    exposed, rules = table.exposed, table.rules
    if (exposed is not None or rules.options.early_call) and has_call_to_make(table, seat):
        legal.append(CallUno(seat))
    if exposed is not None and exposed != seat:
        legal.append(Catch(seat, exposed))
    if rules._hooks.offer_actions:
        legal += [offer for offer in unasked_offers(table, seat) if offer not in legal]
    return legal


def _is_dealer(table: Table, seat: int) -> bool:
    return table.phase == ROUND_OVER and seat == table.turn


def _turn_actions(table: Table, seat: int, modest: bool) -> list[Action]:
    cards, legal = table.rules._cards, list[Action]()
    ready = cards.sides[table._side_up].actions[seat]
    # Most plays leave too many cards for a call, and need no closer look.
    may_call = len(table.hands[seat]) == 2 or cards.taking_along
    combines = cards.followers or table.rules._hooks.extra_plays
    for card in held_leads(table, seat):
        legal += single_plays(table, seat, card) if may_call else ready.plays[card]
        if combines:
            legal += several_card_plays(table, seat, card, modest)
    if seat == table.turn:
        for way in ways_not_to_play(table):
            legal.append(ready.draw if way is Draw else ready.pass_)
        if table._challenge:
            legal.append(ready.challenge)
    return legal


def pick_default(table: Table) -> Action:
    if table.is_over:
        raise as_error(MATCH_IS_OVER)
    legal = list_actions(table, table.turn)
    if not legal:
        variants = listed(plugin.name for plugin in table.rules._plugins)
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
