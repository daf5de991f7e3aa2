"""An experiment from the guide, or the user's own comparison: networks side by side, each adjustable."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import pygame

from game.language import _
from game.plane.comparison import Comparison
from game.plane.comparison_view import ComparisonView
from game.plane.experiments import Experiment
from game.plane.settings import Shape, Tuning
from game.plane.standings import SIDE_NAMES, standings
from game.playground.bench import BUTTON_ROW, SIDE_WIDTH
from game.playground.dials import SLIDER, Dials, speed_slider
from game.playground.mode import Mode
from game.playground.run_buttons import run_buttons
from game.scheduler import Job
from game.ui.controls import Action, Button, choice
from game.ui.geometry import FINGER, GAP, Box, Column
from game.ui.painter import Painter
from game.ui.widget import Drawing, Label, Panel, Widget, pressed
from game.views.happening import Happening


class ComparisonScreen(Mode):
    def __init__(self, comparison: Comparison, experiment: Experiment | None, back: Action) -> None:
        self.comparison, self._experiment, self._back = comparison, experiment, back
        self._as_set_up = comparison.entrants
        self._view = ComparisonView(comparison, experiment.view if experiment else "loss")
        self.side = len(comparison.entrants) - 1
        self._happening = Happening(
            partial(standings, comparison),
            lambda: (comparison.learners[0], comparison.running or comparison.version),
        )
        if self._view.kind == "backprop":
            self._view.start()

    # The chosen side, as `Dials` sees it

    @property
    def shape(self) -> Shape:
        return self.comparison.entrants[self.side].shape

    @property
    def tuning(self) -> Tuning:
        return self.comparison.entrants[self.side].tuning

    def reshape(self, shape: Shape) -> None:
        # The landscape is a slice through networks of one shape, so there all change together.
        for side in range(len(self._as_set_up)) if self._view.kind == "landscape" else [self.side]:
            self.comparison.change(side, replace(self.comparison.entrants[side], shape=shape))

    def tune(self, tuning: Tuning) -> None:
        self.comparison.change(self.side, replace(self.comparison.entrants[self.side], tuning=tuning))

    def jobs(self) -> Sequence[Job]:
        return self._view.jobs()

    def start(self) -> None:
        self._view.start()

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_SPACE):
            self.comparison.toggle()
        elif pressed(event, pygame.K_ESCAPE):
            self._back()
        else:
            return False
        return True

    def structure(self) -> Hashable:
        return self.side

    def _caption(self) -> str:
        if self._experiment and self.comparison.entrants == self._as_set_up:
            return _(self._experiment.claim)
        return _(
            "Same dots, same number of steps. Change a network on the right, and all start again together."
        )

    def build(self, area: Box) -> Iterator[Widget]:
        area = Box.around(area.centre, min(area.w, 1500), min(area.h, 760))
        side, main = area.cut_right(SIDE_WIDTH, GAP)
        top, main = main.cut_top(52, GAP)
        bottom, main = main.cut_bottom(BUTTON_ROW, GAP)
        back, caption = top.cut_left(130, 16)
        label = _("Guide") if self._experiment else _("Free play")
        yield Button("back", back, label, self._back, _("Back to where you came from."), icon="left")
        yield Drawing(caption, self._caption, _draw_caption, "claim")
        yield Panel(main)
        yield from self._view.build(main.inset(16, 12))
        buttons, speed = bottom.cut_left(520, 24)
        yield from run_buttons(
            buttons, self.comparison, self._view.start if self._view.kind == "backprop" else None
        )
        yield speed_slider(speed.inset(0, 6).cut_left(300)[0], self.comparison)
        yield from self._side_panel(side)

    def _side_panel(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        card, rest = box.inset(10).cut_bottom(126, 10)
        column, dials, count = Column(rest, 12), Dials(self), len(self._as_set_up)
        yield Label(column.take(24, 8).inset(3, 0), _("Change a network"), 16, bold=True)
        if count > 1:
            sides = {
                side: (SIDE_NAMES[side], _("Chooses which network these controls change."))
                for side in range(count)
            }
            cells = column.take(FINGER, 16).columns(count, 4)
            yield from choice(
                "side", cells, sides, lambda: self.side, partial(setattr, self, "side"), size=18
            )
        yield from self._stepper("layers", column.take(FINGER, 6), _("Hidden layers"))
        yield from self._stepper("neurons", column.take(FINGER), _("Neurons in each"))
        yield from dials.activation(column.take(FINGER, 16))
        yield from dials.rate(column.take(SLIDER).inset(3, 0))
        yield from dials.strength(column.take(SLIDER).inset(3, 0))
        yield self._happening.at(card)

    def _stepper(self, what: str, box: Box, label: str) -> Iterator[Widget]:
        def change(by: int) -> None:
            shape = self.shape
            if what == "layers" or not shape.hidden:
                shape = shape.with_layers(by)
            for layer in range(len(self.shape.hidden) if what == "neurons" else 0):
                shape = shape.with_neurons(layer, by)
            self.reshape(shape)

        buttons, words = box.cut_right(2 * FINGER + 4, 6)
        fewer, more = buttons.columns(2, 4)
        yield Label(words.inset(3, 0), label, ink="quiet")
        yield Button(
            f"{what}.fewer", fewer, "", partial(change, -1), _("One fewer. All start again."), icon="minus"
        )
        yield Button(
            f"{what}.more", more, "", partial(change, 1), _("One more. All start again."), icon="plus"
        )


def _draw_caption(paint: Painter, box: Box, words: str) -> None:
    paint.paragraph(words, box, 17, middle=True)
