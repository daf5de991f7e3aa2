"""What is happening in the Lab, worked out from its state."""

import math

import numpy as np

from game.common.model.report import Report
from game.common.model.trend import Trend, overfitting_began
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.run import Run
from game.text.language import _, anew
from game.text.numbers import fixed, percent, plain
from nn.arrays import Floats

_FEWEST_FOR_A_TREND = 12


def diagnose(lab: Lab) -> Report:
    run, multirun = lab.run, lab.multirun
    if lab.worker.doing:
        return Report("busy", lab.worker.doing, urgent=True)
    if run is None:
        return Report("problem", lab.state.hindrance[:170], "trouble", urgent=True)
    if lab.trouble:
        return Report("trouble", lab.trouble, "trouble", urgent=True)
    if multirun and lab.comparing:
        words = _("Run {number} of {runs}, each from fresh weights.")
        number = min(len(multirun.curves) + 1, multirun.count)
        return Report("comparing", words.format(number=number, runs=multirun.count), urgent=True)
    if multirun and multirun.curves:
        errors = multirun.final_errors()[0]
        words = _("The runs ended with training errors from {low} to {high}. The best one is loaded.")
        words = words.format(low=plain(errors.min()), high=plain(errors.max()))
        return Report("compared", words, "good", urgent=True)
    if run.is_fresh and not lab.running:
        note = anew(lab.state.experiment.note)[:170]
        return Report("fresh", note or _("The network knows nothing yet. Press Train."))
    if run.window():
        words = _("It learns only from rows in the shaded window. Outside it, it has to guess.")
        return Report("window", words)
    return _progress(run, lab.running)


def _progress(run: Run, running: bool) -> Report:
    train, test = run.train_scores, run.test_scores
    curve = run.curve.table()
    has_risen = len(curve[0]) > 5 and overfitting_began(curve, test.error, 1.3) is not None
    if has_risen and test.error > 2 * train.error and test.quality < 0.95:
        words = _(
            "Overfitting: it learns its rows by heart, and the test error has risen. Try L2 or fewer neurons."
        )
        return Report("overfitting", words, "trouble")
    if running:
        if _is_perfect(run):
            return Report("perfect", f"{_score(run)} {_('Ask it something under Predict.')}", "good", True)
        return _trend(curve[1])
    if math.isnan(quality := _quality(run)):
        return Report("rest", _("Press Train to go on."))
    if quality >= 0.9:
        return Report("good", f"{_score(run)} {_('Ask it something under Predict.')}", "good", True)
    return Report("rest", f"{_score(run)} {_('Train on, or try another network.')}", urgent=True)


def _trend(errors: Floats) -> Report:
    """Whole quarters of the curve are compared, since single epochs wobble even while it falls."""
    learning = Report(
        "learning", _("It is learning: the error on the training rows is falling."), urgent=True
    )
    if len(errors) < _FEWEST_FOR_A_TREND:
        return learning
    trend = Trend(np.concatenate(np.array_split(errors, 4)[2:]))
    if not trend.has_stalled(np.median, 0.02):
        return learning
    if trend.swings():
        return Report("jumpy", _("The error jumps up and down. A smaller learning rate would calm it."))
    return Report("level", _("The error has levelled off. More epochs will change little."))


def _quality(run: Run) -> float:
    return run.train_scores.quality if math.isnan(run.test_scores.quality) else run.test_scores.quality


def _is_perfect(run: Run) -> bool:
    """As far as the readouts show."""
    return run.train_scores.quality >= 0.9995 and _quality(run) >= 0.9995


def _score(run: Run) -> str:
    tested, quality = not math.isnan(run.test_scores.quality), _quality(run)
    if not run.brain.classifies:
        words = _("On the test rows, R² is {score}.") if tested else _("On its own rows, R² is {score}.")
        return words.format(score=fixed(max(quality, -999), 3))
    words = (
        _("It gets {score} of the test rows right.") if tested else _("It gets {score} of its rows right.")
    )
    return words.format(score=percent(quality))
