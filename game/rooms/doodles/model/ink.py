"""Finding the lines in a picture file: without its paper, its shadows, or marks that lie far off."""

from pathlib import Path

import numpy as np

from game.storage.pictures import read_picture
from nn.arrays import Floats

# A picture is shrunk to about this many pixels before its lines are found.
_ENOUGH = 480
# A mark with less than this share of the ink is left out if it lies this far off, in sizes of the drawing.
_STRAYS = ((0.03, 0.2), (0.35, 0.55))


def ink_in(path: Path) -> Floats:
    """From 0 for paper up to 1. Lines may be dark on light, light on dark, coloured, or on nothing."""
    pixels = np.asarray(read_picture(path, _ENOUGH)).transpose(2, 0, 1).astype(np.float32, order="C")
    pixels /= 255
    colours, cover = pixels[:3], pixels[3]
    if cover.min() < 1:
        solid = colours[:, cover >= cover.max() / 2]
        # Lines on nothing show against white, unless all of them are light.
        behind = np.full(3, np.quantile(solid.min(axis=0), 0.1) < 0.5)
        behind = np.median(solid, axis=1) if cover.mean() > 0.5 * cover.max() else behind
        colours = colours * cover + behind[:, None, None].astype(np.float32) * (1 - cover)
    return _without_strays(_without_paper(colours))


def _spread(grey: Floats, reach: int, pick: np.ufunc) -> Floats:
    """The largest or smallest within `reach` pixels each way. Each round covers twice as much as the last."""
    for _axis in range(2):
        grey, covered = np.pad(grey, ((reach, reach), (0, 0)), "edge"), 1
        while step := min(covered, 2 * reach + 1 - covered):
            grey, covered = pick(grey[:-step], grey[step:]), covered + step
        grey = grey.T
    return grey


def _without_paper(colours: Floats) -> Floats:
    step = max(colours.shape) // 100 + 1
    few = colours[:, ::step, ::step].reshape(3, -1)
    paper = np.median(few, axis=1)
    plain: Floats = np.abs(colours - paper[:, None, None]).max(axis=0)
    sample = plain[::step, ::step]
    # A small picture, or a few lines on perfectly even paper, has no shadows.
    if min(plain.shape) < 64 or (np.median(sample) < 0.003 and np.mean(sample > 0.1) < 0.1):
        return plain
    # Seen like this, lines are always darker than the paper.
    grey = colours.min(axis=0)
    if paper.max() < 0.5 and colours.max() - paper.max() > 1.5 * (paper.min() - grey.min()):
        grey = 1 - colours.max(axis=0)
    # Without its lines, the picture is the paper as it is lit, shadows and all.
    reach = min(grey.shape) // 16
    lit = _spread(_spread(grey, reach, np.maximum), reach, np.minimum)
    lines = (lit - grey) / np.maximum(lit, 0.2)
    lines -= 3 * np.median(lines[::step, ::step])
    # What is wide and dark is a filled shape if it is darker than a shadow, or if there is little else.
    wide = 1 - lit / max(float(lit.max()), 1e-6)
    is_shape = np.count_nonzero(wide > 0.7) or lines.clip(0).sum() < 0.01 * wide.sum() * (wide.max() > 0.1)
    return plain if is_shape and np.median(sample) < 0.02 else lines.clip(0)


def _without_strays(ink: Floats) -> Floats:
    """Dirt, or a name in the corner, would make the drawing seem small."""
    inked = ink > 0.25 * ink.max()
    for axis in (0, 1) * bool(inked.any()):
        amounts = inked.sum(axis=1 - axis)
        lines = np.flatnonzero(amounts)
        for gap in np.argsort(-np.diff(lines))[:3].tolist():
            cut, before = (
                (lines[gap] + lines[gap + 1] + 1) // 2,
                amounts[: lines[gap] + 1].sum() / amounts.sum(),
            )
            kept = np.split(ink, [cut], axis)[int(before < 0.5)]
            main = np.split(inked, [cut], axis)[int(before < 0.5)]
            size = max(np.ptp(np.flatnonzero(main.any(axis=each))) for each in (0, 1)) + 1
            distance = (lines[gap + 1] - lines[gap] - 1) / size
            if any(min(before, 1 - before) < share and distance > far for share, far in _STRAYS):
                return _without_strays(kept)
    return ink
