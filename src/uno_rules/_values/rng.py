"""Randomness as a value: portable, free to copy, and not predictable from the cards seen.

Saved games depend on every byte of this recipe, so it can never change:

- the key is the hex form of 32 bytes of SHAKE-256 over `uno-rules:<seed in decimal>`;
- use number `n`, from 0, reads little-endian 64-bit words of SHAKE-256 over `<key>:<n>`;
- a shuffle gives card `i` word `i` and sorts the cards by their words, keeping ties in order;
- a pick takes the first word modulo the number of cards;
- a variant's shuffle is use 0 of the key `<key>:<n>:<ply>:<label>`, and does not count as a use.
"""

import os
from collections.abc import Sequence
from hashlib import shake_256
from struct import unpack
from typing import TypeVar

import attrs

from .._util.integers import as_int, number_repr
from .errors import ConfigError

_T = TypeVar("_T")


def resolve_seed(seed: int | None) -> int:
    """The seed itself, or 128 bits from the operating system for `None`."""
    if seed is None:
        return int.from_bytes(os.urandom(16))
    number = as_int(seed)
    if number is None or number.bit_length() > 1024:
        raise ConfigError(
            f"seed must be a whole number of at most 1,024 bits, not {number_repr(seed)}"
        )
    return number


@attrs.frozen
class Rng:
    key: str = attrs.field(repr=False)
    uses: int = 0

    @classmethod
    def from_seed(cls, seed: int | None) -> "Rng":
        return cls(shake_256(f"uno-rules:{resolve_seed(seed)}".encode()).hexdigest(32))

    def shuffle(self, cards: Sequence[_T]) -> tuple[tuple[_T, ...], "Rng"]:
        return self.shuffled(cards), self.used()

    def shuffled(self, cards: Sequence[_T]) -> tuple[_T, ...]:
        """The order that this use gives. The caller moves on with `used`."""
        if len(cards) < 2:
            return tuple(cards)
        order = sorted(range(len(cards)), key=self._words(len(cards)).__getitem__)
        return tuple(map(cards.__getitem__, order))

    def pick(self, cards: Sequence[_T]) -> tuple[_T, "Rng"]:
        return cards[self._words(1)[0] % len(cards)], self.used()

    def used(self) -> "Rng":
        return Rng(self.key, self.uses + 1)

    def branch(self, ply: int, label: str) -> "Rng":
        return Rng(f"{self.key}:{self.uses}:{ply}:{label}")

    def _words(self, count: int) -> tuple[int, ...]:
        digest = shake_256(f"{self.key}:{self.uses}".encode()).digest(8 * count)
        return unpack(f"<{count}Q", digest)
