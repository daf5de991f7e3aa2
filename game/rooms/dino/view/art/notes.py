"""What is written into the scene: the senses, feedback, and the take-off mark."""

import numpy as np
import pygame

from game.rooms.dino.model import senses
from game.rooms.dino.model.activity import Activity
from game.rooms.dino.model.brain import take_off_lead
from game.rooms.dino.view.art import palette
from game.rooms.dino.view.art.camera import Camera
from game.text.language import _
from game.ui.geometry import Box, Point, ease
from game.ui.painter import Painter
from game.ui.theme import RGB

_DASH = 12
# How far down from the top the counters reach, with room for half a label.
_COUNTERS = 92
_FIRST_STAYS = 150
_FEEDBACK_STAYS, _FEEDBACK_DRIFT = 56, 1.6


def tag(
    paint: Painter, words: str, centre: Point, ink: RGB, size: float = 14, face: RGB = palette.DARK
) -> Box:
    box = Box.around(centre, paint.text_width(words, size, bold=True) + size * 1.3, size * 1.75)
    paint.rounded(box, face, box.h / 2)
    paint.label(words, centre, size, ink, bold=True)
    return box


def _below_counters(camera: Camera, y: float) -> float:
    return max(y, camera.box.y + _COUNTERS / camera.zoom)


def draw_first(camera: Camera, activity: Activity, feet: Point, pace: float) -> None:
    """It stays for the same real time at any tempo."""
    if activity.first and activity.steps - activity.first[1] < _FIRST_STAYS * min(max(pace, 1), 30):
        x, y = feet[0] + 10, _below_counters(camera, camera.ground - 205)
        words = _("{deed} A first!").format(deed=_(activity.first[0]))
        # Mostly behind the dino, since feedback rises ahead of it.
        half = camera.paint.text_width(words, 17, True) / 2
        x = max(x - half + 14, camera.box.x + half + 20)
        camera.paint.icon("down", (feet[0] + 10, y + 19), palette.LIGHT, 22)
        tag(camera.paint, words, (x, y), palette.DARK, 17, palette.LIGHT)


def draw_marks(camera: Camera, activity: Activity) -> None:
    """Feedback floats up from its cactus, lingering to be read. One on the ground is a pin in it."""
    for step, altitude, words, mood, since in activity.marks:
        x, y = camera.place(step, altitude)
        age = camera.now - since
        if not altitude:
            camera.paint.icon("up", (x, y + 9), palette.MOODS[mood], 18)
            tag(camera.paint, _(words), (x, y + 28), palette.MOODS[mood], 13)
        elif age < _FEEDBACK_STAYS:
            x += 46 + max(camera.time - since, 0) * (camera.speed - _FEEDBACK_DRIFT)
            risen = 1 if camera.paint.calm else ease(age / 40)
            tag(
                camera.paint,
                _(words),
                (x, _below_counters(camera, y - 26 - 44 * risen)),
                palette.MOODS[mood],
                16,
            )


def draw_take_off(camera: Camera, activity: Activity) -> None:
    """Where the brain would jump for each obstacle in sight. It moves as the brain learns."""
    course, paint, brain = activity.course, camera.paint, activity.shown_brain()
    ahead = course.passed[activity.time]
    for obstacle in course.obstacles[max(ahead - 1, 0) : ahead + 2]:
        lead = take_off_lead(brain, activity.dino.mask, course.senses(brain.sizes[0])[obstacle.first])
        if lead is not None:
            x, y = camera.place(obstacle.first - lead / (1 + obstacle.roll / 100))
            paint.rounded(Box.around((x, y + 2), 26, 6), palette.GOLD, 3)
            tag(paint, _("take-off"), (x, y + 18), palette.GOLD, 11)


def draw_senses(camera: Camera, activity: Activity, feet: Point, named: bool) -> None:
    """A ruler for each working sense. Moving words cannot be read, so most are `named` only when slow."""
    ahead = activity.course.obstacles[activity.course.passed[activity.time] :][:2]
    if not ahead or activity.halted_at is not None:
        return
    near, *others = map(camera.outline, ahead)
    paint, mask, under = camera.paint, activity.dino.mask, camera.ground + 12

    def name(sense: int, centre: Point) -> None:
        if (named or sense == senses.DISTANCE) and centre[0] < camera.box.right:
            title = _(senses.SENSES[sense].title)
            furthest = camera.box.right - paint.text_width(title, 13) / 2 - 8
            tag(
                paint,
                title,
                (min(centre[0], furthest), _below_counters(camera, centre[1])),
                palette.LIGHT,
                11,
            )

    def ruler(sense: int, box: Box, words_at: Point) -> None:
        if not mask[sense]:
            return
        paint.fill(box, palette.FAINT)
        for end in (box.at(0, 0.5), box.at(1, 0.5)) if box.w > box.h else (box.at(0.5, 0), box.at(0.5, 1)):
            paint.fill(Box.around(end, *((1.2, 7) if box.w > box.h else (7, 1.2))), palette.FAINT)
        name(sense, words_at)

    eye, target = (
        np.array([feet[0] + 40, feet[1] - 52]),
        np.array([near.x - 8, near.bottom - min(near.h, 22)]),
    )
    if mask[senses.DISTANCE] and target[0] > eye[0] + _DASH:
        length = float(np.hypot(*(target - eye)))
        dashes = (eye + np.arange(0, length, _DASH / 2)[:, None] / length * (target - eye)) * paint.scale
        for start, end in zip(dashes[::2].tolist(), dashes[1::2].tolist(), strict=False):
            pygame.draw.aaline(paint.surface, palette.LIGHT, start, end, max(int(paint.scale), 1))
        if length > 110:
            name(senses.DISTANCE, (eye[0] + 52, eye[1] + (target[1] - eye[1]) * 52 / length - 16))
    if ahead[0].is_overhead and len(mask) > senses.BOTTOM:
        under_it = Box(near.centre[0], near.bottom + 4, 1.2, ahead[0].bottom - 4)
        ruler(senses.BOTTOM, under_it, (near.centre[0] + 54, under_it.centre[1]))
    if 1 < near.h <= senses.SENSES[senses.HEIGHT].most:
        ruler(senses.HEIGHT, Box(near.right + 11, near.y, 1.2, near.h), (near.right + 42, near.centre[1]))
    ruler(senses.WIDTH, Box(near.x, under, near.w, 1.2), (near.centre[0], under + 16))
    for far in others:
        gap = Box(near.right + 8, under, far.x - near.right - 8, 1.2)
        ruler(senses.GAP, gap, (gap.centre[0], under + 16))
        ruler(senses.NEXT_HEIGHT, Box(far.right + 11, far.y, 1.2, far.h), (far.centre[0], far.y - 22))
    if mask[senses.SPEED] and near.x > camera.dino_x + 60:
        length = camera.speed * 5
        paint.fill(Box(camera.dino_x - length / 2, under + 3, length, 1.2), palette.FAINT)
        paint.icon("right", (camera.dino_x + length / 2 - 2, under + 3.6), palette.FAINT, 12)
        name(senses.SPEED, (camera.dino_x, under + 18))
