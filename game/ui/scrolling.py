"""A long list of equal rows that scrolls by finger, wheel, key or its bar."""

from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from game.ui.widget import Pointer, Widget

_BAR, _SLOP = 30, 8


class Scrolling(Widget):
    interactive = True
    explains_on_hover = False
    pitch: float = 24

    def __init__(self, name: str, help: str) -> None:
        super().__init__(name=name, help=help)
        self._top = 0
        self._grip: tuple[Point, int] | None = None
        self._dragged = False

    def count(self) -> int:
        raise NotImplementedError

    def tap(self, pos: Point) -> None: ...

    @property
    def rows_box(self) -> Box:
        return self.box.cut_right(_BAR)[1]

    @property
    def visible(self) -> int:
        return max(1, int(self.rows_box.h / self.pitch))

    @property
    def top(self) -> int:
        return max(0, min(self._top, self.count() - self.visible))

    @property
    def rows(self) -> range:
        """Those in sight."""
        return range(self.top, min(self.top + self.visible, self.count()))

    def row_box(self, row: int) -> Box:
        area = self.rows_box
        return Box(area.x, area.y + (row - self.top) * self.pitch, area.w, self.pitch)

    def go_to(self, top: int) -> None:
        self._top = max(0, top)

    def draw_bar(self, paint: Painter) -> None:
        if (hidden := self.count() - self.visible) > 0:
            track = Box(self.box.right - _BAR / 2 - 4, self.rows_box.y, 8, self.rows_box.h)
            length = max(36, track.h * self.visible / self.count())
            paint.rounded(track, "control", 4)
            knob = track._replace(h=length).moved(0, (track.h - length) * self.top / hidden)
            paint.rounded(knob, "quiet", 4)

    def scroll(self, lines: float) -> None:
        self.go_to(self.top + round(3 * lines))

    def press(self, pointer: Pointer) -> None:
        self._grip, self._dragged = (pointer.pos, self.top), False
        self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        if not self._grip:
            return
        (x, y), top = self._grip
        if x >= self.rows_box.right:
            share = (pointer.pos[1] - self.rows_box.y - 18) / (self.rows_box.h - 36)
            self._dragged = True
            self.go_to(round(share * (self.count() - self.visible)))
        elif self._dragged or abs(pointer.pos[1] - y) > _SLOP:
            self._dragged = True
            self.go_to(top - round((pointer.pos[1] - y) / self.pitch))

    def release(self, pointer: Pointer) -> None:
        if self._grip and not self._dragged and self.box.holds(pointer.pos):
            self.tap(pointer.pos)
        self._grip = None

    def cancel(self) -> None:
        self._grip = None
