"""Made-up observations. A seed gives the same ones in every release, and more n only adds."""

from functools import lru_cache

import numpy as np

from conjugate import Sample
from conjugate.distribution import Array
from conjugate.stream import Stream

MOST_DRAWS = 10_000


@lru_cache(maxsize=512)
def _standard_draws(seed: int, count: int) -> Array:
    # RandomState's streams are frozen by numpy; Generator's may change.
    return np.random.RandomState(seed).standard_normal(count)


def _draws(seed: int, n: int) -> Array:
    return _standard_draws(seed, next(c for c in (100, 1000, MOST_DRAWS) if c >= n))[:n]


@lru_cache(maxsize=8)  # one picture asks several times
def simulated(seed: int, n: int, mean: float, sd: float) -> Stream:
    return Stream(mean + sd * _draws(seed, n))


def matching(sample: Sample, seed: int) -> Stream:
    """Values with exactly the sample's n, ȳ and s: stand-ins for unknown raw data."""
    z = _standardised(seed, min(sample.n, MOST_DRAWS))
    return Stream(sample.mean + (sample.sd or 0) * z, (sample,))


@lru_cache(maxsize=64)  # only a drag of n changes them
def _standardised(seed: int, n: int) -> Array:
    z = _draws(seed, n)
    return (z - z.mean()) / z.std(ddof=1) if n > 1 else z * 0
