"""The Lab's state and rules: one experiment, the work being done on it, and the way back."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from game.common.model.piece import Editor, Piece
from game.common.model.settings import Setting, by_name
from game.common.model.undo import Undo
from game.common.model.work import Work, Worker, burst
from game.errors import UserError
from game.rooms.lab.model.dataset import Split
from game.rooms.lab.model.experiment import Experiment
from game.rooms.lab.model.learning_step import LearningStep
from game.rooms.lab.model.long_answer import LongAnswer
from game.rooms.lab.model.multirun import MultiRun
from game.rooms.lab.model.pictures import picture_shape
from game.rooms.lab.model.remarks import baselines_of
from game.rooms.lab.model.run import Run
from game.rooms.lab.model.settings import CURRICULUM, FIELDS, HURRY, TASK, LabSettings, Task
from game.rooms.lab.model.state import State
from game.scheduler import FLAT_OUT, STEPS_PER_SECOND, Job
from game.tables.table import Table
from nn.arrays import Floats

_FEWEST_UNDOS, _CELLS_TO_UNDO = 2, 5_000_000
# One press takes at least this long, unless the user is in a hurry, so that there is something to watch.
_SECONDS_A_PRESS = 4
_FASTEST_PACE = 3000
# A typed cell is harder to make again than a setting.
_EDITS_A_CELL = 15


class Lab(Editor):
    def __init__(self, experiment: Experiment, tell: Callable[[str], object] = lambda words: None) -> None:
        super().__init__()
        self._tell = tell
        self.on_start: Callable[[], object] = lambda: None
        self.past: Undo[tuple[State, Piece]] = Undo()
        self._work: Work | None = None
        self.job, self.worker = Job(self._step, self._rate), Worker(tell)
        self.baselines = LongAnswer(
            lambda: self.run and self.run.split, lambda: baselines_of(self.ready().split)
        )
        self._is_preparing = False
        self._last_inputs: object = None
        self.running = self.at_full_speed = False
        self.until = self.row = self.opened = 0
        self.multirun: MultiRun | None = None
        self.step: LearningStep | None = None
        self.trouble = ""
        # The test prediction's value for each input field.
        self.query: Floats = np.zeros(0)
        self.state = State(experiment, None)
        self._enter(State.of(experiment))

    @property
    def table(self) -> Table:
        return self.state.experiment.table

    @property
    def run(self) -> Run | None:
        return self.state.run

    @property
    def settings(self) -> LabSettings:
        return self.run.settings if self.run else self.state.experiment.settings or LabSettings()

    @property
    def comparing(self) -> bool:
        return self.running and self.multirun is not None and not self.until

    @property
    def shown_run(self) -> Run | None:
        """During a multi-run, the one that is being trained."""
        return (self.multirun and self.multirun.current) or self.run

    @property
    def version(self) -> Hashable:
        return self.state, self.run and self.run.version

    def controls(self) -> dict[str, Setting]:
        def set_curriculum(name: str) -> None:
            self.set(curriculum=name, widen_over=self.settings.widening_epochs)
            if name == "widen" and self.run and self.run.has_trained:
                self.restart()

        def task() -> Task | None:
            return self.run.split.data.task if self.run else self.settings.task

        return by_name(
            *(setting.within(lambda: self.settings, self.set) for setting in FIELDS),
            TASK.bound(task, lambda task: self.set(task=task)),
            CURRICULUM.bound(lambda: self.settings.curriculum, set_curriculum),
            HURRY.on(self, "at_full_speed"),
        )

    def ready(self) -> Run:
        if self.run is None:
            raise UserError(self.state.why_no_run)
        return self.run

    def set_query(self, inputs: int | list[int], values: ArrayLike) -> None:
        """The query is replaced and never changed, so that a view can tell whether it is still its own."""
        self.query = self.query.copy()
        self.query[inputs] = values

    # Changing the experiment

    def _enter(self, state: State) -> None:
        self.state = state
        self.running = False
        self.until = 0
        self._work = None
        self.multirun = None
        self.step = None
        self.trouble = ""
        if run := state.run:
            self.row = min(self.row, run.split.trained - 1)
            if self._last_inputs != run.pipeline.inputs:
                self._last_inputs, self.query = run.pipeline.inputs, run.split.typical()
                if picture_shape(run.pipeline.inputs):
                    self.query = np.zeros_like(self.query)
                self.row = int(run.split.order[: run.split.trained].argmin())
            if not run.is_scored:
                self._advance()
        self._prepare()

    def _prepare(self) -> None:
        """Changes that come faster than they can be worked out cost nothing: only the newest is."""
        state = self.state

        def take(prepared: State) -> None:
            self._is_preparing = False
            if self.state.pending is not state.pending:
                return self._prepare()
            starts = self.running
            self._enter(prepared)
            return self.start() if starts and self.run else None

        if state.pending and not self._is_preparing:
            self._is_preparing = True
            self.worker.do(state.why_no_run, state.prepared, take, is_long=True)

    def _change(self, state: State, is_new: bool = False) -> None:
        self.past.remember(lambda: (self.state, self.piece))
        if is_new:
            self.take_up()
        else:
            self.piece.edits += 1
        steps = self.past.steps
        while len(steps) > _FEWEST_UNDOS and sum(step.cells for step, _piece in steps) > _CELLS_TO_UNDO:
            steps.popleft()
        self._enter(state)

    def open(self, experiment: Experiment, run: Run | None = None, unsaved: bool = False) -> None:
        """An `unsaved` table exists nowhere else."""
        self.open_state(State(experiment, run) if run else State.of(experiment))
        self.piece.edits += _EDITS_A_CELL * len(experiment.table) * unsaved

    def open_state(self, state: State) -> None:
        self._last_inputs = None
        self._change(state, is_new=True)
        self.opened += 1

    def edit(self, table: Table) -> None:
        """A changed table gets new weights. Another output also gets new settings."""
        experiment = self.state.experiment.with_table(table)
        if table.outputs != self.table.outputs:
            experiment = replace(experiment, settings=None)
        self._edit_table(State.of(replace(experiment, note="")))

    def _edit_table(self, state: State) -> None:
        self._change(state)
        self.piece.edits += _EDITS_A_CELL

    def add_rows(self, rows: list[list[str]]) -> None:
        """The network keeps what it has learned, and training goes on."""
        old, running, until = self.ready(), self.running and not self.comparing, self.until
        table = self.table.with_cells(len(self.table), 0, rows)
        experiment = replace(self.state.experiment.with_table(table), note="")
        if not old.is_fresh:
            experiment = replace(experiment, settings=old.settings)

        def make() -> Run:
            new = experiment.set_up()
            if not old.is_fresh and new.network.sizes == old.network.sizes:
                new.take_over(old)
            return new

        self._edit_table(State.of(experiment, make))
        if running and not self.state.problem:
            self.running, self.until, self._work = True, until, None

    def set(self, **changes: object) -> None:
        if self.state.pending and self.state.experiment.settings is None:
            raise UserError(self.state.why_no_run)
        changes = self.settings.with_consequences(changes)
        if changes.keys() & {"task", "scaling"}:
            changes |= {"output": None, "loss": None}
        before, settings = self.settings, self.settings.but(**changes)
        if settings == before:
            return
        experiment, run = replace(self.state.experiment, settings=settings, trained=None), self.run
        if run is None:
            self._change(State.of(experiment))
        elif settings.for_network == before.for_network:
            if self.comparing:
                self.pause()
            run.tune(settings)
            self.state = replace(self.state, experiment=experiment)
        else:
            self._rerun(experiment, partial(self._rebuilt, run, experiment, settings))

    def _rerun(self, experiment: Experiment, make: Callable[[], Run]) -> None:
        """Where the table is small, a change that cannot be made is refused at once."""
        run, pending = (None, make) if experiment.table.is_large else (make(), None)
        self._change(State(experiment, run, None, pending))

    def _rebuilt(self, run: Run, experiment: Experiment, settings: LabSettings) -> Run:
        split = run.split
        if (settings.task, settings.gaps) != (run.settings.task, run.settings.gaps):
            return experiment.set_up()
        if settings.for_data != run.settings.for_data:
            split = Split(split.data, settings.test_share, settings.scaling, experiment.seed)
        return Run(split, settings, experiment.seed, run.attempt)

    def suggest(self) -> None:
        experiment = replace(self.state.experiment, settings=None, trained=None, note="")
        kept = self.settings
        make = partial(experiment.set_up, task=kept.task, gaps=kept.gaps, test_share=kept.test_share)
        self._rerun(experiment, make)
        if run := self.run:
            self.state = replace(self.state, experiment=replace(experiment, settings=run.settings))

    def restart(self) -> None:
        run = self.ready()
        fresh = Run(run.split, run.settings, self.state.experiment.seed, run.attempt + 1)
        self._change(replace(self.state, run=fresh))

    def undo(self) -> None:
        state, piece = self.past.take_back()
        self.take_up(piece)
        self._enter(state)

    # Training

    def start(self) -> None:
        if not (self.running or self.state.pending):
            run = self.ready()
            run.require_rows()
            if self.until <= run.epoch:
                self.until = run.epoch + run.settings.epochs
            self._work, self.multirun, self.trouble = None, None, ""
        self.running = True
        self.piece.edits += 1
        self.on_start()

    def pause(self) -> None:
        """This also ends a multi-run, and loads the best of the runs that finished."""
        multirun = self.multirun if self.comparing else None
        self.running, self._work = False, None
        if multirun:
            multirun.current = None
            if multirun.best:
                self._change(replace(self.state, run=multirun.best))
                self.multirun = multirun

    def compare(self) -> None:
        run = self.ready()
        run.require_rows()
        attempts = range(run.attempt + 1, run.attempt + 1 + run.settings.runs)
        self.multirun = MultiRun.like(run, self.state.experiment.seed, attempts, run.settings.epochs)
        self.running, self.until, self._work, self.trouble = True, 0, self.multirun.work(), ""

    def learn_one_row(self) -> None:
        self.pause()
        self.step, self._work = LearningStep(self.ready(), self.row), None
        self.piece.edits += 1
        self._advance()

    def _pace(self) -> float:
        run = self.run
        if run is None or (run.is_scored and not self.running):
            return 0
        pace = run.settings.epochs * run.trainer.updates_per_epoch / _SECONDS_A_PRESS
        unhurried = self.running and not (self.at_full_speed or self.comparing) and run.is_small
        return max(pace, 5) if unhurried and pace < _FASTEST_PACE else FLAT_OUT

    def _is_bursting(self) -> bool:
        """Only a large table, or a user in a hurry, gets all the time that there is."""
        return self._pace() == FLAT_OUT and not self.at_full_speed and self.ready().is_small

    def _rate(self) -> float:
        return STEPS_PER_SECOND if self._is_bursting() else self._pace()

    def _step(self) -> None:
        burst(self._advance, self._is_bursting)

    def _advance(self) -> None:
        run = self.ready()
        self._work = self._work or (run.training(self.until) if self.running else run.scoring())
        try:
            with np.errstate(all="ignore"):
                next(self._work)
        except StopIteration:
            self.pause()
        except UserError as error:
            self.pause()
            self.until, self.trouble = 0, str(error)
            self._tell(self.trouble)

    # Keeping

    def snapshot(self, with_weights: bool = True) -> Experiment:
        return self.state.experiment.as_of(self.run, with_weights)
