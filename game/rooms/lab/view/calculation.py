"""A written-out calculation to scroll through."""

from collections.abc import Callable, Hashable

import pygame

from game.common.model.memo import Memo
from game.rooms.lab.model.working import Calculation
from game.text.language import _, current_language
from game.ui.painter import Painter
from game.ui.scrolling import Scrolling
from game.ui.widget import pressed

_INDENT, _WIDEST_LABEL = 200, 290


class CalculationView(Scrolling):
    """`working` is asked again whenever `version` changes."""

    def __init__(
        self, name: str, version: Callable[[], Hashable], working: Callable[[], Calculation]
    ) -> None:
        help = _("Drag to scroll. Numbers have five digits, and ≈ marks a result where rounding shows.")
        super().__init__(name, help)
        self._version, self._make = version, working
        self._made: Memo[Calculation] = Memo()

    @property
    def working(self) -> Calculation:
        return self._made.get((self._version(), current_language()), self._make)

    def count(self) -> int:
        return len(self.working)

    def jump(self, direction: int) -> None:
        """To the next heading, or the one before."""
        beyond = [index for index in self.working.headings() if (index - self.top) * direction > 0]
        self.go_to(min(beyond, key=lambda index: abs(index - self.top), default=self.top))

    def look(self) -> Hashable:
        return self._version(), self.top

    def draw(self, paint: Painter) -> None:
        for index in self.rows:
            line, row = self.working[index], self.row_box(index)
            indent = min(paint.text_width(line.label, 12) + 4, _WIDEST_LABEL)
            label, text = row.inset(8, 0).cut_left(max(indent, _INDENT), 8)
            if line.kind == "heading":
                paint.rounded(row.inset(0, 1), "control", 6)
                paint.text(line.label, row.inset(8, 0), 15, bold=True)
            elif line.kind == "rule":
                paint.text(line.text, row.inset(8, 0), 14, "error")
            else:
                paint.clipped_text(line.label, label, 12, "quiet")
                size = next((s for s in (14, 13, 12, 11) if paint.text_width(line.text, s) < text.w - 2), 10)
                paint.clipped_text(line.text, text, size, "accent" if line.kind == "result" else "text")
        self.draw_bar(paint)

    def key(self, event: pygame.Event) -> bool:
        page = self.visible
        strides = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -page, pygame.K_PAGEDOWN: page}
        if not pressed(event, *strides):
            return False
        self.go_to(self.top + strides[event.key])
        return True
