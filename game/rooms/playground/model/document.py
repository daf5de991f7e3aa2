"""The Playground as a saved file, and as a table for the Lab."""

from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

from game.common.model.handover import Handover
from game.common.model.plane.diagnosis import missing
from game.common.model.plane.dots import Dots
from game.common.model.plane.learner import LARGEST_WEIGHT, Learner, Moment
from game.common.model.plane.outlines import Coordinate
from game.common.model.plane.patterns import MOST_CLASSES, MOST_DOTS
from game.common.model.plane.settings import Architecture, Sampling, Tuning
from game.errors import UserError
from game.rooms.playground.model.playground import Playground
from game.storage.networks import Count, SavedCheckpoint
from game.storage.saves import SaveKind
from game.text.language import _

ClassNumber = Annotated[int, Meta(ge=1, le=MOST_CLASSES)]


class TrainedState(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    epochs: Annotated[float, Meta(ge=0, le=1e12)]
    checkpoint: SavedCheckpoint


class SavedPlayground(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Each dot is x, y, its class counted from 1, and whether it is a test dot."""

    dots: Annotated[list[tuple[Coordinate, Coordinate, ClassNumber, bool]], Meta(max_length=MOST_DOTS)]
    classes: ClassNumber
    shape: Architecture
    tuning: Tuning
    sampling: Sampling = msgspec.field(name="sprinkle")
    seed: tuple[Annotated[int, Meta(ge=0)], Count]
    trained: TrainedState | None = None


PLAYGROUNDS = SaveKind("playground", SavedPlayground, largest=5_000_000)


def saved(model: Playground, trained: bool = True) -> SavedPlayground:
    learner, dots = model.learner, model.dots
    rows = list(zip(*dots.places.T.tolist(), (dots.labels + 1).tolist(), dots.is_test.tolist(), strict=True))
    state = TrainedState(learner.epochs, SavedCheckpoint.of(learner.moment().checkpoint)) if trained else None
    seed = (learner.seed[0], learner.seed[1])
    return SavedPlayground(rows, learner.classes, learner.shape, learner.tuning, model.sampling, seed, state)


def dots_of(document: SavedPlayground) -> Dots:
    table = np.array(document.dots, float).reshape(-1, 4)
    return Dots(table[:, :2].astype(np.float32), table[:, 2].astype(np.intp) - 1, table[:, 3].astype(bool))


def load(model: Playground, document: SavedPlayground) -> None:
    learner = Learner(document.shape, document.tuning, dots_of(document), document.seed, document.classes)
    if state := document.trained:
        checkpoint = state.checkpoint.checkpoint(learner.network)
        if np.abs(checkpoint.parameters).max() > 2 * LARGEST_WEIGHT:
            raise UserError(_("The file is damaged: it holds a weight far larger than training can make."))
        learner.restore(Moment(state.epochs, 0, 0, checkpoint))
    model.adopt(learner, document.sampling)


def for_the_lab(model: Playground, class_names: tuple[str, ...]) -> Handover:
    if lack := missing(model.dots):
        raise UserError(lack)
    # The Lab draws its own test rows, so it would train on these test dots.
    learner, dots, tuning = model.learner, model.dots.training, model.tuning
    return Handover(
        _("Dots from the Playground"),
        learner.shape.input_names,
        learner.shape.inputs(dots.places),
        (_("colour"),),
        dots.labels[:, None].astype(np.float32),
        class_names[: learner.classes],
        learner.network.copy(),
        tuning.optimizer,
        tuning.rate,
        tuning.batch,
        learner.shape.activation,
    )
