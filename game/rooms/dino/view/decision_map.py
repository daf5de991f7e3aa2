"""What the brain would do, for every distance and size of obstacle."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np

from game.common.view.axes import Axes, Axis
from game.common.view.heatmap import Heatmap, HeatmapStyle, grid_places, to_screen
from game.rooms.dino.model import senses
from game.rooms.dino.model.snapshot import BrainSnapshot
from game.rooms.dino.model.trainer import DinoTrainer
from game.scheduler import STEP
from game.text.language import N_, _
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.widget import Widget
from nn import Predictor
from nn.arrays import Floats

CHOICES = (N_("jump"), N_("wait"), N_("hold"), N_("duck"))
_FURTHEST = senses.SENSES[senses.DISTANCE].most
_VIVID = 1.5


class _VerticalAxis(NamedTuple):
    """The sense that runs up the map, and the Height that things have at each of its values."""

    sense: int
    title: str
    low: float
    high: float
    height: Callable[[Floats], Floats]
    width: float = 32


_HEIGHT = _VerticalAxis(senses.HEIGHT, N_("obstacle’s height"), 20, 155, lambda height: height)
_VERTICAL_AXES = {
    "canyon": _VerticalAxis(
        senses.BOTTOM, N_("room under the bird"), 0, 70, lambda room: np.where(abs(room - 48) < 16, 128, 52)
    ),
    "glacier": _VerticalAxis(senses.CREVASSE, N_("crevasse’s length"), 5, 32, np.ones_like, 90),
    "jungle": _VerticalAxis(senses.FRUIT, N_("fruit’s height"), 90, 200, lambda fruit: 45.0 * (fruit > 150)),
}


class DecisionMap(Widget):
    """Each world has its own upward axis. The other senses are held at what is usual for the level."""

    explains_on_hover = False

    def __init__(self, model: DinoTrainer) -> None:
        super().__init__(
            name="map",
            help=lambda: _(
                "What the brain does for each distance and each size of obstacle. "
                "The white dot is the one ahead."
            ),
        )
        self._model = model
        self._brain, self._now = (
            BrainSnapshot(model, every=15, offset=1),
            BrainSnapshot(model, every=3, offset=1),
        )
        self._heatmap = Heatmap(self.scores)
        self._predictor = Predictor(self._brain.run.network)

    @property
    def _vertical(self) -> _VerticalAxis:
        return _VERTICAL_AXES.get(self._model.settings.world, _HEIGHT)

    def scores(self, places: Floats) -> Floats:
        """A row for each of `CHOICES`. The highest is what the dino does."""
        brain, dino = self._brain.run.network, self._model.dino
        if self._predictor.network is not brain:
            self._predictor = Predictor(brain)
        up = self._vertical
        measures = np.tile(np.array([sense.middle for sense in senses.SENSES], np.float32), (len(places), 1))
        measures[:, senses.DISTANCE] = (places[:, 0] + 1) / 2 * _FURTHEST
        measures[:, up.sense] = up.low + (places[:, 1] + 1) / 2 * (up.high - up.low)
        measures[:, senses.HEIGHT] = up.height(measures[:, up.sense])
        measures[:, senses.WIDTH], measures[:, senses.SPEED] = up.width, dino.current_level.speed
        measures[:, senses.LIGHTNESS] = 100 * (dino.world.physics.stretch - 1)
        jump, hold, *duck = self._predictor(senses.scaled(measures[:, : len(dino.mask)]) * dino.mask).sums
        wait = np.minimum(-jump, -duck[0]) if duck else -jump
        ducking = [np.minimum(-jump, sums) for sums in duck]
        scores = np.array([np.minimum(jump, -hold), wait, np.minimum(jump, hold), *ducking])
        # A newborn is unsure everywhere but acts all the same, so its map must not be blank.
        scores *= max(_VIVID / max(float(scores.max()), 1e-6), 1)
        return scores

    def look(self) -> Hashable:
        return self._brain.moment, self._now.moment

    def draw(self, paint: Painter) -> None:
        distance = Axis(_("seconds away"), 0, _FURTHEST * STEP)
        up = self._vertical
        axes = Axes(paint, self.box, distance, Axis(_(up.title), up.low, up.high))
        axes.draw(paint)
        version = self._brain.run.network.parameters.tobytes(), self._model.settings
        self._heatmap.draw(paint, axes.plot, version, HeatmapStyle(90, firm=True))
        places = grid_places(np.linspace(-0.88, 0.88, 32), np.linspace(-0.9, 0.9, 8))
        winners = self.scores(places).argmax(axis=0)
        for index, name in enumerate(CHOICES):
            if len(region := places[winners == index]) > 1:
                x, y = region[np.square(region - region.mean(axis=0)).sum(axis=1).argmin()]
                width = paint.text_width(_(name), 13, bold=True) + 14
                pill = Box.around(to_screen(axes.plot, (x, y)), width, 20).kept_in(axes.plot)
                paint.tag(_(name), pill.centre, "panel")
        seen = senses.shares(self._now.run.inputs[:, 0])
        high = seen[up.sense] * senses.SENSES[up.sense].most
        if high < up.low:
            return
        x, y = axes.to_screen([seen[senses.DISTANCE] * _FURTHEST * STEP], [min(high, up.high)])[0]
        paint.circle((x, y), 5, "background")
        paint.circle((x, y), 3.5, "text")
