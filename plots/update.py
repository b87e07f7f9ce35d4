"""The main figure: prior, likelihood and posterior."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from conjugate import Analysis, Distribution, Interval, Normal, NormalMixture
from conjugate.digits import level_percent
from conjugate.distribution import Region, Shape
from conjugate.gamma import GammaPower
from conjugate.hdis_to_draw import hdis_to_draw
from conjugate.quantities import QUANTITIES

from .axes import axes_for
from .bands import span_of
from .densities import Curve, describe, dots_on_axis
from .events import ends_of, marks_with_event
from .figure import Figure, Viewport, Window
from .framing import HEADROOM, bulk_of, fit_curves
from .windows import LOOSEST, Fit, choose

ROOM_TO_GUESS = 1.62  # a normal posterior is at most √2 times as tall as the taller curve
FAINT, MOST_PRIORS_NAMED = 0.45, 2
LONGEST_INTERVAL = 20  # peak widths; beyond that an interval's bar ends in an arrow


class Credible(NamedTuple):
    """Which credible interval to show."""

    level: float = 0.95
    hdi: bool = False

    def of(self, distribution: Distribution) -> Region:
        return _remembered(self, distribution)

    def _find(self, distribution: Distribution) -> Region:
        find = distribution.hdi if self.hdi else distribution.credible_interval
        return find(self.level)

    def _find_to_draw(self, distribution: Distribution) -> Region:
        if self.hdi and isinstance(distribution, GammaPower):
            return distribution.hdi_to_draw(self.level)
        return self._find(distribution)

    def to_draw[Place](
        self, beliefs: dict[Place, Distribution], printed: Place | None = None
    ) -> dict[Place, Region]:
        """By place along a band. An HDI is only as near as a picture can show.

        The one at `printed` is exact, as it is also given in figures.
        """
        found = {printed: self.of(beliefs[printed])} if printed in beliefs else {}
        mixed = {
            at: belief
            for at, belief in beliefs.items()
            if self.hdi and at != printed and isinstance(belief, NormalMixture)
        }
        if mixed:
            found.update(zip(mixed, hdis_to_draw([*mixed.values()], self.level), strict=True))
        return {at: found.get(at) or self._find_to_draw(belief) for at, belief in beliefs.items()}

    @property
    def title(self) -> str:
        return str(self) if self.hdi else f"{self} interval"

    def __str__(self) -> str:
        return f"{level_percent(self.level)} HDI" if self.hdi else level_percent(self.level)


_remembered = lru_cache(maxsize=64)(Credible._find)  # the headline, table and plot all ask


class Update(NamedTuple):
    """The three curves over one parameter."""

    parameter: str
    prior: Shape | None
    likelihood: Shape | None
    likelihood_name: str
    data_weight: float
    posterior: Distribution | None
    """None while it is to be guessed."""
    is_integrated: bool = False

    @classmethod
    def of(cls, analysis: Analysis[Any], parameter: str) -> Update:
        return cls(
            parameter,
            analysis.prior_curve(parameter),
            analysis.likelihood_of(parameter),
            analysis.likelihood_name,
            analysis.data_weight(parameter) if analysis.has_worth else 1,
            analysis.posterior_of(parameter),
            analysis.has_nuisance,
        )


class Pin(NamedTuple):
    """Another posterior, or another person's."""

    name: str
    style: str
    posterior: Distribution | None
    prior: Distribution | None = None
    """Drawn faintly, in the same style."""

    def drawable(self) -> Pin:
        posterior, prior = (d if d and d.proper else None for d in (self.posterior, self.prior))
        return self._replace(posterior=posterior, prior=prior)


class Extras(NamedTuple):
    """What a lesson adds to the main figure."""

    name: str = "Posterior"
    prior_name: str = "Prior"
    handles: bool = False
    hint: bool = False
    """Whether to say that the handles can be dragged."""
    guess: Normal | None = None
    pins: Sequence[Pin] = ()
    second: Update | None = None
    groups: tuple[str, str] = ("First", "Second")
    """With a `second` group: what the two are called."""
    event: Interval | None = None
    reversed_ends: bool = False
    fading: Sequence[Distribution] = ()
    """Earlier posteriors, newest first."""
    framed_on: Sequence[Distribution] = ()
    """Frame these in place of the likelihood, the first as the subject."""
    observations: Sequence[float] = ()
    room_for: Sequence[float] = ()
    """Observations to have in view, if that leaves the curves large enough."""
    with_room: Callable[[Window], Window] | None = None
    """While the posterior is hidden: gives a window room for the right guess."""


@np.errstate(all="ignore")
def update_figure(update: Update, credible: Credible, viewport: Viewport, extras: Extras) -> Figure:
    quantity, title = QUANTITIES[update.parameter], viewport.title(update.parameter)
    curves = _curves(update, credible, extras)
    window = _window(update, curves, extras, viewport)
    axes = axes_for(window, viewport[:2], (title, "density"), 2 if extras.second else 1)
    whose = extras.groups[0] if extras.second else ""
    marks = marks_with_event(
        curves, axes, extras.event, quantity.symbol, update.posterior, extras.reversed_ends, whose
    )
    if seen := _dots(extras.observations, window):
        marks.append(dots_on_axis(np.array(seen), axes))
    alt = describe(f"Densities over {title}.", curves, viewport)
    if update.posterior is None:
        alt += " The posterior is hidden."
    return Figure(axes, tuple(marks), alt)


def _dots(observations: Sequence[float], window: Window) -> list[float]:
    """All of them, or else the newest alone: just those in view would misplace their mean."""
    in_view = [y for y in observations if window.left <= y <= window.right]
    if len(in_view) == len(observations):
        return in_view
    return [y for y in observations[-1:] if y in in_view]


def _curves(update: Update, credible: Credible, extras: Extras) -> list[Curve]:
    prior, likelihood, posterior = update.prior, update.likelihood, update.posterior
    tail = extras.event
    curves = []
    if extras.second:
        curves = _group_curves(update, extras.second, credible, extras)
    elif posterior and posterior.proper:
        interval = credible.of(posterior)
        bar = (interval, str(credible))
        curve = Curve("posterior", posterior, extras.name, tail or interval, bar)
        curves.append(curve._replace(bar_text=credible.title) if tail else curve)
    if likelihood and not extras.second:
        name = update.likelihood_name
        term = "integrated" if update.is_integrated else ""
        curves.append(Curve("likelihood", likelihood, name, handle=extras.handles, term=term))
    if prior:
        name, shaded = (extras.prior_name, tail) if prior.proper else ("Prior (improper)", None)
        if extras.second and extras.second.prior != prior:
            name = f"{extras.groups[0]}: {name.lower()}"
        handle = extras.handles and not isinstance(prior, NormalMixture)  # no one peak is its own
        curves.append(Curve("prior", prior, name, shaded, handle=handle, hint=extras.hint))
    if extras.guess:
        curves.append(Curve("guess", extras.guess, "Your guess", handle=posterior is None))
    curves += pin_curves(extras.pins)
    return curves + [
        Curve("ghost", earlier, opacity=0.8 * 0.65**age)
        for age, earlier in enumerate(extras.fading)
    ]


def _group_curves(first: Update, second: Update, credible: Credible, extras: Extras) -> list[Curve]:
    """The two posteriors or, until they are shown, the two likelihoods."""
    curves, (name, other) = [], extras.groups
    for role, group, called in (("posterior", first, name), ("second", second, other)):
        if group.posterior and group.posterior.proper:
            interval = credible.of(group.posterior)
            asked = extras.event if group is first else None
            shaded = asked if extras.event else interval
            bar, text = (interval, str(credible)), credible.title if extras.event else ""
            curves.append(Curve(role, group.posterior, called, shaded, bar, bar_text=text))
        elif group.likelihood:
            style = "" if group is first else "second-likelihood"
            curves.append(
                Curve("likelihood", group.likelihood, f"{called}: likelihood", style=style)
            )
    if second.prior and second.prior != first.prior:
        curves.append(
            Curve("prior", second.prior, f"{other}: prior", opacity=FAINT, style="second")
        )
    return curves


def pin_curves(pins: Sequence[Pin]) -> list[Curve]:
    curves = [Curve("ghost", p.posterior, p.name, style=p.style) for p in pins if p.posterior]
    for name, style, posterior, prior in pins:
        if prior:
            has_room = len(pins) <= MOST_PRIORS_NAMED or not posterior
            name = f"{name.removeprefix('pinned: ')}: prior" if has_room else ""
            curves.append(Curve("ghost", prior, name, opacity=FAINT, style=style, term="prior"))
    return curves


def _window(update: Update, curves: list[Curve], extras: Extras, viewport: Viewport) -> Window:
    at_rest = not (viewport.held and (viewport.still or viewport.released))
    with_room = extras.with_room
    if not with_room or (viewport.locked and viewport.held):
        return choose(viewport, lambda: _fit(update, curves, extras, at_rest))
    alone = _fit(update, curves, extras, with_guests=False)
    fit = Fit.of(with_room(alone.window), alone.needed)
    if at_rest and extras.pins:
        pinned = _fit(update, curves, extras, with_guests=True)
        fit = Fit.of(with_room(pinned.window), pinned.needed)._replace(size=fit.size)
    window = choose(viewport, lambda: fit)
    # Room for the guess comes in steps, so it waits for the end of a drag.
    return window if viewport.still or with_room(window) == window else fit.window


def ends_in_reach(shape: Shape, region: Region) -> list[float]:
    """Its ends, as far as they are worth room."""
    low = min(at - LONGEST_INTERVAL * width for at, width in shape.peaks)
    high = max(at + LONGEST_INTERVAL * width for at, width in shape.peaks)
    return [min(max(end, low), high) for end in span_of(region)]


def _fit(update: Update, curves: list[Curve], extras: Extras, with_guests: bool) -> Fit:
    positive = bool(QUANTITIES[update.parameter].spread_family)
    roles = ("posterior", "prior") if extras.framed_on else ("posterior", "prior", "likelihood")
    shapes = [
        *extras.framed_on,
        *(curve.shape for curve in curves if curve.role in (*roles, "second")),
    ]
    include = ends_of(extras.event)
    subject, headroom = None, HEADROOM
    if update.posterior is None:
        subject = update.likelihood if update.data_weight >= 0.5 else update.prior
        headroom = ROOM_TO_GUESS
    elif update.posterior.proper or extras.framed_on:
        subject = shapes[0]
    for curve in curves:
        if curve.bar:
            include += ends_in_reach(curve.shape, curve.bar[0])
        is_a_group = extras.second and curve.role == "likelihood" and curve.shape.proper
        if curve.shape is not subject and (curve.bar or is_a_group):
            include += bulk_of(curve.shape)
    fit = alone = fit_curves(subject, shapes, positive, include, headroom)
    if with_guests and extras.room_for:
        wider = fit_curves(subject, shapes, positive, [*include, *extras.room_for], headroom)
        if wider.window.width <= LOOSEST * alone.window.width:
            fit, include = wider, [*include, *extras.room_for]
    guests: list[Shape] = [curve.shape for curve in pin_curves(extras.pins)]
    if extras.guess and update.posterior:  # placing a guess must not move the axes
        guests.append(extras.guess)
    for guest in guests if with_guests else ():
        wider = fit_curves(subject, [*shapes, guest], positive, include, headroom)
        if wider.window.width <= LOOSEST * alone.window.width:  # further off, it gets an arrow
            fit, shapes = wider, [*shapes, guest]
    return fit._replace(size=alone.size)
