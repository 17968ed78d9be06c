"""`batch_env`: many single rounds side by side, stepped with arrays."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._game.starting import new_game
from .._plugins.variant import Variant
from .._ruleset import Rules
from .._text import short_repr
from .._upgrades import release_1_2
from .._values.errors import ConfigError, IllegalAction, UnoError
from .._values.json_data import read_value
from .._values.rng import resolve_seed
from ._encoding import Encoding
from ._episodes import Episodes, read_max_moves

if TYPE_CHECKING:
    from ._compiled import CompiledGames

Array = NDArray[Any]

_MAX_SIZE = 1_000_000
_COMPILED_RULES = ("stacking", "jump_in", "multi_play", "seven_zero", "draw_until_playable")


def batch_env(
    rules: Rules | Mapping[str, Any], players: int, size: int, *, max_moves: int = 100_000
) -> "BatchEnv":
    """Make an environment that plays many single rounds side by side, for self-play.

    The presets `default` and `classic` run on a compiled kernel, with any of `stacking`,
    `jump_in`, `multi_play`, `seven_zero` and `draw_until_playable`. The first such call on a
    machine compiles it, which takes some seconds. Other rules give the same arrays from a loop
    over the engine, which is much slower. Call `reset` first.

    `size` is the number of games, from 1 to 1,000,000. The other arguments are those of
    [`env`][uno_rules.pettingzoo.env]. A wrong one raises `ConfigError`, as do rules that lack
    `max_rounds = 1`.

    Examples:
        >>> games = batch_env({"preset": "classic", "max_rounds": 1}, players=2, size=64)
        >>> batch = games.reset(seed=1)
        >>> while not batch.terminated.any():
        ...     batch = games.step(batch.mask.argmax(axis=1))
        >>> batch.observation.shape, batch.mask.shape, batch.rewards.shape
        ((64, 405), (64, 84), (64, 2))
    """
    return BatchEnv(rules, players, size, max_moves=max_moves)


@attrs.frozen(kw_only=True, eq=False)
class Batch:
    """What a `BatchEnv` shows after a reset or a step. The first index of each array is the game.

    A game that ends is dealt again at once. Its `rewards`, `terminated` and `truncated` are then
    those of the old round, and the rest is of the new one. No later step changes these arrays.
    """

    observation: NDArray[np.float32]
    """What the seat whose step it is observes."""
    mask: NDArray[np.int8]
    """For each step's number, 1 if that seat may take it and else 0. No row is all zeros."""
    seat: NDArray[np.intp]
    """The seat whose step it is."""
    rewards: NDArray[np.float32]
    """By seat: 1 for a winner, an equal share of the loss for the others, and 0 if nobody won."""
    terminated: NDArray[np.bool_]
    """Whether the last step ended the round."""
    truncated: NDArray[np.bool_]
    """Whether the last step reached `max_moves` and did not end the round."""


class BatchEnv:
    """Many single rounds side by side, from [`batch_env`][uno_rules.pettingzoo.batch_env]."""

    encoding: Encoding
    """The observations and steps that this environment uses."""
    size: int
    """The number of games."""

    def __init__(
        self,
        rules: Rules | Mapping[str, Any],
        players: int,
        size: int,
        *,
        max_moves: int = 100_000,
    ) -> None:
        self.encoding = Encoding(rules, players)
        self.size = read_value(int, size, "size", (1, _MAX_SIZE))
        self._max_moves = read_max_moves(max_moves)
        if (rounds := self.encoding._rules.options.max_rounds) != 1:
            raise ConfigError(
                "batch_env plays single rounds, so the rules need max_rounds = 1, "
                f"but it is {rounds or 'unset'}"
            )
        self._games = self._make_games(all(map(_is_compiled, self.encoding._rules.plugins)))
        self._next_seeds: list[int] = []  # by game, the seed of its next round
        self._mask: Array | None = None  # a copy of the last one, which the caller may change

    @property
    def compiled(self) -> bool:
        """Whether the games run on the compiled kernel, and not as a loop over the engine."""
        return not isinstance(self._games, EngineGames)

    def reset(self, seed: int | None = None) -> Batch:
        """Deal a new round in every game.

        Round `k` of game `i`, both counted from 0, is dealt as by `new_game` with the seed
        `seed + i + k * size`. With `None`, the first reset takes a seed from the operating system,
        and a later one deals each game its next round. A wrong seed raises `ConfigError`.
        """
        if seed is not None or not self._next_seeds:
            first = resolve_seed(seed)
            self._next_seeds = list(range(first, first + self.size))
        return self._deal_and_observe(range(self.size), self._blank_batch())

    def step(self, steps: ArrayLike) -> Batch:
        """Take one step in every game, by its number, and deal again in those that end.

        Raises:
            IllegalAction: If any step is masked. No game changes then.
            UnoError: Before the first `reset`, or if `steps` is not one whole number for each game.
        """
        batch = self._blank_batch()
        self._games.step(self._read_steps(steps), batch.rewards, batch.terminated, batch.truncated)
        (ended,) = (batch.terminated | batch.truncated).nonzero()
        return self._deal_and_observe(ended.tolist(), batch)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_games": self._games.to_pickle()}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        stored = release_1_2.upgrade_batch(stored)
        vars(self).update(stored)
        self._games = self._make_games(compiled=isinstance(stored["_games"], dict))
        self._games.load_pickle(stored["_games"])

    def _make_games(self, compiled: bool) -> "EngineGames | CompiledGames":
        if not compiled:
            return EngineGames(self.encoding, self.size, self._max_moves)
        from ._compiled import CompiledGames  # this imports Numba and loads the kernel

        return CompiledGames(self.encoding, self.size, self._max_moves)

    def _blank_batch(self) -> Batch:
        """New arrays for the games to write into. The results are those of games that go on."""
        size, encoding = self.size, self.encoding
        return Batch(
            observation=np.empty((size, encoding._layout.size), np.float32),
            mask=np.empty((size, len(encoding.step_names)), np.int8),
            seat=np.empty(size, np.intp),
            rewards=np.zeros((size, encoding._players), np.float32),
            terminated=np.zeros(size, bool),
            truncated=np.zeros(size, bool),
        )

    def _deal_and_observe(self, games: Iterable[int], batch: Batch) -> Batch:
        """Deal each of these games its next round, and then complete the batch."""
        for game in games:
            self._games.deal(game, self._next_seeds[game])
            self._next_seeds[game] += self.size
        self._games.observe(batch.observation, batch.mask, batch.seat)
        self._mask = batch.mask.copy()
        return batch

    def _read_steps(self, given: ArrayLike) -> Array:
        """Return the steps as an array, once it is sure that each game has one that is open."""
        if self._mask is None:
            raise UnoError("call reset() first: no round has been dealt")
        wanted = f"steps must be {self.size} whole numbers, one for each game"
        try:
            steps = np.asarray(given)
        except ValueError:  # nested lists of several lengths
            raise UnoError(f"{wanted}, not {short_repr(given)}") from None
        if steps.shape != (self.size,) or steps.dtype.kind not in "iu":
            raise UnoError(f"{wanted}, not an array of {steps.dtype} with the shape {steps.shape}")

        numbers = steps.astype(np.intp)
        with suppress(ValueError):  # for a number that is no step
            cells = np.ravel_multi_index((np.arange(self.size), numbers), self._mask.shape)
            if np.count_nonzero(self._mask.take(cells)) == self.size:
                return numbers
        open_steps = [row.nonzero()[0].tolist() for row in self._mask]
        game = next(game for game, step in enumerate(steps) if step not in open_steps[game])
        message = f"{steps[game]} is masked in game {game}; choose from {open_steps[game]}"
        raise IllegalAction("bad_choice", message)


def _is_compiled(plugin: Variant) -> bool:
    """Whether the kernel plays this plugin. A user's plugin may have a bundled one's name."""
    is_bundled = type(plugin).__module__ == f"uno_house_rules.{plugin.name}"
    return is_bundled and plugin.name in _COMPILED_RULES


class EngineGames:
    """The methods of `CompiledGames` for any rules, as a loop over the engine."""

    def __init__(self, encoding: Encoding, size: int, max_moves: int) -> None:
        self._encoding = encoding
        self._games = [Episodes(encoding, max_moves) for _ in range(size)]

    def deal(self, index: int, seed: int) -> None:
        start = new_game(self._encoding._rules, self._encoding._players, seed=seed)
        self._games[index].begin(seed, {"state": start})

    def step(self, steps: Array, rewards: Array, terminated: Array, truncated: Array) -> None:
        for index, (game, step) in enumerate(zip(self._games, steps.tolist(), strict=True)):
            game.step(step)
            if game.has_ended:
                rewards[index] = [game.reward(seat) for seat in range(self._encoding._players)]
                terminated[index], truncated[index] = game.state.is_over, not game.state.is_over

    def observe(self, observations: Array, masks: Array, seats: Array) -> None:
        for index, game in enumerate(self._games):
            observations[index] = game.observation(game.seat)
            masks[index] = self._encoding._mask_of(game.open_steps)
            seats[index] = game.seat

    def to_pickle(self) -> list[dict[str, Any]]:
        return [vars(game) for game in self._games]

    def load_pickle(self, stored: list[dict[str, Any]]) -> None:
        self._games = [Episodes.from_pickle(game) for game in stored]
