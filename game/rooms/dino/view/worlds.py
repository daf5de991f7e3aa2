"""Choosing a world by its picture."""

from collections.abc import Callable
from functools import lru_cache, partial

import pygame

from game.common.view.play import Tile
from game.rooms.dino.model.trainer import DinoTrainer
from game.rooms.dino.model.worlds import WORLDS, World
from game.rooms.dino.view.art.panorama import Panorama
from game.text.language import N_, _
from game.ui import sprites
from game.ui.controls import Button
from game.ui.dialogs import Dialog
from game.ui.geometry import Box, Point
from game.ui.layout import Node, Row
from game.ui.painter import Painter
from game.ui.screen import Host

_HELP = N_("Takes the dino to another world. It keeps what it knows.")


@lru_cache(maxsize=16)
def _thumbnail(world: str, size: tuple[int, int]) -> pygame.Surface:
    picture = pygame.Surface(size, pygame.SRCALPHA)
    picture.blit(Panorama(world, size, round(size[1] * 0.86), size[1] / 300).picture())
    corners = sprites.small_rounded(size, (255, 255, 255), max(size[1] // 8, 1), 0, 1)
    picture.blit(corners, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def thumbnail(world: str) -> Callable[[Painter, Box], None]:
    def draw(paint: Painter, box: Box) -> None:
        rect = paint.rect(box)
        paint.surface.blit(_thumbnail(world, rect.size), rect)

    return draw


def world_tile(host: Host, model: DinoTrainer) -> Node:
    world = model.dino.world
    return Tile(host, "world", thumbnail(world.name), _(world.title), partial(_ask, host, model), _(_HELP))


def world_button(host: Host, model: DinoTrainer) -> Node:
    def icon(paint: Painter, centre: Point) -> None:
        thumbnail(model.settings.world)(paint, Box.around(centre, 24))

    return Button("world", _(model.dino.world.title), partial(_ask, host, model), _(_HELP), icon=icon)


def _ask(host: Host, model: DinoTrainer) -> None:
    host.show_dialog(WorldDialog(host, model))


class WorldDialog(Dialog):
    def __init__(self, host: Host, model: DinoTrainer) -> None:
        super().__init__(host, lambda: _("Where shall it run?"), (820, 250))
        self._model = model

    def _go(self, world: World) -> None:
        self.close()
        self._model.travel(world.name)

    def contents(self) -> Node:
        def tile(world: World) -> Node:
            name, go, is_here = (
                f"world.{world.name}",
                partial(self._go, world),
                world is self._model.dino.world,
            )
            picture = thumbnail(world.name)
            return Tile(
                self.host, name, picture, _(world.title), go, _(world.help), selected=is_here, framed=True
            )

        return Row(*map(tile, WORLDS.values()))
