"""From views to arrays and between actions and numbered steps, for an agent or for a policy."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

import attrs
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._engine.state_fields import Pile
from .._game.starting import new_game
from .._game.state import State
from .._game.view import View, steps_after
from .._integers import as_int
from .._ruleset import Rules
from .._text import short_repr
from .._values.actions import Action, Choice, ChooseColor, Deal, Play
from .._values.cards import MAX_CARDS, Card, Cards, to_cards
from .._values.errors import ConfigError, IllegalAction, PluginError, quoted_number
from ..bots import Bot
from ..bots._actions import due_call
from ._observations import Layout

_OPTION_STEPS = 16  # and what the plugins' `choice_steps` add
_MOST_CHOICE_STEPS = 10_000
_VERBS = ("finish", "decline", "draw", "pass", "challenge", "uno", "catch", "deal")
_INT8 = np.dtype(np.int8)

OpenSteps = dict[int, Card | Action | None]
"""The steps that a seat may take, each with the card that it picks or the action that it
completes. `decline` has `None`."""
Policy = Callable[[Any, Any], Any]


class Encoding:
    """The observations and the numbered steps of the environments, for one kind of table.

    An action may take several steps: a wild is one step for the card and one for its colour.
    The methods therefore take the cards that have been `picked` so far. Their `view` is a seat's,
    under any rules with the same observations and steps; another raises `ConfigError`.

    `rules` may also be a config for `Rules.from_dict`, or `None` for the default preset. A wrong
    config raises `ConfigError`, as does a number of players that the rules do not allow.

    Examples:
        >>> encoding = Encoding(players=2)
        >>> view = uno.from_position(None, ["W G1 G2", "B1"], top="R3").view(0)
        >>> [encoding.step_names[step] for step in encoding.mask(view).nonzero()[0]]
        ['card W', 'draw']
        >>> picked = encoding.take(view, encoding.step_names.index("card W"))
        >>> print(encoding.take(view, encoding.step_names.index("color green"), picked))
        0 play W color=green
    """

    step_names: tuple[str, ...]
    """The name of each step, by its number."""

    def __init__(self, rules: Rules | Mapping[str, Any] | None = None, players: int = 2) -> None:
        if isinstance(rules, Mapping):
            rules = Rules.from_dict(rules)
        start = new_game(rules, players, seed=0)  # it refuses a table that cannot play
        self._rules, self._players = start.rules, len(start.hands)
        self._layout = layout = Layout(self._rules, self._players)
        self.step_names = (
            *(f"card {card}" for card in layout.kinds),
            *(f"color {color}" for color in layout.colors),
            *_VERBS,
            *(f"choose seat +{offset}" for offset in range(players)),
            *(f"choose option {index}" for index in range(_option_count(self._rules))),
        )
        self._steps = {name: step for step, name in enumerate(self.step_names)}
        self._card_steps = layout.kinds
        self._option_steps = range(self._steps["choose option 0"], len(self.step_names))

    def observation(self, view: View, picked: Cards = ()) -> Any:
        """Turn a view into the `float32` vector that an agent observes.

        It raises `ConfigError` if the deck lacks a picked card.
        """
        seat, picked = self._seat_of(view), to_cards(picked)
        if unknown := [card for card in picked if card not in self._card_steps]:
            raise ConfigError(f"{unknown[0]} is picked, but the deck has no such card")
        return self._layout.observation(view, seat, picked)

    def mask(self, view: View, picked: Cards = ()) -> Any:
        """An `int8` vector with 1 for each step that leads on to a legal action, and else 0."""
        return self._mask_of(self._open_steps_of(view, to_cards(picked)))

    def take(self, view: View, step: int, picked: Cards = ()) -> Action | tuple[Card, ...] | None:
        """Give the action that a step completes, or `None` for `decline`.

        If more steps are needed, it gives the cards picked so far, to pass as `picked` with the
        next one. A masked step raises `IllegalAction`.
        """
        picked = to_cards(picked)
        taken, _ = self._take(step, self._open_steps_of(view, picked), view.legal_actions(), picked)
        return taken

    def steps(self, view: View, action: Action | None) -> tuple[int, ...]:
        """Find the steps that make an action, for instance to learn from a bot's moves.

        `None` stands for letting a chance out of turn go by. The steps of a play always call UNO
        when it is due. An action that is not legal in this view raises `IllegalAction`.
        """
        self._seat_of(view)
        legal = view.legal_actions()
        # The listed action tells which of a choice's words are cards.
        action = legal[legal.index(action)] if action in legal else action
        cards = self._cards_to_pick(action)
        steps = [self._card_steps.get(card, -1) for card in cards]
        if isinstance(action, Play):
            steps.append(self._last_step_of(action))
        else:
            last_steps = self._open_steps_of(view, cards)
            steps += [step for step, meaning in last_steps.items() if meaning == action]

        picked: Pile = ()
        for count, step in enumerate(steps, 1):
            taken = self.take(view, step, picked)
            if isinstance(taken, tuple):
                picked = taken
            elif count >= len(cards) and type(taken) is type(action):
                return tuple(steps[:count])
            else:
                break
        raise IllegalAction("bad_choice", f"{short_repr(str(action))} is not legal in this view")

    def observation_space(self) -> spaces.Box:
        """A new Gymnasium space that holds every result of `observation`."""
        return spaces.Box(0, MAX_CARDS, (self._layout.size,), np.float32)

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoding, (self._rules, self._players)

    def _seat_of(self, view: View) -> int:
        """The view's seat, once it is sure that this encoding was made for such a view."""
        if isinstance(view, View) and view.seat is not None and self._fits(view):
            return view.seat
        raise ConfigError(
            f"this encoding takes a seat's view of a table with {self._players} players, "
            "whose rules give the same observations and steps as its own"
        )

    def _fits(self, table: State | View) -> bool:
        """Whether this table has the observations and the steps of this encoding."""
        if len(table.hands) != self._players:
            return False
        if table.rules == self._rules:
            return True
        other = _cached_encoding(table.rules, self._players)
        has_same_parts = other._layout.optional_parts == self._layout.optional_parts
        return has_same_parts and other.step_names == self.step_names

    def _mask_of(self, open_steps: OpenSteps) -> NDArray[np.int8]:
        mask = bytearray(len(self.step_names))
        for step in open_steps:
            mask[step] = 1
        return np.frombuffer(mask, _INT8)

    def _open_steps_of(self, view: View, picked: Pile) -> OpenSteps:
        is_on_turn, legal = self._seat_of(view) == view.turn, view.legal_actions()
        return self._later_steps(legal, picked) if picked else self._first_steps(legal, is_on_turn)

    def _first_steps(self, legal: tuple[Action, ...], is_on_turn: bool) -> OpenSteps:
        """The steps with which one of these actions begins."""
        steps: OpenSteps = {}
        for action in legal:
            if type(action) is Play:
                card = action.cards[0]
                step = self._card_steps[card]
                is_complete = len(action.cards) == 1 and not action.color and step not in steps
                steps[step] = action if is_complete else card
            elif type(action) is Choice:
                self._add_choice(steps, action, ())
            elif type(action) is ChooseColor:
                steps[self._steps[f"color {action.color}"]] = action
            else:
                steps[self._steps[action._verb]] = action
        if legal and not is_on_turn:
            steps[self._steps["decline"]] = None
        return steps

    def _later_steps(self, legal: tuple[Action, ...], picked: Pile) -> OpenSteps:
        """The steps that go on to one of these actions from the cards picked."""
        following = steps_after(legal, picked)
        steps: OpenSteps = {self._card_steps[card]: card for card in following.cards}
        for play in following.plays:
            step = self._last_step_of(play)
            if play.uno or step not in steps:
                steps[step] = play
        for action in legal:
            if type(action) is Choice:
                self._add_choice(steps, action, picked)
        return steps

    def _last_step_of(self, play: Play) -> int:
        """The step that completes a play once its cards are picked; -1 for an unknown colour."""
        return self._steps.get(f"color {play.color}" if play.color else "finish", -1)

    def _cards_to_pick(self, action: Action | None) -> Pile:
        """The cards of a play, or those that a plugin's choice holds."""
        if isinstance(action, Choice):
            return tuple(
                arg for arg in action.args if type(arg) is Card and arg in self._card_steps
            )
        return action.cards if isinstance(action, Play) else ()

    def _add_choice(self, steps: OpenSteps, choice: Choice, picked: Pile) -> None:
        """Add the next step of a plugin's choice, if it begins with the cards picked.

        Its cards are picked first. It ends with the step for its seat if it names just one and
        that step is free, or else with the first free option.
        """
        cards = self._cards_to_pick(choice)
        if cards[: len(picked)] != picked:
            return
        if len(cards) > len(picked):
            next_card = cards[len(picked)]
            steps[self._card_steps[next_card]] = next_card
            return
        candidates: Iterable[int] = self._option_steps
        match [arg for arg in choice.args if arg not in cards]:
            case [int(seat)]:
                offset = (seat - choice.seat) % self._players
                candidates = [self._steps[f"choose seat +{offset}"], *candidates]
        free = next((step for step in candidates if step not in steps), None)
        if free is None:
            raise PluginError(
                f"a seat is offered more than {len(self._option_steps)} choices that no seat or "
                f"card tells apart, such as '{choice}'; raise the plugin's `choice_steps`"
            )
        steps[free] = choice

    def _take(
        self, step: Any, open_steps: OpenSteps, legal: tuple[Action, ...], picked: Pile
    ) -> tuple[Action | Pile | None, OpenSteps]:
        """Return the result of `take`, and the steps that are open if more are needed."""
        if (number := as_int(step)) is None:
            raise IllegalAction(
                "wrong_type", f"a step is a whole number, not {quoted_number(step)}"
            )
        if number not in open_steps:
            message = f"{short_repr(number)} is masked; choose from {sorted(open_steps)}"
            raise IllegalAction("bad_choice", message)
        meaning = open_steps[number]
        if not isinstance(meaning, Card):
            return meaning, {}
        picked = (*picked, meaning)
        open_steps = self._later_steps(legal, picked)
        play = open_steps.get(self._steps["finish"])
        if isinstance(play, Play) and len(open_steps) == 1:  # nothing could be added to it
            return play, {}
        return picked, open_steps


_cached_encoding = lru_cache(maxsize=32)(Encoding)


def _option_count(rules: Rules) -> int:
    for plugin in rules.plugins:
        if type(added := plugin.choice_steps) is not int or not 0 <= added <= _MOST_CHOICE_STEPS:
            raise PluginError(
                f"the `choice_steps` of variant {plugin.name!r} must be a whole number from 0 to "
                f"{_MOST_CHOICE_STEPS:,}, not {short_repr(added)}"
            )
    return _OPTION_STEPS + sum(plugin.choice_steps for plugin in rules.plugins)


def check_encodable(view: View) -> None:
    """Make a view's observation and mask, so that the test kit meets any error in that."""
    if len(view.hands) in view.rules.player_counts:  # no seat joins an environment
        encoding = _cached_encoding(view.rules, len(view.hands))
        encoding.observation(view)
        encoding.mask(view)


def policy_bot(policy: Policy) -> "_PolicyBot":
    """Make a bot of a policy that was trained in one of the environments.

    The policy is a function of an observation and a mask that returns a step's number; anything
    that cannot be called raises `ConfigError`. It is asked for every step, also where only one is
    open, and the bot's `act(view)` raises `IllegalAction` if it takes a masked one. The bot can go
    straight into the `bots` of `simulate`, or the `opponents` of an environment.

    Examples:
        >>> bot = policy_bot(lambda observation, mask: mask.argmax())
        >>> print(bot.act(uno.from_position(None, ["R1 G2 G4", "B1"], top="R3").view(0)))
        0 play R1
    """
    if not callable(policy):
        raise ConfigError(
            f"a policy is a function of an observation and a mask, not {short_repr(policy)}"
        )
    return _PolicyBot(policy)


@attrs.frozen
class _PolicyBot:
    """A bot, and also a factory that gives this same bot for any seed."""

    policy: Policy

    def act(self, view: View) -> Action | None:
        """Ask the policy for steps until they make an action, or decline."""
        legal = view.legal_actions()
        if not legal:
            return None
        # The environments deal and call UNO by themselves, so no policy has learnt to.
        if isinstance(legal[0], Deal):
            return legal[0]
        if call := due_call(view.exposed, legal):
            return call
        encoding = _cached_encoding(view.rules, len(view.hands))
        taken: Action | tuple[Card, ...] | None = ()
        while isinstance(taken, tuple):
            step = self.policy(encoding.observation(view, taken), encoding.mask(view, taken))
            taken = encoding.take(view, step, taken)
        return taken

    def __call__(self, seed: int) -> Bot:
        return self

    @property
    def __name__(self) -> str:
        """What a simulation's report calls the bot."""
        return str(getattr(self.policy, "__name__", "policy"))

    def __reduce__(self) -> tuple[Any, ...]:
        return policy_bot, (self.policy,)
