"""Finding an outcome however its number is spelt."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from bayeslessons.maths.numbers import as_typed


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
