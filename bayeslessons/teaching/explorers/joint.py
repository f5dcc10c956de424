"""The explorer of two unknowns at once: the mean and standard deviation of some grades."""

import math
from collections.abc import Iterable, Sequence

from bayeslessons.maths.distribution import Distribution
from bayeslessons.maths.numbers import as_decimal
from bayeslessons.pictures import axes, style
from bayeslessons.pictures.beliefs import curve_in_words, from_logs
from bayeslessons.pictures.description import Bars, Cells, Line, Panel, Picture
from bayeslessons.teaching.explorers.controls import Control, list_slider
from bayeslessons.teaching.explorers.explorer import Explorer

MEANS, SDS = [i / 10 for i in range(10, 41)], [i / 10 for i in range(2, 17)]


def firmness_slider(words: str, stops: Iterable[int]) -> Control:
    """Return a slider for a bell-shaped prior. It holds 1 / sd², so that 0 is a flat prior."""
    return list_slider(words, style.GOLD, stops, 0, lambda p: f"± {p**-0.5:g}" if p else "flat")


def mean_and_spread(grades: Sequence[float]) -> Explorer:
    """Explore the joint posterior of a normal's mean and sd, beside its column totals."""
    if not all(0 <= grade < 4.5 for grade in grades):
        raise ValueError("This picture has room only for grades from 0 to 4. Try plots.heat.")
    x, y = [mean for mean in MEANS for _ in SDS], SDS * len(MEANS)
    across = axes.numbers(0.95, 4.05, "mean", most=7)
    up = axes.numbers(0.15, 1.65, "standard deviation", most=4)

    def draw(seen: int, guess: float, firmness: int) -> Picture:
        before = [-firmness * (mean - guess) ** 2 / 2 for mean in MEANS]
        misses = [sum((grade - mean) ** 2 for grade in grades[:seen]) for mean in MEANS]
        joint = from_logs(
            [
                log - seen * math.log(sd) - miss / (2 * sd**2)
                for log, miss in zip(before, misses, strict=True)
                for sd in SDS
            ]
        )
        totals = [sum(joint[i : i + len(SDS)]) for i in range(0, len(joint), len(SDS))]
        marginal = Distribution(
            dict(zip(MEANS, map(as_decimal, totals), strict=True)), checked=True
        )
        prior, best = from_logs(before), max(joint)
        cells = Cells(x, y, shades=[chance / best for chance in joint], width=0.1, height=0.1)
        columns = [
            Bars(MEANS, totals, width=0.085, name="posterior"),
            Line(MEANS, prior, style.GOLD, style.DASHED, name="prior"),
        ]
        belief = axes.percents(axes.round_up(max(0.5, *totals, *prior)), "belief")
        peak = joint.index(best)
        return Picture(
            "Two unknowns at once",
            f"After {seen} grades, the likeliest pair has mean {x[peak]:g} and sd {y[peak]:g}. "
            f"The column totals have {curve_in_words(marginal)}.",
            [
                Panel([cells], across, up, "Belief in each pair"),
                Panel(columns, across, belief, "The total of each column"),
            ],
        )

    counts = [n for n in (3, 4, 5, 7, 10, 15, 20, 30, 40, 50) if n <= len(grades)]
    controls = {
        "seen": list_slider("grades seen", style.PURPLE, counts, min(10, len(grades))),
        "guess": list_slider("prior's centre", style.GOLD, MEANS[5:26:5], 3.5, "{:g}".format),
        "firmness": firmness_slider("prior's width", (1, 4, 25, 100)),
    }
    cases = {"A proud dean": {"guess": 3.5, "firmness": 25}}
    return Explorer(draw, controls, cases, play="seen", wakes={"guess": {"firmness": 4}})
