"""The page's sentences and tables, against numbers worked by hand."""

import csv
import math
import re

import numpy as np
import pytest

from conjugate import Gamma, Interval, Normal
from plots.events import probability_text
from plots.figure import Line, Window
from tests.support import Tab, figure, marks, reply_to, scene, state, words
from webapp.cli.main import main
from webapp.data.column import Column
from webapp.export.figures import Wanted, figure_file
from webapp.export.texts import text_file
from webapp.link.sources import stream_of
from webapp.page.figures import holding

MINE = Column.of(np.array([1.0, 2.0, 6.0]), "mine.csv", "y", missing=2)
DEGROOT = "model=both&prior_mean=200&prior_n=2&prior_rate=6300&n=18&ybar=182.17&ss=88678.5"
STANDARD = "prior_mean=0&prior_variance=2&n=1&ybar=0&sigma2=2"


@pytest.mark.parametrize(
    ("query", "part", "expected"),
    [
        ("example=one-observation", "panel", "data 20%prior 80%The prior is worth 4 observations"),
        ("example=precision-2", "panel", "data 38%prior 62%The prior is worth 16 observations"),
        ("model=both&ybar=60", "panel", "ȳ is far above"),
        ("model=both&ybar=-60", "panel", "ȳ is far below"),
        ("example=kid-iq-precision", "panel", "the data vary far more"),
        ("example=midge&show=sigma", "panel", "includes ȳ’s distance from μ₀"),
        ("model=precision&show=sigma&interval=hdi", "panel", "an equal-tailed χ²"),
        ("present=1&example=hedge&panel=working", "panel", "0.4975²)τ"),
        ("se=4&ybar=110&panel=predict", "panel", "another such estimate"),
        ("example=midge&panel=steps&step=3", "main-plot", "(after 2)"),
        ("panel=ask&threshold=4.5", "panel", "Before the data15.9%0.189"),
        # The posterior is N(0, 0.5²) from N(0, 1), so at 0 its density has doubled.
        (
            "prior_mean=0&prior_sd=1&n=3&panel=ask&side=exactly",
            "panel",
            "this one value over the prior’s range by 2.00",
        ),
        (
            "panel=ask&threshold=4&side=exactly",
            "panel",
            "favour the prior’s range over this one value",
        ),
        ("n=0&guess=4&guess_sd=1.5", "verdict", "3 × too wide"),
        (
            "n=0&guess=3&guess_sd=0.25",
            "verdict",
            "too far left (2 posterior sds). It was 2 × too narrow",
        ),
        ("source=midge&panel=steps&step=2", "panel", "Observation 2 of 9 is 1.700"),
        ("n=0&level=0.5", "headline", "50% probability that μ is between 3.66 and 4.34"),
        ("example=precision-2", "prior-statement", "τ ~ Gamma(8, 4)"),
        ("model=precision&mu=3", "data-statement", "N(3, σ²)"),
        ("model=both&prior_mean=7&prior_n=3", "prior-statement", "N(7, σ²/3)"),
        (
            "belief=1&belief_level=0.6827&belief_mu_low=1&belief_mu_high=5",
            "belief",
            "σ₀&nbsp;=&nbsp;2.",
        ),
    ],
)
def test_a_sentence(query, part, expected):
    assert expected in words(query, part)


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("example=mean-1", [["4.00"], ["10.0"], ["14.0"]]),
        ("example=precision-1", [["2", "1"], ["adds 5", "adds 18"], ["7", "19"]]),
        ("model=both&ybar=4", [["4"], ["10"], ["14"]]),
        ("model=both&ybar=4&show=sigma", [["2", "8"], ["adds 5", "adds 18"], ["7", "26"]]),
        ("model=both&prior=reference&show=sigma", [["", ""], ["", ""], ["4.5", "18"]]),
    ],
)
def test_the_summarys_own_columns(query, rows):
    body = reply_to(query)["parts"]["panel"].partition("<tbody>")[2]
    assert [re.findall("<td[^>]*>(.*?)</td>", row)[3:-1] for row in body.split("</tr>")[:3]] == rows


def test_each_thumb_stands_at_its_value():
    sliders = reply_to("n=99&sigma=100&ybar=-3")["sliders"]
    assert [sliders[name].at for name in ("n", "sigma", "ybar")] == [2, 2, -3]
    assert all(slider.low < slider.at < slider.high for slider in sliders.values())


def test_a_pin_of_the_hidden_posterior_is_hidden_too():
    assert len(marks(figure("hide=1&pin1.n=10&pin2.n=3"), Line, "ghost")) == 1


def test_a_file_is_in_use_only_if_the_summary_is_its_own():
    assert Tab(file=MINE).do("use_file").words("source") == "from mine.csv"
    other = Tab("source=file&n=3&ybar=9&s=1", file=MINE).do("fit")
    assert other.words("source") == "from a file’s summary"


def test_the_csv_holds_the_known_value_and_the_missing_count():
    shown = state(Tab("sigma=7", file=MINE).do("use_file").link)._replace(file=MINE)
    rows = dict(csv.reader(text_file(shown, "csv").splitlines()))
    assert (float(rows["known.sigma"]), rows["data.missing"]) == (7, "2")


def test_the_commands_table_keeps_the_two_intervals_apart(capsys):
    main(["update", "precision", "--prior-shape=1", "--prior-rate=1", "--n=0", "--mu=0"])
    (row,) = re.findall("^τ .*", capsys.readouterr().out, re.M)
    ends = -math.log(0.975), -math.log(0.025), -math.log(0.05)  # of an exponential
    assert row.split()[-6:] == "{:.3g} to {:.3g} 0 to {:.2f}".format(*ends).split()


def test_made_up_values_have_the_sliders_summary():
    values = stream_of(state("model=both&n=12&ybar=5&s=3")).values
    assert (values.size, values.mean(), values.std(ddof=1)) == pytest.approx((12, 5, 3))


def test_an_export_keeps_the_window_on_show():
    held = holding(scene(""), "main", Window(-6, 9, 0, 2))
    assert b"<!-- 8 -->" in figure_file(state(""), "svg", Wanted(), {"main": held})


def test_only_an_exact_probability_is_printed_as_certain():
    def chance(belief, low, high=math.inf):
        return probability_text(belief, Interval(low, high))

    sigma = Gamma(shape=7, rate=19).as_sigma()
    for c in (-1, 0):
        assert (chance(sigma, c), chance(sigma, -math.inf, c)) == ("100%", "0%")
    assert chance(sigma, 1e-9) == "over 99.9999%"
    assert chance(Normal(mean=0, sd=1), 99) == "under 0.0001%"


def test_with_no_data_a_story_quotes_no_mean():
    tab = Tab("example=midge").do("use_posterior")
    assert "1.804" not in tab.words("story-line")
    assert tab.link["prior_mean"] == "1.814"


@pytest.mark.parametrize(
    "same", ["mix_weight=0", "mix_weight=0.3&mix_mean=8&mix_sd=0.5", "mix_weight=1&mix_sd=0.5"]
)
def test_a_pin_does_not_show_the_hidden_posterior_in_another_form(same):
    tab = Tab("example=sleep").do("pin", "add_hedge")
    tab.do(*(("enter", *pair.split("=")) for pair in same.split("&")), "hide")
    assert "pinned:" not in tab.words("main-plot")


def test_a_hedges_csv_has_the_mean_of_the_whole_posterior():
    rows = dict(line.split(",") for line in text_file(state("example=hedge"), "csv").splitlines())
    assert rows["posterior.mean"] == rows["quantities.mu.mean"] != rows["posterior.first_mean"]


@pytest.mark.parametrize(
    ("query", "part", "printed"),
    [
        # By hand: (2 × 200 + 18 × 182.17) / 20, and 6300 + 88678.5 / 2 + 0.9 × 17.83².
        # The interval is scipy's, for t on 22 degrees of freedom.
        (DEGROOT, "headline", ["183.953", "152.400", "215.506"]),
        (DEGROOT, "panel", ["183.953", "50925.4", "182.170"]),
        (f"{DEGROOT}&panel=working", "panel", ["183.953", "50925.4"]),
        (f"{DEGROOT}&panel=compare", "panel", ["183.953", "152.400 to 215.506"]),
        # The posterior is N(0, 1), and the next value's variance is 3. From tables.
        (f"{STANDARD}&panel=ask&threshold=1", "panel", ["15.8655%", "0.188573"]),
        (f"{STANDARD}&n=2&panel=working", "panel", ["0.816497"]),  # the root of 2/3
        (f"{STANDARD}&panel=predict", "panel", ["N(0, 3.00000)", "1.73205", "3.39476"]),
    ],
)
def test_six_figures_can_be_asked_for(query, part, printed):
    text = Tab(query).do("enter digits 6").words(part)
    assert [number for number in printed if number not in text] == []


def test_six_figures_stay_through_another_model_and_an_example():
    tab = Tab("digits=6").do("switch_model both", "open_example sleep")
    assert "7.26316" in tab.words("headline")  # (9 × 8 + 10 × 6.6) / 19


@pytest.mark.parametrize(("notation", "shown"), [("s2", "2.33333"), ("ss", "4.66667")])
def test_a_spread_worked_out_from_data_is_rounded_in_any_notation(notation, shown):
    tab = Tab("model=both&values=1,2,4").do(f"choose_notation {notation}")
    assert tab.reply["rounded"][notation] == shown
