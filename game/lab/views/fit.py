"""The Fit tab: the network's answers against the true ones."""

from collections.abc import Hashable, Iterator
from functools import partial

import numpy as np

from game.lab.run import Run
from game.lab.views import plotting
from game.lab.views.plotting import axis_over, cut_text, inside, placed
from game.lab.views.view import View, footnote, picture, short
from game.language import _
from game.ui.controls import choice
from game.ui.geometry import FINGER, Box
from game.ui.painter import Painter
from game.ui.widget import Label, Widget
from game.views import markers
from game.views.axes import Axes
from nn.arrays import Floats, Ints

_CURVE_POINTS = 200
_MOST_LABELLED = 24


def has_curve(run: Run) -> bool:
    return not run.brain.classifies and len(run.brain.inputs) == 1 and not run.brain.inputs[0].categories


def _draw_dots(paint: Painter, points: Floats, run: Run, rows: Ints) -> None:
    is_test = rows >= run.split.trained
    markers.draw_dots(
        paint, points * paint.scale, is_test.astype(np.intp), is_test, markers.dot_radius(len(rows))
    )


def draw_curve(paint: Painter, axes: Axes, run: Run, output: int) -> None:
    """The rows of a table with one input, and the network's line through them."""
    brain, rows, xs = run.brain, plotting.shown_rows(run), np.linspace(axes.x.low, axes.x.high, _CURVE_POINTS)
    axes.draw(paint)
    plotting.draw_window(paint, axes, run)
    with inside(paint, axes.plot):
        _draw_dots(paint, placed(axes, run.split.given[rows, 0], run.split.wanted[rows, output]), run, rows)
        paint.curve(
            placed(axes, xs, brain.answers(brain.ask(brain.scaled(xs[:, None])))[:, output]), "text", 2.6
        )


def _draw_numbers(run: Run, output: int, paint: Painter, box: Box) -> None:
    brain, split, rows = run.brain, run.split, plotting.shown_rows(run)
    name, wanted = short(brain.outputs[output].name), split.wanted[rows, output]
    if has_curve(run):
        x = axis_over(brain.inputs[0].name, split.given[rows, 0])
        draw_curve(paint, Axes(paint, box, x, axis_over(name, wanted, 0.12)), run, output)
    else:
        names = _("true {name}").format(name=name), _("predicted {name}").format(name=name)
        axes = Axes(paint, box, *(axis_over(words, wanted, 0.1) for words in names))
        axes.draw(paint)
        ends = np.array([axes.x.low, axes.x.high])
        with inside(paint, axes.plot):
            paint.curve(placed(axes, ends, ends), "quiet", 1.5)
            answers = brain.answers(brain.ask(split.inputs[rows]))[:, output]
            _draw_dots(paint, placed(axes, wanted, answers), run, rows)
    key = [(_("training"), 0, False), (_("test"), 1, True)]
    plotting.draw_key(paint, box.cut_top(16)[0], key[: 1 + (split.trained < len(split))])


def _draw_confusion(paint: Painter, box: Box, counts: Ints, names: tuple[str, ...]) -> None:
    count = len(names)
    side = min((box.h - 50) / count, 120)
    width = min((box.w - 190) / count, side * 1.7)
    grid = Box.around((box.centre[0] + 50, box.centre[1] + 24), width * count, side * count)
    paint.text(_("The network says"), Box(grid.x, grid.y - 48, grid.w, 20), 14, "quiet", align="centre")
    paint.text(_("It really is"), Box(grid.x - 140, grid.y - 26, 130, 24), 14, "quiet", align="right")
    shares, labelled = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1), count <= _MOST_LABELLED
    paint.rounded(grid.inset(-2), "background", 8)
    for true, said in np.argwhere((counts > 0) | (count <= 12)).tolist():
        cell, found = Box(grid.x + said * width, grid.y + true * side, width, side), int(counts[true, said])
        ink = paint.theme.mix(
            "panel", "positive" if true == said else "negative", 0.25 + 0.4 * shares[true, said]
        )
        if labelled:
            paint.rounded(cell.inset(1.5), ink if found else "panel", 6)
            cut_text(
                paint, str(found), cell, min(22, side * 0.42), "text" if found else "quiet", True, "centre"
            )
        else:
            paint.fill(cell, ink)
    for index, name in enumerate(names if labelled else ()):
        cut_text(
            paint,
            name,
            Box(grid.x - 140, grid.y + index * side, 130, side),
            min(14, side * 0.7),
            align="right",
        )
        cut_text(paint, name, Box(grid.x + index * width, grid.y - 26, width, 24), 14, align="centre")


class FitView(View):
    output, part = 0, "test"

    def structure(self) -> Hashable:
        return self.output, self.part

    def show(self, box: Box, run: Run) -> Iterator[Widget]:
        tools, rest = box.cut_bottom(FINGER, 8)
        outputs = run.brain.outputs
        output, tested = self.output % len(outputs), run.split.trained < len(run.split)
        if len(outputs) > 1:
            cell, tools = tools.cut_left(220, 12)
            names, choose = [field.name for field in outputs], partial(setattr, self, "output")
            yield self.picker(
                "fit.output", cell, short(names[output]), names, choose, _("Which output to show.")
            )
        if not run.brain.classifies:
            help = (
                _("The line is the network's answer.")
                if has_curve(run)
                else _("Perfect answers lie on the diagonal.")
            )
            yield picture(
                "fit", rest.inset(6, 2), lambda: run.version, partial(_draw_numbers, run, output), help
            )
            yield Label(
                tools.inset(6, 0),
                f"{help} {plotting.sample_note(run, plotting.shown_rows(run))}",
                14,
                "quiet",
            )
            return

        def draw(paint: Painter, area: Box) -> None:
            marks = run.test_marks if tested and self.part == "test" else run.train_marks
            if marks.confusions:
                _draw_confusion(paint, area, marks.confusions[output], outputs[output].categories)

        help = _("Rows on the diagonal are right. The others show what is mistaken for what.")
        yield picture("fit", rest, lambda: (run.train_marks, self.part), draw, help)
        if tested:
            cell, tools = tools.cut_left(260, 12)
            parts = {
                "training": (_("Training rows"), _("The rows that it learns from.")),
                "test": (_("Test rows"), _("The rows that it never learns from.")),
            }
            yield from choice(
                "fit.part", cell.columns(2, 4), parts, lambda: self.part, partial(setattr, self, "part")
            )
        yield footnote(tools.inset(6, 0), help)
