"""The loss over the flat slice of weight space that passes through three networks."""

from collections.abc import Hashable, Sequence
from functools import partial

import numpy as np

from game.common.model.landscape import mean_losses, survey
from game.common.model.plane.comparison import Comparison
from game.common.model.plane.measures import some_rows
from game.common.model.work import Work
from game.common.view.heatmap import to_screen
from game.common.view.relief import Relief
from game.scheduler import Job
from game.text.language import _
from game.text.numbers import plain
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.theme import RGB, Role, Theme
from game.ui.widget import Widget
from nn.arrays import Floats

_SAMPLES = 40
_CORNERS = np.array([(0, 0.56), (-0.55, -0.4), (0.55, -0.4)])
_LOW, _HIGH = 0.01, 3.0


class BlendLandscape(Widget):
    """Its job surveys the slice a few places at a time, and the picture changes when a survey is whole."""

    explains_on_hover = False

    def __init__(self, comparison: Comparison, names: str, inks: Sequence[Role]) -> None:
        help = _(
            "Each place is a blend of the three networks' weights, coloured by its loss. "
            "The more purple, the higher."
        )
        super().__init__(name="landscape", help=help)
        self._comparison, self._names, self._inks = comparison, names, inks
        self._relief = Relief(10, _ground_ink)
        self.losses: Floats | None = None
        self._surveyed: Hashable = None
        self._surveys = 0
        self._work: Work | None = None
        self.job = Job(self._advance, lambda: 60 if self._work or self._surveyed != comparison.version else 0)

    def _advance(self) -> None:
        self._work = self._work or self._survey()
        next(self._work, None)

    def _survey(self) -> Work:
        learners, self._surveyed = self._comparison.learners, self._comparison.version
        weights = np.array([learner.network.parameters for learner in learners])
        # The plane of weights in which each network stands at its own corner.
        plane = np.linalg.solve(np.column_stack([_CORNERS, np.ones(3)]), weights).astype(weights.dtype)
        (inputs, targets), steps = some_rows(learners[0], 100), np.linspace(-1, 1, _SAMPLES)
        losses = partial(mean_losses, learners[0].network, inputs=inputs, targets=targets)
        self.losses = yield from survey(plane[2], plane[:2], steps, steps, len(inputs), losses)
        self._surveys, self._work = self._surveys + 1, None

    def look(self) -> Hashable:
        return self._surveys

    def draw(self, paint: Painter) -> None:
        side = min(self.box.h - 24, self.box.w - 60)
        title, rest = Box.around(self.box.centre, side + 60, side + 24).cut_top(20, 4)
        square, legend = rest.cut_left(side, 10)
        paint.text(_("Loss on a slice through all three"), title, 13, "quiet")

        if self.losses is not None:
            self._relief.draw(paint, square, _height(self.losses))
        paint.round_off(square, "panel", 10)
        for name, ink, (x, y) in zip(self._names, self._inks, _CORNERS.tolist(), strict=True):
            paint.circle(to_screen(square, (x, y)), 11, ink)
            paint.label(name, to_screen(square, (x, y)), 13, "background", bold=True)
        bar, numbers = legend.cut_left(12, 6)
        self._relief.draw_key(paint, reversed(bar.rows(self._relief.bands, 0)))
        for loss in (_LOW, 0.1, 1.0, _HIGH):
            y = numbers.bottom - float(_height(np.array(loss))) * numbers.h
            paint.text(plain(loss), Box(numbers.x, y - 8, numbers.w, 16).kept_in(numbers), 12, "quiet")


def _height(losses: Floats) -> Floats:
    height: Floats = np.log(np.clip(losses, _LOW, _HIGH) / _LOW) / np.log(_HIGH / _LOW)
    return height


def _ground_ink(theme: Theme, height: float) -> RGB:
    return theme.mix("background", "error", min(height + 0.04, 0.94))
