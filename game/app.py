"""The shell: which room is shown, where events go, and what one frame does. It draws on any surface."""

import gc
import math
from collections.abc import Hashable, Iterable

import pygame

from game import bar
from game.errors import UserError
from game.home.screen import HomeRoom
from game.language import _
from game.rooms import DOORS
from game.scheduler import Job, Scheduler
from game.ui import toolkit
from game.ui.events import EventRouter
from game.ui.geometry import DESIGN_SIZE
from game.ui.painter import Painter
from game.ui.screen import Room, Screen
from game.ui.stage import Stage
from game.ui.theme import Theme

# Seconds of a frame that stepping may take. The rest is for drawing.
STEP_BUDGET = 0.006


def scale_for(size: tuple[int, int]) -> float:
    """Pixels to a design unit, in twentieths so that resizing meets few font sizes."""
    return max(math.floor(min(size[0] / DESIGN_SIZE[0], size[1] / DESIGN_SIZE[1]) * 20 + 1e-6), 4) / 20


class App:
    def __init__(self, surface: pygame.Surface, seed: int) -> None:
        self.seed = seed
        self.remembers = True
        self.theme = Theme.load()
        self.stage = Stage(Painter(surface, scale_for(surface.size), self.theme))
        self.events = EventRouter(self.stage, self._key)
        self.rooms: dict[str, Room] = {bar.HOME: HomeRoom(self, DOORS)}
        self.current = bar.HOME
        self.dialog: Screen | None = None
        self._scheduler = Scheduler()
        self._animation = Job(self._tick)
        self._built: Hashable = None
        toolkit.restyle(self.stage.paint)

    @property
    def room(self) -> Room:
        return self.rooms[self.current]

    def notify(self, words: str) -> None:
        self.stage.notice.say(words)

    def go(self, room: str, document: object = None) -> None:
        if room not in self.rooms:
            self.rooms[room] = next(door for door in DOORS if door.name == room).room(self)
        if document is not None:
            self.rooms[room].receive(document)
        if room != self.current:
            self._let_go()
            self.notify("")
            self.current, self.dialog = room, None

    def show_dialog(self, dialog: Screen | None) -> None:
        self._let_go()
        self.dialog = dialog

    def focus(self, name: str) -> None:
        self._build()
        self.stage.focus(self.stage.find(name))

    def resize(self, surface: pygame.Surface) -> None:
        self.stage.cancel()
        self.stage.paint = Painter(surface, scale_for(surface.size), self.theme)
        toolkit.restyle(self.stage.paint)
        self._build()
        # pygame-gui's elements refer to each other, and hold large surfaces until they are collected.
        gc.collect()

    def frame(self, events: Iterable[pygame.Event], seconds: float, patient: bool = False) -> bool:
        """Answer the events, let `seconds` pass and draw. True if the picture changed."""
        for event in events:
            self._handle(event)
        self.advance(seconds, patient)
        self._build()
        return self.stage.draw()

    def advance(self, seconds: float, patient: bool = False) -> None:
        self._build()
        jobs = () if self.dialog else self.room.jobs()
        self._scheduler.advance([self._animation, *jobs], seconds, STEP_BUDGET, patient)

    def close(self) -> None:
        """Let every room keep its unsaved work, even if another cannot."""
        problems = []
        for room in self.rooms.values():
            try:
                room.close()
            except UserError as error:
                problems.append(str(error))
        if problems:
            raise UserError(" ".join(problems))

    def _handle(self, event: pygame.Event) -> None:
        self._build()
        try:
            if event.type == pygame.DROPFILE:
                self.show_dialog(None)
                self.room.open(event.file)
            elif event.type == pygame.WINDOWFOCUSLOST:
                self._let_go()
            else:
                self.events.handle(event)
        except UserError as error:
            self.notify(str(error))

    def _tick(self) -> None:
        self.stage.tick()
        if repeated := self.events.repeat():
            self._handle(repeated)

    def _let_go(self) -> None:
        self.stage.cancel()
        self.room.leave()

    def _toggle_help(self) -> None:
        self.stage.set_helping(not self.stage.helping)
        self.notify(
            _("Tap anything to learn what it does. Tap “?” again to go on.") if self.stage.helping else ""
        )

    def _key(self, event: pygame.Event) -> bool:
        pressed = event.key if event.type == pygame.KEYDOWN else None
        if pressed == pygame.K_F1 or (pressed == pygame.K_ESCAPE and self.stage.helping):
            self._toggle_help()
            return True
        return self.stage.key(event) or (self.dialog or self.room).key(event)

    def _build(self) -> None:
        stage, dialog = self.stage, self.dialog
        structure = (stage.paint, self.current, self.room.structure(), dialog, dialog and dialog.structure())
        if structure == self._built:
            return
        self._built = structure
        top, rest = stage.window.cut_top(bar.HEIGHT)
        stage.show(
            [
                *bar.room_bar(top, self, DOORS, self.current, lambda: stage.helping, self._toggle_help),
                *self.room.build(rest.inset(16, 0).cut_bottom(16)[1]),
                *(dialog.build(stage.window) if dialog else ()),
            ]
        )
