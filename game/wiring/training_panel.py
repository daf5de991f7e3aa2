"""The loss over the epochs, with what an epoch is."""

import math
from collections.abc import Iterator

import numpy as np

from game.language import _
from game.numbers import whole
from game.ui.geometry import Box, Column
from game.ui.widget import Label, Panel, Widget
from game.views.chart import Chart, Plot, Series
from game.wiring.model import Wiring


def training_panel(box: Box, model: Wiring) -> Iterator[Widget]:
    column = Column(box.inset(14, 9), 2)
    title, epoch = column.take(22).columns(2)
    yield Panel(box)
    yield Label(title, _("Training"), 14, "accent", bold=True)
    yield Label(
        epoch,
        lambda: _("Epoch {count}").format(count=whole(model.attempt.epoch)),
        bold=True,
        align="right",
        name="epoch",
        help=_("How many nudges there have been since your last change."),
    )
    explanation = _(
        "One epoch is one nudge from all four corners. Each number moves the way of its arrow, by η × the "
        "slope of the loss."
    )
    yield Label(column.take(56, 4), explanation, 13, "quiet", wrap=True)
    help = _("The mean loss after each epoch. Saying 0.5 to every corner gives ln 2 ≈ 0.693.")
    yield Chart("chart", column.rest, lambda: model.version, lambda: _plot(model), help)


def _plot(model: Wiring) -> Plot:
    attempt = model.attempt
    epochs, losses = np.array([*attempt.curve, (attempt.epoch, attempt.loss)]).T
    guessing = Series(_("ln 2"), "slider", np.array([0, max(attempt.epoch, 50)]), np.full(2, math.log(2)), 1)
    return Plot(_("epoch"), _("loss"), [Series(_("mean"), "text", epochs, losses), guessing], least_x=50)
