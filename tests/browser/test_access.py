"""Phones, keyboards, screen readers and dark screens."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import INPUTS

VIEWS = [
    "",
    "example=kid-iq-precision&show=sigma&belief=1&pin1.n=40&panel=working",
    "model=both&panel=ask&source=simulated&guess=1&guess_sd=1",
    "example=midge&panel=joint",
    "source=michelson&panel=data&sigma=oops",
    "model=both&panel=steps&step=3&prior=reference",
    "panel=predict&ybar=1000000000.5&prior_mean=1e9",
    "present=1&slide=1",
    "present=1&learn=1&slide=4",
    "example=two-people&pin2.n=3&pin3.n=4&pin4.n=5&editing=1",
    "example=chickens&b.prior_n=2",
    "practice=mean&topic=reading&answer1=A",
    "practice=both&check=1&solution=1&answer1=80",
]


def violations(lab):
    found = Axe().run(lab.page).response["violations"]
    return [(v["id"], [node["html"][:120] for node in v["nodes"]]) for v in found]


def scrolls_sideways(lab):
    return (
        lab.page.evaluate("document.documentElement.scrollWidth") > lab.page.viewport_size["width"]
    )


@pytest.mark.parametrize(("scheme", "phone"), [("light", False), ("dark", True)])
@pytest.mark.sweep
def test_no_view_has_an_axe_violation_or_scrolls_sideways(visit, scheme, phone):
    options = {"color_scheme": scheme, "phone": phone}
    lab = visit("sigma=oops", **options)  # its banner stays
    for query in VIEWS:
        lab.go(query).settled()
        assert (violations(lab), scrolls_sideways(lab)) == ([], False), query
    lab.go("model=mean").settled()
    lab.paste("a,b\n1,2\n3,x")
    expect(lab.alert).to_be_visible(timeout=60_000)
    assert violations(lab) == []
    lab.upload("f", (INPUTS / "mean-sd-se.csv").read_bytes())
    lab.other_way("Also missing").wait_for()
    for buttons in [(), ("Cancel", "Export"), ("Close", "Share"), ("Close", "Present", "Slides")]:
        lab.press(*buttons)
        assert (violations(lab), scrolls_sideways(lab)) == ([], False), buttons


def test_on_a_phone_the_plot_stays_in_sight_while_any_slider_moves(visit):
    lab = visit("model=both&panel=steps", phone=True)
    for slider in lab.page.locator("input[type=range]:visible").all():
        slider.focus()
        slider.press("ArrowRight")
        expect(lab.plot).to_be_in_viewport(ratio=1)
        expect(slider).to_be_in_viewport()
        plot = lab.plot.bounding_box()
        assert slider.bounding_box()["y"] >= plot["y"] + plot["height"]


def test_only_counts_bring_up_a_number_pad_which_has_no_signs_for_arithmetic(visit):
    lab = visit(phone=True)
    for keyboard, names in [
        ("numeric", "n seed"),
        ("text", "prior_sd s level prior_mean ybar threshold guess belief_mu_low answer1"),
    ]:
        for name in names.split():
            expect(lab.box(name)).to_have_attribute("inputmode", keyboard)


def test_guess_and_reveal_by_keyboard_alone(visit):
    lab = visit()
    keyboard = lab.page.keyboard

    def tab_to(control, key="Tab"):
        for _ in range(40):
            keyboard.press(key)
            if control.evaluate("e => e === document.activeElement"):
                return
        pytest.fail("Tab never reaches it")

    tab_to(lab.button("Guess"))
    keyboard.press("Enter")
    expect(lab.button("Reveal")).to_be_focused()
    for name, text in [("guess", "1.15"), ("guess_sd", "0.27")]:
        tab_to(lab.box(name))
        keyboard.type(text)
    tab_to(lab.button("Reveal"), "Shift+Tab")
    keyboard.press("Space")
    expect(lab.page.locator("#spoken")).to_contain_text("on target")


def test_the_focus_goes_into_the_slides_and_back(visit):
    lab = visit()
    for name in ("Present", "Learn"):
        lab.button(name).press("Enter")
        expect(lab.button("Forward")).to_be_focused()
        lab.button("Exit").press("Enter")
        expect(lab.button("Present")).to_be_focused()
    for _ in range(3):  # one press, held
        lab.page.keyboard.down("Enter")
        assert "slide" not in lab.link()
    lab.page.keyboard.press("Escape")
    expect(lab.button("Present")).to_be_focused()


def test_the_focus_goes_to_the_next_steps_note(visit):
    lab = visit()
    lab.press("Learn")
    lab.type("prior_sd", "2")
    lab.button("Next step").press("Enter")
    expect(lab.page.locator("#told")).to_be_focused()


def test_a_held_enter_checks_no_answer(visit):
    lab = visit("practice=mean")
    lab.page.keyboard.down("Enter")
    lab.box("answer1").fill("5")
    lab.page.keyboard.down("Enter")
    assert "check" not in lab.settled().link()
    lab.page.keyboard.up("Enter")
    lab.page.keyboard.press("Enter")
    assert "check" in lab.settled().link()


def test_a_box_in_a_sentence_is_named_when_it_is_refused(visit):
    lab = visit("panel=ask")
    lab.type("threshold", "high")
    expect(lab.alert).to_contain_text("Threshold c must be a number")


def test_a_refusal_that_is_scrolled_away_says_what_the_answer_uses(visit):
    lab = visit("model=both", phone=True)
    lab.type("n", "2.5")
    expect(lab.alert).to_contain_text("Still using 10.")
    lab.alert.evaluate("note => scrollBy(0, note.getBoundingClientRect().top - 100)")
    expect(lab.notice).to_contain_text("Still using 10.")


def test_a_curve_in_anothers_style_has_its_own_meaning(visit):
    lab = visit("example=two-people")
    for label, meaning in [("Sceptic: prior", "before you see"), ("median", "half of the")]:
        lab.page.locator(".plot .label", has_text=label).click()
        expect(lab.page.locator("#meaning")).to_contain_text(meaning)
        lab.page.keyboard.press("Escape")


@pytest.mark.parametrize("phone", [False, True])
def test_a_name_beside_a_ring_gives_its_meaning_and_a_pull_does_not(visit, phone):
    lab = visit("example=sleep", phone=phone)
    press = lab.page.touchscreen.tap if phone else lab.page.mouse.click
    press(*lab.spot(lab.plot.locator(".label.prior")))
    expect(lab.page.locator("#meaning")).to_contain_text("before you see")
    assert lab.link()["prior_sd"] == "0.5"
    lab.page.keyboard.press("Escape")
    lab.pull("prior", 0, -20)
    expect(lab.page.locator("#meaning")).to_be_hidden()


def test_on_paper_the_plot_keeps_its_shape_and_the_inputs_are_there(visit):
    lab = visit("example=two-people")
    in_ems = """plot => [plot.offsetWidth, plot.offsetHeight].map(
        side => side / parseFloat(getComputedStyle(plot).fontSize))"""
    canvas = lab.plot.locator(".canvas")
    on_screen = canvas.evaluate(in_ems)
    lab.page.emulate_media(media="print")
    lab.page.set_viewport_size({"width": 780, "height": 2200})  # two sheets of A4
    assert canvas.evaluate(in_ems) == pytest.approx(on_screen, rel=0.03)
    expect(lab.box("sigma")).to_be_in_viewport(ratio=1)
    expect(lab.button("Share")).to_be_hidden()
    lab.go("practice=mean").settled()
    expect(lab.headline).to_be_hidden()


def test_a_screen_reader_hears_real_values_and_a_settled_summary(visit):
    lab = visit()
    lab.slider("prior_sd").press("End")
    expect(lab.slider("prior_sd")).to_have_attribute("aria-valuetext", "32")
    expect(lab.page.get_by_role("slider", name="Standard deviation σ₀")).to_be_focused()
    expect(lab.page.locator("#spoken")).to_contain_text("sd 0.316")
    expect(lab.page.locator("#spoken")).to_contain_text("Prior peaks at 4")


def test_with_reduced_motion_play_takes_few_still_steps(visit):
    lab = visit("panel=steps&n=4", reduced_motion="reduce")
    seen = set()
    lab.press("Play")
    while not lab.panel.get_by_text("exactly the answer").count():
        seen.add(lab.headline.inner_text().partition(":")[0])
        assert lab.page.evaluate("document.getAnimations().length") == 0
    assert "Posterior after 3" not in seen
