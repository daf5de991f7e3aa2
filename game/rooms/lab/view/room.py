"""The Lab's layout: set-up on one side, one large view with tabs, and the readouts."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game.common.model.handover import Handover
from game.common.model.settings import Choice, Setting, by_name
from game.common.view.controls import option_buttons
from game.common.view.room import Room
from game.common.view.run_bar import restart_button, run_bar, run_key, train_button, undo_button
from game.common.view.saver import Saver
from game.common.view.status import StatusCard
from game.rooms.lab.model.diagnosis import diagnose
from game.rooms.lab.model.experiment import (
    Experiment,
    find_experiment,
    from_handover,
    is_long_source,
    is_long_to_read,
)
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.pictures import picture_shape
from game.rooms.lab.model.presets import shipped_presets
from game.rooms.lab.model.state import State
from game.rooms.lab.view.draw import DrawTab
from game.rooms.lab.view.files import LabFiles
from game.rooms.lab.view.fit import FitTab
from game.rooms.lab.view.landscape import LandscapeTab
from game.rooms.lab.view.latent import LatentTab
from game.rooms.lab.view.loss import LossTab
from game.rooms.lab.view.maths import MathsTab
from game.rooms.lab.view.network import NetworkTab
from game.rooms.lab.view.plane import PlaneChoice, PlaneTab
from game.rooms.lab.view.predict import PredictTab
from game.rooms.lab.view.readouts import readouts
from game.rooms.lab.view.score import ScoreTab
from game.rooms.lab.view.setup import SetupPanel
from game.rooms.lab.view.tab import Tab
from game.rooms.lab.view.table import TableTab
from game.scheduler import Job
from game.tables.origin import NO_HINTS, Hints, Ragged
from game.tables.reader import table_in
from game.text.language import N_, _
from game.ui.dialogs import Question
from game.ui.geometry import BUTTON_ROW, FINGER, GAP, Box
from game.ui.layout import Column, Node, Pages, Row
from game.ui.screen import Host
from game.ui.widget import card, is_shortcut, now

FIRST_PRESET = "sine"
_SIDE_WIDTH, _LARGEST = 316, (1700, 900)
TABS = {
    "table": (N_("Table"), N_("The rows that it learns from. You can change them.")),
    "network": (N_("Network"), N_("Every neuron, and its sum for one row.")),
    "loss": (N_("Loss"), N_("How the error falls as it trains.")),
    "fit": (N_("Fit"), N_("The network's answers against the true ones.")),
    "score": (N_("Score"), N_("How good the result really is, and which columns matter.")),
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
        self.table, plane = TableTab(host, lab, self._read_again), PlaneChoice()
        predict, self.maths = PredictTab(host, lab), MathsTab(host, lab)
        self.views: dict[str, Tab] = {
            "table": self.table,
            "network": NetworkTab(host, lab),
            "loss": LossTab(host, lab),
            "fit": FitTab(host, lab, lambda: self.show_tab("predict")),
            "score": ScoreTab(host, lab),
            "plane": PlaneTab(host, lab, plane),
            "draw": DrawTab(host, lab, plane, predict),
            "latent": LatentTab(host, lab),
            "landscape": LandscapeTab(host, lab),
            "maths": self.maths,
            "predict": predict,
        }
        self.tab, lab.on_start = "fit", self._show_training
        self.files = LabFiles(host, lab, self.open)
        self.setup = SetupPanel(host, lab, self.files, self.show_tab, self.open)
        self.status = StatusCard(
            lambda: diagnose(lab),
            lambda: (lab.state, lab.running, lab.step, lab.worker.doing, not lab.baselines.answer),
        )
        self._is_on_screen, self._opened_last = False, -1
        self.warn(shipped_presets().problems)

    def jobs(self) -> Sequence[Job]:
        return self.model.worker.job, self.model.job, self.model.baselines.job, *self.views[self.tab].jobs()

    def show_tab(self, tab: str | None) -> None:
        """With None, the tab that shows this table best."""
        run = self.model.run
        if tab is None and run:
            is_plane = run.pipeline.classifies and run.network.sizes[0] == 2
            tab = "predict" if picture_shape(run.pipeline.inputs) else "plane" if is_plane else "fit"
            if run.settings.start:
                tab, self.maths.depth = "maths", "detail"
        self.tab, self.table.shows_reading = tab or "table", False

    def _show_training(self) -> None:
        """The page on how the table was read has nothing to watch."""
        if self.tab == "table" and self.table.shows_reading and self.model.run:
            self.show_tab(None)

    def open(self, preset_or_file: str, hints: Hints = NO_HINTS) -> None:
        def read(hints: Hints) -> Experiment:
            return find_experiment(preset_or_file, self.host.seed, hints)

        # Before there is a window, a file that cannot be read must end the command.
        self._read(read, hints, self._is_on_screen and is_long_to_read(preset_or_file), Path(preset_or_file))

    def _read_again(self, hints: Hints) -> None:
        old = self.model.state.experiment
        if source := old.table.origin.source:
            is_long = old.table.is_large or is_long_source(source.name, len(source.content))
            self._read(lambda hints: Experiment(old.title, table_in(source, hints), old.seed), hints, is_long)

    def _read(
        self, read: Callable[[Hints], Experiment], hints: Hints, is_long: bool, path: Path | None = None
    ) -> None:
        self.leave()
        lab, opened, asks = self.model, self.model.opened, self._is_on_screen

        def work() -> State | Ragged:
            try:
                return State.of(read(hints)).prepared()
            except Ragged as ragged:
                if not asks:
                    raise
                return ragged

        def show(state: State | Ragged) -> None:
            # A preset or a new table that was chosen in the meantime has the last word.
            if opened != lab.opened != self._opened_last:
                return
            if isinstance(state, Ragged):
                again = partial(self._read, read, hints._replace(skips_ragged=True), is_long, path)
                self.host.show_dialog(
                    Question(self.host, _("Skip ragged rows?"), str(state)[-200:], _("Skip them"), again)
                )
                return
            lab.open_state(state)
            if path and path.suffix:
                self.files.name_after(path)
            is_new = state.experiment.settings is None
            self.setup.page, self._opened_last = "data", lab.opened
            self.show_tab("table" if is_new else None)
            self.table.shows_reading = is_new

        lab.worker.do(_("Reading the file…"), work, show, is_long)

    def receive(self, document: object) -> None:
        assert isinstance(document, Handover)
        self.model.open(*from_handover(document, self.host.seed))
        self.show_tab(None)

    def start(self) -> None:
        self.model.start()

    def leave(self) -> None:
        self.table.grid.commit()

    def close(self) -> None:
        self.leave()
        self.model.worker.finish()

    def savers(self) -> Sequence[Saver[Any]]:
        return (self.files,)

    def _undo(self) -> None:
        self.leave()
        self.model.undo()

    def key(self, event: pygame.Event) -> bool:
        if is_shortcut(event, pygame.K_v) and self.host.remembers:
            self.table.paste()
            self.tab = "table"
            return True
        return run_key(event, self.model, self._undo)

    def settings(self) -> Mapping[str, Setting]:
        of_tabs = filter(None, (tab.setting for tab in self.views.values()))
        return self.setup.settings | by_name(Choice("tab", "", "", TABS).on(self), *of_tabs)

    def structure(self) -> Hashable:
        lab, tab = self.model, self.views[self.tab]
        return lab.table, lab.run, lab.state.problem, self.setup.page, tab, tab.structure()

    def layout(self, area: Box) -> Node:
        self._is_on_screen, lab = True, self.model
        help = _("Trains for the chosen number of epochs (Space). Press again to train on.")
        train = train_button(lab, help)
        restart = restart_button(lab.restart, _("Starts again from new random weights."))
        help = _("Takes back your last change to the table or the network (Ctrl+Z).")
        bar = run_bar([2.1, 1, 1], train, restart, undo_button(lab.undo, lambda: lab.past, help), gap=6)
        left = Column(card(Column(self.setup.layout(), self.status.tall(126))), bar, gap=GAP)
        buttons = option_buttons(self.settings()["tab"], 15, "tab")
        tabs = Row(*(button.share(len(now(button.label)) + 5) for button in buttons), gap=2)
        page = Pages(self.tab, {name: tab.layout for name, tab in self.views.items()})
        right = Column(card(Column(tabs.tall(FINGER), page, gap=10)), readouts(lab).tall(BUTTON_ROW), gap=GAP)
        return Row(left.wide(_SIDE_WIDTH), right, gap=GAP).at_most(*_LARGEST)
