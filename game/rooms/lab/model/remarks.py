"""Telling the truth about a result: what simpler ways score, and what a good score may hide."""

import math
from collections.abc import Generator, Iterator
from typing import Literal, NamedTuple

import numpy as np

from game.common.model.trend import overfitting_began
from game.rooms.lab.model.dataset import Split
from game.rooms.lab.model.fields import Field
from game.rooms.lab.model.giveaway import giveaway
from game.rooms.lab.model.linear import linear_answers
from game.rooms.lab.model.run import Run
from game.rooms.lab.model.score import Scores, scores_of
from game.text.language import _, short
from game.text.numbers import NOTHING, fixed, percent, plain, whole
from nn.arrays import Floats


class Baselines(NamedTuple):
    """What needs no network. `guess` has the commonest class, or the mean, of each output in training."""

    guess: Floats
    guessing: Scores
    line: Scores
    giveaway: tuple[str, ...]


class Remark(NamedTuple):
    kind: Literal["gives_answer_away", "no_better_than_guessing", "overfits"]
    words: str
    columns: tuple[str, ...] = ()


def baselines_of(split: Split) -> Generator[None, None, Baselines]:
    data, known, wanted = split.data, split.wanted[: split.trained], split.wanted[split.judged]
    guess = known.mean(axis=0)
    if data.classifies:
        guess = np.array([np.bincount(labels.astype(np.intp)).argmax() for labels in known.T], float)
    line = scores_of((yield from linear_answers(split)), wanted, data.classifies)
    names = tuple(data.inputs[index].name for index in (yield from giveaway(split)))
    return Baselines(
        guess, scores_of(np.broadcast_to(guess, wanted.shape), wanted, data.classifies), line, names
    )


def quality_text(classifies: bool, quality: float) -> str:
    if math.isnan(quality):
        return NOTHING
    if classifies:
        return percent(quality)
    return fixed(quality, 3) if quality > -99 else "< " + whole(-99)


def miss_text(field: Field, miss: float) -> str:
    """An amount in the column's own unit."""
    if not math.isfinite(miss):
        return NOTHING
    if field.form == "date":
        return _("{count} days").format(count=plain(miss, 2))
    return short(field.show(miss, 2), 24)


def guess_text(run: Run, baselines: Baselines) -> str:
    answers = zip(run.pipeline.outputs[:3], baselines.guess.tolist(), strict=False)
    return short(", ".join(field.show(value, 3) for field, value in answers), 24)


def _has_outliers(run: Run, baselines: Baselines) -> bool:
    """A few huge misses ruin R², though the typical miss is small."""
    scores = run.scores
    return not run.pipeline.classifies and scores.quality < 0.1 and scores.miss < baselines.guessing.miss / 2


def _beats_guessing(run: Run, baselines: Baselines) -> bool:
    """By more than luck would on so few rows, or else by half of what there was to gain."""
    scores, trivial = run.scores, baselines.guessing.quality
    rows = len(run.split) - run.split.judged.start
    if not run.pipeline.classifies:
        return scores.quality - max(trivial, 0) > min(0.1, 2 / math.sqrt(rows)) or _has_outliers(
            run, baselines
        )
    confusion, label = scores.confusions[0], int(baselines.guess[0])
    # The rows that only one of the two gets right.
    disputed = confusion.trace() + confusion[label].sum() - 2 * confusion[label, label]
    gain = scores.quality - trivial
    return bool(gain > 0 and (gain * rows > 1.645 * math.sqrt(disputed) or 2 * gain > 1 - trivial))


def overfits(run: Run) -> bool:
    train, test, rows = run.train_scores, run.test_scores, run.split.tested
    if not (rows and run.has_trained and test.error > 1.3 * train.error):
        return False
    gap, curve = train.quality - test.quality, run.curve.table()
    has_risen = len(curve[0]) > 5 and overfitting_began(curve, test.error, 1.3) is not None
    if has_risen and test.quality < 0.95 and (test.error > 2 * train.error or rows >= 500):
        return True
    if run.pipeline.classifies:
        # One or two more slips than in training are bad luck.
        luck = 2 * math.sqrt(max(train.quality * (1 - train.quality), 0.02) / rows)
        return (
            gap > max(luck, 2.5 / rows, 0.04 if rows >= 500 else 0.08)
            and test.error > (1.5 if rows >= 500 else 2) * train.error
        )
    return (test.error > 2.5 * train.error and gap > 0.15) or (test.error > 10 * train.error and gap > 0.05)


def remarks(run: Run, baselines: Baselines) -> list[Remark]:
    """The gravest first."""
    found, names = [], [short(name, 24) for name in baselines.giveaway]
    if names:
        words = _("“{0}” gives the answer away. Leave it out, unless it would be known beforehand.")
        if len(names) > 1:
            words = _(
                "“{0}” and “{1}” give the answer away. Leave them out, unless they would be known beforehand."
            )
        found.append(Remark("gives_answer_away", words.format(*names), baselines.giveaway))
    if run.is_fresh or math.isnan(run.scores.quality):
        return found
    if not _beats_guessing(run, baselines):
        words = _("It does no better than always answering “{answer}”, which gets {score} right.")
        if not run.pipeline.classifies:
            words = _("It does no better than always answering the mean, {answer}.")
        elif run.scores.quality > baselines.guessing.quality:
            words = _("Always answering “{answer}” gets {score} right. On so few rows, its lead may be luck.")
        score = quality_text(run.pipeline.classifies, baselines.guessing.quality)
        found.append(
            Remark("no_better_than_guessing", words.format(answer=guess_text(run, baselines), score=score))
        )
    if overfits(run) and not _has_outliers(run, baselines):
        words = _(
            "Overfitting: it does far better on its own rows than on the test rows. "
            "Try more L2 or fewer neurons."
        )
        found.append(Remark("overfits", words))
    return found


def comparison(run: Run, baselines: Baselines) -> str:
    """The score beside those of its baselines, in the user's units."""
    scores, field = run.scores, run.pipeline.outputs[0]
    if run.pipeline.classifies:
        words = (
            _("It gets {score} of the test rows right.")
            if run.split.tested
            else _("It gets {score} of its rows right.")
        )
        others = _("Guessing gets {guess}, and a straight line {line}.")
        score, guess, line = (percent(each.quality) for each in (scores, baselines.guessing, baselines.line))
    else:
        words = _("On the test rows, {name} is typically {score} off.")
        if not run.split.tested:
            words = _("On its own rows, {name} is typically {score} off.")
        others = _("The mean is {guess} off, and a straight line {line}.")
        score, guess, line = (
            miss_text(field, each.miss) for each in (scores, baselines.guessing, baselines.line)
        )
    return f"{words.format(score=score, name=short(field.name, 20))} {others.format(guess=guess, line=line)}"


def summary(run: Run, baselines: Baselines) -> str:
    """For a result that calls for no remark."""
    if run.is_fresh:
        return _("The network knows nothing yet. Press Train.")
    lead = run.scores.quality - baselines.line.quality
    if lead > max(0.01, 1 / (len(run.split) - run.split.judged.start) if run.pipeline.classifies else 0):
        return _("It beats both guessing and a straight line.")
    return _("It beats guessing, but a straight line does about as well or better.")


def cautions(run: Run, baselines: Baselines) -> Iterator[str]:
    if _has_outliers(run, baselines):
        yield _("A few rows are so far off that they spoil R². Look for a wrong cell in them.")
    if run.split.tested and any(field.form == "date" for field in run.pipeline.inputs):
        yield _("The test rows lie among the training rows in time, so this score does not test a forecast.")
