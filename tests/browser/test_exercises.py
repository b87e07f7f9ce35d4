"""An exercise, typed as it is printed."""

import pytest
from playwright.sync_api import expect


def write_as(lab, side, title):
    lab.page.locator(f"[data-menu={side}-notation]").dblclick(delay=80)
    lab.page.get_by_role("button", name=title).click()


@pytest.mark.parametrize("phone", [False, True])
def test_variances_arithmetic_and_a_second_batch(visit, phone):
    lab = visit(phone=phone)
    before = lab.curve("posterior").get_attribute("d")
    write_as(lab, "prior", "Variance")
    write_as(lab, "data", "Known variance")
    expect(lab.box("prior_variance")).to_have_value("0.25")
    assert lab.settled().curve("posterior").get_attribute("d") == before
    typed = {"prior_mean": "110", "prior_variance": "240/2", "n": "1", "ybar": "98", "sigma2": "80"}
    for name, text in typed.items():
        lab.type(name, text)
    expect(lab.headline).to_contain_text("mean 102.8, variance 48.0")
    expect(lab.reload().box("prior_variance")).to_have_value("120")
    lab.press("Other priors", "Use this posterior as the prior")
    expect(lab.box("prior_variance")).to_have_value("48")
    expect(lab.box("n")).to_have_value("0")
    lab.page.go_back()
    expect(lab.box("prior_variance")).to_have_value("120")
    expect(lab.box("n")).to_have_value("1")


def test_ask_is_a_sentence(visit):
    lab = visit("prior_mean=180&prior_sd=40&n=10&ybar=150&sigma=20&panel=ask")
    about, where = (lab.page.get_by_role("combobox", name=n) for n in ("What to ask", "Where"))
    about.select_option("next_mean")
    where.select_option("between")
    for name, text in (("m", "25"), ("upper", "155"), ("threshold", "145")):
        lab.type(name, text)
    expect(lab.panel).to_contain_text("49.8%")
    expect(lab.plot).to_contain_text("the mean of the next 25")
    lab.pull("upper-rule", 60, 0)
    assert (float(lab.link()["upper"]) > 160, lab.link()["threshold"]) == (True, "145")
    about.select_option("mu")
    where.select_option("exactly")
    lab.press("Beside the classical test…")
    expect(lab.panel).to_contain_text("p-value of 0.429")  # z = 5 / (20 / √10)
    lab.page.get_by_label("Example", exact=True).select_option("mean-1")
    expect(where).to_have_value("above")


def test_the_menus_by_keyboard(visit):
    lab = visit("model=precision")
    keyboard, opener = lab.page.keyboard, lab.page.locator("[data-menu=prior-notation]")
    opener.press("Enter")
    for key in ("ArrowUp", "Enter"):
        keyboard.press(key)
    expect(lab.box("prior_df")).to_have_value("4")
    expect(opener).to_be_focused()
    lab.button("95%").press("Enter")
    lab.type("level", "4/5")
    expect(lab.headline).to_contain_text("80% probability")
    keyboard.press("Escape")
    expect(lab.button("80%")).to_be_focused()
