"""Sliders, boxes, links and exports."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.wifi import Wifi
from webapp.link.examples import EXAMPLES


@pytest.mark.only("server")
def test_the_first_html_holds_the_links_own_picture(visit):
    lab = visit("example=one-observation", wait=False, java_script_enabled=False)
    expect(lab.headline).to_contain_text("mean 75.2, sd 8.94")
    for role in ("prior", "likelihood", "posterior"):
        expect(lab.curve(role)).to_have_count(1)


@pytest.mark.parametrize(
    ("model", "name"), [("mean", "prior_mean"), ("precision", "s"), ("both", "ybar")]
)
def test_the_axes_give_way_in_a_long_drag_and_stay_on_release(visit, model, name):
    lab = visit(f"model={model}")
    ticks, before = lab.ticks(), lab.curve("posterior").get_attribute("d")
    lab.drag(name, 0.6, 0.02, release=False)
    expect(lab.curve("posterior")).not_to_have_attribute("d", before)
    expect(lab.plot.locator(".x text, .y text")).not_to_have_text(ticks)
    expect(lab.plot).not_to_contain_text(re.compile("← Posterior|Posterior [→↑]"))
    lab.page.evaluate("""async () => {
        const state = await ours("state.js");
        while (state.waiting.length) await new Promise((done) => setTimeout(done, 20));
        await new Promise(requestAnimationFrame); // in a drag, a reply is drawn at the next frame
    }""")
    given_way = lab.ticks()
    lab.page.mouse.up()
    assert lab.settled().ticks() == given_way


def test_a_small_move_keeps_the_axes_and_fit_refits_them(visit):
    lab = visit()
    ticks = lab.ticks()
    lab.drag("prior_mean", 0.68, 0.6)
    assert lab.settled().ticks() == ticks
    lab.press("Fit")
    assert lab.settled().ticks() != ticks


@pytest.mark.only("server")
def test_the_last_position_is_the_one_drawn_on_a_slow_network(visit, server):
    with Wifi(server.port, round_trip=0.2) as wifi:
        lab = visit(site=wifi.url)
        lab.drag("ybar", 0.5, 0.9, 0.1, 0.7)
        ybar = float(lab.box("ybar").input_value())
        assert ybar > 3
        assert lab.numbers()[0] == pytest.approx((4 * 4 + 10 * ybar) / 14, abs=0.0051)


def test_n_reaches_zero_and_moves_one_at_a_time_by_keyboard(visit):
    lab = visit()
    lab.drag("n", 0.3, 0)
    assert lab.numbers()[:2] == [4, 0.5]
    expect(lab.curve("likelihood")).to_have_count(0)
    for n in "123":
        lab.slider("n").press("ArrowRight")
        expect(lab.slider("n")).to_have_attribute("aria-valuetext", n)


def test_a_typed_value_is_kept_whole_and_the_slider_adapts(visit):
    lab = visit()
    lab.type("prior_mean", "123456.789012")
    assert lab.link()["prior_mean"] == "123456.789012"
    slider = lab.slider("prior_mean")
    assert float(slider.get_attribute("min")) < 123456 < float(slider.get_attribute("max"))
    lab.drag("sigma", 0.5, 0.6)
    expect(lab.reload().box("prior_mean")).to_have_value("123456.789012")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("0", "greater than 0"), ("−1", "greater than 0"), ("", "blank"), ("abc", "a number")],
)
def test_a_bad_value_is_named_at_its_field_and_loses_nothing(visit, text, cause):
    lab = visit("sigma=2")
    good = lab.numbers()
    lab.type("sigma", text)
    expect(lab.alert).to_contain_text("Known sd σ")
    expect(lab.alert).to_contain_text(cause)
    assert (lab.numbers(), lab.link()["sigma"]) == (good, "2")
    lab.type("n", "500")
    assert lab.numbers()[0] == 0.124
    lab.type("sigma", "1")
    assert lab.numbers()[0] == 0.0317
    expect(lab.alert).to_have_count(0)


@pytest.mark.sweep
def test_every_example_is_one_choice_away(visit):
    lab = visit()
    for name in reversed(EXAMPLES):
        lab.page.get_by_label("Example", exact=True).select_option(name)
        assert EXAMPLES[name].link.items() <= lab.link().items()
        expect(lab.page.get_by_label("Example", exact=True)).to_have_value(name)
    assert lab.numbers() == [7.26, 0.344, 6.59, 7.94]
    lab.page.go_back()
    assert lab.numbers() == [1.14, 0.267, 0.619, 1.67]
    lab.page.go_back()
    expect(lab.box("sigma")).not_to_have_value("1")


def test_switching_model_and_back_loses_nothing_even_through_a_link(visit):
    lab = visit("prior_mean=7&n=3&pin1.n=50")
    before = lab.numbers()
    lab.press("Precision τ", "σ")
    lab.type("prior_shape", "99")
    other = lab.numbers()
    lab.reload().press("Mean μ")
    assert lab.numbers() == before
    expect(lab.curve("ghost")).to_have_count(1)
    lab.press("Precision τ")
    assert lab.numbers() == other


def test_a_bad_link_opens_a_working_page_that_says_why(visit):
    lab = visit("sigma=-3&n=500&prior_sdd=2&show=%3Cscript%3E")
    for words in ("sigma must be greater than 0", "prior_sdd", "<script>"):
        expect(lab.alert).to_contain_text(words)
    assert lab.numbers()[0] == 0.0317
    lab.drag("ybar", 0.5, 0.7)
    assert lab.numbers()[0] > 3


def test_export_shows_the_figure_and_downloads_every_kind(visit, edition):
    lab = visit("example=midge&panel=joint")
    lab.press("Export")
    expect(lab.page.locator("#figure")).to_be_visible(timeout=60_000)
    if "course" in edition.url:
        lab.press("PDF")
        expect(lab.page.locator("#drawing")).to_contain_text("Download the SVG")
    else:
        assert lab.download("PDF").startswith(b"%PDF")
    assert lab.download("PNG").startswith(b"\x89PNG")
    assert b"density" in lab.download("SVG")
    lab.page.locator("#export-plot").select_option("panel")
    assert b"density" not in lab.download("SVG")
    assert b"posterior.shape,5.0" in lab.download("Numbers (CSV)")
    assert b"from scipy import" in lab.download("Python script")
    assert b"qgamma" in lab.download("R script")


@pytest.mark.only("server")
def test_replies_in_flight_leave_the_link_and_the_picture_agreeing(visit, server):
    with Wifi(server.port, round_trip=0.4) as wifi:
        lab = visit("source=simulated", site=wifi.url)
        before = lab.link()
        for key in ("ArrowRight", "ArrowLeft"):
            lab.slider("n").press(key)
        assert lab.link() == before
        lab.pull("prior", -80, 30)
        lab.type("prior_mean", "7")
        link, numbers = lab.link(), lab.numbers()
        assert link["prior_mean"] == "7"
        assert float(link["prior_sd"]) > 0.5
        assert lab.reload().numbers() == numbers


def test_one_models_data_do_not_overwrite_anothers(visit):
    lab = visit("example=midge")
    lab.page.get_by_label("Example", exact=True).select_option("kid-iq-mean")
    lab.settled().press("Both")
    lab.settled().press("Mean μ")
    assert lab.numbers()[0] == 86.73


def test_a_bad_value_left_by_clicking_elsewhere_is_not_pinned_or_remembered(visit):
    lab = visit("sigma=2")
    for button in ("Pin", "Both"):
        lab.box("sigma").fill(f"oops {button}")
        lab.press(button)
    link = lab.link()
    assert (link["mean.sigma"], link["mean.pin1.sigma"]) == ("2", "2")


AS_PYTHON_WROTE_THEM = """async () => {
    const state = await ours("state.js");
    do await new Promise((done) => requestAnimationFrame(() => setTimeout(done, 30)));
    while (state.waiting.length);
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const fresh = document.createElement("template");
    return Object.entries(state.known.parts).map(([name, html]) => {
        fresh.innerHTML = html;
        return [document.querySelector(`[data-part=${name}]`).innerHTML, fresh.innerHTML];
    });
}"""


def test_in_a_drag_every_part_is_just_as_python_wrote_it(visit):
    lab = visit()
    for query, name in [
        ("model=precision&unit=a%26%22%3Cb&story=%22{n}%22+%3C+x%3D%22y%22+%26amp;", "n"),
        ("model=precision", "s"),  # a changing sentence with &gt; and &nbsp; in it
        ("model=both&panel=working", "ybar"),
        ("example=two-people", "sigma"),
    ]:
        lab.go(query).drag(name, 0.5, 0.45, release=False)
        box = lab.slider(name).bounding_box()
        for share in (0.44, 0.43, 0.42, 0.05, 0.06, 0.9):
            lab.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
            for shown, written in lab.page.evaluate(AS_PYTHON_WROTE_THEM):
                assert shown == written
        lab.page.mouse.up()


def test_a_tab_that_is_out_of_sight_waits_until_it_is_seen_or_the_drag_ends(visit):
    lab = visit("model=mean&panel=compare", phone=True)
    lab.page.evaluate("scrollTo(0, 0)")
    expect(lab.panel).not_to_be_in_viewport()
    lab.drag("ybar", 0.4, 0.8, release=False)
    lab.page.evaluate(AS_PYTHON_WROTE_THEM)
    expect(lab.headline).not_to_contain_text("1.14")
    expect(lab.panel).to_contain_text("1.14")
    lab.panel.evaluate("panel => panel.scrollIntoView()")
    expect(lab.panel).not_to_contain_text("1.14")
    lab.page.mouse.up()
    lab.page.evaluate("scrollTo(0, 0)")
    lab.drag("ybar", 0.8, 0.2)
    lab.settled()
    expect(lab.panel).to_contain_text(lab.headline.locator("b:not([class])").first.inner_text())
    expect(lab.panel.locator("[data-curve=posterior]")).to_be_visible()


def test_only_html_with_the_same_tags_is_refilled(visit):
    first = '<p class="a">1 &gt; 0</p>'
    later = ['<p class="b &amp; c">2 &lt; 3</p>', first, '<b class="a">1 &gt; 0</b>']
    steps = visit().page.evaluate(
        """async ([first, later]) => {
            const place = Object.assign(document.createElement("div"), { innerHTML: first });
            const refill = (await ours("refill.js")).refillerOf(place, first);
            return later.map((html) => [refill(html), place.innerHTML]);
        }""",
        [first, later],
    )
    assert steps == [[True, later[0]], [True, first], [False, first]]
