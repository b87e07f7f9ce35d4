"""One process and a lecture hall."""

import resource
import statistics

from uvloop import run

from .dragmeter import BASELINE_HOOKS, lab_hooks
from .hallmeter import Recording, arrivals, hall, join, leave, record, stampede
from .rig import BASELINE, Server, chromium
from .table import heading, row

CASES = {
    "Mean": "model=mean",
    "The first screen": "example=sleep&hint=1",
    "Precision": "model=precision",
    "Both": "model=both",
    "Both, compare panel": "model=both&panel=compare",
    "Two groups": "example=chickens",
    "Both, joint panel": "model=both&panel=joint",
    "Both, one at a time, on σ, HDI": "model=both&panel=steps&n=99&step=99&show=sigma&interval=hdi",
}
ON_PHONES_TOO = "Precision", "Both", "Two groups", "Both, one at a time, on σ, HDI"


async def _memory(server: Server, recording: Recording) -> None:
    heading("Memory", "MB")
    before = server.megabytes()
    sockets = [await join(recording) for _ in range(300)]
    row("Before any connection", before)
    row("Each of 300 connections", (server.megabytes() - before) / 300)
    await leave(sockets)
    for thousands in (1, 2, 3):
        for _ in range(10):
            await leave([await join(recording) for _ in range(100)])
        row(f"After {thousands},000 connects and disconnects", server.megabytes())


def hall_tables() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, most))
    with Server() as lab, Server(*BASELINE) as baseline:
        with chromium() as browser:
            usual = record(browser, baseline.port, "", BASELINE_HOOKS)
            ours = {k: record(browser, lab.port, q, lab_hooks("ybar")) for k, q in CASES.items()}
            for title in ON_PHONES_TOO:
                ours[f"{title}, on phones"] = record(
                    browser, lab.port, CASES[title], lab_hooks("ybar"), phone=True
                )
        run(_memory(lab, ours["Mean"]))

        heading(
            "Connected, dragging",
            "pictures/s",
            "times the baseline",
            "p50, ms",
            "p95, ms",
            "fewest",
        )
        slow = run(hall(usual, 300, 30))
        row("300, 30: baseline", slow.pictures_per_s, "", *slow[1:])
        sizes = [(300, 30, title) for title in ours]
        for connected, dragging, title in [
            *sizes,
            (30, 30, "Mean"),
            (1000, 30, "Mean"),
            (300, 300, "Mean"),
        ]:
            result = run(hall(ours[title], connected, dragging))
            ratio = result.pictures_per_s / slow.pictures_per_s
            row(f"{connected}, {dragging}: {title}", result.pictures_per_s, ratio, *result[1:])

        result = run(stampede(ours["Mean"], 300))
        row("300, 300: Mean, last of every four moves", result.pictures_per_s, "", *result[1:])

        heading("300 arrive, cold", "served", "median wait, ms", "longest, ms", "kB each")
        for title, seconds, links in (
            ("Over ten seconds, by one link", 10, 1),
            ("In one instant, by one link", 0, 1),
            ("In one instant, each by their own", 0, 300),
        ):
            waits, size = run(arrivals(ours["Mean"], 300, seconds, links))
            row(title, len(waits), 1000 * statistics.median(waits), 1000 * max(waits), size / 1000)
