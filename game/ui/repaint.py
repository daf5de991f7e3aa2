"""Drawing only what changed since the last frame."""

from collections.abc import Hashable, Sequence

import pygame

from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.widget import Widget


class Repainter:
    def __init__(self) -> None:
        self._shown: dict[Widget, tuple[Box, Hashable]] = {}

    def forget(self) -> None:
        """Draw everything next time."""
        self._shown = {}

    def draw(self, widgets: Sequence[Widget], paint: Painter) -> bool:
        """Bring the surface up to date with `widgets`, back to front. True if anything was drawn."""
        before, self._shown = self._shown, {widget: (widget.box, widget.look()) for widget in widgets}
        if before == self._shown:
            return False
        surface = paint.surface
        stale = self._stale(before, paint) if before else [surface.get_rect()]
        rects = [paint.rect(widget.box) for widget in widgets]
        for area in stale:
            surface.set_clip(area)
            touching = area.collidelistall(rects)
            covering = [index for index in touching if widgets[index].opaque and rects[index].contains(area)]
            if not covering:
                surface.fill(paint.theme["background"])
            for index in touching[touching.index(covering[-1]) if covering else 0 :]:
                surface.set_clip(area.clip(rects[index]))
                widgets[index].draw(paint)
        surface.set_clip(None)
        return bool(stale)

    def _stale(self, before: dict[Widget, tuple[Box, Hashable]], paint: Painter) -> list[pygame.Rect]:
        """The changed areas, with those that overlap joined so that nothing is drawn twice."""
        areas: list[pygame.Rect] = []
        for widget, shown in self._shown.items():
            if before[widget] == shown:
                continue
            for rect in filter(None, (paint.rect(before[widget][0]), paint.rect(shown[0]))):
                while (index := rect.collidelist(areas)) >= 0:
                    rect = rect.union(areas.pop(index))
                areas.append(rect)
        return areas
