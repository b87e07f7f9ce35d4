"""The edition with no server: its size, its start, and a drag in each tab with the network cut."""

import gzip
import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser

from webapp.standalone.runtime import fetch_runtime
from webapp.standalone.site import write_site

from .dragmeter import drag, lab_hooks, open_page
from .drags import CASES
from .halls import CASES as HALL_CASES
from .rig import chromium, static_host
from .table import heading, row

SLOWER = 4
READY = "document.querySelector('#notice').textContent === '' && performance.now()"
STOCK = """const { loadPyodide } = await import("./pyodide/pyodide.mjs");
const numpy = fetch("numpy.zip").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await numpy, "zip");
pyodide.runPython("import numpy");
postMessage("");"""
STOCK_PAGE = """<p id="notice">Loading</p><script>
new Worker("stock.js", { type: "module" }).onmessage = () => (notice.textContent = "")</script>"""
# Chromium slows only the page's own thread, so the worker goes deaf and holds each answer back.
# It does not spin: a phone has more cores than the two that Chromium's own slowing half fills.
SLOW_WORKER = """
const answer = self.postMessage, hear = self.onmessage, unheard = [];
const { port1, port2 } = new MessageChannel(); // a timer set by a timer would be 4 ms late
let began, busy = false;
self.onmessage = (event) => busy ? unheard.push(event) : ((began = performance.now()), hear(event));
port2.onmessage = () => ((busy = false), unheard.splice(0).forEach(self.onmessage));
self.postMessage = (message) => {
  const spent = performance.now() - began;
  if (message.text === "null" || spent > 500) return answer(message);
  busy = true;
  setTimeout(() => (answer(message), port1.postMessage("")), (SLOWER - 1) * spent);
};"""
SLOW_PAGE = """
const address = URL.createObjectURL;
URL.createObjectURL = (blob) =>
  address(blob.type.includes("script") ? new Blob([blob, `%s`], { type: blob.type }) : blob);"""

# The most that this machine lets any page do: a slider, a worker with no Python, and one line.
BARE_PAGE = """<!doctype html><meta name="viewport" content="width=device-width"><p id="notice"></p>
<svg class="stage" data-plot="main" width="100%" height="380"><path data-curve d="M0,0"
 fill="none" stroke="red"/></svg><input type="range" name="n" step="any" style="width: 260px">
<script>
const code = "onmessage = ({ data }) => postMessage({ text: `M0,380L${3 * data},0L300,380` });";
const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
document.querySelector("input").oninput = ({ target }) => worker.postMessage(target.value);
worker.onmessage = ({ data }) => document.querySelector("path").setAttribute("d", data.text);
</script>"""


def _write_stock(folder: Path) -> None:
    runtime = fetch_runtime()
    shutil.copytree(runtime.pyodide, folder / "pyodide")
    shutil.make_archive(str(folder / "numpy"), "zip", runtime.wheels, "numpy")
    (folder / "stock.js").write_text(STOCK)
    (folder / "stock.html").write_text(STOCK_PAGE)


def _ready_ms(browser: Browser, url: str) -> float:
    with open_page(browser) as page:
        page.goto(url, wait_until="commit")
        page.wait_for_selector("#notice", state="attached")
        return float(page.wait_for_function(READY, polling=20, timeout=120_000).json_value())


def _pictures(browser: Browser, url: str, slider: str, slowed: bool, phone: bool) -> float:
    with open_page(browser, phone) as page:
        if slowed:
            page.add_init_script(SLOW_PAGE % SLOW_WORKER.replace("SLOWER", str(SLOWER)))
        page.goto(url)
        page.wait_for_function(READY, timeout=120_000)
        page.evaluate("window.parts && navigator.serviceWorker.ready.then(() => {})")
        page.context.set_offline(True)
        if slowed:
            devtools = page.context.new_cdp_session(page)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        return drag(page, lab_hooks(slider)).pictures_per_s


def serverless_tables() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_site(folder / "lab")
        _write_stock(folder)
        (folder / "bare.html").write_text(BARE_PAGE)
        heading("With no server", "MB")
        files = (folder / "lab").iterdir()
        row("The site, compressed", sum(len(gzip.compress(f.read_bytes())) for f in files) / 1e6)
        row("The one file", write_site(folder / "lab.html") / 1e6)
        with static_host(folder) as host, chromium() as browser:
            urls = {
                "Stock Pyodide imports numpy": f"{host.url}stock.html",
                "The site is ready": f"{host.url}lab/",
                "The one file is ready, from disk": (folder / "lab.html").as_uri(),
            }
            rounds = [[_ready_ms(browser, url) for url in urls.values()] for _ in range(5)]
            medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
            heading("Start, cold cache", "ms", "of stock")
            for title, taken in zip(urls, medians, strict=True):
                row(title, taken, taken / medians[0])
            slowed = f"slowed {SLOWER} times"
            heading("Drag, network cut", "pictures/s", slowed, f"{slowed}, on a phone's screen")
            heaviest = "Both, one at a time, on σ, HDI"
            cases = CASES | {heaviest: (HALL_CASES[heaviest], "prior_shape")}
            pages = {title: (f"lab/?{query}", slider) for title, (query, slider) in cases.items()}
            for title, (path, slider) in ({"A bare page": ("bare.html", "n")} | pages).items():
                ways = (False, False), (True, False), (True, True)
                row(title, *(_pictures(browser, host.url + path, slider, *way) for way in ways))
