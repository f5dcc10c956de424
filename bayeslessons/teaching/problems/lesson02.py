"""Exercises on likelihoods and common causes."""

from fractions import Fraction

from bayeslessons import dice, editions
from bayeslessons.teaching.exercises import define
from bayeslessons.teaching.marking import ADDED, Key

NO_COMMON_CAUSE = (
    "This mixes each on its own and then multiplies, which makes the two independent. "
    "They share one cause: multiply within each case first, and mix afterwards."
)


@define(
    "An ordinary pair",
    hints=[
        "In the first edition the two scores are independent rolls of 3d6.",
        "Look up the chance of a 10 and the chance of a 16 in `dice(3)`, and combine them.",
    ],
    reasoning="The scores are independent, so their chances multiply: 27/216 for the 10, "
    "times 6/216 for the 16.",
)
def one_pair() -> Key:
    """Under the first edition, what is the probability of a villager with strength 10 and
    intelligence 16?
    """
    three = dice(3)
    answer = three[10] * three[16]
    return Key(
        answer,
        {
            ADDED: three[10] + three[16],
            "That includes strength 16 with intelligence 10, who is somebody else.": 2 * answer,
            "That takes all 256 kinds of villager as equally likely.": Fraction(1, len(three) ** 2),
            "That is the second edition's figure.": editions()["second"][10, 16],
            "That is the third edition's figure.": editions()["third"][10, 16],
        },
    )


@define(
    "Heroes",
    hints=[
        "Take the two cases apart: a plain villager (9 in 10) and a gifted one (1 in 10).",
        "Within each case, square the chance that one score is 15 or more. Then mix the cases.",
    ],
    reasoning="Once you know whether a villager is gifted, the scores are independent. So square "
    "the chance of one high score within each case, and mix the two cases 9 to 1.",
)
def heroes() -> Key:
    """A hero has *both* scores 15 or more. Under the third edition, what is the probability that
    a villager is a hero?
    """
    plain = dice(3).chance(lambda score: score >= 15)
    gifted = dice(4, keep=3).chance(lambda score: score >= 15)
    answer = Fraction(9, 10) * plain**2 + Fraction(1, 10) * gifted**2
    return Key(
        answer,
        {
            NO_COMMON_CAUSE: ((9 * plain + gifted) / 10) ** 2,
            "That is the first edition, in which nobody is gifted.": plain**2,
            "That is the chance for a villager who is known to be gifted.": gifted**2,
            "Plain villagers can be heroes too.": gifted**2 / 10,
            "That is exactly 15 for both. Higher scores count too.": editions()["third"][15, 15],
            "That is one high score. A hero needs two.": (9 * plain + gifted) / 10,
            ADDED: 2 * (9 * plain + gifted) / 10,
            "A score of exactly 15 counts too.": editions()["third"].chance(lambda v: min(v) > 15),
        },
    )


@define(
    "A cheaper survey",
    hints=[
        "A survey can separate two editions only if they predict different results for it.",
        "Use `.map` to find what each edition predicts for each kind of record, and compare.",
    ],
    reasoning="The two editions agree exactly about each score alone, so no amount of either "
    "score can separate them. The total depends on how the scores go together, and there they "
    "differ: the third edition makes very high totals more common.",
)
def cheaper_survey() -> Key:
    """You can question millions of villagers, but may write down only one number for each. Which
    number could tell the second edition from the third, and why?

    - **a.** Strength, because with enough villagers any difference shows.
    - **b.** Intelligence, because it is rolled second and so depends on strength.
    - **c.** The total of the two scores, because it depends on how they go together.
    """
    second, third = editions()["second"], editions()["third"]
    claims = {
        "a": second.map(lambda v: v.strength) != third.map(lambda v: v.strength),
        "b": second.map(lambda v: v.intelligence) != third.map(lambda v: v.intelligence),
        "c": second.map(sum) != third.map(sum),
    }
    answer = next(letter for letter in claims if claims[letter])  # the claim that holds
    return Key(
        answer,
        {
            "A large survey finds small differences. Is there any difference in strength?": "a",
            "A link between two scores cannot be seen in one of them alone.": "b",
        },
    )


@define(
    "Two late buses",
    hints=[
        "Snow plays the part that being gifted plays in the third edition.",
        "Find the chance that both are late on a snowy day, then on a clear day. Then mix.",
    ],
    reasoning="Snow is a common cause. Given the weather the buses are independent, so square "
    "within each kind of day, then weight the two kinds by how often they come.",
)
def late_buses() -> Key:
    """It snows on a share `snow` of days. On a snowy day each of two buses is late with chance
    `bad`, and on other days with chance `good`. Apart from the weather, neither affects the other.
    Write a function that returns the probability that both are late on the same day.
    """

    def both_late(snow: float, bad: float, good: float) -> float:
        return snow * bad**2 + (1 - snow) * good**2

    answer = both_late
    return Key(
        answer,
        {
            NO_COMMON_CAUSE: lambda snow, bad, good: (snow * bad + (1 - snow) * good) ** 2,
            "That is the chance for one bus.": lambda snow, bad, good: (
                snow * bad + (1 - snow) * good
            ),
            "That leaves out the days without snow.": lambda snow, bad, _: snow * bad**2,
            ADDED: lambda snow, bad, good: 2 * snow * bad + 2 * (1 - snow) * good,
        },
        trials=[(0.2, 0.5, 0.1), (0.5, 0.9, 0.3), (0, 0.5, 0.25), (1, 0.75, 0.1)],
    )
