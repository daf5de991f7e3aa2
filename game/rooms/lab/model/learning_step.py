"""One real learning step on one row, with every number that it used or made."""

from dataclasses import replace

import numpy as np

from game.rooms.lab.model.run import BlownUp, Run
from nn import LearningPass
from nn.optimizers import Adam


class LearningStep:
    """`pipeline` and `trace` keep the weights from before the step. The vectors are laid out like those."""

    def __init__(self, run: Run, row: int) -> None:
        split, optimizer = run.split, run.trainer.optimizer
        self.settings, self.table_row = run.settings, int(split.data.rows[split.order[row]])
        self.given, self.wanted, self.targets = split.given[row], split.wanted[row], split.targets[row]
        self.pipeline = replace(run.pipeline, network=run.network.copy())
        self.before = self.pipeline.network.parameters
        self.memory = optimizer.memory.copy()
        blank = np.zeros_like(self.before)
        self.old_averages = (
            optimizer.averages() if isinstance(optimizer, Adam) and optimizer.updates else (blank, blank)
        )

        inputs, checkpoint = split.inputs[row : row + 1], run.trainer.checkpoint()
        self.trace = LearningPass(self.pipeline.network, 1)
        with np.errstate(all="ignore"):
            self.trace.forward(inputs)
            # The trainer adds the price on large weights to this copy.
            self.gradient = self.trace.backward(self.targets[:, None]).copy()
            run.trainer.apply(self.gradient)
        if not run.guard.holds(run.network.parameters):
            run.restore(checkpoint)
            raise BlownUp
        run.changed()

        self.change, self.after = optimizer.change.copy(), run.network.parameters.copy()
        self.adam = optimizer.working() if isinstance(optimizer, Adam) else None
        self.predictions = self.pipeline.ask(inputs), run.pipeline.ask(inputs)
        self.losses = [float(prediction.losses(self.targets[None])[0]) for prediction in self.predictions]
