"""Charts of results. Each takes a title that says its point, and shows itself in a notebook."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import compress, product
from typing import Any

from bayeslessons.maths.distribution import Distribution
from bayeslessons.maths.inputs import as_dict, as_observations
from bayeslessons.maths.numbers import is_exact
from bayeslessons.maths.updating import Trajectory
from bayeslessons.pictures import axes
from bayeslessons.pictures import series as tables_of
from bayeslessons.pictures.beliefs import (
    Journey,
    beliefs_in_words,
    curve,
    curve_in_words,
    on_triangle,
    paths_panel,
    triangle_panel,
)
from bayeslessons.pictures.description import (
    Area,
    Bars,
    Cells,
    Dots,
    Line,
    Mark,
    Panel,
    Picture,
)
from bayeslessons.pictures.style import EDITION_PENS, GOLD, GREY, INK, PURPLE, pens
from bayeslessons.pictures.text import label

__all__ = ["bars", "curves", "heat", "lines", "paths", "ratio_maps", "scatter", "triangle"]
Series = Mapping[Any, Any]


def _beside_chances(name: Any, table: Mapping[Any, Any]) -> tuple[Any, Mapping[Any, Any]]:
    """Return a series as it must be to share an axis with a distribution."""
    if isinstance(table, Distribution):
        return name, table
    values = tables_of.heights(table).values()
    if sum(values) > 1 and all(map(is_exact, table.values())) and not any(v % 1 for v in values):
        return f"{label(name)}, as shares", Distribution(table)
    if max(values, default=0) > 1:
        raise ValueError(
            f"The series {name!r} goes above 1, so it cannot share an axis with chances. "
            "Draw it apart, or make shares of it with Distribution(...)."
        )
    return name, table


def _read(series: Series) -> tuple[dict[Any, dict[Any, float]], bool]:
    """Return each series as floats, and whether they are chances."""
    tables = tables_of.named(series)
    if chances := any(isinstance(table, Distribution) for table in tables.values()):
        tables = dict(_beside_chances(name, table) for name, table in tables.items())
    return {name: tables_of.heights(table) for name, table in tables.items()}, chances


def bars(series: Series, title: str, x: str, y: str = "chance") -> Picture:
    """Draw one table, or several named ones side by side; distributions are shown in percent.

    >>> bars(Distribution({"heads": 3, "tails": 1}), "A bent coin", x="side").sentence
    'Chance, by side: 75.0% at heads, 25.0% at tails.'
    """
    tables, chances = _read(series)
    where, across = tables_of.places(tables, x, bars=True)
    gap = axes.smallest_gap(where.values())
    abreast = sum(map(len, tables.values())) > len(where)  # do any two series share an outcome?
    width = gap * (0.8 if len(where) <= 100 else 1) / (len(tables) if abreast else 1)
    marks = []
    for i, ((name, table), pen) in enumerate(zip(tables.items(), pens(tables), strict=True)):
        offset = (i - (len(tables) - 1) / 2) * width * abreast
        centres, shown = [where[key] + offset for key in table], label(name) * (len(tables) > 1)
        marks.append(Bars(centres, list(table.values()), pen.colour, width=width, name=shown))
    up = tables_of.upright([h for mark in marks for h in mark.y], y, chances, from_zero=True)
    return Picture(title, tables_of.in_words(tables, x, y, chances), [Panel(marks, across, up)])


def lines(series: Series, title: str, x: str, y: str, *, percent: bool = False) -> Picture:
    """Draw a line for each named table of {x: y}.

    >>> lines({"squares": {n: n * n for n in range(5)}}, "Squares grow", x="n", y="n squared")
    Picture: Squares grow
    """
    tables, _ = _read(series)
    where, across = tables_of.places(tables, x, bars=False)
    tables = {
        name: {k: t[k] for k in sorted(t, key=where.__getitem__)} for name, t in tables.items()
    }
    marks: list[Mark] = []
    for (name, table), pen in zip(tables.items(), pens(tables), strict=True):
        points = [where[key] for key in table], list(table.values())
        marks.append(Line(*points, *pen, name=label(name) * (len(tables) > 1)))
        marks += [Dots(*points, pen.colour, size=6)] * (len(table) <= 25)
    up = tables_of.upright([h for mark in marks for h in mark.y], y, percent, from_zero=False)
    return Picture(title, tables_of.in_words(tables, x, y, percent), [Panel(marks, across, up)])


def _as_belief(table: Series) -> Distribution:
    try:
        return Distribution(table)
    except ValueError as error:
        raise ValueError(
            f"{error} plots.curves draws beliefs. For other values, such as gains, "
            "use plots.lines(series, title, x, y)."
        ) from None


def _is_spiky(line: Mark, belief: Distribution) -> bool:
    """Tell whether much of the belief is on zigzags that come from irregular gaps in x."""
    x, y, chances = line.x, line.y, dict(zip(map(float, belief), belief.floats(), strict=True))
    spikes = [
        chances[x[i]]
        for i in range(1, len(x) - 1)
        if abs(x[i + 1] - 2 * x[i] + x[i - 1]) > (x[i + 1] - x[i - 1]) / 4  # well off centre
        and (y[i] > 1.1 * max(y[i - 1], y[i + 1]) or 1.1 * y[i] < min(y[i - 1], y[i + 1]))
    ]
    return len(spikes) >= 20 and sum(spikes) > 0.1


def _zoomed(marks: list[Mark]) -> list[Mark]:
    """Cut off the lines' empty tails, if they would squeeze all belief into a tenth of the axis."""
    floors = ((mark, max(mark.y) / 1000) for mark in marks)  # anything lower cannot be seen
    seen = [x for mark, floor in floors for x, y in zip(mark.x, mark.y, strict=True) if y > floor]
    low, high, places = min(seen), max(seen), [x for mark in marks for x in mark.x]
    if not 0 < 10 * (span := high - low) < max(places) - min(places):
        return marks
    kept = ([abs(2 * x - low - high) < 3.5 * span for x in mark.x] for mark in marks)
    return [
        replace(mark, x=[*compress(mark.x, keep)], y=[*compress(mark.y, keep)])
        for mark, keep in zip(marks, kept, strict=True)
    ]


def curves(series: Series, title: str, x: str, *, interval: float | None = None) -> Picture:
    """Draw distributions over a grid as curves, each with its central interval shaded if asked.

    The height is density: chance for each unit of x, so that the area under a curve is 1.
    """
    shown = {name: _as_belief(table) for name, table in tables_of.named(series).items()}
    marks, told = list[Mark](), []
    for (name, belief), pen in zip(shown.items(), pens(shown), strict=True):
        told.append(f"{label(name)}{': ' * (name != '')}{curve_in_words(belief, interval)}")
        marks += curve(belief, pen, label(name) * (len(shown) > 1), interval)
        if _is_spiky(marks[-1], belief):
            raise ValueError(
                f"These {len(belief):,} values are irregularly spaced, so a curve would show only "
                "spikes. Round them first, to a few dozen values. Try .map(round), or for small "
                "numbers .map(lambda x: round(x, 1))."
            )
    marks = _zoomed(marks)
    places, heights = ([v for mark in marks for v in getattr(mark, side)] for side in "xy")
    across = axes.numbers(min(places), max(places), x, most=10)
    up = tables_of.upright(heights, "belief (density)", chances=False, from_zero=True)
    return Picture(title, f"Belief, by {x}: {'; '.join(told)}.", [Panel(marks, across, up)])


def heat(joint: Mapping[Any, Any], title: str, x: str, y: str) -> Picture:
    """Draw a distribution over pairs from two grids, darker where there is more belief."""
    joint = Distribution(joint)
    if not all(isinstance(pair, tuple) and len(pair) == 2 for pair in joint):
        raise TypeError("This draws a distribution over pairs, as independent(one, other) gives.")
    chances = joint.floats()
    top, sides = max(chances), [[float(pair[i]) for pair in joint] for i in (0, 1)]
    width, height = map(axes.smallest_gap, sides)
    cells = Cells(
        sides[0],
        sides[1],
        shades=[c / top for c in chances],
        width=width,
        height=height,
        name="more belief",
    )
    across = axes.numbers(min(sides[0]) - width / 2, max(sides[0]) + width / 2, x)
    up = axes.numbers(min(sides[1]) - height / 2, max(sides[1]) + height / 2, y, most=6)
    told = f"The likeliest pair has {x} {label(joint.mode()[0])} and {y} {label(joint.mode()[1])}."
    return Picture(title, told, [Panel([cells], across, up, height=250, aspect=1.6)])


def scatter(
    points: Iterable[Any],
    title: str,
    x: str,
    y: str,
    *,
    lines: Sequence[Series] = (),
    band: Series | None = None,
) -> Picture:
    """Draw (x, y) points, with faint lines that are each {x: y}, and a band {x: (low, high)}."""
    pairs = as_observations(points)
    if not pairs or not all(isinstance(pair, tuple) and len(pair) == 2 for pair in pairs):
        raise TypeError("Give the points as a list of pairs, such as [(1, 2.5), (2, 3.1)].")
    xs, ys = ([float(pair[i]) for pair in pairs] for i in (0, 1))
    few = len(pairs) <= 300
    marks: list[Mark] = [Dots(xs, ys, GREY, size=6 if few else 3, opacity=0.8 if few else 0.4)]
    told = f"{len(pairs):,} points, with {x} from {min(xs):g} to {max(xs):g} "
    told += f"and {y} from {min(ys):g} to {max(ys):g}."
    if band:
        at = sorted(band)
        edge = [float(band[k][0]) for k in at] + [float(band[k][1]) for k in at[::-1]]
        marks.append(
            Area(
                [float(k) for k in at + at[::-1]], edge, GOLD, opacity=0.25, name="predictive band"
            )
        )
        low, high = map(float, band[at[-1]])
        told += f" At {label(at[-1])} the band runs from {low:.3g} to {high:.3g}."
    for line in map(tables_of.heights, lines):
        fade = max(0.25, 1 / len(lines))
        marks.append(
            Line([float(k) for k in line], list(line.values()), PURPLE, thickness=1.5, opacity=fade)
        )
    told += f" {len(lines)} lines run through them." * (len(lines) > 1)
    xs, ys = ([v for mark in marks for v in getattr(mark, side)] for side in "xy")
    across, up = axes.numbers(min(xs), max(xs), x), tables_of.upright(ys, y, False, False)
    return Picture(title, told, [Panel(marks, across, up, height=240)])


def paths(beliefs: Trajectory, title: str, x: str = "observations seen") -> Picture:
    """Draw the belief in each hypothesis along a trajectory."""
    rows, names = Journey(beliefs).rows(), beliefs.hypotheses
    panel = paths_panel(names, rows, axes.numbers(0, max(*rows, 1), x, whole=True, most=10))
    ends = dict(zip(names, rows[max(rows)], strict=True))
    leaders = {name: ends[name] for name in sorted(ends, key=lambda name: -ends[name])[:8]}
    return Picture(title, f"Belief after {max(rows):,} {x}: {beliefs_in_words(leaders)}.", [panel])


def triangle(journeys: Mapping[Any, Trajectory], title: str) -> Picture:
    """Draw named trajectories on the map of all beliefs about three hypotheses."""
    named = as_dict(journeys, "The journeys", '{"mine": trajectory(prior, models, data)}')
    rows = {name: list(Journey(path).rows().values()) for name, path in named.items()}
    if {len(path.hypotheses) for path in named.values()} != {3} or len(
        {frozenset(path.hypotheses) for path in named.values()}
    ) != 1:
        raise ValueError("Give one or more trajectories, all over the same three hypotheses.")
    names, marks, told = next(iter(named.values())).hypotheses, list[Mark](), []
    for (name, path), pen in zip(named.items(), pens(named), strict=True):
        ordered = [[row[path.hypotheses.index(h)] for h in names] for row in rows[name]]
        x, y = on_triangle(ordered)
        who = f"{name} school" if name in EDITION_PENS else label(name)
        marks.append(Line(x, y, pen.colour, thickness=1.6, name=who))
        told.append(f"{who} ends at {beliefs_in_words(dict(zip(names, ordered[-1], strict=True)))}")
    for end, name in [(0, "prior"), (-1, "posterior")]:
        x, y = ([getattr(line, side)[end] for line in marks[: len(named)]] for side in "xy")
        marks.append(Dots(x, y, INK, hollow=end == 0, name=name))
    return Picture(title, f"{'; '.join(told)}.", [triangle_panel(names, marks, height=320)])


def ratio_maps(
    models: Mapping[str, Distribution],
    pairs: Iterable[tuple[str, str]],
    villagers: Iterable[Any],
    title: str,
) -> Picture:
    """Draw, for each pair of editions, how many times likelier one makes each villager."""
    squares = list(product(range(3, 19), repeat=2))
    strengths, wits = zip(*squares, strict=True)
    crowd, panels, told = Counter(villagers), [], []
    for one, other in pairs:
        ratios = [float(models[one][square] / models[other][square]) for square in squares]
        marks: list[Mark] = []
        # One scale for all maps, even in logarithms, so that 2 and 1/2 are equally dark.
        for sign, name, pen in zip((1, -1), (one, other), pens([one, other]), strict=True):
            shades = [min(max(sign * math.log2(ratio) / 1.1, 0), 1) for ratio in ratios]
            key = f"favours {name}"
            marks.append(Cells(strengths, wits, pen.colour, shades=shades, name=key))
        for times in sorted(set(crowd.values())):
            x, y = zip(*(square for square in crowd if crowd[square] == times), strict=True)
            marks.append(
                Dots(x, y, INK, size=min(4 * times**0.5, 12), name="villagers (larger: several)")
            )
        across, up = (
            axes.Axis(2.5, 18.5, score, [(n, str(n)) for n in range(3, 19, 3)])
            for score in ("strength", "intelligence")
        )
        span = f"{one} ÷ {other}: from {min(ratios):.2f} to {max(ratios):.2f}"
        panels.append(Panel(marks, across, up, span, height=250, aspect=1))
        told.append(span)
    return Picture(title, f"Likelihood ratios over all villagers. {'; '.join(told)}.", panels)
