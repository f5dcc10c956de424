"""The figures of Aspden's and Briggs's posts, and those that the lessons add to them."""

import math
from bisect import bisect_right
from collections import Counter
from fractions import Fraction as F

import numpy as np
import pytest
from scipy import stats

from bayeslessons import (
    Buckets,
    Distribution,
    approx_odds,
    bayes_table,
    cgpa,
    chance_of_counts,
    college,
    dice,
    editions,
    mixture,
    predict_count,
    predict_next,
    trajectory,
    true_edition,
    update,
    village,
    wolf_dice,
)

POST_VILLAGE = """
13,18 11,18 14,15 6,12 14,13 18,10 15,11 12,15 7,8 16,12 8,7 9,14 10,9 11,10 5,10 7,9 9,13
12,9 13,9 5,9 8,13 9,11 13,14 12,14 12,17 14,9 10,11 18,17 11,9 8,9 15,13 8,5 11,9 10,8
9,12 5,11 10,7 9,14 11,9 11,12 12,13 15,9 12,12 6,13 5,4 12,13 15,10 14,14 11,4 12,9 10,12
7,12 8,11 10,10 9,8 8,12 7,9 13,3 14,9 8,9 10,11 15,4 10,11 8,10 15,10 8,13 12,5 8,16
4,8 10,18 12,12 11,10 12,8 12,13 8,12 9,12 12,10 15,10 8,11 7,11 4,8 12,11 13,9 14,13 5,9
17,10 8,13 9,10 5,14 15,12 13,13 11,8 8,6 12,8 10,3 14,9 15,12 15,14 6,10 16,13
"""
MODELS = editions()
EVEN = dict.fromkeys(MODELS, 1)
OLAF, MAGNUS = (13, 18), (11, 18)
GRADES = dict(enumerate([4, 17, 59, 16, 4]))


def pairs(text):
    return [tuple(map(int, pair.split(","))) for pair in text.split()]


def figures(values, digits):
    return [float(f"{float(value):.{digits}g}") for value in values]


def likelihood(villager):
    return [model[villager] for model in MODELS.values()]


def test_ways_to_roll_a_score():
    plain = [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1]
    gifted = [1, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21]
    assert dice(3) == {total: F(ways, 216) for total, ways in enumerate(plain, 3)}
    assert dice(4, keep=3) == {total: F(ways, 1296) for total, ways in enumerate(gifted, 3)}


def test_chance_of_an_eighteen():
    parts = [dice(3), dice(4, keep=3)]
    scores = [*parts, mixture(parts, weights=[9, 1])]
    assert [score[18] for score in scores] == [F(1, 216), F(7, 432), F(5, 864)]
    assert likelihood((18, 18)) == [F(1, 46656), F(25, 746496), F(17, 373248)]


def test_the_village_is_the_posts():
    assert village() == pairs(POST_VILLAGE)
    assert true_edition() == "first"


# From java.util.Random: the first four and the last of 2,000 villagers, and each score's sum.
@pytest.mark.parametrize(
    ("seed", "edition", "ends", "sums"),
    [
        (2, "second", "9,7 9,9 16,11 11,10 12,9", (21160, 21362)),
        (3, "third", "4,11 16,10 9,9 14,12 13,9", (21312, 21372)),
        (4, "third", "13,11 8,9 8,13 8,14 11,17", (21324, 21386)),
        (6, "second", "6,16 9,9 10,6 13,12 11,11", (21436, 21372)),
        (-7, "second", "10,9 13,6 8,9 11,8 11,11", (21521, 21276)),
        (2**63 - 1, "third", "13,6 6,14 12,18 10,16 6,12", (21115, 21259)),
    ],
)
def test_other_villages_are_javas(seed, edition, ends, sums):
    villagers = village(2000, seed)
    assert true_edition(seed) == edition
    assert villagers[:4] + villagers[-1:] == pairs(ends)
    assert tuple(map(sum, zip(*villagers, strict=True))) == sums


def test_olaf():
    table = bayes_table(EVEN, MODELS, OLAF)
    chances = [F(7, 15552), F(653, 1119744), F(217, 349920)]
    assert list(table["likelihood"].values()) == chances
    assert list(table["product"].values()) == [chance / 3 for chance in chances]
    posterior = table["posterior"]
    rescaled = [belief / posterior["first"] for belief in posterior.values()]
    assert figures(rescaled, 8) == [1, 1.2956349, 1.3777778]
    assert approx_odds(posterior) == [27, 35, 37]


def test_magnus():
    assert likelihood(MAGNUS) == [F(1, 1728), F(803, 1119744), F(247, 349920)]
    assert approx_odds(update(EVEN, MODELS, [MAGNUS])) == [28, 35, 35]


@pytest.mark.parametrize("both", [[OLAF, MAGNUS], [MAGNUS, OLAF]])
def test_olaf_and_magnus(both):
    products = [F(7, 26873856), F(524359, 1253826625536), F(53599, 122444006400)]
    assert [model[both[0]] * model[both[1]] for model in MODELS.values()] == products
    posterior = update(EVEN, MODELS, both)
    assert list(posterior.values()) == [product / sum(products) for product in products]
    assert approx_odds(posterior) == [23, 37, 39]


def test_beliefs_through_the_village():
    path = trajectory(EVEN, MODELS, village())
    assert [tuple(approx_odds(beliefs)) for beliefs in path[:11]] == pairs(
        "33,33,33 27,35,37 23,37,39 19,37,42 20,37,41 18,38,43 "
        "16,40,43 14,41,44 13,41,45 14,40,45 12,40,46"
    )
    assert len(path) == 101
    assert approx_odds(path[20]) == [19, 36, 44]
    assert approx_odds(path[100]) == [15, 31, 52]
    assert figures(path[100].values(), 6) == [0.155910, 0.315297, 0.528792]


@pytest.mark.parametrize(
    ("school", "odds"), [("first", [64, 13, 22]), ("second", [4, 82, 13]), ("third", [2, 5, 91])]
)
def test_skeptics(school, odds):
    assert approx_odds(update(EVEN | {school: 10}, MODELS, village())) == odds


@pytest.mark.parametrize(
    ("size", "odds"),
    [(300, [27, 39, 32]), (1000, [77, 17, 4]), (1500, [96, 3, 0]), (3000, [99, 0, 0])],
)
def test_larger_villages(size, odds):
    assert approx_odds(update(EVEN, MODELS, village(size))) == odds


@pytest.mark.parametrize("score", [0, 1])
def test_one_score_cannot_separate_the_later_editions(score):
    second, third = (MODELS[name].map(lambda pair: pair[score]) for name in ("second", "third"))
    assert second == third
    assert MODELS["second"] != MODELS["third"]


def chances_of_villagers():
    return np.array([likelihood(villager) for villager in MODELS["first"]], dtype=float).T


def test_expected_evidence_per_villager():
    first, second, third = chances_of_villagers()
    rivals = [(first, second), (first, third), (second, third)]
    bits = [stats.entropy(true, other, base=2) for true, other in rivals]
    assert figures(bits, 3) == [0.00546, 0.00598, 0.000787]


@pytest.mark.parametrize(
    ("size", "share"), [(100, 0.48), (1000, 0.74), (5000, 0.92), (10**4, 0.97)]
)
def test_how_often_the_likeliest_edition_is_true(size, share):
    chances, random = chances_of_villagers(), np.random.default_rng(1)
    winners = [(random.multinomial(size, p, 4000) @ np.log(chances).T).argmax(1) for p in chances]
    assert np.mean(np.array(winners).T == [0, 1, 2]) == pytest.approx(share, abs=0.015)


def test_how_unlucky_the_posts_village_is():
    chances = chances_of_villagers()
    logs = np.random.default_rng(1).multinomial(100, chances[0], 20_000) @ np.log(chances).T
    belief = 1 / np.exp(logs - logs[:, :1]).sum(axis=1)
    assert np.mean(belief <= 0.156) == pytest.approx(0.059, abs=0.005)


def test_a_product_of_floats_fails_at_about_145_villagers():
    villagers = village(150)
    products = np.array([likelihood(villager) for villager in villagers], dtype=float).cumprod(0)
    right = trajectory(EVEN, MODELS, villagers).to_numpy()[1:]
    with np.errstate(invalid="ignore"):
        close = np.abs(products / products.sum(1, keepdims=True) - right).max(1) < 1e-3
    assert close[:140].all()
    assert not close[146:].any()
    assert not products[-1].any()


def test_the_reconstructed_grades_fill_the_posts_intervals():
    edges = [0.25, 0.5, 0.75, 1.25, 1.5, 1.75, 2.25, 2.5, 2.75, 3.25, 3.5, 3.75]
    filled = Counter(bisect_right(edges, grade) for grade in cgpa())
    assert [filled[i] for i in range(13)] == [2, 2, 1, 8, 8, 13, 33, 13, 7, 7, 2, 2, 2]
    assert all(0 <= grade <= 4 and round(grade, 2) == grade for grade in cgpa())
    assert cgpa().count(2.5) == 1


def test_whole_grades():
    counts = Buckets(0, 4).count(cgpa())
    assert counts == GRADES
    chances = list(predict_next(counts).values())
    assert chances == [F(1, 21), F(6, 35), F(4, 7), F(17, 105), F(1, 21)]
    assert figures(chances, 3) == [0.0476, 0.171, 0.571, 0.162, 0.0476]
    assert predict_next(counts).chance(2.5) == 0


def test_half_grades():
    counts = Buckets(0, 4, step=0.5).count(cgpa())
    assert list(counts.values()) == [2, 3, 8, 21, 33, 20, 7, 4, 2]
    published = [0.0275, 0.0367, 0.0826, 0.202, 0.312, 0.193, 0.0734, 0.0459, 0.0275]
    assert figures(predict_next(counts).values(), 3) == published
    assert predict_next(counts).chance(2.5) == F(21, 109)


def test_no_data_and_no_prior():
    assert list(predict_next(Buckets(0, 4).count([])).values()) == [F(1, 5)] * 5
    assert figures(predict_next(GRADES, prior=0).values(), 9) == [0.04, 0.17, 0.59, 0.16, 0.04]


def test_rules_for_ties():
    assert np.bincount(np.round(cgpa()).astype(int)).tolist() == [4, 17, 60, 15, 4]
    assert list(Buckets(0, 4, ties="down").count(cgpa()).values()) == [4, 20, 57, 16, 3]
    assert Buckets(0, 4).round(4.01) == 4


@pytest.mark.parametrize(
    ("grade", "none"), list(enumerate([0.408450, 0.0323534, 3.26398e-7, 0.0397909, 0.408450]))
)
def test_homework(grade, none):
    chances = [float(chance) for chance in predict_count(GRADES, grade, 20).values()]
    expected = stats.betabinom(20, GRADES[grade] + 1, 104 - GRADES[grade]).pmf(range(21))
    assert chances == pytest.approx(expected, rel=1e-11, abs=0)
    assert figures(chances[:1], 6) == [none]


def test_homework_for_the_top_grade():
    fours = predict_count(GRADES, bucket=4, n=20)
    assert fours[0] == F(11495315, 28143753)
    assert figures([fours[1], fours[2], fours[20]], 6) == [0.343235, 0.165800, 1.76776e-19]
    assert figures([fours.chance(lambda k: k >= 1)], 6) == [0.591550]


def test_the_commenters_binomial():
    rate = predict_next(GRADES)[4]
    assert figures([(1 - rate) ** 20, rate**20], 6) == [0.376889, 3.59430e-27]
    assert predict_count(GRADES, 4, 20).variance() / (20 * rate * (1 - rate)) == F(125, 106)


@pytest.fixture(scope="module")
def real():
    return Buckets(0, 4).count([student.gpa for student in college()])


def log_loss(counts, real):
    chances = predict_next(counts)
    return -sum(n * math.log2(chances[grade]) for grade, n in real.items()) / 4137


def samples(real, size, number):
    return np.random.default_rng(1).multivariate_hypergeometric(list(real.values()), size, number)


def test_a_real_college(real):
    assert list(real.values()) == [13, 131, 1544, 1991, 458]
    assert 2.04 in {student.gpa for student in college()}
    losses = [log_loss(dict.fromkeys(real, 0), real), log_loss(GRADES, real)]
    assert figures(losses, 4) == [2.322, 2.146]


def test_samples_of_a_real_college(real):
    losses = [log_loss(dict(enumerate(counts)), real) for counts in samples(real, 100, 500)]
    assert np.mean(losses) == pytest.approx(1.60, abs=0.01)
    assert np.mean(samples(real, 100, 20_000).min(axis=1) == 0) == pytest.approx(0.73, abs=0.02)


def test_coverage_of_intervals(real):
    # The grade-3 students among 20 old and 100 new ones, with every case weighted by its chance.
    covered = np.zeros(2)
    for old in range(21):
        counts = {0: 0, 1: 0, 2: 20 - old, 3: old, 4: 0}
        plug_in = Distribution(dict(enumerate(stats.binom.pmf(range(101), 100, old / 20))))
        new = stats.hypergeom.pmf(range(101), 4117, real[3] - old, 100)
        for i, forecast in enumerate([predict_count(counts, 3, 100), plug_in]):
            low, high = forecast.interval(0.9)
            covered[i] += stats.hypergeom.pmf(old, 4137, real[3], 20) * new[low : high + 1].sum()
    assert covered == pytest.approx([0.88, 0.52], abs=0.025)


@pytest.mark.parametrize(
    ("die", "faces", "factor"),
    [
        ("white", [3246, 3449, 2897, 2841, 3635, 3932], 49.775),
        ("red", [3407, 3631, 3176, 2916, 3448, 3422], 11.787),
    ],
)
def test_wolfs_dice(die, faces, factor):
    throws = wolf_dice()[die]
    assert throws == dict(enumerate(faces, 1))
    flat = math.log(chance_of_counts(dict.fromkeys(throws, 0), throws))
    fair = stats.multinomial.logpmf(faces, 20_000, [1 / 6] * 6)
    assert round((flat - fair) / math.log(10), 3) == factor
