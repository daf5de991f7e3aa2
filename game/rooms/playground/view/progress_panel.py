"""The readouts, and the loss chart that rewinds."""

from collections.abc import Iterator

import numpy as np

from game.common.view.chart import Chart, Plot, Series
from game.rooms.playground.model.playground import Playground
from game.text.language import _
from game.text.numbers import NOTHING, fixed, percent, whole
from game.ui.layout import Node
from game.ui.theme import Ink
from game.ui.widget import Readout


def readouts(model: Playground) -> Iterator[Node]:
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

    help = _("One epoch is one look at every practice dot.")
    yield Readout("epoch", _("Epoch"), lambda: whole(model.learner.whole_epochs), help)
    help = _("How wrong the network is on the dots it learns from. Training pushes this down.")
    yield Readout("loss", _("Loss"), lambda: fixed(model.learner.score().loss, 3), help)
    help = _("How wrong it is on the hollow test dots, which it never learns from.")
    yield Readout(
        "test_loss", _("Test loss"), lambda: fixed(model.learner.score().test_loss, 3), help, "error"
    )
    help = _("Accuracy: how many of the dots it learns from lie on their own colour.")
    yield Readout("accuracy", tally, accuracy, help, accuracy_ink)


def loss_chart(model: Playground) -> Node:
    return Chart(
        "chart",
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
