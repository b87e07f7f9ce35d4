"""Two people, two groups and a hedge, as a lecturer sets them up."""

import pytest
from playwright.sync_api import expect

from tests.app.test_comparing import ARMS


def test_a_sceptic_and_an_enthusiast_come_to_agree(visit):
    lab = visit("prior_mean=0&prior_sd=1&ybar=3&sigma=8")
    lab.press("Pin", "Compare")
    lab.panel.get_by_role("button", name="this one").click()
    lab.type("pin1.name", "Sceptic")
    lab.press("Follow the data")
    lab.type("prior_mean", "6")
    expect(lab.plot).to_contain_text("Sceptic: prior")
    lab.drag("n", 0.35, 1)
    lab.type("n", "1000000")
    expect(lab.reload().panel.locator("tbody tr").last).to_contain_text("Sceptic")
    expect(lab.panel.locator("tbody td:last-child")).to_have_text(
        ["2.9845 to 3.0159", "2.9841 to 3.0155"]
    )
    lab.page.get_by_label("The input to sweep").select_option("prior_mean")
    expect(lab.panel.locator(".plot")).to_contain_text("Mean μ₀")


@pytest.mark.parametrize("phone", [False, True])
def test_a_file_gives_two_groups_in_one_press(visit, phone):
    lab = visit("model=both&prior=reference", phone=phone)
    lab.upload("arms.csv", ARMS)
    lab.button("Compare drug with placebo").dblclick()
    expect(lab.page.locator("#preview")).to_contain_text("n = 3, ȳ = 3.167")
    lab.press("Use these two groups")
    expect(lab.headline).to_contain_text("drug − placebo mean 3.83")
    expect(lab.curve("second")).to_have_count(1)
    lab.drag("b.ybar", 0.3, 0.98)
    assert float(lab.link()["b.ybar"]) > 7
    expect(lab.reload().headline).to_contain_text("placebo mean −")
    lab.press("Guess")
    expect(lab.curve("second")).to_have_count(0)
    expect(lab.panel).not_to_contain_text("P(")


def test_the_hedge_lets_go_as_the_data_are_dragged_away(visit):
    lab = visit("example=mean-1")
    lab.press("Hedge the prior")
    lab.type("ybar", "3.9")
    assert lab.numbers()[0] == pytest.approx(3.93)
    lab.drag("ybar", 0.5, 0.1)
    lab.type("ybar", "0.5")
    assert lab.numbers()[0] == pytest.approx(0.5, abs=0.05)
    lab.press("Other priors", "Remove the second part")
    expect(lab.panel).to_contain_text("Prior and data disagree")
