"""Numbers that mean what was typed, and logarithms for those that fractions cannot hold."""

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from itertools import accumulate
from numbers import Rational
from typing import Any, TypeVar, cast

T = TypeVar("T")
Number = Fraction | float  # a TinyChance stands in for a float
NEVER = -math.inf  # the logarithm of a chance of zero
LONG = 10**40
WIDE = Context(prec=28, Emin=MIN_EMIN, Emax=MAX_EMAX)  # decimals of any size

# Past any of these, logarithms take over from exact fractions.
MOST_EXACT = 2_000  # observations or new students
MOST_BITS = 300_000  # in one fraction: about 90,000 digits
MOST_TABLE_BITS = 500_000_000  # in all the fractions of one result


class TypedFraction(Fraction):
    """A fraction that is compared with a decimal as typed; Python finds 1/10 less than 0.1.

    >>> Fraction(1, 10) >= 0.1, TypedFraction(1, 10) >= 0.1
    (False, True)
    """

    __slots__ = ()

    def __repr__(self) -> str:
        return repr(Fraction(self))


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
        return format(as_decimal(self), spec)


class TinyChance(Decimal):
    """An approximate chance that is too small for a float, and still not zero.

    >>> TinyChance("1e-400") * 0.5, TinyChance("1e-400") / TinyChance("4e-400")
    (≈ 5.00000e-401, 0.25)
    """

    __slots__ = ()

    def __repr__(self) -> str:
        return f"≈ {self:.5e}"

    __str__ = __repr__

    def __format__(self, spec: str, /) -> str:  # type: ignore[override]
        return super().__format__(spec) if spec else str(self)


def readable(value: T) -> T | LongFraction:
    """Return the value in a form that can be printed, however many digits it has."""
    if isinstance(value, int | Fraction) and max(abs(value.numerator), value.denominator) >= LONG:
        return LongFraction(value)
    return value


def as_decimal(number: Any) -> Decimal:
    """Return a number of any size as a Decimal, to 28 digits."""
    if not isinstance(number, Rational):
        return Decimal(number if isinstance(number, Decimal) else float(number))
    above, below = int(number.numerator), int(number.denominator)
    spare = [max(whole.bit_length() - 200, 0) for whole in (above, below)]
    leading = WIDE.divide(above >> spare[0], below >> spare[1])
    return WIDE.multiply(leading, WIDE.power(2, spare[0] - spare[1]))


def from_decimal(number: Decimal) -> float:
    """Return a Decimal as a float, or as a TinyChance if no float can hold it."""
    fits = not number or abs(number.adjusted()) < 305
    return float(number) if fits else cast(float, TinyChance(number))


def _compare_as_typed(name: str) -> Callable[[Fraction, Any], Any]:
    rough, exact = getattr(operator, name), getattr(Fraction, name)
    return lambda a, b: rough(float(a), b) if isinstance(b, float) and b else exact(a, b)


def _stay_readable(name: str) -> Callable[..., Any]:
    return lambda *operands: readable(getattr(Fraction, name)(*operands))


def _stay_above_zero(operation: Any, order: int) -> Callable[..., Any]:
    def method(*operands: Any) -> Any:
        if not all(isinstance(x, float | Decimal | Rational) for x in operands):
            return NotImplemented
        return from_decimal(operation(*map(as_decimal, operands[::order])))

    return method


# Python looks up each operator by a name of its own: a * b is a.__mul__(b), or b.__rmul__(a).
for _name in ("__eq__", "__lt__", "__le__", "__gt__", "__ge__"):
    setattr(TypedFraction, _name, _compare_as_typed(_name))
for _name, _operation in {
    "add": WIDE.add,
    "sub": WIDE.subtract,
    "mul": WIDE.multiply,
    "truediv": WIDE.divide,
    "pow": WIDE.power,
    "neg": WIDE.minus,
    "abs": WIDE.abs,
}.items():
    for _method, _order in ((f"__{_name}__", 1), (f"__r{_name}__", -1)):
        if hasattr(Fraction, _method):
            setattr(LongFraction, _method, _stay_readable(_method))
            setattr(TinyChance, _method, _stay_above_zero(_operation, _order))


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


def is_exact(number: Number) -> bool:
    """Tell an exact fraction from an approximation."""
    return not isinstance(number, float | Decimal)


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


def tidy(value: Any) -> Any:
    """Return the value, less any dust that arithmetic has left on a short decimal.

    >>> 4.1 - 4, tidy(4.1 - 4)
    (0.09999999999999964, 0.1)
    """
    if isinstance(value, float) and math.isclose(
        value, short := float(f"{value:.9g}"), rel_tol=1e-13
    ):
        return short
    return value


def find_key(mapping: Mapping[Any, Any], key: Any) -> Any:
    """Return the mapping's own spelling of a key, so that 0.1 finds 1/10; else the key itself."""
    if getattr(key, "is_Float", False):  # sympy's floats cannot be compared with fractions
        key = float(key)
    if key in mapping or isinstance(key, int | str):
        return key
    return next((spelling for spelling in _spellings(key) if spelling in mapping), key)


def _spellings(key: Any) -> list[Any]:
    try:
        if isinstance(key, tuple):
            forms = [_spellings(part)[:3] or [part] * 3 for part in key]
            return list(zip(*forms, strict=True))
        typed = as_typed(key, "The key")
        near = float(typed)
        # Arithmetic leaves a float a few steps from the number meant: 3 * 0.1 is not quite 0.3.
        neighbours = [near + steps * math.ulp(near) for steps in (1, -1, 2, -2, 3, -3, 4, -4)]
        return [typed, near, Fraction(repr(tidy(near))), tidy(near), *neighbours]
    except (TypeError, ValueError, OverflowError):
        return []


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
