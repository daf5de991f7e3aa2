"""Train, Step and the two restarts."""

from collections.abc import Iterator
from functools import partial

from game.language import _
from game.plane.comparison import Comparison
from game.playground.model import Playground
from game.ui.controls import Action, Button, RunButton
from game.ui.geometry import Box
from game.ui.widget import Widget


def run_buttons(box: Box, model: Playground | Comparison, step: Action | None = None) -> Iterator[Widget]:
    run, once, same, new = box.columns([2.1, 0.85, 1, 1.3])
    help = _("Starts and pauses learning (Space).")
    yield RunButton("train", run, (_("Train"), _("Pause")), lambda: model.running, model.toggle, help)
    yield Button(
        "step", once, _("Step"), step or model.step, _("Changes the weights just once."), icon="step"
    )
    help = _("Starts again from the same starting weights, for a fair comparison.")
    yield Button("restart", same, _("Restart"), partial(model.restart, False), help, icon="restart")
    help = _("Starts again from new random weights. Each start ends up a little different.")
    yield Button("new_weights", new, _("New weights"), partial(model.restart, True), help, icon="dice")
