"""Open a CSV, TSV or xlsx file as rows of cells."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import chardet
from python_calamine import CalamineError, CellError, SheetVisibleEnum, load_workbook

Cell = str | float
Row = Sequence[Cell]

MOST_BYTES = 50_000_000
MOST_UNZIPPED = 250_000_000
MOST_CELLS = 20_000_000
SAVE_AGAIN = "Open it in a spreadsheet and save it as xlsx or as CSV UTF-8."

# Given a free choice, a detector takes a short Western file for Urdu or Chinese.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_UNCALCULATED = re.compile(
    rb'<c( r="\w+")(?![^>]*t="str")[^>]*><f[^>]*>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>'
)


class Sheet(NamedTuple):
    """A sheet of a workbook, or a text file as it reads with one separator."""

    name: str
    top: Sequence[Row]
    separator: str = ""
    text: str = ""

    def rows(self) -> Sequence[Row]:
        """Return all the rows; until now, only the top of a text file was split."""
        if not self.separator:
            return self.top
        rows: list[Row] = []
        try:
            rows.extend(_split(self.text + "\n\n", self.separator))
        except csv.Error:  # a cell of more than 131,072 characters
            raise unclosed_quote(len(rows) + 1, self.name) from None
        if rows[-1]:  # the blank line added above has been swallowed
            raise unclosed_quote(len(rows), self.name)
        return rows


def unclosed_quote(row: int, name: str) -> ValueError:
    """Return the error for a quotation mark that runs on into later rows."""
    return ValueError(
        f'Row {row} of {name} opens a quotation mark (") and does not close it, '
        "which hides the rows below. Close it or delete it."
    )


def open_sheets(path: Path) -> list[Sheet]:
    """Return each visible sheet of a workbook, or each way to split a text file."""
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder. Add the name of the file that is in it.")
    if not path.is_file():
        raise FileNotFoundError(
            f"There is no file {path.absolute()}. Check the spelling, or give its full path."
        )
    _limit(path.name, path.stat().st_size, MOST_BYTES, "bytes")
    data = path.read_bytes()
    if data.startswith(b"PK\x03\x04"):
        try:
            return list(_workbook(data, path.name))
        except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
            raise ValueError(f"{path.name} is not a readable workbook. {SAVE_AGAIN}") from error
    encoding = chardet.detect(data, max_bytes=MOST_BYTES, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise ValueError(f"{path.name} is not a CSV, TSV or xlsx file. {SAVE_AGAIN}")
    text, separators = data.decode(encoding, errors="replace"), ";\t,|"
    if declared := re.match(r'(?i)"?sep=(.)"?[;,\t ]*(\r\n?|\n)', text):
        text, separators = text[declared.end() :], declared[1]  # a spreadsheet hides this line
    return [Sheet(path.name, list(_split(text[:100_000], s)), s, text) for s in separators]


def _limit(name: str, size: int, most: int, unit: str) -> None:
    if size > most:
        raise ValueError(
            f"{name} has {size:,} {unit}, and the limit is {most:,}. "
            "Copy the column that you need into a new file."
        )


def _split(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text, newline="")
    # The garbage collector leaves tuples of text alone, but would keep revisiting lists.
    return map(tuple, csv.reader(lines, delimiter=separator, skipinitialspace=True))


def _workbook(data: bytes, name: str) -> Iterator[Sheet]:
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(copy, "w") as new:
        size = sum(part.file_size for part in old.infolist())
        _limit(name, size, MOST_UNZIPPED, "bytes when unzipped")
        for part in old.namelist():
            xml = old.read(part)
            if b"</f>" in xml:  # a formula with no saved result would pass for an empty cell
                xml = _UNCALCULATED.sub(rb'<c\1 t="str"><v>=\2</v></c>', xml)
            new.writestr(part, xml)
    copy.seek(0)
    book = load_workbook(copy)
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            _limit(name, (last_row + 1) * (last_column + 1), MOST_CELLS, "cells in one sheet")
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            yield Sheet(f"sheet {about.name!r} of {name}", [tuple(map(_cell, r)) for r in rows])


def _cell(value: object) -> Cell:
    if isinstance(value, float | str):
        return value
    return value.value if isinstance(value, CellError) else str(value)
