"""The loss over the epochs, with what an epoch is."""

import math

import numpy as np

from game.common.view.chart import Chart, Plot, Series
from game.rooms.wiring.model.wiring import Wiring
from game.text.language import _
from game.text.numbers import whole
from game.ui.layout import Column, Node, Row
from game.ui.widget import Label, card


def training_panel(model: Wiring) -> Node:
    def count() -> str:
        return _("Epoch {count}").format(count=whole(model.run.epoch))

    help = _("How many nudges there have been since your last change.")
    epoch = Label(count, bold=True, align="right", name="epoch", help=help)
    explanation = _(
        "One epoch is one nudge from all four corners. Each number moves the way of its arrow, by η × the "
        "slope of the loss."
    )
    help = _("The mean loss after each epoch. Saying 0.5 to every corner gives ln 2 ≈ 0.693.")
    top = Row(Label(_("Training"), 14, "accent", bold=True), epoch).tall(22, 2)
    chart = Chart("chart", lambda: model.version, lambda: _plot(model), help)
    return card(Column(top, Label(explanation, 13, "quiet", wrap=True).tall(56), chart, gap=4), 14, 9)


def _plot(model: Wiring) -> Plot:
    run = model.run
    epochs, losses = np.array(run.curve.items).T
    guessing = Series(_("ln 2"), "slider", np.array([0, max(run.epoch, 50)]), np.full(2, math.log(2)), 1)
    return Plot(_("epoch"), _("loss"), [Series(_("mean"), "text", epochs, losses), guessing], least_x=50)
