"""What is happening, worked out from the dots, the score and the recent losses."""

import numpy as np

from game.common.model.plane.dots import Dots
from game.common.model.plane.learner import RECENT, Learner, Score
from game.common.model.report import Report
from game.common.model.trend import Trend, overfitting_began
from game.text.language import _, ngettext
from game.text.numbers import plain, whole


def missing(dots: Dots) -> str:
    """Why these dots cannot be learned from, or nothing if they can."""
    if len(dots.training.present) > 1:
        return ""
    if not len(dots):
        return _("There are no dots yet. Tap the big square to place some.")
    if len(dots) == 1:
        return _("One dot is not enough. Add a dot of another colour.")
    if len(dots.present) > 1:
        return _("It needs solid dots of two colours to learn from. Hollow dots are just for testing.")
    return _("All the dots have one colour. Add some of another, so there is something to tell apart.")


def diagnose(learner: Learner, running: bool, editable: bool = True) -> Report:
    if lack := missing(learner.dots):
        return Report("missing", lack, urgent=True)
    if learner.blown_up:
        return Report("blown up", _blow_up(learner), "trouble", urgent=True)
    if learner.rewound:
        words = _("You went back to epoch {epoch}. Press Train to go on from here, or drag forward again.")
        return Report("rewound", words.format(epoch=whole(learner.whole_epochs)), urgent=True)
    if not learner.has_trained and not running:
        return Report(
            "ready", _("The network has learned nothing yet. Press Train, and watch the colours grow.")
        )
    score = learner.score()
    if _is_overfitting(learner, score):
        words = _(
            "Overfitting: it gets {right} of {total} practice dots right, but only {test_right} of "
            "{test_total} test dots. Try more dots, fewer neurons or L2."
        )
        counts = {key: whole(getattr(score, key)) for key in ("right", "total", "test_right", "test_total")}
        return Report("overfitting", words.format(**counts), "trouble")
    if score.right == score.total and learner.has_trained:
        return Report("solved", _solved(score, editable), "good", urgent=True)
    return _unsolved(learner, score, running)


def _blow_up(learner: Learner) -> str:
    tuning = learner.tuning
    if tuning.optimizer != "adam" and tuning.rate * tuning.strength_of("l2") >= 2:
        return _(
            "It blew up: at this rate, L2 flings each weight far past zero. The last good weights are kept."
        )
    words = _(
        "It blew up: steps of {rate} overshot, and the numbers shot up. The last good weights are kept."
    )
    return words.format(rate=plain(tuning.rate))


def _is_overfitting(learner: Learner, score: Score) -> bool:
    """It did better on the test dots earlier, has got better on the others since, and the gap is wide."""
    best = overfitting_began(learner.history.table(), score.test_loss, 1.25, 0.05)
    if score.test_total < 2 or best is None:
        return False
    return bool(
        score.right / score.total - score.test_right / score.test_total >= 0.1 and score.loss < best[1]
    )


def _solved(score: Score, editable: bool) -> str:
    if score.test_right < score.test_total:
        words = _(
            "Solved! All {total} practice dots are right, and {test_right} of {test_total} hollow test dots."
        )
        return words.format(
            total=whole(score.total), test_right=whole(score.test_right), test_total=whole(score.test_total)
        )
    if not editable:
        return _("Solved! Every dot is right. The line is where it cannot decide.")
    return _("Solved! Every dot is right. The line is where it cannot decide. Add a dot on the wrong side!")


def _unsolved(learner: Learner, score: Score, running: bool) -> Report:
    dots, shape, wrong = learner.dots.training, learner.shape, score.total - score.right
    if wrong and wrong == dots.clashes:
        words = _(
            "Dots of different colours lie on the same spot, so one has to be wrong. All the rest are right."
        )
        return Report("clash", words, "good")
    if shape.is_linear and not shape.extras and dots.no_line_parts_them:
        words = (
            _("One straight line cannot do this.")
            if learner.classes == 2
            else _("Straight lines cannot do this.")
        )
        cure = (
            _("Linear layers never bend: try tanh.")
            if shape.hidden
            else _("Add a hidden layer, so it can bend.")
        )
        return Report("line", f"{words} {cure}", "trouble")
    trend = Trend(np.array(learner.recent))
    if trend.leaps():
        words = _("The steps are too large: the loss jumps up and down. Try a smaller learning rate.")
        return Report("jumpy", words, "trouble")
    is_flat = len(learner.recent) == RECENT and trend.has_stalled(np.min, 0.015)
    if is_flat and learner.tuning.rate >= 1 and learner.tuning.optimizer == "adam":
        words = _(
            "The steps are too large: they have jumped past the answer. Try a smaller rate, and restart."
        )
        return Report("jumpy", words, "trouble")
    if is_flat:
        return Report("stuck", _why_stuck(learner, score), "trouble")
    if not running:
        words = ngettext(
            "Paused, with {count} dot on the wrong colour. Press Train to go on.",
            "Paused, with {count} dots on the wrong colour. Press Train to go on.",
            wrong,
        )
        return Report("paused", words.format(count=whole(wrong)))
    return Report(
        "learning", _("It is learning: each step nudges every weight a little. Ringed dots are still wrong.")
    )


def _why_stuck(learner: Learner, score: Score) -> str:
    tuning, network = learner.tuning, learner.network
    weights = np.concatenate([layer.weights.ravel() for layer in network.layers])
    penalty = (
        tuning.strength_of("l1") * np.abs(weights).sum() + tuning.strength_of("l2") * (weights @ weights) / 2
    )
    if tuning.penalty != "none" and (tuning.strength >= 0.01 or penalty > score.loss / 4):
        return _(
            "Stuck: {penalty} keeps the weights too small to fit every dot. Try a lower strength."
        ).format(penalty=tuning.penalty.upper())
    if tuning.rate <= {"adam": 0.001, "momentum": 0.01, "sgd": 0.1}[tuning.optimizer]:
        return _("It is hardly moving: the steps are tiny. Try a larger learning rate.")
    return _(
        "Stuck: the loss has stopped falling. Try more neurons, or new weights. Mixed-up dots may stay wrong."
    )
