"""The examples on a map, where each kind draws together as it trains, and the loss on the way."""

from collections.abc import Hashable
from functools import partial

import numpy as np

from game.common.view.chart import Chart, Plot, Series
from game.rooms.doodles.model.doodles import Doodles
from game.rooms.doodles.model.drawing import Doodle
from game.rooms.doodles.model.evaluation import Evaluation
from game.rooms.doodles.view.inside.selection import FilterSelection
from game.rooms.doodles.view.pictures import colour_of, draw_thumbnail
from game.text.language import _
from game.text.numbers import NOTHING, percent, whole
from game.ui.geometry import Box
from game.ui.layout import Column, Node, Row
from game.ui.painter import Painter
from game.ui.widget import Readout, Widget
from nn.arrays import Floats


class ExampleMap(Widget):
    """Each drawing glides to where the latest evaluation puts it."""

    explains_on_hover = False

    def __init__(self, model: Doodles) -> None:
        super().__init__(
            "map",
            _("Each example is framed in its kind's colour. The large picture is the pad's."),
        )
        self._model, self._moves = model, 0
        self._evaluation: Evaluation | None = None
        self.places: Floats = np.zeros((0, 2))
        self.tick()

    def tick(self) -> None:
        before, evaluation = self._evaluation, self._model.evaluation
        self._evaluation = evaluation
        if not evaluation:
            return
        # The map always fills its box, so only distances within it mean anything.
        self._zoom = 1 / np.maximum(
            np.abs(evaluation.places).max(axis=0), 0.2 * np.abs(evaluation.places).max() + 1e-6
        )
        wanted = evaluation.places * self._zoom
        if not (before and before.examples.drawings == evaluation.examples.drawings):
            self.places, self._moves = wanted, self._moves + 1
        elif np.abs(gap := wanted - self.places).max() > 0.002:
            self.places, self._moves = self.places + gap * 0.15, self._moves + 1

    def look(self) -> Hashable:
        return self._evaluation, self._moves, self._model.pad and self._model.version

    def draw(self, paint: Painter) -> None:
        paint.rounded(self.box, "background", 12)
        evaluation, model = self._evaluation, self._model
        if not evaluation:
            return paint.paragraph(
                _("Add examples, and they appear here."), self.box, 16, "quiet", align="centre", middle=True
            )
        side = 44 if len(self.places) <= 24 else 32

        def put(drawing: Doodle, place: Floats, size: float, ink: tuple[int, int, int]) -> None:
            cell = Box.around(self.box.inset(34).at(*(place.clip(-1, 1) / 2 + 0.5).tolist()), size)
            paint.rounded(cell.inset(-3), ink, 4)
            draw_thumbnail(paint, cell, drawing, None)

        for drawing, number, place in zip(
            evaluation.examples.drawings, evaluation.examples.kinds.tolist(), self.places, strict=True
        ):
            put(drawing, place, side, colour_of(number))
        if model.pad and (run := model.run) and evaluation is model.evaluation:
            put(
                model.pad,
                evaluation.place_of(run.values[-2][:, 0], run.outputs[:, 0]) * self._zoom,
                56,
                paint.theme["text"],
            )
        return None


def map_page(selection: FilterSelection) -> Node:
    model = selection.model

    def plot() -> Plot:
        updates, examples, tests = model.curve.table()
        series = [
            Series(_("examples"), "text", updates, examples),
            Series(_("tests"), "accent", updates, tests),
        ]
        return Plot(_("updates"), _("loss"), series[: 1 + np.isfinite(tests).any()], 75)

    def right(of_tests: bool) -> str:
        evaluation = model.evaluation
        share = (
            (evaluation.tests if of_tests else evaluation.examples).accuracy
            if evaluation and evaluation.has_answers
            else None
        )
        return NOTHING if share is None else percent(share)

    def learning() -> str:
        network = model.classifier.network
        return whole(
            network.layers[-1].parameter_count if model.eyes == "practised" else len(network.parameters)
        )

    numbers = (
        Readout(
            "right.examples", _("Examples right"), partial(right, False), _("Of the examples on the map.")
        ),
        Readout(
            "right.tests",
            _("Tests right"),
            partial(right, True),
            _("Of the drawings that it never learns from."),
        ),
        Readout(
            "updates",
            _("Updates"),
            lambda: whole(model.classifier.updates),
            _("How often its weights have been changed."),
        ),
        Readout(
            "parameters",
            _("Numbers it learns"),
            learning,
            _("All the weights and biases: the numbers that training changes."),
        ),
    )
    chart = Chart(
        "chart",
        lambda: (model.curve, model.evaluation),
        plot,
        _("How wrong it is, on its examples and on drawings that it never learns from."),
    )
    return Row(
        ExampleMap(model),
        Column(Row(*numbers[:2]).tall(46), Row(*numbers[2:]).tall(46), chart).wide(300),
        gap=16,
    )
