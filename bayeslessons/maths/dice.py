"""The exact distribution of a handful of dice."""

from itertools import accumulate
from math import comb

from bayeslessons.maths.distribution import Distribution
from bayeslessons.maths.numbers import as_whole


def dice(count: int, sides: int = 6, keep: int | None = None) -> Distribution:
    """Return the distribution of the total of some dice, or of the highest so many."""
    count, sides = as_whole(count, "The number of dice", 1), as_whole(sides, "sides", 1)
    as_whole(count * sides, "Dice × sides", most=100_000)
    keep = count if keep is None else as_whole(keep, f"With {count:,} dice, keep", 1, count)
    ways = _ways_to_keep(count, sides, keep) if keep < count else _ways_to_total(count, sides)
    return Distribution(dict(enumerate(ways, keep)), checked=True)


def _ways_to_total(count: int, sides: int) -> list[int]:
    # The ways are the coefficients of ((1 - x^sides) / (1 - x))^count. Differentiating that
    # ties each coefficient to three earlier ones, and the second half mirrors the first.
    span = count * (sides - 1)
    ways = [0] * sides + [1]
    for k in range(1, span // 2 + 1):
        last = (k - 1 + count) * ways[-1]
        earlier = (k - sides - count * sides) * ways[-sides]
        earliest = (span + sides + 1 - k) * ways[-sides - 1]
        ways.append((last + earlier + earliest) // k)
    return ways[sides:] + ways[sides:][: span - span // 2][::-1]


def _ways_to_keep(count: int, sides: int, keep: int) -> list[int]:
    # Fix the lowest kept face, and how many dice beat it. Those are ordinary dice with `room`
    # sides, whose ways are the coefficients of (1 - x^room)^better / (1 - x)^better. The numerator
    # has few terms, and each division by 1 - x is one running sum, shared by all the faces.
    as_whole(count * sides * keep, "When some are dropped, dice × sides × keep", most=5_000_000)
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
