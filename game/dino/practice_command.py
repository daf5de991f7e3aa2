"""`neuron-park practice`: train a dino without a window."""

import json
import math
import secrets
from argparse import ArgumentParser, Namespace
from pathlib import Path

import msgspec
import numpy as np
from tqdm import tqdm

from game.dino.evolution import Evolution
from game.dino.imitation import Imitation, Teacher
from game.dino.model import DinoTrainer
from game.dino.reward import Reward
from game.dino.runner import Pilot
from game.dino.saving import DINOS, SavedDino, read_trained
from game.dino.settings import METHODS, Settings
from game.errors import UserError
from game.files.folders import check_save_target
from game.language import _
from game.numbers import plain, whole
from game.options import seed
from game.scheduler import STEPS_PER_SECOND

LONGEST = 86_400


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--method", choices=METHODS, type=str.casefold, help=_("default: that of --from, or evolution"))
    add(
        "--seconds",
        type=float,
        required=True,
        metavar="GAME_SECONDS",
        help=_("how long to train, in game time"),
    )
    add("--seed", type=seed, metavar="N", help=_("make everything random repeatable"))
    add("--from", dest="start", metavar="DINO", help=_("go on with a saved dino: a file, or a save's name"))
    add("--teacher", metavar="DINO", help=_("for imitation: a saved dino that plays with human-like jitter"))
    add("--save", type=Path, metavar="FILE", help=_("write the trained dino to this file"))
    add("--overwrite", action="store_true", help=_("let --save replace a file"))
    add("--json", action="store_true", help=_("print the result as JSON"))


def run(options: Namespace) -> None:
    if not 0 <= options.seconds <= LONGEST:
        raise UserError(_("--seconds takes 0 to {most}.").format(most=LONGEST))
    chosen_seed = secrets.randbits(32) if options.seed is None else options.seed
    model = _prepare(options, chosen_seed)
    if options.save:
        check_save_target(options.save, options.start and DINOS.find(options.start), options.overwrite)
    steps = round(options.seconds * STEPS_PER_SECOND)
    for second in tqdm(
        range(math.ceil(steps / STEPS_PER_SECOND)), unit=_(" game seconds"), disable=None, leave=False
    ):
        for _step in range(min(STEPS_PER_SECOND, steps - second * STEPS_PER_SECOND)):
            model.step()
    if options.save:
        DINOS.write(options.save, SavedDino.of(model.pupil))
    if options.json:
        print(json.dumps({"seed": chosen_seed, "seconds": options.seconds, **_result(model)}))
        return
    words = _("Game seconds: {seconds}. Level reached: {level}. Most cacti in a row: {best}.")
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


def _prepare(options: Namespace, chosen_seed: int) -> DinoTrainer:
    saved = DINOS.read(DINOS.find(options.start)) if options.start else SavedDino(Settings())
    method = options.method or saved.settings.method
    if method == "imitation" and not options.teacher:
        raise UserError(_("Imitation needs someone to copy: add --teacher DINO."))
    if options.teacher and method != "imitation":
        raise UserError(_("--teacher goes with --method imitation."))
    teacher = None
    if options.teacher:
        master = read_trained(options.teacher)
        teacher = Teacher(Pilot(master.brain, master.awake), np.random.default_rng(chosen_seed))
    settings = msgspec.structs.replace(saved.settings, method=method)
    return DinoTrainer(chosen_seed, SavedDino(settings, saved.brain), teacher)


def _result(model: DinoTrainer) -> dict[str, object]:
    method, settings = model.method, model.settings
    result: dict[str, object] = {"method": settings.method, "level": settings.level, "best": method.best}
    if isinstance(method, Evolution):
        result["generations"] = method.curve.count
    elif isinstance(method, Reward):
        result |= {"cacti": method.curve.count, "crashes": method.crashes}
    elif isinstance(method, Imitation):
        result["jumps"] = method.jumps
    return result
