"""Free play: every control, and saving."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from weakref import WeakSet

import pygame

from game.files.save_dialogs import Saver
from game.language import _
from game.plane.comparison import Comparison, Entrant
from game.plane.dots import Dots
from game.playground import document
from game.playground.bench import Bench
from game.playground.knobs import Knobs
from game.playground.mode import Mode
from game.playground.model import Playground
from game.scheduler import Job
from game.ui.controls import Action, Button
from game.ui.geometry import FINGER, Box, Column
from game.ui.screen import Host
from game.ui.widget import Widget, pressed
from game.views.markers import CLASS_NAMES


class FreePlay(Mode):
    def __init__(self, host: Host, challenges: Action, compare: Callable[[Comparison], object]) -> None:
        self._host, self._compare = host, compare
        self.model = Playground(host.seed)
        self.bench = Bench(host, self.model)
        self.knobs = Knobs(self.bench, challenges, self._share_page)
        self.saver = Saver(host, document.PLAYGROUNDS, self._load)
        self._watch = Job(self._celebrate)
        self._celebrated: Hashable = None
        self._on_disk: WeakSet[Dots] = WeakSet()

    def jobs(self) -> Sequence[Job]:
        return self.model.job, self._watch

    def start(self) -> None:
        self.model.start()

    def _celebrate(self) -> None:
        """Once for each time that training puts the last dot right."""
        learner = self.model.learner
        task = (learner.network, learner.dots)
        if self.bench.happening.shown.kind == "solved" and learner.had_mistakes and task != self._celebrated:
            self._celebrated = task
            self.bench.canvas.confetti.throw()

    def key(self, event: pygame.Event) -> bool:
        if self.bench.key(event):
            return True
        if pressed(event, pygame.K_ESCAPE):
            self.knobs.turn_to(None)
        return False

    def structure(self) -> Hashable:
        return self.bench.structure(), self.knobs.page

    def build(self, area: Box) -> Iterator[Widget]:
        return self.bench.build(area, self.knobs.build)

    def _share_page(self, column: Column) -> Iterator[Widget]:
        def button(name: str, label: str, action: Action, help: str, icon: str | None = None) -> Widget:
            return Button(name, column.take(FINGER, 8), label, action, help, icon=icon)

        help = _(
            "Trains two copies of your network side by side on these dots. Change one, and see what it does."
        )
        yield button("compare", _("Compare two networks"), self._start_comparison, help)
        help = _("Takes these dots and this network to the Lab, which shows every sum.")
        yield button("room.lab.open", _("Open in the Lab"), self._open_in_lab, help)
        column.take(4)
        help = _("Saves the dots, the settings and the trained network.")
        yield button("files.save", _("Save"), partial(self._save, True), help, "save")
        help = _("Saves the dots and the settings only, so that whoever opens it trains from the start.")
        yield button("files.save_untrained", _("Save untrained"), partial(self._save, False), help, "save")
        yield button("files.open", _("Open"), self.saver.choose, _("Opens something that you saved."), "open")

    def _start_comparison(self) -> None:
        model = self.model
        self._compare(
            Comparison(model.dots, [Entrant(model.shape, model.tuning)] * 2, model.seed, model.speed)
        )

    def _open_in_lab(self) -> None:
        self._host.go("lab", document.for_the_lab(self.model, tuple(map(_, CLASS_NAMES))))

    def _save(self, trained: bool) -> None:
        self.saver.save(document.saved(self.model, trained), partial(self._on_disk.add, self.model.dots))

    def _load(self, saved: document.SavedPlayground) -> None:
        document.load(self.model, saved)
        self.bench.settle()

    def keep(self) -> None:
        """Dots placed by hand and never saved wait in the list of saves."""
        drawing = self.model.last_drawing()
        if self._host.remembers and drawing and drawing not in self._on_disk:
            document.PLAYGROUNDS.keep(document.saved(self.model, drawing is self.model.dots, drawing))
