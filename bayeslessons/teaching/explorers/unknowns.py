"""Explorers of an unknown rate and an unknown count, and of how far the prior moves each."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from operator import mul

from bayeslessons.pictures import axes, style
from bayeslessons.pictures.description import Area, Line, Mark, Panel, Picture
from bayeslessons.pictures.text import percent
from bayeslessons.teaching.explorers.controls import count_slider, list_slider, switch
from bayeslessons.teaching.explorers.explorer import Explorer

BICYCLES = (60, 30, 90, 74, 12, 55)


def _shares(weights: Sequence[float], total: float = 1) -> list[float]:
    scale = total / sum(weights)
    return [weight * scale for weight in weights]


def _landmarks(weights: Sequence[float]) -> list[int]:
    """Return the places where the running total reaches 5%, 50% and 95%."""
    totals = list(accumulate(weights))
    return [bisect_left(totals, level * totals[-1]) for level in (0.05, 0.5, 0.95)]


def _curves(
    prior: Sequence[float], posterior: Sequence[float], drawn: Sequence[int], step: float
) -> list[Mark]:
    """Return two curves over a grid that starts at 0, through only the places in `drawn`."""

    def points(heights: Sequence[float], places: Sequence[int]) -> tuple[list[float], list[float]]:
        return [i * step for i in places], [heights[i] for i in places]

    low, _, high = (min(place, drawn[-1]) for place in _landmarks(posterior))
    inside = [low, *(i for i in drawn if low < i < high), high]
    return [
        Area.under(*points(posterior, inside), style.PURPLE, opacity=0.25, name="90% interval"),
        Line(*points(prior, drawn), style.GOLD, style.DASHED, name="prior"),
        Line(*points(posterior, drawn), style.PURPLE, name="posterior"),
    ]


def _top(marks: Sequence[Mark]) -> float:
    return axes.round_up(max(max(mark.y) for mark in marks), steps=(1, 3, 6))


def badge_share() -> Explorer:
    """Explore a beta prior for the share who are gifted, when 4 in every 100 wear badges."""
    rates = [i / 1000 for i in range(1001)]

    def density(a: int, b: int) -> list[float]:
        return _shares([p ** (a - 1) * (1 - p) ** (b - 1) for p in rates], total=1000)

    def draw(a: int, b: int, villagers: int) -> Picture:
        badges = villagers // 25
        after = a + badges, b + villagers - badges
        posterior = density(*after)
        low, _, high = (rates[place] for place in _landmarks(posterior))
        marks = _curves(density(a, b), posterior, range(0, 401, 2), 0.001)
        top = _top(marks)
        across = axes.percents(0.4, "share gifted (drawn only as far as 40%)", most=8)
        return Picture(
            "A beta prior meets the villagers",
            f"Prior: beta({a}, {b}), mean {percent(a / (a + b))}. With {badges} of {villagers:,} "
            f"villagers: beta({after[0]}, {after[1]}), mean {percent(after[0] / sum(after))}, "
            f"90% interval {low:.1%} to {high:.1%}.",
            [Panel(marks, across, axes.numbers(0, top, "belief (density)", most=5))],
        )

    controls = {
        "a": list_slider("prior a (gifted)", style.GOLD, (1, 2, 3, 5, 10, 20), 1),
        "b": list_slider("prior b (plain)", style.GOLD, (1, 2, 4, 10, 20, 40, 80), 4),
        "villagers": list_slider(
            "villagers seen", style.GREY, (25, 50, 100, 200, 400, 800, 1600), 100, "{:,}".format
        ),
    }
    return Explorer(draw, controls, {"Flat": {"a": 1, "b": 1}, "Proud elder": {"a": 20, "b": 80}})


def bicycle_count() -> Explorer:
    """Explore how many numbered bicycles there are, under priors of several limits and shapes."""

    def draw(limit: int, shape: str, seen: int) -> Picture:
        numbers, counts = BICYCLES[:seen], range(limit + 1)
        highest = max(numbers)
        prior = _shares([0, *(1 if shape == "flat" else 1 / n for n in counts[1:])])
        posterior = _shares([0] * highest + [prior[n] / n**seen for n in counts[highest:]])
        low, median, high = _landmarks(posterior)
        # The 1/N prior soars near zero, so both curves are drawn from a little way along.
        drawn = sorted({*range(10, limit, limit // 200), highest - 1, highest, limit})
        marks = _curves(prior, posterior, drawn, 1)
        top = _top(marks)
        across = axes.numbers(0, limit, "number of bicycles, N")
        return Picture(
            "How many bicycles are there?",
            f"Seen: {', '.join(map(str, numbers))}. Mode {highest}, median {median}, "
            f"mean {sum(map(mul, counts, posterior)):.0f}, 90% interval {low} to {high:,}.",
            [Panel(marks, across, axes.percents(top, "chance of each N", most=5))],
        )

    limits = (200, 500, 1000, 1500, 2000)
    controls = {
        "limit": list_slider("prior's limit", style.GOLD, limits, 1000, "{:,}".format),
        "shape": switch("prior's shape", style.GOLD, ["flat", "1/N"]),
        "seen": count_slider("bicycles seen", style.GREY, 1, len(BICYCLES), 1),
    }
    return Explorer(draw, controls)
