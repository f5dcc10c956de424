"""Exercises on logarithms, evidence and calibration."""

from math import exp, log, log2, log10

from bayeslessons import Distribution
from bayeslessons.teaching.exercises import define
from bayeslessons.teaching.marking import NOT_NORMALISED, Key

BASE = "That logarithm is to base {}. Bits are to base 2: use log2."


@define(
    "A word's worth",
    hints=["First find the Bayes factor for spam.", "How many doublings is that?"],
    reasoning="The word is 24 / 3 = 8 times as likely in spam, and 8 is three doublings.",
)
def word_in_bits() -> Key:
    """The word “winner” is in 24% of spam and 3% of real mail. How many bits of evidence for spam
    does it give?
    """
    factor = 24 / 3
    answer = log2(factor)
    return Key(
        answer,
        {
            "That is the Bayes factor. Now count its doublings.": factor,
            "That is the evidence for real mail. Turn the ratio over.": -answer,
            BASE.format("e"): log(factor),
            BASE.format(10): log10(factor),
            "That uses a difference of likelihoods. Evidence is a ratio.": log2(24 - 3),
        },
        chance=False,
    )


@define(
    "Too small for floats",
    hints=[
        "`2.0 ** -5000` is 0.0. But only the ratios of the weights matter.",
        "Subtract the largest logarithm from all three before you undo them.",
    ],
    reasoning="Adding 5,000 to every logarithm multiplies every weight by the same number, which "
    "changes nothing. The weights become 1, 1/4 and 1/8.",
)
def tiny_weights() -> Key:
    """After a long survey, the base-2 logarithms of prior × likelihood for hypotheses `"a"`, `"b"`
    and `"c"` are −5000, −5002 and −5003. What is the posterior?
    """
    logs = {"a": -5000, "b": -5002, "c": -5003}
    gaps = {name: value - max(logs.values()) for name, value in logs.items()}
    answer = Distribution({name: 2**gap for name, gap in gaps.items()})
    return Key(
        answer,
        {
            "That normalises the logarithms themselves. Undo them first.": Distribution(
                {name: -value for name, value in logs.items()}
            ),
            "These logarithms are to base 2, so undo them with 2 ** x.": Distribution(
                {name: exp(gap) for name, gap in gaps.items()}
            ),
            NOT_NORMALISED: {name: 2**gap for name, gap in gaps.items()},
        },
    )


@define(
    "The forecaster",
    hints=[
        "What share of the 70% days should be wet, if the forecasts mean what they say?",
        "Compare that with 141 out of 200.",
    ],
    reasoning="Forecasts of 70% should come true about 70% of the time, and 141 in 200 is 70.5%. "
    "Had it rained on all 200 days, she should have said more than 70%.",
)
def forecaster() -> Key:
    """On 200 days a forecaster said “70% chance of rain”. It rained on 141 of them. Which is right,
    and why?

    - **a.** She is overconfident, because she was wrong on 59 days.
    - **b.** She is underconfident, because it rained on most of the days.
    - **c.** She is well calibrated, because it rained about as often as she said.
    """
    gap = 141 / 200 - 0.70
    claims = {"a": gap < -0.05, "b": gap > 0.05, "c": abs(gap) <= 0.05}
    answer = next(letter for letter in claims if claims[letter])  # the claim that holds
    return Key(
        answer,
        {
            "She also said “30% chance of no rain”. How many dry days does that predict?": "a",
            "She did say that it would rain on most of them. On how many?": "b",
        },
    )


@define(
    "Evidence a toss",
    hints=[
        "A head is worth log2(0.8 / 0.5) bits. A tail is worth a negative number of bits.",
        "Average the two, weighted by how often the bent coin really gives each.",
    ],
    reasoning="A head gives 0.68 bits and a tail takes away 1.32, but heads come four times as "
    "often. At this rate, odds of 100 to 1 (6.6 bits) take about 24 tosses.",
)
def evidence_a_toss() -> Key:
    """A bent coin lands heads 80% of the time. Someone who does not know that is weighing “80%
    heads” against “fair”. On average, how many bits of evidence for the truth does one toss give?
    """
    head, tail = log2(0.8 / 0.5), log2(0.2 / 0.5)
    answer = 0.8 * head + 0.2 * tail
    return Key(
        answer,
        {
            "That is the evidence from a head. Sometimes the coin shows a tail.": head,
            "That averages the ratios. Take log2 of each first.": 0.8 * 2**head + 0.2 * 2**tail,
            "Tails count too, and they count against.": 0.8 * head,
            "That weights heads and tails equally, but this coin is not fair.": (head + tail) / 2,
            "That is the rate at which a fair coin would prove itself.": -(head + tail) / 2,
            BASE.format("e"): answer * log(2),
        },
        chance=False,
    )
