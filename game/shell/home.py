"""The home screen: a card for each room, with a live picture of it."""

from collections.abc import Hashable, Sequence
from functools import cached_property, partial

from game.common.view.room import Preview, Room
from game.scheduler import Job
from game.shell.rooms import RoomInfo
from game.text.language import _
from game.ui.controls import Button, Tappable
from game.ui.geometry import Box
from game.ui.layout import Column, Fitted, Node, Overlay, Row, Space
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Label

_LARGE_CARDS = 2


class _Card(Tappable):
    """All of a card leads into its room, the picture too."""

    explains_on_hover = False

    def look(self) -> Hashable:
        return self.hovered

    def draw(self, paint: Painter) -> None:
        paint.rounded(self.box, "panel", 16)
        if self.hovered:
            paint.rounded(self.box, "rule", 16, stroke=2)


class HomeRoom(Room):
    def __init__(self, host: Host, offered: Sequence[RoomInfo]) -> None:
        super().__init__(host)
        self._offered = offered

    @cached_property
    def _previews(self) -> dict[str, Preview]:
        return {info.name: info.preview(self.host.seed) for info in self._offered}

    def jobs(self) -> Sequence[Job]:
        return [preview.job for preview in self._previews.values()]

    def layout(self, area: Box) -> Node:
        large, small = self._offered[:_LARGE_CARDS], self._offered[_LARGE_CARDS:]
        return Column(
            Label(_("Watch a machine learn."), 44, bold=True, align="centre").tall(66, 0),
            Label(_("Pick a place to start."), 19, "quiet", align="centre").tall(34, 26),
            Row(*(Fitted(partial(self._card, info, True)) for info in large), gap=20).tall(290, 20),
            Row(
                *(Fitted(partial(self._card, info, False)) for info in small),
                gap=20,
            ),
        ).at_most(1180, 586)

    def _card(self, info: RoomInfo, large: bool, box: Box) -> Node:
        enter, name, help = partial(self.host.go, info.name), f"enter.{info.name}", _("Opens this room.")
        play = Button(name, _("Play"), enter, help, icon="play", style="main", size=22)
        words = Column(
            Label(_(info.title), 28 if large else 22, bold=True).tall(44 if large else 32),
            Label(_(info.blurb), 18 if large else 15, "quiet", wrap=True).tall(84),
            Space(),
            gap=6 if large else 2,
        ).inset(0, 16 if large else 10)
        side = min(box.h - 24, box.w * (0.48 if large else 0.42))
        beside = Overlay(
            words, play.fitted(lambda box: box.cut_bottom(60)[0]._replace(w=170)) if large else None
        )
        content = Row(
            self._previews[info.name].fitted(Box.square).wide(side), beside, gap=22 if large else 12
        )
        # A large card's keyboard stop is its Play button.
        return Overlay(_Card("" if large else name, help, enter), content.inset(12))
