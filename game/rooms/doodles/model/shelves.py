"""The drawings that come with the program: shelves of other people's, and a few sketches made of strokes."""

import tomllib
from functools import cache

import msgspec
import numpy as np
from PIL import Image

from game.common.model.plane.outlines import Outline
from game.rooms.doodles.model.drawing import Doodle
from game.rooms.doodles.model.networks import FOLDER
from game.rooms.doodles.model.preprocessing import SIDE
from nn.arrays import Floats

SHELVES = FOLDER / "shelves"


@cache
def shelf_sizes() -> dict[str, int]:
    sizes = {}
    for path in sorted(SHELVES.glob("*.png")):
        with Image.open(path) as picture:
            sizes[path.stem] = picture.height // SIDE
    return sizes


@cache
def shelf(name: str) -> tuple[Doodle, ...]:
    """A shelf is one tall picture, with its drawings one under the other."""
    with Image.open(SHELVES / f"{name}.png") as picture:
        return tuple(Doodle(shown=row) for row in np.asarray(picture).reshape(-1, SIDE * SIDE))


@cache
def sketches() -> dict[str, Doodle]:
    table = tomllib.loads((FOLDER / "sketches.toml").read_text(encoding="utf-8"))
    outlines = msgspec.convert(table, dict[str, list[Outline]])
    return {
        name: Doodle(tuple((each.path() * (1, -1) + 1) / 2 for each in strokes))
        for name, strokes in outlines.items()
    }


def freehand(sketch: Doodle, rng: np.random.Generator) -> Doodle:
    """As another hand would draw it: a little stretched, slanted and bent."""
    stretch, bend = np.eye(2) * 0.95 + rng.normal(0, 0.06, (2, 2)), rng.normal(0, 0.16, (3, 2))

    def redrawn(stroke: Floats) -> Floats:
        x, y = (centred := stroke - 0.5).T
        moved: Floats = centred @ stretch + np.c_[x * x, x * y, y * y] @ bend + rng.normal(0.5, 0.005, 2)
        return moved.clip(0.02, 0.98).round(3)

    return Doodle(tuple(map(redrawn, sketch.strokes)))
