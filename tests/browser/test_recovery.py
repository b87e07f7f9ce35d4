"""The network drops, the server restarts, a machine dies: the student carries on."""

import pytest
from playwright.sync_api import Error, expect

from benchmarks.rig import Server, free_port, static_host
from benchmarks.wifi import Wifi
from tests.support import USE_DATA

pytestmark = pytest.mark.only("server")


def test_a_restart_keeps_own_data_pins_and_moves_made_meanwhile(visit):
    with Server() as server:
        lab = visit("prior_mean=2", site=server.url)
        lab.paste("1 2 4 5")
        lab.press(USE_DATA, "Pin")
        before = lab.numbers()
        server.kill()
        expect(lab.notice).to_have_text("Reconnecting…")
        expect(lab.page.locator("#shiny-disconnected-overlay")).to_be_hidden()
        lab.type("prior_mean", "5")
        lab.slider("sigma").press("End")
        expect(lab.notice).to_contain_text("out of date")
        expect(lab.box("sigma")).to_have_value("32")
        server.start()
        assert lab.numbers()[0] == 5 != before[0]
        expect(lab.notice).to_have_text("")
        expect(lab.curve("ghost")).to_have_count(1)
        expect(lab.panel.locator("circle")).to_have_count(4)


def test_a_silent_network_as_after_sleep_keeps_a_half_typed_answer(visit, server):
    with Wifi(server.port) as wifi:
        lab = visit("practice=mean", site=wifi.url)
        wifi.go_silent()
        lab.box("answer1").press_sequentially("7")
        expect(lab.notice).to_contain_text("Reconnecting")
        lab.box("answer1").press_sequentially("9.")
        wifi.come_back()
        assert lab.link()["answer1"] == "79."
        expect(lab.notice).to_have_text("")
        expect(lab.box("answer1")).to_have_value("79.")
        expect(lab.box("answer1")).to_be_focused()


def test_the_first_connection_fails(visit, server):
    lab = visit(wait=False)
    lab.page.add_init_script(f"""
        const Real = WebSocket;
        window.WebSocket = function (url) {{
            return new Real(window.mended ? url : "ws://127.0.0.1:{free_port()}/");
        }}""")
    lab.page.reload()
    expect(lab.notice).to_contain_text("Reconnecting")
    expect(lab.curve("posterior")).to_have_count(1)
    lab.type("sigma", "2")
    lab.page.evaluate("window.mended = true")
    assert lab.numbers()[0] == 2.46


def test_it_works_in_another_sites_iframe_but_that_site_cannot_connect(visit, server, tmp_path):
    (tmp_path / "index.html").write_text(
        f'<iframe src="{server.url}" width=1200 height=700></iframe>'
    )
    with static_host(tmp_path) as course:
        page = visit(site=f"http://localhost:{course.port}/", wait=False).page
        frame = page.frame_locator("iframe")
        frame.get_by_label("Example", exact=True).select_option("mean-2")
        expect(frame.locator("[data-readout=posterior]")).to_contain_text("2.46")
        opened = page.evaluate(
            """url => new Promise(done => Object.assign(new WebSocket(url),
                {onopen: () => done(true), onerror: () => done(false)}))""",
            f"ws://127.0.0.1:{server.port}/websocket/",
        )
        assert not opened


def test_what_is_done_before_the_scripts_arrive_is_kept(visit):
    lab, held = visit(), []
    lab.page.route("**/main.js", lambda route: held.append(route))
    lab.page.reload(wait_until="commit")
    lab.box("sigma").fill("2")
    lab.slider("n").press("End")
    held[0].continue_()
    lab.page.wait_for_load_state()
    assert (lab.link()["sigma"], lab.link()["n"]) == ("2", "1000")


def test_slides_added_in_an_outage_outlast_a_reload_that_fails(visit):
    with Server() as server:
        lab = visit("present=1", site=server.url)
        server.kill()
        expect(lab.notice).to_have_text("Reconnecting…")
        lab.press("Slides", "Add what is on screen")
        expect(lab.page.locator("#slides .while-stale")).to_be_visible()
        with pytest.raises(Error, match="REFUSED"):
            lab.page.reload()
        server.start()
        lab.page.reload()
        assert lab.link()["slide1.title"] == "Slide 1"
