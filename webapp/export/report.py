"""An analysis as numbers to take away: JSON or CSV."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

from conjugate import Analysis, Distribution, MeanAnalysis, NormalMixture

from ..data.column import Column
from ..link.analyses import Beliefs
from ..link.keys import PINS
from ..link.state import State
from ..models.inputs import PRIOR_NAMES
from .answers import classical_json, plain, threshold_json
from .comparisons import sweep_json

Missing = tuple[int, int]
"""How many values were missing, in each group."""
FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def missing_in(column: Column | None) -> Missing:
    if not column:
        return 0, 0
    return column.missing, column.groups.second_missing if column.groups else 0


def _numbers_of(belief: Any) -> dict[str, float | None]:
    if isinstance(belief, NormalMixture):
        first, second = belief.parts
        return {
            "mean": belief.mean,
            "sd": belief.sd,
            "first_mean": first.mean,
            "first_sd": first.sd,
            "mix_weight": belief.weights[1],
            "mix_mean": second.mean,
            "mix_sd": second.sd,
        }
    own = {name: value for name, value in vars(belief).items() if name != "proper"}
    if own.get("n") == 0:
        own["mean"] = None
    return own or {"mean": None, "sd": None}


def as_json(
    state: State, missing: Missing = (0, 0), with_next_mean: bool = False
) -> dict[str, Any]:
    report = _group_json(state, missing[0], with_next_mean)
    if (both := Beliefs.of(state).both) and (second := second_of(state)):
        report["b"] = _group_json(second, missing[1], with_next_mean)
        if both.difference.proper:
            report["quantities"]["difference"] = _summary_json(both.difference, state.level)
            report["probability_first_above"] = both.probability_first_above
    for prefix, pin in pins_of(state).items():
        report[prefix] = as_json(pin, missing if pin.follow else (0, 0)) | {"follow": pin.follow}
    scenario = {key: text for key, text in state.scenario._asdict().items() if text}
    return report | scenario | sweep_json(state)


def _asked_alike(other: State, state: State) -> State:
    """One group alone cannot answer a question on the difference."""
    other = other._replace(level=state.level, show=state.show, m=state.m)
    if state.about == "difference" and not other.second:
        return other._replace(threshold=None, about=None)
    return other._replace(
        threshold=state.threshold, upper=state.upper, side=state.side, about=state.about
    )


def second_of(state: State) -> State | None:
    second = state.second
    return second and _asked_alike(second, state)._replace(unit=state.unit)


def pins_of(state: State) -> dict[str, State]:
    return {
        prefix: _asked_alike(state.as_pinned(pin), state)
        for prefix, pin in zip(PINS, state.pins, strict=True)
        if pin
    }


def _summary_json(belief: Distribution, level: float) -> dict[str, Any]:
    return {key: plain(value) for key, value in belief.summary(level)._asdict().items()}


def _group_json(state: State, missing: int, with_next_mean: bool) -> dict[str, Any]:
    analysis = state.model.analysis(state.inputs)
    level, sample = state.level, analysis.sample
    names = quantities_in(state, analysis, with_next_mean) if analysis.posterior.proper else []
    report = {
        "model": state.model.name,
        "level": level,
        "data": {
            "n": sample.n,
            "mean": sample.mean if sample.n else None,
            "sd": sample.sd,
            "missing": missing,
        },
        "prior": _numbers_of(analysis.prior),
        "posterior": _numbers_of(analysis.posterior),
        "proper": analysis.posterior.proper,
        "quantities": {
            name: _summary_json(analysis.posterior_of(name, state.m), level) for name in names
        },
        "log_marginal_likelihood": evidence_in(analysis),
    }
    if state.threshold is not None:
        report["threshold"] = threshold_json(state, analysis)
    report["classical"] = classical_json(state, analysis)
    if "next_mean" in names:
        report["m"] = state.m
    if state.target_sd is not None and isinstance(analysis, MeanAnalysis):
        report["least_n"] = analysis.least_n(state.target_sd) if analysis.has_worth else None
    report |= {key: text for key, text in (("name", state.name), ("group", state.group)) if text}
    if state.inputs.notations:
        report["notation"] = _in_notation(state, analysis)
    return report


def quantities_in(state: State, analysis: Analysis[Any], with_next_mean: bool) -> list[str]:
    wanted = with_next_mean or state.about == "next_mean"
    return [*analysis.parameters, "next_y", *(["next_mean"] if wanted else [])]


def _in_notation(state: State, analysis: Analysis[Any]) -> dict[str, Any]:
    """The inputs as they were written, and the posterior under the prior's keys."""
    model, inputs = state.model, state.inputs
    keys, posterior = inputs.keys_for(model.sliders), None
    if analysis.posterior.proper:
        written = model.with_prior(inputs, analysis.posterior)
        values = written.named(key for key in keys if key in PRIOR_NAMES)
        posterior = {key.removeprefix("prior_"): value for key, value in values.items()}
    return {"inputs": inputs.named(filter(inputs.uses, keys)), "posterior": posterior}


def evidence_in(analysis: Analysis[Any]) -> Any:
    return plain(analysis.log_marginal_likelihood()) if analysis.has_marginal_likelihood else None


def _flattened(path: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, list):
        is_interval = not isinstance(value[0], list | dict)
        value = dict(
            zip(("low", "high"), value, strict=True) if is_interval else enumerate(value, 1)
        )
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flattened(f"{path}.{key}".lstrip("."), inner)
    elif isinstance(value, str) and value.lstrip().startswith(FORMULA_SIGNS):
        yield path, f"'{value}"  # or a spreadsheet would run it
    else:
        yield path, "NA" if value is None else value


def as_csv(state: State, missing: Missing) -> str:
    report = as_json(state, missing)
    report["known"] = state.inputs.named(state.model.known)
    if state.second:
        report["b"]["known"] = state.second.inputs.named(state.second.model.known)
    text = io.StringIO()
    # Beside the screen's Bayes factor, the bare name would be taken for that one.
    rows = [(re.sub("(?<=bayes_factor)$", "_exactly", k), v) for k, v in _flattened("", report)]
    csv.writer(text).writerows([("item", "value"), *rows])
    return text.getvalue()
