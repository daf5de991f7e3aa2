"""The Playground's layout, and what ties its panels together."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

import pygame

from game.files.patterns import Pattern, shipped_patterns
from game.language import _
from game.numbers import plain
from game.playground.canvas import ERASER, Canvas
from game.playground.diagnosis import diagnose
from game.playground.inspector import Inspector
from game.playground.knobs import Knobs
from game.playground.model import Playground
from game.playground.network_panel import NetworkPanel
from game.playground.progress_panel import progress_panel
from game.playground.toolbar import toolbar
from game.scheduler import Job
from game.ui.controls import Button, RunButton
from game.ui.geometry import GAP, Box
from game.ui.screen import Host, Room
from game.ui.widget import Panel, Widget
from game.views.happening import Happening

_SIDE_WIDTH, _NARROWEST_MIDDLE, _WIDEST_MIDDLE, _BUTTON_ROW = 256, 400, 720, 60


class PlaygroundRoom(Room):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.model = model = Playground(host.seed)
        self.canvas = Canvas(model)
        self.network = NetworkPanel(self.canvas)
        self.knobs = Knobs(self.canvas, self._choose_pattern)
        self.happening = Happening(lambda: diagnose(model.learner, model.running), self._occasion)
        self._watch = Job(self._celebrate)
        self._celebrated: Hashable = None
        if problems := shipped_patterns().problems:
            host.notify(problems[0])

    def jobs(self) -> Sequence[Job]:
        return self.model.job, self._watch

    def open(self, preset_or_file: str) -> None:
        self._choose_pattern(shipped_patterns().find(preset_or_file))

    def start(self) -> None:
        self.model.start()

    def _occasion(self) -> Hashable:
        model, learner = self.model, self.model.learner
        return model.running, learner.disturbed_at if model.running else learner.version

    def _celebrate(self) -> None:
        """Once for each time that training puts the last dot right."""
        learner = self.model.learner
        task = (learner.network, learner.dots)
        if self.happening.shown.kind == "solved" and learner.had_mistakes and task != self._celebrated:
            self._celebrated = task
            self.canvas.confetti.throw()

    def _choose_pattern(self, pattern: Pattern) -> None:
        self.model.choose_pattern(pattern)
        self.canvas.cancel()
        if self.canvas.tool >= self.model.colours:
            self.canvas.tool = 0

    def _clear(self) -> None:
        self.canvas.cancel()
        self.model.clear()
        if self.canvas.tool == ERASER:
            self.canvas.tool = 0

    def _undo(self) -> None:
        self.canvas.cancel()
        self.model.undo()

    def key(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return False
        if event.key == pygame.K_SPACE:
            self.model.toggle()
        elif event.key == pygame.K_z and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            self._undo()
        elif event.key == pygame.K_ESCAPE and self.network.pinned:
            self.network.pin(None)
        elif event.key == pygame.K_ESCAPE:
            self.knobs.turn_to(None)
        elif 0 <= event.key - pygame.K_1 < self.model.colours:
            self.canvas.tool = event.key - pygame.K_1
        else:
            return False
        return True

    def structure(self) -> Hashable:
        model, learner = self.model, self.model.learner
        inspected = self.network.pinned and (self.network.pinned, learner.network)
        page = self.knobs.page, model.tuning.penalty == "none"
        return self.network.structure(), model.colours, learner.blown_up, inspected, page

    def build(self, area: Box) -> Iterator[Widget]:
        beside = _SIDE_WIDTH + 2 * GAP
        side = min(area.h - _BUTTON_ROW - GAP, area.w - beside - _NARROWEST_MIDDLE)
        area = Box.around(area.centre, min(area.w, side + beside + _WIDEST_MIDDLE), min(area.h, side + 152))
        left, rest = area.cut_left(side, GAP)
        right, middle = rest.cut_right(_SIDE_WIDTH, GAP)
        canvas, tools = left.cut_top(side, GAP)
        buttons, middle = middle.cut_bottom(_BUTTON_ROW, GAP)
        progress, network = middle.cut_bottom(max(172, middle.h * 0.3), GAP)

        yield self.canvas.at(canvas)
        yield from toolbar(tools, self.canvas, self._clear, self._undo)
        yield from self._run_buttons(buttons)
        yield from self.network.build(network)
        yield from progress_panel(progress, self.model)
        yield from self._side_panel(right)
        if self.model.learner.blown_up:
            yield self._offer(Box.around(canvas.at(0.5, 0.9), 340, 56))

    def _run_buttons(self, box: Box) -> Iterator[Widget]:
        model = self.model
        run, step, same, new = box.columns([2.1, 0.85, 1, 1.25])
        help = _("Starts and pauses learning (Space). You can go on placing dots while it learns.")
        yield RunButton("train", run, (_("Train"), _("Pause")), lambda: model.running, model.toggle, help)
        yield Button("step", step, _("Step"), model.step, _("Changes the weights just once."), icon="step")
        help = _("Starts again from the same starting weights, for a fair comparison.")
        yield Button("restart", same, _("Restart"), partial(model.restart, False), help, icon="restart")
        help = _("Starts again from new random weights. Each start ends up a little different.")
        yield Button("new_weights", new, _("New weights"), partial(model.restart, True), help, icon="dice")

    def _side_panel(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        card, rest = box.inset(10).cut_bottom(126, 10)
        if spot := self.network.pinned:
            yield from Inspector(self.host, self.canvas, spot, self.network.pin).build(rest)
        else:
            yield from self.knobs.build(rest)
        yield self.happening.at(card)

    def _offer(self, box: Box) -> Widget:
        words = _("Try smaller steps: {rate}").format(rate=plain(self.model.smaller_rate()))
        help = _("Lowers the learning rate and goes on from the last good weights.")
        return Button(
            "smaller_steps",
            box,
            words,
            self.model.take_smaller_steps,
            help,
            icon="play",
            selected=True,
            size=18,
        )
