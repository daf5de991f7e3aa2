"""Training: take a batch of rows, go forward, go backward, update.

The trainer decides nothing about when to stop. Call `step` for one update or `run_epoch` for one turn
through all rows. A caller that must stay responsive calls `advance`, which is never long.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nn.arrays import Floats, Ints
from nn.network import Network
from nn.optimizers import make_optimizer
from nn.passes import LearningPass

# A slice holds at most this many rows, and about this many multiplications each way.
_SLICE_ROWS = 1024
_SLICE_WORK = 20_000_000


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """All it takes to go on from between two updates, bit for bit."""

    parameters: Floats
    optimizer: str
    memory: Floats
    optimizer_updates: int
    updates: int
    epoch: int
    position: int
    shuffle: Mapping[str, Any]


class Trainer:
    """`batch` is 1 for online learning, a number of rows, or None for all of them.

    `l1` adds l1·Σ|w| and `l2` adds ½·l2·Σw² to the mean loss; biases are spared. Where `trainable` is
    set, a 0 in it keeps the gradient from that parameter. `augment` gets the inputs of each batch, and
    gives the altered copies to learn from.
    """

    def __init__(
        self,
        network: Network,
        inputs: ArrayLike,
        targets: ArrayLike,
        rng: np.random.Generator,
        *,
        optimizer: str = "adam",
        rate: float | None = None,
        batch: int | None = None,
        l1: float = 0.0,
        l2: float = 0.0,
        augment: Callable[[Floats], Floats] | None = None,
    ) -> None:
        self.network, self.l1, self.l2, self.augment = network, l1, l2, augment
        self.optimizer = make_optimizer(optimizer, network.parameters, rate)
        self.trainable: Floats | None = None
        self.updates = self.epoch = self._position = 0
        self._rng = rng
        self._is_weight = np.ones_like(network.parameters)
        for layer in network.layers_over(self._is_weight):
            layer.biases[:] = 0
        self._gathered = np.zeros_like(network.parameters)
        self._slice = max(1, min(_SLICE_ROWS, _SLICE_WORK // network.work))
        self._passes: dict[int, LearningPass] = {}
        self.set_data(inputs, targets, batch)

    def set_data(self, inputs: ArrayLike, targets: ArrayLike, batch: int | None) -> None:
        """Go on with other rows or another batch size. The weights stay, and the epoch begins again."""
        dtype, sizes = self.network.parameters.dtype, self.network.sizes
        new_inputs, new_targets = np.asarray(inputs, dtype), np.asarray(targets, dtype)
        if new_targets.ndim == 1:
            new_targets = new_targets[:, None]
        rows = len(new_inputs)
        if new_inputs.shape != (rows, sizes[0]) or new_targets.shape != (rows, sizes[-1]):
            raise ValueError(
                f"the network needs rows of {sizes[0]} inputs and {sizes[-1]} targets, "
                f"but got shapes {new_inputs.shape} and {new_targets.shape}"
            )
        if not (np.isfinite(new_inputs).all() and np.isfinite(new_targets).all()):
            raise ValueError("the rows hold a missing or infinite number")
        if batch is not None and batch < 1:
            raise ValueError(f"a batch needs at least one row, not {batch}")
        self.rows, self.batch = rows, max(1, min(batch or rows, rows))
        # One batch of everything needs no shuffling, and then whole columns are read fastest.
        self._shuffles = self.batch < rows
        layout = np.ascontiguousarray if self._shuffles else np.asfortranarray
        self.inputs: Floats = layout(new_inputs)
        self.targets: Floats = layout(new_targets)
        self._passes.clear()
        self._begin_epoch()

    def set_optimizer(self, name: str, rate: float) -> None:
        """Go on with another optimiser or learning rate. The same optimiser keeps its memory."""
        if name != self.optimizer.name:
            self.optimizer = make_optimizer(name, self.network.parameters)
        self.optimizer.rate = rate

    @property
    def updates_per_epoch(self) -> int:
        return max(1, ceil(self.rows / self.batch))

    def run_epoch(self) -> None:
        epoch = self.epoch
        while self.epoch == epoch:
            self.advance()

    def step(self) -> None:
        while not self.advance():
            pass

    def advance(self) -> bool:
        """Work through one slice of the batch. True if that finished the batch and changed the weights."""
        if not self.rows:
            raise ValueError("there are no rows to learn from")
        start = self._position
        batch_start = start - start % self.batch
        batch_end = min(batch_start + self.batch, self.rows)
        end = self._position = min(start + self._slice, batch_end)
        gradient = self._gradient_of(start, end)
        if end - start < batch_end - batch_start:
            # The batch takes several slices, and each counts by its share of the rows.
            if start == batch_start:
                self._gathered[:] = 0
            self._gathered += gradient * ((end - start) / (batch_end - batch_start))
            if end < batch_end:
                return False
            gradient = self._gathered
        self.apply(gradient)
        if end == self.rows:
            self.epoch += 1
            self._begin_epoch()
        return True

    def apply(self, gradient: Floats) -> None:
        """Add the penalties to a gradient of the loss, and let the optimiser change the weights."""
        parameters = self.network.parameters
        if self.l2:
            gradient += self.l2 * self._is_weight * parameters
        if self.l1:
            gradient += self.l1 * self._is_weight * np.sign(parameters)
        if self.trainable is not None:
            gradient *= self.trainable
        self.optimizer.update(gradient)
        self.updates += 1

    def checkpoint(self) -> Checkpoint:
        optimizer = self.optimizer
        return Checkpoint(
            self.network.parameters.copy(),
            optimizer.name,
            optimizer.memory.copy(),
            optimizer.updates,
            self.updates,
            self.epoch,
            self._position,
            self._shuffle,
        )

    def restore(self, checkpoint: Checkpoint) -> None:
        """Go back to a checkpoint. An optimiser other than the checkpoint's starts with no memory."""
        self.network.parameters[:] = checkpoint.parameters
        same = checkpoint.optimizer == self.optimizer.name
        self.optimizer.memory[:] = checkpoint.memory if same else 0
        self.optimizer.updates = checkpoint.optimizer_updates if same else 0
        self.updates, self.epoch = checkpoint.updates, checkpoint.epoch
        self._rng.bit_generator.state = checkpoint.shuffle
        self._begin_epoch()
        if checkpoint.position < self.rows:
            self._position = checkpoint.position - checkpoint.position % self.batch

    def _begin_epoch(self) -> None:
        self._position = 0
        self._shuffle = self._rng.bit_generator.state
        if self._shuffles:
            self._order: Ints = self._rng.permutation(self.rows)

    def _gradient_of(self, start: int, end: int) -> Floats:
        run = self._passes.get(end - start)
        if run is None:
            run = self._passes[end - start] = LearningPass(self.network, end - start)
        if self._shuffles:
            chosen = self._order[start:end]
            inputs, targets = self.inputs.take(chosen, 0), self.targets.take(chosen, 0)
        else:
            inputs, targets = self.inputs[start:end], self.targets[start:end]
        run.inputs[...] = (self.augment(inputs) if self.augment else inputs).T
        run.forward()
        return run.backward(targets.T)
