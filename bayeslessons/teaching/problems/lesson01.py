"""Exercises on counting."""

from fractions import Fraction
from itertools import combinations_with_replacement, product

from bayeslessons import Distribution, dice
from bayeslessons.teaching.exercises import define
from bayeslessons.teaching.marking import ADDED, Key

UNORDERED = (
    "You have counted rolls such as (3, 4) and (4, 3) as one. The dice are separate objects, "
    "so those are two rolls."
)


@define(
    "Nine or more",
    hints=[
        "How many equally likely rolls do two dice have?",
        "Count the rolls that total 9, 10, 11 and 12, and divide by the number of all rolls.",
    ],
    reasoning="There are 36 equally likely rolls. Of these, 4 + 3 + 2 + 1 total 9, 10, 11 or 12.",
)
def two_dice() -> Key:
    """You roll two ordinary dice. What is the probability that they total 9 or more?"""
    rolls = list(product(range(1, 7), repeat=2))
    good = [roll for roll in rolls if sum(roll) >= 9]
    answer = Fraction(len(good), len(rolls))
    return Key(
        answer,
        {
            "This treats the eleven totals as equally likely. It is the rolls that are.": Fraction(
                len(range(9, 13)), len(dice(2))
            ),
            "A total of exactly 9 counts too.": dice(2).chance(lambda total: total > 9),
            "That is exactly 9. The higher totals count too.": dice(2)[9],
            "That is a number of rolls. Divide it by the number of all rolls.": len(good),
            UNORDERED: Distribution.from_data(
                map(sum, combinations_with_replacement(range(1, 7), 2))
            ).chance(lambda total: total >= 9),
        },
    )


@define(
    "The better of two",
    hints=[
        "There are 16 equally likely rolls. Write them in a 4 by 4 grid.",
        "Write the higher die in each square, and count the squares that hold each number.",
    ],
    reasoning="In a grid of the 16 rolls, those whose higher die is 1, 2, 3 or 4 form L-shaped "
    "bands of 1, 3, 5 and 7 squares. `dice(2, sides=4, keep=1)` counts the same thing.",
)
def better_of_two() -> Key:
    """You roll two four-sided dice, numbered 1 to 4, and keep the higher one. What is the
    distribution of the number you keep? Give a dict of four probabilities, or a `Distribution`.
    (`dice` takes the option `sides=4`.)
    """
    rolls = list(product(range(1, 5), repeat=2))
    answer = Distribution.from_data([max(roll) for roll in rolls])
    return Key(
        answer,
        {
            "That is one die. Keeping the better of two favours high numbers.": dice(1, sides=4),
            "That keeps the lower die.": Distribution.from_data(map(min, rolls)),
            UNORDERED: Distribution.from_data(
                map(max, combinations_with_replacement(range(1, 5), 2))
            ),
        },
    )


@define(
    "Nine against ten",
    hints=[
        "In how many orders can three dice show 3, 3, 3? And 1, 2, 6?",
        "Compare `dice(3)[9]` with `dice(3)[10]`, then ask what the gambler left out.",
    ],
    reasoning="A set of three different numbers can fall in 6 orders, a set with a pair in 3, and "
    "a triple in only 1. Nine's sets include the triple 3, 3, 3, so it has 25 rolls to ten's 27.",
)
def nine_or_ten() -> Key:
    """A gambler notices that three dice can make 9 from six sets of numbers (such as 1, 2, 6), and
    can make 10 from six sets too. Which is right, and why?

    - **a.** The totals are equally likely, because each has six sets.
    - **b.** Ten is likelier, because its sets can fall in more orders.
    - **c.** Ten is likelier, because a higher total is always likelier than a lower one.
    """
    three = dice(3)
    claims = {"a": three[9] == three[10], "b": three[10] > three[9], "c": three[18] > three[17]}
    answer = next(letter for letter in claims if claims[letter])  # the claim that holds
    return Key(
        answer,
        {
            "Counting gives a probability only if the things counted are equally likely. "
            "Is 3, 3, 3 as easy to roll as 1, 2, 6?": "a",
            "Try that reason on the totals 17 and 18.": "c",
        },
    )


@define(
    "Two machines",
    hints=[
        "This is a mixture: first chance picks the machine, and then the machine makes the bolt.",
        "Weight each machine's rate of faults by its share of the bolts, and add.",
    ],
    reasoning="Picture 400 bolts. The old machine makes 100, of which 8 are faulty. The new one "
    "makes 300, of which 6 are faulty. That is 14 in 400.",
)
def two_machines() -> Key:
    """A workshop's old machine makes a quarter of its bolts, and 8% of those are faulty. The new
    machine makes the rest, and 2% of those are faulty. You pick a bolt from the common bin. What
    is the probability that it is faulty?
    """
    share, old, new = Fraction(1, 4), Fraction(8, 100), Fraction(2, 100)
    answer = share * old + (1 - share) * new
    return Key(
        answer,
        {
            "A plain average would be right only if the machines made equal shares.": (old + new)
            / 2,
            "The two rates have been added. Each applies to only a share of the bolts.": old + new,
            "The shares are the wrong way round.": share * new + (1 - share) * old,
            "That counts only the old machine's faulty bolts.": share * old,
            "That counts only the new machine's faulty bolts.": (1 - share) * new,
            ADDED: (share + old) * (1 - share + new),
        },
    )
