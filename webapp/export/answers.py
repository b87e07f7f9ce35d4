"""Ask's answer and the classical one, for the reports."""

import math
from typing import Any

from conjugate import Analysis
from conjugate.asking import Chances
from conjugate.digits import from_log, level_percent
from conjugate.distribution import Distribution, Interval, exp
from conjugate.quantities import QUANTITIES
from plots.events import claim, probability_text

from ..link.analyses import Beliefs
from ..link.state import State
from ..wording import asked_symbol, classical_name, factor_text, odds_text, p_value_text


def plain(value: Any) -> Any:
    """JSON has no infinity, so an interval's end beyond a float's range is null."""
    if isinstance(value, tuple):
        return [plain(end) for end in value]
    return value if value is not None and math.isfinite(value) else None


def factor_key(state: State) -> str:
    return "odds_ratio" if state.asks_of_the_future else "bayes_factor"


def _beliefs(state: State) -> tuple[Distribution, Distribution]:
    beliefs = Beliefs.of(state)
    return beliefs.prior_of(state.asked_about), beliefs.posterior_of(state.asked_about)


def _point_factor(state: State, analysis: Analysis[Any], c: float) -> float | None:
    """Its logarithm."""
    has_one = not state.about and analysis.has_bayes_factor(state.parameter, c)
    return analysis.log_bayes_factor(state.parameter, c) if has_one else None


def threshold_json(state: State, analysis: Analysis[Any]) -> dict[str, Any]:
    c = state.threshold
    assert c is not None
    found: dict[str, Any] = {"quantity": state.asked_about, "value": c}
    if state.upper is not None:
        found["upper"] = state.upper
    events = {"above": Interval(c, math.inf)}
    if state.relation in ("below", "between"):
        events[state.relation] = state.event
    for name, event in events.items():
        chances = Chances.of(*_beliefs(state), event)
        for when, chance in chances._asdict().items():
            found[f"{when}_{name}"] = chance.probability if chance else None
        found[f"{factor_key(state)}_{name}"] = plain(chances.bayes_factor)
    log_factor = _point_factor(state, analysis, c)
    found["bayes_factor"] = None if log_factor is None else plain(exp(log_factor))
    return found | {"log_bayes_factor": plain(log_factor)}


def classical_json(state: State, analysis: Analysis[Any]) -> dict[str, Any]:
    parameter, c = state.parameter, None if state.about else state.threshold
    exists = analysis.data_alone(parameter).proper
    interval = plain(analysis.confidence_interval(parameter, state.level)) if exists else None
    found = {"quantity": parameter, "interval": interval}
    if c is not None:
        p_values = analysis.p_values(parameter, c) if exists else (None,) * 3
        found |= dict(zip(("p_below", "p_above", "p_two_sided"), p_values, strict=True))
    return found


def answer_lines(state: State, analysis: Analysis[Any]) -> list[str]:
    lines, parameter, c = [], state.parameter, state.threshold
    symbol, alone = QUANTITIES[parameter].symbol, analysis.data_alone(parameter)
    if c is not None and state.about != "difference":
        lines += ["", *asked_lines(state, analysis, c)]
    if alone.proper:
        interval = analysis.confidence_interval(parameter, state.level)
        kind = f"{level_percent(state.level)} {classical_name(alone)} confidence interval"
        lines += ["", f"Data alone, {kind} for {symbol}: {interval}"]
    if alone.proper and c is not None and not state.about and state.upper is None:
        below, above, both = map(p_value_text, analysis.p_values(parameter, c))
        null = claim(symbol, Interval(c, c))
        lines.append(f"p-values for {null}: {below} against <, {above} against >, {both} two-sided")
    return lines


def asked_lines(state: State, analysis: Analysis[Any], c: float) -> list[str]:
    event = state.event
    asked = claim(asked_symbol(state.asked_about, state.m), event)
    if state.relation == "exactly":
        log_factor = _point_factor(state, analysis, c)
        if log_factor is None:
            return [f"There is no Bayes factor for {asked} with this prior."]
        return [f"Bayes factor for {asked}: {from_log(log_factor)}"]
    beliefs, lines = _beliefs(state), []
    for title, text in (("P", probability_text), ("Odds", odds_text)):
        before, after = (text(d, event) if d.proper else "improper" for d in beliefs)
        lines.append(f"{title}({asked}): prior {before}, posterior {after}")
    if factor := factor_text(Chances.of(*beliefs, event)):
        called = factor_key(state).replace("_", " ").capitalize()
        against = "after the data to before" if state.asks_of_the_future else "against the rest"
        lines.append(f"{called} for {asked}, {against}: {factor}")
    return lines
