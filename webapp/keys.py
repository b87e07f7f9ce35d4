"""Every key that a link may hold. Links sit in slides for years: add keys, but never change one."""

from conjugate.quantities import QUANTITIES

from .datasets import DATASETS
from .examples import EXAMPLES
from .fields import Choice, Field, Number, Text
from .models import MODELS
from .parameters import LEVEL, MOST_OBSERVATIONS, PARAMETERS

MOST_PINS, MOST_SLIDES, MOST_ANSWERS = 4, 40, 3
PANELS = ("summary", "working", "predict", "steps", "ask", "joint", "data")
_ANY = 1e70  # past what any quantity reaches within the parameters' limits


def _switch(name: str) -> Choice:
    return Choice(name, name.capitalize(), ("1", "0"))


_OF_THE_PAGE: tuple[Field, ...] = (
    LEVEL,
    Choice("interval", "Interval", ("equal-tailed", "hdi")),
    Choice("panel", "Panel", PANELS),
    _switch("hide"),
    _switch("present"),
    Number("slide", "Slide", 1, MOST_SLIDES, whole=True),
    Choice("practice", "Practice", MODELS),
    Number("problem", "Problem", 1, 1e9, whole=True),
    *(Text(f"answer{k + 1}", "Answer", 40) for k in range(MOST_ANSWERS)),
    _switch("check"),
    _switch("solution"),
)
_OF_ONE_MODEL: tuple[Field, ...] = (
    Choice("model", "Model", MODELS),
    Choice("example", "Example", EXAMPLES),
    Choice("prior", "Prior", ("reference", "conjugate")),
    *PARAMETERS.values(),
    Choice("show", "Show", [name for name in QUANTITIES if name != "next_y"]),
    Choice("source", "Source", ("file", "simulated", *DATASETS)),
    Number("seed", "Seed", 0, 2**32 - 1, whole=True),
    Number("step", "Observations so far", 0, MOST_OBSERVATIONS, whole=True),
    Number("threshold", "Threshold c", -_ANY, _ANY),
    Number("guess", "Peak at", -_ANY, _ANY),
    Number("guess_sd", "with sd", 1 / _ANY, _ANY),
    _switch("belief"),
    Number("belief_level", "Probability", 0.5, 0.9999),
    *(
        Number(f"belief_{quantity}_{end}", f"{end.capitalize()} end", low, 1e30)
        for quantity, low in (("mu", -1e30), ("sigma", 1e-30))
        for end in ("low", "high")
    ),
    Text("title", "Title", 120),
)
FIELDS = {field.name: field for field in (*_OF_THE_PAGE, *_OF_ONE_MODEL)}
PAGE_KEYS = tuple(field.name for field in _OF_THE_PAGE)
"""These stay as they are when the model is switched."""

PINS = tuple(f"pin{k + 1}" for k in range(MOST_PINS))
SLIDES = tuple(f"slide{k + 1}" for k in range(MOST_SLIDES))


def is_live(key: str) -> bool:
    """Whether it bears on the picture; slides and the other models' inputs do not."""
    return "." not in key or key.startswith("pin")
