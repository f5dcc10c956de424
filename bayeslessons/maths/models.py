"""Models: what each hypothesis says about one observation."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from bayeslessons.maths import text
from bayeslessons.maths.distribution import Distribution
from bayeslessons.maths.inputs import as_dict
from bayeslessons.maths.keys import find_key
from bayeslessons.maths.kinds import Number
from bayeslessons.maths.numbers import as_weights

Models = Mapping[Any, Mapping[Any, Any]] | Callable[[Any, Any], Any]


def models_of(hypotheses: Iterable[Any], models: Any) -> dict[Any, Distribution]:
    """Return the model of each hypothesis, in order, as a Distribution."""
    table = as_dict(models, "The models", '{"fair": dice(1)}')
    found = {}
    for hypothesis in hypotheses:
        key = find_key(table, hypothesis)
        if key not in table:
            raise ValueError(
                f"The hypothesis {text.quoted(hypothesis)} has no model. "
                f"There are models for {text.listing(table)}."
            )
        model = table[key]
        try:
            found[hypothesis] = model if isinstance(model, Distribution) else _from_dict(model)
        except (TypeError, ValueError) as error:
            raise type(error)(f"In the model of {text.quoted(key)}: {error}") from None
    return found


def _from_dict(model: Any) -> Distribution:
    chances = as_dict(model, "A model", '{"heads": 0.9, "tails": 0.1}')
    distribution = Distribution(chances)
    # Rescaling {"heads": 0.9} would silently turn 90% into a certainty.
    values = chances.values()
    if max(values) <= 1 and any(0 < value < 1 for value in values):
        total = math.fsum(values)
        if not math.isclose(total, 1, rel_tol=1e-6):
            raise ValueError(
                f"The chances add up to {total:g}, not 1. List every outcome or, if these are "
                "weights to be rescaled, wrap them in Distribution(...)."
            )
    return distribution


def likelihoods(
    hypotheses: Iterable[Any], models: Models, observations: Iterable[Any], *, exact: bool = True
) -> list[list[Number]]:
    """Return, for each observation, its chance under each hypothesis."""
    if not callable(models):
        found = models_of(hypotheses, models).values()
        return [[model.chance(observation) for model in found] for observation in observations]

    def row(observation: Any) -> list[Number]:
        return as_weights(
            {hypothesis: models(hypothesis, observation) for hypothesis in hypotheses},
            lambda key: f"The likelihood of {text.quoted(observation)} under {text.quoted(key)}",
            exact=exact,
        )

    return [row(observation) for observation in observations]
