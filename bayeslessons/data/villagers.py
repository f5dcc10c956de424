"""Aspden's village, and the three sets of rules that might have made it."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from bayeslessons.maths.dice import dice
from bayeslessons.maths.distribution import Distribution, independent, mixture
from bayeslessons.maths.numbers import as_whole

EDITIONS = ("first", "second", "third")
MOST_VILLAGERS = 1_000_000


class Villager(NamedTuple):
    """Two scores, each from 3 to 18."""

    strength: int
    intelligence: int


@cache
def _editions() -> tuple[Distribution, ...]:
    plain, gifted = dice(3), dice(4, keep=3)
    mixed = mixture([plain, gifted], weights=[9, 1])
    first = independent(plain, plain)
    third = mixture([first, independent(gifted, gifted)], weights=[9, 1])
    return tuple(pairs.map(Villager._make) for pairs in (first, independent(mixed, mixed), third))


def editions() -> dict[str, Distribution]:
    """Return each edition's distribution of villagers.

    >>> editions()["first"][18, 18]
    Fraction(1, 46656)
    """
    return dict(zip(EDITIONS, _editions(), strict=True))


def _java_random(seed: int) -> Callable[[int], int]:
    """Return nextInt of java.util.Random(seed), for bounds that are not powers of two."""
    multiplier, mask = 0x5DEECE66D, 2**48 - 1
    state = (as_whole(seed, "The seed", -(2**63), 2**63 - 1) ^ multiplier) & mask

    def below(bound: int) -> int:
        nonlocal state
        while True:
            state = (state * multiplier + 11) & mask
            bits = state >> 17
            value = bits % bound
            if bits - value + bound <= 2**31:  # the top few would favour small values
                return value

    return below


def true_edition(seed: int = 0) -> str:
    """Return the edition that made village(seed=seed).

    >>> true_edition(seed=3)
    'third'
    """
    return EDITIONS[_java_random(seed)(3)]


def village(size: int = 100, seed: int = 0) -> list[Villager]:
    """Return villagers rolled by the rules of one secret edition; seed 0 is the post's village.

    >>> village()[0]
    Villager(strength=13, intelligence=18)
    """
    size = as_whole(size, "The size of the village", most=MOST_VILLAGERS)
    below = _java_random(seed)
    edition = EDITIONS[below(3)]

    def score(gifted: bool) -> int:
        if not gifted:
            return below(6) + below(6) + below(6) + 3
        rolls = below(6), below(6), below(6), below(6)
        return sum(rolls) - min(rolls) + 3

    def villager() -> Villager:
        gifted = edition != "first" and below(10) == 0
        strength = score(gifted)
        if edition == "second":
            gifted = below(10) == 0
        return Villager(strength, score(gifted))

    return [villager() for _ in range(size)]
