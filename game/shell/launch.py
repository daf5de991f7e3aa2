"""Opening the room that the command line names, in a window or for a screenshot."""

import os
import signal
import sys
from argparse import Namespace

import msgspec
import pygame

from game.errors import UserError
from game.shell import window
from game.shell.app import App
from game.shell.bar import HOME
from game.shell.config import read_config, refuse_if
from game.shell.presets import control_problems
from game.text.language import _
from game.ui.geometry import DESIGN_SIZE


def launch(options: Namespace) -> None:
    config = read_config(options.config)
    if options.inside and config.controls is None:
        config = msgspec.structs.replace(config, controls="full")
    names = [HOME, *config.rooms]
    room, file = options.room and options.room.casefold(), None
    if room not in (None, *names) and not options.preset and os.path.exists(options.room):  # noqa: PTH110
        room, file = None, options.room
    if room not in (None, *names):
        message = _("There is no room or file “{name}”. Choose from: {names}.")
        raise UserError(message.format(name=options.room, names=", ".join(names)))

    def make_app(surface: pygame.Surface) -> App:
        app = App(surface, options.seed, config, remembers=not options.screenshot, language=options.lang)
        refuse_if(control_problems(app, app.offered, config), options.config)
        app.go(room or config.first_room or HOME)
        if options.preset:
            app.open_here(options.preset)
        if file and options.screenshot:
            app.open_file(file)
        elif file:
            # Whoever dropped it on the icon has no terminal to read a refusal in.
            app.handle(pygame.Event(pygame.DROPFILE, file=file))
        return app

    if options.screenshot:
        window.start_unseen()
        window.screenshot(
            make_app(pygame.Surface(options.size or DESIGN_SIZE)), options.screenshot, options.after or 0
        )
    else:
        opened = window.Window(options.size, options.fullscreen, config, make_app)
        pygame.display.set_allow_screensaver(True)
        if sys.platform != "win32":
            signal.signal(signal.SIGHUP, lambda *_signal: pygame.event.post(pygame.Event(pygame.QUIT)))
        opened.run()
