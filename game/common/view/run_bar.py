"""The buttons and keys that drive training: Train, Step, the restarts and Undo."""

from collections.abc import Callable, Sequence
from typing import Any

import pygame

from game.common.model.training import Runnable
from game.text.language import _
from game.ui.controls import Action, Button, RunButton
from game.ui.geometry import BUTTON_ROW
from game.ui.layout import Node, Row
from game.ui.widget import is_shortcut, pressed


def train_button(model: Runnable, help: str, size: float = 22) -> Button:
    return RunButton("train", (_("Train"), _("Pause")), lambda: model.is_busy, model.toggle, help, size)


def step_button(step: Action, help: str, **look: Any) -> Button:
    return Button("step", _("Step"), step, help, icon="step", **look)


def restart_button(restart: Action, help: str) -> Button:
    return Button("restart", _("Restart"), restart, help, icon="restart")


def new_weights_button(renew: Action, help: str) -> Button:
    return Button("new_weights", _("New weights"), renew, help, icon="dice")


def undo_button(undo: Action, is_possible: Callable[[], object], help: str) -> Button:
    return Button("undo", _("Undo"), undo, help, icon="undo", dim=lambda: not is_possible())


def run_bar(shares: Sequence[float], *buttons: Node, gap: float = 8) -> Node:
    row = Row(*(button.share(share) for button, share in zip(buttons, shares, strict=True)), gap=gap)
    return row.tall(BUTTON_ROW)


def run_key(event: pygame.Event, model: Runnable | None, undo: Action | None = None) -> bool:
    """Space trains and pauses, and Ctrl+Z undoes. True if it was one of those."""
    action = undo if is_shortcut(event, pygame.K_z) else None
    if model and pressed(event, pygame.K_SPACE):
        action = model.toggle
    if action:
        action()
    return bool(action)
