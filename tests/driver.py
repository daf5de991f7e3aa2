"""Uses the app as a person would: through pygame events, a frame at a time."""

from contextlib import contextmanager
from functools import cache, partial
from itertools import combinations
from unittest import mock

import numpy as np
import pygame
from msgspec.structs import replace

from game.scheduler import STEP
from game.shell.app import App
from game.shell.config import Config
from game.shell.window import start_pygame
from game.text.language import load
from game.ui import text
from game.ui.controls import Button, Slider
from game.ui.widget import now


@contextmanager
def _lines_drawn():
    drawn, line = set(), text.line

    def noted(words, *look):
        drawn.add(words)
        return line(words, *look)

    with mock.patch.object(text, "line", noted):
        yield drawn


@cache
def _translations(code):
    return frozenset(getattr(load(code), "_catalog", {}).values())


class Driver:
    # Names and data on screen that happen to spell a text of the program, and rightly stay as they are.
    user_text = frozenset()
    # No time passes between its taps. Only a hasty driver's count as double taps.
    hasty = False

    def __init__(self, room=None, preset=None, size=(1280, 720), seed=1, kind=App, inside=True, **options):
        """With `inside`, rooms open on their full screen unless the config says otherwise."""
        start_pygame()
        if inside and (config := options.get("config", Config())).controls is None:
            options["config"] = replace(config, controls="full")
        self._opening = None
        self.app = kind(pygame.Surface(size), seed, **options)
        if room:
            self.app.go(room)
        if preset:
            self.app.room.open(preset)
        self.send()

    @classmethod
    def of(cls, app):
        """For an app that already has a window."""
        driver = cls.__new__(cls)
        driver.app, driver._opening = app, None
        return driver

    @property
    def room(self):
        return self.app.room

    @property
    def surface(self):
        return self.app.stage.paint.surface

    @property
    def notice(self):
        return self.app.stage.notice.words

    def send(self, *events):
        """One frame in which no time passes."""
        pygame.event.get()
        if not self.hasty:
            self.app.stage.note_tap((-100, -100))
        before = self.app.dialog
        self.app.frame(events, 0)
        if self.app.dialog not in (None, before):
            self._opening = self.app.dialog, partial(self._replay, before, events)

    def _replay(self, dialog, events):
        self.app.dialog = dialog
        self.send(*events)

    def open_dialog(self, show):
        """For a dialog that no single tap brings up."""
        show()
        self._opening = self.app.dialog, show
        self.send()

    def wait(self, seconds):
        """Let simulated time pass, and draw the last frame."""
        for _ in range(round(seconds / STEP)):
            self.app.advance(STEP, patient=True)
        self.send()

    def wait_until(self, done, seconds):
        for _ in range(round(seconds / STEP)):
            if done():
                return self.send()
            self.app.advance(STEP, patient=True)
        raise AssertionError(f"still not so after {seconds} s")

    def has(self, name):
        return self.app.stage.find(name) is not None

    def widget(self, name):
        assert self.has(name), f"no {name} among {[w.name for w in self.app.stage.widgets if w.name]}"
        return self.app.stage.find(name)

    def pixel(self, target):
        """A widget's name, or a point in design units."""
        point = self.widget(target).box.centre if isinstance(target, str) else target
        return tuple(round(value) for value in self.app.stage.paint.point(point))

    def colour_at(self, target):
        return tuple(self.surface.get_at(self.pixel(target)))[:3]

    def move(self, target, touch=False):
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=self.pixel(target), touch=touch))

    def press(self, target, button=1, touch=False):
        self.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=self.pixel(target), button=button, touch=touch))

    def release(self, target, button=1, touch=False):
        self.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=self.pixel(target), button=button, touch=touch))

    def visit(self, room):
        """By the bar, through Learn where the room is gathered there."""
        if not self.has(f"room.{room}"):
            self.touch("room.learn")
        self.touch(f"room.{room}" if self.has(f"room.{room}") else f"enter.{room}")

    def tap(self, target, button=1, touch=False):
        where = {"pos": self.pixel(target), "button": button, "touch": touch}
        self.send(pygame.Event(pygame.MOUSEBUTTONDOWN, where), pygame.Event(pygame.MOUSEBUTTONUP, where))

    def finger(self, kind, finger, target):
        (x, y), (width, height) = self.pixel(target), self.surface.size
        self.send(pygame.Event(kind, touch_id=1, finger_id=finger, x=x / width, y=y / height))

    def touch(self, target, finger=0):
        pos = self.widget(target).box.centre if isinstance(target, str) else target
        self.finger(pygame.FINGERDOWN, finger, pos)
        self.finger(pygame.FINGERUP, finger, pos)

    def drag(self, start, *path):
        self.press(start)
        for point in path:
            self.move(point)
        self.release(path[-1])

    def slide(self, name, stop):
        self.tap(self.widget(name).place_of(stop))

    def key(self, key, mod=0):
        self.send(*(pygame.Event(kind, key=key, mod=mod) for kind in (pygame.KEYDOWN, pygame.KEYUP)))

    def type(self, text):
        self.send(pygame.Event(pygame.TEXTINPUT, text=text))

    def drop(self, path):
        self.send(pygame.Event(pygame.DROPFILE, file=str(path)))

    def resize(self, size):
        self.app.resize(pygame.Surface(size))
        self.send()

    def save(self, path):
        pygame.image.save(self.surface, path)

    def check_screen(self):
        """The rules that every screen keeps: see the look rules in docs/architecture.md."""
        stage = self.app.stage
        controls = [w for w in stage.widgets if w.interactive and w.name and stage.find(w.name) is w]
        names = [w.name for w in stage.reachable if w.name]
        assert len(names) == len(set(names)), "names must be unique"
        assert not stage.paint.overflows, stage.paint.overflows
        for control in controls:
            box = control.box
            assert now(control.help), f"{control.name} has no help"
            assert min(box.w, box.h) >= 43.5, f"{control.name} is too small for a finger: {box}"
            assert box.kept_in(stage.window) == box, f"{control.name} leaves the window"
        for first, second in combinations([w for w in controls if isinstance(w, Button | Slider)], 2):
            overlap = pygame.FRect(first.box.inset(0.1)).colliderect(second.box.inset(0.1))
            assert not overlap, f"{first.name} overlaps {second.name}"
        before = self._colours()
        stage.redraw()
        self.send()
        assert np.array_equal(self._colours(), before), "a widget's look misses a change"
        self._check_other_languages()

    def _colours(self):
        """Packed, and without the fourth byte, which means nothing."""
        return pygame.surfarray.pixels2d(self.surface) & sum(self.surface.get_masks()[:3])

    def _check_other_languages(self):
        """Switch language as a user would: every text must change, and must still fit its place.

        A dialog covers the language button, so it is opened again in each language, in the same way.
        """
        app, preferences, dialog, opening = self.app, self.app.preferences, self.app.dialog, self._opening
        # Changing language by its button clears the notice too.
        notice, app.stage.notice.words, focus = app.stage.notice.words, "", app.stage.focus_name
        for code in sorted(set(app.languages) - {preferences.language}):
            app.apply(replace(preferences, language=code))
            if opening and opening[0] is dialog and not callable(dialog.title):
                app.stage.focused = None
                opening[1]()
                assert type(app.dialog) is type(dialog)
            app.stage.paint.overflows.clear()
            app.stage.redraw()
            with _lines_drawn() as drawn:
                self.send()
            assert not app.stage.paint.overflows, (code, app.stage.paint.overflows)
            stale = {words for words in drawn - self.user_text - {""} if load(code).gettext(words) != words}
            stale -= _translations(code)
            assert not stale, (code, stale)
        app.apply(preferences)
        app.dialog, app.stage.notice.words, app.stage.wanted_focus, self._opening = (
            dialog,
            notice,
            focus,
            opening,
        )
        self.send()
