"""Free play with dots: the Play screen and, inside it, every control and saving."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial

import pygame

from game.common.model.keeper import Draft
from game.common.model.plane.comparison import Comparison, Entrant
from game.common.model.settings import Setting, by_name
from game.common.view.markers import CLASS_NAMES
from game.common.view.play import by_depth
from game.common.view.room import Mode
from game.common.view.saver import Saver
from game.rooms.playground.model import document
from game.rooms.playground.model.document import SavedPlayground
from game.rooms.playground.model.playground import Playground
from game.rooms.playground.view import summaries
from game.rooms.playground.view.dashboard import Dashboard
from game.rooms.playground.view.dots_play import DotsPlay
from game.rooms.playground.view.side_panel import SidePanel
from game.scheduler import Job
from game.text.language import _
from game.ui.controls import Button
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Node
from game.ui.screen import Host
from game.ui.widget import pressed


class PlaygroundFiles(Saver[SavedPlayground]):
    def __init__(self, host: Host, model: Playground) -> None:
        super().__init__(host, document.PLAYGROUNDS, summaries.of_dots)
        self._model, model.before_replacing = model, self.keeper.keep

    def save_now(self, trained: bool) -> None:
        self.save(
            document.saved(self._model, trained), is_whole=trained or not self._model.learner.has_trained
        )

    def load(self, saved: SavedPlayground) -> None:
        document.load(self._model, saved)

    def draft(self) -> Draft[SavedPlayground] | None:
        model = self._model
        if not (model.piece.edits and len(model.dots)):
            return None
        version = model.dots, model.learner.version, model.tuning
        return Draft.of(model.piece, version, model.piece.worth, partial(document.saved, model))


class FreePlay(Mode):
    def __init__(
        self,
        host: Host,
        show: Callable[[str], object],
        compare: Callable[[Comparison], object],
        stars: Callable[[], int],
    ) -> None:
        self._host, self._compare = host, compare
        self.model = Playground(host.seed)
        self.dashboard = Dashboard(host, self.model)
        self.panel = SidePanel(self.dashboard, partial(show, "challenges"), self._share_page)
        self.files = PlaygroundFiles(host, self.model)
        self.play = DotsPlay(host, self.model, show, stars)
        self._watch = Job(lambda: self._celebrate() if host.inside else self.play.tick())
        self._celebrated: Hashable = None

    def jobs(self) -> Sequence[Job]:
        return self.model.job, self._watch

    def start(self) -> None:
        self.model.start()

    def _celebrate(self) -> None:
        """Once for each time that training puts the last dot right."""
        learner = self.model.learner
        task = (learner.network, learner.dots)
        if self.dashboard.status.shown.kind == "solved" and learner.had_mistakes and task != self._celebrated:
            self._celebrated = task
            self.dashboard.confetti.throw()

    def key(self, event: pygame.Event) -> bool:
        if not self._host.inside:
            return self.play.key(event)
        if self.dashboard.key(event):
            return True
        if pressed(event, pygame.K_ESCAPE):
            self.panel.more = False
        return False

    def structure(self) -> Hashable:
        return self.dashboard.structure(), self.panel.more, self.panel.page, self.play.structure()

    def settings(self) -> Mapping[str, Setting]:
        return self.panel.settings | by_name(self.play.brain)

    def has_play(self) -> bool:
        return True

    def layout(self, area: Box) -> Node:
        return by_depth(
            self._host,
            partial(self.play.layout, area),
            lambda: self.dashboard.layout(area, self.panel.layout()),
        )

    def _share_page(self) -> Node:
        files = self.files
        help = _(
            "Trains two copies of your network side by side on these dots. Change one, and see what it does."
        )
        compare = Button("compare", _("Compare two networks"), self._start_comparison, help)
        help = _("Takes these dots and this network to the Lab, which shows every sum.")
        lab = Button("room.lab.open", _("Open in the Lab"), self._open_in_lab, help)
        help = _("Saves the dots, the settings and the trained network.")
        save = Button("files.save", _("Save"), partial(files.save_now, True), help, icon="save")
        help = _("Saves the dots and the settings only, so that whoever opens it trains from the start.")
        untrained = Button(
            "files.save_untrained", _("Save untrained"), partial(files.save_now, False), help, icon="save"
        )
        load = Button(
            "files.open", _("Open"), files.choose, _("Opens something that you saved."), icon="open"
        )
        return Column(
            compare.tall(FINGER),
            lab.tall(FINGER, 20),
            *(each.tall(FINGER) for each in (save, untrained, load)),
        )

    def _start_comparison(self) -> None:
        model = self.model
        self._compare(
            Comparison(model.dots, [Entrant(model.shape, model.tuning)] * 2, model.seed, model.speed)
        )

    def _open_in_lab(self) -> None:
        self._host.go("lab", document.for_the_lab(self.model, tuple(map(_, CLASS_NAMES))))
