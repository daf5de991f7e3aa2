"""`neuron-park exam`: run a saved dino's frozen brain on fresh courses."""

import json
import secrets
from argparse import ArgumentParser, Namespace
from statistics import fmean

from tqdm import tqdm

from game.common.options import add_json, add_seed
from game.errors import UserError
from game.rooms.dino.model.exam import EXAM_CACTI, sit_exam
from game.rooms.dino.model.levels import ladder
from game.rooms.dino.model.saving import read_trained
from game.text.language import _
from game.text.numbers import fixed, whole

MOST_COURSES = 100_000


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("dino", metavar="DINO", help=_("a file, or a save's name"))
    add("--level", type=int, default=10, metavar="N", help=_("default: 10"))
    add(
        "--courses",
        type=int,
        default=100,
        metavar="N",
        help=_("how many courses of 100 cacti (default: 100)"),
    )
    add_seed(parser, secrets.randbits(32))
    add_json(parser)


def run(options: Namespace) -> None:
    level, courses = options.level, options.courses
    if not 1 <= level <= len(ladder()):
        raise UserError(_("--level takes 1 to {most}.").format(most=len(ladder())))
    if not 1 <= courses <= MOST_COURSES:
        raise UserError(_("--courses takes 1 to {most}.").format(most=MOST_COURSES))
    pupil = read_trained(options.dino)

    sitting = sit_exam(pupil.brain, pupil.awake, ladder()[level - 1], courses, options.seed)
    scores = list(tqdm(sitting, total=courses, unit=_(" courses"), disable=None, leave=False))
    passed, mean = scores.count(EXAM_CACTI), fmean(scores)
    if options.json:
        result = {
            "level": level,
            "courses": courses,
            "passed": passed,
            "mean_cacti": mean,
            "seed": options.seed,
        }
        print(json.dumps(result))
        return
    words = _("Level {level}: passed {passed} of {courses} courses, with {mean} of {cacti} cacti on average.")
    print(
        words.format(
            level=level, passed=whole(passed), courses=whole(courses), mean=fixed(mean, 1), cacti=EXAM_CACTI
        )
    )
