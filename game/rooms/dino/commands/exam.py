"""`neuron-park exam`: run a saved dino's frozen brain on fresh courses."""

import json
import secrets
from argparse import ArgumentParser, Namespace
from statistics import fmean

from tqdm import tqdm

from game.common.options import add_json, add_seed, add_setting
from game.errors import UserError
from game.rooms.dino.model.exam import EXAM_OBSTACLES, exam_scores
from game.rooms.dino.model.levels import levels_of
from game.rooms.dino.model.saving import read_trained
from game.rooms.dino.model.settings import WORLD
from game.rooms.dino.model.worlds import DESERT
from game.text.language import _
from game.text.numbers import fixed, whole

MOST_COURSES = 100_000


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("dino", metavar="DINO", help=_("a file, or a save's name"))
    add_setting(parser, WORLD)
    add("--level", type=int, default=10, metavar="N", help=_("default: 10"))
    add(
        "--courses",
        type=int,
        default=100,
        metavar="N",
        help=_("how many courses of 100 obstacles (default: 100)"),
    )
    add_seed(parser, secrets.randbits(32))
    add_json(parser)


def run(options: Namespace) -> None:
    level, courses, world = options.level, options.courses, options.world or DESERT.name
    if not 1 <= level <= len(levels_of(world)):
        raise UserError(_("--level takes 1 to {most}.").format(most=len(levels_of(world))))
    if not 1 <= courses <= MOST_COURSES:
        raise UserError(_("--courses takes 1 to {most}.").format(most=MOST_COURSES))
    dino = read_trained(options.dino)

    results = exam_scores(dino.brain, dino.mask, levels_of(world)[level - 1], courses, options.seed)
    scores = list(tqdm(results, total=courses, unit=_(" courses"), disable=None, leave=False))
    passed, mean = sum(score.passed for score in scores), fmean(score.cleared for score in scores)
    if options.json:
        result = {
            "level": level,
            "courses": courses,
            "passed": passed,
            "mean_cacti": mean,
            "seed": options.seed,
        }
        if world != DESERT.name:
            result |= {"world": world, "mean_fruit": fmean(score.fruit for score in scores)}
        print(json.dumps(result))
        return
    words = _(
        "Level {level}: passed {passed} of {courses} courses, with {mean} of {cacti} obstacles on average."
    )
    print(
        words.format(
            level=level,
            passed=whole(passed),
            courses=whole(courses),
            mean=fixed(mean, 1),
            cacti=EXAM_OBSTACLES,
        )
    )
