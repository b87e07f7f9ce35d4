"""The one door: text from a link or from the controls becomes a checked `State`.

Reading never fails. A value that cannot be used is replaced, and named in `problems`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from conjugate import Analysis, InputError, Sample
from conjugate.stream import Stream
from plots.update import Credible

from . import simulation
from .changes import summary_of
from .datasets import DATASETS
from .examples import EXAMPLES
from .fields import write_number
from .keys import FIELDS, PINS
from .models import MODELS, Model
from .parameters import PARAMETERS

Link = dict[str, str]


@dataclass(frozen=True)
class State:
    model: Model
    numbers: dict[str, float]
    words: dict[str, str]
    pins: dict[str, "State"]
    link: Link
    """The text that reads back as this state, with defaults and derived values filled in."""
    problems: dict[str, str] = field(default_factory=dict)

    def on(self, switch: str) -> bool:
        return self.words.get(switch) == "1"

    @property
    def reference(self) -> bool:
        return self.words.get("prior") == "reference"

    def uses(self, name: str) -> bool:
        """A reference prior sets the prior's inputs aside."""
        return not (self.reference and name.startswith("prior_"))

    @property
    def source(self) -> str | None:
        return self.words.get("source")

    @property
    def parameter(self) -> str:
        """The quantity on the main plot's axis."""
        return self.words.get("show", self.model.parameters[0])

    @property
    def credible(self) -> Credible:
        return Credible(self.numbers.get("level", 0.95), self.words.get("interval") == "hdi")

    @cached_property
    def sample(self) -> Sample:
        numbers = self.numbers
        return Sample(n=int(numbers["n"]), mean=numbers["ybar"], sd=numbers.get("s"))

    @property
    def noise(self) -> float:
        """The sd of one observation, as far as the inputs tell it; 0 if they do not."""
        return self.sample.sd or (self.numbers["sigma"] if "sigma" in self.model.known else 0)

    @cached_property
    def analysis(self) -> Analysis[Any]:
        return self.model.analysis(self.numbers, self.reference, self.sample)

    @property
    def seed(self) -> int:
        return int(self.numbers.get("seed", 1))

    @cached_property
    def simulated(self) -> Stream:
        mean, sd = (self.numbers[name] for name in self.model.truth)
        return simulation.simulated(self.seed, int(self.numbers["n"]), mean, sd)

    def put(self, values: Mapping[str, float]) -> None:
        """Fill in a default or a derived value, before anything is worked out from it."""
        self.numbers.update(values)
        self.link.update({name: write_number(value) for name, value in values.items()})


def nested(link: Mapping[str, str]) -> dict[str, Link]:
    """The keys that have a prefix, as `pin1.n` has, grouped by it."""
    groups: dict[str, Link] = {}
    for key, text in link.items():
        prefix, dot, rest = key.partition(".")
        if dot:
            groups.setdefault(prefix, {})[rest] = text
    return groups


def read_state(given: Mapping[str, str], last_good: Mapping[str, str] | None = None) -> State:
    """A bad value gives way to the one in `last_good`, or else to the default."""
    example = EXAMPLES.get(given.get("example", "").strip().lower())
    if example:
        given = example.link | {key: text for key, text in given.items() if key != "example"}
    numbers: dict[str, float] = {}
    words: dict[str, str] = {}
    link: Link = {}
    problems: dict[str, str] = {}
    for key, typed in given.items():
        if key not in FIELDS:
            continue
        for text in (typed, *([last_good[key]] if last_good and key in last_good else ())):
            try:
                value = FIELDS[key].read(text)
            except InputError as error:
                problems.setdefault(key, error.problem)
                continue
            if isinstance(value, str):
                link[key] = words[key] = value
            else:
                numbers[key], link[key] = value, write_number(value)
            break
    model = MODELS[link.setdefault("model", "mean")]
    state = State(model, numbers, words, {}, link, problems)
    if state.parameter not in model.parameters:
        problems["show"] = f"must be one of {', '.join(model.parameters)} in this model"
        del words["show"], link["show"]
    state.put({name: value for name, value in model.defaults.items() if name not in numbers})
    _follow_source(state)
    for prefix, pin in sorted(nested(given).items()):
        if prefix in PINS:
            own = {key: text for key, text in pin.items() if "." not in key}
            state.pins[prefix] = pinned = read_state(own | {"model": model.name})
            problems.update({f"{prefix}.{key}": text for key, text in pinned.problems.items()})
            link.update({f"{prefix}.{key}": pinned.link[key] for key in own if key in pinned.link})
    return state


def _follow_source(state: State) -> None:
    """Built-in and simulated data settle n, ȳ and s."""
    numbers = state.numbers
    if state.source in DATASETS:
        sample = DATASETS[state.source].data.sample
    elif state.source == "simulated":
        if numbers["n"] > simulation.MOST_DRAWS:
            state.problems["n"] = f"must be at most {simulation.MOST_DRAWS} for simulated data"
            state.put({"n": simulation.MOST_DRAWS})
        start = (numbers["ybar"], PARAMETERS["true_sd"].nearest(numbers.get("s") or 1))
        truth = zip(state.model.truth, start, strict=True)
        state.put({"seed": state.seed} | {name: numbers.get(name, v) for name, v in truth})
        sample = state.simulated.up_to(int(numbers["n"]))
    else:
        return
    state.put(summary_of(sample))
