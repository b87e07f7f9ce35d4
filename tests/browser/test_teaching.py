"""Each lesson, done as its user does it, in every model."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.rig import Server
from webapp.link.examples import LECTURE
from webapp.models import MODELS
from webapp.practice.problems import draw

every_model = pytest.mark.parametrize("model", MODELS)


@every_model
def test_working_is_live_and_copies_as_latex(visit, model):
    lab = visit(f"model={model}")
    lab.press("Working")
    maths = lab.reload().panel.locator(".maths")
    before = maths.text_content()
    lab.drag("n", 0.4, 0.7, release=False)
    expect(maths).not_to_have_text(before)
    lab.page.mouse.up()
    lab.press("Copy as LaTeX")
    expect(lab.notice).to_have_text("LaTeX copied.")
    assert lab.clipboard().startswith(r"\begin{align*}")
    assert lab.link()["n"] in lab.clipboard()


@every_model
def test_guess_then_reveal(visit, model):
    lab = visit(f"model={model}")
    answer = lab.numbers()
    lab.press("Guess")
    expect(lab.reload().curve("posterior")).to_have_count(0)
    lab.page.mouse.click(*lab.spot(lab.plot, 0.8, 0.4))
    expect(lab.curve("guess")).to_have_count(1)
    assert float(lab.link()["guess"]) > answer[0]
    lab.press("Reveal")
    assert lab.reload().numbers() == answer
    expect(lab.curve("guess")).to_have_count(1)
    expect(lab.page.locator(".guessing")).to_contain_text("too far right")


@every_model
def test_four_pins_and_no_more(visit, model):
    lab = visit(f"model={model}")
    for n in ("1", "5", "20", "80"):
        lab.type("n", n)
        lab.press("Pin")
    expect(lab.reload().curve("ghost")).to_have_count(4)
    expect(lab.plot).to_contain_text("pinned: n = 5")
    expect(lab.button("Pin")).to_be_disabled()
    lab.press("Remove n = 5")
    expect(lab.curve("ghost")).to_have_count(3)


@every_model
def test_grabbing_the_curves_moves_the_sliders(visit, model):
    lab = visit(f"model={model}&n=30" + ("" if model == "mean" else "&prior_shape=4&prior_rate=10"))
    location = "prior_rate" if model == "precision" else "prior_mean"
    before, thumb = lab.link(), lab.slider(location).input_value()
    lab.pull("prior", -60, 0)
    assert lab.link()[location] != before[location]
    assert lab.slider(location).input_value() != thumb
    lab.pull("likelihood", 0, 50)
    assert int(lab.link()["n"]) < 30


def test_grabbing_by_touch(visit):
    lab = visit(phone=True)
    x, y = lab.spot(lab.plot.locator("[data-handle=prior]"))
    lab.swipe(x, y, -56, -36)
    link = lab.link()
    assert float(link["prior_mean"]) < 3.2
    assert float(link["prior_sd"]) < 0.4


@every_model
def test_ask(visit, model):
    lab = visit(f"model={model}")
    _, _, low, high = lab.numbers()
    lab.press("Ask")
    lab.type("threshold", str(high))
    expect(lab.panel).to_contain_text(re.compile(r"After the data2\.[45]\d%"))
    expect(lab.panel).to_contain_text("Bayes factor for")
    lab.pull("rule", -120, 0)
    assert float(lab.link()["threshold"]) < high
    lab.press("95%", "50%", "Highest-density (HDI)", "Done")
    _, _, inner_low, inner_high = lab.reload().numbers()
    assert low < inner_low < inner_high < high
    expect(lab.headline).to_contain_text("HDI")


@every_model
def test_predict(visit, model):
    lab = visit(f"model={model}")
    lab.press("Predict")
    expect(lab.reload().curve("next")).to_have_count(1)
    expect(lab.panel).to_contain_text("Next y ~")
    expect(lab.panel.locator("svg").first).to_contain_text("width of the 95% interval")
    expect(lab.box("target_sd")).to_be_visible(visible=model == "mean")


@every_model
def test_one_at_a_time_ends_at_the_batch_answer(visit, model):
    lab = visit(f"model={model}&n=6")
    lab.press("Other data", "Simulate…")
    batch, link = lab.numbers(), lab.link()
    lab.press("One at a time")
    for step in (1, 2, 3):
        lab.press("Next")
        expect(lab.headline).to_contain_text(f"after {step}")
    third = lab.reload().numbers()
    expect(lab.curve("ghost")).to_have_count(2)
    lab.press("Play")
    expect(lab.panel).to_contain_text("exactly the answer")
    assert lab.numbers() == batch
    lab.drag("step", 0.9, 0.5)
    assert lab.numbers() == third
    lab.slider("n").press("ArrowRight")
    assert (lab.numbers(), lab.link()["n"]) == (third, "7")
    lab.press("New sample")
    assert lab.link()["seed"] != link["seed"]


def test_turning_simulation_off_brings_the_earlier_data_back(visit):
    lab = visit("example=kid-iq-mean")
    before = lab.numbers()
    lab.press("Other data", "Simulate…")
    assert lab.numbers() != before
    lab.press("Other data", "Simulate…")
    assert lab.numbers() == before


@every_model
def test_a_prior_from_a_belief(visit, model):
    lab = visit(f"model={model}")
    lab.press("Set from a belief…")
    for name in MODELS[model].beliefs:
        lab.type(f"belief_{name}_low", "10")
        lab.type(f"belief_{name}_high", "30")
    lab.reload().press("Use this prior")
    if model != "mean":
        lab.press("σ")
    expect(lab.panel.locator("tbody tr").first).to_contain_text("10.0 to 30.0")


@pytest.mark.sweep
def test_presenting_the_lecture_hides_then_reveals_each_example(visit):
    lab = visit()
    lab.press("Present")
    for k, example in enumerate(LECTURE.values()):
        lab.page.keyboard.press("PageDown" if k % 2 else "ArrowRight")
        expect(lab.page.locator(".deck")).to_contain_text(example.title)
        expect(lab.curve("posterior")).to_have_count(0)
        lab.page.keyboard.press("ArrowRight")
        expect(lab.curve("posterior")).to_have_count(1)
    lab.drag("n", 0.86, 0.6)
    expect(lab.slider("n")).not_to_be_focused()
    lab.page.keyboard.press("ArrowLeft")
    expect(lab.curve("posterior")).to_have_count(0)


def test_a_lecturers_own_slides_travel_as_one_link(visit):
    lab, answers = visit("pin1.n=2"), []
    for tab, title in [("Mean μ", "<b>First</b> & best"), ("Both", "Second")]:
        lab.press(tab)
        answers.append(lab.numbers())
        lab.press("Present", "Slides")
        lab.page.get_by_label("New slide’s title").fill(title)
        lab.press("Add what is on screen", "Copy one link to them all", "Close", "Exit")
    lab.page.go_back()
    assert lab.link()["slide2.title"] == "Second"
    talk = visit(lab.clipboard().partition("?")[2])
    expect(talk.page.locator(".deck")).to_contain_text("1/2<b>First</b> & best")
    expect(talk.curve("ghost")).to_have_count(1)
    for answer in answers:
        expect(talk.curve("posterior")).to_have_count(0)
        talk.page.keyboard.press("ArrowRight")
        assert talk.numbers() == answer
        talk.page.keyboard.press("ArrowRight")


def test_share_copies_the_link_and_says_how_to_reach_the_room(visit, edition):
    lab = visit("n=7")
    lab.press("Share")
    expect(lab.page.locator("#share")).to_contain_text("The link is copied")
    assert visit(lab.clipboard().partition("?")[2]).link() == lab.link()
    advice = "any web host" if "course" in edition.url else "--host 0.0.0.0"
    expect(lab.page.get_by_text(advice)).to_be_visible()
    expect(lab.page.locator("#qr")).to_be_hidden()


@pytest.mark.only("server")
def test_share_uses_the_rooms_address(visit, monkeypatch):
    monkeypatch.setenv("CONJUGATE_LAB_ROOM", "http://room.invalid:8000/")
    with Server() as room:
        lab = visit("n=7&present=1", site=room.url)
        lab.press("Share")
        expect(lab.page.locator("#qr")).to_be_visible(timeout=60_000)
        assert lab.clipboard().startswith("http://room.invalid:8000/?")
        assert "present" not in lab.clipboard()


@every_model
def test_practice(visit, model):
    lab = visit(f"model={model}&n=77")
    lab.press("Practice", "Next problem")
    problem = draw(model, 2)
    expect(lab.page.locator(".story")).to_have_text(problem.story)
    slipped, diagnosis = problem.answers[0].slips[0]
    lab.type("answer1", f"{slipped:.4g}")
    expect(lab.reload().page.locator(".mark").first).to_have_text(diagnosis)
    for k, answer in enumerate(problem.answers, 1):
        lab.box(f"answer{k}").fill(f"{answer.right:.3g}")
    lab.press("Check")
    expect(lab.page.locator(".mark .right")).to_have_count(len(problem.answers))
    expect(lab.page.locator(".solution math").first).to_be_visible()
    lab.press("Open in the explorer")
    assert float(lab.link()["ybar"]) == problem.inputs.ybar
    expect(lab.curve("posterior")).to_have_count(1)


def test_escape_undoes_only_the_innermost_thing(visit):
    lab = visit("present=1&slide=1")
    term = lab.page.locator("button[data-term=prior]").first
    term.press("Enter")
    lab.page.keyboard.press("Escape")
    expect(lab.page.locator("#meaning")).to_be_hidden()
    expect(term).to_be_focused()
    lab.press("Slides")
    lab.page.get_by_text("For students who follow it alone").click()
    lab.page.get_by_label("Note").fill("Half a thought")
    lab.page.keyboard.press("Escape")
    expect(lab.page.get_by_label("Note")).to_have_value("")
    expect(lab.page.locator("#slides")).to_be_visible()
    assert lab.link()["present"] == "1"
