"""A likelihood follows the hand even where s alone cannot take it."""

import pytest

from tests.support import Tab, scene, state
from webapp.link.edits.boxes import with_inputs
from webapp.link.settling import settled


@pytest.mark.parametrize("show", ["sigma", "variance", "precision"])
@pytest.mark.parametrize("query", ["model=both", "model=precision&ybar=3"])
def test_a_likelihood_goes_to_small_spreads_and_back(query, show):
    tab = Tab(f"{query}&show={show}")
    left, right, _, _ = tab.window
    for across in (0.3, 0.1, 0.03, 0.5, 0.97, 0.3):
        tab.grab("likelihood", across, 0.6, dragging=True)
        peak = scene(tab.link).answer.analysis.likelihood_of(show).peaks[0].at
        assert peak == pytest.approx(left + across * (right - left), rel=0.01)
        assert float(tab.link["s"]) > 0
        left, right, _, _ = tab.window


def test_a_simulation_that_is_pulled_past_its_most_draws_stops_there():
    tab = Tab("source=simulated&n=100")
    inputs = state(tab.link).inputs._replace(n=10**6)
    assert settled(with_inputs(state(tab.link), inputs)).inputs.n == 10_000
