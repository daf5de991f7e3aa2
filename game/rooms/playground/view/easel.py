"""Paint's two pictures: the paper to paint on, and the network's copy."""

import math
from collections.abc import Hashable
from functools import lru_cache, partial

import numpy as np
import pygame

from game.common.model.memo import Memo
from game.common.view.drawing_pad import DrawingPad
from game.common.view.heatmap import to_plane
from game.rooms.playground.model.artwork import PAINTS, ReadyPainting
from game.rooms.playground.model.copier import FILM
from game.rooms.playground.model.paint import Paint
from game.storage.pictures import Bytes
from game.text.language import _
from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.theme import Ink, paper
from game.ui.widget import Widget

_WHOLE = Box(0, 0, 1, 1)


def _surface(pixels: Bytes) -> pygame.Surface:
    surface = pygame.Surface(pixels.shape[1::-1], 0, 32)
    surface.blit(pygame.image.frombuffer(pixels.data, pixels.shape[1::-1], "RGB"))
    return surface


def _scaled(pixels: Bytes, size: tuple[int, int]) -> pygame.Surface:
    zoom = size[0] / len(pixels)
    if zoom <= 1.5:
        return pygame.transform.smoothscale(_surface(pixels), size)
    # pygame enlarges from the first pixel's middle to the last one's, which would shift thin lines.
    padded = _surface(np.pad(pixels, ((1, 1), (1, 1), (0, 0)), "edge"))
    large = pygame.transform.smoothscale(padded, (size[0] + round(zoom), size[1] + round(zoom)))
    return large.subsurface((math.ceil(round(zoom) / 2),) * 2, size)


class Enlarged:
    """Rows of red, green and blue, scaled to a box. It scales again only when they or the box change."""

    def __init__(self) -> None:
        self._picture = Memo[pygame.Surface]()

    def draw(
        self, paint: Painter, box: Box, pixels: Bytes, version: Hashable, behind: Ink = "background"
    ) -> None:
        rect = paint.rect(box)
        paint.surface.blit(self.scaled(pixels, version, rect.size), rect)
        paint.round_off(box, behind, min(18, box.w / 8))

    def scaled(self, pixels: Bytes, version: Hashable, size: tuple[int, int]) -> pygame.Surface:
        return self._picture.get((version, size), partial(_scaled, pixels, size))


def _touch_up(picture: pygame.Surface, pixels: Bytes, part: tuple[slice, slice]) -> None:
    """Scale one part again. Its edges may be half a pixel off."""
    (rows, columns), zoom = part, picture.width / len(pixels)
    left, top, right, bottom = (
        round(end * zoom) for end in (columns.start, rows.start, columns.stop, rows.stop)
    )
    if right > left and bottom > top:
        patch = _surface(np.ascontiguousarray(pixels[part]))
        picture.blit(pygame.transform.smoothscale(patch, (right - left, bottom - top)), (left, top))


class Easel(DrawingPad):
    takes_many_pointers = opaque = True
    stride = 0.025, 0.025

    def __init__(self, host: Host, model: Paint) -> None:
        super().__init__("easel", lambda: _("Paint here. The network learns on while you do."))
        self._host, self._model, self._picture = host, model, Enlarged()
        self._drawn = self._scaled_at = 0

    def look(self) -> Hashable:
        return self._model.artwork.version, bool(self._pens), super().look()

    def draw(self, paint: Painter) -> None:
        artwork = self._model.artwork
        # During a stroke only what it has touched is scaled, and all of the picture once the finger lifts.
        changes = artwork.changes_since(self._drawn) if self._pens else None
        if changes is None:
            self._scaled_at = artwork.version
        picture = self._picture.scaled(artwork.pixels, self._scaled_at, paint.rect(self.box).size)
        for part in changes or ():
            _touch_up(picture, artwork.pixels, part)
        self._drawn = artwork.version
        self._picture.draw(paint, self.box, artwork.pixels, self._scaled_at)
        self.draw_cursor(paint, paper()["quiet"])

    def pen_down(self, place: Point) -> None:
        self._host.speaker.play(f"pop{list(PAINTS).index(self._model.colour) % 6}")
        self.pen_move(place, place)

    def pen_move(self, start: Point, end: Point) -> None:
        self._model.paint(to_plane(_WHOLE, start), to_plane(_WHOLE, end))

    def pen_up(self) -> None:
        self._model.end_stroke()


class CopyPicture(Widget):
    opaque = True
    explains_on_hover = False

    def __init__(self, model: Paint) -> None:
        super().__init__(
            "copy",
            lambda: _(
                "For each place, the colour that the network answers. It keeps no pixels, only its weights."
            ),
        )
        self._model, self._picture = model, Enlarged()

    def look(self) -> Hashable:
        return self._model.copier.version

    def draw(self, paint: Painter) -> None:
        self._picture.draw(paint, self.box, self._model.copier.copy, self.look())
        if len(self._model.copier.curve.items) == 0:
            # So that nobody takes it for a second sheet to paint on.
            paint.icon("network", self.box.centre, paper()["rule"], self.box.w // 3)


class Film(Widget):
    """The copy as it was early on, a little later, and later still."""

    def __init__(self, model: Paint) -> None:
        super().__init__("film", lambda: _("How the copy looked on the way."))
        self._model, self._frames = model, [Enlarged() for _updates in FILM]

    def look(self) -> Hashable:
        return self._model.copier, len(self._model.copier.film)

    def draw(self, paint: Painter) -> None:
        copier = self._model.copier
        for index, (cell, frame) in enumerate(zip(self.box.columns(len(FILM), 6), self._frames, strict=True)):
            if index < len(copier.film):
                frame.draw(paint, cell.square(), copier.film[index], copier)
            else:
                paint.rounded(cell.square(), "panel", cell.square().w / 8)


@lru_cache(maxsize=16)
def _thumbnail(ready: ReadyPainting, size: tuple[int, int]) -> pygame.Surface:
    large = ready.picture(3 * size[0])
    return pygame.transform.smoothscale(pygame.image.frombytes(large.tobytes(), large.size, "RGB"), size)


def draw_ready(paint: Painter, box: Box, ready: ReadyPainting) -> None:
    paint.surface.blit(_thumbnail(ready, paint.rect(box).size), paint.rect(box))
    paint.round_off(box, "control", 10)
