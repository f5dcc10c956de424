"""Exercises on the whole road, from a file to a prediction."""

from collections import Counter
from math import prod

from bayeslessons import Buckets, practice_file, predict_count, predict_next, read_column, update
from bayeslessons.teaching.exercises import define
from bayeslessons.teaching.marking import BINOMIAL, EMPTY_DROPPED, NO_PSEUDO_COUNT, TIE, Key
from bayeslessons.teaching.problems import slips


@define(
    "Coarser buckets",
    hints=[
        "Make a new `Buckets` from 10 to 60 with a step of 10, and count the journeys again.",
        "Pass the counts to `predict_next`, and look up bucket 30.",
    ],
    reasoning="Bucket 30 runs from 25 up to 35, and takes the journeys of exactly 25 minutes. All "
    "six buckets get a pseudo-count, the three empty ones too.",
)
def coarser_buckets() -> Key:
    """Put the practice file's journeys into the buckets 10, 20, 30, 40, 50 and 60 minutes, with
    ties going up. By the add-one rule, what is the probability that the next lands in bucket 30?
    """
    minutes = read_column(practice_file(), "Minutes")
    counts = Buckets(10, 60, step=10).count(minutes)
    answer = predict_next(counts)[30]
    return Key(
        answer,
        {
            NO_PSEUDO_COUNT: predict_next(counts, prior=0)[30],
            EMPTY_DROPPED: predict_next({bucket: n for bucket, n in counts.items() if n})[30],
            TIE: predict_next(Buckets(10, 60, 10, ties="down").count(minutes))[30],
            "That is bucket 30 at a step of 5.": predict_next(Buckets(15, 50, 5).count(minutes))[
                30
            ],
        },
    )


@define(
    "A clear fortnight",
    hints=[
        "Make the counts yourself, as a dict with two buckets.",
        "Ask `predict_count` about the slow bucket, and look up 0.",
    ],
    reasoning="The decision has two outcomes, so there are two buckets. Ten journeys share one "
    "unknown rate of slow days, which calls for the beta-binomial.",
)
def clear_fortnight() -> Key:
    """A journey of more than 30 minutes is *slow*. That is stricter than the lesson's *late*, so
    count again from the raw minutes. Use just two buckets, slow and not, with a pseudo-count of 1
    each. What is the probability that none of the next 10 journeys is slow?
    """
    minutes = read_column(practice_file(), "Minutes")
    slow = sum(journey > 30 for journey in minutes)
    counts = {"slow": slow, "not slow": len(minutes) - slow}
    answer = predict_count(counts, "slow", n=10)[0]
    return Key(
        answer,
        {
            BINOMIAL: predict_next(counts)["not slow"] ** 10,
            f"{BINOMIAL} The pseudo-counts are missing too.": (1 - slow / len(minutes)) ** 10,
            "The pseudo-counts have been left out.": predict_count(counts, "slow", 10, prior=0)[0],
            "That counts the late journeys. Count those over 30 minutes.": predict_count(
                Counter(journey >= 32.5 for journey in minutes), True, 10
            )[0],
            "That is the chance for one journey.": predict_next(counts)["not slow"],
        },
    )


@define(
    "An unlabelled packet",
    hints=[
        "Write a model for each kind of packet: a dict with the chances of “up” and “not”.",
        'The data are `["up"] * 5 + ["not"] * 3`, and the prior odds are 6:3:1.',
    ],
    reasoning="Five in eight is closest to last year's rate, and that is enough to overturn the "
    "prior in favour of fresh seed.",
)
def seed_packet() -> Key:
    """A shed holds ten unlabelled packets of seed: 6 `"fresh"`, 3 `"last year"` and 1 `"ancient"`.
    Their seeds come up 90%, 60% and 20% of the time. You take a packet at random and sow 8 seeds,
    and 5 come up. What is your posterior for the three kinds?
    """
    prior = {"fresh": 6, "last year": 3, "ancient": 1}
    rates = {"fresh": 0.9, "last year": 0.6, "ancient": 0.2}
    models = {kind: {"up": rate, "not": 1 - rate} for kind, rate in rates.items()}
    seeds = ["up"] * 5 + ["not"] * 3
    answer = update(prior, models, seeds)
    return Key(
        answer,
        {
            **slips.updating(prior, {k: prod(models[k][seed] for seed in seeds) for k in prior}),
            "The seeds that did not come up are evidence too.": update(prior, models, seeds[:5]),
            "Five came up out of eight, so only three did not.": update(
                prior, models, ["up"] * 5 + ["not"] * 8
            ),
        },
    )
