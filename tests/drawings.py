"""Drawings as a hand would make them on the Playground's canvas: places and their classes."""

import numpy as np


def _stroke(corners, count, rng):
    corners = np.array(corners, float)
    along = np.linspace(0, len(corners) - 1, count)
    line = np.column_stack([np.interp(along, np.arange(len(corners)), axis) for axis in corners.T])
    return line + rng.normal(0, 0.015, line.shape)


def _arc(x, y, radius, start, end, count, rng):
    angles = np.radians(np.linspace(start, end, 24))
    return _stroke(np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)]), count, rng)


def _two_classes(gold, blue):
    gold, blue = np.concatenate(gold), np.concatenate(blue)
    return np.concatenate([gold, blue]), np.repeat([0, 1], [len(gold), len(blue)])


def face(rng):
    eyes = [_arc(x, 0.28, 0.06, 0, 360, 12, rng) for x in (-0.3, 0.3)]
    mouth = _arc(0, 0.02, 0.5, 205, 335, 30, rng)
    head, nose = _arc(0, 0, 0.85, 0, 360, 90, rng), _stroke([(0, 0.35), (0, -0.2)], 14, rng)
    return _two_classes([*eyes, mouth], [head, nose])


def letter(rng):
    """A gold E, with blue around it and between its arms."""
    e = [_stroke([(0.45, 0.6), (-0.4, 0.6), (-0.4, -0.6), (0.45, -0.6)], 60, rng)]
    e.append(_stroke([(-0.4, 0), (0.35, 0)], 18, rng))
    frame = _stroke([(-0.75, -0.88), (0.8, -0.88), (0.8, 0.88), (-0.75, 0.88), (-0.75, -0.88)], 90, rng)
    return _two_classes(e, [frame, *(_stroke([(-0.15, y), (0.7, y)], 16, rng) for y in (-0.3, 0.3))])


def scattered(rng):
    return rng.uniform(-0.9, 0.9, (10, 2)), np.arange(10) % 2


def far_clusters(rng):
    angle = rng.uniform(0, 2 * np.pi)
    centre = rng.uniform(0.5, 0.75) * np.array([np.cos(angle), np.sin(angle)])
    count = rng.integers(3, 25)
    return _two_classes(*([side * centre + rng.normal(0, 0.07, (count, 2))] for side in (1, -1)))


DRAWINGS = {"face": face, "letter": letter, "scattered": scattered}


def line_drawing(rng):
    """Strokes for Paint, as lists of places: some loops, some corners and some wobbly lines."""
    strokes = []
    for kind in rng.integers(3, size=rng.integers(5, 10)):
        centre, size = rng.uniform(-0.5, 0.5, 2), rng.uniform(0.1, 0.45)
        if kind == 0:
            strokes.append(_arc(*centre, size, 0, rng.uniform(180, 380), 24, rng))
        elif kind == 1:
            strokes.append(_stroke(centre + rng.uniform(-size, size, (4, 2)), 24, rng))
        else:
            heading = rng.uniform(0, 7) + rng.normal(0, 0.35, 24).cumsum()
            strokes.append(centre + 0.05 * np.column_stack([np.cos(heading), np.sin(heading)]).cumsum(axis=0))
    return [stroke.clip(-0.97, 0.97) for stroke in strokes]
