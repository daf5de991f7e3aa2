"""Records the README's pictures from the running program: `uv run python -m tests.pictures`."""

import pygame
from PIL import Image

import tests.benchmarks  # noqa: F401
from game.resources import LEVELS
from game.shell.window import start_unseen
from tests.driver import Driver

DOCS = LEVELS.parent / "docs"
FRAMES_A_SECOND = 12.5


def main():
    start_unseen()
    park, frames = Driver("playground", seed=3, remembers=False, inside=False), []

    def film(seconds):
        for _ in range(round(seconds * FRAMES_A_SECOND)):
            park.wait(1 / FRAMES_A_SECOND)
            small = pygame.transform.smoothscale(park.surface, (880, 495))
            frames.append(Image.frombytes("RGB", small.size, pygame.image.tobytes(small, "RGB")))

    inside = Driver("playground", "spiral", seed=3, remembers=False)
    inside.tap("train", touch=True)
    inside.wait(8)
    inside.save(DOCS / "playground.png")
    for way in (("pattern.fish", "train"), ("mode.paint", "picture.cat", "train")):
        for name in way:
            park.tap(name, touch=True)
        film(3.6)
    park.tap("room.dino", touch=True)
    park.tap("train", touch=True)
    park.wait(3)
    film(4)

    sample = Image.new("RGB", (880, 495 * 3))
    for row, frame in enumerate((frames[40], frames[85], frames[-1])):
        sample.paste(frame, (0, 495 * row))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        DOCS / "neuron-park.gif", save_all=True, append_images=rest, duration=1000 / FRAMES_A_SECOND, loop=0
    )


if __name__ == "__main__":
    main()
