"""The Lab's layout: set-up on one side, one large view with tabs, and the readouts."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

import pygame

from game.files.handover import Handover
from game.lab.diagnosis import diagnose
from game.lab.experiment import find_experiment, from_handover, is_long_to_read
from game.lab.file_actions import FileActions
from game.lab.model import Lab, State
from game.lab.pictures import picture_shape
from game.lab.presets import shipped_presets
from game.lab.readouts import readouts
from game.lab.saving import EXPERIMENTS
from game.lab.steps import Steps
from game.lab.views.draw import DrawView
from game.lab.views.fit import FitView
from game.lab.views.landscape import LandscapeView
from game.lab.views.latent import LatentView
from game.lab.views.loss import LossView
from game.lab.views.maths import MathsView
from game.lab.views.network import NetworkView
from game.lab.views.plane import PlaneChoice, PlaneView
from game.lab.views.predict import PredictView
from game.lab.views.table import TableView
from game.lab.views.view import View
from game.language import N_, _
from game.scheduler import Job
from game.ui.controls import Button, RunButton
from game.ui.geometry import FINGER, GAP, Box
from game.ui.screen import Host, Room
from game.ui.widget import Panel, Widget, is_shortcut, pressed
from game.views.happening import Happening

FIRST_PRESET = "sine"
_SIDE_WIDTH, _BUTTON_ROW, _LARGEST = 316, 60, (1700, 900)
TABS = {
    "table": (N_("Table"), N_("The rows that it learns from. You can change them.")),
    "network": (N_("Network"), N_("Every neuron, and its sum for one row.")),
    "loss": (N_("Loss"), N_("How the error falls as it trains.")),
    "fit": (N_("Fit"), N_("The network's answers against the true ones.")),
    "plane": (N_("Plane"), N_("Its answer at every place, over two inputs.")),
    "draw": (N_("Draw"), N_("Paint dots, which become rows.")),
    "latent": (N_("Latent"), N_("The rows as a hidden layer sees them.")),
    "landscape": (N_("Landscape"), N_("The error as hills and valleys, with the path that training took.")),
    "maths": (N_("Maths"), N_("One learning step, with every number.")),
    "predict": (N_("Predict"), N_("Ask the network about inputs of your own.")),
}


class LabRoom(Room):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.model = lab = Lab(find_experiment(FIRST_PRESET, host.seed), host.notify)
        self.table, plane = TableView(host, lab), PlaneChoice()
        self.views: dict[str, View] = {
            "table": self.table,
            "network": NetworkView(host, lab),
            "loss": LossView(host, lab),
            "fit": FitView(host, lab),
            "plane": PlaneView(host, lab, plane),
            "draw": DrawView(host, lab, plane),
            "latent": LatentView(host, lab),
            "landscape": LandscapeView(host, lab),
            "maths": MathsView(host, lab),
            "predict": PredictView(host, lab),
        }
        self.tab = "fit"
        self.files = FileActions(host, lab, self.open)
        self.steps = Steps(host, lab, self.files, self.show_tab)
        self.happening = Happening(
            lambda: diagnose(lab), lambda: (lab.state, lab.running, lab.step, lab.chores.doing)
        )
        self._is_on_screen, self._opened_last = False, -1
        self._kept = EXPERIMENTS.last_kept() if host.remembers else None
        if problems := shipped_presets().problems:
            host.notify(problems[0])

    def jobs(self) -> Sequence[Job]:
        return self.model.chores.job, self.model.job, *self.views[self.tab].jobs()

    def show_tab(self, tab: str | None) -> None:
        """With None, the tab that shows this table best."""
        run = self.model.run
        if tab is None and run:
            is_plane = run.brain.classifies and run.network.sizes[0] == 2
            tab = "predict" if picture_shape(run.brain.inputs) else "plane" if is_plane else "fit"
        self.tab = tab or "table"

    def open(self, preset_or_file: str) -> None:
        self.leave()
        lab, seed, opened = self.model, self.host.seed, self.model.opened

        def show(state: State) -> None:
            # A preset or a new table that was chosen in the meantime has the last word.
            if lab.opened == opened or self._opened_last == lab.opened:
                lab.open_state(state)
                self.steps.page, self._opened_last = "data", lab.opened
                self.show_tab("table" if state.experiment.settings is None else None)

        # Before there is a window, a file that cannot be read must end the command.
        is_long = self._is_on_screen and is_long_to_read(preset_or_file)
        lab.chores.do(
            _("Reading the file…"),
            lambda: State.of(find_experiment(preset_or_file, seed)).settled(),
            show,
            is_long,
        )

    def receive(self, document: object) -> None:
        assert isinstance(document, Handover)
        self.model.open(*from_handover(document, self.host.seed))
        self.show_tab(None)

    def start(self) -> None:
        if not self.model.running:
            self.model.toggle()

    def leave(self) -> None:
        self.table.grid.commit()

    def close(self) -> None:
        self.leave()
        self.files.keep_unsaved()

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_SPACE):
            self.model.toggle()
        elif is_shortcut(event, pygame.K_z):
            self.leave()
            self.model.undo()
        elif is_shortcut(event, pygame.K_v) and self.host.remembers:
            self.table.paste()
            self.tab = "table"
        else:
            return False
        return True

    def structure(self) -> Hashable:
        lab = self.model
        return (
            lab.state.experiment.table,
            lab.run,
            lab.state.problem,
            self.steps.page,
            self.tab,
            self.views[self.tab].structure(),
        )

    def build(self, area: Box) -> Iterator[Widget]:
        self._is_on_screen = True
        area = Box.around(area.centre, min(area.w, _LARGEST[0]), min(area.h, _LARGEST[1]))
        left, right = area.cut_left(_SIDE_WIDTH, GAP)
        buttons, side = left.cut_bottom(_BUTTON_ROW, GAP)
        numbers, main = right.cut_bottom(_BUTTON_ROW, GAP)
        card, steps = side.inset(10).cut_bottom(126, 8)
        tabs, view = main.inset(10).cut_top(FINGER, 10)

        yield Panel(side)
        yield from self.steps.build(steps)
        if self._kept and self.steps.page == "data" and not self.model.can_undo:
            yield self._offer(steps.cut_bottom(FINGER)[0])
        yield self.happening.at(card)
        yield from self._run_buttons(buttons)
        yield Panel(main)
        widths = [len(_(label)) + 5.0 for label, _help in TABS.values()]
        for cell, (name, (label, help)) in zip(tabs.columns(widths, 2), TABS.items(), strict=True):
            show = partial(self.show_tab, name)
            yield Button(f"tab.{name}", cell, _(label), show, _(help), style="tab", selected=name == self.tab)
        yield from self.views[self.tab].build(view)
        yield from readouts(numbers, self.model)

    def _offer(self, box: Box) -> Widget:
        def bring_back() -> None:
            if self._kept:
                self.open(str(self._kept.path))
                self.tab = "table"

        help = _("Opens the table that was not saved when the window last closed.")
        return Button("files.kept", box, _("Bring back my last table"), bring_back, help, icon="undo")

    def _run_buttons(self, box: Box) -> Iterator[Widget]:
        lab = self.model
        run, fresh, undo = box.columns([2.1, 1, 1], 6)
        help = _("Trains for the chosen number of epochs (Space). Press again to train on.")
        yield RunButton("train", run, (_("Train"), _("Pause")), lambda: lab.running, lab.toggle, help)
        yield Button(
            "restart",
            fresh,
            _("Restart"),
            lab.restart,
            _("Starts again from new random weights."),
            icon="restart",
        )
        help = _("Takes back your last change to the table or the network (Ctrl+Z).")
        yield Button("undo", undo, _("Undo"), lab.undo, help, icon="undo", dim=lambda: not lab.can_undo)
