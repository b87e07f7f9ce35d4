"""Each edit's rules, with no browser."""

import random

import numpy as np
import pytest

from tests.support import Tab
from webapp.data.column import Column
from webapp.export.report import as_json
from webapp.link.address import open_address
from webapp.link.edits import Edit, edited
from webapp.link.parsing import link_in
from webapp.link.writing import write_address
from webapp.models import MODELS
from webapp.practice.problems import draw

DATA = ("n", "ybar", "s", "source")
EVERYDAY = [
    *(f"{name} {model}" for name in ("switch_model", "practise") for model in MODELS),
    *(f"open_panel {name}" for name in ("summary", "ask", "steps", "data")),
    *(f"enter {key} 3" for key in ("n", "ybar", "s", "sigma", "mu", "prior_mean", "threshold")),
    *("enter answer1 7", "enter guess 1", "nudge n up", "nudge s down", "drag n 40", "show sigma"),
    *("open_example midge", "open_example kid-iq-mean", "use_dataset newcomb", "use_offer"),
    *("toggle_simulation", "new_sample", "toggle_reference", "toggle_belief", "use_belief"),
    *("pin", "unpin 1", "hide", "reveal", "step_on", "step_back", "next_problem", "check"),
    *("present", "forward", "back", "stop_presenting", "add_slide A shown", "remove_slide 1 A"),
    *("undo_change", "explore_problem", "enter n oops", "cancel n"),
]


def column(*values):
    return Column.of(np.array(values, float), "mine.csv", "y")


def report(tab):
    return as_json(open_address("&".join(f"{k}={v}" for k, v in tab.link.items()))[0])


@pytest.mark.parametrize("seed", range(40))
def test_edits_give_one_result_however_replies_fall_and_the_link_holds_it(seed):
    edits = random.Random(seed).choices(EVERYDAY, k=12)
    singly = Tab()
    for edit in edits:
        singly.do(edit)
    assert singly.reply["state"] == Tab().do(*edits).reply["state"], edits
    state = edited(
        open_address("model=mean")[0], [Edit(name, words) for name, *words in map(str.split, edits)]
    )
    reopened = Tab(write_address(state))
    assert (reopened.link, reopened.complaints) == (singly.link, []), edits


@pytest.mark.parametrize("start", ["example=midge", "source=newcomb", "source=file&n=5&ybar=1&s=2"])
def test_a_value_typed_over_real_data_is_used(start):
    assert Tab(start).do("enter n 40").values("n", "source") == ("40", None)
    assert Tab(start).do("enter ybar 7").values("ybar", "source") == ("7", None)
    tab = Tab(start)
    before = tab.link
    assert tab.do(f"enter n {before['n']}", "enter ybar oops").link == before


def test_a_simulation_takes_a_typed_n_up_to_its_limit_and_yields_to_a_typed_mean():
    tab = Tab("source=simulated").do("enter n 40", "enter n 10001")
    assert tab.values("n", "source") == ("40", "simulated")
    assert "at most 10000" in tab.reply["refused"]["n"][1]
    assert tab.do("enter ybar 7").values("n", "ybar", "source") == ("40", "7", None)


@pytest.mark.parametrize("then", ["cancel n", "nudge n up", "open_example mean-3", "enter n 10"])
def test_refused_text_stays_with_its_reason_until_its_box_gets_a_value(then):
    tab = Tab().do("enter n 2.5").do("enter sigma 2", "pin")
    assert tab.reply["refused"] == {"n": ["2.5", "must be a whole number, not “2.5”"]}
    assert not tab.do(then).reply["refused"]


def test_an_arrow_key_steps_from_the_value_as_it_then_stands():
    moved = float(Tab().do("enter prior_mean 170", "nudge prior_mean up").link["prior_mean"])
    assert 170 < moved <= 175
    for key in ("n", "prior_sd", "sigma", "ybar"):
        there = Tab().do(*[f"nudge {key} up"] * 5)
        assert float(there.link[key]) > float(Tab().link[key])
        assert there.do(*[f"nudge {key} down"] * 5).link[key] == Tab().link[key]
    assert Tab("n=0").do("nudge n down").link["n"] == "0"
    assert float(Tab("model=both&s=0").do("nudge s up").link["s"]) > 0


def test_a_belief_is_used_as_it_then_stands_and_never_past_a_refused_box():
    tab = Tab("belief=1&belief_mu_low=0&belief_mu_high=1")
    tab.do("enter belief_mu_high 1oo", "use_belief").do("use_belief")
    assert tab.values("prior_mean", "belief") == ("4", "1")
    tab.do("enter belief_mu_high 100", "use_belief")
    assert tab.values("prior_mean", "prior_sd", "belief") == ("50", "25.51", None)


@pytest.mark.parametrize("start", ["", "precision.n=3&both.source=midge"])
def test_every_model_gets_the_data_that_were_loaded_last(start):
    tab = Tab(start, file=column(1, 2, 60)).do("switch_model precision", "switch_model mean")
    tab.do("use_file", "switch_model both").file = column(1, 2, 6).to_json()
    tab.do("use_file")
    for model in MODELS:
        assert tab.do(f"switch_model {model}").values("n", "ybar", "source") == ("3", "3", "file")


def test_sliders_data_go_along_and_until_there_are_any_each_model_shows_its_own():
    tab = Tab()
    for model, mean in [("precision", "0.368"), ("both", "1.86"), ("mean", "1.14")]:
        assert f"mean {mean}," in tab.do(f"switch_model {model}").words("headline")
    tab.do("switch_model both", "enter s 5", "enter n 7", "switch_model mean", "enter ybar 9")
    assert tab.do("switch_model precision").values(*DATA) == ("7", "9", "5", None)
    assert Tab("example=kid-iq-mean").do("switch_model both").link["s"] == "20.4"


def test_an_s_that_no_slider_shows_is_in_no_result():
    tab = Tab("example=newcomb&prior=conjugate").do("switch_model mean")
    assert report(tab)["data"]["sd"] == pytest.approx(10.7453248)
    found = report(tab.do("drag ybar 20"))
    assert (found["data"]["sd"], found["log_marginal_likelihood"]) == (None, None)


def test_a_simulation_goes_along_but_overwrites_no_known_value_and_can_be_undone():
    tab = Tab("example=kid-iq-mean")
    before = tab.words("headline")
    data = tab.do("toggle_simulation").values(*DATA)
    assert tab.do("switch_model both").values(*DATA) == data
    tab.do("enter true_sd 3", "switch_model mean")
    reloaded = Tab("&".join(f"{key}={text}" for key, text in tab.link.items()))
    assert (reloaded.do("toggle_simulation").words("headline"), reloaded.complaints) == (before, [])


@pytest.mark.parametrize(
    ("here", "there", "ybar"), [("precision", "both", "1"), ("both", "precision", "0")]
)
def test_typed_data_go_along_even_if_they_are_some_models_defaults(here, there, ybar):
    tab = Tab(f"model={here}").do(f"enter ybar {ybar}")
    for model in (there, here, "mean", here):
        assert tab.do(f"switch_model {model}").link["ybar"] == ybar


def test_a_guess_in_one_at_a_time_is_never_marked_against_the_prior():
    tab = Tab("example=kid-iq-mean&panel=steps").do("hide", "enter guess 86.7", "reveal")
    assert "on target" in tab.words("verdict")
    assert Tab("panel=steps&guess=1").words("verdict") == ""


def test_a_problem_opens_at_its_own_answer_and_back_keeps_what_was_typed():
    tab = Tab("panel=steps&hide=1").do("practise", "enter answer1 7", ("return_to", "panel=steps"))
    assert tab.do("practise").link["answer1"] == "7"
    assert f"Posterior mean {draw('mean', 1).answers[0].right:.1f}" in tab.do(
        "explore_problem"
    ).words("headline")


def test_changing_the_deck_keeps_the_lecturers_place():
    tab = Tab("present=1&slide=2&slide1.title=A&slide2.title=B&slide3.title=C")
    assert tab.do("add_slide D shown", "remove_slide 1 A", "forward").link["title"] == "C"


def test_the_compact_view_has_no_peak_that_would_move_a_slider_unseen():
    assert "data-handle" not in Tab("embed=n").reply["parts"]["main-plot"]


def test_models_that_a_link_gave_their_own_data_keep_them():
    tab = Tab("model=mean&n=5&precision.model=precision&precision.n=3&precision.s=7")
    for model, n in [("both", "5"), ("precision", "3"), ("mean", "5"), ("precision", "3")]:
        assert tab.do(f"switch_model {model}").link["n"] == n
    assert tab.link["s"] == "7"


def test_an_example_keeps_pins_and_the_pages_settings_and_resets_the_rest():
    tab = Tab("model=both&show=sigma&pin1.n=3&level=0.9&guess=1&threshold=2&source=simulated")
    kept = tab.do("open_example midge").values("show", "pin1.n", "level", "guess", "threshold")
    assert kept == ("sigma", "3", "0.9", None, None)
    assert tab.values("source", "n", "prior_mean") == ("midge", "9", "1.9")


def test_a_new_axis_drops_the_threshold_and_the_guess():
    tab = Tab("model=both&threshold=2&guess=1&guess_sd=1")
    assert tab.do("show mu").values("threshold", "guess") == ("2", "1")
    assert tab.do("show sigma").values("threshold", "guess", "guess_sd") == (None, None, None)


def test_answers_stay_with_their_own_problem():
    right = f"{draw('precision', 2).answers[0].right}"
    tab = Tab().do("practise precision", "next_problem", f"enter answer1 {right}", "check")
    for away in ("switch_model mean", "practise both"):
        tab.do(away)
        assert "answer1" not in tab.link
        tab = Tab("&".join(f"{key}={text}" for key, text in tab.link.items()))
        tab.do("practise" if "switch" in away else "practise precision")
        assert tab.values("practice", "problem") == ("precision", "2")
        assert tab.words("mark1").startswith("Right")
    assert tab.do("enter answer1 1").words("mark1") == ""
    assert tab.do("next_problem").values("problem", "answer1") == ("3", None)


def test_the_same_posterior_is_pinned_once_and_a_pin_holds_its_prior():
    tab = Tab("prior=reference&n=4").do("pin", "pin", "enter n 9", "pin", "unpin 1")
    assert tab.values("pin1.n", "pin2.n", "pin2.prior", "pin3.n") == (None, "9", "reference", None)


def test_slides_are_removed_by_name_and_removal_can_be_undone():
    def titles():
        return "".join(text for key, text in tab.link.items() if key.endswith(".title"))

    tab = Tab("present=1").do(*(f"add_slide {title} hidden" for title in "ABC"))
    tab.do("remove_slide 1 A", "remove_slide 1 A", "move_slide 3 C up")
    assert titles() == "CB"
    tab.do("remove_slide 1 C").do("undo_change")
    assert titles() == "CB"
    tab.do("drag n 3", dragging=True).do(("return_to", "n=7"))
    assert (titles(), tab.link["n"]) == ("CB", "7")


def test_a_full_deck_takes_no_more_and_still_opens():
    tab = Tab("present=1&model=both&source=simulated" + "".join(f"&pin{k}.n=1" for k in "1234"))
    for _ in range(41):
        tab.do(("add_slide", "語" * 120, "shown"))
    assert "slides-full" in tab.reply["flags"]
    assert not Tab(tab.reply["to_copy"]["slides"]).complaints


def test_forward_reveals_then_moves_on_and_back_retraces_it():
    tab, seen = Tab("present=1"), []
    for edit in ["forward"] * 4 + ["back"] * 4:
        seen.append(tab.do(edit).values("slide", "hide"))
    path = [("1", "1"), ("1", None), ("2", "1"), ("2", None)]
    assert seen == [*path, *path[2::-1], path[0]]


def test_our_threshold_follows_a_change_of_scale_but_not_a_drag_and_a_users_stays():
    tab = Tab("panel=ask").do("drag ybar 0.5", dragging=True).do("drag ybar 0.5")
    assert tab.link["threshold"] == "0"
    assert tab.do("enter prior_mean 100", "enter ybar 104").link["threshold"] == "104"
    assert tab.do("enter threshold 0", "enter ybar 105").link["threshold"] == "0"


def test_hidden_steps_draw_the_first_prior_and_a_guess_is_marked_against_its_own_question():
    tab = Tab("example=kid-iq-mean").do("hide", "enter guess 86.7", "open_panel steps")
    assert "Prior peaks at 80.0." in tab.reply["parts"]["main-plot"]
    assert "on target" in tab.do("reveal").words("verdict")
    assert tab.do("step_back").words("verdict") == ""
    assert "Prior peaks at 80.0." in tab.do("hide").reply["parts"]["main-plot"]


def test_shared_links_hold_no_guess_and_no_answer():
    tab = Tab("hide=1&guess=1&guess_sd=2&both.guess=3&slide1.n=2")
    tab.do("practise", "enter answer1 5", "practise both", "enter answer1 6", "check")
    for name in ("link", "room"):
        shared = link_in(tab.reply["to_copy"][name])
        assert not [key for key in shared if "guess" in key or "answer" in key or "check" in key]
        assert (shared["hide"], "slide1.n" in shared) == ("1", name == "link")


def test_a_link_overrides_an_examples_data_and_names_what_it_cannot():
    tab = Tab("example=midge&n=50")
    assert (tab.values("n", "source"), tab.complaints) == (("50", None), [])
    assert float(tab.link["ybar"]) == pytest.approx(1.8044444)
    assert Tab("source=midge&n=50").complaints == ["n is settled by source=midge. Using 9."]
    assert Tab("model=both&sigma=5").complaints == ["sigma is not an input of the both model."]


def test_steps_stop_at_both_ends():
    tab = Tab("panel=steps&n=2")
    seen = [tab.do(edit).reply["steps"][0] for edit in ["step_on"] * 3 + ["step_back"] * 3]
    assert seen == [1, 2, 2, 1, 0, 0]


def test_a_worked_out_summary_stays_rounded_in_its_boxes_when_a_drag_leaves_the_data():
    tab = Tab("example=midge").do("drag n 12", dragging=True)
    assert tab.reply["rounded"] == {"ybar": "1.804444", "s": "0.129915"}
    assert float(tab.link["ybar"]) == pytest.approx(16.24 / 9, rel=1e-15)
    assert Tab("model=both&ybar=123456.789012&s=1e6").reply["rounded"] == {}


def test_a_second_simulated_batch_is_not_the_first_again():
    tab = Tab("source=simulated&n=10&true_mean=1")
    first = tab.link["ybar"]
    tab.do("use_posterior", "toggle_simulation", "enter n 10")
    assert tab.values("true_mean") == ("1",)
    assert tab.link["ybar"] != first


def test_a_new_model_is_on_the_storys_scale_even_between_batches():
    tab = Tab("example=midge").do("use_posterior", "switch_model mean")
    assert float(tab.link["prior_mean"]) == pytest.approx(1.8, abs=0.1)


@pytest.mark.parametrize("edit", ["add_group", "add_hedge"])
def test_a_pin_is_this_one_only_while_it_is(edit):
    tab = Tab().do("pin")
    assert "this one" in tab.words("pins")
    assert "this one" not in tab.do(edit).words("pins")
