"""Exercises on priors."""

from fractions import Fraction
from math import ceil, log, prod

from bayeslessons import Distribution, editions, update, village
from bayeslessons.teaching.exercises import define
from bayeslessons.teaching.marking import ADDED, PRIOR_FORGOTTEN, Key
from bayeslessons.teaching.problems import slips


@define(
    "A fourth opinion",
    hints=[
        "The neutral posterior is proportional to the village's three likelihoods.",
        "Multiply 15.6, 31.5 and 52.9 by her three weights, and normalise.",
    ],
    reasoning="The village multiplies everybody's odds by the same three numbers, and the neutral "
    "posterior is those numbers, rescaled. So there is no need to meet the villagers again.",
)
def fourth_opinion() -> Key:
    """A visitor starts with odds of 4:3:1 on the three editions. What is her posterior after the
    whole village? Try it with a calculator, from the neutral observer's posterior alone.
    """
    prior = {"first": 4, "second": 3, "third": 1}
    neutral = update({"first": 1, "second": 1, "third": 1}, editions(), village())
    answer = Distribution({name: prior[name] * neutral[name] for name in prior})
    return Key(
        answer,
        {
            **slips.updating(
                prior, {name: prod(map(m.chance, village())) for name, m in editions().items()}
            ),
            ADDED: Distribution(
                {name: Distribution(prior)[name] + neutral[name] for name in prior}
            ),
        },
    )


@define(
    "Just stubborn enough",
    hints=[
        "Her posterior odds are the neutral posterior with its second entry multiplied by k.",
        "Set k times the second entry equal to the third entry, and solve for k.",
    ],
    reasoning="She ends level when k times the second edition's likelihood equals the third's. "
    "So k is the Bayes factor for the third edition over the second.",
)
def stubborn_second() -> Key:
    """A supporter of the second edition starts with odds of 1:*k*:1. For which *k* does she end the
    survey with the second and third editions exactly level?
    """
    neutral = update({"first": 1, "second": 1, "third": 1}, editions(), village())
    first, second, third = neutral.values()
    answer = third / second
    return Key(
        answer,
        {
            "That is upside down. Her edition is behind, so k must be above 1.": second / third,
            "That is the figure for a supporter of the first edition.": third / first,
            "That draws level with both rivals together. She need only match the third.": (
                (first + third) / second
            ),
            "That is a difference. Evidence multiplies odds, so you need a ratio.": third - second,
        },
        chance=False,
    )


@define(
    "Hardly ever",
    hints=[
        "Each head doubles the odds on “two-headed”. Roughly how large are 40 doublings?",
        "Multiply each person's prior odds by that number.",
    ],
    reasoning="Forty heads multiply the odds by about a million million. That turns Bo's one in a "
    "million into a million to one, and leaves Al's zero exactly where it was.",
)
def hardly_ever() -> Key:
    """A coin is either fair or two-headed. Al gives “two-headed” a probability of 0, and Bo gives
    it one in a million. It lands heads 40 times running. What do they believe now, and why?

    - **a.** Both are nearly sure that it is two-headed, because enough data overcome any prior.
    - **b.** Both are nearly sure that it is fair, because their priors were almost the same.
    - **c.** They disagree completely, because evidence multiplies a prior.
    """
    coins = {"fair": {"H": 0.5, "T": 0.5}, "two-headed": {"H": 1.0, "T": 0.0}}
    al = update({"fair": 1, "two-headed": 0}, coins, ["H"] * 40)["two-headed"]
    bo = update({"fair": 999_999, "two-headed": 1}, coins, ["H"] * 40)["two-headed"]
    claims = {"a": al > 0.9 and bo > 0.9, "b": al < 0.1 and bo < 0.1, "c": al < 0.1 and bo > 0.9}
    answer = next(letter for letter in claims if claims[letter])  # the claim that holds
    return Key(
        answer,
        {
            "That is what common sense says. Write out the product that the rule gives Al.": "a",
            "Their priors differ by very little, but by what ratio? Work out Bo's odds.": "b",
        },
    )


@define(
    "How many tests?",
    hints=[
        "Each positive multiplies the odds on illness by the same Bayes factor. What is it?",
        "90% is odds of 9 to 1. Start at 1 to 999, and multiply until you get there.",
    ],
    reasoning="Each positive multiplies the odds by 0.90 / 0.05 = 18. From 1 to 999, three "
    "positives reach about 5.8 to 1, which is 85%. It takes one more to pass 9 to 1.",
)
def how_many_tests() -> Key:
    """One person in 1,000 has an illness. A test is positive for 90% of the ill and 5% of the well,
    and repeats of it are independent. How many positives in a row does it take before the
    probability of illness is above 90%?
    """
    odds, factor, answer = Fraction(1, 999), Fraction(90, 5), 0
    while odds <= 9:
        odds, answer = odds * factor, answer + 1
    return Key(
        answer,
        {
            PRIOR_FORGOTTEN: ceil(log(9, factor)),
            "That is enough to pass 50%. What odds does 90% need?": ceil(log(999, factor)),
            "Tests come whole. Which way must you round?": log(9 * 999, factor),
            ADDED: ceil(9 * 999 / factor),
        },
    )
