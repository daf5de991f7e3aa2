"""A private X server, for tests and benchmarks of the real window."""

import os
import subprocess
from contextlib import contextmanager


@contextmanager
def virtual_display(width, height, *options):
    """Yields an environment in which programs open their windows there."""
    read, write = os.pipe()
    command = [
        "Xvfb",
        "-displayfd",
        str(write),
        "-screen",
        "0",
        f"{width}x{height}x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen([*command, *options], pass_fds=[write], stderr=subprocess.DEVNULL) as server:
        try:
            os.close(write)
            with os.fdopen(read) as announcement:
                display = ":" + announcement.readline().strip()
            inherited = {
                k: v for k, v in os.environ.items() if k not in ("SDL_VIDEODRIVER", "WAYLAND_DISPLAY")
            }
            yield {**inherited, "DISPLAY": display}
        finally:
            server.terminate()
