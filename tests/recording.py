"""Hold the page's behaviour steady while code moves.

python -m tests.recording before.json     # the first run records 4,000 seeded states
python -m tests.recording before.json     # later runs list what has changed
"""

import json
import random
import re
import sys
from collections import Counter
from pathlib import Path
from urllib.parse import urlencode

from tests.app.test_extremes import wild_link
from tests.support import reply_to

STATES = 4000


def links():
    chance, comparing = random.Random(0), random.Random(1)
    for k in range(STATES):
        link = wild_link(chance)
        if comparing.random() < 0.2:
            link |= {
                "b.n": str(comparing.choice([2, 7, 400])),
                "b.ybar": f"{comparing.gauss(0, 3):.3}",
            }
        if link["model"] == "mean" and comparing.random() < 0.3:
            link |= {
                "mix_weight": f"{comparing.random():.2}",
                "mix_mean": f"{comparing.gauss(0, 3):.3}",
            }
        if k % 20 == 0:
            link |= {"practice": link["model"], "problem": str(k + 1), "check": "1"}
            link |= {"answer1": str(chance.randrange(100)), "solution": chance.choice("01")}
        yield link


def shown(link):
    """What a reader sees. How a button names its action is left out."""
    reply = reply_to(link)
    parts = {
        name: re.sub("<button[^>]*>", "<button>", html) for name, html in reply["parts"].items()
    }
    rest = {name: reply[name] for name in ("sliders", "example")}
    return json.loads(json.dumps(parts | rest | {"flags": sorted(reply["flags"])}))


def main(path):
    now = {urlencode(link): shown(link) for link in links()}
    if not path.exists():
        path.write_text(json.dumps(now))
        return print(f"Recorded {len(now)} states.")
    changed = Counter()
    for query, before in json.loads(path.read_text()).items():
        for name in before:
            if before[name] != now[query].get(name):
                changed[name] += 1
                if changed[name] == 1:
                    was, has = str(before[name]), str(now[query].get(name))
                    at = next((k for k in range(0, len(was), 40) if was[:k] != has[:k]), 0)
                    at = max(at - 80, 0)
                    print(f"{name} at ?{query}\n  was {was[at:][:160]}\n  now {has[at:][:160]}")
    sys.exit(f"Changed: {dict(changed)}" if changed else 0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
