"""What is drawn when time is short, by a clock that only drawing moves."""

from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from game.ui import pixels
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.repaint import LONGEST_WAIT, Repainter
from game.ui.theme import Theme
from game.ui.widget import Panel, Widget


class Swatch(Widget):
    """It takes a second to draw, and shows the number of the frame as a colour."""

    def __init__(self, world, box):
        super().__init__()
        self.world, self.box = world, box

    def look(self):
        return self.world.frame

    def draw(self, paint):
        self.world.clock += 1
        paint.fill(self.box, (self.world.frame, 0, 0))


@pytest.fixture
def world():
    """A large swatch and six small ones."""
    world = SimpleNamespace(frame=0, clock=0)
    world.paint = Painter(pygame.Surface((200, 120)), 1, Theme.load())
    small = [Swatch(world, Box(110, 20 * k, 15, 15)) for k in range(6)]
    world.swatches = [Swatch(world, Box(0, 0, 100, 100)), *small]
    world.repainter = Repainter(lambda: world.clock)
    world.repainter.draw(world.swatches, world.paint)
    return world


def frame(world, budget, changes=True):
    """The seconds that it took, and how many frames old each swatch on the screen is."""
    world.frame, start = world.frame + changes, world.clock
    world.repainter.draw(world.swatches, world.paint, budget)
    shown = [world.paint.surface.get_at(swatch.box.centre).r for swatch in world.swatches]
    return world.clock - start, [world.frame - each for each in shown]


def test_with_time_to_spare_every_change_shows_at_once(world):
    frame(world, 7)
    assert [frame(world, 7) for _ in range(5)] == [(7, [0] * 7)] * 5


def test_what_changes_in_every_second_frame_shares_the_two_and_loses_no_change(world):
    frame(world, 7)
    frame(world, 7, changes=False)
    frames = [frame(world, 7, changes=turn % 2 == 0) for turn in range(20)]
    assert {seconds for seconds, _ages in frames} == {3, 4}
    assert all(ages == [0] * 7 for _seconds, ages in frames[1::2])


def test_short_of_time_the_largest_shows_at_once_and_the_others_take_even_turns(world):
    frames = [frame(world, 1) for _ in range(60)]
    assert all(ages[0] == 0 and max(ages) <= LONGEST_WAIT for _seconds, ages in frames)
    assert {seconds for seconds, _ages in frames[30:]} == {3}


def test_short_of_time_pictures_of_one_size_all_move_alike(world):
    world.swatches = world.swatches[1:4]
    world.repainter.forget()
    frames = [frame(world, 0) for _ in range(40)][10:]
    assert {seconds for seconds, _ages in frames} == {1}
    assert np.mean([ages for _seconds, ages in frames], axis=0).tolist() == [1, 1, 1]


def test_what_is_held_never_waits(world):
    world.swatches[4].held = True
    assert [frame(world, 0)[1][4] for _ in range(6)] == [0] * 6


def test_what_waited_is_drawn_once_the_changes_stop(world):
    frame(world, 7)
    assert any(frame(world, 0)[1])
    ages = [frame(world, 0, changes=False)[1] for _ in range(LONGEST_WAIT)]
    assert not any(ages[-1])


def test_a_widget_that_moves_while_it_waits_leaves_nothing_behind(world):
    panel = Panel(radius=8).at(Box(105, 0, 95, 120))
    widgets, repainter = [panel, *world.swatches], Repainter(lambda: world.clock)
    for world.frame in range(20):
        for swatch in world.swatches[1:]:
            swatch.box = swatch.box.moved(3.7, 0)
        repainter.draw(widgets, world.paint, 0)
    repainter.draw(widgets, world.paint)
    mended = pygame.surfarray.array3d(world.paint.surface)
    Repainter().draw(widgets, world.paint)
    assert np.array_equal(mended, pygame.surfarray.array3d(world.paint.surface))


@pytest.mark.parametrize("form", [(0, 32), (0, 24), (pygame.SRCALPHA, 32)])
def test_writing_pixels_gives_what_pygame_draws_in_any_format(form):
    rows = np.random.default_rng(0).integers(0, 2**24, (10, 40), np.uint32)
    rect, clip = pygame.Rect(-3, 4, 40, 30), pygame.Rect(2, 8, 50, 19)
    ours, theirs = (pygame.Surface((60, 40), *form) for _ in range(2))
    for surface in (ours, theirs):
        surface.set_clip(clip)
    pixels.fill(ours, pygame.Rect(20, 0, 50, 20), (9, 99, 199))
    theirs.fill((9, 99, 199), (20, 0, 50, 20))
    pixels.overwrite(ours, rect, lambda *part: pixels.copy_rows(rows, 3, *part))
    colours = rows.repeat(3, axis=0).T[..., None] >> np.array([16, 8, 0]) & 255
    theirs.blit(pygame.surfarray.make_surface(colours), rect)
    assert pygame.image.tobytes(ours, "RGBA") == pygame.image.tobytes(theirs, "RGBA")
