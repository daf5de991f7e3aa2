"""What the brain would do, for every distance and cactus height."""

from collections.abc import Hashable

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

CHOICES = (N_("jump"), N_("wait"), N_("hold"))
_FURTHEST, _LOWEST, _HIGHEST = senses.SENSES[senses.DISTANCE].most, 20, 155
_VIVID = 1.5


class DecisionMap(Widget):
    """The other four senses are held at what is usual for the level."""

    explains_on_hover = False

    def __init__(self, model: DinoTrainer) -> None:
        super().__init__(
            name="map",
            help=lambda: _(
                "What the brain does for each distance and cactus height: wait, jump, or jump and hold. "
                "The white dot is the cactus ahead."
            ),
        )
        self._model = model
        self._brain, self._now = (
            BrainSnapshot(model, every=15, offset=1),
            BrainSnapshot(model, every=3, offset=1),
        )
        self._heatmap = Heatmap(self.scores)
        self._predictor = Predictor(self._brain.run.network)

    def scores(self, places: Floats) -> Floats:
        """A row for each of `CHOICES`. The highest is what the dino does."""
        brain, pupil = self._brain.run.network, self._model.pupil
        if self._predictor.network is not brain:
            self._predictor = Predictor(brain)
        measures = np.tile(
            np.array([sense.middle for sense in senses.SENSES[:6]], np.float32), (len(places), 1)
        )
        measures[:, senses.DISTANCE] = (places[:, 0] + 1) / 2 * _FURTHEST
        measures[:, senses.HEIGHT] = _LOWEST + (places[:, 1] + 1) / 2 * (_HIGHEST - _LOWEST)
        measures[:, senses.WIDTH], measures[:, senses.SPEED] = (
            np.mean(pupil.terrain.width),
            pupil.terrain.speed,
        )
        jump, hold = self._predictor(senses.scaled(measures) * pupil.awake).sums
        scores = np.array([np.minimum(jump, -hold), -jump, np.minimum(jump, hold)])
        # A newborn is unsure everywhere but acts all the same, so its map must not be blank.
        scores *= max(_VIVID / max(float(scores.max()), 1e-6), 1)
        return scores

    def look(self) -> Hashable:
        return self._brain.moment, self._now.moment

    def draw(self, paint: Painter) -> None:
        distance = Axis(_("seconds away"), 0, _FURTHEST * STEP)
        axes = Axes(paint, self.box, distance, Axis(_("cactus height"), _LOWEST, _HIGHEST))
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
        near, high = senses.shares(self._now.run.inputs[:, 0])[:2] * (
            _FURTHEST,
            senses.SENSES[senses.HEIGHT].most,
        )
        x, y = axes.to_screen([near * STEP], [high])[0]
        paint.circle((x, y), 5, "background")
        paint.circle((x, y), 3.5, "text")
