"""The graded homework: its keys on many seeds, and the whole road through real nbgrader."""

import ast
import contextlib
import csv
import functools
import importlib.util
import io
import math
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest
import sympy
from optional import require
from scipy import stats

from bayeslessons import Distribution

COURSE = Path(__file__).parents[1] / "instructor"
SEEDS = range(200)
MARKS = {
    "tulips": {
        "likelihood": 1,
        "after_one": 2,
        "bayes": 2,
        "bayes_edges": 2,
        "after_tray": 3,
        "tray_ratio": 2,
        "gardener_after": 2,
        "break_even": 2,
        "after_positive": 2,
        "after_three": 2,
        "tests_needed": 3,
        "tests_needed_edges": 1,
    },
    "boots": {
        "boot_counts": 2,
        "sock_counts": 2,
        "next_student": 2,
        "with_catalogue": 2,
        "next_chances": 2,
        "next_chances_edges": 2,
        "both_popular": 2,
        "same_size": 2,
        "demand": 3,
        "expected": 1,
        "run_out": 2,
        "any_large": 2,
    },
}
each_assignment = pytest.mark.parametrize("name", MARKS)


# Right and wrong answers, worked out from the given data without the package's mathematics.


def rescaled(weights):
    return {key: weight / sum(weights.values()) for key, weight in weights.items()}


def tulips_answers(given):
    def fit(flowers):
        return {m: math.prod(float(mix[c]) for c in flowers) for m, mix in given.mixes.items()}

    def posterior(prior, flowers):
        return rescaled({m: prior[m] * value for m, value in fit(flowers).items()})

    def infected(results, rate=given.virus_rate):
        odds = rate / (1 - rate)
        for result in results:
            hit, alarm = given.hit_rate, given.false_alarm
            odds *= hit / alarm if result == "+" else (1 - hit) / (1 - alarm)
        return float(odds / (1 + odds))

    crates, tray, his, hers = given.crates, given.tray, given.apprentice_guess, given.gardener_guess
    first, whole = fit(tray[:1]), fit(tray)
    her_prior = dict.fromkeys(crates, 1) | {hers: given.stubbornness}
    ratio = whole[his] / whole[hers]
    right = {
        "likelihood": first,
        "after_one": posterior(crates, tray[:1]),
        "after_tray": posterior(crates, tray),
        "tray_ratio": ratio,
        "gardener_after": posterior(her_prior, tray),
        "break_even": sum(whole[m] for m in whole if m != hers) / whole[hers],
        "after_positive": infected("+"),
        "after_three": infected("+-+"),
    }
    wrong = [  # (question, marks, answer)
        ("likelihood", 0, rescaled(first)),
        ("after_one", 0, rescaled(first)),
        ("after_one", 0, rescaled(crates)),
        ("after_one", 0, {m: rescaled(crates)[m] * first[m] for m in first}),
        ("after_one", 0, rescaled({m: rescaled(crates)[m] + first[m] for m in first})),
        ("after_tray", 1, rescaled(whole)),
        ("after_tray", 1, posterior(crates, tray[:1] + tray)),
        ("after_tray", 0, posterior(crates, set(tray))),
        ("tray_ratio", 1, 1 / ratio),
        ("tray_ratio", 1, right["after_tray"][his] / right["after_tray"][hers]),
        ("gardener_after", 0, rescaled(her_prior)),
        ("gardener_after", 0, rescaled(whole)),
        ("break_even", 1, ratio),
        ("break_even", 0, 1 / right["break_even"]),
        ("after_positive", 0, given.hit_rate),
        ("after_positive", 0, infected("+", rate=0.5)),
        ("after_positive", 0, 100 * infected("+")),
        ("after_three", 1, infected("++")),
        ("after_three", 0, infected("+-+", rate=0.5)),
    ]
    return right, wrong


def boots_binomial(given):
    chance = rescaled({size: count + 1 for size, count in given.ledger.items()})
    return {
        "both_popular": chance[given.popular] ** 2,
        "same_size": sum(p**2 for p in chance.values()),
        "demand": dict(enumerate(stats.binom.pmf(range(21), 20, chance[given.popular]).tolist())),
        "run_out": float(stats.binom.sf(given.pairs, 20, chance[given.scarce])),
        "any_large": 1 - (1 - chance[43] - chance[44]) ** 20,
    }


def boots_answers(given):
    def count(step, feet=given.feet, tie=max):
        sizes = range(36, 45, step)
        gaps = [{size: abs(round(10 * foot) - 10 * size) for size in sizes} for foot in feet]
        taken = [tie(size for size in gap if gap[size] == min(gap.values())) for gap in gaps]
        return {size: taken.count(size) for size in sizes}

    def how_many(n, inside):
        return stats.betabinom.pmf(range(n + 1), n, inside, total - inside).tolist()

    ledger, popular = given.ledger, given.popular
    padded = {size: count + 1 for size, count in ledger.items()}
    total = sum(padded.values())
    scarce = how_many(20, padded[given.scarce])
    right = {
        "boot_counts": count(1),
        "sock_counts": count(2),
        "next_student": rescaled(padded),
        "with_catalogue": rescaled({s: ledger[s] + given.catalogue[s] for s in ledger}),
        "both_popular": how_many(2, padded[popular])[2],
        "same_size": sum(a * (a + 1) for a in padded.values()) / (total * (total + 1)),
        "demand": dict(enumerate(how_many(20, padded[popular]))),
        "expected": 20 * padded[popular] / total,
        "run_out": sum(scarce[given.pairs + 1 :]),
        "any_large": 1 - how_many(20, padded[43] + padded[44])[0],
    }
    wrong = [
        *((question, 0, answer) for question, answer in boots_binomial(given).items()),
        ("boot_counts", 1, count(1, tie=min)),
        ("boot_counts", 1, count(1, [round(foot) for foot in given.feet])),
        ("boot_counts", 0, {size: n for size, n in count(1).items() if n}),
        ("sock_counts", 1, count(2, tie=min)),
        ("sock_counts", 0, count(2, list(Counter(count(1)).elements()))),
        ("next_student", 0, rescaled(ledger)),
        ("next_student", 0, rescaled({size: n + 1 for size, n in ledger.items() if n})),
        ("with_catalogue", 0, rescaled(padded)),
        ("with_catalogue", 1, rescaled({s: padded[s] + given.catalogue[s] for s in ledger})),
        ("expected", 0, 20 * rescaled(ledger)[popular]),
        ("run_out", 1, sum(scarce[given.pairs :])),
        ("any_large", 1, 1 - right["any_large"]),
        ("any_large", 0, 1 - how_many(20, padded[43] + padded[44] - 1)[0]),
    ]
    return right, wrong


ANSWERS = {"tulips": tulips_answers, "boots": boots_answers}


def converted(answer, form):
    return {k: form(v) for k, v in answer.items()} if isinstance(answer, dict) else form(answer)


def rounded(answer):
    return converted(answer, lambda value: round(float(value), 3))


# The notebooks' cells, run in this process. These tests need no nbgrader.


def read(course, step, name):
    return nbformat.read(course / step / name / f"{name}.ipynb", as_version=4)


@functools.cache
def sources(name):
    return {cell.id: cell.source for cell in read(COURSE, "source", name).cells}


def with_seed(source, seed):
    source, changes = re.subn(r"(?m)^SEED = \d+", f"SEED = {seed}", source)
    assert changes == 1
    return source


@functools.cache
def compiled(source):
    """Split a cell into its statements and its last expression, whose value is its marks."""
    *body, last = ast.parse(source).body
    return (
        compile(ast.Module(body, []), "cell", "exec"),
        compile(ast.Expression(last.value), "cell", "eval"),
    )


@functools.cache
def start(name, seed):
    variables = {}
    exec(with_seed(sources(name)["seed"], seed), variables)
    exec(sources(name)["checks"], variables)
    return SimpleNamespace(**variables)


def mark(name, question, variables):
    body, last = compiled(sources(name)[f"{question}-test"])
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            exec(body, variables)
            marks = eval(last, variables)
    except AssertionError:
        return 0
    return MARKS[name][question] if marks is None else marks


def mark_answer(name, seed, question, answer):
    return mark(name, question, vars(start(name, seed)) | {question: answer})


def mark_code(name, seed, code):
    variables = {}
    for cell in (with_seed(sources(name)["seed"], seed), sources(name)["checks"]):
        exec(cell, variables)
    for question in MARKS[name]:
        exec(sources(name).get(question, ""), variables)
    exec(code, variables)
    return {question: mark(name, question, variables) for question in MARKS[name]}


@each_assignment
def test_every_seed_tells_right_answers_from_known_mistakes(name):
    for seed in SEEDS:
        right, wrong = ANSWERS[name](start(name, seed))
        full = [(question, MARKS[name][question], answer) for question, answer in right.items()]
        for question, marks, answer in full + wrong:
            for form in (answer, rounded(answer)):
                assert mark_answer(name, seed, question, form) == marks, (seed, question, form)


@each_assignment
def test_the_model_solutions_are_right(name):
    for seed in SEEDS[:20]:
        assert mark_code(name, seed, "") == MARKS[name], seed


def test_every_seed_fits_the_story():
    for seed in SEEDS:
        given = start("tulips", seed)
        right, _ = tulips_answers(given)
        assert right["break_even"] > right["tray_ratio"] > 1, seed
        assert math.prod(given.mixes[given.apprentice_guess][c] for c in given.tray) < 0.001, seed
        given = start("boots", seed)
        assert len(given.feet) == 24 and given.ledger[44] == 0, seed
        assert given.popular == max(given.ledger, key=given.ledger.get), seed


@each_assignment
def test_each_seed_has_its_own_key(name):
    keys = [ANSWERS[name](start(name, seed))[0] for seed in SEEDS]
    assert len({repr([rounded(answer) for answer in key.values()]) for key in keys}) == len(SEEDS)


def test_a_seed_gives_the_same_data_everywhere():
    # Recorded values: if they changed, a class would be marked on data that it never saw.
    assert list(start("tulips", 1).crates.values()) == [15, 6, 4]
    assert start("tulips", 1).tray[:4] == ["yellow", "yellow", "white", "purple"]
    assert start("boots", 1).feet[:4] == [40.8, 37.4, 38.0, 40.6]
    assert list(start("boots", 1).ledger.values()) == [2, 3, 5, 4, 9, 5, 3, 3, 0]


@each_assignment
@pytest.mark.parametrize("form", [Fraction, np.float32, np.float64, sympy.Float, sympy.Rational])
def test_a_number_may_be_of_any_type(name, form):
    for question, answer in ANSWERS[name](start(name, 1))[0].items():
        assert mark_answer(name, 1, question, converted(answer, form)) == MARKS[name][question]


@pytest.mark.parametrize(
    "form",
    [
        Distribution,
        lambda table: dict(reversed(table.items())),
        lambda table: {float(key): value for key, value in table.items()},
        lambda table: list(table.values()),
        lambda table: np.array(list(table.values())),
    ],
)
def test_a_table_may_take_any_form(form):
    demand = boots_answers(start("boots", 1))[0]["demand"]
    assert mark_answer("boots", 1, "demand", form(demand)) == 3


@pytest.mark.parametrize("answer", [..., None, "a lot", math.nan, {}, [0.5], {"a": 1}])
def test_nonsense_earns_nothing(answer):
    assert mark_answer("boots", 1, "demand", answer) == 0
    assert mark_answer("boots", 1, "run_out", answer) == 0


@pytest.mark.parametrize(
    ("name", "code", "lost"),
    [
        ("tulips", "bayes = lambda p, l: {'wet': 0.75, 'dry': 0.25}", {"bayes", "bayes_edges"}),
        (
            "tulips",
            "bayes = lambda p, l: Distribution({h: p[h] * l[h] for h in p if p[h]})",
            {"bayes_edges"},
        ),
        (
            "tulips",
            "f = tests_needed; tests_needed = lambda *a: max(1, f(*a))",
            {"tests_needed_edges"},
        ),
        ("boots", "next_chances = lambda c, p: predict_next(c)", {"next_chances_edges"}),
        (
            "boots",
            "next_chances = lambda c, p: (predict_next(c, p), c.clear())[0]",
            {"next_chances", "next_chances_edges"},
        ),
        ("tulips", "SEED = 9; tray.clear(); crates.clear(); mixes = virus_rate = None", set()),
        ("boots", "SEED = 9; feet.clear(); ledger.clear(); popular = None", set()),
        ("boots", "sum = list = max = 0; next_chances = predict_next", set()),
        ("boots", "from numpy import all, copy; demand = [1 / 21] * 21", {"demand"}),
    ],
)
def test_a_slip_loses_only_its_own_marks(name, code, lost):
    assert mark_code(name, 1, code) == MARKS[name] | dict.fromkeys(lost, 0)


def test_both_assignments_carry_the_same_checks():
    assert sources("tulips")["checks"] == sources("boots")["checks"]


@each_assignment
def test_the_marks_and_minutes_shown_add_up(name):
    cells = read(COURSE, "source", name).cells
    points = {cell.id: cell.metadata.get("nbgrader", {}).get("points") for cell in cells}
    tests = {f"{question}-test": marks for question, marks in MARKS[name].items()}
    assert {cell: marks for cell, marks in points.items() if marks} == tests | {"written": 6}
    shown = re.findall(r"\*(\d+) marks · (\d+) minutes\*", "".join(sources(name).values()))
    assert np.array(shown, int).sum(axis=0).tolist() == [30, 90]
    assert sum(tests.values()) == 24


# The whole road, by the commands that a teacher types.


def nbgrader(course, *arguments):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.run(
        [sys.executable, "-m", "nbgrader", *arguments],
        cwd=course,
        env=os.environ | {"PATH": path},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
    )


def succeed(course, *arguments):
    result = nbgrader(course, *arguments)
    assert result.returncode == 0, result.stderr


def new_course(folder, seed):
    require(importlib.util.find_spec("nbgrader"), "nbgrader (the teach extra) is not installed")
    shutil.copy(COURSE / "nbgrader_config.py", folder)
    for name in MARKS:
        notebook = read(COURSE, "source", name)
        notebook.cells[1].source = with_seed(notebook.cells[1].source, seed)
        (folder / "source" / name).mkdir(parents=True)
        nbformat.write(notebook, folder / "source" / name / f"{name}.ipynb")
    succeed(folder, "generate_assignment", "--assignment=*")
    return folder


def hand_in(course, name, path, cells):
    notebook = read(course, "release", name)
    for cell in notebook.cells:
        cell.source = cells.get(cell.id, cell.source)
    (course / path).parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, course / path)


def submit(course, name, student, cells):
    hand_in(course, name, f"submitted/{student}/{name}/{name}.ipynb", cells)


def typed(answers):
    return {question: f"{question} = {rounded(answer)}" for question, answer in answers.items()}


def functions(name):
    return {cell: code for cell, code in sources(name).items() if code.startswith("def ")}


def right_on(name, seed):
    return typed(ANSWERS[name](start(name, seed))[0])


def scores(course, name, student):
    query = """
        SELECT cell.name, grade.auto_score FROM grade
        JOIN base_cell AS cell ON cell.id = grade.cell_id
        JOIN submitted_notebook AS notebook ON notebook.id = grade.notebook_id
        JOIN submitted_assignment AS submission ON submission.id = notebook.assignment_id
        WHERE submission.student_id = ?"""
    with contextlib.closing(sqlite3.connect(course / "gradebook.db")) as gradebook:
        found = dict(gradebook.execute(query, [student]))
    return {question: found[f"{question}-test"] for question in MARKS[name]}


@pytest.fixture(scope="module")
def first_class(tmp_path_factory):
    course = new_course(tmp_path_factory.mktemp("first_class"), seed=1)
    for name in MARKS:
        solved = {cell: sources(name)[cell] for cell in sources(name) if cell in MARKS[name]}
        submit(course, name, "right", solved | {"written": "A reply."})
        submit(course, name, "blank", {})
    binomial = typed(boots_binomial(start("boots", 1)))
    cells = right_on("boots", 1) | functions("boots") | binomial
    hand_in(course, "boots", "downloaded/boots/archive/binomial_boots (1).ipynb", cells)
    succeed(course, "zip_collect", "boots")
    succeed(course, "autograde", "--assignment=*")
    return course


@pytest.fixture(scope="module")
def second_class(tmp_path_factory):
    course = new_course(tmp_path_factory.mktemp("second_class"), seed=2)
    for name in MARKS:
        submit(course, name, "right", right_on(name, 2) | functions(name))
        old_seed = {"seed": read(course, "release", name).cells[1].source.replace("= 2 ", "= 1 ")}
        submit(course, name, "copied", right_on(name, 1) | old_seed)
    # These are graded first, in alphabetical order.
    right = right_on("tulips", 2) | functions("tulips")
    trouble = {
        "likelihood": "while True: pass",
        "after_tray": "1 / 0",
        "tray_ratio": "tray_ratio = 1 / "
        + repr(tulips_answers(start("tulips", 2))[0]["tray_ratio"]),
        "break_even": right["break_even"] + "\nSEED = 1; tray = crates = mixes = None",
    }
    submit(course, "tulips", "a_loop", right | trouble)
    submit(course, "tulips", "a_crash", {"likelihood": "import os; os._exit(1)"})
    submit(course, "tulips", "a_paster", right)
    pasted = nbformat.read(path := course / "submitted/a_paster/tulips/tulips.ipynb", 4)
    pasted.cells[6:6] = [nbformat.from_dict(cell | {"id": "copy"}) for cell in pasted.cells[6:7]]
    nbformat.write(pasted, path)
    submit(course, "tulips", "a_wreck", {})
    (course / "submitted/a_wreck/tulips/tulips.ipynb").write_text("<html>not a notebook")
    result = nbgrader(course, "autograde", "--assignment=*", "--Execute.timeout=6")
    assert re.findall(r"error processing assignment '\w+' for student '(\w+)'", result.stderr) == [
        "a_crash",
        "a_wreck",
    ], result.stderr
    return course


@each_assignment
def test_the_released_copy_is_clean_and_has_the_same_data(first_class, name):
    folder = first_class / "release" / name
    assert [file.name for file in folder.iterdir()] == [f"{name}.ipynb"]
    cells = read(first_class, "release", name).cells
    text = "\n".join(cell.source for cell in cells)
    for secret in ("SOLUTION", "HIDDEN", "_key", "_marks", "Marking scheme", "nbgrader"):
        assert secret not in text
    assert sources(name)["written"][:40] not in text
    for solution in re.findall(
        r"BEGIN SOLUTION\n(.*?)# END", "".join(sources(name).values()), re.S
    ):
        assert solution.strip().splitlines()[-1] not in text
    assert not any(cell.get("outputs") for cell in cells)

    variables = {}
    for cell in cells:
        if cell.cell_type == "code":
            exec((right_on(name, 1) | functions(name)).get(cell.id, cell.source), variables)
    data = "tray" if name == "tulips" else "feet"
    assert variables[data] == getattr(start(name, 1), data)


@each_assignment
def test_a_right_submission_gets_every_automatic_mark(first_class, second_class, name):
    assert scores(first_class, name, "right") == MARKS[name]
    assert scores(second_class, name, "right") == MARKS[name]


@each_assignment
def test_a_blank_submission_gets_nothing(first_class, name):
    assert set(scores(first_class, name, "blank").values()) == {0}


def test_the_binomial_loses_just_its_marks(first_class):
    lost = dict.fromkeys(["both_popular", "same_size", "demand", "run_out", "any_large"], 0)
    assert scores(first_class, "boots", "binomial") == MARKS["boots"] | lost


@each_assignment
def test_answers_from_another_seed_fail_even_with_that_seed_typed_in(second_class, name):
    assert set(scores(second_class, name, "copied").values()) == {0}


def test_a_loop_or_an_error_costs_only_its_own_marks(second_class):
    lost = {"likelihood": 0, "after_tray": 0, "tray_ratio": 1}
    assert scores(second_class, "tulips", "a_loop") == MARKS["tulips"] | lost


def test_a_pasted_copy_of_a_cell_costs_nothing(second_class):
    assert scores(second_class, "tulips", "a_paster") == MARKS["tulips"]


def test_the_marks_reach_a_csv_file(first_class):
    succeed(first_class, "export", "--to", "marks.csv")
    with (first_class / "marks.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["assignment"] == "boots"]
    totals = {row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in rows}
    assert totals == {"right": (24, 30), "blank": (0, 30), "binomial": (13, 30)}


def test_feedback_names_the_mistake_and_keeps_the_secrets(first_class):
    succeed(first_class, "generate_feedback", "boots", "--student=binomial")
    page = (first_class / "feedback/binomial/boots/boots.html").read_text(encoding="utf-8")
    assert "treats the chances as fixed" in page
    for secret in ("HIDDEN TESTS", "_key", "_marks", "Marking scheme"):
        assert secret not in page
    marker_sees = (first_class / "autograded/binomial/boots/boots.ipynb").read_text("utf-8")
    assert "Marking scheme" in marker_sees
