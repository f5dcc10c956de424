"""Kinds of number for where plain ones mislead: typed decimals, long fractions, tiny chances."""

import operator
from collections.abc import Callable
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any, TypeVar, cast

T = TypeVar("T")
Number = Fraction | float  # a TinyChance stands in for a float
LONG = 10**40
WIDE = Context(prec=28, Emin=MIN_EMIN, Emax=MAX_EMAX)  # decimals of any size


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


def is_exact(number: Number) -> bool:
    """Tell an exact fraction from an approximation."""
    return not isinstance(number, float | Decimal)
