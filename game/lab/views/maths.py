"""The Maths tab: one real learning step, in plain words and then in full."""

from collections.abc import Hashable, Iterator
from functools import partial

import numpy as np

from game.lab.learning_step import LearningStep
from game.lab.model import Lab
from game.lab.run import Run
from game.lab.step_working import plain_words, step_working
from game.lab.views.sheet import Sheet
from game.lab.views.view import View, message
from game.lab.working import Working
from game.language import _
from game.ui.controls import Button, choice
from game.ui.geometry import FINGER, Box
from game.ui.screen import Host
from game.ui.widget import Label, Widget
from game.views.network_graph import GraphScene, NetworkGraph


class MathsView(View):
    def __init__(self, host: Host, lab: Lab) -> None:
        super().__init__(host, lab)
        self.depth = "words"
        self.sheet = Sheet(
            "maths.sheet", lambda: lab.step, lambda: step_working(lab.step) if lab.step else Working([])
        )

    def structure(self) -> Hashable:
        return self.lab.step, self.depth

    def show(self, box: Box, run: Run) -> Iterator[Widget]:
        tools, rest = box.cut_bottom(FINGER, 8)
        rows, compute, depths, jumps = tools.columns([200, 270, 270, 100], 12)
        yield from self.row_chooser(rows, run)
        help = _("Really trains the network on this one row, and shows every number on the way.")
        yield Button(
            "maths.step", compute, _("Compute one learning step"), self.lab.learn_one_row, help, icon="step"
        )
        if not (step := self.lab.step):
            yield message(
                rest,
                _(
                    "Choose a row and compute one learning step. You will see how every weight "
                    "changes, and why."
                ),
            )
            return
        options = {
            "words": (_("Plain words"), _("What the correction is doing.")),
            "detail": (_("Full detail"), _("Every sum, gradient and weight.")),
        }
        yield from choice(
            "maths.depth", depths.columns(2, 4), options, lambda: self.depth, partial(setattr, self, "depth")
        )
        if self.depth == "words":
            yield from self._story(rest, step)
            return
        yield self.sheet.at(rest)
        up, down = jumps.columns(2, 4)
        yield Button("maths.up", up, "", partial(self.sheet.jump, -1), _("The heading before."), icon="up")
        yield Button("maths.down", down, "", partial(self.sheet.jump, 1), _("The next heading."), icon="down")

    def _story(self, box: Box, step: LearningStep) -> Iterator[Widget]:
        words, side = box.inset(8, 4).columns([1.3, 1], 24)
        top, words = words.cut_top(20, 6)
        yield Label(
            top,
            _("One step on row {number}").format(number=self.lab.table.lines[step.table_row]),
            14,
            "quiet",
        )
        for cell, (title, paragraph) in zip(words.rows(4, 6), plain_words(step), strict=True):
            head, body = cell.cut_top(22)
            yield Label(head, title, 16, "accent", bold=True)
            yield Label(body, paragraph, 15, wrap=True)
        changes = step.brain.network.copy()
        changes.parameters[:] = 2 * step.change / (np.abs(step.change).max() or 1)
        caption, graph = side.cut_bottom(40, 4)
        legend = _("The change of each weight: solid green went up, dashed red went down.")
        yield NetworkGraph("maths.changes", lambda: GraphScene(changes, step), legend, largest=26).at(graph)
        yield Label(caption, legend, 13, "quiet", align="centre", wrap=True)
