"""The guide: short pages, each beside a live experiment that can be taken to the Playground."""

from collections.abc import Hashable, Sequence
from functools import partial
from itertools import starmap
from pathlib import Path

import pygame

from game.common.model.plane.experiments import shipped_experiments
from game.common.view.live import LiveExperiment, LiveExperiments
from game.common.view.room import Room
from game.errors import UserError
from game.rooms.guide.model.pages import GuidePage, page_problems, shipped_pages
from game.rooms.guide.view.demonstration import Demonstration
from game.rooms.guide.view.page import Outcome, PageTab, draw_more
from game.scheduler import Job
from game.text.language import _
from game.ui.controls import Button, between_arrows
from game.ui.geometry import FINGER, GAP, Box
from game.ui.layout import Column, Node, Pages, Row
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, card, pressed

_TEXT, _PAGER, _LARGEST, _TABS = 410, 52, (1400, 720), 12


class GuideRoom(Room):
    def __init__(self, host: Host, live: LiveExperiments) -> None:
        super().__init__(host)
        self._live, shipped = live, shipped_pages()
        self._pages = [page for page in shipped.levels.values() if not page_problems(page, live)]
        # A page is found as it was left, with the reader's own words or examples.
        self._visited: dict[GuidePage, LiveExperiment] = {}
        self._tells_more = False
        self._turn_to(self._pages[0])
        unknown = [
            f"{shipped.paths[name].name}: {problem}"
            for name, page in shipped.levels.items()
            for problem in page_problems(page, live)
        ]
        self.warn(shipped_experiments().problems + shipped.problems + unknown)

    def _experiment(self, page: GuidePage) -> LiveExperiment:
        return self._live[page.live](self.host) if page.live else Demonstration(self.host, page.experiments)

    def _turn_to(self, page: GuidePage) -> None:
        if page not in self._visited:
            self._visited[page] = self._experiment(page)
        self.page, self.experiment, self._tells_more = page, self._visited[page], False

    def _turn(self, pages: int) -> None:
        self._turn_to(self._pages[(self._pages.index(self.page) + pages) % len(self._pages)])

    def takes(self, file: Path) -> bool:
        return self.experiment.takes(file)

    def open(self, preset_or_file: str) -> None:
        """A page by its number, its name or its file, or a file for the page's experiment."""
        if self.takes(Path(preset_or_file)):
            self.experiment.open(Path(preset_or_file))
            return
        numbered = {str(number): page for number, page in enumerate(self._pages, 1)}
        page = numbered.get(preset_or_file) or shipped_pages().find(preset_or_file)
        if problems := page_problems(page, self._live):
            raise UserError(f"{Path(preset_or_file).name}: {problems[0]}")
        if page not in self._pages:
            self._pages.append(page)
        self._turn_to(page)

    def jobs(self) -> Sequence[Job]:
        return self.experiment.jobs()

    def start(self) -> None:
        self.experiment.start()

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_PAGEUP, pygame.K_PAGEDOWN):
            self._turn(1 if event.key == pygame.K_PAGEDOWN else -1)
            return True
        return self.experiment.key(event)

    def _toggle_more(self) -> None:
        self._tells_more = not self._tells_more

    def structure(self) -> Hashable:
        return self.experiment, self.experiment.structure(), self._tells_more

    def layout(self, area: Box) -> Node:
        pages = {str(k): partial(self._spread, page, area) for k, page in enumerate(self._pages)}
        shown = Pages(str(self._pages.index(self.page)), pages)
        return Column(shown, self._pager().tall(_PAGER), gap=GAP).at_most(*_LARGEST)

    def _spread(self, page: GuidePage, area: Box) -> Node:
        shown = self.experiment if page is self.page else self._experiment(page)
        label, icon = (_("Tell me less"), "up") if self._tells_more else (_("Tell me more"), "book")
        help = _("Changes between the short story and the longer one, with the proper names.")
        more = Button("more", label, self._toggle_more, help, icon=icon).tall(FINGER)
        if self._tells_more:
            body = Column(Drawing(lambda: page, draw_more, "text"), more)
        else:
            simple = Label(_(page.simple), 19, wrap=True, name="text")
            body = Column(simple, Outcome(shown).tall(176), more)
        text = Column(Label(_(page.title), 26, bold=True).tall(36, 6), body, shown.actions().tall(56))
        width, height = min(area.w, _LARGEST[0]), min(area.h, _LARGEST[1])
        stage = Box(0, 0, width - _TEXT - GAP - 40, height - _PAGER - GAP - 36)
        return Row(card(text, 20, 16).wide(_TEXT), card(shown.layout(stage), 20, 18), gap=GAP)

    def _pager(self) -> Node:
        def tab(number: int, page: GuidePage) -> Node:
            title, turn, help = _(page.title), partial(self._turn_to, page), _("Opens this page.")
            button = PageTab(f"page.{number}", title, turn, help, style="sunken", selected=page == self.page)
            return button.share(max(button.length_of_line, 8) + 2)

        first = max(0, min(self._pages.index(self.page) - _TABS // 2, len(self._pages) - _TABS))
        tabs = Row(*starmap(tab, enumerate(self._pages[first : first + _TABS], first + 1)), gap=4)
        turning = between_arrows("page", tabs, self._turn, (_("The page before."), _("The next page.")))
        return Pages(
            "all" if len(self._pages) <= _TABS else "some", {"all": lambda: tabs, "some": lambda: turning}
        )
