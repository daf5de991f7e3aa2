"""The pad to draw on."""

from collections.abc import Callable, Hashable

import numpy as np

from game.common.model.paths import evenly
from game.common.view.drawing_pad import DrawingPad
from game.rooms.doodles.model.doodles import Doodles
from game.rooms.doodles.model.drawing import Doodle
from game.rooms.doodles.view.canvas import PEN, InkCanvas
from game.rooms.doodles.view.pictures import colour_of
from game.text.language import _
from game.ui.geometry import Point
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.theme import Ink, paper

# In widths of the pad. The rubber misses no line on its way.
_RUBBER_STEP = 0.04


class DoodlePad(DrawingPad):
    """Make it once. `guide` gives a drawing to trace."""

    opaque, margin = True, PEN

    def __init__(self, host: Host, model: Doodles, guide: Callable[[], Doodle | None]) -> None:
        super().__init__("pad", lambda: _("Draw here. Violet shows the parts that its answer comes from."))
        self._host, self._model, self._guide, self._canvas = host, model, guide, InkCanvas()
        self.is_erasing = False

    def look(self) -> Hashable:
        model = self._model
        return (
            model.pad,
            model.owner,
            model.is_editing,
            model.clues is None,
            self._guide(),
            super().look(),
        )

    def draw(self, paint: Painter) -> None:
        model, owner = self._model, self._model.owner
        ink: Ink = (
            paper().mix("text", colour_of(owner.number), 0.8) if owner and not model.is_editing else "text"
        )
        self._canvas.draw(paint, self.box, model.pad, model.clues, self._guide(), ink)
        paint.round_off(self.box, "background", 18)
        if owner:
            paint.rounded(self.box, colour_of(owner.number), 18, stroke=8)
        self.draw_cursor(paint, paper()["quiet"])

    def _apply(self, place: Point) -> None:
        model, before = self._model, self._model.pad
        if not model.is_drawing:
            # With nothing to rub out, whoever touches the pad wants to draw.
            self.is_erasing &= model.can_erase
        (model.erase if self.is_erasing else model.draw)(place)
        if self.is_erasing and model.pad is not before:
            self._host.speaker.play("whoosh")

    def pen_down(self, place: Point) -> None:
        self._model.lift()
        self._host.speaker.play("tap")
        self._apply(place)

    def pen_move(self, start: Point, end: Point) -> None:
        path = np.array([start, end])
        # A key may have emptied the pad in the middle of a stroke.
        for x, y in (evenly(path, _RUBBER_STEP) if self.is_erasing else path)[
            self._model.is_drawing :
        ].tolist():
            self._apply((x, y))

    def pen_up(self) -> None:
        self._model.lift()
