"""Giving memory back between visitors, so that the last hour of the day needs no more than the first."""

import ctypes
import gc
import sys

from game.ui import sprites, text


def release_memory() -> None:
    # Kept pictures also hold the last visitor's words and numbers.
    for kept in (text.width, text.line, text.shortened, text.wrapped, sprites.disc, sprites.small_rounded):
        kept.cache_clear()
    gc.collect()
    # glibc holds on to freed pages in the middle of its heap until it is asked.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
