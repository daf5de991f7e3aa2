"""A lesson file: a story, a network, some rounds of data and the tasks. docs/lessons.md describes it."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import DTypeLike

from game.storage.levels import LevelFile
from game.text.language import _
from nn import BIAS, Layer, Network
from nn.arrays import Floats

BIAS_NAME = "bias"

Pace = Literal["step", "layer", "swift"]
Activation = Literal["linear", "relu"]
Number = Annotated[float, Meta(ge=-1000, le=1000)]
Positive = Annotated[float, Meta(gt=0, le=1000)]
Word = Annotated[str, Meta(max_length=24)]
Words = Annotated[str, Meta(max_length=280)]
RoundNumber = Annotated[int, Meta(ge=1)]


class Place(NamedTuple):
    """A node's place. Column 0 holds the inputs."""

    column: int
    row: int


class Link(NamedTuple):
    """A weight, by the node at its end and the row that it comes from, or that node's `BIAS`."""

    end: Place
    source: int

    @property
    def start(self) -> Place:
        return Place(self.end.column - 1, self.source)

    def read(self, layers: Sequence[Layer]) -> float:
        return layers[self.end.column - 1][self.end.row, self.source]

    def write(self, layers: Sequence[Layer], value: float | Floats) -> None:
        layers[self.end.column - 1][self.end.row, self.source] = value


class _Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Input(_Table, frozen=True, kw_only=True):
    name: Word = ""
    unit: Word = ""


class NodeSpec(Input, frozen=True, kw_only=True):
    """Without a `bias` the node has none, and learns none."""

    weights: list[Number]
    bias: Number | None = None


class Round(_Table, frozen=True, kw_only=True):
    inputs: list[Number]
    targets: list[Number]


class Weight(_Table, frozen=True, kw_only=True):
    start: str = msgspec.field(name="from")
    end: str = msgspec.field(name="to")


class Knob(Weight, frozen=True, kw_only=True):
    """A weight that the learner can turn. Without limits it goes ten steps each way."""

    step: Annotated[float, Meta(ge=0.01, le=1000)] = 1
    low: Number | None = None
    high: Number | None = None


class _Task(_Table, frozen=True, kw_only=True, tag_field="kind"):
    say: Annotated[str, Meta(max_length=120)] = ""


class Watch(_Task, frozen=True, kw_only=True, tag="watch"):
    """With a `rate` each round ends in a learning step, and with `keep` the next round starts from it."""

    rounds: Annotated[list[RoundNumber], Meta(max_length=8)] = []
    pace: Pace = "step"
    rate: Positive | None = None
    keep: bool = False


class Predict(Watch, frozen=True, kw_only=True, tag="predict"):
    """With `retry`, the learner also works each round forward again, with the new weights."""

    values: list[str] = []
    errors: list[str] = []
    blames: list[Weight] = []
    updates: list[Weight] = []
    retry: bool = False


class Edit(_Task, frozen=True, kw_only=True, tag="edit"):
    change: Annotated[list[Knob], Meta(min_length=1, max_length=3)]
    within: Annotated[float, Meta(ge=0, le=1000)]


class Compare(_Task, frozen=True, kw_only=True, tag="compare"):
    """Turn one weight to its `goal`, then say which of two nodes gets the larger error."""

    change: Knob
    goal: Number
    nodes: tuple[str, str]
    round: RoundNumber = 1


class Nudge(_Task, frozen=True, kw_only=True, tag="nudge"):
    """Move a middle node by hand, and watch the loss."""

    node: str
    round: RoundNumber = 1


class Train(_Task, frozen=True, kw_only=True, tag="train"):
    rate: Positive
    within: Positive


Task = Watch | Predict | Edit | Compare | Nudge | Train
_Layer = Annotated[list[NodeSpec], Meta(min_length=1, max_length=6)]


class Lesson(LevelFile, frozen=True, kw_only=True):
    story: Words
    moral: Words = ""
    inputs: Annotated[list[Input], Meta(min_length=1, max_length=6)]
    layers: Annotated[list[_Layer], Meta(min_length=1, max_length=4)]
    middle_activation: Activation = "linear"
    output_activation: Activation = "linear"
    rounds: Annotated[list[Round], Meta(min_length=1, max_length=8)]
    tasks: Annotated[list[Task], Meta(min_length=1, max_length=8)]

    @property
    def sizes(self) -> tuple[int, ...]:
        return len(self.inputs), *map(len, self.layers)

    @property
    def last(self) -> int:
        """The outputs' column."""
        return len(self.layers)

    def column(self, column: int) -> list[Place]:
        return [Place(column, row) for row in range(self.sizes[column])]

    def places(self) -> list[Place]:
        return [place for column in range(self.last + 1) for place in self.column(column)]

    def node(self, place: Place) -> Input:
        return self.layers[place.column - 1][place.row] if place.column else self.inputs[place.row]

    def worded(self, text: str) -> str:
        """One of the file's texts, as the learner reads it."""
        return _(text)

    def name(self, place: Place) -> str:
        return self.worded(self.node(place).name) or "ABCDE"[place.column] + str(place.row + 1)

    def has_bias(self, place: Place) -> bool:
        return place.column > 0 and self.layers[place.column - 1][place.row].bias is not None

    def has_relu(self, place: Place) -> bool:
        activation = self.output_activation if place.column == self.last else self.middle_activation
        return place.column > 0 and activation == "relu"

    def links_into(self, place: Place) -> list[Link]:
        """Its weights, and its bias if it has one."""
        sources = range(self.sizes[place.column - 1] if place.column else 0)
        return [Link(place, source) for source in (*sources, *[BIAS] * self.has_bias(place))]

    def links_out_of(self, place: Place) -> list[Link]:
        ends = self.column(place.column + 1) if place.column < self.last else []
        return [Link(end, place.row) for end in ends]

    def links(self) -> list[Link]:
        return [link for place in self.places() for link in self.links_into(place)]

    def edges(self) -> list[Link]:
        """The links that are not biases."""
        return [link for link in self.links() if link.source != BIAS]

    def place(self, name: str) -> Place:
        return next(place for place in self.places() if self.node(place).name == name)

    def link(self, weight: Weight) -> Link:
        return Link(
            self.place(weight.end), BIAS if weight.start == BIAS_NAME else self.place(weight.start).row
        )

    def network(self, dtype: DTypeLike = np.float64) -> Network:
        network = Network(self.sizes, self.middle_activation, self.output_activation, "squared", dtype)
        for layer, nodes in zip(network.layers, self.layers, strict=True):
            layer.weights[:] = [node.weights for node in nodes]
            layer.biases[:] = [node.bias or 0 for node in nodes]
        return network


class OwnLesson(Lesson, frozen=True, kw_only=True):
    """A teacher's words stay as written: French "coins" are corners, and must not be translated as money."""

    @classmethod
    def of(cls, lesson: Lesson) -> "OwnLesson":
        return cls(**msgspec.structs.asdict(lesson))

    def worded(self, text: str) -> str:
        return text
