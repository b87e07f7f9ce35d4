"""What the Ask tab says at its edges."""

import re

import pytest

from tests.support import Tab, script_rows, state, words


def test_no_data_favour_nothing():
    assert "no evidence either way" in words("n=0&panel=ask&threshold=4", "panel")


def test_even_odds_favour_nothing():
    # N(0, 1) becomes N(0, 1/2), and the two densities cross at √(log 2).
    text = words(
        "prior_mean=0&prior_sd=1&n=1&ybar=0&panel=ask&threshold=0.8326&side=exactly", "panel"
    )
    assert "about equally" in text


def test_a_spread_is_certainly_positive():
    text = words("model=precision&show=sigma&panel=ask&threshold=-1", "panel")
    assert text.count("100%certain") == 2


def test_no_parameter_is_pressed_while_the_axis_is_the_next_observation():
    tab = Tab("model=both&panel=ask&about=next_y")
    assert "show-mu" not in tab.reply["flags"]
    assert "show-mu" in tab.do("show mu").reply["flags"]


@pytest.mark.parametrize("language", ["py", pytest.param("R", marks=pytest.mark.needs("Rscript"))])
@pytest.mark.parametrize(
    "query",
    [
        "example=sleep&threshold=7.5",
        "example=hedge&threshold=3",
        "example=precision-1&show=sigma&threshold=1.5",
    ],
)
def test_the_scripts_give_the_bayes_factor_for_exactly(query, language, tmp_path):
    query += "&panel=ask&side=exactly"
    rows = {name: rest for name, *rest in script_rows(state(query), language, tmp_path)}
    shown = re.search(r"Bayes factor for [^:]+: ([\d.]*\d)", words(query, "panel"))[1]
    assert float(rows["bayes_factor_exactly"][0]) == pytest.approx(float(shown), rel=0.005)
