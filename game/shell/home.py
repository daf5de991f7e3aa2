"""The home screen and the Learn page: a card for each room, with a live picture of it."""

import math
from collections.abc import Hashable, Sequence
from functools import cached_property, partial
from pathlib import Path

from game.common.view.hand import Hand, NextStep
from game.common.view.room import Preview, Room
from game.errors import UserError
from game.scheduler import Job
from game.shell.rooms import RoomInfo
from game.text.language import _, readable
from game.ui.controls import Button, Tappable
from game.ui.geometry import Box
from game.ui.layout import Column, Fitted, Grid, Node, Overlay, Row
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


class _Cards(Room):
    def __init__(self, host: Host, offered: Sequence[RoomInfo]) -> None:
        super().__init__(host)
        self._offered = offered

    @cached_property
    def _previews(self) -> dict[str, Preview]:
        return {info.name: info.preview(self.host.seed) for info in self._offered}

    def jobs(self) -> Sequence[Job]:
        return [preview.job for preview in self._previews.values()]

    def open(self, preset_or_file: str) -> None:
        words = _("“{name}” is not a whole save, table or picture. A level file opens in its own room.")
        raise UserError(words.format(name=readable(Path(preset_or_file).name)))

    def fits_upright(self, inside: bool) -> bool:
        return True

    def _card(self, info: RoomInfo, size: float, has_button: bool = False) -> Node:
        """`size` is that of its title. Its picture stands beside the words or, in a tall card, above them."""
        enter, name, help = partial(self.host.go, info.name), f"enter.{info.name}", _("Opens this room.")
        play = Button(name, _("Play"), enter, help, icon="play", style="main", size=26).tall(72)
        title = Label(_(info.title), size, bold=True).tall(size * 1.5)
        button = Fitted(lambda _box: play).tall(72) if has_button else None

        def content(box: Box) -> Node:
            picture, is_narrow = self._previews[info.name].fitted(Box.square), box.w < 1.5 * box.h
            blurb = _(info.blurb).replace("\n", " ") if is_narrow else _(info.blurb)
            words = title, Label(blurb, max(size * 0.66, 15), "quiet", wrap=True)
            if box.is_upright:
                return Column(picture.tall(box.w), Column(*words, button, gap=4).inset(6, 4))
            if is_narrow and button:
                side = min(box.h - 84, box.w * 0.55)
                return Column(Row(picture.wide(side), Column(*words, gap=4), gap=14), button, gap=12)
            side = min(box.h, box.w * (0.5 if has_button else 0.44))
            return Row(picture.wide(side), Column(*words, button, gap=4).inset(0, size / 3), gap=size * 0.65)

        # The keyboard stop of a card with a button is that button.
        return Overlay(
            _Card("" if has_button else name, help, enter), Fitted(content, name).inset(12)
        ).only_with(play)


class HomeRoom(_Cards):
    """The rooms for playing come first. With none of those, the first two do."""

    def __init__(self, host: Host, offered: Sequence[RoomInfo]) -> None:
        super().__init__(host, offered)
        self._large = [info for info in offered if info.is_for_play] or offered[:_LARGE_CARDS]
        self._hand = Hand(host, lambda: NextStep(f"enter.{self._large[0].name}", patience=2.5))

    def layout(self, area: Box) -> Node:
        upright = area.is_upright
        size = 25 if len(self._large) > _LARGE_CARDS else 28
        large = Row(*(self._card(info, size, has_button=True) for info in self._large), gap=20)
        small = [self._card(info, 22) for info in self._offered if info not in self._large]
        rows = math.ceil(len(small) / 2) if upright else 1
        learn = Column(
            Label(_("Learn"), 20, "quiet", bold=True).inset(4, 0).tall(30),
            Grid(small, 2 if upright else 4, 20).tall(160 * rows - 20),
            gap=6,
        )
        page = Column(
            Label(
                _("Watch a machine learn."),
                52 if upright else 44,
                bold=True,
                align="centre",
                wrap=True,
                middle=True,
            ),
            (large.at_most(460, 640) if upright and len(self._large) == 1 else large).tall(
                {1: 700, 2: 560}.get(len(self._large), 470) if upright else 310
            ),
            learn if small else None,
            gap=18,
        )
        return Overlay(page.at_most(760, 1300) if upright else page.at_most(1180, 620), self._hand)


class LearnRoom(_Cards):
    def layout(self, area: Box) -> Node:
        cards = Grid((self._card(info, 30) for info in self._offered), 2, 20, down=2)
        title = Label(_("How does it learn?"), 44, bold=True, align="centre", wrap=True, middle=True)
        if area.is_upright:
            return Column(title, cards.tall(min(area.h - 120, 940)), gap=18).at_most(760, 1300)
        return Column(title.tall(84), cards, gap=18).at_most(1180, 620)
