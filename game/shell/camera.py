"""The camera in the bar: choosing a picture on any screen, and saving it for print or as numbers."""

from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import TYPE_CHECKING

from game.common.model.work import Work, burst, finish, take_short_turns
from game.common.view.chart import HasCurves, curve_rows
from game.common.view.printing import DOTS_AN_INCH, Printout, extent, parts_of, pictures, print_scale
from game.common.view.save_as import export
from game.storage.pictures import as_png
from game.tables.export import csv_file
from game.text.language import _
from game.ui.controls import Button, Tappable
from game.ui.dialogs import Dialog
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Fitted, Node, Overlay, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Label, Panel, Widget

if TYPE_CHECKING:
    from game.shell.app import App


# Seconds for which a frame waits for the other thread.
_GLANCE = 0.001
_thread = ThreadPoolExecutor(1)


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
    """The picture as it will be saved, at the size that fits here. While it is looked at, the large one is
    made: drawn a little in each frame, and packed on another thread."""

    def __init__(self, widgets: list[Widget], screen: Painter) -> None:
        super().__init__("proof")
        self._widgets, self._place = widgets, extent(widgets)
        self._small: Printout | None = None
        self._file: Future[bytes] | None = None
        self._work = self._make_file(screen)

    def _make_file(self, screen: Painter) -> Work:
        take_short_turns()
        paper = _thread.submit(Printout, self._place, print_scale(self._place))
        while not wait([paper], _GLANCE).done:
            yield
        yield from paper.result().draw(self._widgets, screen)
        self._file = _thread.submit(as_png, paper.result().pixels, DOTS_AN_INCH)

    def tick(self) -> None:
        if self._small and not self._file:
            burst(lambda: next(self._work, None), lambda: not self._file)

    def save(self, host: Host) -> None:
        # Now, since the widgets may be laid out anew while a name is typed.
        finish(self._work)
        assert self._file
        export(host, "picture", ".png", self._file.result)

    def draw(self, paint: Painter) -> None:
        if not self._small:
            zoom = min(self.box.w / (self._place.w + 18), self.box.h / (self._place.h + 18), 2.5)
            self._small = Printout(self._place, zoom * paint.scale)
            finish(self._small.draw(self._widgets, paint))
        paint.stamp(self._small.surface, self.box.centre)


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

    def contents(self) -> Node:
        subject, widgets = self._subject()
        printed = _PrintedPicture(widgets, self._app.stage.paint)
        save = partial(printed.save, self.host)
        help = _("Saves it as a PNG file, sharp enough to print.")
        picture = Button("dialog.ok", _("Save picture"), save, help, icon="save", style="main", size=18)
        numbers = None
        if isinstance(subject, HasCurves):
            save = partial(export, self.host, "curve", ".csv", lambda: csv_file(curve_rows(subject.curves())))
            help = _("Saves the numbers of the curves as a table for a spreadsheet.")
            numbers = Button("dialog.numbers", _("Save numbers (CSV)"), save, help, icon="save", size=17)
        return Column(printed, Row(picture, numbers).tall(52), gap=12)
