"""Mixtures and differences, against quadrature that knows none of their algebra."""

import math

import mpmath as mp
import numpy as np
import pytest
from scipy import integrate, stats

from conjugate import (
    Comparison,
    Gamma,
    InputError,
    Intervals,
    JointAnalysis,
    MeanAnalysis,
    Normal,
    NormalGamma,
    NormalMixture,
    PrecisionAnalysis,
    Sample,
    StudentDifference,
    StudentT,
)


def minus(df1, scale1, df2, scale2):
    return StudentDifference(
        StudentT(df=df1, location=0, scale=scale1), StudentT(df=df2, location=0, scale=scale2)
    )


def convolved_tail(df1, scale1, df2, scale2, x):
    """P(first − second > x): the second's density times the first's tail, piece by piece."""
    reach = 10 ** np.arange(-3, 18 / min(df2, 1), 0.25)
    cuts = [c + side * s * reach for c, s in ((0, scale2), (-x, scale1)) for side in (-1, 1)]
    edges = np.unique(np.concatenate([[0, -x], *cuts]))
    points, weights = np.polynomial.legendre.leggauss(40)
    half = np.diff(edges)[:, None] / 2
    y = edges[:-1, None] + half * (points + 1)
    heights = stats.t.pdf(y, df2, scale=scale2) * stats.t.sf(x + y, df1, scale=scale1)
    return (heights * half * weights).sum()


@pytest.mark.parametrize("seed", range(60))
def test_the_difference_of_two_t_matches_their_convolution(seed):
    rng = np.random.default_rng(seed)
    dfs = rng.choice([0.3, 1, 1, 2, 3, 5.5, 9, 17, 60, 1000, 1e6], 2)
    form = dfs[0], 10 ** rng.uniform(-4, 4) if seed % 2 else rng.uniform(0.3, 3), dfs[1], 1
    difference = minus(*form)
    for share in (0.45, 0.2, 0.025, 1e-4, 1e-7):
        x = difference.cut(share, upper=True)
        if x < 1e7 * min(form[1], 1):  # further out, the oracle loses the narrow one to rounding
            assert convolved_tail(*form, x) == pytest.approx(share, rel=1e-8)
        assert difference.tail(-x, upper=False) == pytest.approx(share, rel=1e-9)
    low, high = 0.3 * difference.peaks[0].width, 2 * difference.peaks[0].width
    area = integrate.quad(difference.pdf, low, high, epsabs=1e-12)[0]
    assert area == pytest.approx(convolved_tail(*form, low) - convolved_tail(*form, high), abs=1e-9)


@pytest.mark.parametrize("x", [1e-3, 1, 40, 1e9, 1e100])
@pytest.mark.parametrize("scale", [1e-12, 1, 7])
def test_two_cauchys_differ_by_a_cauchy(x, scale):
    difference, truth = minus(1, scale, 1, 2), stats.cauchy(0, scale + 2)
    assert difference.probability_above(x) == pytest.approx(truth.sf(x), rel=1e-9, abs=0)
    assert difference.logpdf(x) == pytest.approx(truth.logpdf(x), abs=1e-9)


@pytest.mark.parametrize("form", [(0.5, 1, 9, 2), (5, 1e4, 1e6, 1), (31, 1, 40, 0.7)])
def test_a_difference_is_drawn_to_four_digits_of_its_height(form):
    difference = minus(*form)
    x, half = difference.peaks[0].width * np.array([0, 0.5, 1, 2, 4, 9]), 1e-3 * form[1]
    areas = [convolved_tail(*form, at - half) - convolved_tail(*form, at + half) for at in x]
    truth = np.array(areas) / (2 * half)
    assert np.exp(difference.log_heights(x)) == pytest.approx(truth, abs=1e-4 * truth[0])


def test_a_vague_difference_is_drawn_right_far_out_where_a_window_may_look_closely():
    difference, x = minus(2e-5, 13, 2e11, 0.01), np.array([10.0, 1e4])
    truth = stats.t.logpdf(x, 2e-5, scale=13)  # the second is too narrow to matter
    assert difference.log_heights(x) == pytest.approx(truth, abs=1e-3)


def test_a_difference_is_right_where_a_square_would_overflow():
    """So far out, either one alone carries the difference there."""
    twice = math.log(2) + stats.t.logpdf(1e100, 0.3) - 1.3 * math.log(1e100)  # it falls as x^−1.3
    assert minus(0.3, 1, 0.3, 1).logpdf(1e200) == pytest.approx(twice)
    each = StudentT(df=0.003, location=0, scale=1).credible_interval(0.5**0.5)
    assert minus(0.003, 1, 0.003, 1).credible_interval(0.5) == pytest.approx(each, rel=0.01)
    alone = StudentT(df=0.05, location=0, scale=1).cut(2.5e-10, upper=True)
    assert alone > 1e160
    assert minus(0.05, 1, 0.05, 1).cut(5e-10, upper=True) == pytest.approx(alone, rel=1e-5)


@pytest.mark.parametrize(
    ("df1", "df2", "x"),
    [(40, 90, 30), (5, 7, 2000), (30, 30, 14), (1000, 3000, 45), (4, 2000, 300)],
)
def test_a_far_tail_of_the_difference_keeps_its_digits(df1, df2, x):
    truth = convolved_tail(df1, 1, df2, 1.5, x)
    assert truth < 1e-9
    assert minus(df1, 1, df2, 1.5).probability_above(x) == pytest.approx(truth, rel=1e-6, abs=0)


def test_the_difference_at_the_ends_of_the_degrees_of_freedom():
    assert minus(1e12, 3, 2e12, 4).credible_interval().high == pytest.approx(5 * 1.959963985)
    # So vague that a tail is all one's or all the other's: one of them is always far larger.
    vague = StudentT(df=0.002, location=0, scale=1)
    inside = (1 - 2 * vague.probability_above(1e30)) ** 2
    assert minus(0.002, 1, 0.002, 1).probability_above(1e30) == pytest.approx(
        (1 - inside) / 2, abs=1e-5
    )
    assert minus(2e-9, 1, 5, 1).credible_interval() == (-math.inf, math.inf)


def some_mixture(rng):
    parts = [Normal(mean=rng.normal(0, 3), sd=10 ** rng.uniform(-1, 0.7)) for _ in range(2)]
    weight = rng.uniform(0.02, 0.98)
    return NormalMixture(parts=parts, weights=[1 - weight, weight])


@pytest.mark.parametrize("seed", range(40))
def test_a_mixture_updates_as_prior_times_likelihood(seed):
    rng = np.random.default_rng(seed)
    prior, y = some_mixture(rng), rng.normal(rng.normal(0, 2), 4, 3)
    analysis = MeanAnalysis(prior, y, sigma=4)
    mu = np.linspace(-30, 30, 240_001)
    product = prior.to_scipy().pdf(mu) * stats.norm.pdf(y[:, None], mu, 4).prod(axis=0)
    evidence = integrate.simpson(product, x=mu)
    density, posterior = product / evidence, analysis.posterior
    assert np.abs(posterior.pdf(mu) - density).max() < 1e-9
    assert analysis.log_marginal_likelihood() == pytest.approx(math.log(evidence))
    mean = integrate.simpson(mu * density, x=mu)
    assert posterior.mean == pytest.approx(mean, abs=1e-9)
    assert posterior.variance == pytest.approx(integrate.simpson((mu - mean) ** 2 * density, x=mu))
    below = integrate.cumulative_simpson(density, x=mu, initial=0)
    assert np.interp(posterior.credible_interval(0.9), mu, below) == pytest.approx(
        [0.05, 0.95], abs=1e-6
    )
    is_peak = (
        (density[1:-1] > 1e-250) & (density[1:-1] > density[:-2]) & (density[1:-1] >= density[2:])
    )
    assert sorted(p.at for p in posterior.peaks) == pytest.approx(mu[1:-1][is_peak], abs=3e-4)
    for level in (0.5, 0.95):
        ends = np.ravel(posterior.hdi(level).pieces)
        assert np.diff(np.interp(ends, mu, below))[::2].sum() == pytest.approx(level, abs=1e-6)
        height = posterior.pdf(ends[0])
        assert ends == pytest.approx(mu[:-1][np.diff(density > height)], abs=3e-4)
    one_by_one = MeanAnalysis(prior, y[:1], sigma=4).then(y[1:]).posterior
    assert one_by_one.weights == pytest.approx(posterior.weights)


def test_two_distant_humps_give_two_intervals_and_a_median_between():
    parts = [Normal(mean=0, sd=1), Normal(mean=30, sd=2)]
    humps = NormalMixture(parts=parts, weights=[1, 1])
    assert isinstance(humps.hdi(), Intervals)
    assert str(humps.hdi()).count(" to ") == 2
    assert humps.median == pytest.approx(10)  # as many sds from each
    assert humps.probability_above(70) == pytest.approx(float(mp.ncdf(-20) / 2), rel=1e-12, abs=0)


@pytest.mark.parametrize(("at", "sd"), [(1e6, 1e-9), (1e6, 1e-13), (3, 1e-30)])
def test_a_part_too_narrow_for_the_floats_keeps_its_share_of_the_hdi(at, sd):
    spike, hump = Normal(mean=at, sd=sd), Normal(mean=0, sd=1)
    region = NormalMixture(parts=[hump, spike], weights=[0.8, 0.2]).hdi(0.9)
    # The spike is all inside, so the hump must give the other 0.7, of its 0.8.
    assert region.pieces[0] == pytest.approx(stats.norm.interval(0.7 / 0.8), rel=1e-9)
    assert region.pieces[1] == pytest.approx((at, at), rel=1e-13)


def test_a_centred_mixture_keeps_the_digits_of_its_width():
    def width(at):
        parts = [Normal(mean=at, sd=1e-6), Normal(mean=at, sd=3e-6)]
        low, high = NormalMixture(parts=parts, weights=[1, 1]).centred().hdi()
        return high - low

    assert width(at=1e9) == pytest.approx(width(at=0), rel=1e-9)


def test_a_hedge_lets_go_of_the_prior_however_far_the_data_are():
    prior = NormalMixture(parts=[Normal(mean=0, sd=1), Normal(mean=0, sd=1e3)], weights=[0.9, 0.1])
    analysis = MeanAnalysis(prior, [1e4], sigma=1)
    assert analysis.posterior.weights == (0, 1)
    assert analysis.posterior.hdi() == pytest.approx(analysis.posterior.credible_interval())
    with pytest.raises(InputError, match="mixture"):
        analysis.least_n(0.1)


def test_groups_with_mixture_priors_differ_as_their_convolution():
    rng = np.random.default_rng(3)
    first, second = (MeanAnalysis(some_mixture(rng), [y], sigma=3) for y in (1, -0.5))
    truth = integrate.quad(
        lambda y: second.posterior.pdf(y) * first.posterior.probability_above(y), -30, 30, limit=300
    )[0]
    assert Comparison(first, second).probability_first_above == pytest.approx(truth, abs=1e-8)


def test_what_cannot_be_compared_is_refused():
    joint = JointAnalysis(NormalGamma.reference(), Sample(n=5, mean=0, sd=1))
    assert not Comparison(joint, joint.with_data([1])).difference.proper
    with pytest.raises(InputError, match="second must be a JointAnalysis"):
        Comparison(joint, MeanAnalysis(Normal(mean=0, sd=1), [], sigma=1))
    spread = PrecisionAnalysis(Gamma(shape=1, rate=1), [1], mu=0)
    with pytest.raises(InputError, match="unknown mean"):
        Comparison(spread, spread)


def test_a_cut_inside_a_narrow_part_is_found_beside_a_vast_one():
    """Half of the vast part lies below the narrow one, so this is the narrow one's 2.5% point."""
    parts = [Normal(mean=3, sd=1), Normal(mean=0, sd=1e30)]
    cut = NormalMixture(parts=parts, weights=[0.8, 0.2]).quantile(0.1 + 0.8 * 0.025)
    assert cut == pytest.approx(3 - 1.959963984540054, rel=1e-12)


def test_a_cut_passes_a_part_that_is_narrower_than_the_floats_there():
    parts = [Normal(mean=0, sd=1), Normal(mean=4e10, sd=2e-11), Normal(mean=0, sd=1)]
    mixture = NormalMixture(parts=parts, weights=[0.2, 0.6, 0.2])
    assert mixture.quantile([0.2, 0.3, 0.5]) == pytest.approx([0, 0.6744897502, 4e10], abs=1e-4)


@pytest.mark.parametrize("gap", [8, 60, 4000])
def test_the_median_of_two_equal_schools_is_as_many_sds_from_each(gap):
    parts = [Normal(mean=0, sd=1), Normal(mean=gap, sd=3)]
    assert NormalMixture(parts=parts, weights=[1, 1]).median == pytest.approx(gap / 4)


@pytest.mark.parametrize(("other_sd", "weight"), [(9, 0), (None, 0.3)])
def test_a_mixture_that_is_one_normal_ends_at_exactly_0_where_that_does(other_sd, weight):
    part = Normal.from_interval(0, 10)
    parts = [part, Normal(mean=part.mean, sd=other_sd or part.sd)]
    mixture = NormalMixture(parts=parts, weights=[1 - weight, weight])
    assert str(mixture.credible_interval()) == "0 to 10.0"


def test_data_too_far_out_to_weigh_the_parts_are_refused():
    prior = NormalMixture(parts=[Normal(mean=0, sd=1), Normal(mean=1, sd=2)], weights=[0.5, 0.5])
    with pytest.raises(InputError, match="weights"):
        MeanAnalysis(prior, Sample(n=1, mean=1e200), sigma=1)
