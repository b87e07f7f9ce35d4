"""A request in, everything the page shows out. This is the whole of the server's live work."""

from html import escape
from typing import Any

from plots.figure import Figure, Viewport
from plots.svg import to_svg

from .examples import example_shown
from .headline import headline
from .keys import MOST_PINS
from .lessons.belief import belief_result, starting_belief
from .lessons.grab import grabbed
from .lessons.guess import verdict
from .lessons.pins import pin_list
from .lessons.practice import practice_view
from .panels import PANELS
from .panels.data import back_to_file, source_line
from .request import Request
from .scene import Scene
from .sliders import inputs_of, sliders
from .state import Link, State, read_state


def subject_of(scene: Scene, plot: str) -> str:
    """What a plot shows; its window is only held while this stays the same."""
    state = scene.state
    subject = f"{state.model.name} {state.parameter} {scene.step is not None};"
    return subject + f"{scene.panel};" * (plot == "panel") + "hidden" * scene.hidden


def figure_of(scene: Scene, plot: str, viewport: Viewport) -> Figure | None:
    if plot == "main":
        return scene.main_figure(viewport)
    return PANELS[scene.panel].figure(scene, viewport)


def view(request: Request) -> dict[str, Any]:
    """`parts` is HTML by place; `flags` show, press and disable controls; `set` mends the link."""
    scene = _scene(request)
    state = scene.state
    reply: dict[str, Any] = {
        "set": _as_read(request, state),
        "problems": state.problems,
        "example": example_shown(state.link),
    }
    if request.grab or not request.still:
        reply["sliders"] = sliders(state)
    if "practice" in state.words:
        parts, flags = practice_view(state)
        return reply | {"parts": parts, "flags": flags, "held": {}}
    parts, flags, held = _parts(scene), _flags(scene), {}
    for plot in ("main", "panel"):
        subject = subject_of(scene, plot)
        figure = figure_of(scene, plot, request.viewport(plot, subject))
        parts[f"{plot}-plot"] = to_svg(figure) if figure else ""
        if figure:
            held[plot] = (subject, figure.axes.window)
            flags.append(f"{plot}-plot")
    if scene.step is not None:
        stream, step = scene.stream, scene.step
        back, on = stream.up_to(step - 1).n, stream.after(step)
        reply["steps"] = {"at": step, "back": back, "next": on, "total": stream.n}
    return reply | {"parts": parts, "flags": flags, "held": held}


def _scene(request: Request) -> Scene:
    link = request.link
    if (grab := request.grab) and "main" in request.held:
        changes = grabbed(read_state(link, request.last_good), grab, request.held["main"][1])
        link = link | {key: text for key, text in changes.items() if key not in grab.overruled}
        link = {key: text for key, text in link.items() if text or key not in changes}
    state = read_state(link, request.last_good)
    scene = Scene(state, request.data)
    if scene.threshold is not None:
        state.put({"threshold": scene.threshold})
    if state.on("belief"):
        state.put(starting_belief(state))
    return scene


def _as_read(request: Request, state: State) -> Link:
    """All of the link that was drawn, since an earlier reply may have changed any key meanwhile.

    A bad value that is being typed is left as it is. An empty value removes its key.
    """
    whole = dict.fromkeys(request.link, "") | state.link
    typing = state.problems.keys() & request.last_good.keys()
    return {key: text for key, text in whole.items() if key not in typing}


def _parts(scene: Scene) -> dict[str, str]:
    state = scene.state
    prior, data = state.model.statements(state.numbers, state.reference)
    return {
        "headline": headline(scene),
        "prior-statement": prior,
        "data-statement": data,
        "source": source_line(scene),
        "back-to-file": back_to_file(scene),
        "panel": PANELS[scene.panel].html(scene),
        "pins": pin_list(state, scene.pin_names),
        "verdict": verdict(scene),
        "belief": belief_result(state) if state.on("belief") else "",
        "title": escape(state.words.get("title", "")),
    }


def _flags(scene: Scene) -> list[str]:
    state, model = scene.state, scene.state.model
    finished = scene.posterior.proper and not scene.hidden and scene.step is None
    switches = {
        "hidden": scene.hidden,
        "guessing": scene.hidden or scene.guess,
        "present": state.on("present"),
        "belief": state.on("belief"),
        "no-panel": "panel" not in state.words,
        "sourced": state.source,
        "reference": state.reference,
        "simulated": state.source == "simulated",
        "hdi": state.credible.hdi,
        "equal-tailed": not state.credible.hdi,
        "pinned": state.pins,
        "cannot-pin": len(state.pins) >= MOST_PINS or not finished,
        "no-s": state.numbers["n"] < 2,
        "several": len(model.parameters) > 1,
    }
    return [
        "explore",
        f"model-{model.name}",
        f"panel-{scene.panel}",
        f"show-{state.parameter}",
        f"level-{state.credible.level}",
        *(name for name, on in switches.items() if on),
        *(f"has-{name}" for name in (*inputs_of(state), *scene.panels)),
        *(f"can-show-{name}" for name in model.parameters),
        *(f"believe-{name}" for name in model.beliefs),
    ]
