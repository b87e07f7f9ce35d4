"""Plain sentences and numbers that the page, the exports and the command share."""

import math

from conjugate import Distribution, InputError, Interval, Normal, Sample, StudentT
from conjugate.asking import Chance, Chances
from conjugate.digits import figures, from_log, located, short, was_worked_out
from conjugate.quantities import FUTURE, QUANTITIES
from plots.events import is_settled
from plots.predictive import future_symbol

from .models.inputs import SLIDERS

MISSING = "does not exist"
HIDDEN = "This would give the posterior away. Press Reveal to see it."
IMPROPER = "The posterior is improper: a reference prior needs more data, or data that vary."
NO_LEAST_N = "With two parts to the prior there is no least n: the sd depends on where ȳ falls."
LOG_FURTHEST = 290.001 * math.log(10)
NOISE = 1e-13  # of the spread; a mean this small is zero plus rounding error


def mean_text(distribution: Distribution, digits: int = 3) -> str:
    if (mean := distribution.mean) is None:
        return MISSING
    spread = distribution.sd or distribution.peaks[0].width
    return located(0 if abs(mean) < NOISE * spread else mean, spread, digits)


def sd_text(distribution: Distribution, digits: int = 3) -> str:
    sd = distribution.sd
    return MISSING if sd is None else figures(sd, digits)


def data_line(sample: Sample, missing: int) -> str:
    n, mean, sd = sample.n, sample.mean, sample.sd
    facts = [f"n = {n}"]
    if n:
        most = 6 if was_worked_out(mean) and n == 1 else 15
        facts.append(f"ȳ = {located(mean, sd / n**0.5 / 10) if sd else short(mean, most)}")
    if sd is not None:
        facts.append(f"s = {figures(sd, 4)}")
    return ", ".join(facts) + (f"; {missing} missing" if missing else "")


def asked_symbol(quantity: str, m: int) -> str:
    if quantity in FUTURE:
        return future_symbol(m if quantity == "next_mean" else None)
    return QUANTITIES[quantity].symbol


def odds_text(distribution: Distribution, event: Interval, digits: int = 3) -> str:
    log_odds = Chance.of(distribution, event).log_odds
    if is_settled(distribution, event):
        return "certain" if log_odds > 0 else "0"
    return _beyond(log_odds, 0) if abs(log_odds) > LOG_FURTHEST else from_log(log_odds, digits)


def factor_text(chances: Chances, digits: int = 3) -> str:
    """Empty if there is none."""
    before, after = chances
    if not (before and after) or abs(before.log_odds) > LOG_FURTHEST:
        return ""
    if abs(after.log_odds) > LOG_FURTHEST:
        return _beyond(after.log_odds, before.log_odds)
    return from_log(after.log_odds - before.log_odds, digits)


def _beyond(log_odds: float, less: float) -> str:
    """A bound, where a probability is too small for a float."""
    power = (math.copysign(LOG_FURTHEST, log_odds) - less) / math.log(10)
    bound = f"over 1e{math.floor(power)}" if log_odds > 0 else f"under 1e{math.ceil(power)}"
    return bound.replace("-", "−")


def classical_name(data_alone: Distribution) -> str:
    names: dict[type, str] = {Normal: "z", StudentT: "t"}
    return names.get(type(data_alone), "χ²")


def p_value_text(p: float, digits: int = 3) -> str:
    return figures(p, digits) if p > 1e-290 else "under 1e−290"


def as_sentence(error: InputError) -> str:
    return f"The {error}".rstrip(".") + "."


def symbol_of(name: str) -> str:
    return SLIDERS[name].symbol


def variance_text(distribution: Distribution, digits: int = 3) -> str:
    variance = distribution.variance
    return MISSING if variance is None else figures(variance, digits)
