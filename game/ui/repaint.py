"""Drawing only what changed since the last frame and, when time is short, only what matters most."""

import math
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import pygame

from game.ui import pixels
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.widget import Panel, Widget

# A change is on screen at most this many frames late.
LONGEST_WAIT = 2
_FRAMES_REMEMBERED, _CLEARLY_LARGER = 6, 1.2


@dataclass(slots=True)
class _Patch:
    """An area that is out of date, and the widgets in it that have changed."""

    rect: pygame.Rect
    widgets: list[Widget]


def _area(patch: _Patch) -> int:
    return patch.rect.w * patch.rect.h


class Repainter:
    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock, self._share = clock, 0.0
        self.forget()

    def forget(self) -> None:
        """Draw everything next time."""
        self._shown: dict[Widget, tuple[Box, Hashable]] = {}
        self._rects: dict[Widget, pygame.Rect] = {}
        # Frames for which each change has waited, and the seconds that each widget's patch last took.
        self.waiting: dict[Widget, int] = {}
        self._costs: dict[Widget, float] = {}
        # The widgets that the last frame changed, and what all were like then.
        self._changed: set[Widget] = set()
        self._last: dict[Widget, tuple[Box, Hashable]] = {}

    def draw(
        self, widgets: Sequence[Widget], paint: Painter, budget: float = math.inf, used: Widget | None = None
    ) -> list[pygame.Rect]:
        """Bring the surface up to date with `widgets`, back to front. Returns the areas that were drawn.

        Where that would take more than `budget` seconds, a change that is clearly the largest, what is held
        and the `used` widget are drawn, and the others take turns over the next frames. What changes in every
        second frame at most loses nothing by waiting for one, so past half the budget it shares the two.
        """
        start = self._clock()
        present = {widget: (widget.box, widget.look()) for widget in widgets}
        if not self._shown:
            self._shown, self._rects = present, {widget: paint.rect(widget.box) for widget in widgets}
            self._paint(paint.surface.get_rect(), paint)
            return [paint.surface.get_rect()]
        patches, waited, self.waiting = self._stale(present, paint), self.waiting, {}
        stale = (widget for patch in patches for widget in patch.widgets)
        moving, self._changed = (
            self._changed,
            {each for each in stale if self._last.get(each) != present[each]},
        )
        self._last = present
        if not patches:
            return []

        def wait(patch: _Patch) -> int:
            return max(waited.get(widget, 0) for widget in patch.widgets)

        def cost(patch: _Patch) -> float:
            return sum(self._costs.get(widget, 0) for widget in patch.widgets)

        *lesser, largest = sorted(patches, key=_area)
        # Pictures that are compared side by side all move alike.
        main = None if lesser and _area(largest) < _CLEARLY_LARGER * _area(lesser[-1]) else largest

        def is_due(patch: _Patch) -> bool:
            is_used = any(widget.held or widget is used for widget in patch.widgets)
            return patch is main or is_used or wait(patch) >= LONGEST_WAIT

        # Every frame does its share, or all that had waited would fall due together.
        total, always = sum(map(cost, patches)), cost(main) if main else 0
        share = always + (total - always) / (LONGEST_WAIT + 1)
        self._share += (share - self._share) / _FRAMES_REMEMBERED
        now = self._clock()
        budget -= now - start
        allowed = max(budget, self._share)
        in_turn = sorted(patches, key=lambda patch: (not is_due(patch), -wait(patch), -cost(patch)))
        drawn = []
        for patch in in_turn:
            limit = min(allowed, max(budget, total) / 2) if moving.isdisjoint(patch.widgets) else allowed
            if patch is in_turn[0] or is_due(patch) or self._clock() + cost(patch) / 2 < now + limit:
                self._mend(patch, present, paint)
                drawn.append(patch.rect.clip(paint.surface.get_rect()))
            else:
                self.waiting.update(dict.fromkeys(patch.widgets, wait(patch) + 1))
        return drawn

    def _stale(self, present: dict[Widget, tuple[Box, Hashable]], paint: Painter) -> list[_Patch]:
        """Areas that overlap are joined, so that nothing is drawn twice and each can wait by itself."""
        patches: list[_Patch] = []
        for widget, shown in present.items():
            if (before := self._shown[widget]) == shown:
                continue
            boxes = [widget.changed_since(before[1])] if before[0] == shown[0] else [before[0], shown[0]]
            rects = [rect for rect in map(paint.rect, boxes) if rect]
            if not rects:
                self._shown[widget] = shown
                continue
            patch = _Patch(rects[0].union(rects[-1]), [widget])
            while (index := patch.rect.collidelist(patches)) >= 0:
                other = patches.pop(index)
                patch = _Patch(patch.rect.union(other.rect), patch.widgets + other.widgets)
            patches.append(patch)
        return patches

    def _mend(self, patch: _Patch, present: dict[Widget, tuple[Box, Hashable]], paint: Painter) -> None:
        start = self._clock()
        self._rects.update((widget, paint.rect(widget.box)) for widget in patch.widgets)
        self._paint(patch.rect, paint)
        each = (self._clock() - start) / len(patch.widgets)
        for widget in patch.widgets:
            self._shown[widget] = present[widget]
            # One slow turn is more likely another program's doing than the widget's.
            self._costs[widget] = min(each, 1.5 * self._costs.get(widget, each))

    def _paint(self, area: pygame.Rect, paint: Painter) -> None:
        surface = paint.surface
        touching = area.collidedictall(self._rects, True)
        covering = [k for k, (widget, rect) in enumerate(touching) if widget.covers(rect, area, paint)]
        if not covering:
            pixels.fill(surface, area, paint.theme["background"])
        drawn = touching[covering[-1] if covering else 0 :]
        solid = drawn[1][0].solid() if len(drawn) > 1 and isinstance(drawn[0][0], Panel) else None
        try:
            for index, (widget, rect) in enumerate(drawn):
                part = area.clip(rect)
                for clip in _around(paint.rect(solid), part) if solid and not index else [part]:
                    surface.set_clip(clip)
                    widget.draw(paint)
        finally:
            surface.set_clip(None)


def _around(hole: pygame.Rect, area: pygame.Rect) -> list[pygame.Rect]:
    """What is left of the `area`, in strips."""
    if not (hole := hole.clip(area)):
        return [area]
    strips = (
        (area.left, area.top, area.w, hole.top - area.top),
        (area.left, hole.bottom, area.w, area.bottom - hole.bottom),
        (area.left, hole.top, hole.left - area.left, hole.h),
        (hole.right, hole.top, area.right - hole.right, hole.h),
    )
    return [rect for rect in map(pygame.Rect, strips) if rect]
