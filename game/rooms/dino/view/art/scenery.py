"""The picture of an activity: its world, obstacles and dinos. The room and the home screen share it."""

from game.rooms.dino.model.activity import Activity
from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.race import Race
from game.rooms.dino.view.art import figures, palette
from game.rooms.dino.view.art.camera import Camera
from game.rooms.dino.view.art.obstacles import draw_obstacle
from game.rooms.dino.view.art.panorama import draw_panorama
from game.ui.geometry import Box, Point, ease

_GROWING_STEPS = 16
_WINGSPAN = 50


def draw_scenery(camera: Camera, activity: Activity) -> Point:
    """Returns where the front dino's feet are."""
    paint, world = camera.paint, activity.course.world.name
    travelled = 0 if paint.calm else activity.travelled + camera.time * camera.speed
    draw_panorama(paint, camera.box, world, camera.ground, travelled)
    # A new course grows out of the ground instead of popping up.
    sprouts = activity.courses > 1 and camera.now and not paint.calm
    grown, eaten = ease(camera.now / _GROWING_STEPS) if sprouts else 1, activity.eaten()
    for index, obstacle in enumerate(activity.course.obstacles):
        box = camera.outline(obstacle)
        if box.right + _WINGSPAN > camera.box.x and box.x - _WINGSPAN < camera.box.right:
            shown = obstacle._replace(fruit=0) if index in eaten else obstacle
            draw_obstacle(paint, camera.box, camera.ground, box, shown, world, grown, camera.now)
    if activity.has_flag:
        _draw_flag(camera, camera.place(activity.course.length))
    if isinstance(activity, Evolution):
        figures.draw_herd(camera, activity)
        return figures.draw_leader(camera, activity)
    if isinstance(activity, Race):
        figures.draw_racers(camera, activity)
        return camera.place(camera.time)
    if activity.ghost:
        figures.draw_ghost(camera, activity.ghost)
    runner = activity.runner
    assert runner
    return figures.draw_front(camera, runner.altitudes, runner.ducks, runner.crashed_at)


def _draw_flag(camera: Camera, foot: Point) -> None:
    paint, x, top = camera.paint, foot[0] + 52, foot[1] - 112
    if x > camera.box.right:
        return
    paint.rounded(Box(x - 3, top - 3, 4, 115), palette.FAINT, 2)
    for index, square in enumerate(Box(x + 1, top, 45, 27).grid(5, 3, 0)):
        paint.fill(square, palette.DARK if index % 2 else palette.LIGHT)
