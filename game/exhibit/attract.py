"""What shows while nobody is there: real learning, one room after another, and an invitation."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence

from game.bar import draw_logo
from game.language import N_, _
from game.scheduler import STEP, Job
from game.ui.door import Door
from game.ui.geometry import Box, Column
from game.ui.painter import Painter
from game.ui.screen import Host, Room
from game.ui.widget import Drawing, Label, Panel, Widget

_SECONDS_EACH = {"playground": 18, "dino": 40}
_CAPTIONS = {
    "playground": N_("Nobody told this network the pattern. It is finding it in the dots, right now."),
    "dino": N_("Nobody tells these dinos when to jump. Each generation learns from the best of the last."),
}


class Attract(Room):
    """`invitations` are in every language on offer, the first one foremost."""

    def __init__(self, host: Host, title: str, doors: Sequence[Door], invitations: Sequence[str]) -> None:
        super().__init__(host)
        self._title, self._invitations = title, invitations
        self._doors = [door for door in doors if door.name in _CAPTIONS] or doors[:1]
        self._turn, self._job = -1, Job(self._tick)
        self._next()

    @property
    def door(self) -> Door:
        return self._doors[self._turn % len(self._doors)]

    def _next(self) -> None:
        self._turn, self._steps = self._turn + 1, 0
        self._preview = self.door.preview(self.host.seed + self._turn)

    def _tick(self) -> None:
        self._steps += 1
        if self._steps * STEP >= _SECONDS_EACH.get(self.door.name, 60):
            self._next()

    def jobs(self) -> Sequence[Job]:
        return self._job, *self._preview.jobs()

    def structure(self) -> Hashable:
        return self._turn

    def build(self, area: Box) -> Iterator[Widget]:
        picture, words = Box.around(area.centre, 1200, 640).cut_left(640, 48)
        yield Panel(picture, radius=22)
        yield self._preview.at(picture.inset(12))
        column = Column(words.inset(0, 14), 10)
        logo, title = column.take(48, 34).cut_left(44, 14)
        yield Drawing(logo, lambda: None, lambda paint, box, _state: draw_logo(paint, box.centre, 42))
        yield Label(title, self._title, 28, bold=True)
        yield Label(column.take(136), _("Watch a machine learn."), 48, bold=True, wrap=True)
        yield Label(
            column.take(104, 8), _(_CAPTIONS.get(self.door.name, self.door.blurb)), 22, "quiet", wrap=True
        )
        yield Drawing(column.take(140), lambda: self._steps // 2, _invitation(self._invitations[0]))
        others = "\n".join(self._invitations[1:])
        yield Label(column.rest.inset(14, 0), others, 18, "quiet", align="centre", wrap=True)


def _invitation(words: str) -> Callable[[Painter, Box, int], None]:
    def draw(paint: Painter, box: Box, beat: int) -> None:
        button = box.inset(14)
        breath = 0.5 if paint.calm else 0.5 - 0.5 * math.cos(beat * STEP * 2 * math.pi)
        paint.rounded(button.inset(-12 * breath), paint.theme.mix("background", "positive", 0.25), 36)
        paint.rounded(button, "positive", 28)
        paint.text(words, button.inset(20, 0), 42, "background", bold=True, align="centre")

    return draw
