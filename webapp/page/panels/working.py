"""The update in symbols and numbers, with a few words on what it means."""

from html import escape
from typing import Any

from conjugate import Analysis, StudentDifference
from conjugate.digits import figures

from ...link.state import State
from ...maths.working import as_latex, as_mathml
from ...models.posteriors import posterior_statement, prior_statement
from ...wording import IMPROPER
from ..groups import group_labels
from ..html import button, paragraphs, unbroken, wide
from ..pins import pin_names
from ..scene import Answer, Scene

MEANINGS = paragraphs(
    'The <b class="prior">prior</b> is belief before the data; the '
    '<b class="likelihood">likelihood</b> is how well each value explains them. Their '
    'product, rescaled to area 1, is the <b class="posterior">posterior</b>.',
    "Constants cancel in that rescaling, so the likelihood may be drawn at any height.",
)
INTEGRATED = " An integrated likelihood averages over the other parameter’s prior."
COPY = button("Copy as LaTeX", 'data-act="copyLatex"', "link")


def _groups(scene: Scene) -> list[tuple[State, Analysis[Any] | None]]:
    state, answer = scene.state, scene.answer
    first = state, answer and answer.analysis
    return [first, (state.second, answer and answer.second)] if state.second else [first]


def _is_improper(scene: Scene) -> bool:
    return any(analysis and not analysis.posterior.proper for _, analysis in _groups(scene))


def _result(group: State, analysis: Analysis[Any] | None, digits: int) -> str:
    if not analysis:
        return ""
    claim = posterior_statement(group.model, group.inputs, analysis, digits)
    alone = ""
    if analysis.has_nuisance:
        alone = f"By itself, μ ~ {analysis.posterior_of('mu').text(digits)}. "
    return f'So <b class="posterior">{unbroken(claim + ".")}</b> {alone}'


def html(scene: Scene) -> str:
    state, answer, digits = scene.state, scene.answer, scene.state.digits
    if _is_improper(scene):
        return f"<div>{paragraphs(IMPROPER)}</div><div>{MEANINGS}</div>"
    if not state.second:
        analysis = answer and answer.analysis
        integrated = INTEGRATED if len(state.model.unknowns) > 1 and state.can_compare else ""
        others = _pins_results(scene)
        words = paragraphs(
            _result(state, analysis, digits) + COPY, *others, state.model.key + integrated
        )
        words += MEANINGS if not others and scene.question.prior_worth else ""
        maths = as_mathml(state.model, state.inputs, analysis, digits)
        if state.present and analysis and not analysis.has_worth:
            # A projector leaves the gloss out, and the first part's μₙ would pass for the answer.
            claim = unbroken(posterior_statement(state.model, state.inputs, analysis, digits))
            maths = paragraphs(f'<b class="posterior">{claim}</b>') + maths
        return wide("Working", maths) + f'<div class="gloss">{words}</div>'
    columns = []
    for label, name, (group, analysis) in zip(
        group_labels(state), state.group_names, _groups(scene), strict=True
    ):
        maths = as_mathml(group.model, group.inputs, analysis, digits)
        body = paragraphs(label) + maths + paragraphs(_result(group, analysis, digits))
        columns.append(wide(f"Working for {escape(name)}", body))
    words = paragraphs(f"{_difference(answer) if answer else ''} {COPY}", *_same_prior(state))
    return f'<div class="side-by-side">{"".join(columns)}</div><div class="gloss">{words}</div>'


def _same_prior(state: State) -> list[str]:
    """The second group's working has an n₀ that no box shows."""
    if not (state.b and state.second and "prior_worth" in state.sliders) or state.b.own_prior:
        return []
    if state.inputs.reference or state.second.inputs.sigma == state.inputs.sigma:
        return []
    return [
        f"The groups share σ₀ = {figures(state.inputs.prior_sd, 4)}. Its worth n₀ = σ²/σ₀² "
        "differs, as each has its own σ."
    ]


def _difference(answer: Answer) -> str:
    difference = answer.of("difference")
    if isinstance(difference, StudentDifference):
        return (
            "The difference δ is one t minus the other. That is not a t, and has no formula: its "
            "probabilities come from numerical integration."
        )
    each = "" if answer.analysis.has_worth else "For each pair of parts the weights multiply. "
    result = f'<b class="posterior">δ ~ {difference.text(answer.state.digits)}</b>'
    return (
        f"δ is the first mean minus the second. {each}"
        + f"The means subtract and the variances add: {result}."
    )


def _pins_results(scene: Scene) -> list[str]:
    """Of those with another prior and the same data."""
    state, sentences = scene.state, []
    for slot, name in pin_names(state).items():
        pin, analysis = state.pins[slot], scene.pins[slot].analysis
        if pin and pin.follow and analysis and analysis.posterior.proper:
            inputs = state.as_pinned(pin).inputs._replace(notations=state.inputs.notations)
            before = unbroken(prior_statement(pin.model, inputs))
            after = unbroken(posterior_statement(pin.model, inputs, analysis, state.digits))
            sentences.append(f"<b>{escape(name)}:</b> the same steps take {before} to {after}.")
    return sentences


def to_copy(scene: Scene) -> dict[str, str]:
    if _is_improper(scene):
        return {}
    blocks = [
        as_latex(group.model, group.inputs, analysis, scene.state.digits)
        for group, analysis in _groups(scene)
    ]
    return {"latex": "% The second group\n".join(blocks)}
