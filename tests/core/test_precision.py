"""Agreement with mpmath, which integrates the bare kernels at 50 digits."""

import itertools

import mpmath as mp
import pytest

from conjugate import (
    Gamma,
    InverseGamma,
    Normal,
    NormalGamma,
    RootInverseGamma,
    Sample,
    StudentT,
    update_both,
    update_mean,
    update_precision,
)

mp.mp.dps = 50
FAMILIES = [Gamma, InverseGamma, RootInverseGamma]
SHAPES = [0.02, 0.6, 1.0, 1.02, 2.5, 29.9, 31.2, 218, 2e5, 5e8 + 1]


def close(value, truth):
    return value == pytest.approx(float(truth), rel=1e-9, abs=0)


def tau_of(d, x):
    return mp.mpf(x) ** (1 / mp.mpf(d.power))


def density(d, x):
    a, y = mp.mpf(d.shape), tau_of(d, x) * d.rate
    return mp.exp(a * mp.log(y) - y - mp.loggamma(a)) / abs(d.power) / x


def below(d, x):
    a, y = mp.mpf(d.shape), tau_of(d, x) * d.rate
    if a < 1000:
        share = mp.gammainc(a, 0, y, regularized=True)
    else:
        knots = mp.linspace(a - 14 * mp.sqrt(a), y, 8)
        log_gamma = mp.loggamma(a)
        share = mp.quad(
            lambda t: mp.exp((a - 1) * mp.log(t) - t - log_gamma), knots, method="gauss-legendre"
        )
    return share if d.power > 0 else 1 - share


@pytest.mark.parametrize(("family", "shape"), list(itertools.product(FAMILIES, SHAPES)))
def test_gamma_family(family, shape):
    for rate, level in [(1e-30, 0.95), (3.7, 0.5), (1e39, 0.9999999)]:
        d = family(shape=shape, rate=rate)
        first, second = (
            mp.gammaprod([mp.mpf(shape) + p], [shape]) / mp.mpf(rate) ** p
            if shape + p > 0
            else None
            for p in (d.power, 2 * d.power)
        )
        assert d.mean is None if first is None else close(d.mean, first)
        assert d.sd is None if second is None else close(d.sd, mp.sqrt(second - first**2))
        if shape < 0.1 and level > 0.99:
            continue  # these ends are beyond the range of a float
        tail = (1 - mp.mpf(level)) / 2
        for end, share in zip(d.credible_interval(level), (tail, 1 - tail), strict=True):
            assert abs((below(d, end) - share) / density(d, end) / end) < 1e-9
            assert close(d.pdf(end), density(d, end))
        low, high = d.hdi(level)
        mass = below(d, high) - (below(d, low) if low else 0)
        assert abs((mass - level) / density(d, high) / high) < 1e-9
        if low:
            assert abs(mp.log(density(d, low) / density(d, high))) < 1e-9 * max(1, shape**0.5)
        else:
            assert family is Gamma
            assert shape < 1.1


def test_far_lower_tail_at_a_huge_shape():
    d = Gamma(shape=5e8, rate=1)
    x = 5e8 - 4.6 * 5e8**0.5
    assert d.cdf(x) == pytest.approx(float(below(d, x)), rel=1e-8)


@pytest.mark.parametrize("df", [0.005, 0.2, 1, 2.5, 65, 1e9])
def test_student_t(df):
    d = StudentT(df=df, location=0, scale=1e-15)
    nu = mp.mpf(df)
    height = mp.gammaprod([(nu + 1) / 2], [nu / 2]) / mp.sqrt(nu * mp.pi)

    def pdf(z):
        return height * (1 + z * z / nu) ** (-(nu + 1) / 2)

    end = d.credible_interval().high
    z = mp.mpf(end) / d.scale
    if df < 100:
        tail = mp.betainc(nu / 2, 0.5, 0, nu / (nu + z * z), regularized=True) / 2
    else:
        tail = 0.5 - mp.quad(pdf, [0, z])
    assert abs((tail - mp.mpf("0.025")) / pdf(z) / z) < 1e-9
    assert close(d.probability_above(end), tail)
    assert close(d.pdf(2e-15), pdf(mp.mpf(2)) / d.scale)


@pytest.mark.parametrize(("scale", "n"), list(itertools.product([1e-15, 1, 1e15], [1, 7, 10**9])))
def test_updates_match_the_curvature_of_prior_times_likelihood(scale, n):
    """Differentiating the log joint density finds the posterior without the update formulas."""
    sample = Sample(n=n, mean=3.1 * scale, sd=0.7 * scale)
    unit = mp.mpf(scale)

    def squares(mu):
        return (n - 1) * mp.mpf(0.7 * scale) ** 2 + n * (sample.mean - mu) ** 2

    def log_mean(z):
        return -(((z * unit + 2 * scale) / (0.3 * scale)) ** 2 + squares(z * unit) / unit**2) / 2

    posterior = update_mean(Normal(mean=-2 * scale, sd=0.3 * scale), sample, sigma=scale)
    bend = -mp.diff(log_mean, 0, 2)
    assert close(posterior.sd, unit / mp.sqrt(bend))
    assert close(posterior.mean, unit * mp.diff(log_mean, 0) / bend)

    def log_precision(t, mu):
        return (2.5 - 1 + mp.mpf(n) / 2) * mp.log(t) - t * (4 + squares(mu) / unit**2 / 2)

    gamma = update_precision(Gamma(shape=2.5, rate=4 * scale**2), sample, mu=scale)
    shape = 1 - mp.diff(lambda t: log_precision(t, unit), 1, 2)
    assert close(gamma.shape, shape)
    assert close(gamma.rate, (shape - 1 - mp.diff(lambda t: log_precision(t, unit), 1)) * unit**2)

    def log_joint(z, t):
        return log_precision(t, z * unit) + mp.log(t) / 2 - t * 3 * (z + 2) ** 2 / 2

    joint = update_both(NormalGamma(mean=-2 * scale, n=3, shape=2.5, rate=4 * scale**2), sample)
    count = -mp.diff(log_joint, (0, 1), (2, 0))
    centre = mp.diff(log_joint, (0, 1), (1, 0)) / count
    power = -mp.diff(log_joint, (centre, 1), (0, 2))
    assert close(joint.n, count)
    assert close(joint.mean, centre * unit)
    assert close(joint.shape, power + 0.5)
    assert close(joint.rate, (power - mp.diff(log_joint, (centre, 1), (0, 1))) * unit**2)


def test_a_t_has_a_density_where_its_square_overflows():
    cauchy = StudentT(df=1, location=0, scale=1)
    assert cauchy.logpdf([0, 1e200]) == pytest.approx([-1.1447298858, -922.1787670835], rel=1e-10)
