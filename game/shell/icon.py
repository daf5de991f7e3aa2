"""The picture of the window and of the built app."""

import pygame

from game.shell.bar import draw_logo
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.theme import Theme


def app_icon(pixels: int) -> pygame.Surface:
    icon = pygame.Surface((pixels, pixels), pygame.SRCALPHA)
    paint = Painter(icon, pixels / 32, Theme.load())
    paint.rounded(Box(1, 1, 30, 30), "panel", 7)
    draw_logo(paint, Box(6, 6, 20, 20))
    return icon
