"""How a plot follows a slider in a real browser."""

import json
import statistics
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from playwright.sync_api import Browser, Page

WATCH = """(css) => {
  const m = (window.meter = {changes: [], moves: [], dirty: false});
  new MutationObserver(() => (m.dirty = true)).observe(document.querySelector(css), {
    subtree: true, childList: true, attributes: true, attributeFilter: ["d", "src"]});
  addEventListener("pointermove", () => m.moves.push(performance.now()), true);
  // A size is reported within the frame, and after all of the page's own work for it.
  const lateInFrame = new ResizeObserver(() => {
    if (m.dirty) m.changes.push(performance.now());
    m.dirty = false;
  });
  const tick = () => {
    lateInFrame.disconnect();
    lateInFrame.observe(document.body);
    requestAnimationFrame(tick);
  };
  tick();
}"""
# Two frames after the plot is in the document, it has been painted.
FIRST_PLOT = """css => new Promise(done => {
  const look = () => document.querySelector(css)
    ? requestAnimationFrame(() => done(performance.now())) : requestAnimationFrame(look);
  requestAnimationFrame(look);
})"""
UNDER_THE_PLOT = """slider => {
  slider.scrollIntoView();
  const stage = document.querySelector(".stage").getBoundingClientRect();
  scrollBy(0, slider.getBoundingClientRect().top - stage.bottom - 40);
}"""
DRAG_SECONDS, MOVES_PER_SECOND = 3, 60


class Hooks(NamedTuple):
    slider: str
    plot: str = "[data-plot=main]"
    drawn: str = "[data-plot=main] [data-curve][d]"
    handle: str = ""
    """For sliders that must be held by a handle."""


BASELINE_HOOKS = Hooks(".irs-line", "#plot", "#plot img", ".irs-handle")


def lab_hooks(name: str) -> Hooks:
    return Hooks(f"input[type=range][name={name}]")


class Drag(NamedTuple):
    pictures_per_s: float
    step_ms: float


def open_page(browser: Browser, phone: bool = False) -> Page:
    """In a context of its own, so the cache is cold."""
    if phone:
        return browser.new_page(
            viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True
        )
    return browser.new_page(viewport={"width": 1366, "height": 768})


def first_plot_ms(browser: Browser, url: str, hooks: Hooks) -> float:
    times = []
    for _ in range(5):
        with open_page(browser) as page:
            page.goto(url, wait_until="commit")
            times.append(float(page.evaluate(FIRST_PLOT, hooks.drawn)))
    return statistics.median(times)


def take_hold(page: Page, hooks: Hooks) -> Callable[[float], None]:
    """Press on the slider, and return a function that moves it to a share of its track."""
    page.wait_for_selector(hooks.drawn, state="attached")
    page.wait_for_timeout(700)
    by_touch = page.evaluate("navigator.maxTouchPoints > 0")
    if by_touch:  # just under the plot, which leaves the most room for the tab to show
        page.locator(hooks.slider).evaluate(UNDER_THE_PLOT)
        page.wait_for_timeout(200)
    else:
        page.locator(hooks.handle or hooks.slider).first.hover()
    box = page.locator(hooks.slider).first.bounding_box()
    assert box
    send = _unwaited(page)

    def spot(share: float) -> dict[str, float]:
        return {"x": box["x"] + box["width"] * share, "y": box["y"] + box["height"] / 2}

    def touch(kind: str, share: float) -> None:
        send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [spot(share)]})

    if by_touch:
        touch("touchStart", 0.05)
        touch("touchMove", 0.15)
        return lambda share: touch("touchMove", share)
    page.mouse.down()
    held = {"type": "mouseMoved", "button": "left", "buttons": 1}
    return lambda share: send("Input.dispatchMouseEvent", held | spot(share))


def _unwaited(page: Page) -> Callable[[str, Mapping[str, object]], None]:
    """Playwright's own pointer waits until the page has handled each move. A hand does not."""
    devtools = page.context.new_cdp_session(page)
    target = devtools.send("Target.getTargetInfo")["targetInfo"]["targetId"]
    session = devtools.send("Target.attachToTarget", {"targetId": target})

    def send(method: str, event: Mapping[str, object]) -> None:
        message = json.dumps({"id": 1, "method": method, "params": event})
        devtools.send("Target.sendMessageToTarget", {**session, "message": message})

    return send


def drag(page: Page, hooks: Hooks) -> Drag:
    move = take_hold(page, hooks)
    page.evaluate(WATCH, hooks.plot)
    move(0.2)
    page.wait_for_timeout(1000 if hooks.handle else 200)
    start, began = page.evaluate("performance.now()"), time.perf_counter()
    while (t := time.perf_counter() - began) < DRAG_SECONDS:
        move(0.2 + 0.6 * (1 - abs(1 - t % 2)))
        time.sleep(-(time.perf_counter() - began) % (1 / MOVES_PER_SECOND))
    end = page.evaluate("performance.now()")
    page.wait_for_timeout(1500 if hooks.handle else 300)
    pictures = sum(start <= at <= end for at in page.evaluate("meter.changes"))
    steps = []
    for k in range(9):
        page.evaluate("meter.changes = []; meter.moves = []")
        move(0.25 + 0.05 * k)
        page.wait_for_function("meter.changes.length", polling=100)
        steps.append(page.evaluate("meter.changes[0] - meter.moves[0]"))
        # A late picture from this move must not pass for the next move's.
        page.wait_for_timeout(1000 if hooks.handle else 60)
    return Drag(pictures / (end - start) * 1000, statistics.median(steps))
