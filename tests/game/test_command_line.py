import os
import subprocess
import sys

import pygame
import pytest

from game.cli import main
from game.resources import LEVELS


def neuron_park(*arguments):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "game", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_says_so_and_exits():
    result = neuron_park()
    assert result.returncode == 2
    assert result.stderr.count("\n") == 1
    assert "no display" in result.stderr


def test_a_screenshot_needs_no_display(tmp_path):
    result = neuron_park(
        "playground", "spiral", "--size", "1024x640", "--screenshot", str(tmp_path / "a.png")
    )
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert pygame.image.load(tmp_path / "a.png").size == (1024, 640)


def test_a_screenshot_depends_on_the_seed_the_time_and_nothing_else(tmp_path):
    def picture(pattern, seed, seconds):
        assert (
            main(
                [
                    "Playground",
                    pattern,
                    "--seed",
                    seed,
                    "--screenshot",
                    str(tmp_path / "a.png"),
                    "--after",
                    seconds,
                ]
            )
            == 0
        )
        return (tmp_path / "a.png").read_bytes()

    first = picture("moons", "4", "1")
    assert picture("MOONS", "4", "1") == first
    assert picture(str(LEVELS / "patterns" / "moons.toml"), "4", "1") == first
    assert picture("moons", "5", "1") != first
    assert picture("moons", "4", "2") != first


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("kitchen", "no room or file “kitchen”"),
        ("playground spirall", "one of: blobs"),
        ("playground missing.toml", "missing.toml: "),
        ("--size 12x7", "not a size from 640x400"),
        ("--size huge", "not a size"),
        ("--seed -1", "whole number"),
        ("--after 3", "goes with --screenshot"),
        ("--screenshot a.png --after nan", "0 to 3600"),
        ("--screenshot a.txt", ".png"),
        ("--screenshot no/such/folder/a.png", "could not be saved"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(arguments, cause, capsys):
    assert main(arguments.split()) == 2
    error = capsys.readouterr().err
    assert cause in error
    assert error.count("\n") == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"title = ", "TOML"),
        (b'title = "A"\nshapes = [{kind = "disc", class = 9, radius = 1}]', "class"),
        (b'title = "A"\nshapes = [{kind = "disc", class = 1, radius = nan}]', "radius"),
        (b'title = "A"\nshapes = [{kind = "disc", class = 1, radius = 1, colour = 2}]', "colour"),
        (b"\xff\xfe\x00", "UTF-8"),
    ],
)
def test_a_broken_pattern_file_names_the_cause(tmp_path, capsys, content, cause):
    (tmp_path / "mine.toml").write_bytes(content)
    assert main(["playground", str(tmp_path / "mine.toml")]) == 2
    error = capsys.readouterr().err
    assert "mine.toml" in error
    assert cause in error


def test_numpy_loads_only_after_its_threads_are_limited():
    code = "import sys, game.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=LEVELS.parent, timeout=60).returncode == 0
