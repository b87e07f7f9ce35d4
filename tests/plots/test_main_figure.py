"""Every mark of the main figure, against the grid."""

import re

import numpy as np
import pytest
from scipy import stats

from plots.figure import Area, Bar, Dots, Handle, Label, Line
from plots.pages import pages_of
from tests.plots.oracle import AXES, MIDGE, Curve, Grid, area_of, assert_follows, midge
from tests.support import figure, marks

every_axis = pytest.mark.parametrize(("model", "show"), AXES)


@every_axis
def test_the_three_curves_and_their_handles(model, show):
    drawn = figure(midge(model, show=show))
    prior, posterior = Grid(model, []).of(show), Grid(model).of(show)
    truths = {"prior": prior, "posterior": posterior}
    truths["likelihood"] = Curve(prior.x, posterior.heights / np.maximum(prior.heights, 1e-300))
    for role, truth in truths.items():
        (line,) = marks(drawn, Line, role)
        assert_follows(line, truth)
    assert {handle.role for handle in marks(drawn, Handle)} == {"prior", "likelihood"}
    for role, x, y in marks(drawn, Handle):
        assert (x, y) == pytest.approx((truths[role].peak, truths[role].heights.max()), rel=0.01)


@every_axis
@pytest.mark.parametrize(("level", "interval"), [(0.8, "equal-tailed"), (0.9, "hdi")])
def test_the_shading_and_the_bar_are_the_interval_that_they_name(model, show, level, interval):
    drawn = figure(midge(model, show=show, level=level, interval=interval))
    ends = Grid(model).of(show).interval(level, interval == "hdi")
    (bar,), (shading,) = marks(drawn, Bar), marks(drawn, Area)
    assert (bar.low, bar.high) == pytest.approx(ends, rel=1e-3)
    assert (shading.x.min(), shading.x.max()) == pytest.approx(ends, rel=1e-3)
    assert area_of(shading) == pytest.approx(level, abs=0.003)
    assert bar.text == {0.8: "80%", 0.9: "90% HDI"}[level]


@every_axis
def test_the_threshold_shades_and_names_the_upper_tail(model, show):
    c = float(f"{Grid(model).of(show).quantile(0.8):.4g}")
    drawn = figure(midge(model, show=show, panel="ask", threshold=c))
    (rule,), (label,) = marks(drawn, Line, "rule"), marks(drawn, Label, "rule")
    assert rule.x.tolist() == [c, c]
    value, share = re.fullmatch(r"P\(.+ > (.+)\): (.+)%", label.text).groups()
    assert float(value) == c
    assert float(share) == pytest.approx(100 * (1 - Grid(model).of(show).cdf(c)), abs=0.07)
    for role, values in [("prior", []), ("posterior", MIDGE)]:
        (shading,), truth = marks(drawn, Area, role), Grid(model, values).of(show)
        in_view = truth.cdf(drawn.axes.window.right) - truth.cdf(c)
        assert area_of(shading) == pytest.approx(in_view, abs=0.003)


@pytest.mark.parametrize(("model", "show"), [("mean", "mu"), ("both", "sigma")])
def test_a_step_draws_the_last_posterior_as_its_prior_and_earlier_ones_fading(model, show):
    drawn = figure(midge(model, show=show, panel="steps", step=4))
    ghosts = sorted(marks(drawn, Line, "ghost"), key=lambda line: -line.opacity)
    lines = [*marks(drawn, Line, "posterior"), *marks(drawn, Line, "prior"), *ghosts]
    for line, seen in zip(lines, (4, 3, 2, 1, 0), strict=True):
        assert_follows(line, Grid(model, MIDGE[:seen]).of(show))
    dots = [x for mark in marks(drawn, Dots) for x in mark.x]
    assert dots == ([*MIDGE[:4]] if show == "mu" else [])


@pytest.mark.parametrize("prior_sd", [0.02, 0.1, 0.5, 5])
@pytest.mark.parametrize("n", [10, 30, 100])
def test_the_dots_are_all_the_observations_or_only_the_newest(prior_sd, n):
    query = f"prior_mean=8&prior_sd={prior_sd}&sigma=1.5&ybar=6.6&n={n}&step={n}&panel=steps"
    dots = [x for mark in marks(figure(query), Dots) for x in mark.x]
    assert len(dots) <= 1 or (len(dots), np.mean(dots)) == pytest.approx((n, 6.6))
    assert len(dots) == 10 or n > 10 or prior_sd < 0.5


def test_no_dot_is_drawn_beyond_a_tabs_plot():
    drawn = figure("prior_mean=0&prior_sd=1e6&n=1&ybar=5&sigma=1&panel=steps", "panel")
    assert drawn.axes.window.bottom > 0
    assert not any(dots.y.size for dots in marks(drawn, Dots))


def test_a_pin_and_a_guess_are_drawn_where_they_were_put():
    pin = "&pin1.prior=reference&pin1.n=4&pin1.ybar=1.8&pin1.sigma=0.1"
    drawn = figure(midge("mean", guess=1.87, guess_sd=0.04) + pin)
    for role, mean, sd in [("ghost", 1.8, 0.05), ("guess", 1.87, 0.04)]:
        (line,) = marks(drawn, Line, role)
        assert line.y == pytest.approx(stats.norm.pdf(line.x, mean, sd))


@every_axis
def test_each_tick_stands_at_the_number_that_it_shows(model, show):
    axes = figure(midge(model, show=show)).axes
    assert len(axes.x_ticks) > 2
    assert len(axes.y_ticks) > 1
    for at, text in (*axes.x_ticks, *axes.y_ticks):
        assert float(text.replace("−", "-")) == pytest.approx(at)


def test_the_description_gives_the_peaks_and_the_interval():
    truth, alt = Grid("both").of("sigma"), figure(midge("both", show="sigma")).alt
    found = re.search(r"Posterior peaks at (\S+)\. Its 95% interval is (\S+) to (\S+)\.", alt)
    expected = (truth.peak, *truth.interval(0.95))
    assert [float(text) for text in found.groups()] == pytest.approx(expected, abs=0.001)


def test_the_first_of_three_pages_has_both_peoples_priors():
    first, _, last = pages_of(figure("example=two-people"))
    assert (len(marks(first, Line)), len(marks(first, Label))) == (2, 2)
    assert len(marks(last, Line)) == 5
