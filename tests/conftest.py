import os
import shutil

import pytest

from benchmarks.rig import Server, chromium


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(program): runs a program that pip cannot install")


def pytest_runtest_setup(item):
    """CI has every program, so nothing may be skipped there."""
    for marker in item.iter_markers("needs"):
        if not shutil.which(program := marker.args[0]):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    path = tmp_path_factory.mktemp("server") / "log"
    with path.open("wb") as log, Server(log=log) as running:
        yield running
    assert "Traceback" not in path.read_text()


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running
