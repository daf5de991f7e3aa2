"""One real step of learning from one dot, slowed down on the graph: forward, back, and the update."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from game.common.model.activation_point import ActivationPoint
from game.common.model.plane.comparison import Comparison
from game.common.model.plane.step_code import step_code
from game.common.view.activation_plot import draw_activation
from game.common.view.edges import draw_edges
from game.common.view.graph_layout import GraphLayout, Spot
from game.text.language import _
from game.text.numbers import fixed, plain
from game.ui.geometry import Box, between, ease
from game.ui.painter import Painter
from game.ui.theme import Ink
from game.ui.widget import Widget
from nn import Layer, LearningPass
from nn.arrays import Floats

_STEPS_A_BEAT = 80
_MOST_PULSES, _CODE_LINES = 40, 6
_SMALLEST_LABELLED, _WIDEST_LABELLED = 34, 3


@dataclass
class Shown:
    """`version` is the learner's when this last fitted it. `loss_after` is known once the update is made.
    `weights` are each layer's before it, with the biases in the last column."""

    dot: int
    run: LearningPass
    target: Floats
    loss: float
    version: int
    weights: list[Floats]
    loss_after: float | None = None
    steps: int = 0


class BackpropStep(Widget):
    """A beat for each layer forward, one for the error, one for each hidden layer back, then the update."""

    explains_on_hover = False

    def __init__(self, comparison: Comparison) -> None:
        help = _("Values flow forward in white. Errors flow back in purple. Press Step to see one step.")
        super().__init__(name="backprop", help=help)
        self.comparison = comparison
        self._shown: Shown | None = None

    @property
    def shown(self) -> Shown | None:
        """Nothing, once something else has changed the network."""
        fits = self._shown and self._shown.version == self.comparison.learners[0].version
        return self._shown if fits else None

    @property
    def is_playing(self) -> bool:
        shown = self.shown
        return shown is not None and shown.steps < (2 * len(shown.run.sums) + 2.5) * _STEPS_A_BEAT

    @property
    def beat(self) -> int:
        return self.shown.steps // _STEPS_A_BEAT if self.shown else -1

    def marked(self) -> int | None:
        return self.shown.dot if self.shown else None

    def play(self) -> None:
        """Learn from the dot that is most wrong, since it has the most to show."""
        self.comparison.pause()
        self._update()
        learner = self.comparison.learners[0]
        losses = learner.practice_losses()
        dot, (inputs, targets) = int(losses.argmax()), learner.practice_rows()
        run = LearningPass(learner.network, 1)
        run.forward(inputs[dot : dot + 1])
        run.backward(targets[dot, :, None])
        weights = [_with_biases(layer) for layer in learner.network.layers]
        self._shown = Shown(dot, run, targets[dot], float(losses[dot]), learner.version, weights)

    def _update(self) -> None:
        if (shown := self.shown) and shown.loss_after is None:
            learner = self.comparison.learners[0]
            learner.step(shown.run)
            shown.loss_after, shown.version = float(learner.practice_losses()[shown.dot]), learner.version

    def tick(self) -> None:
        if (shown := self.shown) and self.is_playing:
            shown.steps += 1
            if shown.steps == 2 * len(shown.run.sums) * _STEPS_A_BEAT:
                self._update()

    def look(self) -> Hashable:
        return self.comparison.version, self.shown and self.shown.steps

    def draw(self, paint: Painter) -> None:
        network, shown = self.comparison.learners[0].network, self.shown
        caption, rest = self.box.cut_bottom(46, 4)
        beside, rest = rest.cut_right(min(rest.w * 0.26, 190), 6)
        largest = min(64, rest.h / 5.4)
        layout = GraphLayout(rest.inset(4, 10), network.sizes, largest, output_zoom=1.1, spacing=2.5)
        draw_edges(paint, layout, [layer.weights for layer in network.layers])
        depth = len(network.layers)
        beat, within = divmod(shown.steps / _STEPS_A_BEAT, 1) if shown else (-1, 0)
        if shown and beat < depth:
            gap = int(beat)
            carried = network.layers[gap].weights * shown.run.values[gap][:, 0]
            _draw_pulses(paint, layout, gap, carried, ease(within * 1.15), "text")
        elif shown and depth < beat < 2 * depth:
            gap = 2 * depth - int(beat)
            carried = network.layers[gap].weights * shown.run.deltas[gap]
            _draw_pulses(paint, layout, gap, carried, 1 - ease(within * 1.15), "error")
        self._draw_weights(paint, layout)
        if shown:
            self._draw_slope(paint, layout, beside, shown)
        beats = beat + (within > 0.75)
        for column, size in enumerate(network.sizes):
            for neuron in range(size):
                self._draw_neuron(paint, layout.neuron(column, neuron), column, neuron, beats)
        ink: Ink = "error" if depth <= beat < 2 * depth else "text"
        paint.paragraph(self._caption(beat), caption, 16, ink, align="centre")

    def _draw_weights(self, paint: Painter, layout: GraphLayout) -> None:
        """Each on its edge, and each bias under its neuron. After the update, an arrow says how it moved."""
        network, shown = self.comparison.learners[0].network, self.shown
        if max(network.sizes) > _WIDEST_LABELLED or len(network.layers) > 2:
            return
        for gap, layer in enumerate(network.layers):
            for (neuron, source), weight in np.ndenumerate(_with_biases(layer)):
                change = float(weight - shown.weights[gap][neuron, source]) if shown else 0
                words = fixed(float(weight)) + ("" if abs(change) < 0.005 else " ↑" if change > 0 else " ↓")
                ink: Ink = "text" if abs(change) < 0.005 else "accent"
                if source == layer.input_size:
                    tile = layout.neuron(gap + 1, neuron)
                    paint.label(f"b {words}", (tile.centre[0], tile.bottom + 10), 12, ink)
                else:
                    along = 0.5 if layer.neurons == 1 else 0.68
                    paint.tag(
                        words, between(*layout.edge(Spot(gap + 1, neuron, source)), along), "background", ink
                    )

    def _draw_slope(self, paint: Painter, layout: GraphLayout, box: Box, shown: Shown) -> None:
        """The activation function of the first layer's neuron that gets the most blame, which is ringed."""
        neuron = int(np.abs(shown.run.deltas[0]).argmax())
        ring = layout.neuron(1, neuron)
        paint.circle(ring.centre, ring.w / 2 + 3, "accent", stroke=2)
        place = Box.around(box.centre, box.w, min(box.h, box.w * 0.85))
        draw_activation(paint, place, ActivationPoint.of(shown.run, 1, neuron))

    def _draw_neuron(self, paint: Painter, box: Box, column: int, neuron: int, beats: float) -> None:
        shown = self.shown
        reached = shown is not None and beats >= column
        paint.circle(box.centre, box.w / 2, "control")
        paint.circle(box.centre, box.w / 2, "text" if reached else "rule", stroke=1.5)
        if not shown or not reached or box.w < _SMALLEST_LABELLED:
            return
        paint.label(fixed(shown.run.values[column][neuron, 0]), box.centre, box.w * 0.29, bold=True)
        if column and beats > 2 * len(shown.run.sums) - column:
            decimals = 2 if column == len(shown.run.sums) else 3
            error = fixed(shown.run.deltas[column - 1][neuron, 0], decimals, signed=True)
            paint.tag(error, (box.centre[0], box.y - 6), "error", "background")

    def _caption(self, beat: float) -> str:
        if not (shown := self.shown):
            return _("Press Step to follow one dot through the network and back.")
        depth = len(shown.run.sums)
        if beat < depth:
            return _("Forward: each neuron adds up weight × value, and passes its answer on.")
        if beat == depth:
            output, target = float(shown.run.outputs[-1, 0]), float(shown.target[-1])
            words = _("The error is output − target: {output} − {target} ≈ {error}.")
            return words.format(output=fixed(output), target=fixed(target, 0), error=fixed(output - target))
        if shown.loss_after is None:
            return _("Back: the error is multiplied by each weight and by each neuron's slope.")
        words = _("Every weight moves against its blame. This dot's loss goes from {before} to {after}.")
        return words.format(before=fixed(shown.loss), after=fixed(shown.loss_after))


class StepCode(Widget):
    """The lines that do the step, with those at work lit up."""

    explains_on_hover = False

    def __init__(self, step: BackpropStep) -> None:
        help = _(
            "The whole step in Python with numpy. W are a layer's weights, b its biases and e its errors. "
            "@ multiplies and adds up, and outer multiplies each by each."
        )
        super().__init__("code", help)
        self._step = step

    def look(self) -> Hashable:
        return self._step.comparison.learners[0], self._step.beat

    def draw(self, paint: Painter) -> None:
        learner = self._step.comparison.learners[0]
        lines, depth = step_code(learner.network), len(learner.network.layers)
        notes = {
            0: _("forward"),
            depth + 1: _("back: times weight, times slope"),
            depth: _("the error"),
            2 * depth: _("update, at rate {rate}").format(rate=plain(learner.tuning.rate)),
        }
        paint.rounded(self.box, "background", 12)
        beat = min(self._step.beat, 2 * depth)
        # A deep network has more lines than fit, so the ones at work are kept in sight.
        at_work = next((k for k, line in enumerate(lines) if line.beat == beat), 0)
        first = max(0, min(at_work - 2, len(lines) - _CODE_LINES))
        for line, row in zip(lines[first:], self.box.inset(8).rows(_CODE_LINES, 0), strict=False):
            if line.beat == beat:
                paint.rounded(row, "control", 6)
            code, note = row.inset(10, 0).columns((3, 2))
            lit: Ink = "error" if depth <= beat < 2 * depth else "accent" if beat == 2 * depth else "text"
            paint.text(line.code, code, 16, lit if line.beat == beat else "quiet")
            if line.beat in notes:
                paint.text(f"# {notes.pop(line.beat)}", note, 15, "quiet")


def _with_biases(layer: Layer) -> Floats:
    return np.column_stack([layer.weights, layer.biases])


def _draw_pulses(
    paint: Painter, layout: GraphLayout, gap: int, amounts: Floats, along: float, ink: Ink
) -> None:
    sizes = np.abs(amounts) / max(float(np.abs(amounts).max()), 1e-9)
    for index in np.argsort(sizes, axis=None)[-_MOST_PULSES:].tolist():
        neuron, source = divmod(index, amounts.shape[1])
        radius = 3 + 6 * float(sizes[neuron, source])
        paint.circle(between(*layout.edge(Spot(gap + 1, neuron, source)), along), radius, ink)
