"""A scenario, the first screen, the guided tour, mending slides, and figures for them."""

import re
from urllib.parse import urlencode

import numpy as np
import pytest

from plots.figure import Label, Line
from plots.pages import pages_of
from plots.scenario import Scenario
from plots.style import STYLES
from tests.support import Tab, figure, marks, state, words
from webapp.cli.main import main
from webapp.data.column import Column
from webapp.export.figures import Wanted, _figures
from webapp.link.examples import EXAMPLES
from webapp.link.learn import LEARN_SLIDES
from webapp.models.inputs import SLIDERS
from webapp.page.panels import PANELS
from webapp.page.terms import ALSO, TERMS


def file(heading, n=5):
    return Column.of(np.arange(n) ** 1.5, "mine.csv", heading)


@pytest.mark.parametrize(
    ("show", "unit", "ending"),
    [
        ("mu", "kg", "μ, mean weight (kg)"),
        ("sigma", "kg", "the sd of weight (kg)"),
        ("variance", "kg", "(kg²)"),
        ("precision", "kg", "(1/kg²)"),
        ("variance", "km/s", "((km/s)²)"),
    ],
)
def test_each_axis_has_its_own_unit(show, unit, ending):
    query = f"model=both&variable=weight&unit={unit}&show={show}"
    assert figure(query).axes.x_title.endswith(ending)
    own = ending.partition(" (")[2][:-1] or ending[1:-1]
    assert words(query, "headline").rstrip(".)").endswith(own.rstrip(")").removeprefix("1"))
    assert words(f"{query}&panel=ask", "ask-unit") == own
    assert f"95% interval ({own})" in words(query, "panel")
    assert figure(f"{query}&panel=steps&step=3", "panel").axes.y_title.endswith(f"({own})")
    assert figure(f"{query}&panel=predict").axes.x_title.endswith(f"({unit})")


@pytest.mark.parametrize("panel", PANELS)
def test_a_scenario_is_text(panel):
    link = dict.fromkeys(("variable", "unit", "story", "group", "note", "lesson"), "<x>&lt;")
    link |= {"model": "both", "panel": panel, "b.n": "3", "source": "simulated", "goal": "n>1"}
    for present in "01":
        assert "<x>" not in str(Tab(urlencode(link | {"present": present})).reply["parts"])


def test_a_story_says_what_the_sliders_say():
    tab = Tab("n=1200&ybar=131.46&prior_mean=120&sigma=9&editing=1")
    tab.do(("enter", "story", "At 9:30, 1,200 patients averaged 131.5mmHg."), "toggle_editing")
    assert re.findall(r"(\S+) may be {(\w+)}", tab.reply["refused"]["story"][1]) == [
        ("1,200", "n"),
        ("131.5", "ybar"),
    ]
    assert "editing" in tab.reply["flags"]
    typed = "In 40 wards, {n} patients averaged {ybar}. Dr. Li expected {prior_mean}. See room {9}."
    assert tab.do(("enter", "story", typed)).reply["texts"]["story"] == typed
    tab = Tab(urlencode(tab.do("drag n 40", "drag ybar 99").link)).do("drag n 5", dragging=True)
    assert (
        tab.words("story-line")
        == "In 40 wards, 5 patients averaged 99. Dr. Li expected 120. See room 9."
    )
    assert tab.do("toggle_reference").words("story-line").endswith("99. See room 9.")
    assert Tab("n=7&story=Of 7 rats.").do("enter n 9").words("story-line") == "Of 9 rats."


def test_learn_gives_back_what_was_on_screen():
    tab = Tab("model=both&n=7&story=Mine.&unit=kg&precision.prior_rate=5")
    before = tab.link
    tab = Tab(urlencode(tab.do("learn", *["forward"] * 11).link))
    assert tab.link["slide"] == "11"
    assert tab.do("stop_presenting").link == before


def test_the_tour_shows_no_posterior_before_it_says_what_that_is():
    tab = Tab("").do("learn")
    assert "osterior" not in tab.words("headline") + tab.words("main-plot")
    assert "Likelihood" in tab.do("forward").words("main-plot")
    assert "waiting" in tab.do("drag ybar 14").reply["parts"]["goal"]


def test_two_groups_far_off_the_priors_scale_get_the_offer():
    both = Column.of(np.array([800.0, 850, 900]), "f", "x (mm)").beside(
        ("a", "b"), np.array([900.0, 1000, 1100]), 0
    )
    tab = Tab("", both).do(("enter", "story", "Mine."), "use_file")
    assert "far off the scale" in tab.words("panel")
    assert tab.do("use_offer").values("sigma", "b.sigma", "unit") == ("50", "100", "mm")


def test_a_second_group_alone_off_the_scale_is_flagged_above_the_headline():
    both = Column.of(np.array([7.5, 8, 9]), "f", "x").beside(
        ("a", "b"), np.array([900.0, 1000, 1100]), 0
    )
    assert "far off the scale" in Tab("", both).do("use_file").words("off-scale")


@pytest.mark.parametrize("name", [name for name, one in EXAMPLES.items() if one.story])
def test_an_example_is_honest_about_its_data(name):
    tab = Tab(f"example={name}")
    assert "no longer" not in tab.words("story-line")
    assert re.search("[Mm]ade-up|no longer the real", tab.do("enter n 3").words("story-line"))


@pytest.mark.parametrize(
    ("heading", "found"),
    [
        ("Height (cm)", ("Height", "cm")),
        ("body_mass_kg", ("body mass", "kg")),
        ("身高（cm）", ("身高", "cm")),
        ("y", (None, None)),
    ],
)
def test_a_columns_name_fills_in_the_scenario(heading, found):
    tab = Tab("", file(heading)).do("use_file")
    assert tab.values("variable", "unit", "story") == (*found, None)
    assert tab.reply["to_copy"]["file"] == (found[0] or "conjugate lab").lower().replace(" ", "-")
    mine = Tab("variable=pulse&story=Mine.", file(heading)).do("use_file")
    assert mine.values("variable", "story") == ("pulse", "Mine.")


def test_values_travel_only_by_choice():
    tab = Tab("panel=steps", file("x")).do("use_file")
    assert "values" not in tab.reply["to_copy"]["link"]
    assert "not their values" in tab.reply["to_copy"]["link-note"]
    friend = Tab(tab.do("toggle_values").reply["to_copy"]["link"]).do(
        "open_panel steps", "enter step 5"
    )
    assert "Observation 5 of 5 is 8.00" in friend.words("panel")
    assert "values" not in tab.do("toggle_values").link
    assert "small-file" not in Tab("", file("x", 201)).do("use_file").reply["flags"]


def test_a_slide_that_draws_a_files_values_offers_to_hold_them():
    tab = Tab("", file("x")).do("use_file", "present", "add_slide Ours shown")
    assert "Slide 1 draws your file’s values" in tab.reply["to_copy"]["slides-note"]
    assert "Put them in" in tab.words("slide-unsaved")
    assert "panel-data" not in Tab(tab.reply["to_copy"]["slides"]).reply["flags"]
    link = tab.do("add_values 1").reply["to_copy"]["slides"]
    assert "A histogram of 5 values" in Tab(link).reply["parts"]["panel-plot"]
    assert not tab.words("slide-unsaved")
    assert "values" not in tab.do("undo_change").reply["to_copy"]["slides"]
    two = Tab("", file("x")).do("use_file", "present", "add_slide A shown", "open_panel steps")
    assert "Slides 1 and 2 draw" in two.do("add_slide B shown").words("slide-unsaved")
    assert "1,2" in two.reply["parts"]["slide-unsaved"]
    assert not two.do("add_values 1,2").reply["to_copy"]["slides-note"].count("leaves out")
    large = Tab("", file("x", 201)).do("use_file", "present", "add_slide Ours shown")
    assert large.words("slide-unsaved").endswith("leaves out.")


def test_a_new_models_weak_prior_lies_between_two_groups():
    tab = Tab("story=Plants.&n=6&ybar=21&sigma=1.5&b.ybar=27").do("switch_model both")
    assert tab.values("prior_mean") == ("24",)


@pytest.mark.parametrize(("ybar", "way"), [(6, "higher"), (11, "lower")])
def test_a_goal_that_is_a_range_says_which_way_to_go(ybar, way):
    assert f"Go {way}." in Tab("present=1&learn=1&slide=2").do(f"drag ybar {ybar}").words("goal")


@pytest.mark.parametrize("query", ["", "utm_source=mail"])
def test_the_bare_address_tells_a_story_and_its_hint_goes(query):
    tab = Tab(query)
    assert not tab.complaints
    assert "mean 7.26, sd 0.344" in tab.words("headline")
    assert "drag the ring" in tab.do("drag n 12").words("main-plot")
    assert "hint" not in tab.reply["to_copy"]["room"]
    assert "drag the ring" not in tab.grab("prior", 0.6, 0.5).words("main-plot")
    assert "disagree" not in Tab(query).do("switch_model precision").words("panel")
    assert "mean 1.14" in Tab("level=0.95").words("headline")


def test_every_term_that_can_be_pressed_has_a_meaning():
    pages = [Tab(f"example={name}&panel={panel}") for name in EXAMPLES for panel in PANELS]
    used = set(re.findall(r'data-term="([^"]+)"', str([tab.reply["parts"] for tab in pages])))
    assert len(used) > 15
    assert used | {ALSO.get(name, name) for name in SLIDERS} <= TERMS.keys()


DOING = [
    ["drag prior_sd 1.2"],
    ["drag ybar 7.9"],
    ["enter guess 7", "reveal"],
    ["drag n 81"],
    ["drag prior_sd 0.2"],
    ["drag sigma 0.6"],
    ["step_on"] * 10,
    ["drag n 100"],
    ["drag n 600"],
    ["drag s 3"],
    ["drag n 2"],
]


def test_the_tour_notices_each_step_and_keeps_the_place():
    tab = Tab("").do("learn")
    for slide, edits in zip(LEARN_SLIDES, DOING, strict=True):
        assert tab.link["title"] == slide["title"]
        assert "waiting" in tab.reply["parts"]["goal"]
        assert 2 <= len(re.findall(r"[.?](?: |$)", tab.words("story-line"))) <= 3
        assert not Tab(urlencode(tab.link)).complaints
        assert edits[0].split()[0] != "drag" or f"has-{edits[0].split()[1]}" in tab.reply["flags"]
        assert "waiting" not in tab.do(*edits).reply["parts"]["goal"]
        assert Tab(urlencode(tab.link)).words("story-line") == tab.words("story-line")
        tab.do("forward")
    assert "note" not in tab.do("back", "stop_presenting").link
    assert tab.do("present", "forward").link["title"] == "10 observations, σ = 1"
    assert tab.do("stop_presenting", "learn").link["slide"] == "10"
    assert Tab(tab.reply["to_copy"]["link"]).link["title"] == LEARN_SLIDES[9]["title"]


@pytest.mark.parametrize(
    ("step", "edits"),
    [
        (8, ["enter threshold 9"]),
        (8, ["ask_about next_y", "drag n 1"]),
        (8, ["ask_whether above", "drag n 1"]),
        (9, ["open_panel summary", "drag n 600"]),
        (4, ["choose_notation se"]),
    ],
)
def test_a_step_is_not_done_by_changing_its_question(step, edits):
    tab = Tab(f"present=1&learn=1&slide={step}").do(*edits)
    assert "astray" in tab.reply["parts"]["goal"]
    assert "waiting" not in tab.do("start_again", *DOING[step - 1]).reply["parts"]["goal"]


def test_a_lecturer_makes_a_step_of_the_tour_with_the_same_means():
    tab = Tab("example=sleep&present=1").do(
        ("enter", "goal", "data_weight ≥ 90%"), ("enter", "note", "Drag n.")
    )
    tab.do(*(f"toggle_slider {name}" for name in ("prior_mean", "prior_sd", "ybar", "sigma")))
    student = Tab(tab.do("add_slide Mine shown").reply["to_copy"]["slides"])
    assert state(student.link).sliders_shown == ("n",)
    assert "waiting" in student.do("drag n 80").reply["parts"]["goal"]
    assert "waiting" not in student.do("drag n 81").reply["parts"]["goal"]
    assert "must be guess" in tab.do("enter goal nonsense").reply["refused"]["goal"][1]


def test_slides_are_mended_in_place_and_every_change_undone():
    tab = Tab("present=1&slide=2&slide1.title=A&slide2.title=B&slide2.n=7&slide3.title=C")
    start = tab.reply["to_copy"]["slides"]
    assert not tab.reply["to_copy"]["slides-note"]
    assert "slide 2" in tab.do("drag n 50").reply["to_copy"]["slides-note"]
    assert not tab.do("update_slide 2 B").reply["to_copy"]["slides-note"]
    tab.do("rename_slide 2 B Big", "move_slide 2 B up")  # the list that was pressed still said B
    assert tab.values("slide", "title", "slide1.title", "slide1.n") == ("1", "Big", "Big", "50")
    tab.do("remove_slide 3 C", "add_slide D hidden")
    assert tab.do(*["undo_change"] * 5).reply["to_copy"]["slides"] == start
    assert tab.do("stop_presenting", "enter n 3", "present", "forward").link["title"] == "C"
    assert "no-sidebar" in tab.do("toggle_sidebar", "back").reply["flags"]


def test_three_pages_build_up_and_nothing_moves(tmp_path):
    whole = figure("example=sleep&panel=ask&threshold=7")
    pages = pages_of(whole)
    roles = [{line.role for line in marks(page, Line)} - {"rule"} for page in pages]
    assert roles == [{"prior"}, {"prior", "likelihood"}, {"prior", "likelihood", "posterior"}]
    assert {page.axes for page in pages} == {whole.axes}
    assert not [label for label in marks(pages[1], Label) if "%" in label.text]
    first, second, last = _figures(state("example=chickens"), Wanted(plot="pages"), {})
    assert [len(marks(page, Line, "likelihood")) for page in (first, second, last)] == [0, 2, 0]
    assert first.axes == second.axes == last.axes
    command = "update mean --prior-mean 8 --prior-sd 0.5 --n 10 --ybar 6.6 --sigma 1.5 --pages"
    for name in ("build.pdf", "build.svg"):
        main([*command.split(), "--title", "Costs $5 & $6", "--plot", str(tmp_path / name)])
    boxes = re.findall(rb"/MediaBox \[(.*?)\]", (tmp_path / "build.pdf").read_bytes())
    assert boxes == [boxes[0]] * 3
    svgs = [(tmp_path / f"build-{k}.svg").read_text("utf-8") for k in (1, 2, 3)]
    assert [STYLES["posterior"].colour in svg for svg in svgs] == [False, False, True]
    assert len({re.search(r"<clipPath.*?<rect(.*?)/>", svg, re.S)[1] for svg in svgs}) == 1


def test_a_story_in_doubt_outlasts_other_edits_and_can_be_kept_as_typed():
    text = "We waited 10 weeks."
    tab = Tab("editing=1").do(("enter", "story", text), "enter sigma oops", "toggle_editing")
    tab.do("add_group", "swap_groups")
    assert {key: typed for key, (typed, _) in tab.reply["refused"].items()} == {"story": text}
    assert "story-in-doubt" in tab.reply["flags"]
    assert words(urlencode(tab.link), "story-line") == text  # as after a reload
    tab.do("keep_numbers story", "drag n 40")
    assert (tab.words("story-line"), tab.reply["refused"]) == (text, {})
    assert "editing" not in tab.link


def test_a_story_in_doubt_can_be_taken_back_or_tied_after_its_slider_has_moved():
    def asked():
        return Tab("story=Mine.&editing=1").do(("enter", "story", "We asked 10."), "drag n 25")

    assert asked().do(("enter", "story", "Or 25."), "cancel story").words("story-line") == "Mine."
    assert asked().do("tie_numbers story").words("story-line") == "We asked 25."


def test_our_own_braces_do_not_make_a_story_too_long():
    text = ("We asked 10 in 2019, 2020 and 2021. " * 16).strip()
    tab = Tab("editing=1").do(("enter", "story", text), "keep_numbers story")
    assert words(urlencode(tab.link), "story-line") == text


def test_a_number_that_is_in_a_story_twice_does_not_follow_its_slider_unasked():
    text = "We asked 10 in room 8, and expected 8 hours."
    tab = Tab("example=sleep&editing=1").do(("enter", "story", text), "tie_numbers story")
    assert tab.reply["refused"]["story"][0] == text.replace("10", "{n}")
    tab.do("keep_numbers story", "drag n 40", "drag prior_mean 7")
    assert tab.words("story-line") == text.replace("10", "40")


@pytest.mark.parametrize("refused", [("note", "We asked 10."), ("goal", "n is 5")])
def test_no_slide_takes_the_text_that_a_refused_box_had_before(refused):
    tab = Tab("present=1").do(("enter", "note", "First."), "enter goal n>=50", "add_slide A shown")
    tab.do(("enter", *refused), "add_slide B shown", "drag ybar 3", "update_slide 1 A")
    assert tab.values("slide1.note", "slide1.ybar", "slide2.title") == ("First.", None, None)
    assert "slide-held-up" in tab.reply["flags"]
    tab.do("tie_numbers note", "enter goal n>=60", "add_slide B shown")
    assert tab.link["slide2.goal"] == "n>=60"
    assert tab.link["slide2.note"] == ("We asked {n}." if refused[0] == "note" else "First.")


def test_leaving_present_leaves_a_notes_question_and_keeps_the_note():
    tab = Tab("present=1").do(("enter", "note", "We asked 10."), "stop_presenting")
    assert (tab.reply["refused"], tab.link["note"]) == ({}, "We asked {10}.")


def test_an_integrated_likelihood_has_a_meaning_of_its_own():
    (label,) = marks(figure("example=midge"), Label, "likelihood")
    assert TERMS[label.term][0] == "Integrated likelihood"


def test_a_slide_can_be_unhidden_and_hidden_again():
    tab = Tab("present=1").do("add_slide A hidden", "drag n 3")
    tab.do("choose_slides_start 1 A shown", "choose_slides_start 1 A shown")
    assert tab.values("slide1.hide", "slide1.n", "slide1.title") == (None, None, "A")
    assert tab.do("choose_slides_start 1 A hidden").link["slide1.hide"] == "1"


def test_an_exercise_typed_over_our_story_is_not_given_in_its_unit():
    tab = Tab("example=sleep").do("enter prior_mean 180")
    assert "hours" in tab.words("headline")
    assert "hours" not in tab.do("enter ybar 150").words("headline")
    near = Tab("example=sleep").do("switch_model both", "enter prior_mean 1.9", "enter ybar 1.8")
    assert "hours" not in near.words("headline")
    dragged = Tab("example=sleep").do("drag prior_mean 1.9", "drag ybar 1.8", "nudge ybar up")
    assert "hours" in dragged.words("headline")
    own = Tab("story=Mine&unit=kg").do("enter prior_mean 180", "enter ybar 150")
    assert "kg" in own.words("headline")


def test_the_hint_goes_with_its_ring():
    assert "drag the ring" in words("example=sleep&hint=1", "main-plot")
    assert "drag the ring" not in words("example=sleep&hint=1&n=99999&prior_mean=99", "main-plot")


def test_a_hidden_working_rounds_what_was_worked_out_and_nothing_typed():
    working = words("example=midge&hide=1&panel=working&prior_mean=1.912345678", "panel")
    assert "1.912345678" in working
    assert "1.80444" in working
    assert "1.8044444" not in working


def two_groups_loaded():
    first = Column.of(np.array([12.4, 13.1, 11.8, 14.2, 12.9, 13.6, 12.2, 13.9]), "x.csv", "y")
    both = first.beside(("fed", "control"), np.array([10.9, 11.7, 12.3, 10.4, 11.1, 12, 11.5]), 0)
    return Tab("", both).do("use_file")


def test_an_examples_sigma_is_not_kept_for_ones_own_data_but_a_typed_one_is():
    assert two_groups_loaded().do("use_offer").values("sigma", "b.sigma") == ("0.851", "0.659")
    assert two_groups_loaded().do("enter sigma 1", "use_offer").link["sigma"] == "1"


def test_ones_own_data_meet_a_weak_prior_in_a_model_not_yet_opened():
    link = two_groups_loaded().do("switch_model both").link
    assert 11.41 < float(link["prior_mean"]) < 13.01
    assert float(link["prior_n"]) < 1


def test_a_group_added_beside_real_data_is_said_not_to_be_of_them():
    assert "not from" not in two_groups_loaded().words("second-source")
    assert "not from" in Tab("", file("x")).do("use_file", "add_group").words("second-source")


def test_a_sigma_left_by_another_second_group_is_offered_afresh():
    tab = two_groups_loaded().do("use_offer", "enter b.sigma 0.01")
    assert "σ = 0.659 for the second group" in tab.words("panel").replace("&nbsp;", " ")
    assert tab.do("use_offer").values("sigma", "b.sigma") == ("0.851", "0.659")
    assert "Use these" not in tab.words("panel")


def test_groups_swapped_in_one_model_keep_their_sigmas_in_another():
    tab = two_groups_loaded().do("use_offer", "switch_model both", "swap_groups")
    shown = tab.do("switch_model mean").values("group", "n", "sigma", "b.sigma")
    assert shown == ("control", "7", "0.659", "0.851")


def test_the_button_after_a_goal_holds_still_in_a_drag_and_leaves_the_last_slide():
    tab = Tab("present=1&slide=1&goal=n>5&slide1.goal=n>5&slide2.goal=n>5&slide2.title=B")
    at_rest = tab.do("go_on 1", "go_on 1").reply["parts"]["goal"]
    assert tab.link["title"] == "B"
    assert tab.do("drag n 9", dragging=True).reply["parts"]["goal"] == at_rest
    assert "present" not in tab.do("drag n 9", "go_on 2").link


def test_the_likelihood_of_one_step_says_that_it_is_only_the_newest():
    tab = Tab("example=midge&panel=steps&step=1")
    assert "newest" not in tab.words("main-plot")
    assert "(newest, scaled)" in tab.do("step_on").words("main-plot")


def test_a_storys_numbers_follow_the_sliders_at_one_press():
    tab = Tab("editing=1&n=11&ybar=250.4").do(("enter", "story", "We timed 11, with mean 250.4."))
    assert (
        tab.do("tie_numbers story", "drag n 40").words("story-line")
        == "We timed 40, with mean 250.4."
    )


def test_a_long_axis_title_leaves_room_for_the_choice_of_quantity():
    scenario = Scenario("time from admission to the first dose", "minutes")
    assert scenario.variable in scenario.title("variance", 63)  # at 1366×768
    assert scenario.title("variance", 42) == "σ² (minutes²)"  # at 1024×768
