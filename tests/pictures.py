"""Records the README's pictures from the running program: `uv run python -m tests.pictures`."""

import numpy as np
import pygame
from PIL import Image

import tests.benchmarks  # noqa: F401
from game.common.model.paths import evenly
from game.resources import LEVELS
from game.shell.window import start_unseen
from tests.doodlers import strokes_of
from tests.driver import Driver

DOCS = LEVELS.parent / "docs"
FRAMES_A_SECOND, SIZE = 12.5, (880, 495)
# One in each world.
MISSIONS = ("first-jump", "look-out", "by-heart", "greedy", "easy-steps")


class Film:
    """Each scene gets a palette of its own."""

    def __init__(self):
        self.frames, self._scene = [], []

    def roll(self, park, seconds):
        for _ in range(round(seconds * FRAMES_A_SECOND)):
            park.wait(1 / FRAMES_A_SECOND)
            small = pygame.transform.smoothscale(park.surface, SIZE)
            self._scene.append(Image.frombytes("RGB", SIZE, pygame.image.tobytes(small, "RGB")))

    def cut(self):
        sample = Image.fromarray(np.vstack([self._scene[k] for k in (len(self._scene) // 2, -1)]))
        palette = sample.quantize(127, Image.Quantize.MAXCOVERAGE, kmeans=3)
        self.frames += [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self._scene]
        self._scene = []


def playing(room, preset=None):
    return Driver(room, preset, seed=3, remembers=False, inside=False)


def main():
    start_unseen()
    inside, film = Driver("playground", "spiral", seed=3, remembers=False), Film()
    inside.tap("train", touch=True)
    inside.wait(8)
    inside.save(DOCS / "playground.png")

    park = playing("playground")
    for way in (("pattern.fish", "train"), ("mode.paint", "picture.cat", "train")):
        for name in way:
            park.tap(name, touch=True)
        film.roll(park, 3)
        film.cut()

    park = playing("doodles", "cat-house-fish")
    park.touch("train")
    park.wait(3)
    for stroke in strokes_of("cat", 2):
        start, *path = (park.widget("pad").box.at(*point) for point in evenly(stroke, 0.02).tolist())
        park.finger(pygame.FINGERDOWN, 0, start)
        for step, point in enumerate(path):
            park.finger(pygame.FINGERMOTION, 0, point)
            film.roll(park, (step % 5 == 0) / FRAMES_A_SECOND)
        park.finger(pygame.FINGERUP, 0, path[-1])
    film.roll(park, 1.2)
    film.cut()

    for mission in MISSIONS:
        park = playing("dino", mission)
        park.room.start()
        park.wait(4)
        film.roll(park, 1.3)
        film.cut()

    first, *rest = film.frames
    first.save(
        DOCS / "neuron-park.gif", save_all=True, append_images=rest, duration=1000 / FRAMES_A_SECOND, loop=0
    )


if __name__ == "__main__":
    main()
