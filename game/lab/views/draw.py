"""The Draw tab: dots painted on the plane become rows of the table."""

import math
from collections.abc import Callable, Hashable, Iterator
from functools import partial

import numpy as np
import pygame

from game.files.cells import LARGEST_NUMBER, number_text
from game.lab import editing
from game.lab.experiment import Experiment
from game.lab.model import Lab
from game.lab.run import Run
from game.lab.views import plotting
from game.lab.views.fit import has_curve
from game.lab.views.plane import PlaneCanvas, PlaneChoice, PlaneView
from game.lab.views.view import message, short
from game.language import _
from game.numbers import parse_number, plain
from game.ui.controls import Button
from game.ui.dialogs import Prompt
from game.ui.geometry import FINGER, Box, Point
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import ARROWS, ENTER, Label, Pointer, Widget, pressed
from game.views.markers import CLASS_NAMES, draw_marker

_SPACING, _KEY_STRIDE, _MOST_BUTTONS = 16, 18, 4


def _brush_value(text: str) -> float:
    return float(np.clip(parse_number(text), -LARGEST_NUMBER, LARGEST_NUMBER))


class _Easel(PlaneCanvas):
    """A stroke's dots show at once, and join the table together when it ends."""

    takes_many_pointers = True

    def __init__(
        self,
        box: Box,
        lab: Lab,
        run: Run,
        choice: PlaneChoice,
        view: "DrawView",
        add: Callable[[list[Point]], object],
    ) -> None:
        help = _("Tap or drag to paint dots. Each becomes a row, and the network keeps what it has learned.")
        super().__init__(box, help, lab, run, choice, lambda values: None)
        self._view, self._add = view, add

    def look(self) -> Hashable:
        return super().look(), tuple(map(len, self._view.strokes.values())), self._view.pen, self.focused

    def draw_cursor(self, paint: Painter) -> None:
        """It has a cursor of its own."""

    def draw(self, paint: Painter) -> None:
        super().draw(paint)
        label = int(self._view.brush(self._run)) if self._run.brain.classifies else 0
        with plotting.inside(paint, self.axes.plot):
            for pos in (pos for stroke in self._view.strokes.values() for pos in stroke):
                draw_marker(plotting.many_coloured(paint), pos, label, 6)
            if self._view.pen and self.focused:
                paint.circle(self._view.pen, 11, "text", stroke=2.5)

    def press(self, pointer: Pointer) -> None:
        self._view.pen = None
        if self.axes.plot.holds(pointer.pos):
            self._view.strokes[pointer.id] = [pointer.pos]

    def drag(self, pointer: Pointer) -> None:
        stroke = self._view.strokes.get(pointer.id)
        if stroke and self.axes.plot.holds(pointer.pos) and math.dist(stroke[-1], pointer.pos) > _SPACING:
            stroke.append(pointer.pos)

    def release(self, pointer: Pointer) -> None:
        if stroke := self._view.strokes.pop(pointer.id, None):
            self._add([self.values_at(pos) for pos in stroke])

    def cancel(self) -> None:
        self._view.strokes.clear()

    def key(self, event: pygame.Event) -> bool:
        if not pressed(event, *ARROWS, *ENTER):
            return False
        plot, (dx, dy) = self.axes.plot, ARROWS.get(event.key, (0, 0))
        pen = Box.around(self._view.pen or plot.centre, 0).moved(dx * _KEY_STRIDE, dy * _KEY_STRIDE)
        self._view.pen = pen.kept_in(plot).centre
        if event.key in ENTER:
            self._add([self.values_at(self._view.pen)])
        return True


class DrawView(PlaneView):
    def __init__(self, host: Host, lab: Lab, choice: PlaneChoice) -> None:
        super().__init__(host, lab, choice)
        self.strokes: dict[int, list[Point]] = {}
        self.pen: Point | None = None
        self._brush = 0.0

    def structure(self) -> Hashable:
        return super().structure(), self._brush

    def brush(self, run: Run) -> float:
        """The output's value for new dots: a number, or a place among the categories."""
        categories = run.brain.outputs[self.choice.output % len(run.brain.outputs)].categories
        return float(int(self._brush) % len(categories)) if categories else self._brush

    def _new_drawing(self) -> None:
        table = editing.drawing_table(tuple(map(_, CLASS_NAMES[:3])))
        self.lab.open(Experiment(_("Drawing"), table, self.host.seed, editing.FOR_DRAWING))
        self._brush = 0

    def _add(self, run: Run, places: list[Point]) -> None:
        """Inputs that are not on the plane are as under Predict. Other outputs get the network's answer."""
        lab, brain, chosen = self.lab, run.brain, self.choice.inputs(run)
        if not lab.run or (lab.run.brain.inputs, lab.run.brain.outputs) != (brain.inputs, brain.outputs):
            return
        given, points = np.tile(lab.query, (len(places), 1)), np.array(places)
        given[:, chosen or [0]] = points if chosen else points[:, :1]
        wanted = plotting.finite(brain.answers(brain.ask(brain.scaled(given))))
        wanted[:, self.choice.output % len(brain.outputs)] = self.brush(run) if chosen else points[:, 1]
        rows = [[""] * len(lab.table.columns) for _place in places]
        for field, values in zip(
            brain.inputs + brain.outputs, np.hstack([given, wanted]).T.tolist(), strict=True
        ):
            for row, value in zip(rows, values, strict=True):
                row[lab.table.index(field.name)] = (
                    field.show(value) if field.categories else number_text(value)
                )
        lab.add_rows(rows)

    def build(self, box: Box) -> Iterator[Widget]:
        tools, rest = box.cut_bottom(FINGER, 8)
        new, tools = tools.cut_right(130, 12)
        run = self.lab.run
        if run and (self.choice.inputs(run) or has_curve(run)):
            yield _Easel(rest.inset(6, 2), self.lab, run, self.choice, self, partial(self._add, run))
            if self.choice.inputs(run):
                yield from self._brushes(tools, run)
            else:
                yield Label(tools.inset(6, 0), _("Tap or drag to add rows."), 14, "quiet")
        else:
            yield message(
                rest, _("Painting needs a table with two inputs that hold numbers. Or start a new drawing.")
            )
        help = _("Starts an empty plane to paint on. Undo brings back this table.")
        yield Button("draw.new", new, _("New drawing"), self._new_drawing, help)

    def _brushes(self, tools: Box, run: Run) -> Iterator[Widget]:
        field, brush = run.brain.outputs[self.choice.output % len(run.brain.outputs)], self.brush(run)
        choose, help = partial(setattr, self, "_brush"), _("What the painted rows get as their output.")
        if not field.categories:

            def ask() -> None:
                Prompt(self.host, short(field.name), "", lambda text: choose(_brush_value(text))).ask()

            label = f"{short(field.name)} = {short(plain(brush, 6), 12)}"
            yield Button("draw.value", tools.cut_left(340)[0], label, ask, help)
        elif len(field.categories) > _MOST_BUTTONS:
            label = f"{short(field.name, 14)}: {short(field.show(brush), 14)}"
            yield self.picker("draw.class", tools.cut_left(340)[0], label, field.categories, choose, help)
        else:
            for label_index, (cell, name) in enumerate(
                zip(tools.columns(_MOST_BUTTONS, 6), field.categories, strict=False)
            ):
                icon, pick = partial(draw_marker, label=label_index), partial(choose, label_index)
                yield Button(
                    f"draw.class.{label_index}",
                    cell,
                    short(name, 13),
                    pick,
                    help,
                    icon=icon,
                    selected=brush == label_index,
                )
