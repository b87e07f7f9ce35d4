"""The number used is the number meant, whatever holds it."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from scipy import integrate, stats

from conjugate import (
    Gamma,
    InputError,
    JointAnalysis,
    MeanAnalysis,
    Normal,
    NormalGamma,
    PrecisionAnalysis,
    Sample,
    StudentT,
)

NOT_A_COLUMN_OF_NUMBERS = [
    pd.DataFrame({"age": [31], "height": [172], "weight": [70]}),
    np.array([[1, 2, 3]]),
    [[1, 2, 3]],
    [[1], [2, 3]],
    [1, True],
    [1.5, "2"],
    pd.Series([True, False]),
    pd.Series([True, False], dtype=object),
    pd.Series([True, False], dtype="boolean"),
    pd.Series(["1", "2"]),
    pd.Series(["1", "2"], dtype="category"),
    pd.DataFrame({"y": ["1", "2"]}),
    pd.Series(pd.to_datetime(["2020-01-01"])),
    [np.timedelta64(1, "ns")],
    np.array([1 + 2j]),
    {1: 2},
    "12",
]


@pytest.mark.parametrize("values", NOT_A_COLUMN_OF_NUMBERS, ids=lambda v: type(v).__name__)
def test_what_is_not_a_column_of_numbers_is_refused(values):
    with pytest.raises(InputError, match=r"^values "):
        Sample.of(values)


@pytest.mark.parametrize("point", [True, "1", ["1"], pd.Series([True])], ids=range(4))
def test_a_point_is_a_number_too(point):
    with pytest.raises(InputError, match=r"^x "):
        Normal(mean=0, sd=1).cdf(point)


def test_any_run_of_numbers_is_data():
    for values in (
        (y for y in (1, 2, 3)),
        map(float, "123"),
        range(1, 4),
        {"a": 1, "b": 2, "c": 3}.values(),
        [Decimal(1), np.float16(2), np.array(3)],
        pd.Series([1, 2, 3], dtype=object),
        [[1], [2], [3]],
    ):
        assert Sample.of(values) == Sample(n=3, mean=2, sd=1)


def test_a_float32_mean_loses_none_of_the_datas_digits():
    def joint(tau):
        return stats.gamma(2).pdf(tau) * stats.norm(0, tau**-0.5).pdf([1, 2]).prod()

    analysis = PrecisionAnalysis(Gamma(shape=2, rate=1), [1e8 + 1, 1e8 + 2], mu=np.float32(1e8))
    truth = np.log(integrate.quad(joint, 0, np.inf)[0])
    assert analysis.log_marginal_likelihood() == pytest.approx(truth)


def everything(number):
    """Each public call that takes a number, given ones that every type holds exactly."""
    small, large, y = number(7), number(125), [1.1, 2.3, 9.7]
    normal, gamma = Normal(mean=0.1, sd=large), Gamma(shape=small, rate=large)
    student = StudentT(df=small, location=0.1, scale=large)
    found = [Sample.of(y).squares_about(large), Sample.from_squares(small, small, large)]
    for family in (Normal, Gamma):
        found += [family.from_interval(small, large), family.from_peak(small, large)]
    for d in (normal, gamma, gamma.as_sigma(), student):
        found += [d.summary(), d.pdf(small), d.cdf(small), d.tail(small, upper=True)]
    for analysis in (
        MeanAnalysis(normal, y, sigma=small),
        PrecisionAnalysis(gamma, y, mu=small),
        JointAnalysis(NormalGamma(mean=small, n=large, shape=small, rate=large), y),
    ):
        name = analysis.parameters[0]
        found += [analysis, analysis.posterior_of("next_y"), analysis.likelihood_of(name)]
        found += [analysis.log_marginal_likelihood(), analysis.data_weight(name)]
    return repr(found)


@pytest.mark.parametrize("kind", [np.float16, np.float32, np.longdouble, np.int8, np.uint8])
def test_numpys_scalars_give_what_floats_give(kind):
    assert everything(kind) == everything(float)


def test_a_far_quantile_overflows_only_if_it_is_beyond_a_float():
    narrow, narrower = (StudentT(df=0.004, location=0, scale=s) for s in (1e-20, 1e-30))
    assert narrow.quantile(0.975) < 1e308
    assert narrow.quantile(0.975) == pytest.approx(1e10 * narrower.quantile(0.975))
