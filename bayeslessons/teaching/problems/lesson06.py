"""Exercises on buckets."""

from collections import Counter
from fractions import Fraction
from math import ceil, floor

from bayeslessons import Buckets, cgpa
from bayeslessons.teaching.exercises import define
from bayeslessons.teaching.marking import EMPTY_DROPPED, TIE, Key

TO_EVEN = "Some ties have gone up and some down. Python's round sends a tie to the even number."
CUT_OFF = "The values have been cut off to the bucket below. Send each to the nearest."


@define(
    "Seven grades",
    hints=[
        "The edges between the buckets are 0.5, 1.5, 2.5 and 3.5. An edge belongs to the higher.",
        "Your answer needs five entries, even if one of them is 0.",
    ],
    reasoning="The ties 1.5 and 2.5 go up, to 2 and 3. Nobody lands in bucket 1, and it stays in "
    "the table with a count of 0.",
)
def seven_grades() -> Key:
    """By hand, put the grades 0.49, 1.5, 2.2, 2.5, 2.9, 3.49 and 3.8 into the buckets 0, 1, 2, 3
    and 4, with ties going up. Give the count of each bucket, as a dict or a list.
    """
    grades = [0.49, 1.5, 2.2, 2.5, 2.9, 3.49, 3.8]
    answer = Buckets(0, 4, step=1).count(grades)
    return Key(
        answer,
        {
            TIE: Buckets(0, 4, ties="down").count(grades),
            TO_EVEN: Buckets(0, 4).count(map(round, grades)),
            CUT_OFF: Buckets(0, 4).count(map(floor, grades)),
            EMPTY_DROPPED: {bucket: count for bucket, count in answer.items() if count},
        },
    )


@define(
    "Whose buckets?",
    hints=[
        "What fixes the buckets: the data, or the use that will be made of them?",
        "Ask of each choice: from a student's bucket alone, can the dean tell what to do?",
    ],
    reasoning="The dean's decision changes at 1.75 and nowhere else, so that must be an edge. At "
    "step 0.5 it is. At step 1, bucket 2 holds students from both sides of it.",
)
def whose_buckets() -> Key:
    """A dean will offer tutoring to every student whose grade is below 1.75, and wants to predict
    how many that will be. Which buckets should she use, and why?

    - **a.** Step 1, because fuller buckets always give better answers.
    - **b.** Step 0.5, because one of its edges is where her decision changes.
    - **c.** Step 2, because she needs only a rough split into low and high.
    """

    def serves(scale: Buckets) -> bool:
        tutored = {scale.round(grade) for grade in cgpa() if grade < 1.75}
        others = {scale.round(grade) for grade in cgpa() if grade >= 1.75}
        return tutored.isdisjoint(others)

    steps = {"a": 1, "b": 0.5, "c": 2}
    [answer] = [letter for letter in steps if serves(Buckets(0, 4, steps[letter]))]
    return Key(
        answer,
        {
            "Where would grades of 1.6 and 2.3 go? She must treat those two differently.": "a",
            "She does need only a split, but in the right place. Where are this one's edges?": "c",
        },
    )


@define(
    "Ties down",
    hints=[
        "Start from `nearest` in the lesson, which adds a half and takes the floor.",
        "`math.ceil` rounds up. What must you do first, so that 2.5 gives 2 and 2.6 gives 3?",
    ],
    reasoning="Measure the value in steps. Taking away a half and rounding up sends everything to "
    "the nearest whole number, and leaves an exact half on the lower one.",
)
def ties_down() -> Key:
    """Write a function that returns the multiple of `step` nearest to `value`, with ties going
    *down*. Both arguments are Fractions. Do it without `Buckets`.
    """

    def nearest_down(value: Fraction, step: Fraction) -> Fraction:
        return ceil(value / step - Fraction(1, 2)) * step

    answer = nearest_down
    return Key(
        answer,
        {
            TIE: lambda value, step: floor(value / step + Fraction(1, 2)) * step,
            TO_EVEN: lambda value, step: round(value / step) * step,
            "You have changed the sign. Now think about which way to round.": lambda value, step: (
                floor(value / step - Fraction(1, 2)) * step
            ),
            CUT_OFF: lambda value, step: floor(value / step) * step,
            "That is the number of steps. Multiply by the step to get the bucket.": (
                lambda value, step: nearest_down(value, step) / step
            ),
        },
        trials=[
            (Fraction(value), Fraction(step))
            for value, step in [("2.9", "1"), ("2.5", "1"), ("0.35", "0.1"), ("1.1", "0.5")]
        ],
        chance=False,
    )


@define(
    "Parcels",
    hints=[
        "Five of these weights are ties, and floats cannot be trusted with them.",
        "Make a `Buckets` from 0.1 to 0.6, and let it count.",
    ],
    reasoning="The price list fixes six buckets, so the empty one stays. `Buckets` reads 0.15 and "
    "0.35 as typed and sends them up; `round(weight, 1)` would send both down.",
)
def parcels() -> Key:
    """A post office has a price for each of 0.1, 0.2, 0.3, 0.4, 0.5 and 0.6 kg. It rounds every
    parcel to the nearest, with ties going up. Today's parcels weigh
    `[0.15, 0.35, 0.12, 0.25, 0.41, 0.35, 0.58, 0.15]` kg. How many are charged at each price?
    """
    weights = [0.15, 0.35, 0.12, 0.25, 0.41, 0.35, 0.58, 0.15]
    scale = Buckets(0.1, 0.6, step=0.1)
    answer = scale.count(weights)
    return Key(
        answer,
        {
            f"{TIE} Python's round falls into the lesson's first two traps.": scale.count(
                round(weight, 1) for weight in weights
            ),
            f"{TIE} As a float, 0.35 is a little less than it looks.": scale.count(
                floor(weight / 0.1 + 0.5) / 10 for weight in weights
            ),
            EMPTY_DROPPED: Counter(map(scale.round, weights)),
            CUT_OFF: scale.count(floor(weight * 10) / 10 for weight in weights),
        },
    )
