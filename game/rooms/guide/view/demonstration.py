"""A page's experiments on the plane. Each runs for its steps, and then says what came out."""

from collections.abc import Hashable, Sequence
from functools import partial

from game.common.model.memo import Memo
from game.common.model.plane.comparison import Comparison
from game.common.model.plane.experiments import shipped_experiments
from game.common.model.plane.findings import FINDINGS, Finding
from game.common.view.live import LiveExperiment
from game.common.view.plane.comparison import ComparisonView
from game.scheduler import Job
from game.text.language import _, current_language
from game.text.numbers import fixed
from game.ui.controls import Button
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Node, Pages, Row
from game.ui.screen import Host


class Demonstration(LiveExperiment):
    def __init__(self, host: Host, names: Sequence[str]) -> None:
        super().__init__(host)
        self._names, self._runs = names, 0
        self._finding: Memo[Finding] = Memo()
        self._show(names[0])

    def _show(self, name: str) -> None:
        self._name, self._level = name, shipped_experiments().find(name)
        comparison = Comparison.of(self._level, self.host.seed + self._runs)
        comparison.limit = self._level.steps
        self.view = ComparisonView(comparison, self._level.view, rewinds=True)
        self.view.start()

    def _again(self) -> None:
        self._runs += 1
        self._show(self._name)

    def jobs(self) -> Sequence[Job]:
        return self.view.jobs()

    def structure(self) -> Hashable:
        return self.view

    def has_come_out(self) -> bool:
        if self.view.kind == "backprop":
            return bool(self.view.backprop.shown and self.view.backprop.shown.loss_after is not None)
        return not self.view.comparison.running and self.view.comparison.steps > 0

    def outcome(self) -> str:
        comparison = self.view.comparison
        if not self.has_come_out():
            return _(self._level.claim)
        if (shown := self.view.backprop.shown) and shown.loss_after is not None:
            words = _("One step took this dot's loss from {before} to {after}. Training is many such steps.")
            return words.format(before=fixed(shown.loss), after=fixed(shown.loss_after))
        find = partial(FINDINGS[self._level.finding].find, comparison.learners)
        numbers, moral, holds = self._finding.get((comparison.version, current_language()), find)
        if comparison.steps < comparison.limit or comparison.is_rewound:
            moral = _("That is before the end of training.")
        elif not holds:
            moral = _("It usually comes out more clearly. Chance plays a part: run it again.")
        return f"{numbers}\n{moral}"

    def layout(self, area: Box) -> Node:
        def tab(name: str) -> Node:
            level, show = shipped_experiments().find(name), partial(self._show, name)
            return Button(f"show.{name}", _(level.title), show, _(level.claim), selected=name == self._name)

        tabs = Row(*map(tab, self._names)).tall(FINGER) if len(self._names) > 1 else None
        return Column(tabs, self.view.layout(), gap=10)

    def actions(self) -> Node:
        if self.view.kind == "backprop":
            help = _("Learns from the dot that is now most wrong.")
            again = Button("again", _("Next step"), self.view.start, help, icon="step", style="main", size=18)
        else:
            help = _("Runs the experiment again, with new dots and new starting weights.")
            again = Button("again", _("Run again"), self._again, help, icon="dice", style="main", size=18)
        return Row(
            again.share(1.3), Pages(self._name, {name: partial(self._try, name) for name in self._names})
        )

    def _try(self, name: str) -> Node:
        go = partial(self.host.go, "playground", shipped_experiments().find(name))
        help = _("Opens this experiment in the Playground, where you can change the networks.")
        return Button(f"try.{name}", _("Change it"), go, help, icon="knobs", size=17)
