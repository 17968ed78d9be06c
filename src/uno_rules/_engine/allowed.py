"""What a seat is allowed to play, do or see. Listing actions and refusing them both ask here.

A *lead* is the first card of a play.
"""

from collections import Counter

from .._values.actions import Action, Choice, ChooseColor, Draw, Pass, Play
from .._values.cards import Card
from .._values.effects import DrawStep, Effects, TurnEffect
from .._values.errors import PluginError, Refusal
from .state_fields import (
    ACTING,
    CHOOSE_COLOR,
    CORE,
    DRAWN,
    FINISHED,
    TURN,
    Pile,
    PublicFields,
    StateFields,
    Table,
    as_table,
)

_NO_CARDS: frozenset[Card] = frozenset()
_MUST_PLAY, _PLAY_OR_DRAW = DrawStep.MUST_PLAY, DrawStep.PLAY_OR_DRAW  # slow to look up on the enum

# Playing


def allowed_leads(table: Table, seat: int, sought: Card | None = None) -> frozenset[Card]:
    """The cards with which the seat could start a play now, if it held them.

    If the base rules allow the `sought` card, the plugins are not asked for more.
    """
    rules = table.rules
    if seat == table.turn and not table.penalty and table.phase in ACTING:
        leads = rules._cards.matches[table.color][table.discard_pile[-1].rank]
    elif table.phase == TURN:
        leads = _NO_CARDS
    else:
        return _NO_CARDS
    if rules._hooks.extra_leads and sought not in leads:
        for extra_leads in rules._hooks.extra_leads.values():
            if (extra := extra_leads(table, seat)) and not leads.issuperset(extra):
                leads = leads.union(extra)
        if table.penalty and (own_kind := rules._cards.with_own_penalty):
            return _NO_CARDS if table.penalty_card in own_kind else leads - own_kind
    return leads


def cards_at_hand(table: Table, seat: int) -> Pile:
    """The cards that a play may be made of: the hand, or in phase `drawn` the drawn cards."""
    return table.drawn if table.phase == DRAWN else table.hands[seat]


# The last answer of `held_leads` in phase `turn`. Hooks ask again about the table before a move.
_last_leads: tuple[Table | None, int, list[Card]] = None, 0, []


def held_leads(table: Table, seat: int) -> list[Card]:
    """The cards with which the seat can start a play, once each and in the hand's order."""
    global _last_leads
    last_table, last_seat, leads = _last_leads
    if table is last_table and seat == last_seat:
        return leads
    allowed, leads, rules = allowed_leads(table, seat), [], table.rules
    for card in table.drawn if table.phase == DRAWN else table.hands[seat]:
        if card in allowed and card not in leads:
            leads.append(card)
    if rules.options.wild_draw_four == "strict" and not rules._cards.bluffable.isdisjoint(leads):
        leads = _without_bluffs(table, seat, leads)
    if table.phase == TURN:
        _last_leads = table, seat, leads
    return leads


def single_plays(table: Table, seat: int, card: Card) -> tuple[Play, ...]:
    """The ways to play a held card alone: with each colour that it may name, and with the call."""
    prebuilt = table.rules._cards.deck_sides[table._side_up].actions[seat]
    plays = prebuilt.plays[card]
    return prebuilt.plays_that_may_call[card] if play_may_call(table, plays[0]) else plays


def playable_cards(table: Table, seat: int) -> tuple[Card, ...]:
    """List the cards that a seat could play alone now, once each and in the order of the hand.

    This is the one meaning of "playable", for `must_play` and for every house rule. It asks the
    hooks `extra_leads` and `veto`, so do not call it from the first, or while you veto a `Play`.
    A seat that is not in play has none.

    Examples:
        >>> state = uno.from_position(None, ["R5 G7 W", "B1"], top="R3")
        >>> playable_cards(state, 0)
        (<Card R5>, <Card W>)
    """
    if seat not in table.active:
        return ()
    table = table if type(table) is Table else as_table(table)
    leads = held_leads(table, seat)
    return tuple(_not_vetoed(table, seat, leads) if table.rules._hooks.vetoes else leads)


def _not_vetoed(table: Table, seat: int, leads: list[Card]) -> list[Card]:
    """Those leads of which some single play escapes every veto."""
    if Play not in table.rules._hooks.vetoes:
        return leads
    return [
        card
        for card in leads
        if not all(first_veto(table, play) for play in single_plays(table, seat, card))
    ]


def first_veto(table: Table, action: Action) -> Refusal | None:
    """Ask the plugins that judge this kind of action, and return the first refusal."""
    for veto in table.rules._hooks.vetoes.get(type(action), ()):
        if refusal := veto(table, action):
            return refusal
    return None


# Bluffing


def faces_bluff_test(table: StateFields, seat: int, lead: Card) -> bool:
    """Whether this lead could be a bluff: a +4 or the like, in turn and with no penalty pending."""
    return lead in table.rules._cards.bluffable and seat == table.turn and not table.penalty


def is_bluff(table: PublicFields, hand: Pile, color: str | None, top: Card) -> bool:
    """Whether the hand holds a coloured card that fits, other than those that can be bluffs."""
    cards = table.rules._cards
    fitting = cards.matches[color][top.rank].intersection(hand) - cards.bluffable
    if table.rules.options.bluff_test == "color":
        return any(card.color == color for card in fitting)
    return any(card.color for card in fitting)


def is_forbidden_bluff(table: Table, seat: int, lead: Card) -> bool:
    return (
        table.rules.options.wild_draw_four == "strict"
        and faces_bluff_test(table, seat, lead)
        and is_bluff(table, table.hands[seat], table.color, table.top)
    )


def _without_bluffs(table: Table, seat: int, leads: list[Card]) -> list[Card]:
    return [card for card in leads if not is_forbidden_bluff(table, seat, card)]


# Calling UNO


def calling_size(table: Table, seat: int) -> int | None:
    """How many cards a play must shed to call UNO: all but one. `None` if calling is off."""
    return len(table.hands[seat]) - 1 if table.rules.options.uno_penalty else None


def play_may_call(table: Table, play: Play) -> bool:
    """Whether this play may call UNO. The cards that it takes along count as shed."""
    shed = len(play.cards)
    if play.cards[0] in table.rules._cards.taking_along:
        shed = len(table.hands[play.seat]) - len(table.hand_after(play))
    return shed == calling_size(table, play.seat)


def may_call_now(table: Table, seat: int) -> bool:
    """Whether the seat may call UNO now: it is exposed, or holds two cards under `early_call`."""
    return seat == table.exposed or (
        table.rules.options.early_call
        and seat == table.turn
        and table.phase in ACTING
        and calling_size(table, seat) == 1
        and not table.called_early
    )


# Drawing and passing

_ONLY_DRAW, _ONLY_PASS = (Draw,), (Pass,)


def allowed_draw_and_pass(
    table: Table, leads: list[Card] | None = None
) -> tuple[type[Action], ...]:
    """Which of `Draw` and `Pass` the seat on turn may use. Give its `held_leads` if known."""
    if table.penalty:
        return _ONLY_DRAW
    step, rules = table._draw_step, table.rules
    if rules.options.must_play or step is _MUST_PLAY:
        leads = held_leads(table, table.turn) if leads is None else leads
        if leads and (not rules._hooks.vetoes or _not_vetoed(table, table.turn, leads)):
            return ()
    if step is not None and step is not _PLAY_OR_DRAW:
        return _ONLY_PASS
    if (rules._hooks.may_draw or not table.draw_pile) and not can_draw(table):
        return _ONLY_PASS
    return (Draw, Pass) if rules._hooks.may_pass and _plugin_allows_pass(table) else _ONLY_DRAW


def _plugin_allows_pass(table: Table) -> bool:
    return any(may_pass(table, table.turn) for may_pass in table.rules._hooks.may_pass.values())


def can_draw(table: Table) -> bool:
    """Whether a card is left to draw, and no plugin forbids the seat on turn to draw it."""
    for may_draw in table.rules._hooks.may_draw.values():
        if may_draw(table, table.turn) is False:
            return False
    return table.supply > 0


# Choices

# The last table and seat that `offer_choices` was asked about, and its answer. Listing a choice,
# checking it and carrying it out would each ask again, and a bot tries out every choice.
_last_answers: tuple[Table | None, int, dict[Action, Effects]] = None, 0, {}


def question_answers(table: Table, seat: int) -> dict[Action, Effects]:
    """How the seat may answer the open question, and what each answer does."""
    if table.phase == CHOOSE_COLOR and seat == table.turn:
        return {ChooseColor(seat, color): () for color in table.colors}
    if seat not in table.waiting or (plugin := table._questions[0].variant) == CORE:
        return {}
    global _last_answers
    last_table, last_seat, offers = _last_answers
    if table is not last_table or seat != last_seat:
        offers = table.rules._hooks.offer_choices[plugin](table, seat) or {}
        _check_offers(table, plugin, seat, offers)
        _last_answers = table, seat, offers
    return offers


def unasked_offers(table: Table, seat: int) -> dict[Action, tuple[str, Effects]]:
    """What `offer_actions` lets a seat in play do now, each with its plugin and its effects."""
    found: dict[Action, tuple[str, Effects]] = {}
    if table.phase not in FINISHED:
        for plugin, offer_actions in table.rules._hooks.offer_actions.items():
            offers = offer_actions(table, seat) or {}
            _check_offers(table, plugin, seat, offers)
            for action, effects in offers.items():
                if table.phase == TURN or not interrupts_turn(effects):
                    found.setdefault(action, (plugin, effects))
    return found


def interrupts_turn(effects: Effects) -> bool:
    """Whether an unasked action with these effects pauses the turn, as a question does."""
    return any(isinstance(effect, TurnEffect) for effect in effects)


def as_offered(table: Table, choice: Choice) -> Action:
    """The offer that equals this choice, or else the choice itself.

    Text and JSON spell a card as a word, and the offer holds the `Card`.
    """
    if choice.seat not in table.active or all(isinstance(arg, int) for arg in choice.args):
        return choice
    offers = (*question_answers(table, choice.seat), *unasked_offers(table, choice.seat))
    return next((offer for offer in offers if offer == choice), choice)


def absent_seat_named_by(table: Table, action: Action) -> int | None:
    for arg in action.args if isinstance(action, Choice) else ():
        if isinstance(arg, int) and arg not in table.active:
            return arg
    return None


def _check_offers(table: Table, plugin: str, seat: int, offers: dict[Action, Effects]) -> None:
    """Raise `PluginError` for an offer that this seat could not send."""
    for action in offers:
        if action.seat != seat:
            fault = f"it was asked what seat {seat} may do"
        elif isinstance(action, ChooseColor) and action.color not in table.colors:
            fault = f"the colours in play are {', '.join(table.colors)}"
        elif (absent := absent_seat_named_by(table, action)) is not None:
            fault = f"seat {absent} is not in play; write any other number like 'n={absent}'"
        else:
            continue
        raise PluginError(f"variant {plugin!r} offers '{action}', but {fault}")


# Seeing


def cards_on_show(state: Table, seat: int | None) -> tuple[Pile, ...]:
    """By seat number, the cards that plugins let this seat see, in the order of the hand."""
    table, shown = as_table(state), [Counter[Card]() for _ in state.hands]
    for plugin, visible_cards in state.rules._hooks.visible_cards.items():
        for owner, cards in (visible_cards(table, seat) or {}).items():
            if not 0 <= owner < len(shown):
                raise PluginError(
                    f"variant {plugin!r} shows the cards of seat {owner}, which does not exist"
                )
            shown[owner] |= Counter(cards)
    return tuple(map(_in_hand_order, state.hands, shown))


def _in_hand_order(hand: Pile, wanted: Counter[Card]) -> Pile:
    """Those of the wanted cards that the hand holds, in its order."""
    picked = []
    for card in hand:
        if wanted[card]:
            wanted[card] -= 1
            picked.append(card)
    return tuple(picked)
