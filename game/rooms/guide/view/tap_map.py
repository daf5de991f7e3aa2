"""A picture of a plane on which a place is chosen: by a tap, or with the arrow keys and Enter."""

from collections.abc import Callable

from game.common.view.drawing_pad import DrawingPad
from game.common.view.heatmap import to_plane
from game.ui.geometry import Point
from game.ui.widget import Live


class TapMap(DrawingPad):
    """`choose` gets a place from −1 to 1 each way."""

    margin, stride, first_cursor = 0.025, (0.05, 0.05), (0.525, 0.475)

    def __init__(self, name: str, help: Live[str], choose: Callable[[Point], object]) -> None:
        super().__init__(name, help)
        self._choose = choose

    def pen_down(self, place: Point) -> None:
        self._choose(to_plane(self.area, self.area.at(*place)))
