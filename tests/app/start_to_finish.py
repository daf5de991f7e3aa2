"""The archives in dist/, unpacked far from the checkout and used from start to finish. Run it by name.

The Windows one needs the environment that `.ci/wine` prepares.
"""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import openpyxl
import pygame
import pytest

from game.common.view.heatmap import to_screen
from game.resources import LEVELS
from game.shell.rooms import ROOMS
from tests.driver import Driver
from tests.real_window import desktop, eventually

DIST = LEVELS.parent / "dist"
SIZE = ("--size", "1280x720")


class Built:
    def __init__(self, system, folder, screen):
        self.is_windows, self.folder, self.screen = system == "windows", folder, screen
        app = folder / "Neuron Park"
        self.command = ["wine", app / "neuron-park.exe"] if self.is_windows else [app / "neuron-park"]
        # `start` is Wine's double click: the program gets no console and no standard streams.
        self.icon = ["wine", "start", "/wait", "/unix", app / "Neuron Park.exe"]
        self.icon = self.icon if self.is_windows else self.command
        kept = {k: v for k, v in screen.environment.items() if k.startswith(("WINE", "SDL_XINPUT"))}
        self.environment = kept | {
            "DISPLAY": screen.environment["DISPLAY"],
            "PATH": "/usr/bin:/bin",
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "SDL_AUDIODRIVER": "dummy",
            "NEURON_PARK_DATA": self.path("Données"),
        }

    def path(self, name):
        """In full, since a double click starts the program in its own folder."""
        path = str(self.folder / name)
        return "Z:" + path.replace("/", "\\") if self.is_windows else path

    def finish(self, *command):
        return subprocess.run(
            command, cwd=self.folder, env=self.environment, input=b"", capture_output=True, timeout=120
        )

    def run(self, *arguments):
        done = self.finish(*self.command, *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    @contextmanager
    def double_clicked(self, *arguments):
        with subprocess.Popen([*self.icon, *arguments], cwd=self.folder, env=self.environment) as process:
            try:
                yield process
            finally:
                process.terminate()
                self.stop_wine()

    def stop_wine(self):
        if self.is_windows:
            for option in ("--kill", "--wait"):
                subprocess.run(["wineserver", option], env=self.environment, timeout=60)

    def window(self):
        found = eventually(
            lambda: self.screen.xdotool("search", "--onlyvisible", "--class", "neuron.park"), 60
        )
        return found.split()[0]

    def press(self, *keys):
        self.screen.xdotool("windowfocus", "--sync", self.window(), "sleep", 0.5, "key", *keys)

    def processes(self, word):
        """Those that were started here, with `word` in their command."""
        found, home = set(), b"HOME=" + bytes(self.folder)
        for process in Path("/proc").glob("[0-9]*"):
            try:
                if home in (process / "environ").read_bytes() and word in (process / "cmdline").read_bytes():
                    found.add(int(process.name))
            except OSError:
                continue
        return found


@pytest.fixture(scope="module", params=["linux", "windows"])
def built(request, tmp_path_factory):
    (archive,) = DIST.glob(f"neuron-park-{request.param}-*")
    folder = tmp_path_factory.mktemp("away") / "Clé USB für Niños"
    shutil.unpack_archive(archive, folder)
    with desktop(folder.parent) as screen:
        app = Built(request.param, folder, screen)
        yield app
        app.stop_wine()


def test_it_can_be_copied_to_a_usb_stick(built):
    assert [path for path in built.folder.rglob("*") if path.is_symlink()] == []


def test_a_workbook_is_learned_and_answered(built):
    book = openpyxl.Workbook()
    for row in [("Größe", "种类"), *((size, "小" if size < 20 else "大") for size in range(40))]:
        book.active.append(row)
    book.save(built.folder / "mes données.xlsx")
    built.run("train", "mes données.xlsx", "--epochs", "200", "--save", "réseau.json")
    (built.folder / "new.csv").write_bytes("Größe;x\n2,5;1\n37,5;1\n".encode("cp1252"))
    answers = built.run("predict", "réseau.json", "new.csv").splitlines()
    assert "小" in answers[1] and "大" in answers[2]


def test_the_other_commands(built):
    built.run("practice", "--seconds", "20", "--save", "mon dino.json")
    assert json.loads(built.run("exam", "mon dino.json", "--courses", "2", "--json"))
    shutil.copy(LEVELS.parent / "docs" / "exhibit.toml", built.folder)
    built.run("check", "exhibit.toml")
    assert built.run("visits").startswith("day,room,visits")
    mistake = built.finish(*built.command, "kitchen")
    assert (mistake.returncode, "“kitchen”" in mistake.stderr.decode()) == (2, True)


@pytest.mark.parametrize(
    ("room", "language"), list(zip([info.name for info in ROOMS], ["de", "es", "fr"] * 9, strict=False))
)
def test_every_room_runs(built, room, language):
    built.run(room, "--lang", language, "--screenshot", f"{room} é.png", "--after", "1")
    assert pygame.image.load(built.folder / f"{room} é.png").size == (1280, 720)


def test_a_file_dropped_on_the_icon_opens_in_its_room(built):
    built.run("train", "xor", "--epochs", "1", "--save", "déposé ici.json")
    file = built.path("déposé ici.json")
    with built.double_clicked(file, "--screenshot", built.path("dropped.png")) as process:
        assert process.wait(60) == 0
    built.run("lab", file, "--screenshot", "named.png")
    assert (built.folder / "dropped.png").read_bytes() == (built.folder / "named.png").read_bytes()


def test_other_scripts_have_their_fonts(built):
    def picture(title):
        (built.folder / "title.toml").write_text(f'title = "{title}"', encoding="utf-8")
        built.run("--config", "title.toml", "--screenshot", "title.png")
        return (built.folder / "title.png").read_bytes()

    assert picture("数한") != picture("据한") != picture("据국")


def test_dots_are_learned_in_the_window_with_sound(built):
    plan, screen = Driver("playground"), built.screen
    theme, canvas = plan.app.theme, plan.widget("canvas").box
    train = plan.pixel(plan.widget("train").box.at(0.1, 0.2))
    with built.double_clicked("playground", "--inside", *SIZE):
        eventually(lambda: screen.colour_at(train) == theme["positive"], 60)
        for label, x in enumerate((-0.6, 0.6)):
            screen.click(plan.pixel(f"colour.{label}"))
            screen.click(plan.pixel(to_screen(canvas, (x, 0))))
        screen.click(train)
        for label, x in enumerate((-0.7, 0.7)):
            beside = plan.pixel(to_screen(canvas, (x, 0)))
            eventually(lambda: np.allclose(screen.colour_at(beside), theme.fields[label], atol=10))  # noqa: B023


def test_the_exhibit_comes_back_after_a_kill_and_staff_end_it(built):
    with built.double_clicked("exhibit") as supervisor:
        built.window()
        (child,) = built.processes(b"--supervised")
        if built.is_windows:
            # In Wine a Linux signal and taskkill give status 0, which means that staff have ended it.
            log = (built.folder / "Données" / "logs" / "supervisor.log").read_text(encoding="utf-8")
            python = Path(built.environment["WINEPREFIX"]).parent / "python" / "python.exe"
            process = re.findall(r"process (\d+)", log)[-1]
            built.finish("wine", python, "-c", f"import os; os.kill({process}, 9)")
        else:
            os.kill(child, signal.SIGKILL)
        eventually(lambda: built.processes(b"--supervised") - {child})
        built.window()
        eventually(built.screen.moving())
        built.press("ctrl+q")
        assert (supervisor.wait(30), built.processes(b"--supervised")) == (0, set())


def test_the_exhibit_ends_with_its_supervisor(built):
    with built.double_clicked("exhibit"):
        built.window()
        assert built.processes(b"--supervised")
        for supervisor in built.processes(b"exhibit") - built.processes(b"--supervised"):
            os.kill(supervisor, signal.SIGKILL)
        eventually(lambda: not built.processes(b"--supervised"))


only_windows = pytest.mark.parametrize("built", ["windows"], indirect=True)


@only_windows
@pytest.mark.parametrize("arguments", [["kitchen"], ["exhibit", "missing.toml"]])
def test_with_no_console_a_mistake_gets_a_message_box(built, arguments):
    with built.double_clicked(*arguments) as process:
        built.press("Return")
        assert process.wait(30) == 2


@only_windows
def test_at_double_scaling_the_window_has_twice_the_pixels_and_clicks_land(built):
    def set_dots_per_inch(dots):
        key = r"HKCU\Control Panel\Desktop"
        built.finish("wine", "reg", "add", key, "/v", "LogPixels", "/t", "REG_DWORD", "/d", dots, "/f")
        built.stop_wine()

    plan = Driver("playground", size=(2560, 1440))
    place = plan.pixel(to_screen(plan.widget("canvas").box, (0.5, 0.5)))
    train = plan.pixel(plan.widget("train").box.at(0.1, 0.2))
    (built.folder.parent / "large").mkdir()
    with desktop(built.folder.parent / "large", (2560, 1440)) as screen:
        large = Built("windows", built.folder, screen)
        set_dots_per_inch("192")
        try:
            with large.double_clicked("playground", "--inside", *SIZE):
                eventually(lambda: screen.colour_at(train) == plan.app.theme["positive"], 60)
                screen.click(place)
                # Xvfb draws the arrow into its picture.
                screen.xdotool("mousemove", *train)
                eventually(lambda: screen.colour_at(place) == plan.app.theme.classes[0])
        finally:
            set_dots_per_inch("96")
