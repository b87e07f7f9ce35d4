"""Questions on what a posterior says: intervals, tails, predictions, and how to read them."""

import math
from collections.abc import Callable
from typing import Any

from conjugate import Analysis, Distribution, Normal, StudentT
from conjugate.digits import figures, level_percent, located, rounded, short
from conjugate.quantities import QUANTITIES

from .answers import Answer, Selection

Chance = Callable[[], float]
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


def _pick(chance: Chance, options: tuple[Any, ...]) -> Any:
    return options[int(chance() * len(options))]


def _width(belief: Distribution) -> float:
    """A t's scale, and otherwise about the sd."""
    return belief.scale if isinstance(belief, StudentT) else belief.peaks[0].width


def _stated(analysis: Analysis[Any], quantity: str) -> str:
    """The distribution to look up."""
    belief = analysis.posterior_of(quantity)
    if not isinstance(belief, Normal | StudentT):
        shape, rate = short(analysis.posterior.shape), short(analysis.posterior.rate)
        return f"σ = 1/√τ, where τ is gamma with shape {shape} and rate {rate}"
    symbol = "The next value" if quantity == "next_y" else "μ"
    centre, width = located(belief.mode, _width(belief) / 100), figures(_width(belief), 4)
    if isinstance(belief, Normal):
        return f"{symbol} is normal, with mean {centre} and sd {width}"
    share = (
        ""
        if "mu" not in analysis.parameters
        else " × (1 + 1/n_total)"
        if quantity == "next_y"
        else " ÷ n_total"
    )
    width = (
        "√(rate ÷ "
        f"shape{share.replace('n_total', short(getattr(analysis.posterior, 'n', 0)))}) = {width}"
    )
    return (
        f"{symbol} is t with 2 × shape = {short(belief.df)} degrees of freedom, centre "
        f"{centre} and "
        f"scale {width}"
    )


def _mistaken(analysis: Analysis[Any], quantity: str) -> list[tuple[Distribution, str]]:
    """Distributions that are used in its place."""
    right = analysis.posterior_of(quantity)
    found = [(analysis.prior_of(quantity), "That is from before the data. Update first.")]
    if quantity == "next_y" and "mu" in analysis.parameters:
        found.append(
            (
                analysis.posterior_of("mu"),
                "That is about μ. One new value has its own noise σ as well.",
            )
        )
    elif quantity != "next_y":
        found.append(
            (
                analysis.data_alone(quantity),
                "That is from the data alone, with no part for the prior.",
            )
        )
    if quantity == "mu":
        found.append(
            (analysis.posterior_of("next_y"), "That is about the next value, and not about μ.")
        )
    if quantity == "sigma":
        found.append((analysis.posterior_of("variance"), "That is about σ², and not about σ."))
        found.append(
            (analysis.posterior_of("precision"), "That is about τ. Turn it into σ = 1/√τ.")
        )
    if isinstance(right, Normal):
        found.append(
            (
                Normal(mean=right.mean, sd=right.variance),
                "That uses the variance where the sd belongs.",
            )
        )
    if isinstance(right, StudentT):
        found.append(
            (
                Normal(mean=right.location, sd=right.scale),
                "That uses a normal. With σ unknown it is a t.",
            )
        )
    return [(belief, why) for belief, why in found if belief.proper]


def interval_answers(analysis: Analysis[Any], chance: Chance) -> tuple[Answer, ...]:
    (name, symbol), level = _subject(analysis), _pick(chance, LEVELS)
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
        point = level_percent(round((1 + (2 * k - 1) * level) / 2, 4))
        how = f"The {point} point of {symbol} is {located(right, _width(belief) / 10)}."
        if isinstance(belief, Normal | StudentT):
            away = figures(abs(right - belief.mode) / _width(belief), 4)
            how += f" That is the centre {'+' if k else '−'} {away} × {figures(_width(belief), 4)}."
        how = how if k else f"{_stated(analysis, name)}. {how}"
        label = f"{end} end of the equal-tailed {share} credible interval for {symbol}"
        answers.append(Answer(label, right, tuple(slips), spread=_width(belief), how=how))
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
    claim = f"{words} is {'above' if upper else 'below'} {short(c, 15)}"
    how = f"{_stated(analysis, quantity)}. The probability that {claim} is {figures(right)}."
    return Answer(
        f"Probability, after the data, that {claim}",
        right,
        tuple(slips),
        (),
        PROBABILITY_SPREAD,
        how,
    )


def tail_answers(analysis: Analysis[Any], chance: Chance) -> tuple[Answer, ...]:
    return (_probability(analysis, *_subject(analysis), chance),)


def prediction_answers(analysis: Analysis[Any], chance: Chance) -> tuple[Answer, ...]:
    belief = analysis.posterior_of("next_y")
    right, slips = (
        _width(belief),
        [(_width(analysis.prior_of("next_y")), "That is from before the data.")],
    )
    slips.append((right * right, "That is its square: take the root."))
    how = ""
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
    label = "Standard deviation of the next value, after the data"
    if isinstance(belief, StudentT):
        label = "Scale of the t distribution of the next value, after the data"
        slips += (
            [(belief.sd, "That is the t’s sd, which is larger than its scale.")]
            if belief.sd
            else []
        )
    if isinstance(belief, StudentT):
        how = f"{_stated(analysis, 'next_y')}."
    else:
        how = f"{how} That is {figures(right, 4)}."
    return Answer(label, right, tuple(slips), how=how), _probability(
        analysis, "next_y", "the next value", chance
    )


def reading_answers(analysis: Analysis[Any], chance: Chance) -> tuple[Selection, ...]:
    name, symbol = _subject(analysis)
    readings = {
        f"After the data, {symbol} lies there": analysis.posterior_of(name),
        "After the data, the next value lies there": analysis.posterior_of("next_y"),
        f"Before the data, {symbol} lay there": analysis.prior_of(name),
    }
    shown = readings[_pick(chance, tuple(readings))].credible_interval()
    options = tuple(
        (
            claim,
            ""
            if str(other := belief.credible_interval()) == str(shown)
            else f"For that, the interval would be {other}.",
        )
        for claim, belief in readings.items()
    )
    label = f"The interval {shown} has 95% probability. What is it a statement about?"
    intervals = (f"{claim}: {belief.credible_interval()}." for claim, belief in readings.items())
    which = Selection(label, options, " ".join(intervals))
    return which, _which_distribution(name, symbol, chance)


def wordy_reading_answers(analysis: Analysis[Any], chance: Chance) -> tuple[Selection, ...]:
    """For beside other questions, whose answers an interval's ends would give away."""
    name, symbol = _subject(analysis)
    claims = {
        f"{symbol} lies in it with probability 95%": symbol,
        "The next value lies in it with probability 95%": "the next value",
        "It holds 95% of the values in this sample": "the sample",
    }
    subject = _pick(chance, (symbol, "the next value"))
    kind = "credible" if subject == symbol else "predictive"
    options = tuple(
        (claim, "" if about == subject else f"That is about {about}, and this is about {subject}.")
        for claim, about in claims.items()
    )
    what = Selection(f"What does this problem’s 95% {kind} interval say?", options)
    return what, _which_distribution(name, symbol, chance)


def _which_distribution(name: str, symbol: str, chance: Chance) -> Selection:
    of_all = "the mean of all of them" if name == "mu" else "the standard deviation of all of them"
    about_one = chance() < 0.5
    wish = "one more measurement will exceed a limit" if about_one else f"{of_all} exceeds a limit"
    uses = (
        (
            f"The posterior of {symbol}",
            f"That is about {symbol}, and not about one value." if about_one else "",
        ),
        (
            "The predictive distribution of the next value",
            "" if about_one else f"That is about one value, and not about {symbol}.",
        ),
        (
            "A p-value",
            "A p-value is about data, if a value were true. It is not the chance of a claim.",
        ),
    )
    return Selection(f"You want the chance that {wish}. What gives it?", uses)
