"""Install a Chromium for the browser tests, if the machine has none."""

import os
import shutil
import subprocess
import sys

from .rig import chromium_path

if not chromium_path():
    if shutil.which("apt-get") and os.geteuid() == 0 and not shutil.which("snap"):
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends"]
        packages = ["chromium-headless-shell", "fonts-dejavu-core"]
        subprocess.run([*install, *packages], check=True, env=quiet)
    else:  # does nothing when Playwright already has its own
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
