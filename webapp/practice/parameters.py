"""Questions on the posterior's parameters: in the usual notation, or in another."""

import re
from collections.abc import Iterable, Iterator, Mapping

from ..maths.formulas import solve
from ..models import Inputs
from ..models.abilities import Practisable, Slip
from ..models.notations import NOTATIONS
from ..models.posteriors import notation_of_prior
from ..models.rounding import tidy
from .answers import SLACK, Answer, Slips
from .topics import Chance, pick

APART = 4  # slacks between the right answer and any slip, and between slips
OTHER_NOTATIONS = {
    "prior_sd": ("prior_variance", "prior_precision", "prior_worth"),
    "prior_rate": ("prior_scale", "prior_df", "prior_ig_scale"),
}
ABSENT = {"se": ("n",), "prior_df": ("shape", "rate")}
COUNTS = ("post_shape", "prior_df", "prior_worth")
ASKED = {
    "prior_variance": "Posterior variance of μ",
    "prior_precision": "Posterior precision of μ",
    "prior_worth": "Observations that the posterior for μ is worth",
    "prior_scale": "Posterior scale of the gamma for τ",
    "prior_ig_scale": "Posterior scale of the inverse-gamma for σ²",
    "prior_df": "Posterior degrees of freedom",
    "prior_s2": "Posterior scale s² of the inverse χ²",
}


def _worked(model: Practisable, inputs: Inputs, changed: Mapping[str, str]) -> dict[str, float]:
    values = solve({**model.steps, **changed}, inputs.named(model.sliders))
    return {name: float(values[name]) for name in model.asked}


def _slipped(
    model: Practisable, inputs: Inputs, slips: Iterable[Slip], right: Mapping[str, float]
) -> Iterator[tuple[str, float, Slip]]:
    """Each answer that a slip changes, and what it then comes to."""
    for slip in slips:
        for name, value in _worked(model, inputs, slip.steps).items():
            if name in slip.steps or value != right[name]:
                yield name, value, slip


def slips_stand_apart(model: Practisable, inputs: Inputs) -> bool:
    right = _worked(model, inputs, {})
    taken, shown = {name: [value] for name, value in right.items()}, set()
    for name, value, slip in _slipped(model, inputs, model.slips, right):
        if any(abs(value - x) < APART * SLACK * max(abs(value), abs(x)) for x in taken[name]):
            return False
        taken[name].append(value)
        shown.add(slip.diagnosis)
    return len(shown) == len(model.slips)


def parameter_answers(model: Practisable, inputs: Inputs) -> tuple[Answer, ...]:
    right = _worked(model, inputs, {})
    usual, rarer = (
        list(_slipped(model, inputs, [s for s in slips if _is_in_its_words(s, inputs)], right))
        for slips in (model.slips, model.rarer_slips)
    )
    return tuple(
        Answer(
            label,
            right[asked],
            tuple((value, slip.diagnosis) for name, value, slip in usual if name == asked),
            tuple((value, slip.diagnosis) for name, value, slip in rarer if name == asked),
            is_a_count=asked in COUNTS,
        )
        for asked, label in model.asked.items()
    )


def in_another_notation(
    model: Practisable, inputs: Inputs, chance: Chance, digits: int = 2
) -> Inputs:
    """With its numbers there rounded to so many figures."""
    names = OTHER_NOTATIONS[notation_of_prior(model, inputs).of]
    notation = NOTATIONS[pick(chance, names)]
    inputs = inputs.in_notation(notation)
    return inputs.with_written({k: tidy(v, digits) for k, v in inputs.named(notation.keys).items()})


def notation_answers(model: Practisable, inputs: Inputs) -> tuple[Answer, ...]:
    """The posterior, as the prior was given."""
    notation = notation_of_prior(model, inputs)
    usual = inputs._replace(notations=())

    def worked(start: Inputs, changed: Mapping[str, str]) -> dict[str, float]:
        values = _worked(model, start, changed)
        after = inputs.with_named(
            {k.replace("post_", "prior_"): v for k, v in values.items() if "post_" in k}
        )
        return values | after.named(notation.keys)

    right = worked(usual, {})
    pairs = dict(zip(notation.keys, notation.usual, strict=True))
    misread = usual.with_named({pairs[k]: v for k, v in inputs.named(notation.keys).items()})
    names = " and ".join(name.removeprefix("prior_") for name in notation.usual)
    unconverted = {key: right[name.replace("prior_", "post_")] for key, name in pairs.items()}
    as_usual = f"That reads the prior’s numbers as its {names}: see how it is stated."
    not_back = f"That is the posterior’s {names}. Convert back to the prior’s form."
    slips = [(worked(misread, {}), as_usual), (right | unconverted, not_back)]
    slips += [
        (worked(usual, slip.steps), slip.diagnosis)
        for slip in model.slips
        if _applies(slip, inputs)
    ]
    replaced = {name.replace("prior_", "post_") for name in notation.usual}
    labels = {
        k: label for k, label in model.asked.items() if k.startswith("post_") and k not in replaced
    }
    if "post_shape" in labels:
        labels["post_shape"] = "Posterior shape"
    labels |= {key: ASKED[key] for key in notation.keys}

    def slips_in(key: str) -> Slips:
        gives = [(found[key], why) for found, why in slips] if right[key] else []
        return tuple((value, why) for value, why in gives if abs(value / right[key] - 1) > 1e-9)

    return tuple(
        Answer(label, right[key], slips_in(key), is_a_count=key in COUNTS)
        for key, label in labels.items()
    )


def _applies(slip: Slip, inputs: Inputs) -> bool:
    """One that is about the usual notation's last step says nothing of another's."""
    is_general = "post_sd" not in slip.steps and "scale" not in slip.diagnosis
    return is_general and _is_in_its_words(slip, inputs)


def _is_in_its_words(slip: Slip, inputs: Inputs) -> bool:
    """A diagnosis must not speak of what the question's notation does not have."""
    absent = {word for name in inputs.notations for word in ABSENT.get(name, ())}
    return absent.isdisjoint(re.findall(r"\w+", slip.diagnosis))
