"""Questions on what a posterior says: intervals, tails, predictions, and how to read them."""

import math
from collections.abc import Callable
from typing import Any

from conjugate import Analysis, Distribution, Normal, StudentT
from conjugate.digits import figures, level_percent, located, rounded, short
from conjugate.quantities import QUANTITIES

from ..models.rounding import tidy
from .answers import Answer, Selection, Subject

Chance = Callable[[], float]
"""Draws the next number from 0 to 1. To draw one more, or fewer, changes stored problems."""
TOPICS = {
    "parameters": "The posterior",
    "interval": "An interval",
    "tail": "A probability",
    "prediction": "A prediction",
    "notation": "Another notation",
    "reading": "Reading the result",
}
PROBABILITY_SPREAD = 0.125  # a probability may be out by 0.005
LEVELS = (0.9, 0.95, 0.99)


def _subject(analysis: Analysis[Any]) -> tuple[str, str]:
    name = "mu" if "mu" in analysis.parameters else "sigma"
    return name, QUANTITIES[name].symbol


def pick(chance: Chance, options: tuple[Any, ...]) -> Any:
    return options[int(chance() * len(options))]


def _width(belief: Distribution) -> float:
    """A t's scale, and otherwise about the sd."""
    return belief.scale if isinstance(belief, StudentT) else belief.peaks[0].width


def _centre_and_width(belief: Distribution) -> tuple[str, str]:
    return located(belief.mode, _width(belief) / 100), figures(_width(belief), 4)


def _chi_squared(analysis: Analysis[Any], sigma: float) -> str:
    return figures(2 * analysis.posterior.rate / sigma / sigma, 4)


def _gamma(analysis: Analysis[Any]) -> str:
    """The question may have written its prior with no rate."""
    shape, rate = short(analysis.posterior.shape), short(analysis.posterior.rate)
    return f"gamma with shape {shape} and rate {rate}"


def _stated(analysis: Analysis[Any], quantity: str) -> str:
    """The distribution to look up."""
    belief = analysis.posterior_of(quantity)
    if not isinstance(belief, Normal | StudentT):
        return (
            f"σ = 1/√τ, where τ is {_gamma(analysis)}. So 2 × rate ÷ σ² is "
            f"χ² with 2 × shape = {short(2 * analysis.posterior.shape)} degrees of freedom, and a "
            "high σ is a low χ²"
        )
    symbol = "The next value" if quantity == "next_y" else "μ"
    centre, width = _centre_and_width(belief)
    if isinstance(belief, Normal):
        return f"{symbol} is normal, with mean {centre} and sd {width}"
    squared = "rate ÷ shape"
    if "mu" in analysis.parameters:
        n = short(analysis.posterior.n)
        squared += f" × (1 + 1/{n})" if quantity == "next_y" else f" ÷ {n}"
    return (
        f"{symbol} is t. As 1/σ² is {_gamma(analysis)}, that t has 2 × shape = "
        f"{short(belief.df)} degrees of freedom, centre {centre} and "
        f"scale √({squared}) = {width}"
    )


def _carried(belief: Distribution) -> Distribution:
    """As a student goes on from it: three figures pass for the posterior's own parameters."""
    if isinstance(belief, Normal):
        return Normal(mean=tidy(belief.mean, 3), sd=tidy(belief.sd, 3))
    if isinstance(belief, StudentT):
        return StudentT(
            df=belief.df, location=tidy(belief.location, 3), scale=tidy(belief.scale, 3)
        )
    return belief


def _in_a_table(analysis: Analysis[Any], belief: Distribution, x: float) -> str:
    """Where `x` is looked up."""
    text = short(x, 15)
    if isinstance(belief, Normal | StudentT):
        letter, away = "z" if isinstance(belief, Normal) else "t", x - belief.mode
        centre, width = _centre_and_width(belief)
        less = f"+ {centre[1:]}" if belief.mode < 0 else f"− {centre}"
        return f"{letter} = ({text} {less}) ÷ {width} = {figures(away / _width(belief), 4)}"
    return f"χ² = 2 × {short(analysis.posterior.rate)} ÷ {text}² = {_chi_squared(analysis, x)}"


def _mistaken(analysis: Analysis[Any], quantity: str) -> list[tuple[Distribution, str]]:
    """Distributions that are used in its place."""
    after = analysis.posterior_of
    right = after(quantity)
    found = [(analysis.prior_of(quantity), "That is from before the data. Update first.")]
    if quantity != "next_y":
        alone = analysis.data_alone(quantity)
        found.append((alone, "That is from the data alone, with no part for the prior."))
    elif "mu" in analysis.parameters:
        found.append((after("mu"), "That is about μ. One new value has its own noise σ as well."))
    if quantity == "mu":
        found.append((after("next_y"), "That is about the next value, and not about μ."))
    if quantity == "sigma":
        found.append((after("variance"), "That is about σ², and not about σ."))
        found.append((after("precision"), "That is about τ. Turn it into σ = 1/√τ."))
    if isinstance(right, Normal):
        squared = Normal(mean=right.mean, sd=right.variance)
        found.append((squared, "That uses the variance where the sd belongs."))
    if isinstance(right, StudentT):
        normal = Normal(mean=right.location, sd=right.scale)
        found.append((normal, "That uses a normal. With σ unknown it is a t."))
    return [(belief, why) for belief, why in found if belief.proper]


def interval_answers(analysis: Analysis[Any], chance: Chance) -> tuple[Answer, ...]:
    (name, symbol), level = _subject(analysis), pick(chance, LEVELS)
    belief, share = analysis.posterior_of(name), level_percent(level)
    one_sided = (
        f"That leaves {level_percent(round(1 - level, 4))} in each tail. Leave half of that."
    )
    answers = []
    for k, end in enumerate(("Lower", "Upper")):
        right = belief.credible_interval(level)[k]
        slips = [
            (other.credible_interval(level)[k], why) for other, why in _mistaken(analysis, name)
        ]
        slips.append((belief.credible_interval(2 * level - 1)[k], one_sided))
        slips.append((belief.credible_interval(level)[1 - k], "That is the other end."))
        below = round((1 + (2 * k - 1) * level) / 2, 4)
        point = level_percent(below)
        how = f"The {point} point of {symbol} is {located(right, _width(belief) / 10)}."
        if isinstance(belief, Normal | StudentT):
            away = figures(abs(right - belief.mode) / _width(belief), 4)
            how += f" That is the centre {'+' if k else '−'} {away} × {figures(_width(belief), 4)}."
        else:
            rate, chi = analysis.posterior.rate, _chi_squared(analysis, right)
            how += (
                f" That is √(2 × {short(rate)} ÷ {chi}), where {chi} is the "
                f"{level_percent(round(1 - below, 4))} point of χ²."
            )
        label = f"{end} end of the equal-tailed {share} credible interval for {symbol}"
        answers.append(
            Answer(
                label,
                right,
                tuple(slips),
                spread=_width(belief),
                how=how,
                given=_stated(analysis, name),
                carried=_carried(belief).credible_interval(level)[k],
                subject=Subject(name, level),
            )
        )
    return tuple(answers)


def _probability(analysis: Analysis[Any], quantity: str, words: str, chance: Chance) -> Answer:
    belief, upper = analysis.posterior_of(quantity), chance() < 0.5
    cut = belief.cut(0.08 + 0.27 * chance(), upper=chance() < 0.5)
    c = rounded(cut, _width(belief), least=2)
    right = belief.tail(c, upper)
    slips = [
        (1 - right, "That is the other tail."),
        (100 * right, "That is a percentage. Give it from 0 to 1."),
    ]
    slips += [(other.tail(c, upper), why) for other, why in _mistaken(analysis, quantity)]
    side = "above" if upper else "below"
    claim, looked_up = f"{words} is {side} {short(c, 15)}", _in_a_table(analysis, belief, c)
    return Answer(
        f"Probability, after the data, that {claim}",
        right,
        tuple(slips),
        spread=PROBABILITY_SPREAD,
        how=f"At {looked_up}, the probability that {claim} is {figures(right)}.",
        given=_stated(analysis, quantity),
        carried=_carried(belief).tail(c, upper),
        subject=Subject(quantity, threshold=c, side=side),
    )


def tail_answers(analysis: Analysis[Any], chance: Chance) -> tuple[Answer, ...]:
    return (_probability(analysis, *_subject(analysis), chance),)


def prediction_answers(analysis: Analysis[Any], chance: Chance) -> tuple[Answer, ...]:
    belief = analysis.posterior_of("next_y")
    right = _width(belief)
    slips = [
        (_width(analysis.prior_of("next_y")), "That is from before the data."),
        (right * right, "That is its square: take the root."),
    ]
    how = given = ""
    if "mu" in analysis.parameters:
        of_mu = _width(analysis.posterior_of("mu"))
        noise = math.sqrt(max(right * right - of_mu * of_mu, 0))
        slips.append((of_mu, "That is μ’s alone. One new value has its own noise as well."))
        slips.append((noise, "That is the noise alone. μ is still uncertain, too."))
        slips.append((of_mu + noise, "That adds the two spreads. It is their squares that add."))
        how = (
            f"The squares of μ’s spread and of the noise add: √({figures(of_mu, 4)}² + "
            f"{figures(noise, 4)}²)."
        )
    if isinstance(belief, StudentT):
        label = "Scale of the t distribution of the next value, after the data"
        how, given = "", _stated(analysis, "next_y")
        if belief.sd:
            slips.append((belief.sd, "That is the t’s sd, which is larger than its scale."))
    else:
        label = "Standard deviation of the next value, after the data"
        how += f" That is {figures(right, 4)}."
    spread = Answer(label, right, tuple(slips), how=how, given=given)
    return spread, _probability(analysis, "next_y", "the next value", chance)


def reading_answers(analysis: Analysis[Any], chance: Chance) -> tuple[Selection, ...]:
    name, symbol = _subject(analysis)
    readings = {
        f"After the data, {symbol} lies there": analysis.posterior_of(name),
        "After the data, the next value lies there": analysis.posterior_of("next_y"),
        f"Before the data, {symbol} lay there": analysis.prior_of(name),
    }
    intervals = {claim: str(belief.credible_interval()) for claim, belief in readings.items()}
    shown = pick(chance, tuple(intervals.values()))
    options = tuple(
        (claim, "" if interval == shown else f"For that, the interval would be {interval}.")
        for claim, interval in intervals.items()
    )
    label = f"The interval {shown} has 95% probability. What is it a statement about?"
    how = " ".join(f"{claim}: {interval}." for claim, interval in intervals.items())
    return Selection(label, options, how), _which_distribution(name, symbol, chance)


def wordy_reading_answers(analysis: Analysis[Any], chance: Chance) -> tuple[Selection, ...]:
    """For beside other questions, whose answers an interval's ends would give away."""
    name, symbol = _subject(analysis)
    claims = {
        f"{symbol} lies in it with probability 95%": symbol,
        "The next value lies in it with probability 95%": "the next value",
        "It holds 95% of the values in this sample": "the sample",
    }
    subject = pick(chance, (symbol, "the next value"))
    kind = "credible" if subject == symbol else "predictive"
    options = tuple(
        (claim, "" if about == subject else f"That is about {about}, and this is about {subject}.")
        for claim, about in claims.items()
    )
    what = Selection(f"After these data, what would a 95% {kind} interval say?", options)
    return what, _which_distribution(name, symbol, chance)


def _which_distribution(name: str, symbol: str, chance: Chance) -> Selection:
    of_all = f"the whole population’s {'mean' if name == 'mu' else 'standard deviation'}"
    posterior, predictive = "", f"That is about one value, and not about {symbol}."
    wish = f"{of_all} exceeds a limit"
    if chance() < 0.5:
        posterior, predictive = f"That is about {symbol}, and not about one value.", ""
        wish = "one more measurement will exceed a limit"
    p_value = "A p-value is about data, if a value were true. It is not the chance of a claim."
    options = (
        (f"The posterior of {symbol}", posterior),
        ("The predictive distribution of the next value", predictive),
        ("A p-value", p_value),
    )
    return Selection(f"You want the chance that {wish}. What gives it?", options)
