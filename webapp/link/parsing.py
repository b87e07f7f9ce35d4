"""A link's text becomes a `State`.

It never fails: a value that cannot be used gives way to its default, and is named as a problem.
"""

import math
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

from conjugate import InputError

from ..data.datasets import DATASETS
from ..data.simulation import MOST_DRAWS
from ..models import MIXTURES, MODELS, Inputs, Model, model_for
from ..models.inputs import MIX, OF_THE_SAMPLE, PRIOR_NAMES, USUAL
from ..models.mixed import hedged, unmixed
from ..models.notations import BY_KEY, NOTATIONS
from .examples import EXAMPLES
from .keys import (
    ATTEMPT_KEYS,
    ATTEMPTS,
    BESIDE_THE_AXIS,
    KEYS,
    MOST_UNDONE,
    OF_A_REFUSAL,
    PINS,
    SECOND,
    SECOND_KEYS,
    SLIDE,
    SLIDES,
    STATE_KEYS,
)
from .sources import following_source
from .state import Attempt, Change, Group, Kept, Refusal, Remembered, Scratch, State

Link = Mapping[str, str]
Problems = dict[str, str]
"""What is wrong, by key. The parsers add to it."""
USUAL_KEYS = {"prior", *USUAL}
TOO_MANY_DRAWS = f"must be at most {MOST_DRAWS} for simulated data"


def link_in(query: str) -> dict[str, str]:
    return dict(parse_qsl(query, keep_blank_values=True))


def nested(link: Link) -> dict[str, dict[str, str]]:
    """The keys that have a prefix, as `pin1.n` has, grouped by it."""
    groups: dict[str, dict[str, str]] = {}
    for key, text in link.items():
        prefix, dot, rest = key.partition(".")
        if dot:
            groups.setdefault(prefix, {})[rest] = text
    return groups


def parse_state(link: Link, problems: Problems, prefix: str = "") -> State:
    """The part on show. `settled` then fills in what follows from it."""
    example = EXAMPLES.get(link.get("example", "").strip().lower())
    values = _values(link, problems, prefix)
    if example:
        values = _over_example(values, _values(example.link, problems, prefix))
    groups = nested(link)
    for name, inner in nested(example.link).items() if example else ():
        groups[name] = inner | groups.get(name, {})
    model = MODELS[values.get("model", "mean")]
    if values.get("show", model.unknowns[0]) not in model.unknowns:
        problems[f"{prefix}show"] = f"must be one of {', '.join(model.unknowns)} in this model"
        del values["show"]
    if values.get("source") == "simulated" and values.get("n", 0) > MOST_DRAWS:
        problems[f"{prefix}n"] = TOO_MANY_DRAWS
        values["n"] = MOST_DRAWS
    _settle_the_question(values, model, SECOND in groups, problems, prefix)
    if "values" in values:
        values.setdefault("source", "values")
    inputs = _inputs(model.defaults, values, link, model, problems, prefix)
    state = State(model_for(model.name, inputs), inputs, **_among(values, STATE_KEYS))
    if "practice" in values:
        state = state._replace(attempt=Attempt(**_among(values, ATTEMPT_KEYS)))
    if SECOND in groups:
        state = state._replace(b=_group(state, groups[SECOND], problems, f"{prefix}{SECOND}."))
    if groups:
        pins = (
            _pin(groups[pin], model.name, problems, f"{prefix}{pin}.") if pin in groups else None
            for pin in PINS
        )
        state = state._replace(pins=tuple(pins))
    return state


def _inputs(
    start: Inputs, values: dict[str, Any], link: Link, model: Model, problems: Problems, prefix: str
) -> Inputs:
    inputs = start.with_named(_among(values, USUAL_KEYS))
    if not BY_KEY.keys().isdisjoint(values):
        inputs = _in_their_notations(inputs, values, link, model, problems, prefix)
    if not (given := _among(values, MIX)):
        return inputs
    if model.name in MIXTURES and inputs.mix_weight is not None:
        return hedged(inputs).with_named(
            {k: v for k, v in inputs.named(MIX).items() if v is not None}
        )
    why = (
        "needs mix_weight"
        if model.name in MIXTURES
        else f"is not an input of the {model.name} model"
    )
    problems |= {prefix + key: why for key in given}
    return unmixed(inputs)


def _group(state: State, link: Link, problems: Problems, prefix: str) -> Group:
    """What it leaves out is as in the first."""
    values = _values({key: link[key] for key in link if key in SECOND_KEYS}, problems, prefix)
    start = following_source(state).inputs._replace(notations=())
    own_prior = any(key in ("prior", *PRIOR_NAMES) for key in values)
    if own_prior:
        start = start._replace(prior="conjugate")
    for key in values.keys() & {*USUAL} - {*state.model.sliders, "s", *MIX}:
        problems[prefix + key] = f"is not an input of the {state.model.name} model"
    inputs = _inputs(start, values, link, state.model, problems, prefix)
    source = values.get("source", "values" if "values" in values else None)
    if source == "simulated":
        problems[f"{prefix}source"], source = "cannot be simulated", None
    own = following_source(State(state.model, inputs, source, values.get("values")))
    for key, used in own.inputs.named(values.keys() & OF_THE_SAMPLE).items():
        if not math.isclose(used, values[key]):
            problems[prefix + key] = "cannot be used with values"
    name, spare_n = values.get("group", ""), values.get("spare_n")
    return Group(own.inputs, name, own_prior, own.source, own.values, spare_n)


def _settle_the_question(
    values: dict[str, Any], model: Model, has_second: bool, problems: Problems, prefix: str
) -> None:
    if values.get("about") == "difference" and not (has_second and "mu" in model.unknowns):
        problems[f"{prefix}about"] = "can be difference only with a second group, and μ unknown"
        del values["about"]
    if "about" in values and values["about"] not in BESIDE_THE_AXIS:
        if (about := values.pop("about")) in model.unknowns:
            values["show"] = about
        else:
            problems[f"{prefix}about"] = (
                f"must be one of {', '.join(model.unknowns + BESIDE_THE_AXIS)}"
            )
    if "side" in values and "upper" in values:
        problems[f"{prefix}side"] = "cannot be used with upper"
        del values["side"]
    if values.get("side") == "exactly" and "about" in values:
        problems[f"{prefix}side"] = "can be exactly only for a parameter"
        del values["side"]
    if "target_sd" in values and "sigma" not in model.known:
        problems[f"{prefix}target_sd"] = "needs a known σ"
        del values["target_sd"]


def _in_their_notations(
    inputs: Inputs,
    values: dict[str, Any],
    link: Link,
    model: Model,
    problems: Problems,
    prefix: str,
) -> Inputs:
    """The keys that are present choose the notations. Of two keys for one thing, the usual wins."""
    for notation in reversed(NOTATIONS.values()):
        if not (given := {key: values[key] for key in notation.keys if key in values}):
            continue
        rivals = [
            key for key in notation.usual if key in link and (key, values.get(key)) != ("n", 0)
        ]
        rivals += inputs.notation_of(notation.of).keys
        try:
            if notation.of not in (*model.sliders, "s"):
                raise InputError(next(iter(given)), f"is not an input of the {model.name} model")
            if rivals:
                raise InputError(next(iter(given)), f"cannot be used with {rivals[0]}")
            inputs = inputs.in_notation(notation).with_written(given)
        except InputError as error:
            problems[prefix + error.argument] = error.problem
    return inputs


def _values(link: Link, problems: Problems, prefix: str) -> dict[str, Any]:
    values = {}
    for key, text in link.items():
        if key in KEYS:
            try:
                values[key] = KEYS[key].read(text)
            except InputError as error:
                problems[prefix + key] = error.problem
    return values


def _among(values: dict[str, Any], keys: Collection[str]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key in keys}


def _over_example(values: dict[str, Any], example: dict[str, Any]) -> dict[str, Any]:
    """A link's own n, ȳ or s overrides even an example's raw data."""
    if "values" in values or values.get("source", example.get("source")) not in (
        example.get("source"),
        "simulated",
    ):
        example = {key: example[key] for key in example.keys() - {"variable", "unit", "story"}}
    if "values" in values:
        return example | {"source": "values"} | values
    if example.get("source") in DATASETS and "source" not in values:
        sample = DATASETS[example["source"]].column.sample
        summary = {"n": sample.n, "ybar": sample.mean, "s": sample.sd}
        differs = any(values.get(key, value) != value for key, value in summary.items())
        if differs or (values.keys() - summary) & {*OF_THE_SAMPLE}:
            return example | summary | {"source": None} | values
    return example | values


def _pin(link: Link, model: str, problems: Problems, prefix: str) -> State:
    own = {key: text for key, text in link.items() if key.rpartition(".")[0] in ("", SECOND)}
    return parse_state(own | {"model": model}, problems, prefix)


def parse_kept(link: Link, problems: Problems) -> Kept:
    groups = nested(link)
    models, attempts = [], []
    for name, inner in groups.items():
        if name in MODELS:
            state = parse_state(inner | {"model": name}, problems, f"{name}.")
            own_data = not inner.keys().isdisjoint(
                ("n", "ybar", "s", "source", "values", "example")
            )
            models.append(Remembered(state, own_data))
        elif name in ATTEMPTS:
            attempts.append(parse_attempt(inner, ATTEMPTS[name], problems, f"{name}."))
    slides = [parse_state(groups[name], problems, f"{name}.") for name in SLIDES if name in groups]
    before, home = (
        parse_state(groups[k], problems, f"{k}.") if k in groups else None
        for k in ("before", "home")
    )
    return Kept(tuple(models), tuple(attempts), tuple(slides), before, home)


def parse_attempt(link: Link, model: str, problems: Problems, prefix: str) -> Attempt:
    return Attempt(**_among(_values({**link, "practice": model}, problems, prefix), ATTEMPT_KEYS))


@lru_cache(maxsize=32)  # a hall shares one deck
def kept_in(query: str) -> Kept:
    return parse_kept(link_in(query), {})


@lru_cache(maxsize=32)  # a drag sends the same at every step
def scratch_in(query: str) -> Scratch:
    if not query:
        return Scratch()
    groups = nested(link_in(query))
    changes = (
        Change(one["what"], int(SLIDE.read(one["place"])) - 1, parse_state(one, {}))
        for k in range(MOST_UNDONE)
        if (one := groups.get(f"change{k}"))
    )
    return Scratch(
        tuple(
            Refusal(key, *(groups[part][key] for part in OF_A_REFUSAL))
            for key in groups.get("refused", {})
            if key.rpartition(".")[2] in KEYS
        ),
        tuple(changes),
    )
