"""Rows of controls that free play, challenges and comparisons share."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from game.common.model.plane.comparison import Comparison
from game.common.model.plane.patterns import MOST_CLASSES
from game.common.model.plane.settings import EXTRA_HELP
from game.common.model.settings import Setting
from game.common.view.controls import choice, lit_button
from game.common.view.markers import CLASS_NAMES, draw_marker
from game.common.view.run_bar import (
    new_weights_button,
    restart_button,
    run_bar,
    step_button,
    train_button,
    undo_button,
)
from game.rooms.playground.model.playground import ERASER, Playground
from game.text.language import _, has_keys
from game.ui.controls import Action, Button
from game.ui.layout import Column, Grid, Node, Row


def activation_row(settings: Mapping[str, Setting]) -> Node:
    return choice(settings["activation"], [1, 1, 1.35, 1.05])


def extra_inputs(settings: Mapping[str, Setting]) -> Node:
    return Grid((lit_button(settings[f"input.{name}"], size=17) for name in EXTRA_HELP), 3, 4)


def training_bar(model: Playground | Comparison, shown_step: Action | None = None) -> Node:
    """Where there is a `shown_step`, that is the main thing to do."""
    help, step_help = _("Starts and pauses learning (Space)."), _("Changes the weights just once.")
    main, second = train_button(model, help), step_button(model.step, step_help)
    if shown_step:
        main, second = (
            step_button(shown_step, step_help, style="main", size=22),
            Button("train", main.label, model.toggle, help, size=14),
        )
    help = _("Starts again from the same starting weights, for a fair comparison.")
    restart = restart_button(partial(model.restart, False), help)
    help = _("Starts again from new random weights. Each start ends up a little different.")
    return run_bar(
        [2.1, 0.85, 1, 1.3], main, second, restart, new_weights_button(partial(model.restart, True), help)
    )


def toolbar(model: Playground, more_colours: bool, two_rows: bool) -> Node:

    def tool(name: str, label: str, number: int, help: str, **look: Any) -> Node:
        return Button(
            name, label, partial(model.pick, number), help, selected=lambda: model.tool == number, **look
        )

    help = colour_help()
    pens = [
        tool(f"colour.{k}", _(CLASS_NAMES[k]), k, help, icon=partial(draw_marker, label=k), size=16)
        for k in range(model.colours)
    ]
    if more_colours and model.colours < MOST_CLASSES:
        help = _("Adds another colour, up to four. The network gets an output for each.")
        add = Button("colour.add", "", partial(model.pick, model.colours), help, icon="plus")
        pens.append(add.share(0.3 + 0.11 * model.colours))
    edits = Row(
        tool(
            "erase",
            _("Erase"),
            ERASER,
            _("Rub over dots to remove them. The network keeps what it has learned."),
            icon="erase",
        ),
        undo_button(
            model.undo,
            lambda: model.past,
            _("Takes back your last change to the dots or the network (Ctrl+Z)."),
        ),
        Button(
            "clear",
            _("Clear"),
            model.clear,
            _("Removes all dots and resets the network. Undo brings both back."),
            icon="bin",
        ),
    )
    return Column(Row(*pens), edits) if two_rows else Row(Row(*pens).share(5.6), edits.share(4.4), gap=16)


def colour_help() -> str:
    if has_keys():
        return _("Places dots of this colour. Shift or the right mouse button places the other one.")
    return _("Places dots of this colour.")
