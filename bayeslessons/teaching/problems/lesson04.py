"""Exercises on updating with many observations."""

from math import prod

from bayeslessons import Distribution, editions, predict, update, village
from bayeslessons.teaching.exercises import define
from bayeslessons.teaching.marking import Key
from bayeslessons.teaching.problems import slips


@define(
    "The far side of the village",
    hints=[
        "The last fifty villagers are `village()[50:]`.",
        "Pass that list to `update`, with a neutral prior, and look up the third edition.",
    ],
    reasoning="This is the same running product over a shorter list. Compare it with the answer "
    "for the other fifty: halves of one village can tell rather different stories.",
)
def last_fifty() -> Key:
    """A second neutral observer arrives late and meets only the last 50 villagers. What probability
    does she give to the third edition?
    """
    prior = {"first": 1, "second": 1, "third": 1}
    answer = update(prior, editions(), village()[50:])["third"]
    return Key(
        answer,
        {
            f"That is the belief after {who}.": update(prior, editions(), met)["third"]
            for who, met in {
                "the first fifty": village()[:50],
                "the whole village": village(),
                "the last villager alone": village()[-1:],
                "the last 49": village()[51:],
                "the last 51": village()[49:],
            }.items()
        },
    )


@define(
    "The same list twice",
    hints=[
        "Multiplying likelihoods assumes that each entry is a fresh roll of the dice.",
        "Once you have read the first copy, what is the chance that the second says what it does?",
    ],
    reasoning="Given the first copy, the second is certain under every edition. Its likelihood is "
    "1 for all three, and equal likelihoods change nothing. `update` cannot know that two entries "
    "are the same person: it is up to you to pass each observation once.",
)
def same_list_twice() -> Key:
    """After the survey, a clerk hands you a second copy of the same list of 100 villagers. What
    should your belief in the third edition be now, and why?

    - **a.** Higher, because the evidence for it has been multiplied in twice.
    - **b.** The same, because every edition predicts the copy with certainty.
    - **c.** Back at a third, because copied data cannot be trusted.
    """
    before = update({"first": 1, "second": 1, "third": 1}, editions(), village())
    after = update(before, lambda edition, observation: 1, ["a faithful copy"])
    change = after["third"] - before["third"]
    claims = {"a": change > 0, "b": change == 0, "c": change < 0}
    answer = next(letter for letter in claims if claims[letter])  # the claim that holds
    return Key(
        answer,
        {
            "That would be right for 100 new villagers. Were any new dice rolled?": "a",
            "The survey itself is as good as it was. Only the copy is in question.": "c",
        },
    )


@define(
    "A spam filter",
    hints=[
        "The prior odds are 1 to 3, and the three words are three observations.",
        "For each hypothesis, multiply its prior weight by all three chances. Then normalise.",
    ],
    reasoning="Each word multiplies the odds on spam by a ratio of likelihoods: 10, then 2, then "
    "1/4. Odds of 1 to 3 become 5 to 3.",
)
def spam_filter() -> Key:
    """A quarter of your mail is spam. A message contains these three words. Treat them as
    independent, once you know which kind of mail it is. What is the probability that it is spam?

    | word | share of spam that has it | share of real mail that has it |
    |---|---|---|
    | prize | 20% | 2% |
    | today | 30% | 15% |
    | lecture | 2% | 8% |
    """
    prior = {"spam": 1, "real": 3}
    words = {"spam": [0.20, 0.30, 0.02], "real": [0.02, 0.15, 0.08]}
    likelihood = {kind: prod(words[kind]) for kind in prior}
    answer = Distribution({kind: prior[kind] * likelihood[kind] for kind in prior})["spam"]
    return Key(
        answer,
        {
            **slips.updating(prior, likelihood, about="spam"),
            "The words' chances have been added. For all three together, multiply.": Distribution(
                {kind: prior[kind] * sum(words[kind]) for kind in prior}
            )["spam"],
            "A quarter is odds of 1 to 3, not 1 to 4.": Distribution(
                {"spam": likelihood["spam"], "real": 4 * likelihood["real"]}
            )["spam"],
        },
    )


@define(
    "The next bolt",
    hints=[
        "First find the posterior for “sound” and “worn”, given the four bolts.",
        "Then mix the two rates of faults, with that posterior as the weights. `predict` does it.",
    ],
    reasoning="Two faults in four make “worn” the favourite, but not a certainty. The prediction "
    "averages both rates of faults, each weighted by the belief in it.",
)
def next_bolt() -> Key:
    """A machine is either sound (5% of its bolts are faulty) or worn (40% are). The odds are 9 to 1
    that it is sound. Its first four bolts are good, faulty, good and faulty. What is the
    probability that the next one is faulty?
    """
    prior = {"sound": 9, "worn": 1}
    models = {"sound": {"faulty": 0.05, "good": 0.95}, "worn": {"faulty": 0.4, "good": 0.6}}
    bolts = ["good", "faulty", "good", "faulty"]
    posterior = update(prior, models, bolts)
    answer = predict(posterior, models)["faulty"]
    return Key(
        answer,
        {
            "That is the belief that the machine is worn. Now use it to predict.": posterior[
                "worn"
            ],
            "That is the prediction from the prior, before any bolt was seen.": predict(
                prior, models
            )["faulty"],
            "That bets everything on the likelier hypothesis. Weigh both.": models["worn"][
                "faulty"
            ],
            "That is the share of faults so far, and ignores what you know of the machine.": (
                Distribution.from_data(bolts)["faulty"]
            ),
            "The good bolts are evidence too.": predict(
                update(prior, models, ["faulty"] * 2), models
            )["faulty"],
            "The prior of 9 to 1 has been forgotten.": predict(
                update(dict.fromkeys(prior, 1), models, bolts), models
            )["faulty"],
        },
    )
