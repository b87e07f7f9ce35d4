"""The models' numeric inputs. Sliders, boxes, link keys, flags and checks all come from here."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from conjugate import InputError, Sample

from ..arithmetic import snapped
from ..fields import Number
from .notations import BY_KEY, NOTATIONS, Notation, compiled, keys_for, worked_out

LARGEST, SMALLEST = 1e30, 1e-40
MOST_OBSERVATIONS = 1e12


class Inputs(NamedTuple):
    """What the sliders say. A model reads the ones that it names, and leaves the rest."""

    prior: str = "conjugate"
    prior_mean: float = 0
    prior_sd: float = 1
    prior_n: float = 1
    prior_shape: float = 1
    prior_rate: float = 1
    mix_weight: float | None = None
    mix_mean: float | None = None
    mix_sd: float | None = None
    n: int = 0
    ybar: float = 0
    s: float | None = None
    sigma: float = 1
    mu: float = 0
    true_mean: float | None = None
    true_sd: float | None = None
    notations: tuple[str, ...] = ()
    """Those that are not the usual ones. They change how the inputs are written, and no more."""

    @property
    def reference(self) -> bool:
        return self.prior == "reference"

    @property
    def sample(self) -> Sample:
        return _sample(self.n, self.ybar, self.s)

    def uses(self, name: str) -> bool:
        """A reference prior sets the prior's inputs aside."""
        return not (self.reference and name in PRIOR_NAMES)

    def named(self, names: Iterable[str]) -> dict[str, float]:
        """For formulas, sliders and flags, which go by name. Any notation's keys will do."""
        return {n: self._converted(n) if n in BY_KEY else getattr(self, n) for n in names}

    def _converted(self, key: str) -> Any:
        notation = BY_KEY[key]
        if notation.of == "s" and self.s is None:
            return None
        value = worked_out(
            notation.keys[key], self._asdict() | {"n": max(self.n, notation.least_n)}
        )
        # Each usual input may have been snapped itself, and squaring doubles that.
        return float(f"{snapped(value, within=5e-14):.15g}")

    def keys_for(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """These usual inputs, as the chosen notations have them."""
        return keys_for(names, self.notations)

    def notation_of(self, usual: str) -> Notation:
        chosen = (NOTATIONS[name] for name in self.notations)
        return next((one for one in chosen if one.of == usual), NOTATIONS[usual])

    def in_notation(self, notation: Notation) -> Inputs:
        others = [name for name in self.notations if NOTATIONS[name].of != notation.of]
        chosen = [*others, notation.name] if notation.keys else others
        # The data's come first, as a prior's worth is in terms of σ.
        return self._replace(notations=tuple(n for n in reversed(NOTATIONS) if n in chosen))

    def with_written(self, given: Mapping[str, Any]) -> Inputs:
        """As if typed in their boxes: every other box keeps its number."""
        changed = {key: value for key, value in given.items() if key not in BY_KEY}
        for notation in map(NOTATIONS.__getitem__, self.notations):
            typed = {key: given[key] for key in notation.keys if key in given}
            operands = {name for f in notation.usual.values() for name in compiled(f).co_names}
            if not (typed or operands & changed.keys()):
                continue
            values = self._asdict() | changed | self.named(notation.keys) | typed
            values["n"] = max(values["n"], notation.least_n)
            for name, formula in notation.usual.items():
                value = snapped(worked_out(formula, values))
                if name == "n" and self.n == 0:  # an estimate is still awaited
                    continue
                changed[name] = SLIDERS[name].nearest(value)
                if changed[name] != value:
                    beyond = f"would put {SLIDERS[name].symbol} beyond its limits"
                    raise InputError(next(iter(typed or given)), beyond)
        return self._replace(**changed)

    def tidied_since(self, before: Inputs) -> Inputs:
        """A round sd is no round precision, so the boxes that have changed are rounded afresh."""
        keys = [key for name in self.notations for key in NOTATIONS[name].keys]
        old, new = before.named(keys), self.named(keys)
        tidied = {key: float(f"{new[key]:.5g}") for key in keys if new[key] != old[key]}
        try:
            return self.with_written(tidied)
        except InputError:
            return self

    def with_named(self, values: Mapping[str, Any]) -> Inputs:
        return self._replace(**values)

    def with_data_of(self, other: Inputs) -> Inputs:
        """With what is known of their σ or μ."""
        return self._replace(n=other.n, ybar=other.ybar, s=other.s, sigma=other.sigma, mu=other.mu)

    def with_sample(self, sample: Sample) -> Inputs:
        return self._replace(n=sample.n, ybar=sample.mean, s=sample.sd or 0).within_limits()

    def within_limits(self) -> Inputs:
        """For inputs that we worked out, where a typed one would be refused."""
        values = self.named(USUAL)
        return self.with_named(
            {name: SLIDERS[name].nearest(v) for name, v in values.items() if v is not None}
        )


@lru_cache(maxsize=32)  # a sweep asks at each of its stops
def _sample(n: int, mean: float, sd: float | None) -> Sample:
    return Sample(n=n, mean=mean, sd=sd)


def place(name: str, label: str) -> Number:
    return Number(name, label, -LARGEST, LARGEST, "linear", smallest=SMALLEST)


def spread(name: str, label: str) -> Number:
    return Number(name, label, 1 / LARGEST, LARGEST, "log")


PRIOR = (
    place("prior_mean", "Mean μ₀"),
    spread("prior_sd", "Standard deviation σ₀"),
    Number("prior_variance", "Variance σ₀²", 1e-60, 1e60, "log"),
    Number("prior_precision", "Precision τ₀", 1e-60, 1e60, "log"),
    Number("prior_worth", "Prior sample size n₀", 1e-120, 1e120, "log"),
    Number("prior_n", "Prior sample size n₀", 1e-12, 1e12, "log"),
    Number("prior_shape", "Shape a", 1e-9, 1e12, "log"),
    Number("prior_rate", "Rate b", 1e-60, 1e60, "log"),
    Number("prior_scale", "Scale θ", 1e-60, 1e60, "log"),
    Number("prior_ig_scale", "Scale b", 1e-60, 1e60, "log"),
    Number("prior_df", "Degrees of freedom ν₀", 2e-9, 2e12, "log"),
    Number("prior_s2", "Guess at σ², s₀²", 1e-72, 1e69, "log"),
    Number("mix_weight", "Second weight w", 0, 1, "linear", is_share=True),
    place("mix_mean", "Second mean μ₁"),
    spread("mix_sd", "Second sd σ₁"),
)
DATA = (
    Number("n", "Sample size n", 0, MOST_OBSERVATIONS, "count", whole=True),
    place("ybar", "Sample mean ȳ"),
    Number("s", "Sample sd s", 0, LARGEST, "log", smallest=SMALLEST),
    Number("s2", "Sample variance s²", 0, 1e60, "log", smallest=1e-80),
    Number("ss", "Sum of squares ss", 0, 1e72, "log", smallest=1e-80),
    spread("sigma", "Known sd σ"),
    Number("sigma2", "Known variance σ²", 1e-60, 1e60, "log"),
    spread("se", "Standard error se"),
    place("mu", "Known mean μ"),
)
TRUTH = (place("true_mean", "True mean μ"), spread("true_sd", "True sd σ"))
SAMPLE_SPREADS = ("s", *(key for key, notation in BY_KEY.items() if notation.of == "s"))
OF_THE_SAMPLE = ("n", "ybar", *SAMPLE_SPREADS)
MIX = ("mix_weight", "mix_mean", "mix_sd")
PRIOR_NAMES = tuple(field.name for field in PRIOR)
SLIDERS = {field.name: field for field in (*PRIOR, *DATA, *TRUTH)}
USUAL = tuple(name for name in SLIDERS if name not in BY_KEY)
