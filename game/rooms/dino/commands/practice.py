"""`neuron-park practice`: train a dino without a window."""

import json
import math
import secrets
from argparse import ArgumentParser, Namespace

import msgspec
import numpy as np
from tqdm import tqdm

from game.common.options import add_json, add_save, add_seed, add_setting
from game.errors import UserError
from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.imitation import Imitation, Teacher
from game.rooms.dino.model.reward import Reward
from game.rooms.dino.model.runner import Pilot
from game.rooms.dino.model.saving import DINOS, SavedDino, read_trained
from game.rooms.dino.model.settings import METHOD, WORLD, DinoSettings
from game.rooms.dino.model.trainer import DinoTrainer
from game.rooms.dino.model.worlds import DESERT
from game.scheduler import STEPS_PER_SECOND
from game.storage.folders import check_save_target
from game.text.language import _
from game.text.numbers import plain, whole

LONGEST = 86_400


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_setting(parser, METHOD)
    add_setting(parser, WORLD)
    add(
        "--seconds",
        type=float,
        required=True,
        metavar="GAME_SECONDS",
        help=_("how long to train, in game time"),
    )
    add_seed(parser, secrets.randbits(32))
    add("--from", dest="start", metavar="DINO", help=_("go on with a saved dino: a file, or a save's name"))
    add("--teacher", metavar="DINO", help=_("for imitation: a saved dino that plays with human-like jitter"))
    add_save(parser, _("write the trained dino to this file"))
    add_json(parser)


def run(options: Namespace) -> None:
    if not 0 <= options.seconds <= LONGEST:
        raise UserError(_("--seconds takes 0 to {most}.").format(most=LONGEST))

    model = _prepare(options)
    if options.save:
        check_save_target(options.save, options.start and DINOS.find(options.start), options.overwrite)
    steps = round(options.seconds * STEPS_PER_SECOND)
    for second in tqdm(
        range(math.ceil(steps / STEPS_PER_SECOND)), unit=_(" game seconds"), disable=None, leave=False
    ):
        for _step in range(min(STEPS_PER_SECOND, steps - second * STEPS_PER_SECOND)):
            model.step()
    if options.save:
        DINOS.write(options.save, SavedDino.of(model.dino))
    if options.json:
        print(json.dumps({"seed": options.seed, "seconds": options.seconds, **_result(model)}))
        return
    words = _("Game seconds: {seconds}. Level reached: {level}. Most in a row: {best}.")
    print(
        words.format(
            seconds=plain(options.seconds, 6), level=model.settings.level, best=whole(model.method.best)
        )
    )
    print(
        _("Saved to {file}.").format(file=options.save)
        if options.save
        else _("Add --save FILE to keep the dino.")
    )


def _prepare(options: Namespace) -> DinoTrainer:
    saved = DINOS.read(DINOS.find(options.start)) if options.start else SavedDino(DinoSettings())
    method = options.method or saved.settings.method
    if method == "imitation" and not options.teacher:
        raise UserError(_("Imitation needs someone to copy: add --teacher DINO."))
    if options.teacher and method != "imitation":
        raise UserError(_("--teacher goes with --method imitation."))
    teacher = None
    if options.teacher:
        master = read_trained(options.teacher)
        teacher = Teacher(Pilot(master.brain, master.mask), np.random.default_rng(options.seed))
    settings = msgspec.structs.replace(saved.settings, method=method)
    model = DinoTrainer(options.seed, msgspec.structs.replace(saved, settings=settings), teacher)
    model.travel(options.world or DESERT.name)
    return model


def _result(model: DinoTrainer) -> dict[str, object]:
    method, settings = model.method, model.settings
    result: dict[str, object] = {"method": settings.method, "level": settings.level, "best": method.best}
    if model.dino.world is not DESERT:
        result["world"] = settings.world
    if isinstance(method, Evolution):
        result["generations"] = method.rounds
    elif isinstance(method, Reward):
        result |= {"cacti": method.rounds, "crashes": method.crashes}
    elif isinstance(method, Imitation):
        result["jumps"] = method.jumps
    return result
