"""Prior, likelihood and posterior side by side, and how the two sides are weighed."""

from typing import Any

from conjugate import Analysis, Distribution, Normal
from conjugate.digits import located, percent, short
from conjugate.quantities import QUANTITIES

from ..lessons.belief import prior_on_sigma
from ..scene import Scene
from ..text import mean_text, paragraphs, sd_text, table, wide
from .data import offer

CONFLICT = 0.005  # the prior's probability of data at least this far out, on that side


def html(scene: Scene) -> str:
    state, analysis = scene.state, scene.state.analysis
    worth = analysis.prior_worth(state.parameter)
    notes = [
        f"The prior is worth {short(worth, 3)} observation{'s' * (short(worth, 3) != '1')}.",
        *_conflicts(analysis),
        prior_on_sigma(state) if state.parameter != "mu" else "",
    ]
    weights = "" if scene.hidden else _weights(analysis, state.parameter)
    notes_html = f"<div>{weights}{paragraphs(*notes)}{offer(scene)}</div>"
    return wide("Summary table", _table(scene)) + notes_html


def _table(scene: Scene) -> str:
    state, analysis = scene.state, scene.state.analysis
    name, columns = state.parameter, state.model.columns(analysis)

    def row(distribution: Distribution, parameters: list[float]) -> list[str]:
        own = [column.text(v) for column, v in zip(columns, parameters, strict=True)]
        if not distribution.proper:
            return ["", "", *own, "improper"]
        interval = str(state.credible.of(distribution))
        return [mean_text(distribution), sd_text(distribution), *own, interval]

    likelihood = analysis.likelihood_of(name)
    added = [f"+{column.text(column.from_data)}" for column in columns]
    if isinstance(likelihood, Normal):
        middle = [mean_text(likelihood), sd_text(likelihood), *added, ""]
    elif likelihood and likelihood.peaks:
        middle = ["", "", *added, f"peak at {located(*likelihood.peaks[0])}"]
    else:
        middle = ["", "", *added, "no peak" if analysis.sample.n else "no data"]
    if scene.hidden:
        last = ["?"] * len(middle)
    else:
        last = row(scene.posterior, [column.posterior for column in columns])
    of = f" of {QUANTITIES[name].symbol}" if len(analysis.parameters) > 1 else ""
    interval = str(state.credible) if state.credible.hdi else f"{state.credible} interval"
    return table(
        [f"mean{of}", "sd", *(column.title for column in columns), interval],
        [
            ("prior", "Prior", row(analysis.prior_of(name), [column.prior for column in columns])),
            ("likelihood", "Likelihood", middle),
            ("posterior", "Posterior", last),
        ],
    )


def _weights(analysis: Analysis[Any], parameter: str) -> str:
    if not analysis.posterior.proper:
        return ""
    share = analysis.data_weight(parameter)
    what = "posterior mean" if parameter == "mu" else "estimate of σ², rate ÷ shape"
    if share == 0 or not analysis.prior.proper:
        data, prior = f"{share:.0%}", f"{1 - share:.0%}"
    else:
        data, prior = (
            percent(p, 2) if min(p, 1 - p) < 0.01 else f"{p:.0%}" for p in (share, 1 - share)
        )
    return (
        f'<p>Weight in the {what}</p><div class="weights"><b class="likelihood">data {data}</b>'
        f'<span><i style="width:{share:.1%}"></i></span><b class="prior">prior {prior}</b></div>'
    )


def _conflicts(analysis: Analysis[Any]) -> list[str]:
    sentences = []
    for statistic, high, tail, sds in analysis.surprises():
        if tail >= CONFLICT:
            continue
        if sds:
            how = f"ȳ is {short(sds, 2)} sds from what the prior predicts"
        elif statistic == "mean":
            how = f"ȳ is far {'above' if high else 'below'} what the prior predicts"
        else:
            how = f"the data vary far {'more' if high else 'less'} than the prior predicts"
        sentences.append(f"<b>Prior and data disagree:</b> {how}.")
    return sentences
