"""The compact view: in a course page, and in someone's Shiny app."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.rig import Server

TWO_GROUPS = """
from shiny import App, render, ui
from webapp.serving.module import lab_server, lab_ui

def server(input):
    both = lab_server("lab")

    @render.text
    def chance():
        return f"{both().probability_first_above:.4f}"

app = App(ui.page_fluid(lab_ui("lab", "example=chickens"), ui.output_text("chance")), server)
"""


def test_share_gives_the_code_for_a_compact_view_that_leads_to_the_full_app(visit, edition):
    lab = visit("example=one-observation")
    lab.press("Share")
    lab.page.get_by_text("Put it in a course page").click()
    for label in ("Mean μ₀", "Sample mean ȳ", "Known sd σ"):
        lab.page.get_by_role("checkbox", name=label).uncheck()
    lab.press("Copy the code")
    expect(lab.page.locator("#share-status")).to_have_text("The code is copied.")
    code = lab.clipboard()
    lab.page.goto(f"{edition.url}no-such-page")
    lab.page.set_content(code)
    frame = lab.page.frame_locator("iframe")
    expect(frame.get_by_role("slider")).to_have_count(2, timeout=60_000)
    expect(frame.get_by_role("button")).to_have_count(0)
    frame.locator("#n").fill("4")
    frame.locator("#n").press("Enter")
    expect(frame.locator(".headline")).to_contain_text("mean 68.0")
    with lab.page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open in Conjugate Lab").click()
    expect(opened.value.get_by_role("slider")).to_have_count(5, timeout=60_000)
    expect(opened.value.locator(".headline")).to_contain_text("mean 68.0")


@pytest.mark.only("server")
def test_the_shiny_module_drives_its_hosts_own_outputs(visit):
    with Server("-m", "shiny", "run", "docs/own_app.py") as own:
        page = visit(site=own.url, wait=False).page
        frame, chance, image = (
            page.frame_locator("iframe"),
            page.locator("#chance"),
            page.locator("#predictive img"),
        )
        expect(chance).to_contain_text("probability 0.258", timeout=60_000)  # Φ(−13.27 / 20.42)
        picture = image.get_attribute("src", timeout=60_000)
        frame.locator("#n").fill("0")
        frame.locator("#n").press("Enter")
        expect(frame.locator(".headline")).to_contain_text("mean 80.0")
        expect(chance).to_contain_text("probability 0.189")  # Φ(−20 / 22.72)
        expect(image).not_to_have_attribute("src", picture)
        page.locator("#mark").fill("80")
        expect(chance).to_contain_text(re.compile("above 80 with probability 0.500"))


@pytest.mark.only("server")
def test_the_shiny_module_hands_back_two_groups_as_a_comparison(visit, tmp_path):
    (app := tmp_path / "two.py").write_text(TWO_GROUPS)
    with Server("-m", "shiny", "run", str(app)) as own:
        page = visit(site=own.url, wait=False).page
        expect(page.locator("#chance")).to_have_text("0.9975", timeout=60_000)


def test_a_compact_view_has_the_sliders_that_were_offered_and_they_work(visit):
    lab = visit("example=chickens&panel=steps")
    lab.press("Share")
    lab.page.get_by_text("Put it in a course page").click()
    offered = lab.page.locator("#share").get_by_role("checkbox").count()
    expect(lab.page.locator("#frame-code")).to_contain_text("embed=")
    lab.go(re.search(r'\?([^"]+)', lab.page.locator("#frame-code").text_content())[1])
    lab.press("Close")
    expect(lab.page.get_by_role("slider")).to_have_count(offered)
    lab.type("ybar", "2.5")
    expect(lab.headline).to_contain_text("mean 1.487")  # 2.5 − 1.013
