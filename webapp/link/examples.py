"""The worked examples, each as the link that opens it."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl


class Example(NamedTuple):
    title: str
    link: dict[str, str]
    telling: dict[str, str]
    """The part of the link by which it is known."""
    story: str = ""
    is_real: bool = False


def _example(title: str, query: str) -> Example:
    link = dict(parse_qsl(query))
    return Example(
        title, link, {k: text for k, text in link.items() if k not in ("panel", "about")}
    )


_MEAN = "model=mean&prior_mean=4&prior_sd=0.5&ybar=0"
_PRECISION = "model=precision&mu=0&n=10&ybar=0&s=2"
_KID_IQ = "n=434&ybar=86.79723502304148"

LECTURE = {
    "mean-1": _example("10 observations, σ = 1", f"{_MEAN}&n=10&sigma=1"),
    "mean-2": _example("10 observations, σ = 2", f"{_MEAN}&n=10&sigma=2"),
    "mean-3": _example("500 observations, σ = 1", f"{_MEAN}&n=500&sigma=1"),
    "mean-4": _example("500 observations, σ = 2", f"{_MEAN}&n=500&sigma=2"),
    "one-observation": _example(
        "One observation", "model=mean&prior_mean=80&prior_sd=10&n=1&ybar=56&sigma=20"
    ),
    "precision-1": _example("Gamma(2, 1) prior", f"{_PRECISION}&prior_shape=2&prior_rate=1"),
    "precision-2": _example("Gamma(8, 4) prior", f"{_PRECISION}&prior_shape=8&prior_rate=4"),
    "kid-iq-mean": _example(
        "Kid IQ, mean", f"model=mean&prior_mean=80&prior_sd=10&{_KID_IQ}&sigma=20.4"
    ),
    "kid-iq-precision": _example(
        "Kid IQ, precision",
        f"model=precision&prior_shape=1&prior_rate=1&{_KID_IQ}&s=20.410688494227184&mu=87",
    ),
}
FIRST = "sleep"
_SLEEP = "model=mean&prior_mean=8&prior_sd=0.5&n=10&ybar=6.6&sigma=1.5"
EXAMPLES = (
    {FIRST: _example("How long do students sleep?", _SLEEP)}
    | LECTURE
    | {
        "midge": _example(
            "Midge wing lengths",
            "model=both&prior_mean=1.9&prior_n=1&prior_shape=0.5&prior_rate=0.005&source=midge",
        ),
        "michelson": _example(
            "Michelson’s speed of light", "model=both&prior=reference&source=michelson"
        ),
        "newcomb": _example(
            "Newcomb’s speed of light", "model=both&prior=reference&source=newcomb"
        ),
        "two-people": _example(
            "A sceptic and an enthusiast",
            "model=mean&name=Enthusiast&prior_mean=6&prior_sd=1.5&n=10&ybar=3&sigma=8&panel=compare"
            "&pin1.name=Sceptic&pin1.follow=1&pin1.prior_mean=0&pin1.prior_sd=1",
        ),
        "hedge": _example(
            "A prior that can be wrong",
            "model=mean&prior_mean=4&prior_sd=0.5&mix_weight=0.1&mix_mean=4&mix_sd=5&n=4&ybar=1.9&sigma=1",
        ),
        "chickens": _example(
            "Two groups of chickens",
            "model=both&prior=reference&group=Exposed&n=36&ybar=1.173&s=0.2&panel=compare"
            "&about=difference&b.group=Control&b.n=32&b.ybar=1.013&b.s=0.24",
        ),
    }
)


def _tell(name: str, variable: str, unit: str, story: str, is_real: bool = True) -> None:
    example = EXAMPLES[name]
    scenario = {"variable": variable, "unit": unit, "story": f"@{name}"}
    scenario = {key: text for key, text in scenario.items() if text}
    EXAMPLES[name] = example._replace(link=example.link | scenario, story=story, is_real=is_real)


_SCORES = "{n} children took a test, and averaged {ybar} points."
_tell(
    FIRST,
    "sleep",
    "hours",
    "You guess how long students sleep (the prior), then ask some (made-up data). What "
    "should you believe now?",
    is_real=False,
)
_tell("kid-iq-mean", "test score", "points", f"{_SCORES} What is the mean for all such children?")
_tell("kid-iq-precision", "test score", "points", f"{_SCORES} How much do children differ?")
_tell(
    "midge",
    "wing length",
    "mm",
    "The wings of {n} midges of a new species averaged {ybar} mm. What is typical of the species?",
)
_tell(
    "michelson",
    "speed − 299,000",
    "km/s",
    "In 1879 Michelson measured the speed of light {n} times. These are his results, less "
    "299,000 km/s.",
)
_tell(
    "newcomb",
    "time − 24,800",
    "ns",
    "In 1882 Newcomb timed light over a fixed distance {n} times. These are his results, "
    "less 24,800 ns.",
)
_tell(
    "two-people",
    "benefit",
    "mmHg",
    "Two people read the same made-up trial of a blood-pressure drug. How many patients "
    "until they agree?",
    is_real=False,
)
_tell(
    "hedge",
    "yield",
    "t/ha",
    "An expert expects {prior_mean} t/ha, but may be wrong. Made-up trial plots average "
    "{ybar}. Drag that away.",
    is_real=False,
)
_tell(
    "chickens",
    "calcium flow",
    "",
    "Does a magnetic field change the flow of calcium from chickens’ brains?",
)

LECTURE_SLIDES = [
    {"example": name, "title": example.title, "hide": "1"} for name, example in LECTURE.items()
]


def example_shown(link: Mapping[str, str]) -> str:
    """The example that `link` is, if it is one."""
    for name, example in EXAMPLES.items():
        if example.telling.items() <= link.items() and all(
            link.get(key) == example.link.get(key)
            for key in ("prior", "source", "mix_weight", "b.n")
        ):
            return name
    return ""
