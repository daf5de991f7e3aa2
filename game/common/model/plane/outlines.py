"""Lines and filled shapes on the plane, from which both picture patterns and paintings are made."""

from itertools import pairwise
from typing import TYPE_CHECKING, Annotated

import msgspec
import numpy as np
from msgspec import Meta

from nn.arrays import Floats

if TYPE_CHECKING:
    from PIL.Image import Image

Coordinate = Annotated[float, Meta(ge=-1, le=1)]
Length = Annotated[float, Meta(ge=0, le=2)]
_ROUNDINGS = 3


class Outline(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A line through the `points`, drawn with a round pen of this `radius`. One point makes a disc.

    A `filled` one is closed. A `smooth` one cuts its corners, except at a point that is given twice.
    """

    points: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Meta(min_length=1, max_length=200)]
    radius: Length = 0
    filled: bool = False
    smooth: bool = False

    def path(self) -> Floats:
        points = np.array(self.points, float)
        for _round in range(_ROUNDINGS * self.smooth):
            following = np.roll(points, -1, axis=0)
            cut = np.stack([0.75 * points + 0.25 * following, 0.25 * points + 0.75 * following], 1).reshape(
                -1, 2
            )
            points = cut if self.filled else np.vstack([points[:1], cut[:-2], points[-1:]])
        return np.vstack([points, points[:1]]) if self.filled else points

    def draw(self, picture: "Image", ink: int | tuple[int, int, int]) -> None:
        """The square picture spans the whole plane."""
        from PIL.ImageDraw import ImageDraw

        pen, reach = ImageDraw(picture), self.radius * picture.width / 2
        corners = [(x, y) for x, y in ((self.path() * (1, -1) + 1) * picture.width / 2 - 0.5).tolist()]
        if self.filled:
            pen.polygon(corners, ink)
        for start, end in pairwise(corners if reach else ()):
            pen.line([start, end], ink, round(2 * reach))
        for x, y in corners if reach else ():
            pen.ellipse((x - reach, y - reach, x + reach, y + reach), ink)
