"""The picture that a child paints, or picks, or drops on the window."""

from collections import deque
from functools import cache
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from PIL import Image

from game.common.model.plane.outlines import Outline
from game.storage.levels import Catalog, LevelFile
from game.storage.pictures import Bytes
from nn.arrays import Floats

Colour = Literal["black", "blue", "red", "yellow", "green", "purple", "paper"]
PAINTS: dict[Colour, tuple[int, int, int]] = {
    "black": (29, 29, 48),
    "blue": (38, 110, 242),
    "red": (236, 51, 82),
    "yellow": (255, 184, 28),
    "green": (42, 191, 110),
    "purple": (160, 94, 224),
    "paper": (251, 247, 236),
}
# Pixels a side: of what the network learns from, of what is shown, and of the sheet that is drawn on.
TARGET, SHOWN, _SHEET = 128, 640, 1280
BRUSH, RUBBER = 0.04, 0.11


class PaintStroke(Outline, frozen=True, kw_only=True):
    colour: Colour


class ReadyPainting(LevelFile, frozen=True, kw_only=True):
    strokes: Annotated[tuple[PaintStroke, ...], Meta(min_length=1, max_length=200)]

    def picture(self, side: int) -> Image.Image:
        picture = blank(side)
        for stroke in self.strokes:
            stroke.draw(picture, PAINTS[stroke.colour])
        return picture


@cache
def shipped_paintings() -> Catalog[ReadyPainting]:
    return Catalog.load("paintings", ReadyPainting)


def blank(side: int) -> Image.Image:
    return Image.new("RGB", (side, side), PAINTS["paper"])


def on_paper(whole: Image.Image) -> Image.Image:
    """All of a picture of any shape, in the middle of the paper."""
    fitted = whole.resize([max(1, side * SHOWN // max(whole.size)) for side in whole.size])
    picture = blank(SHOWN)
    picture.paste(fitted, ((SHOWN - fitted.width) // 2, (SHOWN - fitted.height) // 2), fitted)
    return picture


class Artwork:
    """`pixels` are for showing, and `colours`, from 0 to 1, for learning. `version` counts the changes."""

    def __init__(self) -> None:
        self.pixels: Bytes = np.empty((SHOWN, SHOWN, 3), np.uint8)
        self.colours: Floats = np.empty((TARGET, TARGET, 3), np.float32)
        self.version, self._changes = 0, deque[tuple[slice, slice]](maxlen=32)
        self.show(None)

    @property
    def is_blank(self) -> bool:
        return bool(np.ptp(self.colours.reshape(-1, 3).T.copy(), axis=1).max() == 0)

    def show(self, picture: ReadyPainting | Image.Image | None) -> None:
        """Start again from a picture, or from blank paper."""
        if isinstance(picture, Image.Image):
            self._sheet = picture.resize((_SHEET, _SHEET), Image.Resampling.NEAREST)
        else:
            self._sheet = picture.picture(_SHEET) if picture else blank(_SHEET)
        self._refresh(0, 0, TARGET, TARGET)

    def changes_since(self, version: int) -> list[tuple[slice, slice]] | None:
        """The parts of `pixels` that have changed, or None if that was too long ago."""
        first = len(self._changes) - (self.version - version)
        return list(self._changes)[first:] if first >= 0 else None

    def picture(self) -> Image.Image:
        return Image.fromarray(self.pixels)

    def place_unlike(self, colour: Colour) -> tuple[float, float]:
        """Where a dab of it would show best, in shares of the width and the height."""
        spots = self.colours[24:-16:16, 24:-16:16]
        row, column = np.unravel_index(
            np.abs(spots - np.array(PAINTS[colour]) / 255).sum(axis=2).argmax(), spots.shape[:2]
        )
        return (24.5 + 16 * int(column)) / TARGET, (24.5 + 16 * int(row)) / TARGET

    def paint(self, stroke: PaintStroke) -> None:
        stroke.draw(self._sheet, PAINTS[stroke.colour])
        cells = (stroke.path() * (1, -1) + 1) * TARGET / 2
        reach = stroke.radius * TARGET / 2 + 1
        corners = np.concatenate([cells.min(axis=0) - reach, cells.max(axis=0) + reach + 1])
        self._refresh(*corners.clip(0, TARGET).astype(int).tolist())

    def _refresh(self, left: int, top: int, right: int, bottom: int) -> None:
        """Shrink this part of the sheet, given in the target's pixels. That also smooths its edges."""
        cell, step = _SHEET // TARGET, SHOWN // TARGET
        shown = self._sheet.reduce(_SHEET // SHOWN, (left * cell, top * cell, right * cell, bottom * cell))
        self._changes.append(np.s_[top * step : bottom * step, left * step : right * step])
        self.pixels[self._changes[-1]] = np.asarray(shown)
        self.colours[top:bottom, left:right] = np.asarray(shown.reduce(step)) / 255
        self.version += 1
