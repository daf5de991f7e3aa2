"""The Playground's layout, and what ties its panels together. Free play and each challenge have one."""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from typing import get_args

import pygame

from game.files.patterns import Pattern
from game.language import _
from game.numbers import plain
from game.plane.diagnosis import diagnose
from game.playground.canvas import ERASER, Canvas
from game.playground.challenges import Control
from game.playground.inspector import Inspector
from game.playground.model import Playground
from game.playground.network_panel import NetworkPanel
from game.playground.progress_panel import progress_panel
from game.playground.run_buttons import run_buttons
from game.playground.toolbar import toolbar
from game.report import Report
from game.ui.controls import Button
from game.ui.geometry import GAP, Box
from game.ui.screen import Host
from game.ui.widget import Panel, Widget, is_shortcut
from game.views.happening import Happening

SIDE_WIDTH, BUTTON_ROW = 256, 60
_NARROWEST_MIDDLE, _WIDEST_MIDDLE = 400, 720

Part = Callable[[Box], Iterable[Widget]]


class Bench:
    def __init__(
        self,
        host: Host,
        model: Playground,
        controls: Container[str] = get_args(Control),
        report: Callable[[], Report] | None = None,
    ) -> None:
        self._host, self.model, self._controls = host, model, controls
        self.canvas = Canvas(model, editable="dots" in controls)
        self.network = NetworkPanel(self.canvas, controls)
        self.happening = Happening(report or (lambda: diagnose(model.learner, model.running)), self._occasion)

    def _occasion(self) -> Hashable:
        model = self.model
        return model.running, model.learner.disturbed_at if model.running else model.learner.version

    def settle(self) -> None:
        """After the dots were replaced: end any stroke, and hold a colour that exists."""
        self.canvas.cancel()
        if self.canvas.tool >= self.model.colours:
            self.canvas.tool = 0

    def choose_pattern(self, pattern: Pattern) -> None:
        self.model.choose_pattern(pattern)
        self.settle()

    def _clear(self) -> None:
        self.model.clear()
        self.settle()
        if self.canvas.tool == ERASER:
            self.canvas.tool = 0

    def _undo(self) -> None:
        self.model.undo()
        self.settle()

    def key(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return False
        if event.key == pygame.K_SPACE and "train" in self._controls:
            self.model.toggle()
        elif is_shortcut(event, pygame.K_z):
            self._undo()
        elif event.key == pygame.K_ESCAPE and self.network.pinned:
            self.network.pin(None)
        elif 0 <= event.key - pygame.K_1 < self.model.colours:
            self.canvas.tool = event.key - pygame.K_1
        else:
            return False
        return True

    def structure(self) -> Hashable:
        learner = self.model.learner
        inspected = self.network.pinned and (self.network.pinned, learner.network)
        return self.network.structure(), self.model.colours, learner.blown_up, inspected

    def build(self, area: Box, side_panel: Part, banner: Part | None = None) -> Iterator[Widget]:
        """`banner` fills the place of whichever row of buttons is not on offer."""
        beside = SIDE_WIDTH + 2 * GAP
        side = min(area.h - BUTTON_ROW - GAP, area.w - beside - _NARROWEST_MIDDLE)
        area = Box.around(area.centre, min(area.w, side + beside + _WIDEST_MIDDLE), min(area.h, side + 152))
        left, rest = area.cut_left(side, GAP)
        right, middle = rest.cut_right(SIDE_WIDTH, GAP)
        canvas, tools = left.cut_top(side, GAP)
        model, controls = self.model, self._controls

        yield self.canvas.at(canvas)
        if "dots" in controls:
            yield from toolbar(tools, self.canvas, self._clear, self._undo, "colours" in controls)
        elif banner:
            yield from banner(tools)
        if "train" in controls:
            buttons, middle = middle.cut_bottom(BUTTON_ROW, GAP)
            yield from run_buttons(buttons, model)
        progress, network = middle.cut_bottom(max(172, middle.h * 0.3), GAP)
        yield from self.network.build(network)
        yield from progress_panel(progress, model)
        yield Panel(right)
        card, rest = right.inset(10).cut_bottom(126, 10)
        if spot := self.network.pinned:
            yield from Inspector(
                self._host, self.canvas, spot, self.network.pin, "weights" in controls
            ).build(rest)
        else:
            yield from side_panel(rest)
        yield self.happening.at(card)
        if model.learner.blown_up:
            yield self._offer(Box.around(canvas.at(0.5, 0.9), 360, 56))

    def _offer(self, box: Box) -> Widget:
        def words() -> str:
            return _("Try smaller steps: {rate}").format(rate=plain(self.model.smaller_rate()))

        help = _("Lowers the learning rate and goes on from the last good weights.")
        take = self.model.take_smaller_steps
        return Button("smaller_steps", box, words, take, help, icon="play", selected=True, size=18)
