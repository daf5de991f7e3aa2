"""What shows while nobody is there: real learning, one room after another, and an invitation."""

import math
from collections.abc import Callable, Hashable, Sequence

from game.common.view.room import Room
from game.scheduler import STEP, Job
from game.shell.bar import draw_logo
from game.shell.rooms import RoomInfo
from game.text.language import N_, _
from game.ui.geometry import Box
from game.ui.layout import Column, Node, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, card

_SECONDS_EACH = {"playground": 18, "dino": 40}
_CAPTIONS = {
    "playground": N_("Nobody told this network the pattern. It is finding it in the dots, right now."),
    "dino": N_("Nobody tells these dinos when to jump. Each generation learns from the best of the last."),
}


class Attract(Room):
    """`invitations` are in every language on offer, the first one foremost."""

    def __init__(
        self, host: Host, title: str, offered: Sequence[RoomInfo], invitations: Sequence[str]
    ) -> None:
        super().__init__(host)
        self._title, self._invitations = title, invitations
        self._offered = [info for info in offered if info.name in _CAPTIONS] or offered[:1]
        self._turn, self._job = -1, Job(self._tick)
        self._next()

    @property
    def info(self) -> RoomInfo:
        return self._offered[self._turn % len(self._offered)]

    def _next(self) -> None:
        self._turn, self._steps = self._turn + 1, 0
        self._preview = self.info.preview(self.host.seed + self._turn)

    def _tick(self) -> None:
        self._steps += 1
        if self._steps * STEP >= _SECONDS_EACH.get(self.info.name, 60):
            self._next()

    def jobs(self) -> Sequence[Job]:
        return self._job, self._preview.job

    def structure(self) -> Hashable:
        return self._turn

    def layout(self, area: Box) -> Node:
        logo = Drawing(lambda: None, lambda paint, box, _state: draw_logo(paint, box))
        words = Column(
            Row(logo.wide(44), Label(self._title, 28, bold=True), gap=14).tall(48, 34),
            Label(_("Watch a machine learn."), 48, bold=True, wrap=True).tall(136),
            Label(_(_CAPTIONS.get(self.info.name, self.info.blurb)), 22, "quiet", wrap=True).tall(104, 8),
            Drawing(lambda: self._steps // 2, _invitation(self._invitations[0])).tall(140),
            Label("\n".join(self._invitations[1:]), 18, "quiet", align="centre", wrap=True).inset(14, 0),
            gap=10,
        )
        return Row(card(self._preview, 12, radius=22).wide(640), words.inset(0, 14), gap=48).at_most(
            1200, 640
        )


def _invitation(words: str) -> Callable[[Painter, Box, int], None]:
    def draw(paint: Painter, box: Box, beat: int) -> None:
        button = box.inset(14)
        breath = 0.5 if paint.calm else 0.5 - 0.5 * math.cos(beat * STEP * 2 * math.pi)
        paint.rounded(button.inset(-12 * breath), paint.theme.mix("background", "positive", 0.25), 36)
        paint.rounded(button, "positive", 28)
        paint.text(words, button.inset(20, 0), 42, "background", bold=True, align="centre")

    return draw
