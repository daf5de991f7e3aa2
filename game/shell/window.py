"""The real window and its loop, and the windowless run behind `--screenshot`."""

import gc
import math
import os
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import numpy as np
import pygame

from game.common.model.work import take_short_turns
from game.errors import UserError
from game.resources import LEVELS
from game.scheduler import STEP, STEPS_PER_SECOND
from game.shell.app import App
from game.shell.config import TITLE, Config, in_language
from game.shell.display import update_areas
from game.shell.icon import app_icon
from game.shell.pace import Pace
from game.shell.rooms import load_rooms
from game.shell.safekeeping import NotKept
from game.storage.levels import parse_toml
from game.text.language import _, current_language, load
from game.text.numbers import decimal_mark
from game.ui.gamepads import Gamepads
from game.ui.geometry import DESIGN_SIZE
from game.ui.sound import SOUNDS, samples
from game.ui.widget import pressed

SMALLEST = (640, 400)
# Left free around a new window, which is centred: a title bar or a task bar fits on each side.
_MARGIN = 50
# Seconds without a change after which frames come less often, and without a tap after which nobody is there.
_DOZE_AFTER, _ALONE_AFTER = 0.5, 10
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


def first_size(desktop: tuple[int, int]) -> tuple[int, int]:
    width, height = DESIGN_SIZE
    share = min(1, (desktop[0] - 2 * _MARGIN) / width, (desktop[1] - 2 * _MARGIN) / height)
    return max(round(width * share), SMALLEST[0]), max(round(height * share), SMALLEST[1])


def load_ahead(languages: Iterable[str]) -> None:
    """Spare the first visit to each room, the first change to each language and each first sound a pause."""
    take_short_turns()
    # Once it has freed a block this large, glibc stops handing smaller ones back to the system in each frame.
    np.empty(8_000_000, np.uint8)
    load_rooms()
    import_module("charset_normalizer.api")
    for path in LEVELS.rglob("*.toml"):
        with suppress(UserError):
            parse_toml(path)
    for code in languages:
        load(code)
        decimal_mark(code)
    for name in tuple(SOUNDS):
        samples(name)
    # Looking through all that was loaded for garbage would hold up a frame now and then.
    gc.freeze()


class Window:
    """`make_app` gets the surface to draw on. `config` says which display to use, and any render cap."""

    def __init__(
        self,
        size: tuple[int, int] | None,
        fullscreen: bool,
        config: Config,
        make_app: Callable[[pygame.Surface], App],
    ) -> None:
        start_pygame()
        desktops = pygame.display.get_desktop_sizes()
        # An unplugged second screen must not stop the show.
        display = config.display if config.display < len(desktops) else 0
        desktop = desktops[display]
        self._windowed_size = size or first_size(desktop)
        self._fullscreen, self._cap = fullscreen, config.render_cap
        self._window = pygame.Window(
            in_language(config.title, current_language()) or TITLE,
            # Without a window manager, nothing would enlarge a fullscreen window.
            desktop if fullscreen else self._windowed_size,
            pygame.WINDOWPOS_CENTERED | display,
            resizable=True,
            allow_high_dpi=True,
            hidden=True,
        )
        self._window.minimum_size = SMALLEST if not size or size[0] >= size[1] else SMALLEST[::-1]
        self._window.set_icon(app_icon(128))
        self._gamepads, self._has_just_failed = Gamepads(), False
        self._screen = self._window.get_surface()
        self.app = make_app(self._canvas())
        self._pace, self._still_for = Pace(), 0.0

    def _canvas(self) -> pygame.Surface:
        """The window's own pixels or, past the render cap, fewer that are enlarged for each frame."""
        width, height = self._size = self._screen.size
        shrink = (self._cap or math.inf) / min(width, height)
        return (
            self._screen if shrink >= 1 else pygame.Surface((round(width * shrink), round(height * shrink)))
        )

    def show(self) -> None:
        self._window.show()
        if self._fullscreen:
            self._window.set_fullscreen(desktop=True)

    def destroy(self) -> None:
        self._window.destroy()

    def run(self) -> None:
        self.show()
        try:
            self.frame(0)
            threading.Thread(target=load_ahead, args=(self.app.languages,), daemon=True).start()
            while self.survive_frame(self.wait()):
                pass
        finally:
            self.app.close()
            self.destroy()

    def wait(self) -> float:
        """Until the next frame is due. Returns the seconds that it stands for."""
        if self._still_for > _DOZE_AFTER:
            return self._pace.doze(pygame.event.peek, self.app.hesitation > _ALONE_AFTER)
        return self._pace.wait()

    def survive_frame(self, seconds: float) -> bool:
        """An exhibit sees to its own errors. One that comes back at once ends the window after all."""
        try:
            goes_on = self.frame(seconds)
        except Exception:
            if self.app.is_exhibit or self._has_just_failed:
                raise
            self._has_just_failed = True
            self.app.recover()
            return True
        self._has_just_failed = False
        # Asked to close a second time, it does.
        return not self.app.is_closing and (
            goes_on or not (isinstance(self.app.dialog, NotKept) or self.app.close())
        )

    def frame(self, seconds: float) -> bool:
        """False once the window is to close."""
        events = pygame.event.get()
        for event in events:
            self._gamepads.handle(event)
            if event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
                self.app.stage.redraw()
        if not self.obey(events):
            return False
        screen = self._window.get_surface()
        if screen is not self._screen or screen.size != self._size:
            self._screen = screen
            self.app.resize(self._canvas())
        canvas = self.app.stage.paint.surface
        self.app.events.density = canvas.width / self._window.size[0]
        changed = self.app.frame(events, seconds)
        self._still_for = 0 if changed or events or self.app.is_behind else self._still_for + seconds
        if changed and canvas is not screen:
            pygame.transform.scale(canvas, screen.size, screen)
            self._window.flip()
        elif changed and not update_areas(self._window, changed):
            self._window.flip()
        self._gamepads.start()
        return True

    def obey(self, events: Sequence[pygame.Event]) -> bool:
        """Act on what is meant for the window itself. False to close it."""
        for event in events:
            if pressed(event, pygame.K_F11):
                self._toggle_fullscreen()
        return not any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in events)

    def _toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        if self._fullscreen:
            self._windowed_size = self._window.size
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()
            self._window.size = self._windowed_size


def start_unseen() -> None:
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    start_pygame()


def screenshot(app: App, file: Path, seconds: float) -> None:
    """Start the room's main action, let `seconds` of simulated time pass, and save the picture."""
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
