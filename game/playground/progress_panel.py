"""The readouts, and the loss chart that rewinds."""

from collections.abc import Iterator

import numpy as np

from game.language import _
from game.numbers import NOTHING, fixed, percent, whole
from game.playground.model import Playground
from game.ui.geometry import Box
from game.ui.theme import Ink
from game.ui.widget import Panel, Readout, Widget
from game.views.chart import Chart, Plot, Series


def progress_panel(box: Box, model: Playground) -> Iterator[Widget]:
    def tally() -> str:
        score = model.learner.score()
        words = _("{right} of {total} right").format(right=whole(score.right), total=whole(score.total))
        return words if score.total else _("Accuracy")

    def accuracy() -> str:
        score = model.learner.score()
        return percent(score.right / score.total) if score.total else NOTHING

    def accuracy_ink() -> Ink:
        score = model.learner.score()
        earned = score.total and not model.learner.is_fresh
        return "positive" if earned and score.right >= 0.99 * score.total else "text"

    yield Panel(box)
    top, chart = box.inset(16, 9).cut_top(46, 5)
    epoch, loss, test, right = top.columns([1, 1, 1, 1.6], 6)
    help = _("One epoch is one look at every practice dot.")
    yield Readout("epoch", epoch, _("Epoch"), lambda: whole(model.learner.whole_epochs), help)
    help = _("How wrong the network is on the dots it learns from. Training pushes this down.")
    yield Readout("loss", loss, _("Loss"), lambda: fixed(model.learner.score().loss, 3), help)
    help = _("How wrong it is on the hollow test dots, which it never learns from.")
    yield Readout(
        "test_loss", test, _("Test loss"), lambda: fixed(model.learner.score().test_loss, 3), help, "error"
    )
    help = _("Accuracy: how many of the dots it learns from lie on their own colour.")
    yield Readout("accuracy", right, tally, accuracy, help, accuracy_ink)
    yield Chart(
        "chart",
        chart,
        lambda: model.learner.version,
        lambda: _plot(model),
        _("The loss over time. Drag along the chart to go back to any moment, and train on from there."),
        scrub=model.rewind,
        nudge=lambda direction: model.rewind(model.learner.epochs, direction),
    )


def _plot(model: Playground) -> Plot:
    learner = model.learner
    epochs, losses, test_losses = learner.history.table()
    series = [Series(_("training"), "text", epochs, losses)]
    if np.isfinite(test_losses).any():
        series.append(Series(_("test"), "error", epochs, test_losses))
    if model.last_run is not None:
        series.append(Series(_("last run"), "slider", model.last_run[0], model.last_run[1], 1.2, fit=False))
    least = 100 if learner.tuning.batch is None else 5
    return Plot(_("epoch"), _("loss"), series, least, marker=learner.epochs if learner.rewound else None)
