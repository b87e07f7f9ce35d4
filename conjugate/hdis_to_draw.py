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
FINEST = 1e-13  # an sd below this share of its distance has too few floats to be traced


@np.errstate(all="ignore")
def hdis_to_draw(mixtures: Sequence[NormalMixture], level: float) -> list[Region]:
    if not mixtures:
        return []
    weights, means, sds = _parts_of(mixtures)
    centres, offsets = means[:, 0], means - means[:, :1]
    points = _POINTS if level >= 0.5 else _POINTS_NEAR_THE_TOP
    x = np.sort((offsets + sds * points).reshape(len(mixtures), -1))
    z = (x[:, None] - offsets) / sds
    bells = np.exp(np.maximum(-0.5 * z * z, -300))  # an underflow is slow
    heights = (weights / sds * bells).sum(axis=1)
    heights /= heights.max(axis=1, keepdims=True)
    heights[:, 0] = heights[:, -1] = 0
    regions = _where_positive(x + centres, heights - _cutoffs(x, heights, level))
    is_traced = (sds > FINEST * np.abs(offsets)).all(axis=(1, 2)).tolist()
    return [
        region if traced else mixture.hdi(level)
        for mixture, region, traced in zip(mixtures, regions, is_traced, strict=True)
    ]


def _parts_of(mixtures: Sequence[NormalMixture]) -> Array:
    """Weights, means and sds, by mixture and part. The heaviest is first, and pads a short row."""
    count = max(len(mixture.weighted) for mixture in mixtures)
    rows = []
    for mixture in mixtures:
        parts = sorted([(w, part.mean, part.sd) for w, part in mixture.weighted], reverse=True)
        rows.append(parts + [(0, *parts[0][1:])] * (count - len(parts)))
    return np.array(rows).transpose(2, 0, 1)[..., None]


def _cutoffs(x: Array, heights: Array, level: float) -> Array:
    """By halving, in logs. Under a straight line, the area goes with the square of the height."""
    areas = (x[:, 1:] - x[:, :-1]) * (heights[:, 1:] + heights[:, :-1]) / 2
    outside = (1 - level) * areas.sum(axis=1)
    squares = heights * heights
    least = np.minimum(squares[:, 1:], squares[:, :-1])
    steepness = 1 / (np.abs(squares[:, 1:] - squares[:, :-1]) + 1e-300)
    step = np.log((x[:, -1] - x[:, 0]) / outside)
    log_square = -step
    for _ in range(HALVINGS if level >= 0.5 else 2 * HALVINGS):
        under = (np.exp(log_square)[:, None] - least) * steepness
        left_out = np.vecdot(np.minimum(np.maximum(under, 0), 1), areas)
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
