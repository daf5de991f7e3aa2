"""The installed command in a real window, used through xdotool and seen through the X server's pixels."""

import shutil
import struct
import subprocess
import sys
import time
from contextlib import contextmanager

import pygame
import pytest

from tests.virtual_display import virtual_display

needs_x = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


def eventually(condition, seconds=25):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Desktop:
    def __init__(self, environment, folder, size):
        self.environment, self._screen, self._size = environment, folder / "Xvfb_screen0", size

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=20
        ).stdout

    def click(self, pixel, button=1):
        self.xdotool("mousemove", *pixel, "click", button)

    def picture(self):
        """Xvfb keeps its screen as an XWD file: a header, a colour table, then the pixels."""
        data = self._screen.read_bytes()
        header, colours = struct.unpack_from(">I", data)[0], struct.unpack_from(">I", data, 76)[0]
        return pygame.image.frombytes(data[header + 12 * colours :], self._size, "BGRA")

    def moving(self):
        """A condition: it has shown more pictures than one window going and another coming would make."""
        seen = set()
        return lambda: seen.add(self.picture().get_buffer().raw) or len(seen) > 8

    def colour_at(self, pixel):
        return tuple(self.picture().get_at(pixel))[:3]

    @contextmanager
    def running(self, *arguments):
        command = [sys.executable, "-m", "game", *arguments]
        if "exhibit" not in arguments and "--size" not in arguments:
            # Left to itself, the window keeps a margin, and its pixels would not be the screen's.
            command += ["--size", "{}x{}".format(*self._size)]
        with subprocess.Popen(command, env=self.environment, stderr=subprocess.PIPE, text=True) as process:
            try:
                yield process
            finally:
                process.terminate()
                process.wait(20)


@contextmanager
def desktop(folder, size=(1280, 720)):
    with virtual_display(*size, "-fbdir", str(folder)) as environment:
        yield Desktop(environment, folder, size)
