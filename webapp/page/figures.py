"""A scene's two plots: the main one, and the open tab's."""

from dataclasses import replace

from conjugate import Distribution
from conjugate.quantities import FUTURE
from plots.difference import Asked
from plots.figure import Figure, Viewport, Window
from plots.predictive import predictive_figure
from plots.update import Extras, Update, update_figure

from ..link.edits.plot import can_grab
from ..link.sweeps import kind_drawn, swept_input
from .groups import difference_plot
from .guess import guessed_curve
from .panels import compare, open_panel
from .pins import drawn_pins
from .request import Held
from .scene import Answer, Progress, Scene

FADING = 4
MOST_DOTS, FIRST_HORIZON = 40, 10


def figure_of(scene: Scene, plot: str, viewport: Viewport) -> Figure | None:
    panel, viewport = open_panel(scene), viewport._replace(scenario=scene.state.scenario)
    if plot == "main":
        figure: Figure | None = main_figure(scene, viewport)
        of_one = bool(scene.progress) or scene.future in FUTURE
    else:
        figure, of_one = panel.figure(scene, viewport), panel.one_group
        of_one |= panel.name == "compare" and compare.is_of_one_group(scene)
    if figure and of_one and scene.state.second:
        title = f"{figure.axes.x_title} ({scene.state.group_names[0]} alone)"
        return replace(figure, axes=figure.axes._replace(x_title=title))
    return figure


def holding(scene: Scene, plot: str, window: Window) -> Held:
    """For the page to send back, so that the axes can hold still."""
    return Held(_subject(scene, plot), scene.answer is not None, window)


def held_window(scene: Scene, plot: str, held: Held | None) -> Window | None:
    """Revealing keeps the window. Hiding does not: that window was fitted to the answer."""
    if not held or held.subject != _subject(scene, plot) or (held.answered and not scene.answer):
        return None
    return held.window


def _subject(scene: Scene, plot: str) -> str:
    state = scene.state
    tab = open_panel(scene).name if plot == "panel" or scene.progress else ""
    quantity = (scene.future if plot == "main" else None) or state.parameter
    if tab == "compare":
        tab += f" {kind_drawn(state)} {swept_input(state)} {state.compared}"
    return f"{state.model.name} {quantity} {tab}"


def main_figure(scene: Scene, viewport: Viewport) -> Figure:
    state, answer, progress = scene.state, scene.answer, scene.progress
    event = state.event if state.asking else None
    is_reversed = bool(event and state.upper is not None and state.upper < event.high)
    if answer and event and scene.future == "difference":
        asked = Asked(event, is_reversed, scene.question.prior_of("difference"))
        return difference_plot(scene, answer, viewport, asked)
    if answer and scene.future:
        m = state.m if scene.future == "next_mean" else None
        return predictive_figure(
            answer.analysis, state.credible, viewport, m, event, is_reversed, "se" in state.sliders
        )
    extras = Extras(
        handles=can_grab(state) and not progress,
        hint=state.hint and bool(answer),
        guess=guessed_curve(state),
        pins=drawn_pins(scene),
        name=state.name or "Posterior",
        event=None if state.about else event,
        reversed_ends=is_reversed,
        with_room=scene.with_room,
    )
    if scene.question.second and not progress:
        second = scene.question.second.curves
        if answer and answer.second:
            second = Update.of(answer.second, state.parameter)
        extras = extras._replace(second=second, groups=state.group_names, pins=())
    if progress and state.parameter == "mu":
        stream, seen, _ = progress
        extras = extras._replace(
            observations=stream.values[0 if seen <= MOST_DOTS else seen - 1 : seen].tolist(),
            room_for=stream.values[:FIRST_HORIZON].tolist() if seen <= FIRST_HORIZON else (),
        )
    if progress and answer:
        extras = _with_history(extras, answer, progress, state.parameter)
    curves = answer.curves if answer else scene.question.curves
    if progress and progress.seen > 1:
        name = curves.likelihood_name.replace("(scaled)", "(newest, scaled)")
        curves = curves._replace(likelihood_name=name)
    if state.last_curve:
        likelihood = curves.likelihood if state.last_curve == "likelihood" else None
        curves, extras = curves._replace(posterior=None, likelihood=likelihood), Extras()
    return update_figure(curves, state.credible, viewport, extras)


def _with_history(extras: Extras, answer: Answer, progress: Progress, parameter: str) -> Extras:
    stream, seen, newest = progress

    def posteriors_after(*counts: int) -> list[Distribution]:
        analyses = (answer.analysis.with_data(stream.up_to(n)) for n in counts)
        posteriors = (analysis.posterior_of(parameter) for analysis in analyses)
        return [posterior for posterior in posteriors if posterior.proper]

    earlier = seen - newest.n
    # The axes hold for ten observations, then until there are a hundred, and so on.
    horizon = 10 ** len(str(max(seen - 1, 1)))
    return extras._replace(
        name=f"{extras.name} after {seen}",
        prior_name=f"Prior (after {earlier})" if earlier else "Prior",
        fading=posteriors_after(*range(seen - 2, max(seen - 2 - FADING, -1), -1)),
        framed_on=posteriors_after(horizon, horizon // 10 if horizon > 10 else 0),
    )
