"""The Wiring room's layout, and what ties its parts together."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

import numpy as np
import pygame

from game.errors import UserError
from game.files.progress import Progress
from game.language import N_, _
from game.numbers import plain
from game.report import Report
from game.scheduler import Job
from game.ui.controls import Button, RunButton, Slider, choice
from game.ui.geometry import FINGER, GAP, Box, Column
from game.ui.screen import Host, Room
from game.ui.widget import Label, Panel, Widget, is_shortcut
from game.views.confetti import Confetti
from game.views.happening import Happening
from game.wiring import checklist
from game.wiring.attempt import GATES
from game.wiring.attention import Attention
from game.wiring.bench import bench
from game.wiring.explanations import report
from game.wiring.model import RATES, Wiring
from game.wiring.plane import Plane
from game.wiring.things import THINGS
from game.wiring.training_panel import training_panel
from game.wiring.truth_table import TruthTable

_LARGEST = (1560, 780)
_SIDE_WIDTH, _BUTTON_ROW = 256, 60
_GATE_HELP = {
    "and": N_("The output should be 1 only when both inputs are 1."),
    "or": N_("The output should be 1 when at least one input is 1."),
    "nand": N_("The opposite of AND: the output should be 0 only when both inputs are 1."),
    "xor": N_("The output should be 1 when exactly one input is 1. This is the hard one."),
}


class WiringRoom(Room):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.model = Wiring(host.seed)
        self.attention = Attention(self.model)
        self.ticks = Progress("wiring", on_disk=host.remembers, warn=host.notify)
        self.plane = Plane(self.model, self.attention)
        self.confetti = Confetti(np.random.default_rng(host.seed))
        self._trying, self._as_set_up = next(iter(THINGS)), self.model.attempt
        self.happening = Happening(self._report, self._occasion)
        self._watch = Job(self._tick)

    def jobs(self) -> Sequence[Job]:
        return self.model.job, self._watch

    def open(self, preset_or_file: str) -> None:
        name = preset_or_file.casefold()
        if name in GATES:
            self.model.aim_at(GATES[name])
        elif name in THINGS:
            self._try(name)
        else:
            message = _("The Wiring room has no “{name}”. Choose one of: {names}.")
            raise UserError(message.format(name=preset_or_file, names=", ".join([*GATES, *THINGS])))

    def start(self) -> None:
        self.model.start()

    def _try(self, name: str) -> None:
        THINGS[name].set_up(self.model)
        self._trying, self._as_set_up = name, self.model.attempt
        self.attention.cutting, self.attention.hidden_space = False, THINGS[name].in_hidden_space

    def _being_tried(self) -> str:
        """A thing is being tried for as long as its targets and its neurons stay."""
        model, first = self.model, self._as_set_up
        unchanged = (model.targets, model.circuit.hidden) == (first.targets, first.circuit.hidden)
        return self._trying if unchanged else ""

    def _tick(self) -> None:
        self.confetti.tick()
        if not self.model.hidden:
            self.attention.hidden_space = False
        for name, thing in THINGS.items():
            in_view = self.attention.hidden_space or not thing.in_hidden_space
            if name not in self.ticks and in_view and thing.happened(self.model):
                self.ticks.record(name)
                self.confetti.throw()

    def _occasion(self) -> Hashable:
        model = self.model
        return model.running or model.version, self.attention.cutting, self.attention.hidden_space

    def _report(self) -> Report:
        model, found = self.model, report(self.model)
        if self.attention.cutting and not model.running and not model.attempt.epoch:
            return Report("cutting", _("Tap a wire or swipe across it to cut it. Press Cut again to stop."))
        if model.attempt is self._as_set_up and not (model.attempt.epoch or model.running):
            return Report("advice", _(THINGS[self._trying].advice))
        if self.attention.hidden_space and found.kind == "learned":
            words = _(
                "The hidden neurons have moved the corners, so that one straight line parts the colours."
            )
            return found._replace(words=words)
        return found

    def _show_hidden_space(self, shown: bool) -> None:
        if shown and not self.model.hidden:
            raise UserError(_("There is no hidden layer yet. Add a hidden neuron with + on the workbench."))
        self.attention.hidden_space = shown

    def key(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return False
        if event.key == pygame.K_SPACE:
            self.model.toggle()
        elif is_shortcut(event, pygame.K_z):
            self.model.undo()
        elif event.key == pygame.K_ESCAPE:
            self.attention.cutting = False
        else:
            return False
        return True

    def structure(self) -> Hashable:
        return self.model.hidden, self.attention.hidden_space

    def build(self, area: Box) -> Iterator[Widget]:
        area = Box.around(area.centre, min(area.w, _LARGEST[0]), min(area.h, _LARGEST[1]))
        left, rest = area.cut_left(min(area.h - 320, area.w - 928), GAP)
        right, middle = rest.cut_right(_SIDE_WIDTH, GAP)
        buttons, workbench = middle.cut_bottom(_BUTTON_ROW, GAP)
        things, right = right.cut_top(checklist.HEIGHT, 8)
        happening, training = right.cut_bottom(124, 8)

        yield from self._task(left)
        yield from bench(workbench, self.model, self.attention, self.host)
        yield from self._run_buttons(buttons)
        yield from checklist.checklist(things, self.ticks, self._being_tried, self._try)
        yield from training_panel(training, self.model)
        yield self.happening.at(happening)

    def _task(self, box: Box) -> Iterator[Widget]:
        """The targets, the plane and the truth table."""
        model, column = self.model, Column(box)
        for cell, (name, targets) in zip(column.take(FINGER).columns(len(GATES)), GATES.items(), strict=True):
            aim, lit = partial(model.aim_at, targets), partial(lambda gate: model.targets == gate, targets)
            yield Button(f"target.{name}", cell, name.upper(), aim, _(_GATE_HELP[name]), selected=lit)
        plane = column.take(box.w)
        yield from self.plane.build(plane)
        yield self.confetti.over(plane)
        views = {
            False: (_("Inputs"), _("Shows the corners where the two inputs put them.")),
            True: (_("Hidden layer"), _("Shows where the hidden neurons move the corners to.")),
        }
        yield from choice(
            "view",
            column.take(FINGER).columns(2),
            views,
            lambda: self.attention.hidden_space,
            self._show_hidden_space,
        )
        explanation, table = column.rest.inset(10, 6).cut_bottom(38, 6)
        yield Panel(column.rest)
        yield TruthTable(table, model)
        title, words = explanation.inset(4, 0).cut_left(48, 4)
        yield Label(title, _("Loss"), 14, "accent", bold=True, wrap=True)
        explained = _("How far p is from the target. A sure mistake costs by far the most.")
        yield Label(words, explained, 13, "quiet", wrap=True)

    def _run_buttons(self, box: Box) -> Iterator[Widget]:
        model = self.model
        run, step, same, new, rate = box.columns([1.75, 0.8, 0.9, 1.25, 2.3])
        help = _("Starts and pauses learning (Space). It pauses by itself when it has learned or is stuck.")
        yield RunButton("train", run, (_("Train"), _("Pause")), lambda: model.running, model.toggle, help)
        help = _("One epoch: each number moves once, the way of its purple arrow.")
        yield Button("step", step, _("Step"), model.step, help, icon="step")
        help = _("Goes back to the numbers that this training started from.")
        yield Button("restart", same, _("Restart"), model.restart, help, icon="restart")
        help = _("Gives every weight and bias a new random number. Cut wires stay cut.")
        yield Button("new_weights", new, _("New weights"), model.new_weights, help, icon="dice")
        help = _("How large each nudge is. Too small and it crawls, too large and it overshoots.")
        yield Panel(rate, radius=11, name="rate.panel")
        yield Slider(
            "rate",
            rate.inset(12, 6),
            _("Learning rate η"),
            RATES,
            lambda: model.rate,
            model.set_rate,
            plain,
            help,
        )
