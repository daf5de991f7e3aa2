"""What each neuron responds to across the plane, as small heatmaps."""

from collections.abc import Callable, Hashable
from functools import lru_cache

import numpy as np
import pygame

from game.common.view import shades
from game.common.view.heatmap import grid_places
from game.ui import sprites
from game.ui.pixels import Pixels
from game.ui.theme import Theme
from nn import Network, Pass
from nn.arrays import Floats

_MOST_SAMPLES = 64


def centred(network: Network, column: int, values: Floats) -> Floats:
    """A column's values on the scale of the colours: −1 to 1. Those without bounds are squeezed."""
    name = network.layers[column - 1].activation.name if column else "input"
    if name in ("sigmoid", "softmax"):
        return 2 * values - 1
    return values if name in ("tanh", "input") else np.tanh(values)


def neuron_shades(network: Network, column: int, values: Floats, theme: Theme) -> Pixels:
    """Pixels for a column's values, a row a neuron. A softmax output wears its own class's colour."""
    if column and network.layers[column - 1].activation.name == "softmax":
        classes = np.arange(len(values))[:, None] % len(theme.fields)
        return shades.class_shades(theme).take(shades.shade_index(classes, values))
    return shades.signed_shades(centred(network, column, values), theme)


@lru_cache(maxsize=32)
def _corner_mask(size: int) -> Pixels:
    alpha = sprites.tile_coverage(size) * 255
    return (alpha.astype(np.uint32) << 24 | 0xFFFFFF).astype(np.uint32)


class NeuronPictures:
    """`inputs` turns places on the plane into rows for the network. A `theme` replaces the screen's."""

    def __init__(
        self, network: Network, inputs: Callable[[Floats], Floats], theme: Theme | None = None
    ) -> None:
        self.network, self._inputs, self._theme = network, inputs, theme
        self._samples = 0
        self._version: Hashable = None

    def update(self, version: Hashable, samples: int) -> None:
        """Ask the network at `samples` places each way, unless that was done for this `version`."""
        samples = max(2, min(samples, _MOST_SAMPLES))
        if samples != self._samples:
            steps = np.linspace(-1, 1, samples)
            self._run = Pass(self.network, samples**2)
            self._run.forward(self._inputs(grid_places(steps, -steps)))
        elif version != self._version:
            self._run.forward()
        self._samples, self._version = samples, version

    def column(self, column: int, size: int, theme: Theme, only: int | None = None) -> pygame.Surface:
        """The column's pictures, or `only` one of them, `size` pixels each, one under the other."""
        samples = self._samples
        coarse = neuron_shades(self.network, column, self._run.values[column], self._theme or theme).reshape(
            -1, samples, samples
        )
        tiles = coarse if only is None else coarse[only : only + 1]
        if size != samples:
            scaled = np.empty((len(tiles), size, size), np.uint32)
            for source, target in zip(tiles, scaled, strict=True):
                pygame.transform.smoothscale(
                    shades.surface_of(source), (size, size), shades.surface_of(target)
                )
            tiles = scaled
            tiles |= np.uint32(0xFF000000)
        tiles &= _corner_mask(size)
        return shades.surface_of(tiles.reshape(-1, size), opaque=False)
