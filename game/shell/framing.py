"""Where the room, the bar and a dialog stand in a window, wide or upright."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from game.shell import bar, hiding
from game.text.language import _
from game.ui.geometry import DESIGN_SIZE, Box
from game.ui.layout import Column, Filter, Node, Space
from game.ui.stage import START_OVER
from game.ui.widget import Drawing, Label, Widget

if TYPE_CHECKING:
    from game.shell.app import App

# On an upright screen, a room that is made for a wide one gets this much height, within reach.
_WIDE_ROOM = 900


def scale_for(size: tuple[int, int], design: tuple[int, int] = DESIGN_SIZE) -> float:
    """Pixels to a design unit, in twentieths so that resizing meets few font sizes."""
    return max(math.floor(min(size[0] / design[0], size[1] / design[1]) * 20 + 1e-6), 4) / 20


def widgets(app: "App", window: Box) -> Iterator[Widget]:
    strip, rest = window.cut_top(bar.HEIGHT)
    area, zoom = rest.inset(16, 0).cut_bottom(16)[1], 0.0
    if window.is_upright:
        zoom = scale_for(app.stage.paint.surface.size, DESIGN_SIZE[::-1]) / app.stage.paint.scale
        strip, rest = window.cut_bottom(bar.UPRIGHT_HEIGHT * zoom)
        area = rest.inset(16, 0).cut_top(16)[1]
        if not app.room.fits_upright(app.inside):
            area, above = area.cut_bottom(min(area.h, _WIDE_ROOM))
            yield from _heading(app).widgets(above, Filter()) if above.h > 400 else ()
            window = window.cut_top(above.h)[1]
    filter = hiding.without(app.current, app.barred + ([] if app.room.needs_all_controls() else app.hidden))
    app.in_room, app.bar_strip = list(app.room.layout(area).widgets(area, filter)), strip
    yield from app.in_room
    # After the room, so that Tab starts on the room's first control.
    tabs = list(
        bar.room_bar(app, app.bar_extra(1.2 * zoom or 1), zoom).widgets(
            strip, hiding.without("bar", app.hidden)
        )
    )
    # Start over stays within reach in front of any dialog.
    yield from (widget for widget in tabs if not (app.dialog and widget.name == START_OVER))
    if app.dialog:
        yield from app.dialog.layout(window).widgets(app.stage.window, filter)
        yield from (widget for widget in tabs if widget.name == START_OVER)


def _heading(app: "App") -> Node:
    """What fills the top of an upright screen, above a wide room."""
    title, logo = app.title, app.config.logo
    name = Drawing(
        lambda: None, lambda paint, box, _state: bar.draw_title(paint, box, title, logo, 64, centred=True)
    )
    info = next(info for info in app.offered if info.name == app.current)
    blurb = Label(_(info.blurb).replace("\n", " "), 40, "quiet", align="centre")
    return Column(
        Space(),
        name.tall(150),
        Label(_(info.title), 88, bold=True, align="centre").tall(130),
        blurb.tall(70),
        Space(),
    )
