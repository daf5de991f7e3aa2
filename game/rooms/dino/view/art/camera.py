"""From steps along a course and altitudes to places in a box."""

from game.rooms.dino.model.activity import Activity
from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.obstacles import Obstacle
from game.rooms.dino.model.physics import FEET
from game.ui.geometry import Box, Point
from game.ui.painter import Painter

SOIL = 44
_HIGH, _NARROWEST = 320, 380
# A large picture shows at least this much of the world, so that the next obstacle is in it.
_IN_SIGHT = 890
# So many steps after the ground has stopped, the picture stands still too, and costs no more frames.
_SETTLED = 360


def moment_shown(activity: Activity, between: float) -> float:
    """The activity's clock, between two steps."""
    return min(max(activity.clock - 1 + between, 0), activity.time + _SETTLED)


class Camera:
    """`paint` and `box` are in the world's own units.

    The highest jump stays below the top `covered` units of the box.
    """

    def __init__(
        self,
        paint: Painter,
        box: Box,
        activity: Activity,
        between: float,
        covered: float = 0,
        soil: float = SOIL,
        closest: float = 1.1,
    ) -> None:
        self.zoom = zoom = min((box.h - covered) / _HIGH, box.w / _NARROWEST, max(box.w / _IN_SIGHT, closest))
        self.paint = Painter(paint.surface, paint.scale * zoom, paint.theme, paint.calm)
        self.paint.overflows = paint.overflows
        self.box = Box(*(length / zoom for length in box))
        self.ground = self.box.bottom - soil
        # A herd needs room behind its leader, and a player needs to see far ahead.
        share = 0.44 if isinstance(activity, Evolution) else 0.24 if activity.player_steers else 0.3
        self.dino_x = self.box.x + self.box.w * share
        self.look = activity.dino.look
        self.course, self.speed = activity.course, activity.course.speed
        self.now = moment_shown(activity, between)
        self.time = min(self.now, activity.time)

    def place(self, step: float, altitude: float = 0) -> Point:
        return self.dino_x + (step - self.time) * self.speed, self.ground - altitude

    def outline(self, obstacle: Obstacle) -> Box:
        x, y = self.place(obstacle.first + (obstacle.first - self.time) * obstacle.roll / 100, obstacle.top)
        return Box(x + FEET / 2, y, obstacle.width, obstacle.top - obstacle.bottom)
