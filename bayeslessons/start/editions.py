"""Keep a learner's folder up to date with the lessons, without ever losing their work."""

import hashlib
import json
import os
import shutil
import tempfile
from itertools import count
from pathlib import Path
from typing import Any

# The fingerprint of every edition of every lesson. Only a file that has one may be replaced.
KNOWN = Path(__file__).with_name("editions.json")
OFFERED = ".editions-offered"  # in the learner's folder, so that a deleted copy stays deleted


def shipped_lessons() -> list[Path]:
    """Return the notebooks: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    inside = package / "notebooks"
    return sorted((inside if inside.is_dir() else package.parent / "notebooks").glob("*.ipynb"))


def read(path: Path) -> dict[str, Any]:
    """Return a notebook, or one with no cells if the file is not a notebook."""
    try:
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
        return {"cells": notebook["cells"], "metadata": dict(notebook["metadata"])}
    except (OSError, ValueError, LookupError, TypeError):
        return {"cells": [], "metadata": {}}


def fingerprint(notebook: dict[str, Any]) -> str:
    """Return a digest of all that a person can put in cells. Running them changes nothing."""
    written = [
        [cell.get("cell_type"), cell["source"], cell.get("attachments") or None]
        + [cell.get("metadata", {}).get(key) or None for key in ("slideshow", "tags")]
        for cell in notebook["cells"]
        if cell["source"].strip()
    ]
    return hashlib.sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:16]


def is_untouched(path: Path) -> bool:
    """Tell whether a file is some edition of a lesson, with nothing of the learner's in it."""
    return not path.is_symlink() and fingerprint(read(path)) in json.loads(KNOWN.read_bytes())


def _copy(lesson: Path, target: Path) -> None:
    # A copy that is cut short must not pass for the learner's own file on the next run.
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        shutil.copyfile(lesson, Path(scratch, lesson.name)).replace(target)


def _comes_from(path: Path, edition: str) -> bool:
    notebook = read(path)
    return edition in (fingerprint(notebook), notebook["metadata"].get("bayeslessons_edition"))


def _offer(lesson: Path, edition: str, folder: Path) -> tuple[Path, bool]:
    """Put an edition beside the learner's own, once. Return its place, and whether it is new."""
    record = folder / OFFERED
    offered = record.read_text("utf-8") if record.exists() else ""
    names = (f"{lesson.stem} (new edition{f' {n}' * (n > 1)}).ipynb" for n in count(1))
    beside = next(
        path
        for path in map(folder.joinpath, names)
        if not os.path.lexists(path) or is_untouched(path) or _comes_from(path, edition)
    )
    if edition in offered or _comes_from(beside, edition):
        return beside, False
    _copy(lesson, beside)
    record.write_text(f"{offered}{edition}\n", "utf-8")
    return beside, True


def refresh(folder: Path) -> list[str]:
    """Add missing lessons, renew untouched ones, put the rest's new editions beside them."""
    folder.mkdir(parents=True, exist_ok=True)
    added, renewed, notes, waiting = 0, 0, [], []
    for lesson in shipped_lessons():
        mine, edition = folder / lesson.name, fingerprint(read(lesson))
        if not os.path.lexists(mine):
            _copy(lesson, mine)
            added += 1
        elif _comes_from(mine, edition):
            continue
        elif is_untouched(mine):
            _copy(lesson, mine)
            renewed += 1
        else:
            beside, is_new = _offer(lesson, edition, folder)
            if is_new:
                notes.append(
                    f'Your {mine.name} is left alone. For the corrections, open "{beside.name}".'
                )
            elif is_untouched(beside):
                waiting.append(f'"{beside.name}"')
    if waiting:
        notes.append(f"Corrections are waiting in {', '.join(waiting)}.")
    return [f"Your lessons are in {folder} ({added} added, {renewed} refreshed).", *notes]
