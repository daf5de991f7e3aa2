"""The guide: short pages, each beside a live experiment that can be taken to the Playground."""

from collections.abc import Hashable, Sequence
from functools import partial
from itertools import starmap

import pygame

from game.common.model.plane.experiments import GuidePage, shipped_experiments, shipped_pages
from game.common.view.room import Room
from game.rooms.guide.view.demonstration import Demonstration
from game.scheduler import Job
from game.text.language import _
from game.ui.controls import Button, between_arrows
from game.ui.geometry import FINGER, GAP, Box
from game.ui.layout import Column, Node, Pages, Row, Space
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, card, pressed


class GuideRoom(Room):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._pages = list(shipped_pages().levels.values())
        self._turn_to(self._pages[0])
        self.warn(shipped_experiments().problems + shipped_pages().problems)

    def _demonstration(self, page: GuidePage) -> Demonstration:
        return Demonstration(shipped_experiments().find(page.experiments[0]), self.host.seed)

    def _turn_to(self, page: GuidePage) -> None:
        self.page, self.demonstration = page, self._demonstration(page)

    def _turn(self, pages: int) -> None:
        self._turn_to(self._pages[(self._pages.index(self.page) + pages) % len(self._pages)])

    def open(self, preset_or_file: str) -> None:
        """A page by its number, its name or its file."""
        numbered = {str(number): page for number, page in enumerate(self._pages, 1)}
        page = numbered.get(preset_or_file) or shipped_pages().find(preset_or_file)
        if page not in self._pages:
            self._pages.append(page)
        self._turn_to(page)

    def jobs(self) -> Sequence[Job]:
        return self.demonstration.jobs()

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_PAGEUP, pygame.K_PAGEDOWN):
            self._turn(1 if event.key == pygame.K_PAGEDOWN else -1)
            return True
        return False

    def structure(self) -> Hashable:
        return self.demonstration

    def layout(self, area: Box) -> Node:
        pages = {str(k): partial(self._spread, page) for k, page in enumerate(self._pages)}
        shown = Pages(str(self._pages.index(self.page)), pages)
        return Column(shown, self._pager().tall(52), gap=GAP).at_most(1400, 720)

    def _spread(self, page: GuidePage) -> Node:
        first, *others = page.experiments
        shown = self.demonstration if page is self.page else self._demonstration(page)
        second = self._try_button(others[0], False) if others else Space()
        tries = Row(self._try_button(first, True), second.share(1.5))
        title = Label(_(page.title), 28, bold=True)
        text = Column(title.tall(40, 8), Drawing(lambda: page, _draw_text, "text"), tries.tall(56), gap=10)
        return Row(card(text, 24, 18), card(shown.view.layout(), 20, 18).share(1.34), gap=GAP)

    def _try_button(self, name: str, is_first: bool) -> Node:
        experiment = shipped_experiments().find(name)
        go, help = partial(self.host.go, "playground", experiment), _(experiment.claim)
        if is_first:
            return Button(f"try.{name}", _("Try it"), go, help, icon="play", style="main", size=22)
        return Button(f"try.{name}", _("Try: {title}").format(title=_(experiment.title)), go, help)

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
