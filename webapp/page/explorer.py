"""The explorer's changing parts, and the flags that show, press and disable its controls."""

from functools import cache, lru_cache
from html import escape
from itertools import compress

from conjugate.quantities import FUTURE

from ..link.edits.boxes import doubts_of
from ..link.edits.plot import can_pin
from ..link.edits.prior import can_use_posterior
from ..link.edits.scenario import can_share_values
from ..link.homework import why_no_homework
from ..link.keys import PINS
from ..link.sources import file_column
from ..models import MIXTURES, Inputs, Model
from ..models.abilities import Believable
from ..models.inputs import PRIOR_NAMES
from ..models.notations import NOTATIONS
from .belief import belief_result
from .groups import first_group_only, whose_sliders
from .guess import verdict
from .headline import headline
from .html import button, edit
from .panels import offered_panels, open_panel
from .pins import pin_list
from .scene import Scene
from .story import story_parts

PRIORS = frozenset(PRIOR_NAMES)


def explorer_parts(scene: Scene) -> dict[str, str]:
    state = scene.state
    return {
        **story_parts(scene),
        **whose_sliders(state),
        "headline": headline(scene),
        "prior-statement": "<br>".join(state.model.prior_statements(state.inputs)),
        "data-statement": state.model.data_statement(state.inputs),
        "source": _source_line(scene),
        "back-to-file": _back_to_file(scene),
        "second-source": _second_line(scene),
        "pins": pin_list(state),
        "verdict": verdict(scene),
        "belief": belief_result(scene) if state.belief else "",
        "title": escape(state.title),
    }


def tab_parts(scene: Scene) -> dict[str, str]:
    panel = open_panel(scene)
    lead = first_group_only(scene.state) if panel.one_group else ""
    return panel.parts(scene) | {"panel": lead + panel.html(scene)}


def _second_line(scene: Scene) -> str:
    state = scene.state
    if not (state.b and state.second):
        return "set aside: comparing groups needs μ unknown" if state.b else ""
    words = [f"<b>{escape(state.b.name)}</b>"] if state.b.name else []
    if state.source and not (state.simulated or state.b.source):
        words.append("<b>not from those data</b>")
    if state.second.assumes_n:
        words.append("<b>n and s assumed</b>")
    words.append("with its own prior" if state.b.own_prior else "with the same prior")
    if state.b.own_prior and state.second.inputs.reference:
        words.append("the reference one")
    return ", ".join(words)


def _source_line(scene: Scene) -> str:
    name = f"<b>{escape(scene.state.group)}</b>" if scene.state.group else ""
    return ", ".join(filter(None, (name, _origin(scene))))


def _origin(scene: Scene) -> str:
    if scene.column:
        return f"from <b>{escape(scene.column.name)}</b>"
    if not scene.state.inputs.n and "se" in scene.state.inputs.notations:
        return "none yet: <b>enter an estimate</b>"
    if scene.state.simulated:
        return "<b>simulated</b>"
    if scene.state.assumes_n:
        return "from an estimate, so <b>n and s are assumed</b>. For another n, s is se × √n."
    return "from a file’s summary" if scene.state.source else ""


def _back_to_file(scene: Scene) -> str:
    file = scene.state.file
    if not file or file_column(scene.state):
        return ""
    return button(f"Use {escape(file.name)}", edit("return_to_file"), "link")


@cache
def _notation_flags(model: Model, chosen: tuple[str, ...]) -> list[str]:
    inputs = Inputs(notations=chosen)
    usual = [name for name in model.sliders if name in NOTATIONS]
    return [f for of in usual for f in (f"notation-of-{of}", f"in-{inputs.notation_of(of).name}")]


@lru_cache(maxsize=256)
def _prefixed(prefix: str, *names: str) -> list[str]:
    return [f"{prefix}-{name}" for name in names]


def explorer_flags(scene: Scene) -> list[str]:
    state, model, panel = scene.state, scene.state.model, open_panel(scene)
    beliefs = model.beliefs if isinstance(model, Believable) else ()
    shown = state.sliders_shown
    switches = {
        "hidden": not scene.answer,
        "guessing": not scene.answer or state.guess is not None,
        "present": state.present and state.embed is None,
        "embed": state.embed is not None,
        "told": state.story or (state.present and state.note),
        "noted": state.present and state.note,
        "goal": state.present and state.goal,
        "goal-of-steps": state.present and "step" in state.goal,
        "editing": state.editing and not state.present,
        "early": state.last_curve,
        "sets-homework": not why_no_homework(state),
        "learning": state.present and state.learn,
        "no-sidebar": state.present and (state.no_sidebar or not shown),
        "sidebar-off": state.no_sidebar,
        "no-prior-slider": PRIORS.isdisjoint(shown),
        "no-data-slider": PRIORS.issuperset(shown),
        "small-file": can_share_values(state),
        "values-listed": state.source == "values",
        "believable": beliefs,
        "belief": beliefs and state.belief,
        "no-panel": not state.panel,
        "sourced": state.source,
        "shows-data": panel.name == "data" or (panel.name == "compare" and state.has_own_data),
        "reference": state.inputs.reference,
        "simulated": state.simulated,
        "mixable": model.name in MIXTURES and state.inputs.mix_weight is None,
        "mixed": state.inputs.mix_weight is not None,
        "cannot-add-group": state.b or not state.can_compare,
        "second": state.b,
        "two-groups": state.second,
        "own-prior": state.b and state.b.own_prior,
        "no-second-s": state.b and state.b.inputs.n < 2,
        "named": state.name or any(state.pins),
        "pinned": any(state.pins),
        "cannot-pin": not (can_pin(state) and scene.proper_answer),
        "no-next-prior": not (scene.proper_answer and can_use_posterior(state)),
        "between": state.relation == "between",
        "has-target": panel.name == "predict" and "sigma" in model.known,
        "no-s": state.inputs.n < 2,
        "several": len(model.unknowns) > 1,
        "draws-values": panel.draws_values and state.source == "file",
    }
    return [
        "explore",
        f"model-{model.name}",
        f"panel-{panel.name}",
        f"show-{scene.future if state.asking and scene.future in FUTURE else state.parameter}",
        f"level-{state.level}",
        state.interval,
        f"digits-{state.digits}",
        f"up-to-{state.last_curve or 'posterior'}",
        f"about-{state.asked_about}",
        *_notation_flags(model, state.inputs.notations),
        *[f"{key}-in-doubt" for key in doubts_of(state)],
        *compress(switches, switches.values()),
        *_prefixed("has", *shown, *offered_panels(scene)),
        *[f"{PINS[k]}-follows" for k, pin in enumerate(state.pins) if pin and pin.follow],
        *_prefixed("can-show", *model.unknowns),
        *_prefixed("believe", *beliefs),
    ]
