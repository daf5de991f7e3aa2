"""The real window and its loop, and the windowless run behind `--screenshot`."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

import pygame

from game.app import App
from game.bar import draw_logo
from game.errors import UserError
from game.language import _
from game.scheduler import STEP, STEPS_PER_SECOND
from game.ui.gamepads import Gamepads
from game.ui.geometry import DESIGN_SIZE
from game.ui.painter import Painter
from game.ui.theme import Theme

SMALLEST = (640, 400)
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


def start_pygame() -> None:
    """Only the parts that are needed: `pygame.init()` complains where there is no sound card."""
    asked = os.environ.get("SDL_VIDEODRIVER")
    if not asked and sys.platform == "linux" and not os.environ.get("WAYLAND_DISPLAY"):
        # Looking for a Wayland that is not there prints an error of its own.
        os.environ["SDL_VIDEODRIVER"] = "x11,kmsdrm"
    no_display = UserError(
        _("There is no display to open a window on. --screenshot FILE.png works without one.")
    )
    try:
        pygame.display.init()
    except pygame.error as error:
        raise (UserError(f"SDL_VIDEODRIVER: {error}") if asked else no_display) from error
    if not asked and pygame.display.get_driver() in _UNSEEN_DRIVERS:
        raise no_display
    if pygame.display.get_driver() == "dummy":
        # pygame-gui converts its text to the display's format, so there has to be one.
        pygame.display.set_mode((1, 1))
    pygame.font.init()


class Window:
    def __init__(self, size: tuple[int, int] | None, fullscreen: bool, seed: int) -> None:
        start_pygame()
        desktop = pygame.display.get_desktop_sizes()[0]
        size = size or (min(DESIGN_SIZE[0], desktop[0]), min(DESIGN_SIZE[1], desktop[1]))
        self._window = pygame.Window("Neuron Park", size, resizable=True, allow_high_dpi=True, hidden=True)
        self._window.minimum_size = SMALLEST
        icon = pygame.Surface((64, 64), pygame.SRCALPHA)
        draw_logo(Painter(icon, 2, Theme.load()), (16, 16))
        self._window.set_icon(icon)
        self._fullscreen = fullscreen
        self.gamepads = Gamepads()
        self._size = self._window.get_surface().size
        self.app = App(self._window.get_surface(), seed)

    def show(self) -> None:
        self._window.show()
        if self._fullscreen:
            self._window.set_fullscreen(desktop=True)

    def destroy(self) -> None:
        self._window.destroy()

    def run(self) -> None:
        self.show()
        clock = pygame.Clock()
        try:
            while self.frame(clock.tick(STEPS_PER_SECOND) / 1000):
                pass
        finally:
            self.app.close()
            self.destroy()

    def frame(self, seconds: float) -> bool:
        """False once the user has closed the window."""
        events = pygame.event.get()
        for event in events:
            self.gamepads.handle(event)
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                return False
            if event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
                self._toggle_fullscreen()
            if event.type == pygame.WINDOWSIZECHANGED:
                self.app.stage.redraw()
        surface = self._window.get_surface()
        if surface.size != self._size or surface is not self.app.stage.paint.surface:
            self._size = surface.size
            self.app.resize(surface)
        self.app.events.density = surface.width / self._window.size[0]
        if self.app.frame(events, seconds):
            self._window.flip()
        self.gamepads.start()
        return True

    def _toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        if self._fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()


def screenshot(
    file: Path, size: tuple[int, int], seed: int, seconds: float, enter: Callable[[App], None]
) -> None:
    """Start the room's main action, let `seconds` of simulated time pass, and save the picture."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    start_pygame()
    app = App(pygame.Surface(size), seed)
    enter(app)
    try:
        app.room.start()
    except UserError as error:
        app.notify(str(error))
    for _step in range(round(seconds * STEPS_PER_SECOND)):
        app.advance(STEP, patient=True)
    app.frame((), 0)
    try:
        pygame.image.save(app.stage.paint.surface, file)
    except (pygame.error, OSError) as error:
        raise UserError(_("The picture could not be saved: {cause}").format(cause=error)) from error
