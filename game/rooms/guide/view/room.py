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
from game.scheduler import Job
from game.text.language import _
from game.ui.controls import Button, between_arrows
from game.ui.geometry import FINGER, GAP, Box
from game.ui.layout import Column, Node, Pages, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, card, pressed

_TEXT = 410


class GuideRoom(Room):
    def __init__(self, host: Host, live: LiveExperiments) -> None:
        super().__init__(host)
        self._live, shipped = live, shipped_pages()
        self._pages = [page for page in shipped.levels.values() if not page_problems(page, live)]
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
        self.page, self.experiment = page, self._experiment(page)

    def _turn(self, pages: int) -> None:
        self._turn_to(self._pages[(self._pages.index(self.page) + pages) % len(self._pages)])

    def open(self, preset_or_file: str) -> None:
        """A page by its number, its name or its file."""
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

    def structure(self) -> Hashable:
        return self.experiment, self.experiment.structure()

    def layout(self, area: Box) -> Node:
        pages = {str(k): partial(self._spread, page, area) for k, page in enumerate(self._pages)}
        shown = Pages(str(self._pages.index(self.page)), pages)
        return Column(shown, self._pager().tall(52), gap=GAP).at_most(1400, 720)

    def _spread(self, page: GuidePage, area: Box) -> Node:
        shown = self.experiment if page is self.page else self._experiment(page)
        help = _("What the experiment has shown so far.")
        text = Column(
            Label(_(page.title), 26, bold=True).tall(36, 6),
            Drawing(lambda: page, _draw_text, "text"),
            Label(shown.outcome, 16, "positive", wrap=True, name="outcome", help=help).tall(100),
            shown.actions().tall(56),
        )
        stage = Box(0, 0, min(area.w, 1400) - _TEXT - GAP - 40, min(area.h, 720) - 52 - GAP - 36)
        return Row(card(text, 20, 16).wide(_TEXT), card(shown.layout(stage), 20, 18), gap=GAP)

    def _pager(self) -> Node:
        def tab(number: int, page: GuidePage) -> Node:
            title, turn, help = _(page.title), partial(self._turn_to, page), _("Opens this page.")
            is_open = page == self.page
            button = Button(f"page.{number}", title, turn, help, style="sunken", selected=is_open, size=14)
            return button.share(len(title) + 6)

        first = max(0, min(self._pages.index(self.page) - 4, len(self._pages) - 8))
        tabs = Row(*starmap(tab, enumerate(self._pages[first : first + 8], first + 1)), gap=4)
        helps = _("The page before."), _("The next page.")
        return between_arrows("page", tabs, self._turn, helps, FINGER + 8, 6)


def _draw_text(paint: Painter, box: Box, page: GuidePage) -> None:
    simple, rest = box.cut_top(min(paint.paragraph_height(_(page.simple), box.w, 20), box.h * 0.42), 14)
    paint.paragraph(_(page.simple), simple, 20)
    paint.fill(rest.cut_top(1)[0], "rule")
    paragraphs = _(page.more).split("\n")
    heights = [paint.paragraph_height(words, box.w, 17) for words in paragraphs]
    rest = rest.cut_top(14)[1]
    rest = rest.cut_top(min(rest.h, sum(heights) + 10 * (len(heights) - 1)))[0]
    for cell, words in zip(rest.rows(heights, 10), paragraphs, strict=True):
        paint.paragraph(words, cell, 17, "quiet")
