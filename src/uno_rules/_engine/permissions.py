"""What a seat may do other than play. Listing and refusing both ask here."""

from .._values.actions import Action, Choice, ChooseColor, Draw, Pass
from .._values.effects import Effects
from .._values.errors import PluginError
from .._values.remembering import remember_last
from .._values.rulings import DrawStep
from .facts import CORE, Table
from .leads import playable_cards
from .phases import ACTING, CHOOSE_COLOR, FINISHED

# Looking a member up on its enum is slow.
_MUST_PLAY, _PLAY_OR_DRAW = DrawStep.MUST_PLAY, DrawStep.PLAY_OR_DRAW
_ONLY_DRAW, _ONLY_PASS = (Draw,), (Pass,)


def ways_not_to_play(table: Table) -> tuple[type[Action], ...]:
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


def has_call_to_make(table: Table, seat: int) -> bool:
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


def answers(table: Table, seat: int) -> dict[Action, Effects]:
    """How the seat may answer the open question, and what each answer does."""
    if table.phase == CHOOSE_COLOR and seat == table.turn:
        return {ChooseColor(seat, color): () for color in table.colors}
    if seat not in table.waiting or (variant := table._questions[0].variant) == CORE:
        return {}
    return _offered_choices(table, variant, seat)


@remember_last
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
                found.setdefault(action, (variant, effects))
    return found


def stranger_in(table: Table, action: Action) -> int | None:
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
        if action.seat != seat or is_no_color or stranger_in(table, action) is not None:
            raise PluginError(
                f"variant {variant!r} offers '{action}', but a choice must be "
                f"seat {seat}'s and name only seats and colours in play"
            )
    return offers
