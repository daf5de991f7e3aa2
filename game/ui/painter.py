"""Drawing in design units and theme colours, anti-aliased, at the window's own resolution."""

import math
from typing import Literal

import numpy as np
import pygame

from game.ui import sprites, text
from game.ui.geometry import Box, Point
from game.ui.icons import icon
from game.ui.theme import Ink, Theme
from nn.arrays import Floats

Align = Literal["left", "centre", "right"]
_ALIGN = {"left": 0.0, "centre": 0.5, "right": 1.0}
_LINE_HEIGHT = 1.36
_SMALLEST_SHARE = 0.75
# Up to this many pixels, one blit of a kept sprite beats drawing corners and sides.
_SMALL_SPRITE = 12_000


def in_pixels(box: Box, scale: float) -> pygame.Rect:
    """Boxes that touch do so in pixels too."""
    x, y, w, h = box
    left, top = round(x * scale), round(y * scale)
    return pygame.Rect(left, top, round((x + w) * scale) - left, round((y + h) * scale) - top)


def sideways(path: Floats) -> Floats:
    """At each point of a path, a step of length 1 at right angles to it."""
    ends = np.concatenate([path[:1], path, path[-1:]])
    along = ends[2:] - ends[:-2]
    steps: Floats = along[:, ::-1] * (1, -1) / np.maximum(np.hypot(*along.T), 1e-6)[:, None]
    return steps


def _side_by_side(reach: float, most_apart: float) -> list[float]:
    """Even steps from −`reach` to `reach`."""
    gaps = int(2 * reach / most_apart) + 1
    return [reach * (2 * k / gaps - 1) for k in range(gaps + 1)] if reach else [0]


class Painter:
    def __init__(self, surface: pygame.Surface, scale: float, theme: Theme, calm: bool = False) -> None:
        self.surface, self.scale, self.theme = surface, scale, theme
        # The user asked for less motion: draw nothing that moves only for show.
        self.calm = calm
        # Texts that had to be cut short. Tests keep this empty.
        self.overflows: set[str] = set()

    def in_theme(self, theme: Theme) -> "Painter":
        painter = Painter(self.surface, self.scale, theme, self.calm)
        painter.overflows = self.overflows
        return painter

    def px(self, length: float) -> int:
        pixels = round(length * self.scale)
        return pixels if pixels > 1 else 1

    def point(self, point: Point) -> Point:
        return point[0] * self.scale, point[1] * self.scale

    def rect(self, box: Box) -> pygame.Rect:
        return in_pixels(box, self.scale)

    def seen_across(self) -> tuple[float, float]:
        """From where to where it is not clipped. What lies outside need not be worked out."""
        clip = self.surface.get_clip()
        return clip.left / self.scale, clip.right / self.scale

    def fill(self, box: Box, ink: Ink, alpha: float = 1.0) -> None:
        rect = self.rect(box)
        sprites.fill(
            self.surface, pygame.Rect(rect.topleft, (max(rect.w, 1), max(rect.h, 1))), self.theme[ink], alpha
        )

    def rounded(self, box: Box, ink: Ink, radius: float = 12, stroke: float = 0, alpha: float = 1.0) -> None:
        """A box with round corners: filled or, with a `stroke`, outlined."""
        rect = self.rect(box)
        if rect.w <= 0 or rect.h <= 0:
            return
        look = self.theme[ink], self.px(radius), self.px(stroke) if stroke else 0, round(alpha, 2)
        if rect.w * rect.h <= _SMALL_SPRITE:
            self.surface.blit(sprites.small_rounded(rect.size, *look), rect)
        else:
            sprites.draw_rounded(self.surface, rect, *look)

    def round_off(self, box: Box, behind: Ink, radius: float = 12) -> None:
        """Round the corners of a picture that has just been drawn."""
        sprites.blit_corners(
            self.surface, self.rect(box), sprites.outside_disc(self.px(radius), self.theme[behind])
        )

    def circle(self, centre: Point, radius: float, ink: Ink, stroke: float = 0, alpha: float = 1.0) -> None:
        edge = self.px(stroke) if stroke else 0
        self.stamp(sprites.disc(self.px(radius), self.theme[ink], edge, round(alpha, 2)), centre)

    def line(
        self, start: Point, end: Point, ink: Ink, width: float = 1.5, dash: tuple[float, float] | None = None
    ) -> None:
        """`dash` is about how far apart its dashes begin, and the share of that which each covers."""
        (x, y), (to_x, to_y), colour, pixels = (
            self.point(start),
            self.point(end),
            self.theme[ink],
            self.px(width),
        )
        count, share = (max(round(math.dist(start, end) / dash[0]), 1), dash[1]) if dash else (1, 1)
        dx, dy = (to_x - x) / count, (to_y - y) / count
        for k in range(count):
            ends = (x + dx * k, y + dy * k), (x + dx * (k + share), y + dy * (k + share))
            pygame.draw.aaline(self.surface, colour, *ends, pixels)

    def curve(self, points: Floats, ink: Ink, width: float = 2) -> None:
        """Thin lines side by side: pygame's own thick ones are slow and leave notches at the joints.

        Smooth lines take ten times as long as plain ones, so a wide curve has them only at its rims.
        """
        if len(points) < 2:
            return
        pixels, colour = points * self.scale, self.theme[ink]
        across, reach = sideways(pixels), max(width * self.scale - 1, 0) / 2
        is_wide = reach > 1.3
        for offset in _side_by_side(reach - 1.3, 1.0) if is_wide else ():
            pygame.draw.lines(self.surface, colour, False, (pixels + 0.25 + across * offset).tolist(), 2)
        for offset in (-reach, 0.6 - reach, reach - 0.6, reach) if is_wide else _side_by_side(reach, 0.7):
            pygame.draw.aalines(self.surface, colour, False, (pixels + across * offset).tolist())

    def ribbon(self, path: Floats, ink: Ink, width: float, dash: tuple[int, int] | None = None) -> None:
        """`dash` is how many points of the path each dash and each gap spans.

        A filled outline with a smooth rim costs the same at any width, which `curve` does not.
        """
        pixels, colour = path * self.scale, self.theme[ink]
        across = sideways(pixels)
        reach = max(width * self.scale - 1, 0.5) / 2
        # A fill snaps to whole pixels, so it stays inside, and two rims cover the difference.
        fill, *rims = (
            ((pixels + across * out).tolist(), (pixels - across * out).tolist())
            for out in (max(reach - 1, 0), max(reach - 0.7, 0), reach)
        )
        on, off = dash or (8, 0)
        for start in range(0, len(pixels) - 1, on + off):
            piece = slice(start, start + on + 1)
            if reach > 1:
                outline = [(x + 0.5, y + 0.5) for x, y in fill[0][piece] + fill[1][piece][::-1]]
                pygame.draw.polygon(self.surface, colour, outline)
            for one_side, other_side in rims:
                pygame.draw.aalines(self.surface, colour, True, one_side[piece] + other_side[piece][::-1])

    def stamp(self, sprite: pygame.Surface, centre: Point) -> None:
        scale, (x, y), (width, height) = self.scale, centre, sprite.size
        self.surface.blit(sprite, (round(x * scale - width / 2), round(y * scale - height / 2)))

    def icon(self, name: str, centre: Point, ink: Ink = "text", size: float = 20) -> None:
        self.stamp(icon(name, self.px(size), self.theme[ink]), centre)

    def text_width(self, words: str, size: float = 15, bold: bool = False) -> float:
        return text.width(words, self.px(size), bold) / self.scale

    def text(
        self,
        words: str,
        box: Box,
        size: float = 15,
        ink: Ink = "text",
        bold: bool = False,
        align: Align = "left",
    ) -> None:
        """One line, centred in height. It shrinks a little to fit, and then is cut short."""
        rect, pixels, shown = self.rect(box), self.px(size), words
        if text.width(words, pixels, bold) > (room := rect.w + 1):
            while pixels > size * self.scale * _SMALLEST_SHARE and text.width(words, pixels, bold) > room:
                pixels -= 1
            shown = text.shortened(words, pixels, bold, max(room, 1))
        if shown != words:
            self.overflows.add(words)
        picture = text.line(shown, pixels, bold, self.theme[ink])
        x = rect.x + (rect.w - picture.width) * _ALIGN[align]
        self.surface.blit(picture, (round(x), rect.y + (rect.h - picture.height) // 2))

    def clipped_text(
        self,
        words: str,
        box: Box,
        size: float = 14,
        ink: Ink = "text",
        bold: bool = False,
        align: Align = "left",
    ) -> None:
        """Users' text, which ends in an ellipsis if it does not fit."""
        self.text(text.shortened(words, self.px(size), bold, self.px(box.w - 1)), box, size, ink, bold, align)

    def tag(self, words: str, centre: Point, fill: Ink, ink: Ink = "text") -> None:
        """A few bold words on a small pill."""
        self.rounded(Box.around(centre, self.text_width(words, 13, True) + 12, 20), fill, 10)
        self.label(words, centre, 13, ink, bold=True)

    def bar(self, box: Box, share: float, ink: Ink, least: float = 0) -> None:
        self.rounded(box, "control", box.h / 2)
        self.rounded(box._replace(w=max(box.w * share, least)), ink, box.h / 2)

    def label(
        self, words: str, centre: Point, size: float = 13, ink: Ink = "text", bold: bool = False
    ) -> None:
        """One line around a point."""
        self.stamp(text.line(words, self.px(size), bold, self.theme[ink]), centre)

    def paragraph_height(self, words: str, width: float, size: float = 15, bold: bool = False) -> float:
        return len(text.wrapped(words, self.px(size), bold, self.px(width))) * size * _LINE_HEIGHT

    def paragraph(
        self,
        words: str,
        box: Box,
        size: float = 15,
        ink: Ink = "text",
        bold: bool = False,
        align: Align = "left",
        middle: bool = False,
    ) -> None:
        """Wrapped lines from the top, or around the `middle`. They shrink a little to fit."""
        smallest = size * _SMALLEST_SHARE
        while self.paragraph_height(words, box.w, size, bold) > box.h + 1:
            if size - 0.5 < smallest:
                self.overflows.add(words)
                break
            size -= 0.5
        pitch = size * _LINE_HEIGHT
        if middle:
            box = Box.around(box.centre, box.w, self.paragraph_height(words, box.w, size, bold))
        for index, line in enumerate(text.wrapped(words, self.px(size), bold, self.px(box.w))):
            self.text(line, Box(box.x, box.y + index * pitch, box.w, pitch), size, ink, bold, align)
