"""One network, learning one choice of examples. Any change to the examples makes a new classifier."""

from collections.abc import Generator, Sequence
from itertools import chain, cycle, islice
from typing import NamedTuple

import numpy as np

from game.common.model.training import new_version
from game.common.model.work import Work
from game.rooms.doodles.model.augmentation import distorted
from game.rooms.doodles.model.background import between_frames
from game.rooms.doodles.model.drawing import FEWEST_KINDS, Doodle, DoodleKind, rows_of
from game.rooms.doodles.model.networks import (
    CODE,
    CODE_LENGTH,
    EyesName,
    eye_weights,
    new_network,
    practised_eyes,
    slice_for,
)
from nn import LearningPass, Network, Pass, Trainer
from nn.arrays import Floats
from nn.optimizers import Adam

# Rows of training for each kind: at least this many, and as many as the largest kind has, up to a limit.
_FEWEST_ROWS, _EVENED_ROWS = 48, 400
# So many of a kind's examples stand for it when a drawing is compared with all that it has seen.
_FAMILIAR = 40
_LAST_LAYER_STEPS, _LAST_LAYER_RATE, _LAST_LAYER_L2 = 75, 0.004, 0.02
_LARGE, _FINE_TUNING_UPDATES, _DECAY = 200, 150, 0.2


class _Update(NamedTuple):
    parameters: Floats
    number: int
    progress: float


class Classifier:
    """`work` is its training, in slices that each fit a frame.

    With practised eyes only the last layer learns. It starts afresh after every change, so that an example
    that was removed leaves no trace. With new eyes all layers learn, which takes longer: so a large set
    that has been learned once goes on from `before`.
    """

    def __init__(
        self,
        eyes: EyesName,
        kinds: Sequence[DoodleKind],
        seed: tuple[int, int],
        before: "Classifier | None" = None,
    ) -> None:
        self.eyes, self.kinds = eyes, [kind for kind in kinds if kind.examples]
        self.numbers = [kind.number for kind in self.kinds]
        self._rng = np.random.default_rng(seed)
        self.network = new_network(eyes, max(len(self.kinds), FEWEST_KINDS), self._rng)
        self.updates, self.progress, self.version = 0, 0.0, new_version()
        self.has_answers = self._was_trained = self._is_restored = False
        self.familiar: Floats = np.zeros((0, CODE), np.float32)
        if eyes == "practised":
            eye_weights(self.network)[:] = practised_eyes().parameters
        if before and before.has_answers and (before.eyes, before.numbers) == (eyes, self.numbers):
            self.familiar, self._was_trained = before.familiar, before._was_trained and self._is_large
            if eyes == "practised" or self._was_trained:
                self.network.parameters[:], self.has_answers = before.network.parameters, True
        self.work = self._learn()

    @property
    def can_learn(self) -> bool:
        return len(self.kinds) >= FEWEST_KINDS

    @property
    def is_done(self) -> bool:
        return self.progress == 1

    @property
    def is_from_nothing(self) -> bool:
        return self.eyes != "practised" and not (self._was_trained or self._is_restored)

    @property
    def _is_large(self) -> bool:
        return sum(len(kind.examples) for kind in self.kinds) > _LARGE

    def restore(self, parameters: Floats, updates: int) -> None:
        """Take the weights of an earlier training. Its `work` then only looks at the examples."""
        self.network.parameters[:], self.updates, self.version = parameters, updates, new_version()
        self.has_answers = self._is_restored = True

    def _learn(self) -> Work:
        latest = rows_of(drawing for kind in self.kinds for drawing in kind.examples[-_FAMILIAR:])
        familiar = yield from _codes(latest)
        self.familiar = familiar / CODE_LENGTH
        if not self._is_restored:
            yield from self._learn_last_layer() if self.eyes == "practised" else self._learn_all_layers()
        self.progress, self._was_trained, self.version = 1, True, new_version()

    def _balanced_examples(self) -> list[list[Doodle]]:
        """Each kind's examples and then repeats of them, so that a kind with few counts as much as any."""
        evened = max(min(max(len(kind.examples) for kind in self.kinds), _EVENED_ROWS), _FEWEST_ROWS)
        groups = []
        for examples in (kind.examples for kind in self.kinds):
            # Among hundreds of pictures, one that was drawn to correct a mistake would change nothing.
            drawn = [drawing for drawing in examples if drawing.strokes]
            stressed = [*examples, *drawn * ((len(examples) - len(drawn)) // (4 * len(drawn) or 1))]
            groups.append(list(islice(cycle(stressed), max(evened, len(stressed)))))
        return groups

    def _targets(self, groups: list[list[Doodle]]) -> Floats:
        return np.eye(len(groups), dtype=np.float32).repeat(list(map(len, groups)), axis=0)

    def _learn_last_layer(self) -> Work:
        groups, codes = self._balanced_examples(), []
        for kind, group in zip(self.kinds, groups, strict=True):
            codes.append((yield from _codes(rows_of(kind.examples))))
            codes.append((yield from _codes(rows_of(group[len(kind.examples) :]), self._rng)))
            self.progress += 0.3 / len(groups)
        last = Network([CODE, len(groups)], output="softmax")
        trainer = Trainer(
            last, np.concatenate(codes), self._targets(groups), self._rng, optimizer="momentum", batch=256
        )
        # The penalty keeps a few examples from being learned too sharply. Many need less of it.
        trainer.l2 = _LAST_LAYER_L2 * min(
            1, 15 / sum(len(kind.examples) for kind in self.kinds) * len(groups)
        )
        for step in range(_LAST_LAYER_STEPS):
            share = step / _LAST_LAYER_STEPS
            # It starts gently, so that the first steps can be watched.
            trainer.optimizer.rate = _LAST_LAYER_RATE * float(np.interp(share, (0, 0.6, 1), (0.02, 5, 0.5)))
            for _update in range(min(trainer.updates_per_epoch, 12)):
                trainer.step()
            self.network.parameters[self.network.spans[-1]] = last.parameters
            self._note(trainer.updates, 0.3 + 0.7 * share)
            yield

    def _learn_all_layers(self) -> Work:
        for update in between_frames(self._train(self.network.copy(), self._balanced_examples())):
            if update:
                self.network.parameters[:] = update.parameters
                self._note(update.number, update.progress)
            yield

    def _train(self, network: Network, groups: list[list[Doodle]]) -> Generator[_Update, None, None]:
        drawings, batch = list(chain.from_iterable(groups)), 32 if self.eyes == "small" else 8
        targets, run = self._targets(groups), LearningPass(network, batch)
        adam, priorities = Adam(network.parameters), np.ones(len(drawings))
        updates = (
            _FINE_TUNING_UPDATES if self._was_trained else min(max(8 * len(drawings), 4800), 28_800) // batch
        )
        rate = (0.008 if self.eyes == "small" else 0.0015) * (0.3 if self._was_trained else 1)
        for update in range(updates):
            # A drawing that it has been getting wrong comes up more often than one that it knows.
            bounds = priorities.cumsum()
            chosen = bounds.searchsorted(self._rng.random(batch) * bounds[-1])
            rows = distorted(rows_of(drawings[index] for index in chosen.tolist()), self._rng)
            chances = (run.forward(rows) * targets[chosen].T).sum(axis=0)
            priorities[chosen] = 0.3 * priorities[chosen] + 0.7 * (0.05 + np.sqrt(1 - chances.clip(0, 1)))
            adam.rate = rate * float(np.interp(update / updates, (0, 0.1, 1), (0.03, 1, 0)))
            gradient = run.backward(targets[chosen].T)
            network.parameters *= 1 - _DECAY * adam.rate
            adam.update(gradient)
            yield _Update(network.parameters.copy(), adam.updates, update / updates)

    def _note(self, updates: int, progress: float) -> None:
        self.updates, self.progress, self.version, self.has_answers = updates, progress, new_version(), True


def in_slices(
    network: Network, rows: Floats, augment: np.random.Generator | None = None
) -> Generator[tuple[Pass, slice], None, None]:
    """A pass that has just taken each part of the rows in turn. A short last part fills its first columns."""
    size = max(1, min(slice_for(network), len(rows)))
    run = Pass(network, size)
    for start in range(0, len(rows), size):
        part = rows[start : start + size]
        run.inputs[:, : len(part)] = (distorted(part, augment) if augment else part).T
        run.forward()
        yield run, slice(start, start + len(part))


def _codes(rows: Floats, augment: np.random.Generator | None = None) -> Generator[None, None, Floats]:
    """What the practised eyes make of them."""
    codes = np.zeros((len(rows), CODE), np.float32)
    for run, part in in_slices(practised_eyes(), rows, augment):
        codes[part] = run.outputs.T[: part.stop - part.start]
        yield
    return codes
