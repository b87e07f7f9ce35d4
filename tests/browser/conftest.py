import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=15_000)
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
OUR_SCRIPTS = """window.ours = (name) => {
    const { src } = document.querySelector("script[type=module]");
    return import(src ? new URL(name, src) : `lab/${name}`);
}"""


def pytest_generate_tests(metafunc):
    """A test that opens the app does so in both editions, unless it is about one."""
    chosen = [mark.args[0] for mark in metafunc.definition.iter_markers("parametrize")]
    if "edition" in metafunc.fixturenames and not any("edition" in names for names in chosen):
        only = metafunc.definition.get_closest_marker("only")
        metafunc.parametrize("edition", only.args if only else ["server", "site"], indirect=True)


@pytest.fixture
def edition(request):
    """Has the `url` and `port` of a running one."""
    return request.getfixturevalue(request.param)


class Lab:
    """One tab of the app, and the things a user does in it."""

    def __init__(self, page):
        self.page = page
        self.headline = page.locator("[data-readout=posterior]")
        self.panel = page.locator(".panel")
        self.plot = page.locator("[data-plot=main]")
        self.alert = page.get_by_role("alert")
        self.notice = page.locator("#notice")

    def box(self, name):
        return self.page.locator(f"input[type=text][name='{name}']")

    def slider(self, name):
        return self.page.locator(f"input[type=range][name='{name}']")

    def curve(self, role):
        return self.plot.locator(f"path[data-curve={role}]")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def type(self, name, text):
        self.box(name).fill(text)
        self.box(name).press("Enter")

    def settled(self):
        """Wait until the page has its answer to the last thing done, and the address has it."""
        self.page.evaluate("""async () => {
            const { isSettled } = await ours("connection.js");
            const { address } = await ours("state.js");
            const deadline = performance.now() + 120_000;
            do {
                await new Promise((done) => setTimeout(done, 20));
                const notice = document.getElementById("notice").textContent;
                if (performance.now() > deadline) throw new Error(`No answer: ${notice}`);
            } while (!isSettled() || `?${address()}` !== location.search);
        }""")
        return self

    def link(self):
        self.settled()
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query))

    def numbers(self):
        self.settled()
        found = self.headline.locator("b:not([class])").all_inner_texts()
        return [float(text.replace("−", "-")) for text in found]

    def ticks(self):
        return self.plot.locator(".x text, .y text").all_text_contents()

    def go(self, query):
        """As Back does, with no new page."""
        self.page.evaluate(
            """(query) => {
                history.pushState(null, "", `?${query}`);
                dispatchEvent(new PopStateEvent("popstate"));
            }""",
            query,
        )
        return self

    def reload(self):
        self.settled().page.reload()
        return self.settled()

    def spot(self, locator, across=0.5, down=0.5):
        self.settled()
        locator.scroll_into_view_if_needed()
        box = locator.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def drag(self, name, *shares, release=True):
        mouse, spots = self.page.mouse, [self.spot(self.slider(name), share) for share in shares]
        mouse.move(*spots[0])
        mouse.down()
        for spot in spots[1:]:
            mouse.move(*spot, steps=8)
        if release:
            mouse.up()

    def pull(self, role, dx, dy):
        x, y = self.spot(self.plot.locator(f"[data-handle={role}]"))
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + dx, y + dy, steps=6)
        self.page.mouse.up()

    def touch(self, *spots, hold=0):
        """One finger lands on the first spot, moves through the rest, and lifts."""
        finger = self.page.context.new_cdp_session(self.page)
        for k, (x, y) in enumerate(spots):
            event = {"type": "touchMove" if k else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            finger.send("Input.dispatchTouchEvent", event)
            self.page.wait_for_timeout(15 if k else hold)
        self.page.wait_for_timeout(120 if len(spots) > 1 else 0)  # at rest, so that nothing flings
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        finger.detach()

    def swipe(self, x, y, dx, dy, **options):
        self.touch(*((x + dx * k / 8, y + dy * k / 8) for k in range(9)), **options)

    def paste(self, text):
        self.press("Use my own data…")
        self.page.get_by_label("Paste numbers").fill(text)

    def upload(self, name, content):
        if not self.page.locator("#data").is_visible():
            self.press("Use my own data…")
        self.page.set_input_files(
            "#file", {"name": name, "mimeType": "text/csv", "buffer": content}
        )

    def other_way(self, label):
        """One of the data dialog's further choices."""
        if self.page.locator("#other-ways").get_attribute("open") is None:
            self.page.get_by_text("Read it another way").click()
        return self.page.locator("#other-ways").get_by_label(label)

    def download(self, label):
        with self.page.expect_download(timeout=60_000) as caught:
            self.press(label)
        return caught.value.path().read_bytes()

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")


@pytest.fixture
def visit(browser, edition):
    """Opens tabs, and fails the test if a script throws or another host is contacted."""
    contexts, faults = [], []

    def visit(query="model=mean", *, site=edition.url, phone=False, wait=True, **options):
        screen = PHONE if phone else {"viewport": {"width": 1366, "height": 768}}
        context = browser.new_context(**{"service_workers": "block"} | screen | options)
        context.add_init_script(OUR_SCRIPTS)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.set_default_timeout(15_000)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "[shiny]" in line.text and faults.append(line.text))
        local = re.compile(r"(blob:)?http://(127\.0\.0\.1|localhost)|data:|file:|blob:null")
        page.on("request", lambda sent: local.match(sent.url) or faults.append(sent.url))
        page.goto(f"{site}?{query}")
        return Lab(page).settled() if wait else Lab(page)

    yield visit
    for context in contexts:
        context.close()
    assert not faults
