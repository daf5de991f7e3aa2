"""What is written into the scene: the senses, verdicts, and the take-off mark."""

import numpy as np
import pygame

from game.rooms.dino.model import senses
from game.rooms.dino.model.activity import Activity
from game.rooms.dino.model.brain import take_off_lead
from game.rooms.dino.view.art import palette
from game.rooms.dino.view.art.camera import Camera
from game.text.language import _
from game.ui.geometry import Box, Point, ease
from game.ui.theme import RGB

_DASH = 12
_VERDICT_STAYS, _VERDICT_DRIFT = 56, 1.6


def tag(camera: Camera, words: str, centre: Point, ink: RGB, size: float = 14) -> None:
    box = Box.around(centre, camera.paint.text_width(words, size, bold=True) + size * 1.3, size * 1.75)
    camera.paint.rounded(box, palette.DARK, box.h / 2)
    camera.paint.label(words, centre, size, ink, bold=True)


def draw_marks(camera: Camera, activity: Activity) -> None:
    """A verdict floats up from its cactus, lingering to be read. One on the ground is a pin in it."""
    for step, altitude, words, mood, since in activity.marks:
        x, y = camera.place(step, altitude)
        age = camera.now - since
        if not altitude:
            camera.paint.icon("up", (x, y + 9), palette.MOODS[mood], 18)
            camera.paint.label(_(words), (x, y + 27), 14, palette.MOODS[mood], bold=True)
        elif age < _VERDICT_STAYS:
            x += 46 + max(camera.time - since, 0) * (camera.speed - _VERDICT_DRIFT)
            risen = 1 if camera.paint.calm else ease(age / 40)
            tag(camera, _(words), (x, y - 26 - 44 * risen), palette.MOODS[mood], 16)


def draw_take_off(camera: Camera, activity: Activity) -> None:
    """Where the brain would jump for each cactus in sight."""
    course, paint, brain = activity.course, camera.paint, activity.shown_brain()
    for cactus in course.obstacles[max(course.passed[activity.time] - 1, 0) :][:4]:
        lead = take_off_lead(
            brain, activity.pupil.awake, course.senses(len(activity.pupil.awake))[cactus.first]
        )
        if lead is not None:
            x, y = camera.place(cactus.first - lead)
            paint.rounded(Box.around((x, y + 2), 26, 6), palette.GOLD, 3)
            paint.label(_("take-off"), (x, y - 12), 13, palette.GOLD, bold=True)


def draw_senses(camera: Camera, activity: Activity, feet: Point, named: bool) -> None:
    """A ruler for each waking sense. Moving words cannot be read, so most are `named` only when slow."""
    ahead = activity.course.obstacles[activity.course.passed[activity.time] :][:2]
    if not ahead or activity.halted_at is not None:
        return
    near, *others = map(camera.outline, ahead)
    paint, awake, under = camera.paint, activity.pupil.awake, camera.ground + 12

    def name(sense: int, centre: Point) -> None:
        if (named or sense == senses.DISTANCE) and centre[0] < camera.box.right:
            title = _(senses.SENSES[sense].title)
            furthest = camera.box.right - paint.text_width(title, 13) / 2 - 8
            paint.label(title, (min(centre[0], furthest), centre[1]), 13, palette.LIGHT)

    def ruler(sense: int, box: Box, words_at: Point) -> None:
        if not awake[sense]:
            return
        paint.fill(box, palette.FAINT)
        for end in (box.at(0, 0.5), box.at(1, 0.5)) if box.w > box.h else (box.at(0.5, 0), box.at(0.5, 1)):
            paint.fill(Box.around(end, *((1.2, 7) if box.w > box.h else (7, 1.2))), palette.FAINT)
        name(sense, words_at)

    eye, target = np.array([feet[0] + 40, feet[1] - 52]), np.array([near.x - 8, camera.ground - 22])
    if awake[senses.DISTANCE] and target[0] > eye[0] + _DASH:
        length = float(np.hypot(*(target - eye)))
        dashes = (eye + np.arange(0, length, _DASH / 2)[:, None] / length * (target - eye)) * paint.scale
        for start, end in zip(dashes[::2].tolist(), dashes[1::2].tolist(), strict=False):
            pygame.draw.aaline(paint.surface, palette.LIGHT, start, end, max(int(paint.scale), 1))
        if length > 110:
            name(senses.DISTANCE, (eye[0] + 52, eye[1] + (target[1] - eye[1]) * 52 / length - 16))
    ruler(senses.HEIGHT, Box(near.right + 11, near.y, 1.2, near.h), (near.right + 42, near.centre[1]))
    ruler(senses.WIDTH, Box(near.x, under, near.w, 1.2), (near.centre[0], under + 16))
    for far in others:
        gap = Box(near.right + 8, under, far.x - near.right - 8, 1.2)
        ruler(senses.GAP, gap, (gap.centre[0], under + 16))
        ruler(senses.NEXT_HEIGHT, Box(far.right + 11, far.y, 1.2, far.h), (far.centre[0], far.y - 22))
    if awake[senses.SPEED] and near.x > camera.dino_x + 60:
        length = camera.speed * 5
        paint.fill(Box(camera.dino_x - length / 2, under + 3, length, 1.2), palette.FAINT)
        paint.icon("right", (camera.dino_x + length / 2 - 2, under + 3.6), palette.FAINT, 12)
        name(senses.SPEED, (camera.dino_x, under + 18))
