"""`neuron-park train`: the Lab without a window."""

import argparse
import json
import math
import secrets
import shutil
import sys
from collections.abc import Iterator
from dataclasses import replace

from msgspec import Meta

from game.common.model.settings import Amount
from game.common.model.work import Work, finish
from game.common.options import add_json, add_save, add_seed, add_setting
from game.errors import UserError
from game.rooms.lab.model.experiment import Experiment, find_experiment
from game.rooms.lab.model.multirun import MultiRun
from game.rooms.lab.model.run import Run, Unwatched
from game.rooms.lab.model.saving import EXPERIMENTS
from game.rooms.lab.model.score import Scores
from game.rooms.lab.model.settings import FIELDS, RATE, LabSettings
from game.storage.folders import check_save_target
from game.tables.cells import fold
from game.text.language import N_, _, ngettext
from game.text.numbers import fixed, percent, plain, whole

_PATIENCE, _CURVE_POINTS = 10, 50
_GOAL_HELP = N_("stop once the training accuracy reaches this share")
_GOAL = Amount("until_accuracy", "", _GOAL_HELP, (0.99,), limits=Meta(ge=0, le=1))


def arguments(parser: argparse.ArgumentParser) -> None:
    def columns(name: str, help: str) -> None:
        parser.add_argument(name, action="append", default=[], metavar="COLUMN", help=help)

    parser.add_argument("source", metavar="PRESET_OR_FILE", help=_("a preset, a table or a saved experiment"))
    columns("--target", _("what to predict (default: the last column); may be repeated"))
    columns("--leave-out", _("do not use this column; may be repeated"))
    columns("--categories", _("read this column as categories, even its numbers; may be repeated"))
    for setting in (*FIELDS, _GOAL):
        add_setting(parser, setting, "--learning-rate" if setting is RATE else "")
    add_seed(parser)
    add_save(parser, _("write the trained experiment to this .json file"))
    add_json(parser)


def _experiment(options: argparse.Namespace, experiment: Experiment) -> Experiment:
    table = experiment.table
    outputs = {fold(table.columns[place].name) for place in table.outputs}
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
    keeps_seed = experiment.trained or options.seed is None
    return experiment if keeps_seed else replace(experiment, seed=options.seed)


def _finish_with_a_bar(work: Work, multirun: MultiRun) -> None:
    from tqdm import tqdm

    # A terminal that reports no size would get no bar.
    width, height = shutil.get_terminal_size()
    total = multirun.count * multirun.epochs
    with tqdm(total=total, unit=" " + _("epochs"), leave=False, ncols=width - 1, nrows=height) as bar:
        finish(bar.update(round(multirun.progress * total) - bar.n) for _epoch in work)


def run(options: argparse.Namespace) -> None:
    if options.save and options.save.suffix.lower() != ".json":
        raise UserError(_("--save needs a file name that ends in .json."))
    source = find_experiment(options.source, secrets.randbits(32) if options.seed is None else options.seed)
    experiment = _experiment(options, source)
    first, multirun = _runs(options, experiment)
    if options.save:
        # A new network must not take a trained one's place unasked.
        goes_on = (
            not source.trained
            or (multirun.count == 1 and not first.is_fresh)
            or not source.trained.checkpoint.updates
        )
        check_save_target(
            options.save, EXPERIMENTS.find(options.source) if goes_on else None, options.overwrite
        )
    stride = multirun.epochs // (_CURVE_POINTS if options.save else 1) + 1
    work = multirun.work(Unwatched(stride, options.until_accuracy))
    if sys.stderr.isatty():
        _finish_with_a_bar(work, multirun)
    finish(work)
    best = multirun.best
    assert best
    if options.save:
        EXPERIMENTS.write(options.save, experiment.saved(best))
    if options.json:
        ends = zip(multirun.curves, multirun.scores, strict=True)
        runs = [_scores(best, int(curve[0, -1]), *scores) for curve, scores in ends]
        print(json.dumps(_summary(best, experiment.seed) | ({"runs": runs} if len(runs) > 1 else {})))
    else:
        print(*_report(best, multirun.final_errors()[0].tolist()), sep="\n")


def _runs(options: argparse.Namespace, experiment: Experiment) -> tuple[Run, MultiRun]:
    chosen = {each.name: value for each in FIELDS if (value := getattr(options, each.name)) is not None}
    count = chosen.pop("runs", 1)
    run = experiment.set_up(**(experiment.settings or LabSettings()).with_consequences(chosen))
    if options.until_accuracy is not None and not run.brain.classifies:
        raise UserError(_("--until-accuracy needs classes to predict, and this target is a number."))
    if options.curriculum == "widen":
        run.tune(run.settings.but(widen_over=run.settings.widening_epochs))
    is_patient = options.until_accuracy is not None and options.epochs is None
    epochs = run.settings.epochs * (_PATIENCE if is_patient else 1)
    if count > 1:
        return run, MultiRun.like(run, experiment.seed, range(count), epochs)
    return run, MultiRun([run], 1, epochs)


def _scores(run: Run, epochs: int, train: Scores, test: Scores) -> dict[str, float | None]:
    quality = "accuracy" if run.brain.classifies else "r2"
    scores = {
        "epochs": epochs,
        "train_loss": train.error,
        "test_loss": test.error,
        f"train_{quality}": train.quality,
        f"test_{quality}": test.quality,
    }
    return {name: value if math.isfinite(value) else None for name, value in scores.items()}


def _summary(run: Run, seed: int) -> dict[str, object]:
    data, settings = run.split.data, run.settings
    return {
        "rows": len(run.split),
        "rows_skipped": data.rows_skipped,
        "columns_skipped": list(data.left_out),
        "task": data.task,
        "parameters": len(run.network.parameters),
        **_scores(run, run.epoch, run.train_scores, run.test_scores),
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
    yield words.format(outputs=outputs, rows=whole(len(split)), tests=whole(split.tested))
    yield from data.notes()
    words = ngettext(
        "Network {sizes} with {parameters} parameters, after {epochs} epoch.",
        "Network {sizes} with {parameters} parameters, after {epochs} epochs.",
        run.epoch,
    )
    sizes = "-".join(map(str, run.network.sizes))
    yield words.format(sizes=sizes, parameters=whole(len(run.network.parameters)), epochs=whole(run.epoch))
    for name, scores in ((_("Training"), run.train_scores), (_("Test"), run.test_scores)):
        if not math.isnan(scores.error):
            if data.classifies:
                words, quality = _("{part}: error {error}, accuracy {quality}"), percent(scores.quality)
            else:
                words, quality = _("{part}: error {error}, R² {quality}"), fixed(scores.quality, 3)
            yield words.format(part=name, error=plain(scores.error), quality=quality)
    if len(errors) > 1:
        words = _("This is the best of {runs} runs, with training errors from {low} to {high}.")
        yield words.format(runs=len(errors), low=plain(min(errors)), high=plain(max(errors)))
