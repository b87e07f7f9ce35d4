"""Nothing is clipped or covered, in any view, on any screen. layout.js does the looking."""

import os
import re
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.support import INPUTS
from webapp.link.examples import EXAMPLES
from webapp.link.learn import LEARN_SLIDES
from webapp.link.sharing import FRAME_HEIGHTS
from webapp.models import MODELS, PRACTISABLE
from webapp.practice.topics import TOPICS

LOOK = Path(__file__).with_name("layout.js").read_text("utf-8")
TEACHING = (Path(__file__).parents[2] / "docs/teaching.md").read_text("utf-8")
CLASS = re.search(r"\[class\]: \S+?\?present=1&slide=1&(\S+)", TEACHING)[1]


class Screen(NamedTuple):
    width: int
    height: int
    kind: str

    def __str__(self):
        return f"{self.kind}-{self.width}x{self.height}"


SCREENS = [
    Screen(360, 740, "touch"),
    Screen(390, 844, "touch"),
    Screen(667, 375, "touch"),
    Screen(768, 1024, "touch"),
    Screen(1366, 768, "laptop"),
    Screen(1024, 768, "projector"),
    Screen(1920, 1080, "projector"),
]

# These two lists are seen under every tab that they offer.
EVERY_EXAMPLE = int(os.environ.get("ROUNDS", 1)) > 1
UNLIKE = "sleep", "kid-iq-precision", "midge", "two-people", "hedge", "chickens"
SEEN = [*EXAMPLES] if EVERY_EXAMPLE else UNLIKE
ORDINARY = [f"example={name}" for name in SEEN]
TWICE_THE_WORKING = {("example=hedge", "working"), ("example=chickens", "working")}
LONG = [
    "prior_mean=1700000002.123456&prior_sd=0.0123456789&ybar=1700000002.151234&sigma=0.0456789"
    "&n=123456&pin1.prior_mean=1700000002.14&threshold=1700000002.15123",
    "model=precision&mu=-1.2345678901234567e-30&ybar=-1.3345678901234567e-30&n=999999999999"
    "&s=1.2345678901234567e-29&prior_shape=123456.789&prior_rate=1.2345678901234567e-53",
    "model=both&prior_mean=-123456789.125&prior_n=0.000123456&prior_shape=1234.5678"
    "&prior_rate=98765.4321&n=98765&ybar=-123456788.87654321&s=8.7654321&level=0.9999",
]
VIEWS = [
    *(f"example={name}&hide=1" for name in SEEN),
    *(f"model={name}&belief=1&source=simulated&panel=data" for name in MODELS),
    "example=kid-iq-precision&show=sigma&belief=1&belief_sigma_low=10&belief_sigma_high=30",
    "example=kid-iq-mean&hide=1&guess=84.25&guess_sd=2.125&panel=ask&threshold=85",
    "example=kid-iq-mean&guess=84.25&guess_sd=2.125&panel=ask&threshold=85",
    "example=precision-2&guess=0.9&guess_sd=0.02&panel=predict",
    "example=mean-2&pin1.sigma=1&pin2.n=40&pin3.prior_sd=2&pin4.ybar=1",
    "example=midge&panel=steps&step=3",
    "example=midge&prior_df=1&prior_s2=0.01&show=variance",
    "example=midge&prior_df=1&prior_s2=0.01&panel=working",
    "example=midge&panel=ask&about=next_mean&m=25&threshold=1.75&upper=1.85",
    "example=one-observation&prior_worth=4&sigma2=400&panel=predict&target_sd=2",
    "prior_precision=1/3&se=0.362&panel=ask&side=exactly&threshold=2&classical=1",
    "model=both&source=michelson",
    "example=sleep&editing=1",
    "example=two-people&compare=probability&threshold=4",
    "model=both&source=michelson&panel=data",
    "model=both&prior=reference&n=0",
]
LONG_VIEWS = [
    f"{LONG[0]}&hide=1&guess=1700000002.1412345&guess_sd=0.00123456789012345",
    f"{LONG[0]}&guess=1700000002.1412345&guess_sd=0.00123456789012345",
    f"{LONG[1]}&panel=ask&show=sigma&threshold=-1.2345678901234567e-30",
    "model=both&prior_mean=-1.2345678901234567e-30&ybar=-1.2345678901234587e-30&s=1e-40"
    "&prior_rate=1e-60&panel=working",
    f"{LONG[2]}&belief=1&belief_mu_low=-123456789.125&belief_mu_high=-123456701.12345678",
    "source=simulated&seed=4294967295&true_mean=-1.2345678901234567e-30",
]
PRACTICE = [
    f"practice={name}&problem=123456789&check=1&solution=1&answer1=86.79723502304148&answer2=8/790"
    for name in PRACTISABLE
] + [f"practice=both&topic={topic}&check=1&solution=1&answer1=B" for topic in TOPICS]

# Waits for the reply, then for the one that a plot's new size asks for.
DRAWN = """async () => {
    const { isSettled } = await ours("connection.js");
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    do {
        while (!isSettled()) await new Promise((done) => setTimeout(done, 2));
        await frame();
    } while (!isSettled());
    for (const part of document.querySelectorAll("html, section")) part.scrollTop = 0;
}"""


class Tour:
    """One page, taken from view to view without loading, and the faults seen on the way."""

    def __init__(self, visit, screen):
        touch = screen.kind == "touch"
        size = {"width": screen.width, "height": screen.height}
        self.lab = visit(viewport=size, is_mobile=touch, has_touch=touch)
        self.page, self.screen, self.faults = self.lab.page, screen, {}

    def go(self, query):
        if self.screen.kind == "projector" and "practice=" not in query:
            query += "&present=1"
        self.lab.go(query)

    def look(self, where, may_scroll=True):
        """Unless it `may_scroll`, a large screen shows the plots and the tab all at once."""
        self.page.evaluate(DRAWN)
        in_view = None if may_scroll or self.screen.kind == "touch" else ".stage, .panels"
        for fault in self.page.evaluate(LOOK, {"allInView": in_view}):
            self.faults.setdefault(fault, where)

    def see(self, query, may_scroll=False):
        self.go(query)
        self.look(query, may_scroll)

    def see_every_tab(self, query, may_scroll=False):
        self.see(f"{query}&panel=summary", may_scroll)
        others = self.page.locator(".tabs [aria-pressed=false]:visible")
        for tab in others.evaluate_all("all => all.map((tab) => JSON.parse(tab.dataset.edit)[1])"):
            self.see(f"{query}&panel={tab}", may_scroll or (query, tab) in TWICE_THE_WORKING)

    def report(self):
        return "\n".join(f"{fault}, at {where}" for fault, where in self.faults.items())


def see_dialogs(tour):
    lab = tour.lab
    tour.go("example=midge&panel=joint")
    lab.settled()
    if tour.screen.kind == "projector":
        lab.press("Exit")
    lab.type("n", "-1.2345678901234567e-30")
    tour.look("a refused value")
    lab.paste("height in centimetres,b\n-1.2345678901234567e-30,2\n1700000002.123456,NA\n4,5")
    expect(tour.page.locator("#data-table table")).to_be_visible(timeout=60_000)
    tour.look("the data dialog")
    lab.upload("class.csv", (INPUTS / "mean-sd-se.csv").read_bytes())
    expect(tour.page.locator(".dots")).to_be_visible()
    tour.look("a file's table")
    for leave, name in (("Cancel", "Export"), ("Close", "Share")):
        lab.press(leave, name)
        tour.look(name)
    tour.page.get_by_text("Put it in a course page").click()
    tour.look("the code for a course page")
    lab.press("Close")
    tour.go(f"{CLASS}&present=1&slide=9")
    lab.press("Slides")
    tour.page.get_by_text("For students who follow it alone").click()
    tour.look("Slides")


@pytest.mark.parametrize(
    ("edition", "screen"),
    [("server", screen) for screen in SCREENS]
    + [("site", screen) for screen in (SCREENS if EVERY_EXAMPLE else SCREENS[1:2])],
    indirect=["edition"],
    ids=str,
)
@pytest.mark.sweep
def test_nothing_is_clipped_or_covered(visit, screen):
    tour = Tour(visit, screen)
    for query in ORDINARY:
        tour.see_every_tab(query)
    for query in LONG:
        tour.see_every_tab(query, may_scroll=True)
    for query in VIEWS:
        tour.see(query)
    for query in LONG_VIEWS + PRACTICE:
        tour.see(query, may_scroll=True)
    for slide in range(1, CLASS.count(".title=") + 1):
        tour.go(f"{CLASS}&present=1&slide={slide}")
        tour.look(f"slide {slide} of the class", may_scroll=screen.kind != "projector")
    # On a phone the page scrolls under the goal, which is no collision.
    tour.page.add_style_tag(content=".goal > div { position: static !important }")
    for slide in range(1, len(LEARN_SLIDES) + 1):
        tour.see(f"present=1&learn=1&slide={slide}", may_scroll=True)
    see_dialogs(tour)
    assert not tour.faults, tour.report()


@pytest.mark.parametrize("width", [320, 640, 1000])
def test_the_compact_view_fits_the_frame_that_share_offers(visit, width):
    tour = Tour(visit, Screen(width, FRAME_HEIGHTS[2], "touch"))
    for name in EXAMPLES:
        query = f"example={name}&embed=n,ybar"
        tour.see(query)
        assert tour.page.evaluate("document.documentElement.scrollHeight") == FRAME_HEIGHTS[2], (
            query
        )
    assert not tour.faults, tour.report()


DAMAGE = {
    "#ybar { width: 4em; min-width: 0 }": "is cut by its box",
    ".headline { height: 8px; overflow: hidden }": "runs out of p.headline",
    "h1 { width: 4em; overflow: hidden; text-overflow: ellipsis }": "runs out of h1",
    ".words { width: 9em; flex: none; overflow: auto }": "runs out of div.words",
    ".headline { max-width: 1em; word-break: break-all }": "is split",
    ".x text { font-size: 9em }": "are overprinted",
    ".frame { background: white; top: -4em !important }": "collides with div.frame",
    ".frame { top: 70% !important }": "px high",
    ".label.prior { translate: 0 -8em }": "label “Prior",
    ".panels { translate: 0 20em }": "below the screen",
}


@pytest.mark.only("server")
def test_the_check_sees_each_kind_of_fault(visit):
    tour = Tour(visit, Screen(1366, 768, "laptop"))
    for damage, fault in DAMAGE.items():
        tour.faults.clear()
        sheet = tour.page.add_style_tag(content=damage)
        tour.see("example=kid-iq-mean")
        assert fault in tour.report(), damage
        sheet.evaluate("(sheet) => sheet.remove()")


@pytest.mark.parametrize("screen", SCREENS[-2:], ids=str)
@pytest.mark.only("server")
def test_a_tabs_plot_is_at_least_as_high_as_the_main_one(visit, screen):
    tour = Tour(visit, screen)
    for tab in ("predict", "steps", "joint", "data"):
        tour.see(f"example=midge&panel={tab}")
        main, own = (plot.bounding_box() for plot in tour.page.locator("[data-plot]").all())
        assert own["height"] >= main["height"], tab


@pytest.mark.parametrize("screen", [SCREENS[0], *SCREENS[3:6]], ids=str)
@pytest.mark.only("server")
def test_sliders_and_plot_hold_still_as_numbers_change_length(visit, screen):
    tour, places = Tour(visit, screen), set()
    for mean, sd in [(1, 2), (-0.125, 0.000125), (12.5, 1250), (0.001, 0.35)]:
        tour.see(f"source=simulated&true_mean={mean}&prior_mean={mean}&prior_sd={sd}&sigma={sd}")
        parts = tour.page.locator("input[type=range]:visible, [data-plot=main]").all()
        places.add(str([part.bounding_box() for part in parts]))
    assert len(places) == 1


@pytest.mark.only("server")
def test_a_tab_that_takes_a_further_line_keeps_it_until_the_drag_ends(visit):
    lab = visit("model=both&prior_rate=0.2&s=0.5&ybar=4")
    # So that the tab is full, and the sentence about a conflict needs room of the plot.
    lab.page.add_style_tag(content=".panel .columns > * { flex-basis: 100% !important }")

    def height_after(share):
        box = lab.slider("ybar").bounding_box()
        lab.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        expect(lab.panel.get_by_text("disagree")).to_have_count(int(share < 0.1))
        lab.page.wait_for_timeout(200)
        return lab.page.locator(".panels").bounding_box()["height"]

    lab.drag("ybar", 0.5, 0.6, release=False)
    calm, in_conflict, calm_again = map(height_after, (0.6, 0.02, 0.6))
    assert calm < in_conflict == calm_again
    lab.page.mouse.up()
    assert height_after(0.6) == calm


def test_a_tab_tapped_at_the_screens_edge_comes_into_view(visit):
    lab = visit("example=sleep", phone=True)
    lab.page.locator(".tabs").evaluate("tabs => tabs.scrollIntoView({ block: 'end' })")
    lab.button("Working").tap()
    expect(lab.panel).to_be_in_viewport(ratio=0.4)
