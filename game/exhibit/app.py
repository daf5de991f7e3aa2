"""The shell as a visitor meets it: it invites, forgets, lets nobody out, and recovers from its own errors."""

import math
from collections.abc import Hashable, Iterable, Iterator
from functools import partial

import pygame

from game.exhibit.attract import Attract, shows_of
from game.exhibit.memory import release_memory
from game.exhibit.staff import PinLock, PinPad, StaffPanel
from game.exhibit.start_over import StartOver
from game.exhibit.supervisor import RESTART, STAFF_LEFT
from game.exhibit.visits import Visits
from game.exhibit.volume import save_volume, saved_volume
from game.scheduler import STEP
from game.shell import bar, hiding
from game.shell.app import App
from game.shell.config import Config, in_language
from game.storage.logs import log
from game.text.language import N_, _, has_keys, load, use_keys
from game.ui import toolkit
from game.ui.controls import Button, RunButton
from game.ui.events import is_from_trackpad
from game.ui.geometry import Box, Point, Stack
from game.ui.layout import Filter, Node
from game.ui.painter import Painter
from game.ui.stage import START_OVER
from game.ui.widget import Drawing, Widget, is_shortcut, pressed

ATTRACT = "attract"
HOLD_SECONDS, CLOSING_AFTER, _CLOSING_READ = 4, 40, 4
_CLOSING = N_("Networks like the ones here, only far bigger, let a phone understand what you say.")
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
        self.exit_status: int | None = None
        self._last_touch = 0.0
        self._lock = None if config.pin is None else PinLock(str(config.pin))
        self._failed_frames = 0
        super().__init__(surface, seed, config, remembers=False, language=language)
        self.barred += ["*.files"]
        self.speaker.loudest = self.speaker.volume = saved_volume(config.volume)

    def begin(self) -> None:
        super().begin()
        codes = dict.fromkeys([self.preferences.language or "", *self.languages])
        invitations = {
            code: in_language(self.config.invitation, code) or load(code).gettext(_INVITATION)
            for code in codes
        }
        hidden = partial(hiding.is_hidden, "playground", self.hidden)
        shows = shows_of(self.offered, has_paint=not hidden("mode.paint"))
        self.attract = self.rooms[ATTRACT] = Attract(self, self.title, self.config.logo, shows, invitations)
        self.current = ATTRACT
        self.visits.end_visit(self._last_touch)
        self._visit_seconds = self._last_touch = self._closing_shown = 0.0
        self._idle, self._counted, self._corner_held = 0.0, 0.0, -math.inf
        self._shielded = False
        toolkit.restyle(self.stage.paint)
        release_memory()

    def go(self, room: str, document: object = None) -> None:
        super().go(room, document)
        if room != bar.HOME:
            self.visits.count(room)

    def frame(
        self, events: Iterable[pygame.Event], seconds: float, patient: bool = False
    ) -> list[pygame.Rect]:
        """An error is logged and leads back to the start. If that keeps failing, the supervisor steps in."""
        try:
            changed = super().frame(events, seconds, patient)
        except Exception:
            log.exception("An error in %s led back to the start.", self.current)
            self._failed_frames += 1
            if self._failed_frames >= _MOST_FAILED_FRAMES:
                raise
            self.begin()
            return []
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
        if self.current != ATTRACT:
            self._visit_seconds += STEP
            self._see_to_closing()
        # The countdown has a clock of its own, since a run that ends makes the patience shrink at once.
        self._counted = self._counted + STEP if self._idle >= self._patience() else 0.0
        if self._counted >= self.config.countdown_seconds:
            self.begin()

    def _see_to_closing(self) -> None:
        """Play screens show their own sentence after a success. Whoever has met none gets a general one."""
        if self._closing_shown >= _CLOSING_READ or self.dialog:
            return
        words, notice = self.closing_sentence(_(_CLOSING)), self.stage.notice.words
        if self.stage.find("closing") or notice == words:
            self._closing_shown += STEP
        elif self._visit_seconds >= CLOSING_AFTER and not notice:
            self.notify(words)

    def _is_starting_over(self, press: pygame.Event) -> bool:
        """Such a touch is the next person's, and adds nothing to the last one's visit."""
        place, button = self._place_of(press), self.box_of(START_OVER)
        return isinstance(self.dialog, StartOver) or bool(place and button and button.holds(place))

    def _ask_to_start_over(self) -> None:
        if isinstance(self.dialog, StartOver):
            self.begin()
        else:
            self.stage.set_helping(False)
            self.show_dialog(StartOver(self, self.begin))

    def handle(self, event: pygame.Event) -> None:
        if is_from_trackpad(event):
            return None
        if event.type == pygame.DROPFILE or any(is_shortcut(event, key) for key in _CLIPBOARD_KEYS):
            return None
        if is_shortcut(event, pygame.K_q):
            self._idle = self._counted = 0
            return self._ask_for_pin() if self._lock else self._end(STAFF_LEFT)
        self._watch_corner(event)
        if event.type == pygame.KEYDOWN and event.key != pygame.K_SPACE and not has_keys():
            # An arcade button may send Space, but any other key takes a keyboard.
            use_keys(True)
            self.apply(self.preferences)
        if event.type in _PRESSES and not self._is_starting_over(event):
            self._last_touch = self._visit_seconds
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
        """Straight to play: with what is on show or, for an arcade button, with the dino."""
        self._build()
        if place := self._place_of(press):
            # Staff who hold their corner are no visit.
            if self.stage.is_shielded_at(place) or (self._lock and _STAFF_CORNER.holds(place)):
                return
            self.stage.note_tap(place)
            if code := self.attract.language_at(place):
                self.prefer(language=code)
        by_button = press.type == pygame.JOYBUTTONDOWN or pressed(press, pygame.K_SPACE)
        to_dino, show = by_button and "dino" in self.config.rooms, self.attract.show
        self.go("dino" if to_dino else self.config.first_room or show.room)
        if show.opens and self.current == show.room and not self.config.first_room:
            self.room.open(show.opens)
        self._shielded = not to_dino

    def _place_of(self, event: pygame.Event) -> Point | None:
        if event.type == pygame.FINGERDOWN:
            return self.stage.window.at(event.x, event.y)
        return self.events.place_of(event) if event.type == pygame.MOUSEBUTTONDOWN else None

    # Staff

    def _watch_corner(self, event: pygame.Event) -> None:
        if place := self._place_of(event):
            self._corner_held = 0.0 if _STAFF_CORNER.holds(place) else -math.inf
        elif event.type in _LIFTS:
            self._corner_held = -math.inf

    def _ask_for_pin(self) -> None:
        if self._lock:
            self.show_dialog(PinPad(self, self._lock, self._show_staff_panel))

    def _show_staff_panel(self) -> None:
        self.show_dialog(StaffPanel(self, self.visits, self.offered, self._set_volume, self._end))

    def _set_volume(self, volume: float) -> None:
        self.speaker.loudest = self.speaker.volume = volume
        self.speaker.muted = False
        self.speaker.play("point")
        save_volume(volume, self.config.volume)

    def _end(self, status: int) -> None:
        log.info("Staff asked for a restart." if status == RESTART else "Staff ended the exhibit.")
        self.exit_status = status

    # The screen

    def bar_extra(self, unit: float) -> Node:
        help = _("Everything is wiped, for the next visitor.")
        button = Button(
            START_OVER, _("Start over"), self._ask_to_start_over, help, icon="restart", size=15 * unit
        )
        return button.wide(132 * unit)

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
