"""A student alone, and a lecturer who writes a scenario, mends slides and sets homework."""

import pytest
from playwright.sync_api import expect

from plots.style import STYLES
from tests.app.test_homework import Student


def test_on_a_phone_the_plot_and_a_data_slider_are_on_the_first_screen(visit):
    lab = visit("", phone=True, viewport={"width": 360, "height": 740})
    for part in (lab.plot, lab.slider("n")):
        expect(part).to_be_in_viewport(ratio=1)
    expect(lab.plot).to_contain_text("drag the ring")
    lab.swipe(*lab.spot(lab.plot.locator("[data-handle=prior]")), 40, 0)
    expect(lab.reload().plot).not_to_contain_text("drag the ring")
    lab.page.locator("#n-label").tap()
    expect(lab.page.locator("#meaning")).to_contain_text("The number of observations")
    expect(lab.box("n")).not_to_be_focused()
    lab.headline.get_by_text("sd").tap()
    expect(lab.page.locator("#meaning")).to_contain_text("standard deviation")


def test_the_narrowest_phone_does_not_scroll_sideways(visit):
    lab = visit("", phone=True, viewport={"width": 320, "height": 640})
    assert lab.page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize("phone", [True, False])
def test_what_is_typed_after_a_press_replaces_the_number(visit, phone):
    lab = visit("n=10", phone=phone)
    press = lab.box("n").tap if phone else lab.box("n").click
    press()
    lab.page.keyboard.type("25\n", delay=50)
    assert lab.link()["n"] == "25"
    lab.page.wait_for_timeout(600)  # or the two would be a double tap
    press(position={"x": 10, "y": 10})  # a second one places the caret, here before the digits
    lab.page.keyboard.type("1\n", delay=50)
    assert lab.link()["n"] == "125"


def test_on_a_phone_a_slide_opens_at_its_title(visit):
    lab = visit("present=1&slide=1&slide1.title=First&slide1.panel=compare", phone=True)
    expect(lab.button("Forward")).to_be_in_viewport()


def test_a_scenario_is_written_in_place_and_names_the_downloads(visit):
    lab = visit("n=12&ybar=3.5")
    lab.press("Add a story")
    expect(lab.page.locator("#story")).to_be_focused()
    lab.page.keyboard.type("We weighed {n} cats.", delay=30)
    lab.page.get_by_label("What is measured").fill("cat weight")
    lab.page.get_by_label("Unit").fill("kg")
    lab.button("Done").dblclick()
    lab.type("n", "30")
    expect(lab.reload().page.locator(".told")).to_contain_text("We weighed 30 cats.")
    expect(lab.plot).to_contain_text("μ, mean cat weight (kg)")
    lab.press("Export")
    lab.page.get_by_label("Heading").fill("Cats")
    lab.page.locator("#export-plot").select_option("pages")
    saved = []
    lab.page.on("download", saved.append)
    with lab.page.expect_download(lambda one: "-3." in one.suggested_filename, timeout=90_000):
        lab.press("SVG")
    assert [one.suggested_filename for one in saved] == [f"cat-weight-{k}.svg" for k in (1, 2, 3)]
    first, _, last = (one.path().read_text("utf-8") for one in saved)
    purple = STYLES["posterior"].colour
    assert ("Cats" in first, purple in first, purple in last) == (True, False, True)
    lab.press("Homework…")
    lab.page.get_by_label("Variants").fill("0")
    lab.press("Moodle quiz")
    expect(lab.page.locator("#homework-status")).to_contain_text("count must be", timeout=60_000)
    lab.page.get_by_label("Variants").fill("2")
    sheets, key = (lab.download(name).decode() for name in ("Sheets to print", "Worked key"))
    assert "cats." in sheets
    assert float(key.split("<b>")[1].partition("<")[0]) == pytest.approx(Student(sheets).mean, 1e-3)
    assert lab.download("Moodle quiz").count(b'type="cloze"') == 2


@pytest.mark.parametrize("phone", [False, True])
def test_learn_notices_what_is_done(visit, phone):
    lab = visit("", phone=phone)
    lab.press("Learn")
    expect(lab.slider("n")).to_be_hidden()
    expect(lab.button("Next step")).to_be_hidden()
    before = lab.settled().plot.bounding_box()
    lab.type("prior_sd", "2")
    expect(lab.button("Next step")).to_be_visible()
    assert lab.plot.bounding_box()["height"] == before["height"]
    lab.button("Next step").dblclick()
    lab.drag("ybar", 0.4, 0.5)
    lab.type("ybar", "8")
    lab.press("Next step")
    expect(lab.curve("posterior")).to_have_count(0)
    lab.page.mouse.click(*lab.spot(lab.plot))
    lab.press("Reveal", "Next step", "Exit", "Learn")
    expect(lab.page.locator(".deck")).to_contain_text("4/11")


def test_slides_are_renamed_moved_and_updated(visit):
    lab = visit("present=1&slide=1&slide1.title=One&slide2.title=Two")
    lab.type("n", "77")
    lab.press("Slides", "Copy one link to them all")
    expect(lab.page.locator("#slides-status")).to_contain_text(
        "What you changed on slide 1 is not in"
    )
    lab.press("Update slide 1")
    lab.page.get_by_label("Name of slide 1").fill("First")
    lab.page.get_by_role("button", name="Down").first.click()
    expect(lab.page.get_by_label("Name of slide 2")).to_have_value("First")
    expect(lab.page.get_by_label("Name of slide 1")).to_have_value("Two")
    lab.press("Undo", "Close", "Show", "Hide the sliders")
    expect(lab.slider("n")).to_be_hidden()
    assert (lab.link()["slide1.title"], lab.link()["slide1.n"]) == ("First", "77")
    lab.press("Show", "An example")
    lab.page.wait_for_timeout(400)
    lab.press("Midge wing lengths")
    expect(lab.headline).to_contain_text("mm")


def test_a_small_files_values_are_shared_by_choice(visit):
    lab = visit()
    lab.upload("cats.csv", b"weight (kg)\n3.5\n4.25\n5\n")
    lab.press("Use these 3 values", "Share")
    expect(lab.page.locator("#share-status")).to_contain_text("not their values")
    lab.page.get_by_role("button", name="Put the values in the link").click()
    expect(lab.page.locator("#share")).to_contain_text("Take them out")
    expect(lab.page.locator("#share-status")).to_contain_text("copied. It holds your values")
    friend = visit(lab.clipboard().partition("?")[2])
    assert (friend.link()["values"], friend.link()["unit"]) == ("3.5,4.25,5", "kg")


def test_a_reading_question_is_answered_by_pressing(visit):
    lab = visit("practice=both")
    lab.page.get_by_label("What to practise").select_option("reading")
    lab.press(
        "Before the data, μ lay there", "The predictive distribution of the next value", "Check"
    )
    expect(lab.page.locator(".tally")).to_have_text("Solved 1 of 1, 1 at the first go.")
    lab.press("Next problem", "Previous")
    expect(lab.reload().page.locator(".mark .right")).to_have_count(2)


def test_on_a_phone_each_step_opens_at_its_instructions_with_its_buttons_in_sight(visit):
    lab = visit("present=1&learn=1&slide=6", phone=True)
    lab.page.evaluate("scrollTo(0, 400)")
    lab.page.keyboard.press("ArrowRight")
    expect(lab.page.get_by_text("You need not wait")).to_be_in_viewport(ratio=1)
    play, goal = lab.button("Play").bounding_box(), lab.page.locator(".goal > div").bounding_box()
    assert play["y"] + play["height"] < goal["y"]


def test_on_a_phone_next_is_in_sight_when_the_goal_is_a_step(visit):
    lab = visit("present=1&model=both&panel=steps&goal=step>=3&note=Press+Next.", phone=True)
    expect(lab.button("Next")).to_be_in_viewport(ratio=1)


def test_a_slide_that_waits_for_its_note_keeps_its_title(visit):
    lab = visit("present=1")
    lab.press("Slides")
    lab.page.get_by_label("New slide’s title").fill("Two")
    lab.page.get_by_text("For students who follow it alone").click()
    lab.page.locator("#note").fill("We asked 10.")
    lab.page.get_by_text("For students who follow it alone").click()
    lab.press("Add what is on screen")
    lab.settled().press("Follow the sliders", "Add what is on screen")
    assert (lab.link()["slide1.title"], lab.link()["slide1.note"]) == ("Two", "We asked {n}.")


def test_two_groups_six_figures_fit_a_phone(visit):
    lab = visit("example=chickens&panel=summary&digits=6", phone=True)
    assert lab.page.evaluate("document.documentElement.scrollWidth") == 390
