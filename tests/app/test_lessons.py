"""The lessons' logic, without a browser."""

import random
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext

import pytest

from tests.support import Tab, link_of, reply_to, scene, state
from webapp.link.sources import stream_of
from webapp.maths.working import as_latex
from webapp.models import MODELS
from webapp.page.panels import PANELS
from webapp.practice.marking import mark
from webapp.practice.problems import draw


def calculate(latex):
    """What a 40-digit calculator makes of the typeset numbers."""
    text = latex.replace(r"\times", "*")
    for pattern, python in [
        (r"\^\{([^{}]*)\}", r"**(\1)"),
        (r"\\sqrt\{([^{}]*)\}", r"(\1).sqrt()"),
        (r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
    ]:
        text = re.sub(pattern, python, text)
    with localcontext(prec=40):
        return eval(re.sub(r"\d+\.?\d*", r"Decimal('\g<0>')", text), {"Decimal": Decimal})


@pytest.mark.parametrize("model", MODELS)
def test_a_calculator_gives_the_digits_shown(model):
    chance = random.Random(model)
    for _ in range(300):
        unit, offset = 10 ** chance.choice([-9, 0, 0, 0, 3]), chance.choice([0, 0, -3, 1000])
        digits = chance.choice([1, 2, 3, 16])
        link = {
            name: float(f"{chance.uniform(0.5, 9) * unit:.{digits}g}")
            for name in MODELS[model].sliders
        }
        link |= {
            name: link[name] + offset * unit
            for name in ("ybar", "mu", "prior_mean")
            if name in link
        }
        link |= {"model": model, "n": chance.choice([2, 8, 435, 123457])}
        link["prior"] = chance.choice(["reference", "conjugate", "conjugate"])
        inputs = state({k: str(v) for k, v in link.items()}).inputs
        latex = as_latex(MODELS[model], inputs, MODELS[model].analysis(inputs))
        for line in latex.splitlines()[1:-1]:
            parts = line.removesuffix(r" \\").split("= ")
            if len(parts) == 4:
                shown = calculate(parts[3])
                mantissa, _, power = parts[3].partition(r" \times ")
                last = Decimal(1).scaleb(-len(mantissa.partition(".")[2])) * calculate(power or "1")
                redone = (calculate(parts[2]) / last).quantize(Decimal(1), ROUND_HALF_UP) * last
                assert redone == shown, line


@pytest.mark.parametrize("panel", PANELS)
@pytest.mark.parametrize("example", ["mean-1", "kid-iq-precision", "midge"])
def test_a_hidden_posterior_shows_nowhere(example, panel):
    link = link_of(f"example={example}&panel={panel}&step=1000&threshold=1.7&pin1.n=3")
    revealed = reply_to(link)
    hidden = reply_to(link | {"hide": "1"}, held=revealed["held"])
    shown = " ".join(hidden["parts"].values())
    assert not re.search(r'data-(curve|area)="(posterior|next)"|class="bar ', shown)
    text = re.sub(r'<path[^>]*>| (x|y|x1|x2|y1|y2|cx|cy|style)="[^"]*"', "", shown)
    secrets = re.findall(r"<b>([^<]+)</b>", revealed["parts"]["headline"])
    secrets += {"mean-1": ["14", "1.143", "71%"], "midge": ["0.07662"]}.get(
        example, ["218", "90203"]
    )
    assert not {*re.findall(r"\d+\.?\d*%?", text)} & {*secrets}
    assert hidden["held"]["main"] == reply_to(link | {"hide": "1"})["held"]["main"]


def test_hidden_axes_are_fitted_to_the_prior_and_the_likelihood_alone():
    def window(query):
        return reply_to(query)["held"]["main"].window

    # These change the posterior's height, but the likelihood stays the tallest curve on show.
    assert len({window(f"hide=1&prior_sd={sd}").top for sd in (0.4, 0.5, 2)}) == 1
    assert len({window(f"prior_sd={sd}").top for sd in (0.4, 0.5, 2)}) == 3


@pytest.mark.parametrize("role", ["prior", "likelihood"])
@pytest.mark.parametrize(
    "query",
    [
        "n=40",
        *(
            f"model={m}&n=40&prior_shape=6&show={s}"
            for m in ("precision", "both")
            for s in MODELS[m].unknowns
        ),
    ],
)
def test_a_grabbed_peak_ends_under_the_hand(query, role):
    def handle(reply):
        found = re.search(
            rf'data-handle="{role}" style="left:(.+?)%;top:(.+?)%', reply["parts"]["main-plot"]
        )
        return float(found[1]) / 100, 1 - float(found[2]) / 100

    tab = Tab(query + "&ybar=0.2&prior_mean=1&prior_rate=16")
    across, up = handle(tab.reply)
    target = across + 0.08, up * 0.8
    assert handle(tab.grab(role, *target, dragging=True).reply) == pytest.approx(target, abs=0.012)


@pytest.mark.parametrize("model", MODELS)
def test_a_belief_gives_a_prior_that_holds_it(model):
    stated = "belief_mu_low=60&belief_mu_high=100&belief_sigma_low=10&belief_sigma_high=30"
    analysis = scene(Tab(f"model={model}&belief=1&{stated}").do("use_belief").link).answer.analysis
    for name in MODELS[model].beliefs:
        interval = analysis.prior_of(name).credible_interval()
        assert interval == pytest.approx({"mu": (60, 100), "sigma": (10, 30)}[name], rel=5e-4)


@pytest.mark.parametrize("example", ["sleep", "midge", "precision-1"])
def test_a_belief_opens_at_the_present_prior_whatever_the_data(example):
    one, other = (Tab(f"example={example}&ybar={y}&s={y}").do("toggle_belief") for y in (3, 200))
    keys = [key for key in one.link if key.startswith("belief_")]
    assert one.values(*keys) == other.values(*keys)
    before = scene(one.link).answer.analysis
    after = scene(one.do("use_belief").link).answer.analysis
    name = before.parameters[0]
    assert after.prior_of(name).credible_interval() == pytest.approx(
        before.prior_of(name).credible_interval(), rel=0.05
    )


def test_a_belief_follows_the_prior_until_one_is_typed():
    tab = Tab("example=sleep").do("toggle_belief", "toggle_belief", "enter prior_mean 5")
    assert tab.do("toggle_belief").link["belief_mu_low"] == "4.02"
    tab.do("enter belief_mu_low 3", "toggle_belief", "enter prior_mean 9", "toggle_belief")
    assert tab.link["belief_mu_low"] == "3"


def test_a_gamma_prior_is_read_in_sigmas_units():
    html = reply_to({"example": "kid-iq-precision"})["parts"]["panel"]
    assert "0.25% on σ&nbsp;&gt;&nbsp;20" in html


def test_raising_n_keeps_the_earlier_draws_and_a_seed_never_changes():
    short, long = (stream_of(state(f"source=simulated&seed=7&n={n}")) for n in (99, 1001))
    assert short.values.tolist() == long.values[:99].tolist()
    assert short.values[:2] == pytest.approx([1.6905257, -0.46593737])  # numpy's frozen stream


@pytest.mark.parametrize("model", MODELS)
def test_problems_have_the_librarys_answers_and_each_slip_is_diagnosed(model):
    for seed in range(1, 120):
        problem = draw(model, seed)
        posterior = MODELS[model].analysis(problem.inputs).posterior
        for name, answer in zip(MODELS[model].asked, problem.answers, strict=True):
            truth = getattr(posterior, name.partition("_")[2])
            assert mark(answer, f"{truth:.3g}").right
            assert mark(answer, f"{truth:.5g}".replace(".", ",")).right or f"{truth:.5g}"[-4] == "."
            assert not mark(answer, f"{truth * 1.012:.5g}").right
            for slipped, diagnosis in answer.slips:
                assert mark(answer, f"{slipped:#.4g}") == (False, diagnosis)


def test_named_slips_worked_by_hand():
    problem = draw("mean", 1)
    m, s0, n, ybar, sigma = (getattr(problem.inputs, k) for k in MODELS["mean"].sliders)
    mean = problem.answers[0]

    def weighted(on_prior, on_data):
        return str((on_prior * m + on_data * ybar) / (on_prior + on_data))

    assert "variances" in mark(mean, weighted(1 / s0, n / sigma)).comment
    assert "leaves out n" in mark(mean, weighted(s0**-2, sigma**-2)).comment
    assert "swapped" in mark(mean, weighted(n / sigma**2, s0**-2)).comment
    assert "must be a number" in mark(mean, "abc").comment
    problem = draw("precision", 1)
    a, b, n, ybar, s, mu = (getattr(problem.inputs, k) for k in MODELS["precision"].sliders)
    shape, rate, _ = problem.answers
    squares = (n - 1) * s * s + n * (ybar - mu) ** 2
    assert "half" in mark(shape, str(a + n)).comment
    assert "about ȳ" in mark(rate, str(b + (n - 1) * s * s / 2)).comment
    assert "scale" in mark(rate, f"1/{b + squares / 2}").comment


def test_a_shape_is_exact_so_dropping_its_half_is_not_rounding():
    shapes = [draw("precision", seed).answers[0] for seed in range(1, 60)]
    halves = [shape for shape in shapes if shape.right % 1 and shape.right > 10]
    assert halves
    for shape in halves:
        assert "(n − 1)/2" in mark(shape, str(shape.right - 0.5)).comment
        assert not mark(shape, str(shape.right + 0.5)).right


def test_pins_are_named_by_what_tells_them_apart_and_a_far_one_does_not_squash_the_plot():
    reply = reply_to("example=kid-iq-mean&pin1.n=5&pin2.n=50")
    assert re.findall(r"<span>(n = \d+)", reply["parts"]["pins"]) == ["n = 5", "n = 50"]
    far = reply_to("example=mean-1&pin1.ybar=900")
    assert far["held"] == reply_to("example=mean-1")["held"]
    assert "pinned: ȳ = 900 →" in far["parts"]["main-plot"]


def test_pins_carry_the_digits_that_tell_them_apart():
    pins = reply_to("ybar=1700000003&pin1.ybar=1700000002&pin2.ybar=1700000005")["parts"]["pins"]
    assert re.findall(r"<span>ȳ = ([^<]+)", pins) == ["1700000002", "1700000005"]


def test_at_rest_the_narrowing_plot_passes_through_every_step():
    html = reply_to("source=simulated&n=100&panel=steps&step=100")["parts"]
    (path,) = re.findall(r'data-curve="posterior" d="M([^"]+)', html["panel-plot"])
    assert len(path.split(",")) == 2 * 101


def test_with_a_reference_prior_the_offer_changes_only_the_known_value():
    html = reply_to("source=michelson&prior=reference&panel=data")["parts"]["panel"]
    assert "On their scale: σ&nbsp;=&nbsp;79." in html
