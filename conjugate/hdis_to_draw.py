"""The highest-density regions of many mixtures at once, as near as a picture can show.

Each density is traced at fixed points about its parts, and taken to run straight between them.
That is several times quicker than the exact search, which every printed number still uses.
"""

from collections.abc import Sequence

import numpy as np

from .distribution import Array, Interval, Intervals, Region
from .mixture import NormalMixture

# In sds. The last leaves no height to be carried across the gap to a distant part.
_POINTS = np.array([-40, -8, *np.linspace(-7, 7, 67), 8, 40])
_POINTS_NEAR_THE_TOP = np.array([-40, -8, *1.2 * np.sinh(np.linspace(-2.2, 2.2, 129)), 8, 40])
HALVINGS = 15


@np.errstate(all="ignore")
def hdis_to_draw(mixtures: Sequence[NormalMixture], level: float) -> list[Region]:
    weights, means, sds = _parts_of(mixtures)
    x, lost = _points(means, sds * (_POINTS if level >= 0.5 else _POINTS_NEAR_THE_TOP))
    z = (x[:, None] - means + lost[:, None]) / sds
    bells = np.exp(np.maximum(-0.5 * z * z, -300))  # an underflow is slow
    heights = (weights / sds * bells).sum(axis=1)
    heights /= heights.max(axis=1, keepdims=True)
    heights[:, 0] = heights[:, -1] = 0
    widths = x[:, 1:] - x[:, :-1] + (lost[:, 1:] - lost[:, :-1])
    return _where_positive(x, heights - _cutoffs(widths, heights, level))


def _parts_of(mixtures: Sequence[NormalMixture]) -> Array:
    """Weights, means and sds, by mixture and part. A short row is padded with weights of 0."""
    count = max(len(mixture.weighted) for mixture in mixtures)
    rows = []
    for mixture in mixtures:
        parts = [(weight, part.mean, part.sd) for weight, part in mixture.weighted]
        rows.append(parts + [(0, *parts[0][1:])] * (count - len(parts)))
    return np.array(rows).transpose(2, 0, 1)[..., None]


def _points(means: Array, offsets: Array) -> tuple[Array, Array]:
    """In order, with what each lost in rounding: a part may be narrower than the floats there."""
    x = means + offsets
    pairs = x + 1j * (offsets - (x - means))  # complex numbers sort by one part and then the other
    pairs = np.sort(pairs.reshape(len(x), -1), kind="stable")
    return pairs.real.copy(), pairs.imag.copy()


def _cutoffs(widths: Array, heights: Array, level: float) -> Array:
    """By halving, in logs. Under a straight line, the area goes with the square of the height."""
    areas = widths * (heights[:, 1:] + heights[:, :-1]) / 2
    outside = (1 - level) * areas.sum(axis=1)
    squares = heights * heights
    least = np.minimum(squares[:, 1:], squares[:, :-1])
    steepness = 1 / (np.abs(squares[:, 1:] - squares[:, :-1]) + 1e-300)
    step = np.log(widths.sum(axis=1) / outside)
    log_square = -step
    none, whole = np.zeros(areas.shape), np.ones(areas.shape)  # thrice as quick as 0 and 1
    for _ in range(HALVINGS if level >= 0.5 else 2 * HALVINGS):
        under = (np.exp(log_square)[:, None] - least) * steepness
        left_out = np.vecdot(np.minimum(np.maximum(under, none), whole), areas)
        step /= 2
        log_square += np.copysign(step, outside - left_out)
    cutoffs: Array = np.exp(log_square / 2)[:, None]
    return cutoffs


def _where_positive(x: Array, excess: Array) -> list[Region]:
    rows, cells = np.diff(excess > 0).nonzero()
    first, last = excess[rows, cells], excess[rows, cells + 1]
    ends = x[rows, cells] + (x[rows, cells + 1] - x[rows, cells]) * (first / (first - last))
    pieces: list[list[Interval]] = [[] for _ in x]
    for row, piece in zip(rows[::2].tolist(), ends.reshape(-1, 2).tolist(), strict=True):
        pieces[row].append(Interval(*piece))
    return [own[0] if len(own) == 1 else Intervals(own) for own in pieces]
