"""The exact distribution of a handful of dice."""

from itertools import accumulate
from math import comb

from bayeslessons.maths.distribution import Distribution
from bayeslessons.maths.numbers import as_whole

MOST_DICE = 10_000
MOST_FACES = 100_000  # dice × sides
MOST_POOL = 1_000  # dice, when some are dropped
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
        as_whole(count, "When dice are dropped, the number of dice", 1, MOST_POOL)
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
    # Fix the lowest kept face, and how many dice beat it. Those are ordinary dice with `room`
    # sides, whose ways are the coefficients of (1 - x^room)^better / (1 - x)^better. The numerator
    # has few terms, and each division by 1 - x is one running sum, shared by all the faces.
    dropped = count - keep
    all_below = [below ** (dropped + 1) for below in range(sides)]
    rest_ways = [(below + 1) ** dropped for below in range(sides)]
    numerator = [(-1) ** i * comb(keep, i) for i in range(keep + 1)]
    ways = [0] * (keep * sides)
    for better in reversed(range(keep)):
        ways, numerator = list(accumulate(ways)), list(accumulate(numerator[:-1]))
        which_better, which_below = comb(count, better), comb(count - better - 1, dropped)
        for below in range(sides):  # the faces under the lowest kept one
            # The rest of the dice don't beat that face, and no more than `dropped` are below it.
            rest_ways[below] = rest_ways[below] * (below + 1) - which_below * all_below[below]
            rolls = which_better * rest_ways[below]
            place, room = keep * below + better, sides - below - 1
            for term in numerator:
                ways[place] += term * rolls
                place += room
    return ways[: keep * (sides - 1) + 1]
