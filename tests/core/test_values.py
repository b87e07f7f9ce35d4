"""Known values, missing moments, bad arguments and printing."""

import math

import numpy as np
import pandas as pd
import pytest

from conjugate import (
    Flat,
    Gamma,
    InputError,
    JointAnalysis,
    MeanAnalysis,
    Normal,
    NormalGamma,
    PrecisionAnalysis,
    Sample,
    digits,
    update_both,
    update_mean,
    update_precision,
)

UNIT = Normal(mean=0, sd=1)


def test_the_gammas_second_parameter_is_a_rate():
    assert Gamma(shape=8, rate=4).mean == 2
    assert Gamma(shape=8, rate=5).mode < Gamma(shape=8, rate=4).mode


def test_a_large_shape_has_a_density():
    d = Gamma(shape=400, rate=100)
    assert (d.mean, d.sd) == pytest.approx((4, 0.2))
    assert d.pdf(4.0) == pytest.approx(1 / (0.2 * math.sqrt(2 * math.pi)), rel=1e-3)


def test_moments_and_hdis_do_not_carry_from_precision_to_sigma():
    tau = Gamma(shape=7, rate=19)
    sigma = tau.as_sigma()
    assert (tau.as_variance().mean, sigma.mean) == pytest.approx((3.166667, 1.742865), abs=1e-6)
    assert sigma.credible_interval() == pytest.approx((1.206185, 2.598285), abs=1e-6)
    assert sigma.hdi() == pytest.approx((1.135406, 2.460339), abs=1e-6)


def test_a_vague_prior_lacks_moments_but_updates():
    prior = Gamma(shape=0.001, rate=0.001)
    assert prior.as_variance().mean is prior.as_sigma().mean is prior.as_sigma().sd is None
    assert prior.as_sigma().cdf(prior.as_sigma().median) == pytest.approx(0.5)
    posterior = update_precision(prior, Sample(n=10, mean=0, sd=2), mu=0)
    assert (posterior.shape, posterior.rate) == pytest.approx((5.001, 18.001))


def test_large_values_do_not_cancel():
    assert Sample.of([1000000001, 1000000002, 1000000003]) == Sample(n=3, mean=1000000002, sd=1)
    assert Sample.of([0.1] * 3) == Sample(n=3, mean=0.1, sd=0)
    assert Sample.of([1e17, 3, -1e17]).mean == 1


def test_no_data_and_one_observation():
    assert update_mean(UNIT, [], sigma=1) == UNIT
    assert MeanAnalysis(UNIT, [], sigma=1).likelihood_of("mu") is None
    prior = Gamma(shape=2, rate=1)
    assert update_precision(prior, Sample(n=0, mean=5, sd=9), mu=0) == prior
    assert update_precision(prior, Sample(n=1, mean=2, sd=9), mu=0) == Gamma(shape=2.5, rate=3)


def test_an_improper_posterior_says_so():
    for posterior in (
        update_mean(Flat(), [], sigma=1),
        update_precision(Gamma.reference(), [3, 3], mu=3),
        update_both(NormalGamma.reference(), [1]).mu,
    ):
        assert not posterior.proper
        assert posterior.mean is None
        assert "improper" in str(posterior)
        with pytest.raises(InputError, match="improper"):
            posterior.credible_interval()


def test_lists_arrays_and_columns_agree():
    y = [1, 2, 4]
    for column in (np.array(y), pd.Series(y), pd.Series(y, dtype="Int64"), pd.DataFrame({"y": y})):
        assert Sample.of(column) == Sample.of(y)


@pytest.mark.parametrize(
    ("argument", "call"),
    [
        ("sd", lambda: Normal(mean=0, sd=0)),
        ("mean", lambda: Normal(mean="4", sd=1)),
        ("mean", lambda: Normal(mean=10**400, sd=1)),
        ("shape", lambda: Gamma(shape=-1, rate=1)),
        ("rate", lambda: Gamma(shape=1, rate=math.nan)),
        ("n", lambda: Sample(n=2.5, mean=0)),
        ("n", lambda: NormalGamma(mean=0, n=0, shape=1, rate=1)),
        ("values", lambda: Sample.of([1, None])),
        ("values", lambda: Sample.of(pd.Series([1, None], dtype="Int64"))),
        ("values", lambda: Sample.of(["a"])),
        ("values", lambda: Sample.of(np.ma.masked_equal([1, 2, -999], -999))),
        ("mean", lambda: Sample(n=10)),
        ("values", lambda: Sample.of([[1, 2], [3, 4]])),
        ("sigma", lambda: update_mean(UNIT, [1], sigma=-1)),
        ("prior", lambda: update_precision(UNIT, [1], mu=0)),
        ("sd", lambda: update_precision(Gamma.reference(), Sample(n=5, mean=0), mu=0)),
        ("level", lambda: UNIT.hdi(95)),
        ("p", lambda: UNIT.quantile(1.5)),
        ("x", lambda: UNIT.pdf("a")),
        ("quantity", lambda: MeanAnalysis(UNIT, [1], sigma=1).posterior_of("sigma")),
        ("prior", lambda: JointAnalysis(NormalGamma.reference(), [1, 2]).log_marginal_likelihood()),
        (
            "value",
            lambda: PrecisionAnalysis(Gamma(shape=1, rate=1), [1], mu=0).bayes_factor("sigma", 0),
        ),
    ],
)
def test_a_bad_argument_is_named(argument, call):
    with pytest.raises(InputError, match=f"^{argument} ") as caught:
        call()
    assert caught.value.argument == argument


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (digits.figures(0.9996), "1.00"),
        (digits.figures(1.125), "1.13"),
        (digits.count(10002.5), "10002.5"),
        (digits.figures(-90203.4), "−90203"),
        (digits.figures(1.234e-9), "1.23e−9"),
        (digits.short(1e30), "1e30"),
        (digits.located(0.50008112912, 4.9e-5), "0.500081"),
        (digits.percent(0.9975), "99.75%"),
        (digits.percent(1.0), "over 99.9999%"),
        (digits.from_log(-1000), "5.08e−435"),
        (str(Normal(mean=86.7326758, sd=0.97457)), "N(86.73, 0.975²)"),
        (str(Gamma(shape=218, rate=90203)), "Gamma(shape 218, rate 90203)"),
    ],
)
def test_printing(text, expected):
    assert text == expected


def test_a_gamma_at_zero():
    heights = [Gamma(shape=shape, rate=3).pdf(0.0) for shape in (0.5, 1, 2)]
    assert heights == pytest.approx([float("inf"), 3, 0])
