"""Randomness as a value: portable, free to copy, and not predictable from the cards seen.

Saved games depend on every byte of this recipe, so it can never change:

- the key is the hex form of 32 bytes of SHAKE-256 over `uno-rules:<seed in decimal>`;
- use number `n`, from 0, reads little-endian 64-bit words of SHAKE-256 over `<key>:<n>`;
- a shuffle gives card `i` word `i` and sorts the cards by their words, keeping ties in order;
- a pick takes the first word modulo the number of cards;
- a plugin's shuffle is use 0 of the key `<key>:<n>:<ply>:<label>`, and does not count as a use;
- each answer of the hook `draw_count` counts as a use.
"""

import os
from collections.abc import Sequence
from hashlib import shake_256
from operator import itemgetter
from struct import unpack
from typing import TypeVar

import attrs

from .._integers import as_int
from .errors import ConfigError, quoted_number

_T = TypeVar("_T")


def resolve_seed(seed: int | None) -> int:
    """Check a seed and return it as an `int`. `None` takes 128 bits from the operating system."""
    if seed is None:
        return int.from_bytes(os.urandom(16))
    number = as_int(seed)
    if number is None or number.bit_length() > 1024:
        raise ConfigError(
            f"seed must be a whole number of at most 1,024 bits, not {quoted_number(seed)}"
        )
    return number


def key_of_seed(seed: int | None) -> str:
    """The key from which all of a match's randomness comes."""
    return shake_256(f"uno-rules:{resolve_seed(seed)}".encode()).hexdigest(32)


def random_bytes(key: str, use: int, words: int) -> bytes:
    """The first little-endian 64-bit words of one use of a key."""
    return shake_256(f"{key}:{use}".encode()).digest(8 * words)


@attrs.frozen
class Rng:
    """A random generator that never changes: each use gives the generator for the next."""

    key: str = attrs.field(repr=False)
    uses: int = 0

    @classmethod
    def from_seed(cls, seed: int | None) -> "Rng":
        return cls(key_of_seed(seed))

    def shuffle(self, cards: Sequence[_T]) -> tuple[tuple[_T, ...], "Rng"]:
        """Return the cards in a random order, and the next generator."""
        return self.shuffled(cards), self.used()

    def shuffled(self, cards: Sequence[_T]) -> tuple[_T, ...]:
        """Return the cards in the order of this use. The caller moves on with `used`."""
        if len(cards) < 2:
            return tuple(cards)
        words = unpack(f"<{len(cards)}Q", random_bytes(self.key, self.uses, len(cards)))
        order = sorted(range(len(cards)), key=words.__getitem__)
        return itemgetter(*order)(cards)  # type: ignore[no-any-return]

    def pick(self, cards: Sequence[_T]) -> tuple[_T, "Rng"]:
        """Return one of the cards at random, and the next generator."""
        word = int.from_bytes(random_bytes(self.key, self.uses, 1), "little")
        return cards[word % len(cards)], self.used()

    def used(self) -> "Rng":
        """The generator for the next use."""
        return Rng(self.key, self.uses + 1)

    def branch(self, ply: int, label: str) -> "Rng":
        """A separate generator for a plugin's shuffle, which leaves this one unused."""
        return Rng(f"{self.key}:{self.uses}:{ply}:{label}")
