"""Numbers that mean what was typed, and logarithms for those that fractions cannot hold."""

import math
from collections.abc import Callable, Iterable, Mapping
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

Number = Fraction | float
NEVER = -math.inf  # the logarithm of a chance of zero
MOST_EXACT = 2_000  # observations or new students; past this, logarithms take over
LONG = 10**40


class LongFraction(Fraction):
    """A fraction with too many digits to read, which prints as a decimal.

    >>> LongFraction(2, 3 * 10**5000)
    ≈ 6.66667e-5001
    """

    __slots__ = ()

    def __repr__(self) -> str:
        return f"≈ {self:.6g}"

    __str__ = __repr__

    def __format__(self, spec: str, /) -> str:
        if not spec:
            return str(self)
        if not self or 1e-300 < abs(self) < 1e300:
            return format(float(self), spec)
        return format(decimal_from_log(log(abs(self))).copy_sign(-1 if self < 0 else 1), spec)


class TinyChance(LongFraction):
    """An approximate chance that is too small for a float, and still not zero."""

    __slots__ = ()


def readable(value: Number) -> Number:
    """Return the value in a form that can be printed, however many digits it has."""
    long = isinstance(value, Fraction) and max(abs(value.numerator), value.denominator) >= LONG
    return LongFraction(value) if long else value


def _stay_readable(name: str) -> Callable[..., Any]:
    return lambda *operands: readable(getattr(Fraction, name)(*operands))


for _name in "add radd sub rsub mul rmul truediv rtruediv pow neg abs".split():  # noqa: SIM905
    setattr(LongFraction, f"__{_name}__", _stay_readable(f"__{_name}__"))


def as_typed(value: Any, what: str) -> Number:
    """Return the fraction that a person meant; a float that nobody would type stays a float.

    >>> as_typed(0.35, "x"), as_typed(1 / 3, "x"), as_typed(2**0.5, "x")
    (Fraction(7, 20), Fraction(1, 3), 1.4142135623730951)
    """
    if isinstance(value, Fraction):
        return value
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    near = as_float(value, what)
    if isinstance(value, Decimal):
        return Fraction(value)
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
    return number if isinstance(number, Fraction) else Fraction(repr(number))


def as_float(value: Any, what: str) -> float:
    """Return a finite number as a float, or say that it is not one."""
    try:
        if not isinstance(value, str | bytes) and math.isfinite(value):
            return float(value)
    except (TypeError, ValueError):
        pass
    raise ValueError(f"{what} is {value!r}, but it must be a finite number.")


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
        if weight.as_integer_ratio()[0] < 0:
            raise ValueError(f"{what(key)} is {value}, but it cannot be negative.")
        if not is_exact(weight):
            exact = False  # one approximate weight settles it, so stop looking for fractions
        weights.append(weight)
    return weights


def as_whole(value: Any, what: str, least: int = 0, most: float = math.inf) -> int:
    """Return a whole number within its limits, or say what would work."""
    number = value if type(value) is int else as_typed(value, what)
    if number != int(number) or not least <= number <= most:
        span = f", {least:,} or more" if most == math.inf else f" from {least:,} to {most:,}"
        raise ValueError(f"{what} is {value}, but it must be a whole number{span}.")
    return int(number)


def is_exact(number: Number) -> bool:
    """Tell an exact fraction from an approximation."""
    return type(number) is not TinyChance and not isinstance(number, float)


def whole_ratio(numbers: Iterable[Any]) -> tuple[list[int], int]:
    """Return fractions as numerators over one denominator.

    >>> whole_ratio([Fraction(1, 2), Fraction(1, 3)])
    ([3, 2], 6)
    """
    ratios = [number.as_integer_ratio() for number in numbers]
    common = math.lcm(*{below for _, below in ratios})
    return [above * (common // below) for above, below in ratios], common


def find_key(mapping: Mapping[Any, Any], key: Any) -> Any:
    """Return the mapping's own spelling of a key, so that 0.1 finds 1/10; else the key itself."""
    if key in mapping or isinstance(key, int | str | tuple):
        return key
    try:
        near = float(key)
        spellings = (as_typed(key, "key"), near, Fraction(f"{near:.15g}"))
    except (TypeError, ValueError, OverflowError):
        return key
    return next((spelling for spelling in spellings if spelling in mapping), key)


def log_ratio(above: int, below: int) -> float:
    """Return log(above / below), even where the quotient is too small or large for a float."""
    if not above:
        return NEVER
    shift = above.bit_length() - below.bit_length()
    if abs(shift) < 1000:
        return math.log(above / below)
    scaled = (above << max(-shift, 0)) / (below << max(shift, 0))
    return math.log(scaled) + shift * math.log(2)


def log(number: Number) -> float:
    """Return the natural logarithm of a weight; that of zero is minus infinity."""
    if isinstance(number, float):
        return math.log(number) if number else NEVER
    return log_ratio(number.numerator, number.denominator)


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
    halvings, rest = divmod(-logarithm, math.log(2))
    above, below = math.exp(-rest).as_integer_ratio()
    return TinyChance(above, below << int(halvings))


def decimal_from_log(logarithm: float) -> Decimal:
    """Return a number of any size as a Decimal, for printing."""
    return Context(prec=12, Emin=MIN_EMIN, Emax=MAX_EMAX).exp(Decimal(logarithm))


def running_sum(terms: Any) -> Any:
    """Return 0 and the running totals of a numpy array's rows, without piling up rounding error."""
    import numpy as np

    # Multiples of 1/1024 add up exactly; what is left of each term is too small to do harm.
    coarse = np.round(terms * 1024) / 1024
    fine = np.subtract(terms, coarse, where=terms != NEVER, out=np.zeros_like(terms))
    totals = np.zeros((len(terms) + 1, *terms.shape[1:]))
    np.add(coarse.cumsum(axis=0, out=coarse), fine.cumsum(axis=0, out=fine), out=totals[1:])
    return totals
