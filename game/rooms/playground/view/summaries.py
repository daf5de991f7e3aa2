"""Small pictures of saved dots and paintings."""

import io
from functools import partial
from pathlib import Path

import numpy as np

from game.common.view import markers
from game.common.view.summary import Summary
from game.rooms.playground.model.document import PLAYGROUNDS, dots_of
from game.rooms.playground.model.paint import PAINTINGS
from game.rooms.playground.view.easel import Enlarged
from game.storage.pictures import read_picture
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.theme import paper

_SIDE, _MOST_DOTS = 128, 150


def of_dots(path: Path) -> Summary:
    shown = dots_of(PLAYGROUNDS.read(path)).thinned(_MOST_DOTS)

    def draw(paint: Painter, box: Box) -> None:
        bright = paint.in_theme(paper())
        bright.rounded(box.inset(3), "panel", 6)
        pixels = markers.to_pixels(paint.rect(box.inset(6)), shown.places)
        markers.draw_dots(bright, pixels, shown.labels, shown.is_test, 2.5 if len(shown) < 20 else 1.5)

    return Summary(draw)


def of_painting(path: Path) -> Summary:
    picture = read_picture(io.BytesIO(PAINTINGS.read(path).png), _SIDE).convert("RGB").resize((_SIDE, _SIDE))
    draw = partial(Enlarged().draw, pixels=np.asarray(picture), version=None, behind="control")
    return Summary(lambda paint, box: draw(paint, box.inset(3)))
