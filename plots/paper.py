"""Figures for notebooks and reports."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from conjugate import Analysis, Comparison, Distribution, InputError, Interval, JointAnalysis
from conjugate.arrays import floats
from conjugate.errors import finite, instance, positive, probability
from conjugate.quantities import FUTURE, QUANTITIES

from .axes import TITLE_ROW
from .difference import difference_figure
from .figure import Figure, Viewport, Window
from .joint import joint_figure
from .predictive import predictive_figure
from .sensitivity import sensitivity_figure
from .style import PIN_STYLES
from .sweeping import Sweep
from .update import Credible, Extras, Pin, Update, update_figure
from .widths import width_figure
from .windows import can_be_drawn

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


type Size = str | tuple[float, float]

STEPS_IN_PRINT = 240
SMALLEST_FONT = 7  # points
PAPERS = {"paper": Paper((6.5, 3.8), 10), "slide": Paper((13.333, 7.5), 22)}


def plot(
    analysis: Analysis[Any] | Comparison,
    show: str | None = None,
    *,
    level: float = 0.95,
    hdi: bool = False,
    size: Size = "paper",
    xlim: tuple[float, float] | None = None,
    m: int | None = None,
    others: Mapping[str, Analysis[Any]] = {},
) -> "ggplot":
    """The app's figure as a `ggplot`.

    `show` is one of `analysis.parameters` (by default the first), "next_y", "next_mean" (of `m`),
    "width" (of the interval, against n) or, when both parameters are unknown, "joint".
    A `Comparison` shows a parameter or "difference".
    `others` are up to four more analyses, by name. `size` is "paper", "slide" or inches.
    """
    instance("analysis", analysis, Analysis, Comparison)
    paper, credible = _paper(size), Credible(probability("level", level), hdi)
    if len(others) > len(PIN_STYLES):
        raise InputError("others", f"must be at most {len(PIN_STYLES)}")
    if others and isinstance(analysis, Comparison):
        raise InputError("others", "can be drawn beside one group, and not beside a Comparison")
    show = show or ("mu" if isinstance(analysis, Comparison) else analysis.parameters[0])
    figure_in = partial(_figure, analysis, show, credible, m, others)
    figure = figure_in(paper.viewport)
    if xlim is not None:
        window = _zoomed(figure.axes.window, xlim, show)
        figure = figure_in(paper.viewport._replace(held=window, locked=True))
    return paper.draw(figure)


def _pair(argument: str, given: Any, wanted: str) -> tuple[float, float]:
    numbers = floats(argument, given)
    if numbers.shape != (2,):
        raise InputError(argument, f"must be {wanted}")
    return finite(argument, numbers[0]), finite(argument, numbers[1])


def _zoomed(window: Window, xlim: tuple[float, float], show: str) -> Window:
    left, right = _pair("xlim", xlim, "two numbers")
    if show == "width":
        raise InputError("xlim", "cannot be set for the width, whose axis follows n")
    if not can_be_drawn(left, right):
        raise InputError("xlim", "must be a lower end and then a higher one")
    if left < 0 and show in QUANTITIES and QUANTITIES[show].spread_family:
        raise InputError("xlim", f"must start at 0 or above for {show}")
    return window._replace(left=left, right=right)


def _figure(
    analysis: Analysis[Any] | Comparison,
    show: str,
    credible: Credible,
    m: int | None,
    others: Mapping[str, Analysis[Any]],
    viewport: Viewport,
) -> Figure:
    if isinstance(analysis, Comparison):
        return _comparison_figure(analysis, show, credible, viewport)
    if others and show not in analysis.parameters:
        raise InputError("others", "can be drawn only over a parameter")
    if show in FUTURE:
        count = int(positive("m", m)) if show == "next_mean" else None
        return predictive_figure(analysis, credible, viewport, count)
    if show == "width":
        first, sample = analysis.parameters[0], analysis.sample
        return width_figure(analysis, sample, first, credible, viewport)
    if show == "joint" and isinstance(analysis, JointAnalysis):
        return joint_figure(analysis.prior, analysis.posterior, credible.level, viewport)
    if show not in analysis.parameters:
        raise InputError("show", f"must be next_y or one of {analysis.parameters}, not {show!r}")
    update = Update.of(analysis, show)
    pins = [
        Pin(name, style, other.posterior_of(show), other.prior_of(show)).drawable()
        for (name, other), style in zip(others.items(), PIN_STYLES, strict=False)
    ]
    return update_figure(update, credible, viewport, Extras(pins=pins))


def _paper(size: Size) -> Paper:
    wanted = f"one of {', '.join(PAPERS)}, or a width from 3 to 25 inches and a height from 2 to 25"
    if isinstance(size, str):
        if size not in PAPERS:
            raise InputError("size", f"must be {wanted}, not {size!r}")
        return PAPERS[size]
    width, height = _pair("size", size, wanted)
    if not (3 <= width <= 25 and 2 <= height <= 25):  # plotnine saves none larger
        raise InputError("size", f"must be {wanted}, not {size!r}")
    return Paper((width, height), max(SMALLEST_FONT, min(1.6 * width, 2.7 * height)))


def _comparison_figure(both: Comparison, show: str, credible: Credible, view: Viewport) -> Figure:
    if show == "difference":
        return difference_figure(both.difference, credible, view, ("first", "second"))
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
    size: Size = "paper",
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
