"""The exhibit's window: nothing that a visitor can reach closes it."""

import os
import signal
from argparse import Namespace
from collections.abc import Sequence

import pygame

from game.errors import UserError
from game.exhibit.app import ExhibitApp
from game.exhibit.supervisor import INTERRUPTED, RESTART, Heartbeat
from game.shell.config import read_config, refuse_if
from game.shell.presets import control_problems
from game.shell.rooms import ROOMS
from game.shell.window import Window
from game.storage.logs import log
from game.ui.events import is_from_trackpad


class _ExhibitWindow(Window):
    app: ExhibitApp

    def __init__(self, options: Namespace, heartbeat: Heartbeat) -> None:
        config, self._heartbeat, self.interrupted = read_config(options.config), heartbeat, False
        self._config_file = options.config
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
            if event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN) and self._fullscreen:
                # macOS grants no grab of the keyboard, so there Cmd+H gets through.
                self._window.show()
                self._window.restore()
                self._window.focus()
            elif (event.type == pygame.FINGERDOWN and not is_from_trackpad(event)) or (
                event.type == pygame.MOUSEMOTION and not getattr(event, "touch", False)
            ):
                # The arrow shows only while someone uses a mouse.
                pygame.mouse.set_visible(event.type == pygame.MOUSEMOTION)
        if self.app.exit_status == RESTART:
            self._check_config()
        return not self.interrupted and self.app.exit_status is None

    def _check_config(self) -> None:
        """With a mistake in it, the exhibit would go and not come back."""
        try:
            config = read_config(self._config_file)
            offered = [info for info in ROOMS if info.name in config.rooms]
            refuse_if(control_problems(self.app, offered, config), self._config_file)
        except UserError as error:
            self.app.exit_status = None
            self.app.notify(str(error))


def show_exhibit(options: Namespace, heartbeat: Heartbeat) -> int:
    # SDL would turn these signals into the same event as Alt+F4, which has to be ignored.
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    os.environ["SDL_ALLOW_ALT_TAB_WHILE_GRABBED"] = os.environ["SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS"] = "0"
    try:
        window = _ExhibitWindow(options, heartbeat)
        for request in (signal.SIGTERM, signal.SIGINT):
            signal.signal(request, lambda *_signal: setattr(window, "interrupted", True))
        window.run()
    except UserError as error:
        log.info("The exhibit cannot start: %s", error)
        raise
    except Exception:
        log.exception("The exhibit crashed.")
        return 1
    return INTERRUPTED if window.app.exit_status is None else window.app.exit_status
