"""The slides: a reveal.js deck for each lesson, with its reading passages as speaker notes."""

from collections.abc import Callable, Sequence
from pathlib import Path

from bayeslessons.web.book import TEMPLATES
from bayeslessons.web.lesson import Block, Lesson


def arrange(lesson: Lesson) -> list[dict[str, list[Block]]]:
    """Return each slide's blocks and its notes. Optional sections are in neither."""
    slides: list[dict[str, list[Block]]] = []
    optional = False
    for block in lesson.blocks:
        optional = block.heading.startswith("Optional") if block.heading else optional
        if optional:
            continue
        if block.slide in ("slide", "subslide") or not slides:
            slides.append({"blocks": [], "notes": []})
        if block.slide not in ("skip", "notes") and not block.gives_away:
            slides[-1]["blocks"].append(block)
        elif not block.is_code:
            slides[-1]["notes"].append(block)
    return [slide for slide in slides if slide["blocks"]]


def write(
    lessons: Sequence[Lesson], settings: Callable[[Lesson], str], version: str, folder: Path
) -> None:
    """Write each lesson's deck, and one that lists them."""
    folder.mkdir()
    deck = TEMPLATES.get_template("deck.html")
    (folder / "index.html").write_text(deck.render(lessons=lessons, version=version), "utf-8")
    for lesson in lessons:
        page = deck.render(
            lesson=lesson, slides=arrange(lesson), settings=settings(lesson), version=version
        )
        (folder / f"{lesson.name}.html").write_text(page, "utf-8")
