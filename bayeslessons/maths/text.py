"""How numbers and labels are written, in messages and in tables."""

import html
import reprlib
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from bayeslessons.maths.kinds import Number, as_decimal, is_exact, readable

MOST_ROWS = 45
SHORT = 10**13

_brief = reprlib.Repr()
_brief.maxother = _brief.maxstring = 100
_brief.maxlist = _brief.maxtuple = _brief.maxdict = 12
brief = _brief.repr


def label(value: Any) -> str:
    """Write an outcome as a person would.

    >>> label(Fraction(5, 2)), label(Fraction(2, 3)), label((13, 18))
    ('2.5', '2/3', '(13, 18)')
    """
    if isinstance(value, tuple):
        return f"({', '.join(map(label, value))})"
    if isinstance(value, Fraction) and 10**12 % value.denominator == 0 and abs(value) < SHORT:
        return f"{as_decimal(value):f}"
    return str(readable(value))


def quoted(value: Any) -> str:
    """Write an outcome as it would be typed in code."""
    return repr(str(value)) if isinstance(value, str) else label(value)


def listing(values: Collection[Any]) -> str:
    """Write the first few of some outcomes, for an error message."""
    more = f", … ({len(values):,} in all)" if len(values) > 16 else ""
    return ", ".join(map(quoted, islice(values, 16))) + more


def percent(chance: Number) -> str:
    """Write a chance as a percentage that says 0% or 100% only when it means it.

    >>> percent(Fraction(1, 3)), percent(0.00463), percent(1e-9), percent(0.99999)
    ('33.3%', '0.463%', '1.00e-7%', '>99.9%')
    """
    if chance == 0 or (chance == 1 and is_exact(chance)):
        return f"{int(chance * 100)}%"
    if 0.9995 <= chance < 1:
        return ">99.9%"
    if chance >= 0.0999:
        return f"{float(chance):.1%}"
    if chance >= 1e-6:
        return f"{float(chance) * 100:#.3g}%"
    digits, exponent = f"{as_decimal(chance):.2e}".split("e")
    return f"{digits}e{int(exponent) + 2}%"


def chance_text(chance: Number) -> str:
    """Write a chance as a percentage, beside its fraction while that is short.

    >>> chance_text(Fraction(1, 216)), chance_text(0.1559)
    ('1/216 (0.463%)', '≈ 15.6%')
    """
    if chance == 0 or (chance == 1 and is_exact(chance)):
        return percent(chance)
    if not is_exact(chance):
        return f"≈ {percent(chance)}".replace(">99.9", "100.0")
    short = chance.as_integer_ratio()[1] < SHORT
    return f"{chance} ({percent(chance)})" if short else percent(chance)


def escape(text: str) -> str:
    """Return HTML that shows the text as typed, with no markup and no typeset mathematics."""
    return f'<span class="tex2jax_ignore mathjax_ignore">{html.escape(text)}</span>'


class Tabular:
    """Something that shows itself as a table, in a notebook and in plain text."""

    __slots__ = ()

    def _grid(self) -> list[list[str]]:
        raise NotImplementedError

    def __repr__(self) -> str:
        grid = self._grid()
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in grid)

    def _repr_html_(self) -> str:
        def line(tag: str, row: list[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in row)}</tr>"

        header, *rows = self._grid()
        return (
            f'<table class="tex2jax_ignore mathjax_ignore"><thead>{line("th", header)}</thead>'
            f"<tbody>{''.join(line('td', row) for row in rows)}</tbody></table>"
        )


def grid(
    header: list[str],
    keys: Sequence[Any],
    cells: Callable[[Any], list[str]],
    size: Callable[[Any], Any] | None = None,
) -> list[list[str]]:
    """Lay out a row for each key; a long table shows its ends, or its largest rows by size."""
    if len(keys) <= MOST_ROWS:
        return [header, *([label(key), *cells(key)] for key in keys)]
    rest = [f"… {len(keys) - 10:,} more", *[""] * (len(header) - 1)]
    if size is None:
        return [*grid(header, keys[:5], cells), rest, *grid(header, keys[-5:], cells)[1:]]
    largest = set(sorted(keys, key=size, reverse=True)[:10])
    rest[0] += ", none likelier"
    return [*grid(header, [key for key in keys if key in largest], cells), rest]
