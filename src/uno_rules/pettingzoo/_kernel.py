"""The compiled kernel: rounds of the base game and five house rules, one step at a time.

This is a second implementation of the rules, and a property test holds it to the engine. It needs
no scores, since whoever goes out wins a match of one round, and no catches, since the environments
always call UNO. It makes no random numbers either, but asks `CompiledGames` for them.

A `game` is a record of the type `GAME`, and `table`, of the type `TABLE`, is what all games share.
Cards and colours are their numbers in the observation's layout. To debug, set
`NUMBA_DISABLE_JIT=1`: it all runs as plain Python.

Numba renews its cache only when this file changes, so all that it compiles must be in this file.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numba
import numpy as np
from llvmlite.ir import FunctionType, VoidType  # type: ignore[import-untyped]
from numba.core.cgutils import int32_t, voidptr_t
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray

Array = NDArray[Any]
Game: TypeAlias = Any  # records, whose fields no type checker knows
Table: TypeAlias = Any
_Function = TypeVar("_Function", bound=Callable[..., Any])

# The types have room for the largest table, so that one compilation serves all.
MAX_SEATS, MAX_CARDS, KINDS, COLORS = 20, 1000, 54, 4
NONE = -1
TURN, DRAWN, CHOOSE_COLOR, SWAP, OVER = range(5)
END_TURN, PLAY_OR_PASS, PLAY_OR_DRAW, MUST_PLAY = range(4)  # how a turn goes on after a draw


def _record(**fields: Any) -> np.dtype[Any]:
    return np.dtype((np.record, list(fields.items())))


def _all(kind: Any, names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), kind)


TABLE = _record(
    **_all(int, "players max_moves hand_size deck_size kinds draw_four after_draw"),
    **_all(int, "bluff_extra challenge_extra"),
    **_all(bool, "must_play reverse_skips penalty_skips early_call"),
    **_all(bool, "may_challenge forbids_bluffs opening_acts has_dealer"),
    # By card:
    **_all((np.int8, KINDS), "color rank penalty skips reverses opens"),
    # By the colour in force, the top card and the card:
    matches=(np.int8, (COLORS, KINDS, KINDS)),
    makes_bluff=(np.int8, (COLORS, KINDS, KINDS)),
    deck=(np.int8, MAX_CARDS),
    # The house rules. One that is off has all zeros.
    stacking=_record(
        **_all(
            np.int8, "colored wild allows_larger allows_smaller match_color must_stack challenge"
        ),
        limit=int,
    ),
    jump_in=_record(**_all(bool, "on wilds during_penalty cancels")),
    multi_play=_record(leads=(np.int8, KINDS), identical=bool, max_cards=int),
    seven_zero=_record(swaps=(np.int8, KINDS), passes_hands=(np.int8, KINDS), must_swap=bool),
    draw_until_playable=_record(**_all(bool, "on voluntary"), **_all(int, "decline limit")),
    steps=_record(**_all(int, "finish decline draw pass_turn challenge uno first_seat keep")),
    layout=_record(
        **_all(int, "hand drawn picked discards last_picked top penalty_card color"),
        **_all(int, "clockwise challengeable penalty draw_size drawn_count seats"),
    ),
    phase_flags=(int, OVER),  # by phase, its place in the layout
    seat_width=int,
)

# A pickle holds the fields by these names. What each step reads comes first, and so lies together.
GAME = _record(
    **_all(int, "phase turn direction color top penalty draw_step"),
    **_all(int, "draw_size discard_size drawn_size picked_size"),
    ply=int,
    passes=int,  # in a row, in phase `turn`
    cutters_left=int,  # how many of `cutters` have yet to answer
    plain_races=int,  # how often a single seat could cut, since cutters were last shuffled
    uses=int,  # of the round's `Rng`
    challengeable=bool,
    was_bluff=bool,  # the verdict that a challenge would get
    has_just_called=bool,
    has_next_order=bool,
    needs_order=bool,  # `next_order` must be written before the next step
    needs_race=bool,  # `cutters` must be shuffled before the next step
    needs_luck=bool,  # either of the two
    cutters=(np.int8, MAX_SEATS),  # the next to be asked last
    picked_cards=(np.int8, 16),
    hand_sizes=(np.int16, MAX_SEATS),
    # Counts by card:
    drawn_cards=(np.int16, KINDS),
    discard_counts=(np.int16, KINDS),
    hands=(np.int16, (MAX_SEATS, KINDS)),
    draw_pile=(np.int8, MAX_CARDS),  # the next card last
    discard_pile=(np.int8, MAX_CARDS),  # the top card last
    next_order=(np.int16, MAX_CARDS),  # the positions of a whole deck, as the next shuffle has them
)


# Nothing here allocates, so Numba need not count references, which took a third of the time.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _compiled(function: _Function) -> _Function:
    """Let compiled code call this function."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


# Seats and piles


@_compiled
def _wrapped(table: Table, seat: int) -> int:
    """`seat % players` for a number that is at most one lap off, without a slow division."""
    if seat < 0:
        return int(seat + table.players)
    return int(seat - table.players if seat >= table.players else seat)


@_compiled
def _seat_after(table: Table, game: Game, seats: int) -> int:
    """The seat that is this many on from the one on turn, in the direction of play."""
    return _wrapped(table, game.turn + game.direction * seats)


@_compiled
def _acting_seat(game: Game) -> int:
    """The seat whose step it is."""
    return int(game.cutters[game.cutters_left - 1] if game.cutters_left else game.turn)


@_compiled
def _can_draw(game: Game) -> bool:
    return bool(game.draw_size or game.discard_size > 1)


@_compiled
def _give_card(table: Table, game: Game, seat: int) -> int:
    """Move the next card to the seat's hand, and return it."""
    if not game.draw_size:
        _reshuffle(table, game)
    game.draw_size -= 1
    card = np.intp(game.draw_pile[game.draw_size])  # a narrower type would compile callees twice
    game.hands[seat, card] += 1
    game.hand_sizes[seat] += 1
    return int(card)


@_compiled
def _discard(game: Game, card: int) -> None:
    game.top = game.discard_pile[game.discard_size] = card
    game.discard_size += 1
    game.discard_counts[card] += 1


@_compiled
def _reshuffle(table: Table, game: Game) -> None:
    """Make a new draw pile of the discards under the top card."""
    game.draw_size = place = game.discard_size - 1
    for index in range(table.deck_size):
        position = game.next_order[index]
        if position < game.draw_size:
            place -= 1
            game.draw_pile[place] = card = game.discard_pile[position]
            game.discard_counts[card] -= 1
    game.discard_pile[0], game.discard_size = game.top, 1
    game.uses += 1
    game.has_next_order = False


@_compiled
def _could_reshuffle(table: Table, game: Game) -> bool:
    """Whether the next step might draw more cards than the pile has."""
    most = game.penalty + 1 + max(table.bluff_extra, table.challenge_extra)
    return bool(table.draw_until_playable.on or game.draw_size < most)


# The five house rules


@_compiled
def _stacks(table: Table, game: Game, card: int) -> bool:
    """`stacking`: whether the card may be added to the penalty, whose last card is on top."""
    stacking, color, last_color = table.stacking, table.color[card], table.color[game.top]
    value, last_value = table.penalty[card], table.penalty[game.top]
    if not value or game.penalty + value > stacking.limit:
        return False
    if (color == NONE or last_color == NONE) and not stacking.wild:
        return False
    if (color != NONE or last_color != NONE) and not stacking.colored:
        return False
    if stacking.match_color and last_color == NONE and color != NONE and color != game.color:
        return False
    if value == last_value:
        return True
    return bool(stacking.allows_larger if value > last_value else stacking.allows_smaller)


@_compiled
def _may_cut(table: Table, game: Game) -> bool:
    """`jump_in`: whether a twin of the top card may be played now, by any seat."""
    jump_in = table.jump_in
    if not jump_in.on or game.phase != TURN or (game.penalty and not jump_in.during_penalty):
        return False
    return bool(jump_in.wilds or table.color[game.top] != NONE)


@_compiled
def _may_follow(table: Table, game: Game, card: int) -> bool:
    """`multi_play`: whether the seat has this card left, and may add it to those picked."""
    multi_play, first = table.multi_play, game.picked_cards[0]
    if table.rank[card] != table.rank[first] or (multi_play.identical and card != first):
        return False
    left = game.drawn_cards[card] if game.phase == DRAWN else game.hands[_acting_seat(game), card]
    for index in range(game.picked_size):
        left -= game.picked_cards[index] == card
    return bool(left > 0 and multi_play.leads[first] and game.picked_size < multi_play.max_cards)


@_compiled
def _move_hands(table: Table, game: Game) -> None:
    """`seven_zero`: ask for a swap after a 7, and pass all hands on after a 0."""
    if table.seven_zero.swaps[game.top]:
        game.phase = SWAP
    elif table.seven_zero.passes_hands[game.top]:
        for seats in range(1, table.players):
            _swap_hands(table, game, _seat_after(table, game, seats))


@_compiled
def _draw_until_playable(table: Table, game: Game, card: int) -> int:
    """`draw_until_playable`: go on from this drawn card, and return how the turn goes on."""
    rule, is_first_draw = table.draw_until_playable, game.drawn_size == 1
    while is_first_draw and game.drawn_size < rule.limit and _can_draw(game):
        if _may_lead(table, game, card):
            break
        card = _draw_in_turn(table, game)
    if game.drawn_size >= rule.limit and rule.decline == PLAY_OR_DRAW:
        return PLAY_OR_PASS
    return int(rule.decline)


# What the seat on turn may play


@_compiled
def _may_lead(table: Table, game: Game, card: int) -> bool:
    """Whether the seat on turn could start a play with this card, if it had it at hand."""
    if game.penalty:
        return _stacks(table, game, card) or (card == game.top and _may_cut(table, game))
    if table.forbids_bluffs and card == table.draw_four:
        return not _would_bluff(table, game)
    return bool(table.matches[game.color, game.top, card])


@_compiled
def _would_bluff(table: Table, game: Game) -> bool:
    """Whether a +4 of the seat on turn would be a bluff."""
    hand, makes_bluff, found = game.hands[game.turn], table.makes_bluff[game.color, game.top], 0
    for card in range(KINDS):
        found += hand[card] * makes_bluff[card]
    return found > 0


@_compiled
def _could_play(table: Table, game: Game) -> bool:
    """Whether the seat on turn holds a playable card."""
    for card in range(table.kinds):
        if game.hands[game.turn, card] and _may_lead(table, game, card):
            return True
    return False


@_compiled
def _could_add_a_card(table: Table, game: Game) -> bool:
    for card in range(table.kinds if table.multi_play.max_cards else 0):
        if _may_follow(table, game, card):
            return True
    return False


# The moves


@_compiled
def _take_step(table: Table, game: Game, step: int) -> None:
    """Take an open step. It picks a card, declines to cut, or completes an action."""
    steps = table.steps
    if step == steps.decline:
        game.cutters_left -= 1
        return
    if step < table.kinds:
        game.picked_cards[game.picked_size] = step
        game.picked_size += 1
        if table.color[step] == NONE or _could_add_a_card(table, game):
            return

    color = step - table.kinds  # the colours' steps follow the cards'
    game.has_just_called = step == steps.uno
    game.ply += step != steps.uno
    if game.picked_size:
        _play(table, game, color)
    elif step == steps.draw:
        _draw(table, game)
    elif step == steps.pass_turn:
        _pass(table, game)
    elif step == steps.challenge:
        _challenge(table, game)
    elif game.phase == CHOOSE_COLOR:
        game.color, game.phase = color, TURN
    elif game.phase == SWAP:
        if step != steps.keep:
            _swap_hands(table, game, _wrapped(table, game.turn + step - steps.first_seat))
        _end_turn(table, game)
    _prepare_next_action(table, game)


@_compiled
def _play(table: Table, game: Game, named_color: int) -> None:
    """Play the picked cards. A wild sets the named colour."""
    seat, first = _acting_seat(game), game.picked_cards[0]
    is_tested = seat == game.turn and (table.stacking.challenge or not game.penalty)
    game.challengeable = table.may_challenge and first == table.draw_four and is_tested
    if game.challengeable:
        game.was_bluff = _would_bluff(table, game)

    skips = 0
    for index in range(game.picked_size):
        card = game.picked_cards[index]
        game.hands[seat, card] -= 1
        _discard(game, card)
        cancels = table.jump_in.cancels and seat != game.turn and index == 0
        if not (cancels and game.penalty):
            game.penalty += table.penalty[card]
        if table.reverses[card] and not cancels:
            game.direction = -game.direction
        skips += table.skips[card] or (table.reverses[card] and table.reverse_skips)
    game.hand_sizes[seat] -= game.picked_size
    game.color = named_color if table.color[game.top] == NONE else table.color[game.top]
    game.turn, game.picked_size, game.passes = seat, 0, 0

    _clear_drawn(game)
    if not game.hand_sizes[seat]:
        game.phase = OVER
        return
    _move_hands(table, game)
    if game.phase == TURN:
        game.turn = _seat_after(table, game, 1 + min(skips, table.players - 1))


@_compiled
def _draw(table: Table, game: Game) -> None:
    """Take the penalty, or else make the turn's draw."""
    game.passes = 0
    if game.penalty:
        _take_penalty(table, game, game.turn, game.penalty)
        if table.penalty_skips:
            _end_turn(table, game)
        return
    rule = table.draw_until_playable
    goes_on = rule.on and (rule.voluntary or game.phase == DRAWN or not _could_play(table, game))
    game.phase = DRAWN
    card = _draw_in_turn(table, game)
    game.draw_step = _draw_until_playable(table, game, card) if goes_on else table.after_draw
    if game.draw_step == END_TURN:
        _end_turn(table, game)


@_compiled
def _draw_in_turn(table: Table, game: Game) -> int:
    card = _give_card(table, game, game.turn)
    game.drawn_cards[card] += 1
    game.drawn_size += 1
    return card


@_compiled
def _take_penalty(table: Table, game: Game, seat: int, cards: int) -> None:
    """End the penalty by giving the seat this many cards, or as many as there are."""
    for _ in range(cards):
        if _can_draw(game):
            _give_card(table, game, seat)
    game.penalty, game.challengeable = 0, False


@_compiled
def _pass(table: Table, game: Game) -> None:
    game.passes += game.phase == TURN
    _end_turn(table, game)
    if game.passes == table.players:
        game.phase = OVER


@_compiled
def _challenge(table: Table, game: Game) -> None:
    if game.was_bluff:
        bluffer = _seat_after(table, game, table.players - 1)
        _take_penalty(table, game, bluffer, game.penalty + table.bluff_extra)
    else:
        _take_penalty(table, game, game.turn, game.penalty + table.challenge_extra)
        _end_turn(table, game)


@_compiled
def _swap_hands(table: Table, game: Game, other: int) -> None:
    hands, sizes, seat = game.hands, game.hand_sizes, game.turn
    for card in range(KINDS):
        hands[seat, card], hands[other, card] = hands[other, card], hands[seat, card]
    sizes[seat], sizes[other] = sizes[other], sizes[seat]


@_compiled
def _end_turn(table: Table, game: Game) -> None:
    _clear_drawn(game)
    game.turn = _seat_after(table, game, 1)


@_compiled
def _clear_drawn(game: Game) -> None:
    """Forget the cards drawn this turn, and go back to phase `turn`."""
    if game.drawn_size:
        _clear(game.drawn_cards[:])
    game.phase, game.drawn_size = TURN, 0


@_compiled
def _prepare_next_action(table: Table, game: Game) -> None:
    """List the seats that are asked before the one on turn, and ask for the luck that is due."""
    game.cutters_left = 0
    if _may_cut(table, game):
        for seat in range(table.players):
            if seat != game.turn and game.hands[seat, game.top]:
                game.cutters[game.cutters_left] = seat
                game.cutters_left += 1
    game.plain_races += game.cutters_left == 1
    game.needs_race = game.cutters_left > 1
    game.needs_order = not game.has_next_order and _could_reshuffle(table, game)
    game.needs_luck = game.needs_race or game.needs_order


# What the acting seat may do, and what it observes


@_compiled
def _write_mask(table: Table, game: Game, mask: Array) -> None:
    steps = table.steps
    _clear(mask)
    if game.picked_size:
        for card in range(table.kinds if table.multi_play.max_cards else 0):
            mask[card] = _may_follow(table, game, card)
        if table.color[game.picked_cards[0]] == NONE:
            _open_colors(table, mask)
        else:
            mask[steps.finish] = True
    elif game.cutters_left:
        mask[game.top] = mask[steps.decline] = True
    elif game.phase == CHOOSE_COLOR:
        _open_colors(table, mask)
    elif game.phase == SWAP:
        mask[steps.keep] = not table.seven_zero.must_swap
        for offset in range(1, table.players):
            mask[steps.first_seat + offset] = True
    else:
        _open_moves(table, game, mask)


@_compiled
def _open_colors(table: Table, mask: Array) -> None:
    for color in range(COLORS):
        mask[table.kinds + color] = True


@_compiled
def _open_moves(table: Table, game: Game, mask: Array) -> None:
    """Open the steps of the seat on turn, in phase `turn` or `drawn` and with nothing picked."""
    steps, has_drawn = table.steps, game.phase == DRAWN
    at_hand = game.drawn_cards[:] if has_drawn else game.hands[game.turn]
    fitting, can_play, can_stack = table.matches[game.color, game.top], False, False
    if game.penalty:
        for card in range(table.kinds):
            if table.penalty[card] and at_hand[card] and _may_lead(table, game, card):
                mask[card] = True
                can_stack |= _stacks(table, game, card)
        mask[steps.draw] = not (can_stack and table.stacking.must_stack)
    else:
        for card in range(table.kinds):  # `_may_lead` for every card, without branches
            mask[card] = fitting[card] & (at_hand[card] > 0)
        if table.draw_four != NONE and mask[table.draw_four]:
            mask[table.draw_four] = _may_lead(table, game, table.draw_four)
        for card in range(table.kinds):
            can_play |= mask[card] > 0
        if not (can_play and (table.must_play or (has_drawn and game.draw_step == MUST_PLAY))):
            may_draw = _can_draw(game) and (not has_drawn or game.draw_step == PLAY_OR_DRAW)
            mask[steps.draw if may_draw else steps.pass_turn] = True
    mask[steps.challenge] = game.challengeable
    if table.early_call and not game.has_just_called:
        mask[steps.uno] = game.hand_sizes[game.turn] == 2


@_compiled
def _write_observation(table: Table, game: Game, seat: int, numbers: Array) -> None:
    layout = table.layout
    _clear(numbers)
    _write_counts(table, game.hands[seat], numbers[layout.hand :])
    _write_counts(table, game.discard_counts, numbers[layout.discards :])
    if game.drawn_size:
        _write_counts(table, game.drawn_cards, numbers[layout.drawn :])
    for index in range(game.picked_size):
        numbers[layout.picked + game.picked_cards[index]] += 1
    if game.picked_size:
        numbers[layout.last_picked + game.picked_cards[game.picked_size - 1]] = 1
    numbers[layout.top + game.top] = 1
    numbers[layout.penalty_card + game.top] = game.penalty > 0
    if game.color != NONE:
        numbers[layout.color + game.color] = 1
    numbers[table.phase_flags[game.phase]] = 1
    numbers[layout.clockwise] = game.direction == 1
    numbers[layout.challengeable] = game.challengeable
    numbers[layout.penalty] = min(game.penalty, MAX_CARDS)
    numbers[layout.draw_size] = game.draw_size
    numbers[layout.drawn_count] = game.drawn_size
    for offset in range(table.players):
        other, start = _wrapped(table, seat + offset), layout.seats + offset * table.seat_width
        numbers[start] = game.hand_sizes[other]
        numbers[start + 2] = 1  # in play
        numbers[start + 3] = other == seat  # on the observer's side
        numbers[start + 4] = other == game.turn


@_compiled
def _write_counts(table: Table, counts: Array, numbers: Array) -> None:
    for card in range(table.kinds):
        numbers[card] = counts[card]


@_compiled
def _clear(numbers: Array) -> None:
    for index in range(len(numbers)):  # `numbers[:] = 0` is slower, and slow to compile
        numbers[index] = 0


# What Python calls


def _load_into_cache(typing_context: Any, game: Any, offset: Any) -> Any:
    """LLVM's hint that a record will soon be read at this byte. It changes no result."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.gep(builder.bitcast(arguments[0], voidptr_t), [arguments[1]])
        flags = [int32_t(0), int32_t(3), int32_t(1)]  # to read, to keep, data
        kind = FunctionType(VoidType(), [voidptr_t, int32_t, int32_t, int32_t])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [voidptr_t], kind)
        builder.call(hint, [address, *flags])

    return numba.void(game, numba.intp), generate


_is_plain_python = numba.config.DISABLE_JIT  # type: ignore[attr-defined]
_prefetch: Any = (lambda game, offset: None) if _is_plain_python else intrinsic(_load_into_cache)
_HANDS_START = GAME.fields["hands"][1]  # type: ignore[index]
_HAND_BYTES = GAME["hands"].itemsize // MAX_SEATS


@_compiled
def _fetch_ahead(table: Table, games: Array, index: int) -> None:
    """Start to load a later game. The games of a large batch do not fit in the CPU's cache."""
    later = games[min(index + 4, len(games) - 1)]
    for offset in range(0, _HANDS_START + table.players * _HAND_BYTES + 64, 64):
        _prefetch(later, offset)


def _entry(*arguments: Any) -> Callable[[_Function], _Function]:
    """Compile a function now, for these types alone, or load it from Numba's cache."""

    def compile_(function: Any) -> Any:
        try:
            return numba.njit(arguments, cache=True, **_OPTIONS)(function)
        except (RuntimeError, OSError):  # no folder for the cache can be written
            return numba.njit(arguments, **_OPTIONS)(function)

    return compile_


# The table comes in an array of one, since Numba takes long to find the type of a bare record.
_TABLE, _GAMES = numba.from_dtype(TABLE)[::1], numba.from_dtype(GAME)[::1]
_NUMBERS, _FLAGS = numba.intp[::1], numba.boolean[::1]


@_entry(_TABLE, _GAMES, numba.intp, numba.intp, numba.intp, _NUMBERS)
def deal(tables: Array, games: Array, index: int, starter: int, use: int, order: Array) -> bool:
    """Start a round in the `order` that this `use` of its key gave. False if no card can open."""
    table, game = tables[0], games[index]
    opener = dealt = table.players * table.hand_size
    while not table.opens[table.deck[order[opener]]]:
        opener += 1
        if opener == table.deck_size:
            return False

    _clear(game.discard_counts[:])
    for seat in range(table.players):
        game.hand_sizes[seat] = table.hand_size
        _clear(game.hands[seat])
    for position in range(dealt):
        game.hands[(starter + position) % table.players, table.deck[order[position]]] += 1
    # The cards above the opening card go under the pile.
    game.draw_size, position = table.deck_size - dealt - 1, opener
    for place in range(game.draw_size):
        position = position - 1 if position > dealt else table.deck_size - 1
        game.draw_pile[place] = table.deck[order[position]]
    game.discard_size = game.picked_size = game.passes = game.ply = game.plain_races = 0
    game.challengeable = game.has_just_called = game.has_next_order = False
    _clear_drawn(game)

    top = table.deck[order[opener]]
    _discard(game, top)
    game.color, game.turn, game.uses = table.color[top], starter, use + 1
    game.direction = -1 if table.reverses[top] else 1
    game.penalty = table.penalty[top] if table.opening_acts else 0
    if game.color == NONE:
        game.phase = CHOOSE_COLOR
    elif (table.skips[top] and table.opening_acts) or (table.reverses[top] and table.has_dealer):
        _end_turn(table, game)
    _prepare_next_action(table, game)
    return True


@_entry(_TABLE, _GAMES, _NUMBERS, numba.float32[:, ::1], _FLAGS, _FLAGS)
def take_steps(
    tables: Array, games: Array, steps: Array, rewards: Array, terminated: Array, truncated: Array
) -> None:
    """Take an open step in each game, and write the results into arrays of zeros."""
    for index in range(len(games)):
        table, game = tables[0], games[index]
        _fetch_ahead(table, games, index)
        _take_step(table, game, steps[index])
        terminated[index] = game.phase == OVER
        truncated[index] = game.phase != OVER and game.ply >= table.max_moves
        if game.phase == OVER and not game.hand_sizes[game.turn]:
            for seat in range(table.players):
                rewards[index, seat] = 1 if seat == game.turn else -1 / (table.players - 1)


@_entry(_TABLE, _GAMES, numba.float32[:, ::1], numba.int8[:, ::1], _NUMBERS)
def observe(tables: Array, games: Array, observations: Array, masks: Array, seats: Array) -> None:
    """Write what each game's acting seat sees and may do."""
    for index in range(len(games)):
        table, game = tables[0], games[index]
        _fetch_ahead(table, games, index)
        seats[index] = seat = _acting_seat(game)
        _write_observation(table, game, seat, observations[index])
        _write_mask(table, game, masks[index])
