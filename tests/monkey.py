"""A seeded monkey: taps, drags, several fingers, keys, resizes, languages and dropped files.

`python -m tests.benchmarks.monkey` sends a million events.
"""

import random
from collections import Counter

import pygame

from game.resources import LEVELS
from game.scheduler import STEP
from game.storage.folders import data_folder
from tests.fence import fenced_in

KEYS = [
    getattr(pygame, f"K_{name}")
    for name in [
        "TAB",
        "TAB",
        "RETURN",
        "RETURN",
        "SPACE",
        "ESCAPE",
        "UP",
        "DOWN",
        "LEFT",
        "RIGHT",
        "BACKSPACE",
        "DELETE",
        "HOME",
        "END",
        "PAGEUP",
        "PAGEDOWN",
        "F1",
        "F11",
        "z",
        "a",
        "x",
        "c",
        "v",
        "q",
        "1",
        "3",
    ]
]
MODS = [0] * 5 + [pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL]
TEXTS = [
    "0",
    "1",
    "3",
    "8,4",
    "-",
    ",",
    ".",
    "/",
    "1e99",
    "999999",
    "0.001",
    "nan",
    " ",
    "é",
    "<img>",
    "{x}",
    "=1+1",
    "\0",
    "😀",
    "../",
]
BAR = ("room.", "help", "preferences", "depth", "mute", "start_over")
SIZES = [(720, 1280), (1024, 640), (1280, 720), (640, 400), (900, 1100), (1500, 600)]


class Monkey:
    def __init__(self, app, seed, files=(), resizes=True, opens=None):
        self.app, self.random = app, random.Random(seed)
        self.files = [
            *sorted(path for path in LEVELS.rglob("*") if path.is_file()),
            LEVELS,
            LEVELS / "none",
            *files,
        ]
        self._room, self._opens = app.current, opens
        self.sent, self.frames_in = 0, Counter()
        self._fingers = set()
        chances = {
            self.tap: 500,
            self.drag: 70,
            self.hover: 40,
            self.finger: 170,
            self.key: 150,
            self.text: 50,
        }
        chances |= {self.wheel: 10, self.arcade_button: 15, self.drop: 6, self.lose_focus: 2}
        chances |= {self.resize: 0.15 * resizes, self.change_language: 2, self.come_back: 25}
        self._moves, self._chances = list(chances), list(chances.values())

    def run(self, events):
        with fenced_in(data_folder() / "pen"):
            self._run(events)

    def _run(self, events):
        """A few moves to a frame. Most frames are not drawn, which lets more events through."""
        goal = self.sent + events
        while self.sent < goal:
            for move in self.random.choices(self._moves, self._chances, k=self.random.randint(1, 4)):
                for event in move():
                    self.app.handle(event)
                    self.sent += 1
            pygame.event.get()
            seconds = STEP * self.random.choice([1, 1, 1, 2, 8])
            self.app.frame([], seconds) if self.random.random() < 0.3 else self.app.advance(seconds)
            self.frames_in[self.app.current] += 1

    def place(self):
        """Mostly on a control, and seldom on the bar, so that it gets deep into each room."""
        stage, chance = self.app.stage, self.random.random
        controls = [
            widget
            for widget in stage.reachable
            if widget.interactive and (not widget.name.startswith(BAR) or chance() < 0.04)
        ]
        box = self.random.choice(controls).box if controls and chance() < 0.93 else stage.window.inset(-20)
        return tuple(round(value) for value in stage.paint.point(box.at(chance(), chance())))

    def _mouse(self, kind, pos, button=1):
        return pygame.Event(kind, pos=pos, button=button, touch=False)

    def tap(self):
        pos, button = self.place(), self.random.choice([1] * 9 + [2, 3])
        return [self._mouse(kind, pos, button) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)]

    def drag(self):
        kinds = [pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP]
        return [self._mouse(kind, self.place()) for kind in kinds[: self.random.choice([2, 4, 4, 4])]]

    def hover(self):
        return [self._mouse(pygame.MOUSEMOTION, self.place())]

    def finger(self):
        finger, (x, y), (width, height) = (
            self.random.randrange(4),
            self.place(),
            self.app.stage.paint.surface.size,
        )
        kinds = [pygame.FINGERDOWN, pygame.FINGERUP][: self.random.randint(1, 2)]
        if finger in self._fingers:
            kinds = [self.random.choice([pygame.FINGERMOTION, pygame.FINGERUP])]
        (self._fingers.discard if kinds[-1] == pygame.FINGERUP else self._fingers.add)(finger)
        return [pygame.Event(kind, touch_id=1, finger_id=finger, x=x / width, y=y / height) for kind in kinds]

    def key(self):
        key = {"key": self.random.choice(KEYS), "mod": self.random.choice(MODS)}
        return [
            pygame.Event(kind, key)
            for kind in (pygame.KEYDOWN, pygame.KEYUP)[: self.random.choice([1, 2, 2, 2])]
        ]

    def text(self):
        return [pygame.Event(pygame.TEXTINPUT, text=self.random.choice(TEXTS))]

    def wheel(self):
        return [pygame.Event(pygame.MOUSEWHEEL, x=0, y=self.random.randint(-30, 30))]

    def arcade_button(self):
        return [
            pygame.Event(
                self.random.choice([pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP]), button=0, instance_id=0
            )
        ]

    def drop(self):
        return [pygame.Event(pygame.DROPFILE, file=str(self.random.choice(self.files)))]

    def lose_focus(self):
        return [pygame.Event(self.random.choice([pygame.WINDOWFOCUSLOST, pygame.WINDOWLEAVE]))]

    def come_back(self):
        """To the room that it started in, and to what it `opens` there."""
        self.app.go(self._room)
        if self._opens:
            # A dropped file closes any dialog too.
            self.app.show_dialog(None)
            self.app.room.open(self._opens)
        return []

    def resize(self):
        self.app.resize(pygame.Surface(self.random.choice(SIZES)))
        return []

    def change_language(self):
        self.app.prefer(language=self.random.choice(self.app.languages))
        return []
