"""The prior, the data alone and the posterior side by side, and how the two sides are weighed."""

from functools import lru_cache
from typing import Any

from conjugate import (
    Analysis,
    Distribution,
    Normal,
    StudentT,
)
from conjugate.digits import count, figures, located, percent, short
from conjugate.quantities import QUANTITIES

from ...link.state import State
from ...models import Inputs
from ...models.base import Term
from ...models.posteriors import posterior_statement
from ...wording import classical_name
from ..belief import prior_on_sigma
from ..html import paragraphs, table, unbroken
from ..scene import Scene
from ..terms import term
from . import two_groups
from .data import offer_html
from .describing import conflicts, described, hedge_offer, interval_title

MOST_ACROSS = 28  # digits that fit across a phone, in three columns
TITLES = {
    "prior_precision": "precision",
    "prior_worth": "sample size",
    "prior_n": "sample size",
    "prior_shape": "shape",
    "prior_rate": "rate",
    "prior_scale": "scale",
    "prior_ig_scale": "σ² scale",
    "prior_df": "df ν",
    "prior_s2": "σ² guess",
    "mix_weight": "weight w",
}
COUNTS = ("prior_worth", "prior_n", "prior_shape", "prior_df")
Row = tuple[str, str, list[str]]
WITHOUT_DIGITS = str.maketrans("", "", "0123456789")


def html(scene: Scene) -> str:
    parameter, question = scene.state.parameter, scene.question
    if question.second:
        return two_groups.html(scene)
    notes = [_worth(scene), *conflicts(question.surprises())]
    if len(notes) > 1:
        notes[-1] += f" {hedge_offer(scene)}"
    on_sigma = paragraphs(prior_on_sigma(scene) if parameter != "mu" else "")
    weights = _weights(scene.answer.analysis, parameter) if scene.answer else ""
    alone = question.data_alone()
    titles, rows = _cells(scene, alone)
    under = _caption(scene.state, alone) + paragraphs(_posterior_sentence(scene))
    long = sum(_width(heading, cells) for _, heading, cells in rows) > MOST_ACROSS
    return (
        f'<div class="summary">{table(titles, rows, long=long)}{under}{offer_html(scene)}</div>'
        f'<div>{weights}{paragraphs(*notes)}<div class="gloss">{on_sigma}</div></div>'
    )


def _worth(scene: Scene) -> str:
    if not scene.question.prior_worth:
        return "A prior in two parts is worth no fixed number of observations."
    worth = short(scene.question.prior_worth(scene.state.parameter), 3)
    unit = "such estimate" if "se" in scene.state.sliders else "observation"
    return f"The prior is {term('worth', 'worth')} {worth} {unit}{'' if worth == '1' else 's'}."


def _posterior_sentence(scene: Scene) -> str:
    state, answer = scene.state, scene.proper_answer
    if not answer or (
        "prior_sd" in state.sliders and answer.analysis.has_worth
    ):  # the headline has it
        return ""
    statement = posterior_statement(state.model, state.inputs, answer.analysis, state.digits)
    return f'<b class="posterior">Posterior:</b> {unbroken(statement)}.'


def _width(heading: str, cells: list[str]) -> float:
    """The widest text in a row, in digits. Only the interval may wrap."""
    texts = [text for text in cells[:-1] + cells[-1].split() if len(text) > 6]
    return max(map(_in_digits, [heading, *texts]))


@lru_cache(maxsize=64)
def _in_digits(text: str) -> float:
    return len(text) - 0.3 * len(text.translate(WITHOUT_DIGITS))


def _cells(scene: Scene, alone: Distribution | None) -> tuple[list[str], list[Row]]:
    state, question, answer = scene.state, scene.question, scene.answer
    terms = question.terms()

    def row(distribution: Distribution, inputs: Inputs) -> list[str]:
        if not distribution.proper:
            return ["", "", "", *("" for _ in terms), "improper"]
        *moments, interval = described(distribution, state.credible, state.digits)
        values = inputs.named([one.key for one in terms])
        texts = (_term_text(key, value, state.digits) for key, value in values.items())
        return [*moments, *texts, interval]

    first = row(question.prior_of(state.parameter), state.inputs)
    if not answer:
        last = ["?" for _ in first]
    elif not answer.posterior.proper:
        last = row(answer.posterior, state.inputs)
    else:
        last = row(
            answer.posterior, state.model.with_prior(state.inputs, answer.analysis.posterior)
        )
    of = f" of {QUANTITIES[state.parameter].symbol}" if len(state.model.unknowns) > 1 else ""
    return (
        [
            f"mean{of}",
            "sd",
            "variance",
            *(TITLES[one.key] for one in terms),
            interval_title(state),
        ],
        [
            ("prior", "Prior", first),
            ("likelihood", "Data alone", _data_cells(scene, alone, terms)),
            ("posterior", "Posterior", last),
        ],
    )


def _data_cells(scene: Scene, alone: Distribution | None, terms: list[Term]) -> list[str]:
    """For μ: its estimate, the standard error and its square."""
    state, digits, estimate = scene.state, scene.state.digits, ["", "", ""]
    adds = "" if state.parameter == "mu" else "adds "
    added = [
        "" if t.from_data is None else adds + _term_text(t.key, t.from_data, digits) for t in terms
    ]
    if not alone or not alone.proper:
        why = "?" if not alone else "too few data" if state.inputs.n < 2 else "no spread"
        return [*estimate, *added, why if state.inputs.n else "no data"]
    if isinstance(alone, (Normal, StudentT)):
        error = alone.scale if isinstance(alone, StudentT) else alone.sd
        estimate = [located(alone.mode, error, digits)]
        estimate += figures(error, digits), figures(error * error, digits)
    return [*estimate, *added, alone.credible_interval(state.level).text(digits)]


def _term_text(key: str, value: float, digits: int) -> str:
    if key == "prior_precision":  # like the variance beside it
        return figures(value, digits)
    if key in COUNTS:
        return count(value)
    return short(value, digits if key == "mix_weight" else max(digits, 5))


def _caption(state: State, alone: Distribution | None) -> str:
    if not alone or not alone.proper:
        return ""
    kind = f"{classical_name(alone)} confidence interval"
    given = f"a standard error and a {kind}" if isinstance(alone, StudentT) else f"a {kind}"
    is_of_a_spread = state.parameter != "mu"
    if is_of_a_spread and state.credible.hdi:
        given = f"an equal-tailed {kind}"
    text = f"The data alone give {given}, not a credible one."
    if is_of_a_spread and "mu" in state.model.unknowns and not state.inputs.reference:
        text += " What they add includes ȳ’s distance from μ₀."
    return f'<p class="quiet caption">{text}</p>'


def _shares_of_the_parts(analysis: Analysis[Any]) -> str:
    first, second = analysis.posterior.weights
    texts = [percent(p, 2) if all(analysis.prior.weights) else f"{p:.0%}" for p in (first, second)]
    return (
        '<p>Weight of each part, after the data</p><div class="weights parts">'
        f'<b>second {texts[1]}</b><span><i style="width:{second:.1%}"></i></span>'
        f'<b class="prior">first {texts[0]}</b></div>'
    )


def _weights(analysis: Analysis[Any], parameter: str) -> str:
    if not analysis.posterior.proper:
        return ""
    if not analysis.has_worth:
        return _shares_of_the_parts(analysis)
    share = analysis.data_weight(parameter)
    what = "the posterior mean" if parameter == "mu" else "1/E(τ), an estimate of σ²"
    if share == 0 or not analysis.prior.proper:
        data, prior = f"{share:.0%}", f"{1 - share:.0%}"
    else:
        data, prior = (
            percent(p, 2) if min(p, 1 - p) < 0.01 else f"{p:.0%}" for p in (share, 1 - share)
        )
    return (
        f'<p data-term="weight">Weight in {what}</p>'
        f'<div class="weights"><b class="likelihood">data {data}</b>'
        f'<span><i style="width:{share:.1%}"></i></span><b class="prior">prior {prior}</b></div>'
    )
