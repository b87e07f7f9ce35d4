"""Whole tasks through the command, the browser and the library, small and large."""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import Page

from conjugate import JointAnalysis, NormalGamma
from plots import plot

from .dragmeter import open_page
from .rig import ROOT, Server, chromium
from .table import heading, row

COMMAND = str(Path(sys.executable).with_name("conjugate-lab"))
UPDATE = [COMMAND, "update", "both", "--prior", "reference"]
SUMMARY = [*UPDATE, "--n", "10", "--ybar", "1", "--s", "2"]
SIZES = (10, 100_000, 1_000_000)
# The peak is read by a small parent, since a child inherits its parent's.
PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def ms(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


def _command(files: dict[int, Path], folder: Path) -> None:
    heading("Command", "ms", "times the import", "peak MB")
    commands = {
        "`import scipy.special`": [
            sys.executable,
            "-c",
            "import scipy.special",
        ],
        "`--help`": [COMMAND, "--help"],
        "`update` on a summary": SUMMARY,
        "`update --plot` to PDF": [*SUMMARY, "--plot", str(folder / "out.pdf")],
        **{
            f"`update --data`, {n:,} rows": [*UPDATE, "--data", str(f), "--column", "y"]
            for n, f in list(files.items())[:-1]
        },
    }
    floor = 0.0
    for title, command in commands.items():
        taken = ms(partial(subprocess.run, command, check=True, capture_output=True))
        floor = floor or taken
        row(title, taken, taken / floor, _peak(command))


def _peak(command: list[str]) -> float:
    peak = int(subprocess.check_output([sys.executable, "-c", PEAK, *command]))
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def _beside_pandas(folder: Path) -> None:
    heading("Large files, whole command", "ms", "times `pandas.read_csv`", "peak MB")
    y = np.random.default_rng(2).normal(170, 9, 10**6)
    texts = {
        "A million rows": "group,y\n" + "".join(f"a,{v:.2f}\n" for v in y),
        "The same, as R writes them": '"","y"\n'
        + "".join(f'"{k}",{v:.2f}\n' for k, v in enumerate(y, 1)),
        "The same, a tenth missing": "group,y\n"
        + "".join(f"a,{v:.2f}\n" if k % 10 else "a,NA\n" for k, v in enumerate(y)),
        "20 MB of one-digit rows": "y\n" + "1\n2\n7\n" * 3_495_000,
    }
    for title, text in texts.items():
        (file := folder / "large.csv").write_text(text)
        ours = [*UPDATE, "--data", str(file)]
        theirs = [sys.executable, "-c", f"import pandas; pandas.read_csv({str(file)!r})"]
        taken, usual = (
            ms(partial(subprocess.run, command, check=True, capture_output=True))
            for command in (ours, theirs)
        )
        row(title, taken, taken / usual, _peak(ours))


def _upload(page: Page, file: Path) -> None:
    page.set_input_files("#file", file)
    page.wait_for_selector("#use-data:enabled", timeout=60_000)


def _export(page: Page) -> None:
    page.get_by_role("button", name="Export").click()
    page.wait_for_selector("#figure:visible")
    page.keyboard.press("Escape")


def _browser(files: dict[int, Path]) -> None:
    heading("Browser", "ms")
    began = time.perf_counter()
    with Server() as lab:
        row("Start the server", 1000 * (time.perf_counter() - began))
        with chromium() as browser, open_page(browser) as page:
            page.goto(lab.url)
            page.wait_for_timeout(4000)  # nobody exports in the server's first seconds
            row("Export: the first figure", ms(partial(_export, page), 1))
            row("Export: later figures", ms(partial(_export, page)))
            for n, file in files.items():
                row(f"File to preview, {n:,} rows", ms(partial(_upload, page, file), 3))


def _library(columns: dict[int, list[float]]) -> None:
    heading("Library", "ms")
    prior = NormalGamma.reference()
    for n, y in columns.items():
        row(f"Analysis of a list of {n:,}", f"{ms(partial(JointAnalysis, prior, y)):.3g}")
    analysis = JointAnalysis(prior, columns[10])
    row("Summary of σ, with its HDI", f"{ms(analysis.posterior_of('sigma').summary):.3g}")
    row("`plot` and save", ms(lambda: plot(analysis).save(os.devnull, format="pdf", verbose=False)))


def task_tables() -> None:
    for package in ("conjugate", "plots", "webapp"):  # as an installed copy is, and pandas
        compileall.compile_dir(ROOT / package, quiet=1)
    columns = {n: np.random.default_rng(n).normal(170, 9, n).round(3).tolist() for n in SIZES}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = {n: folder / f"{n}.csv" for n in SIZES}
        for n, file in files.items():
            file.write_text(
                "group,y\n" + "".join(f"{'ab'[k % 2]},{y}\n" for k, y in enumerate(columns[n]))
            )
        _command(files, folder)
        _beside_pandas(folder)
        _browser(files)
    _library(columns)
