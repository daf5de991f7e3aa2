"""The Playground's layout, and what ties its panels together. Free play and each challenge have one."""

from collections.abc import Callable, Container, Hashable
from typing import get_args

import pygame

from game.common.model.plane.diagnosis import diagnose
from game.common.model.report import Report
from game.common.view.confetti import Confetti
from game.common.view.run_bar import run_key
from game.common.view.status import StatusCard
from game.rooms.playground.model.challenges import Control
from game.rooms.playground.model.playground import Playground
from game.rooms.playground.view.canvas import Canvas
from game.rooms.playground.view.controls import toolbar, training_bar
from game.rooms.playground.view.inspector import Inspector
from game.rooms.playground.view.network_panel import NetworkPanel
from game.rooms.playground.view.progress_panel import loss_chart, readouts
from game.text.language import _
from game.text.numbers import plain
from game.ui.controls import Button
from game.ui.geometry import BUTTON_ROW, GAP, Box
from game.ui.layout import Column, Grid, Node, Overlay, Row
from game.ui.screen import Host
from game.ui.widget import card

SIDE_WIDTH = 256
_NARROWEST_MIDDLE, _WIDEST_MIDDLE = 400, 720


class Dashboard:
    def __init__(
        self,
        host: Host,
        model: Playground,
        controls: Container[str] = get_args(Control),
        report: Callable[[], Report] | None = None,
    ) -> None:
        self._host, self.model, self._controls = host, model, controls
        self.canvas = Canvas(model, editable="dots" in controls)
        self.confetti = Confetti(model.seed)
        self.network = NetworkPanel(self.canvas, controls)
        self.status = StatusCard(report or (lambda: diagnose(model.learner, model.running)), self._occasion)

    def _occasion(self) -> Hashable:
        model = self.model
        return model.running, model.learner.disturbed_at if model.running else model.learner.version

    def key(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return False
        if run_key(event, self.model if "train" in self._controls else None, self.model.undo):
            return True
        if event.key == pygame.K_ESCAPE and self.network.pinned:
            self.network.pin(None)
        elif 0 <= event.key - pygame.K_1 < self.model.colours:
            self.model.pick(event.key - pygame.K_1)
        else:
            return False
        return True

    def structure(self) -> Hashable:
        learner = self.model.learner
        inspected = self.network.pinned and (self.network.pinned, learner.network)
        return self.network.structure(), self.model.colours, learner.blown_up, inspected

    def layout(self, area: Box, side_panel: Node, banner: Node | None = None) -> Node:
        """`banner` takes the place of the drawing tools, where those are not on offer."""
        model, controls, beside = self.model, self._controls, SIDE_WIDTH + 2 * GAP
        side = min(area.h - BUTTON_ROW - GAP, area.w - beside - _NARROWEST_MIDDLE)
        height = min(area.h, side + 152)
        tools = toolbar(model, "colours" in controls, height - side - GAP >= 104)
        picture = Overlay(self.canvas, self.confetti, self._rescue() if model.learner.blown_up else None)
        left = Column(
            picture.fitted(Box.square).tall(side), tools if "dots" in controls else banner, gap=GAP
        ).wide(side)
        if spot := self.network.pinned:
            side_panel = Inspector(
                self._host, self.canvas, spot, self.network.pin, "weights" in controls
            ).layout()
        network, chart, (*small, accuracy) = self.network.layout(), loss_chart(model), readouts(model)
        bar = training_bar(model).first() if "train" in controls else None
        numbers = Row(*small, accuracy.share(1.6), gap=6).tall(46)
        progress = card(Column(numbers, chart, gap=5), 16, 9).tall(max(172, (height - 72 * bool(bar)) * 0.3))
        middle = Column(
            network, progress.only_with(self.network.graph, otherwise=progress.share()), bar, gap=GAP
        )
        right = card(Column(side_panel, self.status.tall(126), gap=10))
        # With neither picture, the numbers and the words take the middle.
        numbers = card(Grid([*small, accuracy], 2, 16), 24, 20).tall(220)
        words = Column(network, numbers, self.status, bar, gap=GAP)
        lean = Row(left, words, card(side_panel).wide(SIDE_WIDTH + 64), gap=GAP)
        usual = Row(left, middle, right.wide(SIDE_WIDTH), gap=GAP)
        whole = usual.only_with(self.network.graph, chart, otherwise=lean)
        return Overlay(whole).at_most(side + beside + _WIDEST_MIDDLE, height)

    def _rescue(self) -> Node:
        def words() -> str:
            return _("Try smaller steps: {rate}").format(rate=plain(self.model.smaller_rate()))

        help = _("Lowers the learning rate and goes on from the last good weights.")
        button = Button(
            "smaller_steps", words, self.model.take_smaller_steps, help, icon="play", selected=True, size=18
        )
        return button.fitted(lambda box: Box.around(box.at(0.5, 0.9), 360, 56))
