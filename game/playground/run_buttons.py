"""Train, Step and the two restarts."""

from collections.abc import Iterator
from functools import partial

from game.language import _
from game.plane.comparison import Comparison
from game.playground.model import Playground
from game.ui.controls import Action, Button, RunButton
from game.ui.geometry import Box
from game.ui.widget import Widget


def run_buttons(
    box: Box, model: Playground | Comparison, shown_step: Action | None = None
) -> Iterator[Widget]:
    """Where there is a `shown_step`, that is the main thing to do."""
    main, second, same, new = box.columns([2.1, 0.85, 1, 1.3])
    labels = (_("Train"), _("Pause"))
    help = _("Starts and pauses learning (Space).")
    step_help = _("Changes the weights just once.")
    if shown_step:
        yield Button("step", main, _("Step"), shown_step, step_help, icon="step", style="main", size=22)
        yield Button("train", second, lambda: labels[model.running], model.toggle, help, size=14)
    else:
        yield RunButton("train", main, labels, lambda: model.running, model.toggle, help)
        yield Button("step", second, _("Step"), model.step, step_help, icon="step")
    help = _("Starts again from the same starting weights, for a fair comparison.")
    yield Button("restart", same, _("Restart"), partial(model.restart, False), help, icon="restart")
    help = _("Starts again from new random weights. Each start ends up a little different.")
    yield Button("new_weights", new, _("New weights"), partial(model.restart, True), help, icon="dice")
