"""Bayes' rule: multiply each belief by the likelihood of the data, and rescale."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import mul
from typing import Any, overload

from bayeslessons.maths import numbers, text
from bayeslessons.maths.combining import mix
from bayeslessons.maths.distribution import Distribution, as_distribution
from bayeslessons.maths.inputs import lone_observation, position, tally
from bayeslessons.maths.logs import log_ratios, running_sum
from bayeslessons.maths.models import Models, likelihoods, models_of

MOST_LIKELIHOODS = 5_000_000  # hypotheses × distinct observations
MOST_CELLS = 20_000_000  # hypotheses × observations, in a trajectory


class Evidence:
    """The likelihoods of some data, worked out once for each distinct observation."""

    def __init__(self, prior: Mapping[Any, Any], models: Models, data: Iterable[Any]) -> None:
        self.prior = as_distribution(prior)
        self.data, self.counts = tally(data)
        if isinstance(data, tuple) and not callable(models):
            found = models_of(self.prior, models).values()
            if any(data in model for model in found):
                raise lone_observation(data)
        cells = len(self.prior) * len(self.counts)
        numbers.as_whole(cells, "Hypotheses × distinct observations", most=MOST_LIKELIHOODS)
        self.exact = self.prior._exact and len(self.data) <= numbers.MOST_EXACT
        rows = likelihoods(self.prior, models, self.counts, exact=self.exact)
        self.rows = dict(zip(self.counts, rows, strict=True))
        self._check_possible()
        self.exact = self.exact and self._fits_in_fractions()

    def _check_possible(self) -> None:
        possible = set(self.prior._possible())
        alive = [i for i, hypothesis in enumerate(self.prior) if hypothesis in possible]
        for observation, row in self.rows.items():  # in order of first appearance
            alive = [i for i in alive if row[i]]
            if not alive:
                why = (
                    "every hypothesis that the prior and the earlier data left standing"
                    if any(row)
                    else "every hypothesis"
                )
                raise ValueError(
                    f"{position(self.data.index(observation))} is {text.quoted(observation)}, "
                    f"which is impossible under {why}. Check it for a typing slip, "
                    "or give some belief to a hypothesis that allows it."
                )

    def _fits_in_fractions(self) -> bool:
        self.factors: dict[Any, list[int]] = {}
        bits = self.prior._total.bit_length()
        for observation, row in self.rows.items():
            if not (ratio := numbers.exact_ratio(row)):
                return False
            # Only ratios matter, so each row of fractions becomes a row of small whole numbers.
            wholes = ratio[0]
            common = math.gcd(*wholes)
            self.factors[observation] = factors = [whole // common for whole in wholes]
            bits += self.counts[observation] * max(factors).bit_length()
            if not numbers.fits(bits, len(row)):
                return False
        return True

    @cached_property
    def logs(self) -> dict[Any, list[float]]:
        """The logarithm of each likelihood over the largest of its row."""
        return {observation: log_ratios(row) for observation, row in self.rows.items()}

    def beliefs(self, weights: Iterable[Any]) -> Distribution:
        """Label a row of weights with the hypotheses."""
        return Distribution._of(dict(zip(self.prior, weights, strict=True)), self.exact)

    def posterior(self, counts: Mapping[Any, int]) -> Distribution:
        """Return the beliefs after seeing each observation so many times."""
        if self.exact:
            powers = ([f**n for f in self.factors[x]] for x, n in counts.items())
            columns = zip(*powers, self.prior._weights.values(), strict=True)
            return self.beliefs(map(math.prod, columns))
        terms = ([value * n for value in self.logs[x]] for x, n in counts.items())
        return self.beliefs(map(math.fsum, zip(*terms, self.prior._logs().values(), strict=True)))


def update(prior: Mapping[Any, Any], models: Models, data: Iterable[Any]) -> Distribution:
    """Return the beliefs after seeing a list of observations.

    >>> coins = {"fair": {"H": 1, "T": 1}, "trick": {"H": 1}}
    >>> update({"fair": 1, "trick": 1}, coins, ["H", "H"])["trick"]
    Fraction(4, 5)
    """
    evidence = Evidence(prior, models, data)
    return evidence.posterior(evidence.counts)


class Trajectory(text.Tabular, Sequence[Distribution]):
    """The beliefs after no observations, after one, after two, and so on."""

    def __init__(self, evidence: Evidence) -> None:
        import numpy as np

        self._evidence, self.hypotheses = evidence, list(evidence.prior)
        cells = len(self.hypotheses) * len(evidence.data)
        numbers.as_whole(cells, "Hypotheses × observations", most=MOST_CELLS)
        place = {observation: i for i, observation in enumerate(evidence.counts)}
        table = np.array(list(evidence.logs.values())).reshape(-1, len(self.hypotheses))
        order = np.fromiter(map(place.__getitem__, evidence.data), int, len(evidence.data))
        self._logs = running_sum(table[order])
        self._logs += list(evidence.prior._logs().values())

    def __len__(self) -> int:
        return len(self._logs)

    @overload
    def __getitem__(self, seen: int) -> Distribution: ...
    @overload
    def __getitem__(self, seen: slice) -> list[Distribution]: ...
    def __getitem__(self, seen: int | slice) -> Distribution | list[Distribution]:
        if isinstance(seen, slice):
            return [self[i] for i in range(len(self))[seen]]
        if not hasattr(seen, "__index__"):
            raise TypeError(
                f"A step is a whole number, not {seen!r}. To follow one hypothesis, "
                "write [beliefs[hypothesis] for beliefs in trajectory(...)]."
            )
        if not -len(self) <= seen < len(self):
            raise IndexError(f"There is no step {seen}: the steps run from 0 to {len(self) - 1}.")
        seen %= len(self)
        if seen == 0:
            return self._evidence.prior
        if self._evidence.exact:
            return self._evidence.posterior(Counter(self._evidence.data[:seen]))
        return self._evidence.beliefs(self._logs[seen].tolist())

    def __iter__(self) -> Iterator[Distribution]:
        evidence = self._evidence
        yield evidence.prior
        if not evidence.exact:
            yield from (evidence.beliefs(row.tolist()) for row in self._logs[1:])
            return
        weights = list(evidence.prior._weights.values())
        for observation in evidence.data:
            weights = list(map(mul, weights, evidence.factors[observation]))
            yield evidence.beliefs(weights)

    def to_numpy(self) -> Any:
        """Return the beliefs as floats for plotting: a row a step, a column a hypothesis."""
        import numpy as np

        weights = np.exp(self._logs - self._logs.max(axis=1, keepdims=True))
        return weights / weights.sum(axis=1, keepdims=True)

    def _grid(self) -> list[list[str]]:
        def cells(seen: int) -> list[str]:
            sign = "" if self._evidence.exact else "≈ "
            return [sign + text.percent(belief) for belief in self[seen].values()]

        return text.grid(["seen", *map(text.label, self.hypotheses)], range(len(self)), cells)


def trajectory(prior: Mapping[Any, Any], models: Models, data: Iterable[Any]) -> Trajectory:
    """Return the beliefs after each observation in turn, starting with the prior.

    >>> coins = {"fair": {"H": 1, "T": 1}, "trick": {"H": 1}}
    >>> [str(b["trick"]) for b in trajectory({"fair": 1, "trick": 1}, coins, ["H", "H", "T"])]
    ['1/2', '2/3', '4/5', '0']
    """
    return Trajectory(Evidence(prior, models, data))


def predict(
    beliefs: Mapping[Any, Any], models: Models, outcomes: Iterable[Any] | None = None
) -> Distribution:
    """Return the distribution of the next observation; a function as models needs outcomes.

    >>> coins = {"fair": {"H": 1, "T": 1}, "trick": {"H": 1}}
    >>> predict({"fair": 1, "trick": 4}, coins)["T"]
    Fraction(1, 10)
    """
    beliefs = as_distribution(beliefs)
    if callable(models) == (outcomes is None):
        raise TypeError(
            "When models is a function, and only then, list what can happen: "
            'predict(beliefs, models, outcomes=["heads", "tails"]).'
        )
    if callable(models):
        possible = outcomes if isinstance(outcomes, set) else tally(outcomes)[1]
        models = {h: {outcome: models(h, outcome) for outcome in possible} for h in beliefs}
    return mix(list(models_of(beliefs, models).values()), beliefs)


def approx_odds(beliefs: Mapping[Any, Any]) -> list[int]:
    """Return whole percentages, cut off and not rounded, as Aspden prints them.

    >>> approx_odds({"first": 1, "second": 1, "third": 4})
    [16, 16, 66]
    """
    beliefs = as_distribution(beliefs)
    if beliefs._exact:
        return [100 * weight // beliefs._total for weight in beliefs._weights.values()]
    most = 100 if len(beliefs._possible()) == 1 else 99
    return [min(int(100 * chance + 1e-9), most) for chance in beliefs.floats()]
