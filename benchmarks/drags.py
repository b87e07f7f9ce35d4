"""One user in Chromium: the first plot, and a drag with each panel open."""

from concurrent.futures import ThreadPoolExecutor
from urllib.request import ProxyHandler, build_opener

import numpy as np

from webapp.page.panels import PANELS

from .dragmeter import BASELINE_HOOKS, drag, first_plot_ms, lab_hooks, open_page
from .rig import BASELINE, Server, chromium
from .table import heading, row
from .wifi import Wifi

CASES = {
    "Mean": ("model=mean", "prior_mean"),
    "Mean, as a variance, asking between": (
        "prior_variance=0.25&panel=ask&about=next_mean&threshold=1&upper=2",
        "prior_variance",
    ),
    "Precision, on σ, HDI": ("model=precision&show=sigma&interval=hdi", "prior_rate"),
    "Two people": ("example=two-people", "sigma"),
    "Two groups, their difference": ("example=chickens&prior=conjugate&prior_mean=1", "s"),
    "Two groups, swept": ("example=chickens&prior=conjugate&prior_mean=1&compare=interval", "s"),
    "Hedged prior, HDI": ("example=hedge&interval=hdi", "sigma"),
    "Hedged prior, HDI, swept": ("example=hedge&interval=hdi&panel=compare", "sigma"),
    **{
        f"Both, {panel} panel": (
            f"example=michelson&prior=conjugate&prior_mean=800&prior_rate=9000&step=80&panel={panel}",
            "prior_shape",
        )
        for panel in PANELS
    },
}


def _post(url: str, body: bytes) -> bytes:
    with build_opener(ProxyHandler({})).open(url, body, timeout=120) as response:
        return bytes(response.read())


def drag_tables() -> None:
    with Server() as lab, Server(*BASELINE) as baseline, chromium() as browser:
        slow = first_plot_ms(browser, baseline.url, BASELINE_HOOKS)
        fast = first_plot_ms(browser, lab.url, lab_hooks("n"))
        heading("First plot, cold cache", "ms", "of the baseline")
        row("Baseline", slow, "")
        row("Conjugate Lab", fast, fast / slow)

        heading("Drag", "pictures/s", "step, ms", "of the baseline")
        with open_page(browser) as page:
            page.goto(baseline.url)
            usual = drag(page, BASELINE_HOOKS)
        row("Baseline", *usual, "")

        def measure(title: str, url: str, slider: str, values: int = 0) -> None:
            with open_page(browser) as page:
                page.goto(url)
                if values:
                    text = "\n".join(
                        map(str, np.random.default_rng(1).normal(size=values).round(4))
                    )
                    page.set_input_files(
                        "#file", {"name": "y", "mimeType": "", "buffer": text.encode()}
                    )
                    page.click("#use-data")
                result = drag(page, lab_hooks(slider))
            row(title, *result, f"{result.step_ms / usual.step_ms:.3f}")

        for title, (query, slider) in CASES.items():
            measure(title, f"{lab.url}?{query}", slider)
        for values in (10, 1_000_000):
            measure(f"Own data, {values:,} values", f"{lab.url}?model=both", "prior_mean", values)
        with ThreadPoolExecutor(30) as threads:
            big = b"1.5\n2.25\n" * 500_000
            jobs = [("read", big)] * 10 + [("export?kind=png", b'{"state": {"link": {}}}')] * 20
            busy = [threads.submit(_post, lab.url + path, body) for path, body in jobs]
            measure("Mean, beside 10 big uploads and 20 exports", lab.url, "prior_mean")
            assert all(job.result() for job in busy)
        with Wifi(lab.port, round_trip=0.05) as wifi:
            measure("Mean, 50 ms round trip", wifi.url, "prior_mean")
