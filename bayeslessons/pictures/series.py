"""Tables to be drawn: their heights, their places along an axis, and their numbers in words."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

from bayeslessons.maths.distribution import Distribution
from bayeslessons.maths.numbers import as_typed
from bayeslessons.maths.outcomes import ByOutcome, gather, quoted
from bayeslessons.pictures import axes
from bayeslessons.pictures.tables import as_column
from bayeslessons.pictures.text import label, percent


def named(series: Any) -> dict[Any, Any]:
    """Return each table under its name; a lone table has the name ""."""
    tables: Mapping[Any, Any] = as_column(series, "What to plot")
    if isinstance(series, Distribution) or not any(hasattr(t, "items") for t in tables.values()):
        tables = {"": series}
    found = {name: as_column(table, "A series") for name, table in tables.items()}
    if not any(found.values()):
        raise ValueError('There is nothing to plot. Give a dict such as {"3d6": dice(3)}.')
    return found


def heights(table: Mapping[Any, Any]) -> dict[Any, float]:
    """Return a table's values as floats."""
    if isinstance(table, Distribution):
        return dict(zip(table, table.floats(), strict=True))
    return {x: float(as_typed(y, f"The value for {quoted(x)}")) for x, y in table.items()}


def _moment(key: Any) -> Any:
    return key.astype("datetime64[s]").item() if hasattr(key, "astype") else key


def places(tables: Mapping[Any, Any], title: str, bars: bool) -> tuple[ByOutcome, axes.Axis]:
    """Return where each key goes, and the axis: numbers and dates to scale, the rest in turn."""
    keys = list(gather((key, 0) for table in tables.values() for key in table))
    if all(isinstance(key, Real) for key in keys):
        keys.sort()
        where, low, high = {key: float(key) for key in keys}, float(keys[0]), float(keys[-1])
        gap = axes.smallest_gap(where.values())
        if not bars:
            axis = axes.numbers(low, high, title, whole=not any(key % 1 for key in keys), most=10)
            return ByOutcome(where), axis
        if len(keys) > 40 or high - low <= 200 * gap:
            return ByOutcome(where), axes.buckets(keys, title)
        title += " (not to scale)"  # or the bars would be too thin to see
    elif all(hasattr(_moment(key), "toordinal") for key in keys):
        days = {key: axes.day_number(_moment(key)) for key in sorted(keys)}
        if not bars:
            return ByOutcome(days), axes.dates(min(days.values()), max(days.values()), title)
        keys = list(days)
    return ByOutcome({key: place for place, key in enumerate(keys)}), axes.names(keys, title)


def upright(values: Sequence[float], title: str, chances: bool, from_zero: bool) -> axes.Axis:
    """Return an axis that holds these heights."""
    low, high = min(values), max(values)
    if from_zero or chances:
        low, high = min(low, 0), max(high, 0) or float(low >= 0)
    spare = (high - low) * 0.05
    low, high = low - spare * (low != 0), high + spare
    if chances:
        return axes.percents(high, title, low=low)
    return axes.numbers(low, high, title, whole=not any(value % 1 for value in values), most=6)


def in_words(tables: Mapping[Any, Mapping[Any, float]], x: str, y: str, chances: bool) -> str:
    """Say what some series show: every value of a short one, the ends and peak of a long one."""

    def at(table: Mapping[Any, float], key: Any) -> str:
        value = table[key]
        written = (
            percent(value) if chances and 0 <= value <= 1 else axes.figure(float(f"{value:.4g}"))
        )
        return f"{written} at {label(key)}"

    def one(table: Mapping[Any, float]) -> str:
        if len(table) <= 9:
            return ", ".join(at(table, key) for key in table)
        first, *_, last = table
        peak = max(table, key=table.__getitem__)
        low = min(table, key=table.__getitem__)
        dip = f", lowest {at(table, low)}" * (low not in (first, last))
        return (
            f"highest {at(table, peak)}{dip}; the ends are {at(table, first)} and {at(table, last)}"
        )

    told = [f"{label(name)}{': ' * (name != '')}{one(t)}" for name, t in list(tables.items())[:8]]
    return f"{y[:1].upper()}{y[1:]}, by {x}: {'; '.join(told)}."
