"""Exercises on weighing a sharp hypothesis against a vague one."""

from fractions import Fraction
from math import comb, factorial, prod

from bayeslessons import Distribution, chance_of_counts
from bayeslessons.teaching.exercises import define
from bayeslessons.teaching.marking import ADDED, Key
from bayeslessons.teaching.problems import slips

BEST_BIAS = (
    "That uses the bias that fits best, chosen after seeing the tosses. “Unknown bias” must "
    "predict each toss from the ones before it."
)
SIX = "A coin has two buckets, and not six."
ANY_ORDER = "That is the chance of those counts in any order. Use the one order that was seen."


@define(
    "Four tosses",
    hints=[
        "Before the first toss, heads has chance 1/2. After one head, it has 2/3.",
        "Carry on with the add-one rule for two buckets, and multiply the four chances.",
    ],
    reasoning="Each factor is the add-one prediction of the toss that came: 1/2, 2/3, 1/4 and 3/5.",
)
def four_tosses() -> Key:
    """A coin lands heads, heads, tails, heads. What is the likelihood of that sequence under
    “unknown bias”, with a pseudo-count of 1 for each side?
    """
    tosses = ["H", "H", "T", "H"]
    steps = [Fraction(tosses[:i].count(side) + 1, i + 2) for i, side in enumerate(tosses)]
    answer = prod(steps)
    return Key(
        answer,
        {
            "That is the likelihood under “fair”.": Fraction(1, 2) ** len(tosses),
            BEST_BIAS: Fraction(3, 4) ** 3 * Fraction(1, 4),
            "That uses the final counts for every toss. Each may use only the earlier ones.": (
                Fraction(4, 6) ** 3 * Fraction(2, 6)
            ),
            ANY_ORDER: comb(4, 1) * answer,
            SIX: prod(Fraction(tosses[:i].count(side) + 1, i + 6) for i, side in enumerate(tosses)),
            "That is the Bayes factor. The question asks for one likelihood.": answer * 2**4,
            ADDED: sum(steps),
        },
    )


@define(
    "A Bayes factor for any coin",
    hints=[
        "Order does not matter, so take all the heads first. Write out the add-one predictions.",
        "Loop over the heads and then the tails, as the lesson loops over the faces.",
        "Divide by the fair coin's likelihood, which is 1/2 for every toss.",
    ],
    reasoning="The numerators count up from 1 for each side, and the denominators count up from 2. "
    "The fair coin gives every sequence of the same length the same chance.",
)
def coin_factor() -> Key:
    """Write a function for the Bayes factor for “unknown bias” (pseudo-counts of 1) over “fair”,
    after a sequence with so many heads and tails. Return the factor itself, not its logarithm.
    """

    def bayes_factor(heads: int, tails: int) -> Fraction:
        biased = Fraction(factorial(heads) * factorial(tails), factorial(heads + tails + 1))
        return biased / Fraction(1, 2) ** (heads + tails)

    answer = bayes_factor
    return Key(
        answer,
        {
            "That is upside down: fair over unknown bias.": lambda h, t: 1 / bayes_factor(h, t),
            "That is one likelihood. Divide it by the fair coin's.": (
                lambda h, t: bayes_factor(h, t) / 2 ** (h + t)
            ),
            ANY_ORDER: lambda h, t: bayes_factor(h, t) * comb(h + t, h),
            SIX: lambda h, t: Fraction(
                factorial(h) * factorial(t) * 6 ** (h + t), prod(range(6, h + t + 6))
            ),
            BEST_BIAS: lambda h, t: (2 * h / (h + t)) ** h * (2 * t / (h + t)) ** t,
        },
        trials=[(6, 2), (5, 5), (3, 0), (1, 12)],
        chance=False,
    )


@define(
    "A coin from your change",
    hints=[
        "Find the likelihood of the sequence under each hypothesis, or use your Bayes factor.",
        "Multiply the prior odds of 1 to 20 by the Bayes factor, then turn odds into probability.",
    ],
    reasoning="The Bayes factor is 1024/110, a little over 9. That is not quite enough to overturn "
    "prior odds of 20 to 1.",
)
def pocket_coin() -> Key:
    """You give odds of 20 to 1 that a coin is fair, against its having an unknown bias
    (pseudo-counts of 1). It lands heads nine times and then tails once. What is the probability
    now that it is biased?
    """
    prior = {"biased": 1, "fair": 20}
    likelihood = {"biased": Fraction(factorial(9), factorial(11)), "fair": Fraction(1, 2) ** 10}
    answer = Distribution({name: prior[name] * likelihood[name] for name in prior})["biased"]
    return Key(
        answer,
        {
            **slips.updating(prior, likelihood, about="biased"),
            "The odds are the wrong way round: the 20 belongs to “fair”.": Distribution(
                {"biased": 20 * likelihood["biased"], "fair": likelihood["fair"]}
            )["biased"],
            "That is the Bayes factor. Now bring in the prior.": (
                likelihood["biased"] / likelihood["fair"]
            ),
        },
    )


@define(
    "Fifty-fifty",
    hints=[
        "Which hypothesis gave more of its probability to results like this one?",
        "Work out your Bayes factor for 50 heads and 50 tails.",
    ],
    reasoning="“Unknown bias” spreads its bet evenly over 0 to 100 heads. “Fair” stakes nearly "
    "everything on the middle, and is rewarded about eightfold when the middle comes up.",
)
def fifty_fifty() -> Key:
    """A coin gives 50 heads and 50 tails. What does that say about “fair” against “unknown bias”,
    and why?

    - **a.** It favours “fair”, because “unknown bias” spent probability on other results.
    - **b.** It favours neither, because an unknown bias could be exactly 1/2.
    - **c.** It favours “unknown bias”, because a flexible hypothesis can fit any data.
    """
    biased = chance_of_counts({"H": 0, "T": 0}, {"H": 50, "T": 50})
    fair = comb(100, 50) * Fraction(1, 2) ** 100
    claims = {"a": fair > biased, "b": fair == biased, "c": fair < biased}
    answer = next(letter for letter in claims if claims[letter])  # the claim that holds
    return Key(
        answer,
        {
            "It could be, but it is scored on all the biases it allowed, not the luckiest.": "b",
            "It can be made to fit afterwards. A likelihood scores what it said beforehand.": "c",
        },
    )
