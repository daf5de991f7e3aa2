"""Everything that can be set in the Lab. Presets and saved experiments hold the same type."""

import re
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from game.errors import UserError
from game.language import _

MOST_LAYERS, MOST_NEURONS, MOST_PARAMETERS = 8, 512, 100_000
MOST_EPOCHS, MOST_RUNS, MOST_TEST_SHARE = 1_000_000, 100, 0.9

Task = Literal["regression", "classification"]
Activation = Literal["tanh", "relu", "sigmoid", "linear"]
OptimizerName = Literal["sgd", "momentum", "adam"]
ScalingName = Literal["standard", "unit", "symmetric", "none"]
Curriculum = Literal["all", "left", "centre", "right", "widen"]
Neurons = Annotated[int, Meta(ge=1, le=MOST_NEURONS)]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Without a `task`, the table decides. A `batch` of 0 is all rows. `sharpness` multiplies the first
    layer's starting weights. `output` and `loss` are set only for a network from another room."""

    task: Task | None = None
    hidden: Annotated[tuple[Neurons, ...], Meta(max_length=MOST_LAYERS)] = (16,)
    activation: Activation = "tanh"
    scaling: ScalingName = "standard"
    sharpness: Annotated[float, Meta(gt=0, le=100)] = 1.0
    test_share: Annotated[float, Meta(ge=0, le=MOST_TEST_SHARE)] = 0.25
    optimizer: OptimizerName = "adam"
    rate: Annotated[float, Meta(gt=0, le=1000)] = 0.01
    batch: Annotated[int, Meta(ge=0, le=10**9)] = 0
    l2: Annotated[float, Meta(ge=0, le=1000)] = 0.0
    epochs: Annotated[int, Meta(ge=1, le=MOST_EPOCHS)] = 500
    curriculum: Curriculum = "all"
    widen_over: Annotated[int, Meta(ge=1, le=MOST_EPOCHS)] = 500
    runs: Annotated[int, Meta(ge=1, le=MOST_RUNS)] = 10
    output: Literal["tanh", "relu", "sigmoid", "linear", "softmax"] | None = None
    loss: Literal["squared"] | None = None

    def but(self, **changes: object) -> "Settings":
        return msgspec.structs.replace(self, **changes)

    @property
    def for_data(self) -> tuple[object, ...]:
        return self.task, self.scaling, self.test_share

    @property
    def for_network(self) -> tuple[object, ...]:
        """Changing any of these needs new weights."""
        return *self.for_data, self.hidden, self.activation, self.sharpness, self.output, self.loss


def parse_hidden(text: str) -> tuple[int, ...]:
    """ "8,8" is two layers of eight. Nothing, or 0, is no hidden layer."""
    parts = re.findall(r"[^\s,;\-−]+", text)
    if parts in (["0"], ["none"]):
        return ()
    sizes = tuple(int(part) if part.isdecimal() and len(part) < 9 else 0 for part in parts)
    if (
        len(sizes) > MOST_LAYERS
        or not all(0 < size <= MOST_NEURONS for size in sizes)
        or re.search(r"(?<!\d)[-−]", text)
    ):
        message = _("Write up to {layers} layers of 1 to {neurons} neurons, like 8,8, or 0 for none.")
        raise UserError(message.format(layers=MOST_LAYERS, neurons=MOST_NEURONS))
    return sizes
