"""What a seat is allowed to play or do. Listing actions and refusing them both ask here."""

from .._values.actions import Action, Choice, ChooseColor, Draw, Pass, Play
from .._values.cards import Card
from .._values.effects import Effects, TurnEffect
from .._values.errors import PluginError, Refusal
from .._values.hook_results import DrawStep
from .draft import as_table
from .state_fields import (
    ACTING,
    CHOOSE_COLOR,
    CORE,
    DRAWN,
    FINISHED,
    TURN,
    Pile,
    StateFields,
    Table,
)

_NOTHING: frozenset[Card] = frozenset()


def allowed_leads(table: Table, seat: int, sought: Card | None = None) -> frozenset[Card]:
    """The cards with which the seat could start a play now, if it held them.

    If the base rules allow the `sought` card, the variants need not be asked for more.
    """
    rules = table.rules
    if seat == table.turn and not table.penalty and table.phase in ACTING:
        leads = rules._cards.matches[table.color][table.discard_pile[-1].rank]
    elif table.phase == TURN:
        leads = _NOTHING
    else:
        return _NOTHING
    if rules._hooks.extra_leads and sought not in leads:
        for extra_leads in rules._hooks.extra_leads.values():
            if (extra := extra_leads(table, seat)) and not leads.issuperset(extra):
                leads = leads.union(extra)
        if table.penalty and (unanswerable := rules._cards.unanswerable):
            return _NOTHING if table.penalty_card in unanswerable else leads - unanswerable
    return leads


def cards_at_hand(table: Table, seat: int) -> Pile:
    """What a play may be made of."""
    return table.drawn if table.phase == DRAWN else table.hands[seat]


def held_leads(table: Table, seat: int) -> list[Card]:
    """The cards with which the seat can start a play, once each and in the hand's order."""
    allowed, leads = allowed_leads(table, seat), []
    for card in table.drawn if table.phase == DRAWN else table.hands[seat]:
        if card in allowed and card not in leads:
            leads.append(card)
    if table.rules.options.wild_draw_four == "strict":
        return _without_bluffs(table, seat, leads)
    return leads


def _without_bluffs(table: Table, seat: int, leads: list[Card]) -> list[Card]:
    return [card for card in leads if not is_forbidden_bluff(table, seat, card)]


def faces_bluff_test(facts: StateFields, seat: int, lead: Card) -> bool:
    return lead in facts.rules._cards.bluffable and seat == facts.turn and not facts.penalty


def is_bluff(facts: StateFields, hand: Pile, color: str | None, top: Card) -> bool:
    """Whether the hand held a coloured card that fitted, beside those that can be bluffs."""
    cards = facts.rules._cards
    fitting = cards.matches[color][top.rank].intersection(hand) - cards.bluffable
    if facts.rules.options.bluff_test == "color":
        return any(card.color == color for card in fitting)
    return any(card.color for card in fitting)


def is_forbidden_bluff(table: Table, seat: int, lead: Card) -> bool:
    return (
        table.rules.options.wild_draw_four == "strict"
        and faces_bluff_test(table, seat, lead)
        and is_bluff(table, table.hands[seat], table.color, table.top)
    )


def play_may_call(table: Table, play: Play) -> bool:
    """Whether the play may carry the call."""
    return bool(table.rules.options.uno_penalty) and len(table.hand_after(play)) == 1


def single_plays(table: Table, seat: int, card: Card) -> tuple[Play, ...]:
    """The ways to play a held card alone."""
    ready = table.rules._cards.deck_sides[table._side_up].actions[seat]
    return ready.calling[card] if play_may_call(table, ready.plays[card][0]) else ready.plays[card]


def first_veto(table: Table, action: Action) -> Refusal | None:
    """The only place in which vetoes are asked."""
    for veto in table.rules._hooks.vetoes.get(type(action), ()):
        if refusal := veto(table, action):
            return refusal
    return None


def playable_cards(table: Table, seat: int) -> tuple[Card, ...]:
    """The seat's cards, once each, of which a play of that card alone would be accepted."""
    if seat not in table.active:
        return ()
    table = table if type(table) is Table else as_table(table)
    leads = held_leads(table, seat)
    return _past_vetoes(table, seat, leads) if Play in table.rules._hooks.vetoes else tuple(leads)


def _past_vetoes(table: Table, seat: int, leads: list[Card]) -> Pile:
    return tuple(
        card
        for card in leads
        if not all(first_veto(table, play) for play in single_plays(table, seat, card))
    )


# Looking a member up on its enum is slow.
_MUST_PLAY, _PLAY_OR_DRAW = DrawStep.MUST_PLAY, DrawStep.PLAY_OR_DRAW
_ONLY_DRAW, _ONLY_PASS = (Draw,), (Pass,)


def allowed_draw_and_pass(table: Table) -> tuple[type[Action], ...]:
    """Whether the seat on turn may draw, pass, do either or neither."""
    if table.penalty:
        return _ONLY_DRAW
    step, rules = table._draw_step, table.rules
    if (rules.options.must_play or step is _MUST_PLAY) and playable_cards(table, table.turn):
        return ()
    if step is not None and step is not _PLAY_OR_DRAW:
        return _ONLY_PASS
    if (rules._hooks.may_draw or not table.draw_pile) and not can_draw(table):
        return _ONLY_PASS
    return (Draw, Pass) if rules._hooks.may_pass and _may_pass_freely(table) else _ONLY_DRAW


def _may_pass_freely(table: Table) -> bool:
    return any(it(table, table.turn) for it in table.rules._hooks.may_pass.values())


def can_draw(table: Table) -> bool:
    """Whether there is anything to draw for the seat on turn."""
    if table.rules._hooks.may_draw:
        for may_draw in table.rules._hooks.may_draw.values():
            if may_draw(table, table.turn) is False:
                return False
    return table.supply > 0


def may_call_now(table: Table, seat: int) -> bool:
    """Late, or under `early_call` just before the play."""
    if seat == table.exposed:
        return True
    options = table.rules.options
    return (
        bool(options.early_call and options.uno_penalty)
        and seat == table.turn
        and table.phase in ACTING
        and len(table.hands[seat]) == 2
        and not table.called_early
    )


def question_answers(table: Table, seat: int) -> dict[Action, Effects]:
    """How the seat may answer the open question, and what each answer does."""
    if table.phase == CHOOSE_COLOR and seat == table.turn:
        return {ChooseColor(seat, color): () for color in table.colors}
    if seat not in table.waiting or (variant := table._questions[0].variant) == CORE:
        return {}
    return _offered_choices(table, variant, seat)


def _offered_choices(table: Table, variant: str, seat: int) -> dict[Action, Effects]:
    offers = table.rules._hooks.offer_choices[variant](table, seat) or {}
    return _checked(table, variant, seat, offers)


def unasked_offers(table: Table, seat: int) -> dict[Action, tuple[str, Effects]]:
    """What variants let a seat in play do at any time, each with its variant and effects."""
    found: dict[Action, tuple[str, Effects]] = {}
    if table.phase not in FINISHED:
        for variant, offer_actions in table.rules._hooks.offer_actions.items():
            offers = _checked(table, variant, seat, offer_actions(table, seat) or {})
            for action, effects in offers.items():
                if table.phase == TURN or not interrupts_turn(effects):
                    found.setdefault(action, (variant, effects))
    return found


def interrupts_turn(effects: Effects) -> bool:
    """Whether an unasked action with these effects pauses the turn, as a question does."""
    return any(isinstance(effect, TurnEffect) for effect in effects)


def absent_seat_named_by(table: Table, action: Action) -> int | None:
    """A seat that the choice names, and that is not in play."""
    for arg in action.args if isinstance(action, Choice) else ():
        if isinstance(arg, int) and arg not in table.active:
            return arg
    return None


def _checked(
    table: Table, variant: str, seat: int, offers: dict[Action, Effects]
) -> dict[Action, Effects]:
    for action in offers:
        is_no_color = isinstance(action, ChooseColor) and action.color not in table.colors
        if action.seat != seat or is_no_color or absent_seat_named_by(table, action) is not None:
            raise PluginError(
                f"variant {variant!r} offers '{action}', but a choice must be "
                f"seat {seat}'s and name only seats and colours in play"
            )
    return offers
