"""The middle panel: the progress chart or the decision map, and what is happening."""

from collections.abc import Hashable
from functools import partial

import numpy as np

from game.common.model.settings import one_of
from game.common.view.chart import Chart, Plot, Series
from game.common.view.controls import choice
from game.common.view.status import StatusCard
from game.rooms.dino.model.diagnosis import diagnose
from game.rooms.dino.model.trainer import DinoTrainer
from game.rooms.dino.view.decision_map import DecisionMap
from game.text.language import N_, _
from game.ui.layout import Column, Node, Overlay, Pages
from game.ui.widget import card

VIEW = one_of(
    "view",
    progress=(N_("Progress"), N_("Shows how far the dino gets as it learns.")),
    map=(N_("Decision map"), N_("Shows where the brain waits, jumps, holds and ducks.")),
)


class ProgressPanel:
    def __init__(self, model: DinoTrainer) -> None:
        self._model, self.view = model, "progress"
        self._map = DecisionMap(model)
        self.status = StatusCard(partial(diagnose, model), self._occasion)

    def _occasion(self) -> Hashable:
        model, settings = self._model, self._model.settings
        activity = model.activity
        run = activity.player_steers and (activity.courses, activity.halted_at)
        return activity, run, activity.ghost is None, settings.muted, settings.mutation, settings.rate

    def layout(self) -> Node:
        chart = Chart(
            "chart", self._version, self._plot, _("How many obstacles the dino clears before it crashes.")
        )
        pages = Pages(self.view, {"progress": lambda: chart, "map": lambda: self._map})
        # With one of the two pictures hidden, there is nothing to choose.
        tabs = Overlay(choice(VIEW.on(self), gap=6, size=15).only_with(chart)).only_with(self._map)
        picture = Overlay(pages.only_with(chart, otherwise=self._map)).only_with(self._map, otherwise=chart)
        return card(Column(tabs, Overlay(picture).inset(4, 0).then(6), self.status.tall(92)))

    def _version(self) -> Hashable:
        return self._model.method, self._model.method.rounds

    def _plot(self) -> Plot:
        counts, best, other = self._model.method.life_curve.table()
        x_name, name = {
            "evolution": (_("generation"), _("average")),
            "reward": (_("tries"), _("in a row")),
            "imitation": (_("tries"), _("ghost")),
        }[self._model.settings.method]
        series = [Series(_("best"), "accent", counts, best), Series(name, "quiet", counts, other)]
        # An unseen point keeps the scale in whole obstacles from the start.
        return Plot(x_name, _("obstacles"), [*series, Series("", "panel", np.zeros(1), np.full(1, 10.0))])
