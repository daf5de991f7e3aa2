"""The exhibit's window: nothing that a visitor can reach closes it."""

import os
import signal
from argparse import Namespace
from collections.abc import Sequence

import pygame

from game.errors import UserError
from game.exhibit.app import ExhibitApp
from game.exhibit.logs import log
from game.exhibit.supervisor import INTERRUPTED, STAFF_LEFT, Heartbeat
from game.shell.config import read_config, refuse_if
from game.shell.presets import control_problems
from game.shell.window import Window


class _ExhibitWindow(Window):
    app: ExhibitApp

    def __init__(self, options: Namespace, heartbeat: Heartbeat) -> None:
        config, self._heartbeat, self.interrupted = read_config(options.config), heartbeat, False
        super().__init__(
            options.size,
            not options.size,
            config,
            lambda surface: ExhibitApp(surface, options.seed, config, options.lang),
        )
        refuse_if(control_problems(self.app, self.app.offered, config), options.config)
        pygame.display.set_allow_screensaver(False)

    def show(self) -> None:
        super().show()
        # With the keyboard grabbed, Alt+Tab and the like reach this window instead of the desktop.
        self._window.grab_keyboard = self._fullscreen

    def obey(self, events: Sequence[pygame.Event]) -> bool:
        self._heartbeat.beat()
        for event in events:
            if event.type == pygame.WINDOWMINIMIZED and self._fullscreen:
                self._window.restore()
            elif event.type == pygame.FINGERDOWN or (
                event.type == pygame.MOUSEMOTION and not getattr(event, "touch", False)
            ):
                # The arrow shows only while someone uses a mouse.
                pygame.mouse.set_visible(event.type == pygame.MOUSEMOTION)
        return not (self.interrupted or self.app.has_ended)


def show_exhibit(options: Namespace, heartbeat: Heartbeat) -> int:
    # SDL would turn these signals into the same event as Alt+F4, which has to be ignored.
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    os.environ["SDL_ALLOW_ALT_TAB_WHILE_GRABBED"] = os.environ["SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS"] = "0"
    try:
        window = _ExhibitWindow(options, heartbeat)
        for request in (signal.SIGTERM, signal.SIGINT):
            signal.signal(request, lambda *_signal: setattr(window, "interrupted", True))
        window.run()
    except UserError:
        raise
    except Exception:
        log.exception("The exhibit crashed.")
        return 1
    return INTERRUPTED if window.interrupted else STAFF_LEFT
