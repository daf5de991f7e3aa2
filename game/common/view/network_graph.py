"""The living network: edges by sign and size, and neurons that show their value or what they respond to."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle, islice

import numpy as np
import pygame

from game.common.view.edges import MOST_EDGES, draw_edges, sign_ink, strengths
from game.common.view.graph_layout import GraphLayout, Spot
from game.common.view.markers import stamp_all
from game.common.view.neuron_pictures import NeuronPictures, centred
from game.ui import sprites
from game.ui.geometry import Box, Point
from game.ui.painter import Painter, in_pixels
from game.ui.theme import RGB, Ink, Role, Theme
from game.ui.widget import ARROWS, ENTER, Pointer, Widget, pressed
from nn import BIAS, Network, Pass
from nn.arrays import Floats

# A neuron of this size has room for its bias, and for a ring around its picture.
_ROOMY = 17


@dataclass(frozen=True)
class GraphScene:
    """What to show. `version` changes whenever anything here does.

    With `pictures` the neurons are squares that hold them, and otherwise circles. `signal` is a pass
    whose first sample lights the neurons and, with `flow`, the edges; `place` is where it came from.
    `outputs` chooses which of those are shown, in a graph that takes no taps and has no signal.
    Outputs with `output_inks` glow in those, from dark at 0 to bright at 1.
    """

    network: Network
    version: Hashable
    pictures: NeuronPictures | None = None
    signal: Pass | None = None
    flow: bool = False
    place: Point | None = None
    pinned: Spot | None = None
    input_names: Sequence[str] = ()
    outputs: Sequence[int] | None = None
    output_inks: Sequence[RGB] = ()

    def shown(self, column: int) -> list[int]:
        if self.outputs and column == len(self.network.layers):
            return list(self.outputs)
        return list(range(self.network.sizes[column]))


@lru_cache(maxsize=16)
def _still_parts(
    layout: GraphLayout, index: int, is_bare: bool, scale: float, theme: Theme
) -> tuple[pygame.Surface, tuple[int, int]]:
    """A picture and its place: the lines that lead between staggered neurons, and bare neurons."""
    column = layout.columns[index]
    left, top = int(column.left * scale) - 2, int((column.centres[0, 1] - column.size / 2) * scale) - 2
    centres = column.centres * scale - (left, top)
    size = (column.right - column.left) * scale + 6, centres[-1, 1] + column.size / 2 * scale + 4
    paint = Painter(pygame.Surface(size, pygame.SRCALPHA), scale, theme)
    if column.right - column.left > column.size + 0.5:
        stub = paint.rect(Box(column.left, 0, column.right - column.left, 1))
        for y in (centres[:, 1] - scale / 2).round().tolist():
            paint.surface.fill(theme["rule"], (stub.x - left, y, stub.w, max(stub.h, 1)))
    for colour, rim in ((theme["control"], 0), (theme["quiet"], paint.px(1.3))) if is_bare else ():
        stamp_all(paint.surface, sprites.disc(paint.px(column.size / 2), colour, rim, 1.0), centres)
    return paint.surface, (left, top)


@lru_cache(maxsize=16)
def _bias_places(layout: GraphLayout, index: int, scale: float) -> list[pygame.Rect]:
    return [in_pixels(layout.bias(index, neuron), scale) for neuron in range(layout.sizes[index])]


@lru_cache(maxsize=256)
def _bias_tab(ink: Role, level: float, size: tuple[int, int], scale: float, theme: Theme) -> pygame.Surface:
    """`level` is its strength, from 0 to 8. A negative one is hollow."""
    paint = Painter(pygame.Surface(size, pygame.SRCALPHA), scale, theme)
    box, colour = Box(0, 0, size[0] / scale, size[1] / scale), theme.mix("rule", ink, level / 8)
    paint.rounded(box, "panel" if ink == "negative" else colour, 2)
    if ink == "negative":
        paint.rounded(box, colour, 2, stroke=1.3)
    return paint.surface


@lru_cache(maxsize=256)
def _lamp(
    colour: RGB, level: float, size: float, has_picture: bool, scale: float, theme: Theme
) -> pygame.Surface:
    """What shows a neuron's value: all of a round one, a ring around a picture, or a dot on a tiny one."""
    side, ink = round((size + 2) * scale), theme.mix("control", colour, level)
    paint = Painter(pygame.Surface((side, side), pygame.SRCALPHA), scale, theme)
    box = Box(0, 0, side / scale, side / scale)
    if not has_picture:
        paint.circle(box.centre, size / 2, ink)
        paint.circle(box.centre, size / 2, "quiet", stroke=1.3)
    elif size < _ROOMY:
        paint.circle(box.centre, size * 0.36, ink)
    else:
        paint.rounded(box, ink, size * 0.2 + 1, stroke=2.2)
    return paint.surface


class NetworkGraph(Widget):
    """It stands on a panel. `tap` gets the part that was tapped, or None for a tap beside the network."""

    explains_on_hover = False
    most_edges = MOST_EDGES

    def __init__(
        self,
        name: str,
        scene: Callable[[], GraphScene],
        help: str,
        tap: Callable[[Spot | None], object] | None = None,
        largest: float = 40,
    ) -> None:
        super().__init__(name=name, help=help)
        self._scene, self._tap, self._largest = scene, tap, largest
        self.interactive = tap is not None
        self._layout = GraphLayout(Box(0, 0, 1, 1), (1, 1))
        self._pointed: Spot | None = None

    @property
    def layout(self) -> GraphLayout:
        box, scene = self.box.inset(5), self._scene()
        sizes = (*scene.network.sizes[:-1], len(scene.outputs or ()) or scene.network.sizes[-1])
        if (box, sizes) != (self._layout.box, self._layout.sizes):
            self._layout, self._pointed = GraphLayout(box, sizes, self._largest), None
        return self._layout

    def look(self) -> Hashable:
        scene = self._scene()
        return scene.version, scene.place, scene.pinned, scene.flow, self._pointed

    def draw(self, paint: Painter) -> None:
        scene, layout = self._scene(), self.layout
        draw_edges(paint, layout, self._amounts(scene), self.most_edges)
        marks: list[tuple[Spot | None, Ink]] = [(self._pointed, "quiet"), (scene.pinned, "text")]
        for spot, ink in marks:
            if spot and spot.source not in (None, BIAS):
                self._mark_edge(paint, scene, spot, ink)
        if scene.pictures:
            inner = layout.columns[1:-1] or layout.columns
            busiest = max(inner, key=lambda column: len(column.centres))
            scene.pictures.update(scene.version, paint.px(busiest.size))
        for column in range(len(layout.sizes)):
            self._draw_column(paint, scene, column)
        for spot, ink in marks:
            if spot:
                radius = layout.columns[spot.column].size * (0.2 if scene.pictures else 0.5) + 3
                paint.rounded(layout.neuron(spot.column, spot.neuron).inset(-3), ink, radius, stroke=2)
            if spot and spot.source == BIAS:
                paint.rounded(layout.bias(spot.column, spot.neuron).inset(-2), ink, 4, stroke=2)

    def _amounts(self, scene: GraphScene) -> list[Floats]:
        weights = [layer.weights for layer in scene.network.layers]
        if scene.outputs:
            weights[-1] = weights[-1][list(scene.outputs)]
        if not (scene.signal and scene.flow):
            return weights
        return [matrix * values[:, 0] for matrix, values in zip(weights, scene.signal.values, strict=False)]

    def _mark_edge(self, paint: Painter, scene: GraphScene, spot: Spot, ink: Ink) -> None:
        weight = scene.network.layers[spot.column - 1][spot.neuron, spot.source or 0]
        paint.line(*self.layout.edge(spot), ink, 5.5)
        paint.line(*self.layout.edge(spot), sign_ink(weight or 1), 2.5)

    def _draw_column(self, paint: Painter, scene: GraphScene, index: int) -> None:
        layout, theme = self._layout, paint.theme
        column, size = layout.columns[index], paint.px(layout.columns[index].size)
        corners = (column.centres * paint.scale - size / 2).round().astype(int).tolist()
        lit = centred(scene.network, index, scene.signal.values[index][:, 0]) if scene.signal else None
        is_bare = lit is None and not scene.pictures and index < len(scene.network.layers)
        if is_bare or column.right - column.left > column.size + 0.5:
            paint.surface.blit(*_still_parts(layout, index, is_bare, paint.scale, theme))
        if scene.pictures:
            frame = sprites.frame(size + 2, theme["rule"])
            paint.surface.fblits([(frame, (x - 1, y - 1)) for x, y in corners])
            strip = scene.pictures.column(index, size, theme)
            places = zip(scene.shown(index), corners, strict=True)
            paint.surface.blits([(strip, corner, (0, k * size, size, size)) for k, corner in places])
        if not is_bare and (lit is not None or not scene.pictures):
            self._light(paint, scene, index, np.zeros(len(corners)) if lit is None else np.clip(lit, -1, 1))
        if index and column.size >= _ROOMY:
            biases = scene.network.layers[index - 1].biases[scene.shown(index)]
            tabs = zip(
                map(sign_ink, biases.tolist()),
                (strengths(biases) ** 0.6 * 8).round().tolist(),
                _bias_places(layout, index, paint.scale),
                strict=True,
            )
            paint.surface.fblits(
                [(_bias_tab(ink, level, rect.size, paint.scale, theme), rect) for ink, level, rect in tabs]
            )
        for neuron, name in enumerate(() if index else scene.input_names):
            tile = layout.neuron(0, neuron)
            paint.text(name, tile.inset(-4, 0), min(14, tile.w * 0.42), bold=True, align="centre")

    def _light(self, paint: Painter, scene: GraphScene, index: int, values: Floats) -> None:
        """Each neuron of a column wears the colour of its value, from −1 to 1."""
        column, theme, network = self._layout.columns[index], paint.theme, scene.network
        levels = (values * 8).round() / 8
        colours = [theme.classes[is_positive] for is_positive in (levels > 0).tolist()]
        if index == len(network.layers) and (scene.output_inks or network.output.name == "softmax"):
            colours, levels = (
                list(islice(cycle(scene.output_inks or theme.classes), len(levels))),
                (levels + 1) / 2,
            )
        look = column.size, bool(scene.pictures), paint.scale, theme
        lamps = [_lamp(*lit, *look) for lit in zip(colours, np.abs(levels).tolist(), strict=True)]
        centres = column.centres * paint.scale
        paint.surface.fblits(zip(lamps, (centres - lamps[0].width / 2).round().tolist(), strict=True))
        if scene.pictures and scene.place and column.size >= _ROOMY:
            offset = np.multiply(scene.place, (1, -1)) * (column.size / 2 - 2) * paint.scale
            stamp_all(paint.surface, sprites.disc(paint.px(2), theme["text"], 0, 1.0), centres + offset)

    def _pick(self, pos: Point) -> Spot | None:
        return self.layout.pick(pos, [strengths(matrix) for matrix in self._amounts(self._scene())])

    def hover(self, pos: Point | None) -> None:
        self._pointed = self._pick(pos) if pos and self._tap else None

    def press(self, pointer: Pointer) -> None:
        if self._tap:
            self._tap(self._pick(pointer.pos))

    def focus(self, focused: bool) -> None:
        super().focus(focused)
        if not focused:
            self._pointed = None

    def key(self, event: pygame.Event) -> bool:
        """Arrows walk from neuron to neuron, and Enter taps."""
        if not self._tap or not pressed(event, *ARROWS, *ENTER):
            return False
        sizes = self.layout.sizes
        if self._pointed:
            across, down = ARROWS.get(event.key, (0, 0))
            column = min(max(self._pointed.column + across, 0), len(sizes) - 1)
            self._pointed = Spot(column, min(max(self._pointed.neuron + down, 0), sizes[column] - 1))
        else:
            self._pointed = Spot(1, 0)
        if event.key in ENTER:
            self._tap(self._pointed)
        return True
