"""An experiment from the guide, or the user's own comparison: networks side by side, each adjustable."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pygame

from game.common.model.plane.comparison import Comparison, standings
from game.common.model.plane.experiments import ComparisonLevel
from game.common.model.plane.findings import SIDE_NAMES
from game.common.model.plane.settings import SPEED, Architecture, Tuning
from game.common.model.settings import Choice, Setting, by_name
from game.common.view.controls import choice, slider
from game.common.view.plane.comparison import ComparisonView
from game.common.view.room import Mode
from game.common.view.run_bar import run_key
from game.common.view.status import StatusCard
from game.rooms.playground.model.settings import network_settings
from game.rooms.playground.view.controls import activation_row, training_bar
from game.rooms.playground.view.dashboard import SIDE_WIDTH
from game.scheduler import Job
from game.text.language import N_, _
from game.ui.controls import Action, Button
from game.ui.geometry import BUTTON_ROW, FINGER, GAP, Box
from game.ui.layout import Column, Node, Row, Space
from game.ui.widget import Label, card, pressed


class ComparisonScreen(Mode):
    def __init__(self, comparison: Comparison, experiment: ComparisonLevel | None, back: Action) -> None:
        self.comparison, self._experiment, self._back = comparison, experiment, back
        self._as_set_up = comparison.entrants
        self._view = ComparisonView(comparison, experiment.view if experiment else "loss")
        # Many starts of one network are changed as one.
        self._sides = 1 if self._view.kind == "starts" else len(comparison.entrants)
        self.side = self._sides - 1
        self._status = StatusCard(
            partial(standings, comparison),
            lambda: (comparison.learners[0], comparison.running or comparison.version),
        )
        if self._view.kind == "backprop":
            self._view.start()

    # The chosen side, as its settings see it

    @property
    def shape(self) -> Architecture:
        return self.comparison.entrants[self.side].shape

    @property
    def tuning(self) -> Tuning:
        return self.comparison.entrants[self.side].tuning

    def reshape(self, shape: Architecture) -> None:
        # The landscape is a slice through networks of one shape, so there all change together.
        self._change(self._view.kind in ("landscape", "starts"), shape=shape)

    def tune(self, tuning: Tuning) -> None:
        self._change(self._view.kind == "starts", tuning=tuning)

    def _change(self, together: bool, **changes: Any) -> None:
        entrants = enumerate(self.comparison.entrants)
        self.comparison.change(
            [replace(each, **changes) if together or side == self.side else each for side, each in entrants]
        )

    def jobs(self) -> Sequence[Job]:
        return self._view.jobs()

    def start(self) -> None:
        self._view.start()

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_ESCAPE):
            self._back()
            return True
        return run_key(event, self.comparison)

    def structure(self) -> Hashable:
        return self.side

    def _caption(self) -> str:
        if self._experiment and self.comparison.entrants == self._as_set_up:
            return _(self._experiment.claim)
        return _(
            "Same dots, same number of steps. Change a network on the right, and all start again together."
        )

    def settings(self) -> Mapping[str, Setting]:
        sides = {
            k: (SIDE_NAMES[k], N_("Chooses which network these controls change.")) for k in range(self._sides)
        }
        return network_settings(self) | by_name(
            SPEED.on(self.comparison), Choice("side", "", "", sides).on(self)
        )

    def layout(self, area: Box) -> Node:
        settings, label = self.settings(), _("Guide") if self._experiment else _("Free play")
        back = Button("back", label, self._back, _("Back to where you came from."), icon="left")
        bar = training_bar(self.comparison, self._view.start if self._view.kind == "backprop" else None)
        main = Column(
            Row(back.wide(130), Label(self._caption, 17, wrap=True, middle=True, name="claim"), gap=16).tall(
                52
            ),
            card(self._view.layout(), 16, 12),
            Row(bar.wide(520), slider(settings["speed"]).wide(300), Space(), gap=24).tall(BUTTON_ROW),
            gap=GAP,
        )
        side = Column(
            Label(_("Change a network"), 16, bold=True).inset(3, 0).tall(24, 8),
            choice(settings["side"], size=18).then(16) if self._sides > 1 else None,
            self._stepper("layers", _("Hidden layers")).tall(FINGER, 6),
            self._stepper("neurons", _("Neurons in each")).tall(FINGER),
            activation_row(settings).then(16),
            slider(settings["rate"]).inset(3, 0),
            slider(settings["strength"]).inset(3, 0),
            Space(),
            self._status.tall(126),
            gap=12,
        )
        return Row(main, card(side).wide(SIDE_WIDTH), gap=GAP).at_most(1500, 760)

    def _stepper(self, what: str, label: str) -> Node:
        def change(by: int) -> None:
            shape = self.shape
            if what == "layers" or not shape.hidden:
                shape = shape.with_layers(by)
            for layer in range(len(self.shape.hidden) if what == "neurons" else 0):
                shape = shape.with_neurons(layer, by)
            self.reshape(shape)

        fewer = Button(
            f"{what}.fewer", "", partial(change, -1), _("One fewer. All start again."), icon="minus"
        )
        more = Button(f"{what}.more", "", partial(change, 1), _("One more. All start again."), icon="plus")
        return Row(
            Label(label, ink="quiet").inset(3, 0).then(6), fewer.wide(FINGER), more.wide(FINGER), gap=4
        )
