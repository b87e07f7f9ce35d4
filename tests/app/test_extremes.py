"""Any link, however wild, opens a page with finite pictures and no error."""

import json
import os
import random
import re
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conjugate import InputError
from tests.support import Tab, answer, reply_to
from webapp.link.address import open_address
from webapp.link.edits import EDITS
from webapp.link.keys import KEYS
from webapp.link.writing import write_address
from webapp.models import MODELS
from webapp.models.inputs import SLIDERS
from webapp.models.notations import NOTATIONS
from webapp.page.request import read_request

ROUNDS = int(os.environ.get("ROUNDS", 1))
TABS = ("summary", "working", "predict", "steps", "ask", "joint", "data", "compare")


def wild_value(chance, field, reach):
    if field.whole:
        return chance.choice([0, 1, 2, 3, 10, 434, 9999, 10**9, 10**12])
    if chance.random() < 0.08:
        return chance.choice([field.low, field.high, 0, 1, 0.5])
    size = field.nearest(10 ** chance.uniform(-reach, reach))
    return size * chance.choice([1, -1]) if field.low < 0 else size


def wild_link(chance):
    model, reach = chance.choice(list(MODELS.values())), chance.choice([1, 3, 15, 60])
    link = {name: repr(wild_value(chance, SLIDERS[name], reach)) for name in model.sliders}
    link |= {"model": model.name, "panel": chance.choice(TABS)}
    link["show"] = chance.choice(model.unknowns)
    sometimes = {
        "prior": "reference",
        "interval": "hdi",
        "hide": "1",
        "belief": "1",
        "source": chance.choice(["simulated", "simulated", "midge", "file"]),
        "level": chance.choice(["0.001", "0.5", "0.999999999"]),
        "pin1.n": "3",
    }
    for name in ("step", "threshold", "guess", "guess_sd", "belief_sigma_low", "belief_mu_high"):
        sometimes[name] = repr(wild_value(chance, KEYS[name], reach))
    sometimes |= {
        "about": chance.choice(["next_y", "next_mean"]),
        "side": chance.choice(["below", "exactly"]),
        "classical": "1",
    }
    for name in ("upper", "m", "target_sd"):
        sometimes[name] = repr(wild_value(chance, KEYS[name], reach))
    for notation in NOTATIONS.values():
        if notation.usual and notation.usual.keys() <= link.keys() and chance.random() < 0.12:
            link = {key: text for key, text in link.items() if key not in notation.usual}
            link |= {key: repr(wild_value(chance, SLIDERS[key], reach)) for key in notation.keys}
    return link | {key: text for key, text in sometimes.items() if chance.random() < 0.25}


def check(reply):
    json.dumps(reply, allow_nan=False)
    for html in reply["parts"].values():
        assert not re.search(r"\b(nan|inf|None)\b", html), html[:2000]


@pytest.mark.parametrize("seed", range(10 * ROUNDS))
def test_wild_states_drags_and_grabs(seed):
    chance = random.Random(seed)
    for _ in range(100):
        link = wild_link(chance)
        print(urlencode(link))
        check((tab := Tab(urlencode(link))).reply)
        first = tab.reply
        name = chance.choice(list(first["sliders"]))
        moved = ("drag", name, repr(wild_value(chance, SLIDERS[name], 5)))
        print(moved)
        check(tab.do(moved, dragging=True).reply)
        for edit in (f"choose_notation {chance.choice(list(NOTATIONS))}", "use_posterior"):
            check(tab.do(edit).reply)
            assert not open_address(urlencode(tab.link))[1], edit
        for role in re.findall(r'data-handle="([\w-]+)"', first["parts"]["main-plot"]):
            tab.reply, grab = first, (role, chance.uniform(-0.1, 1.1), chance.uniform(-0.1, 1.1))
            print(grab)
            check(tab.grab(*grab, dragging=True).reply)


@pytest.mark.parametrize(
    "query",
    [
        "model=precision&s=1e-160",
        "model=precision&prior=reference&n=0&guess=-38",
        "model=precision&prior=reference&s=0&ybar=1e-40&mu=1.0000000000000002e-40&show=variance",
        "model=both&n=1e9&ybar=1000000000000001&s=1&prior_mean=1e15&prior_shape=1e6&prior_rate=1"
        "&prior_n=3.55e8&hide=1",
    ],
)
def test_links_at_the_limits_of_a_float(query):
    check(reply_to(query))


keys = st.sampled_from([*KEYS, "pin1.n", "pin9.n", "slide1.n", "slide2.pin1.s", "both.n", "."])
texts = st.one_of(st.text(max_size=8), st.floats().map(repr), st.sampled_from(["1", "2", "both"]))
seeded = settings(max_examples=150 * ROUNDS, derandomize=True, deadline=None, database=None)


@seeded
@given(st.dictionaries(keys | st.text(max_size=5), texts, max_size=8), st.text(max_size=12))
def test_any_query_opens_and_what_it_becomes_is_a_clean_link(given_link, junk):
    state, _ = open_address(f"{urlencode(given_link)}&{junk}")
    again, complaints = open_address(write_address(state))
    assert (write_address(again), complaints) == (write_address(state), [])
    assert Tab(write_address(state)).reply["parts"]


anything = st.recursive(
    st.none() | st.booleans() | st.floats(allow_nan=False) | st.integers() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["main", "panel", "sample", "detail", "n"]), inner)
    ),
    max_leaves=8,
)


def refusal_of(sent):
    try:
        check(answer(read_request({"state": {"link": {}}} | sent)))
    except InputError as error:
        return str(error)


@seeded
@given(st.sampled_from(["state", "edits", "sizes", "held", "clock", "file"]), anything)
def test_any_message_is_answered_or_clearly_refused(key, value):
    refusal = refusal_of({key: value})
    assert refusal is None or "reload the page" in refusal


@seeded
@given(st.sampled_from(list(EDITS)), st.lists(texts | keys, max_size=3))
def test_any_edit_with_any_text_is_made_or_refused(name, arguments):
    refusal = refusal_of({"edits": [[name, *arguments]]})
    assert refusal is None or len(refusal) < 300
