"""Digits as strokes on a square from 0 to 1, in simulated handwriting."""

import numpy as np


def arc(x, y, across, down, start, end):
    angles = np.radians(np.linspace(start, end, 12))
    return list(zip(x + across * np.cos(angles), y - down * np.sin(angles), strict=True))


STYLES = [
    [[arc(0.5, 0.5, 0.3, 0.5, 90, 460)]],
    [[[(0.5, 0), (0.5, 1)]], [[(0.25, 0.3), (0.55, 0), (0.55, 1)]]],
    [[[*arc(0.5, 0.25, 0.28, 0.25, 160, -30), (0.2, 1), (0.85, 1)]]],
    [[arc(0.45, 0.24, 0.28, 0.24, 150, -90) + arc(0.45, 0.74, 0.32, 0.26, 90, -150)]],
    [
        [[(0.6, 0), (0.15, 0.68), (0.85, 0.68)], [(0.62, 0.05), (0.62, 1)]],
        [[(0.3, 0), (0.2, 0.58), (0.85, 0.58)], [(0.68, 0.1), (0.65, 1)]],
    ],
    [[[(0.8, 0), (0.28, 0), (0.24, 0.45), *arc(0.47, 0.7, 0.31, 0.3, 120, -150)]]],
    [[[(0.68, 0), (0.4, 0.18), *arc(0.5, 0.73, 0.28, 0.27, 160, 540)]]],
    [[[(0.2, 0), (0.8, 0), (0.4, 1)]], [[(0.2, 0), (0.8, 0), (0.4, 1)], [(0.3, 0.52), (0.85, 0.52)]]],
    [[arc(0.5, 0.24, 0.24, 0.24, -90, 270) + arc(0.5, 0.74, 0.28, 0.26, 90, -270)]],
    [
        [[*arc(0.5, 0.26, 0.27, 0.26, 0, 360), (0.72, 1)]],
        [arc(0.5, 0.26, 0.27, 0.26, 0, 360) + arc(0.48, 0.65, 0.3, 0.35, 0, -140)],
    ],
]


def written(digit, rng):
    """At a random size, place and slant, with a shaky hand."""
    strokes = STYLES[digit][rng.integers(len(STYLES[digit]))]
    size = rng.uniform(0.5, 0.8)
    shape = size * np.array([[rng.uniform(0.75, 1.2), rng.normal(0, 0.05)], [rng.normal(-0.04, 0.08), 1]])
    middle = rng.uniform(0.43, 0.57, 2)
    return [
        (np.array(stroke) - 0.5 + rng.normal(0, 0.015, (len(stroke), 2))) @ shape + middle
        for stroke in strokes
    ]
