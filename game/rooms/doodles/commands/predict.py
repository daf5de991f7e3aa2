"""`neuron-park predict FILE FOLDER`: a saved network's answers for drawings, as CSV."""

import argparse
import csv
import os
import sys
from pathlib import Path

from game.common.model.work import finish
from game.errors import UserError
from game.rooms.doodles.commands.train import report_skipped
from game.rooms.doodles.model.drawing import rows_of
from game.rooms.doodles.model.folders import files_in, read_drawing, read_or_skip
from game.rooms.doodles.model.guess import Guesser
from game.rooms.doodles.model.saving import DOODLES
from game.streams import printable
from game.tables.cells import guarded
from game.text.language import _, readable


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("doodles", metavar="FILE", help=_("a file from train --save, or a save's name"))
    add("folder", metavar="FOLDER", type=Path, help=_("drawings, at any depth, or a single one"))


def run(options: argparse.Namespace) -> None:
    saved, folder = DOODLES.read(DOODLES.find(options.doodles)), options.folder
    if not (classifier := saved.classifier(saved.opened_kinds())):
        raise UserError(_("These doodles were saved without a trained network."))
    if not os.path.exists(folder):  # noqa: PTH110
        raise UserError(_("There is no file or folder “{name}”.").format(name=folder))
    skipped: dict[str, str] = {}
    if folder.is_dir():
        found = {
            path.relative_to(folder).as_posix(): read_or_skip(path, folder, skipped)
            for path in files_in(folder)
        }
    else:
        found = {folder.name: read_drawing(folder)}
    report_skipped(skipped)
    if not any(found.values()):
        raise UserError(_("There are no drawings in {folder}.").format(folder=readable(folder)))
    finish(classifier.work)
    guesser, writer = Guesser(classifier), csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(("file", "predicted", "confidence"))
    for name, drawing in found.items():
        if drawing:
            guess = guesser.read(rows_of([drawing]))
            writer.writerow((guarded(readable(name)), guarded(guess.best.label), f"{guess.confidence:.4f}"))
            if guess.is_unfamiliar:
                words = _("{file} is like none of the drawings that it learned from.")
                print(printable(words.format(file=readable(name))), file=sys.stderr)
