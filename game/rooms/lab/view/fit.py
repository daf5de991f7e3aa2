"""The Fit tab: the network's answers against the true ones."""

from collections.abc import Callable, Hashable
from functools import partial

import numpy as np
import pygame

from game.common.model.settings import Setting, one_of
from game.common.view import markers
from game.common.view.axes import Axes
from game.common.view.chart import Plot, Series
from game.common.view.controls import choice
from game.errors import UserError
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.run import Run
from game.rooms.lab.model.score import Scores
from game.rooms.lab.view import plotting
from game.rooms.lab.view.examples import ExamplesDialog
from game.rooms.lab.view.plotting import field_axis, inside, placed
from game.rooms.lab.view.tab import Tab, footnote, picture, with_tools
from game.text.language import N_, _, short
from game.ui.geometry import Box
from game.ui.layout import Node
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import ARROWS, ENTER, Label, Pointer, Widget, pressed
from nn.arrays import Floats, Ints

_CURVE_POINTS = 200
_MOST_LABELLED = 24


def has_curve(run: Run) -> bool:
    return (
        not run.pipeline.classifies
        and len(run.pipeline.inputs) == 1
        and not run.pipeline.inputs[0].categories
    )


def _draw_dots(paint: Painter, points: Floats, run: Run, rows: Ints) -> None:
    is_test, radius = rows >= run.split.trained, markers.dot_radius(len(rows))
    markers.draw_dots(paint, points * paint.scale, is_test.astype(np.intp), is_test, radius)


def draw_curve(paint: Painter, axes: Axes, run: Run, output: int) -> None:
    """The rows of a table with one input, and the network's line through them."""
    rows, xs = plotting.shown_rows(run), np.linspace(axes.x.low, axes.x.high, _CURVE_POINTS)
    axes.draw(paint)
    plotting.draw_window(paint, axes, run)
    with inside(paint, axes.plot):
        _draw_dots(paint, placed(axes, run.split.given[rows, 0], run.split.wanted[rows, output]), run, rows)
        paint.curve(placed(axes, xs, run.pipeline.answers_to(xs[:, None])[:, output]), "text", 2.6)


def _as_plot(run: Run, output: int) -> Plot:
    pipeline, given = run.pipeline, run.split.given[:, 0]
    xs = np.linspace(float(np.nanmin(given)), float(np.nanmax(given)), _CURVE_POINTS)
    line = Series("", "text", xs, pipeline.answers_to(xs[:, None])[:, output])
    return Plot(pipeline.inputs[0].name, pipeline.outputs[output].name, [line])


def _draw_numbers(run: Run, output: int, paint: Painter, box: Box) -> None:
    pipeline, split, rows = run.pipeline, run.split, plotting.shown_rows(run)
    name, wanted = short(pipeline.outputs[output].name), split.wanted[rows, output]
    if has_curve(run):
        x = field_axis(pipeline.inputs[0], split.given[rows, 0])
        draw_curve(
            paint, Axes(paint, box, x, field_axis(pipeline.outputs[output], wanted, 0.12)), run, output
        )
    else:
        names = _("true {name}").format(name=name), _("predicted {name}").format(name=name)
        axes = Axes(
            paint, box, *(field_axis(pipeline.outputs[output], wanted, 0.1, words) for words in names)
        )
        axes.draw(paint)
        ends = np.array([axes.x.low, axes.x.high])
        with inside(paint, axes.plot):
            paint.curve(placed(axes, ends, ends), "quiet", 1.5)
            answers = pipeline.answers(pipeline.ask(split.inputs[rows]))[:, output]
            _draw_dots(paint, placed(axes, wanted, answers), run, rows)
    key = [(_("training"), 0, False), (_("test"), 1, True)]
    plotting.draw_key(paint, box.cut_top(16)[0], key if split.tested else key[:1])


def _grid_in(box: Box, count: int) -> Box:
    side = min((box.h - 50) / count, 120)
    width = min((box.w - 190) / count, side * 1.7)
    return Box.around((box.centre[0] + 50, box.centre[1] + 24), width * count, side * count)


def _draw_confusion(paint: Painter, box: Box, counts: Ints, names: tuple[str, ...]) -> None:
    count = len(names)
    grid = _grid_in(box, count)
    width, side = grid.w / count, grid.h / count
    paint.text(_("The network says"), Box(grid.x, grid.y - 48, grid.w, 20), 14, "quiet", align="centre")
    paint.text(_("It really is"), Box(grid.x - 140, grid.y - 26, 130, 24), 14, "quiet", align="right")
    shares, labelled = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1), count <= _MOST_LABELLED
    paint.rounded(grid.inset(-2), "background", 8)
    for true, said in np.argwhere((counts > 0) | (count <= 12)).tolist():
        cell, found = Box(grid.x + said * width, grid.y + true * side, width, side), int(counts[true, said])
        strength = 0.25 + 0.4 * shares[true, said]
        ink = paint.theme.mix("panel", "positive" if true == said else "negative", strength)
        if labelled:
            paint.rounded(cell.inset(1.5), ink if found else "panel", 6)
            size = min(22, side * 0.42)
            paint.clipped_text(str(found), cell, size, "text" if found else "quiet", True, "centre")
        else:
            paint.fill(cell, ink)
    for index, name in enumerate(names if labelled else ()):
        beside = Box(grid.x - 140, grid.y + index * side, 130, side)
        paint.clipped_text(name, beside, min(14, side * 0.7), align="right")
        paint.clipped_text(name, Box(grid.x + index * width, grid.y - 26, width, 24), 14, align="centre")


class _Matrix(Widget):
    """A tap, or Enter, hands a cell to `choose`: the true class and the network's answer."""

    interactive = True
    explains_on_hover = False

    def __init__(
        self,
        scores: Callable[[], Scores],
        output: int,
        names: tuple[str, ...],
        choose: Callable[[int, int], object],
        help: str,
    ) -> None:
        super().__init__("fit", help)
        self._scores, self._output, self._names, self._choose = scores, output, names, choose
        self._cursor: tuple[int, int] | None = None

    def cell_box(self, true: int, said: int) -> Box:
        count = len(self._names)
        grid = _grid_in(self.box, count)
        return Box(*grid.at(said / count, true / count), grid.w / count, grid.h / count)

    def look(self) -> Hashable:
        counts = self._scores().confusions[self._output : self._output + 1]
        return *(each.tobytes() for each in counts), self.focused and self._cursor

    def solid(self) -> Box | None:
        return _grid_in(self.box, len(self._names)).inset(2) if self._scores().confusions else None

    def draw(self, paint: Painter) -> None:
        if confusions := self._scores().confusions:
            _draw_confusion(paint, self.box, confusions[self._output], self._names)
        if self.focused and self._cursor:
            paint.rounded(self.cell_box(*self._cursor), "text", 6, stroke=2)

    def release(self, pointer: Pointer) -> None:
        count, (x, y) = len(self._names), pointer.pos
        if (grid := _grid_in(self.box, count)).holds(pointer.pos):
            true, said = ((y - grid.y) / grid.h, (x - grid.x) / grid.w)
            self._choose(min(int(true * count), count - 1), min(int(said * count), count - 1))

    def key(self, event: pygame.Event) -> bool:
        if not pressed(event, *ARROWS, *ENTER):
            return False
        (true, said), (dx, dy) = self._cursor or (0, 0), ARROWS.get(event.key, (0, 0))
        self._cursor = (true + dy) % len(self._names), (said + dx) % len(self._names)
        if event.key in ENTER:
            self._choose(*self._cursor)
        return True


_PART = one_of(
    "fit.part",
    training=(N_("Training rows"), N_("The rows that it learns from.")),
    test=(N_("Test rows"), N_("The rows that it never learns from.")),
)


class FitTab(Tab):
    """`ask` turns to Predict."""

    output, part = 0, "test"

    def __init__(self, host: Host, lab: Lab, ask: Callable[[], object]) -> None:
        super().__init__(host, lab)
        self._ask = ask

    def structure(self) -> Hashable:
        return self.output, self.part

    @property
    def setting(self) -> Setting:
        return _PART.on(self, "part")

    def show(self, run: Run) -> Node:
        outputs, picker = run.pipeline.outputs, None
        output, tested = self.output % len(outputs), run.split.tested > 0
        if len(outputs) > 1:
            names, choose = [field.name for field in outputs], partial(setattr, self, "output")
            help = _("Which output to show.")
            picker = self.picker("fit.output", short(names[output]), names, choose, help).wide(220)
        if not run.pipeline.classifies:
            help = _("Perfect answers lie on the diagonal.")
            if has_curve(run):
                help = _("The line is the network's answer.")
            curves = partial(_as_plot, run, output) if has_curve(run) else None
            dots = picture("fit", lambda: run.version, partial(_draw_numbers, run, output), help, curves)
            note = Label(f"{help} {plotting.sample_note(run, plotting.shown_rows(run))}", 14, "quiet")
            return with_tools(dots.inset(6, 2), picker, note.inset(6, 0))

        on_test = tested and self.part == "test"

        def scores() -> Scores:
            return run.test_scores if on_test else run.train_scores

        def open_cell(true: int, said: int) -> None:
            if not scores().confusions or not (count := int(scores().confusions[output][true, said])):
                raise UserError(_("No row is in this cell."))
            self.lab.pause()
            part = run.split.judged if on_test else slice(0, run.split.trained)
            self.host.show_dialog(
                ExamplesDialog(self.host, self.lab, part, output, (true, said), count, self._ask)
            )

        help = _("Rows on the diagonal are right, and the others are mistakes. Tap a cell to see its rows.")
        parts = choice(self.setting).wide(260) if tested else None
        matrix = _Matrix(scores, output, outputs[output].categories, open_cell, help)
        return with_tools(matrix, picker, parts, footnote(help).inset(6, 0))
