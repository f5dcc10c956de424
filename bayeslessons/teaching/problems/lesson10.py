"""Exercises on scoring predictions."""

from math import log, log2

from bayeslessons import Buckets, Distribution, college, predict_next
from bayeslessons.teaching.exercises import define
from bayeslessons.teaching.marking import EMPTY_DROPPED, Key


@define(
    "Four days of weather",
    hints=[
        "For each day, take the chance that the forecast gave to what happened.",
        "The surprise of a chance p is −log2(p). Average the four surprises.",
    ],
    reasoning="The four days cost 1, 1, 3 and about 1.415 bits, and the log loss is their mean.",
)
def four_days() -> Key:
    """Every day a forecast says: sun 1/2, cloud 3/8, rain 1/8. The next four days bring sun, sun,
    rain and cloud. What is its log loss, in bits a day?
    """
    forecast = {"sun": 1 / 2, "cloud": 3 / 8, "rain": 1 / 8}
    days = ["sun", "sun", "rain", "cloud"]
    answer = sum(-log2(forecast[day]) for day in days) / len(days)
    return Key(
        answer,
        {
            "That is the total. Divide by the number of days.": answer * len(days),
            "The sign is wrong: a surprise is minus the logarithm.": -answer,
            "That logarithm is to base e. Bits are to base 2.": answer * log(2),
            "Average over the days that came, and not over the forecast.": -sum(
                p * log2(p) for p in forecast.values()
            ),
            "Sun came twice, so it counts twice.": -sum(map(log2, forecast.values())) / 3,
            "Take the logarithm of each chance first, and average afterwards.": -log2(
                sum(forecast[day] for day in days) / len(days)
            ),
        },
        chance=False,
    )


@define(
    "Marking your own homework",
    hints=[
        "Which students did each rule see before it was scored?",
        "Try it: learn from `college()[:20]`, and score on those 20 and then on the rest.",
    ],
    reasoning="No prediction can beat the relative frequencies on the data they came from, so that "
    "contest is decided before it starts. On unseen students the ranking here is reversed.",
)
def own_homework() -> Key:
    """An analyst learns from 20 students, and scores two rules *on the same 20*. Relative frequency
    has a lower log loss than the add-one rule. What follows, and why?

    - **a.** Relative frequency will predict better, because a lower log loss is better.
    - **b.** Nothing about new students, because it always wins on the data that it copied.
    - **c.** There is a bug, because the add-one rule always has the lower log loss.
    """
    grades = [student.gpa for student in college()]
    old, new = Buckets(0, 4).count(grades[:20]), Buckets(0, 4).count(grades[20:])
    copied, add_one = Distribution(old), predict_next(old)
    wins_on_old = sum(n * log2(copied[b] / add_one[b]) for b, n in old.items() if n) > 0
    fails_on_new = any(new[bucket] and not copied[bucket] for bucket in new)
    claims = {"a": not fails_on_new, "b": wins_on_old and fails_on_new, "c": not wins_on_old}
    answer = next(letter for letter in claims if claims[letter])  # the claim that holds
    return Key(
        answer,
        {
            "Lower is better on students that the rule has not seen. Were these unseen?": "a",
            "The add-one rule saves some chance for empty buckets. Does that pay on these 20?": "c",
        },
    )


@define(
    "Coverage",
    hints=[
        "`zip(intervals, outcomes)` pairs each interval with what happened.",
        "Count the pairs whose outcome lies inside. What should you divide by?",
    ],
    reasoning="An interval covers an outcome that lies between its ends or on one of them.",
)
def coverage_function() -> Key:
    """Write a function that takes a list of intervals, each a pair `(low, high)`, and a list of the
    outcomes that they tried to predict. Return the share of the intervals that covered their
    outcome. The ends count as inside.
    """

    def coverage(intervals: list[tuple[int, int]], outcomes: list[int]) -> float:
        pairs = zip(intervals, outcomes, strict=True)
        return sum(low <= outcome <= high for (low, high), outcome in pairs) / len(outcomes)

    answer = coverage
    return Key(
        answer,
        {
            "An outcome on the end of its interval counts as covered.": lambda spans, seen: (
                coverage([(low + 1, high - 1) for low, high in spans], seen)
            ),
            "An outcome on the upper end counts too; range() leaves it out.": (
                lambda spans, seen: coverage([(low, high - 1) for low, high in spans], seen)
            ),
            "That is a count. Divide it by the number of intervals.": (
                lambda spans, seen: coverage(spans, seen) * len(seen)
            ),
        },
        trials=[([(1, 5), (2, 4), (0, 9), (6, 8)], [5, 2, 3, 9]), ([(0, 1), (5, 6)], [5, 0])],
    )


@define(
    "A strong applicant",
    hints=[
        "Keep only the students who match the new premise, and count their grades.",
        "Then use `predict_next` on those counts, and look up bucket 4.",
    ],
    reasoning="A new premise means counting only the students who fit it. The rule is unchanged.",
)
def strong_applicant() -> Key:
    """A new student at this college has an SAT score of 1400 or more. Use all the students in
    `college()` who match, a step of 1 and the add-one rule. What is the probability that she lands
    in bucket 4?
    """
    students, scale = college(), Buckets(0, 4)
    counts = scale.count([student.gpa for student in students if student.sat >= 1400])
    answer = predict_next(counts)[4]
    return Key(
        answer,
        {
            "That is the chance for any student, whatever their SAT score.": predict_next(
                scale.count(student.gpa for student in students)
            )[4],
            "That is the relative frequency, without the pseudo-counts.": Distribution(counts)[4],
            EMPTY_DROPPED: predict_next({bucket: n for bucket, n in counts.items() if n})[4],
            "A score of exactly 1400 matches too.": predict_next(
                scale.count(student.gpa for student in students if student.sat > 1400)
            )[4],
            "That is the share of bucket 4 with a high SAT score: the question turned round.": (
                counts[4] / sum(student.gpa >= 3.5 for student in students)
            ),
        },
    )
