"""Handing only the pixels that changed to the display, which `pygame.Window` has no call for."""

import ctypes
import sys
from collections.abc import Sequence
from functools import cache

import pygame


@cache
def _sdl() -> ctypes.CDLL:
    """The copy that pygame has loaded. The built app holds a second one, which knows of no window."""
    handle = None
    if sys.platform == "win32":
        find = ctypes.WinDLL("kernel32").GetModuleHandleW
        find.restype = ctypes.c_void_p
        handle = find("SDL2.dll")
    # Linux finds its functions through a module that links it.
    sdl = ctypes.CDLL(pygame.window.__file__, handle=handle)
    sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
    return sdl


def update_areas(window: pygame.Window, rects: Sequence[pygame.Rect]) -> bool:
    """The `rects` lie within the window's surface. False if they were not handed over."""
    if sys.platform not in ("linux", "win32"):
        return False
    handle = ctypes.c_void_p(_sdl().SDL_GetWindowFromID(window.id))
    numbers = (ctypes.c_int * (4 * len(rects)))(*(number for rect in rects for number in rect))
    return bool(_sdl().SDL_UpdateWindowSurfaceRects(handle, numbers, len(rects)) == 0)
