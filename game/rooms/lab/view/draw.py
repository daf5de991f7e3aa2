"""The Draw tab: dots painted on the plane become rows of the table."""

import math
from collections.abc import Hashable
from functools import partial

import numpy as np
import pygame

from game.common.view.markers import CLASS_NAMES, draw_marker
from game.errors import UserError
from game.rooms.lab.model import editing
from game.rooms.lab.model.experiment import Experiment
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.new_rows import typed_value
from game.rooms.lab.model.pictures import picture_shape
from game.rooms.lab.model.run import Run
from game.rooms.lab.view import plotting
from game.rooms.lab.view.fit import has_curve
from game.rooms.lab.view.plane import PlaneCanvas, PlaneChoice, PlaneTab
from game.rooms.lab.view.predict import PredictTab
from game.rooms.lab.view.tab import message, with_tools
from game.text.language import _, short
from game.ui.controls import Button
from game.ui.dialogs import Prompt
from game.ui.geometry import Box, Point
from game.ui.layout import Cell, Grid, Node, Row, Space
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import ARROWS, ENTER, Label, Pointer, pressed
from nn.arrays import Floats

_SPACING, _KEY_STRIDE, _MOST_BUTTONS = 16, 18, 4


def _hint() -> Cell:
    return Label(_("Tap or drag to add rows."), 14, "quiet").inset(6, 0)


class _DrawCanvas(PlaneCanvas):
    """A stroke's dots show at once, and join the table together when it ends."""

    takes_many_pointers = True

    def __init__(self, tab: "DrawTab", run: Run) -> None:
        help = _("Tap or drag to paint dots. Each becomes a row, and the network keeps what it has learned.")
        super().__init__(help, tab.lab, run, tab.choice)
        self._tab = tab

    def look(self) -> Hashable:
        return super().look(), tuple(map(len, self._tab.strokes.values())), self._tab.pen, self.focused

    def draw(self, paint: Painter) -> None:
        super().draw(paint)
        label = int(self._tab.brush(self._run)) if self._run.pipeline.classifies else 0
        with plotting.inside(paint, self.axes.plot):
            for pos in (pos for stroke in self._tab.strokes.values() for pos in stroke):
                draw_marker(plotting.many_coloured(paint), pos, label, 6)
            if self._tab.pen and self.focused:
                paint.circle(self._tab.pen, 11, "text", stroke=2.5)

    def press(self, pointer: Pointer) -> None:
        self._tab.pen = None
        if self.axes.plot.holds(pointer.pos):
            self._tab.strokes[pointer.id] = [pointer.pos]

    def drag(self, pointer: Pointer) -> None:
        stroke = self._tab.strokes.get(pointer.id)
        if stroke and self.axes.plot.holds(pointer.pos) and math.dist(stroke[-1], pointer.pos) > _SPACING:
            stroke.append(pointer.pos)

    def release(self, pointer: Pointer) -> None:
        if stroke := self._tab.strokes.pop(pointer.id, None):
            self._tab.add(self._run, [self.values_at(pos) for pos in stroke])

    def cancel(self) -> None:
        self._tab.strokes.clear()

    def key(self, event: pygame.Event) -> bool:
        if not pressed(event, *ARROWS, *ENTER):
            return False
        plot, (dx, dy) = self.axes.plot, ARROWS.get(event.key, (0, 0))
        pen = Box.around(self._tab.pen or plot.centre, 0).moved(dx * _KEY_STRIDE, dy * _KEY_STRIDE)
        self._tab.pen = pen.kept_in(plot).centre
        if event.key in ENTER:
            self._tab.add(self._run, [self.values_at(self._tab.pen)])
        return True


class DrawTab(PlaneTab):
    def __init__(self, host: Host, lab: Lab, choice: PlaneChoice, predict: PredictTab) -> None:
        super().__init__(host, lab, choice)
        self._predict = predict
        self.strokes: dict[int, list[Point]] = {}
        self.pen: Point | None = None
        self._brush: float | None = None
        self._opened = lab.opened

    def structure(self) -> Hashable:
        return super().structure(), self._brush

    def brush(self, run: Run) -> float:
        """The output's value for new dots: a number, or a place among the categories."""
        output = self.choice.output_of(run)
        if categories := run.pipeline.outputs[output].categories:
            return float(int(self._brush or 0) % len(categories))
        return float(run.split.wanted[:, output].max()) if self._brush is None else self._brush

    def _brush_name(self, run: Run) -> str:
        return run.pipeline.outputs[self.choice.output_of(run)].show(self.brush(run))

    def _new_drawing(self) -> None:
        table = editing.drawing_table(tuple(map(_, CLASS_NAMES[:3])))
        self.lab.open(Experiment(_("Drawing"), table, self.host.seed, editing.FOR_DRAWING))

    def add(self, run: Run, places: list[Point]) -> None:
        """Inputs that are not on the plane are as under Predict. Other outputs get the network's answer."""
        lab, pipeline, chosen = self.lab, run.pipeline, self.choice.inputs(run)
        if not lab.run or (lab.run.pipeline.inputs, lab.run.pipeline.outputs) != (
            pipeline.inputs,
            pipeline.outputs,
        ):
            return
        given, points = np.tile(lab.query, (len(places), 1)), np.array(places)
        given[:, chosen or [0]] = points if chosen else points[:, :1]
        wanted = plotting.finite(pipeline.answers_to(given))
        wanted[:, self.choice.output_of(run)] = self.brush(run) if chosen else points[:, 1]
        self._append(run, given, wanted)

    def _add_picture(self, run: Run) -> None:
        if self._predict.is_blank(run):
            raise UserError(_("Draw something on the pad."))
        given = self.lab.query[None]
        wanted = plotting.finite(run.pipeline.answers_to(given))
        wanted[:, self.choice.output_of(run)] = self.brush(run)
        self._append(run, given, wanted)
        self.lab.query = np.zeros(given.shape[1])
        name = short(self._brush_name(run))
        self.host.notify(_("It is in the table as “{name}”. Train on to learn it.").format(name=name))

    def _append(self, run: Run, given: Floats, wanted: Floats) -> None:
        lab, pipeline = self.lab, run.pipeline
        rows = [[""] * len(lab.table.columns) for _row in given]
        columns = np.hstack([given, wanted]).T.tolist()
        for field, values in zip(pipeline.inputs + pipeline.outputs, columns, strict=True):
            place = lab.table.index(field.name)
            for row, value in zip(rows, values, strict=True):
                row[place] = field.cell(value)
        lab.add_rows(rows)

    def layout(self) -> Node:
        if self._opened != self.lab.opened:
            self._opened, self._brush = self.lab.opened, None
        run, tools = self.lab.run, Space().cell
        main = message(_("Painting needs a table with two inputs that hold numbers. Or start a new drawing."))
        if run and picture_shape(run.pipeline.inputs):
            main, clear = self._predict.question_and_answer(run)
            help = _("Adds the drawing to the table, as an example of the chosen answer.")
            label = _("Add as “{name}”").format(name=short(self._brush_name(run), 8))
            add = Button("draw.add", label, partial(self._add_picture, run), help, icon="plus")
            return with_tools(
                main, Row(clear and clear.wide(130), self._brushes(run), add.wide(230), gap=8).cell
            )
        if run and (self.choice.inputs(run) or (has_curve(run) and run.pipeline.inputs[0].is_number)):
            main = _DrawCanvas(self, run).with_axes()
            tools = self._brushes(run).cell if self.choice.inputs(run) else _hint()
        help = _("Starts an empty plane to paint on. Undo brings back this table.")
        new = Button("draw.new", _("New drawing"), self._new_drawing, help)
        return with_tools(main, tools, new.wide(130))

    def _brushes(self, run: Run) -> Node:
        field, brush = run.pipeline.outputs[self.choice.output_of(run)], self.brush(run)
        choose, help = partial(setattr, self, "_brush"), _("What the painted rows get as their output.")

        def ask() -> None:
            def accept(text: str) -> None:
                choose(typed_value(field, text))

            Prompt(self.host, short(field.name), "", accept, bool(field.form)).ask()

        def pen(k: int, name: str) -> Node:
            label, icon = short(name, 13), partial(draw_marker, label=k)
            return Button(f"draw.class.{k}", label, partial(choose, k), help, icon=icon, selected=brush == k)

        if not field.categories:
            button = Button(
                "draw.value", f"{short(field.name)} = {short(field.show(brush, 6), 16)}", ask, help
            )
        elif len(field.categories) > _MOST_BUTTONS:
            label = f"{short(field.name, 14)}: {short(field.show(brush), 14)}"
            button = self.picker("draw.class", label, field.categories, choose, help)
        else:
            return Grid((pen(*each) for each in enumerate(field.categories)), _MOST_BUTTONS, 6, down=1)
        return button if picture_shape(run.pipeline.inputs) else Row(button, _hint())
