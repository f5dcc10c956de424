"""The course as a person meets it: the command, a real JupyterLab, and Chromium."""

import io
import json
import re
from base64 import b64decode

import nbformat
import numpy as np
import pytest
from optional import require
from PIL import Image
from playwright.sync_api import expect

from bayeslessons.start.command import shipped_lessons
from tools.lab import CHROMIUM, present, run_all, running, slider

expect.set_options(timeout=30_000)
BLUE = (0x00, 0x72, 0xB2)
READ_IMAGE = """async image => {
    const bytes = new Uint8Array(await (await fetch(image.src)).arrayBuffer());
    return btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""));
}"""
SLIDE_BOX = """() => {
    const cells = [...document.querySelectorAll(".jp-deck-mod-onscreen")];
    const wide = ".cm-scroller, .jp-OutputArea-output";
    const parts = cells.flatMap(cell => [...cell.querySelectorAll(wide)]);
    return [
        cells[0].getBoundingClientRect().top,
        cells.at(-1).getBoundingClientRect().bottom,
        parts.some(part => part.scrollWidth > part.clientWidth + 2),
    ];
}"""


@pytest.fixture(scope="module")
def lab():
    require(CHROMIUM, "Chromium is not on the PATH, and CHROMIUM does not name a browser")
    with running() as lab:
        yield lab


def first_editions_bars(page):
    """Return the height of the solid blue bar over that of the outlined one, from the pixels."""
    data = b64decode(page.locator(".widget-image").evaluate(READ_IMAGE))
    picture = np.array(Image.open(io.BytesIO(data)).convert("RGB"))
    columns = (picture[:, : picture.shape[1] // 3] == BLUE).all(axis=2).sum(axis=0)
    outline, *_, solid = columns[columns > 20][:-5]
    return solid / outline


def raise_the_odds_on_the_first_edition(page):
    sentence = page.locator(".jp-OutputArea").get_by_role("status")
    expect(sentence).to_contain_text("first 15.6%, second 31.5%, third 52.9%")
    assert first_editions_bars(page) == pytest.approx(15.6 / 33.3, abs=0.03)
    slider(page, "odds on first").focus()
    for _ in range(9):
        page.keyboard.press("ArrowRight")
    expect(sentence).to_contain_text("first 64.9%, second 13.1%, third 22.0%")
    assert first_editions_bars(page) == pytest.approx(64.9 / 83.3, abs=0.03)
    return sentence


def active_cell(page):
    return int(page.locator(".jp-Cell.jp-mod-active").get_attribute("data-windowed-list-index"))


def test_the_command_opens_the_first_lesson_with_its_picture_and_no_news(lab):
    with lab.page() as page:
        expect(page.get_by_role("heading", name="00 · Start here")).to_be_visible()
        expect(page.locator(".jp-RenderedImage img")).to_be_visible()
        expect(page.get_by_text("Jupyter news")).to_have_count(0)


def test_a_prior_slider_and_the_buttons_work_from_the_keyboard(lab):
    with lab.page("04_the_whole_village.ipynb") as page:
        run_all(page)
        page.locator(".jp-CodeCell", has_text="explorers.villagers").scroll_into_view_if_needed()
        sentence = raise_the_odds_on_the_first_edition(page)
        page.get_by_role("button", name="1:1:10").press("Enter")
        expect(sentence).to_contain_text("third 91.8%")
        page.get_by_role("button", name="No data").press("Space")
        expect(sentence).to_contain_text("After 0 villagers")
        page.locator(".widget-play button").first.press("Enter")
        expect(sentence).to_contain_text(re.compile(r"After \d\d? villagers, the last being"))
        page.get_by_role("button", name="Reset").press("Enter")
        expect(sentence).to_contain_text("After 100 villagers")
        page.locator(".widget-play button").first.click()  # at the end, Play starts again
        expect(sentence).to_contain_text(re.compile(r"After \d\d? villagers, the last being"))


def test_a_saved_lesson_reopens_with_its_picture(lab):
    with lab.page("00_start_here.ipynb") as page:
        run_all(page)
        with page.expect_response(
            lambda reply: reply.request.method == "PUT" and ".ipynb" in reply.url
        ):
            page.keyboard.press("ControlOrMeta+s")
    with lab.page("00_start_here.ipynb") as page:
        expect(page.locator(".jp-RenderedImage img")).to_be_visible()


def test_a_prior_slider_works_on_a_slide(lab):
    with lab.page("04_the_whole_village.ipynb") as page:
        present(page)
        while not page.locator(".jp-deck-mod-visible .widget-image").count():
            page.keyboard.press("Space")
        here = active_cell(page)
        sentence = raise_the_odds_on_the_first_edition(page)
        assert active_cell(page) == here
        page.get_by_role("button", name="Neutral").click()
        expect(sentence).to_contain_text("first 15.6%")
        slider(page, "odds on first").focus()
        page.keyboard.press("Space")
        expect(page.get_by_role("heading", name="What you learned")).to_be_visible()


@pytest.mark.parametrize("lesson", shipped_lessons(), ids=lambda path: path.name[:2])
def test_every_slide_fits_a_projector(lab, lesson):
    cells = json.loads(lesson.read_bytes())["cells"]
    kinds = [cell["metadata"]["slideshow"]["slide_type"] for cell in cells]
    with lab.page(lesson.name) as page:
        present(page)
        page.locator(".widget-image").last.wait_for(state="attached")
        for index in (i for i, kind in enumerate(kinds) if kind != "skip"):
            page.locator(f".jp-mod-active[data-windowed-list-index='{index}']:focus").wait_for()
            top, bottom, too_wide = page.evaluate(SLIDE_BOX)
            assert top >= 0 and bottom <= 720 and not too_wide, f"cell {index}"
            page.keyboard.press("Space")


def test_labels_are_shown_as_typed(lab):
    code = [
        "from bayeslessons import *\nprior = Distribution({'<b>x</b>': 1, '$5 or $6': 1})\nprior",
        "explorers.beliefs(prior, lambda h, x: 1, [1])",
        "exercise('four_faults').check({'<b>x</b> $5 or $6': 1})",
    ]
    cells = [*map(nbformat.v4.new_code_cell, code), nbformat.v4.new_markdown_cell("$x$")]
    metadata = nbformat.read(shipped_lessons()[0], 4).metadata
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), lab.folder / "x.ipynb")
    with lab.page("x.ipynb") as page:
        run_all(page)
        expect(page.locator(".jp-MarkdownCell mjx-container")).to_have_count(1)
        for output in page.locator(".jp-OutputArea-output").all():
            expect(output).to_contain_text("<b>x</b>")
            expect(output).to_contain_text("$5 or $6")
        expect(page.locator(".widget-label", has_text="odds on $5 or $6")).to_have_count(1)
        expect(page.locator(".jp-OutputArea mjx-container")).to_have_count(0)
