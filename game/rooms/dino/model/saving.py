"""A dino as a file: its settings and, if wanted, its brain."""

from copy import deepcopy
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta

from game.errors import UserError
from game.rooms.dino.model.brain import empty_brain
from game.rooms.dino.model.dino import LONGEST_OWN_COURSE, Dino, OwnCourse
from game.rooms.dino.model.levels import levels_of
from game.rooms.dino.model.looks import Look
from game.rooms.dino.model.obstacles import KIND_NUMBERS, KINDS, KindName
from game.rooms.dino.model.settings import DinoSettings
from game.rooms.dino.model.story import Story
from game.rooms.dino.model.worlds import WORLDS, WorldName
from game.storage.networks import weights_for
from game.storage.saves import SaveKind
from game.text.language import _


class SavedBrain(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`weights` go layer by layer and neuron by neuron: its inputs' weights, then its bias.

    It has the senses and outputs of the world `grown_for`. `passed` is its highest level in each world.
    """

    weights: list[Annotated[float, Meta(ge=-1e9, le=1e9)]]
    grown_for: WorldName = "desert"
    passed: dict[WorldName, Annotated[int, Meta(ge=0, le=1000)]] = msgspec.field(default_factory=dict)
    story: Story = msgspec.field(default_factory=Story)


class SavedCourse(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    obstacles: Annotated[
        tuple[Literal["cactus", "tall_cactus"] | KindName, ...], Meta(max_length=LONGEST_OWN_COURSE)
    ]
    tight: bool = False


class SavedDino(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    settings: DinoSettings
    brain: SavedBrain | None = None
    look: Look | None = None
    course: SavedCourse | None = None

    def __post_init__(self) -> None:
        if not self.brain:
            return
        needed = len(empty_brain(self.settings.hidden, WORLDS[self.brain.grown_for]).parameters)
        for found in (len(self.brain.weights), len(self.brain.story.first_brain) or needed):
            if found != needed:
                message = _("its brain needs {needed} weights, but it has {found}")
                raise ValueError(message.format(needed=needed, found=found))

    @classmethod
    def of(cls, dino: Dino, with_brain: bool = True) -> "SavedDino":
        weights = dino.brain.parameters.tolist()
        brain = SavedBrain(weights, dino.grown_for.name, dict(dino.records), deepcopy(dino.story))
        built = {"obstacles": [KINDS[kind].name for kind in dino.built.kinds], "tight": dino.built.tight}
        course = msgspec.convert(built, SavedCourse) if dino.built.kinds else None
        return cls(dino.settings, brain if with_brain else None, dino.look, course)

    def dino(self, rng: np.random.Generator) -> Dino:
        dino = Dino(self.settings, rng)
        dino.look = self.look or dino.look
        if self.course:
            dino.built = OwnCourse(
                tuple(KIND_NUMBERS[name] for name in self.course.obstacles), self.course.tight
            )
        if self.brain:
            grown_for = WORLDS[self.brain.grown_for]
            brain = empty_brain(self.settings.hidden, grown_for)
            brain.parameters[:] = weights_for(brain, self.brain.weights)
            dino.story = deepcopy(self.brain.story)
            dino.take_brain(brain, grown_for)
            dino.records = {
                name: min(level, len(levels_of(name))) for name, level in self.brain.passed.items()
            }
            dino.learned()
            # A dino from before stories were kept has no first brain to race.
            dino.story.first_brain = dino.story.first_brain if self.brain.story.first_brain else []
        elif self.settings.climbs:
            dino.change(level=1)
        return dino


def _into_worlds(content: Any) -> Any:
    """Version 1 knew only the desert."""
    if brain := content.get("brain"):
        level = brain.pop("passed_level", 0)
        brain["passed"] = {"desert": level}
        # Tall cacti begin at level 3.
        brain["story"] = {"firsts": ["jump", "hold"][: (level > 0) + (level > 2)]}
    return content


DINOS = SaveKind("dino", SavedDino, version=2, largest=1_000_000, migrations={1: _into_worlds})


def read_trained(name_or_file: str) -> Dino:
    """A saved dino that is only to be run, so it must have a brain."""
    path: Path = DINOS.find(name_or_file)
    saved = DINOS.read(path)
    if not saved.brain:
        raise UserError(_("{file}: this dino was saved without its brain.").format(file=path.name))
    return saved.dino(np.random.default_rng(0))
