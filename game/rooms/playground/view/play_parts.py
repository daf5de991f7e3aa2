"""The tiles that the Playground's Play screens share."""

from collections.abc import Callable, Hashable
from functools import partial

import numpy as np
import pygame

from game.common.model.settings import Choice, Setting
from game.common.view.markers import CLASS_NAMES, draw_marker
from game.common.view.network_graph import GraphScene, NetworkGraph
from game.common.view.plane.picture import LearnerNeurons
from game.common.view.play import Tile
from game.rooms.playground.model.playground import Playground
from game.rooms.playground.view.controls import colour_help
from game.text.language import _
from game.ui.geometry import Box
from game.ui.layout import Node, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.theme import paper

_BRAIN_DOTS = {"tiny": 1, "small": 2, "big": 3}


def colour_tiles(
    host: Host,
    model: Playground,
    count: int,
    pick: Callable[[int], object],
    is_asking: Callable[[], bool] = lambda: False,
) -> list[Node]:
    """While it `is_asking` for a guess, no colour is lit."""

    def tile(label: int) -> Node:
        def picture(paint: Painter, box: Box) -> None:
            draw_marker(
                paint.in_theme(paper()), box.at(0.5, 0.56 if label == 2 else 0.5), label, round(box.w * 0.3)
            )

        help = f"{_(CLASS_NAMES[label])}. {colour_help()}"
        return Tile(
            host,
            f"colour.{label}",
            picture,
            "",
            partial(pick, label),
            help,
            selected=lambda: model.tool == label and not is_asking(),
            sound=f"pop{label}",
        )

    return [tile(label) for label in range(count)]


def brain_tiles(host: Host, size: Setting, labelled: bool) -> list[Node]:
    assert isinstance(size, Choice)

    def tile(name: str, label: str, help: str) -> Node:
        def picture(paint: Painter, box: Box) -> None:
            count, pitch = _BRAIN_DOTS[name], min(box.w, 48) / 3.2
            for row, column in np.ndindex(count, count):
                paint.circle(
                    box.moved((column - (count - 1) / 2) * pitch, (row - (count - 1) / 2) * pitch).centre,
                    pitch * 0.42,
                    "error",
                )

        return Tile(
            host,
            f"brain.{name}",
            picture,
            _(label) * labelled,
            partial(size.set, name),
            _(help),
            selected=lambda: size.get() == name,
            framed=True,
        )

    return [tile(name, *words) for name, words in size.options.items()]


def mode_tiles(host: Host, current: str, show: Callable[[str], object]) -> Node:
    """Dots or Paint. With one of them hidden there is nothing to choose."""
    dots = Tile(
        host,
        "mode.dots",
        "dots",
        _("Dots"),
        partial(show, "dots"),
        _("Place dots, and the network colours the land around them."),
        selected=current == "dots",
    )
    paint = Tile(
        host,
        "mode.paint",
        "brush",
        _("Paint"),
        partial(show, "paint"),
        _("Paint a picture, and the network learns to copy it."),
        selected=current == "paint",
    )
    return Row(dots, paint).only_with(paint if current == "dots" else dots)


class PlayGraph(NetworkGraph):
    """Only the strongest edges, and a picture that is kept, since the hand often moves over it."""

    most_edges = 120
    opaque = True

    def __init__(self, scene: Callable[[], GraphScene], help: str, largest: float = 40) -> None:
        super().__init__("graph", scene, help, largest=largest)

    def mount(self, paint: Painter) -> None:
        self._drawn: Hashable = None

    def draw(self, paint: Painter) -> None:
        rect, surface = paint.rect(self.box).clip(paint.surface.get_rect()), paint.surface
        if self._drawn == self.look():
            surface.blit(self._picture, rect)
            return
        # A new look makes all of it stale, so nothing is clipped away here.
        paint.fill(self.box, "panel")
        super().draw(paint)
        self._drawn = self.look()
        self._picture: pygame.Surface = surface.subsurface(rect).copy()


class LivingNetwork(PlayGraph):
    """Its neurons are as bright as the canvas. While `is_secret`, they show nothing."""

    def __init__(self, model: Playground, is_secret: Callable[[], bool] = lambda: False) -> None:
        neurons = LearnerNeurons(paper())

        def scene() -> GraphScene:
            learner = model.learner
            # Every third step is smooth enough, and leaves the frames between to the canvas.
            version = (
                learner.network,
                learner.disturbed_at,
                int(learner.epochs) // 3 if model.is_busy else learner.version,
            )
            # A colour without dots has an output all the same, which learns only to stay blank.
            outputs = learner.dots.present if learner.classes > 2 else None
            pictures = None if is_secret() else neurons.of(learner)
            return GraphScene(learner.network, (version, is_secret()), pictures, outputs=outputs)

        super().__init__(
            scene, _("The network that is learning. Each square shows what one neuron has found.")
        )
