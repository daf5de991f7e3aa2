"""`neuron-park train`: the Lab without a window."""

import argparse
import json
import secrets
import shutil
import sys
from dataclasses import replace

import numpy as np
from msgspec import Meta

from game.common.model.settings import Amount
from game.common.model.work import Work, finish, result_of
from game.common.options import add_json, add_save, add_seed, add_setting
from game.errors import UserError
from game.rooms.lab.commands import reading
from game.rooms.lab.commands.reading import add_repeated
from game.rooms.lab.commands.report import TrainingReport
from game.rooms.lab.model.experiment import Experiment, find_experiment
from game.rooms.lab.model.importance import ranking
from game.rooms.lab.model.multirun import MultiRun
from game.rooms.lab.model.remarks import baselines_of
from game.rooms.lab.model.run import Headless, Run
from game.rooms.lab.model.saving import EXPERIMENTS
from game.rooms.lab.model.settings import FIELDS, RATE, LabSettings
from game.storage.folders import check_save_target
from game.tables.cells import fold
from game.text.language import N_, _

_PATIENCE, _CURVE_POINTS = 10, 50
_GOAL_HELP = N_("stop once the training accuracy reaches this share")
_GOAL = Amount("until_accuracy", "", _GOAL_HELP, (0.99,), limits=Meta(ge=0, le=1))


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="PRESET_OR_FILE", help=_("a preset, a table or a saved experiment"))
    add_repeated(parser, "--target", _("what to predict (default: the last column); may be repeated"))
    add_repeated(parser, "--leave-out", _("do not use this column; may be repeated"))
    add_repeated(parser, "--use", _("use this column, though it would be left out; may be repeated"))
    reading.add_column_options(parser)
    reading.add_file_options(parser)
    for setting in (*FIELDS, _GOAL):
        add_setting(parser, setting, "--learning-rate" if setting is RATE else "")
    add("--rank-columns", action="store_true", help=_("say how much each input matters"))
    add_seed(parser)
    add_save(parser, _("write the trained experiment to this .json file"))
    add("--keep-left-out", action="store_true", help=_("let --save keep the columns that are left out"))
    add_json(parser)


def _experiment(options: argparse.Namespace, experiment: Experiment) -> Experiment:
    table = reading.with_column_options(reading.with_file_options(experiment.table, options), options)
    outputs = {fold(table.columns[place].name) for place in table.outputs}
    if options.target and set(map(fold, options.target)) != outputs:
        table = table.with_outputs(options.target)
        experiment = replace(experiment, settings=None, note="")
    for name in options.use:
        table = table.with_role(name, "input")
    for name in options.leave_out:
        table = table.with_role(name, "ignored")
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
    seed = secrets.randbits(32) if options.seed is None else options.seed
    with reading.naming_options():
        source = find_experiment(options.source, seed, reading.hints_of(options))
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
    work = multirun.work(Headless(stride, options.until_accuracy))
    if sys.stderr.isatty():
        _finish_with_a_bar(work, multirun)
    finish(work)
    best = multirun.best
    assert best
    if options.save:
        # A table's file still has what is left out. A saved experiment may be the only copy.
        is_whole = options.keep_left_out or not experiment.table.origin.source
        kept = experiment if is_whole else replace(experiment, settings=best.settings).to_hand_out()
        EXPERIMENTS.write(options.save, kept.saved(best))
    with np.errstate(all="ignore"):
        baselines = result_of(baselines_of(best.split))
        importances = result_of(ranking(best)) if options.rank_columns else []
    report = TrainingReport(experiment, multirun, best, baselines, importances)
    print(json.dumps(report.as_json()) if options.json else "\n".join(report.in_lines()))


def _runs(options: argparse.Namespace, experiment: Experiment) -> tuple[Run, MultiRun]:
    chosen = {each.name: value for each in FIELDS if (value := getattr(options, each.name)) is not None}
    count = chosen.pop("runs", 1)
    run = experiment.set_up(**(experiment.settings or LabSettings()).with_consequences(chosen))
    if options.until_accuracy is not None and not run.pipeline.classifies:
        raise UserError(_("--until-accuracy needs classes to predict, and this target is a number."))
    if options.curriculum == "widen":
        run.tune(run.settings.but(widen_over=run.settings.widening_epochs))
    is_patient = options.until_accuracy is not None and options.epochs is None
    epochs = run.settings.epochs * (_PATIENCE if is_patient else 1)
    if count > 1:
        return run, MultiRun.like(run, experiment.seed, range(count), epochs)
    return run, MultiRun([run], 1, epochs)
