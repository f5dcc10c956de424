"""What nbval cannot see: the lessons are stored run, in order, whole, and with no spoilers."""

import re
from collections import Counter

import pytest
from lessons import LESSONS
from nbconvert import HTMLExporter

from bayeslessons import cgpa
from bayeslessons.teaching.exercises import all_exercises

WIDGET = "application/vnd.jupyter.widget-view+json"
each_lesson = pytest.mark.parametrize("lesson", LESSONS)


def code_cells(lesson):
    return [cell for cell in LESSONS[lesson].cells if cell.cell_type == "code"]


def outputs(lesson):
    return [output for cell in code_cells(lesson) for output in cell.outputs]


def printed(lesson):
    return "\n".join(o.get("text") or o.data["text/plain"] for o in outputs(lesson))


def asked(lesson):
    return re.findall(
        r'^exercise\("(\w+)"(?:, attempt)?\)$',
        "\n".join(c.source for c in code_cells(lesson)),
        re.M,
    )


@each_lesson
def test_stored_as_run_from_top_to_bottom(lesson):
    counts = [cell.execution_count for cell in code_cells(lesson)]
    assert counts == list(range(1, len(counts) + 1))
    assert not [o for o in outputs(lesson) if o.output_type == "error" or o.get("name") == "stderr"]
    assert "widgets" not in LESSONS[lesson].metadata


@each_lesson
def test_every_cell_has_a_place_in_the_slides(lesson):
    kinds = [c.metadata.get("slideshow", {}).get("slide_type") for c in LESSONS[lesson].cells]
    assert kinds[0] == "slide"
    assert set(kinds) <= {"slide", "fragment", "skip"}


@each_lesson
def test_jupyter_leaves_no_markdown_raw(lesson):
    # By CommonMark, the rest of a line that opens with a comment is HTML, and is not formatted.
    text = "\n".join(c.source for c in LESSONS[lesson].cells if c.cell_type == "markdown")
    assert re.findall(r"^<!--.*?-->.+", text, re.M) == []


@each_lesson
def test_explorers_show_a_picture_without_a_kernel(lesson):
    live = [output.data for output in outputs(lesson) if WIDGET in output.get("data", {})]
    assert live or lesson == "19"
    assert all("image/png" in bundle and "Run All Cells" in bundle["text/html"] for bundle in live)


@pytest.mark.parametrize(("lesson", "number"), [("00", "24.4%"), ("04", "52.9%")])
def test_an_html_export_describes_each_picture_with_its_numbers(lesson, number):
    page = HTMLExporter().from_notebook_node(LESSONS[lesson])[0]
    described = re.findall(r'<img alt="([^"]*)"', page)
    assert len(described) == sum("image/png" in o.get("data", {}) for o in outputs(lesson))
    assert all(re.search(r"\d", alt) for alt in described)
    assert number in "".join(described)


@each_lesson
def test_exercises_are_stored_blank(lesson):
    checks = [cell for cell in code_cells(lesson) if ".check(" in cell.source]
    assert [re.search(r'exercise\("(\w+)', cell.source)[1] for cell in checks] == asked(lesson)
    assert lesson in ("00", "19") or 4 <= len(checks) <= 7
    assert all(cell.outputs[0].data["text/plain"].startswith("Not tried yet") for cell in checks)
    assert not any(re.search(r"\.(hint|solution)\(", cell.source) for cell in code_cells(lesson))


def test_every_exercise_is_asked_once():
    times = Counter(name for lesson in LESSONS for name in asked(lesson))
    assert {name: times[name] for name in all_exercises() if times[name] != 1} == {}


def test_the_village_keeps_its_secret_until_lesson_09():
    telling = [n for n in LESSONS if any("true_edition" in c.source for c in LESSONS[n].cells)]
    assert min(telling) == "09"


PUBLISHED = {
    "01": [
        "[1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1]",
        "[1, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21]",
        *["1/216", "7/432", "5/864"],
    ],
    "02": ["1/46656", "25/746496", "17/373248"],
    "03": [
        *["7/15552", "653/1119744", "217/349920", "1.2956349, 1.3777778", "[27, 35, 37]"],
        *["1/1728", "803/1119744", "247/349920", "[28, 35, 35]", "[23, 37, 39]"],
        "7/26873856 : 524359/1253826625536 : 53599/122444006400",
    ],
    "04": [
        *["[33, 33, 33]", "[19, 37, 42]", "[20, 37, 41]", "[18, 38, 43]", "[16, 40, 43]"],
        *["[14, 41, 44]", "[13, 41, 45]", "[14, 40, 45]", "[12, 40, 46]"],
        *["[19, 36, 44]", "[15, 31, 52]"],
    ],
    "05": ["[64, 13, 22], [4, 82, 13], [2, 5, 91]"],
    "06": ["[4, 17, 59, 16, 4]", "[2, 3, 8, 21, 33, 20, 7, 4, 2]"],
    "07": [
        "0.0476 0.171 0.571 0.162 0.0476",
        "0.0275 0.0367 0.0826 0.202 0.312 0.193 0.0734 0.0459 0.0275",
        *["1/5 (20.0%)", "17/105", "59/100"],
    ],
    "08": ["11495315/28143753 = 0.408450", "0.376889", "3.59430e-27", "Fraction(125, 106)"],
    "09": ["300: [27, 39, 32]", "1000: [77, 17, 4]", "1500: [96, 3, 0]", "0.00546", "0.00598"],
    "10": ["13 131 1544 1991 458", "(2.322, 2.146)"],
    "11": ["49.775", "11.787"],
}


@pytest.mark.parametrize("lesson", PUBLISHED)
def test_the_published_figures_are_shown(lesson):
    assert [figure for figure in PUBLISHED[lesson] if figure not in printed(lesson)] == []


@pytest.mark.parametrize("lesson", ["06", "07", "08"])
def test_one_line_swaps_in_a_file_of_grades(lesson, tmp_path, monkeypatch):
    grades = [4.01 if grade == max(cgpa()) else grade for grade in reversed(cgpa())]
    (tmp_path / "MyReg.csv").write_text("\n".join(map(str, ["CollegeGPA", *grades])))
    monkeypatch.chdir(tmp_path)
    names, code = {}, "\n".join(cell.source for cell in code_cells(lesson))
    [swap] = re.findall(
        r"```python\n(.*?)```", "".join(c.source for c in LESSONS["06"].cells), re.S
    )
    exec(code.replace("grades = cgpa()\n", swap), names)
    assert names["grades"] == grades
    assert list(names["wholes" if lesson == "06" else "counts"].values()) == [4, 17, 59, 16, 4]
