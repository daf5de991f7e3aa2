"""`neuron-park tournament`: rank all the dinos in a folder, such as a class's."""

import json
import secrets
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from urllib.parse import unquote

from game.common.options import add_json, add_seed, add_setting
from game.errors import UserError, naming
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.levels import levels_of
from game.rooms.dino.model.saving import read_trained
from game.rooms.dino.model.settings import WORLD
from game.rooms.dino.model.tournament import COURSES_A_LEVEL, standings
from game.rooms.dino.model.worlds import DESERT
from game.text.language import _, printable
from game.text.numbers import whole


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help=_("a folder of saved dinos"))
    add_setting(parser, WORLD)
    add_seed(parser, secrets.randbits(32))
    add_json(parser)


def run(options: Namespace) -> None:
    world = options.world or DESERT.name
    dinos, skipped = _read(options.folder)
    ranking, courses = standings(dinos, world, options.seed), COURSES_A_LEVEL * len(levels_of(world))
    if options.json:
        result = {"world": world, "seed": options.seed, "courses": courses, "skipped": skipped}
        print(json.dumps({**result, "ranking": [standing._asdict() for standing in ranking]}))
        return
    for problem in skipped:
        print(printable(_("Left out: {problem}").format(problem=problem)), file=sys.stderr)
    words = _("{rank}. {name}: {cleared} obstacles, {fruit} fruit, {passed} of {courses} courses")
    for rank, name, cleared, fruit, passed in ranking:
        counts = {"cleared": whole(cleared), "fruit": whole(fruit), "passed": passed, "courses": courses}
        print(printable(words.format(rank=rank, name=name, **counts)))


def _read(folder: Path) -> tuple[dict[str, Dino], list[str]]:
    """The dinos by name, and what is wrong with the other files. One bad file must not stop a class."""
    with naming(folder):
        files = sorted(path for path in folder.iterdir() if path.suffix.lower() == ".json")
    dinos: dict[str, Dino] = {}
    skipped = []
    for path in (path for path in files if not path.name.startswith(".")):
        name = unquote(path.stem.removeprefix("dino - "))
        try:
            dinos[path.name if name in dinos else name] = read_trained(str(path.absolute()))
        except UserError as error:
            skipped.append(str(error))
    if not dinos:
        raise UserError(
            " ".join([_("There are no trained dinos in “{name}”.").format(name=folder), *skipped[:1]])
        )
    return dinos, skipped
