"""People who doodle, for tests and benchmarks: on the pad with a pointer, and into picture files."""

import numpy as np
from PIL import Image, ImageDraw

from game.common.model.paths import evenly
from game.rooms.doodles.model.shelves import freehand, sketches


def strokes_of(name, seed, size=1.0, middle=(0.5, 0.5)):
    return [
        (stroke - 0.5) * size + middle
        for stroke in freehand(sketches()[name], np.random.default_rng(seed)).strokes
    ]


def draw(park, strokes, spacing=0.1):
    box = park.widget("pad").box
    for stroke in strokes:
        park.drag(*(box.at(*point) for point in evenly(np.array(stroke), spacing).tolist()))


def picture_of(strokes, size=(200, 200), width=5, ink="black", paper="white", mode="RGB"):
    picture = Image.new(mode, size, paper)
    for stroke in strokes:
        ImageDraw.Draw(picture).line((stroke * min(size)).ravel().tolist(), ink, width, "curve")
    return picture


def write_folder(folder, names=("cat", "house", "fish"), count=3, first=0):
    for name in names:
        (folder / name).mkdir(parents=True)
        for seed in range(first, first + count):
            picture_of(strokes_of(name, seed)).save(folder / name / f"{seed}.png")
    return folder


def rays(count, rng):
    """Short lines that point away from the middle of the pad."""
    turns = rng.uniform(0, 2 * np.pi) + np.arange(count) * 2 * np.pi / count
    return [0.5 + np.outer((0.24, 0.38), (np.cos(turn), np.sin(turn))) for turn in turns]
