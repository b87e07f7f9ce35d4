"""The probability above a threshold, before and after the data, and the evidence for it."""

from conjugate import Distribution
from conjugate.digits import figures, from_log, percent, short
from conjugate.quantities import QUANTITIES

from ..scene import Scene
from ..text import paragraphs, table

HINT = '<p class="gloss">Drag the top of the line to move c.</p>'


def html(scene: Scene) -> str:
    state, analysis, c = scene.state, scene.state.analysis, scene.threshold
    assert c is not None
    symbol, value = QUANTITIES[state.parameter].symbol, short(c, 15)

    def row(distribution: Distribution) -> list[str]:
        if not distribution.proper:
            return ["improper"] * 2
        return [percent(distribution.tail(c, upper)) for upper in (True, False)]

    rows = [
        ("prior", "Before the data", row(analysis.prior_of(state.parameter))),
        ("posterior", "After the data", ["?"] * 2 if scene.hidden else row(scene.posterior)),
    ]
    titles = [f"P({symbol} &gt; {value})", f"P({symbol} ≤ {value})"]
    notes = [] if scene.hidden else [_bayes_factor(scene, c, f"{symbol} = {value}")]
    if analysis.has_marginal_likelihood and not scene.hidden:
        sd = state.sample.sd  # it counts here even in a model with no slider for it
        given = "" if sd is None else f" of data with s = {short(sd, 4)}"
        evidence = figures(analysis.log_marginal_likelihood(), 5)
        notes.append(f"Log marginal likelihood{given}: {evidence}.")
    return f"<div>{table(titles, rows)}{HINT}</div><div>{paragraphs(*notes)}</div>"


def _bayes_factor(scene: Scene, c: float, claim: str) -> str:
    analysis, parameter = scene.state.analysis, scene.state.parameter
    if not analysis.prior.proper:
        return "A Bayes factor needs a proper prior."
    if analysis.has_nuisance:
        return f"There is no Bayes factor for {claim}: the other parameter would need a prior too."
    if not analysis.has_bayes_factor(parameter, c):
        return f"There is no Bayes factor for {claim}, which the prior rules out."
    log_factor = analysis.log_bayes_factor(parameter, c)
    sides = "this one value over the prior’s range", "the prior’s range over this one value"
    return (
        f"Bayes factor for {claim}: <b>{from_log(log_factor)}</b>. "
        f"The data favour {sides[log_factor < 0]} by {from_log(abs(log_factor))} to 1."
    )
