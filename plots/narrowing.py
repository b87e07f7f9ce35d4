"""The credible interval against the number of observations so far."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from conjugate import Analysis, Interval
from conjugate.digits import short
from conjugate.quantities import QUANTITIES
from conjugate.stream import Stream

from .axes import axes_for
from .bands import band_areas, near_window, span_of, stop_counts, upright_lines
from .figure import Dots, Figure, Line, Mark, Tick, Viewport, Window
from .labels import Name, place_names
from .outlines import Graph
from .update import Credible
from .windows import Fit, choose, padded

LINEAR_UP_TO = 12
STOPS_IN_A_DRAG, STOPS_AT_REST = 10, 150


def _position(n: float, total: int) -> float:
    return n / total if total <= LINEAR_UP_TO else math.log1p(n) / math.log1p(total)


@lru_cache(maxsize=64)  # only a drag of n changes them
def _ticks(total: int) -> tuple[Tick, ...]:
    if total <= LINEAR_UP_TO:
        counts = list(range(total + 1))
    else:
        stride = 1 + len(str(total)) // 5
        powers = [10**k for k in range(0, len(str(total)), stride)]
        counts = [0, *(n for n in powers if 0.08 < _position(n, total) < 0.84), total]
    return tuple(Tick(_position(n, total), short(n, 13)) for n in counts)


@lru_cache(maxsize=64)
def _stops(total: int, most: int) -> list[int]:
    """Every count or, if there are too many, counts spread evenly along the axis."""
    if total <= most:
        return list(range(total + 1))
    return sorted({round((total + 1) ** (k / most)) - 1 for k in range(most + 1)})


def _within(reach: float, distance: float) -> float:
    """A distance that counts for less as it nears `reach`, so that it drops out with no jump."""
    return math.copysign(max(min(abs(distance), 2 * (reach - abs(distance))), 0), distance)


@np.errstate(all="ignore")
def narrowing_figure(
    analysis: Analysis[Any],
    parameter: str,
    credible: Credible,
    stream: Stream,
    step: int,
    truth: float | None,
    viewport: Viewport,
) -> Figure:
    total, quantity = stream.n, QUANTITIES[parameter]
    few, many = stop_counts(analysis.posterior_of(parameter), STOPS_IN_A_DRAG, STOPS_AT_REST)
    framed = _stops(total, few)
    stops = framed if viewport.still else _stops(total, many)

    drawn = [*(n for n in stops if n < step), step]
    after = {n: analysis.with_data(stream.up_to(n)) for n in {*framed, *drawn}}
    posteriors = {n: d for n in after if (d := after[n].posterior_of(parameter)).proper}
    regions = credible.to_draw(posteriors, printed=step)
    known = {n: (after[n].sample.n, posteriors[n].median, regions[n]) for n in regions}

    def fit() -> Fit:
        """Frame the whole run, so the axes hold still while it plays."""
        run = [known[n] for n in framed if n in known] or [(0, 1.0, Interval(0, 2))]
        centre, last = run[-1][1], span_of(run[-1][2])
        reach = min(2 * (last.high - last.low) * math.sqrt(total), 1e100)
        ends = [centre + _within(reach, end - centre) for _, _, i in run for end in span_of(i)]
        ends += [centre, *last] if truth is None else [centre, *last, truth]
        bottom, top = padded(min(ends), max(ends), 0.08, bool(quantity.spread_family))
        return Fit.of(Window(0, 1.02, bottom, top), Window(0, 1, min(ends), max(ends)))

    window = choose(viewport, fit)
    title = "observations so far (log scale)" if total > LINEAR_UP_TO else "observations so far"
    y_title = viewport.scenario.with_unit(f"{credible.title} for {quantity.symbol}", parameter)
    axes = axes_for(window, viewport[:2], (title, y_title), x_ticks=_ticks(total))
    marks: list[Mark] = []
    alt = f"The {y_title} as observations arrive."
    if so_far := [known[n] for n in drawn if n in known]:
        x = np.array([_position(n, total) for n, _, _ in so_far])
        middle = near_window([median for _, median, _ in so_far], window)
        marks += band_areas(x, [region for _, _, region in so_far], window)
        marks.append(Line("posterior", x, middle))
        marks += upright_lines(x[-1], so_far[-1][2], window)
        marks.append(Dots("posterior", x[-1:], middle[-1:]).within(window))
        alt += f" After {so_far[-1][0]} it is {so_far[-1][2]}."
    if truth is not None and window.bottom < truth < window.top:
        rule = Line("rule", np.array([0.0, 1.0]), np.array([truth, truth]))
        others = [Graph(mark, axes) for mark in marks if isinstance(mark, Line)]
        marks += [rule, *place_names([Name("rule", "truth", Graph(rule, axes))], axes, others)]
    return Figure(axes, tuple(marks), alt)
