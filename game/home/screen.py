"""The home screen: a card for each room, with a live picture of it."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, partial

from game.language import _
from game.scheduler import Job
from game.ui.controls import Button, Tappable
from game.ui.door import Door
from game.ui.geometry import Box, Column
from game.ui.painter import Painter
from game.ui.screen import Host, Preview, Room
from game.ui.widget import Label, Widget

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
    def __init__(self, host: Host, doors: Sequence[Door]) -> None:
        super().__init__(host)
        self._doors = doors

    @cached_property
    def _previews(self) -> dict[str, Preview]:
        return {door.name: door.preview(self.host.seed) for door in self._doors}

    def jobs(self) -> Sequence[Job]:
        return [job for preview in self._previews.values() for job in preview.jobs()]

    def build(self, area: Box) -> Iterator[Widget]:
        column = Column(Box.around(area.centre, 1180, 586), 0)
        yield Label(column.take(66), _("Watch a machine learn."), 44, bold=True, align="centre")
        yield Label(column.take(34, 26), _("Pick a place to start."), 19, "quiet", align="centre")
        large, small = self._doors[:_LARGE_CARDS], self._doors[_LARGE_CARDS:]
        row = column.take(290, 20)
        for door, box in zip(large, row.columns(len(large), 20), strict=True):
            yield from self._card(door, box, large=True)
        for door, box in zip(small, column.rest.columns(len(small), 20), strict=True):
            yield from self._card(door, box, large=False)

    def _card(self, door: Door, box: Box, large: bool) -> Iterator[Widget]:
        enter, help = partial(self.host.go, door.name), _("Opens this room.")
        # A large card's keyboard stop is its Play button.
        yield _Card(box, "" if large else f"enter.{door.name}", help, enter)
        side = min(box.h - 24, box.w * 0.48 if large else box.w * 0.42)
        picture, words = box.inset(12).cut_left(side, 22 if large else 12)
        yield self._previews[door.name].at(Box.around(picture.centre, side))
        column = Column(words.inset(0, 16 if large else 10), 6 if large else 2)
        yield Label(column.take(44 if large else 32), _(door.title), 28 if large else 22, bold=True)
        yield Label(column.rest.cut_top(84)[0], _(door.blurb), 18 if large else 15, "quiet", wrap=True)
        if large:
            button = words.cut_bottom(60)[0].cut_left(170)[0]
            yield Button(
                f"enter.{door.name}", button, _("Play"), enter, help, icon="play", style="main", size=22
            )
