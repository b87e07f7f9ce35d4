"""Contours of the joint prior and posterior of μ and σ."""

import numpy as np

from conjugate import NormalGamma, RootInverseGamma
from conjugate.digits import level_percent, located
from conjugate.distribution import refuse_improper

from .axes import axes_for
from .figure import Area, Axes, Figure, Line, Mark, Viewport, Window
from .framing import BULK_TAIL
from .labels import Name, place_names
from .outlines import Box, Rings
from .windows import Fit, choose, padded

INNER_LEVEL = 0.5
BULK = 0.95  # the window holds this contour, whichever are drawn
SHORTEST_TAIL, LONGEST_TAIL = 8, 30  # where σ's tail may be cut, in multiples of its peak


@np.errstate(all="ignore")
def joint_figure(
    prior: NormalGamma, posterior: NormalGamma | None, level: float, viewport: Viewport
) -> Figure:
    candidates = {"prior": prior, "posterior": posterior}
    beliefs = {role: belief for role, belief in candidates.items() if belief and belief.proper}
    if not beliefs:
        refuse_improper()
    levels = sorted({INNER_LEVEL, level})
    rings = {role: [Line(role, *b.contour(p)) for p in levels] for role, b in beliefs.items()}
    window = choose(viewport, lambda: _fit(beliefs, rings, level))
    held = " and ".join(map(level_percent, levels))
    across, up = (viewport.scenario.with_unit(symbol, "mu") for symbol in "μσ")
    titles = (
        f"{across}; contours of {held}"
        if viewport.scenario.unit
        else f"μ (the contours hold {held})",
        up,
    )
    axes = axes_for(window, viewport[:2], titles)
    rings = {role: [_within_reach(ring, window) for ring in rings[role]] for role in rings}
    marks: list[Mark] = [Area(*ring[:3]) for ring in rings.get("posterior", ())]
    marks += [ring for role in rings for ring in rings[role]]
    labels = place_names([_name(rings[role], axes) for role in reversed(rings)], axes)
    alt = f"Contours of μ and σ holding {held}."
    for role, belief in beliefs.items():
        sigma = _likeliest_sigma(belief)
        mu_text = located(belief.mean, sigma / belief.n**0.5)
        sigma_text = located(sigma, sigma / (belief.shape + 1) ** 0.5)
        alt += f" The {role} peaks at μ = {mu_text}, σ = {sigma_text}."
    return Figure(axes, (*marks, *labels), alt)


def _within_reach(ring: Line, window: Window) -> Line:
    """Pull in points far outside the window: a renderer would spend for ever on their dashes."""
    across, up = 20 * window.width, 20 * window.height
    x = np.minimum(np.maximum(ring.x, window.left - across), window.right + across)
    y = np.minimum(np.maximum(ring.y, window.bottom - up), window.top + up)
    return Line(ring.role, x, y)


def _likeliest_sigma(belief: NormalGamma) -> float:
    return float((belief.rate / (belief.shape + 1)) ** 0.5)


def _box(ring: Line, belief: NormalGamma) -> Window:
    """The ring's bounds, less a long tail toward large σ."""
    peak = _likeliest_sigma(belief)
    bulk = RootInverseGamma(shape=belief.shape, rate=belief.rate).cut(BULK_TAIL, upper=True)
    highest = min(max(bulk, SHORTEST_TAIL * peak), LONGEST_TAIL * peak)
    rising = slice(ring.x.size // 2)  # the right half, from the least σ to the greatest
    x, y = ring.x[rising], ring.y[rising]
    right = float(x[y <= highest].max(initial=np.interp(highest, y, x)))
    return Window(2 * belief.mean - right, right, float(y[0]), min(float(y[-1]), highest))


def _fit(beliefs: dict[str, NormalGamma], rings: dict[str, list[Line]], level: float) -> Fit:
    role = list(beliefs)[-1]
    subject = beliefs[role]
    outer = rings[role][-1] if level >= BULK else Line(role, *subject.contour(BULK))
    needed = box = _box(outer, subject)
    if role == "posterior" and "prior" in beliefs:
        prior = _box(rings["prior"][0], beliefs["prior"])
        box = Window(
            min(box.left, max(prior.left, box.left - 4 * box.width)),
            max(box.right, min(prior.right, box.right + 4 * box.width)),
            min(box.bottom, max(prior.bottom, box.bottom - 4 * box.height)),
            max(box.top, min(prior.top, box.top + 2 * box.height)),
        )
        # The prior's peak stays in view too, if it is that near.
        mu = min(max(beliefs["prior"].mean, box.left), box.right)
        sigma = min(max(_likeliest_sigma(beliefs["prior"]), box.bottom), box.top)
        left, right, bottom, top = needed
        needed = Window(min(left, mu), max(right, mu), min(bottom, sigma), max(top, sigma))
    across, up = padded(box.left, box.right, 0.25), padded(box.bottom, box.top, 0.12, True)
    return Fit.of(Window(*across, *up), needed)


def _name(rings: list[Line], axes: Axes) -> Name:
    role, outline = rings[0].role, Rings(rings, axes)
    if outline.comes_within(0, Box(0, axes.width, 0, axes.height)):
        return Name(role, role.capitalize(), outline)
    return Name(role, f"{role.capitalize()} (off the plot)", outline)
