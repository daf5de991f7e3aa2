"""The hand that shows the next step to someone who hesitates, with a few words beside it."""

import math
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import pygame

from game.common.model.memo import Memo
from game.ui import sprites
from game.ui.geometry import Box, Point, ease
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Widget

_SIZE, _TIP = 96, (36, 8)
_INK, _SKIN = (20, 26, 48), (255, 255, 255)
# Rounded strokes on a grid of 96: the pointing finger, three curled ones, the thumb and the palm.
_STROKES = (
    ((36, 15), (36, 56), 7.5),
    ((50.5, 42), (50.5, 60), 7),
    ((64, 45), (64, 62), 7),
    ((76.5, 50), (76.5, 66), 6.5),
    ((17, 56), (38, 78), 7.5),
    ((47, 71), (64, 71), 19),
)
# Time is counted in taps. The hand taps eagerly at first, and later twice in a long while.
_TAP_STEPS, _FIRST_TAPS, _LONG_WHILE = 54, (0, 1, 2, 3, 7, 8, 9, 10), 20
_WIDEST_WORDS, _WORDS_SIZE = 250, 17


class NextStep(NamedTuple):
    """`target` is a point, or a widget's name. The hand comes after `patience` seconds of hesitation."""

    target: Point | str
    words: str = ""
    patience: float = 1.2


@lru_cache(maxsize=4)
def _sprite(size: int, mirrored: bool, flipped: bool) -> pygame.Surface:
    def draw(surface: pygame.Surface, zoom: int) -> None:
        unit = size * zoom / _SIZE
        for colour, rim in ((_INK, 3.2), (_SKIN, 0)):
            for start, end, radius in _STROKES:
                for step in range(41):
                    pygame.draw.circle(
                        surface,
                        colour,
                        pygame.Vector2(start).lerp(end, step / 40) * unit,
                        (radius + rim) * unit,
                    )
        for x, top in ((43.5, 41), (57.3, 43), (70.5, 47)):
            pygame.draw.line(surface, _INK, (x * unit, top * unit), (x * unit, 55 * unit), round(1.8 * unit))

    return pygame.transform.flip(sprites.smooth((size, size), _INK, draw), mirrored, flipped)


class Hand(Widget):
    """Make it once, and lay it over a whole screen. It takes no taps: they reach what it points at."""

    def __init__(self, host: Host, step: Callable[[], NextStep | None]) -> None:
        super().__init__("hand")
        self._host, self._next_step = host, step
        # Where its fingertip is, while it shows.
        self.tip: Point | None = None
        self._words, self._steps, self._bounds = "", 0, Box()

    def place(self, box: Box) -> Iterator[Widget]:
        self._bounds = box.inset(-14)
        yield self

    def mount(self, paint: Painter) -> None:
        self._paint, self._outline = paint, Memo[Box]()
        self._follow()

    def tick(self) -> None:
        self._steps += 1
        self._follow()

    def _follow(self) -> None:
        step, before = self._next_step(), self.tip
        self.tip, self._words, self.box = None, "", Box()
        if step and self._host.hesitation >= step.patience:
            box = (
                self._host.box_of(step.target) if isinstance(step.target, str) else Box.around(step.target, 0)
            )
            # Off a button's middle, so that its picture stays in sight.
            self.tip, self._words = box and box.at(max(0.68, 1 - 36 / max(box.w, 1)), 0.66), step.words
        if self.tip and not (before and math.dist(before, self.tip) < _SIZE):
            self._steps = 0
        if self.tip:
            self.box = self._outline.get((self.tip, self._words), partial(self._lay_out, self.tip))

    def _lay_out(self, tip: Point) -> Box:
        (x, y), bounds, paint = tip, self._bounds, self._paint
        self._turns = mirrored, flipped = x + _SIZE - _TIP[0] > bounds.right, y + _SIZE > bounds.bottom
        self._hand = Box(
            x - (_SIZE - _TIP[0] if mirrored else _TIP[0]),
            y - (_SIZE - _TIP[1] if flipped else _TIP[1]),
            _SIZE,
            _SIZE,
        )
        boxes = [self._hand.inset(-16), Box.around(tip, 76)]
        if self._words:
            width = min(paint.text_width(self._words, _WORDS_SIZE, True) + 4, _WIDEST_WORDS)
            height = paint.paragraph_height(self._words, width, _WORDS_SIZE, True) + 18
            side = 1 if x < bounds.centre[0] - 60 else -1
            centre = (
                self._hand.centre[0] + side * (_SIZE + width + 30) / 2,
                self._hand.at(0, 0.3 if flipped else 0.7)[1],
            )
            self._bubble = Box.around(centre, width + 28, height).kept_in(bounds)
            boxes.append(self._bubble.inset(-3))
        left, top = min(box.x for box in boxes), min(box.y for box in boxes)
        return Box(left, top, max(box.right for box in boxes) - left, max(box.bottom for box in boxes) - top)

    def _phase(self) -> float:
        """Through one tap, from 0 to 1. After a few it holds still for a while, which costs no frames."""
        taps, within = divmod(self._steps // 2 * 2, _TAP_STEPS)
        is_tapping = taps in _FIRST_TAPS or taps % _LONG_WHILE < 2
        return within / _TAP_STEPS if is_tapping and not self._paint.calm else 0

    def look(self) -> Hashable:
        return self.tip and (self.tip, self._words, self._phase())

    def draw(self, paint: Painter) -> None:
        if not self.tip:
            return
        phase = self._phase()
        ripple = ease(phase * 1.6) if phase else 0.45
        for ink, stroke, more in ((_INK, 6, 1.5), (_SKIN, 3, 0)):
            paint.circle(self.tip, 10 + 24 * ripple + more, ink, stroke, round(min(1, 2.2 * (1 - ripple)), 1))
        lift = 6 * (1 - math.cos(2 * math.pi * phase)) * (-1 if self._turns[1] else 1)
        paint.stamp(_sprite(paint.px(_SIZE), *self._turns), self._hand.moved(0, lift).centre)
        if self._words:
            paint.rounded(self._bubble.inset(-2), _INK, 16)
            paint.rounded(self._bubble, _SKIN, 14)
            paint.paragraph(
                self._words, self._bubble.inset(14, 8), _WORDS_SIZE, _INK, True, "centre", middle=True
            )
