"""The Maths tab: one real learning step, in plain words and then in full."""

from collections.abc import Hashable
from functools import partial

import numpy as np

from game.common.model.settings import Setting, one_of
from game.common.view.controls import choice
from game.common.view.network_graph import GraphScene, NetworkGraph
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.learning_step import LearningStep
from game.rooms.lab.model.one_page import fits_on_a_page, one_page
from game.rooms.lab.model.run import Run
from game.rooms.lab.model.step_working import plain_words, step_working
from game.rooms.lab.model.working import Calculation
from game.rooms.lab.view.calculation import CalculationView
from game.rooms.lab.view.tab import Tab, message, picture, with_tools
from game.text.language import N_, _
from game.ui.controls import Button
from game.ui.geometry import Box
from game.ui.layout import Column, Fitted, Node, Row, Space
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Label

_DEPTH = one_of(
    "maths.depth",
    words=(N_("Plain words"), N_("What the correction is doing.")),
    detail=(N_("Full detail"), N_("Every sum, gradient and weight.")),
)


def _draw_page(step: LearningStep, paint: Painter, box: Box) -> None:
    page = one_page(step)
    pitch = min(box.h / len(page), 30)
    size = min(pitch * 0.68, 17)
    for index, line in enumerate(page):
        row = Box(box.x, box.y + index * pitch, box.w, pitch)
        label, first, second = row.inset(8, 0).columns([1, 1.75, 1.35], 10)
        if line.is_heading:
            paint.rounded(row.inset(0, 0.5), "control", 6)
        paint.clipped_text(line.label, label, size, "text" if line.is_heading else "quiet", line.is_heading)
        paint.clipped_text(line.first, first, size, "error" if line.is_heading else "text")
        paint.clipped_text(line.second, second, size, "error" if line.is_heading else "text")


class MathsTab(Tab):
    def __init__(self, host: Host, lab: Lab) -> None:
        super().__init__(host, lab)
        self.depth = "words"
        self.calculation = CalculationView("maths.sheet", lambda: lab.step, self._working)

    def _working(self) -> Calculation:
        return step_working(self.lab.step) if self.lab.step else Calculation([])

    def structure(self) -> Hashable:
        return self.lab.step, self.depth

    @property
    def setting(self) -> Setting:
        return _DEPTH.on(self, "depth")

    def show(self, run: Run) -> Node:
        help = _("Really trains the network on this one row, and shows every number on the way.")
        label = _("Compute one learning step")
        compute = Button("maths.step", label, self.lab.learn_one_row, help, icon="step")
        words = _(
            "Choose a row and compute one learning step. You will see how every weight changes, and why."
        )
        if not fits_on_a_page(run.settings, run.network):
            words += " " + _("For a step that is easy to check by hand, use the preset “One step on paper”.")
        main = message(words)
        depths: Node = Space()
        jumps: Node = Space()
        if step := self.lab.step:
            main = self._story(step) if self.depth == "words" else self._in_full(step)
            depths = choice(self.setting)
        if main is self.calculation:
            up = Button(
                "maths.up", "", partial(self.calculation.jump, -1), _("The heading before."), icon="up"
            )
            down = Button(
                "maths.down", "", partial(self.calculation.jump, 1), _("The next heading."), icon="down"
            )
            jumps = Row(up, down, gap=4)
        return with_tools(main, self.row_chooser(run).share(2), compute.share(2.7), depths.share(2.7), jumps)

    def _in_full(self, step: LearningStep) -> Node:
        if not fits_on_a_page(step.settings, step.pipeline.network):
            return self.calculation
        return picture(
            "maths.page", lambda: step, partial(_draw_page, step), _("One learning step, on one page.")
        )

    def _story(self, step: LearningStep) -> Node:
        number = self.lab.table.lines[step.table_row]
        top = Label(_("One step on row {number}").format(number=number), 14, "quiet")
        paragraphs = [
            Column(Label(title, 16, "accent", bold=True).tall(22), Label(words, 15, wrap=True), gap=0)
            for title, words in plain_words(step)
        ]
        changes = step.pipeline.network.copy()
        changes.parameters[:] = 2 * step.change / (np.abs(step.change).max() or 1)
        legend = _("The change of each weight: solid green went up, dashed red went down.")
        graph = NetworkGraph("maths.changes", lambda: GraphScene(changes, step), legend, largest=26)
        side = Column(graph, Label(legend, 13, "quiet", align="centre", wrap=True).tall(40), gap=4)
        story = Fitted(lambda _box: Column(top.tall(20), *paragraphs, gap=6))
        return Row(story.share(1.3), side, gap=24).inset(8, 4)
