"""The plane: point at it to feed that point through, and tap a corner to change its target."""

import math
from collections.abc import Hashable, Iterable, Iterator
from functools import partial

import numpy as np
import pygame

from game.common.view.axes import square_grid
from game.rooms.wiring.model.circuit import INPUTS, written
from game.rooms.wiring.model.hidden_space import HiddenSpace
from game.rooms.wiring.model.run import CORNERS
from game.rooms.wiring.model.selection import Selection
from game.rooms.wiring.model.wiring import Wiring
from game.rooms.wiring.view.handle import Handle
from game.rooms.wiring.view.picture import (
    OutputPicture,
    dividing_line,
    draw_corner,
    on_plane,
    on_screen,
    spot,
)
from game.text.language import _
from game.ui.geometry import Box, Point, between, ease
from game.ui.painter import Painter
from game.ui.theme import Ink
from game.ui.widget import ARROWS, Pointer, Widget, pressed
from nn import BIAS, Pass
from nn.arrays import Floats

_KEY_STRIDE = 0.1
_MORPH_STEPS = 40
_DASH, _TAG_WIDTH = (14, 0.5), 38
# Where a tag may stand, best first: along a neuron's line, and around a corner.
_TAG_SHARES = 0.5, 0.35, 0.65, 0.2, 0.8, 0.05, 0.95
_TAG_OFFSETS = np.array([(32, 24), (42, 0), (0, 39), (-32, 24), (32, -24), (-42, 0), (0, -39), (-32, -24)])
# Lines across the square of the inputs, both ways. The hidden layer bends them.
_THREADS = square_grid(5, 17)


class _Corner(Handle):
    def __init__(self, model: Wiring, index: int) -> None:
        help = _("Tap to change what the output should be here: gold for 0, blue for 1. Ringed means wrong.")
        super().__init__(f"corner.{index}", help, partial(model.flip_target, index))
        self._feed = partial(model.feed, *CORNERS[index])

    def attend(self) -> None:
        self._feed()


class Plane(Widget):
    """Make it once: it remembers how far the corners have slid into the hidden space."""

    interactive = opaque = True
    explains_on_hover = False

    def __init__(self, model: Wiring, selection: Selection) -> None:
        super().__init__(name="plane", help=self._help)
        self._model, self._selection = model, selection
        self._picture = OutputPicture(cells=80)
        self._morphed = 0

    def with_corners(self, box: Box) -> Iterator[Widget]:
        yield self.at(box)
        for index, corner in enumerate(() if self._selection.hidden_space else CORNERS):
            yield _Corner(self._model, index).at(Box.around(spot(box, corner), 48))

    def _help(self) -> str:
        if self._selection.hidden_space:
            return _(
                "Each corner stands at the values that the hidden neurons give it. The output sees only "
                "these, and parts them with one straight line."
            )
        return _(
            "The output for every pair of inputs: gold for 0, blue for 1. At the white line it is 0.5, "
            "and so is a hidden neuron at its dashed line. Point anywhere to feed that point through."
        )

    def tick(self) -> None:
        self._morphed = min(self._morphed + 1, _MORPH_STEPS) if self._selection.hidden_space else 0

    def look(self) -> Hashable:
        model, selection = self._model, self._selection
        return (
            model.version,
            model.running,
            model.point,
            selection.picked,
            selection.hidden_space,
            self._morphed,
        )

    def draw(self, paint: Painter) -> None:
        if self._selection.hidden_space:
            self._draw_hidden_space(paint)
        else:
            self._draw_inputs(paint)
        paint.round_off(self.box, "background", 14)

    def _draw_inputs(self, paint: Painter) -> None:
        model, circuit = self._model, self._model.circuit
        self._picture.draw(paint, self.box, model.run, moves=model.running)
        self._draw_axes(paint, *map(written, INPUTS))
        axis_names = self.box.at(0.5, 1), self.box.at(0.05, 0.05)
        taken = [*(spot(self.box, corner) for corner in CORNERS), *axis_names]
        tags: dict[str, Point] = {}
        first = circuit.network.layers[0]
        for row, neuron in enumerate(circuit.hidden):
            if (ends := dividing_line(first[row, 0], first[row, 1], first[row, BIAS])) is not None:
                start, end = on_screen(self.box, ends).tolist()[:2]
                lit = neuron == self._selection.picked
                paint.line(start, end, "text" if lit else "quiet", 2.6 if lit else 1.2, _DASH)
                along = (between(start, end, share) for share in _TAG_SHARES)
                tags[neuron] = self._free_place(along, [*taken, *tags.values()])
        for neuron, centre in tags.items():
            lit = neuron == self._selection.picked
            fill: Ink = "text" if lit else "background"
            paint.tag(written(neuron), centre, fill, "background" if lit else "text")
        self._draw_dots(paint, np.array(CORNERS), np.array(model.point))

    def _draw_hidden_space(self, paint: Painter) -> None:
        model = self._model
        space, moved = HiddenSpace(model.circuit), ease(self._morphed / _MORPH_STEPS)

        def places(run: Pass) -> Floats:
            slid: Floats = run.inputs.T * (1 - moved) + space.places(run.values[1]) * moved
            return slid

        self._picture.draw(paint, self.box, model.run, space, model.running)
        self._draw_axes(paint, *map(_axis_name, space.axes))
        threads = model.circuit.trace(_THREADS.reshape(-1, 2))
        for thread in on_screen(self.box, places(threads)).reshape(_THREADS.shape):
            paint.curve(thread, "quiet", 0.8)
        corners = places(model.run.corners)
        self._draw_corner_tags(paint, on_screen(self.box, corners))
        self._draw_dots(paint, corners, places(model.probe)[0])

    def _draw_corner_tags(self, paint: Painter, centres: Floats) -> None:
        """Corners can land on one another, so a short line ties each to its tag."""
        taken: list[Point] = centres.tolist()
        for (x1, x2), centre in zip(CORNERS, centres, strict=True):
            around = centre + _TAG_OFFSETS * (2 * x1 - 1, 1 - 2 * x2)
            taken.append(self._free_place(around.tolist(), taken))
            paint.line(tuple(centre), taken[-1], "background", 2)
            paint.tag(f"{x1}, {x2}", taken[-1], "background")

    def _draw_axes(self, paint: Painter, across: str, up: str) -> None:
        box = self.box
        for value in (0, 1):
            x, y = spot(box, (value, value))
            paint.label(str(value), (x, box.bottom - 13), 14)
            if up:
                paint.label(str(value), (box.x + 12, y), 14)
        below = Box(box.x + 76, box.bottom - 24, box.w - 152, 22)
        paint.text(f"{across} →", below, 14, bold=True, align="centre")
        if up:
            paint.text(f"↑ {up}", Box(box.x + 8, box.y + 5, box.w / 2, 22), 14, bold=True)

    def _free_place(self, choices: Iterable[Point], taken: list[Point]) -> Point:
        """A place for a tag: the first with room enough, or else the one with the most."""
        bounds, rooms = self.box.inset(4), {}
        for choice in choices:
            place = Box.around(choice, _TAG_WIDTH, 20).kept_in(bounds).centre
            rooms[place] = min(math.dist(place, other) for other in taken)
            if rooms[place] >= _TAG_WIDTH:
                break
        return max(rooms, key=rooms.__getitem__)

    def _draw_dots(self, paint: Painter, corners: Floats, point: Floats) -> None:
        run = self._model.run
        centres = on_screen(self.box, corners).tolist()
        for centre, target, right in zip(centres, run.targets, run.right, strict=True):
            draw_corner(paint, centre, target, right, 12)
        centre = on_screen(self.box, point).tolist()
        paint.circle(centre, 6, "background")
        paint.circle(centre, 4, "text")

    def hover(self, pos: Point | None) -> None:
        if pos and not self._selection.hidden_space:
            self._model.feed(*on_plane(self.box, pos))

    def press(self, pointer: Pointer) -> None:
        model = self._model
        if not self._selection.hidden_space:
            model.feed(*on_plane(self.box, pointer.pos))
            return
        corners = HiddenSpace(model.circuit).places(model.run.corners.values[1])
        model.feed(*CORNERS[np.hypot(*(on_screen(self.box, corners) - pointer.pos).T).argmin()])

    drag = press

    def key(self, event: pygame.Event) -> bool:
        if not pressed(event, *ARROWS):
            return False
        (x1, x2), (dx, dy) = self._model.point, ARROWS[event.key]
        self._model.feed(x1 + dx * _KEY_STRIDE, x2 - dy * _KEY_STRIDE)
        return True


def _axis_name(neurons: tuple[str, ...]) -> str:
    if len(neurons) < 2:
        return "".join(map(written, neurons))
    return _("mix of {one} and {other}").format(one=written(neurons[0]), other=written(neurons[1]))
