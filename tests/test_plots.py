"""Still pictures draw the numbers and the words that they are given."""

from fractions import Fraction

import matplotlib
import pytest

from bayeslessons import dice, editions, plots, trajectory, village
from bayeslessons.pictures import style


@pytest.fixture
def drawn(monkeypatch):
    """The figures made during a test."""
    figures, make = [], style.new_figure
    monkeypatch.setattr(style, "new_figure", lambda *a: figures.append(make(*a)) or figures[-1])
    return figures


def test_bars_stand_at_their_outcomes(drawn):
    plots.bars(dice(2), "Two dice", x="total")
    corners = [path.vertices[:4] for path in drawn[0].axes[0].collections[0].get_paths()]
    assert [c[:, 0].mean() for c in corners] == pytest.approx(range(2, 13))
    assert [36 * c[:, 1].max() for c in corners] == pytest.approx([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1])


def test_paths_end_at_the_posts_posterior_in_the_editions_own_pens(drawn):
    prior = dict.fromkeys(["third", "first", "second"], 1)
    plots.paths(trajectory(prior, editions(), village()), "The village")
    lines = drawn[0].axes[0].lines
    ends = [line.get_ydata()[100] for line in lines]
    assert ends == pytest.approx([0.528792, 0.155910, 0.315297], abs=1e-6)
    assert [line.get_color() for line in lines] == ["#009E73", "#0072B2", "#D55E00"]


def test_the_ratio_map_has_strength_across_and_intelligence_up(drawn):
    plots.ratio_maps(editions(), [("third", "first")], village(1), "Olaf")
    axes = drawn[0].axes[0]
    assert 2 ** axes.images[0].get_array()[18 - 3, 13 - 3] == pytest.approx(1.3777778)
    assert axes.collections[0].get_offsets().tolist() == [[13, 18]]


@pytest.mark.parametrize("words", ["$5 or $6", "<b>x</b>", "_hidden", r"$\nonsense{$"])
def test_labels_are_drawn_as_typed(drawn, words):
    picture = plots.bars({words: {words: 1}, "other": {words: 2}}, words, x=words)
    texts = [t for t in drawn[0].findobj(matplotlib.text.Text) if t.get_text() == words]
    assert len(texts) >= 4  # title, axis, tick and key
    assert not any(text.get_parse_math() for text in texts)
    assert picture.png.startswith(b"\x89PNG")


def test_a_belief_has_one_place_in_the_triangle_whatever_the_order_of_its_keys(drawn):
    priors = {
        "a": {"first": 1, "second": 0, "third": 0},
        "b": {"third": 0, "second": 0, "first": 1},
    }
    plots.triangle({name: trajectory(p, editions(), []) for name, p in priors.items()}, "Certain")
    assert {tuple(line.get_xydata()[0]) for line in drawn[0].axes[0].lines} == {(0, 0)}


def test_a_decimal_and_its_fraction_share_a_place(drawn):
    plots.bars({"a": {0: 1, 0.1: 1}, "b": {0: 1, Fraction(1, 10): 2}}, "Tenths", x="x")
    assert [tick.get_text() for tick in drawn[0].axes[0].get_xticklabels()] == ["0", "0.1"]


def test_lines_run_in_order_and_name_their_days(drawn):
    plots.lines({3: 9, 1: 1, 2: 4}, "Squares", x="n", y="square")
    plots.lines({"Mon": 3, "Tue": 5}, "Days", x="day", y="cups")
    assert drawn[0].axes[0].lines[0].get_xydata().tolist() == [[1, 1], [2, 4], [3, 9]]
    assert [tick.get_text() for tick in drawn[1].axes[0].get_xticklabels()] == ["Mon", "Tue"]


def test_the_learners_own_settings_are_left_alone():
    with matplotlib.rc_context({"font.size": 17}):
        plots.lines({"a": {0: 1, 1: 2}}, "A line", x="x", y="y")
        assert matplotlib.rcParams["font.size"] == 17
        assert matplotlib.rcParams["text.parse_math"]


@pytest.mark.parametrize("series", [{}, [1, 2], {"a": {}}, {"a": float("nan")}, {"a": "many"}])
def test_nothing_to_plot_is_a_clear_error(series):
    with pytest.raises((TypeError, ValueError), match=r"dict such as|finite number"):
        plots.bars(series, "Nothing", x="x")
