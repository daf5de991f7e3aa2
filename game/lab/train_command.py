"""`neuron-park train`: the Lab without a window."""

import argparse
import json
import math
import secrets
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import get_args

import numpy as np

from game.errors import UserError
from game.files.cells import fold
from game.files.folders import check_save_target
from game.lab import settings as limits
from game.lab.experiment import Experiment, find_experiment
from game.lab.run import Run
from game.lab.saving import EXPERIMENTS
from game.lab.score import AccuracyGoal
from game.lab.settings import parse_hidden
from game.lab.work import finish
from game.language import _, ngettext
from game.numbers import fixed, percent, plain, whole
from game.options import seed
from nn.optimizers import OPTIMIZERS

_SETTINGS = "task hidden activation scaling optimizer rate batch l2 epochs test_share curriculum"
_PATIENCE, _CURVE_POINTS, _GUARD_EVERY = 10, 50, 64


def _between(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= (value := kind(text)) <= high:
            message = _("“{text}” is not between {low} and {high}")
            raise argparse.ArgumentTypeError(message.format(text=text, low=plain(low), high=plain(high)))
        return value

    return number


def batch(text: str) -> int:
    return 0 if text.casefold() == "full" else int(_between(int, 1, 10**9)(text))


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument

    def one_of(name: str, kind: object, help: str) -> None:
        add(name, choices=get_args(kind), type=str.casefold, help=help)

    def columns(name: str, help: str) -> None:
        add(name, action="append", default=[], metavar="COLUMN", help=help)

    add("source", metavar="PRESET_OR_FILE", help=_("a preset, a table or a saved experiment"))
    columns("--target", _("what to predict (default: the last column); may be repeated"))
    columns("--leave-out", _("do not use this column; may be repeated"))
    columns("--categories", _("read this column as categories, even its numbers; may be repeated"))
    one_of("--task", limits.Task, _("default: what the target looks like"))
    add("--hidden", type=parse_hidden, metavar="16,16", help=_("the hidden layers; 0 for none"))
    one_of("--activation", limits.Activation, _("of the hidden layers"))
    one_of("--scaling", limits.ScalingName, _("unit is 0 to 1, and symmetric is −1 to 1"))
    one_of("--optimizer", limits.OptimizerName, _("each brings its own learning rate"))
    add("--learning-rate", dest="rate", type=_between(float, 1e-12, 1000), metavar="R")
    add("--batch", type=batch, metavar="N|full", help=_("rows for each step"))
    add("--l2", type=_between(float, 0, 1000), metavar="R", help=_("the price on large weights"))
    add("--epochs", type=_between(int, 1, limits.MOST_EPOCHS), metavar="N")
    help = _("stop once the training accuracy reaches this share")
    add("--until-accuracy", type=_between(float, 0, 1), metavar="0.99", help=help)
    add("--test-share", type=_between(float, 0, limits.MOST_TEST_SHARE), metavar="0.25")
    one_of("--curriculum", limits.Curriculum, _("train on a window of the first input"))
    help = _("train this often from fresh weights, and keep the lowest training error")
    add("--runs", type=_between(int, 1, limits.MOST_RUNS), default=1, metavar="N", help=help)
    add("--seed", type=seed, metavar="N", help=_("make everything random repeatable"))
    add("--save", type=Path, metavar="FILE", help=_("write the trained experiment to this .json file"))
    add("--overwrite", action="store_true", help=_("let --save replace a file"))
    add("--json", action="store_true", help=_("print the result as JSON"))


def _experiment(options: argparse.Namespace) -> Experiment:
    experiment = find_experiment(
        options.source, secrets.randbits(32) if options.seed is None else options.seed
    )
    table = experiment.table
    outputs = {fold(column.name) for column in table.columns if column.role == "output"}
    if options.target and set(map(fold, options.target)) != outputs:
        table = table.with_outputs(options.target)
        experiment = replace(experiment, settings=None, note="")
    for name in options.leave_out:
        table = table.with_role(name, "ignored")
    for index in map(table.index, options.categories):
        table = table.with_column(index, replace(table.columns[index], categories=()))
    if table is not experiment.table:
        experiment = experiment.with_table(table)
    # A trained network keeps its seed, or its test rows would change under it.
    return (
        experiment if experiment.trained or options.seed is None else replace(experiment, seed=options.seed)
    )


def _chosen(options: argparse.Namespace, experiment: Experiment) -> dict[str, object]:
    chosen = {name: value for name in _SETTINGS.split() if (value := getattr(options, name)) is not None}
    if options.optimizer not in (None, (experiment.settings or limits.Settings()).optimizer):
        chosen.setdefault("rate", OPTIMIZERS[options.optimizer].usual_rate)
    return chosen


@contextmanager
def _progress(epochs: int) -> Iterator[Callable[[], object]]:
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from tqdm import tqdm

    # A terminal that reports no size would get no bar.
    width, height = shutil.get_terminal_size()
    with tqdm(total=epochs, unit=" " + _("epochs"), leave=False, ncols=width - 1, nrows=height) as bar:
        yield bar.update


def train(run: Run, epochs: int, accuracy: float | None, charted: bool, tick: Callable[[], object]) -> None:
    """Marking an epoch costs nearly as much as training it, so only a `charted` run marks some."""
    run.require_rows()
    goal = None if accuracy is None else AccuracyGoal(run.brain, run.split, accuracy)
    with np.errstate(all="ignore"):
        for epoch in range(epochs):
            if epoch % (epochs // _CURVE_POINTS + 1) == 0 and (charted or not epoch):
                finish(run.marking())
            run.run_epoch()
            tick()
            if epoch % _GUARD_EVERY == 0:
                run.guard()
            if goal and goal.reached():
                break
    finish(run.marking())


def run(options: argparse.Namespace) -> None:
    if options.save and options.save.suffix.lower() != ".json":
        raise UserError(_("--save needs a file name that ends in .json."))
    if options.save:
        check_save_target(options.save, EXPERIMENTS.find(options.source), options.overwrite)
    experiment = _experiment(options)
    first = best = experiment.set_up(**_chosen(options, experiment))
    if options.until_accuracy is not None and not first.brain.classifies:
        raise UserError(_("--until-accuracy needs classes to predict, and this target is a number."))
    if first.settings.curriculum == "widen" and options.curriculum:
        first.tune(first.settings.but(widen_over=max(1, first.settings.epochs * 2 // 3)))
    patient = options.until_accuracy is not None and options.epochs is None
    epochs, results = first.settings.epochs * (_PATIENCE if patient else 1), []
    with _progress(epochs * options.runs) as tick:
        for attempt in range(options.runs):
            fresh = attempt or (options.runs > 1 and first.has_trained)
            this = Run(first.split, first.settings, experiment.seed, attempt) if fresh else first
            train(this, epochs, options.until_accuracy, bool(options.save), tick)
            results.append(_marks(this))
            best = this if not attempt or this.train_marks.error < best.train_marks.error else best
    if options.save:
        EXPERIMENTS.write(options.save, experiment.saved(best))
    if options.json:
        print(json.dumps(_summary(best, experiment.seed) | ({"runs": results} if options.runs > 1 else {})))
    else:
        print(*_report(best, [result["train_loss"] or 0.0 for result in results]), sep="\n")


def _marks(run: Run) -> dict[str, float | None]:
    quality = "accuracy" if run.brain.classifies else "r2"
    marks = {
        "epochs": run.epoch,
        "train_loss": run.train_marks.error,
        "test_loss": run.test_marks.error,
        f"train_{quality}": run.train_marks.quality,
        f"test_{quality}": run.test_marks.quality,
    }
    return {name: value if math.isfinite(value) else None for name, value in marks.items()}


def _summary(run: Run, seed: int) -> dict[str, object]:
    data, settings = run.split.data, run.settings
    return {
        "rows": len(run.split),
        "rows_skipped": data.rows_skipped,
        "columns_skipped": list(data.left_out),
        "task": data.task,
        "parameters": len(run.network.parameters),
        **_marks(run),
        "seed": seed,
        "hidden": settings.hidden,
        "activation": settings.activation,
        "optimizer": settings.optimizer,
        "learning_rate": settings.rate,
        "batch": settings.batch or "full",
        "l2": settings.l2,
    }


def _report(run: Run, errors: list[float]) -> Iterator[str]:
    split, data = run.split, run.split.data
    words = _("Predicting {outputs} from {rows} rows, of which {tests} are kept for testing.")
    outputs = ", ".join(field.name for field in data.outputs)
    yield words.format(outputs=outputs, rows=whole(len(split)), tests=whole(len(split) - split.trained))
    yield from data.notes()
    words = ngettext(
        "Network {sizes} with {parameters} parameters, after {epochs} epoch.",
        "Network {sizes} with {parameters} parameters, after {epochs} epochs.",
        run.epoch,
    )
    sizes = "-".join(map(str, run.network.sizes))
    yield words.format(sizes=sizes, parameters=whole(len(run.network.parameters)), epochs=whole(run.epoch))
    for name, marks in ((_("Training"), run.train_marks), (_("Test"), run.test_marks)):
        if not math.isnan(marks.error):
            if data.classifies:
                words, quality = _("{part}: error {error}, accuracy {quality}"), percent(marks.quality)
            else:
                words, quality = _("{part}: error {error}, R² {quality}"), fixed(marks.quality, 3)
            yield words.format(part=name, error=plain(marks.error), quality=quality)
    if len(errors) > 1:
        words = _("This is the best of {runs} runs, with training errors from {low} to {high}.")
        yield words.format(runs=len(errors), low=plain(min(errors)), high=plain(max(errors)))
