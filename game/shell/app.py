"""The shell: which room is shown, where events go, and what one frame does. It draws on any surface."""

import gc
import math
from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path

import pygame
from msgspec.structs import replace

from game.common.view.room import Room
from game.errors import UserError
from game.scheduler import Job, Scheduler
from game.shell import bar, hiding
from game.shell.config import Config
from game.shell.home import HomeRoom
from game.shell.preferences import Preferences, PreferencesDialog, save_preferences, saved_preferences
from game.shell.presets import apply_preset
from game.shell.rooms import ROOMS
from game.storage.levels import use_extra_levels
from game.text.language import _, languages, system_language, use_language
from game.ui import toolkit
from game.ui.events import EventRouter, Fingers
from game.ui.geometry import DESIGN_SIZE, Box
from game.ui.painter import Painter
from game.ui.screen import Screen
from game.ui.stage import Stage
from game.ui.theme import Theme
from game.ui.widget import Widget, pressed

# Seconds of a frame that stepping may take. The rest is for drawing.
STEP_BUDGET = 0.006
_NO_CONFIG = Config()


def scale_for(size: tuple[int, int]) -> float:
    """Pixels to a design unit, in twentieths so that resizing meets few font sizes."""
    return max(math.floor(min(size[0] / DESIGN_SIZE[0], size[1] / DESIGN_SIZE[1]) * 20 + 1e-6), 4) / 20


class App:
    """Without `remembers`, no progress, preference or unsaved work is read from the disk or kept there."""

    is_exhibit = False

    def __init__(
        self,
        surface: pygame.Surface,
        seed: int,
        config: Config = _NO_CONFIG,
        remembers: bool = True,
        language: str | None = None,
    ) -> None:
        self.seed, self.config, self.remembers, self.volume = seed, config, remembers, config.volume
        use_extra_levels(Path(config.levels) if config.levels else None)
        self.offered = [info for name in config.rooms for info in ROOMS if info.name == name]
        self._hidden = hiding.hidden_by(config)
        # Controls that are hidden even where a room's task asks for them.
        self.barred = [f"*.room.{info.name}" for info in ROOMS if info not in self.offered]
        self.languages = config.languages or tuple(languages())
        self._first_preferences = self._starting_preferences(language)
        self.preferences = self._first_preferences
        self.stage = Stage(self._painter(surface))
        self._scheduler = Scheduler()
        self._animation = Job(self._tick)
        self._built: Hashable = None
        self.events, self._fingers = EventRouter(self.stage, self._key), Fingers(self.stage)
        toolkit.restyle(self.stage.paint)
        self.begin()

    def _starting_preferences(self, language: str | None) -> Preferences:
        """The command line comes first, then the config, then what was chosen last time, then the system."""
        saved, config = saved_preferences() if self.remembers else Preferences(), self.config
        wishes = (*config.languages[:1], saved.language, system_language())
        return Preferences(
            language or next(code for code in wishes if code in self.languages),
            config.theme or saved.theme,
            saved.reduced_motion if config.reduced_motion is None else config.reduced_motion,
        )

    def begin(self) -> None:
        """Be as at the start, with no trace of anything done since."""
        self.stage.clear()
        self.apply(self._first_preferences)
        self.rooms: dict[str, Room] = {bar.HOME: HomeRoom(self, self.offered)}
        self.current = bar.HOME
        self.dialog: Screen | None = None
        self._focus_behind_dialog = ""

    @property
    def room(self) -> Room:
        return self.rooms[self.current]

    @property
    def theme(self) -> Theme:
        return self.stage.paint.theme

    # What rooms may ask

    def notify(self, words: str) -> None:
        self.stage.notice.say(words)

    def go(self, room: str, document: object = None) -> None:
        info = next((info for info in self.offered if info.name == room), None)
        if room not in self.rooms and not info:
            raise UserError(_("That room is not open here."))
        if room != self.current:
            self._let_go()
            self.notify("")
            self.dialog = None
        if info and room not in self.rooms:
            self.rooms[room] = info.room(self)
            apply_preset(self.rooms[room], self.config.preset.get(room, {}))
        if document is not None:
            self.rooms[room].receive(document)
        self.current = room

    def show_dialog(self, dialog: Screen | None) -> None:
        self._let_go()
        if not self.dialog:
            self._focus_behind_dialog = self.stage.focus_name
        self.dialog = dialog
        if not dialog and self._focus_behind_dialog:
            self.stage.wanted_focus = self._focus_behind_dialog

    def focus(self, name: str) -> None:
        self.stage.wanted_focus = name
        self._built = None

    # What the window asks

    def resize(self, surface: pygame.Surface) -> None:
        self.stage.cancel()
        self.stage.paint = self._painter(surface)
        toolkit.restyle(self.stage.paint)
        self._build()
        # pygame-gui's elements refer to each other, and hold large surfaces until they are collected.
        gc.collect()

    def frame(self, events: Iterable[pygame.Event], seconds: float, patient: bool = False) -> bool:
        """Answer the events, let `seconds` pass and draw. True if the picture changed."""
        for event in events:
            self.handle(event)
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

    def handle(self, event: pygame.Event) -> None:
        self._build()
        try:
            if event.type == pygame.DROPFILE:
                self.show_dialog(None)
                self.room.open(event.file)
            elif event.type == pygame.WINDOWFOCUSLOST:
                self._let_go()
            elif not self._fingers.handle(event):
                self.events.handle(event)
        except UserError as error:
            self.notify(str(error))

    # Preferences

    def _painter(self, surface: pygame.Surface) -> Painter:
        preferences = self.preferences
        return Painter(
            surface, scale_for(surface.size), Theme.load(preferences.theme), preferences.reduced_motion
        )

    def apply(self, preferences: Preferences) -> None:
        restyle, self.preferences = preferences.theme != self.preferences.theme, preferences
        use_language(preferences.language or system_language())
        # A new painter also tells every widget that keeps a picture to draw it again.
        self.stage.paint = self._painter(self.stage.paint.surface)
        if restyle:
            toolkit.restyle(self.stage.paint)

    def prefer(self, preferences: Preferences) -> None:
        """Only a language that was picked is remembered, so that the system's applies until then."""
        picked = preferences.language != self.preferences.language
        self.apply(preferences)
        self.notify("")
        if self.remembers:
            save_preferences(
                preferences if picked else replace(preferences, language=saved_preferences().language)
            )

    def _show_preferences(self) -> None:
        self.show_dialog(PreferencesDialog(self, self.languages, lambda: self.preferences, self.prefer))

    # The frame's parts

    def _tick(self) -> None:
        self.stage.tick()
        if repeated := self.events.repeat():
            self.handle(repeated)

    def _let_go(self) -> None:
        self.stage.cancel()
        self.room.leave()

    def _toggle_help(self) -> None:
        self.stage.set_helping(not self.stage.helping)
        self.notify(
            _("Tap anything to learn what it does. Tap “?” again to go on.") if self.stage.helping else ""
        )

    def _key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_F1) or (pressed(event, pygame.K_ESCAPE) and self.stage.helping):
            self._toggle_help()
            return True
        return self.stage.key(event) or (self.dialog or self.room).key(event)

    def structure(self) -> Hashable:
        dialog = self.dialog
        return self.stage.paint, self.room, self.room.structure(), dialog, dialog and dialog.structure()

    def widgets(self, window: Box) -> Iterator[Widget]:
        top, rest = window.cut_top(bar.HEIGHT)
        area = rest.inset(16, 0).cut_bottom(16)[1]
        filter = hiding.without(
            self.current, self.barred + ([] if self.room.needs_all_controls() else self._hidden)
        )
        yield from self.room.layout(area).widgets(area, filter)
        # After the room, so that Tab starts on the room's first control.
        corner = bar.Corner(self._show_preferences, self._toggle_help, lambda: self.stage.helping)
        tabs = bar.room_bar(self, self.config.title, self.offered, self.current, corner)
        yield from tabs.widgets(top, hiding.without("bar", self._hidden))
        if self.dialog:
            yield from self.dialog.layout(window).widgets(window, filter)

    def _build(self) -> None:
        if (structure := self.structure()) != self._built:
            self._built = structure
            self.stage.show(self.widgets(self.stage.window))
