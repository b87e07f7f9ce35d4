"""The lines above the headline: the story or, on a slide that has one, its note and its goal."""

from html import escape

from conjugate.asking import Chance

from ..link.edits.slides import deck
from ..link.goals import FORM, GUESSED, RELATIONS
from ..link.stories import filled, told
from .html import button, edit
from .scene import Scene


def story_parts(scene: Scene) -> dict[str, str]:
    state = scene.state
    text = filled(state.note, state) if state.present and state.note else told(state)
    return {
        "story-line": escape(text),
        "goal": _goal(scene) if state.present and state.goal else "",
    }


def _goal(scene: Scene) -> str:
    """The lesson has its room from the start, so that nothing moves when the goal is reached."""
    state = scene.state
    is_last = (state.slide or 0) >= len(deck(state))
    on = (
        button("Finish", edit("stop_presenting"), "primary")
        if is_last
        else button("Next step", edit("forward"), "primary")
    )
    lesson = escape(filled(state.lesson, state))
    waiting = "" if is_reached(scene) else ' class="waiting"'
    return (
        f"<div{waiting}><span>Your turn. The page will notice.</span><p><b "
        f'class="right">Done.</b> {lesson}</p>{on}</div>'
    )


def is_reached(scene: Scene) -> bool:
    state = scene.state
    if state.goal == GUESSED:
        return bool(scene.answer) and state.guess is not None
    found = FORM.fullmatch(state.goal)
    assert found
    value = _measured(scene, found[1])
    # 81 of 90 must count as 0.9, whatever the rounding.
    return value is not None and bool(RELATIONS[found[2]](float(f"{value:.12g}"), float(found[3])))


def _measured(scene: Scene, name: str) -> float | None:
    state, answer = scene.state, scene.proper_answer
    if name == "step":
        return scene.progress.seen if scene.progress else None
    if name in (*state.model.sliders, *state.sliders):
        return state.inputs.named([name])[name]
    if not answer:
        return None
    if name == "data_weight":
        return answer.analysis.data_weight(state.parameter) if answer.analysis.has_worth else None
    belief = answer.of(state.asked_about if name == "probability" else state.compared)
    belief = answer.posterior if scene.progress and name != "probability" else belief
    if not belief.proper:
        return None
    if name == "probability":
        return None if state.threshold is None else Chance.of(belief, state.event).probability
    return {"posterior_mean": belief.mean, "posterior_sd": belief.sd}.get(name)
