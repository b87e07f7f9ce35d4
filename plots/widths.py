"""How the width of an interval falls as n grows."""

import math
from typing import Any

import numpy as np

from conjugate import Analysis, Sample
from conjugate.digits import figures, magnitude, short
from conjugate.distribution import Region
from conjugate.quantities import QUANTITIES

from .axes import axes_for
from .bands import stop_counts
from .figure import Dots, Figure, Line, Mark, Tick, Viewport, Window
from .labels import Name, place_names
from .outlines import Graph
from .update import Credible
from .windows import Fit, choose

STOPS_IN_A_DRAG, STOPS_AT_REST = 10, 70
MOST_DECADES = 15


def _stops(decades: int, count: int) -> set[int]:
    return {3} | {round(10 ** (decades * k / count)) for k in range(count + 1)}


def _width(region: Region) -> float:
    pieces = region.pieces
    return sum(high - low for low, high in pieces) if pieces[-1].high < 1e100 else math.inf


@np.errstate(all="ignore")
def width_figure(
    analysis: Analysis[Any],
    like: Sample,
    parameter: str,
    credible: Credible,
    viewport: Viewport,
    needed: int | None = None,
) -> Figure:
    """For samples of every size with the mean and sd of `like`. `needed` is an n to point out."""
    now = analysis.sample.n
    decades = min(max(magnitude(max(now, needed or 1, 1) * 3) + 1, 3), MOST_DECADES)
    marked = [n for n in (now, needed) if n and n <= 10**decades]
    counts = stop_counts(analysis.posterior_of(parameter), STOPS_IN_A_DRAG, STOPS_AT_REST)
    few, many = (_stops(decades, count) for count in counts)
    stops = sorted(few | {*marked} | (set() if viewport.still else many))
    roles = {"posterior": parameter} | ({"next": "next_y"} if parameter == "mu" else {})
    after = {n: analysis.with_data(Sample(n=n, mean=like.mean, sd=like.sd)) for n in stops}

    def widths_of(quantity: str) -> dict[int, float]:
        beliefs = {n: d.centred() for n in stops if (d := after[n].posterior_of(quantity)).proper}
        regions = credible.to_draw(beliefs, printed=now)
        return {n: _width(regions[n]) if n in regions else math.inf for n in stops}

    widths = {role: widths_of(quantity) for role, quantity in roles.items()}

    def fit() -> Fit:
        """The first few may be huge, so the top is set by those from n = 3 on."""
        later = [own[n] for own in widths.values() for n in few if n > 2 and own[n] < math.inf]
        top = max([*later, 1e-150])
        return Fit.of(Window(0, 1.03, 0, top * 1.45), Window(0, 1, 0, top * 1.1))

    window, step = choose(viewport, fit), 1 + decades // 6
    ticks = tuple(Tick(k / decades, short(10**k, 3)) for k in range(0, decades + 1, step))
    y_title = viewport.scenario.with_unit(f"width of the {credible.title}", parameter)
    titles = "observations n (log scale)", y_title
    axes = axes_for(window, viewport[:2], titles, x_ticks=ticks)

    def points(role: str, counts: list[int]) -> tuple[Any, Any]:
        heights = [min(widths[role][n], 2 * window.top) for n in counts]
        return np.log10(np.array(counts, float)) / decades, np.array(heights)

    lines = [Line(role, *points(role, stops)) for role in roles]
    texts = {"posterior": QUANTITIES[parameter].symbol, "next": "Next y"}
    names = [Name(line.role, texts[line.role], Graph(line, axes)) for line in lines]
    marks: list[Mark] = [*lines]
    alt = f"The {titles[1]} against the number of observations."
    if now in marked:
        marks += [Dots(role, *points(role, [now])).within(window) for role in roles]
        alt += f" At n = {now} it is {figures(widths['posterior'][now])}."
    if needed and needed in marked:
        rule = Line("rule", points("posterior", [needed] * 2)[0], np.array([0, window.top]))
        return Figure(axes, (rule, *marks, *place_names(names, axes, [Graph(rule, axes)])), alt)
    return Figure(axes, (*marks, *place_names(names, axes)), alt)
