"""Inputs that broke other tools, and the lecture's examples, as the page shows them."""

import numpy as np
import pytest

from plots.figure import Line
from plots.predictive import Histogram
from tests.support import figure, scene, words
from webapp.link.examples import LECTURE


def curves(query):
    drawn = figure(query, size=(46, 27))
    return drawn.axes.window, {m.role: m for m in drawn.marks if isinstance(m, Line)}


def test_the_nine_examples():
    expected = [
        (1.142857, 0.267261),
        (2.461538, 0.392232),
        (0.031746, 0.044544),
        (0.124031, 0.088045),
        (75.2, 8.944272),
        (7, 19),
        (13, 22),
        (86.732676, 0.974570),
        (218, 90203),
    ]
    for name, pair in zip(LECTURE, expected, strict=True):
        found = tuple(vars(scene(f"example={name}").answer.analysis.posterior).values())[:2]
        assert found == pytest.approx(pair, abs=1e-6)
    assert scene("example=kid-iq-precision&show=sigma").answer.posterior.mean == pytest.approx(
        20.3765, abs=1e-4
    )


def test_built_in_data_have_their_published_summaries():
    for name, summary in {
        "midge": (9, 1.8044444, 0.1299145),
        "newcomb": (66, 26.2121212, 10.7453248),
        "michelson": (100, 852.4, 79.0105478),
    }.items():
        assert tuple(vars(scene(f"example={name}").state.inputs.sample).values()) == pytest.approx(
            summary
        )


def test_one_observation_with_every_spread_named():
    query = "prior_mean=82&prior_sd=2&n=1&ybar=68&sigma=20"
    posterior = scene(query).answer.posterior
    assert (posterior.mean, posterior.sd) == pytest.approx((81.861386, 1.990074), abs=1e-6)
    assert "sd 1.99" in words(query, "headline")
    assert words(query, "prior-statement") == "μ ~ N(82, 2²)"


CONFLICT = "prior_mean=2.3&prior_sd=0.3&n=20&ybar=128.5&sigma=5.1"


@pytest.mark.parametrize(
    "query", ["example=mean-1", "example=mean-3", "example=kid-iq-mean", CONFLICT]
)
def test_all_three_curves_are_in_view(query):
    window, lines = curves(query)
    for role in ("prior", "likelihood", "posterior"):
        assert np.trapezoid(lines[role].y, lines[role].x) > 0.98
        assert 0.05 * window.top < lines[role].y.max() < window.top


def test_a_conflict_is_pointed_out_and_agreement_is_not():
    assert scene(CONFLICT).answer.posterior.mean == pytest.approx(10.468285, abs=1e-6)
    for query in (CONFLICT, "example=kid-iq-precision", "model=both&ybar=60"):
        assert "disagree" in words(query, "panel")
    for query in ("example=kid-iq-mean", "example=midge", "example=precision-1"):
        assert "disagree" not in words(query, "panel")


def test_a_narrow_posterior_is_smooth_and_readable_beside_a_vague_prior():
    window, lines = curves("prior_sd=1000&n=500&sigma=1")
    posterior = lines["posterior"]
    upper_half = posterior.x[posterior.y > posterior.y.max() / 2]
    assert upper_half.size > 30
    assert np.ptp(upper_half) > window.width / 4
    assert (lines["prior"].x[0], lines["prior"].x[-1]) == (window.left, window.right)


@pytest.mark.parametrize("query", ["example=kid-iq-precision", "n=5000&sigma=0.1&prior_mean=0"])
def test_the_likelihood_of_many_observations_is_drawn(query):
    likelihood = curves(query)[1]["likelihood"]
    assert np.trapezoid(likelihood.y, likelihood.x) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("show", ["precision", "variance", "sigma"])
def test_a_vague_gamma_prior_leaves_the_posterior_readable(show):
    query = f"example=precision-1&prior_shape=0.001&prior_rate=0.001&show={show}"
    window, lines = curves(query)
    posterior = lines["posterior"]
    assert posterior.y.max() > window.top / 2
    assert np.ptp(posterior.x[posterior.y > posterior.y.max() / 2]) > window.width / 8
    assert lines["prior"].y.max() > 0
    assert ("does not exist" in words(query, "panel")) == (show != "precision")


def test_enough_digits_to_tell_close_ends_apart_on_the_axis_too():
    query = "prior_mean=0.5&prior_sd=0.015290519877675839&n=104490000&ybar=0.500177&sigma=0.5"
    assert "between 0.500081 and 0.500273" in words(query, "headline")
    ticks = [tick.text for tick in figure(query, size=(46, 27)).axes.x_ticks]
    assert len(set(ticks)) == len(ticks) >= 3


@pytest.mark.parametrize("model", ["mean", "precision", "both"])
def test_no_data_leave_the_prior_and_one_observation_ignores_s(model):
    lines = curves(f"model={model}&n=0")[1]
    assert "likelihood" not in lines
    assert np.array_equal(lines["prior"].y, lines["posterior"].y)
    assert words(f"model={model}&n=1&s=1", "headline") == words(
        f"model={model}&n=1&s=9", "headline"
    )


@pytest.mark.parametrize(
    ("query", "part", "expected"),
    [
        ("model=precision&n=20001", "panel", "10002.5"),
        ("model=both&prior_mean=1234.56", "prior-statement", "1234.56"),
        ("model=precision&ybar=1000000001&mu=1e9&panel=working&hide=1", "panel", "1000000001"),
        ("prior_mean=1e9&ybar=1e9&n=1e9&panel=predict", "panel", "999999998.04 to 1000000001.96"),
        (
            "prior_mean=0&prior_sd=1&n=100&ybar=50&panel=ask&threshold=49.5&side=exactly",
            "panel",
            "1.17e533",
        ),
        ("guess=2", "verdict", "0.857 too far right"),
    ],
)
def test_no_digit_that_matters_is_lost(query, part, expected):
    assert expected in words(query, part)


@pytest.mark.parametrize("grain", [1, 10, 0.01])
def test_evenly_spread_rounded_data_give_an_even_histogram(grain):
    counts = Histogram.of(np.repeat(np.arange(160, 197) * grain, 30)).counts
    assert sum(counts) == 37 * 30
    assert len(set(counts[:-1])) == 1
