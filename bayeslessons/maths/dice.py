"""The exact distribution of a handful of dice."""

from itertools import accumulate
from math import comb
from operator import add, sub

from bayeslessons.maths.distribution import Distribution
from bayeslessons.maths.numbers import as_whole

MOST_DICE = 10_000
MOST_FACES = 100_000  # dice × sides
MOST_KEPT_FACES = 5_000  # kept dice × sides, when some are dropped


def dice(count: int, sides: int = 6, keep: int | None = None) -> Distribution:
    """Return the distribution of the total of some dice, or of the highest so many.

    >>> dice(3)[18], dice(4, keep=3)[18]
    (Fraction(1, 216), Fraction(7, 432))
    """
    count = as_whole(count, "The number of dice", 1, MOST_DICE)
    sides = as_whole(sides, f"With {count:,} dice, the number of sides", 1, MOST_FACES // count)
    keep = count if keep is None else as_whole(keep, f"With {count:,} dice, keep", 1, count)
    if keep == count:
        ways = _ways_to_total(count, sides)
    else:
        as_whole(keep * sides, "When dice are dropped, keep × sides", 1, MOST_KEPT_FACES)
        ways = _ways_to_keep(count, sides, keep)
    return Distribution._of(dict(enumerate(ways, keep)), exact=True, total=sides**count)


def _ways_to_total(count: int, sides: int) -> list[int]:
    # The ways are the coefficients of ((1 - x^sides) / (1 - x))^count. Differentiating that
    # ties each coefficient to three earlier ones, and the second half mirrors the first.
    span = count * (sides - 1)
    ways = [0] * sides + [1]
    for k in range(1, span // 2 + 1):
        ways.append(
            (
                (k - 1 + count) * ways[-1]
                + (k - sides - count * sides) * ways[-sides]
                + (span + sides + 1 - k) * ways[-sides - 1]
            )
            // k
        )
    half = ways[sides:]
    return half + half[: span + 1 - len(half)][::-1]


def _ways_to_keep(count: int, sides: int, keep: int) -> list[int]:
    # Fix the lowest kept face. Each kept die shows that face or beats it, and the dice that beat
    # it are ordinary dice with fewer sides. Adding one of those is a moving sum over the totals.
    dropped = count - keep
    choices = [
        (comb(count, rest), comb(rest - 1, dropped)) for rest in range(dropped + 1, count + 1)
    ]
    ways = [0] * (keep * (sides - 1) + 1)
    for lowest in range(1, sides + 1):
        room, all_below = sides - lowest, (lowest - 1) ** (dropped + 1)
        padding = [0] * room
        rest_ways = lowest**dropped  # for the dice that don't beat it, with few enough below it
        excess: list[int] = []
        for which_rest, which_below in choices:
            rest_ways = rest_ways * lowest - which_below * all_below
            if excess:
                sums = list(accumulate(excess + padding))[:-1]
                excess = list(map(sub, sums, padding + sums))
            excess.insert(0, which_rest * rest_ways)
        start = keep * (lowest - 1)
        ways[start : start + len(excess)] = map(add, ways[start:], excess)
    return ways
