"""Slips of the hand that once gave a wrong number, each with replies 400 ms late."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from benchmarks.rig import Server
from benchmarks.wifi import Wifi


@pytest.fixture
def slow(visit, edition):
    with Wifi(edition.port) as wifi:

        def slow(query="", **options):
            wifi.round_trip = 0
            lab = visit(query, site=wifi.relaying(edition.url), **options)
            wifi.round_trip = 0.4
            return lab

        slow.wifi = wifi
        yield slow


def thumb(lab, name):
    slider = lab.slider(name)
    low, high = (float(slider.get_attribute(end)) for end in ("min", "max"))
    return lab.spot(slider, 0.03 + 0.94 * (float(slider.input_value()) - low) / (high - low))


def test_a_swipe_from_a_track_or_a_peak_scrolls_and_changes_nothing(visit):
    lab = visit("example=midge", phone=True)
    before = lab.link()
    starts = [lambda share=share: lab.spot(lab.slider("prior_n"), share) for share in (0.1, 0.9)]
    starts += [lambda: thumb(lab, "prior_mean"), lambda: lab.spot(lab.plot.locator("i").first)]
    for start, dx in zip(starts, (30, -30, 10, 0), strict=True):
        lab.page.evaluate("scrollTo(0, 0)")
        lab.swipe(*start(), dx, -120)
        assert lab.page.evaluate("scrollY") > 40
        assert lab.link() == before


def test_a_finger_drags_from_anywhere_on_a_track_and_taps_it(visit):
    lab = visit(phone=True)
    lab.swipe(*lab.spot(lab.slider("prior_mean"), 0.1), 90, 8)
    dragged = float(lab.link()["prior_mean"])
    assert -4 < dragged < -2
    lab.swipe(*thumb(lab, "prior_mean"), 40, 0)
    assert 0 < float(lab.link()["prior_mean"]) - dragged < 3
    lab.touch(lab.spot(lab.slider("prior_mean"), 0.9))
    lab.page.wait_for_function("document.getElementById('prior_mean').value > 7")
    assert float(lab.link()["prior_mean"]) > 7


def test_a_held_peak_can_be_pulled_straight_down_and_a_tap_is_a_guess(visit):
    lab = visit(phone=True)
    lab.swipe(*lab.spot(lab.plot.locator("[data-handle=prior]")), 0, 40, hold=500)
    assert float(lab.link()["prior_sd"]) > 0.6
    lab.press("Guess")
    lab.swipe(*lab.spot(lab.plot), 0, -90)
    assert "guess" not in lab.link()
    lab.touch(lab.spot(lab.plot))
    assert "guess" in lab.link()


def test_no_reply_rewrites_a_box_being_typed_in(slow):
    lab = slow("source=simulated")
    lab.press("New sample")
    lab.box("ybar").select_text()
    lab.page.keyboard.type("86,8", delay=300)
    assert lab.link()["source"] == "simulated"
    lab.page.keyboard.press("Enter")
    assert lab.link()["ybar"] == "86.8"


def test_a_value_lands_in_the_state_that_it_was_typed_in(slow):
    lab = slow("present=1&slide=1&slide1.n=7&slide2.n=8")
    lab.box("n").fill("500")
    lab.page.keyboard.press("PageDown")
    assert (lab.link()["n"], lab.box("n").input_value()) == ("8", "8")
    lab.type("n", "30")
    lab.page.keyboard.press("PageUp")
    lab.page.go_back()
    assert lab.link()["n"] == "30"
    lab.box("prior_mean").fill("170")
    for key in ("Tab", "ArrowRight"):
        lab.page.keyboard.press(key)
    assert 170 < float(lab.link()["prior_mean"]) <= 175
    lab.type("sigma", "3")
    lab.page.reload()
    assert lab.link()["sigma"] == "3"


@pytest.mark.parametrize("how", ["slow click", "keys"])
def test_a_button_acts_on_what_was_just_typed(slow, how):
    lab = slow("belief=1&belief_mu_low=0&belief_mu_high=1")
    lab.box("belief_mu_high").fill("100")
    if how == "keys":
        lab.page.keyboard.press("Tab")
        lab.settled().page.keyboard.press("Enter")
    else:
        lab.button("Use this prior").click(delay=700)
    assert (lab.link()["prior_mean"], lab.link()["prior_sd"]) == ("50", "25.51")


@pytest.mark.only("server")
def test_the_last_examples_slider_writes_nothing_into_the_next(slow):
    lab = slow()
    spot = lab.spot(lab.slider("ybar"), 0.6)
    slow.wifi.round_trip = 1
    lab.page.get_by_label("Example", exact=True).select_option("kid-iq-mean")
    lab.page.mouse.move(*spot)
    lab.page.mouse.down()
    lab.settled().page.mouse.move(spot[0] + 20, spot[1])
    lab.page.mouse.up()
    assert lab.numbers()[0] == 86.73
    lab.drag("ybar", 0.5, 0.6)
    assert 60 < float(lab.link()["ybar"]) < 140


def test_a_button_in_a_changing_part_survives_the_reply(slow):
    lab = slow("pin1.n=3&pin2.n=4")
    lab.box("sigma").fill("2")
    lab.button("Remove n = 3").click(delay=700)
    assert [key for key in lab.link() if key.startswith("pin")] == ["pin2.n"]


@pytest.mark.parametrize("phone", [False, True])
def test_a_double_click_acts_once(visit, phone):
    lab = visit("present=1&slide1.title=A&slide2.title=A&slide3.title=C", phone=phone)

    def twice(name):
        spot = lab.spot(lab.button(name).first)
        lab.page.wait_for_timeout(400)
        for count in (1, 2):
            if phone:
                lab.page.touchscreen.tap(*spot)
            else:
                lab.page.mouse.move(*spot)
                lab.page.mouse.down(click_count=count)
                lab.page.mouse.up(click_count=count)
        return lab.link()

    assert twice("Guess")["hide"] == "1"
    lab.press("Slides")
    assert twice("Remove A")["slide2.title"] == "C"
    lab.press("Undo", "Close", "Exit", "Practice")
    assert lab.link()["slide3.title"] == "C"
    assert twice("Next problem")["problem"] == "2"


def test_a_second_tap_just_after_the_reply_moves_no_slider(visit):
    lab = visit("example=sleep", phone=True)
    before = lab.link()
    lab.button("Learn").tap()
    lab.go(urlencode(lab.link() | {"slide": 10})).settled().button("Forward").tap()
    lab.settled().type("n", "3")
    finish = lab.spot(lab.button("Finish"))
    lab.touch(finish)
    lab.settled().touch(finish)
    assert before.items() <= lab.link().items()
    expect(lab.page.locator(".shield")).to_have_count(0)
    lab.touch(finish)
    assert lab.link()["sigma"] != before["sigma"]


def test_a_new_list_takes_the_place_of_one_that_has_been_used(visit):
    lab = visit()
    lab.paste("172, 165, 181")
    lab.page.locator("#use-data").click()
    lab.settled().press("Use my own data…")
    lab.page.evaluate("navigator.clipboard.writeText('52, 61')")
    box = lab.page.get_by_label("Paste numbers")
    box.click()
    box.press("Control+v")
    expect(box).to_have_value("52, 61")


@pytest.mark.only("server")
def test_offline_the_old_story_does_not_stand_over_the_next_problem(slow):
    lab = slow("practice=mean")
    slow.wifi.go_silent()
    lab.press("Next problem")
    expect(lab.page.locator(".story")).to_have_css("opacity", "0")


def test_play_stops_at_a_new_slide_and_no_box_goes_blank_on_the_way(slow):
    lab = slow("present=1&slide=1&slide1.panel=steps&slide2.panel=steps&slide2.model=both")
    lab.press("Play")
    expect(lab.headline).to_contain_text("after 1")
    lab.page.keyboard.press("PageDown")
    assert lab.box("n").input_value() == "10"
    lab.settled().page.wait_for_timeout(1500)
    expect(lab.headline).to_contain_text("after 0")
    expect(lab.button("Play")).to_be_visible()


@pytest.mark.only("server")
@pytest.mark.sweep
def test_many_edits_made_offline_all_arrive_in_order(slow):
    lab = slow()
    slow.wifi.go_silent()
    for _ in range(30):
        lab.slider("n").press("ArrowRight")
    slow.wifi.come_back()
    assert lab.link()["n"] == "40"


@pytest.mark.only("server")
def test_the_data_dialog_carries_on_when_the_server_is_back(visit):
    with Server() as server:
        lab = visit(site=server.url)
        server.kill()
        lab.paste("1 2 6")
        expect(lab.alert).to_contain_text("cannot be reached")
        server.start()
        expect(lab.page.locator("#preview")).to_contain_text("n = 3", timeout=60_000)
