"""Properties that hold whatever the formulas are: Bayes' rule, chaining, areas."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, stats

from conjugate import (
    Flat,
    Gamma,
    InverseGamma,
    JointAnalysis,
    MeanAnalysis,
    Normal,
    NormalGamma,
    PrecisionAnalysis,
    RootInverseGamma,
    Sample,
    StudentT,
)
from conjugate.stream import Stream

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
places, sizes = st.floats(-5, 5), st.floats(0.2, 5)
datasets = st.lists(st.integers(-500, 500).map(lambda k: k / 100), min_size=3, max_size=12)
datasets = datasets.filter(lambda y: len(set(y)) > 2)
DISTRIBUTIONS = [
    Normal(mean=3, sd=0.4),
    StudentT(df=5, location=-1, scale=2),
    *(f(shape=a, rate=19) for f in (Gamma, InverseGamma, RootInverseGamma) for a in (3.5, 40)),
]


def analyses(y, m, s, a, b):
    return [
        MeanAnalysis(Normal(mean=m, sd=s), y, sigma=b),
        MeanAnalysis(Flat(), y, sigma=b),
        PrecisionAnalysis(Gamma(shape=a, rate=b), y, mu=m),
        PrecisionAnalysis(Gamma.reference(), y, mu=m),
        JointAnalysis(NormalGamma(mean=m, n=s, shape=a, rate=b), y),
        JointAnalysis(NormalGamma.reference(), y),
    ]


@quick
@given(datasets, places, sizes, sizes, sizes)
def test_bayes_rule_on_the_raw_data_leaves_only_the_marginal_likelihood(y, m, s, a, b):
    mean, _, precision, _, joint, _ = analyses(y, m, s, a, b)

    def log_joint(d, mu, tau):
        return d.precision.logpdf(tau) + stats.norm.logpdf(mu, d.mean, (d.n * tau) ** -0.5)

    for mu, tau in [(-1.0, 0.3), (0.5, 1.0), (4.0, 2.5)]:
        for analysis, gain, centre, sd in [
            (mean, mean.posterior.logpdf(mu) - mean.prior.logpdf(mu), mu, b),
            (
                precision,
                precision.posterior.logpdf(tau) - precision.prior.logpdf(tau),
                m,
                tau**-0.5,
            ),
            (
                joint,
                log_joint(joint.posterior, mu, tau) - log_joint(joint.prior, mu, tau),
                mu,
                tau**-0.5,
            ),
        ]:
            evidence = stats.norm.logpdf(y, centre, sd).sum() - gain
            assert analysis.log_marginal_likelihood() == pytest.approx(evidence, abs=1e-8)


@quick
@given(datasets, places, sizes, sizes, sizes)
def test_drawn_prior_times_drawn_likelihood_is_the_drawn_posterior(y, m, s, a, b):
    x = np.array([0.4, 1.0, 2.7])
    for analysis in analyses(y, m, s, a, b):
        for name in analysis.parameters:
            product = analysis.prior_curve(name).log_heights(x)
            product += analysis.likelihood_of(name).log_heights(x)
            assert np.ptp(analysis.posterior_of(name).logpdf(x) - product) < 1e-8


@quick
@given(datasets, places, sizes, sizes, sizes)
def test_one_at_a_time_ends_at_the_batch_answer(y, m, s, a, b):
    for batch in analyses(y, m, s, a, b):
        chain = batch.with_data([])
        for value in y:
            chain = chain.then([value])
        assert vars(chain.posterior) == pytest.approx(vars(batch.posterior), abs=1e-10)


@quick
@given(datasets, places, sizes, sizes, sizes, places)
def test_the_predictive_is_a_ratio_of_marginal_likelihoods(y, m, s, a, b, new):
    for now in analyses(y, m, s, a, b)[::2]:
        ratio = now.with_data([*y, new]).log_marginal_likelihood() - now.log_marginal_likelihood()
        assert now.posterior_of("next_y").logpdf(new) == pytest.approx(ratio, abs=1e-8)


@pytest.mark.parametrize(
    ("prior", "sample"),
    [
        (NormalGamma(mean=1.9, n=1, shape=0.5, rate=0.005), Sample(n=9, mean=1.8, sd=0.13)),
        (NormalGamma(mean=0, n=50, shape=30, rate=1), Sample(n=4, mean=0.1, sd=5)),  # two peaks
        (NormalGamma(mean=0, n=1, shape=2, rate=1), Sample(n=2, mean=9, sd=1)),
    ],
)
def test_the_integrated_likelihood_has_unit_area_and_knows_its_peak(prior, sample):
    curve = JointAnalysis(prior, sample).likelihood_of("mu")
    angle = np.linspace(-np.pi / 2, np.pi / 2, 400_001)[1:-1]
    heights = np.exp(curve.log_heights(np.tan(angle)))
    assert np.trapezoid(heights / np.cos(angle) ** 2, angle) == pytest.approx(1, abs=1e-4)
    assert curve.peaks[0].at == pytest.approx(np.tan(angle[heights.argmax()]), abs=1e-3)


@pytest.mark.parametrize("d", DISTRIBUTIONS, ids=str)
def test_every_family_against_quadrature_and_scipy(d):
    frozen = d.to_scipy()
    assert (d.mean, d.sd, d.median) == pytest.approx((frozen.mean(), frozen.std(), frozen.median()))
    x = d.quantile([0.01, 0.3, 0.99])
    assert d.pdf(x) == pytest.approx(frozen.pdf(x))
    assert d.cdf(x) == pytest.approx([0.01, 0.3, 0.99])
    assert d.probability_above(x) == pytest.approx([0.99, 0.7, 0.01])
    assert d.pdf(d.mode) > max(d.pdf(d.mode * 0.999), d.pdf(d.mode * 1.001))
    for interval in (d.credible_interval(), d.hdi()):
        assert integrate.quad(d.pdf, *interval)[0] == pytest.approx(0.95, abs=1e-9)


@pytest.mark.parametrize("family", [Normal, Gamma, InverseGamma, RootInverseGamma])
def test_a_belief_or_a_peak_sets_the_parameters(family):
    for low, high in [(10, 30), (0.001, 500), (1e9, 1.001e9)]:
        assert family.from_interval(low, high, 0.9).credible_interval(0.9) == pytest.approx(
            (low, high)
        )
    for height in (0.01, 0.4, 900):
        d = family.from_peak(2.5, height)
        assert (d.mode, d.pdf(d.mode)) == pytest.approx((2.5, height))


@pytest.mark.parametrize("shape", [0.05, 0.5, 5, 1e4])
@pytest.mark.parametrize("level", [0.5, 0.95])
def test_a_contour_is_level_and_holds_its_probability(shape, level):
    d = NormalGamma(mean=2, n=3, shape=shape, rate=4)

    def log_density(mu, sigma):
        marginal = d.precision.as_sigma().logpdf(sigma)
        return marginal + stats.norm.logpdf(mu, 2, sigma / np.sqrt(3))

    heights = log_density(*d.contour(level))
    assert np.ptp(heights) < 1e-6
    sigma = stats.gamma.ppf(np.arange(0.5, 20_000) / 20_000, shape, scale=1 / 4) ** -0.5
    room = np.maximum(log_density(2, sigma) - heights[0], 0)
    assert stats.chi2.cdf(2 * room, 1).mean() == pytest.approx(level, abs=1e-4)


def test_a_stream_stops_at_true_summaries_and_its_steps_add_up():
    y = np.random.default_rng(1).normal(1e6, 2, 400)
    stream, n = Stream.of(y, singly=20), 0
    while n < y.size:
        before, n = n, stream.after(n)
        for sample, values in [(stream.up_to(n), y[:n]), (stream.newest(n), y[before:n])]:
            truth = (values.size, values.mean(), values.var() * values.size)
            assert (sample.n, sample.mean, sample.squares) == pytest.approx(truth, rel=1e-7)
    assert stream.up_to(n) == Sample.of(y)


def test_the_integrated_likelihoods_peaks_are_all_that_a_fine_grid_finds():
    chance = np.random.default_rng(16)
    twin_peaked = 0
    for _ in range(300):
        n0, shape, rate, s = 10 ** chance.uniform(-2, 2.5, 4)
        prior = NormalGamma(mean=0, n=n0, shape=shape, rate=rate)
        sample = Sample(n=int(chance.integers(2, 30)), mean=chance.normal(0, 3), sd=s)
        curve = JointAnalysis(prior, sample).likelihood_of("mu")
        at, width = curve.peaks[0]
        x = at + width * np.sinh(np.linspace(-16, 16, 20_001))
        y = curve.log_heights(x)
        tops = x[1:-1][(y[1:-1] > y[:-2]) & (y[1:-1] >= y[2:])]
        assert x[y.argmax()] == pytest.approx(at, abs=0.01 * width)
        assert all(any(abs(top - peak.at) < peak.width for peak in curve.peaks) for top in tops)
        twin_peaked += len(curve.peaks) == 2
    assert twin_peaked > 20
