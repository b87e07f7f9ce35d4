"""One process and a lecture hall."""

import resource
import statistics

from uvloop import run

from .dragmeter import BASELINE_HOOKS, lab_hooks
from .hallmeter import Hall, Recording, arrivals, drag_together, record, seated, stampede
from .rig import BASELINE, Server, chromium
from .table import heading, row

CASES = {
    "Mean": "model=mean",
    "The first screen": "example=sleep&hint=1",
    "Precision": "model=precision",
    "Both": "model=both",
    "Both, working panel": "model=both&panel=working",
    "Both, ask panel": "model=both&panel=ask",
    "Both, predict panel": "model=both&panel=predict",
    "Both, data panel": "model=both&source=simulated&panel=data",
    "Both, compare panel": "model=both&panel=compare",
    "Two groups": "example=chickens",
    "Both, joint panel": "model=both&panel=joint",
    "Both, one at a time": "model=both&panel=steps&n=99&step=99",
    "Both, one at a time, on σ, HDI": "model=both&panel=steps&n=99&step=99&show=sigma&interval=hdi",
}
SLIDERS = {"Both, data panel": "prior_mean"}  # ȳ would leave the data, and close their tab
ON_PHONES_TOO = "Both", "Both, one at a time, on σ, HDI"
ROUNDS, TURN_SECONDS = 16, 1
MEASURES = "pictures/s", "median delay, ms", "95th percentile", "fewest"


async def _memory(server: Server, recording: Recording) -> None:
    heading("Memory", "MB")
    before = server.megabytes()
    async with seated(recording, 300):
        row("Before any connection", before)
        row("Each of 300 connections", (server.megabytes() - before) / 300)
    for thousands in (1, 2, 3):
        for _ in range(10):
            async with seated(recording, 100):
                pass
        row(f"After {thousands},000 connects and disconnects", server.megabytes())


async def _beside_the_baseline(usual: Recording, ours: dict[str, Recording]) -> None:
    """The machine's speed drifts, so the cases take many short turns."""
    rounds: dict[str, list[Hall]] = {title: [] for title in ("Baseline", *ours)}
    async with seated(usual, 300) as theirs, seated(ours["Mean"], 300) as sockets:
        for _ in range(ROUNDS):
            rounds["Baseline"].append(await drag_together(usual, theirs[:30], TURN_SECONDS))
            for title, recording in ours.items():
                rounds[title].append(await drag_together(recording, sockets[:30], TURN_SECONDS))
    parts = {"times the baseline": slice(None), "odd rounds": slice(0, None, 2)}
    parts["even rounds"] = slice(1, None, 2)
    heading("300 connected, 30 dragging", *parts, *MEASURES)
    for title, results in rounds.items():
        ratios = [_rate(results[part]) / _rate(rounds["Baseline"][part]) for part in parts.values()]
        _, *others = map(statistics.median, zip(*results, strict=True))
        row(title, *ratios, _rate(results), *others)


def _rate(results: list[Hall]) -> float:
    return statistics.mean(result.pictures_per_s for result in results)


async def _other_crowds(recording: Recording) -> None:
    heading("Connected, dragging", *MEASURES)
    for connected, dragging in ((30, 30), (1000, 30), (300, 300)):
        async with seated(recording, connected) as sockets:
            row(f"{connected}, {dragging}", *await drag_together(recording, sockets[:dragging]))
    async with seated(recording, 300) as sockets:
        row("300, 300, last of every four moves", *await stampede(recording, sockets))


def hall_tables() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, most))
    with Server() as lab, Server(*BASELINE) as baseline:
        with chromium() as browser:
            usual = record(browser, baseline.port, "", BASELINE_HOOKS)
            ours = {
                title: record(browser, lab.port, query, lab_hooks(SLIDERS.get(title, "ybar")))
                for title, query in CASES.items()
            }
            for title in ON_PHONES_TOO:
                ours[f"{title}, on phones"] = record(
                    browser, lab.port, CASES[title], lab_hooks("ybar"), phone=True
                )
        run(_memory(lab, ours["Mean"]))
        run(_beside_the_baseline(usual, ours))
        run(_other_crowds(ours["Mean"]))

        heading("300 arrive, cold", "served", "median wait, ms", "longest, ms", "kB each")
        for title, seconds, links in (
            ("Over ten seconds, by one link", 10, 1),
            ("In one instant, by one link", 0, 1),
            ("In one instant, each by their own", 0, 300),
        ):
            waits, size = run(arrivals(ours["Mean"], 300, seconds, links))
            row(title, len(waits), 1000 * statistics.median(waits), 1000 * max(waits), size / 1000)
