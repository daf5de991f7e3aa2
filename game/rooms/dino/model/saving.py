"""A dino as a file: its settings and, if wanted, its brain."""

from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

from game.errors import UserError
from game.rooms.dino.model.brain import empty_brain
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.levels import ladder
from game.rooms.dino.model.settings import DinoSettings
from game.storage.networks import weights_for
from game.storage.saves import SaveKind
from game.text.language import _


class SavedBrain(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`weights` go layer by layer and neuron by neuron: its inputs' weights, then its bias."""

    weights: list[Annotated[float, Meta(ge=-1e9, le=1e9)]]
    passed_level: Annotated[int, Meta(ge=0, le=1000)] = 0


class SavedDino(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    settings: DinoSettings
    brain: SavedBrain | None = None

    def __post_init__(self) -> None:
        needed = len(empty_brain(self.settings.hidden).parameters)
        if self.brain and len(self.brain.weights) != needed:
            message = _("its brain needs {needed} weights, but it has {found}")
            raise ValueError(message.format(needed=needed, found=len(self.brain.weights)))

    @classmethod
    def of(cls, pupil: Dino, with_brain: bool = True) -> "SavedDino":
        brain = SavedBrain(pupil.brain.parameters.tolist(), pupil.passed)
        return cls(pupil.settings, brain if with_brain else None)

    def pupil(self, rng: np.random.Generator) -> Dino:
        pupil = Dino(self.settings, rng)
        if self.brain:
            pupil.brain.parameters[:] = weights_for(pupil.brain, self.brain.weights)
            pupil.passed = min(self.brain.passed_level, len(ladder()))
            pupil.learned()
        elif self.settings.climbs:
            pupil.change(level=1)
        return pupil


DINOS = SaveKind("dino", SavedDino, largest=1_000_000)


def read_trained(name_or_file: str) -> Dino:
    """A saved dino that is only to be run, so it must have a brain."""
    path: Path = DINOS.find(name_or_file)
    saved = DINOS.read(path)
    if not saved.brain:
        raise UserError(_("{file}: this dino was saved without its brain.").format(file=path.name))
    return saved.pupil(np.random.default_rng(0))
