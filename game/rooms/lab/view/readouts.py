"""The numbers under the large view."""

from collections.abc import Callable, Iterator

from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.remarks import quality_text
from game.rooms.lab.model.run import Run
from game.rooms.lab.model.score import Scores
from game.text.language import _
from game.text.numbers import NOTHING, compact, whole
from game.ui.layout import Node, Row
from game.ui.widget import Readout, Widget, card

_HUGE = 1e99


def _error(error: float) -> str:
    return _("huge") if error > _HUGE else compact(error, 2 if error < 0.001 else 3)


def readouts(lab: Lab) -> Node:
    shared = zip(_readouts(lab), (0.75, 1.15, 1.15, 1, 1.2, 1.02, 1.05, 1.05, 0.85), strict=True)
    return card(Row(*(readout.share(share) for readout, share in shared), gap=6), 16, 7)


def _readouts(lab: Lab) -> Iterator[Widget]:
    def readout(name: str, title: str, value: Callable[[Run], str], help: str) -> Widget:
        def shown() -> str:
            return value(lab.shown_run) if lab.shown_run else NOTHING

        return Readout(f"readout.{name}", title, shown, help, "error" if name.startswith("test") else "text")

    def score(run: Run, scores: Scores | None) -> str:
        return quality_text(run.pipeline.classifies, scores.quality) if scores else NOTHING

    if not lab.run or lab.run.pipeline.classifies:
        error_help = _("The cross-entropy on the training rows.")
        quality, test_quality = _("Accuracy"), _("Test accuracy")
        quality_help = _("The share of rows that it gets right.")
    else:
        error_help = _("The mean squared error on the training rows, in your own units.")
        quality, test_quality = _("R²"), _("Test R²")
        quality_help = _("1 is a perfect fit, and 0 is no better than the average.")

    help = _("One epoch is one look at every training row.")
    yield readout("epoch", _("Epoch"), lambda run: whole(run.epoch), help)
    yield readout("error", _("Error"), lambda run: _error(run.train_scores.error), error_help)
    help = _("The error on the test rows, which it never learns from.")
    yield readout("test_error", _("Test error"), lambda run: _error(run.test_scores.error), help)
    yield readout("quality", quality, lambda run: score(run, run.train_scores), quality_help)
    yield readout("test_quality", test_quality, lambda run: score(run, run.test_scores), quality_help)
    help = _("The score of always giving the commonest answer, or the mean.")
    yield readout(
        "guessing", _("Guessing"), lambda run: score(run, (r := lab.baselines.answer) and r.guessing), help
    )
    help = _("The score of a straight line: a network without hidden layers.")
    yield readout(
        "line", _("Straight line"), lambda run: score(run, (r := lab.baselines.answer) and r.line), help
    )
    help = _("All the weights and biases: the numbers that training changes.")
    yield readout("parameters", _("Parameters"), lambda run: whole(len(run.network.parameters)), help)
    yield readout("rows", _("Rows"), lambda run: whole(len(run.split)), _("Training and test rows together."))
