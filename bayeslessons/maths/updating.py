"""Bayes' rule: multiply each belief by the likelihood of the data, and normalise."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal, localcontext
from itertools import accumulate, chain, product
from typing import Any

from bayeslessons.maths.distribution import Distribution, in_order
from bayeslessons.maths.inputs import LONE, as_data, as_sequence, position, tally
from bayeslessons.maths.models import Models, chances_under, mixture, models_of
from bayeslessons.maths.numbers import WIDE, as_whole, proportions, ratio
from bayeslessons.maths.outcomes import ByOutcome, quoted

Table = Mapping[Any, Any]
USE_LOGS = " If a chance is too small for a float, give update its logarithm, with log=True."
COUNTS = " For counts, give outcomes=range(...), with a longer range than you expect to need."
DENSITY = " A density must be multiplied by the step; at a sharp edge, use the strip's area."


def update(prior: Table, models: Models, data: Iterable[Any], log: bool = False) -> Distribution:
    """Return the beliefs after seeing a list, or a tally, of observations.

    >>> coins = {"fair": {"H": 0.5, "T": 0.5}, "trick": {"H": 1}}
    >>> update({"fair": 1, "trick": 1}, coins, ["H", "H"])["trick"]
    Fraction(4, 5)
    """
    evidence = Evidence(prior, models, data, log)
    return bayes_rule(evidence.prior, evidence.likelihood)


def bayes_rule(prior: Distribution, likelihood: Table) -> Distribution:
    """Return prior times likelihood, normalised."""
    weights = zip(prior, proportions(prior.weights.values()), strict=True)
    with localcontext(WIDE):
        return Distribution({h: weight * likelihood[h] for h, weight in weights}, checked=True)


class Evidence:
    """Some data, the chances of each distinct observation, and the likelihood of them all."""

    def __init__(self, prior: Table, models: Models, data: Any, log: bool = False) -> None:
        if not isinstance(log, bool):
            raise TypeError(f"log is {quoted(log)}, not True or False. Give one model, one list.")
        self.prior, self.data = Distribution(prior), as_data(data)
        counts = tally(self.data)
        as_whole(len(self.prior) * len(counts), "Hypotheses × distinct values", most=5_000_000)
        chances = chances_under(self.prior, models, log)
        if isinstance(data, tuple) and not callable(models) and any(chances(tuple(self.data))):
            raise TypeError(LONE.format(data))
        # Only the proportions within a row matter, and whole numbers multiply faster.
        self.rows = {x: proportions(chances(x), counts.total()) for x in counts}
        self.likelihood = self.multiply(counts)
        self._check(counts, floats=callable(models) and not log)

    def multiply(self, counts: Table, zero: Any = 0) -> dict[Any, Any]:
        """Return numbers in proportion to each hypothesis's chance of these observations."""
        with localcontext(WIDE):
            powers = ([(c or c + zero) ** n for c in self.rows[x]] for x, n in counts.items())
            return {h: math.prod(column) for h, *column in zip(self.prior, *powers, strict=True)}

    def _check(self, counts: Table, floats: bool) -> None:
        alive = believed = [i for i, weight in enumerate(self.prior.weights.values()) if weight]
        for x, row in self.rows.items():
            if not (alive := [i for i in alive if row[i]]):
                raise ValueError(
                    f"{position(x, self.data)} is {quoted(x)}, which is impossible under every "
                    f"hypothesis{' left standing' * any(row)}. Check it for a typing slip, or "
                    f"give some belief to a hypothesis that allows it.{USE_LOGS * floats}"
                )
        # Where a function gives very small floats, its zeros may be smaller ones that were lost.
        tiny = (0 < c < 1e-30 for row in self.rows.values() for c in row)
        if floats and alive != believed and any(tiny):
            at_most = self.multiply(counts, zero=Decimal("5e-324"))
            if _odds(self.prior, at_most, self.prior, self.likelihood) > 1 + 1e-9:
                raise ValueError(f"A likelihood of 0.0 is deciding the answer.{USE_LOGS}")


def _odds(first: Distribution, chances: Table, second: Distribution, others: Table) -> Any:
    with localcontext(WIDE):
        above = sum(w * chances[h] for h, w in first.weights.items() if w) * second.total
        below = sum(w * others[h] for h, w in second.weights.items() if w) * first.total
    return ratio(above, below) if below else math.inf


def bayes_factor(first: Table, second: Table, models: Models, data: Any, log: bool = False) -> Any:
    """Return the chance of the data under the first prior, over that under the second."""
    first, second = Distribution(first), Distribution(second)
    believed = {h: 1 for prior in (first, second) for h in prior if prior.weights[h]}
    either = dict.fromkeys([] if callable(models) else models, 0) | believed
    likelihood = ByOutcome(Evidence(either, models, data, log).likelihood)
    return _odds(first, likelihood, second, likelihood)


def predict(beliefs: Table, models: Models, outcomes: Iterable[Any] | None = None) -> Distribution:
    """Return the distribution of the next observation; a function as models needs outcomes."""
    beliefs = Distribution(beliefs)
    if callable(models) == (outcomes is None):
        raise TypeError(f'If models is a function, list outcomes, such as ["H", "T"].{COUNTS}')
    if not callable(models):
        return mixture(models_of(beliefs, models), beliefs.values())
    listed = list(outcomes) if isinstance(outcomes, set | Distribution) else outcomes
    possible = tally(as_data(listed))
    columns = list(map(chances_under(beliefs, models), possible))
    for h, share, *row in zip(beliefs, beliefs.floats(), *columns, strict=True):
        if abs((total := math.fsum(row)) - 1) * share > 1e-6:  # a negligible hypothesis may be off
            advice = f" List all that can happen.{COUNTS}" * (total < 1) + DENSITY
            raise ValueError(f"The model of {quoted(h)} adds up to {total:.7g}, not 1.{advice}")
    chances = proportions(list(chain(*columns)), size=len(possible))
    cells = product(possible, proportions(beliefs.weights.values()))
    return in_order((x, weight * c) for (x, weight), c in zip(cells, chances, strict=True))


class Trajectory(Sequence[Distribution]):
    """The beliefs after no observations, after one, after two, and so on."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.hypotheses = evidence, list(evidence.prior)

    def __len__(self) -> int:
        return len(self.evidence.data) + 1

    def __getitem__(self, seen: Any) -> Any:
        if isinstance(seen, slice):
            return list(self)[seen]
        if seen not in range(-len(self), len(self)):
            raise IndexError(f"There is no step {seen!r}: they run from 0 to {len(self) - 1}.")
        counts = Counter(self.evidence.data[: seen % len(self)])
        return bayes_rule(self.evidence.prior, self.evidence.multiply(counts))

    def __iter__(self) -> Iterator[Distribution]:
        likelihoods = (self.evidence.multiply({x: 1}) for x in self.evidence.data)
        return accumulate(likelihoods, bayes_rule, initial=self.evidence.prior)


def trajectory(prior: Table, models: Models, data: Any, log: bool = False) -> Trajectory:
    """Return the beliefs after each observation in turn, starting with the prior."""
    in_turn = data if type(data) is tuple else as_sequence(data)
    return Trajectory(Evidence(prior, models, in_turn, log))
