"""The brain, live: senses that can be muted, the weights, and the outputs against their 0.5 line."""

import math
from collections.abc import Hashable
from functools import partial

from game.common.view.graph_layout import Spot
from game.common.view.network_graph import GraphScene, NetworkGraph
from game.common.view.printing import as_one_picture
from game.rooms.dino.model.actions import OUTPUTS
from game.rooms.dino.model.senses import SENSES, shares
from game.rooms.dino.model.snapshot import BrainSnapshot
from game.rooms.dino.model.trainer import DinoTrainer
from game.text.language import _
from game.text.numbers import fixed
from game.ui.controls import Button
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Node, Overlay, Row
from game.ui.painter import Painter
from game.ui.widget import Drawing, Label, card
from nn.arrays import Floats

_ROWS = 6


class _SenseButton(Button):
    def __init__(self, index: int, model: DinoTrainer, snapshot: BrainSnapshot) -> None:
        sense = SENSES[index]
        help = _(sense.help) + "\n" + _("Tap to mute this sense, and again to bring it back.")
        toggle = partial(model.toggle_sense, sense.name)
        super().__init__(f"sense.{sense.name}", _(sense.title), toggle, help, style="sunken")
        self._index, self._model, self._snapshot = index, model, snapshot

    def _share(self) -> float | None:
        mask = self._model.dino.mask[self._index]
        return round(float(shares(self._snapshot.run.inputs[:, 0])[self._index]), 2) if mask else None

    def look(self) -> Hashable:
        return super().look(), self._share()

    def draw(self, paint: Painter) -> None:
        self.draw_face(paint)
        share = self._share()
        words, bar = self.box.inset(8 if self.box.w > 100 else 3, 6).cut_top(20, 2)
        paint.bar(bar._replace(h=6), share or 0, "slider", 0 if share is None else 6)
        if share is None:
            sign, words = words.cut_right(16)
            paint.text("∅", sign, 17, "negative", bold=True, align="right")

        paint.text(
            _(SENSES[self._index].title),
            words,
            15 if self.box.w > 100 else 13,
            "quiet" if share is None else "text",
        )


def _draw_output(title: str, paint: Painter, box: Box, state: tuple[float, bool]) -> None:
    value, acts = state
    words, rest = box.cut_top(20, 6)
    number, name = words.cut_right(34)
    paint.text(title, name, 16, "accent" if acts else "quiet", bold=True)
    paint.text(fixed(value), number, 14, "text" if acts else "quiet", align="right")
    bar = rest._replace(h=8)
    paint.bar(bar, value, "accent" if acts else "quiet", 8)
    paint.fill(Box.around(bar.centre, 2, 16), "text")
    paint.label(fixed(0.5, 1), (bar.centre[0], bar.bottom + 12), 11, "quiet")


class _BoldGraph(NetworkGraph):
    """A newborn's weights are small, and would hardly show on the usual scale."""

    def _amounts(self, scene: GraphScene) -> list[Floats]:
        return [3 * weights for weights in super()._amounts(scene)]

    def _light(self, paint: Painter, scene: GraphScene, index: int, values: Floats) -> None:
        """An output glows in the colour of its bar when it acts, and is dark when it does not."""
        is_output = index == len(scene.network.layers)
        super()._light(paint, scene, index, -values.clip(0) if is_output else values)


class BrainPanel:
    def __init__(self, model: DinoTrainer) -> None:
        self._model, self._snapshot = model, BrainSnapshot(model, every=3)
        help = _("Green, solid weights push a neuron up. Red, dashed ones push it down. Bolder is stronger.")
        self._graph = _BoldGraph("brain", self._scene, help, self._tap, largest=FINGER / 1.5)

    def _scene(self) -> GraphScene:
        run = self._snapshot.run
        return GraphScene(run.network, self._snapshot.moment, signal=run)

    def _tap(self, spot: Spot | None) -> None:
        if spot and spot.column == 0:
            self._model.toggle_sense(SENSES[spot.neuron].name)

    def _output(self, index: int) -> tuple[float, bool]:
        run = self._snapshot.run
        return round(float(run.outputs[index, 0]), 2), bool(run.sums[-1][index, 0] > 0)

    def layout(self) -> Node:
        def output(index: int, title: str, help: str) -> Node:
            return Drawing(
                partial(self._output, index), partial(_draw_output, title), f"output.{index}", help
            )

        inputs, *_hidden, outputs_count = self._model.dino.brain.sizes
        buttons = [_SenseButton(k, self._model, self._snapshot) for k in range(inputs)]
        # More senses than fit in one column stand in two, staggered, each still level with its neuron.
        lanes, spare = (1, 0.0) if inputs <= _ROWS else (2, FINGER - (_ROWS - 1) * FINGER / (inputs - 1))

        def place(index: int, box: Box) -> Box:
            lane = box.columns(lanes, 2)[index % lanes]
            return lane._replace(y=box.y + index * (box.h - FINGER) / (inputs - 1), h=FINGER)

        senses = Overlay(*(button.fitted(partial(place, k)) for k, button in enumerate(buttons)))
        outputs = Column(
            *(output(k, _(title), _(help)) for k, (title, help) in enumerate(OUTPUTS[:outputs_count])), gap=6
        ).fitted(lambda box: Box.around(box.moved(-2, 2).centre, box.w - 10, 59 * outputs_count))
        graph = self._graph.inset(0, spare / 2 if spare else -5)
        body = Row(senses.wide(112 if lanes == 1 else 196, 0), graph, outputs.wide(102), gap=2)
        hint = Label(_("Tap a sense to mute it."), 13, "quiet", align="right").share(1.1).only_with(senses)
        top = (
            Row(Label(_("The dino’s brain"), 16, bold=True), hint)
            .fitted(lambda box: box.moved(0, 3))
            .inset(8, 0)
        )
        return card(Column(top.tall(30), as_one_picture(body).at_most(math.inf, _ROWS * FINGER), gap=0), 8, 4)
