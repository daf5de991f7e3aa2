"""Writing a surface's pixels with numpy.

SDL fills and copies past the processor's cache. That takes several times as long, and slows whatever is
drawn on top.
"""

from collections.abc import Callable

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.theme import RGB

# Rows of packed pixels, 0xRRGGBB.
Pixels = NDArray[np.uint32]
_MASKS = (0xFF0000, 0xFF00, 0xFF, 0)
# SDL fills rows that are shorter than this in the ordinary way.
_NARROW = 16


def _is_packed(surface: pygame.Surface) -> bool:
    return surface.get_bitsize() == 32 and surface.get_masks() == _MASKS


def _view(surface: pygame.Surface, rect: pygame.Rect) -> Pixels:
    """The surface is locked for as long as the view lives."""
    return np.asarray(surface.get_view("2")).T[rect.top : rect.bottom, rect.left : rect.right]


def fill(surface: pygame.Surface, rect: pygame.Rect, colour: RGB) -> None:
    rect = rect.clip(surface.get_clip())
    if rect.w < _NARROW or rect.h < 3 or not _is_packed(surface):
        surface.fill(colour, rect)
    else:
        _view(surface, rect).fill(surface.map_rgb(colour))


def overwrite(surface: pygame.Surface, rect: pygame.Rect, write: Callable[[Pixels, int, int], None]) -> None:
    """`write` sets every pixel of the part of `rect` that is not clipped. It is told how far from the left
    and from the top of `rect` that part begins."""
    if not (part := rect.clip(surface.get_clip())):
        return
    left, top = part.x - rect.x, part.y - rect.y
    if _is_packed(surface):
        write(_view(surface, part), left, top)
    else:
        stand_in = pygame.Surface(part.size, 0, 32, _MASKS)
        write(_view(stand_in, stand_in.get_rect()), left, top)
        surface.blit(stand_in, part)


def copy_rows(rows: Pixels, repeat: int, part: Pixels, left: int, top: int) -> None:
    """Fill the `part` of a picture in which each of the `rows` comes `repeat` times."""
    for k in range(repeat):
        target, first = part[k::repeat], (top + k) // repeat
        target[:] = rows[first : first + len(target), left : left + part.shape[1]]
