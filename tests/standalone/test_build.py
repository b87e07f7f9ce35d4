"""`conjugate-lab site`: what it writes, and what it leaves when it cannot."""

import gzip
import os
import subprocess
import sys

import pytest

from webapp.cli.main import main
from webapp.standalone.site import Build


def test_both_forms_are_within_their_sizes_and_carry_the_licences(site):
    folder, one_file = site.root / "course" / "lab", (site.root / "lab.html").read_bytes()
    assert sum(len(gzip.compress(file.read_bytes(), 1)) for file in folder.iterdir()) < 9e6
    assert len(one_file) < 12e6
    holders = ("Mozilla Public License", "Python Software Foundation", "NumPy Developers")
    for text in ((folder / "licences.txt").read_bytes(), one_file):
        assert all(name.encode() in text for name in (*holders, "Pallets", "Open Font License"))


def test_a_new_build_replaces_only_the_old_one(build, tmp_path, monkeypatch):
    (tmp_path / "notes.pdf").touch()
    for worker in (b"old", b"new"):
        newer = build._replace(parts={"worker": worker})
        monkeypatch.setattr(Build, "make", lambda newer=newer: newer)
        main(["site", str(tmp_path)])
    assert [part.read_bytes() for part in tmp_path.glob("*.bin")] == [b"new"]
    assert (tmp_path / "notes.pdf").exists()


@pytest.mark.parametrize(
    ("target", "cause"), [("", "another index.html"), ("notes", "not a folder")]
)
def test_it_overwrites_nothing_of_someone_elses(tmp_path, capsys, target, cause):
    for name in ("index.html", "notes"):
        (tmp_path / name).write_text("mine")
    with pytest.raises(SystemExit):
        main(["site", str(tmp_path / target)])
    assert cause in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine", "mine"]


def test_a_build_that_cannot_fetch_says_which_part_and_writes_nothing(tmp_path):
    offline = {"npm_config_offline": "true", "npm_config_cache": str(tmp_path / "npm")}
    offline |= {"PIP_NO_INDEX": "1", "XDG_CACHE_HOME": str(tmp_path / "cache")}
    command = [sys.executable, "-m", "webapp", "site", tmp_path / "out" / "lab"]
    done = subprocess.run(command, env=os.environ | offline, capture_output=True, text=True)
    assert done.returncode == 2
    assert "could not fetch pyodide" in done.stderr
    assert not (tmp_path / "out").exists()
    assert not [*(tmp_path / "cache" / "conjugate-lab").iterdir()]


def test_with_an_old_node_it_says_what_to_install(tmp_path, monkeypatch, capsys):
    for name in ("node", "npm"):
        (tmp_path / name).write_text("#!/bin/sh\necho v25.9.0")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit):
        main(["site", str(tmp_path / "out")])
    assert "needs Node.js 26 or later" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
