"""Open a CSV, TSV or xlsx file as rows of cells."""

import csv
import io
import re
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from bayeslessons.data.cells import Row, as_text, fold
from bayeslessons.maths.numbers import as_whole

MOST_BYTES, MOST_UNZIPPED, MOST_CELLS = 50_000_000, 250_000_000, 20_000_000
# Given a free choice, a detector takes a short Western file for Urdu or Chinese.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


class Sheet(NamedTuple):
    """A sheet of a workbook, or the top of a text file as it reads with one separator."""

    top: list[Row]
    name: str = ""
    separator: str = ""
    text: str = ""

    def table(self, header: int, index: int) -> tuple[list[Row], dict[int, str]]:
        """Return the rows, padded and each at its own number, and doubts about any that spill."""
        rows, found = list[Row]([()]), {}
        rows += _split(self.text + "\n\n", self.separator) if self.text else [*self.top, ()]
        if rows[-1]:  # an open quote swallows the empty line added above
            raise ValueError(f'Row {len(rows) - 1} opens a quotation mark ("). Close or delete it.')
        width, lines = max(len(rows[header]), index + 1), self.text.count("\n") > len(rows) - 2
        for at, row in [(at, row) for at, row in enumerate(rows) if len(row) != width or lines]:
            pair = re.search(r"(^|,)-?\d+,\d+(,|$)", self.separator.join(map(str, row[:width])))
            if at > header and row[width:] and rows[header][1:] and (pair or as_text(row[width])):
                moved = any(as_text(c)[:1].isdigit() for c in row[index + 1 :][: len(row) - width])
                found[at] = "misread: more cells than the header (write 2,5 as 2.5)" + "?!"[moved]
            rows[at] = (*row, *[""] * (width - len(row)))
            if lines and any(re.search(r"\n(.*[,;\t])?[\d.]+[,;\t](?![\d ])", f"{c}") for c in row):
                found[at] = "several rows, joined by a stray quotation mark (if so, delete it)!"
        return rows, found


def open_sheets(path: Path, name: str | None) -> list[Sheet]:
    """Return each visible sheet of a workbook, or each way to split a text file."""
    if not (path := path.expanduser()).is_file():
        raise FileNotFoundError(f"There is no file {path.absolute()}. Check its name and folder.")
    as_whole(path.stat().st_size, "The number of bytes in the file", most=MOST_BYTES)
    if (data := path.read_bytes()).startswith(b"PK\x03\x04"):
        return list(_workbook(io.BytesIO(data), name))
    import chardet  # here, so that a browser fetches it only to read a file

    encoding = chardet.detect(data, max_bytes=MOST_BYTES, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise ValueError(f"{path.name} is not a CSV, TSV or xlsx file. Save it as one of those.")
    text, separators = data.decode(encoding, errors="replace"), ";\t,|"
    if declared := re.match(r'(?i)"?sep=(.)"?[;,\t ]*(\r\n?|\n)', text):
        text, separators = text[declared.end() :], declared[1]  # a spreadsheet hides this line
    return [Sheet(list(_split(text[:100_000], s)), "", s, text) for s in separators]


def _split(text: str, separator: str) -> Any:
    csv.field_size_limit(2 * MOST_BYTES)  # an open quotation mark makes one cell of all the rest
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    return map(tuple, rows)  # the garbage collector would keep revisiting lists


def _workbook(raw: io.BytesIO, wanted: str | None) -> Any:
    from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

    try:
        as_whole(sum(p.file_size for p in ZipFile(raw).filelist), "Unzipped size", 0, MOST_UNZIPPED)
        book = load_workbook(io.BytesIO(raw.getvalue()))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if wanted is not None and fold(wanted) not in map(fold, names):
            raise ValueError(f"There is no sheet {wanted!r}, only {names}.")
        for name in (name for name in names if wanted is None or fold(name) == fold(wanted)):
            s = book.get_sheet_by_name(name, load_merged_cells=False)
            as_whole((s.total_height + 1) * (s.total_width + 1), "The cell count", 0, MOST_CELLS)
            rows = s.to_python(skip_empty_area=False, preserve_errors=True)
            yield Sheet([[c if type(c) is float else str(c) for c in row] for row in rows], name)
    except (CalamineError, BadZipFile) as error:
        raise ValueError("The file is not a readable workbook. Save it again as xlsx.") from error
