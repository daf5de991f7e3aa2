"""`neuron-park train FOLDER`: Doodles without a window."""

import argparse
import json
import secrets
import sys
from collections.abc import Mapping
from pathlib import Path

from game.common.model.work import finish, result_of
from game.common.options import add_json, add_save, add_seed, add_setting
from game.errors import UserError
from game.rooms.doodles.model.classifier import Classifier
from game.rooms.doodles.model.doodles import EYES
from game.rooms.doodles.model.evaluation import answers_for
from game.rooms.doodles.model.folders import read_folder
from game.rooms.doodles.model.saving import DOODLES, SavedDoodles
from game.storage.folders import check_save_target
from game.streams import printable
from game.text.language import _
from game.text.numbers import percent, whole


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help=_("a subfolder of drawings for each kind")
    )
    add_setting(parser, EYES)
    add_seed(parser, secrets.randbits(32))
    add_save(parser, _("write the drawings and the trained network to this .json file"))
    add_json(parser)


def report_skipped(skipped: Mapping[str, str]) -> None:
    for line in skipped.values():
        print(printable(_("Skipped {line}").format(line=line)), file=sys.stderr)


def run(options: argparse.Namespace) -> None:
    if options.save:
        if options.save.suffix.lower() != ".json":
            raise UserError(_("--save needs a file name that ends in .json."))
        check_save_target(options.save, None, options.overwrite)
    contents = read_folder(options.folder, options.seed)
    report_skipped(contents.skipped)
    kinds = contents.kinds
    classifier = Classifier(options.eyes or "practised", kinds, (options.seed, 0))
    finish(classifier.work)
    if options.save:
        DOODLES.write(
            options.save,
            SavedDoodles.of(classifier.eyes, kinds, None, classifier.network.parameters, classifier.updates),
        )
    examples = result_of(answers_for(classifier, [kind.examples for kind in kinds]))
    tests = result_of(answers_for(classifier, [kind.tests for kind in kinds]))
    counts = {kind.name: len(kind.examples) + len(kind.tests) for kind in kinds}
    if options.json:
        summary = {
            "task": "classification",
            "kinds": counts,
            "pictures": sum(counts.values()),
            "test_pictures": len(tests.drawings),
            "skipped": list(contents.skipped),
            "eyes": classifier.eyes,
            "parameters": len(classifier.network.parameters),
            "train_accuracy": examples.accuracy,
            "test_accuracy": tests.accuracy,
            "seed": options.seed,
        }
        return print(json.dumps(summary))
    listed = ", ".join(f"{name} ({whole(count)})" for name, count in counts.items())
    print(printable(_("Kinds: {kinds}.").format(kinds=listed)))
    words = _("Of the {count} drawings that it learned from, it gets {share} right.")
    print(words.format(count=whole(len(examples.drawings)), share=percent(examples.accuracy or 0)))
    if tests.accuracy is None:
        return print(_("That says little about new drawings. Try some with “neuron-park predict”."))
    words = _("Of the {count} that were kept for testing, it gets {share} right.")
    return print(words.format(count=whole(len(tests.drawings)), share=percent(tests.accuracy)))
