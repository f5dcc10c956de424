"""A distribution: every outcome with its chance."""

import math
import random
from bisect import bisect_left
from collections import abc, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import accumulate, repeat
from typing import Any

from bayeslessons.maths import numbers, text
from bayeslessons.maths.inputs import MOST_DATA, as_dict, tally
from bayeslessons.maths.keys import find_key, tidy
from bayeslessons.maths.kinds import LONG, Number, TypedFraction, readable
from bayeslessons.maths.logs import NEVER, from_log, log, log_ratio, log_sum


class ValuesView(abc.ValuesView[Number]):
    """A distribution's values, read straight through without looking up each outcome."""

    _mapping: "Distribution"

    def __iter__(self) -> Iterator[Number]:
        source = self._mapping
        if source._exact and source._total < LONG:
            return map(Fraction, source._weights.values(), repeat(source._total))
        return map(source._share, source._weights.values())


class Distribution(text.Tabular, Mapping[Any, Number]):
    """Outcomes and their chances, made from any weights.

    >>> Distribution({"heads": 3, "tails": 1})["heads"]
    Fraction(3, 4)
    """

    # An exact distribution keeps whole-number weights, and divides by their total only on
    # request. An approximate one keeps the logarithms of its weights and of their total.
    __slots__ = ("_exact", "_total", "_weights")
    _exact: bool
    _total: Any
    _weights: dict[Any, Any]

    def __init__(self, weights: Mapping[Any, Any]) -> None:
        if isinstance(weights, Distribution):
            self._exact, self._total = weights._exact, weights._total
            self._weights = weights._weights
            return
        if not hasattr(weights, "items"):
            raise TypeError(
                'A distribution needs a weight for each outcome, such as {"heads": 3, "tails": 1}. '
                f"To count observations, write Distribution.from_data({text.brief(weights)})."
            )
        table = as_dict(weights, "The weights", '{"heads": 3, "tails": 1}')
        values = numbers.as_weights(table, lambda key: f"The weight of {text.quoted(key)}")
        if not any(values):
            problem = "All the weights are zero" if values else "There are no outcomes"
            raise ValueError(f"{problem}. Give at least one outcome a weight above zero.")
        ratio = numbers.exact_ratio(values)
        stored = ratio[0] if ratio else map(log, values)
        self._store(dict(zip(table, stored, strict=True)), exact=bool(ratio))

    def _store(self, weights: dict[Any, Any], exact: bool, total: int | None = None) -> None:
        if exact:
            self._total = total or sum(weights.values())
        else:
            top = max(weights.values())
            weights = {outcome: weight - top for outcome, weight in weights.items()}
            self._total = log_sum(weights.values())
        self._weights, self._exact = weights, exact

    @classmethod
    def _of(cls, weights: dict[Any, Any], exact: bool, total: int | None = None) -> "Distribution":
        """Wrap weights that are known to be sound: whole numbers if exact, else logarithms."""
        result = cls.__new__(cls)
        result._store(weights, exact, total)
        return result

    @classmethod
    def _gather(cls, pairs: Iterable[tuple[Any, Any]], exact: bool) -> "Distribution":
        """Like _of, for (outcome, weight) pairs in which an outcome may come more than once."""
        groups: dict[Any, Any] = defaultdict(int if exact else list)
        for outcome, weight in pairs:
            groups[outcome] += weight if exact else [weight]
        return cls._of(
            {x: group if exact else log_sum(group) for x, group in groups.items()}, exact
        )

    @classmethod
    def from_data(cls, data: Iterable[Any]) -> "Distribution":
        """Return the share of the data that each value takes.

        >>> Distribution.from_data([1, 2, 2])[2]
        Fraction(2, 3)
        """
        return cls(tally(data)[1])._in_order()

    def _in_order(self) -> "Distribution":
        if not all(isinstance(outcome, int | float | Fraction) for outcome in self):
            return self
        return self._of(dict(sorted(self._weights.items())), self._exact)

    def _share(self, weight: Any) -> Number:
        if self._exact:
            return readable(Fraction(weight, self._total))
        return from_log(weight - self._total)

    def _logs(self) -> dict[Any, float]:
        if self._exact:
            return {x: log_ratio(w, self._total) for x, w in self._weights.items()}
        return {x: w - self._total for x, w in self._weights.items()}

    def floats(self) -> list[float]:
        """Return the chances as plain floats, for drawing; a tiny one becomes 0.0."""
        if self._exact:
            return [weight / self._total for weight in self._weights.values()]
        return [math.exp(weight - self._total) for weight in self._weights.values()]

    def _possible(self) -> list[Any]:
        zero = 0 if self._exact else NEVER
        return [outcome for outcome, weight in self._weights.items() if weight != zero]

    def __getitem__(self, outcome: Any) -> Number:
        weight = self._weights.get(find_key(self._weights, outcome))
        if weight is None:
            raise KeyError(
                f"{text.quoted(outcome)} is not one of the outcomes: {text.listing(self)}. "
                "The method .chance() gives 0 for an impossible outcome."
            )
        return self._share(weight)

    def __contains__(self, outcome: object) -> bool:
        return find_key(self._weights, outcome) in self._weights

    def __iter__(self) -> Iterator[Any]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def values(self) -> ValuesView:
        """Return the chances, in the order of the outcomes."""
        return ValuesView(self)

    def chance(self, event: Any) -> Number:
        """Return the chance of an outcome, or of all the outcomes that pass a test.

        >>> Distribution({1: 1, 2: 1, 3: 2}).chance(lambda outcome: outcome >= 2)
        Fraction(3, 4)
        """
        if callable(event) and event not in self._weights:
            weights = [w for outcome, w in self._weights.items() if event(_typed(outcome))]
        elif isinstance(event, list | set | range):
            raise TypeError(f"For several outcomes, write .chance(lambda x: x in {event!r}).")
        else:
            key = find_key(self._weights, event)
            weights = [self._weights[key]] if key in self._weights else []
        return self._share(sum(weights) if self._exact else log_sum(weights))

    def _values(self) -> list[Number]:
        try:
            return [x if type(x) is int else numbers.as_typed(x, "An outcome") for x in self]
        except ValueError as error:
            raise TypeError(f"{error} Turn the outcomes into numbers with .map().") from None

    def _moments(self) -> tuple[Number, Number]:
        values = self._values()
        if self._exact and (ratio := numbers.exact_ratio(values)):
            wholes, unit = ratio
            terms = [x * w for x, w in zip(wholes, self._weights.values(), strict=True)]
            mean = Fraction(sum(terms), self._total * unit)
            square = sum(x * term for x, term in zip(wholes, terms, strict=True))
            variance = Fraction(square, self._total * unit**2) - mean**2
            return readable(mean), readable(variance)
        pairs = list(zip(map(float, values), self.floats(), strict=True))
        centre = math.fsum(x * chance for x, chance in pairs)
        return centre, math.fsum((x - centre) ** 2 * chance for x, chance in pairs)

    def mean(self) -> Number:
        """Return the average outcome, each weighted by its chance.

        >>> Distribution({0: 3, 1: 1}).mean()
        Fraction(1, 4)
        """
        return self._moments()[0]

    def variance(self) -> Number:
        """Return the average squared distance from the mean.

        >>> Distribution({0: 3, 1: 1}).variance()
        Fraction(3, 16)
        """
        return self._moments()[1]

    def interval(self, level: float = 0.9) -> tuple[Any, Any]:
        """Return the ends of the central range that holds at least this much of the chance.

        >>> Distribution({1: 1, 2: 49, 3: 49, 4: 1}).interval(0.9)
        (2, 3)
        """
        wanted = numbers.as_fraction(level, "The level")
        if not 0 < wanted <= 1:
            raise ValueError(f"The level is {level}, but it must be above 0 and at most 1, as 0.9.")
        self._values()
        outcomes = sorted(self._possible())
        if wanted == 1:
            return outcomes[0], outcomes[-1]
        weights = [self._weights[outcome] for outcome in outcomes]
        below = list(accumulate(weights if self._exact else map(math.exp, weights)))
        low, high = (bisect_left(below, below[-1] * (1 + side * wanted) / 2) for side in (-1, 1))
        return outcomes[low], outcomes[high]

    def map(self, function: Callable[[Any], Any]) -> "Distribution":
        """Return the distribution of function(outcome).

        >>> Distribution({-1: 1, 0: 1, 1: 1}).map(abs)[1]
        Fraction(2, 3)
        """
        outcomes = (tidy(function(_typed(outcome))) for outcome in self)
        pairs = zip(outcomes, self._weights.values(), strict=True)
        return self._gather(pairs, self._exact)._in_order()

    def sample(self, size: int, seed: int | None = None) -> list[Any]:
        """Return outcomes drawn at random; the same seed gives the same draws.

        >>> Distribution({"heads": 1, "tails": 1}).sample(3, seed=1)
        ['heads', 'tails', 'tails']
        """
        size = numbers.as_whole(size, "The size of the sample", most=MOST_DATA)
        seed = None if seed is None else numbers.as_whole(seed, "The seed")
        return random.Random(seed).choices(list(self), self.floats(), k=size)

    def _grid(self) -> list[list[str]]:
        header = ["outcome", "chance"]
        return text.grid(
            header, list(self), lambda x: [text.chance_text(self[x])], self._weights.__getitem__
        )


def _typed(outcome: Any) -> Any:
    """Return an outcome that a learner's test, such as p >= 0.1, will judge as it was meant."""
    if type(outcome) is tuple:
        return tuple(map(_typed, outcome))
    return TypedFraction(outcome) if type(outcome) is Fraction else outcome


def as_distribution(weights: Mapping[Any, Any]) -> Distribution:
    """Return a dict of weights as a Distribution."""
    return weights if isinstance(weights, Distribution) else Distribution(weights)
