"""What both environments share: dealing, whose step it is, rewards and rendering."""

import random
from collections.abc import Mapping
from typing import Any

from .._config.fields import read_value, read_word
from .._engine.draft import draft_of
from .._engine.state_fields import ROUND_OVER, Pile
from .._game.player_text import event_lines, table_lines
from .._game.starting import from_position, new_game
from .._game.state import State
from .._game.view import view_of
from .._rules.rules import Rules
from .._values.actions import Action, Deal
from .._values.errors import ConfigError, UnoError
from .._values.rng import Rng
from .._words.phrases import Narrator
from ..bots._turn_taking import acting_order
from ._encoding import Encoding, OpenSteps

RENDER_MODES = ["ansi", "human"]
_POSITION_KEYS = ("hands", "top", "color", "turn", "direction", "draw", "discard", "scores")


class Episodes:
    def __init__(self, rules: Rules | None, players: int, max_moves: int) -> None:
        self.encoding = Encoding(rules, players)
        self.max_moves = read_value(int, max_moves, "max_moves", (1, 10**9))
        self.state = new_game(rules, players, seed=0)
        self.has_begun = False
        self.deals = random.Random()

    def begin(self, seed: int | None, options: Mapping[str, Any] | None) -> None:
        """Deals and races have a generator each, so that no policy can change a later deal."""
        if seed is not None:
            self.deals = random.Random(f"deals:{int(seed)}")
        self.races = random.Random(self.deals.getrandbits(128) if seed is None else int(seed))
        self.game_seed = self.races.getrandbits(128)
        start = self._start(options or {})
        self.has_begun, self.last_ply = True, start.ply + self.max_moves
        self.enter(start)

    def _start(self, options: Mapping[str, Any]) -> State:
        """Other keys are ignored, as PettingZoo asks."""
        rules, players = self.state.rules, len(self.state.hands)
        start = options.get("state")
        if position := {key: options[key] for key in _POSITION_KEYS if key in options}:
            if not {"hands", "top"} <= position.keys():
                raise ConfigError("a position in options needs both 'hands' and 'top'")
            start = from_position(rules, **position, seed=self.game_seed)
        elif start is None:
            return new_game(rules, players, seed=self.game_seed)
        if not isinstance(start, State) or start.rules != rules or len(start.hands) != players:
            raise ConfigError(f"the start must be a State of these rules, with {players} players")
        if start.is_over:
            raise ConfigError("the start must be a match that is not over")
        return start

    def require_begun(self) -> None:
        if not self.has_begun:
            raise UnoError("call reset() first: no episode has begun")

    def enter(self, state: State) -> None:
        """Seats that could cut or catch are asked first, in a seeded order."""
        while state.phase == ROUND_OVER:
            state = self._dealt_again(state)
        self.state, self.queue = state, acting_order(state, self.races)
        # In a race, the seat on turn has the same chance as the others.
        if len(self.queue) > 1 and len(state.waiting) < 2:
            self.queue.sort(key=state.turn.__eq__)
        self.ask_next_seat()

    def _dealt_again(self, state: State) -> State:
        """From a key of its own, since a round's reshuffles would else decide the next deal."""
        draft = draft_of(state)
        draft._rng = Rng.from_seed(self.game_seed + (state.round << 128))
        return draft.freeze(State).apply(Deal(state.turn))

    def ask_next_seat(self) -> None:
        self.seat = self.queue.pop(0)
        self.view = view_of(self.state, self.seat)
        self.picked: Pile = ()
        self.steps: OpenSteps = self.encoding._open(self.view, ())

    def step(self, step: object) -> None:
        taken, steps = self.encoding._take(self.view, step, self.picked, self.steps)
        if isinstance(taken, tuple):
            self.picked, self.steps = taken, steps
        else:
            self.act(taken)

    def act(self, action: Action | None) -> None:
        if action:
            self.enter(self.state.apply(action))
        elif self.seat == self.state.turn:
            self.enter(self.state.apply(self.state.default_action()))
        else:
            self.ask_next_seat()

    @property
    def has_ended(self) -> bool:
        return bool(self.state.winners) or self.state.ply >= self.last_ply

    def reward(self, seat: int) -> float:
        winners, losers = len(self.state.winners), len(self.state.hands) - len(self.state.winners)
        if not winners or not losers:
            return 0.0
        return 1.0 if seat in self.state.winners else -winners / losers

    def render(self, mode: str | None, seat: int) -> str | None:
        if mode is None:
            raise UnoError("nothing to render: make the environment with render_mode='ansi'")
        view, narrator = self.state.view(seat), Narrator("player_{}".format)
        heading = f"Round {view.round}, as player_{seat} sees it:"
        text = "\n".join([*event_lines(view, narrator), heading, *table_lines(view, narrator)])
        if mode == "ansi":
            return text
        print(text, end="\n\n")
        return None


def read_render_mode(mode: object) -> str | None:
    return None if mode is None else read_word(RENDER_MODES, mode, "render_mode")


def restored(attributes: dict[str, Any]) -> Episodes:
    episodes = Episodes.__new__(Episodes)
    vars(episodes).update(attributes)
    return episodes
