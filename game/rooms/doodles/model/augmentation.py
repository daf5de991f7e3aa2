"""Distorted copies of drawings, so that a network learns the shape and not the very pixels."""

import numpy as np

from game.rooms.doodles.model.preprocessing import SIDE
from nn.arrays import Floats

_BORDER = 2
_FRAMED = SIDE + 2 * _BORDER
_Y, _X = (np.indices((SIDE, SIDE), np.float32).reshape(2, -1) - (SIDE - 1) / 2) / (SIDE / 2)
# Where a pixel is fetched from is a weighted sum of these. The last three bend the picture.
_TERMS = np.array([np.ones_like(_X), _X, _Y, _X * _Y, _X * _X - 0.33, _Y * _Y - 0.33], np.float32)
_STILL = np.array([[[0, 1, 0, 0, 0, 0]], [[0, 0, 1, 0, 0, 0]]])
_SPREADS = np.array([[[0.04, 0.09, 0.11, 0.08, 0.08, 0.06]], [[0.04, 0.11, 0.09, 0.08, 0.06, 0.08]]])


def distorted(pictures: Floats, rng: np.random.Generator) -> Floats:
    """Each is shifted, stretched, slanted and bent a little, and its lines get bolder or finer."""
    count = len(pictures)
    weights = _STILL + _SPREADS * rng.standard_normal((2, count, len(_TERMS)))
    places = (weights * (SIDE / 2)).astype(np.float32) @ _TERMS + (_FRAMED - 1) / 2
    whole = np.floor(places.clip(0, _FRAMED - 2, out=places))
    across, down = places - whole
    corner = (whole[1] * _FRAMED + whole[0]).astype(np.intp) + np.arange(count)[:, None] * _FRAMED**2
    framed = np.zeros((count, _FRAMED, _FRAMED), np.float32)
    framed[:, _BORDER:-_BORDER, _BORDER:-_BORDER] = pictures.reshape(count, SIDE, SIDE)
    flat = framed.ravel()
    above, right, below, both = (flat[step:].take(corner) for step in (0, 1, _FRAMED, _FRAMED + 1))
    above += across * (right - above)
    below += across * (both - below)
    above += down * (below - above)
    # Blending blurs, so the faintest ink is dropped and the rest is strengthened.
    above -= rng.uniform(0, 0.25, (count, 1)).astype(np.float32)
    above *= rng.uniform(1.1, 1.7, (count, 1)).astype(np.float32)
    pixels: Floats = above.clip(0, 1, out=above)
    return pixels
