import subprocess
import sys

import numpy as np
import pygame

from game.common.view.heatmap import to_screen
from tests.driver import Driver
from tests.real_window import desktop, eventually, needs_x

DOTS = {(-0.6, 0.6): 0, (0.6, -0.6): 0, (0.6, 0.6): 1, (-0.6, -0.6): 1}


@needs_x
def test_dots_clicked_into_the_real_window_get_their_colours(tmp_path):
    plan = Driver()
    theme, play = plan.app.theme, plan.pixel(plan.widget("enter.playground").box.at(0.1, 0.5))
    plan.tap("enter.playground")
    canvas, train = plan.widget("canvas").box, plan.pixel(plan.widget("train").box.at(0.1, 0.2))

    with desktop(tmp_path) as screen, screen.running("--seed", "8", "--inside") as process:
        eventually(lambda: screen.colour_at(play) == theme["positive"])
        screen.click(play)
        eventually(lambda: screen.colour_at(train) == theme["positive"])
        for place, label in DOTS.items():
            screen.click(plan.pixel(f"colour.{label}"))
            screen.click(plan.pixel(to_screen(canvas, place)))
        screen.click(train)
        for (x, y), label in DOTS.items():
            beside = plan.pixel(to_screen(canvas, (x + 0.06, y)))
            eventually(lambda: np.allclose(screen.colour_at(beside), theme.fields[label], atol=10))  # noqa: B023
            assert screen.colour_at(plan.pixel(to_screen(canvas, (x, y)))) == theme.classes[label]

        window = screen.xdotool("search", "--class", "neuron-park").split()[0]
        screen.xdotool("windowsize", window, 1024, 640)
        plan.resize((1024, 640))
        eventually(
            lambda: screen.colour_at(plan.pixel(plan.widget("train").box.at(0.1, 0.2))) == theme["positive"]
        )
        process.terminate()
        assert (process.wait(20), process.stderr.read()) == (0, "")


@needs_x
def test_the_display_shows_all_that_was_drawn_though_it_gets_only_what_changed(tmp_path):
    script = f"""
import pygame
from game.shell.display import update_areas
from tests.benchmarks import frames, rooms
with frames.opened("playground", "target", (1280, 720)) as window:
    frames.frame_times(window, 90, lambda frame: rooms.pointing("canvas")(window, frame))
    pygame.image.save(window.app.stage.paint.surface, {str(tmp_path / "drawn.bmp")!r})
    assert update_areas(window._window, [pygame.Rect(0, 0, 1, 1)])
    print("drawn", flush=True)
    input()
"""
    with desktop(tmp_path) as screen:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, "-c", script], env=screen.environment, **pipes) as process:
            assert "drawn\n" in process.stdout
            drawn = pygame.surfarray.array3d(pygame.image.load(tmp_path / "drawn.bmp"))
            eventually(lambda: np.array_equal(pygame.surfarray.array3d(screen.picture()), drawn), 5)
            process.communicate("\n")
