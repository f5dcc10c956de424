"""The pages as a learner meets them, when things go well and when they do not."""

import json
import re

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=60_000)
BAYES = "03_olaf_and_magnus.html"


@pytest.fixture
def run(site):
    from tools.site import run

    return run


def cell(page, words):
    found = page.locator(".bl-cell").filter(has=page.locator(".bl-source", has_text=words)).first
    return page.locator(f"[data-cell='{found.get_attribute('data-cell')}']")


def answer(page, name):
    return page.locator(f"[data-key={name}]")


def test_words_pictures_and_hints_need_no_script(site):
    with site.page(BAYES, (390, 844), java_script_enabled=False) as page:
        picture = page.get_by_role("img", name="Posterior: loaded 60.0%")
        assert picture.bounding_box()["height"] > picture.bounding_box()["width"]  # it is stacked
        expect(page.get_by_role("cell", name="3/5 (60.0%)").first).to_be_visible()
        page.get_by_text("Hint", exact=True).first.click()
        expect(page.get_by_text("Only the likelihood column changes")).to_be_visible()


def test_no_page_is_wider_than_a_phone(site, built):
    with site.page("search.html", (390, 844)) as page:
        page.context.route("**/worker.js*", lambda route: route.abort())
        for file in [built / "index.html", *built.glob("[0-9]*.html")]:
            page.goto(site.url + file.name)
            page.wait_for_function("!document.querySelector('.math:not(.bl-set)')")
            assert page.locator(".katex-error").count() == 0, file.name
            assert page.evaluate("document.documentElement.scrollWidth") <= 390, file.name


def test_search_next_and_the_notebook(site):
    with site.page("search.html?q=innkeeper") as page:
        page.locator(".search").get_by_role("link", name="03 ·").first.click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the notebook").click()
        assert json.loads(download.value.path().read_bytes())["nbformat"] == 4
        page.locator("article").get_by_role("link", name="04 ·").click()
        page.locator("a.prev-page").click()
        expect(page).to_have_url(site.url + BAYES)


def test_answers_are_checked_kept_and_carried(site, run, tmp_path):
    with site.page(BAYES) as page:
        box = answer(page, "not_a_six")
        box.get_by_role("textbox").press_sequentially("3/5")  # a key at a time, as a person does
        expect(run(box)).to_contain_text("Not yet. That is the posterior after a six")
        expect(box.locator(".bl-solution")).to_be_visible()
        box.get_by_text("Hint", exact=True).click()
        expect(box.get_by_text("Only the likelihood column changes")).to_be_visible()
        expect(run(box, "<b>x</b>")).to_contain_text("'<b>x</b>' is not a number")
        expect(run(box, "3 in 13")).to_contain_text("Right.")
        working = "total = Fraction(2) + 7\n2 / total"
        expect(run(answer(page, "seven_to_two"), working)).to_contain_text("Right.")
        expect(run(answer(page, "positive_test"), "x = 1\ny = 2")).to_contain_text("Your code ran")
        function = (
            "def f(p, c):\n    return Distribution({h: p[h] * c[h] for h in p})\n"
            'exercise("bayes_function").check(f)'
        )
        expect(run(answer(page, "bayes_function"), function)).to_contain_text("Right.")
        page.reload()
        expect(answer(page, "not_a_six").get_by_role("textbox")).to_have_text("3 in 13")
        expect(page.locator(".sidebar-tree .bl-count")).to_have_text("3 of 6")
        page.goto(site.url)
        with page.expect_download() as download:
            page.get_by_role("button", name="Save to a file").click()
        download.value.save_as(saved := tmp_path / "progress.json")
    assert json.loads(saved.read_bytes())["version"] == 1

    with site.page("") as page:
        for text, reply in [
            ("{}", "not a file of progress"),
            (saved.read_text().replace('"version": 1', '"version": 2'), "newer edition"),
            (saved.read_text(), "Exercises done: 3"),
        ]:
            with page.expect_file_chooser() as chooser:
                page.get_by_role("button", name="Load from a file").click()
            chooser.value.set_files({"name": "x", "mimeType": "", "buffer": text.encode()})
            expect(page.locator("#bl-kept")).to_contain_text(reply)
        page.goto(site.url + BAYES)
        expect(answer(page, "not_a_six").get_by_role("textbox")).to_have_text("3 in 13")


def test_an_edit_reaches_later_cells_and_a_loop_can_be_stopped(site, run):
    with site.page(BAYES) as page:
        first, table = cell(page, "product = {die"), cell(page, "bayes_table(prior")
        even = "prior = {'loaded': 1, 'fair': 1}\nlikelihood = {'loaded': 0.9, 'fair': 0.1}\n"
        expect(run(first, even + "plots = 1 / 0")).to_contain_text("ZeroDivisionError")
        expect(table).to_contain_text("9/10 (90.0%)")

        first.get_by_role("textbox").fill("while True: print('<i>')")
        first.get_by_role("textbox").press("Shift+Enter")
        form = page.locator(".bl-explorer").first
        form.get_by_role("slider").last.fill("1")
        page.get_by_role("button", name="Stop").click()
        expect(first).to_contain_text("Stopped.")
        expect(form).to_contain_text("Posterior: loaded 33.3%")

        drawing = "from bayeslessons import plots\nplots.bars(prior, 'Mine', 'die')"
        expect(run(first, even + drawing).get_by_role("img", name="Mine")).to_be_visible()
        page.reload()
        expect(table).to_contain_text("9/10 (90.0%)")
        first.get_by_role("button", name="Restore").click()
        expect(table).to_contain_text("3/5 (60.0%)")


def test_a_failed_download_says_so_and_can_be_tried_again(site, run):
    with site.page("search.html") as page:
        page.context.route("**/*.wasm", lambda route: route.fulfill(status=503), times=1)
        page.context.route("**/sympy*", lambda route: route.abort(), times=1)
        page.goto(site.url + BAYES)
        expect(page.get_by_text("Python could not be downloaded")).to_be_visible()
        page.get_by_role("button", name="Try again").click()
        page.get_by_text("Optional: the algebra").click()
        expect(
            run(cell(page, "import sympy"), "import sympy\nsympy.Rational(1, 2)")
        ).to_contain_text("Could not download sympy")
        expect(run(cell(page, "import sympy"))).to_have_attribute("data-text", "1/2")


def test_play_starts_from_the_slider(site):
    with site.page("04_the_whole_village.html") as page:
        form = page.locator(".bl-explorer").last
        for _ in range(2):
            form.get_by_role("button", name="No data").press("Enter")
            expect(form).to_contain_text("After 0 villagers")
            form.get_by_role("button", name="Play").press("Enter")
            form.get_by_text(re.compile("After [2-9] villagers")).wait_for()
            form.get_by_role("button", name="Pause").press("Enter")


def test_the_review_asks_again_with_fresh_numbers(site, run):
    with site.page("19_review.html") as page:
        question = page.locator(".bl-question .bl-output").first
        first = question.inner_text()
        run(cell(page, "attempt = 1"), "attempt = 2")
        expect(question).not_to_have_text(first, use_inner_text=True)
        reply = run(page.locator(".bl-answer").first, "0.987654")
        assert reply.get_by_role("link").first.get_attribute("href").endswith(".html")


def test_lesson_12_reads_the_learners_own_file_and_sends_it_nowhere(site):
    with site.page("12_your_own_data.html") as page:
        sent = []
        page.context.on("request", lambda request: sent.append(request.method))
        rows = "day;minutes\n" + "".join(f"{n};{20 + n % 9},5\n" for n in range(23))
        mine = {"name": 'my "bus".csv', "mimeType": "text/csv", "buffer": rows.encode("utf-16")}
        page.get_by_label("Use your own file").set_input_files(mine)
        expect(page.locator(".bl-code .bl-output").last).to_contain_text("23")
        assert page.locator("[data-state=failed]").count() == 0
        assert set(sent) <= {"GET"}
        page.reload()
        expect(page.get_by_text("choose your file again")).to_be_visible()


@pytest.mark.parametrize(
    ("path", "size", "scheme"),
    [
        ("", (1280, 720), "light"),
        (BAYES, (390, 844), "dark"),
        (BAYES, (1280, 720), "light"),
        ("09_how_many_villagers.html", (1280, 720), "dark"),
        (f"slides/{BAYES}#/3/0/9", (1280, 720), "light"),
    ],
)
def test_axe_finds_no_serious_fault(site, path, size, scheme):
    from bayeslessons.web.assets import fetch

    with site.page(path, size, color_scheme=scheme) as page:
        page.locator("[data-live]").first.wait_for(state="attached")
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        page.add_script_tag(path=fetch() / "node_modules/axe-core/axe.min.js")
        found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    assert [
        (fault["id"], [node["html"][:150] for node in fault["nodes"][:3]]) for fault in serious
    ] == []


def test_on_a_phone_a_choice_is_one_tap_and_a_bayes_table_fits(site):
    with site.page("01_counting_dice.html", (390, 844), has_touch=True) as page:
        box = answer(page, "nine_or_ten")
        box.get_by_role("button", name="b", exact=True).tap()
        expect(box).to_contain_text("Right.")
        page.goto(site.url + BAYES)
        for table in page.locator(".bl-output table:visible").all():
            assert table.evaluate("table => table.scrollWidth <= table.clientWidth")


def test_enter_checks_an_answer_and_carries_on_with_code(site):
    with site.page(BAYES) as page:
        box = answer(page, "not_a_six")
        typing, lines = box.get_by_role("textbox"), box.locator(".cm-line")
        for code in ["x = 3", "a, b = 1, 2", "import math", "def f(x):", "max(1,", "x = 1\nx"]:
            typing.fill(code)
            typing.press("Enter")
            expect(lines).to_have_count(len(code.splitlines()) + 1)
        expect(box.locator(".bl-output")).to_be_empty()
        for typed, reply in [("3/5 = 60%", "Not yet."), ("3 in 13", "Right.")]:
            typing.fill(typed)
            typing.press("Enter")
            expect(box).to_contain_text(reply)
            expect(lines).to_have_count(1)


def test_an_explorers_code_is_folded_until_edited_and_old_results_are_dimmed(site, run):
    with site.page("00_start_here.html") as page:
        first = cell(page, "explorers.")
        expect(first.locator(".bl-source")).to_be_hidden()
        first.get_by_text("Code", exact=True).click()
        expect(run(first, "6 * 7")).to_have_text("42")
        page.context.route("**/*.wasm", lambda route: route.fulfill(status=503), times=1)
        page.reload()
        expect(first.get_by_role("textbox")).to_have_text("6 * 7")
        expect(first.locator(".bl-output")).to_have_css("opacity", "0.5")
        page.get_by_role("button", name="Try again").click()
        expect(first.locator(".bl-output")).to_have_text("42")
        expect(page.locator(".bl-stale")).to_have_count(0)
        first.get_by_role("button", name="Restore").click()
        expect(first.get_by_role("slider").first).to_be_visible()


def test_on_a_phone_a_slider_at_the_foot_of_the_screen_has_its_result_in_sight(site):
    with site.page("06_cgpa_buckets.html", (390, 844)) as page:
        form = page.locator(".bl-explorer").first
        slider, sentence = form.get_by_role("slider").first, form.get_by_role("status")
        slider.evaluate("slider => slider.scrollIntoView({block: 'end', behavior: 'instant'})")
        place = slider.bounding_box()
        for key in ("End", "Home"):
            before = sentence.text_content()
            slider.press(key)
            expect(sentence).not_to_have_text(before)
            expect(sentence).to_be_in_viewport(ratio=1)
            assert slider.bounding_box() == place


def test_on_a_phone_a_solution_keeps_its_lines(site):
    with site.page(BAYES, (390, 844)) as page:
        answer(page, "bayes_function").get_by_text("Solution", exact=True).click()
        code = answer(page, "bayes_function").locator("details pre")
        assert code.evaluate("code => code.scrollWidth > code.clientWidth")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
