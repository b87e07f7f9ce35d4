"""Both editions of the special functions, against mpmath and against each other."""

import math
import os
import random

import mpmath as mp
import pytest

from conjugate.roots import rising_root
from conjugate.special import cuts, log_gamma_rise, normal_tail, tails, with_scipy

ROUNDS = int(os.environ.get("ROUNDS", 1))
EDITIONS = [(tails, cuts), (with_scipy, with_scipy)]


@pytest.fixture(autouse=True)
def _digits():
    with mp.workdps(45):
        yield


def any_shape(chance):
    """Half are of the sizes at which one method gives way to another."""
    return 10 ** chance.choice([chance.uniform(-9, 12.5), chance.uniform(-0.5, 2)])


def any_share(chance):
    powers = chance.choice([300, 10, 2])
    small = 10 ** -chance.uniform(0, powers) / 2
    return chance.choice([small, small, 0.5 - 10 ** -chance.uniform(0.5, 4)])


def outward_area(log_density, start, side, width):
    """The integral from `start` away from the peak, in steps that begin at `width` and double."""
    top, knots = log_density(start), [0]
    while log_density(start + side * width * knots[-1]) > top - 60:
        knots.append(2 * knots[-1] + 1)
    with mp.workdps(20):
        area = mp.quad(
            mp.workdps(45)(lambda t: mp.exp(log_density(start + side * width * t) - top)),
            knots,
            method="gauss-legendre",
        )
    return area * width * mp.exp(top)


def true_gamma(a, log_y, upper):
    """The tail, and the density of log Y."""
    a, log_y = mp.mpf(a), mp.mpf(log_y)
    y, log_gamma = mp.exp(log_y), mp.loggamma(a)

    def log_density(u):
        return a * u - mp.exp(u) - log_gamma

    if log_y < -1000:
        lower = mp.exp(log_density(log_y)) / a
        tail = 1 - lower if upper else lower
    elif a < 100:
        tail = mp.gammainc(a, *((y, mp.inf) if upper else (0, y)), regularized=True)
    else:
        outer = outward_area(log_density, log_y, 1 if y > a else -1, 1 / (abs(y - a) + mp.sqrt(a)))
        tail = outer if upper == (y > a) else 1 - outer
    return tail, mp.exp(log_density(log_y))


def true_beta(a, b, logit):
    """The lower tail, and the density of logit X."""
    a, b = mp.mpf(a), mp.mpf(b)
    x, log_beta = 1 / (1 + mp.exp(-logit)), mp.log(mp.beta(a, b))

    def log_density(v):
        return -a * mp.log1p(mp.exp(-v)) - b * mp.log1p(mp.exp(v)) - log_beta

    slope = a - (a + b) * x
    width = 1 / (1 + abs(slope) + mp.sqrt(a * b / (a + b)))
    outer = outward_area(log_density, logit, -1 if slope > 0 else 1, width)
    return outer if slope > 0 else 1 - outer, mp.exp(log_density(logit))


def assert_tail(found, tail, density, within=1e-12):
    """To 12 digits, or as many as survive the rounding of the point."""
    assert abs(found - tail) <= within * tail + 1e-15 * density + 1e-305


@pytest.mark.parametrize("seed", range(6 * ROUNDS))
def test_gamma_against_mpmath(seed):
    chance = random.Random(seed)
    for _ in range(20):
        a, share, upper = any_shape(chance), any_share(chance), chance.random() < 0.5
        print(a, share, upper)
        log_y = cuts.log_gamma_cut(a, share, upper)
        tail, density = true_gamma(a, log_y, upper)
        assert_tail(share, tail, density * max(1, abs(log_y)))
        assert_tail(tails.gamma_tail(a, log_y, upper), tail, density)
        assert_tail(tails.gamma_tail(a, log_y, not upper), 1 - tail, density)
        assert_tail(with_scipy.gamma_tail(a, log_y, upper), tail, density, within=1e-10)


@pytest.mark.parametrize("seed", range(4 * ROUNDS))
def test_student_against_mpmath(seed):
    chance = random.Random(seed)
    for _ in range(15):
        df, share = any_shape(chance), any_share(chance)
        share = max(share, math.exp(-45 * df) / 2)  # StudentT has a formula for the rest
        print(df, share)
        for tail_of, cut_of in EDITIONS:
            t = cut_of.student_cut(df, share)
            both_tails, density = true_beta(df / 2, 0.5, mp.log(df / mp.mpf(t) ** 2))
            assert t < 0
            assert_tail(share, both_tails / 2, density, 1e-12 if cut_of is cuts else 1e-9)
            assert_tail(tail_of.student_tail(df, t), both_tails / 2, density)
            assert_tail(tail_of.student_tail(df, -t), 1 - both_tails / 2, density)


def any_beta(chance):
    """Two shapes, of which one counts observations, and the logit of a point."""
    a, b = chance.sample([any_shape(chance), max(0.5, any_shape(chance))], 2)
    sd = min(math.sqrt(1 / a + 1 / b), 8)
    return a, b, math.log(a / b) + chance.uniform(-1, 1) * chance.choice([1, 4, 30]) * sd


def point_and_rest(logit):
    return float(1 / (1 + mp.exp(-logit))), float(1 / (1 + mp.exp(logit)))


@pytest.mark.parametrize("seed", range(4 * ROUNDS))
def test_beta_against_mpmath(seed):
    chance = random.Random(seed)
    for _ in range(20):
        a, b, logit = any_beta(chance)
        print(a, b, logit)
        tail, density = true_beta(a, b, mp.mpf(logit))
        # Where the truth is 1 less an area, the quadrature leaves it about 20 places.
        assert_tail(
            tails.beta_tail(a, b, *point_and_rest(logit)), tail, density + 1e-5 * (b < 1e-5)
        )


def test_normal_against_mpmath():
    chance = random.Random(0)
    for _ in range(200 * ROUNDS):
        share = chance.choice([any_share(chance), chance.random()])
        z = cuts.normal_cut(share)
        assert abs(mp.ncdf(z) - share) < 4e-15 * mp.npdf(z) * abs(z)
        assert_tail(normal_tail(z), mp.ncdf(z), 0)


def test_log_gamma_rise_against_mpmath():
    chance = random.Random(0)
    for _ in range(200 * ROUNDS):
        x, step = any_shape(chance), any_shape(chance)
        truth = mp.loggamma(mp.mpf(x) + step) - mp.loggamma(x)
        assert abs(log_gamma_rise(x, step) - truth) < 1e-14 * (abs(truth) + step)


def test_the_editions_agree():
    chance = random.Random(0)
    for _ in range(3000 * ROUNDS):
        a, share, upper = any_shape(chance), any_share(chance), chance.random() < 0.5
        share = chance.choice([share, 1 - share])
        ours, theirs = (cut_of.log_gamma_cut(a, share, upper) for _, cut_of in EDITIONS)
        assert ours == pytest.approx(theirs, rel=1e-12, abs=1e-12), (a, share, upper)
        a, b, logit = any_beta(chance)
        ours, theirs = (of.beta_tail(a, b, *point_and_rest(logit)) for of, _ in EDITIONS)
        within = 1e-11 * (1 + math.sqrt(min(a, b)) / 100)
        assert ours == pytest.approx(theirs, rel=within, abs=1e-250), (a, b, logit)


@pytest.mark.parametrize(("tail_of", "cut_of"), EDITIONS)
@pytest.mark.parametrize("a", [1e-9, 1.0, 40.0, 1.5e12])
def test_the_ends_and_the_middle_are_exact(tail_of, cut_of, a):
    for upper, ends in [(False, [-math.inf, math.inf]), (True, [math.inf, -math.inf])]:
        assert [cut_of.log_gamma_cut(a, share, upper) for share in (0, 1)] == ends
        assert [tail_of.gamma_tail(a, end, upper) for end in ends] == [0, 1]
    assert [tail_of.beta_tail(a, 2.5, x, 1 - x) for x in (0, 1)] == [0, 1]
    assert (tail_of.student_tail(a, 0), cut_of.student_cut(a, 0.5)) == (0.5, 0)
    assert [cuts.normal_cut(share) for share in (0, 0.5, 1)] == [-math.inf, 0, math.inf]


def test_the_work_is_small_at_every_size(monkeypatch):
    class Counts:
        """Stands in for the term numbers, and keeps the highest that any sum has reached."""

        most = 0

        def __iter__(self):
            for n in range(1, 10_000):
                self.most = max(self.most, n)
                yield n

    def counted(*arguments):
        readings.append(arguments)
        return tails.log_gamma_tail(*arguments)

    chance = random.Random(0)
    monkeypatch.setattr(tails, "COUNTS", counts := Counts())
    monkeypatch.setattr(cuts, "log_gamma_tail", counted)
    for _ in range(2000 * ROUNDS):
        readings = []
        cuts.log_gamma_cut(any_shape(chance), any_share(chance), chance.random() < 0.5)
        assert len(readings) <= 5
        a, b, logit = any_beta(chance)
        tails.beta_tail(a, b, *point_and_rest(logit))
    assert 20 < counts.most < 100


@pytest.mark.parametrize(
    ("function", "root", "most"),
    [
        (lambda x: math.exp(x) - 1.05, math.log(1.05), 8),
        (lambda x: math.erf(x + 5) - 0.5, -4.52306372379553, 18),
        (lambda x: x, 0, 2),
        (lambda x: -1 if x < 20.1 else math.inf, 20.1, 60),
        (lambda x: -1, 32, 6),
    ],
)
def test_the_root_search(function, root, most):
    tried = []
    found = rising_root(lambda x: tried.append(x) or function(x), near=0)
    assert found == pytest.approx(root, abs=3e-14)
    assert len(tried) <= most
