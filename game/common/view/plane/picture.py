"""A learner's heatmap with its dots on top, and the pictures of its neurons."""

from dataclasses import replace

import pygame

from game.common.model.memo import Memo
from game.common.model.plane.dots import Dots
from game.common.model.plane.learner import Learner
from game.common.view import markers
from game.common.view.heatmap import Heatmap, HeatmapStyle
from game.common.view.neuron_pictures import NeuronPictures
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.theme import Theme
from nn import Predictor
from nn.arrays import Floats

# Cells along a heatmap at rest and while it moves, and at how many of the latter the network is asked.
FINEST, MOVING, _ASKED = 144, 100, 64
# Multiplications that the heatmap of a network in training may cost in a frame.
_LIVE_WORK = 20_000_000
# Above this many dots, one large blit is faster than stamping each.
_MANY_DOTS = 600


def live_cells(learner: Learner) -> int:
    """At how many places each way a network in training may be asked."""
    return int(min(_ASKED, (_LIVE_WORK / len(learner.network.parameters)) ** 0.5))


class LearnerNeurons:
    """Keeps the pictures of a learner's neurons for as long as its network stays the same."""

    def __init__(self, theme: Theme | None = None) -> None:
        self._theme = theme
        self._pictures: NeuronPictures | None = None

    def of(self, learner: Learner) -> NeuronPictures:
        if not self._pictures or self._pictures.network is not learner.network:
            self._pictures = NeuronPictures(learner.network, learner.shape.inputs, self._theme)
        return self._pictures


def _dot_layer(paint: Painter, rect: pygame.Rect, dots: Dots, radius: float) -> tuple[Floats, markers.Stamps]:
    """Where the dots lie, in pixels, and what draws them."""
    pixels = markers.to_pixels(rect, dots.places)
    if len(dots) <= _MANY_DOTS:
        return pixels, markers.dot_stamps(paint, pixels, dots.labels, dots.is_test, radius)
    layer = pygame.Surface(rect.size, pygame.SRCALPHA)
    layer.fblits(markers.dot_stamps(paint, pixels - rect.topleft, dots.labels, dots.is_test, radius))
    return pixels, [(layer, list(rect.topleft))]


class LearnerPicture:
    def __init__(self) -> None:
        self._heatmap = Heatmap(self._scores)
        self._asked: tuple[Predictor, Floats, Floats] | None = None
        self._dots = Memo[tuple[Floats, markers.Stamps]]()

    def draw(self, paint: Painter, box: Box, learner: Learner, style: HeatmapStyle, zoom: float = 1) -> None:
        self._learner, dots, rect = learner, learner.dots, paint.rect(box)
        # A network that can only draw a straight line is often unsure everywhere, and its line is the point.
        firm = learner.shape.is_linear and not learner.is_fresh
        self._heatmap.draw(paint, box, learner.version, replace(style, firm=firm))
        radius = round(markers.dot_radius(len(dots)) * zoom * 4) / 4
        look = dots, paint.theme, radius * paint.scale, tuple(rect)
        pixels, stamps = self._dots.get(look, lambda: _dot_layer(paint, rect, dots, radius))
        paint.surface.fblits(stamps)
        if learner.has_trained or not learner.is_fresh:
            markers.draw_rings(paint, pixels[learner.score().wrong], radius)

    def _scores(self, places: Floats) -> Floats:
        learner, asked = self._learner, self._asked
        if not asked or asked[0].network is not learner.network or asked[1] is not places:
            asked = self._asked = Predictor(learner.network), places, learner.shape.inputs(places)
        return asked[0](asked[2]).sums
