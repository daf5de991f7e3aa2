"""What the network is shown: any drawing as 32 × 32 pixels, in the middle, at one size and one line width.

`ink` is a picture of any size in which paper is 0 and a line is 1.
"""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from nn.arrays import Flags, Floats, Ints

SIDE, DRAWN = 32, 28
# The work is done this many times finer. There, lines are to be `_LINE` pixels wide.
_FINE, _LINE = 4, 5
# A patch that is wider than twice this is filled, and not a line.
_MOST_PEELS = 16
# A drawing smaller than this share of the pad is not blown up any further, so a dot stays a dot.
_SMALLEST, _TAP = 0.06, 0.03
# A speck holds less than this share of the ink.
_SPECK = 0.004
# Strokes are rows of x and y on the pad, each from 0 to 1.
Strokes = Sequence[Floats]


def frame_of(strokes: Strokes) -> tuple[Floats, float]:
    """The middle and the side of the square on the pad that the 32 × 32 pixels show."""
    lows, highs = np.array([(stroke.min(axis=0), stroke.max(axis=0)) for stroke in strokes]).swapaxes(0, 1)
    counts = (highs - lows).max(axis=1) > _TAP
    if counts.any():
        # A stray tap, far from the lines, would make the drawing seem small.
        low, high = lows[counts].min(axis=0), highs[counts].max(axis=0)
        counts = np.maximum(low - lows, highs - high).max(axis=1) <= 0.6 * (high - low).max()
        lows, highs = lows[counts], highs[counts]
    low, high = lows.min(axis=0), highs.max(axis=0)
    return (low + high) / 2, max(float((high - low).max()), _SMALLEST) * SIDE / (DRAWN - _LINE / _FINE)


def from_strokes(strokes: Strokes) -> Floats:
    (middle, extent), side = frame_of(strokes), SIDE * _FINE
    pen = ImageDraw.Draw(thin := Image.new("1", (side, side)))
    for stroke in strokes:
        points = np.rint((stroke - middle) * (side / extent) + (side - 1) / 2).ravel().tolist()
        pen.line(points + points[-2:], 1)
    return _coarse(_thickened(np.asarray(thin)))


def _coarse(fine: Floats) -> Floats:
    return np.asarray(Image.fromarray(fine).reduce(_FINE)).ravel()


def from_ink(ink: Floats) -> Floats:
    """There must be some ink."""
    fine = _fitted(ink)
    if (width := _line_width(fine)) > 1.7 * _LINE:
        fine = _fitted(_thickened(np.pad(_thinned(fine > 0.5, min(round(0.8 * width), _MOST_PEELS)), _LINE)))
        width = _line_width(fine)
    # A line that is thinner than a pixel shows as a faint one, so strength makes up for width.
    strong: Floats = (_coarse(fine) * np.float32(1.3 * max(_LINE / width, 0.85)) - 0.1).clip(0, 1)
    return strong


def _fitted(ink: Floats) -> Floats:
    inked = ink > 0.25 * ink.max()
    part = Image.fromarray(ink[_span(inked.sum(axis=1)), _span(inked.sum(axis=0))].astype(np.float32))
    width, height = (max(1, round(length * DRAWN * _FINE / max(part.size))) for length in part.size)
    fine = np.zeros((SIDE * _FINE, SIDE * _FINE), np.float32)
    left, top = (len(fine) - width) // 2, (len(fine) - height) // 2
    fine[top : top + height, left : left + width] = np.asarray(
        part.resize((width, height), Image.Resampling.BICUBIC)
    )
    full = np.float32(np.quantile(fine[fine > 0.25 * fine.max()], 0.75))
    return (fine / full).clip(0, 1).astype(np.float32)


def _span(amounts: Ints) -> slice:
    """From the first row or column with ink to the last, without specks of dirt that lie apart."""
    shares, gaps = amounts.cumsum() / amounts.sum(), np.flatnonzero(amounts == 0)
    first, last = np.searchsorted(shares, (_SPECK, 1 - _SPECK))
    return slice(gaps[gaps < first].max(initial=-1) + 1, gaps[gaps > last].min(initial=len(amounts)))


def _line_width(ink: Floats) -> float:
    """Its area over its length, and it has two edges for each step of length."""
    edges = np.hypot(ink[1:, 1:] - ink[:-1, :-1], ink[1:, :-1] - ink[:-1, 1:]).sum() / 2**0.5
    return float(2 * ink.sum() / edges)


# A pixel's neighbours, clockwise from the one above it.
_AROUND = ((0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0))


def _removable() -> tuple[Flags, Flags]:
    """For each pattern of neighbours, whether the pixel may go in each of the two turns (Zhang and Suen)."""
    inked = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(bool)
    count, starts = inked.sum(axis=1), (inked & ~np.roll(inked, 1, axis=1)).sum(axis=1)
    is_edge, (up, right, down, left) = (count > 2) & (count < 7) & (starts == 1), inked[:, ::2].T
    return is_edge & ~(right & down & (up | left)), is_edge & ~(up & left & (right | down))


_TURNS = _removable()


def _thinned(inked: Flags, peels: int) -> Flags:
    """With so many layers peeled off each line. No line is broken."""
    framed, side = np.pad(inked, 1).astype(np.uint8), len(inked)
    for removable in _TURNS * peels:
        pattern = sum(framed[y : y + side, x : x + side] << bit for bit, (y, x) in enumerate(_AROUND))
        framed[1:-1, 1:-1] &= ~removable.take(pattern)
    # Shapes of two by two pixels would vanish.
    return framed[1:-1, 1:-1] > 0 if framed.any() else inked


def _thickened(inked: Flags) -> Floats:
    framed, side, reach = np.pad(inked, _LINE // 2), len(inked), _LINE // 2
    steps = [
        (y, x) for y in range(_LINE) for x in range(_LINE) if np.hypot(y - reach, x - reach) < reach + 0.5
    ]
    return np.array(np.any([framed[y : y + side, x : x + side] for y, x in steps], axis=0), np.float32)
