"""The functions of `tails` and `cuts`, from scipy wherever its answers are accurate."""

import math
from functools import lru_cache

from scipy.special import cython_special as special  # for single floats, and far quicker on them

from ..distribution import exp
from . import cuts, tails


def _beyond_scipy(a: float, log_y: float) -> bool:
    # scipy's gammainc cuts its series short in the far lower tail, and is out by 60% at a = 5e8.
    return log_y < cuts.UNDERFLOW or (a > 1e5 and exp(log_y) < a - 4 * math.sqrt(a))


def gamma_tail(a: float, log_y: float, upper: bool) -> float:
    if _beyond_scipy(a, log_y):
        return tails.gamma_tail(a, log_y, upper)
    return float((special.gammaincc if upper else special.gammainc)(a, exp(log_y)))


def log_gamma_cut(a: float, share: float, upper: bool) -> float:
    y = float((special.gammainccinv if upper else special.gammaincinv)(a, share))
    if y > 0 and not _beyond_scipy(a, math.log(y)):
        return math.log(y)
    return cuts.log_gamma_cut(a, share, upper)


def beta_tail(a: float, b: float, x: float, rest: float) -> float:
    return float(special.betainc(a, b, x) if x < rest else special.betaincc(b, a, rest))


def student_tail(df: float, z: float) -> float:
    return float(special.stdtr(df, z))


@lru_cache(maxsize=64)  # an interval's two ends are one search
def student_cut(df: float, share: float) -> float:
    return float(special.stdtrit(df, share))
