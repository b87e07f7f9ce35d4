import os
import pickle
import shutil
from types import SimpleNamespace

import pytest
from filelock import FileLock

from benchmarks.rig import Server, chromium, static_host
from webapp.standalone.site import Build, write_site

FULL = bool(os.environ.get("FULL"))


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: like a browser test, it runs one case unless FULL=1")
    config.addinivalue_line("markers", "sweep: a long walk through many states, run only if FULL=1")
    config.addinivalue_line("markers", "needs(program): runs a program that pip cannot install")
    config.addinivalue_line("markers", "only(edition): is about one edition, server or site")


def pytest_collection_modifyitems(items):
    """The other cases of a slow test are its other models, screens and engines, and the site."""
    first_cases, kept = {}, []
    for item in items:
        if item.get_closest_marker("sweep") and not FULL:
            continue
        is_slow = item.path.parent.name == "browser" or item.get_closest_marker("slow")
        if FULL or not is_slow or first_cases.setdefault(item.function, item) is item:
            kept.append(item)
    items[:] = kept


def pytest_terminal_summary(terminalreporter):
    if not FULL:
        terminalreporter.line(
            "No sweep ran, and slow tests ran one case. `FULL=1 make test` runs all."
        )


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


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Made once, and shared by the processes that run the tests."""
    own = tmp_path_factory.getbasetemp()
    shared = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "build.pickle"
    with FileLock(f"{shared}.lock"):
        if not shared.exists():
            shared.write_bytes(pickle.dumps(Build.make()))
    return pickle.loads(shared.read_bytes())


@pytest.fixture(scope="session")
def site(build, tmp_path_factory):
    """The edition with no server, under a sub-path. The one file is beside it."""
    root = tmp_path_factory.mktemp("host")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Build, "make", lambda: build)
        write_site(root / "course" / "lab")
        write_site(root / "lab.html")
    with static_host(root) as host:
        yield SimpleNamespace(root=root, port=host.port, url=f"{host.url}course/lab/")


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running
