"""Models: what each hypothesis says about one observation, and ways to build one."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from decimal import Decimal, localcontext
from itertools import product
from typing import Any

from bayeslessons.maths.distribution import Distribution, in_order
from bayeslessons.maths.inputs import as_dict
from bayeslessons.maths.numbers import MOST_OUTCOMES, WIDE, as_weights, as_whole, proportions, ratio
from bayeslessons.maths.outcomes import ByOutcome, listing, plain, quoted

Models = Mapping[Any, Mapping[Any, Any]] | Callable[[Any, Any], Any]
WRAP = " If these are weights for every outcome, wrap them in Distribution(...)."
CLUES = " If these are separate clues, multiply their chances and use bayes_table(prior, products)."
LOGS = " If that hypothesis is impossible, return 0. Pass log=True only if you return logarithms."


def as_model(model: Any, what: str, advice: str = "", if_over: str = WRAP) -> Distribution:
    """Return a model as a Distribution. Rescaling {"H": 0.9} would make 90% a certainty."""
    if isinstance(model, ByOutcome | Counter):  # a Distribution, or counts
        return Distribution(model)
    table = as_dict(model, what, '{"heads": 0.9, "tails": 0.1}')
    chances = as_weights(table, lambda x: f"{what}: the chance of {quoted(x)}", exact=False)
    if abs((total := math.fsum(chances)) - 1) > 1e-6:
        if not advice and len(chances) > 1 and total > 1:
            advice = WRAP if max(chances) > 1 or set(chances) <= {0, 1} else if_over
        raise ValueError(f"{what} adds up to {total:.7g}, not 1. List all that can happen.{advice}")
    return Distribution(table)


def mixture(parts: Sequence[Mapping[Any, Any]], weights: Any = None) -> Distribution:
    """Return the result of picking one part, by its weight, and then drawing from it."""
    if isinstance(parts, Mapping) or isinstance(weights, Mapping):
        raise TypeError("A mixture takes two lists: mixture([one, other], weights=[9, 1]).")
    models = [as_model(part, f"Part {i}") for i, part in enumerate(parts, 1)]
    weights = [1] * len(models) if weights is None else list(weights)
    if len(weights) != len(models):
        raise ValueError(f"There are {len(models)} parts and {len(weights)} weights: one each.")
    shares = Distribution({f"part {i}": w for i, w in enumerate(weights, 1)}).weights.values()
    scales = [ratio(share, model.total) for share, model in zip(shares, models, strict=True)]
    pairs = zip(proportions(scales, size=len(set().union(*models))), models, strict=True)
    return in_order((x, scale * w) for scale, model in pairs for x, w in model.weights.items())


def independent(*parts: Mapping[Any, Any]) -> Distribution:
    """Return the distribution of one draw from each part, when none affects another."""
    models = [as_model(part, f"Part {i}") for i, part in enumerate(parts, 1)]
    size = as_whole(math.prod(map(len, models)), "The number of combinations", 1, MOST_OUTCOMES)
    weights = product(*(proportions(model.weights.values(), len(parts), size) for model in models))
    with localcontext(WIDE):
        products = zip(product(*models), map(math.prod, weights), strict=True)
        return Distribution(dict(products), checked=True)


def one_each(hypotheses: Collection[Any], table: Any, what: str) -> dict[Any, Any]:
    """Return the table's entry for each hypothesis. Neither may leave out what the other has."""
    entries = ByOutcome(as_dict(table, f"The {what}s", '{"fair": ..., "trick": ...}'))
    if lacking := [h for h in hypotheses if h not in entries]:
        raise ValueError(f"{listing(lacking)} has no {what}. These do: {listing(entries)}.")
    named = set(map(entries.find, hypotheses))
    if unnamed := listing([h for h in entries if h not in named]):
        raise ValueError(f"{unnamed} has a {what} but no weight. Give it one (0 rules it out).")
    return {h: entries[h] for h in hypotheses}


def models_of(hypotheses: Collection[Any], models: Any) -> list[Distribution]:
    """Return the model of each hypothesis, in order."""
    found, advice = one_each(hypotheses, models, "model"), ""
    sizes = {len(model) if isinstance(model, Collection) else 0 for model in found.values()}
    if max(sizes) < 2:
        advice = " Or give bayes_table(prior, likelihoods) one number for each hypothesis."
    if sizes == {0}:
        raise TypeError(f"A model lists every outcome with its chance.{advice}")
    return [as_model(m, f"The model of {quoted(h)}", advice, CLUES) for h, m in found.items()]


def chances_under(hypotheses: Collection[Any], models: Models, log: bool = False) -> Any:
    """Return a function that lists an observation's chance under each hypothesis."""
    if not callable(models):
        found = models_of(hypotheses, models)
        return lambda observation: [model.get(observation, 0) for model in found]

    def chances(observation: Any) -> Any:
        seen, what = plain(observation), f"The likelihood of {quoted(observation)} under"
        try:
            given = {(latest := h): models(h, seen) for h in hypotheses}
        except Exception as error:
            error.add_note(f"{what} the hypothesis {quoted(latest)} could not be worked out.")
            raise
        if log:
            return [_from_log(power, what) for power in given.values()]
        return as_weights(given, lambda h: f"{what} {quoted(h)}", tip=LOGS)

    return chances


def _from_log(power: Any, what: str) -> Decimal:
    if not power < math.inf:
        raise ValueError(f"{what} one hypothesis has the logarithm {power}, which no number has.")
    tens, rest = divmod(max(float(power), -1e15), math.log(10))
    return WIDE.scaleb(Decimal(math.exp(rest) if power > -math.inf else 0), int(tens))
