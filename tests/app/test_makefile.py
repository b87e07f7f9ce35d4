"""`make run` with stand-ins for every Python, and for uv."""

import shutil
import subprocess
import sys

import pytest

from benchmarks.rig import ROOT

pytestmark = pytest.mark.needs("make")

# It answers `-c` as its version would, and a venv made by it holds a copy of it.
PYTHON = """#!/bin/sh
case "$1 $2" in
"-c import pip") test -f .venv/pip ;;
-c*) exec "{real}" -S -c "import sys; sys.version_info = (3, {minor}); $2" ;;
"-m venv") mkdir -p .venv/bin && cp "$0" .venv/bin/python && {pip} ;;
"-m pip") echo installing; printf '#!/bin/sh\\necho serving on 3.{minor}' > .venv/bin/conjugate-lab
    chmod +x .venv/bin/conjugate-lab ;;
esac
"""


class Laptop:
    def __init__(self, folder):
        self.folder, self.programs = folder, folder / "programs"
        self.programs.mkdir()
        for name in ("make", "rm", "touch", "mkdir", "cp", "chmod"):
            (self.programs / name).symlink_to(shutil.which(name))
        makefile = (ROOT / "Makefile").read_text()
        for place in ("/opt/homebrew", "/usr/local"):
            makefile = makefile.replace(place, "absent")
        (folder / "Makefile").write_text(makefile)
        (folder / "pyproject.toml").touch()
        self.install_python("python3", 14)

    def install(self, name, script):
        (self.programs / name).write_text(script)
        (self.programs / name).chmod(0o755)

    def install_python(self, name, minor, pip="touch .venv/pip"):
        self.install(name, PYTHON.format(real=sys.executable, minor=minor, pip=pip))

    def run(self, *command):
        environment = {"PATH": str(self.programs)}
        return subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True
        )

    def make_run(self, *settings):
        return self.run("make", "run", *settings).stdout


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path)


def test_with_only_an_old_python_it_says_what_to_install(laptop):
    done = laptop.run("make", "run")
    assert done.returncode
    assert "needs Python 3.15 or newer" in done.stdout
    assert not (laptop.folder / ".venv").exists()


def test_a_newer_python_is_found_and_its_venv_is_kept(laptop):
    laptop.install_python("python3.15", 15)
    assert "serving on 3.15" in laptop.make_run()
    assert "installing" not in laptop.make_run()


def test_a_python_without_pip_is_passed_over(laptop):
    laptop.install_python("python3", 16, pip="false")
    assert "python3-venv" in laptop.make_run()
    laptop.install_python("python3.15", 15)
    assert "serving on 3.15" in laptop.make_run()


def test_uv_is_the_last_resort(laptop):
    laptop.install_python("downloaded", 16)
    laptop.install("uv", '#!/bin/sh\n[ "$1 $2" = "venv --seed" ] && downloaded -m venv')
    assert "serving on 3.16" in laptop.make_run()


def test_a_bad_venv_is_replaced_and_a_named_python_is_obeyed(laptop):
    laptop.run("python3", "-m", "venv")
    (laptop.folder / ".venv/installed").touch()
    laptop.install_python("python3.15", 15)
    laptop.install_python("mine", 17)
    assert "python3 is not that" in laptop.make_run("PYTHON=python3")
    assert "serving on 3.17" in laptop.make_run("PYTHON=mine")
