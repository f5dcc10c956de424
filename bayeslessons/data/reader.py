"""Read a column of numbers or labels from a file, as people really save one."""

from pathlib import Path
from typing import Any

from bayeslessons.data.cells import Cell, as_numbers, as_text, filled, fold, meanings, words_in
from bayeslessons.data.rows import OUT, outside, overlooked, summaries
from bayeslessons.data.sheets import Sheet, open_sheets
from bayeslessons.maths.outcomes import listing


def read_column(
    source: str | Path,
    column: str,
    sheet: str | None = None,
    rows: range | list[int] | set[int] | None = None,
    missing: list[Cell] | dict[Cell, Any] | None = None,
    decimal: str | None = None,
    text: bool = False,
) -> list[Any]:
    """Return the numbers, or with text=True the labels, under a heading in a CSV or xlsx file."""
    if not (isinstance(source, str | Path) and isinstance(column, str) and column.strip()):
        raise TypeError('Give a path and a heading, as in read_column("marks.csv", "Mark").')
    if decimal not in (None, ".", ",") or not isinstance(rows, range | list | set | None):
        raise ValueError('Write decimal="." or decimal=",", and rows as in rows=range(2, 31).')
    page, header, index = _find(open_sheets(Path(source), sheet), column, min(rows or [0]), text)
    table, found = page.table(header, index)
    cells, below = [row[index] for row in table], range(header + 1, len(table) - 1)
    plain = page.separator == "," or (page.separator != "" and len(table[0]) == 1)
    values, units = as_numbers(cells[header + 1 :], table[:100], plain, decimal)
    words = {at: as_text(cells[at]) for at in below if cells[at] not in values}
    found = outside(table, header, words, text, found)
    body = [at for at in below if words.get(at) != "" and at not in found]
    found |= summaries(table, body, table[header], index, values) if body else {}
    numbers = {at: values[cells[at]] for at in body[-5000:] if at not in found and at not in words}
    ends = [at for at in body[1:][-7:] if found.get(at) == OUT or (text and at in words)]
    found |= overlooked(table, numbers, ends) or overlooked(table, dict(reversed(numbers.items())))
    wanted = below if rows is None else set(rows) if isinstance(rows, list) else rows
    found = {at: what for at, what in found.items() if rows is None or not what.endswith("?")}
    found = {at: found[at] for at in sorted(found) if at in wanted and filled(table[at])}
    if doubts := [at for at in found if found[at].endswith(("?", "!"))]:  # `rows` settles no "!"
        raise _question(table, [at for at in below if at in wanted], found, doubts)
    end = body[-1] if body and len(filled(table[header])) == 1 else 0  # alone, a gap is a cell
    gone = {*found, *(at for at in words if at > end and not filled(table[at]))}
    read = {at: cells[at] for at in below if at not in gone and (rows is None or at in wanted)}
    data = [x for x in meanings(read, None if text else values, units, missing) if x is not None]
    if not data:
        raise ValueError(f"Column {column!r} has no values below its heading in row {header}.")
    empty = [f"{n:,} empty cell{'s' * (n > 1)}"] if (n := len(read) - len(data)) else []
    names = {at: (words_in(table[at]) or filled(table[at]))[0][:40] for at in found if found[at]}
    if left := empty + [f"{found[at]} in row {at} ({name!r})" for at, name in names.items()]:
        print(f"Left out of column {column!r}: {', '.join(left[:8])}{', …' * (len(left) > 8)}.")
    return data


def _question(table: list[Any], rows: list[int], found: Any, doubts: list[int]) -> ValueError:
    """Return the error that asks about doubtful rows. It never offers to read a broken one."""
    end = next((at for at in rows[::-1] if at not in found and filled(table[at])), rows[0])
    kept, row, every = range(rows[0], end + 1), doubts[0], range(rows[0], max(end, *found) + 1)
    holes = ", ".join(map(str, sorted({*kept} - ({*rows} - {*doubts}))))
    leave = f"set({kept}) - {{{holes}}}" if holes else kept
    keep = f" If it is data, add rows={every}." if all("!" not in found[n] for n in doubts) else ""
    ask = f"Row {row} holds {listing(filled(table[row]))}, which may be {found[row][:-1]}."
    return ValueError(f"{ask} To leave out row(s) {listing(doubts)}, add rows={leave}.{keep}")


def _find(sheets: list[Sheet], column: str, first: int, text: bool) -> tuple[Sheet, int, int]:
    """Return the heading's sheet, row and place. Titles lie above it, so the lowest match wins."""
    found = [(*match, sheet) for sheet in sheets if (match := _header(sheet, column, first, text))]
    if not found and 0 < first <= len(sheets[0].top) and column in map(chr, range(65, 91)):
        widest = max(sheets, key=lambda sheet: sum(map(len, sheet.top)))
        found = [(True, first - 1, [ord(column) - 65], s) for s in sheets if s.name or s is widest]
    if not found:
        tops = (sheet.top[n] for n in range(100) for sheet in sheets if n < len(sheet.top))
        row = max(tops, key=lambda row: len(words_in(row)), default=())
        names = listing([name[:60] for name in filled(row)]) if words_in(row) else "missing"
        advice = 'Give a heading, or a letter and the rows of data: "B", rows=range(2, 31).'
        raise ValueError(f"There is no column {column!r}. The headings are {names}. {advice}")
    _, header, places, sheet = max(found, key=lambda match: match[:2])
    if len(rivals := [f"sheet={s.name!r}" for has_data, *_, s in found if has_data and s.name]) > 1:
        raise ValueError(f"More than one sheet has a column {column!r}. Add {' or '.join(rivals)}.")
    if len(places) > 1:
        letters = " or ".join(repr(chr(65 + place)) for place in places)
        advice = f"Ask for {letters}, with rows=range({header + 1}, {len(sheet.table(0, 0)[0])})."
        raise ValueError(f"Row {header} has {len(places)} columns called {column!r}. {advice}")
    return sheet, header, places[0]


def _header(sheet: Sheet, name: str, first: int, text: bool) -> tuple[bool, int, list[int]] | None:
    """Find the last heading before the data start; say if they do, and its row and places."""
    header, places, width = 0, list[int](), 0
    for at, row in enumerate(sheet.top[: first + 100], 1):
        under = filled([row[i] for i in places if i < len(row)])
        if at >= first and under and (width > 1 if text else under != words_in(under)):
            return True, header, places
        here = [i for i, cell in enumerate(row) if fold(cell) == fold(name)]
        late = not words_in([name]) and any(len(filled(r)) >= len(row) for r in sheet.top[: at - 1])
        if not here or late or (text and width == len(filled(row)) == 1):
            continue  # a heading such as 2024, or Rain, must not be found among the data
        lines = ["".join(filled(r)) for r in sheet.top[at - 1 : at + 4] if r]
        if sheet.separator != "," or not any(all(s in line for line in lines) for s in ";\t"):
            header, width = at, len(filled(row))  # so a comma does not split 'Weight, kg;Age'
            places = [i for i in here if as_text(row[i]) == name.strip()] or here
    return (text, header, places) if places else None
