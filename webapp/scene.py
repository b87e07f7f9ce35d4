"""What is on show: a state, with the lessons that are running applied to it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from conjugate import Analysis, Distribution, Normal
from conjugate.digits import rounded
from conjugate.distribution import Peak
from conjugate.stream import Stream
from plots.figure import Figure, Viewport
from plots.update import Extras, update_figure

from . import simulation
from .datasets import DATASETS
from .lessons.pins import pin_names
from .own_data import OwnData
from .state import State

FADING = 4
MOST_DOTS = 40


@dataclass(frozen=True)
class Scene:
    state: State
    loaded: OwnData | None = None
    """The file that this tab holds, whether or not it is in use."""

    @property
    def hidden(self) -> bool:
        return self.state.on("hide")

    @cached_property
    def data(self) -> OwnData | None:
        """The raw data behind n, ȳ and s, if we have them."""
        state = self.state
        if state.source in DATASETS:
            return DATASETS[state.source].data
        in_use = state.source == "file" and self.loaded and self.loaded.sample == state.sample
        return self.loaded if in_use else None

    @cached_property
    def panels(self) -> tuple[str, ...]:
        common = ("summary", "working", "predict", "steps", "ask", *self.state.model.panels)
        return (*common, "data") if self.data or self.state.source == "simulated" else common

    @cached_property
    def panel(self) -> str:
        wanted = self.state.words.get("panel", "summary")
        return wanted if wanted in self.panels else "summary"

    @cached_property
    def stream(self) -> Stream:
        state = self.state
        if self.data and self.data.detail:
            return self.data.detail[0]
        if state.source == "simulated":
            return state.simulated
        return simulation.matching(replace(state.sample, sd=state.noise), state.seed)

    @cached_property
    def step(self) -> int | None:
        """How many observations have arrived, while they are taken one at a time."""
        if self.panel != "steps":
            return None
        return self.stream.up_to(int(self.state.numbers.get("step", 0))).n

    def after(self, n: int) -> Analysis[Any]:
        return self.state.analysis.with_data(self.stream.up_to(n))

    @cached_property
    def analysis(self) -> Analysis[Any]:
        """The analysis on the main plot."""
        if self.step is None:
            return self.state.analysis
        return self.after(self.step - 1).then(self.stream.newest(self.step))

    @cached_property
    def posterior(self) -> Distribution:
        whole = self.state.analysis if self.step is None else self.after(self.step)
        return whole.posterior_of(self.state.parameter)

    @cached_property
    def _landmark(self) -> Peak:
        """The likelihood's peak or else the prior's: a start that gives no posterior away."""
        analysis = self.state.analysis
        for curve in (analysis.likelihood_of, analysis.prior_curve):
            if (shape := curve(self.state.parameter)) and shape.peaks:
                return shape.peaks[0]
        return Peak(1.0, 1.0)

    @cached_property
    def threshold(self) -> float | None:
        if self.panel != "ask":
            return None
        if "threshold" in self.state.numbers:
            return self.state.numbers["threshold"]
        at, width = self._landmark
        return rounded(at if self.state.parameter == "mu" else at or width, 10 * width, least=2)

    @property
    def guess(self) -> Normal | None:
        numbers = self.state.numbers
        if "guess" not in numbers:
            return None
        return Normal(mean=numbers["guess"], sd=numbers.get("guess_sd") or self._landmark.width)

    def main_figure(self, viewport: Viewport) -> Figure:
        state = self.state
        extras = Extras(
            hidden=self.hidden,
            handles=self.step is None,
            guess=self.guess,
            pins=self._pins(),
            threshold=self.threshold,
        )
        if self.step is not None:
            extras = self._with_history(extras, self.step)
        return update_figure(self.analysis, state.parameter, state.credible, viewport, extras)

    @cached_property
    def pin_names(self) -> dict[str, str]:
        return pin_names(self.state)

    def _pins(self) -> list[tuple[str, Distribution]]:
        state = self.state
        pins = [
            (self.pin_names[key], pin.analysis.posterior_of(state.parameter))
            for key, pin in state.pins.items()
        ]
        secret = self.posterior if self.hidden else None
        return [(f"pinned: {name}", pin) for name, pin in pins if pin.proper and pin != secret]

    def _with_history(self, extras: Extras, step: int) -> Extras:
        def posteriors(*counts: int) -> list[Distribution]:
            found = (self.after(n).posterior_of(self.state.parameter) for n in counts)
            return [posterior for posterior in found if posterior.proper]

        seen = self.stream.values[max(step - MOST_DOTS, 0) : step].tolist()
        extras = extras._replace(
            name=f"Posterior after {step}",
            fading=posteriors(*range(step - 2, max(step - 2 - FADING, -1), -1)),
            observations=seen if self.state.parameter == "mu" else (),
        )
        if self.hidden:
            return extras
        # The axes hold for ten observations, then until there are a hundred, and so on.
        horizon = 10 ** len(str(max(step - 1, 1)))
        return extras._replace(framed_on=posteriors(horizon, horizon // 10 * (horizon > 10)))
