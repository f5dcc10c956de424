"""Tell which rows under a heading are data. A verdict ending in "?" or "!" is asked about."""

import re
from calendar import month_name
from collections import Counter
from itertools import accumulate, pairwise
from math import fsum, isclose, nan
from statistics import fmean, median, mode, pstdev, pvariance, stdev, variance
from typing import Any

from bayeslessons.data.cells import Row, as_text, filled, fold, words_in

ASK, OUT, FITS, STRIKING = "a summary?", "the summary", 1, 2  # two verdicts, and degrees of fit
_NAMES: dict[str, list[Any]] = {
    "total totals subtotal sum summe gesamt zwischensumme somme totale suma": [fsum, fmean],
    "average averages avg mean median mittelwert durchschnitt moyenne promedio": [fmean, median],
    "max maximum highest longest best possible out_of full_marks": [max],
    "min minimum lowest shortest worst": [min],
    "count sd std stdev deviation variance": [len, stdev, pstdev, variance, pvariance],
}
_SUMS = {word.replace("_", " "): sums for words, sums in _NAMES.items() for word in words.split()}
_WORD = re.compile(rf"(?ai)(?<!above )(?<!below )\b({'|'.join(_SUMS)})\b(.*)")
_FILLERS = [*_SUMS, *month_name, "all of the per dev score mark grade value time"]
_ALSO_NAMES = ("max", "min", "best", "worst", "sd")
_NOTE = re.compile(r"(?i)(sources?|notes?)\b.*:|# |```")


def _fit(value: float, group: list[float], word: str) -> int:
    """Is it a group's sum (perhaps a row behind), mean or extreme? If hardly chance, it strikes."""
    sums, places = _SUMS.get(word, [fsum, fmean]), len(f"{value:.12g}".partition(".")[2])
    if fsum in sums and group[1:] and value and isclose(fsum(group), value):
        large = sum(map(bool, group)) > 2 and (abs(value) >= 20 or value % 0.5)
        return STRIKING if large or word else FITS
    if not (group[1:] and any(abs(f(group) - value) <= 0.501 / 10**places for f in sums)):
        return FITS * bool(word and fsum in sums and isclose(fsum(group[:-1] or group), value))
    if value % 0.25 and (value < min(group) or all(round(v, places - 1) == v for v in group)):
        return STRIKING  # it has more decimals than any observation
    return FITS if word or (isclose(fmean(group), value) and len(set(group)) > 1) else 0


def _label(found: re.Match[str], row: Row, column: list[str], head: Row, proven: bool) -> str:
    """Is a word such as Total a "plain" label, or a "hint": perhaps a title, name or rating?"""
    word, rest, entries = found[1].lower(), found[2], [*map(fold, column)]
    later = found.string != row[0]  # a summary's label comes first, and a rating's seldom
    dates = {entry[0].isdigit() for entry in entries if not _WORD.search(entry)} == {True}
    usual = set(re.findall(r"\w+", " ".join(_FILLERS + filled(head)).lower()))
    prose = rest.islower() and word not in ("mean", *_ALSO_NAMES)
    title = not prose and not usual.issuperset(re.findall(r"[^\W\d]+", rest.lower()))
    scale = len({*entries, word}) < min(6, len(entries)) or {"good", "poor"} & {*entries} or later
    rating = scale and fold(found.string) == word and _SUMS[word][0] not in (fsum, len)
    entry = (rating or word in _ALSO_NAMES) and not (proven and len(words_in(row)) == 1)
    return "hint" if (later and len(row) > 2) or ((title or entry) and not dates) else "plain"


def _unusual(rows: list[Row], width: int, index: int) -> tuple[dict[int, int], set[int], int]:
    """Return where words such as Total are, the rows named unlike most, and the names' column."""
    labelled = dict[int, int]()
    for i in (i for i in reversed(range(width)) if i != index or words_in([rows[0][i]])):
        if any(map(" ".join([str(row[i]) for row in rows]).lower().count, _SUMS)):  # a quick look
            labelled |= {n: i for n, row in enumerate(rows) if _WORD.search(str(row[i]))}
    top = [n for n in range(len(rows))[:100] if n not in labelled]
    for key in (i for i in range(width) if i != index):
        if sum(rows[n][key] != "" for n in top) > 0.6 * len(top):
            shapes = [(s := str(row[key])) and (s[0].isdigit(), s[-1].isdigit()) for row in rows]
            usual = mode(shapes[n] for n in top)
            return labelled, {n for n, shape in enumerate(shapes) if shape != usual}, key
    return labelled, set(), index


def summaries(table: list[Row], body: list[int], head: Row, index: int, values: Any) -> Any:
    """Judge the first row, the last and each unusual one by its label, its place and its fit."""
    rows, last = [table[at] for at in body], len(body) - 1
    width = min([*head, ""].index("", index + 1) + 1, len(head))  # a side panel may lie beyond
    labelled, odd, key = _unusual(rows, width, index)
    foot = next((n for n in range(last, -1, -1) if n not in labelled and n not in odd), -1)
    block = last > foot + 2 or not filled(table[body[foot] + 1])  # three rows, or a gap above them
    block &= {"max", "min"} <= {fold(cell) for row in rows[foot + 1 :][-9:] for cell in row}
    found, misses, above = dict[int, Any](), Counter[Any](), range(0)
    for n, after in pairwise([*sorted({0, *labelled, *odd, last}), last + 1]):
        row, at_foot, i = rows[n][:width], n > foot or n == last, labelled.get(n, key)
        match = _WORD.search(as_text(row[i])) if n in labelled and width > 1 else None
        word, name = (match[1].lower(), (i, match.string)) if match else ("", n in odd)
        dated = key != index and re.search(r"\d", as_text(rows[min(n, foot)][key]))
        if (dated and not word and n not in odd) or (misses[name] > 20 and not at_foot):
            continue  # a row with a date is data, and so is a label that keeps failing to fit
        above = above if n - 1 in found else range(next(reversed(found), -1) + 1, n)
        below, whole = range(n + 1, last + 1 if after == foot else after), range(n * at_foot)
        spans = [above, below, whole, [m for m in whole if m not in found] if found else []]
        groups = [[values[c] for m in span if (c := rows[m][index]) in values] for span in spans]
        fit = max(_fit(values.get(row[index], nan), group, word) for group in groups)
        label = "other" if words_in(row) else "none"
        if match:  # at the foot, striking arithmetic or other summaries prove that Max is no person
            proven = at_foot and (fit == STRIKING or block or found.get(n - 1, [0])[0] == OUT)
            label = _label(match, filled(row), filled([r[i] for r in rows[:100]]), head, proven)
        if n == 0 and "" in row[1:index] and values.get(row[index], nan) >= max(groups[1] or [nan]):
            fit = STRIKING  # full marks, as at the top of a gradebook
        gap = at_foot and label != "none" and key != index and not filled(table[body[n] - 1])
        place = 2 if n in odd or gap else 1 if at_foot or (n == 0 and not word) else 0
        signs, sure = fit and fit + place + (label == "hint"), fit == STRIKING or n - 1 in found
        out = (fit or place == 2) if label == "plain" else label == "none" and signs == 4
        stray = label == "other" and n > foot and (gap or n - 1 in found or (dated and row[key]))
        if out or stray or label == "plain" or (signs >= 3 and (sure or not misses[name])):
            found[n] = OUT if out else ASK, name, out or stray or sure
        misses[name] += bool(name) and not fit and n not in found  # so it is a name, or a rating
    asked = {body[n]: ASK for n, (_, _, sure) in found.items() if sure}
    return asked | {body[n]: what for n, (what, name, _) in found.items() if not misses[name]}


def overlooked(table: list[Row], numbers: dict[int, float], ends: Any = ()) -> dict[int, str]:
    """Find summaries with ordinary names: a chain of subtotals, or a few rows past an end."""
    chains = {0.0: list[int]()}  # by the running total at which a group may start
    for (at, value), total in zip(numbers.items(), accumulate(numbers.values()), strict=True):
        if value and (start := round(total - 2 * value, 6)) in chains:
            chains[round(total, 6)] = [*chains[start], at]
    chain = max(chains.values(), key=len)
    sums = {numbers[n] for n in chain if numbers[n] not in map(numbers.get, (n - 1, n + 1))}
    chain *= len(sums) > 1 and 3 * fsum(map(abs, sums)) > max(abs(total), 60)  # or it is chance
    past = [n for n in numbers if ends and (n > ends[-1] or {n - 1, n + 1} <= {*ends})]
    names = Counter(filled(table[n])[0] for n in numbers)  # data have a date, or a usual name
    past = [n for n in past if names[name := filled(table[n])[0]] == 1 and not name[0].isdigit()]
    return dict.fromkeys(chain + past, ASK)


def outside(table: list[Row], header: int, words: dict[int, str], text: bool, found: Any) -> Any:
    """Add units, repeated headings, notes and other tables to `found`. `words` are non-numbers."""
    head, first = list(map(fold, filled(table[header]))), filled(table[header + 1])
    bracketed = len(first) > text and all(re.fullmatch(r"[(\[].*[)\]]", cell) for cell in first)
    if first == words_in(first) and (bracketed or (table[header + 1][0] == "" and not text)):
        found[header + 1] = "the units"
    odd = {word for word in set(words.values()) if fold(word) in head or _NOTE.match(word)}
    starts = {at + 1 for at in words if head[1:] and not words[at] and not filled(table[at])}
    lone = next((at for at in words if len(filled(table[at])) == 1), 0)
    for at in (at for at in words if (at in starts or words[at] in odd) and filled(table[at])):
        row, below, rest = filled(table[at]), filled(table[at + 1]), range(at, len(table))
        title = len(row) == 1 and at in starts and list(map(fold, below)) != head
        section = re.search("|".join([r"\d", *month_name[1:]]), " ".join(row + below[:1]))
        headings = row[1:] and words[at] and (words[at] in odd or row == words_in(row))
        if list(map(fold, row)) == head:
            found[at] = "the headings again" + "?" * (text and len(head) == 1)
        elif len(row) == 1 and _NOTE.match(row[0]):
            found[at] = "a note"
        elif title and not text and all(len(filled(table[n])) < 2 for n in rest):
            return found | {n: "a note" for n in rest if n in words}
        elif title and len(set(words_in(below))) == len(below) > max(2, len(words_in(first)) + 1):
            return found | dict.fromkeys(rest, "") | {at: "another table"}
        elif (title and at == lone and below and not section) or (headings and not text):
            return dict.fromkeys(rest, "another table?") | found
    return found
