"""What the hand points at in a challenge. Whoever is stuck is led towards its solution, step by step."""

import numpy as np

from game.common.view.hand import NextStep
from game.common.view.heatmap import to_screen
from game.common.view.play import Effort
from game.rooms.playground.model.challenges import ChallengeRun
from game.rooms.playground.view.canvas import Canvas
from game.rooms.playground.view.coach import Coach
from game.rooms.playground.view.levers import Levers
from game.scheduler import STEPS_PER_SECOND
from game.text.language import _
from game.ui.screen import Host

_STALLS_AFTER = 8 * STEPS_PER_SECOND


class ChallengeCoach(Coach):
    def __init__(self, host: Host, run: ChallengeRun, canvas: Canvas, levers: Levers) -> None:
        super().__init__(run.model, canvas)
        self._run, self._levers, self._effort = run, levers, Effort(host)
        self._begun = run.model.learner, run.model.tuning

    def tick(self, share: float) -> None:
        """`share` is how much the network has right."""
        model, is_trying = self._model, self._effort.steps < _STALLS_AFTER / 2
        self._effort.tick(model.learner.disturbed_at, model.is_busy, share**3 if is_trying else None)
        if self._begun[0] is not model.learner:
            self._begun = model.learner, model.tuning

    def next_step(self) -> NextStep | None:
        model, challenge = self._model, self._run.challenge
        trains = "train" in challenge.controls
        if step := self._with_fewer_dots():
            return step
        if trains and (step := self.before_training(1 if self._most_dots() else 3)):
            return step
        if place := self._levers.better_weight():
            return NextStep(place, _("Try this"), 4)
        patience = _STALLS_AFTER / 4 if model.learner.is_solved else _STALLS_AFTER
        if trains and model.is_busy and self._effort.steps < patience:
            return None
        if lever := self._levers.better_setting():
            return NextStep(lever, _("Try this"), 3)
        if step := self._missing_dot():
            return step
        if not trains:
            return NextStep("hint", patience=4)
        if self._begun[1] != model.tuning:
            return NextStep("restart", _("Now start again"), 3)
        is_over = model.is_resting or model.learner.epochs > challenge.solution.epochs
        return NextStep("new_weights", _("Try another start"), 3) if is_over else None

    def _most_dots(self) -> int:
        """That the next star allows, or 0."""
        stars = self._run.challenge.stars[: self._run.best + 1]
        return min(filter(None, (star.most_dots for star in stars)), default=0)

    def _with_fewer_dots(self) -> NextStep | None:
        if not (most := self._most_dots()) or self._run.best == len(self._run.challenge.stars):
            return None
        placed, step = len(self._model.dots.training), self._missing_dot()
        if placed > most or (placed == most and step and self._effort.steps > _STALLS_AFTER / 2):
            return NextStep("clear", _("Try it with fewer dots"), 3)
        return step if placed < most else None

    def _missing_dot(self) -> NextStep | None:
        """Where the goal's picture has a dot, and the canvas has none."""
        dots = self._model.dots.training
        for x, y, label in sorted(
            self._run.challenge.solution.placed, key=lambda dot: dot[2] - 1 != self._model.tool
        ):
            if np.linalg.norm(dots.places[dots.labels == label - 1] - (x, y), axis=1).min(initial=9) > 0.1:
                is_held = self._model.tool == label - 1
                return NextStep(
                    to_screen(self._canvas.box, (x, y)) if is_held else f"colour.{label - 1}", patience=3
                )
        return None
