"""Copy the lessons to the learner's folder, and open JupyterLab."""

import argparse
import os
import shutil
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path


def shipped_lessons() -> list[Path]:
    """Return the notebooks: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    folder = (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )
    return sorted(folder.glob("*.ipynb"))


def copy_lessons(folder: Path) -> list[Path]:
    """Add the lessons that the folder lacks, leave all else alone, and return what was added."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [lesson for lesson in shipped_lessons() if not os.path.lexists(folder / lesson.name)]
    for lesson in missing:
        # A copy that is cut short must not pass for the learner's own file on the next run.
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            shutil.copyfile(lesson, Path(scratch, lesson.name)).rename(folder / lesson.name)
    return missing


def parse(arguments: list[str]) -> tuple[Path, list[str]]:
    """Return the learner's folder, and the options that go on to JupyterLab."""
    parser = argparse.ArgumentParser(
        prog="bayeslessons",
        usage="%(prog)s [FOLDER] [JupyterLab options]",
        description="Copy the lessons to your own folder and open the first in JupyterLab. "
        "Files that are already there are never overwritten.",
        epilog="Any other option goes to JupyterLab; write it as --name=value.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "folder", nargs="?", default="my-lessons", metavar="FOLDER", help="default: my-lessons"
    )
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {version('bayeslessons')}"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address to open")
    parser.add_argument("--port", type=int, help="default: 8888, or the next that is free")
    parser.add_argument("--allow-root", action="store_true", help="needed to run as root")
    # In "--ip 127.0.0.1" the second word is the option's value, and must not become the folder.
    words: list[str] = []
    for word in arguments:
        if words and _takes_value(words[-1]) and not word.startswith("-"):
            words[-1] += f"={word}"
        else:
            words.append(word)
    known, options = parser.parse_known_args(words)
    if stray := [word for word in options if not word.startswith("-")]:
        parser.error(f"{stray[0]!r} is one folder too many; put quotes round a name with spaces")
    options += ["--no-browser"] * known.no_browser + ["--allow-root"] * known.allow_root
    options += [f"--port={known.port}"] * (known.port is not None)
    return Path(known.folder).expanduser().absolute(), options


def _takes_value(word: str) -> bool:
    if not word.startswith("--") or "=" in word or word in ("--help", "--version"):
        return False
    from bayeslessons.start.server import FLAGS

    return word[2:] not in FLAGS


def main() -> None:
    """Run the command."""
    folder, options = parse(sys.argv[1:])
    try:
        added = copy_lessons(folder)
    except OSError as error:
        sys.exit(f"Cannot put the lessons in {folder}: {error.strerror}. Name another folder.")
    print(f"Your lessons are in {folder} ({len(added)} added).", flush=True)

    from bayeslessons.start.server import launch  # slow, so --help does without it

    launch(folder, options)
