"""The guide: short pages, each beside a live experiment that can be taken to the Playground."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

import pygame

from game.guide.demonstration import Demonstration
from game.language import _
from game.plane.experiments import Page, shipped_experiments, shipped_pages
from game.scheduler import Job
from game.ui.controls import Button
from game.ui.geometry import FINGER, GAP, Box
from game.ui.painter import Painter
from game.ui.screen import Host, Room
from game.ui.widget import Drawing, Label, Panel, Widget, pressed


class GuideRoom(Room):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._pages = list(shipped_pages().levels.values())
        self._turn_to(self._pages[0])
        if problems := shipped_experiments().problems + shipped_pages().problems:
            host.notify(problems[0])

    def _turn_to(self, page: Page) -> None:
        self.page = page
        self.demonstration = Demonstration(shipped_experiments().find(page.experiments[0]), self.host.seed)

    def _turn(self, pages: int) -> None:
        self._turn_to(self._pages[(self._pages.index(self.page) + pages) % len(self._pages)])

    def open(self, preset_or_file: str) -> None:
        """A page by its number, its name or its file."""
        numbered = {str(number): page for number, page in enumerate(self._pages, 1)}
        page = numbered.get(preset_or_file) or shipped_pages().find(preset_or_file)
        self._pages += [page] * (page not in self._pages)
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

    def _try(self, name: str) -> None:
        self.host.go("playground", shipped_experiments().find(name))

    def build(self, area: Box) -> Iterator[Widget]:
        area = Box.around(area.centre, min(area.w, 1400), min(area.h, 720))
        pager, rest = area.cut_bottom(52, GAP)
        reading, picture = rest.columns([1, 1.34], GAP)
        yield Panel(reading)
        title, body = reading.inset(24, 18).cut_top(40, 8)
        buttons, body = body.cut_bottom(56, 10)
        yield Label(title, _(self.page.title), 28, bold=True)
        yield Drawing(body, lambda: self.page, _draw_text)
        for cell, name in zip(buttons.columns([1, 1.5]), self.page.experiments, strict=False):
            experiment, is_first = shipped_experiments().find(name), name == self.page.experiments[0]
            label = _("Try it") if is_first else _("Try: {title}").format(title=_(experiment.title))
            yield Button(
                f"try.{name}",
                cell,
                label,
                partial(self._try, name),
                _(experiment.claim),
                icon="play" if is_first else None,
                style="main" if is_first else "plain",
                size=22 if is_first else 15,
            )
        yield Panel(picture)
        yield from self.demonstration.view.build(picture.inset(20, 18))
        yield from self._pager(pager)

    def _pager(self, box: Box) -> Iterator[Widget]:
        before, rest = box.cut_left(FINGER + 8, 6)
        after, rest = rest.cut_right(FINGER + 8, 6)
        yield Button("page.back", before, "", partial(self._turn, -1), _("The page before."), icon="left")
        first = max(0, min(self._pages.index(self.page) - 4, len(self._pages) - 8))
        pages = self._pages[first : first + 8]
        cells = rest.columns([len(_(page.title)) + 6 for page in pages], 4)
        for number, (cell, page) in enumerate(zip(cells, pages, strict=True), first + 1):
            turn, help = partial(self._turn_to, page), _("Opens this page.")
            yield Button(
                f"page.{number}",
                cell,
                _(page.title),
                turn,
                help,
                style="sunken",
                selected=page == self.page,
                size=14,
            )
        yield Button("page.on", after, "", partial(self._turn, 1), _("The next page."), icon="right")


def _draw_text(paint: Painter, box: Box, page: Page) -> None:
    simple, rest = box.cut_top(min(paint.paragraph_height(_(page.simple), box.w, 20), box.h * 0.42), 14)
    paint.paragraph(_(page.simple), simple, 20)
    paint.fill(rest.cut_top(1)[0], "rule")
    paragraphs = _(page.more).split("\n")
    heights = [paint.paragraph_height(words, box.w, 17) for words in paragraphs]
    rest = rest.cut_top(14)[1]
    rest = rest.cut_top(min(rest.h, sum(heights) + 10 * (len(heights) - 1)))[0]
    for cell, words in zip(rest.rows(heights, 10), paragraphs, strict=True):
        paint.paragraph(words, cell, 17, "quiet")
