"""One circuit learning one truth table, from one start."""

import math
from typing import Literal

import numpy as np

from game.common.model.history import History
from game.rooms.wiring.model.circuit import Circuit
from nn import LearningPass, Trainer

# What the output should be at each of the corners.
Targets = tuple[int, ...]
CORNERS = ((0, 0), (0, 1), (1, 0), (1, 1))
GATES: dict[str, Targets] = {
    "and": (0, 0, 0, 1),
    "or": (0, 1, 1, 1),
    "nand": (1, 1, 1, 0),
    "xor": (0, 1, 1, 0),
}
LEARNED_LOSS = 0.03
Outcome = Literal["learned", "settled"]

# An output that is printed as 0.500 is on neither side.
_UNDECIDED = 0.0005
# Training has settled where the slope is this flat. Hidden neurons can cross a long plateau first, so they
# also get this much patience, counted in learning rate × epochs.
_FLAT, _PATIENCE = 0.001, 3000
# Where one neuron cannot succeed, the loss is a bowl, and training goes to the very bottom of it.
_LEVEL = 0.00002
_LONGEST_CURVE = 240


def one_line_splits(targets: Targets) -> bool:
    """Of the sixteen tables only XOR and its opposite have their colours on the diagonals."""
    return not targets[0] == targets[3] != targets[1] == targets[2]


class CircuitRun:
    """After every epoch it holds the forward and backward pass of the four corners."""

    def __init__(self, circuit: Circuit, targets: Targets, rate: float) -> None:
        self.circuit, self.targets = circuit, targets
        self.start = circuit.values()
        # A batch of all four corners is never shuffled, so the generator decides nothing.
        rng = np.random.default_rng(0)
        self.trainer = Trainer(circuit.network, CORNERS, targets, rng, optimizer="sgd", rate=rate)
        self.trainer.trainable = circuit.connected
        self.corners = LearningPass(circuit.network, len(CORNERS))
        self.corners.forward(CORNERS)
        self._wanted = np.array([targets], float)
        self._effort, self._rose_at = 0.0, -math.inf
        self._measure()
        self.curve = History(_LONGEST_CURVE, [(0, self.loss)])

    @property
    def epoch(self) -> int:
        return self.trainer.epoch

    def step(self) -> None:
        before = self.loss
        self.trainer.step()
        self._effort += self.trainer.optimizer.rate
        self._measure()
        if self.loss > before + 1e-6:
            self._rose_at = self.epoch
        self.curve.add((self.epoch, self.loss))

    def _measure(self) -> None:
        run = self.corners
        outputs = run.forward()
        self.gradient = run.backward(self._wanted) * self.circuit.connected
        self.outputs: list[float] = outputs[0].tolist()
        self.losses: list[float] = run.network.loss.per_sample(run.sums[-1], outputs, self._wanted).tolist()
        self.loss = sum(self.losses) / len(CORNERS)
        self.right = [abs(p - t) < 0.5 - _UNDECIDED for p, t in zip(self.outputs, self.targets, strict=True)]

    @property
    def overshooting(self) -> bool:
        """The loss rose a moment ago, which small steps downhill never make it do."""
        return self.epoch - self._rose_at < 10

    @property
    def outcome(self) -> Outcome | None:
        if not self.epoch:
            return None
        if self.loss < LEARNED_LOSS:
            # A circuit that knew the answer from the start has learned nothing.
            return "learned" if self.curve.items[0][1] >= LEARNED_LOSS else None
        circuit = self.circuit
        patient = self._effort >= _PATIENCE or not circuit.hidden
        in_bowl = not circuit.hidden and circuit.connected.all()
        flat = np.linalg.norm(self.gradient) < (_LEVEL if in_bowl else _FLAT)
        return "settled" if patient and flat and not all(self.right) else None
