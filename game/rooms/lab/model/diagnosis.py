"""What is happening in the Lab, worked out from its state."""

import math

import numpy as np

from game.common.model.report import Report
from game.common.model.trend import Trend
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.remarks import Baselines, comparison, remarks
from game.rooms.lab.model.run import Run
from game.text.language import _, anew
from game.text.numbers import plain
from nn.arrays import Floats

_FEWEST_FOR_A_TREND = 12


def diagnose(lab: Lab) -> Report:
    run, multirun = lab.run, lab.multirun
    if lab.worker.doing:
        return Report("busy", lab.worker.doing, urgent=True)
    if run is None:
        return Report("problem", lab.state.why_no_run[:170], "trouble", urgent=True)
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
        is_sound = lab.baselines.answer and not remarks(run, lab.baselines.answer)
        return Report("compared", words, "good" if is_sound else "plain", urgent=True)
    if run.is_fresh and not lab.running:
        note = anew(lab.state.experiment.note)[:170]
        return Report("fresh", note or _("The network knows nothing yet. Press Train."))
    if lab.step and not (run.epoch or lab.running):
        return Report(
            "step", _("That was one step on one row. Train takes many such steps, on all the rows.")
        )
    if run.window():
        words = _("It learns only from rows in the shaded window. Outside it, it has to guess.")
        return Report("window", words)
    return _progress(run, lab.baselines.answer, lab.running)


def _progress(run: Run, baselines: Baselines | None, running: bool) -> Report:
    if not baselines:
        return _trend(run.curve.table()[1]) if running else Report("judging", _("Checking the result…"))
    # While it trains, not yet beating a guess is no news.
    for remark in remarks(run, baselines):
        if not running or remark.kind == "overfits":
            return Report(remark.kind, remark.words, "trouble", urgent=not running)
    if running and (baselines.giveaway or not _is_perfect(run)):
        return _trend(run.curve.table()[1])
    if math.isnan(quality := run.scores.quality):
        return Report("rest", _("Press Train to go on."))
    # Where nearly all rows have one answer, 90% is nothing to praise.
    is_good = quality >= 0.9 and 1 - quality <= (1 - max(baselines.guessing.quality, 0)) / 2
    return Report(
        "good" if is_good else "rest", comparison(run, baselines), "good" if is_good else "plain", True
    )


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


def _is_perfect(run: Run) -> bool:
    """As far as the readouts show."""
    return run.train_scores.quality >= 0.9995 and run.scores.quality >= 0.9995
