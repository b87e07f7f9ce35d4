"""What a sweep draws between its stops, against the exact answer at each place."""

import math
import random

import numpy as np
import pytest

from conjugate import Normal, NormalMixture
from conjugate.gamma import Gamma, InverseGamma, RootInverseGamma
from conjugate.hdis_to_draw import hdis_to_draw
from plots.figure import Area, Line, Viewport
from tests.support import marks, scene
from webapp.page.figures import figure_of

HEDGED = "prior_mean={}&prior_sd={}&mix_weight={}&mix_mean={}&mix_sd={}&n={}&ybar={}&sigma={}"
SECOND = "&b.n=4&about=difference&b.ybar="
BANDS = [
    HEDGED.format(-3.48, 0.08, 0.13, 2.41, 0.24, 2, 1.11, 0.13) + f"{SECOND}-2.06&sweep=mix_weight",
    HEDGED.format(2.82, 0.07, 0.75, 4.37, 0.29, 5, -5.43, 4.64) + "&sweep=mix_mean",
    HEDGED.format(3.19, 1.09, 0.12, 3.12, 0.16, 2, 7.72, 2.72) + f"{SECOND}-0.96&sweep=prior_mean",
    HEDGED.format(0.14, 0.07, 0.72, -2, 1.2, 5, -4.66, 0.55) + f"{SECOND}1.63&sweep=prior_mean",
    HEDGED.format(-2.31, 0.12, 0.94, 2.27, 0.35, 5, -1.87, 3.59) + "&sweep=prior_mean",
    HEDGED.format(-0.57, 4.3, 0.85, 3.43, 0.155, 5, -1.15, 0.16) + "&sweep=mix_mean",
    # At its present weight, the difference is one normal.
    HEDGED.format(-3.48, 0.08, 0, 2.41, 0.24, 2, 1.11, 0.13) + f"{SECOND}-2.06&sweep=mix_weight",
]
HUMPS = [
    "prior_mean=-8.95&prior_sd=0.04&n=5&ybar=-1.87&sigma=0.31&threshold=-0.74&upper=-0.45",
    "prior_mean=-1.25&prior_sd=0.03&n=5&ybar=-3.08&sigma=4.57&threshold=0.94&upper=1.32",
    HEDGED.format(-5.41, 0.07, 0.14, -3.13, 0.13, 2, 2.66, 5.95) + "&threshold=1.3&upper=2.22",
    HEDGED.format(4.36, 0.1, 0.84, 2.37, 0.27, 2, -0.01, 0.65)
    + f"{SECOND}-2.83&threshold=0.61&upper=2.59",
]


def swept(query, places, dragging=False):
    """The figure, evenly spread places along it, and the posterior at each."""
    shown = scene(f"{query}&panel=compare")
    drawn = figure_of(shown, "panel", Viewport(still=dragging))
    x = np.linspace(*drawn.axes.window[:2], 2 * places + 1)[1::2]
    return drawn, x, [*map(shown.answer.sweep(None).posterior_for, x.tolist())]


def outer_edges(drawn, x):
    lows, highs = [], []
    for area in marks(drawn, Area):
        (places, _), (low, high) = np.split(area.x, 2), np.split(area.y, 2)
        lows.append(np.interp(x, places, low, np.inf, np.inf))
        highs.append(np.interp(x, places, high[::-1], -np.inf, -np.inf))
    return np.min(lows, axis=0), np.max(highs, axis=0)


@pytest.mark.parametrize(("dragging", "astray"), [(False, 0.03), (True, 0.05)])
@pytest.mark.parametrize("interval", ["hdi", "equal-tailed"])
@pytest.mark.parametrize("query", BANDS)
def test_a_band_and_its_median_jump_where_one_part_takes_over(query, interval, dragging, astray):
    drawn, x, posteriors = swept(f"{query}&compare=interval&interval={interval}", 150, dragging)
    regions = [p.hdi() if interval == "hdi" else p.credible_interval() for p in posteriors]
    truth = np.array(
        [
            [posterior.median for posterior in posteriors],
            [region.pieces[0].low for region in regions],
            [region.pieces[-1].high for region in regions],
        ]
    )
    (median,), window = marks(drawn, Line, "posterior"), drawn.axes.window
    errors = np.abs([np.interp(x, median.x, median.y), *outer_edges(drawn, x)] - truth)
    assert np.mean(errors.max(axis=0) > 0.05 * window.height) <= astray
    assert dragging or window.bottom < truth.min() < truth.max() < window.top


@pytest.mark.parametrize(("dragging", "points"), [(False, 3), (True, 25)])
@pytest.mark.parametrize("query", HUMPS)
def test_a_probability_rises_where_the_posterior_crosses_a_narrow_range(query, dragging, points):
    drawn, x, posteriors = swept(f"{query}&compare=probability&sweep=prior_mean", 300, dragging)
    low, high = scene(query).state.event
    truth = np.array([100 * (p.cdf(high) - p.cdf(low)) for p in posteriors])
    (line,) = marks(drawn, Line, "posterior")
    assert truth.max() > 50
    assert np.interp(x, line.x, line.y) == pytest.approx(truth, abs=points)


@pytest.mark.parametrize("dragging", [False, True])
@pytest.mark.parametrize(
    "query",
    [
        "show=sigma",
        "show=variance&prior_shape=0.4",
        "prior_shape=0.03",
        "prior_df=0.5&prior_s2=2&sweep=prior_df",
        f"prior_shape=0.3{SECOND}1",
        "prior_shape=0.05&b.n=0&b.ybar=1",
    ],
)
def test_a_band_that_widens_by_many_powers_of_ten_runs_off_the_plot(query, dragging):
    query = f"model=both&n=0&compare=interval&sweep=prior_shape&{query}"
    drawn, _, _ = swept(query, 0, dragging)
    sweep, window = scene(f"{query}&panel=compare").answer.sweep(None), drawn.axes.window
    x = np.linspace(*window[:2], 201)[1::2]
    truth = np.transpose([sweep.posterior_for(10**at).credible_interval() for at in x.tolist()])
    errors = np.clip(outer_edges(drawn, x), *window[2:]) - truth.clip(*window[2:])
    assert np.mean(np.abs(errors).max(axis=0) > 0.05 * window.height) <= 0.02
    present = sweep.posterior_for(sweep.now).credible_interval()
    assert window.bottom <= present.low < present.high < window.top
    assert present.high - present.low > window.height / 20


def test_a_band_holds_still_while_its_own_input_is_dragged():
    def stops(mean):
        query = HEDGED.format(2.82, 0.07, 0.75, mean, 0.29, 5, -5.43, 4.64) + "&sweep=mix_mean"
        (line,) = marks(swept(query, 0, dragging=True)[0], Line, "posterior")
        return set(zip(line.x, line.y, strict=True))

    assert {x for x, _ in stops(-4.3) ^ stops(2.3)} == {-4.3, 2.3}


@pytest.mark.parametrize("level", [0.1, 0.6, 0.95, 0.999999999])
def test_hdis_to_draw_hold_their_level_and_end_at_one_height(level):
    chance = random.Random(level)

    def mixture(count):
        parts = [
            Normal(mean=1e6 + chance.gauss(0, 5), sd=10 ** chance.uniform(-2, 2))
            for _ in range(count)
        ]
        return NormalMixture(parts=parts, weights=[chance.random() for _ in parts])

    mixtures = [mixture(count) for count in (1, 2, 3, 4) * 25]
    for belief, region in zip(mixtures, hdis_to_draw(mixtures, level), strict=True):
        held = sum(belief.cdf(high) - belief.cdf(low) for low, high in region.pieces)
        assert held == pytest.approx(level, abs=min(0.2 * (1 - level), 0.005))
        assert np.ptp(belief.logpdf(np.ravel(region))) < 0.03 * (1 - math.log(1 - level))


@pytest.mark.parametrize("level", [0.1, 0.95, 0.999999])
@pytest.mark.parametrize("family", [Gamma, InverseGamma, RootInverseGamma])
def test_a_spreads_hdi_to_draw_is_the_printed_one_to_within_a_pixel(family, level):
    for shape in np.geomspace(0.1, 1e9, 300).tolist():
        belief = family(shape=shape, rate=2)
        low, high = belief.hdi(level)
        assert belief.hdi_to_draw(level) == pytest.approx((low, high), abs=(high - low) / 300)


def test_an_hdi_to_draw_keeps_a_part_that_is_narrower_than_the_floats_there():
    parts = [Normal(mean=0, sd=1e-12), Normal(mean=1e9, sd=1e-12)]
    (region,) = hdis_to_draw([NormalMixture(parts=parts, weights=[0.6, 0.4])], 0.95)
    assert np.ravel(region) == pytest.approx([0, 0, 1e9, 1e9], abs=1e-4)
