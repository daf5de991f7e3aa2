"""What floats over a room: help bubbles, brief notices and the focus ring."""

from collections.abc import Hashable

from game.scheduler import STEP
from game.ui.geometry import Box, ease
from game.ui.painter import Painter
from game.ui.widget import Widget

_PADDING = 13


class Bubble(Widget):
    """A few lines of text, hidden while there are none."""

    def __init__(self, widest: float) -> None:
        super().__init__()
        self.words, self._widest = "", widest

    def _measure(self, paint: Painter) -> tuple[float, float]:
        width = min(self._widest, paint.text_width(self.words) + 4)
        return width + 2 * _PADDING, paint.paragraph_height(self.words, width) + 2 * _PADDING - 4

    def explain(self, words: str, subject: Box, paint: Painter, window: Box) -> None:
        """Stand above the subject, or below it if there is no room, or else on it."""
        self.words = words
        if not words:
            self.box = Box()
            return
        width, height = self._measure(paint)
        x, y = subject.centre
        if subject.h < 200:
            above = subject.y - height / 2 - 8
            y = above if above > height / 2 + 8 else subject.bottom + height / 2 + 8
        self.box = Box.around((x, y), width, height).kept_in(window.inset(8))

    def look(self) -> Hashable:
        return self.words

    def draw(self, paint: Painter) -> None:
        paint.rounded(self.box, "text", 11)
        paint.paragraph(self.words, self.box.inset(_PADDING, _PADDING - 2), ink="background")


class Notice(Bubble):
    """A message that slides in under the room bar, and stays long enough to read."""

    def __init__(self) -> None:
        super().__init__(widest=520)
        self._age = 0.0

    def say(self, words: str) -> None:
        self._age = min(self._age, 0.25) if self.words else 0.0
        self.words = words[:600]

    def tick(self) -> None:
        self._age += STEP
        if self._age > 3 + len(self.words) / 14:
            self.words = ""

    def settle(self, paint: Painter, window: Box) -> None:
        self.box = Box()
        if self.words:
            width, height = self._measure(paint)
            self.box = Box(
                window.centre[0] - width / 2,
                56 + 20 * ease(1 if paint.calm else self._age / 0.25),
                width,
                height,
            )


class Ring(Widget):
    def surround(self, widget: Widget | None) -> None:
        self.box = widget.box.inset(-4) if widget else Box()

    def draw(self, paint: Painter) -> None:
        paint.rounded(self.box, "accent", 14, stroke=2.5)
