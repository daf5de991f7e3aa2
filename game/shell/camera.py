"""The camera in the bar: choosing a picture on any screen, and saving it for print or as numbers."""

from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pygame

from game.common.view.chart import HasCurves, curve_rows
from game.common.view.printing import DOTS_AN_INCH, extent, parts_of, pictures, print_scale, printed
from game.common.view.save_as import export
from game.storage.pictures import as_png
from game.tables.export import csv_file
from game.text.language import _
from game.ui.controls import Button, Tappable
from game.ui.dialogs import Dialog
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Fitted, Node, Overlay, Row
from game.ui.painter import Painter
from game.ui.widget import Label, Panel, Widget

if TYPE_CHECKING:
    from game.shell.app import App


class _Frame(Tappable):
    explains_on_hover = False

    def look(self) -> Hashable:
        return self.hovered or self.focused

    def draw(self, paint: Painter) -> None:
        paint.rounded(self.box, "accent", 10, stroke=5 if self.look() else 2.5)
        corner = self.box.right - 20, self.box.y + 20
        paint.circle(corner, 15, "accent")
        paint.icon("camera", corner, "background", 19)


class _InputBlocker(Widget):
    modal = True


class Viewfinder(Dialog):
    """It frames each picture of the room, which holds still meanwhile."""

    def __init__(self, app: "App") -> None:
        super().__init__(app, lambda: _("Tap the picture that you want to save."), (0, 0))
        self._app = app

    def _choose(self, index: int | None) -> None:
        self._app.show_dialog(PrintPreview(self._app, index))
        self._app.focus("dialog.ok")

    def layout(self, area: Box) -> Node:
        def frame(index: int, box: Box) -> Widget:
            place = Box.around(box.centre, box.w + 6, max(box.h + 6, FINGER)).kept_in(area)
            return _Frame(f"picture.{index}", _("Chooses this picture."), partial(self._choose, index)).at(
                place
            )

        frames = [frame(index, picture.box) for index, picture in enumerate(pictures(self._app.in_room))]
        help = _("Saves all of this screen as one picture.")
        whole = Button("picture.all", _("The whole screen"), partial(self._choose, None), help, icon="camera")
        help = _("Closes this and changes nothing.")
        close = Button("dialog.close", "", self.close, help, icon="close")
        words = Label(self.title, 20, "accent", bold=True)
        row = Row(words, whole.wide(220), close.wide(FINGER))
        strip = self._app.bar_strip
        line = Box.around(strip.centre, strip.w - 32, FINGER).moved(0, -2)
        return Overlay(
            _InputBlocker(),
            Fitted(lambda _box: frames),
            Panel("background", 0).fitted(lambda _box: strip.inset(0, 3)),
            row.fitted(lambda _box: line),
        )


class _PrintedPicture(Widget):
    """The picture as it will be saved, at the size that fits here."""

    def __init__(self, widgets: list[Widget], place: Box) -> None:
        super().__init__("proof")
        self._widgets, self._place = widgets, place
        self._picture: pygame.Surface | None = None

    def draw(self, paint: Painter) -> None:
        if not self._picture:
            zoom = min(self.box.w / (self._place.w + 18), self.box.h / (self._place.h + 18), 2.5)
            self._picture = printed(self._widgets, self._place, zoom * paint.scale, paint)
        paint.stamp(self._picture, self.box.centre)


class PrintPreview(Dialog):
    """Of one of the room's pictures or, without an `index`, of all its screen."""

    def __init__(self, app: "App", index: int | None) -> None:
        super().__init__(app, lambda: _("Save for print"), (860, 620))
        self._app, self._index = app, index

    def _subject(self) -> tuple[Widget | None, list[Widget]]:
        """The picture and its parts. They are found afresh, since each layout has widgets of its own."""
        widgets = self._app.in_room
        found = pictures(widgets)
        if self._index is None or self._index >= len(found):
            return None, widgets
        return found[self._index], parts_of(found[self._index], widgets)

    def _png(self) -> bytes:
        widgets = self._subject()[1]
        box = extent(widgets)
        picture = printed(widgets, box, print_scale(box), self._app.stage.paint)
        pixels = np.frombuffer(pygame.image.tobytes(picture, "RGB"), np.uint8)
        return as_png(pixels.reshape(picture.height, picture.width, 3), DOTS_AN_INCH)

    def contents(self) -> Node:
        subject, widgets = self._subject()
        save, help = (
            partial(export, self.host, "picture", ".png", self._png),
            _("Saves it as a PNG file, sharp enough to print."),
        )
        picture = Button("dialog.ok", _("Save picture"), save, help, icon="save", style="main", size=18)
        numbers = None
        if isinstance(subject, HasCurves):
            save = partial(export, self.host, "curve", ".csv", lambda: csv_file(curve_rows(subject.curves())))
            help = _("Saves the numbers of the curves as a table for a spreadsheet.")
            numbers = Button("dialog.numbers", _("Save numbers (CSV)"), save, help, icon="save", size=17)
        return Column(_PrintedPicture(widgets, extent(widgets)), Row(picture, numbers).tall(52), gap=12)
