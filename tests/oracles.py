"""What each explorer's sentence should say, by brute force and scipy, number by number."""

import random
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from functools import cache
from itertools import accumulate, islice, product, repeat

import numpy as np
from scipy import special, stats


@cache
def java_world(seed, size=10_000):
    """Return a world's edition and villagers, by the description of java.util.Random."""
    states = accumulate(
        repeat(0), lambda s, _: (s * 25214903917 + 11) % 2**48, initial=seed ^ 25214903917
    )
    draws = (state // 2**17 for state in islice(states, 1, None))

    def below(n):
        return next(draw % n for draw in draws if draw < 2**31 - 2**31 % n)

    def score(gifted):
        return sum(sorted(below(6) + 1 for _ in range(3 + gifted))[-3:])

    def person():
        if edition == "second":
            return score(below(10) == 0), score(below(10) == 0)
        gifted = edition == "third" and below(10) == 0
        return score(gifted), score(gifted)

    edition = ["first", "second", "third"][below(3)]
    return edition, [person() for _ in range(size)]


def village(size, seed=0):
    return java_world(seed)[1][:size]


@cache
def kept_totals(rolled, kept):
    totals = [sum(sorted(roll)[-kept:]) for roll in product(range(1, 7), repeat=rolled)]
    return np.bincount(totals, minlength=25) / len(totals)


def pair_chances(gifted=0.1):
    plain, best = kept_totals(3, 3), kept_totals(4, 3)
    mixed = (1 - gifted) * plain + gifted * best
    first = np.outer(plain, plain)
    return np.array(
        [first, np.outer(mixed, mixed), (1 - gifted) * first + gifted * np.outer(best, best)]
    )


def posterior(odds, likelihoods):
    with np.errstate(divide="ignore"):
        return 100 * special.softmax(np.log(odds) + np.log(likelihoods).sum(axis=1))


def village_posterior(odds, people):
    return posterior(odds, pair_chances()[:, [s for s, _ in people], [i for _, i in people]])


def counts_of(values, low, high, step, rounding=ROUND_HALF_UP):
    above, below = step.as_integer_ratio()
    places = [
        int(((Decimal(str(value)) - low) * below / above).to_integral_value(rounding))
        for value in values
    ]
    return np.bincount(places, minlength=(high - low) * below // above + 1)


def trick_coin(lesson, suspicion, heads):
    start = float(suspicion)
    return [100 * start, heads, 100 * start / (start + (1 - start) / 2**heads)]


def dice_totals(lesson, rolled, kept, gifted):
    if kept > rolled:
        return None
    mixed = (1 - float(gifted)) * kept_totals(3, 3) + float(gifted) * kept_totals(rolled, kept)
    return [100 * gifted, kept, rolled, mixed @ range(25), 10.5, 18, 100 * mixed[18], 100 / 216]


def linked_scores(lesson, strength, gifted):
    rows = pair_chances(float(gifted))[:, strength]
    return [100 * gifted, strength, 15, *(100 * rows[:, 15:].sum(axis=1) / rows.sum(axis=1))]


def villagers(lesson, seen, **odds):
    odds, people = np.array(list(odds.values())), village(seen)
    if not odds.any():
        return None
    last = people[-1] if seen else ()
    return [*(100 * odds / odds.sum()), seen, *last, *village_posterior(odds, people)]


def beliefs(lesson, seen, **odds):
    odds, late = np.array(list(odds.values())), np.array(lesson["data"][:seen]) >= 35
    if not odds.any():
        return None
    rates = np.array([[0.05], [0.2], [0.4]])
    return [*(100 * odds / odds.sum()), seen, *posterior(odds, np.where(late, rates, 1 - rates))]


def event_so_far(lesson, prior, seen):
    yes = sum(minutes >= 35 for minutes in lesson["data"][:seen])
    return [seen, yes, prior, 100 * stats.beta.mean(yes + prior, seen - yes + prior)]


def secret_world(lesson, world, seen, verdict):
    return [world, seen, *village_posterior([1, 1, 1], village(seen, world))]


def secret_world_words(world, seen, verdict):
    truth = java_world(world)[0]
    if verdict == "not yet":
        return "commit"
    return f"{'Right' if verdict == truth else 'Wrong'}: it was the {truth}"


def bucket_width(lesson, step, ties):
    rounding = ROUND_HALF_UP if ties == "up" else ROUND_HALF_DOWN
    counts = counts_of(lesson["grades"], 0, 4, step, rounding)
    return [step, len(counts), (counts == 0).sum(), *counts]


def next_one(lesson, prior, seen):
    data, low, high, step = lesson["grades"], 0, 4, 1
    if not prior and not seen:
        return None
    weights = counts_of(data[:seen], low, high, step) + prior
    pairs = zip(range(low, high + 1, step), 100 * weights / weights.sum(), strict=True)
    return [seen, prior, *(number for pair in pairs for number in pair)]


def new_group(lesson, prior, seen, grade):
    if not prior and not seen:
        return None
    weights = counts_of(lesson["grades"][:seen], 0, 4, 1) + prior
    inside, total = weights[int(grade)], weights.sum()
    plug_in = stats.binom(20, inside / total)
    honest = stats.betabinom(20, inside, total - inside) if 0 < inside < total else plug_in
    nones = 100 * honest.pmf(0), 100 * plug_in.pmf(0)
    return [grade, seen, prior, 20, *nones, 90, *honest.interval(0.9), *plug_in.interval(0.9)]


def forecast(lesson, prior, seen, source):
    if not prior and not seen:
        return None
    weights = counts_of(lesson["sources"][source][:seen], 0, 4, 1) + prior
    actual = counts_of([student.gpa for student in lesson["shuffled"][100:]], 0, 4, 1)
    if not weights.all():
        return [seen, prior, actual[weights == 0].sum(), np.log2(5)]
    return [seen, prior, -actual @ np.log2(weights / weights.sum()) / actual.sum(), np.log2(5)]


@cache
def dealt(die):
    """Return Wolf's throws, in the order of one seeded random number drawn for each."""
    counts = {
        "white": [3246, 3449, 2897, 2841, 3635, 3932],
        "red": [3407, 3631, 3176, 2916, 3448, 3422],
    }
    draw = random.Random(1).random
    return np.repeat(range(6), counts[die])[np.argsort([draw() for _ in range(20_000)])]


def fair_die(lesson, prior, throws, die):
    counts = np.bincount(dealt(die)[:throws], minlength=6)
    biased = stats.dirichlet_multinomial.logpmf(counts, [prior] * 6, throws)
    fair = stats.multinomial.logpmf(counts, throws, [1 / 6] * 6)
    return [throws, prior, (biased - fair) / np.log(10)]


def coin(bias, toss):
    return bias if toss == "H" else 1 - bias
