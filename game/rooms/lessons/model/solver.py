"""The settings that a task's controls offer, and a search through all of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.rooms.lessons.model.lesson import Edit, Knob, Lesson, Link
from game.rooms.lessons.model.working import EPSILON
from nn import Network, Pass
from nn.arrays import Ints

MOST_SETTINGS = 20_000
_USUAL_STEPS = 10


@dataclass(frozen=True)
class WeightRange:
    """A weight that turns in whole steps from its `first` value. `notches` are the steps within reach."""

    link: Link
    first: float
    step: float
    notches: range

    @classmethod
    def of(cls, lesson: Lesson, knob: Knob) -> "WeightRange":
        link = lesson.link(knob)
        first = link.read(lesson.network().layers)
        down = -_USUAL_STEPS if knob.low is None else math.ceil((knob.low - first) / knob.step - EPSILON)
        up = _USUAL_STEPS if knob.high is None else math.floor((knob.high - first) / knob.step + EPSILON)
        return cls(link, first, knob.step, range(down, up + 1))

    def value(self, notch: int) -> float:
        return round(self.first + notch * self.step, 9)

    def notch_of(self, value: float) -> int | None:
        notch = round((value - self.first) / self.step)
        return notch if notch in self.notches and abs(self.value(notch) - value) < EPSILON else None


def turned(lesson: Lesson, dials: Sequence[WeightRange], notches: Sequence[int]) -> Network:
    network = lesson.network()
    for dial, notch in zip(dials, notches, strict=True):
        dial.link.write(network.layers, dial.value(notch))
    return network


def solutions(lesson: Lesson, task: Edit) -> tuple[Ints, float]:
    """Every setting that solves the task, as rows of notches, and the least tolerance that any meets."""
    dials, network = [WeightRange.of(lesson, knob) for knob in task.change], lesson.network()
    settings = np.stack(np.meshgrid(*(dial.notches for dial in dials)), axis=-1).reshape(-1, len(dials))
    population = np.tile(network.parameters, (len(settings), 1))
    layers = network.layers_over(population)
    for dial, notches in zip(dials, settings.T, strict=True):
        dial.link.write(layers, dial.first + notches * dial.step)
    outputs = Pass(network, len(lesson.rounds), population).forward([round.inputs for round in lesson.rounds])
    worst = np.abs(outputs - np.transpose([round.targets for round in lesson.rounds])).max(axis=(1, 2))
    return settings[worst <= task.within + EPSILON], float(worst.min())
