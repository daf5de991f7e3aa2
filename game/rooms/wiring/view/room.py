"""The Wiring room's layout, and what ties its parts together."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import pygame

from game.common.model.report import Report
from game.common.model.settings import Choice, Setting, by_name
from game.common.view.confetti import Confetti
from game.common.view.controls import choice, slider
from game.common.view.room import Room
from game.common.view.run_bar import (
    new_weights_button,
    restart_button,
    run_bar,
    run_key,
    step_button,
    train_button,
)
from game.common.view.saver import Saver
from game.common.view.status import StatusCard
from game.errors import UserError
from game.rooms.wiring.model.exercises import EXERCISES
from game.rooms.wiring.model.explanations import report
from game.rooms.wiring.model.run import GATES
from game.rooms.wiring.model.saving import CIRCUITS
from game.rooms.wiring.model.selection import Selection
from game.rooms.wiring.model.wiring import Wiring
from game.rooms.wiring.view.checklist import checklist
from game.rooms.wiring.view.files import WiringFiles
from game.rooms.wiring.view.plane import Plane
from game.rooms.wiring.view.training_panel import training_panel
from game.rooms.wiring.view.truth_table import TruthTable, loss_formula
from game.rooms.wiring.view.workbench import CUT, workbench
from game.scheduler import Job
from game.storage.progress import Progress
from game.storage.saves import kind_of
from game.text.language import N_, _
from game.ui.geometry import GAP, Box
from game.ui.layout import Column, Fitted, Node, Overlay, Row
from game.ui.screen import Host
from game.ui.widget import card, pressed

_LARGEST = (1560, 780)
_SIDE_WIDTH = 256
_VIEWS = {
    False: (N_("Inputs"), N_("Shows the corners where the two inputs put them.")),
    True: (N_("Hidden layer"), N_("Shows where the hidden neurons move the corners to.")),
}
_VIEW = Choice("view", "", "", _VIEWS)


class WiringRoom(Room):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.model = Wiring(host.seed)
        self.selection, self.files = Selection(self.model), WiringFiles(host, self.model)
        self.ticks = Progress("wiring", on_disk=host.remembers, warn=host.notify)
        self.plane = Plane(self.model, self.selection)
        self.confetti = Confetti(host.seed)
        self._trying, self._as_set_up = next(iter(EXERCISES)), self.model.run
        self.status = StatusCard(self._report, self._occasion)
        self._watch = Job(self._tick)

    def jobs(self) -> Sequence[Job]:
        return self.model.job, self._watch

    def open(self, preset_or_file: str) -> None:
        name = preset_or_file.casefold()
        if name in GATES:
            self.model.aim_at(GATES[name])
        elif name in EXERCISES:
            self._try(name)
        elif (path := CIRCUITS.find(preset_or_file)).suffix or kind_of(path):
            self.files.open(path)
        else:
            message = _("The Wiring room has no “{name}”. Choose one of: {names}.")
            raise UserError(message.format(name=preset_or_file, names=", ".join([*GATES, *EXERCISES])))

    def savers(self) -> Sequence[Saver[Any]]:
        return (self.files,)

    def start(self) -> None:
        self.model.start()

    def _try(self, name: str) -> None:
        EXERCISES[name].set_up(self.model)
        self._trying, self._as_set_up = name, self.model.run
        self.selection.cutting, self.selection.hidden_space = False, EXERCISES[name].in_hidden_space

    def _being_tried(self) -> str:
        """An exercise is being tried for as long as its targets and its neurons stay."""
        model, first = self.model, self._as_set_up
        unchanged = (model.targets, model.circuit.hidden) == (first.targets, first.circuit.hidden)
        return self._trying if unchanged else ""

    def _tick(self) -> None:
        if not self.model.hidden:
            self.selection.hidden_space = False
        for name, exercise in EXERCISES.items():
            in_view = self.selection.hidden_space or not exercise.in_hidden_space
            if name not in self.ticks and in_view and exercise.happened(self.model):
                self.ticks.record(name)
                self.confetti.throw()

    def _occasion(self) -> Hashable:
        model = self.model
        return model.running or model.version, self.selection.cutting, self.selection.hidden_space

    def _report(self) -> Report:
        model, found = self.model, report(self.model)
        if self.selection.cutting and not model.running and not model.run.epoch:
            return Report("cutting", _("Tap a wire or swipe across it to cut it. Press Cut again to stop."))
        if model.run is self._as_set_up and not (model.run.epoch or model.running):
            return Report("advice", _(EXERCISES[self._trying].advice))
        if self.selection.hidden_space and found.kind == "learned":
            words = _(
                "The hidden neurons have moved the corners, so that one straight line parts the colours."
            )
            return found._replace(words=words)
        return found

    def _show_hidden_space(self, shown: bool) -> None:
        if shown and not self.model.hidden:
            raise UserError(_("There is no hidden layer yet. Add a hidden neuron with + on the workbench."))
        self.selection.hidden_space = shown

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_ESCAPE):
            self.selection.cutting = False
            return True
        return run_key(event, self.model, self.model.undo)

    def settings(self) -> Mapping[str, Setting]:
        view = _VIEW.bound(lambda: self.selection.hidden_space, self._show_hidden_space)
        return self.model.controls() | by_name(view, CUT.on(self.selection, "cutting"))

    def structure(self) -> Hashable:
        return self.model.hidden, self.selection.hidden_space

    def layout(self, area: Box) -> Node:
        side = min(min(area.h, _LARGEST[1]) - 320, min(area.w, _LARGEST[0]) - 928)
        middle = Column(
            workbench(self.model, self.selection, self.host, self.files.buttons()), self._run_bar(), gap=GAP
        )
        exercises = checklist(self.ticks, self._being_tried, self._try)

        right = Column(exercises, training_panel(self.model), self.status.tall(124))
        return Row(self._task(side).wide(side), middle, right.wide(_SIDE_WIDTH), gap=GAP).at_most(*_LARGEST)

    def _task(self, side: float) -> Node:
        """The targets, the plane and the truth table."""
        settings = self.settings()
        plane = Overlay(Fitted(self.plane.with_corners, "plane"), self.confetti).fitted(Box.square)
        table = Column(TruthTable(self.model), loss_formula(self.model).inset(4, 0).tall(38), gap=6)
        views = choice(settings["view"], gap=8).only_with(plane)
        return Column(choice(settings["target"], gap=8, size=15), plane.tall(side), views, card(table, 10, 6))

    def _run_bar(self) -> Node:
        model = self.model
        help = _("Starts and pauses learning (Space). It pauses by itself when it has learned or is stuck.")
        train = train_button(model, help)
        step = step_button(model.step, _("One epoch: each number moves once, the way of its purple arrow."))
        again = restart_button(model.restart, _("Goes back to the numbers that this training started from."))
        help = _("Gives every weight and bias a new random number. Cut wires stay cut.")
        new = new_weights_button(model.new_weights, help)
        rate = card(slider(self.settings()["rate"]).share(), 12, 0, radius=11)
        return run_bar([1.75, 0.8, 0.9, 1.25, 2.3], train, step, again, new, rate)
