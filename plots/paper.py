"""Figures for notebooks and reports."""

import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from conjugate import Analysis, Comparison, Distribution, InputError, Interval, JointAnalysis
from conjugate.errors import finite, instance, positive, probability
from conjugate.quantities import FUTURE

from .axes import TITLE_ROW
from .difference import difference_figure
from .figure import Figure, Viewport
from .joint import joint_figure
from .predictive import predictive_figure
from .sensitivity import sensitivity_figure
from .style import PIN_STYLES
from .sweeping import Sweep
from .update import Credible, Extras, Pin, Update, update_figure
from .widths import width_figure

# ruff: noqa: UP037  # unquoted, a name that is never imported would break inspect.signature
if TYPE_CHECKING:
    from plotnine import ggplot


class Paper(NamedTuple):
    inches: tuple[float, float]
    font: float

    @property
    def viewport(self) -> Viewport:
        width, height = (side * 72 / self.font for side in self.inches)
        return Viewport(width * 0.9, height)  # the print font is wider than a screen's

    def under(self, title: str) -> Viewport:
        return self.viewport._replace(height=self.viewport.height - (TITLE_ROW if title else 0))

    def draw(self, figure: Figure) -> "ggplot":
        from .gg import to_ggplot  # plotnine takes a second to import

        return to_ggplot(figure, self.inches, self.font)


STEPS_IN_PRINT = 240
PAPERS = {"paper": Paper((6.5, 3.8), 10), "slide": Paper((13.333, 7.5), 22)}


def plot(
    analysis: Analysis[Any] | Comparison,
    show: str | None = None,
    *,
    level: float = 0.95,
    hdi: bool = False,
    size: str = "paper",
    m: int | None = None,
    others: Mapping[str, Analysis[Any]] = {},
) -> "ggplot":
    """The app's figure as a `ggplot`.

    `show` is one of `analysis.parameters` (by default the first), "next_y", "next_mean" (of `m`),
    "width" (of the interval, against n) or, when both parameters are unknown, "joint".
    A `Comparison` shows a parameter or "difference".
    `others` are up to four more analyses, by name.
    """
    instance("analysis", analysis, Analysis, Comparison)
    paper, credible = _paper(size), Credible(probability("level", level), hdi)
    if len(others) > len(PIN_STYLES):
        raise InputError("others", f"must be at most {len(PIN_STYLES)}")
    if others and isinstance(analysis, Comparison):
        raise InputError("others", "can be drawn beside one group, and not beside a Comparison")
    if isinstance(analysis, Comparison):
        return paper.draw(_comparison_figure(analysis, show or "mu", credible, paper.viewport))
    if others and show not in (None, *analysis.parameters):
        raise InputError("others", "can be drawn only over a parameter")
    if show in FUTURE:
        count = int(positive("m", m)) if show == "next_mean" else None
        return paper.draw(predictive_figure(analysis, credible, paper.viewport, count))
    if show == "width":
        first, sample = analysis.parameters[0], analysis.sample
        return paper.draw(width_figure(analysis, sample, first, credible, paper.viewport))
    if show == "joint" and isinstance(analysis, JointAnalysis):
        return paper.draw(joint_figure(analysis.prior, analysis.posterior, level, paper.viewport))
    parameter = show or analysis.parameters[0]
    if parameter not in analysis.parameters:
        raise InputError("show", f"must be next_y or one of {analysis.parameters}, not {show!r}")
    update = Update.of(analysis, parameter)
    pins = [
        Pin(name, style, other.posterior_of(parameter), other.prior_of(parameter)).drawable()
        for (name, other), style in zip(others.items(), PIN_STYLES, strict=False)
    ]
    return paper.draw(update_figure(update, credible, paper.viewport, Extras(pins=pins)))


def _paper(size: str) -> Paper:
    if size not in PAPERS:
        raise InputError("size", f"must be one of {', '.join(PAPERS)}, not {size!r}")
    return PAPERS[size]


def _comparison_figure(both: Comparison, show: str, credible: Credible, view: Viewport) -> Figure:
    if show == "difference":
        return difference_figure(both.difference, credible, view, "first − second")
    if show not in both.first.parameters:
        raise InputError("show", f"must be difference or one of {both.first.parameters}")
    first, second = (Update.of(group, show) for group in (both.first, both.second))
    return update_figure(first, credible, view, Extras(second=second))


def plot_sensitivity(
    posterior_for: Callable[[float], Distribution],
    low: float,
    high: float,
    *,
    at: float,
    name: str,
    log: bool = False,
    above: float | None = None,
    level: float = 0.95,
    hdi: bool = False,
    size: str = "paper",
) -> "ggplot":
    """The posterior's interval as one input, called `name`, goes from `low` to `high`.

    `at` is its present value. With `above`, it is the probability of being above that.
    """
    check = positive if log else finite
    if not check("low", low) <= check("at", at) <= check("high", high) or low == high:
        raise InputError("at", "must lie between low and a higher high")
    paper, credible = _paper(size), Credible(probability("level", level), hdi)
    asked = credible if above is None else Interval(finite("above", above), math.inf)
    sweep = Sweep(name, low, high, at, log, posterior_for)
    # We know nothing of where a caller's posterior may jump, and print has time to look closely.
    sweep = sweep._replace(telling=[*map(sweep.value, sweep.places(STEPS_IN_PRINT))])
    return paper.draw(sensitivity_figure(sweep, asked, "value", paper.viewport))
