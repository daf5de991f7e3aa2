"""The brain, live: senses that can be muted, the weights, and the two outputs against their 0.5 line."""

from collections.abc import Hashable, Iterator
from functools import partial

from game.dino.glimpse import Glimpse
from game.dino.model import DinoTrainer
from game.dino.senses import SENSES, shares
from game.language import _
from game.numbers import fixed
from game.ui.controls import Button
from game.ui.geometry import FINGER, Box
from game.ui.painter import Painter
from game.ui.widget import Drawing, Label, Panel, Widget
from game.views.graph_layout import Spot
from game.views.network_graph import GraphScene, NetworkGraph
from nn.arrays import Floats


class _SenseButton(Button):
    def __init__(self, box: Box, index: int, model: DinoTrainer, glimpse: Glimpse) -> None:
        sense = SENSES[index]
        help = _(sense.help) + "\n" + _("Tap to mute this sense, and again to bring it back.")
        toggle = partial(model.toggle_sense, sense.name)
        super().__init__(f"sense.{sense.name}", box, _(sense.title), toggle, help, style="sunken")
        self._index, self._model, self._glimpse = index, model, glimpse

    def _share(self) -> float | None:
        awake = self._model.pupil.awake[self._index]
        return round(float(shares(self._glimpse.run.inputs[:, 0])[self._index]), 2) if awake else None

    def look(self) -> Hashable:
        return super().look(), self._share()

    def draw(self, paint: Painter) -> None:
        self.draw_face(paint)
        share = self._share()
        words, bar = self.box.inset(8, 6).cut_top(20, 2)
        bar = bar._replace(h=6)
        paint.rounded(bar, "control", 3)
        if share is None:
            sign, words = words.cut_right(16)
            paint.text("∅", sign, 17, "negative", bold=True, align="right")
        else:
            paint.rounded(bar._replace(w=max(bar.w * share, 6)), "slider", 3)
        paint.text(_(SENSES[self._index].title), words, 15, "quiet" if share is None else "text")


def _draw_output(title: str, paint: Painter, box: Box, state: tuple[float, bool]) -> None:
    value, acts = state
    words, rest = box.cut_top(20, 6)
    number, name = words.cut_right(34)
    paint.text(title, name, 16, "accent" if acts else "quiet", bold=True)
    paint.text(fixed(value), number, 14, "text" if acts else "quiet", align="right")
    bar = rest._replace(h=8)
    paint.rounded(bar, "control", 4)
    paint.rounded(bar._replace(w=max(bar.w * value, 8)), "accent" if acts else "quiet", 4)
    paint.fill(Box.around(bar.centre, 2, 16), "text")
    paint.label(fixed(0.5, 1), (bar.centre[0], bar.bottom + 12), 11, "quiet")


class _BoldGraph(NetworkGraph):
    """A newborn's weights are small, and would hardly show on the usual scale."""

    def _amounts(self, scene: GraphScene) -> list[Floats]:
        return [3 * weights for weights in super()._amounts(scene)]

    def _light(self, paint: Painter, scene: GraphScene, spot: Spot, value: float) -> None:
        """An output glows in the colour of its bar when it acts, and is dark when it does not."""
        is_output = spot.column == len(scene.network.layers)
        super()._light(paint, scene, spot, -max(value, 0) if is_output else value)


class BrainPanel:
    def __init__(self, model: DinoTrainer) -> None:
        self._model, self._glimpse = model, Glimpse(model, every=3)
        help = _("Green, solid weights push a neuron up. Red, dashed ones push it down. Bolder is stronger.")
        self._graph = _BoldGraph("brain", self._scene, help, self._tap, largest=FINGER / 1.5)

    def _scene(self) -> GraphScene:
        run = self._glimpse.run
        return GraphScene(run.network, self._glimpse.moment, signal=run)

    def _tap(self, spot: Spot | None) -> None:
        if spot and spot.column == 0:
            self._model.toggle_sense(SENSES[spot.neuron].name)

    def _output(self, index: int) -> tuple[float, bool]:
        run = self._glimpse.run
        return round(float(run.outputs[index, 0]), 2), bool(run.sums[-1][index, 0] > 0)

    def build(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        top, body = box.inset(8, 4).cut_top(30)
        title, hint = top.inset(8, 0).moved(0, 3).columns([1, 1.1])
        yield Label(title, _("The dino’s brain"), 16, bold=True)
        yield Label(hint, _("Tap a sense to mute it."), 13, "quiet", align="right")
        body = Box.around(body.centre, body.w, len(SENSES) * FINGER)
        senses, rest = body.cut_left(112)
        outputs, graph = rest.cut_right(102, 2)
        for index, row in enumerate(senses.rows(len(SENSES), 0)):
            yield _SenseButton(row, index, self._model, self._glimpse)
        yield self._graph.at(graph.inset(0, -5))
        helps = (
            (_("Jump"), _("Above 0.5, a dino on the ground jumps.")),
            (_("Hold"), _("Above 0.5 at take-off, the jump is the high one.")),
        )
        for index, (name, help) in enumerate(helps):
            place = Box.around((outputs.centre[0] - 2, outputs.centre[1] + (index - 0.5) * 62 + 2), 92, 56)
            yield Drawing(
                place, partial(self._output, index), partial(_draw_output, name), f"output.{index}", help
            )
