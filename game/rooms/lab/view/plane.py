"""The Plane tab: the network's answer over two inputs, with the others held at the test prediction's."""

from collections.abc import Hashable, Iterator
from functools import partial

import numpy as np
import pygame

from game.common.view.axes import Axes, Axis
from game.common.view.heatmap import Heatmap, HeatmapStyle
from game.common.view.printing import as_one_picture
from game.rooms.lab.model import fields
from game.rooms.lab.model.fields import Field
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.run import Run
from game.rooms.lab.view import plotting
from game.rooms.lab.view.fit import draw_curve, has_curve
from game.rooms.lab.view.plotting import axis_over, field_axis, inside, placed
from game.rooms.lab.view.tab import Tab, footnote, message, picture, with_tools
from game.text.language import _, short
from game.ui.controls import Button
from game.ui.geometry import Box, Point
from game.ui.layout import Node, Overlay, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import ARROWS, ENTER, Pointer, Widget, pressed
from nn.arrays import Floats

_FINEST, _WORK = 130, 24_000_000
_MOST_OUTLINED, _ROWS_COMPARED = 4, 1000
_KEY_STRIDE = 0.04


def _suits(axis: Axis, values: Floats) -> bool:
    """Whether it holds them all, without much room to spare."""
    fresh = axis_over("", values)
    is_tight = axis.high - axis.low < 1.3 * (fresh.high - fresh.low)
    return bool(is_tight and axis.low <= values.min() and values.max() <= axis.high)


def _most_telling(run: Run) -> list[int]:
    """The two inputs with numbers that go most with the first output, in the table's order."""
    split, output = run.split, run.pipeline.outputs[0]
    numeric = [index for index, field in enumerate(run.pipeline.inputs) if field.is_number]
    rows = split.training_sample(_ROWS_COMPARED)
    given, wanted = split.given[rows][:, numeric], split.wanted[rows, :1]
    targets = wanted == np.arange(len(output.categories)) if output.categories else wanted
    given, targets = given - given.mean(axis=0), targets - targets.mean(axis=0)
    likeness = np.square(given.T @ targets).sum(axis=1) / np.maximum(np.square(given).sum(axis=0), 1e-300)
    return sorted(numeric[place] for place in np.argsort(-likeness, kind="stable")[:2])


class PlaneChoice:
    """Which inputs lie along the axes, and which output is shown. The Plane and Draw tabs share it."""

    def __init__(self) -> None:
        self.picked: list[int] = []
        self.output = 0
        self._picked_among: tuple[Field, ...] = ()
        self._shown: tuple[Field, Field] | None = None
        self._axes: tuple[Axis, Axis]

    def inputs(self, run: Run) -> list[int]:
        """Two fields with numbers, or none if there are not two. Other columns start a new choice."""
        if self._picked_among != run.pipeline.inputs:
            self._picked_among, self.picked = run.pipeline.inputs, _most_telling(run)
        return self.picked if len(self.picked) > 1 else []

    def output_of(self, run: Run) -> int:
        return self.output % len(run.pipeline.outputs)

    def axes(self, run: Run) -> tuple[Axis, Axis]:
        """They stay as they are while they suit the rows, so that the plane holds still under a brush."""
        split, output = run.split, self.output_of(run)
        columns = [(run.pipeline.inputs[k], split.given[:, k]) for k in self.inputs(run) or [0]]
        columns.append((run.pipeline.outputs[output], split.wanted[:, output]))
        (across, xs), (up, ys) = columns[:2]
        if self._shown != (across, up) or not all(map(_suits, self._axes, (xs, ys))):
            self._shown, self._axes = (across, up), (field_axis(across, xs), field_axis(up, ys))
        return self._axes


class PlaneCanvas(Widget):
    """The network's answer and the rows: over two inputs or, where there is only one, as a curve."""

    interactive = True
    explains_on_hover = False

    def __init__(self, help: str, lab: Lab, run: Run, choice: PlaneChoice) -> None:
        super().__init__("plane", help)
        self._lab, self._run = lab, run
        self._inputs, self._output = choice.inputs(run), choice.output_of(run)
        self._frame, self._rows = choice.axes(run), plotting.shown_rows(run)
        self._held = lab.query
        self._heatmap = Heatmap(self._scores)
        self._asked: tuple[Floats, Floats] | None = None

    def with_axes(self) -> Node:
        """A heatmap's axes are a widget of their own, so that they are not drawn again in every frame."""
        if not self._inputs:
            return self.inset(6, 2)
        return as_one_picture(Overlay(picture("", lambda: None, self._draw_axes, ""), self)).inset(6, 2)

    def _draw_axes(self, paint: Painter, box: Box) -> None:
        Axes(paint, box, *self._frame).draw(paint)
        plotting.draw_legend(paint, box.cut_top(16)[0].cut_right(box.w * 0.7)[0], self._run, self._output)

    def place(self, box: Box) -> Iterator[Widget]:
        self._with_margins = box
        return super().place(box)

    def mount(self, paint: Painter) -> None:
        self.axes = axes = Axes(paint, self._with_margins, *self._frame)
        if self._inputs:
            self.box, self.opaque = axes.plot, True
            points = placed(axes, *self._run.split.given[self._rows][:, self._inputs].T)
            self._dots = plotting.row_stamps(paint, points, self._run, self._rows, self._output)

    def _scores(self, places: Floats) -> Floats:
        pipeline = self._run.pipeline
        if not self._asked or self._asked[0] is not places:
            scaled = np.tile(pipeline.scaled(self._held[None]).astype(np.float32), (len(places), 1))
            starts = [at.start for _field, at in fields.spans(pipeline.inputs)]
            for index, axis, across in zip(self._inputs, self._frame, places.T, strict=True):
                values, neuron = np.interp(across, (-1, 1), (axis.low, axis.high)), starts[index]
                scaled[:, neuron] = (values - pipeline.scale_in.origin[neuron]) / pipeline.scale_in.unit[
                    neuron
                ]
            self._asked = places, scaled
        prediction = pipeline.ask(self._asked[1])
        if pipeline.classifies:
            sums: Floats = np.nan_to_num(
                prediction.sums[list(fields.spans(pipeline.outputs))[self._output][1]]
            )
            return np.clip(sums, -1e9, 1e9)
        # The heatmap shades a score by tanh(score / 2), which this undoes.
        answers = plotting.finite(pipeline.answers(prediction)[:, self._output])
        shades = np.interp(answers, plotting.value_range(self._run, self._output), (-0.999, 0.999))
        return 2 * np.arctanh(shades)[None]

    def look(self) -> Hashable:
        return self._run.version, self._lab.query.tobytes(), self._lab.running

    def draw(self, paint: Painter) -> None:
        run, axes = self._run, self.axes
        if not self._inputs:
            draw_curve(paint, axes, run, self._output)
            return
        classes = len(run.pipeline.outputs[self._output].categories)
        cost = len(run.network.parameters) + 20 * sum(run.network.sizes)
        cells = int(min(_FINEST, 1.35 * (_WORK / cost) ** 0.5))
        asked = int(cells * 0.65) if self._lab.running else None
        style = HeatmapStyle(cells, line=0 < classes <= _MOST_OUTLINED, asked=asked)
        self._heatmap.draw(plotting.many_coloured(paint), axes.plot, run.version, style)
        if 0 in self._inputs:
            plotting.draw_window(paint, axes, run, across=self._inputs[0] == 0)
        paint.surface.fblits(self._dots)

    def values_at(self, pos: Point) -> Point:
        """Rounded to about a thousandth of the axis, so that the numbers are short."""

        def value(axis: Axis, share: float) -> float:
            decimals = 3 - int(np.floor(np.log10(axis.high - axis.low)))
            return round(axis.value_at(min(max(share, 0.01), 0.99)), decimals)

        plot, (x, y) = self.axes.plot, self._frame
        return value(x, (pos[0] - plot.x) / plot.w), value(y, (plot.bottom - pos[1]) / plot.h)


class _Probe(PlaneCanvas):
    """A ring stands at the test prediction's inputs. A finger or the arrow keys move it."""

    def _ring(self) -> Point:
        x, y = placed(self.axes, *self._lab.query[self._inputs, None])[0].tolist()
        return x, y

    def draw(self, paint: Painter) -> None:
        super().draw(paint)
        x, y = self._ring()
        with inside(paint, self.axes.plot):
            paint.circle((x, y), 12, "background", stroke=5)
            paint.circle((x, y), 11, "text", stroke=2.5)
            for dx, dy in ARROWS.values():
                paint.line((x + 11 * dx, y + 11 * dy), (x + 20 * dx, y + 20 * dy), "text", 2.5)

    def _move_to(self, pos: Point) -> None:
        if self._lab.run is self._run:
            self._lab.set_query(self._inputs, self.values_at(pos))

    def press(self, pointer: Pointer) -> None:
        self._move_to(pointer.pos)

    drag = press

    def key(self, event: pygame.Event) -> bool:
        if not pressed(event, *ARROWS, *ENTER):
            return False
        (x, y), (dx, dy) = self._ring(), ARROWS.get(event.key, (0, 0))
        stride = self.axes.plot.h * _KEY_STRIDE
        self._move_to((x + dx * stride, y + dy * stride))
        return True


class PlaneTab(Tab):
    def __init__(self, host: Host, lab: Lab, choice: PlaneChoice) -> None:
        super().__init__(host, lab)
        self.choice = choice

    def structure(self) -> Hashable:
        run = self.lab.run
        return *(self.choice.inputs(run) if run else ()), self.choice.output

    def _pickers(self, run: Run) -> Node:
        inputs, chosen = run.pipeline.inputs, self.choice.inputs(run)
        numeric = [index for index, field in enumerate(inputs) if field.is_number]

        def pick(axis: int, option: int) -> None:
            picked = chosen[::-1] if numeric[option] == chosen[1 - axis] else list(chosen)
            picked[axis] = numeric[option]
            self.choice.picked = picked

        def picker(axis: int) -> Button:
            names, help = [inputs[index].name for index in numeric], _("Which input lies along this axis.")
            most = 13 if len(run.pipeline.outputs) > 1 else 18
            label = f"{'→↑'[axis]} {short(inputs[chosen[axis]].name, most)}"
            return self.picker(f"plane.{'xy'[axis]}", label, names, partial(pick, axis), help)

        buttons = [picker(0), picker(1)]
        if len(names := [field.name for field in run.pipeline.outputs]) > 1:
            label = short(names[self.choice.output_of(run)], 13)
            choose = partial(setattr, self.choice, "output")
            buttons.append(self.picker("plane.output", label, names, choose, _("Which output to show.")))
        return Row(*buttons, gap=6)

    def show(self, run: Run) -> Node:
        if not self.choice.inputs(run):
            hint = _("For one input, see the curve under Fit.") if has_curve(run) else ""
            return message(f"{_('A plane needs two inputs with numbers.')} {hint}".strip())

        def answer() -> str:
            pipeline, output = run.pipeline, self.choice.output_of(run)
            value = pipeline.outputs[output].show(pipeline.answers_to(self.lab.query[None])[0, output])
            words = _("At the ring it answers {answer}.").format(answer=short(value))
            others = _("The other inputs are as under Predict.")
            return f"{words} {others}" if len(pipeline.inputs) > 2 else words

        help = _("The colour is the network's answer at each place. Tap a place to copy it into Predict.")
        canvas = _Probe(help, self.lab, run, self.choice)
        return with_tools(
            canvas.with_axes(),
            self._pickers(run).wide(510 if len(run.pipeline.outputs) > 1 else 400),
            footnote(answer),
        )
