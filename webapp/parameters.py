"""The models' numeric inputs. Sliders, boxes, link keys, flags and checks all come from here."""

from .fields import Number

LARGEST, SMALLEST = 1e30, 1e-40
MOST_OBSERVATIONS = 1e12


def place(name: str, label: str) -> Number:
    return Number(name, label, -LARGEST, LARGEST, "linear", smallest=SMALLEST)


def spread(name: str, label: str) -> Number:
    return Number(name, label, 1 / LARGEST, LARGEST, "log")


PRIOR = (
    place("prior_mean", "Mean μ₀"),
    spread("prior_sd", "Standard deviation σ₀"),
    Number("prior_n", "Prior sample size n₀", 1e-12, 1e12, "log"),
    Number("prior_shape", "τ’s shape a", 1e-9, 1e12, "log"),
    Number("prior_rate", "τ’s rate b", 1e-60, 1e60, "log"),
)
DATA = (
    Number("n", "Sample size n", 0, MOST_OBSERVATIONS, "count", whole=True),
    place("ybar", "Sample mean ȳ"),
    Number("s", "Sample sd s", 0, LARGEST, "log", smallest=SMALLEST),
    spread("sigma", "Known sd σ"),
    place("mu", "Known mean μ"),
)
TRUTH = (place("true_mean", "True mean μ"), spread("true_sd", "True sd σ"))
PARAMETERS = {field.name: field for field in (*PRIOR, *DATA, *TRUTH)}
LEVEL = Number("level", "Level", 0.001, 0.999999999)
