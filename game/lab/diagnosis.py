"""What is happening in the Lab, worked out from its state."""

import math

import numpy as np

from game.lab.model import Lab
from game.lab.run import Run
from game.language import _, anew
from game.numbers import fixed, percent, plain
from game.report import Report
from nn.arrays import Floats

_FEWEST_FOR_A_TREND = 12


def diagnose(lab: Lab) -> Report:
    run, multirun = lab.run, lab.multirun
    if lab.chores.doing:
        return Report("busy", lab.chores.doing, urgent=True)
    if run is None:
        return Report("problem", lab.state.hindrance[:170], "trouble", urgent=True)
    if lab.trouble:
        return Report("trouble", lab.trouble, "trouble", urgent=True)
    if multirun and lab.comparing:
        words = _("Run {number} of {runs}, each from fresh weights.")
        number = min(len(multirun.curves) + 1, multirun.settings.runs)
        return Report("comparing", words.format(number=number, runs=multirun.settings.runs), urgent=True)
    if multirun and multirun.curves:
        errors = multirun.final_errors()[0]
        words = _("The runs ended with training errors from {low} to {high}. The best one is loaded.")
        return Report(
            "compared", words.format(low=plain(errors.min()), high=plain(errors.max())), "good", True
        )
    if run.is_fresh and not lab.running:
        return Report(
            "fresh", anew(lab.state.experiment.note)[:170] or _("The network knows nothing yet. Press Train.")
        )
    if run.window():
        return Report(
            "window", _("It learns only from rows in the shaded window. Outside it, it has to guess.")
        )
    return _progress(run, lab.running)


def _progress(run: Run, running: bool) -> Report:
    train, test = run.train_marks, run.test_marks
    curve = np.array(run.curve.items).reshape(-1, 3)
    if (
        len(curve) > 5
        and test.error > 1.3 * curve[:, 2].min()
        and test.error > 2 * train.error
        and test.quality < 0.95
    ):
        words = _(
            "Overfitting: it learns its rows by heart, and the test error has risen. Try L2 or fewer neurons."
        )
        return Report("overfitting", words, "trouble")
    if running:
        if _is_perfect(run):
            return Report("perfect", f"{_score(run)} {_('Ask it something under Predict.')}", "good", True)
        return _trend(curve[:, 1])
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
    earlier, lately = np.array_split(errors, 4)[2:]
    if np.median(lately) < 0.98 * np.median(earlier):
        return learning
    if lately.max() > 2 * lately.min():
        return Report("jumpy", _("The error jumps up and down. A smaller learning rate would calm it."))
    return Report("level", _("The error has levelled off. More epochs will change little."))


def _quality(run: Run) -> float:
    return run.train_marks.quality if math.isnan(run.test_marks.quality) else run.test_marks.quality


def _is_perfect(run: Run) -> bool:
    """As far as the readouts show."""
    return run.train_marks.quality >= 0.9995 and _quality(run) >= 0.9995


def _score(run: Run) -> str:
    tested, quality = not math.isnan(run.test_marks.quality), _quality(run)
    if run.brain.classifies:
        words = (
            _("It gets {score} of the test rows right.")
            if tested
            else _("It gets {score} of its rows right.")
        )
    else:
        words = _("On the test rows, R² is {score}.") if tested else _("On its own rows, R² is {score}.")
    return words.format(score=percent(quality) if run.brain.classifies else fixed(max(quality, -999), 3))
