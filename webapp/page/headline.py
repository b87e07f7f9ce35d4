"""The one sentence above the plot."""

from html import escape

from conjugate import Distribution
from conjugate.digits import figures, level_percent
from conjugate.quantities import QUANTITIES
from plots.difference import FIRST_IS_ABOVE
from plots.events import probability_text

from ..link.state import State
from ..wording import IMPROPER, mean_text, sd_text
from .groups import group_labels
from .html import button, range_words, unit_of
from .scene import Answer, Scene
from .terms import term

SPREADS = {"prior_variance": "variance", "prior_precision": "precision"}
OPENS_THE_LEVEL = 'data-act="menu" data-menu="level-menu" aria-haspopup="dialog"'


def headline(scene: Scene) -> str:
    state, answer = scene.state, scene.answer
    name = escape(state.group_names[0] if state.b else state.name)
    lead = f"{name}: posterior" if name else "Posterior"
    lead = f"{lead} after {scene.progress.seen}:" if scene.progress else lead
    lead = f'<b class="posterior" data-term="posterior">{lead}</b>'
    if state.last_curve:
        prior, lead = (
            scene.question.prior_of(state.parameter),
            '<b class="prior" data-term="prior">Prior</b>',
        )
        symbol = QUANTITIES[state.parameter].symbol
        return _sentence(state, lead, prior, symbol) if prior.proper else f"{lead} improper"
    if not answer and state.second and state.parameter == "mu" and not scene.progress:
        asking = "<span>Where will the two be, and how far apart?</span>"
        return f"{' − '.join(group_labels(state))} mean <b>?</b>, sd <b>?</b> {asking}"
    if not answer:
        return f"{lead} mean <b>?</b>, sd <b>?</b> <span>Where will it be, and how wide?</span>"
    if answer.second and not scene.progress:
        return _of_two_groups(state, answer)
    if not answer.posterior.proper:
        return IMPROPER
    symbol = term(state.parameter, QUANTITIES[state.parameter].symbol)
    return _sentence(state, lead, answer.posterior, symbol)


def _level(state: State) -> str:
    level = level_percent(state.level)
    return button(level, OPENS_THE_LEVEL, "level") if state.embed is None else level


def _between(state: State, posterior: Distribution) -> str:
    words = range_words(state.credible.of(posterior), "between {} and {}", state.digits)
    if unit := unit_of(state, state.parameter):
        words += unit[1:] if unit.startswith("1/") else f" {unit}"
    return f"{words} ({term('hdi', 'HDI')})" if state.credible.hdi else words


def _sentence(state: State, lead: str, posterior: Distribution, symbol: str, more: str = "") -> str:
    # A guess is made, and judged, as an sd.
    notation = state.inputs.notation_of("prior_sd").name if state.guess is None else ""
    mean, spread = mean_text(posterior, state.digits), SPREADS.get(notation, "sd")
    if spread == "sd":
        size = sd_text(posterior, state.digits)
    else:
        size = figures(getattr(posterior, spread), state.digits)
    return (
        f"{lead} {term('mean', 'mean')} <b>{mean}</b>, {term(spread, spread)} <b>{size}</b>. <span>"
        f"{_level(state)} {term('probability', 'probability')} "
        f"that {symbol} is {_between(state, posterior)}{more}.</span>"
    )


def _of_two_groups(state: State, answer: Answer) -> str:
    difference, (first, second) = answer.of("difference"), group_labels(state)
    if not (difference.proper and answer.second):
        return IMPROPER
    if state.parameter == "mu":
        chance = probability_text(difference, FIRST_IS_ABOVE, state.digits)
        above = f"; <b>{chance}</b> that it is above 0"
        return _sentence(state, f"{first} − {second}", difference, "it", above)
    other = answer.second.posterior_of(state.parameter)
    return (
        f"{_level(state)} probability that {QUANTITIES[state.parameter].symbol} is "
        f"<span>{_between(state, answer.posterior)} for {first};</span> "
        f"<span>{_between(state, other)} for {second}.</span>"
    )
