"""Which of a round's operations are on show, and which are on their way."""

from collections.abc import Hashable, Sequence
from itertools import accumulate, groupby

from game.rooms.lessons.model.lesson import Pace
from game.rooms.lessons.model.working import Op

# Animation steps that an operation takes, on an edge and at a node.
_STEPS: dict[Pace, tuple[int, int]] = {"step": (48, 12), "layer": (42, 12), "swift": (24, 6)}
_PASS = {"carry": 0, "value": 0, "error": 0, "blame": 2, "update": 2, "again": 3}


class Reveal:
    """`position` operations are done. The picture catches up with them a wave at a time."""

    def __init__(self, ops: Sequence[Op], position: int = 0) -> None:
        self.ops, self.position = ops, position
        self._waves: list[tuple[Op, ...]] = []
        self._pace: Pace = "step"
        self._age = self._moved = 0
        # Whether the last move worked out several nodes.
        self.covered_several = False
        self._leaders = list(accumulate(ops, _leader))

    def _step_of(self, index: int, pace: Pace) -> Hashable:
        """What the operations have in common that one step shows together."""
        op = self._leaders[index]
        if pace == "layer":
            return op.total.kind, op.total.place.column
        return index if pace == "step" else _PASS.get(op.kind, 1)

    def _stops(self, pace: Pace) -> list[int]:
        count = len(self.ops)
        return [
            0,
            *(i for i in range(1, count) if self._step_of(i, pace) != self._step_of(i - 1, pace)),
            count,
        ]

    def after(self, pace: Pace) -> int:
        return next((stop for stop in self._stops(pace) if stop > self.position), self.position)

    def before(self, pace: Pace) -> int:
        return max((stop for stop in self._stops(pace) if stop < self.position), default=0)

    def go_to(self, position: int, pace: Pace) -> None:
        self._waves, self._pace, self._age = [], pace, 0
        for _layer, indexes in groupby(range(self.position, position), lambda i: self._step_of(i, "layer")):
            layer = [self.ops[index] for index in indexes]
            for _turn, wave in groupby(sorted(layer, key=_turn_in_layer), _turn_in_layer):
                self._waves.append(tuple(wave))
        nodes = {op.total.place for op in self.ops[self.position : position] if op.kind != "stop"}
        self.covered_several = len(nodes) > 1
        self.position, self._moved = position, position - self.position

    def tick(self) -> None:
        if self._waves:
            self._age += 1
            if self.progress >= 1:
                self._waves, self._age = self._waves[1:], 0

    @property
    def moving(self) -> tuple[Op, ...]:
        return self._waves[0] if self._waves else ()

    @property
    def progress(self) -> float:
        return self._age / _STEPS[self._pace][not self.moving[0].travels] if self._waves else 0.0

    @property
    def shown(self) -> list[Op]:
        """Those that have arrived. One at a node appears as its wave begins."""
        waiting = {op for index, wave in enumerate(self._waves) for op in wave if index or op.travels}
        return [op for op in self.ops[: self.position] if op not in waiting]

    @property
    def latest(self) -> Op | None:
        """The operation to talk about. After a stride, that is its last sum."""
        if not self.position:
            return None
        last = self.ops[self.position - 1]
        return self.ops[self.position - 2] if self._moved > 1 and last.kind == "stop" else last


def _leader(before: Op, op: Op) -> Op:
    """`hold` and `stop` count as part of the error that they follow."""
    return before if op.kind in ("hold", "stop") else op


def _turn_in_layer(op: Op) -> int:
    return 0 if op.travels else {"hold": 2, "stop": 3}.get(op.kind, 1)
