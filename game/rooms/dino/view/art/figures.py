"""Dinos in the scene. Those behind the front one are replayed a few steps late, so each clears the
obstacle that it really cleared."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from game.rooms.dino.model.actions import DUCK, DUCKING
from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.looks import Look
from game.rooms.dino.model.race import Race
from game.rooms.dino.model.runner import Runner
from game.rooms.dino.view.art import palette, poses
from game.rooms.dino.view.art.camera import Camera
from game.rooms.dino.view.art.notes import tag
from game.rooms.dino.view.art.pen import blit_sprite
from game.rooms.dino.view.art.world_styles import WORLD_STYLES
from game.text.language import short
from game.ui.geometry import Box, Point, ease
from game.ui.theme import RGB

# More would only be a blur, and cost time.
_MOST_SHOWN = 14
_TRAIL, _LANES, _HERD_SIZE = 470, 34, 0.6
_GHOST_BEHIND, _GHOST_OPACITY = 84, 0.8
_SECOND_LANE = 18
_BOUNCE, _FADE = 16, 44
_DUST_LASTS = 22


def _between(altitudes: Sequence[float], step: float) -> tuple[float, float]:
    """The altitude at a moment between two steps, and how fast it is rising."""
    before = min(max(int(step), 0), len(altitudes) - 1)
    rise = altitudes[min(before + 1, len(altitudes) - 1)] - altitudes[before]
    return altitudes[before] + rise * min(max(step - before, 0), 1), rise


def _pose(camera: Camera, step: float, altitude: float, rise: float, still: bool, ducked: bool) -> int:
    if altitude > 0:
        return poses.RISING if rise > 0 else poses.FALLING
    if still or not camera.now:
        return poses.STANDING
    return ducked * poses.CROUCHED + int(step * (0.25 + camera.speed / 45)) % poses.STRIDES


def _thrown_back(camera: Camera, step: int, altitude: float, age: float) -> Point:
    if camera.paint.calm:
        age = _FADE
    course = camera.course
    if course.obstacles[course.passed[step]].is_crevasse:
        x, y = camera.place(step)
        return x + 22 * ease(age / _BOUNCE), y + 44 * ease(age / _BOUNCE)
    x, y = camera.place(step, max(altitude + 3.5 * age - 0.3 * age**2, 0))
    return x - 34 * ease(age / _BOUNCE), y


def _draw_dino(
    camera: Camera, feet: Point, pose: int, coat: Look | RGB, opacity: float = 1, size: float = 1
) -> None:
    """Only a plain colour can fade."""
    unit = camera.paint.scale * size
    sprite = (
        poses.dressed(pose, unit, coat) if isinstance(coat, Look) else poses.sprite(pose, unit, coat, opacity)
    )
    blit_sprite(camera.paint, sprite, poses.FRAME, feet, size)


def prepare(camera: Camera) -> Iterator[object]:
    """Draws each pose ahead of time, one for each turn, since a running frame has no time for it."""
    for pose in poses.POSES[: None if camera.course.world.outputs > DUCK else poses.CROUCHED]:
        yield poses.dressed(pose, camera.paint.scale, camera.look)
        yield poses.sprite(pose, camera.paint.scale * _HERD_SIZE, palette.LIGHT)


def draw_front(
    camera: Camera, altitudes: Sequence[float], ducks: Sequence[bool], crashed_at: int | None
) -> Point:
    """The player's own dino. Returns where its feet are."""
    if crashed_at is not None and (age := camera.now - crashed_at) >= 0:
        feet = _thrown_back(camera, crashed_at, altitudes[crashed_at], age)
        _draw_dino(camera, feet, poses.CRASHED, camera.look)
        for star in range(3):
            turn = (0 if camera.paint.calm else age / 9) + star * math.tau / 3
            centre = (feet[0] + 13 + 19 * math.cos(turn), feet[1] - 74 + 5 * math.sin(turn))
            camera.paint.icon("star", centre, palette.SUN, 12)
        return feet
    altitude, rise = _between(altitudes, camera.time)
    feet = camera.place(camera.time, altitude)
    camera.paint.rounded(
        Box.around((feet[0], camera.ground + 5), 44 - altitude / 7, 5), palette.DARK, 2.5, alpha=0.35
    )
    if not camera.paint.calm:
        _draw_dust(camera, altitudes)
    _draw_dino(
        camera,
        feet,
        _pose(camera, camera.time, altitude, rise, camera.now > camera.time, ducks[-1]),
        camera.look,
    )
    return feet


def draw_ghost(camera: Camera, ghost: Runner) -> None:
    """A ghost that has stood up again leaves its crash behind, fading."""
    lag = _GHOST_BEHIND / camera.speed
    step = min(camera.now, ghost.course.length) - lag
    if ghost.fell and (age := camera.now - lag - ghost.fell.start) >= 0:
        opacity = _GHOST_OPACITY if ghost.crashed_at else round(_GHOST_OPACITY * (1 - age / _FADE), 1)
        if opacity > 0:
            feet = _thrown_back(camera, ghost.fell.start, ghost.altitudes[ghost.fell.start], age)
            _draw_dino(camera, feet, poses.CRASHED, palette.LIGHT, opacity)
        if step < ghost.fell.stop:
            return
    altitude, rise = _between(ghost.altitudes, step)
    pose = _pose(
        camera,
        step,
        altitude,
        rise,
        camera.now > ghost.course.length,
        ghost.ducks[min(max(round(step), 0), ghost.time)],
    )
    _draw_dino(camera, camera.place(step, altitude), pose, palette.LIGHT, _GHOST_OPACITY)


def draw_racers(camera: Camera, race: Race) -> None:
    """A brain is replayed a little behind. A second person cannot be late, and gets a lane."""
    first, second = race.racers
    places = [
        (second, race.ghost, *((0, _SECOND_LANE) if second.is_person else (_GHOST_BEHIND, 0))),
        (first, race.runner, 0, 0),
    ]
    for racer, runner, behind, lane in sorted(places, key=lambda place: place[3]):
        lag, coat = behind / camera.speed, racer.look or palette.LIGHT
        now, step = camera.now - lag, (camera.time if runner.crashed_at is None else camera.now) - lag
        if runner.fell and now >= runner.fell.start and step < runner.fell.stop:
            x, y = _thrown_back(
                camera, runner.fell.start, runner.altitudes[runner.fell.start], now - runner.fell.start
            )
            pose = poses.CRASHED
        else:
            altitude, rise = _between(runner.altitudes, step)
            # When the race is over, whoever is in the air comes down.
            altitude = max(altitude - 0.3 * (camera.now - camera.time) ** 2, 0)
            x, y = camera.place(step, altitude)
            ducked = runner.ducks[min(max(round(step), 0), runner.time)]
            pose = _pose(camera, step, altitude, rise, camera.now > camera.time, ducked)
        _draw_dino(camera, (x - lane, y + lane), pose, coat)
        name = short(racer.name, 12)
        tag(camera.paint, name, (camera.dino_x - behind - lane * 4, camera.ground + 26), palette.LIGHT, 12)


def _draw_dust(camera: Camera, altitudes: Sequence[float]) -> None:
    """A small puff for each footfall, and a cloud for each take-off and landing."""
    for step in range(max(int(camera.now) - _DUST_LASTS + 1, 1), min(int(camera.time), len(altitudes) - 1)):
        thump = bool(altitudes[step - 1] or altitudes[step + 1])
        if altitudes[step] or not (thump or step % 6 == 0):
            continue
        age = (camera.now - step) / _DUST_LASTS
        x, y = camera.place(step)
        for across, up, size in ((-16, 9, 8), (4, 15, 6), (20, 7, 7)) if thump else ((-6, 10, 4),):
            centre = (x + across * (0.4 + age), y - 2 - up * age)
            camera.paint.circle(
                centre,
                size * (0.5 + age / 2),
                WORLD_STYLES[camera.course.world.name].dust,
                alpha=round(0.55 * (1 - age), 1),
            )


def draw_herd(camera: Camera, evolution: Evolution) -> None:
    """All but the leader: smaller, in their families' colours, and side by side in lanes."""
    herd = evolution.herd
    dinos = np.arange(len(herd.ends))
    # These two fractions spread any number of dinos evenly over the trail's length and width.
    along, lanes = dinos * 0.618 % 1, dinos * 0.4142 % 1 * _LANES
    lags = (0.16 + 0.84 * along) * min(_TRAIL, camera.dino_x - camera.box.x - 30) / camera.speed
    ages = np.where(herd.ends > herd.course.length, -1, camera.now - lags - herd.ends)
    seen = (ages < _FADE) & (dinos != evolution.leader)
    fallen, running = dinos[seen & (ages >= 0)][: _MOST_SHOWN // 2], dinos[seen & (ages < 0)][:_MOST_SHOWN]
    shown = np.concatenate([fallen, running])
    shown = shown[lanes[shown].argsort()]
    # At the flag they close up behind the leader, so that none is left hanging over the last obstacle.
    steps = np.minimum(camera.now - lags[shown], herd.course.length - lags[shown] / 4)
    arrived = steps < camera.now - lags[shown]
    before = steps.clip(0, np.minimum(herd.ends[shown], herd.time)).astype(int)
    lows, highs = (
        herd.course.physics.altitudes[herd.phases[rows, shown]]
        for rows in (before, np.minimum(before + 1, herd.time))
    )
    columns = (
        evolution.families[shown],
        herd.ends[shown],
        ages[shown],
        lanes[shown],
        steps,
        lows,
        highs - lows,
        arrived,
        herd.course.physics.actions[herd.phases[before, shown]] == DUCKING,
    )
    for family, end, age, lane, step, low, rise, still, ducked in zip(
        *(column.tolist() for column in columns), strict=True
    ):
        tint = palette.FAMILIES[family % len(palette.FAMILIES)]
        if age >= 0:
            (x, y), pose = _thrown_back(camera, end, low, age), poses.CRASHED
        else:
            altitude = low + rise * (step % 1) if step > 0 else 0
            x, y = camera.place(step, altitude)
            pose = _pose(camera, step, altitude, rise, still, ducked)
        opacity = round(0.9 * min(1 - age / _FADE, 1), 1)
        _draw_dino(camera, (x, y + lane), pose, tint, opacity, _HERD_SIZE)


def draw_leader(camera: Camera, evolution: Evolution) -> Point:
    herd, leader = evolution.herd, evolution.leader
    physics, phases = herd.course.physics, herd.phases[: herd.time + 1, leader]
    altitudes, ducks = physics.altitudes[phases].tolist(), [physics.actions[phases[-1]] == DUCKING]
    return draw_front(camera, altitudes, ducks, None if herd.alive[leader] else int(herd.ends[leader]))
