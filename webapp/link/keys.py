"""Every key that a link may hold. Links sit in slides for years: add keys, but never change one.

Each key has the name of the field that holds it, in `Inputs`, `Attempt` or `State`, or else is a
notation's.
"""

from conjugate.quantities import FUTURE, QUANTITIES

from ..data.column import LONGEST_LEVEL
from ..data.datasets import DATASETS
from ..fields import Choice, Field, Number, Numbers, Prose, Several, Switch, Text, Word
from ..models import MODELS, PRACTISABLE
from ..models.inputs import DATA, LARGEST, MOST_OBSERVATIONS, PRIOR, PRIOR_NAMES, SLIDERS
from ..practice.topics import TOPICS
from .examples import EXAMPLES
from .goals import Goal

MOST_PINS, MOST_SLIDES, MOST_ANSWERS, MOST_VALUES = 4, 40, 3, 200
MOST_UNDONE = 8
LONGEST_LINK = 32_000
_ANY = 1e70  # past what any quantity reaches within the inputs' limits


def _by_name[Kind: Field](*fields: Kind) -> dict[str, Kind]:
    return {field.name: field for field in fields}


BESIDE_THE_AXIS = (*FUTURE, "difference")
"""What Ask can ask about, other than a parameter."""
SECOND = "b"
"""The prefix of a second group's keys."""
SECOND_SLIDERS = {f"{SECOND}.{f.name}": f for f in (*PRIOR, *DATA) if f.name != "mu"}

MODEL = Choice("model", "Model", MODELS)
EXAMPLE = Choice("example", "Example", EXAMPLES)
DATASET = Choice("source", "Source", DATASETS)
PRACTICE = Choice("practice", "Practice", PRACTISABLE)
SHOW = Choice("show", "Show", [name for name in QUANTITIES if name not in BESIDE_THE_AXIS])
PANEL = Word("panel")
INTERVAL = Choice("interval", "Interval", ("equal-tailed", "hdi"))
SLIDE = Number("slide", "Slide", 1, MOST_SLIDES, whole=True)
TITLE = Text("title", "Title", 120)
VARIABLE = Text("variable", "What is measured", 40)
UNIT = Text("unit", "Unit", 20)
STORY = Prose("story", "Story", 600)
NOTE = Prose("note", "Note", 600)
LESSON = Prose("lesson", "Lesson", 300)
GOAL = Goal("goal")
ONLY = Several("only", SLIDERS | SECOND_SLIDERS)
UP_TO = Choice("up_to", "Up to", ("prior", "likelihood"))
TOPIC = Choice("topic", "Topic", TOPICS)
PROBLEM = Number("problem", "Problem", 1, 1e9, whole=True)
THRESHOLD = Number("threshold", "Threshold c", -_ANY, _ANY)
UPPER = Number("upper", "Upper end", -_ANY, _ANY)
ABOUT = Choice("about", "About", QUANTITIES)
SIDE = Choice("side", "Side", ("above", "below", "exactly"))
NAME = Text("name", "Name", LONGEST_LEVEL)
GROUP = Text("group", "Name", LONGEST_LEVEL)
COMPARE = Choice("compare", "Compare", ("difference", "interval", "probability"))
SWEEP = Choice("sweep", "Sweep", PRIOR_NAMES)
PIN_NUMBER = Number("pin", "", 1, MOST_PINS, whole=True)
GUESS = Number("guess", "The guess’s peak", -_ANY, _ANY)
GUESS_SD = Number("guess_sd", "The guess’s sd", 1 / _ANY, _ANY)

INPUT_KEYS: dict[str, Field] = _by_name(
    Choice("prior", "Prior", ("reference", "conjugate")), *SLIDERS.values()
)
ANSWER_KEYS = _by_name(*(Text(f"answer{k + 1}", "Answer", 40) for k in range(MOST_ANSWERS)))
ATTEMPT_KEYS: dict[str, Field] = _by_name(
    PRACTICE,
    PROBLEM,
    *ANSWER_KEYS.values(),
    Switch("check"),
    Switch("solution"),
    TOPIC,
    Text("record", "Record", 6000),
)
BELIEF_KEYS = _by_name(
    Number("belief_level", "Probability", 0.5, 0.9999, is_share=True),
    *(
        Number(f"belief_{quantity}_{end}", f"{end.capitalize()} end", low, 1e31)
        for quantity, low in (("mu", -1e31), ("sigma", 1e-30))
        for end in ("low", "high")
    ),
)
STATE_KEYS: dict[str, Field] = _by_name(
    Choice("source", "Source", ("file", "simulated", "values", *DATASETS)),
    Numbers(Number("values", "Values", -LARGEST / 2, LARGEST / 2), MOST_VALUES),
    Number("seed", "Seed", 0, 2**32 - 1, whole=True),
    Number("step", "Observations so far", 0, MOST_OBSERVATIONS, whole=True),
    Switch("entered"),
    Number("spare_s", "Sample sd s", 0, LARGEST),
    SHOW,
    THRESHOLD,
    UPPER,
    SIDE,
    ABOUT,
    Number("m", "New observations m", 1, MOST_OBSERVATIONS, whole=True),
    Switch("classical"),
    Number("target_sd", "Target sd", 1 / LARGEST, LARGEST),
    Number("spare_n", "Sample size n", 1, MOST_OBSERVATIONS, whole=True),
    Switch("suggested"),
    GUESS,
    GUESS_SD,
    NAME,
    GROUP,
    Switch("follow"),
    COMPARE,
    SWEEP,
    Switch("belief"),
    *BELIEF_KEYS.values(),
    Number("level", "Level", 0.001, 0.999999999, is_share=True),
    INTERVAL,
    Number("digits", "Figures", 3, 6, whole=True),
    PANEL,
    Switch("hide"),
    Switch("present"),
    SLIDE,
    TITLE,
    *(VARIABLE, UNIT, STORY, Switch("editing"), Switch("hint")),
    *(NOTE, GOAL, LESSON, ONLY, UP_TO, Switch("learn"), Switch("no_sidebar")),
    Number("spare_slide", "Slide", 1, MOST_SLIDES, whole=True),
    Several("embed", SLIDERS | SECOND_SLIDERS),
)
SECOND_KEYS = (
    "prior",
    "group",
    "source",
    "values",
    "spare_n",
    *(field.name for field in SECOND_SLIDERS.values()),
)
KEYS: dict[str, Field] = _by_name(MODEL, EXAMPLE) | INPUT_KEYS | STATE_KEYS | ATTEMPT_KEYS
CALLED = {name: field.label for name, field in STATE_KEYS.items() if isinstance(field, Number)}
"""For a message about a box that stands in a sentence."""
DATA_KEYS = (
    "n",
    "ybar",
    "s",
    "source",
    "values",
    "seed",
    "true_mean",
    "true_sd",
    "step",
    "spare_s",
    "entered",
)

# Prefixes, which nest one link inside another. A model's name is one too.
PINS = tuple(f"pin{k + 1}" for k in range(MOST_PINS))
SLIDES = tuple(f"slide{k + 1}" for k in range(MOST_SLIDES))
ATTEMPTS = {f"practice_{name}": name for name in PRACTISABLE}
OF_A_REFUSAL = ("refused", "problem", "tied", "earlier")
