"""The shell as a visitor meets it: it invites, forgets, lets nobody out, and recovers from its own errors."""

import math
from collections.abc import Hashable, Iterable, Iterator

import pygame

from game.exhibit.attract import Attract
from game.exhibit.logs import log
from game.exhibit.memory import release_memory
from game.exhibit.staff import Lock, PinPad, StaffPanel
from game.exhibit.visits import Visits
from game.scheduler import STEP
from game.shell import bar
from game.shell.app import App
from game.shell.config import Config
from game.text.language import N_, _, load
from game.ui import toolkit
from game.ui.controls import RunButton
from game.ui.geometry import Box, Stack
from game.ui.layout import Filter
from game.ui.painter import Painter
from game.ui.widget import Drawing, Widget, is_shortcut, pressed

ATTRACT = "attract"
HOLD_SECONDS = 4
_INVITATION = N_("Touch to play")
_STAFF_CORNER = Box(0, 0, 120, bar.HEIGHT)
_PRESSES = (pygame.MOUSEBUTTONDOWN, pygame.FINGERDOWN, pygame.KEYDOWN, pygame.JOYBUTTONDOWN)
_LIFTS = (pygame.MOUSEBUTTONUP, pygame.FINGERUP)
# A resting palm trembles, so a finger's motion is no sign of life.
_SIGNS_OF_LIFE = (*_PRESSES, *_LIFTS, pygame.MOUSEWHEEL)
_CLIPBOARD_KEYS = (pygame.K_c, pygame.K_v, pygame.K_x)
_MOST_FAILED_FRAMES = 5


class ExhibitApp(App):
    is_exhibit = True

    def __init__(
        self, surface: pygame.Surface, seed: int, config: Config, language: str | None = None
    ) -> None:
        self.visits = Visits()
        self.has_ended = False
        self._lock = None if config.pin is None else Lock(str(config.pin))
        self._failed_frames = 0
        super().__init__(surface, seed, config, remembers=False, language=language)
        self.barred += ["*.files"]

    def begin(self) -> None:
        super().begin()
        codes = dict.fromkeys([self.preferences.language or "", *self.languages])
        invitations = [load(code).gettext(_INVITATION) for code in codes]
        self.attract = self.rooms[ATTRACT] = Attract(self, self.title, self.offered, invitations)
        self.current = ATTRACT
        self.visits.end_visit()
        self._idle, self._counted, self._corner_held = 0.0, 0.0, -math.inf
        self._shielded = False
        toolkit.restyle(self.stage.paint)
        release_memory()

    def go(self, room: str, document: object = None) -> None:
        super().go(room, document)
        if room != bar.HOME:
            self.visits.count(room)

    def frame(self, events: Iterable[pygame.Event], seconds: float, patient: bool = False) -> bool:
        """An error is logged and leads back to the start. If that keeps failing, the supervisor steps in."""
        try:
            changed = super().frame(events, seconds, patient)
        except Exception:
            log.exception("An error in %s led back to the start.", self.current)
            self._failed_frames += 1
            if self._failed_frames >= _MOST_FAILED_FRAMES:
                raise
            self.begin()
            return False
        self._failed_frames = 0
        return changed

    # Visitors

    @property
    def seconds_left(self) -> int | None:
        """Of the countdown, while it shows."""
        return math.ceil(self.config.countdown_seconds - self._counted) if self._counted else None

    def _patience(self) -> float:
        config = self.config
        watching = any(isinstance(widget, RunButton) and widget.running() for widget in self.stage.widgets)
        return max(config.watching_seconds, config.idle_seconds) if watching else config.idle_seconds

    def _tick(self) -> None:
        super()._tick()
        self._shielded = False
        self._corner_held += STEP
        if self._lock:
            self._lock.tick(STEP)
        if self._corner_held >= HOLD_SECONDS:
            self._corner_held = -math.inf
            self._ask_for_pin()
        if self.current != ATTRACT or self.dialog:
            self._idle += STEP
        # The countdown has a clock of its own, since a run that ends makes the patience shrink at once.
        self._counted = self._counted + STEP if self._idle >= self._patience() else 0.0
        if self._counted >= self.config.countdown_seconds:
            self.begin()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE or any(is_shortcut(event, key) for key in _CLIPBOARD_KEYS):
            return None
        if is_shortcut(event, pygame.K_q):
            self._idle = self._counted = 0
            return self._ask_for_pin() if self._lock else self._end()
        self._watch_corner(event)
        was_counting = self.seconds_left is not None
        if event.type in _SIGNS_OF_LIFE or (
            event.type == pygame.MOUSEMOTION and not getattr(event, "touch", False)
        ):
            self._idle = self._counted = 0
        if event.type in _PRESSES and self.current == ATTRACT and not self.dialog:
            self._welcome(event)
        elif event.type in _PRESSES and was_counting:
            self._shielded = True
        # The touch that wakes the exhibit does nothing else, and SDL may report it twice.
        if not (self._shielded and event.type in _PRESSES):
            super().handle(event)
        return None

    def _welcome(self, press: pygame.Event) -> None:
        """Straight to play: in the room on show or, for an arcade button, with the dino."""
        by_button = press.type == pygame.JOYBUTTONDOWN or (pressed(press, pygame.K_SPACE))
        to_dino = by_button and "dino" in self.config.rooms
        self.go("dino" if to_dino else self.config.first_room or self.attract.info.name)
        self._shielded = not to_dino

    # Staff

    def _watch_corner(self, event: pygame.Event) -> None:
        if event.type == pygame.FINGERDOWN:
            place = self.stage.window.at(event.x, event.y)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            place = self.events.place_of(event)
        else:
            self._corner_held = -math.inf if event.type in _LIFTS else self._corner_held
            return
        self._corner_held = 0.0 if _STAFF_CORNER.holds(place) else -math.inf

    def _ask_for_pin(self) -> None:
        if self._lock:
            self.show_dialog(PinPad(self, self._lock, self._show_staff_panel))

    def _show_staff_panel(self) -> None:
        self.show_dialog(StaffPanel(self, self.visits.by_day(), self.offered, self._end))

    def _end(self) -> None:
        log.info("Staff ended the exhibit.")
        self.has_ended = True

    # The screen

    def structure(self) -> Hashable:
        return super().structure(), self.seconds_left is None

    def widgets(self, window: Box) -> Iterator[Widget]:
        if self.current == ATTRACT:
            for screen in filter(None, (self.attract, self.dialog)):
                yield from screen.layout(window).widgets(window, Filter())
        else:
            yield from super().widgets(window)
        if self.seconds_left is not None:
            yield Drawing(lambda: self.seconds_left, _draw_countdown, "countdown").at(
                Box.around(window.centre, 560, 300)
            )


def _draw_countdown(paint: Painter, box: Box, seconds: int | None) -> None:
    paint.rounded(box, "accent", 24)
    paint.rounded(box.inset(3), "panel", 21)
    column = Stack(box.inset(28, 26), 4)
    paint.text(_("Still there?"), column.take(56), 42, bold=True, align="centre")
    paint.text(str(seconds), column.take(116), 96, "accent", bold=True, align="centre")
    words = _("Touch anywhere to go on. Otherwise it starts afresh for the next visitor.")
    paint.paragraph(words, column.rest, 19, "quiet", align="centre")
