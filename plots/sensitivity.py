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
ROUNDS_OF_HALVING, HALVINGS_A_ROUND = 5, 3
UNSEEN_BEND = 0.008  # of the height, over two gaps; each one's line is then out by a quarter of it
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
    is_cheap = has_formula(present)
    in_a_drag, at_rest = stop_counts(present, STOPS_IN_A_DRAG, STOPS_AT_REST)
    few = sweep.places(in_a_drag)
    many = sweep.places(at_rest) if is_cheap and not viewport.still else []
    stops = sorted({now, *few, *many})
    posteriors = {x: present if x == now else sweep.posterior_for(sweep.value(x)) for x in stops}
    # With no mean, its tails span every float, and each search is dearer still.
    if not (is_cheap or viewport.still or present.mean is None):
        posteriors = _closer_at_bends(posteriors, sweep, asked)
    stops = [*posteriors]
    x, across = np.array(stops), (few[0], few[-1])
    if isinstance(asked, Interval):
        y_title, window = f"P({claim(symbol, asked)}), in %", Window(*across, 0, 104)
        axes = _axes(sweep, window, viewport, y_title)
        heights = np.array([100 * Chance.of(d, asked).probability for d in posteriors.values()])
        marks: list[Mark] = []
        result = probability_text(posteriors[now], asked)
    else:
        find = asked.once_of if is_cheap else asked.of
        regions = {x: find(posterior) for x, posterior in posteriors.items()}
        ends = [end for x in (now, *few) for end in span_of(regions[x]) if abs(end) < FURTHEST]
        y_title, lowest = f"{asked.title} for {symbol}", posteriors[now].lowest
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


def _closer_at_bends(
    posteriors: dict[float, Distribution], sweep: Sweep, asked: Credible | Interval
) -> dict[float, Distribution]:
    """When stops are dear, each further one halves a gap where straight lines do worst."""

    def heights(posterior: Distribution) -> list[float]:
        if isinstance(asked, Interval):
            return [Chance.of(posterior, asked).probability]
        return [end for piece in asked.of(posterior).pieces for end in piece]

    posteriors, known = dict(posteriors), {x: heights(d) for x, d in posteriors.items()}
    every = [height for own in known.values() for height in own if abs(height) < FURTHEST]
    # Not all of 0 to 1 for a probability: a hump between two stops shows only as a faint trace.
    span = max(every, default=0) - min(every, default=0)
    for _ in range(ROUNDS_OF_HALVING):
        stops = sorted(known)
        bends = [_bend(known, *stops[k : k + 3]) for k in range(len(stops) - 2)]
        gaps = []
        for k, (before, after) in enumerate(pairwise(stops)):
            splits = len(known[before]) != len(known[after])
            is_urgent = splits or _slips_past(posteriors[before], posteriors[after])
            at_its_ends = bends[max(k - 1, 0) : k + 1] or [0]
            rise = max(abs(known[after][end] - known[before][end]) for end in (0, -1))
            # A level gap that is straight at one end owes the other's bend to a jump beside it.
            bend = min(max(at_its_ends), 4 * min(at_its_ends) + rise)
            if is_urgent or bend > UNSEEN_BEND * span:
                gaps.append((is_urgent, (after - before) * bend, (before + after) / 2))
        if not gaps:
            break
        for _, _, x in sorted(gaps)[-HALVINGS_A_ROUND:]:
            posteriors[x] = sweep.posterior_for(sweep.value(x))
            known[x] = heights(posteriors[x])
    return dict(sorted(posteriors.items()))


def _slips_past(before: Distribution, after: Distribution) -> bool:
    """Whether a part of a mixture strides across the rest. On the way, it may briefly take over."""
    if not (isinstance(before, NormalMixture) and isinstance(after, NormalMixture)):
        return False
    return any(
        abs(last.mean - first.mean) > first.sd
        and (first.mean < before.mean) != (last.mean < after.mean)
        for first, last in zip(before.parts, after.parts, strict=False)
    )


def _bend(heights: dict[float, list[float]], before: float, x: float, after: float) -> float:
    """How far the lowest or the highest line is, at `x`, from going straight."""
    share = (x - before) / (after - before)
    first, own, last = heights[before], heights[x], heights[after]
    return max(abs(first[k] + share * (last[k] - first[k]) - own[k]) for k in (0, -1))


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
