"""Sketches in which evidence moves the odds, one step at a time."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from bayeslessons.maths.distribution import Distribution
from bayeslessons.maths.numbers import as_decimal, is_exact, proportions
from bayeslessons.maths.updating import trajectory
from bayeslessons.pictures import axes, style
from bayeslessons.pictures.description import Area, Dots, Label, Line, Mark, Panel, Picture
from bayeslessons.pictures.text import label, percent

MOST_EXACT = 10**6  # past this, whole numbers are too long to read under a square


def _odds(belief: Distribution) -> str:
    """Write odds in whole numbers while those are short, and otherwise against the smallest."""
    parts = proportions(list(belief.values()))
    if all(is_exact(part) and part < MOST_EXACT for part in parts):
        return " to ".join(f"{part:,}" for part in parts)
    least = as_decimal(min(filter(None, parts)))
    rounded = (float(f"{as_decimal(part) / least:.3g}") for part in parts)
    return " to ".join(f"{part:,g}" for part in rounded)


def _square(belief: Distribution, heights: Mapping[Any, Any], title: str) -> Panel:
    """Return a square cut into columns by a belief, each solid up to its height if it has one."""
    marks: list[Mark | Label] = []
    right = 0.0
    for (name, width), pen in zip(belief.items(), style.pens(belief), strict=True):
        left, right = right, right + float(width)
        marks.append(Area.box((left, right), (0, 1), pen.colour, opacity=0.2))
        middle = (left + right) / 2
        if heights:
            top = float(heights[name])
            marks.append(Area.box((left, right), (0, top), pen.colour, name=label(name)))
            short = is_exact(heights[name]) and heights[name].denominator < MOST_EXACT
            written = str(heights[name]) if short else f"{top:.3g}"
            marks.append(Label(middle, top, written, shift=(0, 10)))
        else:
            marks.append(Label(middle, 0.5, f"{float(width):.0%}", bold=True))
    return Panel(
        marks,
        axes.Axis(0, 1, f"odds {_odds(belief)}"),
        axes.Axis(0, 1),
        title,
        height=160,
        aspect=1,
    )


def squares_in_turn(
    prior: Mapping[Any, Any], models: Mapping[Any, Any], data: Sequence[Any], title: str
) -> Picture:
    """Draw Bayes' square for each of a few observations: its solid areas are the next one's widths.

    >>> coins = {"fair": {"H": 0.5, "T": 0.5}, "trick": {"H": 1}}
    >>> squares_in_turn({"fair": 1, "trick": 1}, coins, ["H"], "A head").sentence
    'For fair to trick: odds 1 to 1; after H, odds 1 to 2.'
    """
    if not 1 <= len(data) <= 3:
        raise ValueError(f"There is room for 1 to 3 observations, not {len(data)}.")
    *before, last = trajectory(prior, models, data)
    panels = [
        _square(belief, {h: Distribution(models[h]).chance(x) for h in belief}, f"Seen: {label(x)}")
        for belief, x in zip(before, data, strict=True)
    ]
    panels.append(_square(last, {}, "Belief now"))
    steps = (f"after {label(x)}, {p.x.title}" for x, p in zip(data, panels[1:], strict=True))
    told = f"For {' to '.join(map(label, last))}: {panels[0].x.title}; {'; '.join(steps)}."
    return Picture(title, told, panels)


def _odds_in_words(odds: Any) -> str:
    larger = float(max(odds, 1 / odds))
    written = f"{larger:,.0f}" if larger >= 100 else f"{larger:.3g}"
    return f"{written} to 1" if odds >= 1 else f"1 to {written}"


def odds_ladder(
    starts: Mapping[str, Any],
    factor: Any,
    title: str,
    *,
    x: str = "",
    y: str = "odds",
    chances: bool = False,
    rung: int = 10,
    rungs: range = range(-2, 3),
) -> Picture:
    """Draw one Bayes factor moving several people's odds. Each rung is `rung` times the last.

    Ask for `chances` only if the two hypotheses are all that there are.

    >>> odds_ladder({"Al": 0.5}, 4, "Up").sentence
    'The Bayes factor is 4. Al: 1 to 2 becomes 2 to 1.'
    """
    ahead = Area.box((-0.5, len(starts) - 0.5), (0, rungs[-1] + 0.7), style.GREY, opacity=0.1)
    marks: list[Mark | Label] = [ahead]
    told = [f"The Bayes factor is {float(factor):.4g}."]
    for i, ((name, before), pen) in enumerate(zip(starts.items(), style.pens(starts), strict=True)):
        after = before * factor
        if not all(rung ** rungs[0] <= odds <= rung ** rungs[-1] for odds in (before, after)):
            raise ValueError(f"The odds of {name} are off the ladder. Give it more rungs.")
        chance = percent(after / (1 + after))
        foot, head = math.log(before, rung), math.log(after, rung)
        marks.append(Line([i, i], [foot, head], pen.colour, thickness=4))
        marks.append(Dots([i], [foot], pen.colour, size=11, hollow=True))
        marks.append(Dots([i], [head], pen.colour, size=12))
        marks.append(
            Label(
                i,
                head,
                chance if chances else _odds_in_words(after),
                shift=(0, 15 if factor >= 1 else -15),
                bold=True,
            )
        )
        moved = f"{_odds_in_words(before)} becomes {_odds_in_words(after)}"
        told.append(f"{name}: {moved}{f' ({chance})' * chances}.")
    marks.append(Dots([], [], style.GREY, hollow=True, name="prior"))
    marks.append(Dots([], [], style.GREY, name="posterior"))
    ticks = [(float(n), _odds_in_words(float(rung) ** n)) for n in rungs]
    across = axes.Axis(-0.5, len(starts) - 0.5, x, axes.names(starts, "").ticks, names=True)
    up = axes.Axis(rungs[0] - 0.5, rungs[-1] + 0.7, y, ticks)
    return Picture(title, " ".join(told), [Panel(marks, across, up, height=270, aspect=1.25)])
