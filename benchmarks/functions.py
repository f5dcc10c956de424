"""Time the public functions beside their peers: python -m benchmarks.functions

Every run starts with cold caches. Inputs are built off the clock, in the form that each side
wants, and a row is printed only after the answers have been found to agree.
"""

import os
import platform
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import timeit
from typing import Any

import numpy as np
import pandas as pd
import sympy
from empiricaldist import Pmf

from benchmarks.timing import (
    Setup,
    Work,
    best_time,
    duration,
    figure,
    fresh,
    peak_bytes,
    print_table,
)

SEED = 2011
EDITIONS = ("first", "second", "third")
GRADES = dict(enumerate([4, 17, 59, 16, 4]))


@dataclass
class Race:
    """One job, done by us and by each peer; all must end with the same values."""

    name: str
    ours: Setup
    peers: dict[str, Setup]
    target: int | None = None


def course() -> Any:
    return fresh("bayeslessons")


def values(table: Any) -> list[Any]:
    return list(table.values())


def then(setup: Setup, finish: Callable[[Any], Any]) -> Setup:
    """Add a last step to some work, on the clock."""

    def longer() -> Work:
        work = setup()
        return lambda: finish(work())

    return longer


def call(name: str, *arguments: Any) -> Setup:
    return lambda: partial(getattr(course(), name), *arguments)


# Dice


def icepool_dice(count: int, sides: int, keep: int) -> Work:
    d = fresh("icepool").d
    return lambda: count @ d(sides) if keep == count else d(sides).highest(count, keep)


def dyce_dice(count: int, sides: int, keep: int) -> Work:
    dyce = fresh("dyce")
    if keep == count:
        return lambda: count @ dyce.H(sides)
    return lambda: (count @ dyce.P(sides)).at(slice(-keep, None))


def as_fractions(ways: Any) -> list[Fraction]:
    total = sum(ways.values())
    return [Fraction(way, total) for way in ways.values()]


def dice_races(count: int, sides: int, keep: int) -> Iterator[Race]:
    # All three libraries return whole-number counts, and make fractions of them on request.
    name = f"{count}d{sides}" + (f" keep {keep}" if keep < count else "")
    ours = call("dice", count, sides, keep)
    peers = {
        "icepool": partial(icepool_dice, count, sides, keep),
        "dyce": partial(dyce_dice, count, sides, keep),
    }
    if 5 < keep < count:
        del peers["dyce"]  # it takes from 40 seconds to minutes on these, so icepool is the rival
    yield Race(name, ours, peers, 20)
    read = {peer: then(setup, as_fractions) for peer, setup in peers.items()}
    yield Race(f"{name}, then every chance as a Fraction", then(ours, values), read)


def numpy_dice(count: int) -> Any:
    chances, die = np.ones(1), np.full(6, 1 / 6)
    for _ in range(count):
        chances = np.convolve(chances, die)
    return chances


# Updating


def flip(bias: float, side: int) -> float:
    return bias if side else 1 - bias


def flips(size: int) -> list[int]:
    return np.random.default_rng(SEED).binomial(1, 0.37, size).tolist()


def on_village(function: str, size: int, seed: int = SEED) -> Work:
    lessons = course()
    inputs = dict.fromkeys(EDITIONS, 1), lessons.editions(), lessons.village(size, seed)
    return partial(getattr(lessons, function), *inputs)


def on_flips(function: str, size: int, hypotheses: int = 1001) -> Work:
    prior = dict.fromkeys(np.linspace(0, 1, hypotheses).tolist(), 1)
    return partial(getattr(course(), function), prior, flip, flips(size))


def village_likelihoods(kind: type) -> dict[Any, Any]:
    models = values(course().editions())
    return {x: np.array([kind(model[x]) for model in models]) for x in models[0]}


def pmf_loop(prior: Pmf, likelihoods: dict[Any, Any], data: list[Any], steps: bool = False) -> Any:
    beliefs = prior.copy()
    path = [beliefs.to_numpy(copy=True)]
    for observation in data:
        beliefs *= likelihoods[observation]
        beliefs.normalize()
        if steps:
            path.append(beliefs.to_numpy(copy=True))
    return np.array(path) if steps else beliefs.tolist()


def pmf_village(size: int, seed: int = SEED, kind: type = float, steps: bool = False) -> Work:
    prior = Pmf(dict.fromkeys(EDITIONS, kind(1) / 3))
    return partial(pmf_loop, prior, village_likelihoods(kind), course().village(size, seed), steps)


def pmf_flips(size: int) -> Work:
    biases = np.linspace(0, 1, 1001)
    return partial(pmf_loop, Pmf(1 / 1001, biases), {1: biases, 0: 1 - biases}, flips(size))


def from_logs(logs: Any) -> Any:
    weights = np.exp(logs - logs.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def numpy_village(size: int, steps: bool) -> Work:
    table = np.log(values(village_likelihoods(float))).reshape(16, 16, 3)
    table -= table.mean(axis=2, keepdims=True)  # or the sums are not right to nine digits
    strength, intelligence = np.array(course().village(size, SEED)).T - 3
    if steps:
        return lambda: from_logs(np.vstack([[0, 0, 0], table[strength, intelligence]]).cumsum(0))
    return lambda: from_logs(table[strength, intelligence].sum(0))


def numpy_flips(size: int) -> Work:
    biases, data = np.linspace(0, 1, 1001), np.array(flips(size))

    @np.errstate(divide="ignore")
    def work() -> Any:
        tails, heads = np.bincount(data)
        return from_logs(heads * np.log(biases) + tails * np.log1p(-biases))

    return work


def as_array(path: Any) -> Any:
    return path.to_numpy()


def every_step(path: Any) -> list[list[Any]]:
    return list(map(values, path))


# Bucketing and prediction


def grades(size: int, places: int = 17) -> Any:
    """Return grades from 0 to 4; with two places, a tenth of them are ties at step 0.1."""
    return np.random.default_rng(SEED).uniform(0, 4, size).round(places)


def our_buckets(data: Any) -> Work:
    buckets = course().Buckets
    return lambda: values(buckets(0, 4, step=0.1).count(data))


def pandas_buckets(data: Any) -> Work:
    edges = np.arange(-1, 82, 2) / 20  # each is the float nearest the true edge, so ties go up
    return lambda: pd.cut(data, edges, right=False).value_counts().tolist()


def sympy_students(n: int) -> Work:
    sympy.core.cache.clear_cache()

    def work() -> list[Any]:
        total = sympy.rf(105, n)
        terms = (sympy.binomial(n, k) * sympy.rf(5, k) * sympy.rf(100, n - k) for k in range(n + 1))
        return [term / total for term in terms]

    return work


def numpy_students(n: int) -> Any:
    k = np.arange(n)
    return from_logs(np.append(0, np.log((n - k) * (5 + k) / ((k + 1) * (99 + n - k))).cumsum()))


# The tables


def peer_races() -> Iterator[Race]:
    for size in [(10, 10, 5), (20, 20, 10), (50, 10, 25), (100, 6, 100), (1000, 6, 1000)]:
        yield from dice_races(*size)
    posterior, path = (partial(on_village, name, 10_000) for name in ("update", "trajectory"))
    loop = {"empiricaldist": partial(pmf_village, 10_000)}
    yield Race("Posterior, 10,000 villagers", then(posterior, values), loop, 100)
    loop = {"empiricaldist": partial(pmf_village, 10_000, steps=True)}
    yield Race("Trajectory, 10,000 villagers, as an array", then(path, as_array), loop, 100)
    yield Race("The same, reading 10,001 Distributions", then(path, every_step), loop)
    posterior, loop = partial(on_flips, "update", 10_000), partial(pmf_flips, 10_000)
    name = "1,001 hypotheses, 10,000 flips"
    yield Race(name, then(posterior, values), {"empiricaldist": loop}, 100)
    posterior, loop = partial(on_village, "update", 100, 0), partial(pmf_village, 100, 0, Fraction)
    name = "The post's 100 villagers, exact"
    yield Race(name, then(posterior, values), {"empiricaldist": loop}, 5)
    for kind, data, target in [
        ("floats", grades(10**6), 2),
        ("two-decimal grades", grades(10**6, 2), 2),
        ("two-decimal grades in a list", grades(10**6, 2).tolist(), None),
    ]:
        peers = {"pandas.cut": partial(pandas_buckets, data)}
        yield Race(f"Bucketing 1,000,000 {kind}", partial(our_buckets, data), peers, target)
    for n in (20, 1000):
        # sympy reduces every fraction as it goes, so the target is for reading all of ours.
        ours = then(call("predict_count", GRADES, 4, n), values)
        name = f"{n:,} new students, every chance as a Fraction"
        yield Race(name, ours, {"sympy": partial(sympy_students, n)}, 20)


def numpy_races() -> Iterator[Race]:
    data = grades(10**6)
    for name, ours, finish, theirs in [
        ("1000d6", call("dice", 1000), values, lambda: partial(numpy_dice, 1000)),
        (
            "Posterior, 10,000 villagers",
            partial(on_village, "update", 10_000),
            values,
            partial(numpy_village, 10_000, steps=False),
        ),
        (
            "Trajectory, 10,000 villagers",
            partial(on_village, "trajectory", 10_000),
            as_array,
            partial(numpy_village, 10_000, steps=True),
        ),
        (
            "1,001 hypotheses, 10,000 flips",
            partial(on_flips, "update", 10_000),
            values,
            partial(numpy_flips, 10_000),
        ),
        (
            "Bucketing 1,000,000 floats, with no ties",
            partial(our_buckets, data),
            list,
            lambda: lambda: np.bincount((data * 10 + 0.5).astype(int)),
        ),
        (
            "1,000 new students",
            call("predict_count", GRADES, 4, 1000),
            values,
            lambda: partial(numpy_students, 1000),
        ),
    ]:
        yield Race(name, then(ours, finish), {"numpy": theirs})


def agree(ours: Any, theirs: Any) -> bool:
    """Compare exact answers exactly, and floats to nine digits where a float can hold them."""
    if hasattr(ours, "items"):
        return dict(ours) == dict(zip(theirs.keys(), as_fractions(theirs), strict=True))
    if isinstance(theirs[0], int | Fraction | sympy.Rational):
        return ours == [Fraction(value.numerator, value.denominator) for value in theirs]
    return np.allclose(np.array(ours, dtype=float), theirs, rtol=1e-9, atol=1e-100)


def race_row(name: str, ours: float, peers: dict[str, float], target: int | None) -> list[str]:
    ratio = min(peers.values()) / ours
    times = ", ".join(f"{peer} {duration(seconds)}" for peer, seconds in peers.items())
    verdict = "" if target is None else f"{target}×, {'met' if ratio >= target else 'MISSED'}"
    return [name, duration(ours), times, f"{figure(ratio)}×", verdict]


def run(race: Race) -> list[str]:
    seconds, answer = best_time(race.ours)
    peers = {}
    for peer, setup in race.peers.items():
        peers[peer], theirs = best_time(setup)
        if not agree(answer, theirs):
            sys.exit(f"{race.name}: {peer} gives a different answer.")
    return race_row(race.name, seconds, peers, race.target)


def import_time(package: str) -> float:
    code = f"from time import perf_counter as t; s = t(); import {package}; print(t() - s)"
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5))


def peer_rows() -> Iterator[list[str]]:
    yield from map(run, peer_races())
    # A job this small is mostly the cost of running code for the first time, so time it again
    # without that. sympy's cache is still emptied before each run, and we keep none.
    ours = then(call("predict_count", GRADES, 4, 20), values)()
    seconds = min(timeit(ours, number=1) for _ in range(20))
    peers = {"sympy": min(timeit(sympy_students(20), number=1) for _ in range(20))}
    yield race_row("20 new students, called again and again", seconds, peers, 20)
    peers = {"empiricaldist": import_time("empiricaldist")}
    yield race_row("Importing the package", import_time("bayeslessons"), peers, 10)


def other_rows(folder: Path) -> Iterator[list[str]]:
    sheet = folder / "class.csv"
    pd.DataFrame({"student": range(10_000), "GPA": grades(10_000, 2)}).to_csv(sheet, index=False)

    def setup(code: str) -> Work:
        lessons = course()
        names = {name: getattr(lessons, name) for name in lessons.__all__ if code.startswith(name)}
        names["models"] = lessons.editions()
        names |= {"three": lessons.dice(3), "best": lessons.dice(4, keep=3), "sheet": sheet}
        names |= {"prior": dict.fromkeys(EDITIONS, 1), "counts": GRADES, "rolls": flips(10_000)}
        return partial(eval, compile(code, "<benchmark>", "eval"), names)

    for code in [
        "Distribution(counts)",
        "Distribution.from_data(rolls)",
        "three.chance(lambda total: total >= 15)",
        "three.mean()",
        "three.variance()",
        "three.interval(0.9)",
        "three.map(lambda total: total // 2)",
        "three.sample(10_000, seed=1)",
        "three._repr_html_()",
        "mixture([three, best], weights=[9, 1])",
        "independent(three, three)",
        "editions()",
        "village()",
        "true_edition()",
        "bayes_table(prior, models, (13, 18))._repr_html_()",
        "predict(prior, models)",
        "approx_odds(prior)",
        "Buckets(0, 4, step=0.5).round(2.25)",
        "predict_next(counts)",
        "chance_of_counts(counts, {0: 1, 4: 19})",
        "Table({'plain': three, 'best': best})._repr_html_()",
        "cgpa()",
        "college()",
        "wolf_dice()",
        "practice_file()",
        "read_column(sheet, 'GPA')",
    ]:
        yield [f"`{code}`", duration(best_time(partial(setup, code))[0])]


def growth_rows() -> Iterator[list[str]]:
    jobs: list[tuple[str, int, Callable[[int], Work]]] = [
        ("n d6, exact", 1000, lambda n: call("dice", n)()),
        ("n d10, keeping half, exact", 50, lambda n: call("dice", n, 10, n // 2)()),
        ("Rolling n villagers", 10_000, lambda n: call("village", n)()),
        ("Posterior, n villagers, exact", 100, partial(on_village, "update")),
        ("Posterior, n villagers", 10_000, partial(on_village, "update")),
        ("Trajectory, n villagers", 10_000, partial(on_village, "trajectory")),
        ("1,001 hypotheses, n flips", 10_000, partial(on_flips, "update")),
        ("n hypotheses, 10,000 flips", 1001, partial(on_flips, "update", 10_000)),
        ("Bucketing n grades", 10**6, lambda n: our_buckets(grades(n, 2))),
        ("n new students, exact", 200, lambda n: call("predict_count", GRADES, 4, n)()),
        ("n new students", 10_000, lambda n: call("predict_count", GRADES, 4, n)()),
    ]
    for name, n, job in jobs:
        setups = [partial(job, n), partial(job, 10 * n)]
        small, large = (best_time(setup)[0] for setup in setups)
        light, heavy = (peak_bytes(setup) / 1e6 for setup in setups)
        times = [duration(small), duration(large), f"{figure(large / small)}×"]
        memory = [f"{figure(light)} MB", f"{figure(heavy)} MB", f"{figure(heavy / light)}×"]
        yield [name, f"{n:,}", *times, *memory]


def main() -> None:
    sys.setrecursionlimit(10_000)  # icepool recurses once for each die
    peers = ["icepool", "dyce", "empiricaldist", "pandas", "sympy", "numpy"]
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()} on {machine}.")
    print(", ".join(f"{peer} {version(peer)}" for peer in peers))
    header = ["Work", "bayeslessons", "Peer", "Our speed over the faster peer's", "Target"]
    print_table("Beside the peers", header, peer_rows())
    header = [
        "Work",
        "bayeslessons",
        "Floats, on ready arrays, unchecked",
        "Our speed over numpy's",
    ]
    print_table("Beside hand-written numpy", header, (run(race)[:-1] for race in numpy_races()))
    header = ["Work", "n", "Time", "At 10n", "Growth", "Peak memory", "At 10n", "Growth"]
    print_table("At ten times the size", header, growth_rows())
    with TemporaryDirectory() as folder:
        print_table("The other functions", ["Call", "Time"], other_rows(Path(folder)))


if __name__ == "__main__":
    main()
