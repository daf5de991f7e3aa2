"""The middle panel: the progress chart or the decision map, and what is happening."""

from collections.abc import Hashable, Iterator
from functools import partial

import numpy as np

from game.dino.decision_map import DecisionMap
from game.dino.diagnosis import diagnose
from game.dino.model import DinoTrainer
from game.language import _
from game.ui.controls import choice
from game.ui.geometry import FINGER, Box
from game.ui.widget import Panel, Widget
from game.views.chart import Chart, Plot, Series
from game.views.happening import Happening


class ProgressPanel:
    def __init__(self, model: DinoTrainer) -> None:
        self._model, self.view = model, "progress"
        self._map = DecisionMap(model)
        self.happening = Happening(partial(diagnose, model), self._occasion)

    def _occasion(self) -> Hashable:
        model, settings = self._model, self._model.settings
        activity = model.activity
        run = activity.player_steers and (activity.courses, activity.halted_at)
        return activity, run, activity.ghost is None, settings.muted, settings.mutation, settings.rate

    def build(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        tabs, rest = box.inset(10).cut_top(FINGER, 8)
        card, picture = rest.cut_bottom(92, 6)
        views = {
            "progress": (_("Progress"), _("Shows how far the dino gets as it learns.")),
            "map": (_("Decision map"), _("Shows where the brain waits, jumps and holds.")),
        }
        yield from choice(
            "view", tabs.columns(2, 6), views, lambda: self.view, partial(setattr, self, "view"), 15
        )
        if self.view == "map":
            yield self._map.at(picture.inset(4, 0))
        else:
            help = _("How many cacti the dino clears before it crashes.")
            yield Chart("chart", picture.inset(4, 0), self._version, self._plot, help)
        yield self.happening.at(card)

    def _version(self) -> Hashable:
        return self._model.method, self._model.method.curve.count

    def _plot(self) -> Plot:
        counts, best, other = self._model.method.curve.table()
        x_name, name = {
            "evolution": (_("generation"), _("average")),
            "reward": (_("tries"), _("in a row")),
            "imitation": (_("tries"), _("ghost")),
        }[self._model.settings.method]
        series = [Series(_("best"), "accent", counts, best), Series(name, "quiet", counts, other)]
        # An unseen point keeps the scale in whole cacti from the start.
        return Plot(x_name, _("cacti"), [*series, Series("", "panel", np.zeros(1), np.full(1, 10.0))])
