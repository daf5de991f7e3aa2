"""The picture of an activity: desert, cacti and dinos. The room and the home screen share it."""

from game.rooms.dino.model.activity import Activity
from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.games import Race
from game.rooms.dino.view.art import figures, palette
from game.rooms.dino.view.art.cactus import draw_cactus
from game.rooms.dino.view.art.camera import Camera
from game.ui.geometry import Box, Point, ease

_SPROUTING = 16


class Scenery:
    def __init__(self) -> None:
        self._desert: Desert | None = None

    def draw(self, camera: Camera, activity: Activity) -> Point:
        """Returns where the front dino's feet are."""
        paint, rect = camera.paint, camera.paint.rect(camera.box)
        key = rect.size, round(camera.ground * paint.scale) - rect.y, paint.scale
        if self._desert is None or self._desert.key != key:
            self._desert = Desert(*key)
        travelled = 0 if paint.calm else activity.travelled + camera.time * camera.speed
        self._desert.draw(paint.surface, rect, travelled)
        # A new course grows out of the ground instead of popping up.
        sprouts = activity.courses > 1 and camera.now and not paint.calm
        grown = ease(camera.now / _SPROUTING) if sprouts else 1
        for cactus in activity.course.obstacles:
            box = camera.outline(cactus)
            if box.right + 10 > camera.box.x and box.x - 10 < camera.box.right:
                draw_cactus(paint, box.x, camera.ground, cactus.width, cactus.top, grown)
        if isinstance(activity, Evolution | Race):
            _draw_flag(camera, camera.place(activity.course.length))
        if isinstance(activity, Evolution):
            figures.draw_herd(camera, activity)
            return figures.draw_leader(camera, activity)
        if activity.ghost:
            figures.draw_ghost(camera, activity.ghost)
        assert activity.runner
        return figures.draw_front(camera, activity.runner.altitudes, activity.runner.crashed_at)


def _draw_flag(camera: Camera, foot: Point) -> None:
    paint, x, top = camera.paint, foot[0] + 52, foot[1] - 112
    if x > camera.box.right:
        return
    paint.rounded(Box(x - 3, top - 3, 4, 115), palette.FAINT, 2)
    for index, square in enumerate(Box(x + 1, top, 45, 27).grid(5, 3, 0)):
        paint.fill(square, palette.DARK if index % 2 else palette.LIGHT)
