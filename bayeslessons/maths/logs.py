"""Logarithms, for chances that fractions and floats cannot hold."""

import math
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, cast

from bayeslessons.maths.kinds import WIDE, Number, TinyChance, is_exact

NEVER = -math.inf  # the logarithm of a chance of zero


def log_ratio(above: int, below: int) -> float:
    """Return log(above / below), even where the quotient is too small or large for a float."""
    if not above:
        return NEVER
    shift = above.bit_length() - below.bit_length()
    if abs(shift) < 2:
        return math.log1p((above - below) / below)  # keeps every digit of a ratio close to 1
    if abs(shift) < 1000:
        return math.log(above / below)
    scaled = (above << max(-shift, 0)) / (below << max(shift, 0))
    return math.log(scaled) + shift * math.log(2)


def log(number: Number) -> float:
    """Return the natural logarithm of a weight; that of zero is minus infinity."""
    if isinstance(number, float):
        return math.log(number) if number else NEVER
    if isinstance(number, Decimal):
        return float(WIDE.ln(number))
    return log_ratio(number.numerator, number.denominator)


def log_ratios(weights: list[Number]) -> list[float]:
    """Return the logarithm of each weight over the largest."""
    # Dividing first keeps the digits in which two tiny, similar weights differ.
    top = max(weights)
    if all(map(is_exact, weights)):
        above, below = top.as_integer_ratio()
        ratios = [weight.as_integer_ratio() for weight in weights]
        return [log_ratio(a * below, b * above) for a, b in ratios]
    safe = 1e-280 if top < 1e20 else math.inf  # so that the quotient is an ordinary float
    return [math.log(w / top) if w > safe else log(w) - log(top) for w in weights]


def log_sum(logs: Iterable[float]) -> float:
    """Add numbers that are given as logarithms, and return the logarithm of their sum."""
    logs = list(logs)
    top = max(logs, default=NEVER)
    return top if top == NEVER else top + math.log(math.fsum([math.exp(x - top) for x in logs]))


def from_log(logarithm: float) -> Number:
    """Return the chance with this logarithm, without letting it round to zero.

    >>> from_log(-10_000)
    ≈ 1.13548e-4343
    """
    if logarithm > -700 or logarithm == NEVER:
        return math.exp(min(logarithm, 0))
    tens, rest = divmod(logarithm, math.log(10))
    return cast(float, TinyChance(f"{math.exp(rest)}e{int(tens)}"))


def running_sum(terms: Any) -> Any:
    """Return 0 and the running totals of a numpy array's rows, without piling up rounding error."""
    import numpy as np

    # Multiples of 2^-22 add up exactly; what is left of each term is too small to do harm.
    coarse = np.round(terms * 2**22) / 2**22
    fine = np.subtract(terms, coarse, where=terms != NEVER, out=np.zeros_like(terms))
    totals = np.zeros((len(terms) + 1, *terms.shape[1:]))
    np.add(coarse.cumsum(axis=0, out=coarse), fine.cumsum(axis=0, out=fine), out=totals[1:])
    return totals
