"""Exercises on predicting the next observation."""

from fractions import Fraction

from bayeslessons import Buckets, Distribution, cgpa, predict_next
from bayeslessons.teaching.exercises import define
from bayeslessons.teaching.marking import EMPTY_DROPPED, NO_PSEUDO_COUNT, Key

SHORT_TOTAL = "This is not normalised: every bucket's pseudo-count belongs in the total too."


@define(
    "A top student",
    hints=[
        "At step 0.5 there are nine buckets. The counts in the top two are 4 and 2.",
        "Each of the two gets its own + 2, and the total grows by two for every bucket.",
    ],
    reasoning="The two buckets have weights 4 + 2 and 2 + 2, out of 100 + 9 × 2.",
)
def top_student() -> Key:
    """Use Briggs's 100 students, a step of 0.5 and a pseudo-count of 2. What is the probability
    that the next student lands in bucket 3.5 or bucket 4?
    """
    counts = Buckets(0, 4, step=0.5).count(cgpa())
    top, n = counts[3.5] + counts[4], sum(counts.values())
    total = n + 2 * len(counts)
    answer = Fraction(top + 2 + 2, total)
    return Key(
        answer,
        {
            NO_PSEUDO_COUNT: Fraction(top, n),
            "There are two buckets here, and each has a pseudo-count.": Fraction(top + 2, total),
            SHORT_TOTAL: Fraction(top + 4, n),
            "At this step there are more than five buckets.": Fraction(top + 4, n + 2 * 5),
            "That is the add-one rule. Here each bucket gains 2.": Fraction(
                top + 2, n + len(counts)
            ),
            "The total gains 2 for each bucket, and not 1.": Fraction(top + 4, n + len(counts)),
        },
    )


@define(
    "Four kinds of fault",
    hints=[
        "How many buckets are there? The data do not decide that.",
        "Add one to each of the four counts, and divide by the new total.",
    ],
    reasoning="There are four buckets, though only three have been seen. The weights are 8, 4, 3 "
    "and 1, out of 12 + 4.",
)
def four_faults() -> Key:
    """A printer can fail in four ways: `"jam"`, `"ink"`, `"network"` and `"power"`. Its log shows
    7 jams, 3 ink faults, 2 network faults and nothing else. By the add-one rule, what is the
    distribution of its next fault?
    """
    counts = {"jam": 7, "ink": 3, "network": 2, "power": 0}
    answer = predict_next(counts)
    return Key(
        answer,
        {
            NO_PSEUDO_COUNT: Distribution(counts),
            EMPTY_DROPPED: predict_next({fault: n for fault, n in counts.items() if n}),
            "The fault that has not happened yet gets a pseudo-count too.": Distribution(
                {fault: n + 1 if n else 0 for fault, n in counts.items()}
            ),
            SHORT_TOTAL: {fault: (n + 1) / sum(counts.values()) for fault, n in counts.items()},
        },
    )


@define(
    "Any pseudo-count",
    hints=[
        "The add-one rule is the case in which `pseudo` is 1.",
        "If every bucket gains `pseudo`, how much does the total gain?",
    ],
    reasoning="Every bucket gains the pseudo-count, so the total gains it once for each bucket.",
)
def any_pseudo_count() -> Key:
    """Write a function for the chance that the next observation falls in one bucket. That bucket
    holds `count` of the `n` observations so far, there are `buckets` buckets in all, and each has
    the pseudo-count `pseudo`. Do it without `predict_next`.
    """

    def next_chance(count: int, n: int, buckets: int, pseudo: float) -> float:
        return (count + pseudo) / (n + buckets * pseudo)

    answer = next_chance
    return Key(
        answer,
        {
            NO_PSEUDO_COUNT: lambda count, n, buckets, a: count / n,
            SHORT_TOTAL: lambda count, n, buckets, a: (count + a) / (n + a),
            "The total has gained 1 for each bucket, whatever the pseudo-count.": (
                lambda count, n, buckets, a: (count + a) / (n + buckets)
            ),
            "That is the add-one rule, whatever the pseudo-count.": (
                lambda count, n, buckets, a: (count + 1) / (n + buckets)
            ),
        },
        trials=[(3, 10, 4, 2), (4, 100, 5, 1), (0, 6, 3, Fraction(1, 2)), (5, 8, 2, 0)],
    )


@define(
    "Two answers",
    hints=[
        "Write out the premises of each calculation. Are they the same?",
        "Both add one to every bucket. How many imaginary students below 1.5 does each add?",
    ],
    reasoning="Ann adds two imaginary students below 1.5, among five. Ben adds one, among two. "
    "They have different priors, so each answer follows from its own premises. With plenty of "
    "real students the gap would fade.",
)
def two_answers() -> Key:
    """With no data yet, Ann uses the add-one rule on the five buckets 0 to 4, and says that the
    chance of a grade below 1.5 is 2/5. Ben uses it on two buckets, “below 1.5” and “the rest”, and
    says 1/2. Which is right, and why?

    - **a.** Each follows from its premises, because choosing the buckets also chooses the prior.
    - **b.** One has slipped in the arithmetic, because an event can have only one probability.
    - **c.** Neither means anything, because the rule needs at least one observation.
    """
    ann = predict_next({0: 0, 1: 0, 2: 0, 3: 0, 4: 0}).chance(lambda bucket: bucket < 1.5)
    ben = predict_next({"below": 0, "the rest": 0})["below"]
    answer = "a" if (ann, ben) == (Fraction(2, 5), Fraction(1, 2)) else "b"
    return Key(
        answer,
        {
            "Check both sums. Then ask: one probability, given what?": "b",
            "That is true of relative frequency. Try n = 0 in the add-one rule.": "c",
        },
    )
