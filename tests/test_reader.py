import csv
import datetime
import io
import random
import zipfile

import openpyxl
import pytest

from bayeslessons.data import sheets
from bayeslessons.data.reader import read_column


@pytest.fixture
def save(tmp_path):
    def write(content):
        path = tmp_path / "marks.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def workbook(tmp_path):
    def write(hidden=(), **tables):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in tables.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name in hidden else "visible"
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "marks.xlsx")
        return tmp_path / "marks.xlsx"

    return write


@pytest.mark.parametrize(
    "text",
    [
        "Name,Score\nAnn,2.5\nBo,3\n",
        "Name;Score\rAnn;2,5\rBo;3",
        "Name\tScore\r\nAnn\t2,5\r\n\t\r\nBo\t3\r\n\r\n",
        'Name, SCORE \n"Lee, Ann", "2,5"\nBo,"3" \n',
        "Score\n2,5\n3\n",
        "Score,\n2.5,\n3,\n",
        "Name,Score\nAnn,2.5,\nBo,3,\n",
        "sep=;\nName;Score\nAnn;2,5\nBo;3\n",
        "Score\n\nName,Score\nAnn,2.5\nBo,3\n",
        "Score,\nName,Score\nAnn,2.5\nBo,3\n",
        "Score, spring, 2024\nScore;Age\n2,5;20\n3;21\n",
        "Year,2024\nVariable,Score\n\nScore,Age\n2.5,20\n3,21\n",
        "Name,Score\nAnn,2.5\nName,Score\nBo,3\n",
        'Score,Note\n2.5,"late,\nthen ill"\n3,5" tall\n',
        "score,Score\n9,2.5\n9,3\n",
        "Name,Score\nAnn,2.5\nMax,3\n",
        "Name,Score\nAnn,2.5\nMax Roth,3\n",
        "Score,Rating\n2.5,Average\n3,Average\n",
        "Score,Remark\n2.5,good\n3,above average\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(save, capsys, text):
    assert read_column(save(text), "Score") == [2.5, 3]
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", ["Größe", "Année", "Año", "Prix €", "Temp °C", "µg/m³"])
def test_accented_headings_in_tiny_files(save, name, encoding):
    assert read_column(save(f"{name}\n1\n2\n".encode(encoding)), name) == [1, 2]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("x,y\n2.675,1\n", [2.675]),
        ("x\n2.675\n", [2.675]),
        ("x;y\n2,675;1\n3,5;1\n", [2.675, 3.5]),
        ("x;y\n2,675;1,5\n", [2.675]),
        ("x;y\n1.234;1,5\n", [1234]),
        ("x;y\n0,675;1\n", [0.675]),
        ("x;y\n1.234,5;1\n2.000;1\n1\xa0234,5;1\n", [1234.5, 2000, 1234.5]),
        ('x,y\n"1,234",1\n"1,234,567",1\n', [1234, 1234567]),
        ("x\n−2\n+.5\n1e-3\n1'000\n", [-2, 0.5, 0.001, 1000]),
    ],
)
def test_ways_to_write_a_number(save, text, numbers):
    assert read_column(save(text), "x") == numbers


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('x,y\n"1,234",1\n', "Row 2 .*'1,234', which could mean 1.234 or 1234"),
        ("x;y\n7;1\n1.234;1\n", "Row 3 .*'1.234', which could mean"),
        ("x\n3,5\n2.675\n", "Row 3 .*'2.675', which could mean"),
        ("x;y\n1,5;1\n1.5;1\n1,234;1\n", "Row 4 .*could mean"),
        ('Title\n\nx,y\n1,"two\nlines"\nabsent,1\n', "Row 5 .*'absent', which is not a number"),
        ("sep=;\nx;y\nabsent;1\n", "Row 2 .*'absent'"),
        ("y,x\nAnn,2,5\n", "Row 2 .* 3 cells, but the header has 2: 'Ann,2,5'"),
        ("y,x,note\nAnn,2,5,\n", "Row 2 .* 4 cells"),
        ("x,x\n1,2\n", "2 columns called 'x'"),
        ("Title\nName;Age\nAnn;1,5\n", "no column 'x'.* are 'Name', 'Age'"),
        ("x, kg;Age\n70,5;20\n", "no column 'x'"),
        ('a,b\n1,"bus;car;"\n', "no column 'x'.* are 'a', 'b'"),
        ("Variable,x\nYear,2024\nName,x\nAnn,1\n", "Rows 1 and 3 .* two tables"),
        ("x,y\n,1\n", "no numbers"),
        ("", "no headings"),
        ("1\n2\n", "no headings"),
        ('x,y\n1,"Ann\n2,Bo\n', "Row 2 .* quotation mark"),
        ('x,y\n1,"Ann\n2,Bo\n3,"Cy\n4,Di\n', "Row 2 .* quotation mark"),
        ('"Title\nx,y\n1,2\n', "Row 1 .* quotation mark"),
        pytest.param('x,y\n1,"Ann\n' + "2,Bo\n" * 40_000, "Row 2 .* quotation mark", id="long"),
        ("y,x\nAnn,1\nGroup A total,1\nBo,2\n", "Row 3 .*'Group A total'.* summary"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(40)), "not a CSV, TSV or xlsx"),
        (b"PK\x03\x04 cut short", "not a readable workbook"),
    ],
)
def test_a_doubtful_file_gets_its_cause(save, text, message):
    with pytest.raises(ValueError, match=message):
        read_column(save(text), "x")


@pytest.mark.parametrize(
    "cell", ["nan", "inf", "1e999", "1_000", "12%", "1.2.3", "1 2", "2²", "-", "2024-01-05"]
)
def test_what_only_resembles_a_number_is_refused(save, cell):
    with pytest.raises(ValueError, match=r"Row 3 .* not a number"):
        read_column(save(f"x,y\n1.5,1\n{cell},1\n"), "x")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("y,x\na,1\nb,\n\nc\nd,2\n", "2 empty cells"),
        ("x\n1\n\n2\n\n", "1 empty cell"),
        ("y,x,Total\na,1,0\nMax,2,0\nTotal,3,0\n", "the summary in row 4 ('Total')"),
        ("x,y\n1,a\n2,b\n1.5,Average:\n", "the summary in row 4 ('Average:')"),
        ("y,x\na,1\nb,2\n\nClass mean,1.5\n", "the summary in row 5 ('Class mean')"),
        (
            "y,x\na,1\nb,2\nMax,2\nMin,1\n",
            "the summary in row 4 ('Max'), the summary in row 5 ('Min')",
        ),
    ],
)
def test_the_learner_is_told_what_was_left_out(save, capsys, text, note):
    assert read_column(save(text), "x") == [1, 2]
    assert capsys.readouterr().out == f"Left out of column 'x': {note}.\n"


def test_a_year_is_a_heading_but_a_value_is_not(workbook):
    path = workbook(Data=[["Town", 2024], ["Ely", 2024], ["Rye", 7], ["Wem", 8]])
    assert read_column(path, "2024") == [2024, 7, 8]
    with pytest.raises(ValueError, match="no column '7'"):
        read_column(path, "7")


def test_a_workbook_is_searched_for_the_column(workbook):
    data = [["x"], [], [None, "x ", "y"], [None, 2.675, 1], [None, "3,5", 1], [None, 0, 1]]
    path = workbook(Notes=[["About"]], Blank=[], Old=data, Data=data, hidden=["Old"])
    assert read_column(path, "X") == [2.675, 3.5, 0]
    with pytest.raises(ValueError, match=r"sheet 'Spring' .* sheet 'Autumn'"):
        read_column(workbook(Spring=data, Autumn=data), "x")


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (datetime.date(2024, 5, 2), "2024-05-02"),
        (True, "'True'"),
        ("#DIV/0!", "#DIV/0!"),
        ("=1+1", "formula with no saved result"),
        ("1,234", "could mean"),
    ],
)
def test_workbook_cells_that_are_not_numbers(workbook, cell, message):
    with pytest.raises(ValueError, match=f"Row 4 .*sheet 'Data'.*{message}"):
        read_column(workbook(Data=[[], ["x"], [1.5], [cell]]), "x")


def test_a_formula_gives_its_saved_result(workbook, tmp_path):
    path = tmp_path / "calculated.xlsx"
    with (
        zipfile.ZipFile(workbook(Data=[["x"], ["=1+1"]])) as old,
        zipfile.ZipFile(path, "w") as new,
    ):
        for part in old.namelist():
            xml = old.read(part).replace(b"<v></v>", b"<v />")
            new.writestr(part, xml.replace(b"<v />", b"<v>2</v>"))
    assert read_column(path, "x") == [2]


def test_paths(save, tmp_path, monkeypatch):
    save("x\n1\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    assert read_column("~/marks.csv", "x") == [1]
    with pytest.raises(FileNotFoundError, match=r"no file .*marx\.csv"):
        read_column("~/marx.csv", "x")
    with pytest.raises(IsADirectoryError, match="is a folder"):
        read_column(tmp_path, "x")
    with pytest.raises(TypeError, match="must be a heading"):
        read_column("~/marks.csv", 0)
    with pytest.raises(TypeError, match="must be a path"):
        read_column([1, 2], "x")


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_UNZIPPED", "MOST_CELLS"])
def test_size_limits(workbook, monkeypatch, limit):
    monkeypatch.setattr(sheets, limit, 2)
    with pytest.raises(ValueError, match="the limit is 2"):
        read_column(workbook(Data=[["x"], [1], [2]]), "x")


def test_random_resavings_give_back_the_numbers(save):
    pick = random.Random(1)
    for _ in range(300):
        numbers = [pick.randint(-300_000, 300_000) / 100 for _ in range(pick.randint(1, 12))]
        separator, mark = pick.choice(",;\t"), pick.choice(".,")
        style = pick.choice([".2f", ",.2f"])
        marks = str.maketrans(".,", ".," if mark == "." else ",.")
        rows = [["Name", pick.choice(["Durée", " DURÉE "]), "Age"]]
        rows += [["Roy, Zoë", format(number, style).translate(marks), "20"] for number in numbers]
        columns = pick.choice([[1], [0, 1], [1, 2], [0, 1, 2], [2, 1, 0]])
        rows = [[row[i] for i in columns] for row in rows]
        rows.insert(pick.randint(0, len(rows)), [])
        title = pick.choice([[], [["Durée"], []], [["Times, by day; 2024"]]])
        text = io.StringIO()
        csv.writer(
            text,
            delimiter=separator,
            lineterminator=pick.choice(["\n", "\r\n", "\r"]),
            quoting=pick.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        ).writerows(title + rows)
        data = text.getvalue().encode(pick.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
        assert read_column(save(data), "Durée") == numbers, data
