"""Reading numbers as they were typed, and deciding when fractions are still worth keeping."""

import math
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from numbers import Rational
from typing import Any

from bayeslessons.maths.kinds import Number, from_decimal, is_exact, readable

# Past any of these, logarithms take over from exact fractions.
MOST_EXACT = 2_000  # observations or new students
MOST_BITS = 300_000  # in one fraction: about 90,000 digits
MOST_TABLE_BITS = 500_000_000  # in all the fractions of one result


def as_typed(value: Any, what: str) -> Number:
    """Return the fraction that a person meant; a float that nobody would type stays a float.

    >>> as_typed(0.35, "x"), as_typed(1 / 3, "x"), as_typed(2**0.5, "x")
    (Fraction(7, 20), Fraction(1, 3), 1.4142135623730951)
    """
    if isinstance(value, Fraction):
        return value
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Decimal) and value.is_finite():
        return Fraction(value) if abs(value.adjusted()) < 300 else from_decimal(value)
    near = as_float(value, what)
    if value and not near:
        raise ValueError(f"{what} is {value}, which is too small for a float. Make it a Decimal.")
    # A float32 has half the digits, and only its own text knows which of them were typed.
    narrow = getattr(value, "itemsize", 8) < 8 and value.dtype.kind == "f"
    decimal = Decimal(str(value) if narrow else repr(near))
    if len(decimal.as_tuple().digits) <= (6 if narrow else 12):
        return Fraction(decimal)
    largest = 100 if narrow else 10**6
    simple = Fraction(near).limit_denominator(largest)
    if abs(simple.numerator) <= largest and value == float(simple):
        return simple
    return float(decimal)


def as_fraction(value: Any, what: str) -> Fraction:
    """Return the number as typed, taking a computed float at its printed digits."""
    number = as_typed(value, what)
    return number if isinstance(number, Fraction) else Fraction(repr(as_float(number, what)))


def as_float(value: Any, what: str) -> float:
    """Return a finite number as a float, or say that it is not one."""
    try:
        if not isinstance(value, str | bytes) and math.isfinite(value):
            return float(value)
    except (TypeError, ValueError):
        pass
    shown = repr(value) if isinstance(value, str) else value
    raise ValueError(f"{what} is {shown}, but it must be a finite number.")


def as_weights(
    table: Mapping[Any, Any], what: Callable[[Any], str], *, exact: bool = True
) -> list[Number]:
    """Return a table's values, which must be zero or more; what(key) names a bad one."""
    weights: list[Number] = []
    for key, value in table.items():
        if isinstance(value, float) and not exact and 0 <= value < math.inf:
            weights.append(value)
            continue
        weight = value if isinstance(value, int | Fraction) else as_typed(value, what(key))
        if weight < 0:
            raise ValueError(f"{what(key)} is {readable(value)}, but it cannot be negative.")
        if not is_exact(weight):
            exact = False  # one approximate weight settles it, so stop looking for fractions
        weights.append(weight)
    return weights


def as_whole(value: Any, what: str, least: int = 0, most: float = math.inf) -> int:
    """Return a whole number within its limits, or say what would work."""
    number = value if type(value) is int else as_typed(value, what)
    if isinstance(number, Decimal) or number % 1 or not least <= number <= most:
        span = f", {least:,} or more" if most == math.inf else f" from {least:,} to {most:,}"
        raise ValueError(f"{what} is {readable(value)}, but it must be a whole number{span}.")
    return int(number)


def fits(bits: int, count: int) -> bool:
    """Tell whether so many fractions, of so many bits each, are still quick to work with."""
    return bits <= MOST_BITS and bits * count <= MOST_TABLE_BITS


def whole_ratio(numbers: Iterable[Any]) -> tuple[list[int], int]:
    """Return fractions as numerators over one denominator.

    >>> whole_ratio([Fraction(1, 2), Fraction(1, 3)])
    ([3, 2], 6)
    """
    ratios = [number.as_integer_ratio() for number in numbers]
    common = math.lcm(*{below for _, below in ratios})
    return [above * (common // below) for above, below in ratios], common


def exact_ratio(numbers: list[Any]) -> tuple[list[int], int] | None:
    """Return whole_ratio(numbers), or None if they are approximate or it would be too large."""
    if set(map(type, numbers)) == {int}:
        return numbers, 1
    if not all(map(is_exact, numbers)):
        return None
    commons = accumulate({number.denominator for number in numbers}, math.lcm)
    small = all(fits(common.bit_length(), len(numbers)) for common in commons)
    return whole_ratio(numbers) if small else None
