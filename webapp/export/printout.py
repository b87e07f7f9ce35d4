"""An analysis as tables to read in a terminal."""

from conjugate import Distribution, MeanAnalysis
from conjugate.digits import figures, level_percent, located, short
from plots.difference import FIRST_IS_ABOVE
from plots.events import probability_text

from ..link.analyses import Beliefs
from ..link.state import State
from ..models.inputs import PRIOR_NAMES
from ..models.posteriors import posterior_statement, prior_statement
from ..wording import IMPROPER, asked_symbol, data_line, mean_text, sd_text, symbol_of
from .answers import answer_lines, asked_lines
from .comparisons import sweep_rows
from .report import Missing, evidence_in, pins_of, quantities_in, second_of


def as_text(state: State, missing: Missing, with_next_mean: bool) -> str:
    text = _group_text(state, missing[0], with_next_mean)
    blocks = {state.name: text}
    if second := second_of(state):
        second_text = _group_text(second, missing[1], with_next_mean)
        blocks = {
            f"First group: {state.group}".rstrip(": "): text,
            f"Second group: {second.group}".rstrip(": "): second_text,
            f"Difference δ: {' − '.join(state.group_names)}": _difference_text(state),
        }
    for prefix, pin in pins_of(state).items():
        text = _pinned_groups(pin) if pin.second else _group_text(pin, missing[0], with_next_mean)
        blocks[f"Pin {prefix[-1]}: {pin.name}".rstrip(": ")] = text
    if state.sweep and (rows := sweep_rows(state)):
        blocks["Sensitivity"] = "\n".join(_aligned(rows))
    return "\n\n".join(
        f"== {title} ==\n{text}" if title else text for title, text in blocks.items()
    )


def _pinned_groups(pin: State) -> str:
    lines = [_difference_text(pin)]
    for title, group in (("First group", pin), ("Second group", second_of(pin))):
        if group and group.threshold is not None and group.about != "difference":
            lines += ["", title, *asked_lines(group, Beliefs.of(group).analysis, group.threshold)]
    return "\n".join(lines)


def _difference_text(state: State) -> str:
    both = Beliefs.of(state).both
    if not both or not both.difference.proper:
        return IMPROPER
    lines = _summary_lines(
        {state.scenario.with_unit("δ", "difference"): both.difference}, state.level
    )
    lines += ["", f"P(first > second): {probability_text(both.difference, FIRST_IS_ABOVE)}"]
    if state.threshold is not None and state.about == "difference":
        lines += asked_lines(state, both.first, state.threshold)
    return "\n".join(lines)


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["   ".join(map(str.ljust, row, widths, strict=False)).rstrip() for row in rows]


def _summary_lines(beliefs: dict[str, Distribution], level: float) -> list[str]:
    share = level_percent(level)
    rows = [["", "mean", "sd", "median", f"{share} equal-tailed", f"{share} highest-density"]]
    for label, d in beliefs.items():
        median = located(d.median, d.peaks[0].width)
        intervals = str(d.credible_interval(level)), str(d.hdi(level))
        rows.append([label, mean_text(d), sd_text(d), median, *intervals])
    return _aligned(rows)


def _group_text(state: State, missing: int, with_next_mean: bool) -> str:
    model, inputs = state.model, state.inputs
    analysis = model.analysis(inputs)
    known = inputs.named(inputs.keys_for(model.known))
    data = data_line(analysis.sample, missing)
    if "se" in known and inputs.n:
        data = f"ȳ = {short(inputs.ybar, 15)}"
    data += "".join(f"; {symbol_of(k)} = {short(v, 15)} is known" for k, v in known.items())
    prior, posterior = str(analysis.prior), str(analysis.posterior)
    if any(name in PRIOR_NAMES for name in inputs.notations) and analysis.posterior.proper:
        prior = prior_statement(model, inputs)
        posterior = posterior_statement(model, inputs, analysis)
    lines = [f"Prior      {prior}", f"Data       {data}", f"Posterior  {posterior}", ""]
    least_n = []
    if state.target_sd is not None and isinstance(analysis, MeanAnalysis):
        needed = analysis.least_n(state.target_sd)
        least_n = ["", f"Least n for a posterior sd of {short(state.target_sd, 15)}: {needed}"]
    if not analysis.posterior.proper:
        return "\n".join([*lines, IMPROPER, *least_n])
    beliefs = {
        state.scenario.with_unit(asked_symbol(k, state.m), k): analysis.posterior_of(k, state.m)
        for k in quantities_in(state, analysis, with_next_mean)
    }
    lines += _summary_lines(beliefs, state.level)
    if (evidence := evidence_in(analysis)) is not None:
        lines += ["", f"Log marginal likelihood: {figures(evidence, 6)}"]
    return "\n".join([*lines, *answer_lines(state, analysis), *least_n])
