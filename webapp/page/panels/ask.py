"""How likely it is, before and after the data, and what the data did to the odds."""

import math
from html import escape

from conjugate import Distribution, Interval
from conjugate.asking import Chance, Chances
from conjugate.digits import figures, from_log, short
from conjugate.quantities import FUTURE, QUANTITIES
from plots.events import claim, is_settled, probability_text

from ...link.state import State
from ...wording import IMPROPER, asked_symbol, classical_name, factor_text, odds_text, p_value_text
from ..html import button, edit, menu, paragraphs, table, unbroken, unit_of
from ..scene import Answer, Scene
from ..terms import term

LONGEST_IN_MENU = 20
SUBJECTS = {
    "mu": "the mean μ",
    "precision": "the precision τ",
    "variance": "the variance σ²",
    "sigma": "the sd σ",
    "next_y": "the next observation",
    "next_mean": "the mean of the next",
}


def parts(scene: Scene) -> dict[str, str]:
    state = scene.state
    subjects = {name: SUBJECTS[name] for name in (*state.model.unknowns, *FUTURE)}
    if "se" in state.sliders:
        subjects["next_y"] = "the next such estimate"
    if state.variable and len(state.variable) <= LONGEST_IN_MENU:
        named = {"mu": "mean {} μ", "sigma": "the sd of {}, σ"}
        subjects |= {k: named[k].format(escape(state.variable)) for k in named if k in subjects}
    if state.second:
        whose = f"{escape(state.group_names[0])}: "
        subjects = {name: whose + text for name, text in subjects.items()}
        subjects = {"difference": f"{escape(' − '.join(state.group_names))}, δ"} | subjects
    relations = ["above", "below", "between", *([] if state.about else ["exactly"])]
    return {
        "ask-unit": unit_of(state, state.asked_about),
        "ask-upper-unit": unit_of(state, state.asked_about),
        "ask-about": menu("ask_about", "What to ask about", subjects, state.asked_about),
        "ask-whether": menu("ask_whether", "Where", {r: r for r in relations}, state.relation),
    }


def html(scene: Scene) -> str:
    state, answer = scene.state, scene.answer
    before = scene.question.prior_of(state.asked_about)
    after = answer.of(state.asked_about) if answer else None
    is_exact = state.relation == "exactly"
    row = _density if is_exact else _probability_and_odds
    rows = [
        ("prior", "Before the data", row(before, state)),
        ("posterior", "After the data", row(after, state) if after else ["?", "?"]),
    ]
    notes = ""
    if answer and after:
        factor = _point_factor(state, answer) if is_exact else _factor(state, before, after)
        notes = paragraphs(*factor, *_beside_the_test(scene, answer))
    titles = ["probability", "density" if is_exact else "odds"]
    return f"<div>{table(titles, rows)}</div><div>{notes}</div>"


def _probability_and_odds(distribution: Distribution, state: State) -> list[str]:
    if not distribution.proper:
        return ["improper", ""]
    return [text(distribution, state.event, state.digits) for text in (probability_text, odds_text)]


def _density(distribution: Distribution, state: State) -> list[str]:
    if not distribution.proper:
        return ["improper", ""]
    log_density = distribution.logpdf(c := state.event.low)
    return ["0%", "0" if c < distribution.lowest else from_log(log_density, state.digits)]


def _factor(state: State, before: Distribution, after: Distribution) -> list[str]:
    event, symbol = state.event, asked_symbol(state.asked_about, state.m)
    if not before.proper:
        return ["A Bayes factor needs a proper prior."]
    if is_settled(before, event):
        return ["No data can change that, so there is no Bayes factor."]
    if not after.proper:
        return [IMPROPER]
    if not (state.inputs.n or (state.about == "difference" and state.b and state.b.inputs.n)):
        return ["With no data, there is no evidence either way."]
    factor = factor_text(Chances(Chance.of(before, event), Chance.of(after, event)), state.digits)
    if not factor:
        return ["The prior is too sure of the answer for a Bayes factor to be worked out."]
    lead = f"The data multiply the odds by <b>{factor}</b>"
    if state.asks_of_the_future:
        return [f"{lead}."]
    asked = claim(symbol, event)
    opposite = asked.translate(str.maketrans("<>", "≥≤"))
    against = "the rest" if state.relation == "between" else opposite
    names = f"{unbroken(asked)} against {unbroken(against + '.')}"
    called = term("factor", "Bayes factor")
    return [f"{lead}: the {called} for {names}"]


def _point_factor(state: State, answer: Answer) -> list[str]:
    analysis, parameter, c = answer.analysis, state.parameter, state.event.low
    asked = claim(QUANTITIES[parameter].symbol, state.event)
    if not analysis.prior.proper:
        return ["A Bayes factor needs a proper prior."]
    if analysis.has_nuisance:
        found = (
            f"No Bayes factor is given for {asked}: it depends on which prior the other parameter "
            "has in that case."
        )
    elif not analysis.has_bayes_factor(parameter, c):
        found = f"There is no Bayes factor for {asked}, which the prior rules out."
    else:
        log_factor = analysis.log_bayes_factor(parameter, c)
        factor = from_log(log_factor, state.digits)
        found = f"The densities’ ratio is the Bayes factor for {asked}: <b>{factor}</b>."
        found += f" {_verdict(analysis.sample.n, log_factor)}"
    if not analysis.has_marginal_likelihood:
        return [found]
    sd = analysis.sample.sd  # it counts here even in a model with no slider for it
    given = "" if sd is None else f" of data with s = {short(sd, 4)}"
    evidence = figures(analysis.log_marginal_likelihood(), max(state.digits, 5))
    return [found, f"Log marginal likelihood{given}: {evidence}."]


def _verdict(n: int, log_factor: float) -> str:
    odds = from_log(abs(log_factor))
    if n == 0:
        return "With no data, there is no evidence either way."
    if odds == from_log(0):
        return "The data support this one value and the prior’s range about equally."
    if log_factor < 0:
        return f"The data favour the prior’s range over this one value by {odds} to 1."
    return f"The data favour this one value over the prior’s range by {odds} to 1."


def _beside_the_test(scene: Scene, answer: Answer) -> list[str]:
    state, analysis, alone = scene.state, answer.analysis, scene.question.data_alone()
    if state.about or state.relation == "between" or not alone or not alone.proper:
        return []
    c, symbol = state.threshold, QUANTITIES[state.parameter].symbol
    if c is None or c <= alone.lowest or not math.isfinite(c):
        return []
    label = "Hide the classical test" if state.classical else "Beside the classical test…"
    toggle = button(label, edit("toggle_classical"), "link")
    if not state.classical:
        return [toggle]
    p_values, null = analysis.p_values(state.parameter, c), claim(symbol, Interval(c, c))
    p = p_values.two_sided if state.relation == "exactly" else getattr(p_values, state.relation)
    against = unbroken(claim(symbol, state.event).replace("=", "≠"))
    return [
        f"The {classical_name(alone)} test of {null} against {against} has a "
        f"{term('p-value', 'p-value')} of "
        f"<b>{p_value_text(p, state.digits)}</b>. That is how likely such extreme data are "
        f"if {null}, and not how likely anything about {symbol} is. {toggle}"
    ]
