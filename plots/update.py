"""The main figure: prior, likelihood and posterior."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from conjugate import Analysis, Distribution, Interval, Normal
from conjugate.digits import level_percent, short
from conjugate.quantities import QUANTITIES

from .axes import axes_for
from .densities import Curve, curve_marks, describe
from .figure import Axes, Dots, Figure, Handle, Label, Line, Mark, Viewport
from .framing import LONGEST_TAIL, Fit, choose, fit_curves
from .labels import text_width

ROOM_TO_GUESS = 1.62  # a normal posterior is at most √2 times as tall as the taller curve


class Credible(NamedTuple):
    """Which credible interval to show."""

    level: float = 0.95
    hdi: bool = False

    def of(self, distribution: Distribution) -> Interval:
        return (distribution.hdi if self.hdi else distribution.credible_interval)(self.level)

    def __str__(self) -> str:
        return level_percent(self.level) + " HDI" * self.hdi


class Extras(NamedTuple):
    """What a lesson adds to the main figure."""

    hidden: bool = False
    """Leave the posterior out, and let nothing else depend on it."""
    handles: bool = False
    guess: Normal | None = None
    pins: Sequence[tuple[str, Distribution]] = ()
    threshold: float | None = None
    fading: Sequence[Distribution] = ()
    """Earlier posteriors, newest first."""
    framed_on: Sequence[Distribution] = ()
    """Frame these in place of the likelihood, the first as the subject."""
    observations: Sequence[float] = ()


@np.errstate(all="ignore")
def update_figure(
    analysis: Analysis[Any],
    parameter: str,
    credible: Credible,
    viewport: Viewport,
    extras: Extras,
) -> Figure:
    quantity = QUANTITIES[parameter]
    curves = _curves(analysis, parameter, credible, extras)
    window = choose(viewport, lambda: _fit(analysis, parameter, curves, extras))
    axes = axes_for(window, viewport[:2], (quantity.title, "density"), bar_rows=1)
    rule, rule_labels = _threshold_marks(extras.threshold, axes)
    marks = [*rule, *curve_marks(curves, axes, rule_labels)]
    if seen := [y for y in extras.observations if window.left <= y <= window.right]:
        marks.append(Dots("likelihood", np.array(seen), np.zeros(len(seen))))
    alt = f"Densities over {quantity.title}. {describe(curves)}"
    return Figure(axes, tuple(marks), alt + " The posterior is hidden." * extras.hidden)


def _curves(
    analysis: Analysis[Any], parameter: str, credible: Credible, extras: Extras
) -> list[Curve]:
    tail = None if extras.threshold is None else Interval(extras.threshold, math.inf)
    curves = []
    if not extras.hidden and (posterior := analysis.posterior_of(parameter)).proper:
        interval = credible.of(posterior)
        bar = (interval, str(credible))
        curves.append(Curve("posterior", posterior, "Posterior", tail or interval, bar))
    if likelihood := analysis.likelihood_of(parameter):
        name = analysis.likelihood_name
        curves.append(Curve("likelihood", likelihood, name, handle=extras.handles))
    if prior := analysis.prior_curve(parameter):
        name, shaded = ("Prior", tail) if prior.proper else ("Prior (improper)", None)
        curves.append(Curve("prior", prior, name, shaded, handle=extras.handles))
    if extras.guess:
        curves.append(Curve("guess", extras.guess, "Your guess", handle=extras.hidden))
    curves += [Curve("ghost", pin, name) for name, pin in extras.pins]
    return curves + [
        Curve("ghost", earlier, opacity=0.8 * 0.65**age)
        for age, earlier in enumerate(extras.fading)
    ]


def _fit(analysis: Analysis[Any], parameter: str, curves: list[Curve], extras: Extras) -> Fit:
    positive = bool(QUANTITIES[parameter].spread_family)
    by_role = {curve.role: curve for curve in curves}
    unframed = ("likelihood", "ghost") if extras.framed_on else ("guess",) * extras.hidden
    shapes = [*extras.framed_on, *(c.shape for c in curves if c.role not in unframed)]
    include = [] if extras.threshold is None else [extras.threshold]
    if extras.hidden:
        heavier = by_role.get("likelihood" if analysis.data_weight(parameter) >= 0.5 else "prior")
        subject = heavier.shape if heavier else None
        return fit_curves(subject, shapes, positive, include, headroom=ROOM_TO_GUESS)
    if (posterior := by_role.get("posterior")) and posterior.bar:
        at, width = posterior.shape.peaks[0]
        include += [end for end in posterior.bar[0] if abs(end - at) < 3 * LONGEST_TAIL * width]
    subject = shapes[0] if posterior or extras.framed_on else None
    return fit_curves(subject, shapes, positive, include)


def _threshold_marks(at: float | None, axes: Axes) -> tuple[list[Mark], list[Label]]:
    window = axes.window
    if at is None or not window.left <= at <= window.right:
        return [], []
    text, em = f"c = {short(at, 15)}", window.height / axes.height
    reach = (text_width("rule", text) / 2 + 0.9) * window.width / axes.width
    label = Label(
        "rule", at + (reach if at + 2 * reach < window.right else -reach), window.top - em, text
    )
    line = Line("rule", np.array([at, at]), np.array([0, window.top]))
    return [line, Handle("rule", at, window.top - 0.6 * em)], [label]
