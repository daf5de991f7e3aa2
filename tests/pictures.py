"""Records the README's pictures from the running program: `uv run --with pillow python -m tests.pictures`."""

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
    park, frames = Driver("playground", seed=3, remembers=False), []

    def film(seconds):
        for _ in range(round(seconds * FRAMES_A_SECOND)):
            park.wait(1 / FRAMES_A_SECOND)
            small = pygame.transform.smoothscale(park.surface, (880, 495))
            frames.append(Image.frombytes("RGB", small.size, pygame.image.tobytes(small, "RGB")))

    park.tap("pattern.spiral", touch=True)
    park.tap("train", touch=True)
    film(5)
    park.wait(3)
    park.save(DOCS / "playground.png")
    park.tap("room.dino", touch=True)
    park.tap("train", touch=True)
    park.wait(3)
    film(4)

    sample = Image.new("RGB", (880, 495 * 3))
    for row, frame in enumerate((frames[10], frames[55], frames[-1])):
        sample.paste(frame, (0, 495 * row))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        DOCS / "neuron-park.gif", save_all=True, append_images=rest, duration=1000 / FRAMES_A_SECOND, loop=0
    )


if __name__ == "__main__":
    main()
