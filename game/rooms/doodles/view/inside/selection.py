"""Which filter and which place are being looked at, and a widget that shows a grid of numbers."""

from collections.abc import Callable, Hashable

import numpy as np
import pygame

from game.rooms.doodles.model.doodles import Doodles
from game.rooms.doodles.model.guess import COVER
from game.rooms.doodles.model.preprocessing import SIDE
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.widget import ARROWS, Pointer, Widget, pressed
from nn import Convolution, Pass, Pooling, as_maps
from nn.arrays import Floats

Place = tuple[int, int]
_TITLE = 22


def _peak(values: Floats) -> Place:
    row, column = np.unravel_index(values.argmax(), values.shape)
    return int(row), int(column)


def cover_around(place: Place) -> Place:
    row, column = (min(max(at - COVER // 2, 0), SIDE - COVER) for at in place)
    return row, column


class FilterSelection:
    """`depth` counts the layers of filters. The place is a row and a column of the first layer's sums."""

    def __init__(self, model: Doodles) -> None:
        self.model, self.depth, self._filter = model, 0, 0
        self.place: Place = (4, 10)
        self.is_sliding = True
        # Until the user moves it, the cover lies on the strongest clue.
        self.moved_cover: Place | None = None

    @property
    def version(self) -> Hashable:
        return self.model.eyes_version

    @property
    def run(self) -> Pass:
        run = self.model.run
        assert run
        return run

    def layer(self, depth: int = 0) -> Convolution:
        return [each for each in self.model.classifier.network.layers if isinstance(each, Convolution)][depth]

    def filter(self, depth: int = 0) -> int:
        return self._filter % self.layer(depth).after.channels

    def choose(self, filter: int) -> None:
        self._filter = filter

    def index(self, depth: int) -> int:
        return self.model.classifier.network.layers.index(self.layer(depth))

    @property
    def pixels(self) -> Floats:
        return self.run.inputs.reshape(SIDE, SIDE)

    def sums(self, depth: int = 0) -> Floats:
        """By filter, row and column."""
        return as_maps(self.run.sums[self.index(depth)], self.layer(depth).after)[..., 0]

    @property
    def pooled(self) -> Floats:
        pooling = self.model.classifier.network.layers[1]
        assert isinstance(pooling, Pooling)
        return as_maps(self.run.values[2], pooling.after)[self.filter(), ..., 0]

    @property
    def pooled_place(self) -> Place:
        """Until the user picks one, it is where the filter answers most: blank paper has nothing to pool."""
        row, column = _peak(self.sums()[self.filter()]) if self.is_sliding else self.place
        return row // 2, column // 2

    @property
    def cover(self) -> Place:
        clues = self.model.clues
        return self.moved_cover or cover_around(_peak(self.pixels if clues is None else clues))

    def stop_at(self, place: Place) -> None:
        last = self.layer().after.rows - 1
        self.place, self.is_sliding = (min(max(place[0], 0), last), min(max(place[1], 0), last)), False


class GridView(Widget):
    """A square picture under a title. With `point`, a tap or an arrow key picks a cell: that is
    the cells to a side, the present place, and what to do with a new one."""

    explains_on_hover = False

    def __init__(
        self,
        name: str,
        title: Callable[[], str],
        state: Callable[[], Hashable],
        picture: Callable[[Painter, Box], object],
        help: str,
        point: tuple[int, Callable[[], Place], Callable[[Place], object]] | None = None,
    ) -> None:
        super().__init__(name, help)
        self._title, self._state, self._picture, self._point = title, state, picture, point
        self.interactive = point is not None

    @property
    def square(self) -> Box:
        rest = self.box.cut_top(_TITLE)[1]
        return rest.square()._replace(y=rest.y)

    def look(self) -> Hashable:
        return self._title(), self._state()

    def draw(self, paint: Painter) -> None:
        paint.text(self._title(), self.box.cut_top(_TITLE - 3)[0], 14, "quiet", align="centre")
        self._picture(paint, self.square)

    def press(self, pointer: Pointer) -> None:
        if self._point:
            (side, _now, pick), box, (x, y) = self._point, self.square, pointer.pos
            row, column = (
                min(max(int(share * side), 0), side - 1)
                for share in ((y - box.y) / box.h, (x - box.x) / box.w)
            )
            pick((row, column))

    drag = press

    def key(self, event: pygame.Event) -> bool:
        if not (self._point and pressed(event, *ARROWS)):
            return False
        (side, now, pick), (dx, dy) = self._point, ARROWS[event.key]
        pick(((now()[0] + dy) % side, (now()[1] + dx) % side))
        return True
