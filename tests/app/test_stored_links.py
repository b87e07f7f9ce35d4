"""Links in slides must open the same for good. Add to these; never change one."""

import re

import pytest

from webapp.page.opening import first_reply
from webapp.page.request import ON_A_LAPTOP

STORED = [
    ("level=0.95", "headline", "mean 1.14, sd 0.267"),
    ("model=precision", "headline", "mean 0.368, sd 0.139"),
    ("model=both", "headline", "mean 1.86, sd 0.680"),
    (
        "model=both&prior=reference&source=newcomb&show=sigma&interval=hdi",
        "headline",
        "9.05 and 12.8",
    ),
    ("source=simulated&seed=7&n=2&true_mean=5&prior=reference", "headline", "mean 5.61,"),
    ("panel=ask&threshold=1&pin1.sigma=2&precision.n=3", "pins", "σ = 2"),
    ("present=1&slide=2&slide1.n=1&slide2.model=precision&slide2.title=Two", "title", "Two"),
    ("practice=mean&problem=3", "story", "A sample of 16 has mean 33.6."),
    ("practice=precision&problem=3", "story", "shape 2 and rate 70. A sample of 9 has mean 31.5"),
    ("practice=both&problem=3", "story", "A sample of 17 has mean 51.8 and standard deviation 8.9"),
]


@pytest.mark.parametrize(("query", "part", "words"), STORED)
def test_a_stored_link_opens_whole(query, part, words):
    reply = first_reply(query, ON_A_LAPTOP)
    assert not reply["parts"]["complaints"]
    assert words in re.sub("<[^>]+>", "", reply["parts"][part])
