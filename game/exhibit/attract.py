"""What shows while nobody is there: real learning, one show after another, and an invitation."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from game.common.view.room import Preview, Room
from game.scheduler import STEP, Job
from game.shell.bar import draw_title
from game.shell.rooms import RoomInfo, lazily
from game.text.language import N_, _
from game.ui.geometry import Box, Point
from game.ui.layout import Column, Grid, Node, Row
from game.ui.painter import Align, Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, card

_OWN_SHOWS = {
    "playground": (18, N_("Nobody told this network the pattern. It is finding it in the dots, right now.")),
    "dino": (
        40,
        N_("Nobody tells these dinos when to jump. Each generation learns from the best of the last."),
    ),
    "doodles": (
        18,
        N_("This network has seen three drawings of each kind. Now it guesses new ones, line by line."),
    ),
}
_PAINT = N_("This network is learning to copy the small picture, right now. Paint one of your own!")


class Show(NamedTuple):
    """A touch leads to its `room`, and there to what it `opens`."""

    room: str
    preview: Callable[[int], Preview]
    seconds: float
    caption: str
    opens: str = ""


def shows_of(offered: Sequence[RoomInfo], has_paint: bool) -> list[Show]:
    shows = [
        Show(info.name, info.preview, *_OWN_SHOWS[info.name]) for info in offered if info.name in _OWN_SHOWS
    ]
    if has_paint and any(show.room == "playground" for show in shows):
        shows.append(Show("playground", lazily("playground", "preview:PaintPreview"), 16, _PAINT, "paint"))
    return shows or [Show(offered[0].name, offered[0].preview, 60, offered[0].blurb)]


class Attract(Room):
    """`invitations` are in every language on offer, the first one foremost."""

    def __init__(
        self, host: Host, title: str, logo: str | None, shows: Sequence[Show], invitations: Mapping[str, str]
    ) -> None:
        super().__init__(host)
        self._title, self._logo, self._shows, self._invitations = title, logo, shows, invitations
        self._turn, self._job = -1, Job(self._tick)
        self._next()

    @property
    def show(self) -> Show:
        return self._shows[self._turn % len(self._shows)]

    def language_at(self, place: Point) -> str | None:
        boxes = {code: self.host.box_of(f"invitation.{code}") for code in self._invitations}
        return next((code for code, box in boxes.items() if box and box.inset(-5).holds(place)), None)

    def _next(self) -> None:
        self._turn, self._steps = self._turn + 1, 0
        self._preview = self.show.preview(self.host.seed + self._turn)

    def _tick(self) -> None:
        self._steps += 1
        if self._steps * STEP >= self.show.seconds:
            self._next()

    def jobs(self) -> Sequence[Job]:
        return self._job, self._preview.job

    def fits_upright(self, inside: bool) -> bool:
        return True

    def structure(self) -> Hashable:
        return self._turn

    def layout(self, area: Box) -> Node:
        is_upright = area.is_upright
        align: Align = "centre" if is_upright else "left"
        (first, words), *others = self._invitations.items()
        title = Drawing(
            lambda: None,
            lambda paint, box, _state: draw_title(paint, box, self._title, self._logo, 30, is_upright),
        )
        heading = Label(_("Watch a machine learn."), 48, bold=True, wrap=True, align=align)
        caption = Label(_(self.show.caption), 22, "quiet", wrap=True, align=align)
        main = Drawing(lambda: self._steps // 2, partial(_draw_invitation, words), f"invitation.{first}")
        more = [
            Drawing(lambda: None, partial(_draw_other, words), f"invitation.{code}") for code, words in others
        ]
        invitations = Column(
            main.tall(132), Grid(more, min(len(more), 3) or 1, 10, down=1).inset(14, 0).tall(76), gap=6
        )
        preview = card(self._preview, 12, radius=22)
        if is_upright:
            page = Column(
                title.tall(76),
                heading.tall(124),
                preview.fitted(Box.square),
                caption.tall(92),
                invitations,
                gap=14,
            )
            return page.at_most(664, 1230)
        side = Column(title.tall(64, 24), heading.tall(136), caption, invitations, gap=10)
        return Row(preview.wide(640), side.inset(0, 8), gap=48).at_most(1200, 640)


def _draw_invitation(words: str, paint: Painter, box: Box, beat: int) -> None:
    button = box.inset(14)
    breath = 0.5 if paint.calm else 0.5 - 0.5 * math.cos(beat * STEP * 2 * math.pi)
    paint.rounded(button.inset(-12 * breath), paint.theme.mix("background", "positive", 0.25), 36)
    paint.rounded(button, "positive", 28)
    size = 42 if paint.text_width(words, 42, True) < button.w - 40 else 30
    paint.paragraph(words, button.inset(20, 6), size, "background", bold=True, align="centre", middle=True)


def _draw_other(words: str, paint: Painter, box: Box, _state: None) -> None:
    paint.rounded(box, "control", 18)
    paint.paragraph(words, box.inset(8, 4), 19, align="centre", middle=True)
