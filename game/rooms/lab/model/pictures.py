"""Mini-images: which tables hold them, and how a drawing becomes one."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from game.rooms.lab.model.fields import Field
from nn.arrays import Floats

_FINE = 4
# The handwritten digits were scaled to their full height, are about this wide, and had a pen this thick.
_WIDEST, _NARROWED, _PEN = 0.5, 0.6, 0.085


def picture_shape(inputs: Sequence[Field]) -> tuple[int, int] | None:
    """Rows and columns, if the inputs are pixels called r0c0, r0c1 and so on."""
    last = re.fullmatch(r"r(\d\d?)c(\d\d?)", inputs[-1].name)
    shape = (int(last[1]) + 1, int(last[2]) + 1) if last else (0, 0)
    if min(shape) < 2 or len(inputs) != shape[0] * shape[1]:
        return None
    return shape if list(inputs) == [Field(f"r{row}c{column}") for row, column in np.ndindex(shape)] else None


def rasterise(strokes: Sequence[Floats], shape: tuple[int, int]) -> Floats:
    """How much ink each pixel gets, from 0 to 1, once the drawing is centred and fills the height.
    A stroke is a row of x and y for each of its points."""
    points = np.concatenate(strokes)
    middle, (width, height) = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0)
    tall = (1 - 1.7 * _PEN) / max(height, width / 2, 1e-6)
    wide = tall * max(_NARROWED, min(1, 0.4 / max(width * tall, 1e-6)))
    zoom = np.array([min(wide, _WIDEST / max(width, 1e-6)), tall])
    ys, xs = ((np.arange(size * _FINE) + 0.5) / (size * _FINE) - 0.5 for size in shape)
    places = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 1, 2)
    segments = [pair for stroke in strokes for pair in pairwise([stroke[0], *stroke])]
    starts, ends = ((np.array(side) - middle) * zoom for side in zip(*segments, strict=True))
    along = ends - starts
    shares = ((places - starts) * along).sum(axis=2) / np.maximum(np.square(along).sum(axis=1), 1e-12)
    gaps = places - starts - shares.clip(0, 1)[..., None] * along
    inked = np.square(gaps).sum(axis=2).min(axis=1) < _PEN**2
    ink: Floats = inked.reshape(shape[0], _FINE, shape[1], _FINE).mean(axis=(1, 3))
    return ink
