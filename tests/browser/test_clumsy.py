"""A clumsy user on a slow network. What they meant is written down here, apart from the app.

`ROUNDS=10` sends ten times as many. A new control earns its place as one more move of `User`.
"""

import copy
import csv
import os
import random

import pytest

from benchmarks.wifi import Wifi
from conjugate import Gamma, Normal, NormalGamma, Sample, update_both, update_mean, update_precision
from webapp.models.notations import NOTATIONS

TABS = {"mean": "Mean μ", "precision": "Precision τ", "both": "Both"}
OWN = {
    "mean": {"prior_mean": 4, "prior_sd": 0.5, "sigma": 1},
    "precision": {"prior_shape": 2, "prior_rate": 1, "mu": 0},
    "both": {"prior_mean": 4, "prior_n": 4, "prior_shape": 2, "prior_rate": 8},
}
SLIDES = [("mean", 21), ("both", 22), ("precision", 23), ("mean", 24)]
DECK = "".join(
    f"&slide{k}.model={model}&slide{k}.n={n}&slide{k}.ybar=2&slide{k}.s=3"
    for k, (model, n) in enumerate(SLIDES, 1)
)
EXPORT = """async () => {
    const [{ exportFile }, { request }] = [await ours("transport.js"), await ours("request.js")];
    return (await exportFile(request(), { kind: "csv" })).text();
}"""


class Meant:
    def __init__(self):
        self.model, self.own = "both", copy.deepcopy(OWN)
        self.data = {"n": 9, "ybar": 1.8044444444444445, "s": 0.12991450179936712}
        self.presenting, self.slide = False, 0

    def values(self):
        shown = {key: v for key, v in self.data.items() if (key, self.model) != ("s", "mean")}
        return self.own[self.model] | shown

    def posterior(self):
        v, data = self.own[self.model], self.data
        sample = Sample(n=data["n"], mean=data["ybar"], sd=data["s"])
        if self.model == "mean":
            prior = Normal(mean=v["prior_mean"], sd=v["prior_sd"])
            return update_mean(prior, sample, sigma=v["sigma"])
        gamma = {"shape": v["prior_shape"], "rate": v["prior_rate"]}
        if self.model == "precision":
            return update_precision(Gamma(**gamma), sample, mu=v["mu"])
        return update_both(NormalGamma(mean=v["prior_mean"], n=v["prior_n"], **gamma), sample).mu


class User:
    """Each move is made at once, unless it needs a control that a late reply will bring."""

    def __init__(self, lab, chance, phone):
        self.lab, self.keys, self.chance, self.phone = lab, lab.page.keyboard, chance, phone
        self.meant, self.earlier = Meant(), []

    def pause(self):
        self.lab.page.wait_for_timeout(self.chance.choice([0, 0, 40, 500]))

    def press(self, name, twice=False):
        button = self.lab.button(name)
        if not self.phone:
            return button.click(click_count=1 + twice)
        button.scroll_into_view_if_needed()
        self.lab.page.wait_for_timeout(400)  # or two meant taps would be one double tap
        box = button.bounding_box()
        for _ in range(1 + twice):
            self.lab.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def start_typing(self):
        key = self.chance.choice(list(self.meant.values()))
        text = self.chance.choice(["86,8", "0,5", "2.5", "17"])
        if key == "n":
            text = self.chance.choice(["40", "500", "3"])
        elif key in ("prior_mean", "ybar", "mu"):
            text = self.chance.choice(["", "-", "−"]) + text
        self.lab.box(key).wait_for()
        self.lab.box(key).select_text()
        for letter in text:
            self.keys.type(letter)
            self.pause()
        return key, float(text.replace(",", ".").replace("−", "-"))

    def type_a_value(self):
        key, value = self.start_typing()
        ending = self.chance.choice(["Enter", "Tab", "Fit"])
        self.press(ending, twice=True) if ending == "Fit" else self.keys.press(ending)
        (self.meant.data if key in self.meant.data else self.meant.own[self.meant.model])[key] = (
            value
        )

    def think_better_of_it(self):
        self.start_typing()
        moves = [lambda: self.keys.press("Escape"), self.reload]
        moves += [self.go_back] if self.earlier else []
        moves += [self.next_slide] if self.meant.presenting else []
        self.chance.choice(moves)()

    def type_nonsense(self):
        self.start_typing()
        self.keys.type("x")
        self.keys.press("Enter")
        self.pause()
        self.lab.alert.wait_for()
        self.keys.press("Escape")

    def swipe_across(self):
        controls = self.lab.page.locator("[data-scale]:visible, [data-handle]:visible")
        for _ in range(3):
            box = self.lab.settled() and self.chance.choice(controls.all()).bounding_box()
            x, y = box["x"] + self.chance.random() * box["width"], box["y"] + box["height"] / 2
            dx, dy = self.chance.uniform(-25, 25), self.chance.choice([-110, -60, 70])
            if 110 < y < 770:
                self.lab.swipe(x, y, dx, dy)

    def switch_model(self):
        model = self.chance.choice(list(TABS))
        self.earlier.append(copy.deepcopy(self.meant))
        self.press(TABS[model], twice=self.chance.random() < 0.5)
        self.meant.model = model

    def try_another_notation(self):
        usual = "prior_sd" if self.meant.model == "mean" else "prior_rate"
        for name in ("prior_precision" if usual == "prior_sd" else "prior_scale", usual):
            self.lab.page.wait_for_timeout(400)  # or it would be the second of a double press
            self.lab.page.locator("[data-menu=prior-notation]").click()
            self.press(NOTATIONS[name].title, twice=self.chance.random() < 0.5)

    def toggle_presenting(self):
        self.press("Exit" if self.meant.presenting else "Present", twice=True)
        self.meant.presenting, self.meant.slide = not self.meant.presenting, 0

    def next_slide(self):
        meant = self.meant
        self.earlier.append(copy.deepcopy(meant))
        self.keys.press("PageDown")
        if meant.slide < len(SLIDES):
            meant.model, n = SLIDES[meant.slide]
            meant.own[meant.model] = dict(OWN[meant.model])
            meant.data, meant.slide = {"n": n, "ybar": 2, "s": 3}, meant.slide + 1

    def go_back(self):
        page = self.lab.page
        page.evaluate(
            "left = false; onpopstate = () => (left = true); setTimeout(() => history.back())"
        )
        page.wait_for_function("window.left !== false")  # after a reload it is another document
        page.wait_for_load_state()
        self.meant = self.earlier.pop()

    def reload(self):
        self.lab.page.reload()

    def move(self):
        moves = [self.type_a_value] * 4 + [self.think_better_of_it, self.type_nonsense]
        moves += [self.toggle_presenting, self.reload, self.try_another_notation]
        moves += [self.next_slide if self.meant.presenting else self.switch_model] * 3
        moves += [self.go_back] * 2 if self.earlier else []
        moves += [self.swipe_across] * 2 if self.phone else []
        move = self.chance.choice(moves)
        print(move.__name__, self.meant.model, self.meant.values())
        move()

    def check(self):
        lab, values, truth = self.lab, self.meant.values(), self.meant.posterior()
        link = lab.link()
        assert link["model"] == self.meant.model
        assert {key: float(link[key]) for key in values} == pytest.approx(values)
        boxes = {key: lab.box(key).input_value() for key in values}
        worked_out = [
            key for key in ("ybar", "s") if "source" in link or len(link.get(key, "")) > 14
        ]
        for key in boxes.keys() & worked_out:  # shown rounded
            assert float(boxes.pop(key)) == pytest.approx(float(link[key]), rel=5e-6)
        assert boxes == {key: link[key] for key in boxes}
        assert lab.numbers()[:2] == pytest.approx([truth.mean, truth.sd], rel=0.006)
        rows = dict(csv.reader(lab.page.evaluate(EXPORT).splitlines()))
        quantity = "precision" if self.meant.model == "precision" else "mu"
        assert float(rows[f"quantities.{quantity}.mean"]) == pytest.approx(truth.mean)


@pytest.mark.parametrize("seed", range(4 * int(os.environ.get("ROUNDS", 1))))
@pytest.mark.sweep
def test_the_page_holds_what_was_last_entered_on_purpose(visit, edition, seed):
    chance, phone = random.Random(seed), seed % 2 == 1
    with Wifi(edition.port) as wifi:
        user = User(
            visit(f"model=both&source=midge{DECK}", site=wifi.relaying(edition.url), phone=phone),
            chance,
            phone,
        )
        for _ in range(7):
            wifi.round_trip = chance.choice([0, 0.15, 0.4, 0.4])
            for _ in range(chance.choice([1, 2, 3])):
                user.move()
            user.check()
