"""The dearest links and messages that we could find, in ordinary pages' worth of CPU.

Each try has new seeds, so that it finds nothing in a cache.
"""

import itertools
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlencode

import numpy as np
import orjson

from webapp.data.column import Column
from webapp.export.texts import text_file
from webapp.link.keys import LONGEST_LINK, PINS, SLIDES
from webapp.page.document import document
from webapp.page.reply import reply_for
from webapp.page.request import MOST_EDITS, MOST_KEYS, ON_A_LAPTOP, read_request
from webapp.page.scene import Scene
from webapp.practice.problems import draw
from webapp.serving.guard import LONGEST_MESSAGE

from .table import heading, row

Work = Callable[[], object]
TRIES = 5
MOST_REDRAWN = 1369  # of any model's first 2,000 problems, with the mean model
_seeds = itertools.count(1)


def page(query: str) -> Work:
    return partial(document, query, ON_A_LAPTOP, head="", scripts="", extras="")


def sent(link: dict[str, str], edits: list[list[str]], kept: str = "", **more: Any) -> bytes:
    text = orjson.dumps({"state": {"link": link, "kept": kept}, "edits": edits, **more})
    assert len(text) <= LONGEST_MESSAGE
    return text


def message(link: dict[str, str], edits: list[list[str]], kept: str = "", **more: Any) -> Work:
    text = sent(link, edits, kept, **more)

    def answer() -> None:
        request = read_request(orjson.loads(text))
        orjson.dumps(reply_for(request, Scene.of(request.edited_state())), default=tuple)

    return answer


def export(text: bytes) -> Work:
    return lambda: text_file(read_request(orjson.loads(text)).edited_state(), "csv")


def simulated(prefix: str = "") -> dict[str, str]:
    """The most draws, for the picture and for each pin."""
    link = {f"{prefix}model": "both"}
    for inner in (prefix, *(f"{prefix}{pin}." for pin in PINS)):
        link |= {f"{inner}source": "simulated", f"{inner}n": "10000"}
        link[f"{inner}seed"] = str(next(_seeds))
    return link


def deck() -> str:
    return "&".join(urlencode(simulated(f"{slide}.")) for slide in SLIDES)


def dense_deck(length: int = LONGEST_LINK - 100) -> str:
    """As many values as will fit."""
    keys = ("n", "s", "mu", "ybar", "seed", "step", "sigma", "level", "guess", "prior_n")
    pairs = (f"{s}.{pin}.{key}=1" for key in keys for s in SLIDES for pin in PINS)
    return f"slide1.seed={next(_seeds)}&{'&'.join(pairs)}"[:length].rpartition("&")[0]


def strange_keys() -> str:
    return "&".join(f"{k:x}" for k in range(9000))[:LONGEST_LINK]


def repeated(*edits: list[str]) -> list[list[str]]:
    return list(itertools.islice(itertools.cycle(edits), MOST_EDITS))


def problem() -> Work:
    draw.cache_clear()
    return page(f"practice=mean&problem={MOST_REDRAWN}&solution=1")


def a_file() -> dict[str, Any]:
    values = np.random.RandomState(next(_seeds)).standard_normal(100_000)
    return Column.of(values, "y.csv", "y").to_json()


def file_in_steps() -> Work:
    file = a_file()
    link = {"model": "both", "panel": "steps", "step": "100000", "show": "sigma", "interval": "hdi"}
    link["level"] = f"0.9{next(_seeds)}"
    return message(link, [["return_to_file"], ["enter", "step", "100000"]], file=file, sizes=HUGE)


def going_back() -> list[list[str]]:
    return [["return_to", dense_deck(LONGEST_LINK // 13)] for _ in range(MOST_EDITS)]


def all_at_once() -> Work:
    """The longest state, new simulations at every edit, and then the dearest picture."""
    edits = []
    for _ in range(MOST_EDITS):
        picture = f"panel=steps&step=9000&show=sigma&interval=hdi&level=0.9{next(_seeds)}"
        query = f"present=1&{picture}&{urlencode(simulated())}&{dense_deck(2000)}"
        edits.append(["return_to", query])
    link = simulated() | {f"{k:x}.": "" for k in range(MOST_KEYS - 100)}
    return message(link, edits, dense_deck(2 * LONGEST_LINK), sizes=HUGE)


HUGE = {"main": [300, 200], "panel": [300, 200]}
PRESENTING = {"present": "1", "slide": "1"}
CASES: dict[str, Callable[[], Work]] = {
    "Link: 32,000 digits and a letter": lambda: page("n=" + "1" * (LONGEST_LINK - 3) + "x"),
    "Link: thousands of unknown keys": lambda: page(strange_keys()),
    "Link: one key, thousands of times": lambda: page("n=1&" * (LONGEST_LINK // 4)),
    "Link: 40 simulated slides, each with 4 simulated pins": lambda: page(
        f"present=1&slide=1&{deck()}"
    ),
    "Link: 40 slides, as dense as can be": lambda: page(f"present=1&slide=1&{dense_deck()}"),
    "Link: the most redrawn problem": problem,
    "Link: 10,000 steps, with highest-density intervals": lambda: page(
        urlencode(simulated())
        + f"&panel=steps&step=10000&show=sigma&interval=hdi&level=0.9{next(_seeds)}"
    ),
    "Link: two vague groups and four pins, swept": lambda: page(
        f"model=both&n=0&b.n=0&prior_shape=0.0{next(_seeds)}&panel=compare&compare=interval"
        + "".join(f"&{pin}.follow=1&{pin}.prior_shape=0.00{next(_seeds)}" for pin in PINS)
    ),
    "Link: two hedged groups, swept, with highest-density intervals": lambda: page(
        f"example=hedge&b.ybar=2.{next(_seeds)}&panel=compare&compare=interval&interval=hdi"
    ),
    "Message: a file of 100,000 values in steps, on a huge screen": file_in_steps,
    "Message: 12 slides forward": lambda: message(PRESENTING, repeated(["forward"]), deck()),
    "Message: 12 slides added": lambda: message(
        PRESENTING, repeated(["remove_slide", "1", ""], ["add_slide", "", "shown"]), dense_deck()
    ),
    "Message: 12 times Back": lambda: message(PRESENTING, going_back(), dense_deck(9000)),
    "Message: Back, at full length": lambda: message(
        PRESENTING, [["return_to", dense_deck()]], dense_deck()
    ),
    "Message: the longest state": lambda: message(PRESENTING, [], dense_deck() + "&a" * 16_000),
    "Message: 12 new samples": lambda: message(simulated(), repeated(["new_sample"])),
    "Message: 12 grabs": lambda: message(
        {"model": "both", "panel": "ask"},
        [["grab", "likelihood", f"0.{next(_seeds)}", "0.5", "0", "9", "1"] for _ in range(12)],
    ),
    "Message: 12 problems opened in the explorer": lambda: message(
        {"practice": "precision", "problem": str(100 * next(_seeds))},
        repeated(["next_problem"], ["explore_problem"], ["practise"]),
    ),
    "Message: all of these at once": all_at_once,
    "Export: a CSV after 12 slides forward": lambda: export(
        sent(PRESENTING, repeated(["forward"]), deck())
    ),
}


def cpu_seconds(work: Work) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def cost_table() -> None:
    ordinary = statistics.median(cpu_seconds(page(f"ybar=0.{k}")) for k in range(100))
    heading(f"CPU, where an ordinary page takes {1000 * ordinary:.1f} ms", "Ordinary pages")
    for title, prepare in CASES.items():
        row(title, statistics.median(cpu_seconds(prepare()) for _ in range(TRIES)) / ordinary)
