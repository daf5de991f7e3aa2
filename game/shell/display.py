"""Handing only the pixels that changed to the display, which `pygame.Window` has no call for."""

import ctypes
import sys
from collections.abc import Sequence
from functools import cache

import pygame


@cache
def _sdl() -> ctypes.CDLL:
    """The copy that pygame has loaded. Windows knows it by name, and Linux through a module that links it."""
    sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.window.__file__)
    sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
    return sdl


def update_window(window: pygame.Window, rects: Sequence[pygame.Rect]) -> None:
    """The `rects` lie within the window's surface."""
    if sys.platform in ("linux", "win32"):
        handle = ctypes.c_void_p(_sdl().SDL_GetWindowFromID(window.id))
        numbers = (ctypes.c_int * (4 * len(rects)))(*(number for rect in rects for number in rect))
        _sdl().SDL_UpdateWindowSurfaceRects(handle, numbers, len(rects))
    else:
        window.flip()
