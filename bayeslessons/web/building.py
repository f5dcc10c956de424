"""Build the site from a folder of lessons, touching nothing in its place that is not ours."""

import ast
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path, PurePosixPath

from bayeslessons.start.editions import read
from bayeslessons.web import assets, book, slides
from bayeslessons.web.assets import BuildError
from bayeslessons.web.lesson import Lesson
from bayeslessons.web.session import LIBRARIES, without_magics

LISTING = ".bayeslessons-site"  # the files of the last build, which the next may remove


def _notebooks(folder: Path) -> list[Path]:
    """Return the numbered notebooks. An assignment has its solutions in it, so is never one."""
    chosen = []
    for path in sorted(folder.glob("*.ipynb")):
        graded = any("nbgrader" in cell.get("metadata", {}) for cell in read(path)["cells"])
        if graded or not path.name[0].isdigit() or re.search(r"\(new edition|-Copy\d", path.name):
            copy = "a second copy. To publish it, give it the name of the first"
            why = "an assignment" if graded else copy if path.name[0].isdigit() else "not numbered"
            print(f"Leaving out {path.name}, which is {why}.")
        else:
            chosen.append(path)
    if not chosen:
        raise BuildError(f"There are no lessons, such as 01_dice.ipynb, in {folder}.")
    return chosen


def _named_files(folder: Path, names: Iterable[str]) -> dict[str, Path]:
    """Return those that are files inside the folder. What no lesson names stays private."""
    files = {}
    for name in sorted({name.removeprefix("./") for name in names}):
        if re.fullmatch(r"(?:\w[^/\\:\n]*/)*\w[^/\\:\n]*", name) and os.path.isfile(folder / name):
            real = Path(os.path.relpath((folder / name).resolve(), folder.resolve()))
            parts = [part.lower() for part in (*name.split("/"), *real.parts)]
            if not any(part == "instructor" or part.endswith(".ipynb") for part in parts):
                files[name] = folder / name
    return files


def _wanted(node: ast.AST, home: PurePosixPath | None) -> Iterator[str]:
    """Yield the paths that code may import or open. `home` is its folder, if it is a file."""
    inside, modules = list(ast.iter_child_nodes(node)), []
    match node:
        case ast.Constant(value=str(name)):
            yield from (name, f"{home}/{name}") if home else (name,)
        case ast.Import(names=names):
            modules = [name.name.split(".") for name in names]
        case ast.ImportFrom(module=module, names=names, level=level):
            package = (home / "_").parts[:-level] if home and level else ()
            start = [*package, *(module.split(".") if module else ())]
            modules = [[*start, name.name] for name in names]
        case ast.If(test=test) if home and ast.unparse(test) == "__name__ == '__main__'":
            inside = [*node.orelse]  # importing the file never runs the rest
    for parts in modules:
        for end in range(1, len(parts) + 1):
            yield from ("/".join(parts[:end]) + ending for ending in (".py", "/__init__.py"))
    for child in inside:
        yield from _wanted(child, home)


def _own_files(folder: Path, lessons: Sequence[Lesson]) -> tuple[dict[str, Path], dict[str, Path]]:
    """Return the files that the lessons' code needs, directly or not, and those they link to."""
    files: dict[str, Path] = {}
    unread: list[tuple[str | bytes, PurePosixPath | None]] = [
        (without_magics(source), None) for lesson in lessons for source in lesson.sources
    ]
    while unread:
        code, home = unread.pop()
        with suppress(SyntaxError, ValueError):  # code that cannot run needs nothing
            for name, file in _named_files(folder, _wanted(ast.parse(code), home)).items():
                if name not in files and name.endswith(".py"):
                    unread.append((file.read_bytes(), PurePosixPath(name).parent))
                files[name] = file
    links = (link for lesson in lessons for block in lesson.blocks for link in block.links)
    return dict(sorted(files.items())), _named_files(folder, links)


def _absent_libraries(folder: Path, lesson: Lesson) -> list[str]:
    """Return what a lesson or its files import that Python in the browser does not have."""
    files, _ = _own_files(folder, [lesson])
    own = [file.read_bytes() for name, file in files.items() if name.endswith(".py")]
    imported = set[str]()
    for code in (*(without_magics(source).encode() for source in lesson.sources), *own):
        with suppress(SyntaxError, ValueError):
            for node in ast.walk(ast.parse(code)):
                if isinstance(node, ast.Import):
                    imported |= {name.name.split(".")[0] for name in node.names}
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    imported.add(str(node.module).split(".")[0])
    return sorted(imported - LIBRARIES - {re.split("[./]", name)[0] for name in files})


def _ours(site: Path) -> list[Path]:
    if (site / LISTING).exists():
        listed = (site / name for name in (site / LISTING).read_text("utf-8").splitlines())
        return [file for file in listed if file.resolve().is_relative_to(site.resolve())]
    if site.exists() and any(
        p.name != "CNAME" and not p.name.startswith(".") for p in site.iterdir()
    ):
        raise BuildError(f"{site} has other files in it. Name a new or empty folder for the site.")
    return []


def build(folder: Path, site: Path) -> None:
    """Write the pages, the slides and all that they need. A build that fails changes nothing."""
    paths, outdated = _notebooks(folder), _ours(site)
    assets.fetch()
    lessons = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for lesson in pool.map(Lesson, paths):
            lessons.append(lesson)
            print(f"[{len(lessons)}/{len(paths)}] Ran {lesson.name}")
            if lesson.answered:
                print(f"    It is published with your answers to {', '.join(lesson.answered)}.")
            for library in _absent_libraries(folder, lesson):
                print(
                    f"    {lesson.name} imports {library}, which the browser does not have. "
                    "The cells that use it cannot be run there."
                )
            for line in lesson.failures:
                print(f"    This cell fails, and its page shows the error: {line}")
    files, linked = _own_files(folder, lessons)
    for name in files | linked:
        print(f"Publishing {name}, which a lesson uses.")
    with tempfile.TemporaryDirectory() as scratch:
        print("Making the pages and slides ...")
        new = Path(scratch, "site")
        engines = assets.write(new / "assets", files)
        course = {lesson.name: lesson.exercises for lesson in lessons}

        def settings(lesson: Lesson) -> str:
            known = json.dumps(
                engines | {"course": course, "lesson": lesson.name, "sources": lesson.sources}
            )
            safe = known.replace("<", "\\u003c")
            return f'<script type="application/json" id="bl-settings">{safe}</script>'

        book.write(lessons, settings, str(engines["version"]), Path(scratch, "book"), new)
        slides.write(lessons, settings, str(engines["version"]), new / "slides")
        copies = {f"notebooks/{path.name}": path for path in paths}
        copies |= linked | {f"slides/{name}": file for name, file in linked.items()}
        for name, file in copies.items():
            if not (new / name).exists():  # a link to index.html means the site's own
                (new / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, new / name)
        (new / ".nojekyll").touch()  # or GitHub Pages hides _static
        made = [file.relative_to(new).as_posix() for file in new.rglob("*") if file.is_file()]
        (new / LISTING).write_text("\n".join(sorted(made)), "utf-8")
        for file in outdated:
            file.unlink(missing_ok=True)
        shutil.copytree(new, site, dirs_exist_ok=True)
    print(f"Built {len(lessons)} lessons in {site}.")
