"""`make bench`, or `make bench ONLY="drag costs"` for some parts. Prints Markdown tables."""

import os
import platform
import sys

from .costs import cost_table
from .drags import drag_tables
from .frames import frame_table
from .halls import hall_tables
from .serverless import serverless_tables
from .tasks import task_tables

PARTS = {
    "drag": drag_tables,
    "hall": hall_tables,
    "frames": frame_table,
    "tasks": task_tables,
    "costs": cost_table,
    "site": serverless_tables,
}

print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
for part in sys.argv[1:] or PARTS:
    PARTS[part]()
