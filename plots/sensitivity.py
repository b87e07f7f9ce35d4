"""The posterior's interval, or one probability, as an input of the prior sweeps its range."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from conjugate import Distribution, Interval, NormalMixture
from conjugate.asking import Chance
from conjugate.digits import short

from .axes import LETTER, axes_for
from .bands import band_areas, has_formula, near_window, span_of, stop_counts, upright_lines
from .events import claim, probability_text
from .figure import Axes, Dots, Figure, Line, Mark, Tick, Viewport, Window
from .labels import Name, place_names
from .outlines import Graph
from .update import Credible
from .windows import Fit, choose, padded

STOPS_IN_A_DRAG, STOPS_AT_REST = 12, 72
HALVINGS_AT_A_SPLIT = 4
FURTHEST = 1e100


class Sweep(NamedTuple):
    name: str
    low: float
    high: float
    now: float
    is_log: bool
    posterior_for: Callable[[float], Distribution]

    def place(self, value: float) -> float:
        return math.log10(value) if self.is_log else value

    def value(self, place: float) -> float:
        return float(10**place) if self.is_log else place

    def places(self, steps: int) -> list[float]:
        low, high = self.place(self.low), self.place(self.high)
        return [low + (high - low) * (k / steps) for k in range(steps + 1)]


@np.errstate(all="ignore")
def sensitivity_figure(
    sweep: Sweep, asked: Credible | Interval, symbol: str, viewport: Viewport
) -> Figure:
    """`asked` is the interval to follow, or the event whose probability is."""
    now, present = sweep.place(sweep.now), sweep.posterior_for(sweep.now)
    in_a_drag, at_rest = stop_counts(present, STOPS_IN_A_DRAG, STOPS_AT_REST)
    few = sweep.places(in_a_drag)
    is_slow = not has_formula(present) and present.mean is None  # its tails span every float
    stops = sorted({now, *few, *([] if viewport.still or is_slow else sweep.places(at_rest))})
    posteriors = {x: present if x == now else sweep.posterior_for(sweep.value(x)) for x in stops}
    if isinstance(present, NormalMixture) and isinstance(asked, Credible) and not viewport.still:
        posteriors = _closer_at_splits(posteriors, sweep, asked)
    stops = [*posteriors]
    x, across = np.array(stops), (few[0], few[-1])
    if isinstance(asked, Interval):
        y_title, window = f"P({claim(symbol, asked)}), in %", Window(*across, 0, 104)
        axes = _axes(sweep, window, viewport, y_title)
        heights = np.array([100 * Chance.of(d, asked).probability for d in posteriors.values()])
        marks: list[Mark] = []
        result = probability_text(posteriors[now], asked)
    else:
        regions = {x: asked.of(posterior) for x, posterior in posteriors.items()}
        ends = [end for x in (now, *few) for end in span_of(regions[x]) if abs(end) < FURTHEST]
        y_title, lowest = (
            f"{asked}{'' if asked.hdi else ' interval'} for {symbol}",
            posteriors[now].lowest,
        )
        window = _window(across, ends or [0, 1], lowest == 0, viewport)
        axes = _axes(sweep, window, viewport, y_title)
        heights = near_window([posterior.median for posterior in posteriors.values()], window)
        marks = [
            *band_areas(x, [*regions.values()], window),
            *upright_lines(now, regions[now], window),
        ]
        result = str(regions[now])
    line, rule = (
        Line("posterior", x, heights),
        Line("rule", np.array([now, now]), np.array(window[2:])),
    )
    names = [Name("posterior", "median", Graph(line, axes))] if marks else []
    marks += [rule, line, Dots("posterior", np.array([now]), heights[[stops.index(now)]])]
    marks += place_names(names, axes, [Graph(rule, axes)])
    alt = f"The {y_title} against {sweep.name}. At its present value, {short(sweep.now)}: {result}."
    return Figure(axes, tuple(marks), alt)


def _closer_at_splits(
    posteriors: dict[float, Distribution], sweep: Sweep, credible: Credible
) -> dict[float, Distribution]:
    """With more stops where a region splits in two, since its ends then move fast."""
    pieces = {x: len(credible.of(posterior).pieces) for x, posterior in posteriors.items()}
    posteriors = dict(posteriors)
    for _ in range(HALVINGS_AT_A_SPLIT):
        for before, after in pairwise(sorted(pieces)):
            if pieces[before] != pieces[after]:
                x = (before + after) / 2
                posteriors[x] = sweep.posterior_for(sweep.value(x))
                pieces[x] = len(credible.of(posteriors[x]).pieces)
    return dict(sorted(posteriors.items()))


def _window(
    across: tuple[float, float], ends: list[float], positive: bool, viewport: Viewport
) -> Window:
    needed = Window(*across, min(ends), max(ends))
    fresh = Window(*across, *padded(min(ends), max(ends), 0.08, positive))
    held = viewport.held and Window(*across, *viewport.held[2:])
    return choose(viewport._replace(held=held), lambda: Fit.of(fresh, needed))


def _axes(sweep: Sweep, window: Window, viewport: Viewport, y_title: str) -> Axes:
    if not sweep.is_log:
        return axes_for(window, viewport[:2], (sweep.name, y_title))
    powers = range(math.ceil(window.left - 1e-9), math.floor(window.right + 1e-9) + 1)
    ticks = tuple(Tick(k, short(10.0**k, 3)) for k in powers)
    needed = max((LETTER * len(tick.text) + 1 for tick in ticks), default=1)
    room = axes_for(window, viewport[:2], ("", ""), x_ticks=()).width / window.width
    ticks = ticks[:: math.ceil(needed / room)]
    titles = f"{sweep.name} (log scale)", y_title
    return axes_for(window, viewport[:2], titles, x_ticks=ticks)
