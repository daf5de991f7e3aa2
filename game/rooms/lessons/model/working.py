"""One round's numbers, read from a real forward and backward pass, and the operations that show them."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from game.rooms.lessons.model.lesson import Lesson, Link, Place, Predict, Watch
from nn import BIAS, LearningPass, Network
from nn.optimizers import SGD

# Sums of decimal fractions are this far off at most.
EPSILON = 1e-9

OpKind = Literal["carry", "value", "error", "send", "gather", "hold", "stop", "blame", "update", "again"]


class Op(NamedTuple):
    """One operation. These happen on the weight from row `source` into `place`:

        carry   value × weight, forward         send    error × weight, backward
        blame   input × error                   update  weight − rate × blame

    and these at the node:

        value   adds up what was carried        gather  adds up what was sent
        error   output − target                 hold    a node held at zero loses its error

    `stop` says that the inputs get no error, and `again` tries the round with the new weights.
    """

    kind: OpKind
    place: Place = Place(0, 0)
    source: int = 0

    @property
    def link(self) -> Link:
        return Link(self.place, self.source)

    @property
    def travels(self) -> bool:
        return self.kind in ("carry", "send")

    @property
    def total(self) -> "Op":
        """The sum that this product is part of. Any other operation is its own total."""
        if self.travels:
            return Op("value", self.place) if self.kind == "carry" else Op("gather", self.link.start)
        return self


class Working:
    """With a `rate`, `after` is the same round after one learning step, and its `before` is this one.
    A `nudge` is added to one node's sum."""

    def __init__(
        self,
        lesson: Lesson,
        network: Network,
        round: int,
        rate: float | None = None,
        nudge: tuple[Place, float] | None = None,
    ) -> None:
        self.lesson, self.network, self.round, self.rate = lesson, network.copy(), round, rate
        self.nudge, running = nudge, self.network
        self.before: Working | None = None
        if nudge:
            running, bias = network.copy(), Link(nudge[0], BIAS)
            bias.write(running.layers, bias.read(running.layers) + nudge[1])
        self._run = run = LearningPass(running, 1)
        run.forward([lesson.rounds[round].inputs])
        run.backward(np.array([lesson.rounds[round].targets]).T)
        self._blames, self.after = network.layers_over(run.gradient), self
        if rate:
            learnt, gradient = network.copy(), run.gradient.copy()
            for layer, nodes in zip(learnt.layers_over(gradient), lesson.layers, strict=True):
                layer.biases[[node.bias is None for node in nodes]] = 0
            SGD(learnt.parameters, rate).update(gradient)
            self.after = Working(lesson, learnt, round)
            self.after.before = self

    def weight(self, link: Link) -> float:
        return link.read(self.network.layers)

    def value(self, place: Place) -> float:
        return float(self._run.values[place.column][place.row, 0])

    def input(self, link: Link) -> float:
        return 1.0 if link.source == BIAS else self.value(link.start)

    def sum(self, place: Place) -> float:
        return float(self._run.sums[place.column - 1][place.row, 0])

    def target(self, place: Place) -> float:
        return self.lesson.rounds[self.round].targets[place.row]

    def arriving(self, place: Place) -> float:
        """The error that reaches a node."""
        return float(self._run.errors[place.column - 1][place.row, 0])

    def kept(self, place: Place) -> float:
        """What is left of it after the activation function."""
        return float(self._run.deltas[place.column - 1][place.row, 0])

    def blame(self, link: Link) -> float:
        return link.read(self._blames)

    def is_held(self, place: Place) -> bool:
        return self.lesson.has_relu(place) and self.value(place) == 0

    def factor(self, op: Op) -> float:
        """The number that a travelling operation takes across its weight."""
        return self.input(op.link) if op.kind == "carry" else self.kept(op.place)

    def product(self, op: Op) -> float:
        return self.factor(op) * self.weight(op.link)

    def answer(self, op: Op) -> float:
        if op.kind == "value":
            return self.value(op.place)
        if op.kind == "blame":
            return self.blame(op.link)
        return self.after.weight(op.link) if op.kind == "update" else self.kept(op.place)

    @property
    def errors(self) -> tuple[float, ...]:
        return tuple(self._run.errors[-1][:, 0].tolist())

    @property
    def loss(self) -> float:
        return sum(error**2 for error in self.errors) / 2

    def is_within(self, tolerance: float) -> bool:
        return all(abs(error) <= tolerance + EPSILON for error in self.errors)

    @property
    def largest(self) -> float:
        run = self._run
        arrays = (*run.sums, *run.errors, run.gradient, self.network.parameters)
        return float(np.abs(np.concatenate([array.ravel() for array in arrays])).max())

    def operations(self, blames: bool = False) -> list[Op]:
        lesson, ops = self.lesson, list(self._passes())
        if self.before:
            return [*(op for op in ops if op.kind in ("carry", "value", "error")), Op("again")]
        if blames or self.rate:
            ops += [Op("blame", *link) for link in lesson.links()]
        elif lesson.last > 1:
            ops.append(Op("stop"))
        if self.rate:
            ops += [*(Op("update", *link) for link in lesson.links()), Op("again")]
        return ops

    def _passes(self) -> Iterator[Op]:
        lesson = self.lesson
        for place in lesson.places()[lesson.sizes[0] :]:
            yield from (Op("carry", *link) for link in lesson.links_into(place) if link.source != BIAS)
            yield Op("value", place)
        for column in range(lesson.last, 0, -1):
            for place in lesson.column(column):
                yield from (Op("send", *link) for link in lesson.links_out_of(place))
                yield error_op(lesson, place)
                if self.is_held(place):
                    yield Op("hold", place)


def error_op(lesson: Lesson, place: Place) -> Op:
    return Op("error" if place.column == lesson.last else "gather", place)


def questions(lesson: Lesson, task: Watch) -> frozenset[Op]:
    if not isinstance(task, Predict):
        return frozenset()
    return frozenset(
        [Op("value", lesson.place(name)) for name in task.values]
        + [error_op(lesson, lesson.place(name)) for name in task.errors]
        + [Op("blame", *lesson.link(weight)) for weight in task.blames]
        + [Op("update", *lesson.link(weight)) for weight in task.updates]
    )


def retries(task: Watch) -> bool:
    return isinstance(task, Predict) and task.retry


def operations(working: Working, task: Watch) -> list[Op]:
    """Those that the task goes through. The outcome of a step waits for a retry, if there is one."""
    ops = working.operations(blames=isinstance(task, Predict) and bool(task.blames))
    return ops[:-1] if retries(task) and not working.before else ops


def asked_in(working: Working, task: Watch) -> list[Op]:
    asks = questions(working.lesson, task)
    return [op for op in operations(working, task) if op in asks]


def walk_through(lesson: Lesson, task: Watch) -> list[Working]:
    """The rounds of a task, in its order, each followed by its retry if it has one."""
    network, workings = lesson.network(), []
    for number in task.rounds or range(1, len(lesson.rounds) + 1):
        workings.append(Working(lesson, network, number - 1, task.rate))
        if retries(task):
            workings.append(workings[-1].after)
        if task.keep:
            network = workings[-1].after.network
    return workings


def all_rounds(lesson: Lesson, network: Network) -> list[Working]:
    return [Working(lesson, network, round) for round in range(len(lesson.rounds))]


def repeat(lesson: Lesson, network: Network, rate: float) -> Network:
    """The network after one learning step for each round in turn."""
    for round in range(len(lesson.rounds)):
        network = Working(lesson, network, round, rate).after.network
    return network
