"""An experiment together with what came of setting it up."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from game.errors import UserError
from game.rooms.lab.model.experiment import Experiment
from game.rooms.lab.model.run import Run
from game.text.language import _


@dataclass(frozen=True, eq=False)
class State:
    """`run` is None while the table has a `problem`.

    A large table also has no run until `pending` has been called, which is left to the worker.
    """

    experiment: Experiment
    run: Run | None
    problem: UserError | None = None
    pending: Callable[[], Run] | None = None

    @property
    def cells(self) -> int:
        """About how many numbers it keeps alive."""
        table = self.experiment.table
        return len(table) * len(table.columns) + (10 * len(self.run.network.parameters) if self.run else 0)

    @cached_property
    def left_out(self) -> dict[str, str]:
        """The columns that are left out unasked, and why. It is empty while a large table is pending."""
        if self.run or self.pending:
            return self.run.split.data.left_out if self.run else {}
        return self.experiment.left_out() if len(self.experiment.table) else {}

    @property
    def why_no_run(self) -> str:
        """Why there is no run."""
        return _("Getting the table ready…") if self.pending else str(self.problem)

    @classmethod
    def of(cls, experiment: Experiment, make: Callable[[], Run] | None = None) -> "State":
        state = cls(experiment, None, None, make or experiment.set_up)
        return state if experiment.table.is_large and not experiment.trained else state.prepared()

    def prepared(self) -> "State":
        if not self.pending:
            return self
        # Worked out here, so that no frame has to.
        for column in self.experiment.table.columns:
            len(column.meaning.known)
        try:
            run = self.pending()
        except UserError as problem:
            if self.experiment.trained:
                raise
            return replace(self, problem=problem.with_traceback(None), pending=None)
        run.split.typical()
        return replace(self, run=run, pending=None)
