"""Everything that can be set in the Lab. Presets and saved experiments hold the same type."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from game.common.model.settings import (
    ActivationName,
    Amount,
    Layers,
    OptimizerName,
    Toggle,
    activation_choice,
    one_of,
    optimizer_choice,
)
from game.text.language import N_, _
from game.text.numbers import percent, whole
from nn.optimizers import OPTIMIZERS

MOST_LAYERS, MOST_NEURONS, MOST_PARAMETERS = 8, 512, 100_000


Task = Literal["regression", "classification"]
ScalingName = Literal["standard", "unit", "symmetric", "none"]
Gaps = Literal["fill", "drop"]
Curriculum = Literal["all", "left", "centre", "right", "widen"]
Neurons = Annotated[int, Meta(ge=1, le=MOST_NEURONS)]


TASK = one_of(
    "task",
    regression=(N_("Regression"), N_("Predicts numbers, with a linear output and the mean squared error.")),
    classification=(N_("Classification"), N_("Predicts classes, with sigmoid or softmax and cross-entropy.")),
)
HIDDEN = Layers(
    "hidden",
    N_("Hidden layers"),
    N_("How many neurons each hidden layer has, like 8,8, or 0 for none."),
    N_("Hidden layers, like 8,8"),
    range(MOST_LAYERS + 1),
    MOST_NEURONS,
)
ACTIVATION = activation_choice(
    N_("Activation"),
    tanh=N_("A smooth S from −1 to 1. It makes smooth curves."),
    relu=N_("Zero, then a straight ramp. It makes curves from straight pieces."),
    sigmoid=N_("A smooth S from 0 to 1. It learns more slowly."),
    linear=N_("No bend at all, so the whole network stays a straight line."),
)
SCALING = one_of(
    "scaling",
    N_("Scaling"),
    standard=(N_("Standard"), N_("Each column gets mean 0 and spread 1. It copes best with outliers.")),
    unit=(N_("0…1"), N_("Each column runs from 0 to 1. Answers are shown in your own units.")),
    symmetric=(N_("−1…1"), N_("Each column runs from −1 to 1. Answers are shown in your own units.")),
    none=(N_("None"), N_("The numbers go in as they are. Large ones make learning hard.")),
)
GAPS = one_of(
    "gaps",
    fill=(N_("Fill gaps"), N_("A gap in an input gets the training rows' median or commonest value.")),
    drop=(N_("Drop their rows"), N_("A row with a gap is left out.")),
)
TEST_SHARE = Amount(
    "test_share",
    N_("Test share"),
    N_("These rows are kept out of training and scaling, to test the network on rows it never saw."),
    [step / 20 for step in range(11)],
    percent,
    Meta(ge=0, le=0.9),
)
OPTIMIZER = optimizer_choice(N_("Plain steps downhill."))
RATE = Amount(
    "rate",
    N_("Learning rate"),
    N_("The size of each step. Too small is slow, and too large jumps about."),
    (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.02, 0.03, 0.1, 0.3, 1.0, 3.0),
    limits=Meta(gt=0, le=1000),
)
BATCH = Amount(
    "batch",
    N_("Batch"),
    N_("How many rows it looks at for each step. Few rows make quick, shaky steps."),
    (1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 0),
    lambda rows: {0: _("all rows"), 1: _("1 (online)")}.get(rows, whole(rows)),
    Meta(ge=0, le=10**9),
    {"full": 0},
)
L2 = Amount(
    "l2",
    N_("L2"),
    N_("A price on large weights. It makes the fit smoother, which fights overfitting."),
    (0.0, 0.00001, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0),
    limits=Meta(ge=0, le=1000),
)
EPOCHS = Amount(
    "epochs",
    N_("Epochs per press"),
    N_("One epoch is one look at every training row. Press Train again to go on."),
    (1, 5, 10, 20, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10_000),
    whole,
    Meta(ge=1, le=1_000_000),
)
CURRICULUM = one_of(
    "curriculum",
    N_("Curriculum: a window of the first input"),
    left=(N_("Left"), N_("Trains only where the first input is small.")),
    centre=(N_("Centre"), N_("Trains only on the middle of the first input.")),
    right=(N_("Right"), N_("Trains only where the first input is large.")),
    all=(N_("All rows"), N_("Trains on the whole range.")),
    widen=(
        N_("Widening"),
        N_("Starts afresh on a small left window, which widens by itself to the whole range."),
    ),
)
RUNS = Amount(
    "runs",
    N_("Runs"),
    N_("How often a multi-run trains from fresh weights."),
    (2, 3, 5, 10, 20, 50, 100),
    whole,
    Meta(ge=1, le=100),
)
HURRY = Toggle(
    "hurry",
    N_("Full speed"),
    N_("Small tables are slowed down so that you can watch. This trains as fast as it can."),
)
# Those that are fields of `LabSettings`. Each is also an option of `train`.
FIELDS = (
    TASK,
    GAPS,
    HIDDEN,
    ACTIVATION,
    SCALING,
    OPTIMIZER,
    RATE,
    BATCH,
    L2,
    EPOCHS,
    TEST_SHARE,
    CURRICULUM,
    RUNS,
)


class LabSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Without a `task`, the table decides. A `batch` of 0 is all rows. `sharpness` multiplies the first
    layer's starting weights. `start` gives all of them instead, for the first attempt of a network with
    that many. `output` and `loss` are set only for a network from another room."""

    task: Task | None = None
    gaps: Gaps = "fill"
    hidden: Annotated[tuple[Neurons, ...], HIDDEN.limits] = (16,)
    activation: ActivationName = "tanh"
    scaling: ScalingName = "standard"
    sharpness: Annotated[float, Meta(gt=0, le=100)] = 1.0
    test_share: Annotated[float, TEST_SHARE.limits] = 0.25
    optimizer: OptimizerName = "adam"
    rate: Annotated[float, RATE.limits] = 0.01
    batch: Annotated[int, BATCH.limits] = 0
    l2: Annotated[float, L2.limits] = 0.0
    epochs: Annotated[int, EPOCHS.limits] = 500
    curriculum: Curriculum = "all"
    widen_over: Annotated[int, EPOCHS.limits] = 500
    runs: Annotated[int, RUNS.limits] = 10
    start: Annotated[tuple[Annotated[float, Meta(ge=-1000, le=1000)], ...], Meta(max_length=1000)] = ()
    output: Literal["tanh", "relu", "sigmoid", "linear", "softmax"] | None = None
    loss: Literal["squared"] | None = None

    def but(self, **changes: object) -> "LabSettings":
        return msgspec.structs.replace(self, **changes)

    def with_consequences(self, changes: dict[str, Any]) -> dict[str, Any]:
        """Another optimiser brings its own learning rate, unless one is given."""
        name = changes.get("optimizer", self.optimizer)
        return changes if name == self.optimizer else {"rate": OPTIMIZERS[name].usual_rate, **changes}

    @property
    def widening_epochs(self) -> int:
        """A widening window is whole after two thirds of one press of Train."""
        return max(1, self.epochs * 2 // 3)

    @property
    def for_data(self) -> tuple[object, ...]:
        return self.task, self.gaps, self.scaling, self.test_share

    @property
    def for_network(self) -> tuple[object, ...]:
        """Changing any of these needs new weights."""
        return (
            *self.for_data,
            self.hidden,
            self.activation,
            self.sharpness,
            self.start,
            self.output,
            self.loss,
        )
