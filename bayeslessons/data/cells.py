"""What cells mean, as people type them."""

import re
from collections import Counter
from statistics import median, mode
from typing import Any
from unicodedata import normalize

Cell = str | float
Row = list[Any] | tuple[Cell, ...]
Values = dict[Cell, Any]
_NUMBER = {  # by decimal mark; the other mark, or a gap, may part the thousands
    mark: rf"[-+]?(?=[{mark}]?\d)(\d*|[1-9]\d?\d?([{other}'’ \xa0\u2009\u202f])\d{{3}}(\2\d{{3}})*)"
    rf"([{mark}]\d*)?([eE](-\d+|\+?[0-2]?\d?\d))?"
    for mark, other in [(".", ","), (",", ".")]
}
_EMPTY, _NA = ["", ".", "--", "---", "n/a", "#n/a"], ["-", "na", "nan", "null"]
_CLEAR = re.compile(r"-?\d+(?:[.,](?!\d{3}$)\d+)?")  # 1.234 is not clear
_UNIT = r"(?i)([-+]?)([$£€¥₹]?)\s?(.*\d\.?)\s?([$£€¥₹%]|[a-zµ°/]{0,4}|hours|minutes|miles|steps)"
_CLOCK = r"(\d+)(?::(?=\d\d)|\s?h\s?)([0-5]?\d)(?::([0-5]\d\.?\d*)|\s?m|\s?min)?"


def as_text(cell: Cell) -> str:
    """Return a cell as it was typed, without the spaces around it."""
    return cell.strip() if isinstance(cell, str) else f"{cell:.15g}"


def fold(cell: Cell) -> str:
    """Return a cell's text, without its capitals and stray spaces."""
    return " ".join(normalize("NFKC", as_text(cell)).casefold().strip("\ufeff").split())


def filled(row: Row) -> list[str]:
    """Return the text of a row's cells that are not empty."""
    return [text for text in map(as_text, row) if text]


def words_in(row: Row) -> list[str]:
    """Return the text of a row's cells that are neither empty nor numbers."""
    return [text for text in filled(row) if not readings(text)[0]]


def readings(cell: Cell) -> tuple[dict[str, float], str]:
    """Return a cell's value by each decimal mark that fits ("" if it has none), and its unit."""
    if not isinstance(cell, str):
        return {"": cell}, ""
    text = re.sub(r"[−–]|^\((.*[$£€.].*)\)$", r"-\1", cell.strip().replace("．", "."))
    if clock := re.fullmatch(_CLOCK, text):
        value = sum(float(part or 0) / 60**i for i, part in enumerate(clock.groups()))
        return {"": value}, "h:m:s" if clock[3] else "h"
    parts, ways = re.fullmatch(_UNIT, text), {}
    text, unit = (parts[1] + parts[3], parts[2] + parts[4].lower()) if parts else ("", "")
    for mark in (mark for mark, number in _NUMBER.items() if re.fullmatch(number, text)):
        value = float(re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", "."))
        ways[mark * ("." in text or "," in text)] = round(value / 100, 14) if unit == "%" else value
    return ways, unit.removesuffix("s") if unit[2:] else unit


def as_numbers(cells: Row, top: list[Row], plain: bool, decimal: Any) -> tuple[Values, Values]:
    """Return the cells' values and units. Clear cells, here or in the top rows, settle 1,234."""
    once = dict.fromkeys(cells)
    clear = {c: float(c.replace(",", ".")) for c in once if type(c) is str and _CLEAR.fullmatch(c)}
    rest = {c: readings(c) for c in once if c not in clear} if len(clear) < len(once) else {}
    values: Values = clear | {c: max(w.values()) for c, (w, _) in rest.items() if len(w) == 1}
    if unclear := {cell: ways for cell, (ways, _) in rest.items() if len(ways) == 2}:
        shown = {".", ","} & {*"".join(clear), *(min(w) for w, _ in rest.values() if len(w) == 1)}
        shown = shown or {m for m in ".," if any([*readings(c)[0]] == [m] for r in top for c in r)}
        small = median(min(map(abs, ways.values())) for ways in unclear.values())
        large = not shown and max(map(abs, values.values()), default=0) >= max(100, 5 * small)
        for cell, ways in unclear.items():  # beside 950, both 12.500 and 8,200 look like thousands
            point = plain and large != ("." in str(cell))
            if len(marks := {decimal} if decimal else shown | {"."} if point else shown) == 1:
                values[cell] = ways[min(marks)]
    return values, {cell: unit for cell, (_, unit) in rest.items() if unit and cell in values}


def meanings(cells: dict[int, Cell], values: Values | None, units: Values, missing: Any) -> Any:
    """Return each row's value (or, with no values, its label), or None where it is missing."""
    listed = [missing] if isinstance(missing, str | int | float) else missing or []
    given = listed if isinstance(listed, dict) else dict.fromkeys(listed)
    spelt, text, plain = dict[str, str](), values is None, () if given or units else values or ()
    counts = Counter([c for c in cells.values() if c not in plain])  # the cells that need thought
    if values is None:  # a label keeps its commonest spelling; NA may be Namibia
        order = [c for c, _ in counts.most_common() if missing is not None or fold(c) not in _NA]
        values = {c: spelt.setdefault(fold(c).rstrip("."), as_text(c)) for c in order}
        units = {c: "" for c in order if values[c] != as_text(c)}
    elif units := {c: unit for c, unit in units.items() if c in counts}:
        unit = mode(units[c] for c in cells.values() if c in units)
        # Bare numbers pass as money, or as hours if they are small. Otherwise the majority wins.
        most = 1e300 if unit in "$£€¥₹" else 2 * max(values[c] for c in units) * (unit == "h")
        kinds = {c: units.get(c, unit * (abs(values[c]) <= most)) for c in counts if c in values}
        unit = mode(kinds[c] for c in cells.values() if c in kinds)
        values = {c: values[c] for c in kinds if kinds[c] == unit}
    swaps = dict.fromkeys(_EMPTY if text else _EMPTY + _NA[1:]) | {fold(c): given[c] for c in given}
    for cell in [cell for cell in counts if given or text or cell not in values]:
        for name in {fold(cell), fold(values.get(cell, cell))}.intersection(swaps):
            values[cell] = swaps[name]
    if not counts.keys() <= values.keys():
        raise _refusal({at: as_text(c) for at, c in cells.items() if c not in values}, given, text)
    if shown := [f"{as_text(c)!r} as {values[c]!r}" for c in units if values[c] is not None][:3]:
        print(f"Read {', '.join(shown)}{', and so on' * (len(units) > 3)}.")
    return map(values.get, cells.values())


def _refusal(odd: dict[int, str], given: Values, text: bool) -> ValueError:
    names = list(dict.fromkeys(odd.values()))[:20]
    start, ways = f"Row {min(odd)} holds {names[0][:60]!r}", readings(names[0])[0]
    if len(ways) == 2:
        options = " or ".join(f'decimal="{mark}" for {value:g}' for mark, value in ways.items())
        return ValueError(f"{start}, which could mean two things. Add {options}.")
    blanks = given | dict.fromkeys(names) if {*given.values()} - {None} else [*given, *names]
    fault = "is in another unit" if ways else "is not a number (for labels, add text=True)"
    keep = f"To give it a value, say 0, add missing={given | {names[0]: 0}}"
    fault, keep = ("may be a label", "To keep it, add missing=[]") if text else (fault, keep)
    return ValueError(f"{start}, which {fault}. To leave it out, add missing={blanks}. {keep}.")
