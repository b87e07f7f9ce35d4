"""A short pass in Firefox and WebKit. Most phones in a hall run WebKit."""

import contextlib

import pytest
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import engines
from webapp.page.panels import PANELS

needs = pytest.mark.needs
ENGINES = [
    pytest.param(engines.webkit, marks=[needs("WebKitWebDriver"), needs("Xvfb")]),
    pytest.param(engines.firefox, marks=[needs("firefox-esr"), needs("geckodriver")]),
]
BUTTON = """return [...document.querySelectorAll("button:enabled:not([data-term])")].find(
    (button) => button.textContent === arguments[0] && button.offsetParent)"""
BROKEN_FORMULAS = """return [...document.querySelectorAll(".panel math")].filter((math) => {
    const boxes = [...math.children].map((piece) => piece.getBoundingClientRect());
    return boxes.some((box, k) => k && box.width && box.left < boxes[k - 1].left - 1);
}).map((math) => math.textContent)"""


class Window:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        waiting = WebDriverWait(self.driver, 60, 0.1, [StaleElementReferenceException])
        return waiting.until(lambda _: condition())

    def find(self, css):
        return self.until(lambda: self.driver.find_element("css selector", css))

    def shows(self, css, text):
        self.until(lambda: text in self.find(css).get_property("textContent"))

    def value(self, name):
        return self.find(f"#{name}").get_property("value")

    def press(self, *labels):
        for label in labels:
            self.until(lambda label=label: self.clicked(label))

    def clicked(self, label):
        """It is tried again if the last press has moved the button meanwhile, as tabs move."""
        button = self.driver.execute_script(BUTTON, label)
        with contextlib.suppress(ElementClickInterceptedException):
            return button and (button.click() or True)

    def type(self, css, *keys):
        self.driver.execute_script("arguments[0].focus(); arguments[0].select()", self.find(css))
        typing = ActionChains(self.driver)
        for key in keys:
            typing.send_keys(key).pause(0.2)
        typing.perform()

    def drag(self, css, dx):
        moves = ActionChains(self.driver, duration=30).click_and_hold(self.find(css))
        for _ in range(5):
            moves.move_by_offset(dx // 5, 0)
        moves.release().perform()

    def clipboard(self):
        self.press("Use my own data…")
        self.type("#pasted")
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("v").key_up(
            Keys.CONTROL
        ).perform()
        text = self.until(lambda: self.value("pasted"))
        self.press("Cancel")
        return text


@pytest.mark.timeout(300)
@pytest.mark.parametrize("engine", ENGINES)
def test_drag_type_every_tab_copy_upload_and_download(engine, edition, tmp_path):
    with engine(tmp_path) as driver:
        driver.set_window_size(1366, 900)
        driver.get(f"{edition.url}?example=midge")
        page = Window(driver)
        page.until(lambda: "prior_mean=1.9" in driver.current_url)
        driver.execute_script("window.faults = []; window.onerror = (m) => window.faults.push(m)")

        page.drag("input[type=range][name=prior_mean]", 60)
        page.until(lambda: float(page.value("prior_mean")) > 2)
        page.type("#prior_mean", *"1,9", Keys.ENTER)
        page.shows(".headline", "mean 1.814")
        page.drag("[data-handle=prior]", -60)
        page.until(lambda: float(page.value("prior_mean")) < 1.89)

        for panel in PANELS.values():
            page.press(panel.title)
            page.until(lambda name=panel.name: f"panel={name}" in driver.current_url)
            assert page.find(".panel .columns").text

        page.press("Working", "Copy as LaTeX")
        page.shows("#notice", "LaTeX copied.")
        assert driver.execute_script(BROKEN_FORMULAS) == []
        assert page.clipboard().startswith(r"\begin{align*}")
        page.type("#prior_n", "7")
        page.press("Share")
        page.shows("#share-status", "The link is copied.")
        page.press("Close")
        assert "prior_n=7" in page.clipboard()

        file = tmp_path / "身高.csv"
        file.write_text("y\n" + "1.000000\n3.000000\n" * 115_000)
        page.press("Use my own data…")
        page.find("#file").send_keys(str(file))
        page.shows("#preview", "n = 230000")
        page.find("[aria-label='Use row 2']").click()
        page.shows("#preview", "n = 229999")
        page.find("[aria-label='Use row 2']").click()
        page.shows("#preview", "n = 230000")
        page.press("Use these 230,000 values", "Export", "Numbers (CSV)")
        saved = tmp_path / "conjugate-lab.csv"
        page.until(lambda: saved.exists() and "data.n,230000" in saved.read_text())
        assert driver.execute_script("return window.faults") == []

        driver.refresh()
        page.shows("[data-part=source]", "身高.csv")
        page.press("Use my own data…")
        page.shows("#preview", "n = 230000")


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.sweep
def test_a_student_follows_learn_and_compares_two_groups(engine, site, tmp_path):
    with engine(tmp_path) as driver:
        driver.set_window_size(500, 900)
        driver.get(site.url)
        page = Window(driver)
        page.until(lambda: "story=" in driver.current_url)
        page.press("Learn")
        page.shows(".deck", "What is a prior?")
        page.drag("input[type=range][name=prior_sd]", 120)
        page.press("Next step")
        page.shows(".deck", "What the data say")
        page.press("Exit")
        page.shows(".headline", "mean 7.26")
        driver.get(f"{site.url}?example=chickens&level=0.9")
        page.shows(".headline", "between 0.0685 and 0.251")


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.sweep
def test_the_one_file_from_disk_and_in_another_sites_frame(engine, site, tmp_path):
    frames = f'<iframe src="{site.url}?sigma=2" width=1200 height=700></iframe>'
    (site.root / "framing.html").write_text(frames)
    with engine(tmp_path) as driver:
        page = Window(driver)
        for url in (
            f"{(site.root / 'lab.html').as_uri()}?sigma=2",
            f"http://localhost:{site.port}/framing.html",
        ):
            driver.get(url)
            if "framing" in url:
                driver.switch_to.frame(0)
            page.shows(".headline", "mean 2.46")
            page.find("#n").click()  # in a foreign frame, WebKit gives focus only to a hand
            page.type("#n", "500", Keys.ENTER)
            page.shows(".headline", "mean 0.124")
