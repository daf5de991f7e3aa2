"""Children who cannot read, for tests and benchmarks. They use only taps, and what is on the screen."""

import math

import numpy as np
import pygame

from game.common.view.heatmap import to_screen
from tests.drawings import line_drawing

REACTION = 0.6
PAINTS = ("black", "blue", "red", "yellow", "green", "purple")


def follow_the_hand(park, is_done, limit):
    """Tap wherever the hand points, a moment after it comes. Returns the seconds until it `is_done`."""
    seconds = 0.0
    while not is_done():
        assert seconds < limit, f"not done after {limit} s"
        tip = park.widget("hand").tip if park.has("hand") else None
        park.wait(pause := REACTION if tip else 0.2)
        seconds += pause
        if tip and park.has("hand") and (tip := park.widget("hand").tip):
            park.touch(tip)
    return seconds


def shows_its_own_dots(park):
    """Whether there are dots of two colours, and the land beside each has its colour on the screen."""
    if park.app.current != "playground" or not park.room.free.model.learner.is_solved:
        return False
    dots, box = park.room.free.model.dots, park.widget("canvas").box
    for place, label in zip(dots.places.tolist(), dots.labels, strict=True):
        x, y = to_screen(box, place)
        around = [park.colour_at((x + 24 * math.cos(turn), y + 24 * math.sin(turn))) for turn in range(6)]
        red, _green, blue = np.median(around, axis=0)
        # Gold land is warm and blue land is cold. Bare paper is neither.
        if (red - blue) * (1, -1)[label] < 40:
            return False
    return len(dots.present) == 2


def paint_a_drawing(park, seed):
    rng, box = np.random.default_rng(seed), park.widget("easel").box
    for stroke in line_drawing(rng):
        park.touch(f"colour.{rng.choice(PAINTS)}")
        park.drag(*(to_screen(box, place) for place in stroke.tolist()))


def decibels_on_screen(park):
    """The peak signal-to-noise ratio between the two pictures, as the screen shows them."""
    paint, surface = park.app.stage.paint, park.surface
    painted, copied = (
        pygame.surfarray.array3d(surface.subsurface(paint.rect(park.widget(name).box))).astype(float)
        for name in ("easel", "copy")
    )
    width, height = np.minimum(painted.shape, copied.shape)[:2]
    return 10 * np.log10(255**2 / np.square(painted[:width, :height] - copied[:width, :height]).mean())
